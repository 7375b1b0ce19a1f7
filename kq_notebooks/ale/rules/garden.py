"""The shape of a garden: 15 sunny spots, 15 shady ones, and 7 for sheds, numbered row by row."""

from itertools import combinations

from .pieces import Tile

Garden = tuple[Tile | None, ...]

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
