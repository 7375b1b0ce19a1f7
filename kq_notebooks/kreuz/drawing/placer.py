"""Finds spots for the stations' names: off the squares, clear of each other, and beside or on a leader line.

Every name is tried in the same few hundred spots round its station. What each would cost on the bare map is
looked up in a raster for all names at once. Then one name after another takes its cheapest free spot.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...drawing.sketch import Box, Points
from .curves import towards

Cells = NDArray[np.int32]

_MOST_CELLS = 2_500_000
# Lengths are in symbol sizes.
STATION_RADIUS = 5.3
_SQUARE_RADIUS = 3.87
_BESIDE = 0.3, 1.6, 3, 4.5
"""The gaps between a station and a name that needs no leader."""
_LEADERS = 7.5, 10, 13, 17, 21, 26, 32, 40, 50, 64
_LONG_LEADERS = *_LEADERS, 80, 100, 125, 160
_MARGIN = np.array([4.5, 1.6])
"""The least gap between two names."""
_RAIL, _SQUARE, _STATION = 1, 64, 255
_FAULT = 1000
"""The least cost of a spot that hides something."""
_FORBIDDEN = 20 * _FAULT
"""The cost of a spot that is off the map, or could be taken for another station's."""
_CROSSING = np.zeros(256, np.int16)
"""By a cell's value, the cost of a leader that passes over it."""
_CROSSING[[_SQUARE, _STATION]] = 8, 150
_MANY = 350
"""With more stations, enlarged names try fewer leaders, to save time."""
_AT_ONCE = 32
"""The number of names in a batch, whose arrays then fit the processor's cache."""
_SHARES = np.linspace((1, 0), (0, 1), 40).T
"""The weights of a leader's two ends in each of the points at which it is checked."""


class Raster:
    """A grid over the map that sums any box in constant time. Coordinates run along the first axis."""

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
        """Paint every cell that a disc round one of the points may touch."""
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
        """For each cell, the sum of all cells to the left and below."""
        sums: Cells = np.pad(self.values, (1, 0)).cumsum(axis=1, dtype=np.int32)
        for before, column in pairwise(sums):  # several times quicker than cumsum
            column += before
        return sums


def _ways() -> tuple[Points, Points]:
    """Directions from a station, and where the middle of a name then lies, in halves of its size."""
    slanting = [towards(np.radians(angle)) for angle in range(0, 360, 15) if angle % 90]
    ways: list[tuple[ArrayLike, ArrayLike]] = [(direction, np.sign(direction)) for direction in slanting]
    for side in -1, 1:
        ways += [((0, side), (slide, side)) for slide in (0, -0.25, 0.25, -0.5, 0.5, -0.7, 0.7, -0.9, 0.9)]
        ways += [((side, 0), (side, slide)) for slide in (0, -0.6, 0.6)]
    directions, middles = zip(*ways, strict=True)
    return np.array(directions).T[:, None, None], np.array(middles).T[:, None, None]


_DIRECTIONS, _MIDDLES = _ways()
_FIRST_WITH_LEADER = len(_BESIDE) * _DIRECTIONS.shape[-1]


class NameSpot(NamedTuple):
    box: Box
    pivot: tuple[float, float]
    """The point of the box that is nearest to the station."""
    leader: tuple[float, float] | None
    """The station, if a line leads from there to the pivot."""
    cost: float

    @property
    def is_clear(self) -> bool:
        return self.cost < _FAULT


class Candidates(NamedTuple):
    """All the spots of one name. Boxes and pivots have their coordinates on the first axis."""

    station: Points
    boxes: Points
    pivots: Points
    costs: Points

    def spot(self, n: int) -> NameSpot:
        x, y = self.pivots[:, n].tolist()
        leader = tuple(self.station.tolist()) if n >= _FIRST_WITH_LEADER else None
        return NameSpot(Box(*self.boxes[:, n].tolist()), (x, y), leader, float(self.costs[n]))


