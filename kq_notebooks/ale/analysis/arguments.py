"""A delivery board from the plain numbers that users give."""

from collections.abc import Iterable
from itertools import product
from numbers import Integral, Real

from ...core.checks import sequence, shown, whole_number
from ...core.errors import BadArgument
from ...core.text import Text
from ..rules.board import Board
from ..rules.delivery import INNS_WITH_A_SLOT, Delivery
from ..rules.pieces import Cargo, Storage

VALUE_TILES = tuple(tile for tile in Storage if tile.effect == "value")
BONUS_TILES = tuple(tile for tile in Storage if tile.effect == "bonus")
_MOST_POINTS = 100


def bad(rule: str, /, **facts: object) -> BadArgument:
    return BadArgument(Text(f"ale.analysis.bad.{rule}", **facts))


def whole_numbers(given: object, name: str, count: int, least: int, most: int) -> tuple[int, ...]:
    if len(items := sequence(given, name)) != count:
        raise bad("count", name=name, count=count, n=len(items))
    return tuple(whole_number(item, f"{name}[{n}]", least, most) for n, item in enumerate(items))


def points(given: object, name: str) -> float:
    if isinstance(given, bool) or not isinstance(given, Real) or given < 0 or not given <= _MOST_POINTS:
        raise bad("points", name=name, most=_MOST_POINTS, given=shown(given))
    return float(given)


def most_places(board: Board) -> int:
    """Free storage places, once every tile is turned over."""
    return board.numbers.free_places + len(Storage)


def most_load(places: int) -> int:
    """Each keg needs its hay beside it, and the paid place helps."""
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
    """With an empty storage."""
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
