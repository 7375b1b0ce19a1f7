"""A timetable in GTFS. Two stations are joined where a trip calls at one after the other."""

import re
from array import array
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from math import nan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.checks import fold, one_of
from ...core.errors import KqError
from ...files.rows import Row, tidy
from .columns import rank_of
from .feeds import Feed, passing
from .network import SAME_STATION_KM, ImportOptions, Link, RawNetwork, Stop, check_size, examples, words
from .tables import point_at

_KINDS = {0: "tram", 1: "metro", 2: "rail", 3: "bus", 4: "ferry", 5: "tram", 11: "bus", 12: "metro"}
_KINDS_BY_HUNDREDS = {1: "rail", 2: "bus", 3: "rail", 4: "metro", 5: "metro", 6: "metro", 7: "bus", 8: "bus"}
_KINDS_BY_HUNDREDS |= {9: "tram", 10: "ferry", 11: "plane", 12: "ferry", 15: "taxi"}
"""The extended route types, which most European feeds use."""
_TRAINS = {101: "highspeed", 106: "regional", 109: "suburban", 300: "suburban"}
_TRAINS |= dict.fromkeys((102, 103, 105, 114), "intercity")
"""Those extended types that tell trains apart."""
_GERMAN_TRAINS = {"highspeed": "ICE", "intercity": "IC", "suburban": "S-Bahn"}
_KM_PER_SECOND, _ROUNDING_SECONDS = 0.3, 120
"""No vehicle is faster than this, even if its times are rounded by so many seconds."""
_PLATFORM = re.compile(r"(?i)[\s,(/-]+((gleis|gl\.|(bahn|bus)?steig|platform|track|voie|spoor)\s*\w*)?$")


class _Calls(NamedTuple):
    """The rows of stop_times.txt, trip by trip. Trips and stations are numbers, and times are seconds."""

    trip: NDArray[np.int64]
    station: NDArray[np.int64]
    arrival: NDArray[np.float64]
    departure: NDArray[np.float64]


def read_feed(feed: Feed, options: ImportOptions) -> RawNetwork:
    network = RawNetwork(geographic=True, expresses=set())
    kinds = _chosen_routes(network, feed, options.route_names)
    rows = feed.entries(network, "trips.txt", "trip_id", "route_id", optional=("shape_id",))
    trips = {trip: (route, shape) for _, (trip, route, shape) in rows if route in kinds}
    trip_kinds = {trip: kinds[route] for trip, (route, _) in trips.items()}
    stations = _read_stops(network, feed)
    calls = _read_calls(network, feed, trip_kinds, stations)

    trip_ids, station_ids = list(trips), list(network.stops)
    running = {trip_ids[n] for n in np.unique(calls.trip)}
    used = {
        "routes.txt": {trips[trip][0] for trip in running},
        "trips.txt": running,
        "stop_times.txt": {trip for trip, kind in trip_kinds.items() if kind is not None},
        "stops.txt": {station_ids[n] for n in np.unique(calls.station)},
    }
    feed.settle_faults(network, used)

    ridden = [kind or "" for kind in trip_kinds.values()]
    hops = _hops(network, calls, ridden)
    if _forget_impossible_points(network, list(hops)):
        hops = _hops(network, calls, ridden)
    network.links = list(hops)
    network.tell("hops")
    if "shapes.txt" in feed.files:
        shapes = {link: trips[trip_ids[trip]][1] for link, trip in hops.items()}
        network.expresses = {link.ends for link in passing(network, feed, shapes)}
    if "transfers.txt" in feed.files:
        _add_walks(network, feed, stations)
    network.drop_lone_stops()
    return network


def _chosen_routes(network: RawNetwork, feed: Feed, wanted: list[str]) -> dict[str, str | None]:
    """The kind of each route by its id, or None if it is not chosen: by a name, its id or its kind."""
    kinds: dict[str, str] = {}
    by_name: dict[str, set[str]] = {}
    by_other: dict[str, set[str]] = {}
    names = "route_short_name", "route_long_name"
    for number, (route, code, short, long) in feed.entries(
        network, "routes.txt", "route_id", "route_type", optional=names
    ):
        check_size(number)
        family, kinds[route] = _kind(code)
        by_name.setdefault(tidy(short) or tidy(long) or route, set()).add(route)
        for other in filter(
            None, (tidy(long), route, family, kinds[route], _GERMAN_TRAINS.get(kinds[route]))
        ):
            by_other.setdefault(other, set()).add(route)
    network.routes = sorted(by_name, key=lambda name: (len(name), fold(name)))
    known = by_other | by_name
    chosen = {route for name in wanted for route in known[one_of(name, known, words("what.route"))]}
    offer = {"n": len(network.routes), "examples": examples(network.routes)}
    if wanted:
        network.tell("some_routes", chosen=examples(wanted), **offer)
    else:
        network.tell("all_routes", kinds=sorted(set(kinds.values()) - {""}), **offer)
    return {route: kind if route in chosen or not wanted else None for route, kind in kinds.items()}


