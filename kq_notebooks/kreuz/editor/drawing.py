"""A draft as a picture: what lies behind it, its lines and stations, and the marks on them."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from ...drawing.sketch import (
    GOLD,
    INK,
    PAPER,
    WHITE,
    Box,
    Photo,
    Points,
    Sketch,
    disc,
    line,
    merged,
    polygon,
    reused,
    rounded,
    stamped,
    text_width,
)
from ...files.outlines import Outline
from ...screens.frame import Backdrop
from ..drawing.curves import towards
from ..drawing.railway import ALERT, SURROUND
from ..drawing.symbols import SQUARES
from ..rules.board import Background, Point
from .canvas import HEIGHT, STATION_RADIUS, Canvas, Tracing
from .finishing import Fault

_WARNING = "#d9730d"
_VEIL = 0.3
_NAME_SIZE = 13


@lru_cache(maxsize=4)
def backdrop(canvas: Canvas, outline: Outline, background: Background | None) -> Backdrop:
    sketch = Sketch(canvas.width, HEIGHT)
    sketch.add(rounded(canvas.box, 0), SURROUND if outline else PAPER)
    land = merged(polygon(*map(tuple, canvas.drawn(ring).round(1))) for ring in outline)
    sketch.add(land, PAPER, "#b9b39f", 0.8)
    if background:
        box = Box.around(canvas.drawn(background.box))
        sketch.photo(Photo(background.jpeg, box))
        sketch.add(rounded(box, 0), PAPER, alpha=_VEIL)
    return Backdrop(sketch)


def railway(tracing: Tracing) -> Sketch:
    sketch, unit = Sketch(tracing.canvas.width, HEIGHT), tracing.unit
    rails = merged(map(line, tracing.curves.values()))
    if tracing.draft.background:
        sketch.add(rails, None, WHITE, 4 * unit, alpha=0.8)
    sketch.add(rails, None, "#6f6858", 1.5 * max(unit, 0.5))
    colours = np.array([colour for each in tracing.draft.lines.values() for colour in each.colours], str)
    for colour, (path, fill, edge) in SQUARES.items():
        ours = colours == colour
        sketch.add(
            stamped(path, tracing.square_points[ours], unit, tracing.square_angles[ours]),
            fill,
            edge,
            0.7 * unit,
        )
    sketch.add(stamped(disc((0, 0), STATION_RADIUS), tracing.station_points, unit), WHITE, INK, 1.7 * unit)
    return sketch


def names(tracing: Tracing, chosen: Iterable[str] = ()) -> Sketch:
    """Where they collide the last one wins, so hubs and then the chosen stations come last."""
    leaving: dict[str, list[Points]] = {name: [] for name in tracing.stations}
    for (start, end), curve in tracing.curves.items():
        leaving[start].append(curve[4] - curve[0])
        leaving[end].append(curve[-5] - curve[-1])
    sketch, first = Sketch(0, 0), set(chosen)
    for name in sorted(leaving, key=lambda name: (name in first, len(leaving[name]))):
        x, y = tracing.stations[name].tolist()
        _draw_name(sketch, name, (x, y), _freest_side(leaving[name]), tracing.unit)
    return sketch


def _freest_side(directions: list[Points]) -> int:
    """Of eight, anticlockwise from the right. Above and below suit a name best."""
    sides = towards(np.arange(8) * np.pi / 4)
    nearness = [sides @ direction / max(float(np.hypot(*direction)), 1e-9) for direction in directions]
    return int((np.max(nearness or [np.zeros(8)], axis=0) - 0.1 * np.abs(sides[:, 1])).argmin())


@reused
def _draw_name(sketch: Sketch, name: str, point: Point, side: int, unit: float) -> None:
    size, outwards = _NAME_SIZE * min(unit, 1), towards(side * np.pi / 4)
    corner = point + outwards * (STATION_RADIUS + 3) * unit
    middle = corner + np.sign(outwards.round(3)) * (text_width(name, size), size) / 2
    sketch.text(name, middle, size, halo=PAPER, name_of=corner)


def ring_faults(sketch: Sketch, tracing: Tracing, faults: Iterable[Fault]) -> None:
    for fault in faults:
        rings = stamped(
            disc((0, 0), 9), [tracing.stations[name] for name in fault.stations], max(tracing.unit, 0.4)
        )
        sketch.add(rings, None, ALERT if fault.blocks else _WARNING, 2.2 * max(tracing.unit, 0.4))


def glow(sketch: Sketch, tracing: Tracing, way: Points, paint: str = GOLD) -> None:
    """Under a chosen line, or a chosen station."""
    if len(way) == 1:
        sketch.add(disc(way[0], 11 * tracing.unit), paint, alpha=0.8)
    else:
        sketch.add(line(way), None, paint, 13 * tracing.unit, alpha=0.6)


def grips(sketch: Sketch, points: Points, size: float) -> None:
    """What can be dragged, besides stations."""
    sketch.add(stamped(rounded(Box(-1, -1, 1, 1), 0.2), points, size), GOLD, INK, size / 4)
