"""One reader for every table that users bring, as spreadsheets really save them."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..core.checks import fold, instance, one_of, whole_number
from ..core.errors import BadArgument, BadFile, KqError
from ..core.text import Text, catalogue
from .disk import decoded, read_bytes
from .workbooks import SIGNATURES, worksheets

MAX_ROWS = 50_000
_MAX_CELLS = 2_000_000
_TITLE_ROWS = 100
_SYNONYMS = {"color": "colour", "station": "name", "bahnhof": "name", "latitude": "lat", "longitude": "lon"}
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_FAILED_FORMULA = re.compile(r"#(N/A|NV|NAME\?|(REF|BEZUG|VALUE|WERT|NUM|ZAHL|NULL|DIV/0)!)")

Records = Iterator[tuple[int, list[str]]]
"""The rows that are not empty, with the numbers that a spreadsheet shows."""


@dataclass(frozen=True)
class Row:
    """A row's cells by column, and where it came from."""

    source: str
    number: int | None
    cells: Mapping[str, str]
    headings: Mapping[str, str] = field(default_factory=dict)
    """The columns as the file calls them."""
    flaw: Text | None = None
    """Why none of its cells can be trusted."""

    @property
    def where(self) -> Text | str:
        return Text("core.sheet.row", source=self.source, row=self.number) if self.number else self.source

    def text(self, column: str) -> str:
        if self.flaw:
            raise BadArgument(self.flaw)
        if not (text := self.cells.get(column)):
            raise BadArgument(Text("core.sheet.empty_cell", column=self._heading(column)))
        if _FAILED_FORMULA.fullmatch(text):
            raise BadArgument(Text("core.sheet.formula", column=self._heading(column), given=text))
        return text

    def whole(self, column: str, least: int, most: int) -> int:
        # "1.000" may be one or a thousand, so three zeros are not read as decimals.
        text = self.text(column)
        plain = re.fullmatch(r"(?i)[+−-]?\d{1,9}([.,]00?|([.,]\d+)?e[+-]?\d\d?)?", text)
        whole = plain and self.real(column).is_integer()
        return whole_number(int(self.real(column)) if whole else text, self._heading(column), least, most)

    def real(self, column: str) -> float:
        text = self.text(column)
        try:
            number = float(text.replace(",", ".").replace("−", "-"))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise BadArgument(Text("core.sheet.not_a_number", column=self._heading(column), given=text))
        return number

    def word(self, column: str, german: Mapping[str, str], what: Text) -> str:
        """The key that the cell names, by itself or in German. A guess is in the header's language."""
        given, keys = self.text(column), {word: key for key, word in german.items()}
        if fold(given) in german:
            return fold(given)
        german_heading = catalogue("core", "de")["column"].get(column, "")
        if fold(given) in map(fold, keys) or fold(self._heading(column)) == fold(german_heading):
            return keys[one_of(given, keys, what)]
        return one_of(given, german, what)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put the file and the row in front of any error raised inside."""
        try:
            yield
        except KqError as error:
            raise BadFile(Text("core.sheet.fault", where=self.where, fault=error.reason)) from None

    def _heading(self, column: str) -> str:
        return self.headings.get(column, column)


class _Table(NamedTuple):
    """The row that is most like a header, and what comes under it."""

    headings: list[str]
    number: int
    layout: Sequence[str]
    lacking: list[str]
    records: Records


def read_sheet(path: Path, *layouts: Sequence[str]) -> list[Row]:
    """The rows under the first header that has all the columns of one of the layouts."""
    data = read_bytes(path)
    if data.startswith(SIGNATURES):
        return _read_workbook(path, data, layouts)
    text = decoded(path, data)
    tables = []
    for delimiter in ",;\t|":
        tables.append(_table(_records(path, _split(path, text, delimiter)), layouts))
        if not tables[-1].lacking:
            break
    return _rows(path.name, min(tables, key=_distance), delimited=True)


def pasted_records(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    """The numbered rows of cells that were pasted as text, for tables whose headings are free."""
    nowhere = Path()
    return list(_records(nowhere, _split(nowhere, text, delimiter)))


def stored_sheet(name: str, table: list[object]) -> list[Row]:
    """The rows of a sheet inside a saved game, where it is a header and rows."""
    cells = [[str(cell) for cell in instance(row, list, name)] for row in table]
    return [
        Row(name, number, dict(zip(cells[0], row, strict=False))) for number, row in enumerate(cells[1:], 2)
    ]


def tidy(cell: str) -> str:
    """Without stray spaces, and without the invisible marks that come with text from a web page."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())


