"""The one reader of users' tables, for boards, cards, imports and pasted bids.

A file is split into a ``Grid`` of cells in each way that is possible. A rule from ``headers`` finds the
header, and ``table_of`` makes the rows. ``read_table`` does all this for a table whose columns are ours, and
``guess_tables`` for one of which nothing is known.
"""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from ..core.checks import fold
from ..core.errors import BadFile
from ..core.progress import checkpoint
from ..core.text import Text
from .disk import decoded, read_bytes
from .headers import (
    LIST,
    SAMPLE_ROWS,
    Header,
    HeaderRule,
    Schema,
    find_header,
    guess_header,
    in_words,
    mostly_numbers,
)
from .rows import Record, Row, settle_thousands, tidy
from .warnings import collected, located, note, note_rows
from .workbooks import SIGNATURES, worksheets

MAX_ROWS = 50_000
MAX_COLUMNS = 2_000
"""Of a table whose headings are free."""
_MAX_CELLS = 2_000_000
_DELIMITERS = "\t;|,"
_UNBOUNDED = {"x", "y", "left", "bottom", "right", "top"}
"""The columns in which both 1.2 and 1200 make sense."""
_WITH_DECIMALS = {"lat", "lon", *_UNBOUNDED}
_WITH_COMMAS = {LIST, "letters", "second_disc", "text", "text_en", "text_de"}
_WHOLE = re.compile(r"[+−-]?\d+")


class Grid:
    """One way to split a file into cells: by one delimiter, or as one worksheet.

    Only the ``head`` is read at first. Faults and notes wait for ``records``, because with the wrong
    delimiter even sound quotation marks can look faulty.
    """

    def __init__(self, path: Path, rows: Iterable[list[str]], delimiter: str = "", title: str = "") -> None:
        self.delimiter, self.title, self._rest = delimiter, title, _records(path, rows)
        self.head: list[Record] = []
        self.error: BadFile | None = None
        with collected() as self._notes:
            try:
                self.head.extend(islice(self._rest, SAMPLE_ROWS))
            except BadFile as error:
                self.error = error

    def records(self) -> list[Record]:
        """All rows that are not empty. They can be taken only once."""
        if self.error:
            raise self.error
        for text in self._notes:
            note(text)
        return [*self.head, *self._rest]


@dataclass(frozen=True)
class ParsedTable:
    """The rows under a header, or the attributes of a graph's edges or a map's features."""

    name: str
    columns: list[str]
    rows: list[Row]
    has_header: bool = True
    titles: Sequence[Record] = ()
    """The rows above the header."""

    def values(self, column: str) -> list[str]:
        """The cells of a column that are filled."""
        return self._values.get(column, [])

    @cached_property
    def _values(self) -> dict[str, list[str]]:
        values = defaultdict(list)
        for row in self.rows:
            for column in filter(row.filled, row.cells):
                values[column].append(row.cells[column])
        return values

    def is_numeric(self, column: str) -> bool:
        return mostly_numbers(self.values(column)[:SAMPLE_ROWS])


def read_table(path: Path, schema: Schema, tab: str | None = None) -> list[Row]:
    """The rows of one of our kinds of table. In a workbook any worksheet may hold it, unless one is given."""
    source = tab_name(path, tab) if tab else path.name
    with grids_of(path, read_bytes(path), tab) as grids:
        headers = {grid: find_header(grid.head, schema.header) for grid in grids}
        grid = _best_grid(path, source, headers, schema)
        header = headers[grid]
        records = [record for record in grid.records() if record[0] > header.number]
    if not records:
        raise BadFile(Text("core.sheet.no_rows", source=source))
    rows = table_of(source, records, header, grid.delimiter).rows
    rows = settle_thousands(
        rows, [column for column in dict.fromkeys(header.columns) if column in _UNBOUNDED]
    )
    _note_unread(source, schema, header, records)
    _note_unheaded(source, header, records, grid.delimiter)
    return rows


