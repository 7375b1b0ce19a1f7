"""What the pictures of several topics and the printed game share."""

from dataclasses import replace

import numpy as np

from ..kreuz.lessons.track.strip import FAINT, WIDTH
from ..kreuz.symbols import SQUARES
from ..ui.sketch import INK, WHITE, Box, Sketch, disc, merged, moved, rounded

__all__ = ["FAINT", "WIDTH", "draw_colour_key", "draw_roll", "zoomed"]


def zoomed(sketch: Sketch, view: Box, scale: float) -> Sketch:
    """A part of a sketch at another size. Shapes that cross its edge are left for the frame to cut."""
    shapes = []
    for shape in sketch.shapes:
        left, bottom, right, top = Box.around(shape.path.vertices, shape.width)
        if left < view.right and right > view.left and bottom < view.top and top > view.bottom:
            path = moved(shape.path, -scale * np.array(view[:2]), scale)
            dashes = shape.dashes and (scale * shape.dashes[0], scale * shape.dashes[1])
            shapes.append(replace(shape, path=path, width=scale * shape.width, dashes=dashes, markup=""))
    return Sketch(scale * (view.right - view.left), scale * (view.top - view.bottom), tuple(shapes))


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
