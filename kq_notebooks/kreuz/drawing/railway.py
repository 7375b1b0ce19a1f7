"""The map, and what is drawn over it. The live table and the still pictures both use these."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from ...core.text import Text
from ...drawing.paints import PAINT
from ...drawing.sketch import (
    GOLD,
    INK,
    PAPER,
    WHITE,
    Box,
    Points,
    Sketch,
    disc,
    lettering,
    line,
    merged,
    moved,
    polygon,
    reused,
    rounded,
    stamped,
)
from ..rules.movement import Move
from ..rules.network import Colour, Place
from ..rules.pieces import Kind, Train
from .layout import NAME_SIZE, TRAIN, Layout, name_rows
from .symbols import SQUARES, draw_train

SURROUND = "#dfe8e6"
ALERT = "#e0114f"
FLEET = PAINT["yellow"], PAINT["turquoise"], PAINT["pink"]
"""For the trains of one duty card, where no player's colour applies."""
_RAIL = "#8d8574"
_FADED = "#6f6858"


def blank(layout: Layout) -> Sketch:
    return Sketch(layout.width, layout.height)


@lru_cache(maxsize=8)
def background(layout: Layout, lang: str) -> Sketch:
    sketch, unit = blank(layout), layout.unit
    sketch.add(rounded(Box(0, 0, layout.width, layout.height), 0), SURROUND if layout.outline else PAPER)
    land = merged(polygon(*map(tuple, ring.round(1))) for ring in layout.outline)
    sketch.add(land, None, "#cfdbd8", 7)
    sketch.add(land, PAPER, "#b9b39f", 0.8)
    sketch.add(merged(line(curve) for curve in layout.curves), None, _RAIL, 1.5 * unit)
    for name, box in layout.names.items():
        point = layout.stations[name]
        nearest = np.clip(point, box[:2], box[2:])
        if np.hypot(*(nearest - point)) > 9 * unit:
            sketch.add(line([point, nearest]), None, INK, 0.7 * unit)
    _draw_squares(sketch, layout, layout.squares)
    draw_names(sketch, layout, layout.squares)
    _legend(sketch, layout.legend, lang)
    return sketch


@reused
def _draw_name(sketch: Sketch, layout: Layout, station: str) -> None:
    box, size = layout.names[station], NAME_SIZE * layout.unit
    nearest = np.clip(layout.stations[station], box[:2], box[2:])
    sketch.text("\n".join(name_rows(station)), box.middle, size, bold=True, halo=PAPER, name_of=nearest)


def _draw_squares(sketch: Sketch, layout: Layout, places: Sequence[Place]) -> None:
    unit = layout.unit
    for colour, (path, fill, edge) in SQUARES.items():
        ours = [place for place in places if place.square and layout.network.colour(place) is colour]
        sketch.add(
            stamped(path, layout.way(ours), unit, [layout.angles[p] for p in ours]), fill, edge, 0.7 * unit
        )
    stations = layout.way(place for place in places if not place.square)
    sketch.add(stamped(disc((0, 0), 4.4), stations, unit), WHITE, INK, 1.7 * unit)


def _redraw(sketch: Sketch, layout: Layout, places: Sequence[Place]) -> None:
    """Bring squares and names back out from under a band."""
    _draw_squares(sketch, layout, places)
    draw_names(sketch, layout, places)


def draw_names(sketch: Sketch, layout: Layout, places: Iterable[Place]) -> None:
    """The names of those places that are stations."""
    for station in dict.fromkeys(place.ahead for place in places if place.station in layout.names):
        _draw_name(sketch, layout, station)


def _legend(sketch: Sketch, box: Box, lang: str) -> None:
    """The speed table."""
    sketch.add(rounded(box, 5), WHITE, "#b9b39f", 0.8)
    xs = box.right - np.array([46, 29, 12])
    for x, (path, fill, edge) in zip(xs, SQUARES.values(), strict=True):
        sketch.add(moved(path, (x, box.top - 9), 1.3), fill, edge, 0.8)
    sketch.text(Text("kreuz.table.speed").say(lang), (box.left + 6, box.top - 9), 9, _FADED, align=0)
    for row, kind in enumerate(Kind):
        y = box.top - 23 - 14.5 * row
        draw_train(sketch, kind, "#d9d4c5", (box.left + 25, y + 4), 0, 0.62)
        sketch.text(Text(f"kreuz.short.{kind}").say(lang), (box.left + 28, y), 8.4, align=0)
        for x, colour in zip(xs, Colour, strict=True):
            sketch.text(f"×{min(kind.top_speed, colour.speed)}", (x, y), 9, bold=True)


