"""Reading a class's bids, typed as lines or pasted from a table. What is unclear is reported or asked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from ...core.errors import BadFile
from ...core.text import Text
from ...files.headers import Header, Vocabulary, find_header, no_header
from ...files.rows import Record, tidy
from ...files.tables import ParsedTable, delimiters_in, table_of, text_grids
from ..rules.cards import STARTING_CASH

_CURRENCY = r"(?:[£€$]|(?:gbp|pounds?|pfund|quid)\b)"
AMOUNT = rf"(?:{_CURRENCY} ?)?[-−]?£?\d+(?:[.,]\d+)?(?: ?{_CURRENCY})?[.!]?"
ROUND = r"(?:round|runde|durchgang)"
TOTAL = re.compile(r"(total|sum|average|mean|median|summe|gesamt|mittelwert|durchschnitt|schnitt|ø):?", re.I)

_DATE = r"\b\d{1,4}[./-]\d\d?[./-]\d{1,4}\b"
_TIME = r"\b\d\d?:\d\d(?::\d\d)?(?: ?[ap]m\b)?(?: (?:GMT\S*|MES?Z|Uhr))?"
STAMP = re.compile(rf"\[?(?:{_DATE}|{_TIME})(?:,? (?:{_DATE}|{_TIME}))?\]?(?: - )?", re.I)
"""The date and time that forms and chats add."""
_LIST_MARKER = re.compile(r"^(?:\d+[.)]|[-*•])\s+")
_LABEL = re.compile(r"^(?:bids?|gebote?)(?: ?:\s*|$)", re.I)
_NEW_ROUND = re.compile(rf"{ROUND} ?(\d+)(?::\s*|$)", re.I)
_HEADING = re.compile(rf"^(?:bids?|gebote?|class|klasse|prize|preis)\b|\b{ROUND}\b", re.I)

_WORD = r"(?!\(?[-–—−\d£€$])[^\s,;|:=£€$]+"  # does not begin as an amount does
_NAME = rf"{_WORD}(?: {_WORD})*"
_NUMBERED = r"(?: \d+(?= ?[:=\t]))?"  # "Table 1: 5"
_THEN = r"(?:\s?[:=,;|]\s?|\s[-–—]\s|\s|(?=[£€$]))"
_BID = rf"\(?(?P<amount>{AMOUNT})\)?"
_END = r"(?:\s?[;|]\s?|\s?,(?!\d)\s?|\s|$)"
_PAIR = re.compile(rf"(?P<name>{_NAME}{_NUMBERED}){_THEN}{_BID}{_END}", re.I)
_CLASS = r"\d\d?[a-f]"  # "9b"
_NAME_IN_CELLS = re.compile(rf"(?P<name>{_NAME}(?:(?:\t|[,;] ?)(?:{_NAME}|{_CLASS}))+){_THEN}{_BID}", re.I)
_BID_FIRST = re.compile(rf"{_BID}{_THEN}(?P<name>{_NAME})", re.I)
_BARE = re.compile(rf"(?P<amount>{AMOUNT}){_END}", re.I)
_TIGHT_LIST = re.compile(r"\d+(?:,(?:0|[1-9]\d*)){2,}")  # "3,7,12" cannot be a decimal
_ONE_OR_TWO = re.compile(r"\d+,(?!00\b)\d+")  # but "3,7" can

NO_COLUMNS = -1
"""This choice of column says that what looks like a table without headings is to be read as plain lines."""


_HEADINGS = Vocabulary(
    round=rf"^(?:which\s|welche\s)?{ROUND}(?:\sn[or]\.?|\snumber)?[:?]?$",
    numbered=rf"(?:{ROUND}|bid|gebot)(?=\s?\d) \d+\.\s?(?:{ROUND}|gebot)",
    bid="bids? gebote? bietest",
    name=r"^\D*(?:names?|\b(?:namen|pupil|student|player|who|wer|schueler|schuelerin|spieler))\b\D*$",
    other=r"^(?:#|n[or]\.?|id|number|nummer|seat|platz|class|klasse|timestamp|zeitstempel):?$",
)
"""What a heading says of its column. The first topic that fits holds."""

_SEPARATING_COMMA = re.compile(r"(?<!\d),|,(?!\d)|,.*,")  # that of "4,5" may be a decimal mark
_SPACED_NUMBERS = re.compile(r"^\d+(?: +\d+)+ *\r?$", re.M)  # perhaps a row that has lost its tabs
_MOST_CELLS = _MOST_LETTERS = 100_000


_NO_NAME = re.compile(r"\banonym(?:ous)?(?: (?:user|nutzer|benutzer))?\b", re.I)
"""What an anonymous form writes in every row."""


class PastedAnswer(NamedTuple):
    """One person's answer, which may turn out to be no bid."""

    line: int
    given: str
    """The text that a note quotes."""
    name: str = ""
    amount: str = ""
    round: str = ""
    fault: str = ""
    """Why it cannot count, whatever its amount: a key of ``kairo.bidding.skipped``."""


