"""A journey's moves for every place and number of points at once, as arrays.

This is the movement rules a second time, for an empty track, and a test holds the two equal. Neither can
replace the other. ``rules.movement`` takes 100 times as long for a journey's 37,000 cases on Germany (see
benchmarks/solver.py), and these arrays know nothing of traffic, paths or reasons.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from ..rules.board import Board
from ..rules.movement import Move, legal_moves
from ..rules.network import TOP_SPEED, Colour, Network
from ..rules.pieces import REVERSING_POINTS, Kind, Rules, Train
from .arrays import Ints, Packing, distinct, spans
from .rails import rails_of

_NOWHERE = -1
_CROWD = 30
"""Routes per state beyond which it pays to merge those that are alike."""


@dataclass(frozen=True, eq=False)
class Journey:
    """The states of one train, numbered: each place on each leg, and last of all *home*."""

    network: Network
    kind: Kind
    stops: tuple[str, ...]
    coarse: ClassVar[bool] = False
    """Whether states or moves are left out, so that no figure is exact."""

    @cached_property
    def held(self) -> Ints:
        """For each state but home: its leg × the network's places + its place. They rise."""
        return np.arange(len(self.stops) * len(self.network.places))

    @cached_property
    def home(self) -> int:
        return len(self.held)

    def holds(self, train: Train) -> bool:
        """Whether this is the journey's train, at some point of it."""
        return train.kind is self.kind and train.stops == self.stops[len(self.stops) - len(train.stops) :]

    def moves(self, board: Board, train: Train, points: int, rules: Rules) -> list[Move]:
        """The route between the stops is free."""
        return legal_moves(board, [train], points, [], 0, rules.lenient_braking)

    def number(self, train: Train) -> int:
        if not train.stops:
            return self.home
        leg = len(self.stops) - len(train.stops)
        return leg * len(self.network.places) + rails_of(self.network).number(train.at)

    def points_outside(self, train: Train) -> float:
        """Those that a train needs to come to its ``number``. This journey has a state for every place."""
        return 0

    def train(self, state: int) -> Train:
        leg, place = divmod(int(self.held[state]), len(self.network.places))
        return Train(self.kind, self.network.places[place], self.stops[leg:])


@dataclass(frozen=True)
class MoveTable:
    """A row for each move, sorted by state and then by points. The columns have the shape (moves,).

    A *case* is a state with a number of points to spend. Cases are numbered by state, and then by points.
    """

    states: int
    most_points: int
    source: Ints
    points: Ints
    multiplier: Ints
    target: Ints

    @cached_property
    def case(self) -> Ints:
        return self.source * self.most_points + self.points - 1

    @cached_property
    def first(self) -> Ints:
        """The row at which each case's moves begin; one more entry says where they end."""
        counts = np.bincount(self.case, minlength=self.states * self.most_points)
        return np.concatenate([[0], counts.cumsum()])

    @cached_property
    def cases_by_target(self) -> Ints:
        """The case of each move, sorted by the state that it leads to."""
        packing = Packing(self.states, self.states * self.most_points)
        return packing.unpack(np.sort(packing.pack(self.target, self.case)))[1]


class _Routes(NamedTuple):
    """Routes of equal length, as columns of the shape (routes,)."""

    source: Ints
    head: Ints
    """The state that the route has got to."""
    slowest: Ints
    paid: Ints
    """The points spent on reversing."""

    def only(self, rows: Ints) -> "_Routes":
        return _Routes(*(column[rows] for column in self))


