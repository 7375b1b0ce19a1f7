"""The final exchange and the score."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .board import Board, Numbers
from .delivery import Delivery
from .pieces import RING, Card, Spot
from .player import Player

Markers = tuple[int, ...]


class Score(NamedTuple):
    """What a player would have if the game ended now."""

    markers: Markers
    """After the exchange, and after spending the ducats."""
    rate: int
    multiplier: int
    barrels: int
    first_player: int
    inns: int
    storage: float
    cart: int

    @property
    def production(self) -> int:
        """The lowest marker times the brewmaster's multiplier."""
        return max(0, min(self.markers)) * self.multiplier

    @property
    def total(self) -> float:
        """The sum of ``production``, ``barrels``, ``first_player``, ``inns``, ``storage`` and ``cart``."""
        return self.production + self.barrels + self.first_player + self.inns + self.storage + self.cart


def exchanges(markers: Sequence[int], rate: int) -> Iterator[Markers]:
    """The markers after each exchange, until one would leave a paying marker below the raised one."""
    now = list(markers)
    while True:
        lowest = now.index(min(now))
        now[lowest] += 1
        if sum(max(0, marker - now[lowest]) for marker in now) < rate:
            return
        for _ in range(rate):
            now[now.index(max(now))] -= 1
        yield tuple(now)


def bought(numbers: Numbers, markers: Sequence[int], ducats: int) -> Markers:
    """Money raises the lowest marker, step by step."""
    now = list(markers)
    for _ in range(ducats // numbers.ducats_a_step):
        now[now.index(min(now))] = min(min(now) + 1, numbers.track_end)
    return tuple(now)


def delivery_points(board: Board, delivery: Delivery) -> tuple[int, float, int]:
    """For the kegs at the inns, in storage and on the cart."""
    return (
        sum(kegs * delivery.inn_value(board, inn) for inn, kegs in enumerate(delivery.delivered)),
        delivery.cargo.kegs * board.numbers.stored_keg_halves / 2,
        delivery.load * board.road[delivery.cart].cart_points,
    )


def score(board: Board, player: Player) -> Score:
    numbers = board.numbers
    _, rate, multiplier = board.exchange(player.brewmaster)
    exchanged = [player.markers, *exchanges(player.markers, rate)][-1]
    barrels = sum(numbers.large_barrel if large else numbers.small_barrel for _, large in player.barrels)
    if Card.BARRELS in player.played:
        barrels += numbers.card_barrel_points * len(player.barrels)
    first = numbers.spot_points if player.spot is Spot.FIRST and player.position == RING else 0
    markers = bought(numbers, exchanged, player.ducats)
    return Score(markers, rate, multiplier, barrels, first, *delivery_points(board, player.delivery))
