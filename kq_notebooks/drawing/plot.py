"""The package's charts: those of benches, of the room, of the coach, and of results in a cell.

They are drawn as shapes on a ``Sketch``, because a matplotlib figure would be too slow for a slider.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ..core.text import Text, with_local_numbers
from .descriptions import rounded_number, series, thinned
from .sketch import (
    FAINT,
    GREEN,
    GRID,
    INK,
    WHITE,
    Box,
    Points,
    Sketch,
    disc,
    line,
    merged,
    polygon,
    reused,
    rounded,
    stamped,
    text_width,
)

ORANGE, PALE_BAR = "#d9730d", "#8fc1ab"
SERIES = [GREEN, ORANGE, "#6b46c1", "#2b6cb0", "#b83280", "#5f5a50"]
DOT, TRIANGLE = disc((0, 0), 1), polygon((-1.5, 1.2), (1.5, 1.2), (0, -1.5))
_SQUARE = polygon((-1, -1), (1, -1), (1, 1), (-1, 1))
_FONT_SIZE = 17.5
_SCALE_WIDTH, _LEGEND_ROW = 56, 26
_STILL_WIDTH = 900

Format = Callable[[float], str]


def percent(share: float, lang: str = "en") -> str:
    return with_local_numbers(f"{share:.0%}", lang)


def whole_pounds(amount: float) -> str:
    return f"{'−' if amount < 0 else ''}£{abs(amount):.0f}"


@lru_cache(maxsize=4096)
def spoken(written: Format, lang: str, value: float) -> str:
    """A value in the unit of its scale, with the decimals that the scale leaves out."""
    words = f"{value:z.1%}" if written is percent else "£" * (written is whole_pounds) + rounded_number(value)
    words = words.replace("£-", "−£")
    return words.replace(".", Text("core.decimal_mark").say(lang))


class Bar(NamedTuple):
    """A horizontal bar, with its label on the left and its ``figure`` on the right."""

    label: str
    value: float
    figure: str = ""
    error: float | tuple[float, float] = 0
    """How far the error bar reaches: to both sides, or to the left and to the right."""
    paint: str = PALE_BAR


class Plot:
    """A coordinate system in a box of a sketch. ``xs`` and ``ys`` are the values at the box's edges.

    Lines and marks grow with the font's ``size``. Whatever is given a ``label`` is added to the legend.
    """

    def __init__(
        self, sketch: Sketch, box: Box, xs: Sequence[float], ys: Sequence[float], size: float = _FONT_SIZE
    ) -> None:
        self.sketch, self.box, self._size, self._unit = sketch, box, size, size / _FONT_SIZE
        self._origin = np.array([xs[0], ys[0]])
        self._scale = box.size / ((xs[1], ys[1]) - self._origin)
        self.next_key = box.left - _SCALE_WIDTH, box.top + _LEGEND_ROW
        self.spoken: Format | None = None
        """How a screen reader gets its values. Without this, the series are not described."""

    def describe(self, label: str, xs: ArrayLike, ys: ArrayLike) -> None:
        if self.spoken and np.size(ys):
            points = _paired(xs, ys)
            shown = points[thinned(len(points))].tolist()
            self.sketch.describe(series(label, ((f"{x:g}", self.spoken(y)) for x, y in shown)))

    def at(self, xs: ArrayLike, ys: ArrayLike) -> Points:
        """The points of the sketch at which these values lie, one in each row."""
        return np.asarray(((_paired(xs, ys) - self._origin) * self._scale + self.box[:2]).round(1))

    # Scales

    def y_axis(self, ticks: Iterable[float], written: Format = lambda _: "") -> None:
        """Draw a grid line for each tick, and its number to the left."""
        for tick in ticks:
            y = self.at(0, tick)[0, 1]
            self.sketch.add(line([(self.box.left, y), (self.box.right, y)]), edge=GRID if tick else FAINT)
            self.sketch.text(written(tick), (self.box.left - 7 * self._unit, y), self._size, FAINT, align=1)

    def x_axis(self, ticks: Iterable[float], written: Format = "{:z.0f}".format) -> None:
        for tick in ticks:
            at = self.at(tick, 0)[0, 0], self.box.bottom - 15 * self._unit
            self.sketch.text(written(tick), at, self._size, FAINT)

    def ylabel(self, words: str) -> None:
        """Name the vertical scale, in the legend's last row."""
        at = self.box.left - _SCALE_WIDTH, self.box.top + _LEGEND_ROW
        self.sketch.text(words, at, self._size, FAINT, align=0)

    def key(self, label: str) -> Points:
        """Write the next entry of the legend. Returns the point for its symbol, or none without a label."""
        if not label:
            return np.empty((0, 2))
        (x, y), width, left = self.next_key, text_width(label, self._size), self.box.left - _SCALE_WIDTH
        if x > left and x + width > self.box.right and y > self.box.top + _LEGEND_ROW:
            x, y = left, y - _LEGEND_ROW
        self.sketch.text(label, (x + 23, y), self._size, align=0)
        self.next_key = x + 38 + width, y
        return np.array([(x + 9, y)])

    def swatch(self, colour: str, label: str) -> None:
        self.sketch.add(stamped(_SQUARE, self.key(label), 7), colour)

    # Data

    def bars(
        self,
        heights: ArrayLike,
        colour: str,
        label: str = "",
        left: float = -0.4,
        width: float = 0.8,
        edge: str | None = None,
        step: int = 1,
    ) -> None:
        """Draw upright bars at 0, 1, 2 and so on, times the ``step``."""
        shown = np.flatnonzero(np.greater(heights, 1e-6))
        xs, ys = (
            np.add.outer(shown * step + left, [0, 0, width, width]),
            np.outer(np.take(heights, shown), [0, 1, 1, 0]),
        )
        corners = self.at(xs.ravel(), ys.ravel()).reshape(-1, 4, 2)
        self.sketch.add(Path.make_compound_path_from_polys(corners), colour, edge, 0.5)
        self.swatch(colour, label)
        self.describe(label, step * np.arange(np.size(heights)), heights)

    def rows(self, bars: Iterable[Bar], label_width: float) -> None:
        """Draw horizontal bars. The first is centred on y = 0.5, the next on 1.5, and so on."""
        sketch, (left, bottom, right, top) = self.sketch, self.box
        for row, (label, value, figure, error, paint) in enumerate(bars):
            sketch.add(rounded(Box.around(self.at([0, value], [row + 0.2, row + 0.8])), 0), paint)
            (low, y), (high, _) = self.at(value + np.multiply(error, (-1, 1)), row + 0.5).clip(
                self.box[:2], self.box[2:]
            )
            if np.any(error):
                caps = [line([(x, y - 5), (x, y + 5)]) for x in (low, high)]
                sketch.add(merged([line([(low, y), (high, y)]), *caps]), edge=INK, width=1.6)
            sketch.describe(f"{label}: {figure}")
            sketch.text(label, (left - 10, y), self._size, align=1, room=label_width)
            sketch.text(figure, (right + 10, y), self._size, align=0, bold=True)
        sketch.add(line([(x := self.at(0, 0)[0, 0], bottom), (x, top)]), edge=FAINT)

    def line(
        self,
        xs: ArrayLike,
        ys: ArrayLike,
        colour: str,
        label: str = "",
        dashes: tuple[float, float] | None = None,
        width: float = 2.5,
    ) -> None:
        points = self.at(xs, ys)
        if label:
            self.describe(label, xs, ys)
        strokes = [points.repeat(2, axis=0) if len(points) == 1 else points]  # one point shows as a dot
        strokes += [key + np.array([(-10, 0), (10, 0)]) for key in self.key(label)]
        self.sketch.add(merged(map(line, strokes)), edge=colour, width=width * self._unit, dashes=dashes)

    def curve(self, xs: ArrayLike, ys: ArrayLike, colour: str, label: str = "") -> None:
        """Draw a line with a mark on each point: discs if it is green, and otherwise diamonds.

        The marks tell two curves apart for colour-blind readers.
        """
        points = self.at(xs, ys)
        self.describe(label, xs, ys)
        self.sketch.add(line(points), edge=colour, width=1.8)
        for where, scale in (points, min(4.5, max(2.2, self._scale[0] / 3.5))), (self.key(label), 4.5):
            if colour == GREEN:
                self.sketch.add(stamped(DOT, where, 0.8 * scale), colour, colour, 1.6)
            else:
                self.sketch.add(stamped(_SQUARE, where, 1.1 * scale, np.pi / 4), None, colour, 1.6)

    def marks(self, xs: ArrayLike, ys: ArrayLike, shape: Path, colour: str, label: str = "") -> None:
        marks = stamped(shape, np.vstack([self.at(xs, ys), self.key(label)]), 5 * self._unit)
        self.sketch.add(marks, None, WHITE, 3)
        self.sketch.add(marks, colour, INK, 1)

    def rings(self, xs: ArrayLike, ys: ArrayLike, label: str = "") -> None:
        self.sketch.add(stamped(DOT, np.vstack([self.at(xs, ys), self.key(label)]), 9), edge=INK, width=2)
        self.describe(label, xs, ys)


