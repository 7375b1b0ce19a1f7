"""Which move is best? One train near its destination, on a part of the map."""

import random
from itertools import count
from typing import NamedTuple

import numpy as np

from ..core.text import Text, joined
from ..kreuz import drawing
from ..kreuz.board import Board
from ..kreuz.layout import TRAIN, Layout, layout_of
from ..kreuz.lessons.track.strip import OURS
from ..kreuz.movement import Drive, moves
from ..kreuz.network import Place
from ..kreuz.pieces import Kind, Train
from ..kreuz.reasons import why
from ..kreuz.solver import Option, Plan, solve
from ..ui.sketch import GOLD, INK, PAPER, WHITE, Box, Points, Sketch, disc, line, rounded
from .art import FAINT, WIDTH, close_up, draw_colour_key, draw_roll, zoomed
from .question import LETTERS, Choice, Question, showing

CASES = ("hold_back", "press_on", "hold_back")
CLEAR_LEAD = 0.2
"""In turns. Moves that come nearer than this to the best are not offered."""
HEIGHT = 350
_FURTHEST = 16
_MARGIN = 110
"""Left of the map, for the die and the key."""
_ZOOM = 2.3, 3.2
"""The least at which squares are easy to count, and the most."""
_DESTINATIONS = 4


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
        turn = layout.unit * np.exp(1j * layout.angles[self.train.at])
        body = (_dots(Box(-length, -height - 2, -2, -8)) @ (1, 1j)) * turn
        return np.asarray(layout.points[self.train.at] + np.column_stack([body.real, body.imag]))

    def frame(self) -> tuple[Box, float]:
        """The part of the map that is shown, and how much it is enlarged."""
        unit = layout_of(self.board).unit
        needed = Box.around([*Box.around(self.ways, 19 * unit), *Box.around(self.body, 5 * unit)])
        room = np.array([WIDTH - _MARGIN, HEIGHT])
        scale = min(*(room / np.subtract(needed[2:], needed[:2])), _ZOOM[1] / unit)
        corner = needed.middle - (room / 2 + (_MARGIN, 0)) / scale
        return Box.around([corner, corner + np.array([WIDTH, HEIGHT]) / scale]), float(scale)

    @property
    def legible(self) -> bool:
        """The squares that matter are large enough, and the train hides none of them."""
        unit = layout_of(self.board).unit
        clearance = np.hypot(*(self.ways[:, None] - self.body).T).min()
        return bool(clearance > 6 * unit and self.frame()[1] * unit >= _ZOOM[0])

    def picture(self, lang: str, solved: bool) -> Sketch:
        layout = layout_of(self.board)
        layer, (backdrop, names) = drawing.blank(layout), close_up(layout, lang)
        if solved and (move := self.best.move):
            layer.add(line(layout.way((self.train.at, *move.path))), None, INK, 2.6 * layout.unit)
            layer.add(line(layout.way((self.train.at, *move.path))), None, GOLD, 1.5 * layout.unit)
        drawing.draw_stops(layer, layout, self.train.stops, OURS, INK)
        drawing.draw_trains(layer, layout, [(self.train, OURS, "")])
        taken = np.vstack([layout.way(layout.squares), self.body, *map(_dots, names)])
        for letter, option in zip(LETTERS, self.options, strict=False):
            if option.move:
                paint = GOLD if solved and option == self.best else WHITE
                taken = np.vstack([taken, _draw_letter(layer, layout, option.move.end, letter, paint, taken)])
        sketch = zoomed(backdrop + layer, *self.frame())
        sketch.add(rounded(Box(-2, -2, _MARGIN - 10, HEIGHT + 2), 0), PAPER)
        sketch.add(rounded(Box(_MARGIN - 10, 1, WIDTH - 1, HEIGHT - 1), 0), None, FAINT, 1.5)
        draw_roll(sketch, self.roll, (30, HEIGHT - 28))
        draw_colour_key(sketch, (18, 84), (0, -30), lang)
        return Sketch(WIDTH, HEIGHT, sketch.shapes)


