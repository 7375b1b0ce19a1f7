"""The size of a question's or a lesson's picture, and a part of a picture enlarged."""

import numpy as np
from matplotlib.path import Path

from .sketch import Box, Shape, Sketch, moved

WIDTH = 1040
HEIGHT = 350
"""The most that a question's picture may take."""
FAINT = "#6f6858"


def zoomed(sketch: Sketch, view: Box, scale: float) -> Sketch:
    """A part of a sketch at another size. What crosses its edge is left for the frame to cut."""
    shapes = []
    for shape in sketch.shapes:
        if len(shape.path) and len(part := _touching(shape.path, view.inset(-shape.width))):
            path = moved(part, -scale * np.array(view[:2]), scale)
            dashes = shape.dashes and (scale * shape.dashes[0], scale * shape.dashes[1])
            label = shape.label and shape.label.zoomed(view, scale)
            markup = label.markup() if label else "" if shape.markup == "" else None
            shapes.append(
                Shape(path, shape.fill, shape.edge, scale * shape.width, shape.alpha, dashes, markup, label)
            )
    return Sketch(scale * (view.right - view.left), scale * (view.top - view.bottom), tuple(shapes))


def _touching(path: Path, view: Box) -> Path:
    """Those strokes of a path that may show. One path can hold hundreds of them."""
    points = np.asarray(path.vertices)
    codes = np.full(len(points), Path.LINETO) if path.codes is None else np.array(path.codes)
    codes[0] = Path.MOVETO
    starts = np.flatnonzero(codes == Path.MOVETO)
    lowest, highest = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
    inside = (lowest <= (view.right, view.top)) & (highest >= (view.left, view.bottom))
    kept = np.repeat(inside.all(axis=1), np.diff(starts, append=len(points)))
    return Path(points[kept], codes[kept])
