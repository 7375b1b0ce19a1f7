"""Turns the plain numbers that users give into a delivery board, or into a player's final score."""

import os
from collections.abc import Iterable
from itertools import product
from numbers import Integral

from ...core.checks import instance, is_number, sequence, shown, whole_number
from ...core.errors import BadArgument
from ...core.text import Text
from ..files.components import as_board
from ..rules.board import Board
from ..rules.delivery import INNS_WITH_A_SLOT, Delivery
from ..rules.pieces import RESOURCES, RING, Barrel, Card, Cargo, Goal, Spot, Storage
from ..rules.position import Player, Score, score

VALUE_TILES = tuple(tile for tile in Storage if tile.effect == "value")
BONUS_TILES = tuple(tile for tile in Storage if tile.effect == "bonus")
_MOST_POINTS = 100
MOST_DUCATS = 999


def bad(rule: str, /, **facts: object) -> BadArgument:
    return BadArgument(Text(f"ale.analysis.bad.{rule}", **facts))


def whole_numbers(given: object, name: str, count: int, least: int, most: int) -> tuple[int, ...]:
    if len(items := sequence(given, name)) != count:
        raise bad("count", name=name, count=count, n=len(items))
    return tuple(whole_number(item, f"{name}[{n}]", least, most) for n, item in enumerate(items))


def points(given: object, name: str) -> float:
    if not is_number(given) or not 0 <= given <= _MOST_POINTS:
        raise bad("points", name=name, most=_MOST_POINTS, given=shown(given))
    return float(given)


def most_places(board: Board) -> int:
    """Free storage places, once every tile is turned over."""
    return board.numbers.free_places + len(Storage)


def most_load(places: int) -> int:
    """The most kegs that can be loaded: each needs a place for its hay, and the paid place counts too."""
    return (places + 1) // 2


def can_be_loaded(board: Board, cart: int) -> bool:
    return 0 < cart < board.inns[-1]


def bonus_tiles(board: Board) -> dict[int, tuple[Storage, ...]]:
    """Each possible bonus to the die, with the tiles that make it."""
    choices = [(), *((tile,) for tile in BONUS_TILES), BONUS_TILES]
    return {sum(map(board.numbers.on, tiles)): tiles for tiles in choices}


def value_tile_layouts(board: Board) -> dict[tuple[int | None, ...], tuple[Storage | None, ...]]:
    """Each way for the value tiles to lie at the inns, by the numbers that they show."""
    return {
        tuple(board.numbers.on(tile) if tile else None for tile in tiles): tiles
        for tiles in product((None, *VALUE_TILES), repeat=INNS_WITH_A_SLOT)
        if all(tiles.count(tile) <= 1 for tile in VALUE_TILES)
    }


def on_the_road(
    board: Board, cart: int, load: int, delivered: Iterable[int], value_tiles: Iterable[int | None]
) -> Delivery:
    """Check the cart, its load and the inns, and make a delivery board with an empty storage."""
    cart = whole_number(cart, "cart", 0, len(board.road) - 1)
    load = whole_number(load, "load", 0, most_load(most_places(board)))
    if load and not can_be_loaded(board, cart):
        raise bad("empty_cart", cart=cart, last=board.inns[-1] - 1)
    kegs = whole_numbers(delivered, "delivered", len(board.inns), 0, board.numbers.kegs)
    laid, layouts = sequence(value_tiles, "value_tiles"), value_tile_layouts(board)
    if not all(each is None or isinstance(each, Integral) for each in laid) or laid not in layouts:
        raise bad("value_tiles", values=list(map(board.numbers.on, VALUE_TILES)), given=shown(value_tiles))
    values = (*layouts[laid], None)
    return Delivery(board.numbers.free_places, Cargo(), cart=cart, load=load, delivered=kegs, values=values)


def track(board: Board) -> range:
    """The spots of the production track."""
    numbers = board.numbers
    return range(min(*numbers.starts, numbers.start_brewmaster), numbers.track_end + 1)


def final_score(
    markers: Iterable[int],
    brewmaster: int,
    ducats: int = 0,
    *,
    large_barrels: int = 0,
    small_barrels: int = 0,
    barrels_card: bool = False,
    first_player: bool = False,
    delivered: Iterable[int] = (0, 0, 0),
    value_tiles: Iterable[int | None] = (None, None),
    stored_kegs: int = 0,
    cart: int = 0,
    load: int = 0,
    board: Board | str | os.PathLike[str] | None = None,
) -> Score:
    """One player's final score with its parts, for a game on a real table.

    Args:
        markers: The spots of wood, yeast, hops, water and barley before the exchange. The spots before
            spot 1 are 0, -1, -2 and so on.
        brewmaster: The brewmaster's spot.
        ducats: The money that is left.
        large_barrels: How many the player has.
        small_barrels: Likewise.
        barrels_card: Whether the card Barrels was played.
        first_player: Whether the figure ended on the first player's spot.
        delivered: The kegs at the three inns. This and the next four belong to the expansion.
        value_tiles: The numbers on the tiles at inns 1 and 2, or None where there is none.
        stored_kegs: The kegs in storage, the paid place included.
        cart: The cart's place on the road. The monastery is 0.
        load: The kegs on the cart.
        board: A board, or a folder with corrected numbers.

    Returns:
        The ``total`` of ``production``, ``barrels``, ``first_player``, ``inns``, ``storage`` and ``cart``,
        with the exchange's ``rate``, the ``multiplier``, and the ``markers`` in the end.

    Raises:
        KqError: The arguments describe no possible end of a game.

    >>> score = ale.final_score([18, 12, 9, 7, 3], brewmaster=10, ducats=10, large_barrels=2)
    >>> score.markers, score.production, score.total
    ((8, 8, 8, 8, 8), 32, 40.0)
    """
    board = as_board(board)
    first, *_, last = track(board)
    large = whole_number(large_barrels, "large_barrels", 0, len(Goal))
    small = whole_number(small_barrels, "small_barrels", 0, len(Goal))
    if large + small > len(Goal):
        raise bad("barrels", n=large + small, most=len(Goal))
    stored = Cargo(whole_number(stored_kegs, "stored_kegs", 0, most_places(board) + 1))
    player = Player(
        whole_number(ducats, "ducats", 0, MOST_DUCATS),
        whole_numbers(markers, "markers", len(RESOURCES), first, last),
        whole_number(brewmaster, "brewmaster", first, last),
        on_the_road(board, cart, load, delivered, value_tiles)._replace(stored=stored),
        position=RING,
        spot=Spot.FIRST if instance(first_player, bool, "first_player") else None,
        played=(Card.BARRELS,) if instance(barrels_card, bool, "barrels_card") else (),
        barrels=tuple(map(Barrel, Goal, [True] * large + [False] * small)),
    )
    return score(board, player)
