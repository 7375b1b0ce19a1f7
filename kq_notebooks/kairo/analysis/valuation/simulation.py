"""Plays thousands of games at once, to estimate what cards, places in the order and a pound are worth.

The network plays, without search. The rules are the engine's, except that a coin settles equal bids with
equal cash.
"""

from copy import deepcopy
from dataclasses import dataclass
from math import hypot
from statistics import NormalDist
from typing import NamedTuple, Self

import numpy as np

from ....core.checks import instance, whole_number
from ....core.errors import BadArgument
from ....core.pictured import Pictured
from ....core.progress import checkpoint
from ....core.text import Text, decimal, joined
from ...rules.cards import CARDS_TO_WIN, MOST_TRACKS, TRACK_PRICE, Card
from ...rules.state import Phase, State
from .bidding import quick_bids
from .network import Network, fitted, gain_error
from .positions import TRACKS, Array, Positions, as_array, odds
from .search import after_picks, build_or_pass, orders, picks

_PILE, _DISCARDS, _TURNED_UP, _TAKEN = range(4)
_SHUFFLE = np.uint32(2_891_336_453)
"""A congruential generator's multiplier. Each game shuffles by itself, whatever happens in the others."""
_Z = NormalDist().inv_cdf(0.975)
_LEAST_POUND = 1e-4
"""The least that a pound counts for in chance of winning, so that prizes in pounds stay finite."""
_MOST_GAMES = 20_000
_GAMES = {2: 1000, 3: 500, 4: 250}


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
            checkpoint()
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


class Estimate(NamedTuple):
    """The mean of many simulated games."""

    value: float
    error: float
    """Half the width of the 95% interval."""

    @classmethod
    def of(cls, samples: Array) -> Self:
        return cls(float(samples.mean()), float(_Z * samples.std(ddof=1) / np.sqrt(len(samples))))

    def widened(self, error: float) -> Self:
        """Add an error from another source."""
        return self._replace(error=hypot(self.error, error))

    def shown(self, scale: int = 100, digits: int = 1) -> str:
        return " ± ".join(decimal(scale * number, "en", digits) for number in self)


@dataclass(frozen=True, repr=False)
class Worth(Pictured):
    """Gains in one seat's chance of winning, where 0.01 is one percentage point."""

    seat: int
    games: int
    cards: dict[Card, Estimate]
    """Picking first and taking this card, over taking the worst. The best card comes first."""
    places: tuple[Estimate, ...]
    """Picking first, second, …, over picking last. The first also begins the building."""
    pound: Estimate
    """One pound more, from games in which the last to pick has £10 more, or the first £10 less."""
    prizes: tuple[float, ...]
    """The places in pounds, for ``equilibrium``. None is above an earlier one, or below zero."""
    prize_errors: tuple[float, ...]

    def __repr__(self) -> str:
        lines = [Text("kairo.valuation.heading", seat=self.seat, n=self.games)]
        for card, gain in self.cards.items():
            lines.append(Text("kairo.valuation.card", card=card.words, gain=gain.shown()))
        for place, gain in enumerate(self.places[:-1]):
            prize = Estimate(self.prizes[place], self.prize_errors[place]).shown(scale=1)
            lines.append(Text("kairo.valuation.place", place=picking(place), gain=gain.shown(), prize=prize))
        lines.append(Text("kairo.valuation.pound", gain=self.pound.shown(digits=2)))
        return str(joined(lines, "\n  "))


def picking(place: int) -> Text:
    return Text(f"kairo.valuation.picking.{place + 1}")


