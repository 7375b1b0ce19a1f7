"""Makes room on a crowded map: stations move apart, and lines swerve round stations that they do not serve.

Points are complex numbers here.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...drawing.sketch import Points
from ..rules.board import Board
from .curves import Ends, courses, curves, length_of

Positions = NDArray[np.complexfloating]

# In symbol sizes. Germany just meets these.
_PITCH, _LEAST_PITCH = 9.1, 7.8
_SPACING = 31

_CELLS = 80
_BLUR = 2.2
"""The radius of the blur, in cells."""
_SWELLINGS = 11
_PUSHES = 100
# In symbol sizes.
_TOUCHING, _CLEAR = 8, 13
_SWERVES = 16, 24, 36, 54
_MOST_TOUCHED = 200
"""Where more lines than this touch a station, the map is so crowded that detours would not clear it."""


class Geography(NamedTuple):
    """All the points of a map that are given, and that have to move together."""

    stations: dict[str, Points]
    bends: dict[Ends, Points]
    outline: list[Points]

    @property
    def points(self) -> Points:
        """The stations come first."""
        return np.vstack([*self.stations.values(), *self.bends.values(), *self.outline])

    def at(self, points: Points) -> "Geography":
        """The same stations, bends and outline at other ``points``."""
        counts = [len(self.stations), *map(len, self.bends.values()), *map(len, self.outline)]
        stations, *rest = np.split(points, np.cumsum(counts)[:-1])
        return Geography(
            dict(zip(self.stations, stations, strict=True)),
            dict(zip(self.bends, rest, strict=False)),
            rest[len(self.bends) :],
        )


def symbol_size(geography: Geography, board: Board, cramped: float = 4) -> float:
    """The largest size of symbols at which only ``cramped`` per cent of lines and stations lack room."""
    pitches = _pitches(geography, board)
    size = max(1e-9, min(np.percentile(pitches, [max(25, cramped), cramped]) / (_PITCH, _LEAST_PITCH)))
    stations = geography.points[: len(geography.stations)] @ (1, 1j)
    nearest = np.full(len(stations), _SPACING * size)
    for a, b in (pairs := _close_pairs(stations, _SPACING * size)), pairs[::-1]:
        np.minimum.at(nearest, a, np.abs(stations[a] - stations[b]))
    return max(1e-9, float(np.percentile(nearest, cramped) / _SPACING))


def bold_size(geography: Geography, board: Board) -> float:
    """A larger size of symbols, for which cramped stations such as twin bus stops have to give way."""
    return max(
        symbol_size(geography, board, 25), 0.55 * float(np.median(_pitches(geography, board))) / _PITCH
    )


def swollen(geography: Geography) -> Geography:
    """The map as on a rubber sheet that swells where stations are crowded, so that neighbours stay so."""
    points, count = geography.points @ (1, 1j), len(geography.stations)
    # Grids have twice the map's width, since a convolution by Fourier transform wraps round.
    steps = np.fft.fftfreq(2 * _CELLS, 1 / (2 * _CELLS))
    offsets = steps[:, None] + 1j * steps
    blur = np.fft.rfft2(np.exp(-(np.abs(offsets / _BLUR) ** 2) / 2))
    # How a cell that gains its own area again moves all the others.
    outwards = np.fft.fft2(offsets / (2 * np.pi * (np.abs(offsets) ** 2).clip(1)))
    for _ in range(_SWELLINGS):
        points -= points.real.min() + 1j * points.imag.min()
        points *= (_CELLS - 10) / max(points.real.max(), points.imag.max())
        points += 5 + 5j
        cells = np.rint([points.real[:count], points.imag[:count]]).astype(int)
        counts = np.zeros(offsets.shape)
        np.add.at(counts, tuple(cells), 1)
        density = np.fft.irfft2(np.fft.rfft2(counts) * blur)
        excess = np.log((density / np.percentile(density[tuple(cells)], 30)).clip(1))
        if excess.max() < 0.4:
            break
        points += _between(np.fft.ifft2(np.fft.fft2(0.45 * excess) * outwards), points)
    return geography.at(np.column_stack([points.real, points.imag]))


def pushed_apart(geography: Geography, board: Board, size: float) -> Geography:
    """Stations give way where they nearly touch, or a line is too short for its squares. The rest follows."""
    number = {name: n for n, name in enumerate(geography.stations)}
    passed = courses(geography.stations, board.network.lines, geography.bends)
    lines = np.array([(number[a], number[b]) for a, b in passed]).T
    directness = [np.hypot(*(each[-1] - each[0])) / length_of(each) for each in passed.values()]
    lengths = _steps(board) * _LEAST_PITCH * size * directness
    before = stations = geography.points[: len(number)] @ (1, 1j)
    for _ in range(_PUSHES):
        pairs = _close_pairs(stations, _SPACING * size)
        a, b = np.hstack([lines, pairs])
        distances = np.abs(stations[a] - stations[b])
        lacking = np.append(lengths, np.full(pairs.shape[1], _SPACING * size)) - distances
        if lacking.max(initial=0) < size:
            break
        # Along the direction that two stations had at first, so that a line stretches and does not buckle.
        pushes, moves = (
            lacking.clip(0) * np.exp(1j * np.angle(before[a] - before[b])),
            np.zeros_like(stations),
        )
        np.add.at(moves, np.append(a, b), np.append(pushes, -pushes))
        stations = stations + moves / (1 + np.bincount(np.append(a, b), np.tile(lacking > 0, 2), len(moves)))
    moved = dict(zip(number, (stations - before).view(float).reshape(-1, 2), strict=True))
    return Geography(
        {name: point + moved[name] for name, point in geography.stations.items()},
        {
            (start, end): points + np.linspace(moved[start], moved[end], len(points) + 2)[1:-1]
            for (start, end), points in geography.bends.items()
        },
        _carried(geography.outline, before, stations - before),
    )


def _steps(board: Board) -> Points:
    """The number of steps from end to end of each line."""
    return np.array([len(colours) + 1.0 for colours in board.network.lines.values()])


def _pitches(geography: Geography, board: Board) -> Points:
    passed = courses(geography.stations, board.network.lines, geography.bends)
    pitches: Points = np.array([length_of(points) for points in passed.values()]) / _steps(board)
    return pitches


def _carried(rings: list[Points], stations: Positions, moves: Positions) -> list[Points]:
    """Each point moves as the stations nearest to it do."""
    if not rings or not moves.any():
        return rings
    points = np.vstack(rings)
    at, total, weights = points @ (1, 1j), np.zeros(len(points), complex), np.zeros(len(points))
    for station, move in zip(stations, moves, strict=True):
        weight = np.abs(at - station).clip(1e-12) ** -4
        total, weights = total + weight * move, weights + weight
    points = points + (total / weights).view(float).reshape(-1, 2)
    return np.split(points, np.cumsum([len(ring) for ring in rings[:-1]], dtype=int))


def _close_pairs(points: Positions, reach: float) -> NDArray[np.intp]:
    """The indices of all pairs within reach; shape (2, pairs). Loading scipy's trees would take longer."""
    along = (points * np.exp(0.5j)).real  # slanting, since stations often stand in rows and columns
    order, pairs = np.argsort(along), [np.empty((2, 0), np.intp)]
    for apart in range(1, len(points)):
        a, b = order[:-apart], order[apart:]
        if (along[b] - along[a]).min() >= reach:
            break
        pairs.append(np.array([a, b])[:, np.abs(points[a] - points[b]) < reach])
    return np.hstack(pairs)


def _between(grid: Positions, points: Positions) -> Positions:
    """The grid's values at points that lie between its nodes."""
    (right, x), (up, y) = np.modf(points.real), np.modf(points.imag)
    x, y = x.astype(int), y.astype(int)
    below, above = ((1 - right) * grid[x, row] + right * grid[x + 1, row] for row in (y, y + 1))
    values: Positions = (1 - up) * below + up * above
    return values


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
    """Find the smallest bend that clears all stations, if possible away from the lines of those passed."""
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
    """The distance from each point to the curve."""
    corners = curve @ (1, 1j)
    steps, offsets = np.diff(corners), points[:, None] - corners[:-1]  # (points, steps)
    shares = ((offsets * steps.conj()).real / (np.abs(steps) ** 2).clip(1e-300)).clip(0, 1)
    distances: NDArray[np.float64] = np.abs(offsets - shares * steps).min(axis=1)
    return distances
