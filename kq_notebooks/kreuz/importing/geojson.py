"""GeoJSON: points are stations, lines run between them, and polygons are land.

A line stops at the stations that list it, and failing such lists at those close by.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, product
from typing import Any, NamedTuple

import numpy as np
import shapely

from ...core.checks import fold
from ...core.errors import BadFile
from ...core.progress import checkpoint
from ...files.backgrounds import Outline
from ...files.disk import damage_reported, decoded
from ...files.tables import ParsedTable
from .columns import (
    LINE_WORDS,
    Roles,
    attribute_table,
    described,
    key_of,
    keys_in,
    link_roles,
    meaning,
    station_roles,
)
from .network import SAME_STATION_KM, ImportOptions, Link, Polyline, RawNetwork, Stop, check_size, words
from .sources import SourceFile
from .tables import links_in

_REACH = 0.2
"""How far a station may lie from its line, as a share of the usual gap between neighbouring stations."""
_LISTED_REACH = 5
"""A station that lists a line may lie so many times as far from it."""
_MOST_COMPARED = 8

Labels = set[frozenset[str]]
"""Names of routes, each as its words. A line has several where routes share it."""


class Feature(NamedTuple):
    title: str
    properties: dict[object, object]
    shape: Any
    """One point, line or polygon of shapely's."""
    share: float
    """This line's share of the feature's length, if that has several lines."""


def features_in(file: SourceFile) -> list[Feature]:
    text = decoded(file.path, file.read())
    with damage_reported("kreuz.importing.bad.geojson", path=file.path):
        whole = json.loads(text, parse_constant=lambda _: None)  # JSON has no NaN, but pandas writes it
        listed = whole["features"] if whole["type"] == "FeatureCollection" else [whole]
        check_size(len(listed))
        return [part for n, feature in enumerate(listed, 1) for part in _parts(f"#{n}", feature)]


def _parts(title: str, feature: Any) -> Iterator[Feature]:
    geometry = feature["geometry"] if feature["type"] == "Feature" else feature
    if geometry is None:
        return
    properties = ({"id": feature["id"]} if "id" in feature else {}) | (feature.get("properties") or {})
    if relations := properties.get("@relations"):  # Overpass lists the routes that it belongs to
        properties["@relations"] = [each.get("rel") if isinstance(each, dict) else each for each in relations]
    shape = shapely.geometry.shape(_flat(geometry))
    if not (np.abs(shapely.get_coordinates(shape)) <= 1e9).all():
        raise ValueError(f"{title}: coordinates")
    if shape.geom_type == "MultiLineString":
        shape = shapely.line_merge(shape)
    for part in shapely.get_parts(shapely.get_parts(shape)):
        if not part.is_empty:
            yield Feature(title, properties, part, part.length / (shape.length or 1))


def _flat(part: Any) -> Any:
    """A geometry, or a part of one, in which each position has only its first two numbers."""
    if isinstance(part, dict):
        return {key: _flat(value) for key, value in part.items()}
    if isinstance(part, list) and part:
        return list(map(_flat, part)) if isinstance(part[0], list | dict) else part[:2]
    return part


def of_type(kind: str, features: list[Feature]) -> list[Feature]:
    return [feature for feature in features if feature.shape.geom_type == kind]


def outline_of(features: list[Feature]) -> Outline:
    return tuple(tuple(land.shape.exterior.coords) for land in of_type("Polygon", features))