class Plots:
    """A sketch with places for plots, which ``add`` fills in turn."""

    def __init__(self, sketch: Sketch, boxes: Iterable[Box], lang: str, legend_rows: int = 1) -> None:
        self.sketch, self._boxes, self._lang, self._legend_rows = sketch, iter(boxes), lang, legend_rows

    def add(
        self, span: range, values: ArrayLike, title: str, xlabel: str, written: Format = "{:z.0f}".format
    ) -> Plot:
        """Begin a plot with the whole numbers of ``span`` along the bottom.

        Its vertical scale has room for zero and for all ``values``. If ``span`` goes in steps, each step is
        numbered.
        """
        scaled = np.asarray(values).round(5)
        ticks = _ticks(scaled.min(), scaled.max(), written, 5)
        xs = span[0] - 0.7, span[-1] + 0.7
        plot = self._titled(xs, (ticks[0], ticks[-1]), title, xlabel)
        _scales(self.sketch, plot.box, xs, span, tuple(ticks), written, self._lang)
        plot.spoken = partial(spoken, written, self._lang)
        return plot

    def add_rows(self, bars: Sequence[Bar], most: float, title: str, xlabel: str, written: Format) -> Plot:
        """Draw horizontal bars, on a scale that reaches ``most`` or as far as the bars need."""
        ends = np.array([bar.value + np.multiply(bar.error, (-1, 1)) for bar in bars])
        ends = ends.clip(0, 1) if written is percent else ends
        ticks = _ticks(ends.min(), max(most, ends.max()), written, 6)
        plot = self._titled((ticks[0], ticks[-1]), (len(bars), 0), title, xlabel, left=10)
        self.sketch.add(merged(line(plot.at(tick, [0, len(bars)])) for tick in ticks), edge=GRID)
        plot.x_axis(ticks, lambda tick: with_local_numbers(written(tick), self._lang))
        plot.rows(bars, plot.box.left - 20)
        return plot

    def _titled(
        self, xs: Sequence[float], ys: Sequence[float], title: str, xlabel: str, left: float | None = None
    ) -> Plot:
        plot = Plot(self.sketch, box := next(self._boxes), xs, ys)
        plot.next_key = x, y = left or box.left - _SCALE_WIDTH, box.top + self._legend_rows * _LEGEND_ROW
        self.sketch.describe(f"{title} ({xlabel})")
        self.sketch.text(title, (x, y + 27), 19, align=0, bold=True, room=box.right - x)
        self.sketch.text(xlabel, (box.middle[0], box.bottom - 39), _FONT_SIZE)
        return plot


