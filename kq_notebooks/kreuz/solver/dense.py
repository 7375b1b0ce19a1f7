"""One train on a dense board, solved without listing all its moves.

Where lines are short and many, a roll reaches thousands of places. But the *best* of them can be found for
all states at once, a square at a time: the best end of a route of n squares is the best that the neighbours
have with n − 1. So this finds the best moves, works out their turns, and repeats until nothing gains.
"""

import numpy as np

from ...core.caching import cached_property
from ...core.progress import checkpoint
from ..rules.pieces import Train
from .arrays import Floats, Ints, Packing, distinct
from .compiled import compiled
from .corridor import Corridor
from .moves import MoveGraph, MoveTable, move_graphs
from .regret import ROUNDING
from .sweep import with_passing
from .values import MEAN_ROLL, NEVER, TOLL, TrainSolution, mean_points, without_passing

_SETTLED = 1e-3
"""The iteration ends after a round that gains fewer turns than this."""
_GREEDY_TOLL = 0.35
"""The turns that a greedy train is charged for each point. This predicted the wins in tournaments best."""


class DenseSolver:
    """The expected ``turns`` from each state of a corridor. Its ``solution`` also holds the best moves."""

    def __init__(self, corridor: Corridor, chances: tuple[float, ...]) -> None:
        self.corridor, self._chances = corridor, np.array(chances)
        self._graphs = move_graphs(corridor)
        self._edges = list(map(_flat_edges, self._graphs))
        self.turns, self._best = self._solved(np.append(corridor.to_go, 0).astype(float), toll=0)

    def turns_from(self, train: Train, in_company: float = 0) -> float:
        """The turns of a train alone or, with ``in_company`` up to 1, of one that shares the die."""
        state = self.corridor.number(train)
        turns = self.turns[state]
        if in_company:
            turns += in_company * (self._tolled[0][state] / (1 + TOLL * MEAN_ROLL) - turns)
        return float(turns) + self.corridor.points_outside(train) / mean_points(self._chances)

    def greedy_turns_from(self, train: Train) -> float:
        """As ``turns_from`` in company, for a train that always makes the move that saves most squares."""
        outside = self.corridor.points_outside(train) / mean_points(self._chances)
        return float(self._greedy[self.corridor.number(train)]) + outside

    @cached_property
    def _greedy(self) -> Floats:
        squares, scale = self.corridor.distances()[0], 1 + _GREEDY_TOLL * MEAN_ROLL
        order, turns = np.argsort(squares, kind="stable"), self.turns * scale
        _follow(turns, order, self._best_moves(order), squares, self._chances, _GREEDY_TOLL)
        return turns / scale

    @cached_property
    def _tolled(self) -> tuple[Floats, Ints]:
        return self._solved(self.turns, TOLL)

    def _solved(self, guess: Floats, toll: float) -> tuple[Floats, Ints]:
        """The turns, and the end of each best move or -1, with the shape (states, points, multipliers)."""
        turns, offers = np.append(np.full(len(guess) - 1, NEVER), 0), np.empty((len(self._chances), 1))
        while True:
            checkpoint()
            order = np.argsort(guess.round(6), kind="stable")  # the last bits must not choose a move
            best = self._best_moves(order)
            if _settle(turns, order, best, self._chances, toll, offers) < _SETTLED * (1 + toll * MEAN_ROLL):
                return turns, best
            guess = turns

    def _best_moves(self, order: Ints) -> Ints:
        """For each state, roll and multiplier, the end that comes first in this order of the states."""
        states, points = len(order), len(self._chances)
        best = np.empty((states, points, len(self._graphs)), np.int64)
        rank, ranked = np.append(np.argsort(order), states), np.append(order, -1)
        for column, (graph, edges) in enumerate(zip(self._graphs, self._edges, strict=True)):
            reached = np.empty((points * graph.multiplier + 1) * len(graph.state), np.int32)
            _find_best(graph, edges, rank, ranked, reached, best[:, :, column])
        return best

    @cached_property
    def solution(self) -> TrainSolution:
        """For each roll and multiplier it has the best move of a train alone, and that of one in company."""
        with_toll, in_company = self._tolled
        states, points, multipliers = self._best.shape
        packing = Packing(states, points + 1, states, multipliers + 1)
        rows = []
        for best, is_new in (self._best, True), (in_company, in_company != self._best):
            source, spent, column = found = np.nonzero((best >= 0) & is_new)
            rows.append(packing.pack(source, spent + 1, best[found], column + 1))
        source, spent, target, multiplier = packing.unpack(distinct(np.concatenate(rows)))
        table, must_move = (
            MoveTable(states, points, source, spent, multiplier, target),
            self.corridor.rules.must_move,
        )
        turns = without_passing(table, self._chances, self.turns) if must_move else self.turns
        return TrainSolution(self.corridor, table, self._chances, turns, with_toll)


def _flat_edges(graph: MoveGraph) -> tuple[Ints, Ints]:
    """Each edge's source, and where its target lies in ``_find_best``'s table, seen from the source's row."""
    nodes = len(graph.state)
    return np.repeat(np.arange(nodes), np.diff(graph.first)), graph.target - nodes * graph.squares


@compiled
def _find_best(
    graph: MoveGraph, edges: tuple[Ints, Ints], rank: Ints, ranked: Ints, reached: np.ndarray, best: Ints
) -> None:
    """Fill in ``best``, of the shape (states, points). ``rank`` and ``ranked`` end with an entry for no move.

    ``reached`` is a flattened table of the shape (squares, nodes). It gets the best rank at which a walk of
    so many squares from that node ends. A node counts as an end only if it allows every roll.
    """
    (states, most_points), nodes, (sources, offsets) = best.shape, len(graph.state), edges
    reached[:] = states
    for node in range(nodes):
        if graph.most_points[node] >= most_points:
            reached[node] = rank[graph.state[node]]
    for row in range(nodes, len(reached), nodes):
        for edge in range(len(sources)):
            if row + offsets[edge] >= 0:
                # Unsigned, which spares the test for a negative index.
                source, target = np.uint64(row + sources[edge]), np.uint64(row + offsets[edge])
                reached[source] = min(reached[source], reached[target])
    for state in range(states):
        start = graph.start[state]
        for points in range(1, most_points + 1):
            found = reached[points * graph.multiplier * nodes + start] if start >= 0 else states
            best[state, points - 1] = ranked[found]


@compiled
def _settle(turns: Floats, order: Ints, best: Ints, chances: Floats, toll: float, offers: Floats) -> float:
    """Lowers the turns to what these moves give, nearest to home first. Returns the largest gain."""
    gain = 0.0
    for state in order[1:]:
        for roll in range(len(chances)):
            offers[roll, 0] = NEVER
            for target in best[state, roll]:
                if target >= 0:
                    offers[roll, 0] = min(offers[roll, 0], turns[target] + toll * (roll + 1))
        new = min(turns[state], with_passing(offers, 0, chances, turns[state] + ROUNDING))
        gain, turns[state] = max(gain, turns[state] - new), new
    return gain


@compiled
def _follow(
    turns: Floats, order: Ints, best: Ints, squares: np.ndarray, chances: Floats, toll: float
) -> None:
    """Set the turns to those of the greedy moves, nearest to home first. A state with none keeps its own."""
    for state in order[1:]:
        total, moving = 1.0, 0.0
        for roll, chance in enumerate(chances):
            end = state
            for target in best[state, roll]:
                end = target if target >= 0 and squares[target] < squares[end] else end
            if end != state:
                total, moving = total + chance * (turns[end] + toll * (roll + 1)), moving + chance
        if moving:
            turns[state] = total / moving
