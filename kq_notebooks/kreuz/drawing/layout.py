"""Where everything lies on the map: stations, curved lines, squares, names and waiting trains."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ...drawing.sketch import Box, Photo, Points, text_width
from ..rules.board import Board
from ..rules.network import Place
from .arranging import arranged
from .curves import courses, curves, length_of, squares_along, towards

HEIGHT = 620
WIDTHS = (480, 760)
LEGEND = (152, 70)
NAME_SIZE = 13.2
"""A notebook cell shows the map at about a pixel to a unit, and no word there is under 13 pixels."""
TAG_GAPS = 7, 10, 14, 19, 26, 36
"""How far from its square a tag may stand."""
TRAIN = (30, 13)
_SQUARE_PITCH = 9.1


class Layout:
    def __init__(self, board: Board) -> None:
        self.network = network = board.network
        squeeze = squeeze_of(board)
        stations = {name: np.array(point) * squeeze for name, point in board.positions} or arranged(network)
        bends = {ends: np.array(points) * squeeze for ends, points in board.bends}
        rings = [np.array(ring) * squeeze for ring in board.outline]
        picture = (
            board.background if board.positions and board.background and board.background.shown else None
        )
        corners = [np.reshape(picture.box, (2, 2)) * squeeze] if picture else []
        rings = rings if board.positions else []
        everything = np.vstack([*stations.values(), *bends.values(), *rings, *corners])
        low, span = everything.min(axis=0), np.maximum(np.ptp(everything, axis=0), 1e-9)
        # An outline leaves room for names and the legend; a bare network needs a margin for them.
        margin, band = (np.array([8, 8]), 0) if rings else (np.array([60, 45]), LEGEND[1])
        room = np.array([WIDTHS[1], HEIGHT - band]) - 2 * margin
        scale = (room / span).min()
        self.width, self.height = max(WIDTHS[0], round(span[0] * scale + 2 * margin[0])), HEIGHT
        shift = np.array([self.width, HEIGHT + band]) / 2 - (low + span / 2) * scale
        self.stations = {name: point * scale + shift for name, point in stations.items()}
        self.outline = [ring * scale + shift for ring in rings]
        self.photo = Photo(picture.jpeg, Box.around(corners[0] * scale + shift)) if picture else None
        self.bends = {ends: points * scale + shift for ends, points in bends.items()}
        passed = courses(self.stations, network.lines, self.bends)
        pitches = [length_of(passed[ends]) / (len(colours) + 1) for ends, colours in network.lines.items()]
        self.unit = float(np.clip(np.percentile(pitches, 25) / _SQUARE_PITCH, 0.05, 2.0))
        """How large symbols are drawn: 1 on Germany, more on an airy board, less on a crowded one."""
        self.points: dict[Place, Points] = {Place("", name): point for name, point in self.stations.items()}
        self.angles: dict[Place, float] = {}
        self.curves: list[Points] = []
        self._lay_lines()
        self.squares = list(dict.fromkeys(map(network.square, network.places)))
        """Every printed square and station, once."""
        self._squares = self.way(self.squares)
        self.legend = self._place_legend()
        self.names = self._place_names()
        self._name_boxes = np.array([*self.names.values(), self.legend])
        self._bays: dict[str, list[Points]] = {}

    def way(self, places: Iterable[Place]) -> Points:
        return np.array([self.points[place] for place in places])

    def around(self, places: Iterable[Place]) -> tuple[Place, ...]:
        """The squares under these places, and those that a ring round them would touch."""
        offsets = self._squares[:, None] - self.way(places).reshape(-1, 2)
        near = np.abs(offsets).max(axis=2).min(axis=1) < 12 * self.unit
        return tuple(self.squares[n] for n in np.flatnonzero(near))

    def _lay_lines(self) -> None:
        for (start, end), curve in curves(courses(self.stations, self.network.lines, self.bends)).items():
            self.curves.append(curve)
            points, angles = squares_along(curve, len(self.network.lines[start, end]), self.unit)
            for track, order, turn in ((start, end), 1, 0), ((end, start), -1, np.pi):
                places = self.network.tracks[track].places
                self.points.update(zip(places, points[::order][1:], strict=True))
                self.angles.update(zip(places, (angles[::order][1:] + turn).tolist(), strict=True))

    def _place_legend(self) -> Box:
        """As far from every line as it can be."""
        half = np.array(LEGEND) / 2
        xs, ys = (
            np.linspace(h + 6, size - h - 6, 12) for h, size in zip(half, (self.width, HEIGHT), strict=True)
        )
        centres = np.array([(x, y) for x in xs[[0, -1]] for y in ys])
        clearance = (np.abs(centres[:, None] - self._squares) - half).max(axis=2).min(axis=1)
        centre = centres[clearance.argmax()]
        return Box.around([centre - half, centre + half])

    def _place_names(self) -> dict[str, Box]:
        """Try each name all round its station, and keep the spot where it covers least."""
        size, stations = NAME_SIZE * self.unit, np.array(list(self.stations.values()))
        options = {}
        for name, point in self.stations.items():
            rows = name_rows(name)
            half = np.array([max(text_width(row, size) for row in rows), size * (len(rows) - 0.12)]) / 2
            centres, gaps = _round_about(point, half, np.array([5.5, 7, 9, 11, 14, 17, 21, 26]) * self.unit)
            cost = gaps / self.unit * 2.2 + 2 * self._cover(centres, half)
            cost += 2000 * _overlap(centres, half, self._near(point, half), np.full(2, 0.5))
            cost += 5 * _hiding(centres, half, [self.legend]) / self.unit**2
            cost += 40 * _overlap(centres, half, stations, np.full(2, 5.5 * self.unit)) / self.unit**2
            # A name must not look as if it belonged to a neighbour.
            others = stations[(stations != point).any(axis=1)]
            offsets = np.maximum(np.abs(centres[:, None] - others) - half, 0)  # (spots, others, 2)
            reach = np.hypot(*offsets.T).min(axis=0, initial=1e9)
            options[name] = centres, half, cost + 9 * ((gaps - reach) / self.unit + 7).clip(0)
        names = list(options)
        chosen = np.array([centres[cost.argmin()] for centres, _, cost in options.values()])
        halves = np.array([half for _, half, _ in options.values()])
        for _ in range(4):
            for n, (centres, half, cost) in enumerate(options.values()):
                near = np.abs(chosen - chosen[n]).max(axis=1) < 4 * halves.max() + 40 * self.unit
                near[n] = False
                with_margin = half + np.array([4, 1]) * self.unit
                clash = _overlap(centres, with_margin, chosen[near], halves[near]) / self.unit**2
                chosen[n] = centres[(cost + 5 * clash + 50 * (clash > 0)).argmin()]
        return {name: Box.around([c - h, c + h]) for name, c, h in zip(names, chosen, halves, strict=True)}

    def bay(self, station: str, number: int) -> Points:
        """The middle of a parking space for a train in its origin."""
        bays = list(self._bays.get(station, ()))  # a copy, since another thread may be drawing too
        half = np.array(TRAIN) / 2 * self.unit
        while len(bays) <= number:
            centres, gaps = _round_about(self.stations[station], half, np.linspace(6, 58, 14) * self.unit)
            hidden = 2 * _hiding(centres, half, self._name_boxes)
            stations = np.array(list(self.stations.values()))
            hidden += 2 * _overlap(centres, half, stations, np.full(2, 5 * self.unit))
            hidden += 5 * _overlap(centres, half, np.array(bays).reshape(-1, 2), half)
            cost = (2.5 * gaps + hidden / self.unit) / self.unit + 2 * self._cover(centres, half)
            bays.append(centres[cost.argmin()])
        self._bays[station] = bays
        return bays[number]

    def room_beside(self, place: Place, half: Points, taken: Sequence[Box] = ()) -> Box:
        """For a tag of twice this size: near the place, on no square, and if possible on no name."""
        centres, gaps = _round_about(self.points[place], half, np.array(TAG_GAPS) * self.unit)
        hidden = 0.3 * _hiding(centres, half, self._name_boxes) + 2 * _hiding(centres, half, taken)
        centre = centres[
            ((3 * gaps + hidden / self.unit) / self.unit + 20 * self._cover(centres, half)).argmin()
        ]
        return Box.around([centre - half, centre + half])

    def siding(self, place: Place, taken: Sequence[Box]) -> Points:
        """The middle of a train that stands along its track: on the right, unless it would hide too much."""
        forwards = towards(self.angles[place])
        right, (length, height) = forwards[::-1] * (1, -1), TRAIN
        ahead, aside = (
            each.ravel() for each in np.meshgrid([0, 8, -8, 16, 28], [1, -1, 1.4, -1.4, 2, -2, 2.8, -2.8])
        )
        outwards = aside * (5.5 + height / 2)
        middles = (
            self.points[place]
            + (np.outer(ahead - length / 2, forwards) + np.outer(outwards, right)) * self.unit
        )
        # A slanting train is measured as three boxes in a row.
        thirds = (middles[:, None] + np.outer([-1, 0, 1], forwards) * length / 3 * self.unit).reshape(-1, 2)
        half = np.full(2, height / 2 * self.unit)
        hidden = self._cover(thirds, half) + 0.4 * _hiding(thirds, half, self._name_boxes) / self.unit**2
        hidden += 2 * _hiding(thirds, half, taken) / self.unit**2
        cost = hidden.reshape(-1, 3).sum(axis=1) + np.abs(ahead) + 30 * np.abs(aside) + 12 * (aside < 0)
        reach = (np.abs(forwards) * (length + 6) + np.abs(right) * (height + 6)) / 2 * self.unit
        middle: Points = np.clip(middles[cost.argmin()], reach, (self.width, self.height) - reach)
        return middle

    def _near(self, point: Points, half: Points) -> Points:
        """The squares that a box beside the point could touch."""
        near: Points = self._squares[
            np.abs(self._squares - point).max(axis=1) < 2 * half.max() + 70 * self.unit
        ]
        return near

    def _cover(self, centres: Points, half: Points) -> Points:
        """A cost for the squares that boxes would hide, and for leaving the map."""
        near = self._near(centres.mean(axis=0), half)
        hidden = _overlap(centres, half, near, np.full(2, 3.6 * self.unit)) / self.unit**2
        outside = np.maximum(half + 2 - centres, centres + half + 2 - (self.width, self.height)).clip(0)
        cost: Points = hidden + 50 * outside.sum(axis=1)
        return cost


@lru_cache(maxsize=8)
def layout_of(board: Board) -> Layout:
    return Layout(board)


def name_rows(name: str) -> list[str]:
    """A name such as Frankfurt (Main) takes two rows."""
    return name.replace(" (", "\n(", 1).split("\n")


def _round_about(point: Points, half: Points, gaps: Points) -> tuple[Points, Points]:
    """Centres of boxes that keep each of the gaps from a point, and the gap of each."""
    directions = towards(np.linspace(0, 2 * np.pi, 8, endpoint=False))
    slides = [(x, y) for y in (-1.0, 1.0) for x in (-0.8, -0.6, -0.3, 0.3, 0.6, 0.8)]
    slides += [(x, y) for x in (-1.0, 1.0) for y in (-0.6, 0.6)]
    sides = np.vstack([np.sign(directions.round(3)), slides])
    outwards = np.vstack([directions, np.trunc(slides)])
    centres = point + sides * half + gaps[:, None, None] * outwards
    return centres.reshape(-1, 2), np.repeat(gaps, len(sides))


def _overlap(centres: Points, half: Points, others: Points, their_half: Points) -> Points:
    """For each box, the area that it shares with the other boxes."""
    reach, most = half + their_half, 2 * np.minimum(half, their_half)
    across, up = (
        (reach[..., axis] - np.abs(centres[:, None, axis] - others[:, axis])).clip(0, most[..., axis])
        for axis in (0, 1)
    )
    area: Points = (across * up).sum(axis=1)
    return area


def _hiding(centres: Points, half: Points, boxes: ArrayLike) -> Points:
    corners = np.reshape(boxes, (-1, 2, 2))
    middles, halves = corners.mean(axis=1), np.ptp(corners, axis=1) / 2
    near = (np.abs(middles - centres.mean(axis=0)) < halves + half + np.ptp(centres, axis=0)).all(axis=1)
    return _overlap(centres, half, middles[near], halves[near])


def squeeze_of(board: Board) -> Points:
    """True proportions need the cosine of the latitude; a tenth more gives the names room."""
    if not board.geographic:
        return np.ones(2)
    middle = np.mean([y for _, (_, y) in board.positions])
    return np.array([min(1, 1.1 * np.cos(np.radians(middle))), 1])