@dataclass(frozen=True)
class Paste:
    """The answers that a text holds, before they are counted."""

    found: Sequence[PastedAnswer]
    how: Text
    """The sentence that says how it was read."""
    columns: Mapping[int, Text | str] = field(default_factory=dict)
    """The headings of the columns that might hold the bids, by position."""
    column: int | None = None
    """The position of the column that was read."""

    @property
    def is_open(self) -> bool:
        """Whether a column has yet to be chosen. Until then no bid counts."""
        return bool(self.columns) and self.column is None


def is_amount(text: str) -> bool:
    return bool(re.fullmatch(AMOUNT, text, re.I))


def read_lines(text: str) -> Paste:
    """Read plain lines with bids alone, or with names and bids. A line of any other form is left out."""
    lines = [(n, _cleaned(given)) for n, given in enumerate(text.splitlines(), 1)]
    # Where other lines begin with a name, the number in "2 Bo" may well be no bid.
    names_first = any(_named(line) for _, line in lines)
    found, current_round = [], ""
    for number, line in lines:
        if heading := _NEW_ROUND.match(line):
            current_round, line = heading[1], line[heading.end() :]
        if any(map(str.isalnum, line)):
            blank = PastedAnswer(number, line, round=current_round)
            found += _answers(line, blank, names_first)
    return Paste(found, Text("kairo.bidding.read.lines"))


def _cleaned(line: str) -> str:
    cells = (tidy(STAMP.sub("", tidy(cell))) for cell in line.replace('"', "").split("\t"))
    line = "\t".join(filter(None, cells)).strip(",;| \t")
    return _LABEL.sub("", _LIST_MARKER.sub("", line))


def _answers(line: str, blank: PastedAnswer, names_first: bool) -> list[PastedAnswer]:
    if amounts := _bare(line):
        return [
            blank._replace(given=amount, amount=amount, fault="comma" if _ONE_OR_TWO.match(amount) else "")
            for amount in amounts
        ]
    if pairs := _named(line):
        return [_answer(pair, blank) for pair in pairs]
    if not names_first and (pair := _BID_FIRST.fullmatch(line)):
        return [_answer(pair, blank)]
    # One slip in a list of names and bids does not cost the others theirs.
    pieces = [(piece, _PAIR.fullmatch(piece)) for piece in re.split(r"[,;] ", line)]
    if sum(bool(pair) for _, pair in pieces) > 1:
        return [_answer(pair, blank) if pair else _unread(piece, blank) for piece, pair in pieces]
    return [_unread(line, blank)]


def _bare(line: str) -> list[str]:
    if _TIGHT_LIST.fullmatch(line):
        return line.split(",")
    if re.search(r"\d\. ", line):  # a numbered list on one line
        return []
    return [match["amount"] for match in _all(_BARE, line)]


def _named(line: str) -> list[re.Match[str]]:
    single = _NAME_IN_CELLS.fullmatch(line)
    return [single] if single else _all(_PAIR, line)


def _all(pattern: re.Pattern[str], line: str) -> list[re.Match[str]]:
    """The matches that make up the whole line, or none."""
    matches, end = [], 0
    while match := pattern.match(line, end):
        matches.append(match)
        end = match.end()
    return matches if end == len(line) else []


def _answer(pair: re.Match[str], blank: PastedAnswer) -> PastedAnswer:
    name = tidy(re.sub("[,;]", " ", pair["name"]))
    fault = "heading" if _HEADING.search(name) else ""
    return blank._replace(given=pair[0].strip(",; "), name=name, amount=pair["amount"], fault=fault)


def _unread(text: str, blank: PastedAnswer) -> PastedAnswer:
    return blank._replace(given=text, fault="unclear" if any(map(str.isdigit, text)) else "no_bid")


class _Column(NamedTuple):
    heading: Text | str
    kind: str
    cells: Sequence[str]

    @property
    def has_amounts(self) -> bool:
        return any(map(is_amount, self.cells))


