"""The best use of a given number of drives, and what each storage tile adds to it."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...core.checks import whole_number
from ...core.game import put
from ...core.pictured import Pictured
from ...core.text import Text
from ..files.components import as_board
from ..rules.actions import Action, Load, Plain
from ..rules.board import Board
from ..rules.delivery import INNS_WITH_A_SLOT, Delivery
from ..rules.pieces import Cargo, Storage
from .arguments import bad, bonus_tiles, most_places, on_the_road, points, whole_numbers
from .model import Model

MOST_DRIVES = 30
_MOST_ON_OFFER = 4
_DIGITS = 9
"""Choices that differ only by rounding errors are equal."""


class TileWorth(NamedTuple):
    """What a storage tile that is won now adds to the expected points: used, or turned into a place."""

    effect: float | None
    """None if the rules do not let it be used now."""
    place: float
    inn: int | None = None
    """The better inn for a value tile, from 1."""


class Step(NamedTuple):
    """What to do up to and including one drive.

    The ``actions`` put ``load`` kegs on the cart and lead to the plan ``then``. The ``expected_points`` are
    those at the end of the game.
    """

    actions: tuple[Action, ...]
    load: int
    expected_points: float
    then: "DeliveryPlan"

    def __repr__(self) -> str:
        actions = ", ".join(map(str, self.actions)) or Text("ale.analysis.nothing")
        return f"<{Text('ale.analysis.step', actions=actions, points=self.expected_points)}>"


@dataclass(frozen=True, repr=False)
class DeliveryPlan(Pictured):
    """The best play for the ``drives`` that are left, from ``plan_deliveries``. It draws itself in a cell."""

    drives: int
    delivery: Delivery
    model: Model

    @property
    def expected_points(self) -> float:
        """At the end, for the inns, the cart, the storage and the barrel, less what the paid place costs."""
        return self.model.value(self.drives, self.delivery)

    def step(self, roll: int) -> Step:
        """The best play when the die shows ``roll``.

        Returns:
            The ``actions``, the kegs that they ``load``, their ``expected_points``, and the plan ``then``.

        Raises:
            KqError: The die has no such face, or no drive is left.

        >>> ale.plan_deliveries(5, places=6).step(4).then.step(2)
        <take keg, take hay, drive, load 3: 14.57 VP expected>
        """
        return max(self._steps(roll), key=lambda step: round(step.expected_points, _DIGITS))

    def loads(self, roll: int) -> dict[int, float]:
        """What each choice at the gate is worth when the die shows ``roll``.

        Returns:
            For each number of kegs that can be loaded in this drive, the expected points at the end.

        Raises:
            KqError: The die has no such face, or no drive is left.

        >>> loads = ale.plan_deliveries(5, places=6).loads(4)
        >>> {kegs: round(points, 2) for kegs, points in loads.items()}
        {0: 15.77, 1: 7.59, 2: 11.12}
        """
        steps = sorted(self._steps(roll), key=lambda step: (step.load, step.expected_points))
        return {step.load: step.expected_points for step in steps}

    @cached_property
    def tiles(self) -> dict[str, TileWorth]:
        """By name, what each storage tile that is not yet in use adds as an ``effect`` and as a ``place``.

        >>> tile = ale.plan_deliveries(6).tiles["large-bonus"]
        >>> round(tile.effect, 2), round(tile.place, 2)
        (3.84, 5.81)
        """
        delivery = self.delivery
        used = *delivery.values, *bonus_tiles(self.model.board)[delivery.bonus]
        place = self._gain(delivery._replace(places=delivery.places + 1))
        worths = {}
        for tile in (tile for tile in Storage if tile not in used):
            effect, inn = max(self._uses(tile), key=lambda use: use[0], default=(None, None))
            worths[tile.value] = TileWorth(effect, place, inn)
        return worths

    def _steps(self, roll: int) -> Iterator[Step]:
        model = self.model
        steps = whole_number(roll, "roll", 1, model.board.numbers.die_faces) + self.delivery.bonus
        if not self.drives:
            raise bad("no_drive")
        for takes, cost, stocked in model.takings(self.delivery, model.offer):
            for loads, after in model.journeys(stocked, steps):
                then = DeliveryPlan(self.drives - 1, after, model)
                actions: tuple[Action, ...] = *takes, Plain.DRIVE, *map(Load, loads)
                yield Step(actions, sum(loads), then.expected_points - cost, then)
            then = DeliveryPlan(self.drives - 1, stocked, model)
            yield Step(takes, 0, then.expected_points - cost, then)

    def _gain(self, changed: Delivery, cost: float = 0) -> float:
        gain = self.model.value(self.drives, changed) - cost - self.expected_points
        return round(gain, _DIGITS) or 0.0  # never -0.0

    def _uses(self, tile: Storage) -> Iterator[tuple[float, int | None]]:
        model, delivery, number = self.model, self.delivery, self.model.board.numbers.on(tile)
        match tile.effect:
            case "bonus":
                yield self._gain(delivery._replace(bonus=delivery.bonus + number)), None
            case "value":
                for inn in (inn for inn in range(INNS_WITH_A_SLOT) if not delivery.values[inn]):
                    yield self._gain(delivery._replace(values=put(delivery.values, inn, tile))), inn + 1
            case "drive":
                yield from ((self._gain(after), None) for _, after in model.journeys(delivery, number))
            case _:
                takings = model.takings(delivery, Cargo(1, 1))
                yield from ((self._gain(after, cost), None) for takes, cost, after in takings if takes)

    @property
    def words(self) -> Text:
        return Text("ale.analysis.plan", n=self.drives, points=self.expected_points)

    def __repr__(self) -> str:
        return f"<{self.words}>"


def plan_deliveries(
    drives: int,
    *,
    offer: Iterable[int] = (1, 1),
    paid_place: float | None = None,
    barrel: float = 0,
    places: int | None = None,
    stored: Iterable[int] = (1, 1),
    cart: int = 0,
    load: int = 0,
    bonus: int = 0,
    delivered: Iterable[int] = (0, 0, 0),
    value_tiles: Iterable[int | None] = (None, None),
    board: Board | str | os.PathLike[str] | None = None,
) -> DeliveryPlan:
    """The exact best play for a player who will stop on the coachman's die so many more times.

    Each time the die is rolled afresh and seen. The player then stores any of the kegs and hay on offer, and
    drives or declines. The arguments from ``places`` on are the position, by default the start of a game.

    Args:
        drives: The stops on the die that are left, from 0 to 30.
        offer: The kegs and the hay that can be taken before each drive, up to 4 of each.
        paid_place: What the ducats for the paid storage place are worth in points. None never uses it.
        barrel: The points for meeting the goal of delivered kegs.
        places: The free storage places, full or empty.
        stored: The kegs and the hay on them.
        cart: The cart's place on the road. The monastery is 0.
        load: The kegs on the cart.
        bonus: What the player's tiles add to each roll.
        delivered: The kegs at the three inns.
        value_tiles: The numbers on the tiles at inns 1 and 2, or None where there is none.
        board: A board, or a folder with corrected numbers.

    Returns:
        A plan, with ``expected_points``, ``step(roll)``, ``loads(roll)`` and the worth of the ``tiles``.

    Raises:
        KqError: The arguments describe no possible position.

    >>> ale.plan_deliveries(5, places=6)
    <Plan for 5 drives: 15.77 VP expected>
    """
    board = as_board(board)
    drives = whole_number(drives, "drives", 0, MOST_DRIVES)
    free = board.numbers.free_places
    places = free if places is None else whole_number(places, "places", free, most_places(board))
    cargo = Cargo(*whole_numbers(stored, "stored", len(Cargo()), 0, most_places(board)))
    if sum(cargo) > places:
        raise bad("overfull", n=sum(cargo), places=places)
    bonus = whole_number(bonus, "bonus", 0, max(bonus_tiles(board)))
    if bonus not in bonus_tiles(board):
        raise bad("bonus", bonuses=sorted(bonus_tiles(board)), given=bonus)
    model = Model(
        board,
        Cargo(*whole_numbers(offer, "offer", len(Cargo()), 0, _MOST_ON_OFFER)),
        None if paid_place is None else points(paid_place, "paid_place"),
        points(barrel, "barrel"),
    )
    road = on_the_road(board, cart, load, delivered, value_tiles)
    return DeliveryPlan(drives, road._replace(places=places, stored=cargo, bonus=bonus), model)
