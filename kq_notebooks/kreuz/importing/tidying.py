"""Making a published network playable: connected, with one link between two stops, and small enough."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise
from statistics import median
from typing import Any

import numpy as np

from ...core.checks import fold
from ...core.errors import BadFile
from ...core.progress import checkpoint
from .columns import colour_named, rank_of
from .network import SAME_STATION_KM, Link, RawNetwork, examples, words

_MOST_COMPARED = 50
_PLAIN_SQUARES = 4

MOST_STATIONS, MOST_LINES = 350, 1_200
"""A larger network is thinned unasked."""
USUAL_HUBS = 60
_EXPRESS_DETOUR, _HUB_DETOUR = 1.1, 1.25
"""A link is needless beside a way through other stations that is at most so many times as long."""
_LINES_PER_HUB = 1.8
"""The most lines for each hub of a thinned network, as on the board of Germany."""


def tidy_network(network: RawNetwork) -> None:
    network.tell_of("loops", [network.name(link.start) for link in network.links if link.start == link.end])
    _merge_namesakes(network)
    _merge_doubles(network)
    if not network.links:
        raise BadFile(words("bad.empty"))
    _keep_largest_part(network)
    _pass_waypoints(network)
    _fill_lengths(network)


def _merge_namesakes(network: RawNetwork) -> None:
    """Merge close stops of the same name, such as the bus stops on the two sides of a street."""
    reach = SAME_STATION_KM if network.geographic else 0
    namesakes: dict[str, list[str]] = {}
    merged = {}
    for key, (name, point) in network.stops.items():
        if name and point:
            earlier = namesakes.setdefault(fold(name), [])
            for other in earlier[-_MOST_COMPARED:]:
                if network.distance(point, network.stops[other].point or point) <= reach:
                    merged[key] = other
                    break
            else:
                earlier.append(key)
    network.tell_of("namesakes", [network.stops.pop(key).name for key in merged])
    network.links = [
        link._replace(start=merged.get(link.start, link.start), end=merged.get(link.end, link.end))
        for link in network.links
    ]


def _merge_doubles(network: RawNetwork) -> None:
    between: dict[frozenset[str], list[Link]] = {}
    for link in network.links:
        if link.start != link.end:
            between.setdefault(link.ends, []).append(link)
    network.links = [
        min(links, key=_slowness)
        .leaving(links[0].start)
        ._replace(services=sum(link.services for link in links))
        for links in between.values()
    ]
    network.tell_of("doubles", [network.title(links[0]) for links in between.values() if len(links) > 1])


def _slowness(link: Link) -> tuple[float, ...]:
    length, time = (math.inf if amount is None else amount for amount in (link.length, link.time))
    colour, rank = colour_named(link.kind), rank_of(link.kind)
    return length, time, -(link.speed or 0), -(colour.speed if colour else 0), 1 if rank is None else -rank


def _keep_largest_part(network: RawNetwork) -> None:
    import networkx as nx

    network.drop_lone_stops()
    graph = network.graph()
    parts = list(nx.connected_components(graph))
    largest = max(parts, key=lambda part: (sum(bool(network.stops[key].name) for key in part), len(part)))
    if lost := [network.name(key) for key in graph if key not in largest]:
        network.tell("parts", parts=len(parts), n=len(lost), examples=examples(lost))
    network.keep(link for link in network.links if link.start in largest)


def _pass_waypoints(network: RawNetwork) -> None:
    """Remove the stops without a name, except where lines meet or, on a map without stations, end."""
    waiting = [key for key, stop in network.stops.items() if not stop.name]
    if not waiting:
        return
    graph, has_stations = network.graph(), len(network.stops) - len(waiting) > 1
    while waiting:
        stop = waiting.pop()
        if stop not in graph or network.stops[stop].name or graph.degree[stop] > 2:
            continue
        legs = [edge["link"].leaving(stop) for edge in graph[stop].values()]
        if not has_stations and (len(legs) < 2 or graph.has_edge(legs[0].end, legs[1].end)):
            continue
        graph.remove_node(stop)
        waiting += [leg.end for leg in legs]
        if len(legs) == 2:
            link = network.chained([legs[0].leaving(legs[0].end), legs[1]])
            rival = graph.get_edge_data(link.start, link.end, {"link": link})["link"]
            graph.add_edge(link.start, link.end, link=min(link, rival, key=_slowness))
    network.keep(link for _, _, link in graph.edges(data="link"))
    junctions = [key for key, stop in network.stops.items() if not stop.name]
    for number, key in enumerate(junctions, 1):
        network.stops[key] = network.stops[key]._replace(name=f"J{number}" if has_stations else str(number))
    if has_stations:
        network.tell_of("junctions", list(map(network.name, junctions)))


def _fill_lengths(network: RawNetwork) -> None:
    """Give every link a length: its time if none has one, else from the map, else the usual one."""
    spans = list(map(network.measured, network.links))
    if not any(link.length for link in network.links):
        network.links = [
            link._replace(length=link.time or None, time=None, speed=link.speed or _speed(span, link.time))
            for link, span in zip(network.links, spans, strict=True)
        ]
    lengths = [link.length for link in network.links]
    if known := list(filter(None, lengths)):
        network.tell_of(
            "lengths.estimated", [network.title(link) for link in network.links if link.length is None]
        )
        ratios = [length / span for length, span in zip(lengths, spans, strict=True) if length and span]
        ratio, usual = median(ratios or [0]), median(known)
    else:
        network.tell("lengths.measured" if any(spans) else "lengths.equal")
        ratio, usual = 1, median(list(filter(None, spans)) or [_PLAIN_SQUARES])
    digits = 0 if known and all(length % 1 == 0 for length in known) else 12
    network.links = [
        link._replace(length=round(ratio * (span or 0) or usual, digits)) if link.length is None else link
        for link, span in zip(network.links, spans, strict=True)
    ]


def _speed(distance: float | None, time: float | None) -> float | None:
    return distance / time if distance and time else None


def thin(network: RawNetwork, hubs: int | None) -> None:
    """Drop a timetable's express runs, and reduce a large network to its hubs and the lines between them."""
    if network.expresses is not None:
        needed = _needed(
            (link for link in network.links if link.ends not in network.expresses), _EXPRESS_DETOUR
        )
        network.tell_of("expresses", [network.title(link) for link in network.links if link not in needed])
        network.keep(link for link in network.links if link in needed)
    before = len(network.stops)
    if hubs is None and (before > MOST_STATIONS or len(network.links) > MOST_LINES):
        hubs = min(USUAL_HUBS, before)
    elif hubs is None or hubs >= before:
        return
    graph = network.graph()
    lines = _between_hubs(network, graph, _hubs(network, graph, hubs))
    detour = _HUB_DETOUR
    while len(needed := _needed(lines, detour)) > _LINES_PER_HUB * hubs:
        detour *= 1.1
    network.tell("thinned", stations=before, lines=len(network.links), hubs=hubs)
    network.keep(line for line in lines if line in needed)


