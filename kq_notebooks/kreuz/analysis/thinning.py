"""One train on a dense board, solved without listing all its moves.

Where lines are short and many, a roll reaches thousands of places. But the *best* of them can be found for
all states at once, a square at a time: the best end of a route of n squares is the best that the neighbours
have with n − 1. So this finds the best moves, works out their turns, and repeats until nothing gains.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..rules.network import TOP_SPEED, Colour
from ..rules.pieces import REVERSING_POINTS, Rules, Train
from .arrays import Floats, Ints, Packing, distinct
from .compiled import compiled
from .corridor import Corridor
from .regret import ROUNDING
from .sweep import with_passing
from .transitions import MoveTable, Steps
from .values import MEAN_ROLL, NEVER, TOLL, Solo, mean_points, without_passing

_SETTLED = 1e-3
"""In turns. A round that gains less is the last."""


class _Ways(NamedTuple):
    """The routes at one multiplier, as steps between *nodes*: a state, and what the route has yet to do.

    A node is state + states × debt. Debt 1 is a reversal. Debt 2 is to pass the braking scan, which ×2 on red
    does by meeting blue, or by ending far from green. Debt 3 is both.
    """

    multiplier: int
    sources: Ints
    targets: Ints
    starts: Ints
    """By state, the node at which a route without reversing begins; -1 if this multiplier is too high."""
    ends: Ints
    """By node, its state if a route may end there, or else -1."""


class Thinned:
    """The expected ``turns`` from each state of a corridor. The ``solo`` has its moves too."""

    def __init__(self, corridor: Corridor, chances: tuple[float, ...], rules: Rules) -> None:
        self.corridor, self._chances, self._rules = corridor, np.array(chances), rules
        steps, top = Steps(corridor), corridor.kind.top_speed
        is_scanned = top == TOP_SPEED and not rules.lenient_braking and corridor.stops
        is_clear = steps.red_before_green(len(chances)) >= len(chances) if is_scanned else None
        self._ways = [_ways(steps, n, is_clear if n == 2 else None) for n in range(1, top + 1)]
        self.turns, self._best = self._solved(np.append(corridor.to_go, 0).astype(float), toll=0)

    def turns_from(self, train: Train, in_company: float = 0) -> float:
        """Those of a train alone or, with ``in_company`` up to 1, of one that shares the die."""
        state = self.corridor.number(train)
        turns = self.turns[state]
        if in_company:
            turns += in_company * (self._tolled[0][state] / (1 + TOLL * MEAN_ROLL) - turns)
        return float(turns) + self.corridor.points_outside(train) / mean_points(self._chances)

    @cached_property
    def _tolled(self) -> tuple[Floats, Ints]:
        return self._solved(self.turns, TOLL)

    def _solved(self, guess: Floats, toll: float) -> tuple[Floats, Ints]:
        """Also gives the end of each best move, or -1; shape (states, points, multipliers)."""
        states, points = len(guess), len(self._chances)
        best, offers = np.empty((states, points, len(self._ways)), np.int64), np.empty((points, 1))
        turns = np.append(np.full(states - 1, NEVER), 0)
        while True:
            order = np.argsort(guess.round(6), kind="stable")  # the last bits must not choose a move
            rank = np.append(np.argsort(order), states)
            for column, ways in enumerate(self._ways):
                reached = np.empty((points + 3, len(ways.ends)), np.int32)
                _find_best(ways, rank, np.append(order, -1), reached, best[:, :, column])
            if _settle(turns, order, best, self._chances, toll, offers) < _SETTLED * (1 + toll * MEAN_ROLL):
                return turns, best
            guess = turns

    @cached_property
    def solo(self) -> Solo:
        """For each roll and multiplier it has the best move of a train alone, and that of one in company."""
        with_toll, in_company = self._tolled
        states, points, multipliers = self._best.shape
        packing = Packing(states, points + 1, states, multipliers + 1)
        rows = []
        for best, is_new in (self._best, True), (in_company, in_company != self._best):
            source, spent, column = found = np.nonzero((best >= 0) & is_new)
            rows.append(packing.pack(source, spent + 1, best[found], column + 1))
        source, spent, target, multiplier = packing.unpack(distinct(np.concatenate(rows)))
        table, must_move = MoveTable(states, points, source, spent, multiplier, target), self._rules.must_move
        turns = without_passing(table, self._chances, self.turns) if must_move else self.turns
        return Solo(self.corridor, table, self._chances, must_move, turns, with_toll)


def _ways(steps: Steps, multiplier: int, is_clear: np.ndarray | None) -> _Ways:
    states = len(steps.branches)
    onward = np.flatnonzero(steps.entering[steps.onward] >= multiplier)
    here, ahead = steps.source[onward], steps.onward[onward]
    turning = np.flatnonzero((steps.turned >= 0) & (steps.entering[steps.turned] >= multiplier))
    sources = np.concatenate([here, here + states, turning + states])
    targets = np.concatenate([ahead, ahead + states, steps.turned[turning]])
    own, standing = np.arange(states), np.append(steps.standing, 0)
    starts, ends = np.where(standing >= multiplier, own, -1), np.append(own, np.full(states, -1))
    if is_clear is not None and not is_clear.all():
        is_red = steps.entering[targets % states] > Colour.BLUE.speed
        sources = np.append(sources, sources + 2 * states)
        targets = np.append(targets, targets + 2 * states * is_red)
        starts = np.where(standing > multiplier, own + 2 * states, starts)
        ends = np.concatenate([ends, np.where(is_clear, own, -1), np.full(states, -1)])
    return _Ways(multiplier, sources, targets, starts, ends)


@compiled
def _find_best(ways: _Ways, rank: Ints, ranked: Ints, reached: np.ndarray, best: Ints) -> None:
    """Fills in ``best``, of the shape (states, points). ``rank`` and ``ranked`` end with an entry for none.

    ``reached[points, node]`` becomes the best rank at which a route from there ends. Its last two rows are
    for the squares between whole points.
    """
    (states, most_points), nodes = best.shape, len(ways.ends)
    before = reached[0]
    for node in range(nodes):
        before[node] = rank[ways.ends[node]]
    for squares in range(1, most_points * ways.multiplier + 1):
        points, rest = divmod(squares, ways.multiplier)
        now = reached[most_points + rest if rest else points]
        now[:] = states
        for step in range(len(ways.sources)):
            # Unsigned, which spares the test for a negative index.
            source, target = np.uint64(ways.sources[step]), np.uint64(ways.targets[step])
            now[source] = min(now[source], before[target])
        before = now
    for state in range(states):
        start = ways.starts[state]
        for points in range(1, most_points + 1):
            found = reached[points, start] if start >= 0 else states
            if start >= 0 and points > REVERSING_POINTS:
                found = min(found, reached[points - REVERSING_POINTS, start + states])
            best[state, points - 1] = ranked[found]


@compiled
def _settle(turns: Floats, order: Ints, best: Ints, chances: Floats, toll: float, offers: Floats) -> float:
    """Lowers the turns to what these moves give, nearest to home first. Returns the largest gain."""
    gain = 0.0
    for state in order[1:]:
        for roll in range(len(chances)):
            offers[roll, 0] = NEVER
            for target in best[state, roll]:
                if target >= 0:
                    offers[roll, 0] = min(offers[roll, 0], turns[target] + toll * (roll + 1))
        new = min(turns[state], with_passing(offers, 0, chances, turns[state] + ROUNDING))
        gain, turns[state] = max(gain, turns[state] - new), new
    return gain
