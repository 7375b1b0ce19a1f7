"""A journey's moves for every place and number of points at once, as arrays.

This is the movement rules a second time, in numpy and for an empty track; a test holds the two equal.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from ..rules.board import Board
from ..rules.movement import Move, legal_moves
from ..rules.network import TOP_SPEED, Network, Place
from ..rules.pieces import REVERSING_POINTS, Kind, Rules, Train

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

_CROWD = 30
"""Routes per state beyond which it pays to merge those that are alike."""


def spans(starts: Ints, counts: Ints) -> Ints:
    """``arange(start, start + count)`` for each pair, joined."""
    ends = counts.cumsum()
    joined: Ints = np.repeat(starts - ends + counts, counts) + np.arange(ends[-1] if len(ends) else 0)
    return joined


def distinct(numbers: Ints) -> Ints:
    """Sorted and without repeats; several times as fast as ``np.unique`` on these sizes."""
    numbers = np.sort(numbers)
    return numbers[np.diff(numbers, prepend=-1) > 0]


class Rails:
    """A network's places, numbered."""

    def __init__(self, network: Network) -> None:
        places = network.places
        self.number = number = {place: n for n, place in enumerate(places)}
        onward = [[number[ahead] for ahead in network.onward(place)] for place in places]
        self.branches = np.array([len(each) for each in onward])
        self.onward = np.array([n for each in onward for n in each])
        self.turned = np.array(
            [number.get(Place(p.ahead, p.behind, 1), -1) if not p.square else -1 for p in places]
        )
        self.entering = np.array([network.speed(p) if p.behind else TOP_SPEED for p in places])
        self.standing = np.array(list(network.standing_speed.values()))
        self.station = np.array([p.station or "" for p in places])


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
    """All moves, sorted by state and then by points."""

    states: int
    most_points: int
    source: Ints
    points: Ints
    multiplier: Ints
    target: Ints

    @cached_property
    def slot(self) -> Ints:
        """Each move's cell in a flat table of states × points, the points from 1."""
        return self.source * self.most_points + self.points - 1

    @cached_property
    def first(self) -> Ints:
        """Where each slot's moves begin; one more entry says where they end."""
        counts = np.bincount(self.slot, minlength=self.states * self.most_points)
        return np.concatenate([[0], counts.cumsum()])


class _Steps:
    """The steps of one square between a journey's states."""

    def __init__(self, journey: Journey) -> None:
        rails, legs = rails_of(journey.network), len(journey.stops)
        size = len(rails.number)
        entered = np.arange(journey.home).reshape(legs, size)
        entered += size * (rails.station == np.array(journey.stops, str)[:, None])
        entered = np.minimum(entered, journey.home)
        self.branches = np.append(np.tile(rails.branches, legs), 0)
        self.first = self.branches.cumsum() - self.branches
        self.onward = entered[:, rails.onward].ravel()
        self.turned = np.append(np.where(rails.turned < 0, -1, entered[:, rails.turned]), -1)
        self.entering = np.append(np.tile(rails.entering, legs), TOP_SPEED)
        self.standing = np.minimum(np.tile(rails.standing, legs), journey.kind.top_speed)

    def red_before_green(self, most: int) -> Ints:
        """How many squares the scan at ×3 can go on from each state without green lowering it to ×1."""
        clear = np.full(len(self.branches), most)
        speed, forks = self.entering[self.onward], np.flatnonzero(self.branches)
        for _ in range(most):
            ahead = np.select([speed == 1, speed == 2], [0, most], clear[self.onward] + 1)
            clear[forks] = np.maximum.reduceat(ahead, self.first[forks])
        return clear


def move_table(journey: Journey, most_points: int, lenient_braking: bool) -> MoveTable:
    steps, states, top = _Steps(journey), journey.home + 1, journey.kind.top_speed
    clear = steps.red_before_green(most_points) if top == TOP_SPEED and not lenient_braking else None
    # Routes grow square by square. Each has a source, a head, its slowest speed and points paid to reverse.
    source = head = np.arange(journey.home)
    slowest, paid = steps.standing, np.zeros_like(source)
    found = []
    for squares in range(1, most_points * top + 1):
        branches = steps.branches[head]
        turning = np.flatnonzero((steps.turned[head] >= 0) & (paid == 0))
        parent = np.concatenate([np.repeat(np.arange(len(head)), branches), turning])
        head = np.concatenate([steps.onward[spans(steps.first[head], branches)], steps.turned[head[turning]]])
        slowest, paid = np.minimum(slowest[parent], steps.entering[head]), paid[parent]
        paid[len(paid) - len(turning) :] = REVERSING_POINTS
        alive = np.flatnonzero(squares <= (most_points - paid) * slowest)
        source, head, slowest, paid = source[parent[alive]], head[alive], slowest[alive], paid[alive]
        if len(head) > _CROWD * states:
            _, kept = np.unique(((source * states + head) * 4 + slowest) * 4 + paid, return_index=True)
            source, head, slowest, paid = source[kept], head[kept], slowest[kept], paid[kept]
        for multiplier in range(1, top + 1):
            points, rest = divmod(squares, multiplier)
            if rest or points > most_points:
                continue
            legal = (slowest >= multiplier) & (points + paid <= most_points)
            if multiplier == 2 and clear is not None:
                legal &= (slowest == 2) | (clear[head] >= points)
            slot = source[legal] * most_points + paid[legal] + points - 1
            found.append(slot << 32 | head[legal] << 2 | multiplier)
    moves = distinct(np.concatenate(found))
    source, spent = np.divmod(moves >> 32, most_points)
    return MoveTable(states, most_points, source, spent + 1, moves & 3, (moves & 0xFFFFFFFF) >> 2)
