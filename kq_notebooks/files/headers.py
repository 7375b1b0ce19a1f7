"""Which row of a table is its header, and which of our columns each heading means."""

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from ..core.checks import fold
from ..core.text import Text, catalogue

TITLE_ROWS = 100
LIST = "via"
"""The one column that may be spread over several: ``via``, ``via 2`` and so on."""
_SYNONYMS = {"color": "colour", "station": "name", "bahnhof": "name", "latitude": "lat", "longitude": "lon"}
_STAND_INS = {
    "name": "stadt ort haltestelle city town stationname bahnhofsname",
    "lat": "breitengrad geografischebreite geographischebreite",
    "lon": "lng long laengengrad geografischelaenge geographischelaenge",
    "from": "start",
    "to": "ziel",
    "via": "stops zwischenhalt zwischenhalte",
    "count": "copies quantity menge stueck stueckzahl",
    "text_en": "english englisch textenglish textenglisch",
    "text_de": "german deutsch textgerman textdeutsch",
}
"""Headings that count only where a table has no better one for that column."""
_NEAR = 0.75


class Table(NamedTuple):
    """A kind of table that users bring."""

    name: str
    layouts: Sequence[Sequence[str]]
    """Its header has the columns of one of these."""
    optional: Sequence[str] = ()
    """Columns that it may have or lack, whether a layout names them or not."""
    mistaken: Sequence[str] = ()
    """What people call its file instead."""
    required: bool = False


class Header(NamedTuple):
    """A row, taken as the header of a table."""

    table: Table
    layout: Sequence[str]
    number: int
    headings: list[str]
    columns: list[str]
    """What each heading is read as. It is empty for one that is not read."""
    stand_ins: int

    @property
    def lacking(self) -> list[str]:
        return [column for column in self.layout if column not in (*self.columns, *self.table.optional)]

    @property
    def distance(self) -> tuple[int, int]:
        """How far it is from the header that we ask for."""
        return len(self.lacking), self.stand_ins

    def fault(self, source: str) -> Text:
        """Why it is not the header."""
        fault = Text("core.sheet.no_header", source=source, columns=in_words(self.layout))
        if not self.number:
            return fault
        return Text("core.sheet.nearly_header", fault=fault, row=self.number, columns=in_words(self.lacking))

    def may_be_meant(self, heading: str) -> bool:
        """Whether a heading that is not read is near one that is, or could stand for one that is missing."""
        ours = {column for columns in (*self.table.layouts, self.table.optional) for column in columns}
        known = [spelling for column in ours for spelling in _spellings(column)]
        first_word = re.split(r"[\W\d_]", fold(heading))[0]
        is_missed = not set(self.layout) <= set(self.columns)
        return is_missed or first_word in known or is_near(letters(heading), known, _NEAR)


def find_header(records: Iterator[tuple[int, list[str]]], table: Table) -> Header:
    """The first row that has all the columns, or else the nearest. The rows up to it are used up."""
    best = Header(table, table.layouts[0], 0, [], [], 0)
    for number, cells in islice(records, TITLE_ROWS):
        headers = (_header(table, layout, number, cells) for layout in table.layouts)
        best = min(best, *headers, key=lambda header: header.distance)
        if not best.lacking:
            break
    return best


def in_words(columns: Iterable[str]) -> list[Text | str]:
    known = catalogue("core", "en")["column"]
    return [Text(f"core.column.{column}") if column in known else column for column in columns]


def letters(name: str) -> str:
    """The form in which "Text (DE)" and "text_de" are equal."""
    return re.sub(r"[\W_]", "", fold(name))


def is_near(given: str, known: Sequence[str], likeness: float) -> bool:
    """Short words are too unlike for ``difflib`` even when only two letters have changed places."""
    is_shuffled = sorted(given) in map(sorted, known)
    return is_shuffled or bool(difflib.get_close_matches(given, known, 1, likeness))


def _header(table: Table, layout: Sequence[str], number: int, headings: list[str]) -> Header:
    wanted = *layout, *table.optional
    meanings = [_meaning(heading, wanted) for heading in headings]
    columns, stand_ins = [column if is_usual else "" for column, is_usual in meanings], 0
    for place, (column, is_usual) in enumerate(meanings):
        if column and not is_usual and (column == LIST or column not in columns):
            columns[place] = column
            stand_ins += 1
    return Header(table, layout, number, headings, columns, stand_ins)


@lru_cache(maxsize=4096)
def _meaning(heading: str, wanted: tuple[str, ...]) -> tuple[str, bool]:
    """The column that it means, if any, and whether it is a usual heading, unlike "lng" or "Breite (°)"."""
    if (usual := _other_names().get(_plain(heading), _plain(heading))) in wanted:
        return usual, True
    whole, before_brackets = letters(heading), letters(re.split(r"[(\[]", heading)[0])
    if LIST in wanted and re.sub(r"\d", "", whole) in _spellings(LIST):
        return LIST, False
    meant = (column for form in (whole, before_brackets) for column in wanted if form in _spellings(column))
    return next(meant, ""), False


def _plain(heading: str) -> str:
    return re.sub("[ -]", "_", fold(heading).rstrip(":"))


@cache
def _other_names() -> dict[str, str]:
    return {_plain(word): column for column, word in catalogue("core", "de")["column"].items()} | _SYNONYMS


@cache
def _spellings(column: str) -> frozenset[str]:
    others = (name for name, meant in _other_names().items() if meant == column)
    return frozenset(map(letters, (column, *others, *_STAND_INS.get(column, "").split())))
