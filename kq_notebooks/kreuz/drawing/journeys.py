"""What the explorer draws on the map, for the screen and for print."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex

from ...core.text import Text
from ...drawing.sketch import (
    CROSS,
    INK,
    PAINT,
    PAPER,
    WHITE,
    Box,
    Points,
    Sketch,
    disc,
    line,
    moved,
    polygon,
    rounded,
    stamped,
    text_width,
    zoomed,
)
from ..rules.network import Place
from ..rules.pieces import Train
from ..solver.line_ranking import Line, LineRanking
from ..solver.plan import Option
from ..solver.reports import conditions, title
from ..solver.study import Scored, Study, words
from . import railway
from .curves import squares_along
from .layout import layout_of
from .symbols import SQUARES

BEST, BESIDE = PAINT["yellow"], PAINT["violet"]
_ARROW = polygon((4.6, 0), (-3.8, 4.3), (-2.2, 0), (-3.8, -4.3))
_MOST_SHADES = 12
_CAPTION_ROW = 18

Key = tuple[str | None, Text]
"""A row of a picture's caption, and the paint that it explains."""


class Map:
    """A layer over a study's board."""

    def __init__(self, study: Study, lang: str) -> None:
        self.study, self.lang = study, lang
        self.layout = layout_of(study.board)
        self.layer = railway.blank(self.layout)
        self.keys: list[Key] = []

    def ribbon(self, path: tuple[Place, ...], paint: str = BEST) -> None:
        railway.draw_ribbon(self.layer, self.layout, path, paint)

    def beside(self, path: tuple[Place, ...], paint: str = BESIDE, side: int = 1) -> None:
        """A line to the right of the track, so that its squares, and any way back along it, stay in view."""
        layout = self.layout
        if len(path) < 2:
            return
        ahead = np.array([layout.angles.get(place, layout.angles[path[1]]) for place in path])
        way = layout.way(path) + side * 7 * layout.unit * np.column_stack([np.sin(ahead), -np.cos(ahead)])
        way = way[[bool(place.square) or n in (0, len(path) - 1) for n, place in enumerate(path)]]
        self.layer.add(line(way), None, WHITE, 5 * layout.unit, alpha=0.8)
        self.layer.add(line(way), None, paint, 2.8 * layout.unit)
        railway.draw_names(self.layer, self.layout, path)

    def train(self, train: Train) -> None:
        railway.draw_needed_names(self.layer, self.layout, (train.at.ahead, *train.stops))
        self._piece(train, BEST)

    def _piece(self, train: Train, paint: str) -> None:
        railway.draw_stops(self.layer, self.layout, train.stops, paint, INK)
        railway.draw_trains(self.layer, self.layout, [(train, paint, "")])

    def fleet(self, trains: Sequence[Train]) -> None:
        """A duty card's journeys, each by its fewest squares."""
        for train, paint in zip(trains, railway.FLEET, strict=False):
            self.ribbon(railway.shortest_path(self.layout, train), paint)
        stops = (stop for train in trains for stop in (train.at.ahead, *train.stops))
        railway.draw_needed_names(self.layer, self.layout, tuple(stops))
        for train, paint in zip(trains, railway.FLEET, strict=False):
            self._piece(train, paint)

    def closures(self) -> None:
        """A cross between two stations whose line has been taken away."""
        layout, printed = self.layout, self.study.printed
        for ends in printed.network.lines if printed else ():
            if ends not in layout.network.tracks and set(ends) <= layout.stations.keys():
                way, dashes = (
                    np.array([layout.stations[end] for end in ends]),
                    (2 * layout.unit, 4 * layout.unit),
                )
                self.layer.add(line(way), None, railway.ALERT, layout.unit, dashes=dashes)
                self.layer.add(
                    moved(CROSS, way.mean(axis=0), 4 * layout.unit), None, railway.ALERT, 2.6 * layout.unit
                )

    def band(self, built: Line, paint: str = BEST) -> Points:
        """A band along a line, and on it the squares of a new one. Returns the points that it passes."""
        layout, unit = self.layout, self.layout.unit
        if track := layout.network.tracks.get(built.ends):
            self.ribbon(path := (Place("", track.start), *track.places), paint)
            return layout.way(path)
        start, end = (layout.stations[name] for name in built.ends)
        way, angles = squares_along(np.array([start, end]), len(built.colours), unit)
        symbol, fill, edge = SQUARES[built.colours[0]]
        self.layer.add(line(way), None, paint, 11.5 * unit, alpha=0.6)
        self.layer.add(stamped(symbol, way[1:-1], unit, angles[1:-1].tolist()), fill, edge, 0.7 * unit)
        railway.uncover(self.layer, layout, tuple(Place("", name) for name in built.ends))
        return way

    def lines(self, ranking: LineRanking, chosen: Line | None = None) -> None:
        """The ranked lines. Each rank stands near its line's middle, clear of names and other ranks."""
        layout, unit = self.layout, self.layout.unit
        ways = [self.band(each.line, BESIDE if each.line == chosen else BEST) for each in ranking.ranked]
        railway.draw_names(self.layer, layout, layout.squares)
        railway.draw_needed_names(self.layer, layout, tuple(e for r in ranking.ranked for e in r.line.ends))
        taken = [spot.box for spot in layout.names.spots.values()]
        for rank, (way, each) in enumerate(zip(ways, ranking.ranked, strict=True), 1):
            squares = sorted(way[1:-1], key=partial(math.dist, way.mean(axis=0)))
            gaps = (min(math.dist(at, at.clip(box[:2], box[2:])) for box in taken) for at in squares)
            point = next((at for at, gap in zip(squares, gaps, strict=True) if gap > 9 * unit), squares[0])
            taken.append(Box.around(point, 9 * unit))
            self.layer.add(disc(point, 9 * unit), railway.ALERT if each.cut_off else INK, WHITE, unit)
            self.layer.text(str(rank), point, 12 * unit, WHITE, bold=True)
        self.keys += [(None, sentence) for sentence in ranking.sentences()]

    def routes(self, other: Scored | None) -> None:
        """Best play's likeliest route, and another beside it."""
        self.ribbon(self.study.path(self.study.free.stations))
        self.explain(BEST, self.study.free)
        if other:
            self.beside(self.study.path(other.stations))
            self.explain(BESIDE, other)
        self.train(self.study.train)

    def explain(self, paint: str, route: Scored) -> None:
        facts = {"n": route.squares, "turns": route.turns, "spread": route.spread}
        self.keys.append((paint, words("key", role=words(f"role.{route.role}"), **facts)))

    def heat(self, turns: Mapping[Place, float]) -> None:
        """An arrow on each of these places, shaded by its turns. The scale takes the speed table's corner."""
        layout, unit = self.layout, self.layout.unit
        low, high = math.floor(min(turns.values())), math.floor(max(turns.values())) + 1
        step = math.ceil((high - low) / _MOST_SHADES)
        bounds = range(low, high + step, step)
        shades = [to_hex(rgba) for rgba in colormaps["plasma"](np.linspace(1, 0.05, len(bounds) - 1))]
        squares = [place for place in turns if place.square]
        self.layer.add(stamped(disc((0, 0), 4.6), layout.way(squares), unit), PAPER)
        for n, shade in enumerate(shades):
            shaded = [place for place, to_go in turns.items() if (to_go - low) // step == n]
            arrows = [place for place in shaded if place.square]
            angles = [layout.angles[place] for place in arrows]
            self.layer.add(stamped(_ARROW, layout.way(arrows), unit, angles), shade, INK, 0.35 * unit)
            stations = layout.way(place for place in shaded if not place.square)
            self.layer.add(stamped(disc((0, 0), 4.6), stations, unit), shade, INK, 1.4 * unit)
        railway.draw_names(self.layer, self.layout, layout.squares)
        self._scale(bounds, shades)

    def _scale(self, bounds: range, shades: Sequence[str]) -> None:
        layer, box = self.layer, self.layout.legend
        layer.add(rounded(box, 5), WHITE, "#b9b39f", 0.8)
        layer.text(
            words("column.short_turns").say(self.lang), (box.left + 9, box.top - 12), 12, align=0, bold=True
        )
        xs = np.linspace(box.left + 10, box.right - 10, len(bounds))
        for left, right, shade in zip(xs, xs[1:], shades, strict=False):
            layer.add(rounded(Box(left, box.bottom + 22, right, box.bottom + 38), 0), shade, WHITE, 0.5)
        every = math.ceil(len(bounds) / 4)
        for x, bound in zip(xs[::every], bounds[::every], strict=True):
            layer.text(str(bound), (x, box.bottom + 12), 12)

    def ends(self, options: Mapping[int, Option]) -> None:
        """Write each number of points on the square where its best move ends."""
        unit, ending = self.layout.unit, dict[Place, list[str]]()
        for points, option in options.items():
            if option.move:
                ending.setdefault(self.layout.network.square(option.move.end), []).append(str(points))
        for square, numbers in reversed(ending.items()):
            point, label = self.layout.points[square], ",".join(numbers)
            half = np.array([text_width(label, 4.2, bold=True) + 3, 5.2]) * unit
            self.layer.add(
                rounded(Box.around([point - half, point + half]), 5 * unit), INK, WHITE, 0.8 * unit
            )
            self.layer.text(label, point, 8.4 * unit, WHITE, bold=True)

    def poster(self, heading: Text | None = None, scale: float = 1) -> Sketch:
        """The map and the layer under a caption that says what they show. ``scale`` enlarges the caption."""
        width = self.layout.width / scale
        captioned: list[Key] = [
            (None, heading or title(self.study)),
            (None, conditions(self.study)),
            *self.keys,
        ]
        caption = Sketch(width, self.layout.height / scale + _CAPTION_ROW * len(captioned) + 10)
        for n, (paint, text) in enumerate(captioned):
            y, left, said = caption.height - 14 - _CAPTION_ROW * n, 34 if paint else 8, text.say(self.lang)
            if paint:
                caption.add(line([(11, y), (26, y)]), None, paint, 6)
            size = min(12, (width - left - 8) / text_width(said, 1, bold=not n))
            caption.text(said, (left, y), size, align=0, bold=not n)
        caption = zoomed(caption, Box(0, 0, width, caption.height), scale)
        return railway.background(self.layout, self.lang) + self.layer + caption

    def routes_poster(self) -> Sketch:
        self.routes(self.study.shortest)
        return self.poster()
