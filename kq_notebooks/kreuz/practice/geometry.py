"""Where things lie on a map, as far as that decides whether a position can be read off it."""

import csv
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...drawing.sketch import Box, Points
from ..drawing.layout import TRAIN, Layout, layout_of
from ..rules.board import Board
from ..rules.network import Place
from .pictures import name_spots


class Geometry(NamedTuple):
    unit: float
    """The size of the symbols."""
    train: tuple[float, float]
    """Its length and height, in units."""
    points: Mapping[Place, Points]
    angles: Mapping[Place, float]
    taken: Points
    """The squares, and points along the names."""


def dots(box: Box) -> Points:
    return np.array([(x, y) for x in np.linspace(box.left, box.right, 12) for y in box[1::2]])


@lru_cache(maxsize=4)
def as_drawn(board: Board, detours: bool = True) -> Geometry:
    layout = layout_of(board) if detours else Layout(board, detours=False)
    names = (dots(spot.box) for spot in name_spots(layout).values())
    taken = np.vstack([layout.way(layout.squares), *names])
    return Geometry(layout.unit, TRAIN, layout.points, layout.angles, taken)


@cache
def fixed_germany() -> Geometry:
    """The map by which printed codes pick their positions. It must never change, however maps are drawn."""
    points, angles = {}, {}
    for row in _rows("germany_places.csv"):
        place = Place(row["behind"], row["ahead"], int(row["square"]))
        points[place], angles[place] = np.array([row["x"], row["y"]], float), float(row["angle"])
    names = (dots(Box(*(float(row[edge]) for edge in Box._fields))) for row in _rows("germany_names.csv"))
    taken = np.vstack([np.unique(list(points.values()), axis=0), *names])
    return Geometry(1.0031556120296667, (30, 13), points, angles, taken)


def _rows(name: str) -> Iterable[dict[str, str]]:
    return csv.DictReader(Path(__file__).with_name(name).read_text("utf-8").splitlines())
