"""Making a big network small enough to play on."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from .survey import Link, RawNetwork

MOST_STATIONS, MOST_LINES = 350, 1_200
"""A larger network is thinned unasked."""
USUAL_HUBS = 60
_EXPRESS_DETOUR, _HUB_DETOUR = 1.1, 1.25
"""A link is needless beside a way through other stations that is at most so many times as long."""
_LINES_PER_HUB = 1.8
"""At most, and as in Germany."""


def thin(survey: RawNetwork, hubs: int | None) -> None:
    if survey.expresses is not None:
        needed = _needed(
            (link for link in survey.links if link.ends not in survey.expresses), _EXPRESS_DETOUR
        )
        survey.tell_of("expresses", [survey.title(link) for link in survey.links if link not in needed])
        survey.keep(link for link in survey.links if link in needed)
    before = len(survey.stops)
    if hubs is None and (before > MOST_STATIONS or len(survey.links) > MOST_LINES):
        hubs = min(USUAL_HUBS, before)
    elif hubs is None or hubs >= before:
        return
    graph = survey.graph()
    lines = _between_hubs(survey, graph, _hubs(survey, graph, hubs))
    detour = _HUB_DETOUR
    while len(needed := _needed(lines, detour)) > _LINES_PER_HUB * hubs:
        detour *= 1.1
    survey.tell("thinned", stations=before, lines=len(survey.links), hubs=hubs)
    survey.keep(line for line in lines if line in needed)


def _needed(links: Iterable[Link], detour: float) -> set[Link]:
    """From the shortest up, those for which the earlier ones leave no way nearly as short."""
    import networkx as nx

    graph, needed = nx.Graph(), set()
    for link in sorted(links, key=lambda link: link.length or 0):
        graph.add_nodes_from(link[:2])
        within = nx.single_source_dijkstra_path_length(graph, link.start, detour * (link.length or 0))
        if link.end not in within:
            graph.add_edge(link.start, link.end, weight=link.length)
            needed.add(link)
    return needed


def _hubs(survey: RawNetwork, graph: Any, count: int) -> list[str]:
    """Each in turn is the stop with the most importance times distance from the hubs so far."""
    stops = list(graph)
    importance = np.array([_importance(graph, stop) for stop in stops])
    distances_from = _ruler(survey, graph)
    chosen, away = [int(importance.argmax())], np.full(len(stops), np.inf)
    while len(chosen) < count:
        away = np.minimum(away, distances_from(chosen[-1]))
        away[chosen[-1]] = -1
        chosen.append(int((importance * away).argmax()))
    return [stops[place] for place in chosen]


def _ruler(survey: RawNetwork, graph: Any) -> Callable[[int], Any]:
    """From one stop to all: across the map if possible, so that hubs do not crowd, else along the lines."""
    import networkx as nx
    from scipy.sparse.csgraph import dijkstra

    points = [survey.stops[stop].point for stop in graph]
    if not all(points):
        lengths = nx.to_scipy_sparse_array(graph, weight="length", dtype=float)
        return lambda place: dijkstra(lengths, indices=place)
    x, y = np.array(points).T
    x = x * np.cos(np.radians(y.mean())) if survey.geographic else x
    return lambda place: np.hypot(x - x[place], y - y[place])


def _importance(graph: Any, stop: str) -> float:
    """Junctions come first, then termini, and among equals the busier."""
    lines = graph.degree[stop]
    services = sum(edge["link"].services for edge in graph[stop].values()) / lines
    return float({1: 1, 2: 0.6}.get(lines, min(lines, 6)) * services**0.25)


def _between_hubs(survey: RawNetwork, graph: Any, hubs: list[str]) -> list[Link]:
    """Each stop belongs to its nearest hub. Where the stops of two hubs meet, the shortest way is a line."""
    import networkx as nx

    away, ways = nx.multi_source_dijkstra(graph, hubs, weight="length")
    shortest: dict[frozenset[str], list[str]] = {}
    for link in sorted(survey.links, key=lambda link: away[link.start] + link.length + away[link.end]):
        there, back = ways[link.start], ways[link.end]
        if there[0] != back[0]:
            shortest.setdefault(frozenset((there[0], back[0])), there + back[::-1])
    lines = []
    for way in shortest.values():
        line = survey.chained([graph.edges[a, b]["link"].leaving(a) for a, b in pairwise(way)])
        may_share_track = any(graph.degree[stop] > 2 for stop in way[1:-1])
        lines.append(line._replace(shape=()) if may_share_track else line)
    return lines
