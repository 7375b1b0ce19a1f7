"""The chart of the chances of winning, turn by turn, with luck and mistakes marked."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ..core.coach import percent
from ..core.review import Account, Moment, times
from ..drawing.paints import PAINT
from ..drawing.sketch import INK, PAPER, WHITE, Box, Sketch, disc, line, merged, moved, polygon, rounded
from .html import Html, tag
from .panels import Panels, painted

MISTAKES_SHOWN = 3
_PLOT = Box(6, 7, 174, 93)
_LEAST_TURNS = 10

_Marks = tuple[tuple[int, int], ...]
"""Each is a seat and a ply."""


def chances_chart(panels: Panels[Any], moments: tuple[Moment, ...], accounts: Sequence[Account] = ()) -> Html:
    """With a review's ``accounts`` it has marks and their legend, and otherwise the latest chances below."""
    mistakes = tuple(
        (seat, each.ply)
        for seat, account in enumerate(accounts)
        for each in account.mistakes[:MISTAKES_SHOWN]
    )
    strokes = tuple((seat, ply) for seat, account in enumerate(accounts) for ply in account.strokes)
    latest = moments[-1]
    last = max(latest.turn, _LEAST_TURNS)
    # The scales are HTML, so that they keep their size however narrow the chart is.
    levels = (panels.say("ui.coach.level", n=n) for n in (100, 50, 0))
    upright = tag("small.kq-upright", *(tag("span", level) for level in levels))
    along = tag("small.kq-along", tag("span", panels.say("ui.turn", n=1)), tag("span", last))
    curves = _curves(moments, last, tuple(panels.colours), mistakes, strokes)
    now = (
        tag(
            "span.kq-banner",
            f"{seat + 1}: {percent(chance, latest.errors[seat], panels.lang)}",
            style=painted(panels.colours[seat]),
            title=panels.names[seat],
        )
        for seat, chance in enumerate(latest.chances)
    )
    return tag(
        "div.kq-chances",
        tag("small", panels.say("ui.coach.chances_heading")),
        tag("figure.kq-chart", upright, curves, along),
        tag("small", panels.say("ui.coach.legend")) if accounts else tag("div", *now),
    )


@lru_cache(maxsize=8)
def _curves(
    moments: tuple[Moment, ...], last: int, colours: tuple[str, ...], mistakes: _Marks, strokes: _Marks
) -> Html:
    sketch, row_of = Sketch(180, 100), {moment.ply: row for row, moment in enumerate(moments)}
    sketch.add(rounded(Box(0, 0, sketch.width, sketch.height), 5), PAPER)
    levels = np.linspace(_PLOT.bottom, _PLOT.top, 3)
    sketch.add(merged(line([(_PLOT.left, y), (_PLOT.right, y)]) for y in levels), None, "#d5cfbc", 0.8)
    xs = np.interp(times(moments), (1, last + 1), (_PLOT.left, _PLOT.right))
    ys = np.interp([moment.chances for moment in moments], (0, 1), (_PLOT.bottom, _PLOT.top)).T
    for heights, colour in zip(ys, colours, strict=True):
        points = np.column_stack([xs, heights])
        curve = line(points if len(points) > 1 else points.repeat(2, axis=0))  # one point shows as a dot
        sketch.add(curve, None, INK, 2.6)
        sketch.add(curve, None, PAINT[colour], 1.7)
    for marks, shape in (strokes, disc((0, 0), 3.4)), (mistakes, polygon((-5, 4), (5, 4), (0, -5))):
        for seat, ply in marks:
            mark = moved(shape, (xs[row_of[ply]], ys[seat, row_of[ply]]))
            sketch.add(mark, None, WHITE, 3)
            sketch.add(mark, PAINT[colours[seat]], INK, 1)
    return Html(sketch.svg())
