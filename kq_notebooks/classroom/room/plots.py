"""Two plots for the projector."""

from collections.abc import Callable
from functools import lru_cache

from numpy.typing import ArrayLike

from ...drawing.plot import Plot, percent, two_places
from ...drawing.sketch import PAPER, Box, Sketch, rounded
from ...screens.frame import Backdrop, Picture
from .gathering import Viewer


class Plots:
    def __init__(self, viewer: Viewer) -> None:
        self._layer, *self._boxes = two_places(viewer.is_narrow)
        self._lang = viewer.lang

    def add(
        self,
        span: range,
        values: ArrayLike,
        title: str,
        along: str,
        as_percent: bool = False,
        written: Callable[[float], str] = "{:.0f}".format,
    ) -> Plot:
        plot = Plot(
            self._layer, self._boxes.pop(0), span, values, percent if as_percent else written, self._lang
        )
        plot.name(title, along)
        return plot

    def picture(self, label: str) -> Picture:
        return Picture(paper(self._layer.width, self._layer.height), self._layer, label)


@lru_cache
def paper(width: float, height: float) -> Backdrop:
    sheet = Sketch(width, height)
    sheet.add(rounded(Box(0, 0, width, height), 0), PAPER)
    return Backdrop(sheet)
