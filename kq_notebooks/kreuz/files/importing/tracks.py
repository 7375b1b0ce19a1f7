"""A drawn line, which may pass one place several times."""

import numpy as np
from numpy.typing import ArrayLike

from ...rules.board import Point


class Track:
    """A place on it is given by the distance from its start."""

    def __init__(self, points: ArrayLike) -> None:
        corners = np.asarray(points, float) @ (1, 1j)
        self._corners = corners[np.append(True, np.diff(corners) != 0)]
        self._steps = np.diff(self._corners)
        self._along = np.append(0, np.abs(self._steps).cumsum())
        self.length = float(self._along[-1])

    def passes(self, point: Point, slack: float) -> list[float]:
        """Each place where it comes closest to the point, or within ``slack`` of that, and leaves again.

        shapely's ``project`` gives only one, which is too few for a ring or a line drawn out and back.
        """
        offsets = complex(*point) - self._corners[:-1]
        shares = (offsets / self._steps).real.clip(0, 1)  # of each step, up to its nearest point
        distances = np.abs(offsets - shares * self._steps)
        was_approaching = np.append(True, shares[:-1] == 1)
        is_nearest = (shares < 1) & ((shares > 0) | was_approaching)
        is_nearest[-1] |= shares[-1] == 1
        places = self._along[:-1] + shares * np.abs(self._steps)
        return list(map(float, places[is_nearest & (distances <= distances.min() + slack)]))

    def between(self, begin: float, end: float) -> list[Point]:
        """The points from one place to a later one, both included."""
        places = [begin, *self._along[(begin < self._along) & (self._along < end)], end]
        return [(point.real, point.imag) for point in np.interp(places, self._along, self._corners).tolist()]