def _read_cells(text: str, chosen: int | None) -> Paste | None:
    """The answers in cells from a spreadsheet or a form, or None if the text is no table."""
    if len(text) > _MOST_LETTERS:
        raise BadFile(Text("kairo.bidding.read.unreadable"))
    delimiters = delimiters_in(text) + (" " if len(_SPACED_NUMBERS.findall(text)) > 1 else "")
    splits = {  # without rules such as |---|---|
        grid.delimiter: [record for record in grid.records() if any(map(str.isalnum, "".join(record[1])))]
        for grid in text_grids(text, delimiters)
        if not grid.error
    }
    for mark, rows in splits.items():
        first_amount = next((line for line, cells in rows if any(map(is_amount, cells))), 0)
        header = find_header(rows, partial(_bids_header, first_amount))
        if mark != " " and not header.missing:
            return _read(header, rows, mark, chosen)
    for mark, rows in splits.items():
        if _lies_sideways(rows):
            (_, names), (line, amounts) = rows
            found = [PastedAnswer(line, " ".join(pair), *pair) for pair in zip(names, amounts, strict=True)]
            return Paste(found, Text("kairo.bidding.read.sideways"))
        if _is_grid(rows) and (mark != "," or _SEPARATING_COMMA.search(text)):
            paste = _read(no_header(rows), rows, mark, chosen)
            columns = {**paste.columns, NO_COLUMNS: Text("kairo.bidding.read.no_columns")}
            if chosen == NO_COLUMNS:
                paste = replace(read_lines(text), column=NO_COLUMNS)
            return replace(paste, columns=columns)
    return None


def _bids_header(first_amount: int, record: Record, below: Sequence[Record]) -> Header:
    """The ``HeaderRule`` for bids: two headings, one of them known, above the first line with an amount."""
    line, cells = record
    fits = line < first_amount and sum(map(bool, cells)) > 1 and any(map(_HEADINGS.topic_of, cells))
    return Header(line, cells, no_header([record]).columns, missing=not fits)


def _lies_sideways(rows: list[Record]) -> bool:
    """Whether the table is a row of names over a row of bids."""
    if len(rows) != 2:
        return False
    (_, names), (_, amounts) = rows
    only_names = not any(map(str.isdigit, "".join(names)))  # "Ada 3, Bo 7" over "4, 5" is four bids
    return only_names and 1 < len(names) == len(amounts) and all(map(is_amount, filter(None, amounts)))


def _is_grid(rows: list[Record]) -> bool:
    """Whether several rows, and at least half of all, have more than one number."""
    with_numbers = sum(sum(map(is_amount, cells)) > 1 for _, cells in rows)
    return with_numbers > 1 and 2 * with_numbers >= len(rows)


def _columns(table: ParsedTable, headings: list[str]) -> list[_Column]:
    """The columns with their kinds. One without a known heading is "other" if it counts rows or has times."""
    row_numbers = [str(n + 1) for n in range(len(table.rows))]
    columns = []
    for column, heading in zip_longest(table.columns, headings, fillvalue=""):
        cells = [row.cells.get(column, "") for row in table.rows]
        is_other = (len(cells) > 2 and cells == row_numbers) or any(map(STAMP.match, cells))
        kind = _HEADINGS.topic_of(heading) or ("other" if is_other else "")
        columns.append(_Column(heading or Text("kairo.bidding.read.nth", n=int(column)), kind, cells))
    return columns


def _bid_column(columns: list[_Column]) -> int | None:
    """The column of the bids, or None if the user must be asked.

    It is the only one that is headed so, the first of several rounds, or the only one with numbers.
    """
    headed = [n for n, column in enumerate(columns) if column.kind == "bid"]
    rounds = [n for n, column in enumerate(columns) if column.kind == "numbered"]
    unknown = [n for n, column in enumerate(columns) if not column.kind and column.has_amounts]
    likely = headed + rounds[:1] or unknown
    return likely[0] if len(likely) == 1 else None


