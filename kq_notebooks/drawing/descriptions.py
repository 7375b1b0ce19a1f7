"""A chart's numbers in words, for screen readers. They travel inside the picture, as SVG's ``desc``."""

import re
from collections.abc import Iterable, Iterator
from html import escape, unescape
from typing import Any

import numpy as np
from matplotlib.category import UnitData
from matplotlib.collections import PathCollection, QuadMesh
from matplotlib.container import BarContainer

DESCRIPTION = "<desc>"
_MOST_POINTS = 61
"""Of a longer series, this many points are given, evenly spread from the first to the last."""


def description(words: str) -> str:
    return f"{DESCRIPTION}{escape(' '.join(words.split()))}</desc>"


def descriptions_in(markup: str) -> list[str]:
    return list(map(unescape, re.findall(r"<desc>([^<]*)</desc>", markup)))


def rounded_number(value: float) -> str:
    return f"{value:z.2f}".rstrip("0").rstrip(".")


def thinned(count: int) -> list[int]:
    """The indices of the points that are given of a series of this length."""
    if count <= _MOST_POINTS:
        return list(range(count))
    return list(map(round, np.linspace(0, count - 1, _MOST_POINTS).tolist()))


def series(label: str, points: Iterable[tuple[object, object]]) -> str:
    """A series as ``label – x: y; x: y``. Labels that matplotlib has made up begin with an underscore."""
    pairs = "; ".join(f"{x}: {y}" for x, y in points)
    return f"{label} – {pairs}" if label and not label.startswith("_") else pairs


def of_axes(axes: Any) -> Iterator[str]:
    """Yield the labels of matplotlib axes, and then the data of their lines, bars, dots and heat maps."""
    if not axes.axison:
        yield from _of_diagram(axes)
        return
    x_names, y_names = _names(axes.xaxis), _names(axes.yaxis)

    def listed(label: str, points: Any) -> str:
        shown = (points[index] for index in thinned(len(points)))
        named = ((x_names.get(x) or rounded_number(x), y_names.get(y) or rounded_number(y)) for x, y in shown)
        return series(label, named)

    yield f"x: {axes.get_xlabel() or '–'}; y: {axes.get_ylabel() or '–'}"
    for line in axes.lines:
        if line.get_transform() is axes.get_yaxis_transform():
            yield series(line.get_label(), [("y", rounded_number(line.get_xydata()[0, 1]))])
        elif line.get_transform() is axes.get_xaxis_transform():
            yield series(line.get_label(), [("x", rounded_number(line.get_xydata()[0, 0]))])
        elif len(line.get_xydata()):
            yield listed(line.get_label(), line.get_xydata())
    for bars in (each for each in axes.containers if isinstance(each, BarContainer)):
        step = 1 if bars.orientation == "vertical" else -1
        pairs = zip(bars, np.asarray(bars.datavalues), strict=True)
        yield listed(str(bars.get_label()), [(_place(bar, step), value)[::step] for bar, value in pairs])
    for drawn in axes.collections:
        if isinstance(drawn, PathCollection):
            yield listed(str(drawn.get_label()), drawn.get_offsets())
        elif isinstance(drawn, QuadMesh):
            corners = np.asarray(drawn.get_coordinates())
            centres = (corners[:-1, :-1] + corners[1:, 1:]) / 2
            for row, values in zip(centres, np.asarray(drawn.get_array()), strict=True):
                yield listed(f"y = {rounded_number(row[0, 1])}", np.column_stack([row[:, 0], values]))


def _names(axis: Any) -> dict[float, str]:
    """All categories, or else the ticks' labels, unless they have to be read together with an offset."""
    if isinstance(axis.get_units(), UnitData):  # Categories stand at 0, 1, 2, …, and some may lack a tick.
        categories = axis.get_units()._mapping  # noqa: SLF001 (matplotlib has no public way to them)
        return dict(enumerate(categories)) | _tick_labels(axis)
    return _tick_labels(axis)


def _tick_labels(axis: Any) -> dict[float, str]:
    labels = [label.get_text() for label in axis.get_ticklabels()]
    return (
        {}
        if axis.get_major_formatter().get_offset()
        else dict(zip(axis.get_ticklocs(), labels, strict=False))
    )


def _place(bar: Any, step: int) -> float:
    """Where a bar stands on its axis. Bars that stand side by side belong to the number that they touch."""
    centre, width = bar.get_center()[::step][0], (bar.get_width(), bar.get_height())[::step][0]
    return float(round(centre) if abs(centre - round(centre)) < 0.51 * width and width > 0.2 else centre)


def _of_diagram(axes: Any) -> Iterator[str]:
    """Without scales, a line is known by the words at its start, its middle and its end."""
    words = {tuple(np.round(text.get_position(), 6)): text.get_text() for text in axes.texts}
    for points in (line.get_xydata() for line in axes.lines):
        places = np.round([*points[:1], points.mean(axis=0), *points[-1:]], 6)
        yield " – ".join(words[place] for place in map(tuple, places) if place in words)
