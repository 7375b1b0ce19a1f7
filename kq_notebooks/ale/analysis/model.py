"""The planner's model of the expansion, and its solution by backward induction."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..rules.actions import Take
from ..rules.board import Board
from ..rules.delivery import Delivery
from ..rules.pieces import Cargo, Piece
from ..rules.scoring import delivery_points
from .arguments import most_load

Values = NDArray[np.float64]
"""The expected points beyond those banked: a row for each state of the road, a column for each storage."""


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


_table = lru_cache(maxsize=24)(_Table)
