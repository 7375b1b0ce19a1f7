"""A small race of two trains, with a row for each way home."""

from collections.abc import Mapping

import numpy as np

from ...drawing.exercises import FAINT, HEIGHT, WIDTH
from ...drawing.paints import PAINT
from ...drawing.sketch import GOLD, INK, PAPER, WHITE, Box, Sketch, rounded
from ..rules.network import Place
from ..solver.duel import HOME, Duel, Outcome, Railway
from .railway import draw_ribbon, draw_stops
from .strip import BALLAST, OURS, Strip

_ROW = 165
"""From one way down to the other."""


class _Yard(Strip):
    """Each way fills the width. A station that both share lies half-way between them."""

    def __init__(self, railway: Railway, narrow: bool) -> None:
        self.network = railway.board.network
        self.width, self.height = (540, HEIGHT + 50) if narrow else (WIDTH, HEIGHT)
        self.unit, left = (3.3, 62) if narrow else (4.3, 190)
        self.eastwards = [place for row in railway.rows for place in row]
        found: dict[object, list[tuple[float, float]]] = {}
        for number, row in enumerate(railway.rows):
            y = 168 + _ROW * ((len(railway.rows) - 1) / 2 - number)
            for place, x in zip(row, np.linspace(left, self.width - 36, len(row)), strict=True):
                found.setdefault(self.network.square(place), []).append((x, y))
        self.points = {at: np.mean(found[self.network.square(at)], axis=0) for at in self.network.places}
        self.angles = dict.fromkeys(self.network.places, 0.0)
        self.stations = {name: self.points[Place("", name)] for name in self.network.stations}


def duel_picture(duel: Duel, lettered: Mapping[str, Outcome], best: str, narrow: bool) -> Sketch:
    """Below each square stand the squares to go, and the letter of a move that ends there.

    The left edge is free for a die and a key; in a ``narrow`` picture, the top.
    """
    railway = duel.railway
    yard = _Yard(railway, narrow)
    sketch = Sketch(yard.width, yard.height)
    for row in railway.rows:
        draw_ribbon(sketch, yard, tuple(row), BALLAST)
    for row in railway.rows:
        for to_go, place in enumerate(row[::-1]):
            if to_go and sum(place in each for each in railway.rows) == 1:
                sketch.text(str(to_go), yard.points[place] - (0, 35), 18, FAINT, halo=PAPER)
    draw_stops(sketch, yard, (HOME,), OURS, INK)
    for name, train, paint in ("Ben", duel.ben, PAINT["violet"]), ("Anna", duel.anna, OURS):
        point = yard.points[train.at]
        with sketch.piece(name, point):
            yard.draw_train(sketch, train, paint)
            sketch.text(name, point + yard.unit * np.array([-8, 19]), 19, bold=True, halo=PAPER)
    for letter, outcome in lettered.items():
        middle = yard.points[outcome.train.at] - (0, 62)
        sketch.add(rounded(Box.around(middle, 14), 5), GOLD if letter == best else WHITE, INK, 2)
        sketch.text(letter, middle, 21, bold=True)
    return sketch
