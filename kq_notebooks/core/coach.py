"""What the coaches of all games have in common: advice on a position, and the review of a game."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, NamedTuple

from .text import Text

_ROUNDING = 1e-9


class Depth(IntEnum):
    """How long a coach looks. It counts its work and not the time, so one depth always gives one answer."""

    BOT = 1
    """The choices in the order of ``QUICK``, perhaps with rougher chances."""
    QUICK = 2
    """For the hint's first answer, and for the chart of a game."""
    THOROUGH = 3
    """For ``kq.analyse``, the hint, and the mistakes of a review."""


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


@dataclass(frozen=True)
class Analysis:
    state: Any
    chances: tuple[float, ...]
    error: float
    exact: bool
    choices: tuple[Choice, ...] = ()
    remark: Text | None = None

    def but(self, **changes: Any) -> "Analysis":
        return replace(self, **changes)


class Advice(NamedTuple):
    action: Any
    value: float
    """What the player can expect after the action, in the coach's unit: turns, a chance, or points."""
    exact: bool = False


Adviser = Callable[[Any], Sequence[Advice]]
"""From a state, its legal actions, best first."""


class Mistake(NamedTuple):
    ply: int
    state: Any
    """As the player was asked in it."""
    played: Any
    best: Any
    cost: float
    exact: bool


class Review(NamedTuple):
    """One player's game, in a unit of which more is better: ``start - lost + luck == end``."""

    start: float
    end: float
    mistakes: tuple[Mistake, ...]
    stood_in: int = 0
    """How many of the player's decisions a bot made for them."""

    def excusing(self, plies: Collection[int]) -> "Review":
        """Without the decisions at these plies, which a bot made. What they cost then counts as luck."""
        own = tuple(mistake for mistake in self.mistakes if mistake.ply not in plies)
        return self._replace(mistakes=own, stood_in=len(plies))

    @property
    def lost(self) -> float:
        return sum(mistake.cost for mistake in self.mistakes)

    @property
    def luck(self) -> float:
        """What the dice, the cards and the rivals' choices brought."""
        return self.end - self.start + self.lost


def mistakes(steps: Sequence[Any], seat: int, advise: Adviser) -> tuple[Mistake, ...]:
    """A seat's decisions that were worse than the coach's, the costliest first.

    A sealed decision is judged by what could be known when it was made.
    """
    found = []
    for ply, (state, action, _) in enumerate(steps):
        if state.is_sealed:
            state, action = state.asking(seat), state.separated(action)[seat]
        if state.to_move != seat:
            continue
        advice = advise(state)
        best, chosen = advice[0], next(each for each in advice if each.action == action)
        if (cost := abs(best.value - chosen.value)) > _ROUNDING:
            found.append(Mistake(ply, state, action, best.action, cost, best.exact and chosen.exact))
    return tuple(sorted(found, key=lambda mistake: -mistake.cost))
