"""What the pictures of the questions and the printed game share."""

import textwrap
from copy import copy
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...drawing.sketch import (
    INK,
    PAPER,
    WHITE,
    Box,
    Sketch,
    disc,
    line,
    merged,
    moved,
    rounded,
    text_width,
)
from ..drawing.layout import NAME_SIZE, Layout, name_rows
from ..drawing.railway import SURROUND, background
from ..drawing.symbols import SQUARES
from ..rules.network import Colour

IN_PRINT = {
    SURROUND: WHITE,
    SQUARES[Colour.RED].fill: "#a8120c",
    SQUARES[Colour.BLUE].fill: "#62a8f0",
    SQUARES[Colour.GREEN].fill: "#ccf5b4",
}
"""No toner for the background, and squares that a photocopier tells apart as dark, grey and light."""
_NAMES = 0.5
"""Their size in a close-up, against the usual."""
_LONGEST_ROW = 22


def _rows(name: str) -> list[str]:
    return [part for row in name_rows(name) for part in textwrap.wrap(row, _LONGEST_ROW)]


@lru_cache(maxsize=4)
def name_boxes(layout: Layout) -> dict[str, Box]:
    """Where the smaller names lie: within their usual boxes, off the squares and near their stations."""
    squares, size, boxes = layout.way(layout.squares), _NAMES * NAME_SIZE * layout.unit, {}
    for name, usual in layout.names.items():
        rows = _rows(name)
        half = np.array([max(text_width(row, size, bold=True) for row in rows), size * len(rows)]) / 2
        xs, ys = np.linspace(usual[:2] + half, usual[2:] - half, 7).T
        middles = np.array([(x, y) for x in xs for y in ys]).clip(half, (layout.width, layout.height) - half)
        # For each of these middles: how far the name is from the nearest square, and from its station.
        room = np.hypot(*(np.abs(middles[:, None] - squares) - half).clip(0).T).min(axis=0)
        away = np.hypot(*(np.abs(middles - layout.stations[name]) - half).clip(0).T)
        middle = middles[(5 * room.clip(max=5 * layout.unit) - away).argmax()]
        boxes[name] = Box.around([middle - half, middle + half])
    return boxes


@lru_cache(maxsize=4)
def _nameless(layout: Layout, lang: str) -> Sketch:
    bare = copy(layout)
    bare.names = {}
    return background(bare, lang)


@lru_cache(maxsize=4)
def close_up(layout: Layout, lang: str, view: Box | None = None) -> Sketch:
    """The map for enlarging. At their usual size, the names would be huge and hide squares.

    The edge of a ``view`` cuts no name: those of its stations move inside, and the others are left out.
    """
    sketch, unit = replace(_nameless(layout, lang)), layout.unit
    for name, box in name_boxes(layout).items():
        point = layout.stations[name]
        if view:
            if (point < view[:2]).any() or (point > view[2:]).any():
                continue
            shift = np.subtract(view[:2], box[:2]).clip(min=0) + np.subtract(view[2:], box[2:]).clip(max=0)
            box = Box.around(np.reshape(box, (2, 2)) + shift)
        way = np.clip(point, box[:2], box[2:]) - point
        gap = np.hypot(*way)
        if gap > 10 * unit:
            sketch.add(line([point + way * 5 * unit / gap, point + way]), None, INK, 0.5 * unit)
        sketch.text("\n".join(_rows(name)), box.middle, _NAMES * NAME_SIZE * unit, bold=True, halo=PAPER)
    return sketch


def draw_roll(sketch: Sketch, roll: int, at: tuple[float, float]) -> None:
    pips = [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)][: roll // 2 * 2]
    if roll % 2:
        pips.append((0, 0))
    sketch.add(rounded(Box.around(at, 22), 8), WHITE, INK, 2)
    sketch.add(moved(merged(disc((11 * x, 11 * y), 4.2) for x, y in pips), at), INK)


def draw_colour_key(sketch: Sketch, at: tuple[float, float], step: tuple[float, float], lang: str) -> None:
    """Which shape is which colour, since a photocopy keeps only the shapes."""
    for n, (colour, (path, fill, edge)) in enumerate(SQUARES.items()):
        x, y = np.add(at, np.multiply(n, step))
        sketch.add(moved(path, (x, y), 2.6), fill, edge, 1.5)
        sketch.text(colour.word.say(lang), (x + 16, y), 18, align=0)
