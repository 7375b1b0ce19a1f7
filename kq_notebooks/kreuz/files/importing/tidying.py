"""From what was published to one connected network, with at most one link between two stops."""

import math
from statistics import median

from ....core.checks import fold
from ....core.errors import BadFile
from .survey import SAME_STATION_KM, Link, RawNetwork, examples, words
from .vocabulary import colour_named, rank_of

_MOST_COMPARED = 50
_PLAIN_SQUARES = 4


def tidy_network(survey: RawNetwork) -> None:
    survey.tell_of("loops", [survey.name(link.start) for link in survey.links if link.start == link.end])
    _merge_namesakes(survey)
    _merge_doubles(survey)
    if not survey.links:
        raise BadFile(words("bad.empty"))
    _keep_largest_part(survey)
    _pass_waypoints(survey)
    _fill_lengths(survey)


def _merge_namesakes(survey: RawNetwork) -> None:
    """Such as the bus stops on the two sides of a street."""
    reach = SAME_STATION_KM if survey.geographic else 0
    namesakes: dict[str, list[str]] = {}
    merged = {}
    for key, (name, point) in survey.stops.items():
        if name and point:
            earlier = namesakes.setdefault(fold(name), [])
            for other in earlier[-_MOST_COMPARED:]:
                if survey.distance(point, survey.stops[other].point or point) <= reach:
                    merged[key] = other
                    break
            else:
                earlier.append(key)
    survey.tell_of("namesakes", [survey.stops.pop(key).name for key in merged])
    survey.links = [
        link._replace(start=merged.get(link.start, link.start), end=merged.get(link.end, link.end))
        for link in survey.links
    ]


def _merge_doubles(survey: RawNetwork) -> None:
    between: dict[frozenset[str], list[Link]] = {}
    for link in survey.links:
        if link.start != link.end:
            between.setdefault(link.ends, []).append(link)
    survey.links = [
        min(links, key=_slowness)
        .leaving(links[0].start)
        ._replace(services=sum(link.services for link in links))
        for links in between.values()
    ]
    survey.tell_of("doubles", [survey.title(links[0]) for links in between.values() if len(links) > 1])


def _slowness(link: Link) -> tuple[float, ...]:
    length, time = (math.inf if amount is None else amount for amount in (link.length, link.time))
    colour, rank = colour_named(link.kind), rank_of(link.kind)
    return length, time, -(link.speed or 0), -(colour.speed if colour else 0), 1 if rank is None else -rank


def _keep_largest_part(survey: RawNetwork) -> None:
    import networkx as nx

    survey.drop_lone_stops()
    graph = survey.graph()
    parts = list(nx.connected_components(graph))
    largest = max(parts, key=lambda part: (sum(bool(survey.stops[key].name) for key in part), len(part)))
    if lost := [survey.name(key) for key in graph if key not in largest]:
        survey.tell("parts", parts=len(parts), n=len(lost), examples=examples(lost))
    survey.keep(link for link in survey.links if link.start in largest)


def _pass_waypoints(survey: RawNetwork) -> None:
    """A stop without a name stays only where lines meet or, on a map without stations, where one ends."""
    waiting = [key for key, stop in survey.stops.items() if not stop.name]
    if not waiting:
        return
    graph, has_stations = survey.graph(), len(survey.stops) - len(waiting) > 1
    while waiting:
        stop = waiting.pop()
        if stop not in graph or survey.stops[stop].name or graph.degree[stop] > 2:
            continue
        legs = [edge["link"].leaving(stop) for edge in graph[stop].values()]
        if not has_stations and (len(legs) < 2 or graph.has_edge(legs[0].end, legs[1].end)):
            continue
        graph.remove_node(stop)
        waiting += [leg.end for leg in legs]
        if len(legs) == 2:
            link = survey.chained([legs[0].leaving(legs[0].end), legs[1]])
            rival = graph.get_edge_data(link.start, link.end, {"link": link})["link"]
            graph.add_edge(link.start, link.end, link=min(link, rival, key=_slowness))
    survey.keep(link for _, _, link in graph.edges(data="link"))
    junctions = [key for key, stop in survey.stops.items() if not stop.name]
    for number, key in enumerate(junctions, 1):
        survey.stops[key] = survey.stops[key]._replace(name=f"J{number}" if has_stations else str(number))
    if has_stations:
        survey.tell_of("junctions", list(map(survey.name, junctions)))


def _fill_lengths(survey: RawNetwork) -> None:
    """Failing lengths, times serve. A link with neither is judged by the map, or is of the usual length."""
    spans = list(map(survey.measured, survey.links))
    if not any(link.length for link in survey.links):
        survey.links = [
            link._replace(length=link.time or None, time=None, speed=link.speed or _speed(span, link.time))
            for link, span in zip(survey.links, spans, strict=True)
        ]
    lengths = [link.length for link in survey.links]
    if known := list(filter(None, lengths)):
        survey.tell_of(
            "lengths.estimated", [survey.title(link) for link in survey.links if link.length is None]
        )
        ratios = [length / span for length, span in zip(lengths, spans, strict=True) if length and span]
        ratio, usual = median(ratios or [0]), median(known)
    else:
        survey.tell("lengths.measured" if any(spans) else "lengths.equal")
        ratio, usual = 1, median(list(filter(None, spans)) or [_PLAIN_SQUARES])
    digits = 0 if known and all(length % 1 == 0 for length in known) else 12
    survey.links = [
        link._replace(length=round(ratio * (span or 0) or usual, digits)) if link.length is None else link
        for link, span in zip(survey.links, spans, strict=True)
    ]


def _speed(distance: float | None, time: float | None) -> float | None:
    return distance / time if distance and time else None
