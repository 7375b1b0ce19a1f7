"""A journey's moves for every place and number of points at once, as arrays.

This is the movement rules a second time, for an empty track, and a test holds the two equal. Neither can
replace the other. ``rules.movement`` takes 100 times as long for a journey's 37,000 cases on Germany (see
benchmarks/solver.py), and these arrays know nothing of traffic, paths or reasons.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ..rules.board import Board
from ..rules.movement import Move, legal_moves
from ..rules.network import TOP_SPEED, Colour, Network
from ..rules.pieces import REVERSING_POINTS, Kind, Rules, Train
from .arrays import Ints, Packing, distinct, spans

_NOWHERE = -1
_CROWD = 30
"""Routes per state beyond which it pays to merge those that are alike."""


class Rails:
    """A network's places, numbered. ``onward`` has the shape (branches,), the other arrays (places,)."""

    def __init__(self, network: Network) -> None:
        places = network.places
        self.number = number = {place: n for n, place in enumerate(places)}
        onward = [[number[ahead] for ahead in network.onward(place)] for place in places]
        self.branches = np.array([len(each) for each in onward])
        self.onward = np.array([n for each in onward for n in each])
        self.turned = np.array([number[back] if back else _NOWHERE for back in map(network.turned, places)])
        self.entering = np.array([network.speed(place) if place.behind else TOP_SPEED for place in places])
        self.standing = np.array(list(network.standing_speed.values()))
        self.station = np.array([place.station or "" for place in places])


rails_of = lru_cache(maxsize=8)(Rails)


@dataclass(frozen=True, eq=False)
class Journey:
    """The states of one train, numbered: each place on each leg, and last of all *home*."""

    network: Network
    kind: Kind
    stops: tuple[str, ...]

    @cached_property
    def home(self) -> int:
        return len(self.stops) * len(self.network.places)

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
        return leg * len(self.network.places) + rails_of(self.network).number[train.at]

    def train(self, state: int) -> Train:
        leg, place = divmod(state, len(self.network.places))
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
    """``Rails`` for a journey: the steps of one square between its states."""

    def __init__(self, journey: Journey) -> None:
        rails, legs = rails_of(journey.network), len(journey.stops)
        places = len(rails.number)
        # Entering a leg's stop puts the train on the next leg, or home. Both arrays are (legs, places).
        is_stop = rails.station == np.array(journey.stops, str)[:, None]
        entered = np.minimum(np.arange(journey.home).reshape(legs, places) + places * is_stop, journey.home)
        self.onward = entered[:, rails.onward].ravel()
        # The value that is appended is that of home.
        self.branches = np.append(np.tile(rails.branches, legs), 0)
        self.turned = np.append(np.where(rails.turned < 0, _NOWHERE, entered[:, rails.turned]), _NOWHERE)
        self.entering = np.append(np.tile(rails.entering, legs), TOP_SPEED)
        self.standing = np.minimum(np.tile(rails.standing, legs), journey.kind.top_speed)
        self.first = self.branches.cumsum() - self.branches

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