def _needed(links: Iterable[Link], detour: float) -> set[Link]:
    """The links, from the shortest up, for which the earlier ones leave no way nearly as short."""
    import networkx as nx

    graph, needed = nx.Graph(), set()
    for link in sorted(links, key=lambda link: link.length or 0):
        checkpoint()
        graph.add_nodes_from(link[:2])
        within = nx.single_source_dijkstra_path_length(graph, link.start, detour * (link.length or 0))
        if link.end not in within:
            graph.add_edge(link.start, link.end, weight=link.length)
            needed.add(link)
    return needed


def _hubs(network: RawNetwork, graph: Any, count: int) -> list[str]:
    """Choose hubs one by one: the stop with the most importance times distance from the hubs so far."""
    stops = list(graph)
    importance = np.array([_importance(graph, stop) for stop in stops])
    distances_from = _ruler(network, graph)
    chosen, away = [int(importance.argmax())], np.full(len(stops), np.inf)
    while len(chosen) < count:
        checkpoint()
        away = np.minimum(away, distances_from(chosen[-1]))
        away[chosen[-1]] = -1
        chosen.append(int((importance * away).argmax()))
    return [stops[place] for place in chosen]


def _ruler(network: RawNetwork, graph: Any) -> Callable[[int], Any]:
    """A function that gives the distances from one stop to all.

    They are measured across the map if possible, so that hubs do not crowd, and else along the lines.
    """
    import networkx as nx
    from scipy.sparse.csgraph import dijkstra

    points = [network.stops[stop].point for stop in graph]
    if not all(points):
        lengths = nx.to_scipy_sparse_array(graph, weight="length", dtype=float)
        return lambda place: dijkstra(lengths, indices=place)
    x, y = np.array(points).T
    x = x * np.cos(np.radians(y.mean())) if network.geographic else x
    return lambda place: np.hypot(x - x[place], y - y[place])


def _importance(graph: Any, stop: str) -> float:
    """How much a stop deserves to be a hub.

    Junctions come first, then termini, and among equals the busier.
    """
    lines = graph.degree[stop]
    services = sum(edge["link"].services for edge in graph[stop].values()) / lines
    return float({1: 1, 2: 0.6}.get(lines, min(lines, 6)) * services**0.25)


def _between_hubs(network: RawNetwork, graph: Any, hubs: list[str]) -> list[Link]:
    """The lines between hubs.

    Each stop belongs to its nearest hub, and two hubs whose stops meet are joined by the shortest way.
    """
    import networkx as nx

    away, ways = nx.multi_source_dijkstra(graph, hubs, weight="length")
    shortest: dict[frozenset[str], list[str]] = {}
    for link in sorted(network.links, key=lambda link: away[link.start] + link.length + away[link.end]):
        there, back = ways[link.start], ways[link.end]
        if there[0] != back[0]:
            shortest.setdefault(frozenset((there[0], back[0])), there + back[::-1])
    lines = []
    for way in shortest.values():
        line = network.chained([graph.edges[a, b]["link"].leaving(a) for a, b in pairwise(way)])
        may_share_track = any(graph.degree[stop] > 2 for stop in way[1:-1])
        lines.append(line._replace(shape=()) if may_share_track else line)
    return lines
