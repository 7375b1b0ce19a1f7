"""Which of a paste's answers count, and why the others do not."""

import re
from typing import NamedTuple

from .....core.errors import BadFile
from .....core.text import Text
from .....files.sheets import tidy
from ....rules.cards import STARTING_CASH
from .found import TOTAL, Found, Paste, is_amount
from .lines import read_lines
from .tables import read_table

_NO_NAME = re.compile(r"\banonym(?:ous)?(?: (?:user|nutzer|benutzer))?\b", re.I)
"""What an anonymous form writes in every row."""


class Entry(NamedTuple):
    name: str
    """Empty if none was given."""
    bid: int


class Reading(NamedTuple):
    paste: Paste
    entries: list[Entry]
    skipped: list[Text]
    """A sentence for everything that was not counted."""
    rounds: list[str]
    round: str
    """The one whose bids these are. Empty if the paste names none."""
    repeated: list[str]
    """The names that bid more than once: two pupils of one name, or one who has sent a second bid."""


def read_bids(
    text: str, column: int | None = None, round: str | None = None, only_last: bool = False
) -> Reading:
    """A column or a round that the text does not have counts as not chosen.

    Every bid counts, unless ``only_last`` says that each name stands for one person.
    """
    try:
        paste = read_table(text, column) or read_lines(text)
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
        entries.append(Entry(answer.name, int(_value(answer.amount))))
    return Reading(paste, entries, skipped, rounds, round, list(repeated))


def _fault(answer: Found) -> str:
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


def _note(answer: Found, fault: str, **facts: object) -> Text:
    why = Text(f"kairo.bidding.skipped.{fault}", **facts)
    return Text("kairo.bidding.skipped.line", line=answer.line, given=tidy(answer.given)[:60], why=why)