class Placer:
    """Finds the spots for names on one map. A name is given by half its width and height."""

    def __init__(
        self,
        stations: Mapping[str, Points],
        squares: Points,
        curves: Sequence[Points],
        size: Points,
        legend: Box,
        unit: float,
    ) -> None:
        self.stations, self.size, self._legend, self.unit = stations, size, legend, unit
        self.squares, self.curves = squares, curves

    @property
    def _drawn(self) -> Raster:
        return _rasters(self)[0]

    @property
    def _centres(self) -> Raster:
        return _rasters(self)[1]

    def options(self, halves: Mapping[str, Points]) -> dict[str, Candidates]:
        return dict(self._options(halves, 1, {}))

    def all_of(self, options: Mapping[str, Candidates]) -> dict[str, NameSpot]:
        """A spot for each name. A small map gets several rounds, and who fared badly then chooses earlier."""
        urgency = {name: np.sort(each.costs)[:12].clip(max=200).mean() for name, each in options.items()}
        tries = []
        for _ in range(np.clip(240 // len(options), 1, 4)):
            room = _FreeSpace(self.size, self.unit)
            spots = {name: room.take(options[name]) for name in sorted(options, key=lambda n: -urgency[n])}
            for name, spot in spots.items():
                urgency[name] += min(spot.cost - options[name].costs.min(), 200)
            tries.append(spots)
        best = min(tries, key=lambda spots: sum(spot.cost for spot in spots.values()))
        return {name: best[name] for name in options}

    def those_that_fit(
        self,
        led: Mapping[str, Points],
        others: Mapping[str, Points],
        growth: float,
        before: Mapping[str, NameSpot],
    ) -> dict[str, NameSpot]:
        """Clear spots for enlarged names, for the first ones first, and near where they were ``before``.

        Only those in ``led`` can have a leader.
        """
        room, spots = _FreeSpace(self.size, self.unit * growth), {}
        lengths = _LEADERS[1::3] if len(self.stations) > _MANY else _LEADERS
        for halves, leaders in (led, lengths), (others, ()):
            for name, options in self._options(halves, growth, before, leaders):
                if spot := room.find(options, _FAULT):
                    spots[name] = room.fill(spot)
        return spots

    def among(
        self, others: Iterable[NameSpot], halves: Mapping[str, Points], growth: float
    ) -> dict[str, NameSpot]:
        """A spot for each of these names, on a long leader or at worst over squares."""
        room = _FreeSpace(self.size, self.unit * growth)
        for spot in others:
            room.fill(spot)
        return {name: room.take(each) for name, each in self._options(halves, growth, {}, _LONG_LEADERS)}

    def _options(
        self,
        halves: Mapping[str, Points],
        growth: float,
        before: Mapping[str, NameSpot],
        leaders: Sequence[float] = _LEADERS,
    ) -> Iterator[tuple[str, Candidates]]:
        """Points and boxes have the shape (coordinates, names, gaps, directions)."""
        lengths, every = np.array([*_BESIDE, *leaders])[:, None], list(halves)
        gaps = (STATION_RADIUS + lengths * growth**0.75) * self.unit + 1.5 * self._drawn.cell
        for names in (every[first : first + _AT_ONCE] for first in range(0, len(every), _AT_ONCE)):
            stations = _by_name([self.stations[name] for name in names])
            half = _by_name([halves[name] for name in names]) * growth
            pivots = stations + gaps * _DIRECTIONS
            boxes = np.concatenate([pivots + half * (_MIDDLES - 1), pivots + half * (_MIDDLES + 1)])
            costs = 1.6 * lengths + self._costs(stations, boxes.astype(np.float32), gaps, growth)
            if before:
                moved = np.abs(pivots - _by_name([before[name].pivot for name in names])).sum(axis=0)
                costs += moved / (3 * self.unit * growth)
            for n, name in enumerate(names):
                flat = boxes[:, n].reshape(4, -1), pivots[:, n].reshape(2, -1), costs[n].ravel()
                yield name, Candidates(self.stations[name], *flat)

    def _costs(self, stations: Points, boxes: Points, gaps: Points, growth: float) -> Points:
        unit, hidden = self.unit, self._drawn.within(boxes)
        costs = np.where(hidden < _SQUARE, 45 * (hidden > 0), _FAULT + hidden / _SQUARE)
        costs += 2 * np.abs(_MIDDLES).min(axis=0)  # straight above or beside looks best
        costs += _FORBIDDEN * self._is_off_the_map(boxes)
        beside, led = np.s_[..., : len(_BESIDE), :], np.s_[..., len(_BESIDE) :, :]
        costs[beside] += 5 * (self._drawn.within(boxes[beside], 2 * unit) >= _SQUARE)
        # Without a leader, every other station must be clearly further off than the name's own.
        stations_near = self._centres.within(boxes[beside], gaps[beside] + 3 * unit * growth)
        costs[beside] += _FORBIDDEN * (stations_near > 1)
        if len(gaps) > len(_BESIDE):
            costs[led] += 12 + 25 * (self._centres.within(boxes[led], 10 * unit) > 0)
            costs[led] += self._crossing(stations, gaps[led].ravel())
        return costs

    def _crossing(self, stations: Points, gaps: Points) -> NDArray[np.int16]:
        """A cost for the squares and stations that each leader passes over."""
        along = np.linspace(STATION_RADIUS * self.unit + 1.5 * self._drawn.cell, gaps[-1], 24)
        passed = self._drawn.under(stations + along[:, None] * _DIRECTIONS)
        costs = _CROSSING.take(passed).cumsum(axis=1, dtype=np.int16)
        up_to: NDArray[np.int16] = costs[:, np.searchsorted(along, gaps, side="right") - 1]
        return up_to

    def _is_off_the_map(self, boxes: Points) -> NDArray[np.bool]:
        """Over its edge, or on the legend."""
        (left, bottom, right, top), (width, height), box = boxes, self.size, self._legend
        off: NDArray[np.bool] = (left < 1) | (bottom < 1) | (right > width - 1) | (top > height - 1)
        off |= (left < box.right) & (box.left < right) & (bottom < box.top) & (box.bottom < top)
        return off


@lru_cache(maxsize=2)
def _rasters(placer: Placer) -> tuple[Raster, Raster]:
    """What is drawn, and the stations' centres. They are too large to keep with each map."""
    unit, stations = placer.unit, np.array(list(placer.stations.values())).T
    drawn, centres = Raster(placer.size, 0.6 * unit), Raster(placer.size, 1.5 * unit)
    drawn.paint(_dotted(placer.curves, 4 * unit).T, _RAIL)
    drawn.paint_discs(placer.squares.T, _SQUARE_RADIUS * unit, _SQUARE)
    drawn.paint_discs(stations, STATION_RADIUS * unit, _STATION)
    np.add.at(centres.values, tuple(centres.cells(stations)), 1)
    return drawn, centres


class _FreeSpace:
    """The space that the names and leaders already placed have left free."""

    def __init__(self, size: Points, unit: float) -> None:
        self._margin, self._taken = (_MARGIN * unit).tolist(), Raster(size, unit)

    def take(self, options: Candidates) -> NameSpot:
        """The cheapest free spot. Failing that, its leader crosses names, or at worst it lies on one."""
        if spot := self.find(options, _FORBIDDEN):
            return self.fill(spot)
        spot = self.find(options, _FORBIDDEN, may_cross=True) or options.spot(int(options.costs.argmin()))
        return self.fill(spot._replace(cost=_FORBIDDEN))

    def find(self, options: Candidates, most: float, may_cross: bool = False) -> NameSpot | None:
        affordable = np.flatnonzero(options.costs < most)
        for n in affordable[options.costs[affordable].argsort(kind="stable")]:
            if not np.count_nonzero(self._under(options.boxes[:, n].tolist(), *self._margin)):
                spot = options.spot(n)
                if may_cross or not spot.leader or not self._taken.under(_leader(spot)).any():
                    return spot
        return None

    def fill(self, spot: NameSpot) -> NameSpot:
        self._under(spot.box, 0, 0)[:] = 1
        if spot.leader:
            self._taken.paint(_leader(spot), 1)
        return spot

    def _under(self, box: Sequence[float], across: float, up: float) -> NDArray[np.uint8]:
        (left, bottom, right, top), cell = box, self._taken.cell
        columns = slice(int(max(0, left - across) / cell), int(max(0, right + across) / cell) + 1)
        return self._taken.values[columns, int(max(0, bottom - up) / cell) : int(max(0, top + up) / cell) + 1]


def _leader(spot: NameSpot) -> Points:
    """Points along a spot's leader line."""
    points: Points = np.array([spot.leader, spot.pivot]).T @ _SHARES
    return points


def _by_name(points: ArrayLike) -> Points:
    return np.transpose(points)[..., None, None]


def _dotted(curves: Sequence[Points], step: float) -> Points:
    """Points along the curves, at most a step apart."""
    starts, ends = (np.vstack([curve[part] for curve in curves]) for part in (np.s_[:-1], np.s_[1:]))
    counts = np.ceil(np.hypot(*(ends - starts).T) / step).astype(int)
    piece = np.repeat(np.arange(len(counts)), counts)
    share = (np.arange(len(piece)) - (counts.cumsum() - counts)[piece]) / counts[piece]
    dots: Points = starts[piece] + share[:, None] * (ends - starts)[piece]
    return dots
