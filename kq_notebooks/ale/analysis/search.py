"""Choosing among the ways to finish a turn: at a glance, or by playing on from the best few."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple, Self

import numpy as np

from ...core.coach import Depth
from ..rules.actions import Action, Sell
from ..rules.position import Phase
from ..rules.state import State
from .turns import MOST_ENDINGS, NARROW, Breadth, Ending, endings, endings_after, needs_sale, with_sale
from .valuation.estimate import GOLDEN_RATIO, chances, expected, laps_to_go, sure_winners
from .valuation.features import Array

GLANCE = Breadth(spots=1, purchases=1, reach=6, discs=2)
SHORTLIST = 12
"""So many endings, the best for the player, are also valued for the rivals; and so is each action's best."""
TURNS = 2
"""So many further turns are played from a finalist."""
MARGIN = 1.5
"""A move that seems this many VP worse than the best is no finalist."""
RIVALS_WEIGHT = 0.5
"""The share that counts of what a turn seems to do to a rival's VP."""


class Effort(NamedTuple):
    moving: Breadth
    acting: Breadth
    finalists: int
    lines: int
    """How often each finalist is played on, with other rolls."""


_QUICK = Effort(Breadth(spots=1, purchases=2, reach=8, discs=3), Breadth(spots=6, purchases=1), 3, 1)
_THOROUGH = Effort(Breadth(spots=2, purchases=2), Breadth(spots=6, purchases=2), 4, 4)
EFFORTS = {Depth.BOT: _QUICK, Depth.QUICK: _QUICK, Depth.THOROUGH: _THOROUGH}


class Plan(NamedTuple):
    """A way for ``seat`` to finish the turn, with everybody's final VP and chance of winning after it."""

    seat: int
    ending: Ending
    points: Array
    chances: Array

    @classmethod
    def rated(cls, state: State, ending: Ending, points: Array) -> Self:
        if winners := sure_winners(ending.state):
            shares = np.isin(range(len(points)), winners) / len(winners)
            return cls(state.seat, ending, points, shares.astype(np.float32))
        return cls(state.seat, ending, points, chances(points, laps_to_go(state)))

    @property
    def merit(self) -> tuple[float, float]:
        """The player's chance, and for equal chances the VP."""
        return float(self.chances[self.seat]), float(self.points[self.seat])

    @property
    def lead(self) -> float:
        """Over the average rival."""
        return float(self.points[self.seat] - np.delete(self.points, self.seat).mean())


def forecast(states: Sequence[State]) -> Array:
    """The final VP to expect, by state and seat."""
    cases = [(state, seat) for state in states for seat in range(len(state.players))]
    return np.array(expected(cases)).reshape(len(states), -1)


def best_at_a_glance(state: State) -> Ending:
    ends = list(endings(state, GLANCE))
    return ends[0] if len(ends) == 1 else _ranked(ends, state.seat)[0]


def first_step(state: State, ending: Ending) -> Action:
    """The ending's first action or, if that needs a sale, the card that will be missed least."""
    if not needs_sale(state, ending):
        return ending.actions[0]
    ends = [with_sale(state, ending, Sell(card)) for card in state.player.hand]
    return _ranked(ends, state.seat)[0].actions[0]


def plans(state: State, effort: Effort) -> list[Plan]:
    """The best plan that begins with each action, best first. Cards are sold only where a plan needs it."""
    ends = _shortlist(state, effort.moving if state.phase is Phase.MOVE else effort.acting)
    points = _foreseen(state, [end.state for end in ends])
    best: dict[Action, Plan] = {}
    for plan in _best_first(Plan.rated(state, *each) for each in zip(ends, points, strict=True)):
        best.setdefault(plan.ending.actions[0], plan)
    found = list(best.values())
    finalists = [plan for plan in found[: effort.finalists] if plan.lead > found[0].lead - MARGIN]
    if state.phase is not Phase.MOVE or len(finalists) == 1:
        return found
    for plan in _looked_at_again(state, finalists, effort.lines):
        best[plan.ending.actions[0]] = plan
    return _best_first(best.values())


def _shortlist(state: State, breadth: Breadth) -> list[Ending]:
    """The likely actions are tried in this breadth, and the other legal ones narrowly."""
    ends = list(endings(state, breadth))
    tried = {end.actions[0] for end in ends}
    for action in state.legal_actions():
        if action not in tried and not isinstance(action, Sell):
            ends += islice(endings_after(state, (action,), NARROW), MOST_ENDINGS)
    shortlist: list[Ending] = []
    for end in _ranked(ends, state.seat):
        if len(shortlist) < SHORTLIST or all(end.actions[0] != other.actions[0] for other in shortlist):
            shortlist.append(end)
    return shortlist


def _foreseen(state: State, later: Sequence[State]) -> Array:
    """The forecast for later states, in which only a share of the change to each rival's VP is believed."""
    points = forecast([state, *later])
    weights = np.where(np.arange(len(state.players)) == state.seat, 1, RIVALS_WEIGHT)
    return np.asarray(points[0] + weights * (points[1:] - points[0]))


def _looked_at_again(state: State, finalists: list[Plan], lines: int) -> list[Plan]:
    """Each is judged by its mean forecast along the way, in which the network's errors partly cancel.

    The rolls move all of them alike, so the finalists' mean is put back to what it was at first sight.
    """
    # Multiples of the golden ratio spread evenly over 0 to 1.
    luck = ((state.turn + np.arange(lines * TURNS)) * GOLDEN_RATIO % 1).reshape(lines, TURNS).tolist()
    later = [each for plan in finalists for rolls in luck for each in _played_on(plan.ending.state, rolls)]
    points = _foreseen(state, later).reshape(len(finalists), -1, len(state.players)).mean(1)
    points += np.mean([plan.points for plan in finalists], 0) - points.mean(0)
    return [Plan.rated(state, plan.ending, own) for plan, own in zip(finalists, points, strict=True)]


def _played_on(state: State, luck: Sequence[float]) -> list[State]:
    """The position now and after each of the next turns, while the round lasts. ``luck`` sets the die."""
    line = [state]
    for share in luck:
        if state.phase is Phase.ROLL and state.chance:
            state = state.apply_unchecked(state.chance.pick(share))
        if state.phase is Phase.MOVE:
            state = best_at_a_glance(state).state
        line.append(state)
    return line


def _ranked(ends: Sequence[Ending], seat: int) -> list[Ending]:
    """By the VP that the seat can expect, best first."""
    points = expected([(end.state, seat) for end in ends])
    return [end for _, end in sorted(zip(points, ends, strict=True), key=lambda rated: -rated[0])]


def _best_first(found: Iterable[Plan]) -> list[Plan]:
    return sorted(found, key=lambda plan: plan.merit, reverse=True)
