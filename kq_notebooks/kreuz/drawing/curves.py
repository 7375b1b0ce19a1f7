"""How lines run from station to station, and where their squares lie."""

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ...drawing.sketch import Points

Ends = tuple[str, str]

_FAN = np.radians(44)
"""The least angle between two lines that leave a station, so that their first squares do not overlap."""
_T = np.linspace(0, 1, 33)
_BEZIER_SHARES = np.column_stack([(1 - _T) ** 3, 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T), _T**3])


def courses(
    stations: Mapping[str, Points], lines: Iterable[Ends], bends: Mapping[Ends, Points]
) -> dict[Ends, Points]:
    """The points that each line passes: its start, its bends and its end."""
    return {(a, b): np.vstack([stations[a], *bends.get((a, b), ()), stations[b]]) for a, b in lines}


def curves(passed: Mapping[Ends, Points]) -> dict[Ends, Points]:
    """Each of the ``courses`` as a smooth curve."""
    leaving = leaving_angles(passed)
    return {(a, b): _through(points, leaving[a, b], leaving[b, a]) for (a, b), points in passed.items()}


def leaving_angles(passed: Mapping[Ends, Points]) -> dict[Ends, float]:
    """The angle at which each track leaves its station. Tracks that lie close are pushed apart."""
    by_station: dict[str, dict[str, float]] = {}
    for (start, end), points in passed.items():
        by_station.setdefault(start, {})[end] = _angle(points[1] - points[0])
        by_station.setdefault(end, {})[start] = _angle(points[-2] - points[-1])
    angles = {}
    for name, straight in by_station.items():
        ends = sorted(straight, key=straight.__getitem__)
        fanned, least = [straight[end] for end in ends], min(_FAN, 2 * math.pi / len(ends))
        for _ in range(20):
            pushes = [max(least - (b - a), 0) / 3 for a, b in pairwise([*fanned, fanned[0] + 2 * math.pi])]
            if not any(pushes):
                break
            fanned = [angle + pushes[n - 1] - pushes[n] for n, angle in enumerate(fanned)]
        angles.update({(name, end): angle for end, angle in zip(ends, fanned, strict=True)})
    return angles


def length_of(points: Points) -> float:
    return float(np.hypot(*np.diff(points, axis=0).T).sum())


def squares_along(curve: Points, squares: int, unit: float) -> tuple[Points, Points]:
    """The points of a line's start, squares and end, and the line's direction at each."""
    steps = np.diff(curve, axis=0)
    run = np.concatenate([[0], np.hypot(*steps.T).cumsum()])  # how far along each point lies
    clear = min(2.2 * unit, run[-1] / 10)
    along = np.linspace(clear, run[-1] - clear, squares + 2)
    along[[0, -1]] = 0, run[-1]
    points = np.column_stack([np.interp(along, run, axis) for axis in curve.T])
    return points, np.interp(along, run[1:], np.unwrap(np.arctan2(steps[:, 1], steps[:, 0])))


def towards(angle: ArrayLike) -> Points:
    return np.stack([np.cos(angle), np.sin(angle)], axis=-1)


def _angle(offset: Points) -> float:
    return math.atan2(offset[1], offset[0])


def _through(points: Points, from_start: float, from_end: float) -> Points:
    """At a bend, the curve heads halfway between the directions before and after it."""
    if len(points) == 2:
        return _bezier(points[0], points[1], from_start, from_end + np.pi)
    straight = [towards(_angle(b - a)) for a, b in pairwise(points)]
    headings = [
        from_start,
        *(_angle(before + after) for before, after in pairwise(straight)),
        from_end + np.pi,
    ]
    pieces = [
        _bezier(a, b, at_a, at_b)[1:] for (a, at_a), (b, at_b) in pairwise(zip(points, headings, strict=True))
    ]
    return np.vstack([points[0], *pieces])


def _bezier(a: Points, b: Points, heading_at_a: float, heading_at_b: float) -> Points:
    """Points on the cubic curve that has these headings at its ends; shape (33, 2)."""
    arm = math.dist(a, b) * 0.3
    near_a, near_b = (
        (x + length * math.cos(heading), y + length * math.sin(heading))
        for (x, y), length, heading in ((a, arm, heading_at_a), (b, -arm, heading_at_b))
    )
    curve: Points = _BEZIER_SHARES @ np.array([a, near_a, near_b, b])
    return curve
