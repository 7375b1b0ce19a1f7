"""Choosing among the ways to finish a turn: at a glance, or by playing on from the best few."""

import random
from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import fmean

from .actions import Action
from .position import Phase
from .state import State
from .turns import Breadth, Ending, endings
from .valuation.estimate import expected

GLANCE = Breadth(spots=1, purchases=1, reach=6, discs=2)
LOOK = Breadth(spots=2, purchases=2, reach=10, discs=3)
STARE = Breadth(spots=15, purchases=2)
SHORTLIST = 16
"""So many endings, the best for the player, are also valued for the rivals."""
FINALISTS = 4
DOUBT = 2.0
"""An ending that seems this many VP worse than the best is not played on."""
TURNS, LAST_TURNS = 2, 4
"""Played on from each finalist; in the last round."""
SPITE = 0.7
"""What a VP of the rivals' counts against one's own, with two players."""


def ranked(ends: Iterable[Ending], seat: int) -> list[tuple[float, Ending]]:
    """With the VP that the seat can expect, best first."""
    ends = list(ends)
    return sorted(zip(expected([(end.state, seat) for end in ends]), ends, strict=True), key=lambda x: -x[0])


def best_at_a_glance(state: State) -> Ending:
    return ranked(endings(state, GLANCE), state.seat)[0][1]


def best_by_search(state: State, rng: random.Random) -> Ending:
    seat, ends = state.seat, list(endings(state, LOOK if state.phase is Phase.MOVE else STARE))
    if len({end.actions[0] for end in ends}) == 1:
        return ranked(ends, seat)[0][1]
    shortlist = [
        end for _, end in ranked(ends, seat)[: SHORTLIST if state.phase is Phase.MOVE else FINALISTS * 2]
    ]
    leads = zip(_leads([end.state for end in shortlist], seat), shortlist, strict=True)
    firsts: dict[Action, tuple[float, Ending]] = {}
    for lead, end in sorted(leads, key=lambda x: -x[0]):
        firsts.setdefault(end.actions[0], (lead, end))
    top, best = next(iter(firsts.values()))
    finalists = [(lead, end) for lead, end in islice(firsts.values(), FINALISTS) if lead > top - DOUBT]
    if len(finalists) == 1 or state.phase is not Phase.MOVE:
        return best
    turns = LAST_TURNS if state.round == state.rounds else TURNS
    luck = [rng.random() for _ in range(turns)]
    verdicts = [fmean(_leads(_played_on(end.state, luck), seat)) for _, end in finalists]
    return finalists[verdicts.index(max(verdicts))][1]


def _played_on(state: State, luck: Sequence[float]) -> list[State]:
    """The position now and after each of the next turns, while the round lasts. ``luck`` sets the die."""
    line = [state]
    for share in luck:
        if state.phase is Phase.ROLL and state.chance:
            state = state._after(state.chance.pick(share))
        if state.phase is Phase.MOVE:
            state = best_at_a_glance(state).state
        line.append(state)
    return line


def _leads(states: Sequence[State], seat: int) -> list[float]:
    seats = len(states[0].players)
    points = expected([(state, each) for state in states for each in range(seats)])
    tables = (points[at : at + seats] for at in range(0, len(points), seats))
    return [table[seat] - SPITE * (sum(table) - table[seat]) / (seats - 1) for table in tables]
