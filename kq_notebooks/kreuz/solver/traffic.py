"""The rules of traffic in compiled code: the block distance, and the GWB cards that overtaking takes.

The moves themselves come from the graphs in ``moves``. ``tests/kreuz/test_winning.py`` replays whole
simulated games in the engine.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.caching import cached
from ..rules.network import TOP_SPEED, Network
from .compiled import compiled
from .moves import Journey, move_graphs
from .rails import rails_of

Numbers = NDArray[np.int32]

ILLEGAL = 99
"""Stands for the GWB cards that a move needs if no number of them would do."""
_FAR = 10_000
_LONGEST_STACK = 4096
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
    first: Numbers
    target: Numbers
    squares: Numbers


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
    joint = _concatenated([JointGraph(place, *graph[1:]) for graph in move_graphs(journey)])  # type: ignore[arg-type]
    start = np.full((len(place), TOP_SPEED), -1, np.int32)
    start[:, : journey.kind.top_speed] = joint.start.reshape(-1, len(place)).T
    return joint._replace(place=joint.place[: len(place)], start=start)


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


@compiled
def gap(places: Places, start: int, end: int) -> int:
    """A lower bound on the squares from one place to the other."""
    if not places.square[end]:
        return int(places.to_station[start] + places.distance[places.ahead[start], places.ahead[end]])
    if places.square[start] and 0 <= end - start == places.square[end] - places.square[start]:
        return end - start
    to_its_track = places.to_station[start] + places.distance[places.ahead[start], places.behind[end]]
    return int(to_its_track + places.square[end])


@compiled
def _are_near(places: Places, here: int, there: int, squares: int) -> bool:
    """Whether both places are squares of one track, and at most so many squares apart."""
    apart, square = there - here, places.square
    return (
        abs(apart) <= squares
        and square[here] > 0
        and square[there] > 0
        and square[there] - square[here] == apart
    )


@compiled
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
        if cards >= fewest or gap(traffic.places, graph.place[graph.state[node]], end) > left:
            continue
        if not left:
            if graph.state[node] == target and points <= graph.most_points[node]:
                fewest = cards
            continue
        for edge in range(graph.first[node], graph.first[node + 1]):
            if height < len(stack):
                ahead = graph.target[edge]
                stack[height, 0], stack[height, 1] = ahead, left - graph.squares[edge]
                stack[height, 2] = cards + is_near_another(traffic, train, graph.place[graph.state[ahead]], 0)
                height += 1
    return fewest


@compiled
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
