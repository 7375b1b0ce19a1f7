"""Cells that could be meant in another way than they are read."""

import re
from collections.abc import Sequence

from ..core.text import Text
from .headers import LIST, Header, in_words
from .notes import note, note_rows
from .sheets import Record, Row
from .workbooks import Number

_UNBOUNDED = {"x", "y", "left", "bottom", "right", "top"}
"""Columns in which both 1.2 and 1200 make sense."""
_WITH_DECIMALS = {"lat", "lon", *_UNBOUNDED}
_WITH_COMMAS = {LIST, "letters", "second_disc", "text", "text_en", "text_de"}
_WHOLE = re.compile(r"[+−-]?\d+")
_LIKE_THOUSANDS = re.compile(r"[+−-]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[+−-]?[1-9]\d{0,2}([.,'’ ])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
_DECIMAL = re.compile(r"[+−-]?\d*([.,])\d+")
_DIGITS = re.compile(r"\d+")
_HALFWAY = 1000**0.5
"""The factor that lies halfway between the two readings of 1.200."""
_NOTHING = re.compile(r"[-–—/]?|0+([.,]0*)?")


def spilt(header: Header, cells: list[str], delimiter: str) -> Text | None:
    """The fault of a row of a CSV file that has fallen into too many cells."""
    if delimiter and any(cells[len(header.headings) :]):
        return Text("core.sheet.too_wide", cells=len(cells), columns=len(header.headings))
    if _WITH_DECIMALS.intersection(header.columns):
        for place in _under_no_heading(header, cells):
            if _may_be_decimals(cells, place, delimiter):
                return Text("core.sheet.no_heading", given=cells[place])
    return None


def note_unheaded(source: str, header: Header, records: Sequence[Record], delimiter: str) -> None:
    """Of cells under no heading, those that may belong to the cell before. Others are taken for remarks."""
    found = {
        number: cells[place]
        for number, cells in records
        if not spilt(header, cells, delimiter)
        for place in _under_no_heading(header, cells)
        if _may_be_decimals(cells, place, delimiter) or _WITH_COMMAS & {*header.columns[place - 1 : place]}
    }
    if found:
        note_rows(source, list(found), Text("core.notes.no_heading", given=next(iter(found.values()))))


def note_unread(source: str, header: Header, records: Sequence[Record]) -> None:
    filled = {place for _, cells in records for place, cell in enumerate(cells) if cell}
    unread = [
        each for place, each in enumerate(header.headings) if place in filled and not header.columns[place]
    ]
    if near := [heading for heading in unread if heading and header.may_be_meant(heading)]:
        columns = in_words(dict.fromkeys((*header.layout, *header.table.optional)))
        note(Text("core.notes.unread", source=source, n=len(near), given=near[:10], columns=columns))


def unbounded_places(header: Header) -> list[int]:
    return [place for place, column in enumerate(header.columns) if column in _UNBOUNDED]


def settle_thousands(
    source: str, places: Sequence[int], records: Sequence[Record], by_size: bool = False
) -> None:
    """1.200 is 1200 beside 2.400,5, and its cell is rewritten. Beside 0.5 it has decimals.

    Beside 950 it is in doubt, and gets a note. Where all numbers are written like it, the map is the same.
    A number in doubt has decimals, unless ``by_size`` lets it be read as is nearer to the largest other one.
    """
    numbers = [(number, cells, place) for number, cells in records for place in places if place < len(cells)]
    typed = [cells[place] for _, cells, place in numbers if not isinstance(cells[place], Number)]
    clear = [cell for cell in typed if not _LIKE_THOUSANDS.fullmatch(cell)]
    thousands_marks = {found[1] for cell in clear if (found := _GROUPED.fullmatch(cell))}
    decimal_marks = {found[1] for cell in clear if (found := _DECIMAL.fullmatch(cell))}
    doubtful = []
    for number, cells, place in numbers:
        if not isinstance(cells[place], Number) and (found := _GROUPED.fullmatch(cells[place])):
            given, mark = found.group(0, 1)
            if mark in thousands_marks:
                cells[place] = given.replace(mark, "")
            elif mark not in decimal_marks:
                doubtful.append((number, cells, place))
    if not 0 < len(doubtful) < len(numbers):
        return
    given = doubtful[0][1][doubtful[0][2]]
    sizes = [int(found[0][:12]) for cell in clear if (found := _DIGITS.match(cell))]
    is_large = by_size and max(sizes, default=0) > _HALFWAY * min(
        _thousandths(cells[n]) for _, cells, n in doubtful
    )
    text = Text(
        "core.notes.as_thousands" if is_large else "core.notes.thousands", given=given, whole=_whole(given)
    )
    note_rows(source, list(dict.fromkeys(number for number, _, _ in doubtful)), text)
    for _, cells, place in doubtful if is_large else ():
        cells[place] = _whole(cells[place])


def _whole(cell: str) -> str:
    return re.sub(r"[.,'’ ]", "", cell)


def _thousandths(cell: str) -> float:
    return int(re.sub(r"\D", "", cell)) / 1000


def note_unused(rows: Sequence[Row], column: str, why: Text) -> None:
    """For rows that have no use for this column, but have more than a zero or a dash in it."""
    if filled := [row for row in rows if not _NOTHING.fullmatch(row.cells.get(column, ""))]:
        first = filled[0]
        text = Text("core.notes.unused", given=first.cells[column], column=first.heading(column), why=why)
        note_rows(first.source, [row.number for row in filled], text)


def _under_no_heading(header: Header, cells: list[str]) -> list[int]:
    headings = header.headings
    return [place for place in range(1, len(cells)) if cells[place] and not any(headings[place : place + 1])]


def _may_be_decimals(cells: list[str], place: int, delimiter: str) -> bool:
    return delimiter == "," and all(map(_WHOLE.fullmatch, cells[place - 1 : place + 1]))
