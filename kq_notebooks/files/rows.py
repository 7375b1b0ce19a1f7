"""The cells of a table, as spreadsheets really save them, and its rows."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ..core.checks import fold, instance, one_of, whole_number
from ..core.errors import BadArgument, BadFile, KqError
from ..core.text import Text, catalogue, joined
from .warnings import note_rows
from .workbooks import Number

MAX_ROWS = 50_000
_MAX_CELLS = 2_000_000
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f])_")
"""How Excel stores a control code, such as half of a line break."""
_FAILED_FORMULA = re.compile(r"#(N/A|NV|GETTING_DATA|#{2,}|[A-ZÄÖÜ_]{3,}(/0)?[!?])|(Err|Fehler): ?\d{3}")

Record = tuple[int, list[str]]
"""A row that is not empty, with the number that a spreadsheet shows."""
Records = Iterator[Record]

MAX_FAULTS = 100
_IN_A_MESSAGE = 10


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
    places: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """Where the columns stand in the file, from 0."""
    is_saved: bool = False
    """A saved game has it, so its names hold even if they look like failed formulas."""

    @property
    def where(self) -> Text | str:
        return Text("core.sheet.row", source=self.source, row=self.number) if self.number else self.source

    def heading(self, column: str) -> str:
        return self.headings.get(column, column)

    def text(self, column: str) -> str:
        if not (text := self.optional(column)):
            raise BadArgument(Text("core.sheet.empty_cell", column=self.heading(column)))
        return text

    def optional(self, column: str) -> str:
        """The text of a cell that may be empty."""
        if self.flaw:
            raise BadArgument(self.flaw)
        text = self.cells.get(column, "")
        if not self.is_saved and _FAILED_FORMULA.fullmatch(text):
            given: Text | str = text
            if column in self.places:
                cell = f"{_letter(self.places[column][0])}{self.number}"
                given = Text("core.sheet.in_cell", given=text, cell=cell)
            raise BadArgument(Text("core.sheet.formula", column=self.heading(column), given=given))
        return text

    def whole(self, column: str, least: int, most: int) -> int:
        # "1.000" may be one or a thousand, so three zeros are not read as decimals.
        text = self.text(column)
        plain = re.fullmatch(r"(?i)[+−-]?\d{1,9}([.,]00?|([.,]\d+)?e[+-]?\d\d?)?", text)
        whole = plain and self.real(column).is_integer()
        return whole_number(int(self.real(column)) if whole else text, self.heading(column), least, most)

    def real(self, column: str) -> float:
        text = self.text(column)
        try:
            number = float(text.replace(",", ".").replace("−", "-"))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise BadArgument(Text("core.sheet.not_a_number", column=self.heading(column), given=text))
        return number

    def word(self, column: str, german: Mapping[str, str], what: Text) -> str:
        """The key that the cell names, by itself or in German. A guess is in the header's language."""
        given, keys = self.text(column), {word: key for key, word in german.items()}
        if fold(given) in german:
            return fold(given)
        german_heading = catalogue("core", "de")["column"].get(column, "")
        if fold(given) in map(fold, keys) or fold(self.heading(column)) == fold(german_heading):
            return keys[one_of(given, keys, what)]
        return one_of(given, german, what)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put the file and the row in front of any error raised inside."""
        try:
            yield
        except KqError as error:
            raise BadFile(Text("core.sheet.fault", where=self.where, fault=error.reason)) from None


def csv_records(path: Path, text: str, delimiter: str) -> Records:
    return _records(path, _split(path, text, delimiter))


def tab_records(path: Path, rows: Iterable[list[str]]) -> Records:
    """Those of one of ``workbooks.worksheets``."""
    return _records(path, rows)


def pasted_records(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    """The numbered rows of cells that were pasted as text, for tables whose headings are free."""
    try:
        return list(_records(Path(), _reader(io.StringIO(text, newline=None), delimiter)))
    except csv.Error as error:
        raise BadFile(Text("core.file.unreadable", path=Path(), cause=error)) from error


def stored_sheet(name: str, table: list[object]) -> list[Row]:
    """The rows of a sheet inside a saved game, where it is a header and rows."""
    cells = [[str(cell) for cell in instance(row, list, name)] for row in table]
    return [
        Row(name, number, dict(zip(cells[0], row, strict=False))) for number, row in enumerate(cells[1:], 2)
    ]


def tidy(cell: str) -> str:
    """Without stray spaces, and without the invisible marks that come with text from a web page."""
    cell = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), cell)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())


def _letter(place: int) -> str:
    """A, B, …, Z, AA."""
    return (_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _split(path: Path, text: str, delimiter: str) -> Iterator[list[str]]:
    """The rows of a CSV file. One that has several lines may be a quotation mark that swallows the next."""
    number, lines, noted = 1, list[str](), False

    def remembered() -> Iterator[str]:
        for line in io.StringIO(text, newline=None):
            lines.append(line)
            yield line

    try:
        for cells in _reader(remembered(), delimiter):
            later_lines = [line for cell in cells for line in cell.split("\n")[1:]] if lines[1:] else []
            if most := max((line.count(delimiter) for line in later_lines), default=0):
                next(_reader(lines, delimiter, strict=True))
                if most >= len(cells) - 1 and not noted:
                    noted = True
                    note_rows(path.name, [number], Text("core.notes.quoted_rows", n=len(lines)))
            yield cells
            number += 1
            lines.clear()
    except csv.Error as error:
        if not lines[1:]:
            raise BadFile(Text("core.file.unreadable", path=path, cause=error)) from error
        with Row(path.name, number, {}).blamed():
            raise BadFile(Text("core.sheet.open_quote")) from None


def _records(path: Path, rows: Iterable[list[str]]) -> Records:
    filled = cells_read = 0
    for number, cells in enumerate(rows, 1):
        cells_read += len(cells) or 1
        if filled > MAX_ROWS or cells_read > _MAX_CELLS:
            raise BadFile(Text("core.sheet.too_long", source=path.name, rows=MAX_ROWS, cells=_MAX_CELLS))
        if any(cells) and any(tidied := list(map(_tidied, cells))):
            filled += 1
            yield number, tidied


def _tidied(cell: str) -> str:
    return tidy(cell) if cell and not isinstance(cell, Number) else cell


class Faulty(BadFile):
    """The message names the first few ``faults``."""

    faults: Sequence[Text] = ()


class Faults:
    """What has been found so far. Get one from ``gathered``."""

    def __init__(self) -> None:
        self.found: dict[str, Text] = {}

    def note(self, error: KqError) -> None:
        reasons = error.faults if isinstance(error, Faulty) else [error.reason]
        self.found |= {str(reason): reason for reason in reasons}

    @contextmanager
    def noting(self) -> Iterator[None]:
        """An error ends only this block, unless there have been too many."""
        try:
            yield
        except KqError as error:
            self.note(error)
            if len(self.found) >= MAX_FAULTS:
                raise BadFile(Text("core.sheet.gave_up", most=MAX_FAULTS)) from None

    @contextmanager
    def at(self, row: Row) -> Iterator[None]:
        with self.noting(), row.blamed():
            yield


Check = Callable[[Faults], Text]
"""Notes all that is wrong with some tables, and returns a line on what they hold."""


@contextmanager
def gathered() -> Iterator[Faults]:
    """At its end, the block raises one error for all that was noted or raised in it."""
    faults = Faults()
    try:
        yield faults
    except KqError as error:
        faults.note(error)
    if found := list(faults.found.values()):
        named, others = found[:_IN_A_MESSAGE], found[_IN_A_MESSAGE:]
        if others:
            named.append(Text("core.sheet.more_faults", n=len(others)))
        faulty = Faulty(joined(named, "\n"))
        faulty.faults = found
        raise faulty