def read_map(features: list[Feature], name: str, options: ImportOptions) -> RawNetwork:
    points = of_type("Point", features)
    lines = [line for line in of_type("LineString", features) if line.shape.length]
    if not lines:
        raise BadFile(words("bad.no_lines", source=name))
    corners = np.abs(shapely.total_bounds([feature.shape for feature in points + lines]))
    network = RawNetwork(geographic=bool((corners <= (180, 90, 180, 90)).all()), outline=outline_of(features))
    stations, routes = (attribute_table(name, (each[:2] for each in some)) for some in (points, lines))
    _read_points(network, stations, points, options)
    roles = link_roles(routes, options, is_edge_list=False, is_map=True)
    shapes = [line.shape for line in lines]
    is_unbroken = all(line.share == 1 for line in lines)
    if is_unbroken and (ends := _named_ends(network, stations, routes, roles, shapes)):
        links = links_in(network, routes, roles, ends)
        network.links = [_along(network, link, shape) for link, shape in zip(links, shapes, strict=True)]
    else:
        roles = {role: heading for role, heading in roles.items() if role not in ("start", "end")}
        links = links_in(network, routes, roles, [("", "")] * len(lines))
        parts = [link.part(line.share) for link, line in zip(links, lines, strict=True)]
        cut_at_stops(network, parts, shapes, stations, routes)
    _name_other_points(network, stations)
    if "length" not in roles and "time" not in roles:
        network.links = [link._replace(length=network.measured(link)) for link in network.links]
        network.tell("lengths.measured")
    return network


def _read_points(
    network: RawNetwork, table: ParsedTable, points: list[Feature], options: ImportOptions
) -> None:
    """Make a stop of each point, with its number as its key."""
    if heading := station_roles(table, options).get("name"):
        network.tell("station_columns", table=table.name, roles=described({"name": heading}))
    for number, (row, point) in enumerate(zip(table.rows, points, strict=True), 1):
        network.stops[str(number)] = Stop(row.filled(heading), point.shape.coords[0])


def _name_other_points(network: RawNetwork, table: ParsedTable) -> None:
    """Call a point by its id or number if it has no name and belongs to no named station."""
    unnamed = []
    for number, row in enumerate(table.rows, 1):
        if (stop := network.stops.get(key := str(number))) and not stop.name:
            unnamed.append(name := row.filled("id") or key)
            network.stops[key] = stop._replace(name=name)
    network.tell_of("unnamed", unnamed)


def _named_ends(
    network: RawNetwork, stations: ParsedTable, routes: ParsedTable, roles: Roles, shapes: list[Any]
) -> list[tuple[str, str]]:
    """The keys of each line's ends, if all lines name them and pass no other station."""
    sides = [roles[side] for side in ("start", "end") if side in roles]
    names = [[row.filled(side) for side in sides] for row in routes.rows]
    if len(sides) < 2 or not all(map(all, names)):
        return []
    if not stations.rows:
        for pair, shape in zip(names, shapes, strict=True):
            for name, point in zip(pair, (shape.coords[0], shape.coords[-1]), strict=True):
                network.stops.setdefault(key_of(name), Stop(name, point))
        return [(key_of(start), key_of(end)) for start, end in names]
    # A whole route has a "from" and a "to" as well, but then most stations are nobody's end.
    wanted = keys_in(routes, *sides)
    for column in stations.columns:
        keys = {key_of(row.filled(column)): str(n) for n, row in enumerate(stations.rows, 1)}
        if wanted <= keys.keys() and len(wanted) > 0.8 * len(stations.rows):
            return [(keys[key_of(start)], keys[key_of(end)]) for start, end in names]
    return []


def _along(network: RawNetwork, link: Link, line: Any) -> Link:
    """The link with the line's shape, whichever way round that was drawn."""
    first, *between, last = line.coords
    start = network.stops[link.start].point or first
    is_forwards = network.distance(start, first) <= network.distance(start, last)
    return link._replace(shape=tuple(between if is_forwards else between[::-1]))


