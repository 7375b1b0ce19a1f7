"""Where a new line would fit on the map, and its squares and colour. Here a point is a complex number."""

import math
from statistics import median, median_low

import numpy as np

from ...core.progress import checkpoint
from ..rules.board import Board
from ..rules.network import Colour
from ..solver.line_ranking import Line
from .curves import Ends
from .layout import layout_of

_NEIGHBOURS = 12
"""A station is tried with so many of those nearest to it."""
_LONGEST = 1.5
"""The limit for a new line's length, as a multiple of the board's longest."""
_CLEARANCE = 1.03
"""A line passes too close to a station if the way by that station is less than so many times as long."""
_END = 0.1
"""The share at each end of a new line in which it may touch the station's other lines, or the coast."""


def fitting_pairs(board: Board) -> list[Ends]:
    """The stations near each other between which a straight line meets no line, station or border."""
    layout, names = layout_of(board), board.stations
    points = np.array([layout.stations[name] for name in names]) @ (1, 1j)
    obstacles = [each @ (1, 1j) for each in (*layout.curves, *layout.outline)]
    starts, ends = (np.concatenate([each[part] for each in obstacles]) for part in (np.s_[:-1], np.s_[1:]))
    longest = _LONGEST * max(math.dist(*map(layout.stations.__getitem__, e)) for e in board.network.lines)
    apart = abs(points[:, None] - points)  # (stations, stations)

    def fits(a: int, b: int) -> bool:
        checkpoint()
        passed = (apart[a] + apart[b] < _CLEARANCE * apart[a, b]).sum()  # its own two ends count
        if (names[a], names[b]) in board.network.tracks or apart[a, b] > longest or passed > 2:
            return False
        # Turned and scaled so that the new line runs from 0 to 1.
        first, last = ((each - points[a]) / (points[b] - points[a]) for each in (starts, ends))
        first, last = (each[(first.imag < 0) != (last.imag < 0)] for each in (first, last))
        crossings = first.real + (last - first).real * first.imag / (first - last).imag
        return not (abs(crossings - 0.5) < 0.5 - _END).any()

    nearest = np.argsort(apart.round(6), axis=1, kind="stable")[:, 1 : _NEIGHBOURS + 1].tolist()
    pairs = sorted({(min(a, b), max(a, b)) for a, others in enumerate(nearest) for b in others})
    return [(names[a], names[b]) for a, b in pairs if fits(a, b)]


def new_line(board: Board, ends: Ends, colour: Colour | None = None, squares: int | None = None) -> Line:
    """A line whose colour and spacing of squares are, unless given, the median of those at its stations."""
    at = layout_of(board).stations
    tracks = [track for end in ends for track in board.network.leaving[end]]
    step = median(math.dist(at[track.start], at[track.end]) / len(track.places) for track in tracks)
    squares = squares or max(1, round(math.dist(at[ends[0]], at[ends[1]]) / step) - 1)
    speed = median_low(each.speed for track in tracks for each in track.colours)
    return Line(ends, (colour or next(each for each in Colour if each.speed == speed),) * squares)
