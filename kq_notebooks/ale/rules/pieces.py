"""The game's pieces, and the garden's spots. A barrel is always a goal tile, and a keg is cargo."""

from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from ...core.text import Text

SEATS = range(2, 5)
RING = 28
"""Spaces of the action track. The start area is space 0; a figure that is back there has position 28."""
FERTILITIES = range(1, 6)


class _Named(StrEnum):
    @property
    def word(self) -> Text:
        return Text(f"ale.{type(self).__name__.lower()}.{self.name.lower()}")


class Kind(_Named):
    """What a tile shows, and what a scoring spot scores. Only a scoring spot can be ``X``."""

    X = "x"
    WOOD = "wood"
    YEAST = "yeast"
    HOPS = "hops"
    WATER = "water"
    BARLEY = "barley"
    MONK_1 = "monk 1"
    MONK_2 = "monk 2"
    MONK_3 = "monk 3"
    MONK_4 = "monk 4"

    @property
    def letter(self) -> str:
        """The disc spaces that serve this scoring spot."""
        return "A" if self is Kind.X else "B" if self in MONKS else "C"

    @property
    def partner(self) -> "Kind":
        """The other scoring spot of its privilege pair."""
        place = SCORING_SPOTS.index(self)
        return SCORING_SPOTS[place - 1 if place % 2 else place + 1]


SCORING_SPOTS = tuple(Kind)
RESOURCES, MONKS = SCORING_SPOTS[1:6], SCORING_SPOTS[6:]


class Tile(NamedTuple):
    kind: Kind
    fertility: int = 0
    """0 for a monk."""

    @property
    def words(self) -> Text:
        return Text("ale.tile", kind=self.kind.word, n=self.fertility) if self.fertility else self.kind.word

    def __str__(self) -> str:
        return f"{self.kind} {self.fertility}" if self.fertility else str(self.kind)

    def __repr__(self) -> str:
        return f"<{self}>"


class Spot(_Named):
    """A place in the start area."""

    FIRST = "first"
    BREWMASTER = "brewmaster"
    RESOURCE = "resource"
    MONEY = "money"


class Card(_Named):
    COLOUR = "colour"
    LAGGARD = "laggard"
    BARRELS = "barrels"
    MONEY = "money"
    BREWMASTER = "brewmaster"


class Goal(_Named):
    BREWMASTER = "brewmaster"
    MARKERS = "markers"
    ONES = "ones"
    FIVES = "fives"
    MONK_DISCS = "monk discs"
    RESOURCE_DISCS = "resource discs"
    SAME_SHEDS = "same sheds"
    DIFFERENT_SHEDS = "different sheds"
    TOP = "top"
    CARDS = "cards"
    SUN = "sun"
    SHADE = "shade"
    KEGS = "kegs"


class Barrel(NamedTuple):
    goal: Goal
    large: bool


class Piece(_Named):
    KEG = "keg"
    HAY = "hay"


class Cargo(NamedTuple):
    kegs: int = 0
    hay: int = 0

    @property
    def words(self) -> dict[str, Text]:
        return {"kegs": Text("ale.kegs", n=self.kegs), "hay": Text("ale.bales", n=self.hay)}

    def of(self, piece: Piece) -> int:
        return self.kegs if piece is Piece.KEG else self.hay

    def plus(self, piece: Piece, count: int = 1) -> "Cargo":
        if piece is Piece.KEG:
            return Cargo(self.kegs + count, self.hay)
        return Cargo(self.kegs, self.hay + count)


class Storage(_Named):
    """A storage tile. Its name holds no number, because an owner of the box may correct those."""

    SUPPLIES = "supplies"
    SMALL_BONUS = "small-bonus"
    LARGE_BONUS = "large-bonus"
    SMALL_VALUE = "small-value"
    LARGE_VALUE = "large-value"
    SHORT_DRIVE = "short-drive"
    LONG_DRIVE = "long-drive"

    @property
    def effect(self) -> str:
        """``supplies``, ``bonus``, ``value`` or ``drive``."""
        return self.rpartition("-")[2]


Garden = tuple[Tile | None, ...]

# A garden has 15 sunny spots, 15 shady ones, and 7 for sheds, numbered row by row.
_ROWS = {-3: (1, 2), -2: (0, 2), -1: (-2, 3), 0: (-3, 3), 1: (-3, 2), 2: (-4, 2), 3: (-4, 1)}
_DIRECTIONS = (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)

HEXES = tuple((q, r) for r, (first, last) in _ROWS.items() for q in range(first, last + 1))
"""Axial coordinates, with r growing downwards."""
SHEDS = (3, 12, 14, 16, 25, 27, 29)
PLOTS = tuple(spot for spot in range(len(HEXES)) if spot not in SHEDS)
SUNNY = tuple(spot for spot in PLOTS if 2 * HEXES[spot][0] + HEXES[spot][1] < 0)
SHADY = tuple(spot for spot in PLOTS if spot not in SUNNY)
EMPTY: Garden = (None,) * len(HEXES)

NEIGHBOURS = tuple(
    tuple(
        HEXES.index(near)
        for near in ((q + dq, r + dr) for dq, dr in _DIRECTIONS)
        if near in HEXES and HEXES.index(near) in PLOTS
    )
    for q, r in HEXES
)
"""The plantable spots around each spot, clockwise from the east."""

PATTERNS: tuple[tuple[tuple[int, ...], ...], ...] = (
    (),
    tuple(combinations(range(6), 1)),
    ((0, 3), (1, 4), (2, 5)),
    ((0, 2, 4), (1, 3, 5)),
    tuple(combinations(range(6), 4)),
)
"""For each type of shed, the places in its ring that it may activate."""


def enclosed_by(garden: Garden, spot: int) -> tuple[int, ...]:
    """The shed spots that the tile on this spot has just enclosed."""
    rings = ((shed, NEIGHBOURS[shed]) for shed in SHEDS)
    return tuple(shed for shed, ring in rings if spot in ring and all(garden[each] for each in ring))


def fertility_around(garden: Garden, shed: int) -> int:
    return sum(tile.fertility for spot in NEIGHBOURS[shed] if (tile := garden[spot]))


def shed_choices(shed: int, shed_type: int) -> list[tuple[int, ...]]:
    return [tuple(sorted(NEIGHBOURS[shed][place] for place in pattern)) for pattern in PATTERNS[shed_type]]
