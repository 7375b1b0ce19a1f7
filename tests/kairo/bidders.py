"""Auctions written briefly, and ``fixed_bidder`` inside the fast simulator."""

from dataclasses import replace

import numpy as np

from kq_notebooks.kairo.analysis.valuation.network import fitted
from kq_notebooks.kairo.analysis.valuation.positions import NEEDED, POUNDS, TRACKS, Positions
from kq_notebooks.kairo.analysis.valuation.simulation import Simulation
from kq_notebooks.kairo.rules.cards import CARDS_TO_WIN, TRACK_PRICE
from kq_notebooks.kairo.rules.state import Phase

from .positions import cards, position


def auction(players, offer, bids=None):
    """``bids`` are those of the earlier auctions."""
    so_far = len(players[0].built + players[0].row)
    auctions = tuple(bids or [(n, n + 1, n, n)[: len(players)] for n in range(so_far)])
    return replace(position(players), phase=Phase.BID, offer=cards(offer), auctions=auctions)


class FixedBidders(Simulation):
    def __init__(self, state, settings, seed):
        """``settings`` holds a bid and a price, by game and seat."""
        super().__init__(fitted(len(state.players)), state, Positions.of(state).repeated(len(settings)), seed)
        self.bids, self.prices = np.moveaxis(settings, 2, 0)

    def _bids(self, games, now, offers):
        return np.minimum(self.bids[games], now.cash)

    def _picks(self, games, now, offers, order):
        best_first = np.lexsort((-offers[..., POUNDS], offers[..., NEEDED] - offers[..., TRACKS]))
        each = np.arange(now.size)[:, None]
        return offers[each, best_first[each, order.argsort(1)]]

    def _builds(self, games, now):
        cheap = TRACK_PRICE * (now.missing - now.bonus_tracks) <= self.prices[games]
        return now.of_active(now.can_afford & (cheap | (now.built + 1 == CARDS_TO_WIN)))
