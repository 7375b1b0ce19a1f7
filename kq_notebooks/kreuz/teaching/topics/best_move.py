"""The topic *Best move*: one train near its destination, on a part of the map.

Only positions that can be read off the picture are asked about, so the map's geometry helps to pick them.
"""

import csv
import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache, partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ....core.text import Text, joined
from ....drawing.sketch import (
    FAINT,
    GOLD,
    HEIGHT,
    INK,
    PAPER,
    WHITE,
    WIDTH,
    Box,
    Points,
    Sketch,
    disc,
    line,
    rounded,
    zoomed,
)
from ....screens.topic import LETTERS, Offered, Problem, Topic, showing
from ...drawing import railway as drawing
from ...drawing.layout import TRAIN, Layout, layout_of
from ...drawing.strip import OURS
from ...rules.board import Board
from ...rules.movement import Drive, moves
from ...rules.network import Place
from ...rules.pieces import Kind, Train
from ...rules.reasons import why
from ...rules.state import FACES
from ...solver.plan import Option, Plan, solve
from .common import IN_PRINT, SPEED_TABLE, close_up, draw_legend, name_spots

CLEAR_LEAD = 0.2
"""A move is offered only if it is at least this many turns worse than the best."""
_FURTHEST = 16
_MARGIN = 110
"""The width of the legend, to the left of a wide map."""
_WIDE, _NARROW = Box(_MARGIN, 0, WIDTH, HEIGHT), Box(0, 0, 480, 400)
_HEAD = 56
"""The height of the legend, above a narrow map."""
_LEAST_ZOOM, _MOST_ZOOM = 2.3, 3.2
"""The limits of the enlargement. At the lower one, squares are still easy to count."""
_MOST_SQUARES = 13
"""On a board of one's own, a position with no more squares that matter is taken to fit its picture."""
_DESTINATIONS = 4
_ROUND_ABOUT = 13.5 * np.array([(np.cos(turn), np.sin(turn)) for turn in np.arange(16) * np.pi / 8])


class Geometry(NamedTuple):
    """Where things lie on a map, as far as that decides whether a position is legible."""

    unit: float
    """The size of the symbols."""
    train: tuple[float, float]
    """Its length and height, in units."""
    points: Mapping[Place, Points]
    angles: Mapping[Place, float]
    taken: Points
    """The squares, and points along the names."""


def dots(box: Box) -> Points:
    return np.array([(x, y) for x in np.linspace(box.left, box.right, 12) for y in box[1::2]])


@lru_cache(maxsize=4)
def as_drawn(board: Board, detours: bool = True) -> Geometry:
    layout = layout_of(board) if detours else Layout(board, detours=False)
    names = (dots(spot.box) for spot in name_spots(layout).values())
    taken = np.vstack([layout.way(layout.squares), *names])
    return Geometry(layout.unit, TRAIN, layout.points, layout.angles, taken)


@cache
def fixed_germany() -> Geometry:
    """The map by which printed codes pick their positions. It must never change, however maps are drawn."""
    points, angles = {}, {}
    for row in _rows("germany_places.csv"):
        place = Place(row["behind"], row["ahead"], int(row["square"]))
        points[place], angles[place] = np.array([row["x"], row["y"]], float), float(row["angle"])
    names = (dots(Box(*(float(row[edge]) for edge in Box._fields))) for row in _rows("germany_names.csv"))
    taken = np.vstack([np.unique(list(points.values()), axis=0), *names])
    return Geometry(1.0031556120296667, (30, 13), points, angles, taken)


def _rows(name: str) -> Iterable[dict[str, str]]:
    return csv.DictReader(Path(__file__).with_name(name).read_text("utf-8").splitlines())


class _Letter(NamedTuple):
    name: str
    end: Place
    middle: Points
    room: float
    """The distance to the nearest square, name, train or other letter, in the map's units."""


