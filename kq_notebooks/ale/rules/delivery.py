"""The expansion: where cargo lands, and a player's storage, cart and inns."""

from typing import NamedTuple, Self

from ...core.game import put
from .board import Board
from .pieces import RING, Cargo, Piece, Storage

INNS_WITH_A_SLOT = 2


class Die(NamedTuple):
    space: int
    value: int


def landings(board: Board, die: Die) -> list[tuple[Piece, int]]:
    """Each piece of a round's cargo with its space, in the order of spreading."""
    pieces = [Piece.KEG] * board.numbers.kegs_spread + [Piece.HAY] * board.numbers.hay_spread
    return [(piece, (die.space + count * die.value) % RING) for count, piece in enumerate(pieces, 1)]


class Delivery(NamedTuple):
    places: int
    """Free storage places, full or empty."""
    stored: Cargo = Cargo(1, 1)
    """What lies on them."""
    paid: Piece | None = None
    """What lies on the separate place that costs ducats."""
    cart: int = 0
    load: int = 0
    delivered: tuple[int, ...] = (0, 0, 0)
    values: tuple[Storage | None, ...] = (None, None, None)
    """The value tile at each inn."""
    bonus: int = 0
    tiles: tuple[Storage | None, ...] = ()
    """The storage tiles that still lie on the shed spots, in the order of those."""

    @property
    def cargo(self) -> Cargo:
        return self.stored.plus(self.paid) if self.paid else self.stored

    @property
    def room(self) -> int:
        return self.places - sum(self.stored)

    @property
    def loadable(self) -> int:
        """The number of kegs that can be loaded, each with a bale of hay."""
        return min(self.cargo)

    @property
    def can_drive(self) -> bool:
        return self.cart > 0 or self.loadable > 0

    def inn_value(self, board: Board, inn: int) -> int:
        tile = self.values[inn]
        return board.numbers.on(tile) if tile else board.road[board.inns[inn]].keg_points

    def storing(self, piece: Piece, paid: bool) -> Self:
        return self._replace(paid=piece) if paid else self._replace(stored=self.stored.plus(piece))

    def loaded(self, kegs: int) -> Self:
        """The free places are emptied first, which is never worse."""
        paid = None if self.paid and self.stored.of(self.paid) < kegs else self.paid
        stored = Cargo(*(max(0, count - kegs) for count in self.stored))
        return self._replace(stored=stored, paid=paid, load=self.load + kegs)

    def driven(self, board: Board, steps: int) -> tuple[Self, int]:
        """Drive, unloading at the inns. An empty cart halts at the gate, with so many steps left."""
        delivery = self
        while steps and (delivery.cart or delivery.load):
            delivery = delivery.one_place_on(board)
            steps -= 1
        return delivery, steps

    def one_place_on(self, board: Board) -> Self:
        """An inn takes one keg, and the last inn all that are left."""
        place = (self.cart + 1) % len(board.road)
        if place not in board.inns:
            return self._replace(cart=place)
        inn = board.inns.index(place)
        kegs = self.load if place == board.inns[-1] else min(self.load, 1)
        delivered = put(self.delivered, inn, self.delivered[inn] + kegs)
        return self._replace(cart=place, load=self.load - kegs, delivered=delivered)