@lru_cache(maxsize=400)
def _pose(layout: Layout, train: Train, earlier: int) -> tuple[Points, float, Points]:
    """Its nose, angle and middle: beside its track or, in its origin, in a bay.

    ``earlier`` trains are at the same place already.
    """
    unit, point = layout.unit, layout.points[train.at]
    length, height = size = np.array(TRAIN) * unit
    if train.at.behind:
        angle = layout.angles[train.at]
        right = np.array([np.sin(angle), -np.cos(angle)])
        nose = point + (4 * unit + earlier * (height + unit)) * right
        forwards = np.array([np.cos(angle), np.sin(angle)])
        return nose, angle, nose - length / 2 * forwards + height / 2 * right
    bay = layout.bay(train.at.ahead, earlier)
    eastwards = not train.stops or layout.stations[train.stops[0]][0] >= point[0]
    return (bay + size / 2, 0, bay) if eastwards else (bay - size / 2, np.pi, bay)


def draw_trains(
    sketch: Sketch, layout: Layout, pieces: Iterable[tuple[Train, str, str]], chosen: int | None = None
) -> list[Box]:
    """Draw each (train, paint, badge), the chosen one on top and in a glow. Returns the boxes round them."""
    trains = list(pieces)
    places = [train.at for train, _, _ in trains]
    earlier = [places[:n].count(place) for n, place in enumerate(places)]
    for n in sorted(range(len(trains)), key=lambda n: n == chosen):
        _draw_piece(sketch, layout, trains[n], earlier[n], n == chosen)
    boxes, half = [], TRAIN[1] * layout.unit * 0.8
    for (train, paint, _), its_earlier in zip(trains, earlier, strict=True):
        _draw_dot(sketch, layout, train.at, paint)
        x, y = _pose(layout, train, its_earlier)[2].tolist()
        boxes.append(Box(x - half, y - half, x + half, y + half))
    return boxes


@reused
def _draw_piece(
    sketch: Sketch, layout: Layout, piece: tuple[Train, str, str], earlier: int, glows: bool
) -> None:
    train, paint, badge = piece
    nose, angle, middle = _pose(layout, train, earlier)
    unit, point = layout.unit, layout.points[train.at]
    length, height = np.array(TRAIN) * unit
    if glows:
        glow = rounded(Box(-length - 6 * unit, -height - 5 * unit, 4 * unit, 4 * unit), 9 * unit)
        sketch.add(moved(glow, nose, angle=angle), GOLD, GOLD, unit, alpha=0.55)
    if np.hypot(*(middle - point)) > length * 0.7:
        sketch.add(line([point, middle]), None, INK, 0.9 * unit)
    draw_train(sketch, train.kind, paint, tuple(nose), angle, unit, badge)


@reused
def _draw_dot(sketch: Sketch, layout: Layout, place: Place, paint: str) -> None:
    sketch.add(disc(layout.points[place], 3 * layout.unit), paint, INK, layout.unit)


def shortest_path(layout: Layout, train: Train) -> tuple[Place, ...]:
    """The places on a way home of fewest squares."""
    return layout.network.way(train.at, layout.network.shortest_route(train.at.ahead, train.stops))


@reused
def draw_ribbon(sketch: Sketch, layout: Layout, path: tuple[Place, ...], paint: str) -> None:
    """A band along a route."""
    sketch.add(line(layout.way(path)), None, paint, 11.5 * layout.unit, alpha=0.5)
    _redraw(sketch, layout, path)


def draw_line_use(sketch: Sketch, layout: Layout, use: Mapping[tuple[str, str], float], paint: str) -> None:
    """A band along each line, the wider the more often it is used."""
    used = {
        ends: (Place("", ends[0]), *layout.network.tracks[ends].places)
        for ends, n in use.items()
        if n > 0.005
    }
    for ends, path in used.items():
        sketch.add(line(layout.way(path)), None, paint, (7 + 10 * min(use[ends], 1)) * layout.unit, alpha=0.7)
    _redraw(sketch, layout, [place for path in used.values() for place in path])