def _kind(route_type: str) -> tuple[str, str]:
    """The broad kind, such as rail, and the closest that is known, such as suburban."""
    code = int(route_type[:9]) if route_type.isdecimal() else -1
    family = _KINDS.get(code) or _KINDS_BY_HUNDREDS.get(code // 100, "cable" if code > 0 else "")
    return family, _TRAINS.get(code, family)


def _read_stops(network: RawNetwork, feed: Feed) -> dict[str, int]:
    """For each stop's id, its station's place in ``network.stops``, which are sorted."""
    parents, stops = {}, {}
    columns = "stop_name", "stop_lat", "stop_lon", "parent_station"
    for number, (stop, name, lat, lon, parent) in feed.entries(
        network, "stops.txt", "stop_id", optional=columns
    ):
        check_size(number)
        row, point = Row("stops.txt", number, {"stop_lat": lat, "stop_lon": lon}), None
        try:
            point = point_at(row, {"lat": "stop_lat", "lon": "stop_lon"}, name)
        except KqError as error:
            feed.blame("stops.txt", number, stop, error.reason)
        stops[stop], parents[stop] = Stop(tidy(name) or stop, point), parent
    stops |= _missing_parents(network, stops, parents)
    parents = {
        stop: parent if (parent := parents.get(stop, "")) and parent in stops else stop for stop in stops
    }
    stations = {stop: parents[parents[stop]] for stop in stops}  # a boarding area's parent is a platform
    network.stops = {station: stops[station] for station in sorted(set(stations.values()))}
    network.tell_of(
        "platforms", sorted(stops[station].name for stop, station in stations.items() if stop != station)
    )
    places = {station: place for place, station in enumerate(network.stops)}
    return {stop: places[station] for stop, station in stations.items()}


def _missing_parents(
    network: RawNetwork, stops: Mapping[str, Stop], parents: Mapping[str, str]
) -> dict[str, Stop]:
    """The stations that have no row, but platforms that name them. They get the name that those share.

    Stops that lie far apart are no platforms: some feeds write 0 or NULL for no parent.
    """
    platforms: dict[str, list[Stop]] = {}
    for stop, parent in sorted(parents.items()):
        if parent and parent not in stops:
            platforms.setdefault(parent, []).append(stops[stop])
    found = {}
    for parent, own in platforms.items():
        points = [stop.point for stop in own if stop.point]
        if len(own) > 1 and all(network.distance(points[0], each) <= 2 * SAME_STATION_KM for each in points):
            shared = " ".join(
                word for word in own[0].name.split() if all(word in each.name.split() for each in own)
            )
            found[parent] = Stop(_PLATFORM.sub("", shared) or own[0].name, points[0] if points else None)
    return found


def _read_calls(
    network: RawNetwork, feed: Feed, trips: Mapping[str, str | None], stations: Mapping[str, int]
) -> _Calls:
    """Read stop_times.txt. ``trips`` has the kind of each chosen trip, and None for the others."""
    numbers = {trip: number for number, (trip, kind) in enumerate(trips.items()) if kind is not None}
    cells = array("d")
    unknown: Counter[str] = Counter()
    rows = feed.rows(
        "stop_times.txt", "trip_id", "stop_id", "stop_sequence", optional=("arrival_time", "departure_time")
    )
    for number, (trip, stop, sequence, arrival, departure) in rows:
        if trip in numbers and stop in stations:
            try:
                times = _seconds(arrival or departure), _seconds(departure or arrival)
                cells.extend((numbers[trip], int(float(sequence)), stations[stop], *times))
            except (ValueError, OverflowError):
                feed.blame(
                    "stop_times.txt",
                    number,
                    trip,
                    words("bad.feed_call", given=[sequence, arrival, departure]),
                )
        elif trip not in trips or (stop and stop not in stations):  # a call without a stop serves an area
            unknown[stop if trip in trips else trip] += 1
            check_size(len(unknown))
    if unknown:
        network.tell("unknown_ids", n=unknown.total(), examples=examples(sorted(unknown)))
    table = np.frombuffer(cells).reshape(-1, 5)
    order = np.lexsort((table[:, 1], table[:, 0]))
    trip_of, station_of = (table[order, column].astype(np.int64) for column in (0, 2))
    return _Calls(trip_of, station_of, table[order, 3], table[order, 4])


@lru_cache(maxsize=2**17)
def _seconds(time: str) -> float:
    """A time in seconds, or NaN for a stop that has none. Hours go on past 24."""
    if not time:
        return nan
    hours, minutes, seconds, *_ = map(int, f"{time}:0".split(":"))  # a spreadsheet drops the seconds
    return 3600 * hours + 60 * minutes + seconds


def _hops(network: RawNetwork, calls: _Calls, kinds: list[str]) -> dict[Link, int]:
    """A link for each pair of stations, with the mean time and the fastest kind of the trips between them.

    Each comes with the number of one such trip.
    """
    keys = list(network.stops)
    is_hop = (calls.trip[:-1] == calls.trip[1:]) & (calls.station[:-1] != calls.station[1:])
    here, there = calls.station[:-1][is_hop], calls.station[1:][is_hop]
    pairs, firsts, pair_of = np.unique(
        np.minimum(here, there) * len(keys) + np.maximum(here, there), return_index=True, return_inverse=True
    )
    check_size(len(pairs))
    links = [Link(keys[pair // len(keys)], keys[pair % len(keys)]) for pair in pairs]
    lengths = [network.measured(link) for link in links]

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
    first_trips = calls.trip[1:][is_hop][firsts]
    return {
        link._replace(
            length=lengths[n],
            time=round(float(totals[n] / timed[n]), 1) if timed[n] else None,
            kind=ladder[fastest[n]],
            services=int(services[n]),
        ): int(first_trips[n])
        for n, link in enumerate(links)
    }


def _forget_impossible_points(network: RawNetwork, links: list[Link]) -> bool:
    """Drop the positions of stations that no trip could reach in time. Returns whether there were any."""
    timed = [link for link in links if link.length and link.time is not None]
    impossible = {
        link for link in timed if (link.length or 0) > _KM_PER_SECOND * ((link.time or 0) + _ROUNDING_SECONDS)
    }
    if not impossible:
        return False
    points = {key: point for link in timed for key in link[:2] if (point := network.stops[key].point)}
    x, y = np.median(list(points.values()), axis=0)
    reached = {key for link in timed if link not in impossible for key in link[:2]}
    wrong = {
        max(suspects, key=lambda key: (network.distance(points[key], (x, y)), key))
        for link in impossible
        if (suspects := link.ends - reached)
    }
    if len(wrong) > len(points) / 3:  # then it is the times that are wrong
        return False
    network.tell_of("impossible", sorted(map(network.name, wrong)))
    network.stops |= {key: Stop(network.stops[key].name) for key in wrong}
    return bool(wrong)


def _running_times(calls: _Calls, steps: NDArray[np.float64]) -> NDArray[np.float64]:
    """The seconds from each call to the next. A call without a time gets one by the distance covered."""
    is_timed = ~np.isnan(calls.arrival)
    if not is_timed.any():
        return np.full(len(steps), nan)
    along = np.concatenate([[0], np.cumsum(steps + 1e-3)])
    left, reached = (
        np.interp(along, along[is_timed], times[is_timed]) for times in (calls.departure, calls.arrival)
    )
    seconds: NDArray[np.float64] = np.where(is_timed, reached, left)[1:] - left[:-1]
    return seconds


def _add_walks(network: RawNetwork, feed: Feed, stations: Mapping[str, int]) -> None:
    """Add transfers as links, but only where nothing else joins two parts of the network."""
    from networkx.utils import UnionFind

    keys, parts = list(network.stops), UnionFind()
    for link in network.links:
        parts.union(link.start, link.end)
    served, walks = set(parts), set()
    for _, (start, end, kind) in feed.rows(
        "transfers.txt", optional=("from_stop_id", "to_stop_id", "transfer_type")
    ):
        if start in stations and end in stations and kind != "3":  # 3 forbids the transfer
            walks.add(Link(keys[stations[start]], keys[stations[end]], kind="walk"))
    added = []
    for walk in sorted(walks, key=lambda walk: (network.measured(walk) or 0, walk[:2])):
        if walk.ends <= served and parts[walk.start] != parts[walk.end]:
            parts.union(walk.start, walk.end)
            added.append(walk._replace(length=network.measured(walk)))
    network.links += added
    network.tell_of("walks", list(map(network.title, added)))
