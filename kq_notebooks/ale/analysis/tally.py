"""The final score of a game on a real table."""

import os
from collections.abc import Iterable

from ...core.checks import instance, whole_number
from ..files.components import as_board
from ..rules.board import Board
from ..rules.pieces import RESOURCES, RING, Barrel, Card, Cargo, Goal, Spot
from ..rules.player import Player
from ..rules.scoring import Score, score
from .arguments import bad, most_places, on_the_road, whole_numbers

MOST_DUCATS = 999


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
    """One player's score with its parts, from the five markers as they stand before the exchange.

    The spots before spot 1 are 0, -1, -2 and so on. With the expansion, ``delivered`` is the kegs at each
    inn, ``value_tiles`` the numbers on the tiles at inns 1 and 2, ``cart`` the cart's place (0 is the
    monastery) and ``load`` the kegs on it.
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
        played=(Card.BARRELS,) * instance(barrels_card, bool, "barrels_card"),
        barrels=tuple(map(Barrel, Goal, [True] * large + [False] * small)),
    )
    return score(board, player)
