"""One reader for every table that users bring: from a file to rows with our names for the columns."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..core.checks import fold
from ..core.errors import BadFile
from ..core.text import Text
from . import doubts
from .disk import read_bytes
from .encodings import decoded
from .headers import LIST, Header, Table, find_header
from .notes import collected
from .sheets import Record, Row, csv_records, tab_records
from .workbooks import SIGNATURES, worksheets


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
    doubts.settle_thousands(source, doubts.unbounded_places(header), records)
    places = _places(header)
    headings = {column: header.headings[first] for column, (first, *_) in places.items()}
    rows = []
    for number, cells in records:
        own = {column: _cell(source, column, cells, places[column]) for column in places}
        rows.append(Row(source, number, own, headings, doubts.spilt(header, cells, delimiter), places))
    doubts.note_unread(source, header, records)
    doubts.note_unheaded(source, header, records, delimiter)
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
