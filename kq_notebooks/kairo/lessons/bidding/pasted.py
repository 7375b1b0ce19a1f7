"""A class's bids, however they were typed or pasted. What is unclear is reported, never guessed."""

import re
from typing import NamedTuple

from ....core.text import Text
from ...rules.cards import STARTING_CASH

_CURRENCY = r"(?:[£€$]|gbp|pounds?|pfund|quid)"
_AMOUNT = rf"(?:{_CURRENCY} ?)?([-−]?)£?(\d+(?:[.,]\d+)?)(?: ?{_CURRENCY})?[.!]?"
_LONE_AMOUNT = re.compile(rf"(?:(?<![^\s:=(])|(?=£)){_AMOUNT}(?![^\s)])(?! *[:=])", re.I)
_CLUTTER = re.compile(
    r"""^\s*(?:\d+[.)]|[-*•])\s+(?=\S)                  # the marker of a list
      | ^\s*(?:bids|gebote)\s*:
      | \b\d{1,4}[./-]\d\d?[./-]\d{1,4}\b,?             # the date and time that forms and chats add
      | \[?\b\d\d?:\d\d(?::\d\d)?(?:\ ?[ap]m\b)?(?:\ GMT\S*)?\]?
      | ["\ufeff\u200b]""",
    re.I | re.X,
)
_HEADER = re.compile(r"\W*(?:names?|timestamp|zeitstempel)\b", re.I)
_TOTALS = {"total", "sum", "average", "mean", "summe", "gesamt", "mittelwert", "durchschnitt"}


class Entry(NamedTuple):
    name: str
    """Empty if none was given."""
    bid: int


def read_bids(text: str) -> tuple[list[Entry], list[Text]]:
    """The bids, and a sentence for everything that was not counted."""
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if any(map(str.isalnum, line))]
    commas_separate = 2 * sum("," in line for _, line in lines) > len(lines)
    rows = [_cells(_CLUTTER.sub("", line), commas_separate) for _, line in lines]
    if _lies_sideways(rows):
        rows = [list(column) for column in zip(*rows, strict=True)]
        lines = [(lines[1][0], " ".join(row)) for row in rows]
    if len(rows) > 1 and (_HEADER.match(lines[0][1]) or _is_heading(rows[0])):
        lines, rows = lines[1:], rows[1:]
    numbered = all(len(row) > 1 and row[0] == str(n) for n, row in enumerate(rows, 1))
    if numbered and len(rows) > 2:
        rows = [row[1:] for row in rows]

    entries, skipped = [], []
    for (number, line), row in zip(lines, rows, strict=True):
        pairs = _pairs(row)
        faults = [] if pairs else [(line, "unclear" if any(map(str.isdigit, line)) else "no_bid")]
        for name, amount in pairs:
            if fault := _fault(name, amount):
                faults.append((f"{name} {amount:g}" if len(pairs) > 1 else line, fault))
            else:
                entries.append(Entry(name, int(amount)))
        for given, fault in faults:
            why = Text(f"kairo.bidding.skipped.{fault}", cash=STARTING_CASH)
            given = " ".join(given.split())[:60]
            skipped.append(Text("kairo.bidding.skipped.line", line=number, given=given, why=why))
    return entries, skipped


def _cells(line: str, commas_separate: bool) -> list[str]:
    """Where most lines have none, a comma between digits is a German decimal mark. So is that of 7,00."""
    comma = r",(?!00\b|50 ?[£€])" if commas_separate else r",(?!\d)|(?<!\d),"
    cells = re.split(r"[\t;|]" if re.search(r"[\t;|]", line) else comma, line)
    return [" ".join(cell.split()) for cell in cells]


def _lies_sideways(rows: list[list[str]]) -> bool:
    """A row of names over a row of bids."""
    if len(rows) != 2 or not 1 < len(rows[0]) == len(rows[1]):
        return False
    return not any(map(_amount_only, rows[0])) and all(map(_amount_only, filter(None, rows[1])))


def _is_heading(row: list[str]) -> bool:
    return not _pairs(row) and bool(re.search(r"\b(?:bids?|gebote?)\b", " ".join(row), re.I))


def _pairs(row: list[str]) -> list[tuple[str, float]]:
    parts = _parts(row)
    names = [part for part in parts if isinstance(part, str)]
    amounts = [part for part in parts if isinstance(part, float)]
    # A letter for each part: n for a name, and £ for an amount.
    shape = "".join("n" if isinstance(part, str) else "£" for part in parts)
    if not names:
        return [("", amount) for amount in amounts]
    if re.fullmatch("(n£)+|(£n)+|n£n", shape):
        return list(zip(names, amounts, strict=False))
    return [(names[0], amounts[1])] if shape == "£n£" and _amount_only(row[-1]) else []


def _parts(row: list[str]) -> list[str | float]:
    """Names and amounts in order. Beside a cell that holds only an amount, "Table 3" is all name."""
    in_columns = any(map(_amount_only, row))
    parts: list[str | float] = []
    for cell in row:
        if in_columns and any(map(str.isalpha, _LONE_AMOUNT.sub("", cell))):
            parts.append(cell)
            continue
        *found, rest = _LONE_AMOUNT.split(cell)
        for words, sign, digits in zip(found[::3], found[1::3], found[2::3], strict=True):
            parts += [words, float(digits.replace(",", ".")) * (-1 if sign else 1)]
        parts.append(rest)
    return _names_joined(parts)


def _names_joined(parts: list[str | float]) -> list[str | float]:
    """Words that follow each other are one name, and bare punctuation is none."""
    joined: list[str | float] = []
    for part in parts:
        if isinstance(part, float):
            joined.append(part)
        elif any(map(str.isalnum, part)):
            begun = joined.pop() if joined and isinstance(joined[-1], str) else ""
            joined.append(f"{begun} {part.strip(' :=-–—()')}".strip())
    return joined


def _amount_only(cell: str) -> bool:
    return bool(_LONE_AMOUNT.fullmatch(cell))


def _fault(name: str, amount: float) -> str | None:
    if name.casefold() in _TOTALS:
        return "total"
    if not 0 <= amount <= STARTING_CASH:
        return "range"
    return "fraction" if amount % 1 else None
