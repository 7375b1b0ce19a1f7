"""The public functions for a single auction, ``equilibrium`` and ``best_response``, and their arguments."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from ...core.checks import is_number, sequence, shown, whole_number
from ...core.errors import BadArgument
from ...core.pictured import Pictured
from ...core.text import Text
from ..rules.cards import SEATS, STARTING_CASH
from .auction_solver import Array, Auction, trace

EXACT = 1e-6
"""An equilibrium counts as exact if no deviation gains this many pounds."""
_LEVEL = 1e-9

Prizes = Iterable[float] | Iterable[Iterable[float]]
Bids = Iterable[int] | Mapping[int, float]
MOST_CASH = 10_000
MOST_PRIZE = 1_000_000


@dataclass(frozen=True, repr=False, eq=False)
class Equilibrium(Pictured):
    """An auction's equilibrium, in pounds. Every field but ``gain`` has an entry for each player."""

    strategies: tuple[Array, ...]
    """The chances of bidding £0, £1, £2, … up to the player's cash."""
    payoffs: tuple[float, ...]
    """The expected prize, less the expected bid."""
    gain: float
    """The most that any one player could add to their payoff by bidding otherwise."""
    prizes: tuple[tuple[float, ...], ...]
    cash: tuple[int, ...]

    @property
    def mean_bids(self) -> tuple[float, ...]:
        """What each player bids on average."""
        return tuple(float(strategy @ np.arange(len(strategy))) for strategy in self.strategies)

    @property
    def verdict(self) -> Text:
        if self.gain < EXACT:
            return Text("kairo.auction.exact")
        return Text("kairo.auction.best_found", gain=f"{self.gain:.6f}")

    def __repr__(self) -> str:
        bids, payoffs = (list(map(pounds, sums)) for sums in (self.mean_bids, self.payoffs))
        return f"<{Text('kairo.auction.equilibrium', verdict=self.verdict, bids=bids, payoffs=payoffs)}>"


@dataclass(frozen=True, repr=False, eq=False)
class BestResponse(Pictured):
    """What each bid earns against the given rivals, in pounds."""

    bid: int
    """The bid that earns most; the lowest, if several do."""
    payoffs: Array
    """The expected prize less the bid, for £0, £1, £2, … up to your cash."""

    @property
    def payoff(self) -> float:
        """What the best bid earns."""
        return float(self.payoffs[self.bid])

    @property
    def verdict(self) -> Text:
        return Text("kairo.auction.response", bid=self.bid, payoff=pounds(self.payoff))

    def __repr__(self) -> str:
        return f"<{self.verdict}>"


def pounds(amount: float) -> Text:
    """Write an amount, rounded so that the solver's last digits cannot tip a half penny either way."""
    amount = round(float(amount), 6)
    return Text("kairo.auction.loss" if amount <= -0.005 else "kairo.auction.pounds", amount=abs(amount))


def equilibrium(prizes: Prizes, cash: int | Sequence[int] = STARTING_CASH) -> Equilibrium:
    """How two to four players should mix their bids, if everybody pays and ties go as in the game.

    Of several equilibria, this is the one that spreads the bids evenly where it can, treats like players
    alike, and never bids all that first place is worth over last.

    Args:
        prizes: What picking first, second, … is worth in pounds; or one such list for each player.
        cash: One whole sum for all, or one for each player. Of equal bids, the poorer player's wins.

    Returns:
        For each player the ``strategies`` (the chances of bidding £0, £1, …), ``mean_bids`` and ``payoffs``;
        and the most that anybody could ``gain`` by bidding otherwise. It draws itself in a cell.

    Raises:
        KqError: There are not two to four prizes, they rise from place to place, or ``cash`` does not fit.

    >>> found = kairo.equilibrium(prizes=[4, 0], cash=[100, 99])
    >>> found.strategies[0][:6].round(3).tolist()
    [0.25, 0.25, 0.25, 0.25, 0.0, 0.0]
    >>> [round(payoff) for payoff in found.payoffs]
    [0, 1]
    """
    auction = read_auction(prizes, cash)
    found = trace(auction)
    mixtures = np.pad(found, ((0, 0), (0, auction.cash.max() + 1 - found.shape[1])))
    payoffs = auction.prizes[:, -1] + (found * auction.earnings(found)).sum(axis=1)
    return Equilibrium(
        tuple(mixture[: most + 1] for mixture, most in zip(mixtures, auction.cash, strict=True)),
        tuple(payoffs.tolist()),
        auction.gain(found),
        tuple(map(tuple, auction.prizes.tolist())),
        tuple(auction.cash.tolist()),
    )


