"""What the map shows: a place for every station, the bends of the lines, and the land."""

import math
from collections.abc import Callable
from itertools import starmap
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....core.errors import BadArgument
from ....files.outlines import Outline
from ...rules.board import Point
from .options import Options
from .survey import Link, RawNetwork, words

_MOST_BENDS = 6
_MOST_RINGS = 60
_DIRECTIONS = np.exp(2j * np.pi * np.arange(12) / 12).view(float).reshape(-1, 2)


def settle_axes(survey: RawNetwork, options: Options) -> None:
    """Whether x and y are degrees after all, as in OpenStreetMap's graphs, and which way they point."""
    if options.swap:
        _move_all(survey, lambda x, y: (y, x))
    points = np.array([stop.point for stop in survey.stops.values() if stop.point])
    if not len(points):
        return
    if options.swap and survey.geographic and np.abs(points[:, 1]).max() > 90:
        raise BadArgument(words("bad.swap"))
    if options.flip or survey.y_is_down:
        _move_all(survey, lambda x, y: (x, -y))
    elif not survey.geographic and not options.headings("x", "y"):
        is_fine = (points.round(2) != points).mean() > 0.5
        is_far_from_zero = np.abs(points).min(axis=0).max() > 5
        survey.geographic = bool(is_fine and is_far_from_zero and (np.abs(points) <= (180, 90)).all())
        survey.tell("axes.degrees" if survey.geographic else "axes.flat")


def _move_all(survey: RawNetwork, moved: Callable[[float, float], Point]) -> None:
    survey.stops = {
        key: stop._replace(point=stop.point and moved(*stop.point)) for key, stop in survey.stops.items()
    }
    survey.links = [link._replace(shape=tuple(starmap(moved, link.shape))) for link in survey.links]
    survey.outline = tuple(tuple(starmap(moved, ring)) for ring in survey.outline)


def positions_of(survey: RawNetwork) -> dict[str, Point]:
    """A different one for each stop, or none at all if most lack theirs."""
    import networkx as nx

    known = {key: stop.point for key, stop in survey.stops.items() if stop.point}
    if len(known) < len(survey.stops) / 2 or len(set(known.values())) < max(2, len(known) / 2):
        survey.tell("no_positions")
        return {}
    graph = survey.graph()
    survey.tell_of("placed", [survey.name(key) for key in survey.stops if key not in known])
    wanted = _between_neighbours(graph, known)
    gaps = [math.dist(wanted[link.start], wanted[link.end]) for link in survey.links]
    step = median(gap for gap in gaps if gap > 1e-6 * max(gaps))
    taken: dict[Point, str] = {}
    for key, point in known.items():
        taken.setdefault(point, key)
    placed = {key: point for point, key in taken.items()}
    survey.tell_of("moved", [survey.name(key) for key in known if key not in placed])
    for neighbour, key in nx.bfs_edges(graph, next(iter(placed))):
        if key not in placed:
            others = np.array(list(placed.values()))
            if np.hypot(*(others - wanted[key]).T).min() > step / 10:
                placed[key] = wanted[key]
            else:
                centre, radius = (known[key], step / 2) if key in known else (placed[neighbour], step)
                placed[key] = _freest(centre + radius * _DIRECTIONS, others, survey.geographic)
    return placed


def _between_neighbours(graph: Any, known: dict[str, Point]) -> dict[str, Point]:
    """Each stop without a position lies at the mean of its neighbours: one linear equation for each."""
    import networkx as nx

    lacking = [key for key in graph if key not in known]
    if not lacking:
        return known
    equations = nx.laplacian_matrix(graph, [*lacking, *known], weight=None).toarray()[: len(lacking)]
    among, outside = np.hsplit(equations, [len(lacking)])
    solved = np.linalg.solve(among, -outside @ np.array(list(known.values())))
    return known | {key: (x, y) for key, (x, y) in zip(lacking, solved.tolist(), strict=True)}


def _freest(spots: NDArray[np.float64], others: NDArray[np.float64], geographic: bool) -> Point:
    spots = spots.clip((-180, -90), (180, 90)) if geographic else spots
    room = np.linalg.norm(spots[:, None] - others, axis=2)  # (spots, others)
    x, y = spots[(1 / (room + 1e-12) ** 2).sum(axis=1).argmin()].tolist()
    return x, y


def bends_of(link: Link, start: Point, end: Point) -> list[Point]:
    """The few points of its shape that one would notice, without those that would kink it at a station."""
    if not link.shape:
        return []
    import shapely

    line = shapely.LineString([start, *link.shape, end])
    tolerance = line.length / 16
    while len(points := line.simplify(tolerance, preserve_topology=False).coords[1:-1]) > _MOST_BENDS:
        tolerance *= 1.5
    return [
        point for point in points if min(math.dist(point, start), math.dist(point, end)) > line.length / 8
    ]


def land_around(outline: Outline, points: list[Point]) -> Outline:
    """The largest pieces, simplified, and cut off where they would make the network look small."""
    if not outline or not points:
        return ()
    import shapely

    network = shapely.MultiPoint(points).envelope
    span = max(np.ptp(points, axis=0))
    frame = network.buffer(span / 4).envelope
    lands = shapely.intersection(shapely.make_valid([shapely.Polygon(ring) for ring in outline]), frame)
    pieces = shapely.get_parts(shapely.get_parts(shapely.simplify(lands, span / 500)))
    largest = sorted((piece for piece in pieces if piece.area), key=lambda piece: -piece.area)[:_MOST_RINGS]
    return tuple(tuple(piece.exterior.coords) for piece in largest)
