"""What matters about one player's position, as a row of whole numbers: its *ledger*.

The parts are packed as 16-bit integers, in the order of ``SHAPES``. Most of them stay the same from one
position of a search to the next, and bytes can be cached and joined much faster than arrays.
"""

import struct
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...rules.board import Board, Space
from ...rules.pieces import (
    MONKS,
    NEIGHBOURS,
    PATTERNS,
    RESOURCES,
    RING,
    SCORING_SPOTS,
    SHEDS,
    SUNNY,
    Barrel,
    Card,
    Garden,
    Goal,
    Spot,
    Storage,
)
from ...rules.position import Lot, Phase, Player, Position

LETTERS = "ABC"
DUCATS, BREWMASTER = 5, 6
"""A yield is the steps for each of the five resources, then these."""
BY_FERTILITY, BY_RESOURCE, BY_MONK = slice(0, 5), slice(5, 10), slice(10, 14)
"""The 14 ways to use a disc, in the order of ``legality.DISCS``."""

SHAPES: dict[str, tuple[int, ...]] = {
    # The player
    "ducats": (),
    "markers": (5,),
    "brewmaster": (),
    "position": (),
    "first": (),
    "hand": (5,),
    "played": (),
    "barrels_card": (),
    "unscored": (10,),
    "shed_types": (5,),
    # The garden
    "yields": (14, 7),
    "owned": (14,),
    "room_by_monks": (4, 2),  # in the shade, in the sun
    "planted": (2,),
    "ring_tiles": (7,),
    "ring_sums": (7,),
    # The barrels
    "barrels": (),
    "barrel_points": (),
    "prizes": (13,),  # the points that each goal can still bring
    # The delivery
    "places": (),
    "kegs": (),
    "hay": (),
    "paid": (),
    "cart": (),
    "load": (),
    "bonus": (),
    "delivered": (3,),
    "inn_values": (3,),
    "storage": (7,),  # the ring that each storage tile lies in, or -1
    # The track ahead
    "best_fertility": (5,),
    "fields_ahead": (),
    "monks_ahead": (),
    "kegs_ahead": (),
    "hay_ahead": (),
    "barrel_spaces": (),
    "letters_ahead": (3,),
    "discs_ahead": (),
    "safe_discs": (),
    "to_disc": (),
    "next_letters": (3,),
    "disc_rivals": (),
    # The table
    "rounds_left": (),
    "seats": (),
    "expansion": (),
    "rivals": (),  # still on their way
    "rivals_behind": (),
    "hindmost": (),
    "leader": (),
    "wait": (),
    "to_die": (),
    "die_value": (),
    "die_rivals": (),
}
LEDGER = np.dtype([(name, np.int16, shape) for name, shape in SHAPES.items()])
Ledgers = NDArray[np.int16]
"""A ledger in each row."""

_CARDS, _STORAGE = tuple(Card), tuple(Storage)
_SIDE = tuple(int(spot in SUNNY) for spot in range(len(NEIGHBOURS)))


def ledger(state: Position, seat: int) -> bytes:
    """While a round's tiles are dealt, everybody counts as having finished the round before."""
    player, dealing = state.players[seat], state.phase is Phase.DEAL
    positions = [RING if dealing else each.position for each in state.players]
    position = positions.pop(seat)
    barrels = tuple(each.barrels for each in state.players)
    parts = (
        _player(player, position),
        _garden(player.garden),
        _barrels(barrels, seat, state.board.numbers.large_barrel, state.board.numbers.small_barrel),
        _delivery(state.board, player),
        _ahead(state.board.track, state.lots[position + 1 :], tuple(positions)),
        _table(state, seat, position, positions),
    )
    return b"".join(parts)


def _packed(*numbers: int) -> bytes:
    return struct.pack(f"{len(numbers)}h", *numbers)


def _player(player: Player, position: int) -> bytes:
    types = [shed.type for shed in player.sheds]
    return _packed(
        player.ducats,
        *player.markers,
        player.brewmaster,
        position,
        player.spot is Spot.FIRST and position == RING,
        *[card in player.hand for card in _CARDS],
        len(player.played),
        Card.BARRELS in player.played,
        *[kind not in player.discs for kind in SCORING_SPOTS],
        *map(types.count, range(len(PATTERNS))),
    )


