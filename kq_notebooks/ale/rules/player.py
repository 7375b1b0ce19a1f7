"""One monastery: its garden, markers, discs, cards and barrels, and what activating a tile does to them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from ...core.game import put, without
from .board import Board, Numbers
from .delivery import Delivery
from .garden import EMPTY, NEIGHBOURS, SHADY, SUNNY, Garden, fertility_around
from .pieces import FERTILITIES, MONKS, RESOURCES, RING, Barrel, Card, Goal, Kind, Spot, Tile


class Shed(NamedTuple):
    spot: int
    type: int


class Player(NamedTuple):
    ducats: int
    markers: tuple[int, ...]
    """Wood, yeast, hops, water and barley."""
    brewmaster: int
    delivery: Delivery
    """Stays empty without the expansion."""
    position: int = 0
    spot: Spot | None = None
    garden: Garden = EMPTY
    discs: tuple[Kind, ...] = ()
    hand: tuple[Card, ...] = tuple(Card)
    played: tuple[Card, ...] = ()
    sheds: tuple[Shed, ...] = ()
    barrels: tuple[Barrel, ...] = ()

    def earning(self, ducats: int) -> Self:
        return self._replace(ducats=self.ducats + ducats)

    def advanced(self, numbers: Numbers, resource: Kind, steps: int) -> Self:
        """Steps beyond the end of the track are paid in ducats."""
        marker = RESOURCES.index(resource)
        surplus = max(0, self.markers[marker] + steps - numbers.track_end)
        markers = put(self.markers, marker, self.markers[marker] + steps - surplus)
        return self._replace(markers=markers, ducats=self.ducats + surplus * numbers.surplus_ducats)

    def brewing(self, numbers: Numbers, steps: int) -> Self:
        return self._replace(brewmaster=min(self.brewmaster + steps, numbers.track_end))

    def activated(self, numbers: Numbers, spots: Iterable[int]) -> Self:
        player = self
        for spot in spots:
            match self.garden[spot]:
                case Tile(_, 0):
                    player = player.brewing(numbers, 1)
                case Tile(kind, fertility) if spot in SUNNY:
                    player = player.advanced(numbers, kind, fertility)
                case Tile(_, fertility):
                    player = player.earning(fertility)
        return player

    def spots_of(self, kind: Kind, fertility: int = 0) -> list[int]:
        """Where the tiles of this kind lie or, for ``X``, those of this fertility."""
        if kind is Kind.X:
            return [spot for spot, tile in enumerate(self.garden) if tile and tile.fertility == fertility]
        return [spot for spot, tile in enumerate(self.garden) if tile and tile.kind is kind]

    def spots_scored(self, kind: Kind, fertility: int = 0) -> list[int]:
        """What a disc activates. A tile is listed once for each triggered monk beside it."""
        spots = self.spots_of(kind, fertility)
        if kind in MONKS:
            return [near for monk in spots for near in NEIGHBOURS[monk] if self.garden[near]]
        return spots

    def privileged(self, numbers: Numbers, card: Card, resource: Kind | None) -> Self:
        player = self._replace(hand=without(self.hand, card), played=(*self.played, card))
        if resource:
            steps = len(self.spots_of(resource) if card is Card.COLOUR else self.discs)
            return player.advanced(numbers, resource, steps)
        if card is Card.BREWMASTER:
            return player.brewing(numbers, numbers.card_brewmaster)
        return player.earning(numbers.card_ducats) if card is Card.MONEY else player

    def with_shed(self, board: Board, spot: int) -> Self:
        shed = Shed(spot, board.shed_type(fertility_around(self.garden, spot)))
        return self._replace(sheds=(*self.sheds, shed)).brewing(
            board.numbers, board.sheds[shed.type].brewmaster
        )

    def progress(self, numbers: Numbers) -> dict[Goal, tuple[int, int]]:
        """For each goal, what the player has and what it takes."""
        sheds = Counter(shed.type for shed in self.sheds)
        return {
            Goal.BREWMASTER: (self.brewmaster, numbers.goal_brewmaster),
            Goal.MARKERS: (min(self.markers), numbers.goal_markers),
            Goal.ONES: (len(self.spots_of(Kind.X, FERTILITIES[0])), numbers.goal_ones),
            Goal.FIVES: (len(self.spots_of(Kind.X, FERTILITIES[-1])), numbers.goal_fives),
            Goal.MONK_DISCS: (sum(disc in MONKS for disc in self.discs), len(MONKS)),
            Goal.RESOURCE_DISCS: (sum(disc in RESOURCES for disc in self.discs), len(RESOURCES)),
            Goal.SAME_SHEDS: (max(sheds.values(), default=0), numbers.goal_same_sheds),
            Goal.DIFFERENT_SHEDS: (len(sheds), numbers.goal_different_sheds),
            Goal.TOP: (max(self.markers), numbers.track_end),
            Goal.CARDS: (len(self.played), numbers.goal_cards),
            Goal.SUN: (sum(self.garden[spot] is not None for spot in SUNNY), len(SUNNY)),
            Goal.SHADE: (sum(self.garden[spot] is not None for spot in SHADY), len(SHADY)),
            Goal.KEGS: (sum(self.delivery.delivered), numbers.goal_kegs),
        }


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
