"""What the coaches of all games have in common: the analysis of a position."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, NamedTuple

from .pictured import Pictured
from .text import Text, decimal

LEAST_SHARE = 0.002
"""A choice that a mixture makes more rarely would have no bar to be seen."""
_AS_GOOD = 0.005
"""Even exact chances count as equal if they differ by less."""


class Depth(IntEnum):
    """How much work a coach does. It counts steps and not time, so one depth always gives one answer."""

    BOT = 1
    """The choices in the order of ``QUICK``, perhaps with rougher chances."""
    QUICK = 2
    """For the hint's first answer, and for the chart of a game."""
    THOROUGH = 3
    """For ``kq.analyse``, the hint, and the mistakes of a review."""


def percent(chance: float, error: float, lang: str = "en") -> str:
    """Format a chance as ``62 ± 2%``, with the error rounded up, or as ``62.4%`` if it is exact."""
    sign = Text("core.percent_sign").say(lang)
    if not error:
        return decimal(100 * chance, lang, 1) + sign
    return f"{decimal(100 * chance, lang, 0)} ± {math.ceil(round(100 * error, 6))}{sign}"


class Choice(NamedTuple):
    """A legal action, and the chance of winning after it."""

    action: Any
    chance: float
    error: float
    """Half the width of a 95% interval; 0 if the chance is exact."""
    exact: bool
    outlook: float | None = None
    """In the game's own unit, if it has one: turns to go, or points."""
    reasons: tuple[Any, ...] = ()
    """Facts that the game's view can put into words."""

    @property
    def share(self) -> float:
        """How often to choose this, where it is best to choose at random: the reason that is a number."""
        return next((reason for reason in self.reasons if isinstance(reason, float)), 0.0)

    def __repr__(self) -> str:
        return f"<Choice: {self.action}, {percent(self.chance, self.error)}>"


@dataclass(frozen=True, repr=False)
class Analysis(Pictured):
    """A coach's view of one position."""

    state: Any
    chances: tuple[float, ...]
    """Of winning, by seat. A shared win counts in equal parts."""
    error: float
    """That of the seat that is due or, where none is, of the likeliest winner."""
    exact: bool
    choices: tuple[Choice, ...] = ()
    """Best first; empty if no decision is due."""
    remark: Text | None = None
    gain_error: Callable[[float], float] | None = field(default=None, compare=False)
    """The error of a difference between two choices, where much of their own errors is the same for both."""
    chance_error: Callable[[float], float] | None = field(default=None, compare=False)
    """The error of any seat's chance, where that depends on the chance."""
    names: tuple[str, ...] = field(default=(), compare=False)
    named: Callable[[Any, str], str] | None = field(default=None, compare=False)
    """An action's words in a language. ``kq.analyse`` adds this and the names, for the picture."""

    @classmethod
    def of_choices(
        cls, state: Any, chances: Iterable[float], choices: Sequence[Choice], error: float
    ) -> "Analysis":
        """From choices, best first. The ``error`` is dropped if all are exact, or the best surely wins."""
        exact = choices[0].exact and (choices[0].chance == 1 or all(choice.exact for choice in choices))
        return cls(state, tuple(chances), 0 if exact else error, exact, tuple(choices))

    def but(self, **changes: Any) -> "Analysis":
        return replace(self, **changes)

    @property
    def errors(self) -> tuple[float, ...]:
        """The error of each seat's chance. A seat with hardly a chance has a much smaller one."""
        errors = [self.error] * len(self.chances)
        for seat, chance in enumerate(self.chances):
            if self.error and self.chance_error and not (self.choices and seat == self.state.seat):
                errors[seat] = self.chance_error(chance)
        return tuple(errors)

    def choice(self, action: Any) -> Choice | None:
        """Return the rating of an action, or None if the coach has not rated it."""
        return next((choice for choice in self.choices if choice.action == action), None)

    def cost(self, choice: Choice, errors: float = 1) -> float:
        """The chance of winning that a choice gives away against the best.

        It is 0 if the difference is within so many ``errors``, or if the best mixed strategy makes that
        choice.
        """
        cost = self.choices[0].chance - choice.chance
        return cost if cost > max(_AS_GOOD, errors * self.cost_error(choice)) and not choice.share else 0.0

    def cost_error(self, choice: Choice) -> float:
        best = self.choices[0]
        error = max(best.error, choice.error)
        return min(error, self.gain_error(best.chance - choice.chance)) if self.gain_error else error

    def __repr__(self) -> str:
        chances = list(map(percent, self.chances, self.errors))
        if self.names:
            chances = [f"{name} {chance}" for name, chance in zip(self.names, chances, strict=True)]
        best = f"; first choice: {self.choices[0].action}" if self.choices else ""
        return f"<Analysis: {', '.join(chances)}{best}>"
