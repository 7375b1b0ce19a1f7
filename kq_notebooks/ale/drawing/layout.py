"""Where everything lies in the picture: from the bottom, barrels, production track, ring and road."""

import math
from typing import NamedTuple

from ...drawing.sketch import Box
from ..rules.board import Board, Numbers
from ..rules.garden import HEXES
from ..rules.pieces import RING, SCORING_SPOTS, Goal, Kind, Spot
from .art import Point

WIDTH = 530
GOALS = Box(4, 3, 526, 51)
PRODUCTION = Box(4, 54, 526, 150)
TRACK = Box(4, 153, 526, 545)
ROAD = Box(4, 548, 526, 640)
HEX = 25
"""From the middle of a garden spot to a corner."""
_COLUMNS, _ROWS = 9, 7
_CELL = (TRACK.right - TRACK.left) / _COLUMNS, (TRACK.top - TRACK.bottom) / _ROWS
INSIDE = Box(TRACK.left + _CELL[0], TRACK.bottom + _CELL[1], TRACK.right - _CELL[0], TRACK.top - _CELL[1])
_GARDEN = INSIDE.left + 160, INSIDE.middle[1]
PURSE = Box(INSIDE.right - 126, INSIDE.top - 50, INSIDE.right - 4, INSIDE.top - 4)
_AROUND = [
    *((column, 0) for column in range(_COLUMNS)),
    *((_COLUMNS - 1, row) for row in range(1, _ROWS - 1)),
    *((column, _ROWS - 1) for column in reversed(range(_COLUMNS))),
    *((0, row) for row in reversed(range(1, _ROWS - 1))),
]


class Target(NamedTuple):
    """What can be pointed at: a space, start, hex, disc, goal, lane or place."""

    part: str
    number: int


def height(expansion: bool) -> float:
    return (ROAD if expansion else TRACK).top + 3


def _share(box: Box, number: int, count: int) -> Box:
    width = (box.right - box.left) / count
    return box._replace(left=box.left + number * width, right=box.left + (number + 1) * width)


def cell(space: int) -> Box:
    (column, row), (width, high) = _AROUND[space], _CELL
    left, top = TRACK.left + column * width, TRACK.top - row * high
    return Box(left, top - high, left + width, top).inset(1)


def tiles_in(space: int, count: int) -> list[tuple[Point, float]]:
    """The middle and the size of each tile on a space."""
    x, y = cell(space).middle
    columns = count if count <= 3 else math.ceil(count / 2)
    size = min(17 if count <= 3 else 9.5, 31 / max(columns, 1))
    spots = (divmod(n, columns) for n in range(count))
    lift = 0.95 * size * (count > 3) - 1
    return [
        ((x + 1.76 * size * (n - (columns - 1) / 2), y + lift - 1.9 * size * row), size) for row, n in spots
    ]


def start_spot(spot: Spot) -> Box:
    row, column = divmod(list(Spot).index(spot), 2)
    left, top = INSIDE.left + 3 + 45 * column, INSIDE.top - 3 - 33 * row
    return Box(left, top - 31, left + 43, top)


def hex_at(spot: int) -> Point:
    q, r = HEXES[spot]
    return _GARDEN[0] + HEX * math.sqrt(3) * (q + r / 2), _GARDEN[1] - HEX * 1.5 * r


def scoring_spot(kind: Kind) -> Point:
    pair, second = divmod(SCORING_SPOTS.index(kind), 2)
    return INSIDE.right - 66 + 40 * second, PURSE.bottom - 42 - 40.5 * pair


def goal_box(goal: Goal, expansion: bool) -> Box:
    return _share(GOALS, list(Goal).index(goal), len(Goal) - (not expansion)).inset(1)


def production_spots(numbers: Numbers) -> range:
    return range(min(*numbers.starts, numbers.start_brewmaster, 0), numbers.track_end + 1)


def production_column(numbers: Numbers, spot: int) -> Box:
    spots = production_spots(numbers)
    return _share(PRODUCTION, spots.index(spot), len(spots))


def lane_y(lane: int) -> float:
    """Five resources, then the brewmaster."""
    return PRODUCTION.top - 18.5 - 11.8 * lane


def place_box(board: Board, place: int) -> Box:
    return _share(ROAD._replace(bottom=ROAD.bottom + 26), place, len(board.road))


def storage_place(number: int) -> Box:
    """Number 0 is the one that is paid for."""
    left = ROAD.left + 62 + 26 * number + 16 * bool(number)
    return Box(left, ROAD.bottom + 2, left + 24, ROAD.bottom + 23)


def targets(board: Board, expansion: bool) -> dict[Target, Box]:
    goals = list(Goal)[: len(Goal) - (not expansion)]
    return {
        **{Target("space", n): cell(n) for n in range(RING)},
        **{Target("start", n): start_spot(spot) for n, spot in enumerate(Spot)},
        **{Target("hex", n): Box.around(hex_at(n), 0.8 * HEX) for n in range(len(HEXES))},
        **{Target("disc", n): Box.around(scoring_spot(kind), 18) for n, kind in enumerate(SCORING_SPOTS)},
        **{Target("goal", n): goal_box(goal, expansion) for n, goal in enumerate(goals)},
        Target("lane", 0): PRODUCTION,
        **{Target("place", n): place_box(board, n) for n in range(len(board.road) * expansion)},
    }