def _paired(xs: ArrayLike, ys: ArrayLike) -> Points:
    """A row for each x and its y. Either may be one number for all."""
    points = np.empty((np.broadcast(xs, ys).size, 2))
    points[:, 0], points[:, 1] = xs, ys
    return points


@reused
def _scales(
    sketch: Sketch,
    box: Box,
    xs: Sequence[float],
    span: range,
    ticks: Sequence[float],
    written: Format,
    lang: str,
) -> None:
    plot = Plot(sketch, box, xs, (ticks[0], ticks[-1]))
    plot.y_axis(ticks, lambda tick: with_local_numbers(written(tick), lang))
    along = span if span.step > 1 else _whole_ticks(span[0], span[-1], 12 if span[-1] < 200 else 6)
    plot.x_axis(tick for tick in along if int(tick) in span)


def two_plots(is_narrow: bool, lang: str) -> Plots:
    """Places side by side or, on a phone, one above the other."""
    if is_narrow:
        return Plots(Sketch(490, 570), [Box(66, 344, 478, 498), Box(66, 54, 478, 208)], lang)
    return Plots(Sketch(1000, 340), [Box(66, 54, 480, 266), Box(570, 54, 984, 266)], lang)


def single_plot(is_narrow: bool, lang: str) -> Plots:
    """One place on a bench, with letters as large as those of ``two_plots``."""
    if is_narrow:
        return Plots(Sketch(490, 340), [Box(66, 54, 478, 266)], lang)
    return Plots(Sketch(1000, 340), [Box(66, 54, 984, 266)], lang)


def one_plot(lang: str, legend_rows: int = 1) -> Plots:
    """One wide place, for a result in a cell."""
    sketch = Sketch(_STILL_WIDTH, 370 + _LEGEND_ROW * legend_rows)
    return Plots(sketch, [Box(90, 54, _STILL_WIDTH - 20, 320)], lang, legend_rows)


def bar_chart(
    bars: Sequence[Bar],
    title: str,
    xlabel: str,
    lang: str = "en",
    most: float = 1,
    written: Format = percent,
    legend_rows: int = 0,
) -> Plot:
    """Horizontal bars on a sketch of their own, for a result in a cell."""
    left = min(300, max(text_width(bar.label, _FONT_SIZE) for bar in bars)) + 21
    right = _STILL_WIDTH - 35 - max(text_width(bar.figure, _FONT_SIZE, bold=True) for bar in bars)
    box = Box(left, 54, right, 54 + len(bars) * (42 if len(bars) <= 12 else 22))
    sketch = Sketch(_STILL_WIDTH, box.top + 50 + _LEGEND_ROW * legend_rows)
    return Plots(sketch, [box], lang, legend_rows).add_rows(bars, most, title, xlabel, written)


def _ticks(low: float, high: float, written: Format, most: int) -> Points:
    """Round values that span zero, ``low`` and ``high``: whole numbers, or whole per cent."""
    unit = 100 if written is percent else 1
    return _whole_ticks(min(0, unit * low), max(1, unit * high), most) / unit


@lru_cache(maxsize=400)
def _whole_ticks(low: float, high: float, most: int) -> Points:
    return np.asarray(MaxNLocator(most, integer=True, steps=[1, 2, 5, 10]).tick_values(low, high))
