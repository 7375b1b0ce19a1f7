"""The model of an all-pay auction with a prize for each place, and the solver for its equilibrium.

The solver follows a path. Each player gets a bonus of ``taste × Σ log P(bid)``, so with a huge taste all bids
are equally likely. As it shrinks, the equilibrium moves along a smooth path, on which ``earnings +
shortfall`` is the same for all of a player's bids, and ``chance × shortfall = taste``. For two players this
is the central path of the linear program of an equivalent zero-sum game. For more it can turn back for a
while, so it is followed by its length and not by the taste.
"""

from collections.abc import Iterator, Sequence
from math import ceil, comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.progress import checkpoint

Array = NDArray[np.float64]

LOTS = 0.5 + np.array([-0.5, 0.5]) / np.sqrt(3)
"""Let each player's lot be uniform on [0, 1]. A prize is at most cubic in it, so these two points
(Gauss's rule) give its mean exactly."""
_CLOSE_ENOUGH, _GOOD_ENOUGH = 1e-9, 1e-7
"""Pounds that a deviation may still gain: what we aim for, and what we accept without trying again."""
_STRIDES = (0.9, 0.6, 0.25)
"""A long stride can miss a bend, or land on a closed loop. Then we try shorter ones, and check each."""
_SHORTEST_STRIDE = 1e-6
_PATIENCE = 200
"""Steps without a new lowest taste, after which we take ourselves to be on such a loop."""
_LOST = 0.9
"""If Newton's method asks for a greater relative change than this, the stride was too long."""
_HALVINGS = 70


class Auction:
    """An all-pay auction. Mixtures have a row for each player and a column for each bid from £0 up."""

    def __init__(self, prizes: Sequence[Sequence[float]], cash: Sequence[int]) -> None:
        self.prizes, self.cash, self.players = np.array(prizes, float), np.array(cash), len(cash)
        self.gaps = self.prizes[:, 0] - self.prizes[:, -1]
        by_rivals_beaten = self.prizes[:, ::-1]
        self._differences = [np.diff(by_rivals_beaten, k)[:, :1] for k in range(1, self.players)]
        self._rivals = 1 - np.eye(self.players)[:, :, None]
        own, rival = self.cash[:, None, None], self.cash[None, :, None]
        self.ties_won: Array = self._rivals * np.where(own == rival, LOTS[:, None, None, None], own < rival)
        """The share of equal bids that a player wins, by lot, player and rival."""

    def highest_bids(self) -> NDArray[np.int_]:
        """Bidding one's whole gap never beats £0, and nobody needs more than £1 over all the others."""
        limits = [max(0, min(cash, ceil(gap) - 1)) for cash, gap in zip(self.cash, self.gaps, strict=True)]
        return np.array([min(limit, sorted(limits)[-2] + 1) for limit in limits])

    def earnings(self, mixtures: Array) -> Array:
        """What each player expects from each bid, over the prize for last place."""
        return self.earnings_and_slopes(mixtures)[0]

    def earnings_and_slopes(self, mixtures: Array) -> tuple[Array, Array]:
        """The slopes, by lot, player, rival and bid, say how earnings grow with the chance to beat a rival.

        The expected prize is Σ Δᵏ·eₖ, where Δᵏ is the k-th difference of the prizes from last place up,
        and eₖ the sum of all products of k chances to beat a rival.
        """
        lower = mixtures.cumsum(axis=1) - mixtures
        beaten = self._rivals * lower + self.ties_won * mixtures  # by lot, player, rival and bid
        prize = np.zeros(beaten[:, 0].shape)  # by lot, player and bid
        slopes = np.zeros(beaten.shape)
        without_rival = np.ones(1)  # eₖ₋₁, of the rivals other than this one
        for k, difference in enumerate(self._differences, 1):
            slopes += difference[:, None] * without_rival
            with_rival = beaten * without_rival
            products = with_rival.sum(axis=2) / k
            prize += difference * products
            without_rival = products[:, :, None] - with_rival
        return prize.mean(axis=0) - np.arange(mixtures.shape[1]), slopes * self._rivals

    def gain(self, mixtures: Array) -> float:
        """The most that any one player could add to their payoff by bidding otherwise."""
        padded = np.pad(mixtures, ((0, 0), (0, 1)))
        earnings = self.earnings(padded)
        affordable = np.arange(padded.shape[1]) <= self.cash[:, None]
        best = earnings.max(axis=1, where=affordable, initial=-np.inf, keepdims=True)
        return float(((best - earnings) * padded).sum(axis=1).max())


