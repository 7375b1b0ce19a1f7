"""Making a board of a ``RawNetwork``: its names, positions, bends, land, squares and colours."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count, groupby, starmap
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.checks import fold
from ...core.errors import BadArgument, BadFile
from ...files.backgrounds import Outline
from ...files.rows import Row
from ..files.components import LAYOUTS, MAX_SQUARES, build_board
from ..rules.board import Board, Point
from ..rules.network import Colour, Section
from .columns import colour_named, rank_of
from .network import ImportOptions, Link, RawNetwork, examples, words
from .tidying import thin, tidy_network

_LONGEST_NAME = 60

_MOST_BENDS = 6
_MOST_RINGS = 60
_DIRECTIONS = np.exp(2j * np.pi * np.arange(12) / 12).view(float).reshape(-1, 2)

SMALL = 20
"""If all lengths are whole numbers up to this, they are the squares."""
LONGEST = 30
"""The most squares in a line that was scaled without being asked to."""
_GERMAN_SQUARES = 640
_SLOWEST_FIRST = Colour.GREEN, Colour.BLUE, Colour.RED


def board_of(network: RawNetwork, name: str, options: ImportOptions) -> Board:
    settle_axes(network, options)
    tidy_network(network)
    thin(network, options.hubs)
    _name_stations(network)
    points, named = positions_of(network), network.name
    sections = sections_of(network, options.per_square)
    axes = ("lon", "lat") if network.geographic else ("x", "y")
    bends = [
        (named(link.start), named(link.end), *point)
        for link in (network.links if points else ())
        for point in bends_of(link, points[link.start], points[link.end])
    ]
    tables = {
        "lines": _rows(name, LAYOUTS["lines"][0], [(named(a), named(b), *rest) for a, b, *rest in sections]),
        "stations": _rows(name, ("name", *axes), [(named(key), *point) for key, point in points.items()]),
        "bends": _rows(name, ("from", "to", *axes), bends),
    }
    if land := land_around(network.outline, list(points.values())):
        network.tell("outline", n=len(land))
    return build_board(name, tables, land)


def _rows(source: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> list[Row]:
    return [Row(source, None, dict(zip(columns, map(str, row), strict=True))) for row in rows]


def _name_stations(network: RawNetwork) -> None:
    """Make the names differ, and replace > and :, which have a meaning in moves."""
    allowed = {
        key: re.sub(r"-*[>:]+", "-", stop.name)[:_LONGEST_NAME].strip() for key, stop in network.stops.items()
    }
    network.tell_of("renamed", [name for key, name in allowed.items() if name != network.name(key)])
    reserved, given, numbered = set(map(fold, allowed.values())), set(), []
    for key, name in allowed.items():
        if fold(name) in given:
            name = next(each for n in count(2) if fold(each := f"{name} ({n})") not in reserved)
            numbered.append(name)
        given.add(fold(name))
        reserved.add(fold(name))
        network.stops[key] = network.stops[key]._replace(name=name)
    network.tell_of("numbered", numbered)


def settle_axes(network: RawNetwork, options: ImportOptions) -> None:
    """Decide which way x and y point, and whether they are degrees, as in OpenStreetMap's graphs."""
    if options.swap:
        _move_all(network, lambda x, y: (y, x))
    points = np.array([stop.point for stop in network.stops.values() if stop.point])
    if not len(points):
        return
    if options.swap and network.geographic and np.abs(points[:, 1]).max() > 90:
        raise BadArgument(words("bad.swap"))
    if options.flip or network.y_is_down:
        _move_all(network, lambda x, y: (x, -y))
    elif not network.geographic and not options.headings("x", "y"):
        is_fine = (points.round(2) != points).mean() > 0.5
        is_far_from_zero = np.abs(points).min(axis=0).max() > 5
        network.geographic = bool(is_fine and is_far_from_zero and (np.abs(points) <= (180, 90)).all())
        network.tell("axes.degrees" if network.geographic else "axes.flat")


def _move_all(network: RawNetwork, moved: Callable[[float, float], Point]) -> None:
    network.stops = {
        key: stop._replace(point=stop.point and moved(*stop.point)) for key, stop in network.stops.items()
    }
    network.links = [link._replace(shape=tuple(starmap(moved, link.shape))) for link in network.links]
    network.outline = tuple(tuple(starmap(moved, ring)) for ring in network.outline)


def positions_of(network: RawNetwork) -> dict[str, Point]:
    """A different position for each stop, or none at all if most stops lack theirs."""
    import networkx as nx

    known = {key: stop.point for key, stop in network.stops.items() if stop.point}
    if len(known) < len(network.stops) / 2 or len(set(known.values())) < max(2, len(known) / 2):
        network.tell("no_positions")
        return {}
    graph = network.graph()
    network.tell_of("placed", [network.name(key) for key in network.stops if key not in known])
    wanted = _between_neighbours(graph, known)
    gaps = [math.dist(wanted[link.start], wanted[link.end]) for link in network.links]
    step = median(gap for gap in gaps if gap > 1e-6 * max(gaps))
    taken: dict[Point, str] = {}
    for key, point in known.items():
        taken.setdefault(point, key)
    placed = {key: point for point, key in taken.items()}
    network.tell_of("moved", [network.name(key) for key in known if key not in placed])
    for neighbour, key in nx.bfs_edges(graph, next(iter(placed))):
        if key not in placed:
            others = np.array(list(placed.values()))
            if np.hypot(*(others - wanted[key]).T).min() > step / 10:
                placed[key] = wanted[key]
            else:
                centre, radius = (known[key], step / 2) if key in known else (placed[neighbour], step)
                placed[key] = _freest(centre + radius * _DIRECTIONS, others, network.geographic)
    return placed


