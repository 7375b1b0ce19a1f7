"""One reader for every table that users bring: from a file to rows with our names for the columns."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..core.checks import fold
from ..core.errors import BadFile
from ..core.text import Text
from .disk import decoded, read_bytes
from .headers import LIST, Header, Table, find_header, in_words
from .rows import Record, Row, csv_records, tab_records
from .warnings import collected, note, note_rows
from .workbooks import SIGNATURES, Number, worksheets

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


class _Reading(NamedTuple):
    """One way to read a file: with a certain delimiter, or from a certain worksheet."""

    header: Header
    rest: Iterator[Record]
    delimiter: str = ""


def read_table(path: Path, table: Table, tab: str | None = None) -> list[Row]:
    """The rows under the header. In a workbook it is looked for on every worksheet, unless one is given."""
    data = read_bytes(path)
    if not data.startswith(SIGNATURES):
        return _rows(path.name, _delimited(path, decoded(path, data), table))
    with worksheets(path, data) as sheets:
        readings = {
            title: _reading(tab_records(path, rows), table)
            for title, rows in sheets.items()
            if tab in (None, title)
        }
        return _rows(tab_name(path, tab) if tab else path.name, _worksheet(path, readings, table))


def tab_name(path: Path, title: str) -> str:
    return f"{path.name} [{title}]"


def _reading(records: Iterator[Record], table: Table, delimiter: str = "") -> _Reading:
    with collected():  # nothing is worth a note until this way has proved to be the right one
        return _Reading(find_header(records, table), records, delimiter)


def _delimited(path: Path, text: str, table: Table) -> _Reading:
    """With the wrong delimiter, sound quotation marks can look faulty."""
    readings, errors = [], []
    for delimiter in ",;\t|":
        try:
            readings.append(_reading(csv_records(path, text, delimiter), table, delimiter))
        except BadFile as error:
            errors.append(error)
        if readings and not readings[-1].header.lacking:
            return readings[-1]
    if errors:
        raise errors[0]
    return min(readings, key=lambda reading: reading.header.distance)


def _worksheet(path: Path, readings: dict[str, _Reading], table: Table) -> _Reading:
    """Of several that have the header, the one that is named like the file, or else like the table."""
    nothing = _reading(iter(()), table)
    nearest = min(readings.values(), key=lambda reading: reading.header.distance, default=nothing)
    fitting = [title for title, reading in readings.items() if not reading.header.lacking]
    for name in fold(path.stem), table.name:
        fitting = [title for title in fitting if fold(title) == name] or fitting
    if len(fitting) == 1:
        return readings[fitting[0]]
    if (
        len(
            best := [title for title in fitting if readings[title].header.distance == nearest.header.distance]
        )
        > 1
    ):
        raise BadFile(Text("core.sheet.which_sheet", source=path.name, titles=best, name=table.name))
    return nearest


def _rows(source: str, reading: _Reading) -> list[Row]:
    header, rest, delimiter = reading
    if header.lacking:
        raise BadFile(header.fault(source))
    if not (records := list(rest)):
        raise BadFile(Text("core.sheet.no_rows", source=source))
    settle_thousands(source, unbounded_places(header), records)
    places = _places(header)
    headings = {column: header.headings[first] for column, (first, *_) in places.items()}
    rows = []
    for number, cells in records:
        own = {column: _cell(source, column, cells, places[column]) for column in places}
        rows.append(Row(source, number, own, headings, spilt(header, cells, delimiter), places))
    note_unread(source, header, records)
    note_unheaded(source, header, records, delimiter)
    return rows


def _places(header: Header) -> dict[str, list[int]]:
    """Where each column stands. Those of a list come in the order of the numbers in their headings."""
    places: dict[str, list[int]] = {}
    for place, column in enumerate(header.columns):
        if column:
            places.setdefault(column, []).append(place)
    if LIST in places:
        places[LIST].sort(key=lambda place: int(re.sub(r"\D", "", header.headings[place])[:9] or 0))
    return places


def _cell(source: str, column: str, cells: list[str], places: list[int]) -> str:
    """A column may stand twice, as under a merged heading, as long as the two do not disagree."""
    filled = [str(cells[place]) for place in places if place < len(cells) and cells[place]]
    if column == LIST:
        return ">".join(filled)
    if len(set(filled)) > 1:
        raise BadFile(Text("core.sheet.column_twice", source=source, column=column))
    return filled[0] if filled else ""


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
