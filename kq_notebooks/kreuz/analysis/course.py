"""A train that is held to one route."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

import numpy as np

from ...core.errors import BadArgument
from ...core.text import Text
from ..rules.board import Board
from ..rules.movement import Drive, Move, Route
from ..rules.pieces import REVERSING_POINTS, Rules, Train
from .transitions import Journey, MoveTable
from .values import Solo, expected_turns


@dataclass(frozen=True, eq=False)
class Course(Journey):
    """A journey whose states are just the places on its route, in order."""

    steps: tuple[Train, ...]

    @cached_property
    def _numbers(self) -> dict[Train, int]:
        return {train: number for number, train in enumerate(self.steps)}

    def holds(self, train: Train) -> bool:
        return train in self._numbers or (train.kind is self.kind and not train.stops)

    def moves(self, board: Board, train: Train, points: int, rules: Rules) -> list[Move]:
        """Not picked from the legal moves, which keep only one of two ways that end alike."""
        if not train.stops:
            return []
        drive = Drive(board.network, train, points, rules.lenient_braking)
        first, moves = self.number(train), []
        for reversals, multiplier in product((0, 1), range(1, drive.starting_limit().speed + 1)):
            squares = (points - REVERSING_POINTS * reversals) * multiplier
            if 0 < squares < len(self.steps) - first:
                way = [step.at for step in self.steps[first : first + squares + 1]]
                turns = [a.ahead for a, b in pairwise(way) if a.station and b.ahead == a.behind]
                made = len(train.stops) - len(self.steps[first + squares].stops)
                route = Route(multiplier, tuple(way[1:]), 0, made, 0, next(iter(turns), None), ())
                if len(turns) == reversals and not drive.objection(route):
                    moves.append(Move(board, train, route))
        return moves

    def number(self, train: Train) -> int:
        return self._numbers[train] if train.stops else len(self.steps) - 1

    def train(self, state: int) -> Train:
        return self.steps[state]


def along(
    board: Board, train: Train, route: Sequence[object], chances: tuple[float, ...], rules: Rules
) -> Solo:
    """Solve a route, given as all its stations from the one that the train is in or heading for."""
    course = Course(board.network, train.kind, train.stops, _steps(board, train, route))
    rows = [
        (number, points, move.multiplier, number + len(move.path))
        for number in range(len(course.steps))
        for points in range(1, len(chances) + 1)
        for move in course.moves(board, course.steps[number], points, rules)
    ]
    table = MoveTable(len(course.steps), len(chances), *np.array(rows, int).reshape(-1, 4).T)
    odds = np.array(chances)
    return Solo(course, table, odds, rules.must_move, expected_turns(table, odds, rules.must_move))


def _steps(board: Board, train: Train, route: Sequence[object]) -> tuple[Train, ...]:
    network, at = board.network, train.at
    stations = [network.station(name) for name in route]
    if stations[:1] != [at.ahead]:
        raise BadArgument(Text("kreuz.plan.route_start", station=at.ahead))
    places = [*network.tracks[at.behind, at.ahead].places[at.square :]] if at.square else []
    places += [place for pair in pairwise(stations) for place in network.track(*pair).places]
    steps = [train]
    for place in places:
        stops = steps[-1].stops
        if not stops:
            raise BadArgument(Text("kreuz.plan.route_beyond", station=steps[-1].at.ahead))
        steps.append(Train(train.kind, place, stops[1:] if place.station == stops[0] else stops))
    if steps[-1].stops:
        raise BadArgument(Text("kreuz.plan.route_misses", stations=list(steps[-1].stops)))
    if len(set(steps)) < len(steps):
        raise BadArgument(Text("kreuz.plan.route_circles"))
    return tuple(steps)
