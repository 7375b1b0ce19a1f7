"""GeoJSON: points are stations, lines run between them, and polygons are land."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.ops import substring

from ....core.errors import BadFile
from ....files.disk import decoded
from ....files.outlines import Outline
from .columns import Roles, described, key_of, keys_in, link_roles, station_roles
from .options import Options
from .rows import links_in
from .sources import File
from .survey import Link, Stop, Survey, check_size, words
from .tables import Table, attribute_table, filled

_REACH = 0.2
"""How far a station may lie from its line, as a share of the usual gap between neighbouring stations."""
_DAMAGE = ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError


class Feature(NamedTuple):
    title: str
    properties: dict[object, object]
    shape: Any
    """One point, line or polygon of shapely's."""
    share: float
    """Of the feature's length, if that has several lines."""


def features_in(file: File) -> list[Feature]:
    text = decoded(file.path, file.read())
    try:
        whole = json.loads(text, parse_constant=lambda _: None)  # JSON has no NaN, but pandas writes it
        listed = whole["features"] if whole["type"] == "FeatureCollection" else [whole]
        check_size(len(listed))
        return [part for n, feature in enumerate(listed, 1) for part in _parts(f"#{n}", feature)]
    except (*_DAMAGE, shapely.errors.ShapelyError) as error:
        raise BadFile(words("bad.geojson", path=file.path, cause=error)) from error


def _parts(title: str, feature: Any) -> Iterator[Feature]:
    geometry = feature["geometry"] if feature["type"] == "Feature" else feature
    if geometry is None:
        return
    properties = ({"id": feature["id"]} if "id" in feature else {}) | (feature.get("properties") or {})
    shape = shapely.force_2d(shapely.geometry.shape(geometry))
    if not (np.abs(shapely.get_coordinates(shape)) <= 1e9).all():
        raise ValueError(f"{title}: coordinates")
    if shape.geom_type == "MultiLineString":
        shape = shapely.line_merge(shape)
    for part in shapely.get_parts(shapely.get_parts(shape)):
        if not part.is_empty:
            yield Feature(title, properties, part, part.length / (shape.length or 1))


def of_type(kind: str, features: list[Feature]) -> list[Feature]:
    return [feature for feature in features if feature.shape.geom_type == kind]


def outline_of(features: list[Feature]) -> Outline:
    return tuple(tuple(land.shape.exterior.coords) for land in of_type("Polygon", features))


def read_map(features: list[Feature], name: str, options: Options) -> Survey:
    points = of_type("Point", features)
    lines = [line for line in of_type("LineString", features) if line.shape.length]
    if not lines:
        raise BadFile(words("bad.no_lines", source=name))
    corners = np.abs(shapely.total_bounds([feature.shape for feature in points + lines]))
    survey = Survey(geographic=bool((corners <= (180, 90, 180, 90)).all()), outline=outline_of(features))
    stations, routes = (attribute_table(name, (each[:2] for each in some)) for some in (points, lines))
    _read_points(survey, stations, points, options)
    roles = link_roles(routes, options, is_edge_list=False)
    shapes = [line.shape for line in lines]
    is_unbroken = all(line.share == 1 for line in lines)
    if is_unbroken and (ends := _named_ends(survey, stations, routes, roles, shapes)):
        links = links_in(survey, routes, roles, ends)
        survey.links = [_along(survey, link, shape) for link, shape in zip(links, shapes, strict=True)]
    else:
        roles = {role: heading for role, heading in roles.items() if role not in ("start", "end")}
        links = links_in(survey, routes, roles, [("", "")] * len(lines))
        parts = [_part_of(link, line.share) for link, line in zip(links, lines, strict=True)]
        _cut_at_stops(survey, parts, shapes)
    if roles:
        survey.tell("columns", table=name, roles=described(roles))
    if "length" not in roles and "time" not in roles:
        survey.links = [link._replace(length=survey.measured(link)) for link in survey.links]
        survey.tell("lengths.measured")
    return survey


def _read_points(survey: Survey, table: Table, points: list[Feature], options: Options) -> None:
    """Their keys are their numbers."""
    if heading := station_roles(table, options).get("name"):
        survey.tell("station_columns", table=table.name, roles=described({"name": heading}))
    unnamed = []
    for number, (row, point) in enumerate(zip(table.rows, points, strict=True), 1):
        if not (name := filled(row, heading)):
            unnamed.append(name := filled(row, "id") or str(number))
        survey.stops[str(number)] = Stop(name, point.shape.coords[0])
    survey.tell_of("unnamed", unnamed)


