"""What the network sees of a ledger. The board's numbers enter here, so corrected ones are heeded.

Each function yields the features of one subject from ``c``, the ledgers' columns. The divisors bring a
feature to about 1, and the other constants are rough guesses that the fit makes up for. The weights depend
on all of them, and on the order: after any change, fit again.
"""

from collections.abc import Iterator
from math import prod
from types import SimpleNamespace

import numpy as np
from numpy.typing import NDArray

from ...rules.board import Board
from ...rules.legality import DISCS
from ...rules.pieces import MONKS, NEIGHBOURS, RESOURCES, RING, SCORING_SPOTS, SHADY, SHEDS, SUNNY
from .ledger import BREWMASTER, BY_FERTILITY, BY_MONK, BY_RESOURCE, DUCATS, SHAPES, Ledgers

Array = NDArray[np.float32]
"""The last axis always runs over the ledgers."""

_SPOT_OF_WAY = [SCORING_SPOTS.index(disc.kind) for disc in DISCS]
"""For each way to use a disc, its scoring spot; below, the other spot of that pair."""
_PARTNER_OF_WAY = [SCORING_SPOTS.index(disc.kind.partner) for disc in DISCS]
_SUNNY_SPOTS = [sum(spot in SUNNY for spot in NEIGHBOURS[shed]) for shed in SHEDS]
_RINGS_BY_SUN = np.equal.outer((0, 3, 6), _SUNNY_SPOTS).astype(np.float32)
"""Sums over the sheds' rings in the shade, on the border and in the sun."""
_LOWEST = np.tri(len(RESOURCES), dtype=np.float32)
"""Sums the lowest marker, the lowest two, and so on."""


class Columns(SimpleNamespace):
    """The ledgers' entries by name."""

    def __init__(self, ledgers: Ledgers) -> None:
        rows, at = ledgers.T.astype(np.float32, order="C"), 0
        for name, shape in SHAPES.items():
            setattr(self, name, rows[at : at + prod(shape)].reshape(*shape, -1))
            at += prod(shape)


def features(board: Board, ledgers: Ledgers) -> tuple[Array, Array]:
    """The features, each scaled to about 1, and the points that are safe already."""
    c = Columns(ledgers)
    parts = (
        *_time(c),
        *_means(c),
        *_harvest(board, c),
        *_sheds(board, c),
        *_goals(board, c),
        *_cart(board, c),
    )
    barrels = c.barrel_points + c.barrels * c.barrels_card * board.numbers.card_barrel_points
    safe = barrels + (c.delivered * c.inn_values).sum(0)
    return np.concatenate([part.reshape(-1, len(ledgers)) for part in parts], dtype=np.float32), safe


def _column(*numbers: float) -> Array:
    return np.array(numbers, np.float32)[:, None]


def _time(c: Columns) -> Iterator[Array]:
    to_go = 1 - c.position / RING
    yield from (c.rounds_left <= _column(0, 1, 2), np.minimum(c.rounds_left + to_go, 7) / 3 - 1)
    yield from (to_go, to_go == 0, to_go * (c.rounds_left == 0), c.first)
    yield from (c.seats == _column(2, 4), c.expansion, c.rivals / 2, c.rivals == 0, c.rivals_behind / 2)
    yield from (c.hindmost / RING, c.leader / RING, np.clip(c.hindmost - c.position, -8, 8) / 8, c.wait / 2)
    yield from (c.fields_ahead / 15, c.monks_ahead / 4, c.barrel_spaces / 2, c.letters_ahead / 4)
    yield from (c.discs_ahead / 3, c.safe_discs / 2, c.to_disc / 6, c.next_letters, c.disc_rivals > 0)


def _means(c: Columns) -> Iterator[Array]:
    yield from (np.minimum(c.ducats, _column(4, 10, 60)) / _column(4, 10, 20), c.hand, c.played / 3)
    yield from (c.barrels_card, c.barrels / 4, c.planted / 8, c.unscored.sum(0) / 5 - 1)


