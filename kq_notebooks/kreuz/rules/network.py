"""The railway: stations, the lines between them, and the places where a train can stand."""

import heapq
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import cycle, pairwise
from types import MappingProxyType
from typing import NamedTuple

from ...core.checks import instance, one_of
from ...core.errors import BadArgument
from ...core.text import Text

TOP_SPEED = 3


class Colour(StrEnum):
    RED = "red"
    BLUE = "blue"
    GREEN = "green"

    @cached_property
    def speed(self) -> int:
        return {"red": 3, "blue": 2, "green": 1}[self]

    @property
    def word(self) -> Text:
        return Text(f"kreuz.line.{self}")


class Section(NamedTuple):
    """A stretch of one colour: a row of ``lines.csv``."""

    start: str
    end: str
    colour: Colour
    squares: int


class Place(NamedTuple):
    """Where a train's nose is, and which way it faces."""

    behind: str
    """The station last left; empty for a train still in its origin."""
    ahead: str
    """The station it is heading for, or standing in."""
    square: int = 0
    """Counted from ``behind``; 0 in the station ``ahead``."""

    @property
    def station(self) -> str | None:
        """The station it stands in, if any."""
        return None if self.square else self.ahead

    @property
    def last_station(self) -> str:
        """The one it stands in, or has last left."""
        return self.behind if self.square else self.ahead

    @property
    def words(self) -> Text:
        if not self.square:
            return Text("kreuz.place.station", station=self.ahead)
        return Text("kreuz.place.line", square=self.square, behind=self.behind, ahead=self.ahead)

    def __str__(self) -> str:
        line = f"{self.behind}>{self.ahead}" if self.behind else self.ahead
        return f"{line}:{self.square}" if self.square else line


class Track:
    """One direction of a line. Its places and speeds end with the station, which limits nothing."""

    def __init__(self, start: str, end: str, colours: Iterable[Colour]) -> None:
        self.start, self.end = start, end
        self.colours = tuple(colours)
        self.places = (*(Place(start, end, n + 1) for n in range(len(self.colours))), Place(start, end))
        self.speeds = (*(colour.speed for colour in self.colours), TOP_SPEED)


