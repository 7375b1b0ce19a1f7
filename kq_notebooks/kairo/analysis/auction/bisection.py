"""The equilibrium of players who are all alike, by a method that cannot lose its way."""

from math import comb

import numpy as np

from .model import LOTS, Array, Auction

_HALVINGS = 70


def bisect(auction: Auction) -> Array:
    """Search for the payoff at which the chances of the bids just add up to 1."""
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
