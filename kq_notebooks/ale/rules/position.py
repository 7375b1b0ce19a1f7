"""What lies on the table, and its score. ``legality`` says what may be done, and ``state`` what follows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple, Self

from ...core.game import put, without
from .actions import Arrange
from .board import Board, Numbers
from .delivery import Delivery, Die
from .pieces import (
    EMPTY,
    FERTILITIES,
    MONKS,
    NEIGHBOURS,
    RESOURCES,
    RING,
    SHADY,
    SUNNY,
    Barrel,
    Card,
    Cargo,
    Garden,
    Goal,
    Kind,
    Spot,
    Tile,
    fertility_around,
)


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


Tiles = tuple[Tile, ...]


class Phase(StrEnum):
    DEAL = "deal"
    START = "start"
    ARRANGE = "arrange"
    ROLL = "roll"
    MOVE = "move"
    ACT = "act"
    STORAGE = "storage"
    SUPPLIES = "supplies"
    LOAD = "load"
    SHED = "shed"
    PRIVILEGE = "privilege"
    OVER = "over"


class Stage(IntEnum):
    """The earliest of a space's three actions that is still open."""

    BASE = 0
    CARGO = 1
    NONE = 2
    """The cart has been driven, which comes last."""


class Setup(NamedTuple):
    board: Board
    expansion: bool
    colours: tuple[str, ...]


class Lot(NamedTuple):
    """What lies on one space."""

    tiles: Tiles = ()
    discs: int = 0
    cargo: Cargo = Cargo()


class Visit(NamedTuple):
    """How far the present turn has got."""

    came_from: int = 0
    stage: Stage = Stage.BASE
    acted: bool = False
    enclosed: tuple[int, ...] = ()
    """Shed spots that wait for their turn."""
    shed: int | None = None
    """The one whose storage tile has been taken, and whose reward is still to come."""
    supplies: Cargo = Cargo()
    """What the supplies tile still offers."""
    took_supplies: bool = False
    steps: int = 0
    """Left for the cart that stands at the monastery gate."""
    must_load: bool = False
    """The drive began at the gate, and without a load it would be none."""


@dataclass(frozen=True, repr=False)
class Position:
    setup: Setup
    players: tuple[Player, ...]
    lots: tuple[Lot, ...]
    resource_piles: tuple[Tiles, Tiles]
    """The tiles not yet seen of piles I and II, sorted."""
    monk_piles: tuple[Tiles, Tiles]
    supply: Cargo
    die: Die | None = None
    round: int = 0
    turn: int = 0
    phase: Phase = Phase.DEAL
    active: int = 0
    to_deal: tuple[int, ...] = ()
    """The spaces that still get a tile for this round."""
    visit: Visit = field(default_factory=Visit)
    arranging: int = field(default=0, compare=False)
    """Who is asked to arrange the storage tiles. All do so at once, so this is no part of the position."""
    supposed: tuple[Arrange, ...] = field(default=(), compare=False)
    """What a program that looks ahead has given to ``apply``. A match never keeps arrangements here."""

    @property
    def seat(self) -> int:
        return self.arranging if self.phase is Phase.ARRANGE else self.active

    @property
    def player(self) -> Player:
        return self.players[self.seat]

    @property
    def board(self) -> Board:
        return self.setup.board

    @property
    def expansion(self) -> bool:
        return self.setup.expansion

    @property
    def rounds(self) -> int:
        return self.board.numbers.rounds(len(self.players))

    @property
    def space(self) -> int:
        """Where the player's figure stands."""
        return self.player.position % RING

    @property
    def goals(self) -> tuple[Goal, ...]:
        return tuple(goal for goal in Goal if self.expansion or goal is not Goal.KEGS)

    @property
    def pile(self) -> Tiles:
        """Where the next tile comes from. Pile II serves only when pile I is empty."""
        is_monk = self.board.track[self.to_deal[0]].kind == "monk"
        first, second = self.monk_piles if is_monk else self.resource_piles
        return first or second

    def price(self, space: int, tile: Tile, spot: int) -> int:
        base = tile.fertility or self.board.track[space].price
        return base * self.board.numbers.sun_factor if spot in SUNNY else base

    def owners(self, goal: Goal) -> list[int]:
        """The seat with the large barrel, then the one with the small."""
        barrels = Barrel(goal, large=True), Barrel(goal, large=False)
        return [
            seat for barrel in barrels for seat, player in enumerate(self.players) if barrel in player.barrels
        ]

    def barrels_due(self, seat: int) -> tuple[Barrel, ...]:
        """What this player would get on a barrel space."""
        progress = self.players[seat].progress(self.board.numbers)
        due = []
        for goal in self.goals:
            has, needs = progress[goal]
            if has >= needs and seat not in (owners := self.owners(goal)) and len(owners) < 2:
                due.append(Barrel(goal, large=not owners))
        return tuple(due)
