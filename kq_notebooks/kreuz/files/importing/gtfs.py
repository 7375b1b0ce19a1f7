"""A timetable in GTFS. Two stations are joined where a trip calls at one after the other."""

import csv
import io
from array import array
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from math import nan
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.checks import fold, one_of
from ....core.errors import BadFile
from ....core.text import Text
from ....files.sheets import Row, tidy
from .options import Options
from .rows import point_at
from .sources import File
from .survey import Link, Stop, Survey, check_size, examples, words
from .vocabulary import rank_of

NEEDED = "stop_times.txt", "stops.txt", "trips.txt", "routes.txt"
MAX_ROWS, MAX_MEGABYTES = 20_000_000, 1_000
"""Of one file, unpacked."""
_LONGEST_ROW = 100_000
_KINDS = {0: "tram", 1: "metro", 2: "rail", 3: "bus", 4: "ferry", 5: "tram", 11: "bus", 12: "metro"}
_KINDS_BY_HUNDREDS = {1: "rail", 2: "bus", 3: "rail", 4: "metro", 5: "metro", 6: "metro", 7: "bus", 8: "bus"}
_KINDS_BY_HUNDREDS |= {9: "tram", 10: "ferry", 11: "plane", 12: "ferry", 15: "taxi"}
"""The extended route types, which most European feeds use."""

Feed = Mapping[str, File]


class _Calls(NamedTuple):
    """The rows of stop_times.txt, trip by trip. Trips and stations are numbers, and times are seconds."""

    trip: NDArray[np.int64]
    station: NDArray[np.int64]
    arrival: NDArray[np.float64]
    departure: NDArray[np.float64]


def read_feed(files: list[File], options: Options) -> Survey:
    feed = {file.path.name.lower(): file for file in files}
    if lacking := [name for name in NEEDED if name not in feed]:
        raise BadFile(words("bad.feed_lacks", files=lacking))
    if sum(file.path.name.lower() == NEEDED[0] for file in files) > 1:
        raise BadFile(words("bad.two_feeds"))
    survey = Survey(geographic=True, has_expresses=True)
    kinds = _chosen_routes(survey, feed, options.route_names)
    rows = _rows(feed["trips.txt"], "trip_id", "route_id")
    trips = {trip: kinds[route] for _, (trip, route) in rows if route in kinds}
    stations = _read_stops(survey, feed)
    calls = _read_calls(survey, feed["stop_times.txt"], trips, stations)
    survey.links = _hops(survey, calls, [kind or "" for kind in trips.values()])
    survey.tell("hops")
    if "transfers.txt" in feed:
        _add_walks(survey, feed["transfers.txt"], stations)
    survey.drop_lone_stops()
    return survey


def _rows(file: File, *needed: str, optional: tuple[str, ...] = ()) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each row's number and its cells in these columns. A feed is too large to be held as text."""
    name = file.path.name
    if file.count_lines(MAX_MEGABYTES) > MAX_ROWS:
        raise BadFile(words("bad.feed_rows", file=name, most=MAX_ROWS))
    with file.opened(MAX_MEGABYTES) as stream, io.TextIOWrapper(stream, "utf-8-sig", newline="") as text:
        reader = csv.reader(
            iter(partial(text.readline, _LONGEST_ROW), ""), skipinitialspace=True, strict=True
        )
        number = 0
        try:
            header = [heading.strip() for heading in next(reader, [])]
            if lacking := [column for column in needed if column not in header]:
                raise BadFile(words("bad.feed_columns", file=name, columns=lacking))
            width, number = len(header), 1
            pick = itemgetter(
                *(header.index(each) if each in header else width for each in needed + optional)
            )
            padding = [""] * (width + 1)
            for number, cells in enumerate(reader, 2):
                if len(cells) > width and any(cells[width:]):
                    raise _fault(file, number, Text("core.sheet.too_wide", cells=len(cells), columns=width))
                if any(cells):
                    yield number, pick(cells + padding)
        except UnicodeDecodeError:
            raise BadFile(words("bad.feed_encoding", file=name)) from None
        except csv.Error as error:
            raise _fault(file, number + 1, str(error)) from None


