"""Two small plots together, drawn as shapes so that they keep up with a slider."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ..core.text import with_local_numbers
from .charts import SERIES
from .sketch import INK, Box, Points, Sketch, disc, line, merged, polygon, stamped, text_width

GREEN, ORANGE = SERIES[:2]
_FAINT, _GRID = "#5f5a50", "#e4decd"
_TYPE = 17.5
_SQUARE = polygon((-1, -1), (1, -1), (1, 1), (-1, 1))


def two_places(is_narrow: bool) -> tuple[Sketch, Box, Box]:
    """An empty sheet, with places side by side or, on a phone, one above the other."""
    if is_narrow:
        return Sketch(490, 570), Box(66, 344, 478, 498), Box(66, 54, 478, 208)
    return Sketch(1000, 340), Box(66, 54, 480, 266), Box(570, 54, 984, 266)


def percent(share: float, lang: str = "en") -> str:
    return with_local_numbers(f"{share:.0%}", lang)


def whole_pounds(amount: float) -> str:
    return f"{'−' if amount < 0 else ''}£{abs(amount):.0f}"


class Plot:
    """Whole numbers along the bottom. The scale is wide enough for zero and for all of ``values``.

    A ``span`` that goes in steps has each of them written.
    """

    def __init__(
        self,
        layer: Sketch,
        box: Box,
        span: range,
        values: ArrayLike,
        written: Callable[[float], str],
        lang: str,
    ) -> None:
        self._layer, self._box, self._key_at = layer, box, box.left - 56
        unit = 100 if written is percent else 1
        scaled = unit * np.asarray(values).round(5)
        ticks = _ticks(min(0, scaled.min()), max(1, scaled.max()), 5) / unit
        self._low = np.array([span[0] - 0.7, ticks[0]])
        self._scale = np.subtract(box[2:], box[:2]) / ((span[-1] + 0.7, ticks[-1]) - self._low)
        for tick in ticks:
            y = self._at(0, tick)[0, 1]
            layer.add(line([(box.left, y), (box.right, y)]), edge=_GRID if tick else _FAINT)
            layer.text(with_local_numbers(written(tick), lang), (box.left - 7, y), _TYPE, _FAINT, align=1)
        for tick in span if span.step > 1 else _ticks(span[0], span[-1], 12 if span[-1] < 200 else 6):
            if int(tick) in span:
                layer.text(f"{tick:z.0f}", (self._at(tick, 0)[0, 0], box.bottom - 15), _TYPE, _FAINT)

    def name(self, title: str, along: str) -> None:
        left, bottom, right, top = self._box
        self._layer.text(title, (left - 56, top + 53), 19, align=0, bold=True, room=right - left + 56)
        self._layer.text(along, (self._box.middle[0], bottom - 39), _TYPE)

    def bars(
        self, heights: ArrayLike, colour: str, label: str, left: float = -0.4, width: float = 0.8
    ) -> None:
        bars = [
            polygon(*self._at([x + left] * 2 + [x + left + width] * 2, [0, height, height, 0]).tolist())
            for x, height in enumerate(np.asarray(heights))
            if height > 1e-6
        ]
        self._layer.add(merged(bars), colour)
        self._layer.add(stamped(_SQUARE, self._key(label), 7), colour)

    def curve(self, xs: ArrayLike, ys: ArrayLike, colour: str, label: str) -> None:
        """Green has discs and any other colour has diamonds, for readers who cannot tell them apart."""
        points = self._at(xs, ys)
        self._layer.add(line(points), edge=colour, width=1.8)
        size = min(4.5, max(2.2, self._scale[0] / 3.5))
        for where, scale in (points, size), (self._key(label), 4.5):
            if colour == GREEN:
                self._layer.add(stamped(disc((0, 0), 1), where, 0.8 * scale), colour, colour, 1.6)
            else:
                self._layer.add(stamped(_SQUARE, where, 1.1 * scale, np.pi / 4), None, colour, 1.6)

    def line(
        self, xs: ArrayLike, ys: ArrayLike, colour: str, label: str, dashes: tuple[float, float] | None = None
    ) -> None:
        """For more points than a ``curve`` can mark."""
        x, y = self._key(label)
        for points in self._at(xs, ys), [(x - 10, y), (x + 10, y)]:
            self._layer.add(line(points), edge=colour, width=2.5, dashes=dashes)

    def rings(self, xs: ArrayLike, ys: ArrayLike, label: str) -> None:
        for where in self._at(xs, ys), self._key(label):
            self._layer.add(stamped(disc((0, 0), 1), where, 9), edge=INK, width=2)

    def _key(self, label: str) -> Sequence[float]:
        """Write the next entry of the legend, and say where its symbol goes."""
        x, y = self._key_at, self._box.top + 26
        self._layer.text(label, (x + 23, y), _TYPE, align=0)
        self._key_at += 38 + text_width(label, _TYPE)
        return x + 9, y

    def _at(self, xs: ArrayLike, ys: ArrayLike) -> Points:
        return np.asarray(((np.column_stack([xs, ys]) - self._low) * self._scale + self._box[:2]).round(1))


def _ticks(low: float, high: float, most: int) -> Points:
    return np.asarray(MaxNLocator(most, integer=True, steps=[1, 2, 5, 10]).tick_values(low, high))