class Steps:
    """The steps of one square between a journey's states.

    ``onward`` has the shape (steps,), and is sorted by the state that they start from. ``standing`` has an
    entry for each state but home, and the other arrays for home too.
    """

    def __init__(self, journey: Journey) -> None:
        rails, held = rails_of(journey.network), journey.held
        leg, place = np.divmod(held, len(rails))
        behind, ahead, square = rails.behind[place], rails.ahead[place], rails.square[place]
        # From a square there is one step. If it enters the leg's stop, it leads to the next leg, or home.
        squares = np.flatnonzero(square)
        stops = np.array([rails.station[stop] for stop in journey.stops], np.int64)
        makes_stop = (rails.to_station[place] == 1) & (ahead == stops[leg])
        following = np.searchsorted(held, (held + 1 + len(rails) * makes_stop)[squares])
        # From a station there is one to each first square of a line that leaves it, on the same leg.
        stations, exits = np.flatnonzero(square == 0), np.flatnonzero(square == 1)
        left, entered = (leg * len(rails.station) + station for station in (behind, ahead))
        exits = exits[np.argsort(left[exits], kind="stable")]
        begin, end = (np.searchsorted(left[exits], entered[stations] + n) for n in (0, 1))
        stations, exits = np.repeat(stations, end - begin), exits[spans(begin, end - begin)]
        back = ahead[exits] == behind[stations]
        self.turned = np.full(journey.home + 1, _NOWHERE)
        self.turned[stations[back]] = exits[back]
        sources = np.append(squares, stations[~back])
        self.onward = np.append(following, exits[~back])[np.argsort(sources, kind="stable")]
        self.branches = np.bincount(sources, minlength=journey.home + 1)
        self.first = self.branches.cumsum() - self.branches
        self.entering = np.append(rails.entering[place], TOP_SPEED)
        self.standing = np.minimum(rails.standing[place], journey.kind.top_speed)

    @cached_property
    def source(self) -> Ints:
        """Of each step in ``onward``."""
        return np.repeat(np.arange(len(self.branches)), self.branches)

    def longer(self, routes: _Routes) -> _Routes:
        """Each route one square further: down every branch, and back if it has not reversed yet."""
        branches = self.branches[routes.head]
        ahead = self.onward[spans(self.first[routes.head], branches)]
        turning = np.flatnonzero((self.turned[routes.head] != _NOWHERE) & (routes.paid == 0))
        parent = np.concatenate([np.repeat(np.arange(len(branches)), branches), turning])
        head = np.concatenate([ahead, self.turned[routes.head[turning]]])
        paid = routes.paid[parent]
        paid[len(ahead) :] = REVERSING_POINTS
        return _Routes(
            routes.source[parent], head, np.minimum(routes.slowest[parent], self.entering[head]), paid
        )

    def red_before_green(self, most: int) -> Ints:
        """How many squares the scan at ×3 can go on from each state without green lowering it to ×1."""
        clear = np.full(len(self.branches), most)
        speed, forks = self.entering[self.onward], np.flatnonzero(self.branches)
        is_green, is_blue = speed == Colour.GREEN.speed, speed == Colour.BLUE.speed
        for _ in range(most):
            ahead = np.select([is_green, is_blue], [0, most], clear[self.onward] + 1)
            clear[forks] = np.maximum.reduceat(ahead, self.first[forks])
        return clear


def move_table(
    journey: Journey, most_points: int, lenient_braking: bool, sources: Ints | None = None
) -> MoveTable:
    """Routes grow from all states, or all ``sources``, at once.

    They become moves wherever their length is points × multiplier.
    """
    steps, states, top = Steps(journey), journey.home + 1, journey.kind.top_speed
    clear = steps.red_before_green(most_points) if top == TOP_SPEED and not lenient_braking else None
    route_rows = Packing(states, states, TOP_SPEED + 1, REVERSING_POINTS + 1)
    move_rows = Packing(states, most_points + 1, states, TOP_SPEED + 1)
    everywhere = np.arange(journey.home) if sources is None else sources
    routes, found = _Routes(everywhere, everywhere, steps.standing[everywhere], np.zeros_like(everywhere)), []
    for squares in range(1, most_points * top + 1):
        routes = steps.longer(routes)
        routes = routes.only(np.flatnonzero(squares <= (most_points - routes.paid) * routes.slowest))
        if len(routes.head) > _CROWD * states:
            routes = _Routes(*route_rows.unpack(distinct(route_rows.pack(*routes))))
        for multiplier in range(1, top + 1):
            points, rest = divmod(squares, multiplier)
            if rest or points > most_points:
                continue
            legal = (routes.slowest >= multiplier) & (points + routes.paid <= most_points)
            # Only ×2 on red is scanned beyond its end: the scan begins at ×3, and so looks `points` further.
            if multiplier == 2 and clear is not None:
                legal &= (routes.slowest == 2) | (clear[routes.head] >= points)
            source, target, _, paid = routes.only(np.flatnonzero(legal))
            found.append(move_rows.pack(source, points + paid, target, multiplier))
    source, spent, target, multipliers = move_rows.unpack(distinct(np.concatenate(found)))
    return MoveTable(states, most_points, source, spent, multipliers, target)
