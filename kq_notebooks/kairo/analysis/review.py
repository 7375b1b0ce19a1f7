"""A finished game, split into skill and luck by the coach's estimates."""

from collections.abc import Sequence
from typing import NamedTuple

from ...core.game import Step
from ..rules.actions import Action, Bid, Bids
from ..rules.state import State
from .coach import advise, win_chances


class Mistake(NamedTuple):
    ply: int
    state: State
    played: Action
    best: Action
    cost: float


class Review(NamedTuple):
    """One player's chance of winning: ``start - lost + luck == end``."""

    start: float
    end: float
    mistakes: tuple[Mistake, ...]
    """The costliest first."""

    @property
    def lost(self) -> float:
        return sum(mistake.cost for mistake in self.mistakes)

    @property
    def luck(self) -> float:
        """What the cards and the rivals' choices brought."""
        return self.end - self.start + self.lost


def review(steps: Sequence[Step], seat: int) -> Review:
    """A bid is judged by what could be known when it was sealed, not by the bids that came."""
    mistakes = []
    for ply, (state, action, _) in enumerate(steps):
        if isinstance(action, Bids):
            state, action = state.asking(seat), Bid(action.pounds[seat])
        if state.to_move == seat:
            best, *_ = advice = advise(state)
            if (cost := best.chance - dict(advice)[action]) > 1e-9:
                mistakes.append(Mistake(ply, state, action, best.action, cost))
    start, end = (win_chances(state)[seat] for state in (steps[0].before, steps[-1].after))
    return Review(start, end, tuple(sorted(mistakes, key=lambda mistake: -mistake.cost)))
