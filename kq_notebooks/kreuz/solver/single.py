"""Solves one train: exactly where a budget allows that, else coarsely, or held to a given route."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...core.caching import cached, cached_property
from ...core.errors import BadArgument
from ...core.text import Text
from ..rules.board import Board
from ..rules.house_rules import Rules
from ..rules.movement import Drive, Move
from ..rules.network import Network
from ..rules.pieces import Kind, Train
from .corridor import corridor_of
from .moves import Journey, MoveTable, move_table
from .rails import routes_on
from .values import TrainSolution, solved


class Budget(NamedTuple):
    """The limits beyond which a journey is solved only coarsely."""

    routes: int
    """The most routes for a full table of moves, on all legs together. A leg on Germany has about 150,000."""
    horizon: int
    """The longest journey that is solved from end to end, in squares."""
    steps: int
    """The most steps in one leg of a corridor. All of Germany would be 2,000."""


MODEST = Budget(routes=2_000_000, horizon=400, steps=5_000)
"""For the many journeys of a game or of a ranking."""
AMPLE = Budget(routes=30_000_000, horizon=4_000, steps=20_000)
"""For a train alone, or where a user has said how wide the plan is to be."""


def solution_within(
    budget: Budget, network: Network, train: Train, chances: tuple[float, ...], rules: Rules
) -> TrainSolution:
    """Exact for every place if the budget allows; else only the best moves, in a corridor round the way."""
    routes = len(train.stops) * routes_on(network, len(chances), rules.reversing_points)
    if routes <= budget.routes and network.squares_through(train.at, train.stops) <= budget.horizon:
        return exact_solution(network, train.kind, train.stops, chances, rules)
    return _coarse(budget, network, train, chances, rules)


@cached(megabytes=160, size=lambda solution: solution.nbytes)
def exact_solution(
    network: Network, kind: Kind, stops: tuple[str, ...], chances: tuple[float, ...], rules: Rules
) -> TrainSolution:
    journey = Journey(network, kind, stops, rules)
    return solved(journey, move_table(journey, len(chances)), chances)


@cached(megabytes=80, size=lambda solution: solution.nbytes)
def _coarse(
    budget: Budget, network: Network, train: Train, chances: tuple[float, ...], rules: Rules
) -> TrainSolution:
    from .dense import DenseSolver  # imported late, since it loads numba

    steps = budget.steps * 3 // max(len(train.stops), 3)
    return DenseSolver(corridor_of(network, train, rules, steps, budget.horizon), chances).solution


@dataclass(frozen=True, eq=False)
class Course(Journey):
    """A journey whose states are just the places on its route, in order."""

    steps: tuple[Train, ...]

    @cached_property
    def _numbers(self) -> dict[Train, int]:
        return {train: number for number, train in enumerate(self.steps)}

    def holds(self, train: Train) -> bool:
        return train in self._numbers or (train.kind is self.kind and not train.stops)

    def moves(self, board: Board, train: Train, points: int) -> list[Move]:
        ahead = tuple(step.at for step in self.steps[self.number(train) + 1 :])
        drive = Drive(board.network, train, points, self.rules, held_to=ahead)
        return [Move(board, train, route) for route in drive.legal_routes()] if ahead else []

    def number(self, train: Train) -> int:
        return self._numbers[train] if train.stops else len(self.steps) - 1

    def train(self, state: int) -> Train:
        return self.steps[state]


def along(
    board: Board, train: Train, route: Sequence[object], chances: tuple[float, ...], rules: Rules
) -> TrainSolution:
    """Solve a route, given as all its stations from the one that the train is in or heading for."""
    course = Course(board.network, train.kind, train.stops, rules, _steps(board, train, route))
    rows = [
        (number, points, move.multiplier, number + len(move.path))
        for number in range(len(course.steps))
        for points in range(1, len(chances) + 1)
        for move in course.moves(board, course.steps[number], points)
    ]
    columns = np.array(rows, np.int64).reshape(-1, 4).T
    return solved(course, MoveTable(len(course.steps), len(chances), *columns), chances)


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
