"""One reader for every table that users bring, as spreadsheets really save them."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .checks import fold, instance, one_of, whole_number
from .errors import BadArgument, BadFile, KqError
from .files import read_text
from .text import Text, catalogue


@dataclass(frozen=True)
class Row:
    """A row's cells by column, and where it came from."""

    source: str
    number: int
    cells: Mapping[str, str]

    def text(self, column: str) -> str:
        if not self.cells.get(column):
            raise BadArgument(Text("core.sheet.empty_cell", column=column))
        return self.cells[column]

    def whole(self, column: str, least: int, most: int) -> int:
        # "1.000" may be one or a thousand, so three zeros are not read as decimals.
        text = self.text(column)
        plain = re.fullmatch(r"(?i)[+-]?\d{1,9}([.,]00?|([.,]\d+)?e[+-]?\d\d?)?", text)
        whole = plain and self.real(column).is_integer()
        return whole_number(int(self.real(column)) if whole else text, column, least, most)

    def real(self, column: str) -> float:
        text = self.text(column)
        try:
            number = float(text.replace(",", ".").replace("−", "-"))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise BadArgument(Text("core.sheet.not_a_number", column=column, given=text))
        return number

    def word(self, column: str, german: Mapping[str, str], what: Text) -> str:
        """The key that the cell names, by itself or by its German word."""
        keys = {fold(word): key for key, word in german.items()}
        return one_of(keys.get(fold(self.text(column)), self.text(column)), list(german), what)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put the file and the row in front of any error raised inside."""
        try:
            yield
        except KqError as error:
            fault = Text("core.sheet.row", source=self.source, row=self.number, fault=error.reason)
            raise BadFile(fault) from None


def read_sheet(path: Path, *layouts: Sequence[str]) -> list[Row]:
    """The rows under the first header that has all the columns of one of the layouts."""
    text = read_text(path)
    for delimiter in ",;\t|":
        records = _records(path, text, delimiter)
        for _, cells in records:
            header = [_column(cell) for cell in cells]
            for layout in layouts:
                if set(layout) <= set(header):
                    return _rows(path.name, header, layout, records)
    raise BadFile(Text("core.sheet.no_header", source=path.name, columns=list(layouts[0])))


def stored_sheet(name: str, table: list[object]) -> list[Row]:
    """The rows of a sheet inside a saved game, where it is a header and rows."""
    cells = [[str(cell) for cell in instance(row, list, name)] for row in table]
    return [
        Row(name, number, dict(zip(cells[0], row, strict=False))) for number, row in enumerate(cells[1:], 2)
    ]


def _records(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in cells]
    except csv.Error as error:
        raise BadFile(Text("core.file.unreadable", path=path, cause=error)) from error


def _column(heading: str) -> str:
    german = {fold(word): column for column, word in catalogue("core", "de")["column"].items()}
    name = re.sub("[ -]", "_", fold(heading))
    return (german | {"color": "colour"}).get(name, name)


def _rows(
    source: str, header: list[str], layout: Sequence[str], records: Iterator[tuple[int, list[str]]]
) -> list[Row]:
    for column in layout:
        if header.count(column) > 1:
            raise BadFile(Text("core.sheet.column_twice", source=source, column=column))
    rows = []
    for number, cells in records:
        if any(cells):
            row = Row(source, number, dict(zip(header, cells, strict=False)))
            if any(cells[len(header) :]):
                with row.blamed():
                    raise BadArgument(Text("core.sheet.too_wide", cells=len(cells), columns=len(header)))
            rows.append(row)
    if not rows:
        raise BadFile(Text("core.sheet.no_rows", source=source))
    return rows
