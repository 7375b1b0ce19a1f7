"""Misspelt stations on a board that has no list of them, where a slip quietly makes a new station."""

import re
from collections.abc import Iterator, Sequence

from ...core.checks import fold
from ...core.text import Text
from ...files.sheets import Row
from .components import MAX_STATIONS

_LETTERS = range(2, 60)
_LONG = 5


def slips(rows: Sequence[Row]) -> Iterator[Text]:
    """The names that are on one line only, and one keystroke away from a name that this line lacks."""
    first: dict[str, tuple[Row, str]] = {}
    neighbours: dict[str, set[str]] = {}
    for row in rows:
        start, end = row.cells.get("from", ""), row.cells.get("to", "")
        for name, other in (start, end), (end, start):
            first.setdefault(fold(name), (row, name))
            neighbours.setdefault(fold(name), set()).add(fold(other))
    if len(first) > MAX_STATIONS:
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
            fault = Text("kreuz.check.slip", given=given, meant=theirs, row=their_row.number)
            yield Text("core.sheet.fault", where=row.where, fault=fault)
        else:
            for stem in stems:
                trusted.setdefault(stem, []).append(name)


def _is_slip(name: str, other: str) -> bool:
    """Gate 1 and Gate 2 differ on purpose, and so do short names such as Burg and Berg."""
    labels = [re.findall(r"\d+|\b\w\b|\b[ivx]+$", each) for each in (name, other)]
    other_letter = len(name) == len(other) and sorted(name) != sorted(other)
    return labels[0] == labels[1] and max(len(name), len(other)) >= (_LONG if other_letter else 3)
