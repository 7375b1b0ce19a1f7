"""The states that one train keeps in a plan, and its choices among them.

The product of all states of three trains is far too large on a real board. So each keeps only those that it
reaches with little *regret*: the turns that its moves on the way lose against the best ones, added up.
"""

from typing import NamedTuple

import numpy as np

from ...core.caching import cached_property
from .arrays import Floats, Ints, Packing, distinct
from .values import NEVER, TrainSolution

ROUNDING = 1e-9
_FEW = 1500
"""Up to this many states, ``_levels`` computes which states can reach which."""
LOOKALIKES = 3


class KeptStates(NamedTuple):
    states: Ints
    rows: Ints
    """Of the move table: the moves that may be played between those states."""


class AxisMoves(NamedTuple):
    """One train's moves between its kept states, sorted by the state that they start from."""

    order: Ints
    """The states, each after those that it can move to, as far as circles allow."""
    begin: Ints
    """The first move of each state; one more entry says where they end."""
    roll: Ints
    """The points of each move, counted from 0."""
    target: Ints


def within_regret(solution: TrainSolution, start: int, regret: float) -> KeptStates:
    """The states within a regret, for one of several trains.

    It shares the die at first, and may be the only one left in the end. So each move is judged both ways, and
    the kinder verdict counts: one that loses 0.5 turns alone and 0.1 in company adds 0.1 to the regret.
    """
    return _reached(solution, start, np.minimum(solution.loss_alone, solution.loss_in_company), regret)


def under_best_play(solution: TrainSolution, start: int) -> KeptStates:
    """The states that a train alone reaches by best moves, forced ones included."""
    return _reached(
        solution, start, solution.loss_if_forced if solution.must_move else solution.loss_alone, 0
    )


def nearest_home(solution: TrainSolution, kept: KeptStates, count: int) -> KeptStates:
    """The ``count`` states nearest to home. Best moves lead that way, so each can still get there."""
    states = np.sort(kept.states[np.argsort(solution.turns[kept.states].round(9), kind="stable")[:count]])
    source, target = solution.table.source[kept.rows], solution.table.target[kept.rows]
    return KeptStates(states, kept.rows[np.isin(source, states) & np.isin(target, states)])


def least_regrets(solution: TrainSolution, starts: Ints, so_far: Floats, loss: Floats, most: float) -> Floats:
    """For each state, the least regret on a way from a start; infinite if that is too much."""
    table = solution.table
    least = np.full(table.states, np.inf)
    least[starts], least[-1] = so_far, 0
    front = starts
    while len(front):
        rows = solution.moves_from(front)
        total = least[table.source[rows]] + np.where(loss[rows] < ROUNDING, 0, loss[rows])
        better = (total <= most) & (total < least[table.target[rows]])
        np.minimum.at(least, table.target[rows[better]], total[better])
        front = distinct(table.target[rows[better]])
    return least


def _reached(solution: TrainSolution, start: int, loss: Floats, regret: float) -> KeptStates:
    table, least = solution.table, least_regrets(solution, np.array([start]), np.zeros(1), loss, regret)
    states = np.flatnonzero(np.isfinite(least))
    rows = solution.moves_from(states)
    return KeptStates(
        states, rows[np.isfinite(least[table.target[rows]]) & (loss[rows] <= regret + ROUNDING)]
    )