def cut_at_stops(
    network: RawNetwork, links: list[Link], lines: list[Any], stations: ParsedTable, routes: ParsedTable
) -> None:
    """Cut each line into links from one stop to the next, which share its length and its time.

    ``stations`` has a row for each of the network's stops, and ``routes`` has one for each line.
    """
    points = shapely.points(np.reshape([stop.point for stop in network.stops.values()], (-1, 2)))
    owners = _owners(network, lines)
    reach = _REACH * _usual_gap(list(network.stops.values()), lines)
    tree = shapely.STRtree(lines)
    near = {(point, line) for point, line in tree.query(points, "dwithin", reach).T.tolist()}
    listed, labels = _lists(network, stations, routes, near, owners)
    calls = _calls(points, tree, near, listed, labels, reach)
    network.tell("snapped" if len(points) else "no_points")

    stops: list[list[tuple[str, Any]]] = [[] for _ in lines]
    for point, line in sorted(calls):
        stops[line].append((owners[point], points[point]))
    ends = _end_stops(network, lines, stops, reach)
    _add_forks(network, tree, ends, stops, labels, set(owners), reach / 10)
    for link, line, (first, last), own in zip(links, lines, ends, stops, strict=True):
        checkpoint()
        track = Polyline(line.coords)
        passed = sorted((at, key) for key, point in own for at in track.passes(point.coords[0], reach / 2))
        runs = groupby([(0, first), *passed, (track.length, last)], key=lambda each: each[1])
        order = [next(run) for _, run in runs]
        order[-1] = track.length, last
        for (begin, start), (finish, end) in pairwise(order):
            part = link.part((finish - begin) / track.length)
            shape = tuple(track.between(begin, finish)[1:-1])
            network.links.append(part._replace(start=start, end=end, shape=shape))
        check_size(len(network.links))


def _usual_gap(stops: list[Stop], lines: list[Any]) -> float:
    """The usual distance between neighbouring stations.

    Platforms may lie side by side, so this is the upper quartile, with one point for each name.
    """
    distinct = {stop.name or n: stop.point for n, stop in enumerate(stops)}
    points = shapely.points(np.reshape(list(distinct.values()), (-1, 2)))
    _, gaps = shapely.STRtree(points).query_nearest(points, exclusive=True, return_distance=True)
    return float(np.percentile(gaps, 75) if len(gaps) else 2 * np.median(shapely.length(lines)))


def _owners(network: RawNetwork, lines: list[Any]) -> list[str]:
    """The key of each point's station. An unnamed point beside a named one is taken for its platform."""
    keys = list(network.stops)
    named = {key: stop for key, stop in network.stops.items() if stop.name}
    reach = _REACH * _usual_gap(list(named.values()), lines)
    tree = shapely.STRtree([shapely.Point(stop.point) for stop in named.values()])
    named_keys, owners = list(named), {}
    for key in (key for key in keys if key not in named):
        point = network.stops[key].point or (0, 0)
        for nearest in tree.query_nearest(shapely.Point(point), max_distance=reach, all_matches=False):
            station = named_keys[nearest]
            if (
                not network.geographic
                or network.distance(point, named[station].point or point) <= SAME_STATION_KM
            ):
                owners[key] = station
                del network.stops[key]
    network.tell_of("platforms", list(map(network.name, owners.values())))
    return [owners.get(key, key) for key in keys]


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", fold(text))) - LINE_WORDS


def _labels(text: str) -> Labels:
    return set(filter(None, map(_words, re.split(r"[,;/|+]|(?<=\w)-(?=\w{1,2}\b)", text))))


