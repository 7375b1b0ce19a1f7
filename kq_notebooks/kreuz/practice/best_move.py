"""Which move is best? One train near its destination, on a part of the map."""

import random
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from ...core.text import Text, joined
from ...drawing.exercises import FAINT, HEIGHT, WIDTH, zoomed
from ...drawing.sketch import GOLD, INK, PAPER, WHITE, Box, Points, Sketch, disc, line, rounded
from ...screens.question import LETTERS, Choice, Question, Topic, showing
from ..analysis.solver import Option, Plan, solve
from ..drawing import railway as drawing
from ..drawing.layout import TRAIN, Layout, layout_of
from ..drawing.strip import OURS
from ..rules.board import Board
from ..rules.movement import Drive, moves
from ..rules.network import Place
from ..rules.pieces import Kind, Train
from ..rules.reasons import why
from .pictures import IN_PRINT, close_up, draw_colour_key, draw_roll, name_spots
from .speeds import SPEED_TABLE

CLEAR_LEAD = 0.2
"""In turns. Moves that come nearer than this to the best are not offered."""
_FURTHEST = 16
_MARGIN = 110
"""Left of the map, for the die and the key."""
_WIDE, _NARROW = Box(_MARGIN, 0, WIDTH, HEIGHT), Box(0, 0, 480, 400)
_HEAD = 56
"""Above a narrow map, for the same."""
_LEAST_ZOOM, _MOST_ZOOM = 2.3, 3.2
"""At the least, squares are still easy to count."""
_DESTINATIONS = 4
_ROUND_ABOUT = 13.5 * np.array([(np.cos(turn), np.sin(turn)) for turn in np.arange(16) * np.pi / 8])


class _Letter(NamedTuple):
    name: str
    end: Place
    middle: Points
    room: float
    """To the nearest square, name, train or other letter, in the map's units."""


class Crossroads(NamedTuple):
    board: Board
    train: Train
    roll: int
    options: tuple[Option, ...]
    case: str = ""

    @property
    def best(self) -> Option:
        return min(self.options, key=lambda option: option.turns)

    @property
    def ways(self) -> Points:
        """Every move, and the shortest way home after it."""
        layout, driven = layout_of(self.board), [option.move for option in self.options if option.move]
        trains = [self.train, *(move.after for move in driven)]
        paths = [*(move.path for move in driven), *(drawing.shortest_path(layout, train) for train in trains)]
        return layout.way(place for path in paths for place in path)

    @property
    def body(self) -> Points:
        """Points all over the train, which is drawn behind its square and to the right."""
        layout, (length, height) = layout_of(self.board), TRAIN
        # As complex numbers, points are turned and scaled by one multiplication.
        turn = layout.unit * np.exp(1j * layout.angles[self.train.at])
        body = (_dots(Box(-length, -height - 2, -2, -8)) @ (1, 1j)) * turn
        return np.asarray(layout.points[self.train.at] + np.column_stack([body.real, body.imag]))

    def frame(self, window: Box = _WIDE) -> tuple[Box, float]:
        """The part of the map that fills this window of the picture, and how much it is enlarged."""
        unit = layout_of(self.board).unit
        needed = Box.around([*Box.around(self.ways, 19 * unit), *Box.around(self.body, 5 * unit)])
        room = np.subtract(window[2:], window[:2])
        scale = min(*(room / np.subtract(needed[2:], needed[:2])), _MOST_ZOOM / unit)
        return Box.around([needed.middle - room / 2 / scale, needed.middle + room / 2 / scale]), float(scale)

    def letters(self) -> Iterator[_Letter]:
        """Each move's letter stands where there is most room beside its last square."""
        layout = layout_of(self.board)
        ends = {letter: o.move.end for letter, o in zip(LETTERS, self.options, strict=False) if o.move}
        names = (_dots(spot.box) for spot in name_spots(layout).values())
        taken = np.vstack([layout.way(layout.squares), self.body, *names])
        for letter, end in ends.items():
            middles = layout.points[end] + _ROUND_ABOUT * layout.unit
            room = np.abs(middles[:, None] - taken).max(axis=2).min(axis=1) / layout.unit
            middle = middles[room.argmax()]
            yield _Letter(letter, end, middle, room.max())
            taken = np.vstack([taken, _dots(Box.around(middle, 3 * layout.unit))])

    @property
    def legible(self) -> bool:
        """The squares that matter are large enough, and neither the train nor a letter hides any."""
        unit = layout_of(self.board).unit
        _, scale = self.frame()
        train_hides = np.hypot(*(self.ways[:, None] - self.body).T).min() < 6 * unit
        if train_hides or scale * unit < _LEAST_ZOOM:
            return False
        return all(letter.room > 8 for letter in self.letters())

    def picture(self, lang: str, solved: bool, narrow: bool = False) -> Sketch:
        layout = layout_of(self.board)
        layer = drawing.blank(layout)
        if solved and (move := self.best.move):
            layer.add(line(layout.way((self.train.at, *move.path))), None, INK, 2.6 * layout.unit)
            layer.add(line(layout.way((self.train.at, *move.path))), None, GOLD, 1.5 * layout.unit)
        drawing.draw_stops(layer, layout, self.train.stops, OURS, INK)
        drawing.draw_trains(layer, layout, [(self.train, OURS, "")])
        layer.add(disc(layout.points[self.train.at], 1.3 * layout.unit), INK)
        right = LETTERS[self.options.index(self.best)]
        for letter in self.letters():
            _draw_letter(layer, layout, letter, GOLD if solved and letter.name == right else WHITE)
        window = _NARROW if narrow else _WIDE
        view, scale = self.frame(window)
        chart = close_up(layout, lang, view.inset(4 * layout.unit)) + layer
        shapes = zoomed(chart, view._replace(left=view.left - window.left / scale), scale).shapes
        if narrow:
            sketch = Sketch(window.right, window.top + _HEAD, shapes)
            sketch.add(rounded(Box(-2, window.top, window.right + 2, sketch.height + 2), 0), PAPER)
            draw_colour_key(sketch, (window.right - 270, sketch.height - 28), (92, 0), lang)
        else:
            sketch = Sketch(WIDTH, HEIGHT, shapes)
            sketch.add(rounded(Box(-2, -2, _MARGIN - 10, HEIGHT + 2), 0), PAPER)
            sketch.add(rounded(Box(_MARGIN - 10, 1, WIDTH - 1, HEIGHT - 1), 0), None, FAINT, 1.5)
            draw_colour_key(sketch, (18, 84), (0, -30), lang)
        draw_roll(sketch, self.roll, (30, sketch.height - 28))
        return sketch


