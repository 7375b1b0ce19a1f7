"""Rows of a board that are allowed, but are more often a slip than meant."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from ...core.text import Text
from ...files.notes import note_rows
from ...files.sheets import Row
from ..rules.board import Point
from ..rules.network import Section

NUMBERING = "section"
"""An optional column of ``lines``. Equal rows that it tells apart are meant."""
_FAR = 5
"""Times the usual distance from the middle of the map."""


def note_double_routes(rows: Sequence[Row], sections: Sequence[Section]) -> None:
    """Other games list a route twice when it has two tracks. Here that makes it twice as long."""
    repeats = [
        (row, section)
        for (above, before), (row, section) in pairwise(zip(rows, sections, strict=True))
        if section == before and row.cells.get(NUMBERING) == above.cells.get(NUMBERING)
    ]
    if repeats:
        first, (start, end, *_) = repeats[0]
        squares = sum(section.squares for section in sections if section[:2] == (start, end))
        text = Text("kreuz.notes.double_route", start=start, end=end, squares=squares)
        note_rows(first.source, [row.number for row, _ in repeats], text)


def note_swapped(points: Sequence[tuple[Row, Point]], stations: Sequence[Point]) -> None:
    """Points far from the stations, which would be among them with latitude and longitude exchanged."""
    if len(stations) < 3:
        return
    middle = [median(values) for values in zip(*stations, strict=True)]
    usual = median(math.dist(station, middle) for station in stations)
    swapped = [
        row
        for row, point in points
        if math.dist(point, middle) > _FAR * max(usual, math.dist(point[::-1], middle))
    ]
    if swapped:
        cells = swapped[0].cells
        name = cells.get("name") or f"{cells['from']} – {cells['to']}"
        text = Text("kreuz.notes.swapped", name=name, lat=cells["lat"], lon=cells["lon"])
        note_rows(swapped[0].source, [row.number for row in swapped], text)
