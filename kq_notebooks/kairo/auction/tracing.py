"""Finds an equilibrium by letting the players' taste for variety fade away.

Pay each player a bonus of ``taste × Σ log P(bid)``. With a huge taste, all bids are equally likely. As it
shrinks, the equilibrium moves along a smooth path, on which ``earnings + shortfall`` is the same for all of
a player's bids, and ``chance × shortfall = taste``. For two players this is the central path of the linear
program of an equivalent zero-sum game. For more it can turn back for a while, so it is followed by its
length and not by the taste.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .model import Array, Auction

_CLOSE_ENOUGH = 1e-9
"""Pounds that a deviation may still gain at the end of the path."""
_STEPS = 3000
_ON_PATH, _LOST = 0.25, 0.9
"""Bounds on the largest relative change that Newton's method asks for."""
_LONGEST_STRIDE, _SHORTEST_STRIDE = 0.9, 1e-6


class _Point(NamedTuple):
    chances: Array
    shortfalls: Array
    taste: float

    def moved(self, change: Array) -> "_Point":
        """``change`` is relative, and lists the chances, the shortfalls and the taste in one row."""
        chances, shortfalls = 1 + change[:-1].reshape(2, *self.chances.shape)
        return _Point(self.chances * chances, self.shortfalls * shortfalls, self.taste * (1 + change[-1]))


def trace(auction: Auction) -> Array:
    """The mixtures at the end of the path, or the best on the way if the end is out of reach."""
    best = None
    for point in _Path(auction).points():
        if best is None or point.taste < best.taste:
            best = point
        if point.taste * point.chances.shape[1] < _CLOSE_ENOUGH:
            break
    assert best is not None
    used = np.where(best.chances * best.chances.shape[1] > 1e-3 * best.shortfalls, best.chances, 0)
    candidates = [
        each / each.sum(axis=1, keepdims=True) for each in (used, best.chances) if each.any(1).all()
    ]
    return min(candidates, key=lambda mixtures: max(auction.gain(mixtures), 100 * _CLOSE_ENOUGH))


class _Path:
    def __init__(self, auction: Auction) -> None:
        self._auction, highest = auction, auction.highest_bids()[:, None]
        bids = np.arange(highest.max() + 1)
        self._open, self._below_highest = bids <= highest, bids < highest
        kinds = np.column_stack([auction.prizes - auction.prizes[:, -1:], auction.cash])
        alike = (kinds[:, None] == kinds).all(axis=2)
        self._mean_of_alike = alike / alike.sum(axis=1, keepdims=True)
        size = 2 * auction.players
        bid, side, row, column = np.indices((len(bids), 3, size, size))
        rows, columns = bid * size + row, (bid + side - 1) * size + column
        self._band = 3 * auction.players - 1
        self._kept = (columns >= 0) & (columns < len(bids) * size) & (abs(rows - columns) <= self._band)
        self._places = (self._band + rows - columns)[self._kept], columns[self._kept]

    def points(self) -> Iterator[_Point]:
        """A stride along the tangent, then Newton's method back to the path; if that fails, half the stride."""
        counts, taste = self._open.sum(axis=1, keepdims=True), 10 * (1 + self._auction.gaps.max())
        point = _Point(self._open / counts, taste * counts * np.ones(self._open.shape), taste)
        correction, heading = self._newton(point)
        anchor, stride, tries = (point, correction, -heading), _LONGEST_STRIDE, 0
        heading = -heading
        yield point
        for _ in range(_STEPS):
            correction, tangent = self._newton(point)
            tangent *= np.sign(tangent @ heading)
            error = abs(correction).max()
            if error < _ON_PATH:
                yield point.moved(correction)
                anchor, heading = (point, correction, tangent), tangent
                stride = min(_LONGEST_STRIDE, stride * (1.5 if tries < 2 else 1))
            elif error < _LOST and tries < 4:
                point, tries = point.moved(correction), tries + 1
                continue
            elif (stride := stride / 2) < _SHORTEST_STRIDE:
                return
            start, correction, tangent = anchor
            point, tries = start.moved(correction + stride * tangent * (1 + correction)), 0

    def _newton(self, point: _Point) -> tuple[Array, Array]:
        """The shortest change that leads back to the path, and the path's direction.

        The unknowns are each chance's relative change and the change in the cumulative chances.
        In those, a bid touches only its neighbours, so the system is banded.
        """
        from scipy.linalg import solve_banded

        (chances, shortfalls, taste), n = point, self._auction.players
        bids, eye = chances.shape[1], np.eye(n)
        earnings, slopes = self._auction.earnings_and_slopes(chances)
        by_equal = (slopes * self._auction.ties_won).mean(axis=0).transpose(2, 0, 1)
        by_lower = slopes.mean(axis=0).transpose(2, 0, 1) - by_equal
        by_own = -shortfalls.T[:, :, None] * eye

        blocks = np.zeros((bids, 3, 2 * n, 2 * n))
        before, here, after = blocks.transpose(1, 0, 2, 3)
        before[:, :n, n:], here[:, :n, n:] = -eye, eye
        here[:, :n, :n] = -np.where(self._open, chances, 1).T[:, :, None] * eye
        before[:, n:, n:], here[:, n:, n:], here[:, n:, :n] = by_lower, by_equal, by_own
        here[:-1, n:, n:] -= by_lower[1:]
        after[:-1, n:, n:], after[:-1, n:, :n] = -by_equal[1:], -by_own[1:]
        blocks[:, :, n:] *= self._below_highest.T[:, None, :, None]
        here[:, n:, n:] += ~self._below_highest.T[:, :, None] * eye

        off_centre = np.where(self._open, taste / np.where(self._open, chances * shortfalls, 1) - 1, 0)
        shifts = np.stack([off_centre, self._open * (1 + off_centre)])
        levels = shortfalls * shifts
        levels[0] += earnings + shortfalls
        wanted = np.diff(levels, append=0) * self._below_highest
        wanted[0] += ~self._below_highest * (1 - chances.sum(axis=1, keepdims=True))
        right = np.concatenate([np.zeros(wanted.shape), wanted], axis=1).T.reshape(-1, 2)

        banded = np.zeros((2 * self._band + 1, len(right)))
        banded[self._places] = blocks[self._kept]
        solved = solve_banded((self._band, self._band), banded, right, check_finite=False)
        changes = self._mean_of_alike @ solved.reshape(bids, 2 * n, 2).T[:, :n] * self._open
        at_this_taste, tangent = np.column_stack(
            [np.hstack([changes, shifts - changes]).reshape(2, -1), [0, 1]]
        )
        tangent /= abs(tangent).max()
        return at_this_taste - tangent * (at_this_taste @ tangent) / (tangent @ tangent), tangent
