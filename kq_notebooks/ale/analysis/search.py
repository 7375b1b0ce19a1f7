"""Choosing among the ways to finish a turn: at a glance, or by playing on from the best few."""

import random
from collections.abc import Iterable, Sequence
from functools import reduce
from statistics import fmean

from ..rules import legality
from ..rules.actions import Action, Sell
from ..rules.position import Phase
from ..rules.state import State
from .turns import Breadth, Ending, endings
from .valuation.estimate import expected

GLANCE = Breadth(spots=1, purchases=1, reach=6, discs=2)
FAR_LOOK = Breadth(spots=1, purchases=2, reach=8, discs=3)
CLOSE_LOOK = Breadth(spots=6, purchases=1)
SHORTLIST = 12
"""So many endings, the best for the player, are also valued for the rivals."""
FINALISTS, TURNS = 3, 2
"""From so many moves, so many further turns are played."""
MARGIN = 1.5
"""A move that seems this many VP worse than the best is no finalist."""
RIVALS_WEIGHT = 0.5
"""What a VP of the average rival counts against one's own."""

Rated = tuple[float, Ending]


def ranked(ends: Iterable[Ending], seat: int) -> list[Rated]:
    """With the VP that the seat can expect, best first."""
    ends = list(ends)
    return _best_first(expected([(end.state, seat) for end in ends]), ends)


def by_first_action(ranking: Iterable[Rated]) -> dict[Action, Rated]:
    best: dict[Action, Rated] = {}
    for points, end in ranking:
        best.setdefault(end.actions[0], (points, end))
    return best


def best_at_a_glance(state: State) -> Ending:
    ends = list(endings(state, GLANCE))
    return ends[0] if len(ends) == 1 else ranked(ends, state.seat)[0][1]


def best_by_search(state: State, rng: random.Random) -> Ending:
    """A finalist is judged by its mean lead along the way, in which the network's errors partly cancel."""
    seat, moving = state.seat, state.phase is Phase.MOVE
    ends = endings(state, FAR_LOOK if moving else CLOSE_LOOK)
    shortlist = [end for _, end in ranked(ends, seat)[:SHORTLIST]]
    ranking = _best_first(_leads([end.state for end in shortlist], seat), shortlist)
    top, best = ranking[0]
    finalists = [end for lead, end in by_first_action(ranking).values() if lead > top - MARGIN][:FINALISTS]
    if not moving or len(finalists) == 1:
        return best
    luck = [rng.random() for _ in range(TURNS)]
    return max(finalists, key=lambda end: fmean(_leads(_played_on(end.state, luck), seat)))


def first_step(state: State, ending: Ending) -> Action:
    """The ending's first action or, if that needs a sale, the card that will be missed least."""
    first = ending.actions[0]
    if not isinstance(first, Sell) and not legality.objection(state, first):
        return first
    planned = next(action for action in ending.actions if isinstance(action, Sell))
    rest = [action for action in ending.actions if action != planned]
    plans = [(sale, *rest) for sale in map(Sell, state.player.hand) if sale not in rest]
    ends = (Ending(plan, reduce(State.apply_unchecked, plan, state)) for plan in plans)
    _, best = ranked(ends, state.seat)[0]
    return best.actions[0]


def _best_first(points: Iterable[float], ends: Iterable[Ending]) -> list[Rated]:
    return sorted(zip(points, ends, strict=True), key=lambda rated: -rated[0])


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


def _leads(states: Sequence[State], seat: int) -> list[float]:
    """In each state, the VP that the seat can expect, less a share of the average rival's."""
    seats = len(states[0].players)
    points = expected([(state, each) for state in states for each in range(seats)])
    tables = (points[at : at + seats] for at in range(0, len(points), seats))
    return [table[seat] - RIVALS_WEIGHT * (sum(table) - table[seat]) / (seats - 1) for table in tables]
