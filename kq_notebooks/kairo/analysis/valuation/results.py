"""What the cards on offer, the places in the order and a pound are worth, by simulation."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple, Self

import numpy as np

from ....core.checks import instance, whole_number
from ....core.errors import BadArgument
from ....core.text import Text, decimal, joined
from ...rules.cards import CARDS_TO_WIN, TRACK_PRICE, Card
from ...rules.state import Phase, State
from .network import Network, fitted
from .positions import Array, Positions, as_array
from .search import orders, picks
from .simulation import Simulation

_Z = NormalDist().inv_cdf(0.975)
_LEAST_POUND = 1e-4
"""The least that a pound counts for in chance of winning, so that prizes in pounds stay finite."""
_MOST_GAMES = 20_000
_GAMES = {2: 1000, 3: 500, 4: 250}


class Estimate(NamedTuple):
    value: float
    error: float
    """Half the width of the 95% interval."""

    @classmethod
    def _of(cls, samples: Array) -> Self:
        return cls(float(samples.mean()), float(_Z * samples.std(ddof=1) / np.sqrt(len(samples))))

    def _shown(self, scale: int = 100, digits: int = 1) -> str:
        return " ± ".join(decimal(scale * number, "en", digits) for number in self)


@dataclass(frozen=True, repr=False)
class Worth:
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
            lines.append(Text("kairo.valuation.card", card=card.words, gain=gain._shown()))
        for place, gain in enumerate(self.places[:-1]):
            prize = Estimate(self.prizes[place], self.prize_errors[place])._shown(scale=1)
            lines.append(Text("kairo.valuation.place", place=picking(place), gain=gain._shown(), prize=prize))
        lines.append(Text("kairo.valuation.pound", gain=self.pound._shown(digits=2)))
        return str(joined(lines, "\n  "))

    def _repr_png_(self) -> bytes:
        from ...drawing.worth import worth_png

        return worth_png(self)


def picking(place: int) -> Text:
    return Text(f"kairo.valuation.picking.{place + 1}")


def worth(
    state: State, seat: int | None = None, *, games: int | None = None, auctions: int = 1, seed: int = 0
) -> Worth:
    """What the offer and a pound are worth to ``seat``, by default the one that is to bid.

    Each case is played ``games`` times on the same shuffles, by players who follow the coach's network, and
    with nothing paid for this offer. After so many further ``auctions`` the network judges the position; the
    error bars leave out its own error. With ``auctions=7`` every game is played to its end.
    """
    if instance(state, State, "state").phase is not Phase.BID:
        raise BadArgument(Text("kairo.valuation.bad.phase"))
    seats = len(state.players)
    seat = state.seat if seat is None else whole_number(seat, "seat", 0, seats - 1)
    games = _GAMES[seats] if games is None else whole_number(games, "games", 10, _MOST_GAMES)
    auctions = whole_number(auctions, "auctions", 0, CARDS_TO_WIN - 1)
    seed = whole_number(seed, "seed", 0, 2**63)

    network, offer, spent = (
        fitted(seats),
        tuple(dict.fromkeys(state.offer)),
        min(TRACK_PRICE, state.players[seat].cash),
    )
    places = [_placed(network, state, seat, place, games) for place in range(seats)]
    own = np.arange(seats) == seat
    cases = [
        *(_taking(network, state, seat, card, games) for card in offer),
        *places,
        places[-1].paying(-TRACK_PRICE * own),
        places[0].paying(spent * own),
    ]
    wins = np.array([Simulation(network, state, case, seed).run(auctions)[:, seat] for case in cases])
    by_card, by_place, (richer, poorer) = np.split(wins, [len(offer), -2])
    ranked = np.argsort(-by_card.mean(1), kind="stable")
    gains = by_place - by_place[-1]
    pound = (richer - by_place[-1] + by_place[0] - poorer) / (TRACK_PRICE + spent)
    rate = max(pound.mean(), _LEAST_POUND)
    prizes = np.minimum.accumulate(gains.mean(1)).clip(0) / rate
    return Worth(
        seat,
        games,
        {offer[n]: Estimate._of(by_card[n] - by_card[ranked[-1]]) for n in ranked},
        tuple(map(Estimate._of, gains)),
        Estimate._of(pound),
        tuple(prizes.tolist()),
        tuple(Estimate._of(each).error for each in (gains - prizes[:, None] * pound) / rate),
    )


def _orders(seats: int, seat: int, place: int) -> Array:
    """Every order of picking that has this seat in this place."""
    return np.asarray(orders(seats)[orders(seats)[:, place] == seat])


def _placed(network: Network, state: State, seat: int, place: int, games: int) -> Positions:
    """The games' starts, if the seat picks in this place."""
    every = _orders(len(state.players), seat, place)
    return _shared_out(network, Positions.of(state), state.offer, every, games)


def _taking(network: Network, state: State, seat: int, card: Card, games: int) -> Positions:
    """The games' starts, if the seat picks first and takes this card."""
    seats, rest = len(state.players), list(state.offer)
    rest.remove(card)
    taken = as_array([card]) * (np.arange(seats) == seat)[:, None]
    now = Positions.of(state).dealt(taken[None], np.array([seat]))
    return _shared_out(network, now, rest, _orders(seats, seat, 0), games)


def _shared_out(
    network: Network, now: Positions, offer: Sequence[Card], every: Array, games: int
) -> Positions:
    now = now.repeated(len(every))
    cards = picks(network, now, np.tile(as_array(offer), (len(every), 1, 1)), every).cards
    return now.dealt(cards, every[:, 0]).at(np.arange(games) * len(every) // games)
