"""The network as a source describes it, in whichever format, and the keywords of an import."""

import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...core.checks import instance, sequence, shown, whole_number
from ...core.errors import BadArgument, BadFile
from ...core.text import Messages, Text
from ...files.backgrounds import Outline
from ..files.components import MAX_STATIONS
from ..rules.board import Point
from ..rules.network import Colour

MAX_LINKS = 200_000
"""The most links in a source, and also the most stops."""
SAME_STATION_KM = 0.3
"""How far apart the stops of one station may lie."""
_KM_PER_DEGREE = 111.2
_EXAMPLES = 3


words = Messages("kreuz.importing")

ROLES = "start", "end", "length", "time", "speed", "kind"
"""What a column of the connections can hold."""
STATION_ROLES = "name", "lat", "lon", "x", "y"


def examples(items: Iterable[object]) -> list[object]:
    """The first few distinct items, for a line of the report."""
    distinct = list(dict.fromkeys(items))
    return distinct if len(distinct) <= _EXAMPLES else [*distinct[:_EXAMPLES], "…"]


def check_size(count: int) -> None:
    if count > MAX_LINKS:
        raise BadFile(words("bad.too_many", most=MAX_LINKS))


class Stop(NamedTuple):
    name: str
    """It is empty for a mere point on the way."""
    point: Point | None = None


class Link(NamedTuple):
    """A connection between the stops with these keys."""

    start: str
    end: str
    length: float | None = None
    time: float | None = None
    speed: float | None = None
    kind: str = ""
    """The kind of route, such as "bus" or "red"."""
    shape: tuple[Point, ...] = ()
    """The points between its ends."""
    sections: tuple[tuple[Colour, float], ...] = ()
    """Colours with their lengths, if the source is written as our boards are."""
    services: int = 1
    """How many of the source's rows or trips run here."""

    @property
    def ends(self) -> frozenset[str]:
        return frozenset((self.start, self.end))

    def part(self, share: float) -> "Link":
        """The link with this share of its length and its time."""
        return self._replace(length=self.length and self.length * share, time=self.time and self.time * share)

    def leaving(self, stop: str) -> "Link":
        """The same link, as seen from this end."""
        if stop == self.start:
            return self
        return self._replace(
            start=self.end, end=self.start, shape=self.shape[::-1], sections=self.sections[::-1]
        )


@dataclass
class RawNetwork:
    """Stops and links on their way to being a board, with the report on what was decided."""

    stops: dict[str, Stop] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    geographic: bool = False
    y_is_down: bool = False
    """Whether the source's format counts y downwards."""
    outline: Outline = ()
    in_squares: bool = False
    """Whether the source calls its lengths squares."""
    expresses: set[frozenset[str]] | None = None
    """For a timetable, the ends of the links that are known to pass other stops on their way."""
    report: list[Text] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    guess: dict[str, str] = field(default_factory=dict)
    routes: list[str] = field(default_factory=list)

    def tell(self, key: str, /, **facts: object) -> None:
        self.report.append(words(key, **facts))

    def tell_of(self, key: str, items: list[Any]) -> None:
        """Report all the cases of a kind in one line, if there are any."""
        if items:
            self.tell(key, n=len(items), examples=examples(items))

    def name(self, stop: str) -> str:
        return self.stops[stop].name or stop

    def title(self, link: Link) -> str:
        return f"{self.name(link.start)} – {self.name(link.end)}"

    def distance(self, a: Point, b: Point) -> float:
        """The distance between two points, in kilometres if they are degrees."""
        if not self.geographic:
            return math.dist(a, b)
        east = (b[0] - a[0]) * math.cos(math.radians((a[1] + b[1]) / 2))
        return _KM_PER_DEGREE * math.hypot(east, b[1] - a[1])

    def measured(self, link: Link) -> float | None:
        """The link's length on the map, if that shows both ends."""
        start, end = self.stops[link.start].point, self.stops[link.end].point
        if start is None or end is None:
            return None
        return sum(self.distance(a, b) for a, b in pairwise((start, *link.shape, end)))

    def graph(self) -> Any:
        """The network as a networkx graph. Each edge has its ``link`` and that one's ``length``."""
        import networkx as nx

        graph = nx.Graph()
        graph.add_edges_from(
            (link.start, link.end, {"link": link, "length": link.length}) for link in self.links
        )
        return graph

    def keep(self, links: Iterable[Link]) -> None:
        """Keep only these links, and only the stops at their ends."""
        self.links = list(links)
        used = {stop for link in self.links for stop in (link.start, link.end)}
        self.stops = {key: stop for key, stop in self.stops.items() if key in used}

    def drop_lone_stops(self) -> None:
        before = self.stops
        self.keep(self.links)
        self.tell_of(
            "alone", [stop.name for key, stop in before.items() if stop.name and key not in self.stops]
        )

    def chained(self, legs: list[Link]) -> Link:
        """One link for several in a row. Its speed and its kind are those of the longest."""
        shape = list(legs[0].shape)
        for leg in legs[1:]:
            shape += filter(None, (self.stops[leg.start].point, *leg.shape))
        return max(legs, key=lambda leg: leg.length or 0)._replace(
            start=legs[0].start,
            end=legs[-1].end,
            length=_total([leg.length for leg in legs]),
            time=_total([leg.time for leg in legs]),
            shape=tuple(shape),
            sections=tuple(section for leg in legs for section in leg.sections),
        )