def _harvest(board: Board, c: Columns) -> Iterator[Array]:
    """What the discs can still bring, and the production score now and after those."""
    end, unscored = board.numbers.track_end, c.unscored[_SPOT_OF_WAY]
    usable, pairs = unscored * (c.owned > 0), unscored * (1 - c.unscored[_PARTNER_OF_WAY])
    yields = c.yields * unscored[:, None]  # (way, yield, ledger)
    # The discs that the player can hope for, and the share of the open scoring spots that they would fill.
    discs = c.rounds_left * 5.5 / c.seats + 0.5 * c.discs_ahead + 0.4 * c.safe_discs
    share = np.minimum(1, discs / np.maximum(1, c.unscored.sum(0)))

    # The X spot takes one fertility only: the best, where a lagging marker's steps count for more.
    total = yields[BY_FERTILITY.stop :].sum(0)  # (yield, ledger)
    hoped = c.markers + share * total[:DUCATS]
    need = np.clip((hoped.mean(0) - hoped) / 10 + 0.7, 0.3, 1.3)
    steps, ducats = np.einsum("wrn,rn->wn", yields[:, :DUCATS], need), yields[:, DUCATS]
    worth = steps + 0.6 * ducats + 1.5 * yields[:, BREWMASTER]  # (way, ledger)
    best_x = _places(worth[BY_FERTILITY]) == 0
    total += np.einsum("wgn,wn->gn", yields[BY_FERTILITY], best_x.astype(np.float32))
    hoped = np.minimum(end, c.markers + share * total[:DUCATS])
    brewmaster = np.minimum(end, c.brewmaster + share * total[BREWMASTER])

    yield from (share, np.minimum(discs, 12) / 6, discs < 2, total[DUCATS:] / _column(30, 6))
    yield from (share * total[DUCATS] / 20, usable[BY_FERTILITY.stop :].sum(0) / 5, c.owned[BY_FERTILITY] / 4)
    yield from (unscored[0], pairs[0], (best_x * steps[BY_FERTILITY]).sum(0) / 10)
    yield from ((best_x * ducats[BY_FERTILITY]).sum(0) / 10, worth[BY_RESOURCE].max(0) / 10)
    yield from (ducats[BY_RESOURCE].max(0) / 8, ducats[BY_MONK].max(0) / 8)
    own_steps = yields[BY_RESOURCE, :DUCATS].sum(1)
    resources = _ranked(
        -hoped,
        *(c.markers / 10, hoped / 10, own_steps / 6, c.best_fertility / 5, c.owned[BY_RESOURCE] / 4),
        *(unscored[BY_RESOURCE], pairs[BY_RESOURCE], ducats[BY_RESOURCE] / 6),
    )
    yield resources
    room = c.room_by_monks * unscored[BY_MONK, None] / 3
    yield _ranked(
        worth[BY_MONK] + usable[BY_MONK] + unscored[BY_MONK],
        *(unscored[BY_MONK], usable[BY_MONK], pairs[BY_MONK], steps[BY_MONK] / 8, ducats[BY_MONK] / 8),
        *(yields[BY_MONK, BREWMASTER] / 2, room[:, 0], room[:, 1]),
    )
    yield from _production(board, c, resources[1] * 10, brewmaster)


def _places(keys: Array) -> NDArray[np.int8]:
    """0 for the greatest key, and so on; of equal keys the earlier comes first."""
    distinct = keys - _column(*range(len(keys))) / 1024
    return np.asarray((distinct[:, None] > distinct).sum(0, dtype=np.int8))


def _ranked(keys: Array, *facts: Array) -> Array:
    """The facts in the order of their keys, so that what is learnt of one kind of tile serves for all."""
    chosen = _places(keys) == np.arange(len(keys), dtype=np.int8)[:, None, None]
    return np.asarray(np.einsum("pkn,fkn->fpn", chosen.astype(np.float32), np.stack(facts)))


def _level(markers: Array, rate: Array) -> Array:
    """Where the markers, lowest first, would meet if the exchange knew fractions."""
    lowest, count = _LOWEST @ markers, _LOWEST.sum(1, keepdims=True)
    return np.asarray((((rate - 1) * lowest + lowest[-1]) / ((rate - 1) * count + len(RESOURCES))).min(0))


