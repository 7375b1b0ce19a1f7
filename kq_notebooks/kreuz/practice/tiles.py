"""A board that is large enough for pieces, cut into A4 sheets that overlap."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, Self

import numpy as np

from ...core.errors import BadArgument
from ...core.text import Text
from ...drawing.document import BODY, MM
from ...drawing.paper import Page
from ...drawing.sketch import INK, Box, Sketch, disc, line, merged, rounded
from ..drawing.layout import Layout
from ..drawing.railway import background
from .pictures import close_up

LEAST_PITCH = 10 * MM
"""From square to square, on three lines in four."""
MOST_SHEETS = 64
OVERLAP = 10 * MM
_WINDOW = np.subtract(BODY[2:], BODY[:2])
_STEP = _WINDOW - OVERLAP
_DASHES = (4, 4)


class Tiling(NamedTuple):
    layout: Layout
    columns: int
    rows: int
    scale: float

    @classmethod
    def of(cls, layout: Layout) -> Self:
        """The fewest sheets that give the least pitch, and then as large as they allow."""
        tracks = layout.network.tracks.values()
        pitches = [np.hypot(*np.diff(layout.way(track.places), axis=0).T).mean() for track in tracks]
        size = np.array([layout.width, layout.height])
        needed = size * LEAST_PITCH / max(np.percentile(pitches, 25), 1e-3)
        columns, rows = (max(1, math.ceil(n)) for n in (needed - OVERLAP) / _STEP)
        if columns * rows > MOST_SHEETS:
            raise BadArgument(Text("practice.bad.too_large", n=columns * rows, most=MOST_SHEETS))
        return cls(layout, columns, rows, float(((_STEP * (columns, rows) + OVERLAP) / size).min()))

    @property
    def tiles(self) -> dict[str, Box]:
        """What each sheet shows of the map, by names such as B3: the row's letter, the column's number."""
        spare = (_STEP * (self.columns, self.rows) + OVERLAP) / self.scale
        spare -= (self.layout.width, self.layout.height)
        views = {}
        for row, column in product(range(self.rows), range(self.columns)):
            corner = _STEP * (column, self.rows - 1 - row) / self.scale - spare / 2
            views[f"{chr(ord('A') + row)}{column + 1}"] = Box.around([corner, corner + _WINDOW / self.scale])
        return views

    def overview(self, lang: str) -> Page:
        page, layout = Page(Text("practice.kit.overview").say(lang)), self.layout
        width, height = (round(n * self.scale / MM / 10) for n in (layout.width, layout.height))
        how = Text("practice.kit.assemble", n=len(self.tiles), width=width, height=height)
        top = page.paragraph(how.say(lang), BODY, 9.5) - 10
        scale = min(_WINDOW[0] / layout.width, (top - BODY.bottom - 130) / layout.height)
        left = BODY.middle[0] - scale * layout.width / 2
        names_fit = all(box.left >= 0 and box.right <= layout.width for box in layout.names.values())
        board = background(layout, lang) if names_fit else close_up(layout, lang)
        top = page.place(board, left, top, scale).bottom - 12
        self._draw_plan(page, top)
        return page

    def _draw_plan(self, page: Page, top: float) -> None:
        """How the sheets lie."""
        height = min(40, (top - BODY.bottom) / self.rows)
        width = height * _WINDOW[0] / _WINDOW[1]
        for n, name in enumerate(self.tiles):
            row, column = divmod(n, self.columns)
            left, bottom = BODY.middle[0] + (column - self.columns / 2) * width, top - (row + 1) * height
            box = Box(left, bottom, left + width, bottom + height)
            page.ink.add(rounded(box, 0), None, INK, 0.6)
            page.ink.text(name, box.middle, 0.3 * height, bold=True)

    def sheets(self, lang: str) -> Iterator[Page]:
        names, board = list(self.tiles), close_up(self.layout, lang)
        for n, (name, view) in enumerate(self.tiles.items()):
            row, column = divmod(n, self.columns)
            right = f"→ {names[n + 1]}" if column + 1 < self.columns else ""
            below = f"↓ {names[n + self.columns]}" if row + 1 < self.rows else ""
            page = Page(Text("practice.kit.tile", name=name).say(lang), f"{right}   {below}".strip())
            page.place(board, BODY.left, BODY.top, self.scale, view)
            _draw_marks(page.ink, left=column > 0, above=row > 0, right=bool(right), below=bool(below))
            yield page


def _draw_marks(ink: Sketch, left: bool, above: bool, right: bool, below: bool) -> None:
    """A frame to cut along, dashes where a neighbour's edge comes, and crosses that both sheets have."""
    ink.add(rounded(BODY, 0), None, INK, 0.5)
    edge, middle = BODY.inset(OVERLAP), BODY.inset(OVERLAP / 2)
    if right:
        ink.add(line([(edge.right, BODY.bottom), (edge.right, BODY.top)]), None, INK, 0.5, dashes=_DASHES)
    if below:
        ink.add(line([(BODY.left, edge.bottom), (BODY.right, edge.bottom)]), None, INK, 0.5, dashes=_DASHES)
    xs, ys = np.linspace(BODY[:2], BODY[2:], 7)[[1, 5]].T
    crosses = [(x, y) for x, there in ((middle.left, left), (middle.right, right)) if there for y in ys]
    crosses += [(x, y) for y, there in ((middle.top, above), (middle.bottom, below)) if there for x in xs]
    for x, y in crosses:
        arms = line([(x - 6, y), (x + 6, y)]), line([(x, y - 6), (x, y + 6)])
        ink.add(merged([disc((x, y), 3), *arms]), None, INK, 0.4)
