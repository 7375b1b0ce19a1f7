"""Routes, each given as all its stations: which are worth scoring, and where they run."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice, pairwise

from ...rules.network import Network, Place, Track
from ...rules.pieces import REVERSING_POINTS, Train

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


def candidates(network: Network, train: Train, shortest: int, quickest: int) -> list[Stations]:
    """The routes of fewest squares, then those of fewest points if each square is taken at its top speed."""

    def points(track: Track) -> float:
        speeds = [min(colour.speed, train.kind.top_speed) for colour in track.colours]
        return sum(1 / speed for speed in (*speeds, speeds[-1]))

    return [
        *_lightest(network, train, lambda track: len(track.places), 0, shortest),
        *_lightest(network, train, points, REVERSING_POINTS, quickest),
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
