"""Where everything lies in the picture: from the bottom, barrels, production track, ring and road."""

import math
from typing import NamedTuple

from ...drawing.sketch import Box
from ..rules.board import Board, Numbers
from ..rules.pieces import HEXES, RING, SCORING_SPOTS, Card, Goal, Kind, Spot
from .art import Point

WIDTH = 530
GOALS = Box(4, 3, 526, 51)
EXCHANGE = Box(4, 53, 526, 82)
PRODUCTION = Box(4, 82, 526, 168)
TRACK = Box(4, 170, 526, 562)
ROAD = Box(4, 565, 526, 657)
LEAST_SCALE = 0.7
"""The whole width on a phone. Words have room to stay legible down to this."""
LANES = 6
"""Five resources, then the brewmaster."""
HEX = 25
"""From the middle of a garden spot to a corner."""
_COLUMNS, _ROWS = 9, 7
_CELL = TRACK.width / _COLUMNS, (TRACK.top - TRACK.bottom) / _ROWS
INSIDE = Box(TRACK.left + _CELL[0], TRACK.bottom + _CELL[1], TRACK.right - _CELL[0], TRACK.top - _CELL[1])
_GARDEN = INSIDE.left + 160, INSIDE.middle[1]
PURSE = Box(INSIDE.right - 126, INSIDE.top - 46, INSIDE.right - 4, INSIDE.top - 3)
HAND = PURSE._replace(bottom=PURSE.bottom - 29, top=PURSE.bottom - 2)
SUN = Box.around((INSIDE.left + 16, INSIDE.bottom + 22), 15)
MOON = Box.around((INSIDE.left + 306, INSIDE.bottom + 22), 15)
STORAGE = Box(ROAD.left, ROAD.bottom, ROAD.middle[0], ROAD.bottom + 25)
CORNERS = 0, _COLUMNS - 1, RING // 2, RING // 2 + _COLUMNS - 1
_AROUND = [
    *((column, 0) for column in range(_COLUMNS)),
    *((_COLUMNS - 1, row) for row in range(1, _ROWS - 1)),
    *((column, _ROWS - 1) for column in reversed(range(_COLUMNS))),
    *((0, row) for row in reversed(range(1, _ROWS - 1))),
]


class Target(NamedTuple):
    """What can be pointed at: see ``targets``."""

    part: str
    number: int


def height(expansion: bool) -> float:
    return (ROAD if expansion else TRACK).top + 3


def _share(box: Box, number: int, count: int) -> Box:
    width = box.width / count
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
    lift = 0.95 * size * (count > 3) - 3
    return [
        ((x + 1.76 * size * (n - (columns - 1) / 2), y + lift - 1.9 * size * row), size) for row, n in spots
    ]


def figure_at(space: int, earlier: int = 0) -> Point:
    """``earlier`` figures stand there already."""
    box = cell(space % RING)
    return box.right - 8 - 14 * earlier, box.bottom + 7


def die_box(space: int) -> Box:
    box = cell(space % RING)
    return Box.around((box.right - 8, box.top - 8), 9)


def card_box(card: Card) -> Box:
    return _share(HAND, list(Card).index(card), len(Card)).inset(1)


def start_spot(spot: Spot) -> Box:
    row, column = divmod(list(Spot).index(spot), 2)
    left, top = INSIDE.left + 3 + 46 * column, INSIDE.top - 3 - 33 * row
    return Box(left, top - 32, left + 45, top)


def hex_at(spot: int) -> Point:
    q, r = HEXES[spot]
    return _GARDEN[0] + HEX * math.sqrt(3) * (q + r / 2), _GARDEN[1] - HEX * 1.5 * r


def hex_box(spot: int) -> Box:
    return Box.around(hex_at(spot), 0.8 * HEX)


def scoring_spot(kind: Kind) -> Point:
    pair, second = divmod(SCORING_SPOTS.index(kind), 2)
    return INSIDE.right - 61 + 38 * second, HAND.bottom - 23 - 40 * pair


def goal_box(goal: Goal, expansion: bool) -> Box:
    return _share(GOALS, list(Goal).index(goal), len(Goal) - (not expansion)).inset(1)


def barrels_in(goal: Box) -> list[tuple[Point, float]]:
    """The middle and the size of the large barrel and of the small one."""
    return [((goal.right - 7.5, goal.top - 9), 6.8), ((goal.right - 7.5, goal.top - 23), 5)]


def production_spots(numbers: Numbers) -> range:
    return range(min(*numbers.starts, numbers.start_brewmaster, 0), numbers.track_end + 1)


def production_column(numbers: Numbers, spot: int) -> Box:
    spots = production_spots(numbers)
    return _share(PRODUCTION, spots.index(spot), len(spots))


def lane_box(lane: int) -> Box:
    top = PRODUCTION.top - 15 - 11.6 * lane
    return PRODUCTION._replace(bottom=top - 11.6, top=top)


def marker_at(numbers: Numbers, lane: int, spot: int) -> Point:
    return production_column(numbers, spot).middle[0], lane_box(lane).middle[1]


def place_box(board: Board, place: int) -> Box:
    return _share(ROAD._replace(bottom=ROAD.bottom + 26), place, len(board.road))


def cart_at(board: Board, place: int) -> Point:
    box = place_box(board, place % len(board.road))
    return box.middle[0], box.bottom + 12


def storage_place(number: int) -> Box:
    """Number 0 is the one that is paid for."""
    left = ROAD.left + 70 + 26 * number + 18 * bool(number)
    return Box(left, ROAD.bottom + 2, left + 24, ROAD.bottom + 23)


def targets(board: Board, expansion: bool) -> dict[Target, Box]:
    goals = list(Goal)[: len(Goal) - (not expansion)]
    paid = storage_place(0)._replace(right=storage_place(1).left - 2)
    return {
        **{Target("space", n): cell(n) for n in range(RING)},
        **{Target("start", n): start_spot(spot) for n, spot in enumerate(Spot)},
        **{Target("hex", n): hex_box(n) for n in range(len(HEXES))},
        **{Target("disc", n): Box.around(scoring_spot(kind), 18) for n, kind in enumerate(SCORING_SPOTS)},
        **{Target("goal", n): goal_box(goal, expansion) for n, goal in enumerate(goals)},
        **{Target("lane", n): lane_box(n) for n in range(LANES)},
        Target("exchange", 0): EXCHANGE,
        Target("purse", 0): PURSE,
        **{Target("card", n): card_box(card) for n, card in enumerate(Card)},
        Target("sun", 0): SUN,
        Target("moon", 0): MOON,
        **({Target("storage", 0): STORAGE, Target("paid", 0): paid} if expansion else {}),
        **{Target("place", n): place_box(board, n) for n in range(len(board.road) * expansion)},
    }
