"""A board that is large enough for pieces, cut into A4 sheets that overlap."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, Self

import numpy as np

from ...core.checks import fold
from ...core.errors import BadArgument
from ...core.text import Text
from ...drawing.document import BODY, MM
from ...drawing.paper import Page
from ...drawing.sketch import INK, Box, Points, Sketch, disc, line, merged, rounded
from ..drawing.curves import length_of
from ..drawing.layout import Layout
from ..drawing.railway import background
from .pictures import close_up, name_size, name_spots

PITCH, SMALL_PITCH = 10 * MM, 7 * MM
"""From square to square, on three lines in four."""
MANY_SHEETS, MOST_SHEETS = 36, 64
OVERLAP = 10 * MM
_WINDOW = np.subtract(BODY[2:], BODY[:2])
_STEP = _WINDOW - OVERLAP
_DASHES = (4, 4)
_NAMES_ON_SHEETS, _NAMES_IN_OVERVIEW = 9, 7
"""Their least sizes, in points."""
_INDEX = 3, 58
"""Columns and rows."""

Cell = tuple[int, int]
"""A sheet's row and column."""


class Tiling(NamedTuple):
    layout: Layout
    pitch: float
    columns: int
    rows: int
    scale: float

    @classmethod
    def of(cls, layout: Layout) -> Self:
        """A board that would take many sheets gets smaller squares."""
        tiling = cls._with(layout, PITCH)
        if len(tiling.cells) > MANY_SHEETS:
            tiling = cls._with(layout, SMALL_PITCH)
        if (count := len(tiling.cells)) > MOST_SHEETS:
            raise BadArgument(Text("practice.bad.too_large", n=count, most=MOST_SHEETS))
        return tiling

    @classmethod
    def _with(cls, layout: Layout, pitch: float) -> Self:
        """The fewest sheets that give this pitch and legible names, and then as large as they allow."""
        tracks = layout.network.tracks.values()
        pitches = [length_of(layout.way(track.places)) / len(track.colours) for track in tracks]
        least = max(pitch / max(np.percentile(pitches, 25), 1e-3), _NAMES_ON_SHEETS / name_size(layout))
        size = np.array([layout.width, layout.height])
        columns, rows = (max(1, math.ceil(n)) for n in (size * least - OVERLAP) / _STEP)
        return cls(layout, pitch, columns, rows, float(((_STEP * (columns, rows) + OVERLAP) / size).min()))

    @property
    def cells(self) -> list[Cell]:
        """Those of the sheets that would not be blank."""
        layout = self.layout
        names = np.array([spot.box for spot in name_spots(layout).values()])
        corners = names[:, [0, 1, 0, 3, 2, 1, 2, 3]].reshape(-1, 2)
        drawn = np.vstack([layout.way(layout.squares), *layout.curves, *layout.outline, corners])
        return sorted(set(self._cells_under(drawn)))

    @property
    def tiles(self) -> dict[str, Box]:
        """What each sheet shows of the map, by its name."""
        return {_name(cell): self._view(cell) for cell in self.cells}

    @property
    def _origin(self) -> Points:
        """The lower left corner of all sheets. The map lies in their middle."""
        covered = (_STEP * (self.columns, self.rows) + OVERLAP) / self.scale
        origin: Points = ((self.layout.width, self.layout.height) - covered) / 2
        return origin

    def _view(self, cell: Cell) -> Box:
        corner = self._origin + _STEP * (cell[1], self.rows - 1 - cell[0]) / self.scale
        return Box.around([corner, corner + _WINDOW / self.scale])

    def _cells_under(self, points: Points) -> list[Cell]:
        steps = ((points - self._origin) * self.scale - OVERLAP / 2) // _STEP
        columns, rows = steps.clip(0, (self.columns - 1, self.rows - 1)).astype(int).T
        return list(zip((self.rows - 1 - rows).tolist(), columns.tolist(), strict=True))

    def overview(self, lang: str) -> Iterator[Page]:
        """The whole map on one page, and an index if not all its names find room there."""
        page, layout = Page(Text("practice.kit.overview").say(lang)), self.layout
        width, height = (round(n * self.scale / MM / 10) for n in (layout.width, layout.height))
        how = Text("practice.kit.assemble", n=len(self.cells), width=width, height=height)
        top = page.paragraph(how.say(lang), BODY, 9.5) - 10
        scale = min(_WINDOW[0] / layout.width, (top - BODY.bottom - 130) / layout.height)
        left = BODY.middle[0] - scale * layout.width / 2
        growth = max(1, _NAMES_IN_OVERVIEW / (layout.names.size * scale))
        top = page.place(background(layout, lang).from_afar(growth), left, top, scale).bottom - 12
        self._draw_plan(page, top)
        yield page
        if any(max(layout.names.steps_of(station)) < growth for station in layout.stations):
            yield from self._index(lang)

    def _draw_plan(self, page: Page, top: float) -> None:
        """How the sheets lie."""
        aspect = _WINDOW[0] / _WINDOW[1]
        height = min(40, (top - BODY.bottom) / self.rows, _WINDOW[0] / self.columns / aspect)
        width = height * aspect
        for row, column in self.cells:
            left, bottom = BODY.middle[0] + (column - self.columns / 2) * width, top - (row + 1) * height
            box = Box(left, bottom, left + width, bottom + height)
            page.ink.add(rounded(box, 0), None, INK, 0.6)
            page.ink.text(_name((row, column)), box.middle, 0.3 * height, bold=True, room=0.9 * width)

    def _index(self, lang: str) -> Iterator[Page]:
        """Each station with the sheet that it is on."""
        stations = sorted(self.layout.stations, key=fold)
        cells = self._cells_under(np.array([self.layout.stations[station] for station in stations]))
        entries, (width, height) = list(zip(stations, cells, strict=True)), _WINDOW / _INDEX
        slots = [(BODY.left + c * width, BODY.top - r * height) for c, r in product(*map(range, _INDEX))]
        for first in range(0, len(entries), len(slots)):
            page = Page(Text("practice.kit.index").say(lang))
            for (left, top), (station, cell) in zip(slots, entries[first:], strict=False):
                page.paragraph(_name(cell), Box(left, top - height, left + 28, top), 8.5, bold=True)
                page.paragraph(station, Box(left + 28, top - height, left + width - 4, top), 8.5)
            yield page

    def sheets(self, lang: str) -> Iterator[Page]:
        cells, board = self.cells, close_up(self.layout, lang)
        for row, column in cells:
            left, above = (row, column - 1) in cells, (row - 1, column) in cells
            right = f"→ {_name((row, column + 1))}" if (row, column + 1) in cells else ""
            below = f"↓ {_name((row + 1, column))}" if (row + 1, column) in cells else ""
            heading = Text("practice.kit.tile", name=_name((row, column)))
            page = Page(heading.say(lang), f"{right}   {below}".strip())
            page.place(board, BODY.left, BODY.top, self.scale, self._view((row, column)))
            _draw_marks(page.ink, left, above, right=bool(right), below=bool(below))
            yield page


def _name(cell: Cell) -> str:
    """Such as B3: the row's letter and the column's number. After Z come AA and BB."""
    rounds, letter = divmod(cell[0], 26)
    return f"{chr(ord('A') + letter) * (rounds + 1)}{cell[1] + 1}"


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
