"""The delivery planner: the best use of a given number of drives, solved by backward induction."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.caching import cached_until_full
from ...core.checks import whole_number
from ...core.game import put
from ...core.pictured import Pictured
from ...core.text import Text
from ..files.components import as_board
from ..rules.actions import Action, Load, Plain, Take
from ..rules.board import Board
from ..rules.delivery import INNS_WITH_A_SLOT, Delivery
from ..rules.pieces import Cargo, Piece, Storage
from ..rules.position import delivery_points
from .arguments import bad, bonus_tiles, most_load, most_places, on_the_road, points, whole_numbers

Values = NDArray[np.float64]
"""The expected points beyond those banked: a row for each state of the road, a column for each storage."""
MOST_DRIVES = 30
_MOST_ON_OFFER = 4
_DIGITS = 9
"""Choices that differ only by rounding errors are equal."""


class Taking(NamedTuple):
    takes: tuple[Take, ...]
    cost: float
    after: Delivery


class Model(NamedTuple):
    board: Board
    offer: Cargo
    """What may be taken before each drive."""
    paid_place: float | None
    """What its ducats are worth in points; None if it is never used."""
    barrel: float

    def banked(self, delivery: Delivery) -> float:
        """The points that no drive can take away."""
        at_inns, _, _ = delivery_points(self.board, delivery)
        meets_goal = sum(delivery.delivered) >= self.board.numbers.goal_kegs
        return at_inns + (self.barrel if meets_goal else 0)

    def takings(self, delivery: Delivery, offer: Cargo) -> Iterator[Taking]:
        """Every way to store some of the offer, the largest first."""
        for free in map(Cargo._make, product(*(range(count, -1, -1) for count in offer))):
            if sum(free) > delivery.room:
                continue
            takes, after = tuple(Take(piece) for piece in Piece for _ in range(free.of(piece))), delivery
            for take in takes:
                after = after.storing(take.piece, False)
            yield Taking(takes, 0, after)
            for piece in Piece:
                if self.paid_place is not None and not delivery.paid and free.of(piece) < offer.of(piece):
                    yield Taking((*takes, Take(piece, True)), self.paid_place, after.storing(piece, True))

    def journeys(self, delivery: Delivery, steps: int) -> Iterator[tuple[tuple[int, ...], Delivery]]:
        """Every way to drive so far: what is loaded each time the gate asks, and the outcome."""
        halted, left = delivery.driven(self.board, steps)
        if not (left and halted.loadable):
            if left < steps:
                yield (), halted
            return
        for kegs in range(halted.loadable, 0, -1):
            for later, after in self.journeys(halted.loaded(kegs), left):
                yield (kegs, *later), after
        if left < steps:
            yield (0,), halted

    def value(self, drives: int, delivery: Delivery) -> float:
        """The expected final points under best play, before the next roll is known."""
        fixed = Delivery(delivery.places, values=delivery.values, bonus=delivery.bonus)
        table = _table(self, fixed, max(delivery.load, most_load(delivery.places)))
        to_come = table.values(drives)[table.row(delivery), table.column(delivery)]
        return self.banked(delivery) + float(to_come)


class _Table:
    """The values of all states with the same tiles in use.

    The road and the storage meet only at the gate, so the rules are asked about each of them alone.
    """

    def __init__(self, model: Model, fixed: Delivery, heaviest: int) -> None:
        board, self._bonus = model.board, fixed.bonus
        self._faces, self._goal = board.numbers.die_faces, board.numbers.goal_kegs if model.barrel else 0
        self._shape = len(board.road), heaviest + 1, self._goal + 1
        roads = [
            fixed._replace(cart=cart, load=load, delivered=(0, 0, kegs))
            for cart, load, kegs in product(*map(range, self._shape))
        ]
        stores = [
            fixed._replace(stored=Cargo(kegs, hay), paid=paid)
            for kegs in range(fixed.places + 1)
            for hay in range(fixed.places + 1 - kegs)
            for paid in (None, *Piece)
        ]
        self._columns = {(store.stored, store.paid): n for n, store in enumerate(stores)}

        # For each row: the row one place further on, and the points that entering it banks.
        ahead = [road.driven(board, 1)[0] for road in roads]
        self._ahead = np.array([self.row(road) for road in ahead])
        self._gains = np.subtract([*map(model.banked, ahead)], [*map(model.banked, roads)])[:, None]

        # For each load: the columns that can give it, and the columns that they then become.
        self._loadings = []
        for kegs in range(1, heaviest + 1):
            able = [store for store in stores if store.loadable >= kegs]
            before, after = [*map(self.column, able)], [self.column(store.loaded(kegs)) for store in able]
            self._loadings.append((kegs, before, after))

        # For each piece on offer: the ways to store it, each as where every column leads, and its cost.
        self._takings: list[list[tuple[list[int], float]]] = []
        for piece in Piece:
            free = [self.column(store.storing(piece, False) if store.room else store) for store in stores]
            paid = [self.column(store if store.paid else store.storing(piece, True)) for store in stores]
            ways = [(free, 0.0)] if model.paid_place is None else [(free, 0.0), (paid, model.paid_place)]
            self._takings += [ways] * model.offer.of(piece)

        on_cart = [delivery_points(board, road)[2] for road in roads]
        in_storage = [delivery_points(board, store)[1] for store in stores]
        self._values: list[Values] = [np.add.outer(on_cart, in_storage)]

    def row(self, delivery: Delivery) -> int:
        """Rows run through the cart's places, then its loads, then the kegs delivered up to the goal."""
        _, loads, counts = self._shape
        return (delivery.cart * loads + delivery.load) * counts + min(sum(delivery.delivered), self._goal)

    def column(self, delivery: Delivery) -> int:
        return self._columns[delivery.stored, delivery.paid]

    def values(self, drives: int) -> Values:
        """Several threads may ask at once, so the list is never extended in place."""
        values = self._values
        while len(values) <= drives:
            values = self._values = [*values, self._one_drive_earlier(values[-1])]
        return values[drives]

    def _one_drive_earlier(self, later: Values) -> Values:
        driving, total = later, np.zeros_like(later)
        for steps in range(1, self._bonus + self._faces + 1):
            driving = self._one_step_longer(driving, later)
            if steps > self._bonus:
                total += self._before_taking(np.maximum(driving, later))
        return total / self._faces

    def _before_taking(self, values: Values) -> Values:
        """Piece by piece: leave it, or store it in one of the ways."""
        for ways in self._takings:
            values = reduce(np.maximum, [values.take(after, axis=1) - cost for after, cost in ways], values)
        return values

    def _one_step_longer(self, shorter: Values, stopped: Values) -> Values:
        """An empty cart at the gate either stays, or becomes a loaded cart at the gate."""
        driving: Values = self._gains + shorter[self._ahead]
        at_gate = driving.reshape(*self._shape, -1)[0]  # (load, delivered, storage), a view
        empty = at_gate[0]  # (delivered, storage)
        empty[:] = stopped[: len(empty)]
        for kegs, before, after in self._loadings:
            empty[:, before] = np.maximum(empty[:, before], at_gate[kegs][:, after])
        return driving


_table = cached_until_full(250, lambda table: (MOST_DRIVES + 1) * table.values(0).nbytes)(_Table)


class TileWorth(NamedTuple):
    """What a storage tile that is won now adds to the expected points: used, or turned into a place."""

    effect: float | None
    """None if the rules do not let it be used now."""
    place: float
    inn: int | None = None
    """The better inn for a value tile, from 1."""


class DeliveryStep(NamedTuple):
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

    def step(self, roll: int) -> DeliveryStep:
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

    def _steps(self, roll: int) -> Iterator[DeliveryStep]:
        model = self.model
        steps = whole_number(roll, "roll", 1, model.board.numbers.die_faces) + self.delivery.bonus
        if not self.drives:
            raise bad("no_drive")
        for takes, cost, stocked in model.takings(self.delivery, model.offer):
            for loads, after in model.journeys(stocked, steps):
                then = DeliveryPlan(self.drives - 1, after, model)
                actions: tuple[Action, ...] = *takes, Plain.DRIVE, *map(Load, loads)
                yield DeliveryStep(actions, sum(loads), then.expected_points - cost, then)
            then = DeliveryPlan(self.drives - 1, stocked, model)
            yield DeliveryStep(takes, 0, then.expected_points - cost, then)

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