def worth(
    state: State, seat: int | None = None, *, games: int | None = None, auctions: int = 1, seed: int = 0
) -> Worth:
    """Estimate what the cards on offer, picking first and a pound are worth, in chance of winning.

    Each case is played many times on the same shuffles, by players who follow the coach's network, and with
    nothing paid for this offer.

    Args:
        state: A position in which bids are due.
        seat: Whose chance is meant; by default that of the seat that is to bid.
        games: How often each case is played: by default 1,000 times for two players, 500 for three and 250
            for four.
        auctions: After so many further auctions the network judges the position, and the error bars include
            its own error. With 7, every game is played to its end, and only luck is left in them.
        seed: The same seed gives the same result.

    Returns:
        The gains from the ``cards``, the ``places`` and a ``pound``, each with its ``value`` and ``error``;
        and the places as ``prizes`` in pounds, for ``equilibrium``. It draws itself in a cell.

    Raises:
        KqError: There is no offer to bid for, or a number is out of range.

    >>> match = kq.Match("kairo", ["Anna", "Ben"])
    >>> match.play("draw savanna 0 £3")
    >>> match.play("draw river 3 £7")
    >>> found = kairo.worth(match.state, games=50)
    >>> list(found.cards), found.prizes[0] > 0
    ([<river 3 £7>, <savanna 0 £3>], True)
    """
    if instance(state, State, "state").phase is not Phase.BID:
        raise BadArgument(Text("kairo.valuation.bad.phase"))
    seats = len(state.players)
    seat = state.seat if seat is None else whole_number(seat, "seat", 0, seats - 1)
    games = _GAMES[seats] if games is None else whole_number(games, "games", 10, _MOST_GAMES)
    auctions = whole_number(auctions, "auctions", 0, CARDS_TO_WIN - 1)
    seed = whole_number(seed, "seed", 0, 2**63)

    network, offer = fitted(seats), tuple(dict.fromkeys(state.offer))
    spent = min(TRACK_PRICE, state.players[seat].cash)
    places = [_placed(network, state, seat, place, games) for place in range(seats)]
    own = np.arange(seats) == seat
    cases = [
        *(_taking(network, state, seat, card, games) for card in offer),
        *places,
        places[-1].paying(-TRACK_PRICE * own),
        places[0].paying(spent * own),
    ]
    simulations = [Simulation(network, state, case, seed) for case in cases]
    # Each of these arrays has a row for each case and a column for each game.
    wins = np.array([simulation.run(auctions)[:, seat] for simulation in simulations])
    judged = max(simulation.unfinished for simulation in simulations)
    by_card, by_place, (richer, poorer) = np.split(wins, [len(offer), -2])
    ranked = np.argsort(-by_card.mean(1), kind="stable")
    gains = by_place - by_place[-1]
    pound = (richer - by_place[-1] + by_place[0] - poorer) / (TRACK_PRICE + spent)
    rate = max(pound.mean(), _LEAST_POUND)
    prizes = np.minimum.accumulate(gains.mean(1)).clip(0) / rate
    # A prize is a ratio of two means. Its error is that of the games' deviations from this ratio.
    deviations = (gains - prizes[:, None] * pound) / rate
    return Worth(
        seat,
        games,
        {offer[n]: _gain(by_card[n] - by_card[ranked[-1]], judged) for n in ranked},
        tuple(_gain(gain, judged) for gain in gains),
        _gain(pound, judged, pounds=TRACK_PRICE + spent),
        tuple(prizes.tolist()),
        tuple(
            Estimate.of(deviation).widened(_networks_error(gain, judged) / rate).error
            for deviation, gain in zip(deviations, gains, strict=True)
        ),
    )


def _gain(by_game: Array, judged: float, pounds: int = 1) -> Estimate:
    """A mean gain, with the errors of luck and network. A gain per pound was measured over ``pounds``."""
    return Estimate.of(by_game).widened(_networks_error(pounds * by_game, judged) / pounds)


def _networks_error(by_game: Array, judged: float) -> float:
    """The network's error, for the share of games that it judged. A case compared with itself has none."""
    return judged * gain_error(float(by_game.mean())) if by_game.any() else 0


def _orders(seats: int, seat: int, place: int) -> Array:
    """Every order of picking that has this seat in this place."""
    return np.asarray(orders(seats)[orders(seats)[:, place] == seat])


def _placed(network: Network, state: State, seat: int, place: int, games: int) -> Positions:
    """The games' starts, if the seat picks in this place."""
    every = _orders(len(state.players), seat, place)
    return _evenly(after_picks(network, Positions.of(state), state.offer, every), games)


def _taking(network: Network, state: State, seat: int, card: Card, games: int) -> Positions:
    """The games' starts, if the seat picks first and takes this card."""
    seats, rest = len(state.players), list(state.offer)
    rest.remove(card)
    taken = as_array([card]) * (np.arange(seats) == seat)[:, None]
    now = Positions.of(state).dealt(taken[None], np.array([seat]))
    return _evenly(after_picks(network, now, rest, _orders(seats, seat, 0)), games)


def _evenly(positions: Positions, games: int) -> Positions:
    return positions.at(np.arange(games) * positions.size // games)
