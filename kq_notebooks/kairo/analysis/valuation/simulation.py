"""Thousands of games at once, played by the network without search.

The rules are the engine's, but for one shortcut: a coin, not a draw, settles equal bids with equal cash.
"""

from copy import deepcopy

import numpy as np

from ...rules.cards import CARDS_TO_WIN, MOST_TRACKS
from ...rules.state import State
from .network import Network
from .positions import TRACKS, Array, Positions, as_array, odds
from .quick_bids import quick_bids
from .search import build_or_pass, picks

_PILE, _DISCARDS, _TURNED_UP, _TAKEN = range(4)
_SHUFFLE = np.uint32(2_891_336_453)
"""A congruential generator's multiplier. Each game shuffles by itself, whatever happens in the others."""


class Simulation:
    """Games that go on from positions whose unseen cards are those of ``state``.

    With the same seed, game n gets the same shuffles and the same luck in bidding.
    """

    def __init__(self, network: Network, state: State, positions: Positions, seed: int) -> None:
        self.network, self.positions = network, deepcopy(positions)
        self._rng = np.random.default_rng(seed)
        heaps = state.pile, state.discards, state.turned_up
        self.cards = as_array(card for heap in heaps for card in heap)
        self._kinds = np.eye(MOST_TRACKS + 1, dtype=np.float32)[self.cards[:, TRACKS]]
        places = np.array([_PILE, _DISCARDS, _TURNED_UP], np.int8).repeat([len(heap) for heap in heaps])
        self._places = np.tile(places, (positions.size, 1))
        """By game and card: where it lies."""
        self._heights = (self._luck(len(self.cards)) * 2**32).astype(np.uint32) | 1
        """By game and card. The highest in the pile is drawn. Being odd, no height is ever shuffled to 0."""
        self._going: Array = ~np.asarray(positions.won.any(1))

    def run(self, auctions: int = CARDS_TO_WIN) -> Array:
        """Each seat's share of the win, by game. The network judges those that need more auctions."""
        while self._going.any():
            building = self._going & ~self.positions.auction_due
            if building.any():
                self._turn(np.flatnonzero(building))
            elif auctions:
                self._auction(np.flatnonzero(self._going))
                auctions -= 1
            else:
                break
        built, cash = self.positions.built, self.positions.cash
        standing = built * (cash.max() + 1) + cash  # most cards, and then most cash
        winners = standing == standing.max(1, keepdims=True)
        shares = winners / winners.sum(1, keepdims=True)
        shares[self._going] = self.network.chances(self.positions.at(self._going))
        return np.asarray(shares)

    @property
    def unfinished(self) -> float:
        """The share of the games that have not come to their end."""
        return float(self._going.mean())

    def _luck(self, numbers: int) -> Array:
        return self._rng.random((self.positions.size, numbers))

    def _draw(self, games: Array, to: int) -> Array:
        places = self._places[games]
        if (empty := ~(places == _PILE).any(1)).any():
            places[empty[:, None] & (places == _DISCARDS)] = _PILE
            self._heights[games[empty]] *= _SHUFFLE
        top = (self._heights[games] * (places == _PILE)).argmax(1)
        places[np.arange(len(games)), top] = to
        self._places[games] = places
        pile, discards = (places == _PILE) @ self._kinds, (places == _DISCARDS) @ self._kinds
        self.positions.odds[games] = odds(pile, discards)
        return np.asarray(self.cards[top])

    def _turn(self, games: Array) -> None:
        came = (self._places[games] <= _DISCARDS).any(1)
        self.positions.turned_up[games[came]] += self._draw(games[came], _TURNED_UP)[:, TRACKS]
        now = self.positions.at(games)
        able = now.can_afford
        builds = np.where(came, self._builds(games, now), now.of_active(able))
        builders, after = games[builds], now.at(builds).after_building()
        self.positions.active[games] = now.passed().active
        self.positions.put(builders, after)
        places = self._places[builders]
        self._places[builders] = np.where(places == _TURNED_UP, _DISCARDS, places)
        self._going[builders[after.won.any(1)]] = False
        self._going[games[~came & ~able.any(1)]] = False

    def _builds(self, games: Array, now: Positions) -> Array:
        return build_or_pass(self.network, now)[0]

    def _auction(self, games: Array) -> None:
        offers = np.stack([self._draw(games, _TAKEN) for _ in range(self.positions.seats)], 1)
        now = self.positions.at(games)
        bids = self._bids(games, now, offers)
        now = now.paying(bids)
        order = np.lexsort((self._luck(now.seats)[games], now.cash, -bids))
        self.positions.put(games, now.dealt(self._picks(games, now, offers, order), order[:, 0]))

    def _picks(self, games: Array, now: Positions, offers: Array, order: Array) -> Array:
        return picks(self.network, now, offers, order).cards

    def _bids(self, games: Array, now: Positions, offers: Array) -> Array:
        return quick_bids(self.network, now, offers, self._luck(now.seats)[games])