def _lists(
    network: RawNetwork,
    stations: ParsedTable,
    routes: ParsedTable,
    near: set[tuple[int, int]],
    owners: list[str],
) -> tuple[list[Labels], list[Labels]]:
    """The routes that each point lists and those of each line, by the two properties that agree best.

    A route counts only if both sides know it. All sets are empty if the stations list no lines.
    """
    best: tuple[list[Labels], list[Labels]] = [set() for _ in owners], [set() for _ in routes.rows]
    most, chosen = len(owners) / 3, None
    lists = meaning("line", stations.columns)[:_MOST_COMPARED]
    names = dict.fromkeys(meaning("line", routes.columns) + meaning("line_name", routes.columns))
    for ours, theirs in product(lists, list(names)[:_MOST_COMPARED]):
        words: dict[str, frozenset[str]] = {}
        for owner, row in zip(owners, stations.rows, strict=True):
            words[owner] = words.get(owner, frozenset()) | _words(row.filled(ours))
        labels = [_labels(row.filled(theirs)) for row in routes.rows]
        agreed = [
            (point, label) for point, line in near for label in labels[line] if label <= words[owners[point]]
        ]
        if (agreeing := len(dict(agreed))) > most:
            known = {label for _, label in agreed}
            named = {each: {label for label in known if label <= each} for each in set(words.values())}
            best = [named[words[owner]] for owner in owners], [each & known for each in labels]
            most, chosen = agreeing, {"ours": ours, "theirs": theirs}
    if chosen:
        network.tell("listed_lines", **chosen)
        by_name: dict[str, Labels] = {}
        for owner, listed in zip(owners, best[0], strict=True):
            by_name.setdefault(network.name(owner), set()).update(listed)
        if all(len(listed) < 2 for listed in by_name.values()):
            # Some maps give even an interchange only one line. Then a list rules no other line out.
            return best[0], [each | {frozenset()} for each in best[1]]
    return best


def _may_meet(ours: Labels, theirs: Labels) -> bool:
    """Whether the lists leave it open that a line with ``theirs`` stops here. An empty label fits all."""
    return not ours or not theirs or frozenset() in theirs or bool(ours & theirs)


def _calls(
    points: Any,
    tree: Any,
    near: set[tuple[int, int]],
    listed: list[Labels],
    labels: list[Labels],
    reach: float,
) -> set[tuple[int, int]]:
    """The pairs of a point and a line that stops there."""
    calls = {(point, line) for point, line in near if _may_meet(listed[point], labels[line])}
    for point, own in enumerate(listed):
        around = tree.query(points[point], "dwithin", _LISTED_REACH * reach).tolist() if own else []
        for label in own:
            if lines := [line for line in around if label in labels[line]]:
                distances = shapely.distance(points[point], tree.geometries[lines])
                calls |= {(point, lines[n]) for n in np.flatnonzero(distances <= distances.min() + reach / 2)}
    return calls


def _end_stops(
    network: RawNetwork, lines: list[Any], stops: list[list[tuple[str, Any]]], reach: float
) -> list[tuple[str, str]]:
    """The stops at each line's ends: its station near that end, or else a new stop without a name."""
    tips = [line.coords[place] for line in lines for place in (0, -1)]
    if not network.stops:
        shared = Counter(point for line in lines for point in set(line.coords))
        tips += [point for point, count in shared.items() if count > 1]
    check_size(len(tips))
    points, found = shapely.points(tips), {}
    for tip, point in enumerate(points[: 2 * len(lines)]):
        distance, key = min(((point.distance(at), key) for key, at in stops[tip // 2]), default=(np.inf, ""))
        if distance <= reach:
            found[tip] = key
    tree = shapely.STRtree(points)
    for tip, point in enumerate(points):
        if tip not in found:
            key = f"end {tip + 1}"
            network.stops[key] = Stop("", tips[tip])
            for other in tree.query(point, "dwithin", reach / 10):
                found.setdefault(int(other), key)
    return [(found[2 * n], found[2 * n + 1]) for n in range(len(lines))]


def _add_forks(
    network: RawNetwork,
    tree: Any,
    ends: list[tuple[str, str]],
    stops: list[list[tuple[str, Any]]],
    labels: list[Labels],
    stations: set[str],
    reach: float,
) -> None:
    """Where a line ends on another, away from any station, make the other one stop there too."""
    ending: dict[str, Labels] = {key: set() for key in network.stops if key not in stations}
    for pair, own in zip(ends, labels, strict=True):
        for key in ending.keys() & pair:
            ending[key] |= own
    for key, own in ending.items():
        point = shapely.Point(network.stops[key].point)
        for line in tree.query(point, "dwithin", reach):
            if _may_meet(own, labels[line]):
                stops[line].append((key, point))
