"""A measure of a map's names that knows only what has been drawn, and nothing of how they were placed."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path

from kq_notebooks.drawing.sketch import Box, Sketch
from kq_notebooks.kreuz.drawing.railway import nameless
from kq_notebooks.kreuz.drawing.symbols import SQUARES


class Written(NamedTuple):
    words: str
    box: Box
    leader: np.ndarray | None
    """Its two ends."""


def squeezed(words):
    return "".join(words.split())


def names_in(sketch, growth=1):
    """As in a picture or on paper."""
    found = []
    for name in (shape for shape in sketch.shapes if shape.label and shape.label.is_name):
        if drawn := Sketch(0, 0, (name,)).from_afar(growth).shapes:
            leader = drawn[0].path.vertices if len(drawn) == 3 else None
            found.append(Written("".join(name.label.rows), Box.around(_corners(drawn[-1].path)), leader))
    return found


def names_in_print(sketch):
    """Of a close-up, where a name is a halo and letters, after its leader if it has one."""
    found = []
    for before, name in zip(sketch.shapes, sketch.shapes[2:], strict=False):
        if name.label and name.label.halo:
            leader = before.path.vertices if len(before.path) == 2 else None
            found.append(Written("".join(name.label.rows), Box.around(_corners(name.path)), leader))
    return found


def faults(names, layout):
    """In words. A name that is written twice in the same place counts once."""
    stations = {squeezed(name): point for name, point in layout.stations.items()}
    centres, fills = np.array(list(stations.values())), [symbol.fill for symbol in SQUARES.values()]
    shapes = nameless(layout, "en").shapes
    squares = np.vstack([_corners(shape.path) for shape in shapes if shape.fill in fills])
    found = []
    for words, box, leader in names:
        own = stations[squeezed(words)]
        if _holds(box.inset(0.2), squares) or _distances(box, centres).min() < 5 * layout.unit:
            found.append(f"{words} hides a square")
        if min(box.left, box.bottom, layout.width - box.right, layout.height - box.top) < 0:
            found.append(f"{words} is cut off")
        if leader is not None:
            if np.hypot(*(leader[0] - own)) > 6 * layout.unit or _distances(box, leader[1:])[0] > 3:
                found.append(f"{words} has a leader that misses")
        elif (_distances(box, centres) <= _distances(box, own[None])).sum() > 1:
            found.append(f"{words} is nearer to another station")
    for a, b in combinations([*names, Written("the legend", layout.legend, None)], 2):
        if a.box != b.box and _overlap(a.box, b.box):
            found.append(f"{a.words} lies on {b.words}")
    return found


def _corners(path):
    return path.vertices[path.codes != Path.CLOSEPOLY]


def _distances(box, points):
    return np.hypot(*(np.clip(points, box[:2], box[2:]) - points).T)


def _holds(box, points):
    xs, ys = points.T
    return ((box.left < xs) & (xs < box.right) & (box.bottom < ys) & (ys < box.top)).any()


def _overlap(a, b):
    return a.left < b.right and b.left < a.right and a.bottom < b.top and b.bottom < a.top