@lru_cache(maxsize=1024)
def _garden(garden: Garden) -> bytes:
    yields, owned, room, planted = [0] * (14 * 7), [0] * 14, [0] * (4 * 2), [0, 0]
    for spot, tile in enumerate(garden):
        if not tile:
            continue
        planted[_SIDE[spot]] += 1
        if tile.fertility:
            resource = RESOURCES.index(tile.kind)
            for way in tile.fertility - 1, BY_RESOURCE.start + resource:
                owned[way] += 1
                yields[7 * way + (resource if _SIDE[spot] else DUCATS)] += tile.fertility
            continue
        monk = MONKS.index(tile.kind)
        way = BY_MONK.start + monk
        owned[way] += 1
        for near in NEIGHBOURS[spot]:
            if not (beside := garden[near]):
                room[2 * monk + _SIDE[near]] += 1
            elif beside.fertility:
                gain = RESOURCES.index(beside.kind) if _SIDE[near] else DUCATS
                yields[7 * way + gain] += beside.fertility
            else:
                yields[7 * way + BREWMASTER] += 1
    rings = [[tile.fertility for spot in NEIGHBOURS[shed] if (tile := garden[spot])] for shed in SHEDS]
    return _packed(*yields, *owned, *room, *planted, *map(len, rings), *map(sum, rings))


@lru_cache(maxsize=64)
def _barrels(barrels: tuple[tuple[Barrel, ...], ...], seat: int, large: int, small: int) -> bytes:
    own, gone = dict(barrels[seat]), [barrel.goal for each in barrels for barrel in each]
    prizes = [0 if goal in own else (large, small, 0)[gone.count(goal)] for goal in Goal]
    return _packed(len(own), sum(large if is_large else small for is_large in own.values()), *prizes)


def _delivery(board: Board, player: Player) -> bytes:
    delivery = player.delivery
    return _packed(
        delivery.places,
        *delivery.cargo,
        bool(delivery.paid),
        delivery.cart,
        delivery.load,
        delivery.bonus,
        *delivery.delivered,
        *[delivery.inn_value(board, inn) for inn in range(len(board.inns))],
        *[delivery.tiles.index(tile) if tile in delivery.tiles else -1 for tile in _STORAGE],
    )


@lru_cache(maxsize=256)
def _ahead(track: tuple[Space, ...], lots: tuple[Lot, ...], rivals: tuple[int, ...]) -> bytes:
    """A disc is safe if too few rivals can still reach it."""
    best, fields, monks = [0] * len(RESOURCES), 0, 0
    for lot in lots:
        for kind, fertility in lot.tiles:
            if fertility:
                resource = RESOURCES.index(kind)
                best[resource], fields = max(best[resource], fertility), fields + 1
            else:
                monks += 1
    here = RING - len(lots) - 1
    discs = [
        (space - here, track[space].letters, sum(rival < space for rival in rivals), lot.discs)
        for space, lot in enumerate(lots, here + 1)
        if lot.discs
    ]
    distance, next_letters, next_rivals, _ = discs[0] if discs else (0, "", 0, 0)
    return _packed(
        *best,
        fields,
        monks,
        sum(lot.cargo.kegs for lot in lots),
        sum(lot.cargo.hay for lot in lots),
        sum(space.kind == "barrel" for space in track[here + 1 :]),
        *[sum(letter in letters for _, letters, _, _ in discs) for letter in LETTERS],
        len(discs),
        sum(wanting < count for _, _, wanting, count in discs),
        distance,
        *[letter in next_letters for letter in LETTERS],
        next_rivals,
    )


def _table(state: Position, seat: int, position: int, rivals: list[int]) -> bytes:
    """A die that is about to be rolled counts as out of reach."""
    seats, rolling = len(state.players), state.phase is Phase.ROLL
    due = state.seat + rolling
    before = [state.players[(due + n) % seats].position for n in range((seat - due) % seats)]
    die = None if rolling or not state.die or position >= (state.die.space or RING) else state.die
    die_at = (die.space or RING) if die else 0
    return _packed(
        state.rounds - state.round + (state.phase is Phase.DEAL),
        seats,
        state.expansion,
        sum(rival < RING for rival in rivals),
        sum(rival < position for rival in rivals),
        min(rivals),
        max(rivals),
        sum(other < RING for other in before) if position < RING else 0,
        die_at - position if die else 0,
        die.value if die else 0,
        sum(rival < die_at for rival in rivals),
    )
