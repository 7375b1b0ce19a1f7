"""Trains that share one die: expected turns over the product of their kept states."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...core.progress import checkpoint
from .arrays import Floats, Ints, distinct
from .regret import ROUNDING, Axis, AxisMoves
from .values import NEVER

SLOPE = 0.9
"""The turns that a plan loses when one of its trains alone would lose one. Others can use its bad rolls."""
_NO_TRAIN = AxisMoves(order=np.array([0]), begin=np.array([0, 0]), roll=np.arange(0), target=np.arange(0))
"""A third train that is home from the start, so that the compiled loop always gets three."""


class Estimate(NamedTuple):
    turns: float
    exact: bool
    """False if the position lies outside the kept states."""


class Forecast(NamedTuple):
    """What best play from one position brings."""

    arrivals: Floats
    """The chance that the last train arrives in each turn."""
    cells: Ints
    """The cells that best play can reach."""
    after: Ints
    """The cell that follows each of them; shape (cells, points)."""
    stay: Floats
    """The mean number of turns that begin in each."""


class Dispatch:
    """The solved product. A position is a *cell* of an array with an axis for each train. Home is last."""

    def __init__(
        self, axes: Sequence[Axis], settled: float, slope: float, report: Callable[[float], object]
    ) -> None:
        """It is solved until no cell changes by the share ``settled``."""
        self.axes, self._settled, self.slope = axes, settled, slope
        self.shape = tuple(len(axis.states) for axis in axes)
        self.chances, self.must_move = axes[0].solution.chances, axes[0].solution.must_move
        self.strides = [math.prod(self.shape[n + 1 :]) for n in range(len(axes))]
        # Driving the trains home one after another is a first answer, and with passing an upper bound.
        self.turns: Floats = sum(np.ix_(*(axis.turns for axis in axes)), np.zeros(self.shape)).reshape(-1)
        if len(axes) > 1:
            self._solve(report)

    def cell(self, states: Sequence[int]) -> int:
        indices = [axis.index[state] for axis, state in zip(self.axes, states, strict=True)]
        return int(np.dot(indices, self.strides))

    def _solve(self, report: Callable[[float], object]) -> None:
        """Solve every cell after those that it can move to, until that changes nothing."""
        from .sweep import improve  # only now, since numba takes longer to load than one train to solve

        first, second, third = trains = (_NO_TRAIN, *(axis.moves for axis in self.axes))[-3:]
        turns = self.turns.reshape([len(train.order) for train in trains])  # a view
        offers = np.empty((len(self.chances), len(third.order)))
        while True:
            change = 0.0
            for done, here in enumerate(first.order, 1):
                moved = improve(turns, here, (first, second, third), self.chances, self.must_move, offers)
                change = max(change, moved)
                checkpoint()
                report(done / len(first.order))
            if self._is_settled(change):
                return

    def _is_settled(self, change: float) -> bool:
        """Without circles, one pass over the cells is enough."""
        return change < self._settled or not any(axis.circular for axis in self.axes)

    def _choices(self, cells: Ints) -> Iterator[tuple[Ints, Floats]]:
        """For each train and choice: the cell reached and its expected turns, both (cells, points)."""
        indices = np.unravel_index(cells, self.shape)
        for axis, at, stride in zip(self.axes, indices, self.strides, strict=True):
            absent = axis.absent.take(at, axis=0)
            for steps in axis.steps:
                reached = cells[:, None] + steps.take(at, axis=0) * stride
                yield reached, self.turns.take(reached) + absent

    def following(self, cells: Ints) -> Ints:
        """The cell that best play leads to; shape (cells, points)."""
        best = np.repeat(cells[:, None], len(self.chances), axis=1)
        lowest = np.full(best.shape, NEVER) if self.must_move else self.turns[best]
        for reached, turns in self._choices(cells):
            better = turns < lowest - ROUNDING
            best, lowest = np.where(better, reached, best), np.where(better, turns, lowest)
        return best

    def estimate(self, states: Sequence[int]) -> Estimate:
        """The expected turns from any position. Outside the kept states, from those that are most like it."""
        alone = [float(axis.solution.turns[state]) for axis, state in zip(self.axes, states, strict=True)]
        if sum(turns > 0 for turns in alone) <= 1:
            return Estimate(sum(alone), True)
        if all(axis.index[state] >= 0 for axis, state in zip(self.axes, states, strict=True)):
            return Estimate(float(self.turns[self.cell(states)]), True)
        alike = [axis.lookalikes(state) for axis, state in zip(self.axes, states, strict=True)]
        theirs_together = self.turns.reshape(self.shape)[np.ix_(*alike)].mean()
        theirs_alone = sum(axis.turns[near].mean() for axis, near in zip(self.axes, alike, strict=True))
        return Estimate(float(theirs_together + self.slope * (sum(alone) - theirs_alone)), False)

    def forecast(self, start: int) -> Forecast:
        """Follow the share of all games that is in each cell, turn by turn, until next to none is left."""
        seen = np.zeros(len(self.turns), bool)
        front, seen[[start, -1]] = np.array([start]), True
        while len(front):
            front = distinct(self.following(front).reshape(-1))
            front = front[~seen[front]]
            seen[front] = True
        cells = np.flatnonzero(seen)
        after = self.following(cells)
        rows = np.searchsorted(cells, after)
        share, stay = (cells == start).astype(float), np.zeros(len(cells))
        arrivals = []
        while True:
            arrivals.append(share[-1])
            share[-1] = 0
            if share.sum() < 1e-12:
                return Forecast(np.array(arrivals), cells, after, stay)
            checkpoint()
            stay += share
            live = np.flatnonzero(share > 1e-22)
            flow = np.outer(share[live], self.chances)  # (live cells, points)
            without_points = share * (1 - self.chances.sum())
            share = np.bincount(rows[live].ravel(), flow.ravel(), len(cells)) + without_points
