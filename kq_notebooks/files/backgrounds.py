"""What lies behind a map: a photo or plan, made small enough to keep, and coasts and borders from GeoJSON."""

import io
import json
import math
import warnings
from pathlib import Path
from typing import Any

from ..core.errors import BadFile
from ..core.text import Text
from .disk import damage_reported, read_text

MAX_MEGABYTES = 50
MAX_MEGAPIXELS = 80
KEPT_PIXELS = 2000
"""The most pixels along the longer side of a stored picture."""
_FORMATS = "JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF"

Outline = tuple[tuple[tuple[float, float], ...], ...]
"""Coasts and borders, as rings of (longitude, latitude)."""


def as_jpeg(data: bytes, source: str) -> bytes:
    """The picture as an upright JPEG of ``KEPT_PIXELS`` at most. One that is already so stays as it is."""
    from PIL import Image, ImageOps

    too_large = Text("core.photo.too_large", source=source, bytes=MAX_MEGABYTES, pixels=MAX_MEGAPIXELS)
    try:
        with warnings.catch_warnings(action="ignore"):
            photo: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if len(data) > MAX_MEGABYTES * 2**20 or photo.width * photo.height > MAX_MEGAPIXELS * 10**6:
            raise BadFile(too_large)
        is_plain = photo.format == "JPEG" and photo.mode == "RGB" and not photo.getexif()
        if is_plain and max(photo.size) <= KEPT_PIXELS:
            photo.load()
            return data
        if photo.mode.startswith("I"):  # a scan in 16 bits, which Pillow would clip to white
            photo = photo.convert("I").point(lambda grey: grey / 256).convert("L")
        photo.draft("RGB", (KEPT_PIXELS, KEPT_PIXELS))
        photo = ImageOps.exif_transpose(photo).convert("RGBA")
    except Image.DecompressionBombError:
        raise BadFile(too_large) from None
    except (OSError, ValueError, SyntaxError):
        raise BadFile(Text("core.photo.unreadable", source=source)) from None
    photo.thumbnail((KEPT_PIXELS, KEPT_PIXELS))
    paper, file = Image.new("RGB", photo.size, "white"), io.BytesIO()
    paper.paste(photo, mask=photo)
    paper.save(file, "JPEG", quality=75)
    return file.getvalue()


def size_of(jpeg: bytes) -> tuple[int, int]:
    from PIL import Image

    return Image.open(io.BytesIO(jpeg)).size


def turned(jpeg: bytes) -> bytes:
    """The picture after a quarter turn clockwise."""
    from PIL import Image

    file = io.BytesIO()
    Image.open(io.BytesIO(jpeg)).transpose(Image.Transpose.ROTATE_270).save(file, "JPEG", quality=85)
    return file.getvalue()


def read_outline(path: Path) -> Outline:
    """The outer rings of the polygons in a GeoJSON file."""
    with damage_reported("core.file.no_outline", source=path.name):
        return as_outline(_outer_rings(json.loads(read_text(path))), path.name)


def _outer_rings(part: Any) -> list[Any]:
    if part["type"] == "FeatureCollection":
        return [ring for feature in part["features"] for ring in _outer_rings(feature)]
    if part["type"] == "Feature":
        return _outer_rings(part["geometry"])
    polygons = part["coordinates"] if part["type"] == "MultiPolygon" else [part["coordinates"]]
    return [polygon[0] for polygon in polygons]


def as_outline(given: list[Any], source: str) -> Outline:
    """Check rings that come from a file."""
    with damage_reported("core.file.no_outline", source=source):
        rings = tuple(tuple((float(x), float(y)) for x, y, *_ in ring) for ring in given)
    if not all(len(ring) >= 3 and all(math.isfinite(x + y) for x, y in ring) for ring in rings):
        raise BadFile(Text("core.file.no_outline", source=source))
    return rings
