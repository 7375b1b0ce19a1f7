"""Coasts and borders, from GeoJSON."""

import json
import math
from pathlib import Path
from typing import Any

from ..core.errors import BadFile
from ..core.text import Text
from .disk import read_text

Outline = tuple[tuple[tuple[float, float], ...], ...]
"""Rings of (longitude, latitude)."""


def read_outline(path: Path) -> Outline:
    try:
        return as_outline(_outer_rings(json.loads(read_text(path))), path.name)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BadFile(Text("core.file.no_outline", source=path.name)) from None


def _outer_rings(part: Any) -> list[Any]:
    if part["type"] == "FeatureCollection":
        return [ring for feature in part["features"] for ring in _outer_rings(feature)]
    if part["type"] == "Feature":
        return _outer_rings(part["geometry"])
    polygons = part["coordinates"] if part["type"] == "MultiPolygon" else [part["coordinates"]]
    return [polygon[0] for polygon in polygons]


def as_outline(given: list[Any], source: str) -> Outline:
    try:
        rings = tuple(tuple((float(x), float(y)) for x, y, *_ in ring) for ring in given)
    except (ValueError, TypeError, OverflowError):
        raise BadFile(Text("core.file.no_outline", source=source)) from None
    if not all(len(ring) >= 3 and all(math.isfinite(x + y) for x, y in ring) for ring in rings):
        raise BadFile(Text("core.file.no_outline", source=source))
    return rings
