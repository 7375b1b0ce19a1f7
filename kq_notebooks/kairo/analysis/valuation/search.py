"""Looking ahead from many positions at once, with every seat choosing what is best for itself."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from ...rules.cards import MOST_TRACKS, Card
from .network import Network
from .positions import Array, Positions, as_array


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


def orders(seats: int) -> Array:
    """Every order of so many things, sorted."""
    return np.array(list(permutations(range(seats))))


class Picks(NamedTuple):
    cards: Array
    """By position and seat: the card taken."""
    chances: Array


def picks(network: Network, positions: Positions, offers: Array, order: Array, cards: int = 0) -> Picks:
    """What the seats take, if each picks what is best for it in view of the later picks.

    ``offers`` are cards by position, or the same for all; ``order`` has the seats by position and place.
    If there are fewer cards than seats, the first seats have already picked.
    """
    size, left = positions.size, offers.shape[-2]
    offers = np.broadcast_to(offers, (size, left, 3))
    ways = orders(left)  # by way and place: the card that is taken
    each = np.arange(size)[:, None, None]
    shares = np.zeros((size, len(ways), positions.seats, 3), np.int8)  # cards by position, way and seat
    shares[each, np.arange(len(ways))[:, None], order[:, None, -left:]] = offers[:, ways]
    dealt = positions.repeated(len(ways)).dealt(np.concatenate(shares), order[:, 0].repeat(len(ways)))
    chances = outlook(network, dealt, cards).reshape(size, len(ways), -1)  # by position, way and seat

    # Ways that differ only in the last picks are neighbours. From the last seat with a choice back to the
    # first, each keeps the one that it likes best of every such group, until one way is left.
    best = np.tile(np.arange(len(ways)), (size, 1, 1))
    for choices in range(2, left + 1):
        groups = best.reshape(size, -1, choices)
        own = chances[each, groups, order[:, -choices, None, None]]
        best = np.take_along_axis(groups, own.argmax(2)[..., None], 2)
    return Picks(shares[each, best][:, 0, 0], chances[each, best][:, 0, 0])


def after_picks(
    network: Network, now: Positions, offer: Sequence[Card], every_order: Array, cards: int = 0
) -> Positions:
    """From one position, one for each of these orders, in which the offer has been shared out."""
    now = now.repeated(len(every_order))
    taken = picks(network, now, as_array(offer), every_order, cards).cards
    return now.dealt(taken, first=every_order[:, 0])
