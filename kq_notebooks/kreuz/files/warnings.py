"""Rows of a board that are allowed but are more often a slip: double routes, swapped axes, misspelt names."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from ...core.checks import fold
from ...core.text import Text
from ...files.rows import Row
from ...files.warnings import note_rows
from ..rules.board import Point
from ..rules.network import Section

NUMBERING = "section"
"""An optional column of ``lines``. Equal rows get no note if they differ in it."""
_FAR = 5
"""A point is far off at so many times the usual distance from the middle of the map."""

_LETTERS = range(2, 60)
_LONG = 5
_MOST_NAMES = 2_000
"""A board with more is refused for its size, so its names are not compared."""


def note_double_routes(rows: Sequence[Row], sections: Sequence[Section]) -> None:
    """Note repeated rows.

    Other games list a route twice when it has two tracks, but here that doubles its length.
    """
    repeats = [
        (row, section)
        for (above, before), (row, section) in pairwise(zip(rows, sections, strict=True))
        if section == before and row.filled(NUMBERING) == above.filled(NUMBERING)
    ]
    if repeats:
        first, (start, end, *_) = repeats[0]
        squares = sum(section.squares for section in sections if section[:2] == (start, end))
        text = Text("kreuz.notes.double_route", start=start, end=end, squares=squares)
        note_rows(first.source, [row.number for row, _ in repeats], text)


def note_swapped(points: Sequence[tuple[Row, Point]], stations: Sequence[Point]) -> None:
    """Note far-off points that would lie among the stations with latitude and longitude exchanged."""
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


def slips(rows: Sequence[Row]) -> Iterator[Text]:
    """Faults for names that are on one line only, and one keystroke away from another name.

    On a board without a table of stations, such a slip would quietly make a new station.
    """
    first: dict[str, tuple[Row, str]] = {}
    neighbours: dict[str, set[str]] = {}
    for row in rows:
        start, end = row.cells.get("from", ""), row.cells.get("to", "")
        for name, other in (start, end), (end, start):
            first.setdefault(fold(name), (row, name))
            neighbours.setdefault(fold(name), set()).add(fold(other))
    if len(first) > _MOST_NAMES:
        return
    # Of two like names, the suspect is the one on fewer lines, or else the later one.
    trusted: dict[str, list[str]] = {}
    for name in sorted(first, key=lambda name: -len(neighbours[name])):
        if len(name) not in _LETTERS:
            continue
        stems = [name, *(name[:n] + name[n + 1 :] for n in range(len(name)))]
        near = (other for stem in stems for other in trusted.get(stem, ()) if other not in neighbours[name])
        meant = next((other for other in near if _is_slip(name, other)), None)
        if meant and len(neighbours[name]) == 1:
            (row, given), (their_row, theirs) = first[name], first[meant]
            yield row.fault(Text("kreuz.check.slip", given=given, meant=theirs, row=their_row.number))
        else:
            for stem in stems:
                trusted.setdefault(stem, []).append(name)


def _is_slip(name: str, other: str) -> bool:
    """Whether two like names differ by mistake.

    Gate 1 and Gate 2 do not, nor do short ones such as Burg and Berg.
    """
    labels = [re.findall(r"\d+|\b\w\b|\b[ivx]+$", each) for each in (name, other)]
    other_letter = len(name) == len(other) and sorted(name) != sorted(other)
    return labels[0] == labels[1] and max(len(name), len(other)) >= (_LONG if other_letter else 3)