@reused
def draw_stops(sketch: Sketch, layout: Layout, stops: tuple[str, ...], paint: str, ink: str) -> None:
    """Number the stations to pass, and put a star on the destination."""
    unit = layout.unit
    for number, station in reversed(list(enumerate(stops, 1))):
        point = layout.stations[station]
        sketch.add(rounded(Box.around(point, 5.3 * unit), 1.5 * unit), paint, INK, 1.3 * unit)
        if number < len(stops):
            sketch.text(str(number), point, 9 * unit, ink, bold=True)
        else:
            sketch.add(moved(_STAR, point, 5 * unit), ink)


_STAR = polygon(
    *((r * np.sin(n * np.pi / 5), r * np.cos(n * np.pi / 5)) for n, r in enumerate([1, 0.42] * 5))
)


@reused
def draw_trail(sketch: Sketch, layout: Layout, move: Move, paint: str) -> None:
    """Where a train has just come from."""
    way, unit = layout.way((move.train.at, *move.path)), layout.unit
    sketch.add(line(way), None, INK, 3.6 * unit)
    sketch.add(line(way), None, paint, 2.2 * unit)
    sketch.add(disc(way[0], 2.6 * unit), paint, INK, 0.8 * unit)


def draw_lit(sketch: Sketch, layout: Layout, moves: Iterable[Move]) -> None:
    """Light the squares where moves end. Those that are no nearer to home are smaller and paler."""
    ending: dict[Place, list[Move]] = {}
    for move in moves:
        ending.setdefault(layout.network.square(move.end), []).append(move)
    for nearer, size, fill in (False, 0.76 * layout.unit, WHITE), (True, 0.98 * layout.unit, "#ffe45c"):
        labels = {
            square: f"×{there[0].multiplier}" if len({move.multiplier for move in there}) == 1 else "×?"
            for square, there in ending.items()
            if any(move.squares_saved > 0 for move in there) == nearer
        }
        if not labels:
            continue
        points = layout.way(labels)
        sketch.add(stamped(disc((0, 0), 9), points, size), GOLD, alpha=0.6)
        sketch.add(stamped(disc((0, 0), 6.4), points, size), fill, INK, 1.1 * size)
        words = (lettering(label, layout.points[at], 7.8 * size, bold=True) for at, label in labels.items())
        sketch.add(merged(words), INK)


def draw_route(sketch: Sketch, layout: Layout, start: Place, path: Sequence[Place], allowed: bool) -> None:
    """A route that is being considered, with an arrowhead where it ends."""
    way, unit = layout.way((start, *path)), layout.unit
    sketch.add(line(way), None, WHITE, (4.6 if allowed else 2.6) * unit, alpha=0.85)
    if not allowed:
        sketch.add(line(way), None, ALERT, 1.6 * unit, dashes=(2 * unit, 3.6 * unit))
    else:
        sketch.add(line(way), None, INK, 2.2 * unit)
        head = polygon((7, 0), (-5, 6), (-2.5, 0), (-5, -6))
        sketch.add(disc(way[-1], 8.5 * unit), GOLD, INK, 1.3 * unit)
        sketch.add(moved(head, way[-1], 0.85 * unit, layout.angles[path[-1]]), INK)


def draw_tag(sketch: Sketch, layout: Layout, place: Place, words: str) -> None:
    """A label that floats above a square."""
    unit = layout.unit
    half = np.array([3.2 * len(words) + 3, 8]) * unit
    centre = np.clip(layout.points[place] + (0, 19 * unit), half, (layout.width, layout.height) - half)
    sketch.add(rounded(Box.around([centre - half, centre + half]), 4 * unit), INK, WHITE, unit)
    sketch.text(words, centre, 11 * unit, WHITE, bold=True)


def draw_cross(sketch: Sketch, layout: Layout, place: Place) -> None:
    cross = moved(
        merged([line([(-4, -4), (4, 4)]), line([(-4, 4), (4, -4)])]), layout.points[place], layout.unit
    )
    sketch.add(cross, None, WHITE, 5 * layout.unit)
    sketch.add(cross, None, ALERT, 2.6 * layout.unit)


def draw_culprit(sketch: Sketch, layout: Layout, place: Place) -> None:
    """A ring round the slower square or the blocking train."""
    ring = disc(layout.points[place], 7 * layout.unit)
    sketch.add(ring, None, WHITE, 3.4 * layout.unit)
    sketch.add(ring, None, ALERT, 2 * layout.unit)
