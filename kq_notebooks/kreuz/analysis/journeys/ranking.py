"""A board's duty cards, ranked by expected turns. One card at a time, because each takes a moment."""

from typing import NamedTuple

from ....core.errors import BadArgument
from ....core.text import Text
from ...rules.pieces import Duty
from ..duties import duty_cards
from .study import Study


class Rated(NamedTuple):
    duty: Duty
    turns: float | None
    fault: Text | None = None
    """Why the card has no figure."""


class Ranking:
    """The cards of a study's board, under its rules."""

    def __init__(self, study: Study) -> None:
        self._study, self.cards = study, duty_cards(study.board)
        self.rated: list[Rated] = []

    @property
    def is_done(self) -> bool:
        return len(self.rated) == len(self.cards)

    def rating(self, duty: Duty) -> Rated:
        """To be added to ``rated``. This changes nothing, so another thread can do it."""
        try:
            return Rated(duty, self._study.solve(duty.trains).expected_turns)
        except BadArgument as error:
            return Rated(duty, None, error.reason)

    @property
    def ranked(self) -> list[Rated]:
        """The cards rated so far, quickest first."""
        return sorted(self.rated, key=lambda each: (each.turns is None, round(each.turns or 0, 9)))

    @property
    def mean(self) -> float:
        turns = [each.turns for each in self.rated if each.turns is not None]
        return sum(turns) / max(len(turns), 1)

    def percent_from_mean(self, rated: Rated) -> float | None:
        return None if rated.turns is None else 100 * (rated.turns / self.mean - 1)
