"""The three sealed-bid auctions: who pays what, and what theory bids."""

import random
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ....kairo.analysis.auction import equilibrium

K = TypeVar("K")

RULES = "all_pay", "first_price", "second_price"
MOST_POUNDS = 100


class Outcome(NamedTuple):
    has_won: bool
    paid: int
    rivals: list[int]
    """Their bids, the highest first."""


def outcomes(bids: Mapping[K, int], rule: str, size: int, rng: random.Random) -> dict[K, Outcome]:
    """The bidders are drawn into groups, and lots break ties.

    Those who are left over meet copies of others' bids, so that everybody has equally many rivals.
    """
    order, found = rng.sample(list(bids), len(bids)), {}
    for start in range(0, len(order), size):
        members = order[start : start + size]
        copies = rng.sample(order[:start], min(start, size - len(members)))
        ranked = sorted(
            rng.sample([*members, *copies], len(members) + len(copies)), key=lambda each: -bids[each]
        )
        for member in members:
            rivals = [bids[other] for other in ranked if other != member]
            has_won = member == ranked[0]
            found[member] = Outcome(has_won, _price(rule, has_won, bids[member], rivals), rivals)
    return found


def _price(rule: str, has_won: bool, bid: int, rivals: list[int]) -> int:
    if rule == "all_pay":
        return bid
    if not has_won:
        return 0
    return bid if rule == "first_price" else max(rivals, default=0)


def common_theory(rule: str, prize: int, size: int) -> NDArray[np.float64]:
    """How often an equilibrium makes each bid from £0 to the prize.

    At the first price all bid a pound less than the prize: more gains nothing, and less never wins.
    """
    if rule == "all_pay":
        return np.asarray(equilibrium([prize] + [0] * (size - 1)).strategies[0][: prize + 1])
    shares = np.zeros(prize + 1)
    shares[prize - 1 if rule == "first_price" else prize] = 1
    return shares


def private_theory(rule: str, value: float, most: int, size: int) -> float:
    """The equilibrium bid where values are spread evenly from 0 to ``most``, and bids need not be whole."""
    if rule == "second_price":
        return value
    shaded = value * (size - 1) / size
    return shaded if rule == "first_price" else shaded * (value / most) ** (size - 1)
