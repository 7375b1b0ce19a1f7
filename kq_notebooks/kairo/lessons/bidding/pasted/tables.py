"""Cells from a spreadsheet or a form, read by their headings."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .....core.checks import fold
from .....core.errors import BadFile
from .....core.text import Text
from .....files.sheets import pasted_records
from .found import ROUND, TOTAL, Found, Paste, is_amount
from .lines import STAMP, read_lines

NO_COLUMNS = -1
"""In place of a column: what looks like a table without headings is to be read as plain lines."""

_KINDS = {
    "round": rf"^(?:which |welche )?{ROUND}(?: n[or]\.?| number)?[:?]?$",
    "numbered": rf"\b(?:{ROUND}|bid|gebot) ?\d|\b\d+\. ?(?:{ROUND}|gebot)\b",
    "bid": r"\b(?:bids?|gebote?|bietest)\b",
    "name": r"^\D*(?:names?|\b(?:namen|pupil|student|player|who|wer|schueler|schuelerin|spieler))\b\D*$",
    "other": r"^(?:#|n[or]\.?|id|number|nummer|seat|platz|class|klasse|timestamp|zeitstempel):?$",
}
"""What a folded heading says of its column. The first that fits holds."""

_SEPARATING_COMMA = re.compile(r"(?<!\d),|,(?!\d)|,.*,")  # that of "4,5" may be a decimal mark
_SPACED_NUMBERS = re.compile(r"^\d+(?: +\d+)+ *\r?$", re.M)  # perhaps a row that has lost its tabs
_LONGEST_HEADING = 200
_MOST_CELLS = 100_000

_Rows = list[tuple[int, list[str]]]


class _Column(NamedTuple):
    heading: Text | str
    kind: str
    cells: Sequence[str]

    @property
    def has_amounts(self) -> bool:
        return any(map(is_amount, self.cells))


def read_table(text: str, chosen: int | None) -> Paste | None:
    """None if the text is no table."""
    splits = {mark: _filled(pasted_records(text, mark)) for mark in "\t;|," if mark in text}
    for rows in splits.values():
        if (top := _header_position(rows)) is not None:
            paste = _read(rows[top][1], rows[top + 1 :], chosen)
            above = [Found(line, " ".join(cells), fault="above") for line, cells in rows[:top]]
            return replace(paste, found=[*above, *paste.found])
    if len(_SPACED_NUMBERS.findall(text)) > 1:
        splits[" "] = _filled(pasted_records(text, " "))
    for mark, rows in splits.items():
        if _lies_sideways(rows):
            (_, names), (line, amounts) = rows
            found = [Found(line, " ".join(pair), *pair) for pair in zip(names, amounts, strict=True)]
            return Paste(found, Text("kairo.bidding.read.sideways"))
        if _is_grid(rows) and (mark != "," or _SEPARATING_COMMA.search(text)):
            paste = _read([], rows, chosen)
            columns = {**paste.columns, NO_COLUMNS: Text("kairo.bidding.read.no_columns")}
            if chosen == NO_COLUMNS:
                paste = replace(read_lines(text), column=NO_COLUMNS)
            return replace(paste, columns=columns)
    return None


def _filled(rows: _Rows) -> _Rows:
    """Without rules such as ``|---|---|``."""
    return [(line, cells) for line, cells in rows if any(map(str.isalnum, "".join(cells)))]


def _kind(heading: str) -> str:
    return next(
        (kind for kind, words in _KINDS.items() if re.search(words, fold(heading[:_LONGEST_HEADING]))), ""
    )


def _header_position(rows: _Rows) -> int | None:
    """The first row with two headings, one of them known, that stands above all amounts."""
    first_amount = next((n for n, (_, cells) in enumerate(rows) if any(map(is_amount, cells))), 0)
    for position, (_, cells) in enumerate(rows[:first_amount]):
        if sum(map(bool, cells)) > 1 and any(map(_kind, cells)):
            return position
    return None


def _lies_sideways(rows: _Rows) -> bool:
    """A row of names over a row of bids."""
    if len(rows) != 2:
        return False
    (_, names), (_, amounts) = rows
    only_names = not any(map(str.isdigit, "".join(names)))  # "Ada 3, Bo 7" over "4, 5" is four bids
    return only_names and 1 < len(names) == len(amounts) and all(map(is_amount, filter(None, amounts)))


def _is_grid(rows: _Rows) -> bool:
    """Several rows, and at least half of them, have more than one number."""
    with_numbers = sum(sum(map(is_amount, cells)) > 1 for _, cells in rows)
    return with_numbers > 1 and 2 * with_numbers >= len(rows)


def _columns(headings: list[str], rows: _Rows) -> list[_Column]:
    row_numbers = [str(n) for n in range(1, len(rows) + 1)]
    columns = []
    for position, heading in enumerate(headings):
        cells = [cells[position] if position < len(cells) else "" for _, cells in rows]
        counts_rows = len(rows) > 2 and cells == row_numbers
        kind = _kind(heading) or ("other" if counts_rows or any(map(STAMP.match, cells)) else "")
        columns.append(_Column(heading or Text("kairo.bidding.read.nth", n=position + 1), kind, cells))
    return columns


def _bid_column(columns: list[_Column]) -> int | None:
    """The only one that is headed so, the first of several rounds, or the only numbers. Else it is asked."""
    headed = [n for n, column in enumerate(columns) if column.kind == "bid"]
    rounds = [n for n, column in enumerate(columns) if column.kind == "numbered"]
    unknown = [n for n, column in enumerate(columns) if not column.kind and column.has_amounts]
    likely = headed + rounds[:1] or unknown
    return likely[0] if len(likely) == 1 else None


def _read(headings: list[str], rows: _Rows, chosen: int | None) -> Paste:
    headings = headings or [""] * max(len(cells) for _, cells in rows)
    if len(headings) * len(rows) > _MOST_CELLS:
        raise BadFile(Text("kairo.bidding.read.unreadable"))
    columns = _columns(headings, rows)
    position = _bid_column(columns)
    offered = {
        n: _short(column.heading) for n, column in enumerate(columns) if column.has_amounts or n == position
    }
    position = chosen if chosen in offered else position
    if position is None:
        return Paste([], Text("kairo.bidding.read.which_column"), offered)

    bids, others = columns[position], columns[:position] + columns[position + 1 :]
    names = [column for column in others if column.kind == "name"]
    names = names or [column for column in others if _holds_words(column)]
    rounds = next((column for column in others if column.kind == "round"), None)
    found, has_names = [], any(any(column.cells) for column in names)
    for n, (line, cells) in enumerate(rows):
        name = " ".join(filter(None, (column.cells[n] for column in names)))
        in_round = rounds.cells[n] if rounds else ""
        fault = _fault(cells, len(columns), lacks_name=has_names and not name)
        found.append(Found(line, " ".join(cells), name, bids.cells[n], in_round, fault))
    return Paste(found, _how(bids, names, columns), offered, position)


def _short(heading: Text | str) -> Text | str:
    """A form's question, cut to fit a list on a phone. Its end may tell it from the next one."""
    return f"{heading[:14]}…{heading[-12:]}" if isinstance(heading, str) and len(heading) > 27 else heading


def _holds_words(column: _Column) -> bool:
    return not column.kind and any(column.cells) and not column.has_amounts


def _fault(cells: list[str], width: int, lacks_name: bool) -> str:
    if any(map(TOTAL.fullmatch, cells)):
        return "total"
    if any(cells[width:]):
        return "too_wide"
    return "alone" if lacks_name and sum(map(bool, cells)) == 1 else ""


def _how(bids: _Column, names: list[_Column], columns: list[_Column]) -> Text:
    headings = [Text("kairo.bidding.read.heading", heading=column.heading) for column in names]
    how = Text(f"kairo.bidding.read.{'named' if names else 'unnamed'}", bids=bids.heading, names=headings)
    rounds = sum(column.kind == "numbered" for column in columns)
    return Text("kairo.bidding.read.round_columns", how=how, n=rounds) if rounds > 1 else how
