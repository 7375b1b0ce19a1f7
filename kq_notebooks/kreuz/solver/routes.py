"""Routes, each given as all its stations: which are worth scoring, and which one best play takes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, pairwise

from ...core.pictured import Pictured
from ...core.progress import checkpoint
from ..rules.board import Board
from ..rules.house_rules import Rules
from ..rules.movement import Move
from ..rules.network import Network, Place, Track
from ..rules.pieces import Train

Stations = tuple[str, ...]


def stops_left(train: Train, route: Stations) -> Stations:
    """The stops that a route has not yet reached in their order."""
    left = train.stops
    for station in route:
        left = left[1:] if left[:1] == (station,) else left
    return left


def continued(network: Network, route: Stations, stations: Iterable[str]) -> Stations:
    """A route taken on to each station in turn: by the direct line, or else by the fewest squares."""
    for station in stations:
        network.squares_to(Place("", route[-1]), network.station(station))  # raises if it is cut off
        is_direct = (route[-1], station) in network.tracks
        route += (station,) if is_direct else network.shortest_route(route[-1], [station])[1:]
    return route


def candidates(network: Network, train: Train, rules: Rules, shortest: int, quickest: int) -> list[Stations]:
    """The routes of fewest squares, then those of fewest points if each square is taken at its top speed."""

    def points(track: Track) -> float:
        speeds = [min(colour.speed, train.kind.top_speed) for colour in track.colours]
        return sum(1 / speed for speed in (*speeds, speeds[-1]))

    return [
        *_lightest(network, train, lambda track: len(track.places), 0, shortest),
        *_lightest(network, train, points, rules.reversing_points, quickest),
    ]


def _lightest(
    network: Network, train: Train, weight: Callable[[Track], float], reversing: float, count: int
) -> list[Stations]:
    import networkx as nx

    graph = nx.DiGraph()
    graph.add_weighted_edges_from((*ends, weight(track)) for ends, track in network.tracks.items())

    def total(route: Sequence[str]) -> float:
        came_from, goes_to = (train.at.behind, *route), route[1:]
        reversals = sum(back == on for back, on in zip(came_from, goes_to, strict=False))
        # Rounded, so that the last bits of a sum do not choose between equal routes.
        return round(float(nx.path_weight(graph, route, "weight")) + reversing * reversals, 6)

    routes: list[Stations] = [(train.at.ahead,)]
    for leg in pairwise((train.at.ahead, *train.stops)):
        ways = list(islice(nx.shortest_simple_paths(graph, *leg, weight="weight"), count))
        routes = sorted(((*route, *way[1:]) for route in routes for way in ways), key=total)[:count]
    return routes


Spread = dict[tuple[Train, Stations], float]
"""The chance of each train after a move, with the stations of that move that the route has yet to list."""
_BEAM = 40


def likeliest_route(
    train: Train, best_move: Callable[[int, Train], Move | None], chances: Sequence[float]
) -> Stations:
    """The route that best play takes most often.

    It is a beam search that adds a station at a time, so that detours cannot pile up.
    """

    @cache
    def moves(train: Train) -> list[tuple[Move, float]]:
        best = [(move, chance) for n, chance in enumerate(chances, 1) if (move := best_move(n, train))]
        return [(move, chance / sum(chance for _, chance in best)) for move, chance in best]

    found: Stations = (train.at.station,) if train.at.station else ()
    begun: dict[Stations, Spread] = {found: {(train, ()): 1.0}}
    to_beat = 0.0
    while begun:
        checkpoint()
        further = {
            (*route, station): spread
            for route, before in begun.items()
            for station, spread in _by_next_station(before, moves).items()
        }
        # Rounded, so that the last bits of a sum do not choose between equal routes.
        shares = {route: float(f"{sum(spread.values()):.9e}") for route, spread in further.items()}
        begun = {}
        for route in sorted(further, key=shares.__getitem__, reverse=True):
            if shares[route] <= to_beat:
                break
            if not any(after.stops or unlisted for after, unlisted in further[route]):
                found, to_beat = route, shares[route]
            elif len(begun) < _BEAM:
                begun[route] = further[route]
    return found


def _by_next_station(before: Spread, moves: Callable[[Train], list[tuple[Move, float]]]) -> dict[str, Spread]:
    onward: dict[str, Spread] = defaultdict(lambda: defaultdict(float))
    waiting = defaultdict(float, before)
    while waiting:
        train, unlisted = min(waiting, key=lambda each: each[0].at.square)
        share = waiting.pop((train, unlisted))
        if unlisted:
            onward[unlisted[0]][train, unlisted[1:]] += share
            continue
        for move, chance in moves(train):
            waiting[move.after, tuple(p.ahead for p in move.path if not p.square)] += share * chance
    return onward


@dataclass(frozen=True)
class Ways(Pictured):
    """Ways that show themselves on a board's map, each as a band with its label."""

    board: Board
    stations: Mapping[str, Sequence[str]]
    """By label, those of each way in their order."""
