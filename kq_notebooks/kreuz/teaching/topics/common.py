"""The speed table, which the questions on the mathematics start from."""

import random
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ....core.text import Text
from ....drawing.diagrams import Table
from ....drawing.sketch import INK, PAPER, WHITE, Box, Sketch, disc, ink_of, line, merged, moved, rounded
from ...drawing.layout import Layout
from ...drawing.names import in_rows
from ...drawing.placer import NameSpot
from ...drawing.railway import SURROUND, nameless, rim
from ...drawing.symbols import SQUARES
from ...rules.network import Colour
from ...rules.pieces import Kind

ROLLS = range(1, 7)


def multiplier(kind: Kind, colour: Colour) -> int:
    return min(kind.top_speed, colour.speed)


def any_train(rng: random.Random) -> tuple[Kind, Colour]:
    """Each multiplier is as likely as the others, although five of the nine cases are ×1."""
    wanted = rng.randint(1, 3)
    return rng.choice(
        [(kind, colour) for kind in Kind for colour in Colour if multiplier(kind, colour) == wanted]
    )


SPEED_TABLE: Table = [
    [Text("practice.speeds.corner"), *(colour.word for colour in Colour)],
    *([Text(f"kreuz.short.{kind}"), *(f"×{multiplier(kind, colour)}" for colour in Colour)] for kind in Kind),
]


IN_PRINT = {
    SURROUND: WHITE,
    SQUARES[Colour.RED].fill: "#a8120c",
    SQUARES[Colour.BLUE].fill: "#62a8f0",
    SQUARES[Colour.GREEN].fill: "#ccf5b4",
}
"""No toner for the background, and squares that a photocopier tells apart as dark, grey and light."""
_NAMES = 0.5
"""Their size in a close-up, against the usual."""


def name_size(layout: Layout) -> float:
    return _NAMES * layout.names.size


@lru_cache(maxsize=4)
def name_spots(layout: Layout) -> dict[str, NameSpot]:
    """Where the smaller names lie."""
    halves = {name: ink_of(in_rows(name), bold=True).size * name_size(layout) / 2 for name in layout.stations}
    return layout.names.placer.all_of(layout.names.placer.options(halves))


@lru_cache(maxsize=4)
def close_up(layout: Layout, lang: str, view: Box | None = None) -> Sketch:
    """The map for enlarging. At their usual size, the names would be huge.

    The edge of a ``view`` cuts no name: those of its stations move inside, and the others are left out.
    """
    sketch, size = replace(nameless(layout, lang)), name_size(layout)
    for name, spot in name_spots(layout).items():
        point, box, shift = layout.stations[name], spot.box, np.zeros(2)
        if view:
            if (point < view[:2]).any() or (point > view[2:]).any():
                continue
            shift = np.subtract(view[:2], box[:2]).clip(min=0) + np.subtract(view[2:], box[2:]).clip(max=0)
        if start := rim(spot, layout.unit):
            end = np.clip(spot.pivot, box[:2] + shift, box[2:] + shift)
            sketch.add(line(np.array([start, end])), None, INK, 0.5 * layout.unit)
        at = box.middle + shift - np.multiply(ink_of(in_rows(name), bold=True).middle, size)
        sketch.text(in_rows(name), at, size, bold=True, halo=PAPER)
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