def _between_neighbours(graph: Any, known: dict[str, Point]) -> dict[str, Point]:
    """Place each stop without a position at the mean of its neighbours, by one linear equation each."""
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
    """The largest pieces of land, simplified, and cut off where they would make the network look small."""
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


def sections_of(network: RawNetwork, per_square: float | None) -> list[Section]:
    """The squares and colours of all lines. The sections name the stations by their keys."""
    per_square, most = _scale(network, per_square)
    sections = []
    for link, colour in zip(network.links, _colours(network), strict=True):
        parts = link.sections or [(colour, link.length or 0)]
        for same, run in groupby(parts, key=lambda part: part[0]):
            squares = int(sum(length for _, length in run) / per_square + 0.5)
            sections.append(Section(link.start, link.end, same, min(max(squares, 1), most)))
    if sum(section.squares for section in sections) > MAX_SQUARES:
        raise BadFile(words("bad.many_squares", most=MAX_SQUARES))
    return sections


def _scale(network: RawNetwork, per_square: float | None) -> tuple[float, int]:
    """The length that one square stands for, and the most squares in a line."""
    lengths = [float(link.length or 0) for link in network.links]
    if per_square:
        network.tell("lengths.scaled", per_square=_rounded(per_square))
        return per_square, MAX_SQUARES + 1
    if all(length.is_integer() for length in lengths) and (network.in_squares or max(lengths) <= SMALL):
        network.tell("lengths.squares")
        return 1, MAX_SQUARES + 1
    # The middling line gets as many squares as in Germany, or fewer on a board with many lines.
    squares = min(max(_GERMAN_SQUARES / len(lengths), 3), 5)
    per_square = float(f"{median(list(filter(None, lengths)) or [1]) / squares:.2g}")
    network.tell("lengths.scaled", per_square=_rounded(per_square))
    if cut := [
        network.title(link) for link in network.links if (link.length or 0) / per_square >= LONGEST + 0.5
    ]:
        network.tell("lengths.cut", n=len(cut), examples=examples(cut), most=LONGEST)
    return per_square, LONGEST


def _rounded(number: float) -> str:
    """A number as it would be typed for the option."""
    return f"{number:.12g}"


def _colours(network: RawNetwork) -> list[Colour]:
    """Each link's colour, by the first of these that most have: colours, speeds, kinds, lengths."""
    links = network.links
    kinds = Counter(link.kind for link in links if link.kind)
    if kinds.total() > len(links) / 2 and all(map(colour_named, kinds)):
        network.tell("colours.given")
        return _with_gaps_filled(network, [colour_named(link.kind) for link in links])
    speeds = [
        link.speed or (link.length / link.time if link.length and link.time else None) for link in links
    ]
    if colours := _graded([speed and float(f"{speed:.3g}") for speed in speeds]):
        network.tell("colours.by_speed")
        return _with_gaps_filled(network, colours)
    if colours := _graded([rank_of(link.kind) for link in links]):
        by_kind = {link.kind: colour for link, colour in zip(links, colours, strict=True) if colour}
        named = {each: examples(kind for kind in by_kind if by_kind[kind] is each) for each in Colour}
        listed = [
            words("colours.kind", colour=each.word, kinds=named[each]) for each in Colour if named[each]
        ]
        network.tell("colours.by_kind", kinds=listed)
        return _with_gaps_filled(network, colours)
    if len(kinds) > 1:
        network.tell(
            "colours.no_speeds", examples=examples(sorted(kinds, key=lambda kind: bool(colour_named(kind))))
        )
    network.tell("colours.by_length")
    lines_at = Counter(stop for link in links for stop in link[:2])
    order = sorted(links, key=lambda link: (link.length, lines_at[link.start] + lines_at[link.end]))
    thirds = {link.ends: _third((place + 0.5) / len(links)) for place, link in enumerate(order)}
    return [thirds[link.ends] for link in links]


def _graded(values: Sequence[float | None]) -> list[Colour | None]:
    """Red for the highest third of the values and green for the lowest, with equals alike.

    The list is empty if too few values are known, or all are equal.
    """
    known = sorted(value for value in values if value is not None)
    distinct = sorted(set(known))
    if len(known) < len(values) / 2 or len(distinct) < 2:
        return []
    scale = distinct if len(distinct) <= len(Colour) else known
    grades = {
        value: _third((bisect_left(scale, value) + bisect_right(scale, value)) / 2 / len(scale))
        for value in distinct
    }
    return [None if value is None else grades[value] for value in values]


def _third(share: float) -> Colour:
    return _SLOWEST_FIRST[int(3 * share)]


def _with_gaps_filled(network: RawNetwork, colours: list[Colour | None]) -> list[Colour]:
    unknown = [network.title(link) for link, colour in zip(network.links, colours, strict=True) if not colour]
    network.tell_of("colours.unknown", unknown)
    return [colour or Colour.BLUE for colour in colours]