class _Point(NamedTuple):
    """The arrays have a row for each kind of player and a column for each bid."""

    chances: Array
    shortfalls: Array
    taste: float

    def moved(self, change: Array) -> "_Point":
        """``change`` is relative, and lists the chances, the shortfalls and the taste in one row."""
        chances, shortfalls = 1 + change[:-1].reshape(2, *self.chances.shape)
        return _Point(self.chances * chances, self.shortfalls * shortfalls, self.taste * (1 + change[-1]))


def trace(auction: Auction) -> Array:
    """The mixtures at the end of the path, or the best found if the end is out of reach."""
    path = _Path(auction)
    end = path.end()
    # The path never quite ends, so bids that are not made still have a trace of a chance.
    tidy = np.where(end.chances * path.bids > 1e-3 * end.shortfalls, end.chances, 0)
    candidates: list[Array] = [
        (chances / chances.sum(axis=1, keepdims=True))[path.kind_of]
        for chances in (tidy, end.chances)
        if chances.any(axis=1).all()
    ]
    if not path.kind_of.any() and min(map(auction.gain, candidates)) > _GOOD_ENOUGH:
        candidates.append(bisect(auction))
    return min(candidates, key=lambda mixtures: max(auction.gain(mixtures), _GOOD_ENOUGH))


class _Path:
    """Players with the same cash and the same gaps between their prizes are of one kind, and bid alike."""

    def __init__(self, auction: Auction) -> None:
        traits = np.column_stack([auction.cash, (auction.prizes - auction.prizes[:, -1:]).round(9)])
        _, self._one_of_each, kind_of = np.unique(traits, axis=0, return_index=True, return_inverse=True)
        self._auction, self.kind_of = auction, kind_of.ravel()
        highest, kinds = auction.highest_bids()[self._one_of_each, None], len(self._one_of_each)
        self.bids = int(highest.max()) + 1
        self._open = np.arange(self.bids) <= highest  # by kind and bid
        self._below_highest = np.arange(self.bids) < highest

        # Which entries of the blocks in ``_matrix`` lie within the band, and their places in scipy's layout.
        size, self._band = 2 * kinds, 3 * kinds - 1
        bid, side, row, column = np.indices((self.bids, 3, size, size))
        rows, columns = bid * size + row, (bid + side - 1) * size + column
        self._kept = (columns >= 0) & (columns < self.bids * size) & (abs(rows - columns) <= self._band)
        self._places = (self._band + rows - columns)[self._kept], columns[self._kept]

    def end(self) -> _Point:
        counts = self._open.sum(axis=1, keepdims=True)
        taste = 10 * (1 + self._auction.gaps.max())
        start = _Point(self._open / counts, taste * counts * np.ones(self._open.shape), taste)
        ends = []
        for stride in _STRIDES:
            ends.append(self._furthest(start, stride))
            if self._gain(ends[-1]) < _GOOD_ENOUGH:
                break
        return min(ends, key=self._gain)

    def _furthest(self, start: _Point, stride: float) -> _Point:
        best, idle = start, 0
        for point in self._points(start, stride):
            checkpoint()
            idle += 1
            if point.taste < 0.99 * best.taste:
                best, idle = point, 0
            if best.taste * self.bids < _CLOSE_ENOUGH or idle > _PATIENCE:
                break
        return best

    def _gain(self, point: _Point) -> float:
        return self._auction.gain(point.chances[self.kind_of])

    def _on_path(self, point: _Point) -> bool:
        """Whether the gain is below taste × bids, as it is on the path but not past a missed bend."""
        return self._gain(point) < 2 * point.taste * self.bids + _CLOSE_ENOUGH

    def _points(self, point: _Point, longest: float) -> Iterator[_Point]:
        """A stride along the tangent, then Newton steps back to the path. If they fail, half a stride."""
        correction, tangent = self._newton(point)
        anchor, heading = point.moved(correction), -tangent
        stride, tries = longest, 0
        trusting = longest == _STRIDES[0]
        while stride > _SHORTEST_STRIDE:
            correction, tangent = self._newton(point)
            error = abs(correction).max()
            if error < longest / 3 and (trusting or self._on_path(point.moved(correction))):
                anchor, heading = point.moved(correction), tangent * np.sign(tangent @ heading)
                if tries < 2:
                    stride = min(longest, 1.5 * stride)
                yield anchor
            elif error < _LOST and tries < 4:
                point, tries = point.moved(correction), tries + 1
                continue
            else:
                stride /= 2
            point, tries = anchor.moved(stride * heading), 0

    def _newton(self, point: _Point) -> tuple[Array, Array]:
        """The shortest change that leads back to the path, and the path's direction of growing taste."""
        from scipy.linalg import solve_banded

        chances, shortfalls, taste = point
        earnings, slopes = self._auction.earnings_and_slopes(chances[self.kind_of])
        off_centre = np.where(self._open, taste / np.where(self._open, chances * shortfalls, 1) - 1, 0)
        # Two systems are solved together, along the first axis: for the step back, and for the tangent.
        shifts = np.stack([off_centre, self._open * (1 + off_centre)])  # by system, kind and bid
        levels = shortfalls * shifts
        levels[0] += earnings[self._one_of_each] + shortfalls
        wanted = np.diff(levels, append=0) * self._below_highest
        wanted[0] += ~self._below_highest * (1 - chances.sum(axis=1, keepdims=True))
        right = np.concatenate([np.zeros(wanted.shape), wanted], axis=1).T.reshape(-1, 2)

        matrix = self._matrix(point, slopes)
        solved = solve_banded((self._band, self._band), matrix, right, check_finite=False)
        changes = solved.reshape(self.bids, -1, 2).T[:, : len(chances)] * self._open
        step, tangent = np.column_stack([np.hstack([changes, shifts - changes]).reshape(2, -1), [0, 1]])
        tangent /= abs(tangent).max()
        return step - tangent * (step @ tangent) / (tangent @ tangent), tangent

    def _matrix(self, point: _Point, slopes: Array) -> Array:
        """For each bid and kind, the unknowns are the chance's relative change and the cumulative's change.

        One equation ties these two together. The other keeps the bid level with the next one up, or, at the
        highest bid, the sum of the chances at 1. So a bid touches only its neighbours: the matrix is banded.
        """
        n, eye = len(point.chances), np.eye(len(point.chances))
        both = np.stack([slopes, slopes * self._auction.ties_won]).mean(axis=1)[:, self._one_of_each]
        by_all, by_equal = both.transpose(0, 3, 1, 2) @ eye[self.kind_of]  # by bid, kind and rival's kind
        by_lower, by_own = by_all - by_equal, -point.shortfalls.T[:, :, None] * eye

        blocks = np.zeros((self.bids, 3, 2 * n, 2 * n))
        before, here, after = blocks.transpose(1, 0, 2, 3)
        # A block's first n rows are the first equation, and its first n columns the chances' changes.
        before[:, :n, n:], here[:, :n, n:] = -eye, eye
        here[:, :n, :n] = -np.where(self._open, point.chances, 1).T[:, :, None] * eye
        before[:, n:, n:], here[:, n:, n:], here[:, n:, :n] = by_lower, by_equal, by_own
        here[:-1, n:, n:] -= by_lower[1:]
        after[:-1, n:, n:], after[:-1, n:, :n] = -by_equal[1:], -by_own[1:]
        blocks[:, :, n:] *= self._below_highest.T[:, None, :, None]
        here[:, n:, n:] += ~self._below_highest.T[:, :, None] * eye

        banded = np.zeros((2 * self._band + 1, 2 * n * self.bids))
        banded[self._places] = blocks[self._kept]
        return banded


