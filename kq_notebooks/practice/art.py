"""What the pictures of several topics and the printed game share."""

from copy import copy
from dataclasses import replace
from functools import lru_cache

import numpy as np
from matplotlib.path import Path

from ..kreuz.drawing import background
from ..kreuz.layout import NAME_SIZE, Layout, name_rows
from ..kreuz.lessons.track.strip import FAINT, WIDTH
from ..kreuz.symbols import SQUARES
from ..ui.sketch import INK, PAPER, WHITE, Box, Sketch, disc, lettering, line, merged, moved, rounded

__all__ = ["FAINT", "WIDTH", "close_up", "draw_colour_key", "draw_roll", "zoomed"]

_NAMES = 0.62
"""Their size in a close-up, against the usual."""


def zoomed(sketch: Sketch, view: Box, scale: float) -> Sketch:
    """A part of a sketch at another size. What crosses its edge is left for the frame to cut."""
    shapes = []
    for shape in sketch.shapes:
        if len(part := _touching(shape.path, view.inset(-shape.width))):
            path = moved(part, -scale * np.array(view[:2]), scale)
            dashes = shape.dashes and (scale * shape.dashes[0], scale * shape.dashes[1])
            shapes.append(replace(shape, path=path, width=scale * shape.width, dashes=dashes, markup=""))
    return Sketch(scale * (view.right - view.left), scale * (view.top - view.bottom), tuple(shapes))


def _touching(path: Path, view: Box) -> Path:
    """Those strokes of a path that may show. One path holds all the squares of a colour."""
    points = np.asarray(path.vertices)
    codes = np.full(len(points), Path.LINETO) if path.codes is None else np.array(path.codes)
    codes[0] = Path.MOVETO
    starts = np.flatnonzero(codes == Path.MOVETO)
    inside = (np.minimum.reduceat(points, starts) <= view[2:]) & (
        np.maximum.reduceat(points, starts) >= view[:2]
    )
    kept = np.repeat(inside.all(axis=1), np.diff(starts, append=len(points)))
    return Path(points[kept], codes[kept])


@lru_cache(maxsize=4)
def close_up(layout: Layout, lang: str) -> tuple[Sketch, tuple[Box, ...]]:
    """The map for enlarging, with names that are small enough to hide no square, and where those lie."""
    bare, unit, boxes = copy(layout), layout.unit, []
    bare.names = {}
    sketch, squares = replace(background(bare, lang)), layout.way(layout.squares)
    for name, usual in layout.names.items():
        point, half = layout.stations[name], _NAMES * np.subtract(usual[2:], usual[:2]) / 2
        xs, ys = np.linspace(usual[:2] + half, usual[2:] - half, 5).T
        middles = np.array([(x, y) for x in xs for y in ys])
        room = np.hypot(*(np.abs(middles[:, None] - squares) - half).clip(0).T).min(axis=0)
        away = np.hypot(*(np.abs(middles - point) - half).clip(0).T)
        middle = middles[(5 * room.clip(max=5 * unit) - away).argmax()]
        boxes.append(box := Box.around([middle - half, middle + half]))
        if (gap := np.hypot(*(way := np.clip(point, box[:2], box[2:]) - point))) > 10 * unit:
            sketch.add(line([point + way * 5 * unit / gap, point + way]), None, INK, 0.5 * unit)
        size = _NAMES * NAME_SIZE * unit
        rows = enumerate(name_rows(name))
        words = merged(
            lettering(row, (middle[0], box.top - (n + 0.5) * size), size, bold=True) for n, row in rows
        )
        sketch.add(words, None, PAPER, 1.2 * unit)
        sketch.add(words, INK)
    return sketch, tuple(boxes)


def draw_roll(sketch: Sketch, roll: int, at: tuple[float, float]) -> None:
    pips = [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)][: roll // 2 * 2] + [(0, 0)] * (roll % 2)
    sketch.add(rounded(Box.around(at, 22), 8), WHITE, INK, 2)
    sketch.add(moved(merged(disc((11 * x, 11 * y), 4.2) for x, y in pips), at), INK)


def draw_colour_key(sketch: Sketch, at: tuple[float, float], step: tuple[float, float], lang: str) -> None:
    """Which shape is which colour, since a photocopy keeps only the shapes."""
    for n, (colour, (path, fill, edge)) in enumerate(SQUARES.items()):
        x, y = np.add(at, np.multiply(n, step))
        sketch.add(moved(path, (x, y), 2.6), fill, edge, 1.5)
        sketch.text(colour.word.say(lang), (x + 16, y), 18, align=0)