def _fault(file: File, row: int, fault: Text | str) -> BadFile:
    return BadFile(Text("core.sheet.fault", where=Row(file.path.name, row, {}).where, fault=fault))


def _chosen_routes(survey: Survey, feed: Feed, wanted: list[str]) -> dict[str, str | None]:
    """The kind of each route by its id, or None if it is not chosen: by a name, its id or its kind."""
    kinds: dict[str, str] = {}
    by_name: dict[str, set[str]] = {}
    by_other: dict[str, set[str]] = {}
    rows = _rows(
        feed["routes.txt"], "route_id", "route_type", optional=("route_short_name", "route_long_name")
    )
    for number, (route, code, short, long) in rows:
        check_size(number)
        kinds[route] = _kind(code.strip())
        by_name.setdefault(tidy(short) or tidy(long) or route, set()).add(route)
        for other in filter(None, (tidy(long), route, kinds[route])):
            by_other.setdefault(other, set()).add(route)
    survey.routes = sorted(by_name, key=lambda name: (len(name), fold(name)))
    known = by_other | by_name
    chosen = {route for name in wanted for route in known[one_of(name, known, words("what.route"))]}
    offer = {"n": len(survey.routes), "examples": examples(survey.routes)}
    if wanted:
        survey.tell("some_routes", chosen=examples(wanted), **offer)
    else:
        survey.tell("all_routes", kinds=sorted(set(kinds.values()) - {""}), **offer)
    return {route: kind if route in chosen or not wanted else None for route, kind in kinds.items()}