class Crossroads(NamedTuple):
    """A train, its roll, and the moves that are offered."""

    board: Board
    train: Train
    roll: int
    options: tuple[Option, ...]
    case: str = ""

    @property
    def best(self) -> Option:
        return min(self.options, key=lambda option: option.turns)

    @property
    def places(self) -> list[Place]:
        """The places along every move, and along the shortest way home after it."""
        network, driven = self.board.network, [option.move for option in self.options if option.move]
        trains = [self.train, *(move.after for move in driven)]
        homewards = (network.way(at, network.shortest_route(at.ahead, stops)) for _, at, stops in trains)
        return [place for path in (*(move.path for move in driven), *homewards) for place in path]

    def ways(self, geometry: Geometry) -> Points:
        return np.array([geometry.points[place] for place in self.places])

    def body(self, geometry: Geometry) -> Points:
        """Points all over the train, which is drawn behind its square and to the right."""
        length, height = geometry.train
        # As complex numbers, points are turned and scaled by one multiplication.
        turn = geometry.unit * np.exp(1j * geometry.angles[self.train.at])
        body = (dots(Box(-length, -height - 2, -2, -8)) @ (1, 1j)) * turn
        return np.asarray(geometry.points[self.train.at] + np.column_stack([body.real, body.imag]))

    def frame(self, geometry: Geometry, window: Box = _WIDE) -> tuple[Box, float]:
        """The part of the map that fills this window of the picture, and how much it is enlarged."""
        unit, ways, body = geometry.unit, self.ways(geometry), self.body(geometry)
        needed = Box.around([*Box.around(ways, 19 * unit), *Box.around(body, 5 * unit)])
        room = np.subtract(window[2:], window[:2])
        scale = min(*(room / np.subtract(needed[2:], needed[:2])), _MOST_ZOOM / unit)
        return Box.around([needed.middle - room / 2 / scale, needed.middle + room / 2 / scale]), float(scale)

    def letters(self, geometry: Geometry) -> Iterator[_Letter]:
        """Each move's letter stands where there is most room beside its last square."""
        ends = {letter: o.move.end for letter, o in zip(LETTERS, self.options, strict=False) if o.move}
        unit, taken = geometry.unit, np.vstack([geometry.taken, self.body(geometry)])
        for letter, end in ends.items():
            middles = geometry.points[end] + _ROUND_ABOUT * unit
            room = np.abs(middles[:, None] - taken).max(axis=2).min(axis=1) / unit
            middle = middles[room.argmax()]
            yield _Letter(letter, end, middle, room.max())
            taken = np.vstack([taken, dots(Box.around(middle, 3 * unit))])

    def is_legible(self, geometry: Geometry) -> bool:
        """The squares that matter are large enough, and neither the train nor a letter hides any."""
        _, scale = self.frame(geometry)
        nearest = np.hypot(*(self.ways(geometry)[:, None] - self.body(geometry)).T).min()
        if nearest < 6 * geometry.unit or scale * geometry.unit < _LEAST_ZOOM:
            return False
        return all(letter.room > 8 for letter in self.letters(geometry))

    def picture(self, lang: str, solved: bool, narrow: bool = False) -> Sketch:
        layout, geometry = layout_of(self.board), as_drawn(self.board)
        layer = drawing.blank(layout)
        if solved and (move := self.best.move):
            layer.add(line(layout.way((self.train.at, *move.path))), None, INK, 2.6 * layout.unit)
            layer.add(line(layout.way((self.train.at, *move.path))), None, GOLD, 1.5 * layout.unit)
        drawing.draw_stops(layer, layout, self.train.stops, OURS, INK)
        drawing.draw_trains(layer, layout, [(self.train, OURS, "")])
        layer.add(disc(layout.points[self.train.at], 1.3 * layout.unit), INK)
        right = LETTERS[self.options.index(self.best)]
        for letter in self.letters(geometry):
            _draw_letter(layer, layout, letter, GOLD if solved and letter.name == right else WHITE)
        window = _NARROW if narrow else _WIDE
        view, scale = self.frame(geometry, window)
        chart = close_up(layout, lang, view.inset(4 * layout.unit)) + layer
        shapes = zoomed(chart, view._replace(left=view.left - window.left / scale), scale).shapes
        if narrow:
            sketch = Sketch(window.right, window.top + _HEAD, shapes)
            sketch.add(rounded(Box(-2, window.top, window.right + 2, sketch.height + 2), 0), PAPER)
        else:
            sketch = Sketch(WIDTH, HEIGHT, shapes)
            sketch.add(rounded(Box(-2, -2, _MARGIN - 10, HEIGHT + 2), 0), PAPER)
            sketch.add(rounded(Box(_MARGIN - 10, 1, WIDTH - 1, HEIGHT - 1), 0), None, FAINT, 1.5)
        draw_legend(sketch, self.roll, lang, 28 if narrow else None)
        return sketch


def _draw_letter(sketch: Sketch, layout: Layout, letter: _Letter, paint: str) -> None:
    unit, point = layout.unit, layout.points[letter.end]
    sketch.add(line([point, letter.middle]), None, INK, 1.1 * unit)
    sketch.add(disc(point, (5 if letter.end.square else 7) * unit), None, INK, 0.9 * unit)
    sketch.add(disc(point, 1.4 * unit), WHITE, INK, 0.4 * unit)
    sketch.add(rounded(Box.around(letter.middle, 5 * unit), 2 * unit), paint, INK, 0.9 * unit)
    sketch.text(letter.name, letter.middle, 8.5 * unit, bold=True)


