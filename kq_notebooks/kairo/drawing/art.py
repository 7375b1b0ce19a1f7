"""The landscape cards and the engines."""

import numpy as np
from matplotlib.path import Path

from ...drawing.sketch import (
    INK,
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
from ..rules.cards import Card, Terrain

EDGE = "#9c937c"
_SLEEPER = "#8a5a2b"
_COIN = "#ffe08a"


def _land(*heights: float) -> Path:
    """Rolling ground, level at these evenly spaced heights."""
    xs = np.linspace(0, 100, len(heights))
    points: list[tuple[float, float]] = [(100, 0), (0, 0), (0, heights[0])]
    for left, right, start, end in zip(xs, xs[1:], heights, heights[1:], strict=False):
        points += [((left + right) / 2, start), ((left + right) / 2, end), (right, end)]
    curves = [Path.CURVE4] * (len(points) - 3)
    return Path([*points, points[0]], [Path.MOVETO, Path.LINETO, Path.LINETO, *curves, Path.CLOSEPOLY])


def _oval(x: float, y: float, wide: float, high: float) -> Path:
    return moved(disc((0, 0), 10), (x, y), (wide / 10, high / 10))


_ACACIA = merged([_oval(0, 27, 19, 3.6), _oval(-3, 31, 11, 3)])
_BOUGHS = polygon((-1.6, 0), (1.6, 0), (1, 14), (10, 26), (8, 26), (0, 17), (-8, 26), (-10, 26), (-1.4, 14))
_GIRAFFE = polygon(
    *[(0, 0), (1.4, 0), (2.4, 9), (8, 10), (9, 0), (10.4, 0), (11, 14), (14.4, 25), (18, 24), (18, 25.5)],
    *[(14, 28), (13, 30), (7.5, 17), (0.4, 14)],
)
_PALM = merged(
    [
        polygon((-1.2, 0), (1.4, 0), (3.6, 22), (2, 22)),
        *(
            moved(polygon((0, 0), (7, 2.6), (13, -2), (7, -0.6)), (2.8, 22), (side, 1), side * angle)
            for side in (1, -1)
            for angle in (-0.5, 0.15, 0.85)
        ),
    ]
)


def _houses(part: Path) -> Path:
    return merged(moved(part, at, scale) for at, scale in [((22, 17), 0.8), ((80, 19), 0.85), ((52, 9), 1.2)])


_LANDSCAPES = {
    Terrain.SAVANNA: [
        (_land(70, 70), "#ffe2ad"),
        (disc((50, 40), 12), "#ffb547"),
        (_land(30, 33, 29), "#d5c362"),
        (_land(17, 13, 19), "#b3b049"),
        (moved(_BOUGHS, (74, 16), 1.2), "#5b4226"),
        (moved(_ACACIA, (74, 16), 1.2), "#4d7332"),
        (moved(_GIRAFFE, (28, 7), 1.1), "#94561f"),
    ],
    Terrain.VILLAGE: [
        (_land(70, 70), "#d7eef0"),
        (_land(36, 46, 40), "#8fbf73"),
        (merged([_oval(66, 44, 11, 10), _oval(78, 49, 12, 11), _oval(88, 42, 9, 8)]), "#4f8a48"),
        (_land(27, 29, 26), "#d18f5f"),
        (_houses(polygon((-10, 0), (10, 0), (10, 13), (-10, 13))), "#fbeed3"),
        (_houses(polygon((-14, 12), (14, 12), (0, 27))), "#7d4a26"),
        (_houses(polygon((-3, 0), (3, 0), (3, 9), (-3, 9))), "#4a2f1b"),
    ],
    Terrain.DESERT: [
        (_land(70, 70), "#fff4cf"),
        (disc((52, 58), 6.5), "#ffcf4a"),
        (merged([polygon((52, 26), (76, 54), (98, 26)), polygon((28, 24), (43, 42), (58, 24))]), "#e3a950"),
        (merged([polygon((80, 26), (76, 54), (98, 26)), polygon((46, 24), (43, 42), (58, 24))]), "#b9792f"),
        (_land(31, 25, 30), "#f6d583"),
        (_land(9, 19, 7, 14), "#eabb5e"),
    ],
    Terrain.MOUNTAINS: [
        (_land(70, 70), "#dcdff3"),
        (polygon((0, 0), (0, 26), (16, 41), (34, 28), (86, 51), (100, 38), (100, 0)), "#a3a3c2"),
        (polygon((8, 0), (54, 65), (100, 6), (100, 0)), "#787596"),
        (polygon((54, 65), (100, 6), (100, 0), (66, 0), (56, 34)), "#595776"),
        (polygon((54, 65), (68, 47), (60, 50), (55, 43), (49, 50), (41, 46.6)), WHITE),
        (_land(15, 7, 13), "#55794f"),
    ],
    Terrain.RIVER: [
        (_land(70, 70), "#cdeaf8"),
        (_land(38, 42, 37, 41), "#6fae62"),
        (moved(_PALM, (82, 36), 1.05), "#2f6b3a"),
        (_land(32, 30, 33), "#3f8fd0"),
        (merged(_oval(x, y, 8, 0.9) for x, y in [(18, 20), (36, 9), (76, 8), (84, 22)]), "#bfe2f7"),
        (polygon((38, 21), (70, 22), (64, 15), (43, 15)), "#5b3a1e"),
        (polygon((41, 24), (67, 24), (62, 59)), WHITE),
    ],
}
"""Shapes and their colours, from back to front, in a landscape 100 wide and 70 high."""


def _draw_landscape(sketch: Sketch, terrain: Terrain, box: Box) -> None:
    scale = box.width / 100, (box.top - box.bottom) / 70
    for path, colour in _LANDSCAPES[terrain]:
        sketch.add(moved(path, box[:2], scale), colour)


def _unit(box: Box) -> float:
    return min(box.width / 72, (box.top - box.bottom) / 60)


@reused
def draw_track(sketch: Sketch, x: float, bottom: float, top: float, gauge: float) -> None:
    """Two rails on sleepers, running upwards."""
    ys = np.linspace(bottom, top, 2 * max(3, round((top - bottom) / gauge / 0.9)) + 1)[1::2]
    sleepers = merged(line([(x - 0.9 * gauge, y), (x + 0.9 * gauge, y)]) for y in ys)
    sketch.add(sleepers, None, _SLEEPER, 0.36 * gauge)
    rails = merged(line([(x + side, bottom), (x + side, top)]) for side in (-gauge / 2, gauge / 2))
    sketch.add(rails, None, INK, 0.22 * gauge)


def draw_card(sketch: Sketch, card: Card, box: Box) -> None:
    """The tracks needed are at the top, and below the picture the card's own tracks and its reward.

    There are far fewer of each part than there are cards, so the parts are reused one by one.
    """
    _draw_face(sketch, card.terrain, box)
    for track in range(card.tracks):
        _draw_own_track(sketch, track, box)
    _draw_reward(sketch, card.pounds, box)


@reused
def _draw_face(sketch: Sketch, terrain: Terrain, box: Box) -> None:
    unit = _unit(box)
    left, bottom, right, top = box
    sketch.add(rounded(box, 4 * unit), WHITE, EDGE, 0.8)
    picture = Box(left + 2.5 * unit, bottom + 20 * unit, right - 2.5 * unit, top - 2.5 * unit)
    _draw_landscape(sketch, terrain, picture)
    badge = left + 13 * unit, top - 13 * unit
    sketch.add(disc(badge, 12 * unit), INK, WHITE, unit)
    sketch.text(str(terrain.tracks_needed), badge, 16 * unit, WHITE, bold=True)


@reused
def _draw_own_track(sketch: Sketch, number: int, box: Box) -> None:
    unit = _unit(box)
    x = box.left + (8 + 10.5 * number) * unit
    draw_track(sketch, x, box.bottom + 3.5 * unit, box.bottom + 16.5 * unit, 4.2 * unit)


@reused
def _draw_reward(sketch: Sketch, pounds: int, box: Box) -> None:
    unit = _unit(box)
    coin = Box(box.right - 36 * unit, box.bottom + 2 * unit, box.right - 2 * unit, box.bottom + 18.5 * unit)
    sketch.add(rounded(coin, 6 * unit), _COIN)
    sketch.text(f"£{pounds}", coin.middle, 16 * unit, bold=True)


@reused
def draw_built(sketch: Sketch, terrain: Terrain, box: Box) -> None:
    """A card under the railway. Its numbers no longer count."""
    _draw_landscape(sketch, terrain, box)
    x, gauge = box.middle[0], 7 * _unit(box)
    sketch.add(rounded(Box(x - 1.2 * gauge, box.bottom, x + 1.2 * gauge, box.top), 0), "#f1e7cf")
    draw_track(sketch, x, box.bottom, box.top, gauge)


_BODY = polygon(
    *[(-25, -8), (21, -8), (21, -5), (23, -1), (21, 5)],  # the frame and the nose
    *[(17, 5), (17, 9), (20, 16), (9, 16), (12, 9), (12, 5)],  # the chimney
    *[(5, 5), (4, 9), (-1, 9), (-2, 5)],  # the dome
    *[(-9, 5), (-9, 14), (-7, 17), (-27, 17), (-25, 14)],  # the cab
)
_WHEELS = [(-16, -10, 7.5), (1, -11, 6.5), (14, -13, 4.5)]
_GEAR = merged([*(disc((x, y), radius) for x, y, radius in _WHEELS), polygon((20, -8), (28, -17), (20, -17))])
_GLASS = merged(
    [rounded(Box(-21.5, 5, -12.5, 13), 1), *(disc((x, y), radius / 3) for x, y, radius in _WHEELS)]
)


@reused
def draw_engine(sketch: Sketch, paint: str, at: tuple[float, float], scale: float, badge: str) -> None:
    body, gear = moved(_BODY, at, scale), moved(_GEAR, at, scale)
    sketch.add(merged([body, gear]), WHITE, WHITE, 5 * scale)
    sketch.add(body, paint, INK, 1.4 * scale)
    sketch.add(gear, INK)
    sketch.add(moved(_GLASS, at, scale), WHITE, INK, 0.7 * scale)
    boiler = at[0] + 8 * scale, at[1] - 1.5 * scale
    sketch.text(badge, boiler, 15 * scale, ink_on(paint), bold=True, halo=paint)
