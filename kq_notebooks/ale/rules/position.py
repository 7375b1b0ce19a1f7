"""What lies on the table. ``legality`` says what may be done with it, and ``state`` what follows."""

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

from .actions import Arrange
from .board import Board
from .delivery import Die
from .garden import SUNNY
from .pieces import RING, Barrel, Cargo, Goal, Tile
from .player import Player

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