def _production(board: Board, c: Columns, hoped: Array, hoped_brewmaster: Array) -> Iterator[Array]:
    spots, rates, multipliers = np.array(board.exchanges, np.float32).T
    row = np.maximum(0, np.searchsorted(spots, c.brewmaster, "right") - 1)
    to_next_row = np.append(spots[1:], np.float32(np.inf))[row] - c.brewmaster
    bought, late = c.ducats / board.numbers.ducats_a_step, (c.rounds_left == 0) * c.position / RING
    level = _level(np.sort(c.markers, 0), rates[row]) + np.floor(bought) / len(RESOURCES)
    whole = np.floor(level + 0.01)
    yield from (
        c.brewmaster / 10,
        np.clip(c.brewmaster, -9, 1) / 5,
        1 / to_next_row,
        multipliers[row] / 2 - 2,
    )
    yield from (2 / rates[row], level / 8, np.maximum(0, level) * multipliers[row] / 30)
    yield from (
        late * np.maximum(0, whole) * multipliers[row] / 20,
        late * (level - whole),
        late * (bought % 1),
    )
    for further in 0, 6:
        rate, multiplier = (
            np.interp(hoped_brewmaster + further, spots, each).astype(np.float32)
            for each in (rates, multipliers)
        )
        level = _level(hoped, rate) + bought / len(RESOURCES)
        yield from (level / 8, np.maximum(0, level + further / 2) * multiplier / 30)
    yield np.asarray(hoped_brewmaster / 10)


def _nearness(c: Columns) -> Array:
    """How near each ring is to closing; 0 once it has."""
    return np.asarray((c.ring_tiles / 5) ** 2 * (c.ring_tiles < 6))


def _sheds(board: Board, c: Columns) -> Iterator[Array]:
    near, least = _nearness(c), c.ring_sums + 1.5 * (6 - c.ring_tiles)
    brewmaster = np.full_like(near, board.sheds[0].brewmaster)
    for below, shed in zip(board.sheds, board.sheds[1:], strict=False):
        brewmaster += np.clip((least - shed.least_sum) / 3 + 1, 0, 1) * (shed.brewmaster - below.brewmaster)
    for fact in near, c.ring_tiles == 5, c.ring_tiles == 6, near * brewmaster / 4, near * c.ring_sums / 12:
        yield _RINGS_BY_SUN @ fact.astype(np.float32)


def _goals(board: Board, c: Columns) -> Iterator[Array]:
    numbers = board.numbers
    lacking = np.stack(
        [
            (numbers.goal_brewmaster - c.brewmaster) / 3,
            np.maximum(0, numbers.goal_markers - c.markers).sum(0) / 5,
            numbers.goal_ones - c.owned[0],
            numbers.goal_fives - c.owned[4],
            c.unscored[-len(MONKS) :].sum(0),
            c.unscored[1 : -len(MONKS)].sum(0),
            2 * (numbers.goal_same_sheds - c.shed_types.max(0)),
            2 * (numbers.goal_different_sheds - np.minimum(1, c.shed_types).sum(0)),
            (numbers.track_end - c.markers.max(0)) / 4,
            2 * (numbers.goal_cards - c.played),
            (len(SUNNY) - c.planted[1]) / 1.5,
            (len(SHADY) - c.planted[0]) / 1.5,
            numbers.goal_kegs - c.delivered.sum(0),
        ]
    )
    due = (c.prizes * (lacking <= 0)).sum(0)
    yield from (due / 6, due * (c.rounds_left + c.barrel_spaces > 0) / 6, c.prizes / 4)
    yield c.prizes / 3 / (1 + np.maximum(0, lacking) / 2) ** 2 * (lacking > 0)


def _cart(board: Board, c: Columns) -> Iterator[Array]:
    first, second, third = board.inns
    at_first = np.minimum(c.load, c.cart < first)
    at_second = np.minimum(c.load - at_first, c.cart < second)
    cargo = np.stack([at_first, at_second, c.load - at_first - at_second])
    worth, way = (cargo * c.inn_values).sum(0), c.cart / third * (c.load > 0)
    points = np.array([place.cart_points for place in board.road], np.float32)[c.cart.astype(int)]
    loadable, drive = np.minimum(c.kegs, c.hay), (c.die_value + c.bonus) * (c.to_die > 0)
    yield from ((c.places + c.paid - c.kegs - c.hay) / 2, c.places / 4, c.paid, c.kegs / 2, c.hay / 2)
    yield from (loadable / 2, loadable > 0, loadable * (c.load == 0) / 2, c.load / 2, c.load > 0)
    yield from (worth / 8, way, worth * way / 8, points * c.load / 3, c.cart == 0, c.cart >= third)
    yield from (c.bonus / 3, c.inn_values[:2] / 3 - 1, c.delivered[:2] / 2, c.kegs_ahead / 4, c.hay_ahead / 4)
    yield from (
        c.to_die > 0,
        c.to_die / 8,
        drive / 6,
        c.die_rivals > 0,
        worth * (c.cart + drive >= third) / 8,
    )
    lying = c.storage >= 0
    yield from (lying, lying * np.take_along_axis(_nearness(c), c.storage.astype(int), 0))