def guess_tables(path: Path, data: bytes, rule: HeaderRule) -> Iterator[ParsedTable]:
    """The table of a text file, or one for each worksheet, without comments and repeated headers."""
    with grids_of(path, data, delimiters=_regular_delimiter) as grids:
        found = {grid: grid.records() for grid in grids}
    for grid, records in found.items():
        if records:
            source = tab_name(path, grid.title) if len(found) > 1 else path.name
            check_width(source, max(len(cells) for _, cells in records))
            header = guess_header(records, rule)
            kept = [
                (number, cells)
                for number, cells in records
                if number <= header.number or not (cells == header.headings or cells[0].startswith("# "))
            ]
            yield table_of(source, kept, header, grid.delimiter)


def table_of(source: str, records: Sequence[Record], header: Header, delimiter: str) -> ParsedTable:
    """The rows below the header, with their cells by column."""
    places = _places(header)
    headings = {column: (header.headings or header.columns)[first] for column, (first, *_) in places.items()}
    spread = [column for column in places if len(places[column]) > 1]
    rows, titles = [], []
    for number, cells in records:
        if number > header.number:
            own = {column: cell for column, cell in zip(header.columns, cells, strict=False) if column}
            own |= {column: _cell(source, column, cells, places[column]) for column in spread}
            rows.append(Row(source, number, own, headings, _overflow(header, cells, delimiter), places))
        elif number < header.number or not header.headings:
            titles.append((number, cells))
    return ParsedTable(source, list(places), rows, bool(header.headings), titles)


def tab_name(path: Path, title: str) -> str:
    """How messages name a worksheet."""
    return f"{path.name} [{title}]"


def check_width(source: str, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise BadFile(Text("core.sheet.many_columns", table=source, most=MAX_COLUMNS))


# From bytes to cells


def delimiters_in(text: str) -> str:
    """The usual delimiters that occur in the text, or else the comma."""
    return "".join(delimiter for delimiter in _DELIMITERS if delimiter in text) or ","


def _regular_delimiter(text: str) -> str:
    """The one that gives most rows the same number of cells. Names hold spaces, so those come last."""
    lines = [line for line in text[:100_000].splitlines() if line.strip() and line[0] != "#"][:SAMPLE_ROWS]

    def regularity(delimiter: str) -> tuple[int, int]:
        bare = (re.sub(' +|"[^"]*"', lambda part: part[0][0], line.strip(" ")) for line in lines)
        widths = Counter(line.count(delimiter) for line in bare)
        return max(((rows, width) for width, rows in widths.items() if width), default=(0, 0))

    best = max(_DELIMITERS, key=regularity)
    only_spaces = regularity(best)[0] <= len(lines) / 2 < regularity(" ")[0]
    return " " if only_spaces else best


@contextmanager
def grids_of(
    path: Path, data: bytes, tab: str | None = None, delimiters: Callable[[str], str] = delimiters_in
) -> Iterator[list[Grid]]:
    """A grid for each visible worksheet, or only for ``tab``. A text file has one for each delimiter."""
    if data.startswith(SIGNATURES):
        with worksheets(path, data) as sheets:
            yield [Grid(path, rows, title=title) for title, rows in sheets.items() if tab in (None, title)]
    else:
        text = decoded(path, data)
        yield text_grids(text, delimiters(text), path)


def text_grids(text: str, delimiters: str, path: Path = Path()) -> list[Grid]:
    return [Grid(path, _split(path, text, delimiter), delimiter) for delimiter in delimiters]


def _split(path: Path, text: str, delimiter: str) -> Iterator[list[str]]:
    """Split a CSV file into rows, and report a quotation mark that seems to swallow the next rows."""
    number, lines, noted = 1, list[str](), False
    reader = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)

    def remembered() -> Iterator[str]:
        for line in io.StringIO(text, newline=None):
            lines.append(line)
            yield line

    try:
        for cells in reader(remembered()):
            later_lines = [line for cell in cells for line in cell.split("\n")[1:]] if lines[1:] else []
            if most := max((line.count(delimiter) for line in later_lines), default=0):
                next(reader(lines, strict=True))
                if most >= len(cells) - 1 and not noted:
                    noted = True
                    note_rows(path.name, [number], Text("core.notes.quoted_rows", n=len(lines)))
            yield cells
            number += 1
            lines.clear()
    except csv.Error as error:
        if not lines[1:]:
            raise BadFile(Text("core.file.unreadable", path=path, cause=error)) from error
        raise BadFile(located(path.name, number, Text("core.sheet.open_quote"))) from None