def _named_ends(
    survey: Survey, stations: Table, routes: Table, roles: Roles, shapes: list[Any]
) -> list[tuple[str, str]]:
    """The keys of each line's ends, if all lines name them and pass no other station."""
    sides = [roles[side] for side in ("start", "end") if side in roles]
    names = [[filled(row, side) for side in sides] for row in routes.rows]
    if len(sides) < 2 or not all(map(all, names)):
        return []
    if not stations.rows:
        for pair, shape in zip(names, shapes, strict=True):
            for name, point in zip(pair, (shape.coords[0], shape.coords[-1]), strict=True):
                survey.stops.setdefault(key_of(name), Stop(name, point))
        return [(key_of(start), key_of(end)) for start, end in names]
    # A whole route has a "from" and a "to" as well, but then most stations are nobody's end.
    wanted = keys_in(routes, *sides)
    for column in stations.columns:
        keys = {key_of(filled(row, column)): str(n) for n, row in enumerate(stations.rows, 1)}
        if wanted <= keys.keys() and len(wanted) > 0.8 * len(stations.rows):
            return [(keys[key_of(start)], keys[key_of(end)]) for start, end in names]
    return []


def _along(survey: Survey, link: Link, line: Any) -> Link:
    """The link with the line's shape, whichever way round that was drawn."""
    first, *between, last = line.coords
    start = survey.stops[link.start].point or first
    is_forwards = survey.distance(start, first) <= survey.distance(start, last)
    return link._replace(shape=tuple(between if is_forwards else between[::-1]))


def _part_of(link: Link, share: float) -> Link:
    return link._replace(length=link.length and link.length * share, time=link.time and link.time * share)


def _cut_at_stops(survey: Survey, links: list[Link], lines: list[Any]) -> None:
    """Each line becomes a link from every stop on it to the next. They share its length and its time."""
    stations = shapely.points(np.reshape([stop.point for stop in survey.stops.values()], (-1, 2)))
    reach = _REACH * _usual_gap(stations, lines)
    survey.tell("snapped" if len(stations) else "no_points")
    ends = _end_stops(survey, lines, stations, reach)
    keys = list(survey.stops)
    places = shapely.points([stop.point for stop in survey.stops.values()])
    reaches = np.where(np.arange(len(keys)) < len(stations), reach, reach / 10)
    passed: list[dict[str, float]] = [{} for _ in lines]
    for stop, line in shapely.STRtree(lines).query(places, "dwithin", reaches).T:
        passed[line][keys[stop]] = lines[line].project(places[stop])
    for link, line, (first, last), stops in zip(links, lines, ends, passed, strict=True):
        between = sorted((along, stop) for stop, along in stops.items() if stop not in (first, last))
        for (begin, start), (finish, end) in pairwise([(0, first), *between, (line.length, last)]):
            part = _part_of(link, (finish - begin) / line.length)
            shape = tuple(substring(line, begin, finish).coords)[1:-1]
            survey.links.append(part._replace(start=start, end=end, shape=shape))
        check_size(len(survey.links))


def _usual_gap(stations: Any, lines: list[Any]) -> float:
    """Platforms of one station may lie side by side, so this is the upper quartile."""
    _, gaps = shapely.STRtree(stations).query_nearest(stations, exclusive=True, return_distance=True)
    return float(np.percentile(gaps, 75) if len(gaps) else 2 * np.median(shapely.length(lines)))


def _end_stops(survey: Survey, lines: list[Any], stations: Any, reach: float) -> list[tuple[str, str]]:
    """A line ends at the station near its end, or else at a stop without a name, which is added."""
    tips = [line.coords[place] for line in lines for place in (0, -1)]
    if not len(stations):
        shared = Counter(point for line in lines for point in set(line.coords))
        tips += [point for point, count in shared.items() if count > 1]
    check_size(len(tips))
    points, keys = shapely.points(tips), list(survey.stops)
    near = shapely.STRtree(stations).query_nearest(points, max_distance=reach, all_matches=False)
    found = {int(tip): keys[station] for tip, station in near.T}
    tree = shapely.STRtree(points)
    for tip, point in enumerate(points):
        if tip not in found:
            key = str(len(survey.stops) + 1)
            survey.stops[key] = Stop("", tips[tip])
            for other in tree.query(point, "dwithin", reach / 10):
                found.setdefault(int(other), key)
    return [(found[2 * n], found[2 * n + 1]) for n in range(len(lines))]
