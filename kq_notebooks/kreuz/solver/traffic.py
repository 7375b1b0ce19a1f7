"""The rules of traffic in compiled code: the block distance, overtaking, and the legal moves among trains.

The moves themselves come from the graphs in ``moves``. ``tests/kreuz/test_winning.py`` replays whole
simulated games in the engine.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.caching import cached
from ..rules.network import TOP_SPEED, Network
from .arrays import Ints
from .compiled import compiled, inner
from .moves import Journey, MoveGraph, move_graphs
from .rails import rails_of

Numbers = NDArray[np.int32]

ILLEGAL = 99
"""Stands for the GWB cards that a move needs if no number of them would do."""
_FAR = 10_000
_LONGEST_STACK = 4096
_MOST_TRAINS = 24
"""A multiple of 8, so that the processor compares that many at once."""
_FEW_ROUTES, _MOST_ROUTES = 32, 2**16
"""``list_moves`` merges equal routes once it has the first number, and gives up at the second."""
_FEW_NODES, _MANY_NODES = 200, 100_000


class Places(NamedTuple):
    """The board's places. The squares of one track have successive numbers, and its station follows them."""

    square: Numbers
    """By place, as are the next three; 0 in a station."""
    behind: Numbers
    ahead: Numbers
    to_station: Numbers
    distance: Numbers
    """The fewest squares between stations; shape (stations, stations)."""


class JointGraph(NamedTuple):
    """The ``MoveGraph`` arrays of several journeys and all multipliers, numbered one after the other."""

    place: Numbers
    """By state."""
    start: Numbers
    """Shape (states, multipliers)."""
    state: Numbers
    most_points: Numbers
    has_reversed: Numbers
    first: Numbers
    target: Numbers
    squares: Numbers
    run: Numbers
    """By node: how many of the following nodes a train can drive through without a choice."""
    place_of_node: Numbers


class Traffic(NamedTuple):
    """The trains of one game on their graphs."""

    places: Places
    graph: JointGraph
    block_distance: int
    trains: Numbers
    """The state of each train. It changes as they move."""
    stack: Numbers
    """Scratch space for ``cards_needed``."""
    most_nodes: int
    """The nodes that ``cards_needed`` visits for one move. Beyond that it assumes a free route."""


@lru_cache(maxsize=8)
def places_of(network: Network) -> Places:
    rails = rails_of(network)
    columns = rails.square, rails.behind.clip(0), rails.ahead, rails.to_station, rails.distance
    return Places(*(column.astype(np.int32) for column in columns))


def joint_graph(journeys: Sequence[Journey]) -> tuple[JointGraph, Numbers]:
    """The journeys' graphs as one, and the number of each journey's first state."""
    graphs = list(map(_graph_of, journeys))
    first_states = np.cumsum([0, *(len(graph.place) for graph in graphs[:-1])], dtype=np.int32)
    pairs = zip(graphs, first_states, strict=True)
    return _concatenated([graph._replace(state=graph.state + first) for graph, first in pairs]), first_states


@cached(megabytes=40, size=lambda graph: sum(column.nbytes for column in graph))
def _graph_of(journey: Journey) -> JointGraph:
    rails = rails_of(journey.network)
    # Home lies in the destination station, where a train is in nobody's way.
    place = np.append(journey.held % len(rails), rails.station[journey.stops[-1]] if journey.stops else 0)
    columns: list[Any] = [(place, *each[1:], _runs(each), place[each.state]) for each in move_graphs(journey)]
    joint = _concatenated([JointGraph(*each) for each in columns])
    start = np.full((len(place), TOP_SPEED), -1, np.int32)
    start[:, : journey.kind.top_speed] = joint.start.reshape(-1, len(place)).T
    return joint._replace(place=joint.place[: len(place)], start=start)


