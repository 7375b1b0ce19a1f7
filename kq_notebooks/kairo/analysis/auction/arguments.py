"""Prizes, cash and bids as users give them, checked."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np

from ....core.checks import sequence, shown, whole_number
from ....core.errors import BadArgument
from ....core.text import Text
from ...rules.cards import SEATS
from .model import Array, Auction

MOST_CASH = 10_000
MOST_PRIZE = 1_000_000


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
            if not _is_number(weight) or not 0 <= weight <= 1e100:
                raise BadArgument(Text("kairo.auction.bad.weight", given=shown(weight)))
            mixture[_bid(bid, cash)] += weight
        if not mixture.any():
            raise BadArgument(Text("kairo.auction.bad.no_bids"))
        mixture /= mixture.sum()
    return mixtures


def _bid(given: Any, cash: int) -> int:
    """A spreadsheet's 7.0 is £7."""
    if not _is_number(given) or not 0 <= given <= cash or given % 1:
        raise BadArgument(Text("kairo.auction.bad.bid", cash=cash, given=shown(given)))
    return int(given)


def _prizes(row: tuple[Any, ...], players: int) -> list[float]:
    if len(row) != players:
        raise BadArgument(Text("kairo.auction.bad.places", players=players, n=len(row)))
    for prize in row:
        if not _is_number(prize) or not abs(prize) <= MOST_PRIZE:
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


def _is_number(given: object) -> bool:
    return isinstance(given, Real) and not isinstance(given, bool)