class Axis:
    """One train's kept states, numbered afresh from 0, and its choices in each case.

    Attributes:
        index: For each state of the journey its new number, or -1.
        steps: How far along the axis each choice leads; shape (choices, kept states, points).
        absent: ``NEVER`` for a case without a choice, else 0; shape (kept states, points).
        moves: The same choices, listed for a loop.
    """

    def __init__(self, solution: TrainSolution, kept: KeptStates) -> None:
        self.solution, self.states, self.turns = solution, kept.states, solution.turns[kept.states]
        size, most_points = len(kept.states), solution.table.most_points
        self._lookalikes: dict[int, Ints] = {}
        self.index = np.full(solution.table.states, -1)
        self.index[kept.states] = np.arange(size)
        cases, targets = self._cases(kept.rows), self.index[solution.table.target[kept.rows]]
        if solution.must_move:
            cases, targets = self._with_forced_moves(cases, targets)
        packing = Packing(size * most_points, size)
        cases, targets = packing.unpack(distinct(packing.pack(cases, targets)))
        sources, counts = cases // most_points, np.bincount(cases, minlength=size * most_points)
        # An array needs equally many choices for all cases, so those with fewer repeat their last.
        nth = np.minimum(np.arange(max(counts.max(), 1))[:, None], counts - 1)  # (choices, cases)
        first, step = counts.cumsum() - counts, np.append(targets - sources, 0)
        self.steps = np.where(counts > 0, step[first + nth], 0).reshape(-1, size, most_points)
        self.absent = np.where(counts > 0, 0, NEVER).reshape(size, most_points)
        levels, self.circular = _levels(sources, targets, self.turns)
        begin = np.searchsorted(sources, np.arange(size + 1))
        self.moves = AxisMoves(np.argsort(levels, kind="stable"), begin, cases % most_points, targets)

    def _cases(self, rows: Ints) -> Ints:
        table = self.solution.table
        cases: Ints = self.index[table.source[rows]] * table.most_points + table.points[rows] - 1
        return cases

    def _with_forced_moves(self, cases: Ints, targets: Ints) -> tuple[Ints, Ints]:
        """Where a train's only moves are bad ones, the best goes to its own state or to the most like it."""
        rows = self.solution.moves_from(self.states)
        best = rows[self.solution.loss_if_forced[rows] == 0]
        forced = best[~np.isin(self._cases(best), cases)]
        alike = [self.lookalikes(state)[0] for state in self.solution.table.target[forced]]
        return np.append(cases, self._cases(forced)), np.append(targets, np.array(alike, np.int64))

    def lookalikes(self, state: int) -> Ints:
        """A kept state itself; else the kept ones nearest in expected turns and in what each roll gains."""
        if self.index[state] >= 0:
            return self.index[state : state + 1]
        if state not in self._lookalikes:
            self._lookalikes[state] = self._most_like(state)
        return self._lookalikes[state]

    def _most_like(self, state: int) -> Ints:
        turns = self.solution.turns[state]
        gains = np.maximum(turns - self.solution.offers[state], 0)
        unlike = np.abs(self.turns - turns) + np.abs(self._gains - gains) @ self.solution.chances
        nearest: Ints = np.argsort(unlike[:-1].round(9), kind="stable")[:LOOKALIKES].copy()
        return nearest

    def all_lookalikes(self) -> Ints:
        """The lookalikes of every state, repeated where it has fewer; shape (states, ``LOOKALIKES``)."""
        solution, found = self.solution, np.repeat(self.index[:, None], LOOKALIKES, axis=1)
        if len(others := np.flatnonzero(self.index < 0)):
            gains = np.maximum(solution.turns[others, None] - solution.offers[others], 0)  # (others, points)
            unlike = np.abs(solution.turns[others, None] - self.turns[:-1])  # (others, kept states but home)
            for own, kept, chance in zip(gains.T, self._gains[:-1].T, solution.chances, strict=True):
                unlike += chance * np.abs(own[:, None] - kept)
            nearest = np.argsort(unlike.round(9), axis=1, kind="stable")
            found[others] = nearest[:, np.arange(LOOKALIKES) % unlike.shape[1]]
        return found

    @cached_property
    def _gains(self) -> Floats:
        return np.maximum(self.turns[:, None] - self.solution.offers[self.states], 0)


def _levels(sources: Ints, targets: Ints, turns: Floats) -> tuple[Ints, bool]:
    """Number the states so that moves lead to lower levels, and say whether there are circles.

    If so, the moves that gain nothing and can be undone are left out of order.
    """
    in_order = turns[targets] < turns[sources]
    if len(turns) <= _FEW:
        leads = np.eye(len(turns), dtype=np.float32)
        leads[sources, targets] = 1
        for _ in range(len(turns).bit_length()):  # each squaring doubles the moves that a way may have
            leads = np.sign(leads @ leads)
        in_order |= leads[targets, sources] == 0
    levels, before = np.zeros(len(turns), int), None
    while before is None or not np.array_equal(levels, before):
        before = levels.copy()
        np.maximum.at(levels, sources[in_order], levels[targets[in_order]] + 1)
    return levels, not in_order.all()