def _runs(graph: MoveGraph) -> Ints:
    nodes, has_one_edge = np.arange(len(graph.state)), np.diff(graph.first) == 1
    leads_to_next = has_one_edge & (np.append(graph.target, -1)[graph.first[:-1]] == nodes + 1)
    ends = np.flatnonzero(~(leads_to_next & np.append(has_one_edge[1:], False)))
    runs: Ints = ends[ends.searchsorted(nodes)] - nodes
    return runs


def _concatenated(graphs: Sequence[JointGraph]) -> JointGraph:
    """Nodes and edges are numbered on from one graph to the next. States keep their numbers."""
    shifted, nodes, edges = [], 0, 0
    for graph in graphs:
        start = np.where(graph.start < 0, -1, graph.start + nodes)
        shifted.append(
            graph._replace(start=start, first=graph.first[:-1] + edges, target=graph.target + nodes)
        )
        nodes, edges = nodes + len(graph.state), edges + len(graph.target)
    whole = JointGraph(*(np.concatenate(column, dtype=np.int32) for column in zip(*shifted, strict=True)))
    return whole._replace(first=np.append(whole.first, np.int32(edges)))


def traffic_on(journey: Journey, graph: JointGraph, trains: Sequence[int], coarse: bool = False) -> Traffic:
    """Trains in these states. The ``journey`` is any of the graph's, and gives the board and the rules."""
    return Traffic(
        places_of(journey.network),
        graph,
        journey.rules.block_distance,
        np.array(trains, np.int32),
        np.zeros((_LONGEST_STACK, 3), np.int32),
        _FEW_NODES if coarse else _MANY_NODES,
    )


@inner
def gap(places: Places, start: int, end: int) -> int:
    """A lower bound on the squares from one place to the other."""
    if not places.square[end]:
        return int(places.to_station[start] + places.distance[places.ahead[start], places.ahead[end]])
    if places.square[start] and 0 <= end - start == places.square[end] - places.square[start]:
        return end - start
    to_its_track = places.to_station[start] + places.distance[places.ahead[start], places.behind[end]]
    return int(to_its_track + places.square[end])


@inner
def _are_near(places: Places, here: int, there: int, squares: int) -> bool:
    """Whether both places are squares of one track, and at most so many squares apart."""
    apart, square = there - here, places.square
    return (
        abs(apart) <= squares
        and square[here] > 0
        and square[there] > 0
        and square[there] - square[here] == apart
    )


@inner
def is_near_another(traffic: Traffic, train: int, place: int, squares: int) -> bool:
    """Whether another train stands on the open line, at most so many squares before or behind a place."""
    if traffic.places.square[place]:
        for other in range(len(traffic.trains)):
            if other != train and _are_near(
                traffic.places, place, traffic.graph.place[traffic.trains[other]], squares
            ):
                return True
    return False


@compiled
def free_run(traffic: Traffic, train: int) -> int:
    """The length up to which none of the train's moves comes near another train."""
    places, here, free = traffic.places, traffic.graph.place[traffic.trains[train]], _FAR
    for other in range(len(traffic.trains)):
        there = traffic.graph.place[traffic.trains[other]]
        if other != train and places.square[there]:
            # In a position that was set up, a train can stand too close behind.
            is_too_close = _are_near(places, here, there, traffic.block_distance - 1)
            free = min(free, 0 if is_too_close else gap(places, here, there) - 1 - traffic.block_distance)
    return free


