"""Trains that share one die: expected turns over the product of their states.

The full product is far too large on a real board. So each train keeps only the states that it reaches alone
with little *regret*, the summed loss against its own best moves.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .transitions import Floats, Ints, distinct
from .values import NEVER, Solo, with_passing

_ROUNDING = 1e-9
_FEW = 1500
_CHUNK = 4096
_LOOKALIKES = 3
_SLOPE = 0.9
"""What a turn lost by one train alone costs when others can use its bad rolls."""


def within_regret(solo: Solo, start: int, regret: float) -> tuple[Ints, Ints]:
    """The states that one of several trains keeps, and the rows of its table that it may play between them.

    Early on it can be choosy, and at the end it is alone, so a move's regret is the lesser of the two.
    """
    return _reached(solo, start, np.minimum(solo.loss, solo.choosy_loss), regret)


def under_best_play(solo: Solo, start: int) -> tuple[Ints, Ints]:
    """The same for a train alone, which makes only best moves, forced ones included."""
    table = solo.table
    forced = solo.turns[table.target] - solo.offers.reshape(-1)[table.slot]
    return _reached(solo, start, forced if solo.must_move else solo.loss, 0)


def _reached(solo: Solo, start: int, loss: Floats, regret: float) -> tuple[Ints, Ints]:
    table = solo.table
    spent = np.full(table.states, np.inf)
    spent[[start, -1]] = 0
    front = np.array([start])
    while len(front):
        rows = solo.moves_from(front)
        total = spent[table.source[rows]] + np.where(loss[rows] < _ROUNDING, 0, loss[rows])
        better = (total <= regret) & (total < spent[table.target[rows]])
        np.minimum.at(spent, table.target[rows[better]], total[better])
        front = distinct(table.target[rows[better]])
    states = np.flatnonzero(np.isfinite(spent))
    rows = solo.moves_from(states)
    return states, rows[np.isfinite(spent[table.target[rows]]) & (loss[rows] <= regret + _ROUNDING)]


class Axis:
    """One train's kept states, and for each of them and each number of points its choices among them."""

    def __init__(self, solo: Solo, states: Ints, rows: Ints) -> None:
        self.solo, self.states, table = solo, states, solo.table
        self.index = np.full(table.states, -1)
        self.index[states] = np.arange(len(states))
        self.turns = solo.turns[states]
        slots = self.index[table.source[rows]] * table.most_points + table.points[rows] - 1
        targets = self.index[table.target[rows]]
        if solo.must_move:
            slots, targets = self._with_forced_moves(slots, targets)
        slots, targets = np.divmod(distinct(slots * len(states) + targets), len(states))
        counts = np.bincount(slots, minlength=len(states) * table.most_points)
        nth = np.minimum(np.arange(max(counts.max(), 1))[:, None], counts - 1)
        own = np.arange(len(counts)) // table.most_points
        choices = np.where(counts > 0, np.append(targets, 0)[counts.cumsum() - counts + nth], own)
        self.steps = (choices - own).reshape(len(nth), len(states), -1)
        """By choice, state and points: how far along the axis it leads. Short lists repeat their end."""
        self.absent = np.where(counts > 0, 0, NEVER).reshape(len(states), -1)
        self.levels, self.circular = _levels(slots // table.most_points, targets, self.turns)

    def _with_forced_moves(self, slots: Ints, targets: Ints) -> tuple[Ints, Ints]:
        """Where a train's only moves are bad ones, the best goes to its own state or to the most like it."""
        table, offers = self.solo.table, self.solo.offers
        rows = self.solo.moves_from(self.states)
        rows = rows[self.solo.turns[table.target[rows]] == offers.reshape(-1)[table.slot[rows]]]
        forced = self.index[table.source[rows]] * table.most_points + table.points[rows] - 1
        lacking = ~np.isin(forced, slots)
        alike = [self.lookalikes(state)[0] for state in table.target[rows[lacking]]]
        return np.append(slots, forced[lacking]), np.append(targets, np.array(alike, int))

    def lookalikes(self, state: int) -> Ints:
        """A kept state itself; else the kept ones nearest in expected turns and in what each roll gains."""
        if self.index[state] >= 0:
            return self.index[state : state + 1]
        turns = self.solo.turns[state]
        gains = np.maximum(turns - self.solo.offers[state], 0)
        unlike = np.abs(self.turns - turns) + np.abs(self._gains - gains) @ self.solo.chances
        nearest: Ints = np.argsort(unlike[:-1].round(9), kind="stable")[:_LOOKALIKES]
        return nearest

    @cached_property
    def _gains(self) -> Floats:
        return np.maximum(self.turns[:, None] - self.solo.offers[self.states], 0)


def _levels(sources: Ints, targets: Ints, turns: Floats) -> tuple[Ints, bool]:
    """Number the states so that moves lead to lower levels, and say whether there are circles.

    If so, the moves that gain nothing and can be undone are left out of order.
    """
    in_order = turns[targets] < turns[sources]
    if len(turns) <= _FEW:
        leads = np.eye(len(turns), dtype=np.float32)
        leads[sources, targets] = 1
        for _ in range(len(turns).bit_length()):
            leads = np.sign(leads @ leads)
        in_order |= leads[targets, sources] == 0
    levels, before = np.zeros(len(turns), int), None
    while before is None or not np.array_equal(levels, before):
        before = levels.copy()
        np.maximum.at(levels, sources[in_order], levels[targets[in_order]] + 1)
    return levels, not in_order.all()


class Estimate(NamedTuple):
    turns: float
    exact: bool
    """False if the position lies outside the kept states."""


class Dispatch:
    """The solved product. Its states are numbered as the cells of an array with an axis for each train."""

    def __init__(self, axes: Sequence[Axis], exact: bool, report: Callable[[float], object]) -> None:
        # A restricted plan is good to a hundredth of a turn at best, so its last digits are not chased.
        self.axes, self._settled = axes, _ROUNDING if exact else 5e-5
        self.shape = tuple(len(axis.states) for axis in axes)
        self.chances, self.must_move = axes[0].solo.chances, axes[0].solo.must_move
        self._strides = [math.prod(self.shape[n + 1 :]) for n in range(len(axes))]
        # Driving the trains home one after another is a first answer, and with passing an upper bound.
        self.turns: Floats = sum(np.ix_(*(axis.turns for axis in axes)), np.zeros(self.shape)).reshape(-1)
        if len(axes) > 1:
            self._sweep(self.turns, self._improved, report)

    def cell(self, states: Sequence[int]) -> int:
        return sum(
            int(a.index[s]) * stride for a, s, stride in zip(self.axes, states, self._strides, strict=True)
        )

    def _sweep(
        self,
        values: Floats,
        update: Callable[[Ints], Floats],
        report: Callable[[float], object] = lambda share: None,
    ) -> None:
        """Update every state after those that it can move to. Without circles, once is enough."""
        levels = sum(np.ix_(*(axis.levels.astype(np.int16) for axis in self.axes)), np.int16(0)).reshape(-1)
        waves = np.split(np.argsort(levels, kind="stable"), np.bincount(levels).cumsum()[:-1])
        chunks = [wave[at : at + _CHUNK] for wave in waves for at in range(0, len(wave), _CHUNK)]
        chunks = [cells for chunk in chunks if len(cells := chunk[chunk != len(values) - 1])]
        while True:
            change = 0.0
            for done, cells in enumerate(chunks, 1):
                new = update(cells)
                change = max(change, np.abs(new / values[cells] - 1).max())
                values[cells] = new
                report(done / len(chunks))
            if change < self._settled or not any(axis.circular for axis in self.axes):
                return

    def _choices(self, cells: Ints) -> Iterator[tuple[Ints, Floats]]:
        """For each train and choice, by state and points: the state reached and its expected turns."""
        for axis, at, stride in zip(
            self.axes, np.unravel_index(cells, self.shape), self._strides, strict=True
        ):
            absent = axis.absent.take(at, axis=0)
            for steps in axis.steps:
                reached = cells[:, None] + steps.take(at, axis=0) * stride
                yield reached, self.turns.take(reached) + absent

    def _improved(self, cells: Ints) -> Floats:
        offers = np.full((len(cells), len(self.chances)), NEVER)
        for _, turns in self._choices(cells):
            np.minimum(offers, turns, out=offers)
        if not self.must_move:
            return with_passing(offers, self.chances, self.turns[cells] + _ROUNDING)
        possible = offers < NEVER
        forced: Floats = (1 + (offers * possible) @ self.chances) / (possible @ self.chances)
        return forced

    def following(self, cells: Ints) -> Ints:
        """By state and points, the state that best play leads to."""
        best = np.repeat(cells[:, None], len(self.chances), axis=1)
        lowest = np.full(best.shape, NEVER) if self.must_move else self.turns[best]
        for reached, turns in self._choices(cells):
            better = turns < lowest - _ROUNDING
            best, lowest = np.where(better, reached, best), np.where(better, turns, lowest)
        return best

    @cached_property
    def squared_turns(self) -> Floats:
        """The mean of the square of the turns to go: E[T²] = 2 E[T] − 1 + the mean of that one turn later."""
        squared = self.turns**2

        def update(cells: Ints) -> Floats:
            after = self.following(cells)
            moving = (after != cells[:, None]) * self.chances
            new: Floats = (2 * self.turns[cells] - 1 + (moving * squared[after]).sum(axis=1)) / moving.sum(
                axis=1
            )
            return new

        self._sweep(squared, update)
        return squared

    def estimate(self, states: Sequence[int]) -> Estimate:
        """The expected turns from any position. Outside the kept states, from those that are most like it."""
        alone = [float(axis.solo.turns[state]) for axis, state in zip(self.axes, states, strict=True)]
        if sum(turns > 0 for turns in alone) <= 1:
            return Estimate(sum(alone), True)
        if all(axis.index[state] >= 0 for axis, state in zip(self.axes, states, strict=True)):
            return Estimate(float(self.turns[self.cell(states)]), True)
        alike = [axis.lookalikes(state) for axis, state in zip(self.axes, states, strict=True)]
        surplus = sum(alone) - sum(
            axis.turns[near].mean() for axis, near in zip(self.axes, alike, strict=True)
        )
        return Estimate(
            float(self.turns.reshape(self.shape)[np.ix_(*alike)].mean() + _SLOPE * surplus), False
        )

    def variance(self, states: Sequence[int]) -> float:
        cells = np.ix_(*(axis.lookalikes(state) for axis, state in zip(self.axes, states, strict=True)))
        squared, turns = self.squared_turns.reshape(self.shape)[cells], self.turns.reshape(self.shape)[cells]
        return max(float((squared - turns**2).mean()), 0)

    def forecast(self, start: int) -> tuple[Floats, Ints, Ints, Floats]:
        """Best play from one state: the chance of arriving in each turn; and the states on the way, what
        follows them, and the turns spent in each on average.
        """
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
                return np.array(arrivals), cells, after, stay
            stay += share
            live = np.flatnonzero(share > 1e-22)
            moved = np.bincount(
                rows[live].reshape(-1), np.outer(share[live], self.chances).reshape(-1), len(cells)
            )
            share = moved + share * (1 - self.chances.sum())