class Network:
    """Lines by their ends as printed, tracks by their ends in either direction, and the ways over them.

    Its tables are read-only, because all games on a board share them, and bots can reach them.
    """

    def __init__(self, sections: Iterable[Section]) -> None:
        self._sections = tuple(sections)
        painted: dict[tuple[str, str], list[Colour]] = {}
        for start, end, colour, squares in self._sections:
            painted.setdefault((start, end), []).extend([colour] * squares)
        lines = {ends: tuple(colours) for ends, colours in painted.items()}
        tracks: dict[tuple[str, str], Track] = {}
        leaving: dict[str, list[Track]] = {}
        for (start, end), colours in lines.items():
            for track in Track(start, end, colours), Track(end, start, reversed(colours)):
                tracks[track.start, track.end] = track
                leaving.setdefault(track.start, []).append(track)
        self.lines = MappingProxyType(lines)
        self.tracks = MappingProxyType(tracks)
        self.leaving = MappingProxyType({station: tuple(its) for station, its in leaving.items()})
        self.stations = tuple(sorted(leaving))
        self._distances: dict[str, Mapping[str, int]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return network_of, (self._sections,)

    @cached_property
    def places(self) -> tuple[Place, ...]:
        origins = (Place("", station) for station in self.stations)
        return (*origins, *(place for track in self.tracks.values() for place in track.places))

    def marks(self, places: Iterable[Place]) -> int:
        """A set of places as bits, for a quick test of overlap. On a huge board, places share bits."""
        bits, marks = self._bits, 0
        for place in places:
            marks |= bits[place]
        return marks

    @cached_property
    def _bits(self) -> dict[Place, int]:
        return dict(zip(self.places, cycle(1 << n for n in range(2048))))

    def station(self, name: object) -> str:
        return one_of(name, self.leaving, Text("kreuz.what.station"))

    def track(self, start: object, end: object) -> Track:
        start, end = self.station(start), self.station(end)
        if (start, end) not in self.tracks:
            others = [track.end for track in self.leaving[start]]
            raise BadArgument(Text("kreuz.bad.no_line", start=start, end=end, others=others))
        return self.tracks[start, end]

    def place(self, given: object) -> Place:
        """The place written as ``München``, ``Augsburg>München:3`` or ``Augsburg>München``."""
        text = str(given) if isinstance(given, Place) else instance(given, str, "at")
        line, colon, square = (part.strip() for part in text.partition(":"))
        ends = line.split(">")
        if len(ends) > 2 or (colon and (len(ends) == 1 or not square.isdecimal() or len(square) > 9)):
            raise BadArgument(Text("kreuz.bad.place", given=text))
        if len(ends) == 1:
            return Place("", self.station(line))
        track = self.track(*(end.strip() for end in ends))
        if colon and not 1 <= int(square) <= len(track.colours):
            facts = {"start": track.start, "end": track.end, "last": len(track.colours)}
            raise BadArgument(Text("kreuz.bad.square", given=square, **facts))
        return Place(track.start, track.end, int(square or 0))

    def colour(self, place: Place) -> Colour | None:
        """A square's colour. A train in a station keeps the one it came in by; in its origin it has none."""
        return self.tracks[place.behind, place.ahead].colours[place.square - 1] if place.behind else None

    @cached_property
    def standing_speed(self) -> Mapping[Place, int]:
        """The multiplier that each place allows a train that starts from it."""
        return MappingProxyType({place: (self.colour(place) or Colour.RED).speed for place in self.places})

    def speed(self, place: Place) -> int:
        """The multiplier at which this place may be entered."""
        return self.tracks[place.behind, place.ahead].speeds[place.square - 1]

    def onward(self, place: Place) -> list[Place]:
        """The places one square further on, without reversing."""
        if place.square:
            return [self.tracks[place.behind, place.ahead].places[place.square]]
        return [track.places[0] for track in self.leaving[place.ahead] if track.end != place.behind]

    def turned(self, place: Place) -> Place | None:
        """The first square back, for a train that can reverse here: in a station, but not its origin."""
        return Place(place.ahead, place.behind, 1) if place.behind and not place.square else None

    def opposite(self, square: Place) -> Place:
        """The same square of the open line, facing the other way."""
        return self.tracks[square.ahead, square.behind].places[-1 - square.square]

    def square(self, place: Place) -> Place:
        """The printed square or station under a place, the same for either direction."""
        if not place.square:
            return Place("", place.ahead)
        return place if (place.behind, place.ahead) in self.lines else self.opposite(place)

    def way(self, start: Place, stations: Iterable[str]) -> tuple[Place, ...]:
        """``start``, and every place from there along these stations. The first is ``start.ahead``."""
        run_in = self.tracks[start.behind, start.ahead].places[start.square :] if start.square else ()
        return (start, *run_in, *(place for ends in pairwise(stations) for place in self.track(*ends).places))

    def squares_to(self, place: Place, station: str) -> int:
        """The fewest squares from a place to a station, reversing wherever that is shorter."""
        behind, ahead, square = place
        distance = (self._distances.get(station) or self.distances(station)).get(ahead)
        if distance is None:
            raise BadArgument(Text("kreuz.bad.unreachable", start=ahead, end=station))
        return distance + len(self.tracks[behind, ahead].places) - square if square else distance

    def squares_through(self, place: Place, stops: Iterable[str]) -> int:
        """The same by way of these stations, in order."""
        squares = 0
        for stop in stops:
            squares += self.squares_to(place, stop)
            place = Place("", stop)
        return squares

    def shortest_route(self, start: str, stops: Iterable[str]) -> tuple[str, ...]:
        """All the stations, ``start`` included, on a way of fewest squares through the stops."""
        route = [start]
        for stop in stops:
            while route[-1] != stop:
                route.append(self.towards(route[-1], stop).end)
        return tuple(route)

    def towards(self, station: str, stop: str) -> Track:
        """The track by which the way of fewest squares leaves a station."""
        distances = self.distances(stop)
        return next(
            track
            for track in self.leaving[station]
            if len(track.places) + distances[track.end] == distances[station]
        )

    def far_ends(self) -> tuple[str, str]:
        """Two stations that lie right across the board from each other."""

        def furthest(station: str) -> str:
            distances = self.distances(station)
            return max(distances, key=distances.__getitem__)

        edge = furthest(self.stations[0])
        return edge, furthest(edge)

    def distances(self, station: str) -> Mapping[str, int]:
        """The fewest squares to every station that can be reached. The rules must not wait for networkx."""
        if station not in self._distances:
            found: dict[str, int] = {}
            queue = [(0, station)]
            while queue:
                distance, here = heapq.heappop(queue)
                if here not in found:
                    found[here] = distance
                    for track in self.leaving[here]:
                        if track.end not in found:
                            heapq.heappush(queue, (distance + len(track.places), track.end))
            self._distances[station] = MappingProxyType(found)  # only when whole: other threads read it
        return self._distances[station]


@lru_cache(maxsize=32)
def network_of(sections: tuple[Section, ...]) -> Network:
    """Equal boards share one network, and so everything that is cached for it."""
    return Network(sections)
