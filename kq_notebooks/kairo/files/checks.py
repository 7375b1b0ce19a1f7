"""What ``kq check`` looks at in a list of cards."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ...core.text import Text
from ...files.disk import sheets_below, table_in
from ...files.faults import Check, Faults
from ...files.folders import sets_at
from ...files.sheets import Row
from ..rules.cards import Card
from .cards import CARDS, MAX_CARDS, from_rows, read_rows


def checks(path: Path, start: Callable[..., object]) -> Iterator[Check]:
    """``start`` sets a game up, and so finds out whether the cards are enough for two."""
    others = [file for file in sheets_below(path, "cards*", levels=0) if table_in(file) != CARDS.name]
    for found in dict.fromkeys([*sets_at(path, (CARDS,)), *others]):
        yield partial(_cards, found, others, start)


def _cards(path: Path, others: list[Path], start: Callable[..., object], noted: Faults) -> Text:
    """The ``others`` are checked as lists of their own, so nobody need be told that they are skipped."""
    rows = read_rows(path, others)
    cards: tuple[Card, ...] = ()
    for row in rows[:MAX_CARDS]:
        with noted.noting():
            from_rows([row])
    if not noted.found:
        with Row(rows[0].source, None, {}).blamed():
            cards = from_rows(rows)
            start(2, cards=cards)
    return Text("kairo.check.cards", source=rows[0].source, n=len(cards))