def _read(header: Header, records: list[Record], delimiter: str, chosen: int | None) -> Paste:
    """The answers in a table. There are none until it is clear which column holds the bids."""
    if len(header.columns) * len(records) > _MOST_CELLS:
        raise BadFile(Text("kairo.bidding.read.unreadable"))
    table = table_of("", records, header, delimiter)
    found = [PastedAnswer(line, " ".join(cells), fault="above") for line, cells in table.titles]
    columns = _columns(table, header.headings)
    position = _bid_column(columns)
    offered = {
        n: _short(column.heading) for n, column in enumerate(columns) if column.has_amounts or n == position
    }
    position = chosen if chosen in offered else position
    if position is None:
        return Paste(found, Text("kairo.bidding.read.which_column"), offered)
    bids, others = columns[position], columns[:position] + columns[position + 1 :]
    names = [column for column in others if column.kind == "name"]
    names = names or [each for each in others if not each.kind and any(each.cells) and not each.has_amounts]
    rounds = next((column.cells for column in others if column.kind == "round"), [""] * len(table.rows))
    has_names = any(any(column.cells) for column in names)
    for n, (line, cells) in enumerate(record for record in records if record[0] > header.number):
        name = " ".join(filter(None, (column.cells[n] for column in names)))
        faults = {
            "total": any(map(TOTAL.fullmatch, cells)),
            "too_wide": table.rows[n].flaw,
            "alone": has_names and not name and sum(map(bool, cells)) == 1,
        }
        fault = next(filter(faults.get, faults), "")
        found.append(PastedAnswer(line, " ".join(cells), name, bids.cells[n], rounds[n], fault))
    return Paste(found, _how(bids, names, columns), offered, position)


def _short(heading: Text | str) -> Text | str:
    """A form's question, cut to fit a list on a phone. Its end may tell it from the next one."""
    return f"{heading[:14]}…{heading[-12:]}" if isinstance(heading, str) and len(heading) > 27 else heading


def _how(bids: _Column, names: list[_Column], columns: list[_Column]) -> Text:
    headings = [Text("kairo.bidding.read.heading", heading=column.heading) for column in names]
    how = Text(f"kairo.bidding.read.{'named' if names else 'unnamed'}", bids=bids.heading, names=headings)
    rounds = sum(column.kind == "numbered" for column in columns)
    return Text("kairo.bidding.read.round_columns", how=how, n=rounds) if rounds > 1 else how


class CountedBid(NamedTuple):
    name: str
    """Empty if none was given."""
    bid: int


class BidReading(NamedTuple):
    paste: Paste
    entries: list[CountedBid]
    skipped: list[Text]
    """A sentence for everything that was not counted."""
    rounds: list[str]
    round: str
    """The round whose bids these are. It is empty if the text names none."""
    repeated: list[str]
    """The names that bid more than once: two pupils of one name, or one who has sent a second bid."""


def read_bids(
    text: str, column: int | None = None, round: str | None = None, only_last: bool = False
) -> BidReading:
    """Count the bids in a text, and say why the other answers do not count.

    A column or a round that the text does not have counts as not chosen. Every bid counts, unless
    ``only_last`` says that each name stands for one person.
    """
    try:
        paste = _read_cells(text, column) or read_lines(text)
    except BadFile:
        paste = Paste([], Text("kairo.bidding.read.unreadable"))
    answers = [
        answer._replace(name=tidy(_NO_NAME.sub("", answer.name)), fault=answer.fault or _fault(answer))
        for answer in paste.found
    ]
    rounds = list(dict.fromkeys(answer.round for answer in answers if answer.round))
    if round is None or round not in rounds:
        round = rounds[0] if rounds else ""
    answers = [answer for answer in answers if answer.round in (round, "")]
    last = {each.name.casefold(): each for each in answers if not each.fault and each.round == round}
    entries, skipped, repeated = [], [], {}
    for answer in answers:
        if answer.fault or answer.round != round:
            skipped.append(_note(answer, answer.fault or "no_round", cash=STARTING_CASH))
            continue
        if answer.name and (later := last[answer.name.casefold()]) is not answer:
            repeated[later.name] = True
            if only_last:
                skipped.append(_note(answer, "twice", line=later.line))
                continue
        entries.append(CountedBid(answer.name, int(_value(answer.amount))))
    return BidReading(paste, entries, skipped, rounds, round, list(repeated))


def _fault(answer: PastedAnswer) -> str:
    if TOTAL.fullmatch(answer.name):
        return "total"
    if not is_amount(answer.amount):
        return "unclear_cell" if any(map(str.isdigit, answer.amount)) else "no_bid"
    if not 0 <= _value(answer.amount) <= STARTING_CASH:
        return "range"
    may_be_thousands = re.search(r"[.,]\d{3}", answer.amount)
    return "fraction" if _value(answer.amount) % 1 or may_be_thousands else ""


def _value(amount: str) -> float:
    digits = re.sub(r"[^-\d.,]", "", amount.replace("−", "-"))
    return float(digits.rstrip(".").replace(",", "."))


def _note(answer: PastedAnswer, fault: str, **facts: object) -> Text:
    why = Text(f"kairo.bidding.skipped.{fault}", **facts)
    return Text("kairo.bidding.skipped.line", line=answer.line, given=tidy(answer.given)[:60], why=why)