def _kind(route_type: str) -> str:
    code = int(route_type) if route_type.isdecimal() else -1
    return _KINDS.get(code) or _KINDS_BY_HUNDREDS.get(code // 100, "cable" if code > 0 else "")


def _read_stops(survey: Survey, feed: Feed) -> dict[str, int]:
    """For each stop's id, its station's place in ``survey.stops``, which are sorted."""
    parents, stops = {}, {}
    rows = _rows(
        feed["stops.txt"], "stop_id", optional=("stop_name", "stop_lat", "stop_lon", "parent_station")
    )
    for number, (stop, name, lat, lon, parent) in rows:
        check_size(number)
        row = Row("stops.txt", number, {"stop_lat": lat.strip(), "stop_lon": lon.strip()})
        with row.blamed():
            stops[stop] = Stop(
                tidy(name) or stop, point_at(row, {"lat": "stop_lat", "lon": "stop_lon"}, name)
            )
        parents[stop] = parent
    parents = {stop: parent if parent and parent in stops else stop for stop, parent in parents.items()}
    stations = {stop: parents[parents[stop]] for stop in stops}  # a boarding area's parent is a platform
    survey.stops = {station: stops[station] for station in sorted(set(stations.values()))}
    survey.tell_of(
        "platforms", sorted(stops[station].name for stop, station in stations.items() if stop != station)
    )
    places = {station: place for place, station in enumerate(survey.stops)}
    return {stop: places[station] for stop, station in stations.items()}


def _read_calls(
    survey: Survey, file: File, trips: Mapping[str, str | None], stations: Mapping[str, int]
) -> _Calls:
    """``trips`` has the kind of each that is chosen, and None for the others."""
    numbers = {trip: number for number, (trip, kind) in enumerate(trips.items()) if kind is not None}
    cells = array("d")
    unknown: Counter[str] = Counter()
    rows = _rows(file, "trip_id", "stop_id", "stop_sequence", optional=("arrival_time", "departure_time"))
    for number, (trip, stop, sequence, arrival, departure) in rows:
        if trip in numbers and stop in stations:
            try:
                times = _seconds(arrival or departure), _seconds(departure or arrival)
                cells.extend((numbers[trip], int(sequence), stations[stop], *times))
            except (ValueError, OverflowError):
                raise _fault(
                    file, number, words("bad.feed_call", given=[sequence, arrival, departure])
                ) from None
        elif trip not in trips or (stop and stop not in stations):  # a call without a stop serves an area
            unknown[stop if trip in trips else trip] += 1
            check_size(len(unknown))
    if unknown:
        survey.tell("unknown_ids", n=unknown.total(), examples=examples(sorted(unknown)))
    table = np.frombuffer(cells).reshape(-1, 5)
    order = np.lexsort((table[:, 1], table[:, 0]))
    trip_of, station_of = (table[order, column].astype(np.int64) for column in (0, 2))
    return _Calls(trip_of, station_of, table[order, 3], table[order, 4])


@lru_cache(maxsize=2**17)
def _seconds(time: str) -> float:
    """Hours go on past 24. Stops between those with fixed times may have none."""
    if not time.strip():
        return nan
    hours, minutes, seconds = map(int, time.split(":"))
    return 3600 * hours + 60 * minutes + seconds


def _hops(survey: Survey, calls: _Calls, kinds: list[str]) -> list[Link]:
    """A link for each pair of stations, with the mean time and the fastest kind of the trips between them."""
    keys = list(survey.stops)
    is_hop = (calls.trip[:-1] == calls.trip[1:]) & (calls.station[:-1] != calls.station[1:])
    here, there = calls.station[:-1][is_hop], calls.station[1:][is_hop]
    pairs, pair_of = np.unique(
        np.minimum(here, there) * len(keys) + np.maximum(here, there), return_inverse=True
    )
    check_size(len(pairs))
    links = [Link(keys[pair // len(keys)], keys[pair % len(keys)]) for pair in pairs]
    lengths = [survey.measured(link) for link in links]

    steps = np.zeros(len(is_hop))
    steps[is_hop] = np.array([length or 0 for length in lengths])[pair_of]
    seconds = _running_times(calls, steps)[is_hop]
    is_timed = seconds >= 0
    totals, timed = (
        np.bincount(pair_of, each, len(pairs)) for each in (np.where(is_timed, seconds, 0), is_timed)
    )

    ladder = sorted(set(kinds), key=lambda kind: (rank_of(kind) or 0, kind))
    fastest = np.zeros(len(pairs), np.int64)
    np.maximum.at(
        fastest, pair_of, np.array([ladder.index(kind) for kind in kinds], np.int64)[calls.trip[1:][is_hop]]
    )
    services = np.bincount(pair_of)
    return [
        link._replace(
            length=lengths[n],
            time=round(float(totals[n] / timed[n]), 1) if timed[n] else None,
            kind=ladder[fastest[n]],
            services=int(services[n]),
        )
        for n, link in enumerate(links)
    ]


def _running_times(calls: _Calls, steps: NDArray[np.float64]) -> NDArray[np.float64]:
    """From each call to the next. Where a call has no time, it is found by the distance covered."""
    is_timed = ~np.isnan(calls.arrival)
    if not is_timed.any():
        return np.full(len(steps), nan)
    along = np.concatenate([[0], np.cumsum(steps + 1e-3)])
    left, reached = (
        np.interp(along, along[is_timed], times[is_timed]) for times in (calls.departure, calls.arrival)
    )
    seconds: NDArray[np.float64] = np.where(is_timed, reached, left)[1:] - left[:-1]
    return seconds


def _add_walks(survey: Survey, file: File, stations: Mapping[str, int]) -> None:
    """Transfers count only where nothing else joins two parts of the network."""
    from networkx.utils import UnionFind

    keys, parts = list(survey.stops), UnionFind()
    for link in survey.links:
        parts.union(link.start, link.end)
    served, walks = set(parts), set()
    for _, (start, end, kind) in _rows(file, optional=("from_stop_id", "to_stop_id", "transfer_type")):
        if start in stations and end in stations and kind.strip() != "3":  # 3 forbids the transfer
            walks.add(Link(keys[stations[start]], keys[stations[end]], kind="walk"))
    added = []
    for walk in sorted(walks, key=lambda walk: (survey.measured(walk) or 0, walk[:2])):
        if walk.ends <= served and parts[walk.start] != parts[walk.end]:
            parts.union(walk.start, walk.end)
            added.append(walk._replace(length=survey.measured(walk)))
    survey.links += added
    survey.tell_of("walks", list(map(survey.title, added)))
