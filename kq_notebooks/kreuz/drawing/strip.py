"""A railway without branches, drawn straight and large with the map's own symbols."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ...drawing.exercises import FAINT, WIDTH
from ...drawing.paints import PAINT
from ...drawing.sketch import INK, PAPER, WHITE, Sketch, disc, lettering, line, merged, moved, polygon
from ..rules.movement import Route
from ..rules.network import Colour, Network, Place, Section
from ..rules.pieces import REVERSING_POINTS, Kind, Train
from .layout import TRAIN, Layout
from .railway import ALERT, draw_ribbon
from .symbols import draw_train

OURS = PAINT["yellow"]
LEFT = 112
"""Where the first square lies. Left of it is room for a train and for labels."""

_BALLAST = "#ddd5bf"
_HEAD = polygon((3, 0), (-14, 8), (-10, 0), (-14, -8))
_CROSS = merged([line([(-7, -7), (7, 7)]), line([(-7, 7), (7, -7)])])


def plain_line(colours: Iterable[Colour]) -> tuple[Section, ...]:
    """One line from A to B, a square for each colour."""
    return tuple(Section("A", "B", colour, 1) for colour in colours)


class Strip(Layout):
    """The places of a row of lines from left to right. ``shown`` picks those that fit into the picture."""

    def __init__(self, sections: tuple[Section, ...], shown: range, y: float) -> None:
        self.network = network = Network(sections)
        self.pitch, self.y = (WIDTH - LEFT) / len(shown), y
        self.unit = self.pitch / 10
        self.eastwards = [
            Place("", sections[0].start),
            *(place for ends in network.lines for place in network.tracks[ends].places),
        ]
        self.squares = [self.eastwards[n] for n in shown]
        xs = {network.square(at): LEFT + (n - shown[0]) * self.pitch for n, at in enumerate(self.eastwards)}
        self.points = {place: np.array([xs[network.square(place)], y]) for place in network.places}
        self.names = {}
        self.angles = dict.fromkeys(network.places, 0.0)
        self.stations = {name: self.points[Place("", name)] for name in network.stations}

    def x(self, place: Place) -> float:
        return float(self.points[place][0])

    def draw_track(self, sketch: Sketch) -> None:
        start = self.x(self.squares[0]) - (LEFT if self.squares[0].square else 0)
        sketch.add(line([(start, self.y), (WIDTH, self.y)]), None, FAINT, 1.5 * self.unit)
        draw_ribbon(sketch, self, tuple(self.squares), _BALLAST)

    def draw_numbers(self, sketch: Sketch, numbers: Sequence[str], y: float, size: float = 15) -> None:
        """One for each square, from the left."""
        pairs = zip(self.squares, numbers, strict=False)
        figures = merged(lettering(number, (self.x(place), y), size) for place, number in pairs if number)
        sketch.add(figures, None, PAPER, 7)
        sketch.add(figures, FAINT)

    def draw_train(self, sketch: Sketch, train: Train, paint: str = OURS) -> None:
        """Above the track, its nose over its square. It is short enough to show the block distance."""
        scale, (x, y) = 0.56 * self.unit, self.points[train.at]
        rail = y + 7.5 * self.unit
        if train.at in self.eastwards:
            draw_train(sketch, train.kind, paint, (x, rail + TRAIN[1] * scale), 0, scale)
        else:
            draw_train(sketch, train.kind, paint, (x, rail), np.pi, scale)
        sketch.add(line([(x, y), (x, rail)]), None, INK, 2)
        sketch.add(disc((x, y), 1.7 * self.unit), paint, INK, 2)

    def draw_ring(self, sketch: Sketch, place: Place, colour: str) -> None:
        ring = disc(self.points[place], (5.4 if place.square else 7.2) * self.unit)
        sketch.add(ring, None, WHITE, 8)
        sketch.add(ring, None, colour, 4.5)

    def draw_arrow(
        self, sketch: Sketch, start: Place, route: Route, y: float, allowed: bool, label: str
    ) -> None:
        """A route below the track. One that reverses makes a hairpin; one that is refused ends in a cross."""
        colour, xs = INK if allowed else ALERT, [self.x(place) for place in (start, *route.path)]
        way = [(xs[0], y), (xs[-1], y)]
        if route.reverses_at:
            way = [(xs[0], y + 6), (max(xs), y + 6), (max(xs), y - 5), (xs[-1], y - 5)]
        end = way[-1]
        sketch.add(line([end, (end[0], self.y - 5 * self.unit)]), None, colour, 1, alpha=0.35)
        for leg in pairwise(way):
            sketch.add(line(leg), None, colour, 3.5, dashes=None if allowed else (5, 8))
        if allowed:
            sketch.add(moved(_HEAD, end, angle=np.pi if route.reverses_at else 0), INK, WHITE, 0.5)
        else:
            sketch.add(moved(_CROSS, (min(end[0], WIDTH - 10), end[1])), None, ALERT, 4)
        sketch.text(label, (LEFT - 14, y), 18, colour, align=1, bold=True)


strip_of = lru_cache(maxsize=64)(Strip)


def product(route: Route) -> str:
    """Points times multiplier, with what reversing takes off."""
    points = f"({route.points + REVERSING_POINTS}−{REVERSING_POINTS})" if route.reverses_at else route.points
    return f"{points} × {route.multiplier}"


def bound_for(strip: Strip, kind: Kind, square: int, destination: str = "B") -> Train:
    """A train on the strip's n-th place from the left end, heading east."""
    return Train(kind, strip.eastwards[square], (destination,))
