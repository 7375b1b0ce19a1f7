"""A line swerves round a station at which it does not stop. Here a point is a complex number."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from ...drawing.sketch import Points
from .curves import Ends, courses, curves
from .spreading import Geography, Positions

# In symbol sizes.
_TOUCHING, _CLEAR = 8, 13
_SWERVES = 16, 24, 36, 54
_MOST_TOUCHED = 200
"""Where more lines than this touch a station, the map is so crowded that detours would not clear it."""


def with_detours(geography: Geography, lines: Collection[Ends], size: float) -> Geography:
    """Each line that would touch another station gets a bend, unless the board gives it bends of its own."""
    names = np.array(list(geography.stations))
    stations = geography.points[: len(names)] @ (1, 1j)
    touched = {}
    for ends, curve in curves(courses(geography.stations, lines, geography.bends)).items():
        if ends not in geography.bends:
            start, end = curve[[0, -1]] @ (1, 1j)
            is_around = np.abs(stations - (start + end) / 2) < abs(end - start) / 2
            around = np.flatnonzero(is_around & (names != ends[0]) & (names != ends[1]))
            if len(hits := around[_distances(curve, stations[around]) < _TOUCHING * size]):
                touched[ends] = hits, around
            if len(touched) > _MOST_TOUCHED:
                return geography
    bends = dict(geography.bends)
    for ends, (hits, around) in touched.items():
        passed = set(names[hits])
        neighbours = [geography.stations[b if a in passed else a] for a, b in lines if passed & {a, b}]
        course = np.array([geography.stations[name] for name in ends])
        bends[ends] = _bend(course, stations[hits], np.array(neighbours) @ (1, 1j), stations[around], size)
    return geography._replace(bends=bends)


def _bend(course: Points, hits: Positions, neighbours: Positions, others: Positions, size: float) -> Points:
    """The least that clears all stations, if possible on the side away from the lines of those it passes."""
    start, end = course @ (1, 1j)
    left = 1j * (end - start) / abs(end - start)
    beside = start + (end - start) * ((hits.mean() - start) / (end - start)).real.clip(0.25, 0.75)
    away = -left if ((neighbours - beside) / left).real.sum() > 0 else left
    spots = [beside + side * swerve * size for swerve in _SWERVES for side in (away, -away)]

    def room(bend: Points) -> float:
        (curve,) = curves({("start", "end"): np.vstack([course[0], bend, course[1]])}).values()
        return min(float(_distances(curve, others).min()), _CLEAR * size)

    return max((np.array([[spot.real, spot.imag]]) for spot in spots), key=room)


def _distances(curve: Points, points: Positions) -> NDArray[np.float64]:
    """From each point to the curve."""
    corners = curve @ (1, 1j)
    steps, offsets = np.diff(corners), points[:, None] - corners[:-1]  # (points, steps)
    shares = ((offsets * steps.conj()).real / (np.abs(steps) ** 2).clip(1e-300)).clip(0, 1)
    distances: NDArray[np.float64] = np.abs(offsets - shares * steps).min(axis=1)
    return distances