def best_response(
    bids: Bids | Sequence[Bids], prizes: Sequence[float], cash: int | Sequence[int] = STARTING_CASH
) -> BestResponse:
    """Your best bid, if each rival's is drawn at random from ``bids``.

    Args:
        bids: A list such as ``[3, 7, 7]``, or weights such as ``{3: 1, 7: 2}``; or one for each rival.
        prizes: What picking first, second, … is worth to you. There are as many players as prizes.
        cash: One whole sum for all, or one for each player, yours first.

    Returns:
        The lowest ``bid`` that earns most, its ``payoff``, and the ``payoffs`` of £0, £1, … up to your cash.
        It draws itself in a cell.

    Raises:
        KqError: A bid is not whole pounds that its rival can pay, or ``prizes`` or ``cash`` do not fit.

    >>> kairo.best_response([0, 3, 3, 20], prizes=[12, 0])
    <The best response is £4, with an expected payoff of £5.00>
    """
    auction = read_auction(prizes, cash)
    payoffs = auction.prizes[0, -1] + auction.earnings(read_rivals(bids, auction))[0, : auction.cash[0] + 1]
    return BestResponse(int(np.argmax(payoffs >= payoffs.max() - _LEVEL)), payoffs)


def read_auction(prizes: object, cash: object) -> Auction:
    given = _listed(prizes, "prizes")
    if len(given) not in SEATS:
        raise BadArgument(Text("kairo.auction.bad.players", n=len(given)))
    rows = [_listed(row, "prizes") for row in given] if all(map(_is_list, given)) else [given] * len(given)
    purses = _listed(cash, "cash") if _is_list(cash) else (cash,) * len(rows)
    if len(purses) != len(rows):
        raise BadArgument(Text("kairo.auction.bad.purses", players=len(rows), n=len(purses)))
    purses = tuple(whole_number(purse, "cash", 0, MOST_CASH) for purse in purses)
    return Auction([_prizes(row, len(rows)) for row in rows], purses)


def read_rivals(bids: object, auction: Auction) -> Array:
    """The mixtures of everybody but the first player, whose row stays empty."""
    given = bids if isinstance(bids, Mapping) else _listed(bids, "bids")
    rivals = auction.players - 1
    one_for_each = isinstance(given, tuple) and given and all(map(_is_list, given))
    each = given if one_for_each else (given,) * rivals
    if len(each) != rivals:
        raise BadArgument(Text("kairo.auction.bad.rivals", rivals=rivals, n=len(each)))
    mixtures = np.zeros((auction.players, auction.cash.max() + 1))
    for mixture, cash, own in zip(mixtures[1:], auction.cash[1:].tolist(), each, strict=True):
        weights = own.items() if isinstance(own, Mapping) else [(bid, 1) for bid in _listed(own, "bids")]
        for bid, weight in weights:
            if not is_number(weight) or not 0 <= weight <= 1e100:
                raise BadArgument(Text("kairo.auction.bad.weight", given=shown(weight)))
            mixture[_bid(bid, cash)] += weight
        if not mixture.any():
            raise BadArgument(Text("kairo.auction.bad.no_bids"))
        mixture /= mixture.sum()
    return mixtures


def _bid(given: Any, cash: int) -> int:
    """Check one bid. A spreadsheet's 7.0 counts as £7."""
    if not is_number(given) or not 0 <= given <= cash or given % 1:
        raise BadArgument(Text("kairo.auction.bad.bid", cash=cash, given=shown(given)))
    return int(given)


def _prizes(row: tuple[Any, ...], players: int) -> list[float]:
    if len(row) != players:
        raise BadArgument(Text("kairo.auction.bad.places", players=players, n=len(row)))
    for prize in row:
        if not is_number(prize) or not abs(prize) <= MOST_PRIZE:
            raise BadArgument(Text("kairo.auction.bad.prize", most=MOST_PRIZE, given=shown(prize)))
    for place, (earlier, later) in enumerate(pairwise(row), 1):
        if later > earlier:
            facts = {"place": place, "next": place + 1, "earlier": str(earlier), "later": str(later)}
            raise BadArgument(Text("kairo.auction.bad.rising", **facts))
    return [float(prize) for prize in row]


def _listed(given: object, name: str) -> tuple[Any, ...]:
    return sequence(given.tolist() if isinstance(given, np.ndarray) else given, name)


def _is_list(given: object) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str | bytes)
