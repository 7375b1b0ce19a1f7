"""GeoJSON: points are stations, lines run between them, and polygons are land."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import shapely

from ....core.errors import BadFile
from ....files.encodings import decoded
from ....files.outlines import Outline
from .columns import Roles, described, key_of, keys_in, link_roles, station_roles
from .options import Options
from .rows import links_in
from .sources import File
from .stopping import cut_at_stops
from .survey import Link, RawNetwork, Stop, check_size, words
from .tables import Table, attribute_table, filled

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


def read_map(features: list[Feature], name: str, options: Options) -> RawNetwork:
    points = of_type("Point", features)
    lines = [line for line in of_type("LineString", features) if line.shape.length]
    if not lines:
        raise BadFile(words("bad.no_lines", source=name))
    corners = np.abs(shapely.total_bounds([feature.shape for feature in points + lines]))
    survey = RawNetwork(geographic=bool((corners <= (180, 90, 180, 90)).all()), outline=outline_of(features))
    stations, routes = (attribute_table(name, (each[:2] for each in some)) for some in (points, lines))
    _read_points(survey, stations, points, options)
    roles = link_roles(routes, options, is_edge_list=False, is_map=True)
    shapes = [line.shape for line in lines]
    is_unbroken = all(line.share == 1 for line in lines)
    if is_unbroken and (ends := _named_ends(survey, stations, routes, roles, shapes)):
        links = links_in(survey, routes, roles, ends)
        survey.links = [_along(survey, link, shape) for link, shape in zip(links, shapes, strict=True)]
    else:
        roles = {role: heading for role, heading in roles.items() if role not in ("start", "end")}
        links = links_in(survey, routes, roles, [("", "")] * len(lines))
        parts = [link.part(line.share) for link, line in zip(links, lines, strict=True)]
        cut_at_stops(survey, parts, shapes, stations, routes)
    _name_other_points(survey, stations)
    if roles:
        survey.tell("columns", table=name, roles=described(roles))
    if "length" not in roles and "time" not in roles:
        survey.links = [link._replace(length=survey.measured(link)) for link in survey.links]
        survey.tell("lengths.measured")
    return survey


def _read_points(survey: RawNetwork, table: Table, points: list[Feature], options: Options) -> None:
    """Their keys are their numbers."""
    if heading := station_roles(table, options).get("name"):
        survey.tell("station_columns", table=table.name, roles=described({"name": heading}))
    for number, (row, point) in enumerate(zip(table.rows, points, strict=True), 1):
        survey.stops[str(number)] = Stop(filled(row, heading), point.shape.coords[0])


def _name_other_points(survey: RawNetwork, table: Table) -> None:
    """A point that has no name, and belongs to no station that has one, is called by its id or number."""
    unnamed = []
    for number, row in enumerate(table.rows, 1):
        if (stop := survey.stops.get(key := str(number))) and not stop.name:
            unnamed.append(name := filled(row, "id") or key)
            survey.stops[key] = stop._replace(name=name)
    survey.tell_of("unnamed", unnamed)


def _named_ends(
    survey: RawNetwork, stations: Table, routes: Table, roles: Roles, shapes: list[Any]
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


def _along(survey: RawNetwork, link: Link, line: Any) -> Link:
    """The link with the line's shape, whichever way round that was drawn."""
    first, *between, last = line.coords
    start = survey.stops[link.start].point or first
    is_forwards = survey.distance(start, first) <= survey.distance(start, last)
    return link._replace(shape=tuple(between if is_forwards else between[::-1]))