_IsClear = Callable[[Crossroads], bool]
"""Whether a position's picture is clear enough to ask about."""


def pose(rng: random.Random, case: str, board: Board, is_clear: _IsClear) -> Problem:
    for _ in range(_DESTINATIONS):
        if (found := _towards(rng, case, board, rng.choice(board.stations), is_clear)).case == case:
            break
    choices = tuple(_choice(found, option) for option in found.options)
    kind, _, (home,) = found.train
    prompt = Text("practice.best_move.ask", train=kind.word, roll=found.roll, home=home)
    return Problem(found, prompt, choices, found.options.index(found.best))


def _towards(rng: random.Random, case: str, board: Board, home: str, is_clear: _IsClear) -> Crossroads:
    network, kind = board.network, rng.choice([Kind.EXPRESS, Kind.EXPRESS, Kind.EILZUG])
    away = network.distances(home)
    homewards = (at for at in network.places if at.behind and away[at.ahead] < away[at.behind])
    near = [at for at in homewards if 0 < network.squares_to(at, home) <= _FURTHEST]
    plan = solve(board, Train(kind, near[0], (home,)), events=False)
    trains = (Train(kind, rng.choice(near), (home,)) for _ in count())
    return showing(case, (_candidate(rng, plan, train, is_clear) for train in trains))


def _candidate(rng: random.Random, plan: Plan, train: Train, is_clear: _IsClear) -> Crossroads | None:
    """The best option, and clearly worse ones on other squares: those that get nearest to home."""
    board, roll = plan.board, rng.randint(1, 6)
    best, *rest = plan.options(roll, train)

    def after(option: Option) -> Train:
        return option.move.after if option.move else train

    def to_go(option: Option) -> int:
        return board.squares_to_go(after(option))

    offered = {board.network.square(after(best).at): best}
    for option in sorted(rest, key=to_go):
        if option.turns >= best.turns + CLEAR_LEAD and len(offered) < len(LETTERS) and not _reverses(option):
            offered.setdefault(board.network.square(after(option).at), option)
    if len(offered) < 2 or _reverses(best):
        return None
    options = sorted(rng.sample(list(offered.values()), len(offered)), key=lambda option: not option.move)
    found = Crossroads(board, train, roll, tuple(options))
    forwards = [option for option in found.options if option.move and option.move.squares_saved > 0]
    # With home in reach after the best move, a pupil can find it by counting the rolls that would arrive.
    if len(offered) < 3 or len(forwards) < 2 or not _winning(board, after(best)) or not is_clear(found):
        return found
    return found._replace(case="hold_back" if min(map(to_go, found.options)) < to_go(best) else "press_on")


def _reverses(option: Option) -> bool:
    """Such a move doubles back over its own squares, which a picture cannot make clear."""
    return bool(option.move and option.move.route.reverses_at)


def _winning(board: Board, train: Train) -> list[int]:
    return [roll for roll in FACES if any(not move.stops for move in moves(board, train, roll))]


def _choice(position: Crossroads, option: Option) -> Offered:
    board, train, roll, *_ = position
    label = Text("kreuz.table.pass")
    if move := option.move:
        squares = Text("kreuz.squares", n=len(move.path))
        label = Text("practice.best_move.move", multiplier=move.multiplier, squares=squares)
        train = move.after
    if move and not train.stops:
        return Offered(move, label, why(Drive(board.network, move.train, roll), move.route).text)
    winning = _winning(board, train)
    left = Text("kreuz.squares", n=board.squares_to_go(train))
    speed = Drive(board.network, train, roll).starting_limit().speed
    parts = [
        Text("practice.best_move.then", left=left, limit=speed),
        Text("practice.best_move.winning", rolls=winning, n=len(winning))
        if winning
        else Text("practice.best_move.no_winning"),
        Text("practice.best_move.turns", turns=option.turns),
    ]
    return Offered(move, label, joined(parts))


def _topic(letter: str, is_clear: _IsClear) -> Topic:
    cases = "hold_back", "press_on", "hold_back"
    return Topic(letter, cases, partial(pose, is_clear=is_clear), IN_PRINT, aid=SPEED_TABLE, needs_board=True)


TOPIC = _topic("B", lambda found: found.is_legible(fixed_germany()))._replace(
    on_own_board=(
        _topic("G", lambda found: len(set(map(found.board.network.square, found.places))) <= _MOST_SQUARES),
        # Codes with B and a board of one's own are on paper, and only the drawn map gives their questions.
        _topic("B", lambda found: found.is_legible(as_drawn(found.board, detours=False))),
    )
)
