"""From a survey to a board, step by step."""

import re
from collections.abc import Sequence
from itertools import count

from ....core.checks import fold
from ....files.sheets import Row
from ...rules.board import Board
from ..components import LAYOUTS, build_board
from .options import Options
from .painting import sections_of
from .placing import bends_of, land_around, positions_of, settle_axes
from .survey import RawNetwork
from .thinning import thin
from .tidying import tidy_network

_LONGEST_NAME = 60


def board_of(survey: RawNetwork, name: str, options: Options) -> Board:
    settle_axes(survey, options)
    tidy_network(survey)
    thin(survey, options.hubs)
    _name_stations(survey)
    points, named = positions_of(survey), survey.name
    sections = sections_of(survey, options.per_square)
    axes = ("lon", "lat") if survey.geographic else ("x", "y")
    bends = [
        (named(link.start), named(link.end), *point)
        for link in (survey.links if points else ())
        for point in bends_of(link, points[link.start], points[link.end])
    ]
    tables = {
        "lines": _rows(name, LAYOUTS["lines"][0], [(named(a), named(b), *rest) for a, b, *rest in sections]),
        "stations": _rows(name, ("name", *axes), [(named(key), *point) for key, point in points.items()]),
        "bends": _rows(name, ("from", "to", *axes), bends),
    }
    if land := land_around(survey.outline, list(points.values())):
        survey.tell("outline", n=len(land))
    return build_board(name, tables, land)


def _rows(source: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> list[Row]:
    return [Row(source, None, dict(zip(columns, map(str, row), strict=True))) for row in rows]


def _name_stations(survey: RawNetwork) -> None:
    """Names must differ, and > and : have a meaning in moves."""
    allowed = {
        key: re.sub(r"-*[>:]+", "-", stop.name)[:_LONGEST_NAME].strip() for key, stop in survey.stops.items()
    }
    survey.tell_of("renamed", [name for key, name in allowed.items() if name != survey.name(key)])
    reserved, given, numbered = set(map(fold, allowed.values())), set(), []
    for key, name in allowed.items():
        if fold(name) in given:
            name = next(each for n in count(2) if fold(each := f"{name} ({n})") not in reserved)
            numbered.append(name)
        given.add(fold(name))
        reserved.add(fold(name))
        survey.stops[key] = survey.stops[key]._replace(name=name)
    survey.tell_of("numbered", numbered)
