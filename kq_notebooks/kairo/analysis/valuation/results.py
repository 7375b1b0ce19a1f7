"""What the cards on offer, the places in the order and a pound are worth, by simulation."""

from dataclasses import dataclass
from math import hypot
from statistics import NormalDist
from typing import NamedTuple, Self

import numpy as np

from ....core.checks import instance, whole_number
from ....core.errors import BadArgument
from ....core.pictured import Pictured
from ....core.text import Text, decimal, joined
from ...rules.cards import CARDS_TO_WIN, TRACK_PRICE, Card
from ...rules.state import Phase, State
from .errors import gain_error
from .network import Network, fitted
from .positions import Array, Positions, as_array
from .search import after_picks, orders
from .simulation import Simulation

_Z = NormalDist().inv_cdf(0.975)
_LEAST_POUND = 1e-4
"""The least that a pound counts for in chance of winning, so that prizes in pounds stay finite."""
_MOST_GAMES = 20_000
_GAMES = {2: 1000, 3: 500, 4: 250}


class Estimate(NamedTuple):
    """The mean of many simulated games."""

    value: float
    error: float
    """Half the width of the 95% interval."""

    @classmethod
    def of(cls, samples: Array) -> Self:
        return cls(float(samples.mean()), float(_Z * samples.std(ddof=1) / np.sqrt(len(samples))))

    def widened(self, error: float) -> Self:
        """By an error from another source."""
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
    """With the luck of the games and the network's error. A gain for each pound was found from so many."""
    return Estimate.of(by_game).widened(_networks_error(pounds * by_game, judged) / pounds)


def _networks_error(by_game: Array, judged: float) -> float:
    """It counts for the share of games that the network judged. A case differs from itself by nothing."""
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
