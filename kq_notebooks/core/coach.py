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
    gap: float = 0.0
    """How much lower the chance is than that of the best choice. The ``Analysis`` fills it in."""
    gap_error: float = 0.0
    """Half the width of the gap's 95% interval; 0 for the best choice, and if both chances are exact."""

    @property
    def share(self) -> float:
        """How often to choose this, where it is best to choose at random: the reason that is a number."""
        return next((reason for reason in self.reasons if isinstance(reason, float)), 0.0)

    def __repr__(self) -> str:
        behind = f", {percent(self.gap, self.gap_error)} behind" if self.gap or self.gap_error else ""
        return f"<Choice: {self.action}, {percent(self.chance, self.error)}{behind}>"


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
    gap_error: Callable[[float, float], float] | None = field(default=None, compare=False)
    """From the best chance and another, the error of their gap, in a game whose choices share much error."""
    chance_error: Callable[[float], float] | None = field(default=None, compare=False)
    """The error of any seat's chance, where that depends on the chance."""
    names: tuple[str, ...] = field(default=(), compare=False)
    named: Callable[[Any, str], str] | None = field(default=None, compare=False)
    """An action's words in a language. ``kq.analyse`` adds this and the names, for the picture."""

    def __post_init__(self) -> None:
        """Compare each choice with the best. The class is frozen, so a plain assignment would fail."""
        object.__setattr__(self, "choices", (*self.choices[:1], *map(self._compared, self.choices[1:])))

    def _compared(self, choice: Choice) -> Choice:
        best = self.choices[0]
        error = max(best.error, choice.error)
        if self.gap_error:
            error = min(error, self.gap_error(best.chance, choice.chance))
        return choice._replace(gap=max(0.0, best.chance - choice.chance), gap_error=error)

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
        return (
            choice.gap if choice.gap > max(_AS_GOOD, errors * choice.gap_error) and not choice.share else 0.0
        )

    def is_shown_by_gap(self, choice: Choice) -> bool:
        """Whether a choice's gap says more than its chance, part of whose error is common to all choices.

        The bids of a mixture are all the best, so they have no gap to show.
        """
        return bool(self.gap_error and choice.gap_error and not choice.share)

    def figure(self, choice: Choice, lang: str) -> str:
        """What a list shows for a choice: its chance as ``62 ± 9%``, or its gap as ``−5 ± 3%``."""
        if self.is_shown_by_gap(choice):
            return "−" + percent(choice.gap, choice.gap_error, lang)
        return percent(choice.chance, choice.error, lang)

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each choice, best first, for ``pandas.DataFrame`` or ``csv.DictWriter``.

        Where no decision is due there is one for each seat, whose ``"action"`` is None.

        Returns:
            Each has the ``"seat"``, from 0, its ``"player"``, and the ``"action"`` for ``match.play``.
            The ``"chance"`` of winning has its ``"error"`` and may be ``"exact"``. The ``"gap"`` to the best
            choice has its ``"gap_error"``, and ``"mistake"`` says whether that is clearly worse.
            ``"outlook"`` and ``"share"`` are those of the choice.

        >>> match = kq.Match("kairo", ["Anna", "Ben"], seed=1)
        >>> match.run()
        'person'
        >>> last = kq.analyse(match).rows()[-1]
        >>> last["player"], last["action"], last["gap"] > last["gap_error"], last["mistake"]
        ('Anna', 'bid ...', True, True)
        """
        rated = [(self.state.seat, choice) for choice in self.choices] or [
            (seat, Choice(None, chance, error, self.exact))
            for seat, (chance, error) in enumerate(zip(self.chances, self.errors, strict=True))
        ]
        return [
            {
                "seat": seat,
                "player": self.names[seat],
                "action": str(choice.action) if self.choices else None,
                "chance": float(choice.chance),
                "error": float(choice.error),
                "exact": bool(choice.exact),
                "gap": float(choice.gap),
                "gap_error": float(choice.gap_error),
                "mistake": bool(self.cost(choice)),
                "outlook": None if choice.outlook is None else float(choice.outlook),
                "share": float(choice.share),
            }
            for seat, choice in rated
        ]

    def __repr__(self) -> str:
        chances = list(map(percent, self.chances, self.errors))
        if self.names:
            chances = [f"{name} {chance}" for name, chance in zip(self.names, chances, strict=True)]
        best = f"; first choice: {self.choices[0].action}" if self.choices else ""
        return f"<Analysis: {', '.join(chances)}{best}>"
