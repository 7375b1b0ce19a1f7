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