def _read_workbook(path: Path, data: bytes, layouts: Sequence[Sequence[str]]) -> list[Row]:
    with worksheets(path, data) as sheets:
        tables = {title: _table(_records(path, rows), layouts) for title, rows in sheets.items()}
        fitting = [title for title, table in tables.items() if not table.lacking]
        fitting = [title for title in fitting if fold(title) == fold(path.stem)] or fitting
        if len(fitting) > 1:
            raise BadFile(Text("core.sheet.which_sheet", source=path.name, titles=fitting, name=path.stem))
        nearest = min(tables.values(), key=_distance, default=_table(iter(()), layouts))
        return _rows(path.name, tables[fitting[0]] if fitting else nearest, delimited=False)


def _split(path: Path, text: str, delimiter: str) -> Iterator[list[str]]:
    try:
        yield from csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    except csv.Error as error:
        raise BadFile(Text("core.file.unreadable", path=path, cause=error)) from error


def _records(path: Path, rows: Iterable[list[str]]) -> Records:
    filled = cells_read = 0
    for number, cells in enumerate(rows, 1):
        cells_read += len(cells) or 1
        if filled > MAX_ROWS or cells_read > _MAX_CELLS:
            raise BadFile(Text("core.sheet.too_long", source=path.name, rows=MAX_ROWS, cells=_MAX_CELLS))
        if any(cells) and any(tidied := [cell and tidy(cell) for cell in cells]):
            filled += 1
            yield number, tidied


def _table(records: Records, layouts: Sequence[Sequence[str]]) -> _Table:
    best = _Table([], 0, layouts[0], list(layouts[0]), records)
    for number, cells in islice(records, _TITLE_ROWS):
        columns = set(map(_column, filter(None, cells)))
        for layout in layouts:
            lacking = [column for column in layout if column not in columns]
            best = min(best, _Table(cells, number, layout, lacking, records), key=_distance)
        if not best.lacking:
            break
    return best


def _distance(table: _Table) -> int:
    return len(table.lacking)


def _column(heading: str) -> str:
    return _other_names().get(name := _plain(heading), name)


def _plain(heading: str) -> str:
    return re.sub("[ -]", "_", fold(heading).rstrip(":"))


@cache
def _other_names() -> dict[str, str]:
    return {_plain(word): column for column, word in catalogue("core", "de")["column"].items()} | _SYNONYMS


def _rows(source: str, table: _Table, delimited: bool) -> list[Row]:
    if table.lacking:
        raise BadFile(_no_header(source, table))
    header = [_column(heading) for heading in table.headings]
    for column in table.layout:
        if header.count(column) > 1:
            raise BadFile(Text("core.sheet.column_twice", source=source, column=column))
    headings, rows = dict(zip(header, table.headings, strict=True)), []
    for number, cells in table.records:
        spilt = delimited and any(cells[len(header) :])
        flaw = Text("core.sheet.too_wide", cells=len(cells), columns=len(header)) if spilt else None
        rows.append(Row(source, number, dict(zip(header, cells, strict=False)), headings, flaw))
    if not rows:
        raise BadFile(Text("core.sheet.no_rows", source=source))
    return rows


def _no_header(source: str, table: _Table) -> Text:
    def named(columns: Sequence[str]) -> list[Text | str]:
        known = catalogue("core", "en")["column"]
        return [Text(f"core.column.{column}") if column in known else column for column in columns]

    fault = Text("core.sheet.no_header", source=source, columns=named(table.layout))
    if not table.number:
        return fault
    return Text("core.sheet.nearly_header", fault=fault, row=table.number, columns=named(table.lacking))
