"""The auction as a game in itself: everyone pays their bid, and each place in the order has a prize."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

LOTS = 0.5 + np.array([-0.5, 0.5]) / np.sqrt(3)
"""Let each player's lot be uniform on [0, 1]. A prize is at most cubic in it, so these two points
(Gauss's rule) give its mean exactly."""


class Auction:
    """Mixtures are arrays with a row for each player and a column for each bid from £0 up."""

    def __init__(self, prizes: Sequence[Sequence[float]], cash: Sequence[int]) -> None:
        self.prizes, self.cash, self.players = np.array(prizes, float), np.array(cash), len(cash)
        self.gaps = self.prizes[:, 0] - self.prizes[:, -1]
        by_rivals_beaten = self.prizes[:, ::-1]
        self._differences = [np.diff(by_rivals_beaten, k)[:, :1] for k in range(1, self.players)]
        self._rivals = 1 - np.eye(self.players)[:, :, None]
        own, rival = self.cash[:, None, None], self.cash[None, :, None]
        self.ties_won: Array = self._rivals * np.where(own == rival, LOTS[:, None, None, None], own < rival)
        """By lot, player and rival."""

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
