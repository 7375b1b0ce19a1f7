"""A train that is held to one route."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...core.errors import BadArgument
from ...core.text import Text
from ..rules.board import Board
from ..rules.movement import Drive, Move
from ..rules.pieces import Rules, Train
from .transitions import Journey, MoveTable
from .values import Solo, solved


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
        ahead = tuple(step.at for step in self.steps[self.number(train) + 1 :])
        drive = Drive(board.network, train, points, rules.lenient_braking, held_to=ahead)
        return [Move(board, train, route) for route in drive.legal_routes()] if ahead else []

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
    columns = np.array(rows, np.int64).reshape(-1, 4).T
    return solved(course, MoveTable(len(course.steps), len(chances), *columns), chances, rules)


def _steps(board: Board, train: Train, route: Sequence[object]) -> tuple[Train, ...]:
    network, at = board.network, train.at
    stations = [network.station(name) for name in route]
    if stations[:1] != [at.ahead]:
        raise BadArgument(Text("kreuz.plan.route_start", station=at.ahead))
    steps = [train]
    for place in network.way(at, stations)[1:]:
        if not steps[-1].stops:
            raise BadArgument(Text("kreuz.plan.route_beyond", station=steps[-1].at.ahead))
        steps.append(steps[-1].entering(place))
    if steps[-1].stops:
        raise BadArgument(Text("kreuz.plan.route_misses", stations=list(steps[-1].stops)))
    if len(set(steps)) < len(steps):
        raise BadArgument(Text("kreuz.plan.route_circles"))
    return tuple(steps)
