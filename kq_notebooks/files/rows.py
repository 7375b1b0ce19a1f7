"""The rows of a table: reading their cells as values, and reporting faults and doubts by file and row."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from ..core.checks import fold, one_of, sequence, whole_number
from ..core.errors import BadArgument, BadFile, KqError
from ..core.text import Text, catalogue, joined
from .warnings import located, note_rows
from .workbooks import NumberCell

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f])_")
"""How Excel stores a control code, such as half of a line break."""
_FAILED_FORMULA = re.compile(r"#(N/A|NV|GETTING_DATA|#{2,}|[A-ZÄÖÜ_]{3,}(/0)?[!?])|(Err|Fehler): ?\d{3}")

NO_VALUE = {"null", "NULL", "NA", "N/A", "n/a", "NaN", "nan", "None", "\\N", "-", "–", "?"}
"""What other programs write into a cell that has no value."""

Record = tuple[int, list[str]]
"""A row that is not empty, with the number that a spreadsheet shows."""

MAX_FAULTS = 100
_IN_A_MESSAGE = 10


_LIKE_THOUSANDS = re.compile(r"[+−-]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[+−-]?[1-9]\d{0,2}([.,'’ ])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
_DECIMAL = re.compile(r"[+−-]?\d*([.,])\d+")
_DIGITS = re.compile(r"\d+")
_HALFWAY = 1000**0.5
"""The factor that lies halfway between the two readings of 1.200."""
_NOTHING = re.compile(r"[-–—/]?|0+([.,]0*)?")

T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    """A row's cells by column, and where it came from."""

    source: str
    number: int | None
    cells: Mapping[str, str]
    headings: Mapping[str, str] = field(default_factory=dict)
    """The columns as the file calls them."""
    flaw: Text | None = None
    """The reason why none of its cells can be trusted, if there is one."""
    places: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """Where the columns stand in the file, from 0."""
    is_saved: bool = False
    """Whether it comes from a saved game. Then its names hold even if they look like failed formulas."""

    @property
    def where(self) -> Text | str:
        return Text("core.sheet.row", source=self.source, row=self.number) if self.number else self.source

    def heading(self, column: str) -> str:
        return self.headings.get(column, column)

    def text(self, column: str) -> str:
        """The text of a cell that must not be empty."""
        if not (text := self.optional(column)):
            raise BadArgument(Text("core.sheet.empty_cell", column=self.heading(column)))
        return text

    def optional(self, column: str) -> str:
        """The text of a cell that may be empty."""
        if self.flaw:
            raise BadArgument(self.flaw)
        text = str(self.cells.get(column, ""))
        if not self.is_saved and _FAILED_FORMULA.fullmatch(text):
            given: Text | str = text
            if column in self.places:
                cell = f"{_letter(self.places[column][0])}{self.number}"
                given = Text("core.sheet.in_cell", given=text, cell=cell)
            raise BadArgument(Text("core.sheet.formula", column=self.heading(column), given=given))
        return text

    def filled(self, column: str | None) -> str:
        """The cell as it stands, or an empty string if it holds one of the words for no value."""
        cell = self.cells.get(column or "", "")
        return "" if cell in NO_VALUE else cell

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
        """The English key that the cell names in English or German.

        A suggestion is in the header's language.
        """
        given, keys = self.text(column), {word: key for key, word in german.items()}
        if fold(given) in german:
            return fold(given)
        german_heading = catalogue("core", "de")["column"].get(column, "")
        if fold(given) in map(fold, keys) or fold(self.heading(column)) == fold(german_heading):
            return keys[one_of(given, keys, what)]
        return one_of(given, german, what)

    def fault(self, text: Text) -> Text:
        """A message with this row's file and number in front."""
        return located(self.source, self.number, text)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put the file and the row in front of any error raised inside."""
        try:
            yield
        except KqError as error:
            raise BadFile(self.fault(error.reason)) from None


def stored_sheet(name: str, table: Sequence[object]) -> list[Row]:
    """The rows of a table inside a saved game, where it is a list with the header first."""
    cells = [list(map(str, sequence(row, name))) for row in table]
    return [
        Row(name, number, dict(zip(cells[0], row, strict=False))) for number, row in enumerate(cells[1:], 2)
    ]


def tidy(cell: str) -> str:
    """A cell without stray spaces, and without the invisible marks that come with text from a web page."""
    if not cell or isinstance(cell, NumberCell):
        return cell
    cell = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), cell)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())


def as_cell(value: object) -> str:
    """A Python value as the text that a table would have for it."""
    return "" if value is None else tidy(str(value))


def _letter(place: int) -> str:
    """A column's name in a spreadsheet: A, B, …, Z, AA."""
    return (_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


class FaultyTables(BadFile):
    """An error for several faults. Its message names the first few, and ``faults`` has them all."""

    faults: Sequence[Text] = ()


class Faults:
    """The faults that have been found so far, so that a user learns of all at once. See ``gathered``."""

    def __init__(self) -> None:
        self.found: dict[str, Text] = {}

    def note(self, error: KqError) -> None:
        reasons = error.faults if isinstance(error, FaultyTables) else [error.reason]
        self.found |= {str(reason): reason for reason in reasons}

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Note an error that is raised in this block, and go on after it unless there are too many."""
        try:
            yield
        except KqError as error:
            self.note(error)
            if len(self.found) >= MAX_FAULTS:
                raise BadFile(Text("core.sheet.gave_up", most=MAX_FAULTS)) from None

    @contextmanager
    def at(self, row: Row) -> Iterator[None]:
        """As ``noting``, with the row's file and number in front of the message."""
        with self.noting(), row.blamed():
            yield

    def add(self, row: Row, fault: Text) -> None:
        with self.at(row):
            raise BadArgument(fault)


Check = Callable[[], Text]
"""Raises one error for all that is wrong with some tables, or returns a line on what they hold."""


@contextmanager
def gathered() -> Iterator[Faults]:
    """Collect faults. At its end, the block raises one error for all that were noted or raised in it."""
    faults = Faults()
    try:
        yield faults
    except KqError as error:
        faults.note(error)
    if found := list(faults.found.values()):
        named, others = found[:_IN_A_MESSAGE], found[_IN_A_MESSAGE:]
        more = [Text("core.sheet.more_faults", n=len(others))] if others else []
        faulty = FaultyTables(joined(named + more, "\n"))
        faulty.faults = found
        raise faulty


def read_each(rows: Iterable[Row], read: Callable[[Row], T]) -> list[T]:
    """What ``read`` makes of each row. One error names all the rows that it refuses."""
    results = []
    with gathered() as faults:
        for row in rows:
            with faults.at(row):
                results.append(read(row))
    return results


# Cells that could be meant in another way than they are read


def settle_thousands(rows: Sequence[Row], columns: Iterable[str], by_size: bool = False) -> list[Row]:
    """The rows without the marks between thousands in these columns.

    1.200 is 1200 beside 2.400,5, and has decimals beside 0.5. Beside 950 it is in doubt, and gets a note
    unless all numbers are written like it. A number in doubt has decimals, but with ``by_size`` it is read
    in the way that is nearer to the largest other number.
    """
    cells = [(row, column) for column in columns for row in rows if row.number and column in row.cells]
    typed = [row.cells[column] for row, column in cells if not isinstance(row.cells[column], NumberCell)]
    clear = [cell for cell in typed if not _LIKE_THOUSANDS.fullmatch(cell)]
    thousands_marks = {found[1] for cell in clear if (found := _GROUPED.fullmatch(cell))}
    decimal_marks = {found[1] for cell in clear if (found := _DECIMAL.fullmatch(cell))}
    settled: dict[int | None, dict[str, str]] = defaultdict(dict)
    doubtful = []
    for row, column in sorted(cells, key=lambda cell: cell[0].number or 0):
        if not isinstance(given := row.cells[column], NumberCell) and (found := _GROUPED.fullmatch(given)):
            if found[1] in thousands_marks:
                settled[row.number][column] = given.replace(found[1], "")
            elif found[1] not in decimal_marks:
                doubtful.append((row.number, column, given, re.sub(r"[.,'’ ]", "", given)))
    if 0 < len(doubtful) < len(cells):
        numbers, _, givens, wholes = zip(*doubtful, strict=True)
        largest = max((int(found[0][:12]) for cell in clear if (found := _DIGITS.match(cell))), default=0)
        is_large = by_size and largest > _HALFWAY * min(int(each.lstrip("+−-")) for each in wholes) / 1000
        key = "core.notes.as_thousands" if is_large else "core.notes.thousands"
        note_rows(rows[0].source, list(dict.fromkeys(numbers)), Text(key, given=givens[0], whole=wholes[0]))
        for number, column, _, whole in doubtful if is_large else ():
            settled[number][column] = whole
    return [
        replace(row, cells={**row.cells, **settled[row.number]}) if row.number in settled else row
        for row in rows
    ]


def note_unused(rows: Sequence[Row], column: str, why: Text) -> None:
    """Note the rows that have more than a zero or a dash in a column for which they have no use."""
    if filled := [row for row in rows if not _NOTHING.fullmatch(row.cells.get(column, ""))]:
        first = filled[0]
        text = Text("core.notes.unused", given=first.cells[column], column=first.heading(column), why=why)
        note_rows(first.source, [row.number for row in filled], text)