def _dots(box: Box) -> Points:
    return np.array([(x, y) for x in np.linspace(box.left, box.right, 12) for y in box[1::2]])


def _draw_letter(
    sketch: Sketch, layout: Layout, end: Place, letter: str, paint: str, taken: Points
) -> Points:
    """A ring round the square, and its letter where there is most room. Returns what they cover."""
    unit, point = layout.unit, layout.points[end]
    turns = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    ways = np.column_stack([np.cos(turns), np.sin(turns)])
    way = max(ways, key=lambda way: np.hypot(*(taken - point - 13.5 * unit * way).T).min())
    middle = point + 13.5 * unit * way
    sketch.add(disc(point, (5 if end.square else 7) * unit), None, INK, 1.1 * unit)
    sketch.add(disc(point, 1.3 * unit), WHITE, INK, 0.4 * unit)
    sketch.add(line([point + 5.4 * unit * way, middle]), None, INK, 1.1 * unit)
    sketch.add(rounded(Box.around(middle, 5 * unit), 2 * unit), paint, INK, 0.9 * unit)
    sketch.text(letter, middle, 8.5 * unit, bold=True)
    return _dots(Box.around(middle, 4 * unit))


def pose(rng: random.Random, case: str, board: Board) -> Question:
    for _ in range(_DESTINATIONS):
        if (found := _towards(rng, case, board, rng.choice(board.stations))).case == case:
            break
    options = list(found.options)
    rng.shuffle(options)
    found = found._replace(options=tuple(sorted(options, key=lambda option: option.move is None)))
    choices = tuple(_choice(found, option) for option in found.options)
    kind, _, (home,) = found.train
    prompt = Text("practice.best_move.ask", train=kind.word, roll=found.roll, home=home)
    return Question(found, prompt, choices, found.options.index(found.best))


def _towards(rng: random.Random, case: str, board: Board, home: str) -> Crossroads:
    network, kind = board.network, rng.choice([Kind.EXPRESS, Kind.EXPRESS, Kind.EILZUG])
    near = [at for at in network.places if at.behind and 0 < network.squares_to(at, home) <= _FURTHEST]
    plan = solve(board, Train(kind, near[0], (home,)), events=False)
    trains = (Train(kind, rng.choice(near), (home,)) for _ in count())
    return showing(case, (_candidate(plan, train, rng.randint(1, 6)) for train in trains))


def _candidate(plan: Plan, train: Train, roll: int) -> Crossroads | None:
    """The best option, and clearly worse ones on other squares: those that get nearest to home."""
    board = plan.board
    best, *rest = plan.options(roll, train)

    def after(option: Option) -> Train:
        return option.move.after if option.move else train

    def to_go(option: Option) -> int:
        return board.squares_to_go(after(option))

    offered = {board.network.square(after(best).at): best}
    for option in sorted(rest, key=to_go):
        if option.turns >= best.turns + CLEAR_LEAD and len(offered) < len(LETTERS):
            offered.setdefault(board.network.square(after(option).at), option)
    if len(offered) < 2:
        return None
    found = Crossroads(board, train, roll, tuple(offered.values()))
    forwards = [option for option in found.options if option.move and option.move.squares_saved > 0]
    if len(forwards) < 2 or not to_go(best) or not found.legible:
        return found
    return found._replace(case="hold_back" if min(map(to_go, found.options)) < to_go(best) else "press_on")


def _choice(position: Crossroads, option: Option) -> Choice:
    board, train, roll, *_ = position
    label = Text("kreuz.table.pass")
    if move := option.move:
        key = "practice.best_move.reverse" if move.route.reverses_at else "practice.best_move.move"
        label = Text(key, multiplier=move.multiplier, squares=Text("kreuz.squares", n=len(move.path)))
        train = move.after
    if move and not train.stops:
        return Choice(move, label, why(Drive(board.network, move.train, roll), move.route).text)
    winning = [n for n in range(1, 7) if any(not each.stops for each in moves(board, train, n))]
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
