"""Where a draft lies in the editor's picture. Nothing moves there but what the user moves."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from ...drawing.sketch import Box, Points
from ..drawing.curves import Ends, courses, curves, length_of, squares_along
from ..rules.board import Point
from .draft import Draft

HEIGHT = 700
WIDTHS = 600, 1000
USUAL_PITCH = 18
"""From one square to the next, until the user's own lines say otherwise."""
STATION_RADIUS = 4.4


class Canvas(NamedTuple):
    """The picture's size, and the way between its units and the board's coordinates."""

    width: int
    scale: Point
    middle: Point

    @classmethod
    def showing(cls, view: Box, geographic: bool) -> "Canvas":
        squeeze = max(0.05, math.cos(math.radians(view.middle[1]))) if geographic else 1
        across, up = (view.right - view.left) * squeeze, view.top - view.bottom
        width = round(np.clip(HEIGHT * across / up, *WIDTHS))
        scale = min(width / across, HEIGHT / up)
        return cls(width, (scale * squeeze, scale), view.middle)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, HEIGHT)

    def drawn(self, points: ArrayLike) -> Points:
        drawn: Points = (np.reshape(points, (-1, 2)) - self.middle) * self.scale + self.box.middle
        return drawn

    def meant(self, point: ArrayLike) -> Point:
        """With no more digits than a hand can mean."""
        exact = (np.asarray(point) - self.box.middle) / self.scale + self.middle
        x, y = exact.round(math.ceil(math.log10(self.scale[1])) + 1).tolist()
        return x, y


class Square(NamedTuple):
    ends: Ends
    number: int
    """From 0, at the line's start."""


class Tracing:
    """A draft on its canvas."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.canvas = draft, Canvas.showing(draft.view, draft.geographic)
        drawn = self.canvas.drawn
        self.stations = dict(zip(draft.stations, drawn(list(draft.stations.values())), strict=True))
        self.bends = {ends: drawn(line.bends) for ends, line in draft.lines.items() if line.bends}
        self.curves = curves(courses(self.stations, draft.lines, self.bends))
        pitches = [
            length_of(self.curves[ends]) / (len(line.colours) + 1) for ends, line in draft.lines.items()
        ]
        self.pitch = float(np.median(pitches)) if pitches else USUAL_PITCH
        tight = float(np.quantile(pitches, 0.25)) if pitches else USUAL_PITCH
        self.unit = float(np.clip(1.2 ** round(math.log(max(tight, 0.1) / 11, 1.2)), 0.05, 1.6))
        """How large symbols are drawn. It goes in steps, so that they do not tremble during a drag."""
        self.squares = [
            Square(ends, n) for ends, line in draft.lines.items() for n in range(len(line.colours))
        ]
        along = [
            squares_along(self.curves[ends], len(line.colours), self.unit)
            for ends, line in draft.lines.items()
        ]
        self.square_points = rows_of([points[1:-1] for points, _ in along])
        self.square_angles = np.array([angle for _, angles in along for angle in angles[1:-1]])
        self.station_points = rows_of(list(self.stations.values()))

    def station_at(self, point: Points, reach: float) -> str | None:
        distance, index = KDTree(self.station_points).query(point)
        return list(self.stations)[index] if distance <= max(reach, STATION_RADIUS * self.unit) else None

    def squares_at(self, points: Points, reach: float) -> list[Square]:
        """The nearest to each point, if it is within reach."""
        distances, indices = self._square_tree.query(points)
        return [self.squares[n] for n in indices[distances <= max(reach, 4 * self.unit)]]

    def line_at(self, point: Points, reach: float) -> Ends | None:
        distance, index = KDTree(self.rails[0]).query(point)
        return self.rails[1][index] if distance <= max(reach, 4 * self.unit) else None

    def rail_of(self, ends: Ends) -> Points:
        return evenly(self.curves[ends], 5 * self.unit)

    @cached_property
    def rails(self) -> tuple[Points, list[Ends]]:
        """Points all along the lines, and the line of each."""
        spaced = {ends: self.rail_of(ends) for ends in self.curves}
        return rows_of(list(spaced.values())), [ends for ends, points in spaced.items() for _ in points]

    def passed_over(self) -> list[str]:
        """The stations that lie on a line which does not stop there."""
        points, lines = self.rails
        near = KDTree(points).query_ball_point(self.station_points, STATION_RADIUS * self.unit)
        return [
            name
            for name, hits in zip(self.stations, near, strict=True)
            if any(name not in lines[n] for n in hits)
        ]

    @cached_property
    def _square_tree(self) -> KDTree:
        return KDTree(self.square_points)


def rows_of(parts: Sequence[Points]) -> Points:
    """Points and lists of points, even none, as one list."""
    return np.vstack([np.empty((0, 2)), *parts])


def evenly(way: Points, step: float) -> Points:
    """Points along a way, about a step apart."""
    run = np.concatenate([[0], np.hypot(*np.diff(way, axis=0).T).cumsum()])
    along = np.linspace(0, run[-1], min(math.ceil(run[-1] / step), 2000) + 1)
    return np.column_stack([np.interp(along, run, axis) for axis in way.T])