def _records(path: Path, rows: Iterable[list[str]]) -> Iterator[Record]:
    """Number and tidy the rows that are not empty, and refuse a table that is too large."""
    filled = cells_read = 0
    for number, cells in enumerate(rows, 1):
        checkpoint()
        cells_read += len(cells) or 1
        if filled > MAX_ROWS or cells_read > _MAX_CELLS:
            raise BadFile(Text("core.sheet.too_long", source=path.name, rows=MAX_ROWS, cells=_MAX_CELLS))
        if any(cells) and any(tidied := list(map(tidy, cells))):
            filled += 1
            yield number, tidied


# From cells to rows


def _best_grid(path: Path, source: str, headers: dict[Grid, Header], schema: Schema) -> Grid:
    """The grid that has the header. Of several worksheets, the one named like the file or the table."""
    fitting = [grid for grid, header in headers.items() if not header.missing]
    for grid in headers:
        if grid.error and grid not in fitting and (grid.title or not fitting):
            raise grid.error
    if not fitting:
        nearest = min(headers.values(), key=lambda header: header.distance, default=schema.header((0, [])))
        raise BadFile(schema.fault(nearest, source))
    for name in fold(path.stem), schema.name:
        fitting = [grid for grid in fitting if fold(grid.title) == name] or fitting
    fewest = min(headers[grid].stand_ins for grid in fitting)
    best = [grid for grid in fitting if headers[grid].stand_ins == fewest]
    if len(titles := [grid.title for grid in best if grid.title]) > 1:
        raise BadFile(Text("core.sheet.which_sheet", source=path.name, titles=titles, name=schema.name))
    return best[0]


def _note_unread(source: str, schema: Schema, header: Header, records: Sequence[Record]) -> None:
    """Note the filled columns that are not read, if they may be meant as one of ours."""
    filled = {place for _, cells in records for place, cell in enumerate(cells) if cell}
    unread = [
        each for place, each in enumerate(header.headings) if place in filled and not header.columns[place]
    ]
    if near := [heading for heading in unread if heading and schema.may_be_meant(heading, header)]:
        columns = in_words(dict.fromkeys((*header.layout, *schema.optional)))
        note(Text("core.notes.unread", source=source, n=len(near), given=near[:10], columns=columns))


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
    """The value of a column that stands in several places.

    Those of a list are joined. Any other may stand twice, as under a merged heading, if the two agree.
    """
    filled = [cells[place] for place in places if place < len(cells) and cells[place]]
    if column == LIST:
        return ">".join(filled)
    if len(set(filled)) > 1:
        raise BadFile(Text("core.sheet.column_twice", source=source, column=column))
    return filled[0] if filled else ""


def _overflow(header: Header, cells: list[str], delimiter: str) -> Text | None:
    """The fault of a row of a CSV file that has fallen into too many cells."""
    if delimiter and any(cells[len(header.columns) :]):
        return Text("core.sheet.too_wide", cells=len(cells), columns=len(header.columns))
    if _WITH_DECIMALS.intersection(header.columns):
        for place in _under_no_heading(header, cells):
            if _may_be_decimals(cells, place, delimiter):
                return Text("core.sheet.no_heading", given=cells[place])
    return None


def _note_unheaded(source: str, header: Header, records: Sequence[Record], delimiter: str) -> None:
    """Note the cells under no heading that may belong to the cell before. Others are taken for remarks."""
    found = {
        number: cells[place]
        for number, cells in records
        if not _overflow(header, cells, delimiter)
        for place in _under_no_heading(header, cells)
        if _may_be_decimals(cells, place, delimiter) or _WITH_COMMAS & {*header.columns[place - 1 : place]}
    }
    if found:
        note_rows(source, list(found), Text("core.notes.no_heading", given=next(iter(found.values()))))


def _under_no_heading(header: Header, cells: list[str]) -> list[int]:
    headings = header.headings
    return [place for place in range(1, len(cells)) if cells[place] and not any(headings[place : place + 1])]


def _may_be_decimals(cells: list[str], place: int, delimiter: str) -> bool:
    return delimiter == "," and all(map(_WHOLE.fullmatch, cells[place - 1 : place + 1]))