def _total(parts: list[float | None]) -> float | None:
    return None if None in parts else sum(filter(None, parts))


@dataclass(frozen=True)
class ImportOptions:
    """The keywords of ``import_board``, which explains them."""

    start: str | None = None
    end: str | None = None
    length: str | None = None
    time: str | None = None
    speed: str | None = None
    kind: str | None = None
    stations: str | os.PathLike[str] | None = None
    name: str | None = None
    lat: str | None = None
    lon: str | None = None
    x: str | None = None
    y: str | None = None
    flip: bool = False
    swap: bool = False
    routes: str | Sequence[str] | None = None
    hubs: int | None = None
    per_square: float | None = None

    def __post_init__(self) -> None:
        instance(self.flip, bool, "flip")
        instance(self.swap, bool, "swap")
        for role, heading in self.headings(*ROLES, *STATION_ROLES).items():
            instance(heading, str, role)
        if self.hubs is not None:
            whole_number(self.hubs, "hubs", 2, MAX_STATIONS)
        length = self.per_square
        if length is not None and not (isinstance(length, Real) and 1e-9 <= length < math.inf):
            raise BadArgument(words("bad.per_square", given=shown(length)))

    def headings(self, *roles: str) -> dict[str, str]:
        """The headings that the user has named for these roles. An empty one means no column."""
        return {role: heading for role in roles if (heading := getattr(self, role)) is not None}

    @property
    def route_names(self) -> list[str]:
        if isinstance(self.routes, str):
            return [self.routes]
        return [] if self.routes is None else list(map(str, sequence(self.routes, "routes")))


class Polyline:
    """A drawn line, which may pass one place several times. Places on it are distances from its start."""

    def __init__(self, points: ArrayLike) -> None:
        corners = np.asarray(points, float) @ (1, 1j)
        self._corners = corners[np.append(True, np.diff(corners) != 0)]
        self._steps = np.diff(self._corners)
        self._along = np.append(0, np.abs(self._steps).cumsum())
        self.length = float(self._along[-1])

    def passes(self, point: Point, slack: float) -> list[float]:
        """Each place where it comes closest to the point, or within ``slack`` of that, and leaves again.

        shapely's ``project`` gives only one, which is too few for a ring or a line drawn out and back.
        """
        offsets = complex(*point) - self._corners[:-1]
        shares = (offsets / self._steps).real.clip(0, 1)  # of each step, up to its nearest point
        distances = np.abs(offsets - shares * self._steps)
        was_approaching = np.append(True, shares[:-1] == 1)
        is_nearest = (shares < 1) & ((shares > 0) | was_approaching)
        is_nearest[-1] |= shares[-1] == 1
        places = self._along[:-1] + shares * np.abs(self._steps)
        return list(map(float, places[is_nearest & (distances <= distances.min() + slack)]))

    def between(self, begin: float, end: float) -> list[Point]:
        """The points from one place to a later one, both included."""
        places = [begin, *self._along[(begin < self._along) & (self._along < end)], end]
        return [(point.real, point.imag) for point in np.interp(places, self._along, self._corners).tolist()]
