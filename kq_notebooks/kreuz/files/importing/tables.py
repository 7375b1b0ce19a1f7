"""Tables of which nothing is known: neither the separator nor the headings, nor whether there are any."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Real

from ....core.checks import fold
from ....core.errors import BadFile
from ....core.text import Text
from ....files.encodings import decoded
from ....files.sheets import Record, Row, csv_records, tab_records, tidy
from ....files.tables import tab_name
from ....files.workbooks import SIGNATURES, worksheets
from .sources import File
from .survey import words
from .vocabulary import meaning, named_ends

MAX_COLUMNS = 2_000
_SAMPLE = 200
_MOST_TITLES = 20
_NUMBER = re.compile(r"[+−-]?[\d.,:]*\d(e[+-]?\d+)?( ?(km|min)| [mh])?", re.IGNORECASE)
_NOTHING = {"null", "NULL", "NA", "N/A", "n/a", "NaN", "nan", "None", "\\N", "-", "–", "?"}


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    """Without a header they are called 1, 2, 3 and so on."""
    rows: list[Row]
    has_header: bool = True
    titles: tuple[int, ...] = ()
    """The numbers of the rows above it."""

    def is_named_like(self, topic: str) -> bool:
        """A worksheet by its own title, which stands in brackets after the file's."""
        return bool(meaning(topic, [self.name.rpartition("[")[2]]))

    def values(self, column: str) -> list[str]:
        """Those that are filled."""
        return self._values.get(column, [])

    @cached_property
    def _values(self) -> dict[str, list[str]]:
        values: dict[str, list[str]] = {}
        for row in self.rows:
            for column in row.cells:
                if value := filled(row, column):
                    values.setdefault(column, []).append(value)
        return values

    def is_numeric(self, column: str) -> bool:
        return _mostly_numbers(self.values(column)[:_SAMPLE])


def filled(row: Row, column: str | None) -> str:
    """The cell, or nothing if it holds one of the words by which programs mean nothing."""
    cell = row.cells.get(column or "", "")
    return "" if cell in _NOTHING else cell


def tables_in(file: File) -> list[Table]:
    """That of a text file, or one for each sheet of a workbook."""
    data, name = file.read(), file.path.name
    if data.startswith(SIGNATURES):
        with worksheets(file.path, data) as sheets:
            found = {title: list(tab_records(file.path, rows)) for title, rows in sheets.items()}
        return [
            _table(tab_name(file.path, title) if len(found) > 1 else name, records, delimited=False)
            for title, records in found.items()
            if records
        ]
    text = decoded(file.path, data)
    records = list(csv_records(file.path, text, _separator(text)))
    return [_table(name, records, delimited=True)] if records else []


def attribute_table(name: str, things: Iterable[tuple[str, Mapping[object, object]]]) -> Table:
    """The attributes of a graph's edges or of a map's features, each under a title for messages."""
    rows = [
        Row(f"{name}, {title}", None, {tidy(str(key)): cell(value) for key, value in attributes.items()})
        for title, attributes in things
    ]
    columns = list(dict.fromkeys(column for row in rows for column in row.cells))
    _check_width(name, len(columns))
    return Table(name, columns, rows)


def _check_width(name: str, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise BadFile(words("bad.many_columns", table=name, most=MAX_COLUMNS))


def cell(value: object) -> str:
    if isinstance(value, Real) and not isinstance(value, bool | int):
        return f"{float(value):.15g}"
    return "" if value is None else tidy(str(value))


def _separator(text: str) -> str:
    """The one that gives most rows the same number of cells. Names hold spaces, so those come last."""
    lines = [line for line in text[:100_000].splitlines() if line.strip() and line[0] != "#"][:_SAMPLE]

    def regularity(separator: str) -> tuple[int, int]:
        bare = (re.sub(' +|"[^"]*"', lambda part: part[0][0], line.strip(" ")) for line in lines)
        widths = Counter(line.count(separator) for line in bare)
        return max(((rows, width) for width, rows in widths.items() if width), default=(0, 0))

    best = max("\t;|,", key=regularity)
    only_spaces = regularity(best)[0] <= len(lines) / 2 < regularity(" ")[0]
    return " " if only_spaces else best


def _table(name: str, records: list[Record], delimited: bool) -> Table:
    _check_width(name, max(len(cells) for _, cells in records))
    top = _top(records)
    first, rest = records[top][1], [record for record in records[top + 1 :] if record[1] != records[top][1]]
    has_header = _is_header(first, [cells for _, cells in rest])
    body = rest if has_header else records[top:]
    width = len(first) if has_header else max(len(cells) for _, cells in body)
    columns = _distinct(first) if has_header else [str(n + 1) for n in range(width)]
    rows, places = [], {column: [place] for place, column in enumerate(columns)}
    for number, cells in body:
        spilt = delimited and any(cells[width:])
        flaw = Text("core.sheet.too_wide", cells=len(cells), columns=width) if spilt else None
        if not cells[0].startswith("# "):
            rows.append(Row(name, number, dict(zip(columns, cells, strict=False)), flaw=flaw, places=places))
    return Table(name, columns, rows, has_header, tuple(number for number, _ in records[:top]))


def _top(records: list[Record]) -> int:
    """Where the table begins: at headings that we know, or else at the first row of the usual width."""
    sample = [cells for _, cells in records[:_SAMPLE]]
    for place, cells in enumerate(sample[:_MOST_TITLES]):
        if _names_the_ends(cells) or (named_ends(cells) and _is_above_numbers(cells, sample[place + 1 :])):
            return place
    widths = [0 if cells[0].startswith("#") else _width(cells) for cells in sample]
    usual = max(filter(None, widths), key=lambda width: (widths.count(width), width), default=0)
    return next(place for place, width in enumerate(widths) if width >= min(usual, 3))


def _width(cells: list[str]) -> int:
    return max(place + 1 for place, each in enumerate(cells) if each)


def _is_header(first: list[str], rest: list[list[str]]) -> bool:
    """Failing surer signs, headings are words that never come again."""
    if _names_the_ends(first) or _is_above_numbers(first, rest):
        return True
    others = {fold(each) for cells in rest for each in cells if each}
    return not any(_NUMBER.fullmatch(each) or fold(each) in others for each in first)


def _names_the_ends(cells: list[str]) -> bool:
    """A third cell that is a number shows a line between two stations called Start and Ziel."""
    return bool(named_ends(cells, lettered=False)) and not any(map(_NUMBER.fullmatch, cells[:3]))


def _is_above_numbers(first: list[str], rest: list[list[str]]) -> bool:
    """Whether the row has only words, and one of them heads a column of numbers."""
    columns = (
        [cells[place] for cells in rest[:_SAMPLE] if place < len(cells) and cells[place]]
        for place, heading in enumerate(first)
        if heading and heading not in _NOTHING
    )
    return not any(map(_NUMBER.fullmatch, first)) and any(map(_mostly_numbers, columns))


def _mostly_numbers(values: list[str]) -> bool:
    return sum(bool(_NUMBER.fullmatch(value)) for value in values) > len(values) / 2


def _distinct(headings: list[str]) -> list[str]:
    """An empty or repeated heading gets its column's number."""
    bare = [heading.lstrip("# ") for heading in headings]
    return [
        heading if heading and bare.count(heading) == 1 else f"{heading} {n}".strip()
        for n, heading in enumerate(bare, 1)
    ]