@compiled
def cards_needed(traffic: Traffic, train: int, points: int, multiplier: int, target: int) -> int:
    """The fewest GWB cards for a move that the empty track allows, or ``ILLEGAL``.

    It tries the move's routes depth first. A row of the stack holds a node, the squares left and the cards.
    """
    graph, stack, end = traffic.graph, traffic.stack, traffic.graph.place[target]
    if is_near_another(traffic, train, end, traffic.block_distance):
        return ILLEGAL
    stack[0, 0] = graph.start[traffic.trains[train], multiplier - 1]
    stack[0, 1], stack[0, 2] = points * multiplier, 0
    fewest, height, visited = ILLEGAL, 1, 0
    while height and fewest:
        if visited == traffic.most_nodes:
            return 0 if fewest == ILLEGAL else fewest
        height, visited = height - 1, visited + 1
        node, left, cards = stack[height, 0], stack[height, 1], stack[height, 2]
        if cards >= fewest or gap(traffic.places, graph.place_of_node[node], end) > left:
            continue
        if not left:
            if graph.state[node] == target and points <= graph.most_points[node]:
                fewest = cards
            continue
        for edge in range(graph.first[node], graph.first[node + 1]):
            if height < len(stack):
                ahead = graph.target[edge]
                stack[height, 0], stack[height, 1] = ahead, left - graph.squares[edge]
                stack[height, 2] = cards + is_near_another(traffic, train, graph.place_of_node[ahead], 0)
                height += 1
    return fewest


@inner
def culprit(traffic: Traffic, train: int, target: int) -> int:
    """The train that is most in the way of a move."""
    places, place_of = traffic.places, traffic.graph.place
    start, end, least, found = place_of[traffic.trains[train]], place_of[target], 3 * _FAR, train
    for other in range(len(traffic.trains)):
        there = place_of[traffic.trains[other]]
        if other != train and places.square[there]:
            if _are_near(places, end, there, traffic.block_distance):
                return other
            by_way_of_it = gap(places, start, there) + gap(places, there, end)
            if by_way_of_it < least:
                least, found = by_way_of_it, other
    return found


TRAIN, TARGET, MULTIPLIER, CARDS, _LINE = range(5)
"""The columns of a ``MoveList``. The last tells arrivals by different lines apart."""


class MoveList(NamedTuple):
    """Working arrays for ``list_moves``."""

    rows: Numbers
    """The moves found."""
    occupied: Numbers
    """The squares on which the other trains stand, or -1."""
    ties: Numbers
    """Room for a bot's best rows."""
    queue: Numbers
    """The routes that have got to a station: node, squares left and cards."""
    ends: Numbers
    """The routes that are complete: state, line, cards, and whether they have reversed."""
    seen: NDArray[np.int64]
    """A hash table of what is in the queue, which keeps it short on dense boards."""
    searches: NDArray[np.int64]
    """Its one entry counts the searches, so that ``seen`` need not be cleared."""
    is_full: NDArray[np.bool_]
    """Its one entry is set when moves were left out for lack of room."""


def new_move_list() -> MoveList:
    queue, ends = np.zeros((2, _MOST_ROUTES, 4), np.int32)
    rows, ties = np.zeros((_MOST_ROUTES, 5), np.int32), np.zeros(_MOST_ROUTES, np.int32)
    return MoveList(
        rows,
        np.full(_MOST_TRAINS, -1, np.int32),
        ties,
        queue,
        ends,
        np.zeros(_MOST_ROUTES, np.int64),
        np.zeros(1, np.int64),
        np.zeros(1, bool),
    )


@inner
def list_moves(
    traffic: Traffic, moves: MoveList, train: int, points: int, multiplier: int, cards: int, count: int
) -> int:
    """Add a train's legal moves at one multiplier to the ``count`` in the list, in the engine's order.

    Returns the new count.
    """
    graph, occupied = traffic.graph, moves.occupied
    if points <= 0 or graph.start[traffic.trains[train], multiplier - 1] < 0:
        return count
    for other in range(len(traffic.trains)):
        there = graph.place[traffic.trains[other]]
        occupied[other] = there if other != train and traffic.places.square[there] else -1
    return _add_moves(
        moves, _find_routes(traffic, moves, train, points, multiplier, cards), count, train, multiplier
    )


@inner
def _trains_between(occupied: Numbers, first: int, last: int) -> int:
    count = np.int32(0)
    for n in range(_MOST_TRAINS):
        count += np.int32(np.uint32(occupied[n] - np.int32(first)) <= np.uint32(last - first))
    return int(count)


