"""A map as a grid of cells, which tells what lies in a box in the same time however much is on the map."""

from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ...drawing.sketch import Points

Cells = NDArray[np.int32]

_MOST_CELLS = 2_500_000


class Raster:
    """Coordinates run along an array's first axis: x and y, or left, bottom, right and top."""

    def __init__(self, size: Points, finest: float) -> None:
        self.cell = max(finest, float(np.sqrt(size.prod() / _MOST_CELLS)))
        self.values = np.zeros((size / self.cell).astype(int) + 1, np.uint8)

    def cells(self, coordinates: Points) -> Cells:
        """The columns and rows that hold them."""
        cells: Cells = (coordinates / self.cell).astype(np.int32)
        for axis, count in enumerate(self.values.shape):
            cells[axis::2].clip(0, count - 1, out=cells[axis::2])
        return cells

    def paint(self, points: Points, value: int) -> None:
        self.values[*self.cells(points)] = value

    def paint_discs(self, points: Points, radius: float, value: int) -> None:
        """Every cell that a disc may touch."""
        steps = np.arange(-np.ceil(radius / self.cell) - 1, np.ceil(radius / self.cell) + 2) * self.cell
        middles = (self.cells(points) + 0.5) * self.cell
        xs, ys = middles[..., None] + steps  # of the cells round each point; shape (points, steps)
        room = (radius + self.cell * 0.71) ** 2 - (ys - points[1, :, None]) ** 2
        for x in xs.T:
            disc, row = np.nonzero((x - points[0])[:, None] ** 2 <= room)
            self.paint(np.array([x[disc], ys[disc, row]]), value)

    def under(self, points: Points) -> NDArray[np.uint8]:
        columns, rows = self.cells(points)
        values: NDArray[np.uint8] = self.values.take(columns * self.values.shape[1] + rows)
        return values

    def within(self, boxes: Points, margin: Points | float = 0) -> Cells:
        """The sum of the values in the cells that each box touches. Paint nothing after this."""
        left, bottom = self.cells(boxes[:2] - margin)
        right, top = self.cells(boxes[2:] + margin) + 1
        left, right, at = left * self._sums.shape[1], right * self._sums.shape[1], self._sums.take
        sums: Cells = at(right + top) - at(left + top) - at(right + bottom) + at(left + bottom)
        return sums

    @cached_property
    def _sums(self) -> Cells:
        """Of all cells to the left and below."""
        sums: Cells = np.pad(self.values, (1, 0)).cumsum(axis=1, dtype=np.int32)
        for before, column in pairwise(sums):  # several times quicker than cumsum
            column += before
        return sums