def bisect(auction: Auction) -> Array:
    """Solve for players who are all alike by bisection: slower than tracing, but it always converges."""
    low, high = 0.0, float(auction.gaps[0])
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        _, all_used = _filled(auction, middle)
        low, high = (middle, high) if all_used else (low, middle)
    chances, _ = _filled(auction, low)
    return np.tile(chances, (auction.players, 1))


def _filled(auction: Auction, payoff: float) -> tuple[Array, bool]:
    """From the highest bid down, the chance that brings each down to this payoff; and whether all is used."""
    from scipy.optimize import brentq

    prizes, rivals = (auction.prizes[0] - auction.prizes[0, -1]).tolist(), auction.players - 1
    chances, left = np.zeros(auction.highest_bids()[0] + 1), 1.0

    def surplus(chance: float, bid: int, left: float) -> float:
        terms = (
            prize * comb(rivals, ahead) * beats ** (rivals - ahead) * (1 - beats) ** ahead
            for beats in (left - chance * LOTS).tolist()
            for ahead, prize in enumerate(prizes)
        )
        return float(sum(terms) / len(LOTS) - bid - payoff)

    for bid in reversed(range(len(chances))):
        if surplus(left, bid, left) >= 0:
            chances[bid] = left
            return chances, True
        if surplus(0, bid, left) > 0:
            chances[bid] = brentq(surplus, 0, left, (bid, left), xtol=1e-16, disp=False)
            left -= chances[bid]
    return chances, False
