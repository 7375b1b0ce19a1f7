"""Looking ahead from many positions at once, with every seat choosing what is best for itself."""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from ...rules.cards import MOST_TRACKS
from .network import Network
from .positions import Array, Positions


def outlook(network: Network, positions: Positions, cards: int) -> Array:
    """Chances by position and seat, looking so many turned-up cards ahead, but not past an auction."""
    if not cards or positions.auction_due.all():
        return network.chances(positions)
    stops, chances = positions.auction_due, np.empty(positions.cash.shape)
    if stops.any():
        chances[stops] = network.chances(positions.at(stops))
    going = positions.at(~stops)
    drawn = going.repeated(MOST_TRACKS + 1)
    drawn.turned_up[:] += np.tile(np.arange(MOST_TRACKS + 1), going.size)
    _, after = build_or_pass(network, drawn, cards - 1)
    chances[~stops] = np.einsum("pc,pcs->ps", going.odds, after.reshape(-1, MOST_TRACKS + 1, going.seats))
    return chances


def build_or_pass(network: Network, positions: Positions, cards: int = 0) -> tuple[Array, Array]:
    """Whether the active seat, having turned up its card, builds; and everybody's chances after that."""
    able = positions.of_active(positions.can_afford)
    buyers = positions.at(able)
    both = outlook(network, Positions.joined(positions.passed(), buyers.after_building()), cards)
    chances, building = both[: positions.size], both[positions.size :]
    builds = able.copy()
    builds[able] = buyers.of_active(building) >= buyers.of_active(chances[able])
    chances[builds] = building[builds[able]]
    return builds, chances


@cache
def orders(seats: int) -> Array:
    """Every order of so many things, sorted."""
    return np.array(list(permutations(range(seats))))


class Picks(NamedTuple):
    cards: Array
    """By position and seat: the card taken."""
    chances: Array


def picks(network: Network, positions: Positions, offers: Array, order: Array, cards: int = 0) -> Picks:
    """What the seats take from each position's offer. If it is short, the first seats have picked."""
    (size, left, _), each = offers.shape, np.arange(positions.size)[:, None, None]
    ways = orders(left)
    shares = np.zeros((size, len(ways), positions.seats, 3), np.int8)
    shares[each, np.arange(len(ways))[:, None], order[:, None, -left:]] = offers[:, ways]
    dealt = positions.repeated(len(ways)).dealt(np.concatenate(shares), order[:, 0].repeat(len(ways)))
    chances = outlook(network, dealt, cards).reshape(size, len(ways), -1)
    best = np.tile(np.arange(len(ways)), (size, 1, 1))
    for choices in range(2, left + 1):
        best = best.reshape(size, -1, choices)
        own = chances[each, best, order[:, -choices, None, None]]
        best = np.take_along_axis(best, own.argmax(2)[..., None], 2)
    return Picks(shares[each, best][:, 0, 0], chances[each, best][:, 0, 0])