def _dots(box: Box) -> Points:
    return np.array([(x, y) for x in np.linspace(box.left, box.right, 12) for y in box[1::2]])


def _draw_letter(sketch: Sketch, layout: Layout, letter: _Letter, paint: str) -> None:
    unit, point = layout.unit, layout.points[letter.end]
    sketch.add(line([point, letter.middle]), None, INK, 1.1 * unit)
    sketch.add(disc(point, (5 if letter.end.square else 7) * unit), None, INK, 0.9 * unit)
    sketch.add(disc(point, 1.4 * unit), WHITE, INK, 0.4 * unit)
    sketch.add(rounded(Box.around(letter.middle, 5 * unit), 2 * unit), paint, INK, 0.9 * unit)
    sketch.text(letter.name, letter.middle, 8.5 * unit, bold=True)


def pose(rng: random.Random, case: str, board: Board) -> Question:
    for _ in range(_DESTINATIONS):
        if (found := _towards(rng, case, board, rng.choice(board.stations))).case == case:
            break
    choices = tuple(_choice(found, option) for option in found.options)
    kind, _, (home,) = found.train
    prompt = Text("practice.best_move.ask", train=kind.word, roll=found.roll, home=home)
    return Question(found, prompt, choices, found.options.index(found.best))


def _towards(rng: random.Random, case: str, board: Board, home: str) -> Crossroads:
    network, kind = board.network, rng.choice([Kind.EXPRESS, Kind.EXPRESS, Kind.EILZUG])
    away = network.distances(home)
    homewards = (at for at in network.places if at.behind and away[at.ahead] < away[at.behind])
    near = [at for at in homewards if 0 < network.squares_to(at, home) <= _FURTHEST]
    plan = solve(board, Train(kind, near[0], (home,)), events=False)
    trains = (Train(kind, rng.choice(near), (home,)) for _ in count())
    return showing(case, (_candidate(rng, plan, train) for train in trains))


def _candidate(rng: random.Random, plan: Plan, train: Train) -> Crossroads | None:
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
    if len(offered) < 3 or len(forwards) < 2 or not _winning(board, after(best)) or not found.legible:
        return found
    return found._replace(case="hold_back" if min(map(to_go, found.options)) < to_go(best) else "press_on")


def _reverses(option: Option) -> bool:
    """Such a move doubles back over its own squares, which a picture cannot make clear."""
    return bool(option.move and option.move.route.reverses_at)


def _winning(board: Board, train: Train) -> list[int]:
    return [roll for roll in range(1, 7) if any(not move.stops for move in moves(board, train, roll))]


def _choice(position: Crossroads, option: Option) -> Choice:
    board, train, roll, *_ = position
    label = Text("kreuz.table.pass")
    if move := option.move:
        squares = Text("kreuz.squares", n=len(move.path))
        label = Text("practice.best_move.move", multiplier=move.multiplier, squares=squares)
        train = move.after
    if move and not train.stops:
        return Choice(move, label, why(Drive(board.network, move.train, roll), move.route).text)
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
    return Choice(move, label, joined(parts))


TOPIC = Topic("B", ("hold_back", "press_on", "hold_back"), pose, IN_PRINT, aid=SPEED_TABLE, needs_board=True)