@inner
def _find_routes(
    traffic: Traffic, moves: MoveList, train: int, points: int, multiplier: int, held: int
) -> int:
    """Fill in ``moves.ends``. Like the engine, it searches breadth first, a line at a time."""
    graph, places, queue, ends = traffic.graph, traffic.places, moves.queue, moves.ends
    queue[0, 0] = graph.start[traffic.trains[train], multiplier - 1]
    queue[0, 1], queue[0, 2] = points * multiplier, 0
    taken, queued, found = 0, 1, 0
    moves.searches[0] += 1
    while taken < queued:
        origin, taken = queue[taken], taken + 1
        for edge in range(graph.first[origin[0]], graph.first[origin[0] + 1]):
            node, left, cards = graph.target[edge], origin[1] - graph.squares[edge], origin[2]
            if left < 0:
                continue
            place = entered = graph.place_of_node[node]
            last_square = place if places.square[place] else graph.place_of_node[origin[0]]
            while left and places.square[place] and graph.first[node] < graph.first[node + 1]:
                # Along a line the nodes have successive numbers, so a whole run of them is one step.
                run = min(left - 1, graph.run[node], places.to_station[place] - 1)
                last_square, left, node = place + run, left - run - 1, graph.target[graph.first[node + run]]
                place = graph.place_of_node[node]
            if place != entered:
                cards += _trains_between(moves.occupied, entered, last_square)
            goes_on = left > 0 and graph.first[node] < graph.first[node + 1]
            if goes_on and graph.target[graph.first[node]] == node:  # home, with squares left over
                left, goes_on = 0, False
            if cards > held or max(queued, found) == len(queue):
                moves.is_full[0] |= cards <= held
            elif goes_on:
                if queued < _FEW_ROUTES or not _was_seen(moves, node, left, cards):
                    queue[queued, 0], queue[queued, 1], queue[queued, 2] = node, left, cards
                    queued += 1
            elif not left and points <= graph.most_points[node] and not _is_blocked(traffic, moves, place):
                ends[found, 0], ends[found, 1] = graph.state[node], 0 if places.square[place] else last_square
                ends[found, 2], ends[found, 3] = cards, graph.has_reversed[node]
                found += 1
    return found


@inner
def _is_blocked(traffic: Traffic, moves: MoveList, place: int) -> bool:
    """Whether a move may not end in a place, because another train is within the block distance."""
    behind = min(traffic.block_distance, traffic.places.square[place] - 1)
    ahead = min(traffic.block_distance, traffic.places.to_station[place] - 1)
    return behind >= 0 and _trains_between(moves.occupied, place - behind, place + ahead) > 0


@inner
def _was_seen(moves: MoveList, node: int, left: int, cards: int) -> bool:
    """Whether this search has queued the same before. A forgotten entry only costs time."""
    entry = ((np.int64(node) << 12 | left) << 8 | cards) ^ moves.searches[0] << 44
    slot = (entry * 0x2545F4914F6CDD1D >> 40) % len(moves.seen)
    was_seen, moves.seen[slot] = moves.seen[slot] == entry, entry
    return bool(was_seen)


@inner
def _add_moves(moves: MoveList, routes: int, count: int, train: int, multiplier: int) -> int:
    """Routes with the same end are one move, by the fewest cards. Those that do not reverse come first."""
    rows, first = moves.rows, count
    for has_reversed in range(2):
        for end in moves.ends[:routes]:
            if end[3] != has_reversed:
                continue
            row = first
            while row < count and not (rows[row, TARGET] == end[0] and rows[row, _LINE] == end[1]):
                row += 1
            if row < count:
                rows[row, CARDS] = min(rows[row, CARDS], end[2])
            elif count == len(rows):
                moves.is_full[0] = True
            else:
                rows[row, TRAIN], rows[row, TARGET], rows[row, MULTIPLIER] = train, end[0], multiplier
                rows[row, CARDS], rows[row, _LINE] = end[2], end[1]
                count += 1
    return count
