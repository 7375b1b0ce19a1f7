"""The movement rules as arrays: the fast form of ``rules/movement.py``.

A journey and its house rules become one graph for each multiplier. A move on an empty track is then any walk
through that graph whose length is points × multiplier. Plans, races and simulated games only walk these
graphs, so this is the one place in the solver that knows about speeds, braking, reversing and arriving.
Tests hold it equal to the engine under every house rule.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.caching import cached_property
from ...core.progress import checkpoint
from ..rules.board import Board
from ..rules.house_rules import Rules
from ..rules.movement import MAX_POINTS, Move, legal_moves
from ..rules.network import TOP_SPEED, Colour, Network
from ..rules.pieces import Kind, Train
from .arrays import Ints, Packing, distinct, spans
from .rails import rails_of

ANY_POINTS = 10**6
_CROWD = 10
"""The walks per state beyond which it pays to merge those that are alike."""


@dataclass(frozen=True, eq=False)
class Journey:
    """The states of one train, numbered: each place on each leg, and last of all *home*."""

    network: Network
    kind: Kind
    stops: tuple[str, ...]
    rules: Rules
    coarse: ClassVar[bool] = False
    """Whether states or moves are left out, so that no figure is exact."""

    @cached_property
    def held(self) -> Ints:
        """For each state but home: its leg × the network's places + its place. The numbers rise."""
        return np.arange(len(self.stops) * len(self.network.places))

    @cached_property
    def home(self) -> int:
        return len(self.held)

    def holds(self, train: Train) -> bool:
        """Whether this is the journey's train, at some point of it."""
        return train.kind is self.kind and train.stops == self.stops[len(self.stops) - len(train.stops) :]

    def moves(self, board: Board, train: Train, points: int) -> list[Move]:
        """The engine's moves on an empty track."""
        return legal_moves(board, [train], points, rules=self.rules)

    def number(self, train: Train) -> int:
        """The state of a train."""
        if not train.stops:
            return self.home
        leg = len(self.stops) - len(train.stops)
        return leg * len(self.network.places) + rails_of(self.network).number(train.at)

    def points_outside(self, train: Train) -> float:
        """The points that a train needs to reach its state. They are 0 where every place has a state."""
        return 0

    def train(self, state: int) -> Train:
        leg, place = divmod(int(self.held[state]), len(self.network.places))
        return Train(self.kind, self.network.places[place], self.stops[leg:])

    def distances(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """By state: the squares to go, and the next stop."""
        rails = rails_of(self.network)
        leg, place = np.divmod(self.held, len(rails))
        stops = np.array([rails.station[stop] for stop in self.stops], np.int64)
        later = np.append(rails.distance[stops[:-1], stops[1:]], 0)[::-1].cumsum()[::-1]
        to_go = rails.to_station[place] + rails.distance[rails.ahead[place], stops[leg]] + later[leg]
        return np.append(to_go, 0).astype(np.int32), np.append(stops[leg], 0).astype(np.int32)


class Steps(NamedTuple):
    """All steps of one square between a journey's states, by their source and then in the engine's order."""

    source: Ints
    target: Ints
    reverses: NDArray[np.bool_]
    entering: Ints
    """By state: the highest multiplier at which its place may be entered."""
    standing: Ints
    """By state: the highest multiplier for a move that starts there; 0 at home."""


def steps_of(journey: Journey) -> Steps:
    rails, held = rails_of(journey.network), journey.held
    leg, place = np.divmod(held, len(rails))
    behind, ahead, square = rails.behind[place], rails.ahead[place], rails.square[place]
    # From a square there is one step. If it enters the leg's stop, it leads to the next leg, or home.
    squares = np.flatnonzero(square)
    stops = np.array([rails.station[stop] for stop in journey.stops], np.int64)
    makes_stop = (rails.to_station[place] == 1) & (ahead == stops[leg])
    following = np.searchsorted(held, (held + 1 + len(rails) * makes_stop)[squares])
    # From a station there is one to the first square of each line that leaves it, on the same leg.
    stations, exits = np.flatnonzero(square == 0), np.flatnonzero(square == 1)
    left, entered = (leg * len(rails.station) + station for station in (behind, ahead))
    exits = exits[np.argsort(left[exits], kind="stable")]
    begin, end = (np.searchsorted(left[exits], entered[stations] + n) for n in (0, 1))
    stations, exits = np.repeat(stations, end - begin), exits[spans(begin, end - begin)]
    # Without the exact arrival, the squares that are left over are spent on a step from home to home.
    staying = np.full(0 if journey.rules.exact_arrival else 1, journey.home)

    source, target = np.concatenate([stations, squares, staying]), np.concatenate([exits, following, staying])
    reverses = np.zeros(len(source), bool)
    reverses[: len(stations)] = ahead[exits] == behind[stations]
    order = np.argsort(source, kind="stable")
    return Steps(
        source[order],
        target[order],
        reverses[order],
        entering=np.append(rails.entering[place], TOP_SPEED),
        standing=np.append(np.minimum(rails.standing[place], journey.kind.top_speed), 0),
    )


class MoveGraph(NamedTuple):
    """The moves of one journey at one multiplier, on an empty track.

    A *node* is a state together with what the rules remember of a move so far: whether it has reversed, and
    whether the braking scan is still open. A move begins at its state's ``start``, follows edges whose
    ``squares`` add up to points × multiplier, and ends in a node whose ``most_points`` allow those points.
    """

    multiplier: int
    start: Ints
    """By state: a node, or -1 if the multiplier is too high there."""
    state: Ints
    """By node."""
    most_points: Ints
    """By node: the most points with which a move may end there."""
    has_reversed: Ints
    """By node: 1 if the move has reversed, and otherwise 0."""
    first: Ints
    """By node: its first edge. One more entry says where the edges end."""
    target: Ints
    """By edge: a node."""
    squares: Ints
    """By edge: 1, and for a reversal also the squares that its points would have bought."""


def move_graphs(journey: Journey) -> list[MoveGraph]:
    """One for each multiplier up to the train's top speed."""
    steps = steps_of(journey)
    return [_move_graph(steps, journey, multiplier) for multiplier in range(1, journey.kind.top_speed + 1)]


def _move_graph(steps: Steps, journey: Journey, multiplier: int) -> MoveGraph:
    rules, states = journey.rules, journey.home + 1
    usable = np.flatnonzero(
        np.minimum(steps.entering[steps.source], steps.entering[steps.target]) >= multiplier
    )
    here, ahead, reverses = steps.source[usable], steps.target[usable], steps.reverses[usable]
    # The first layer of nodes has not reversed yet. A reversal leads into the second, which allows no other.
    source = np.append(here, here[~reverses] + states)
    target = np.append(ahead + states * reverses, ahead[~reverses] + states)
    squares = np.ones_like(source)
    squares[np.flatnonzero(reverses)] += rules.reversing_points * multiplier
    start = np.where(steps.standing >= multiplier, np.arange(states), -1)
    most_points = np.full(2 * states, ANY_POINTS)

    # Only ×2 on red is scanned beyond its end: the scan begins at ×3, so it looks one square a point further.
    # Such a move starts in two more layers, and leaves them when it enters blue, which closes the scan.
    if 1 < multiplier < journey.kind.top_speed and not rules.lenient_braking:
        is_still_red = steps.entering[target % states] > multiplier
        source = np.append(source, source + 2 * states)
        target = np.append(target, target + 2 * states * is_still_red)
        squares = np.tile(squares, 2)
        start[steps.standing > multiplier] += 2 * states
        clear = _red_before_green(steps)
        most_points = np.concatenate([most_points, clear, clear + rules.reversing_points])

    first = np.append(0, np.bincount(source, minlength=len(most_points)).cumsum())
    layer, state = np.divmod(np.arange(len(most_points)), states)
    return MoveGraph(multiplier, start, state, most_points, layer % 2, first, target, squares)


def _red_before_green(steps: Steps) -> Ints:
    """By state: the red squares before green on the kindest branch. Blue and the line's end are no limit."""
    source, target = steps.source[~steps.reverses], steps.target[~steps.reverses]
    speed = steps.entering[target]
    # A state gets its figure once every step out of it is known to lead to green.
    open_steps = np.bincount(source, minlength=len(steps.entering))
    clear, found = np.full(len(steps.entering), ANY_POINTS), speed == Colour.GREEN.speed
    is_red = speed == Colour.RED.speed
    for squares in range(MAX_POINTS):
        if not len(before := source[found]):
            break
        np.subtract.at(open_steps, before, 1)
        clear[before[open_steps[before] == 0]] = squares
        found = is_red & (clear[target] == squares)
    return clear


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


def move_table(journey: Journey, most_points: int, sources: Ints | None = None) -> MoveTable:
    """All moves from all states, or from the ``sources``. The walks grow from all of them at once."""
    states, found = journey.home + 1, list[Ints]()
    everywhere = np.arange(journey.home) if sources is None else sources
    rows = Packing(states, most_points + 1, states, TOP_SPEED + 1)
    for graph in move_graphs(journey):
        longest, edges = most_points * graph.multiplier, np.diff(graph.first)
        walks = Packing(states, len(graph.state), longest + 1)
        points_for = np.full(longest + 1, ANY_POINTS + MAX_POINTS)  # by length; no node allows a part move
        points_for[:: graph.multiplier] = np.arange(most_points + 1)
        source = everywhere[graph.start[everywhere] >= 0]
        node, length = graph.start[source], np.zeros_like(source)
        while len(source):
            checkpoint()
            counts = edges[node]
            parent, edge = np.repeat(np.arange(len(node)), counts), spans(graph.first[node], counts)
            length = length[parent] + graph.squares[edge]
            fits = np.flatnonzero(length <= longest)
            source, node, length = source[parent[fits]], graph.target[edge[fits]], length[fits]
            if len(source) > _CROWD * states:
                source, node, length = walks.unpack(distinct(walks.pack(source, node, length)))
            points = points_for[length]
            ends = np.flatnonzero(points <= graph.most_points[node])
            found.append(rows.pack(source[ends], points[ends], graph.state[node[ends]], graph.multiplier))
    source, points, target, multiplier = rows.unpack(distinct(np.concatenate(found or [np.arange(0)])))
    return MoveTable(states, most_points, source, points, multiplier, target)
