"""The colours and shapes of squares and trains."""

from functools import cache
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path

from ...drawing.sketch import (
    INK,
    PAINT,
    WHITE,
    Box,
    Sketch,
    disc,
    ink_on,
    line,
    merged,
    moved,
    polygon,
    reused,
    rounded,
)
from ..rules.network import Colour
from ..rules.pieces import Kind
from .layout import TRAIN
from .names import NAME_SIZE


class Symbol(NamedTuple):
    path: Path
    fill: str
    edge: str


# Each differs in shape and in darkness too, for colour-blind players and for the photocopier.
SQUARES = {
    Colour.RED: Symbol(rounded(Box(-2.8, -3.1, 2.8, 3.1), 0.8), "#d1382c", "#8c1f17"),
    Colour.BLUE: Symbol(disc((0, 0), 3.1), "#3f83d1", "#1d4f8c"),
    Colour.GREEN: Symbol(polygon((3.4, 0), (0, 3.9), (-3.4, 0), (0, -3.9)), "#a9dc8f", "#2c7a36"),
}


class Silhouette(NamedTuple):
    """A train from the side, facing right, its nose at (0, 0) on the rail."""

    body: Path
    windows: Path
    gear: Path
    badge: tuple[float, float]


def _wheels(radius: float, *xs: float) -> Path:
    return merged(disc((x, radius), radius) for x in xs)


def _panes(bottom: float, top: float, *spans: tuple[float, float]) -> list[Path]:
    return [rounded(Box(left, bottom, right, top), 0.5) for left, right in spans]


_STREAMLINED = Path(
    [(-32, 1.5), (-2, 1.5), (3, 2), (-5, 10.5), (-16, 10.5), (-32, 10.5), (-32, 1.5)],
    [Path.MOVETO, Path.LINETO, Path.CURVE4, Path.CURVE4, Path.CURVE4, Path.LINETO, Path.CLOSEPOLY],
)
_STEAM = polygon(
    *[(-25, 3), (0, 3), (-1.5, 5), (-1.5, 10), (-3.5, 10), (-2.5, 15.5), (-8, 15.5), (-7, 10)],
    *[(-16, 10), (-16, 13), (-15, 14.5), (-26, 14.5), (-25, 13)],
)
_PANTOGRAPH = polygon((-12, 12), (-18, 14.2), (-13, 16), (-12, 15.6), (-16, 14.2), (-10.5, 12))
SILHOUETTES = {
    Kind.EXPRESS: Silhouette(
        _STREAMLINED,
        merged([polygon((-5, 6), (-10, 8.7), (-14, 8.7), (-14, 6)), *_panes(6, 8.7, (-30, -25))]),
        _wheels(1.5, -28, -24, -11, -7),
        (-19.5, 6),
    ),
    Kind.EILZUG: Silhouette(
        polygon((-26, 2.5), (0, 2.5), (0, 7), (-2, 12), (-26, 12)),
        merged(
            [polygon((-1.6, 7.3), (-2.9, 10.4), (-7.5, 10.4), (-7.5, 7.3)), *_panes(7.3, 10.4, (-24, -19))]
        ),
        merged([_wheels(1.9, -22.5, -18, -8, -3.5), _PANTOGRAPH]),
        (-13, 7.2),
    ),
    Kind.FREIGHT: Silhouette(
        _STEAM, merged(_panes(8.5, 12.3, (-23, -18))), _wheels(2.9, -21, -14, -5), (-10.5, 6.9)
    ),
}


@reused
def draw_train(
    sketch: Sketch,
    kind: Kind,
    paint: str,
    nose: tuple[float, float],
    angle: float,
    scale: float,
    badge: str = "",
) -> None:
    """A train beside its track, on the right as German trains run, and never upside down."""
    body, windows, gear, (x, y) = SILHOUETTES[kind]
    westwards = np.cos(angle) < 0
    size = np.array([scale, -scale if westwards else scale])
    aside = np.array([np.sin(angle), -np.cos(angle)]) * (0 if westwards else TRAIN[1] * scale)
    at = np.asarray(nose) + aside
    body, gear = moved(body, at, size, angle), moved(gear, at, size, angle)
    sketch.add(merged([body, gear]), WHITE, WHITE, 3 * scale)
    sketch.add(gear, INK, INK, 0.5 * scale)
    sketch.add(body, paint, INK, scale)
    sketch.add(moved(windows, at, size, angle), WHITE, INK, 0.5 * scale)
    if badge:
        centre = np.asarray(moved(line([(x, y)]), at, size, angle).vertices)[0]
        sketch.text(badge, centre, NAME_SIZE * scale, ink_on(paint), bold=True, halo=paint)


@cache
def square_icon(colour: Colour | None) -> str:
    """A square alone, as SVG. Without a colour it is a station."""
    sketch = Sketch(11, 11)
    path, fill, edge = SQUARES[colour] if colour else Symbol(disc((0, 0), 4.4), WHITE, INK)
    sketch.add(moved(path, (5.5, 5.5), 1.15 if colour else 1), fill, edge, 0.6 if colour else 1.4)
    return sketch.svg()


@cache
def train_icon(kind: Kind, colour: str) -> str:
    """The train alone, as SVG."""
    sketch = Sketch(36, 19)
    draw_train(sketch, kind, PAINT[colour], (34, TRAIN[1] + 1.5), 0, 1)
    return sketch.svg()
