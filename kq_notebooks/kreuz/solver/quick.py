"""The exact expected turns of one train in compiled code, for those who need thousands of them.

It walks the same graphs as ``move_table``, but neither sorts nor merges the moves, and keeps only the turns.
So it is many times as fast as a plan, and gives up on a dense board, where the walks are too many.
"""

import numpy as np

from ...core.progress import checkpoint
from .arrays import Floats, Ints
from .compiled import compiled
from .moves import Journey, MoveGraph, move_graphs
from .rails import FAR, rails_of
from .regret import ROUNDING
from .sweep import with_passing
from .values import NEVER

_MOST_WALKS = 20_000
"""From one state at one multiplier."""
_MOST_MOVES = 2_000_000
_SETTLED = 1e-7
"""The iteration ends after a sweep that changes no state's turns by more than this share."""


def quick_turns(journey: Journey, chances: Floats) -> Floats | None:
    """By state, the expected turns under best play; or None if the moves are too many."""
    graphs, rails = move_graphs(journey), rails_of(journey.network)
    moves, walks = np.empty((_MOST_MOVES, 2), np.uint32), np.empty((_MOST_WALKS, 2), np.uint32)
    firsts, listed = np.empty((len(graphs), journey.home + 1), np.int64), 0
    for graph, first in zip(graphs, firsts, strict=True):
        if (listed := _list_moves(graph, len(chances), walks, moves, first, listed)) < 0:
            return None
    # A sweep gets furthest if it begins at home. The first is ordered by squares, the others by turns.
    squares = rails.distance[[rails.station[stop] for stop in journey.stops]][:, rails.ahead]
    order = np.argsort(squares + rails.to_station - FAR * np.arange(len(squares))[:, None], axis=None)
    turns, offers = np.append(np.full(journey.home, NEVER), 0), np.empty((len(chances), 1))
    for must_move in sorted({False, journey.rules.must_move}):
        while _sweep(turns, order, firsts, moves, chances, must_move, offers) > _SETTLED:
            checkpoint()
            order = order[np.argsort(turns[order], kind="stable")]
    return turns


@compiled
def _list_moves(
    graph: MoveGraph, most_points: int, walks: np.ndarray, moves: np.ndarray, first: Ints, listed: int
) -> int:
    """Add each move as (points − 1, target), and note the ``first`` of each state.

    ``walks`` is a queue of (node, squares). Returns the number of moves listed, or -1 if an array is full.
    """
    for state in range(len(first)):
        first[state], walks[0, 0], walks[0, 1] = listed, graph.start[state], 0
        walk, queued = 0, int(graph.start[state] >= 0)
        while walk < queued:
            for edge in range(graph.first[walks[walk, 0]], graph.first[walks[walk, 0] + 1]):
                node, squares = graph.target[edge], walks[walk, 1] + graph.squares[edge]
                if queued == len(walks) or listed == len(moves):
                    return -1
                if squares < most_points * graph.multiplier:
                    walks[queued, 0], walks[queued, 1], queued = node, squares, queued + 1
                points, rest = divmod(np.uint32(squares), np.uint32(graph.multiplier))
                if not rest and points <= min(most_points, graph.most_points[node]):
                    moves[listed, 0], moves[listed, 1], listed = points - 1, graph.state[node], listed + 1
            walk += 1
    return listed


@compiled
def _sweep(
    turns: Floats,
    order: Ints,
    firsts: Ints,
    moves: np.ndarray,
    chances: Floats,
    must_move: bool,
    offers: Floats,
) -> float:
    """Solve each state in turn from the present turns of the others. Returns the largest relative change.

    With passing the turns fall from ``NEVER``. Under ``must_move`` they then rise from there.
    """
    change = 0.0
    for state in order:
        offers.fill(np.inf)
        for graph in range(len(firsts)):
            # Unsigned, which spares the tests for negative indices.
            for move in range(np.uint64(firsts[graph, state]), np.uint64(firsts[graph, state + 1])):
                roll, offer = moves[move, 0], turns[moves[move, 1]]
                offers[roll, 0] = offer if offer < offers[roll, 0] else offers[roll, 0]
        if must_move and turns[state] < NEVER:
            total, moving = 1.0, 0.0
            for roll in range(len(chances)):
                if offers[roll, 0] < np.inf:
                    total, moving = total + chances[roll] * offers[roll, 0], moving + chances[roll]
            new = total / moving
        else:
            new = min(turns[state], with_passing(offers, 0, chances, turns[state] + ROUNDING))
        change, turns[state] = max(change, abs(new - turns[state]) / new), new
    return change
