"""Where a map's lines stop: at the stations that list them, and failing such lists at those close by."""

import re
from collections import Counter
from itertools import groupby, pairwise, product
from typing import Any

import numpy as np
import shapely

from ....core.checks import fold
from .survey import SAME_STATION_KM, Link, RawNetwork, Stop, check_size
from .tables import Table, filled
from .tracks import Track
from .vocabulary import LINE_WORDS, meaning

_REACH = 0.2
"""How far a station may lie from its line, as a share of the usual gap between neighbouring stations."""
_LISTED_REACH = 5
"""Times as far, if the station lists the line."""
_MOST_COMPARED = 8

Labels = set[frozenset[str]]
"""Names of routes, each as its words. A line has several where routes share it."""


def cut_at_stops(
    survey: RawNetwork, links: list[Link], lines: list[Any], stations: Table, routes: Table
) -> None:
    """Each line becomes a link from every stop on it to the next. They share its length and its time.

    ``stations`` has a row for each of the survey's stops, and ``routes`` has one for each line.
    """
    points = shapely.points(np.reshape([stop.point for stop in survey.stops.values()], (-1, 2)))
    owners = _owners(survey, lines)
    reach = _REACH * _usual_gap(list(survey.stops.values()), lines)
    tree = shapely.STRtree(lines)
    near = {(point, line) for point, line in tree.query(points, "dwithin", reach).T.tolist()}
    listed, labels = _lists(survey, stations, routes, near, owners)
    calls = _calls(points, tree, near, listed, labels, reach)
    survey.tell("snapped" if len(points) else "no_points")

    stops: list[list[tuple[str, Any]]] = [[] for _ in lines]
    for point, line in sorted(calls):
        stops[line].append((owners[point], points[point]))
    ends = _end_stops(survey, lines, stops, reach)
    _add_forks(survey, tree, ends, stops, labels, set(owners), reach / 10)
    for link, line, (first, last), own in zip(links, lines, ends, stops, strict=True):
        track = Track(line.coords)
        passed = sorted((at, key) for key, point in own for at in track.passes(point.coords[0], reach / 2))
        runs = groupby([(0, first), *passed, (track.length, last)], key=lambda each: each[1])
        order = [next(run) for _, run in runs]
        order[-1] = track.length, last
        for (begin, start), (finish, end) in pairwise(order):
            part = link.part((finish - begin) / track.length)
            shape = tuple(track.between(begin, finish)[1:-1])
            survey.links.append(part._replace(start=start, end=end, shape=shape))
        check_size(len(survey.links))


def _usual_gap(stops: list[Stop], lines: list[Any]) -> float:
    """Platforms of one station may lie side by side, so this is the upper quartile, by one point a name."""
    distinct = {stop.name or n: stop.point for n, stop in enumerate(stops)}
    points = shapely.points(np.reshape(list(distinct.values()), (-1, 2)))
    _, gaps = shapely.STRtree(points).query_nearest(points, exclusive=True, return_distance=True)
    return float(np.percentile(gaps, 75) if len(gaps) else 2 * np.median(shapely.length(lines)))


def _owners(survey: RawNetwork, lines: list[Any]) -> list[str]:
    """For each point, its station's key. One without a name beside a named one is where trains halt there."""
    keys = list(survey.stops)
    named = {key: stop for key, stop in survey.stops.items() if stop.name}
    reach = _REACH * _usual_gap(list(named.values()), lines)
    tree = shapely.STRtree([shapely.Point(stop.point) for stop in named.values()])
    named_keys, owners = list(named), {}
    for key in (key for key in keys if key not in named):
        point = survey.stops[key].point or (0, 0)
        for nearest in tree.query_nearest(shapely.Point(point), max_distance=reach, all_matches=False):
            station = named_keys[nearest]
            if (
                not survey.geographic
                or survey.distance(point, named[station].point or point) <= SAME_STATION_KM
            ):
                owners[key] = station
                del survey.stops[key]
    survey.tell_of("platforms", list(map(survey.name, owners.values())))
    return [owners.get(key, key) for key in keys]


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", fold(text))) - LINE_WORDS


def _labels(text: str) -> Labels:
    return set(filter(None, map(_words, re.split(r"[,;/|+]|(?<=\w)-(?=\w{1,2}\b)", text))))


def _lists(
    survey: RawNetwork, stations: Table, routes: Table, near: set[tuple[int, int]], owners: list[str]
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
            words[owner] = words.get(owner, frozenset()) | _words(filled(row, ours))
        labels = [_labels(filled(row, theirs)) for row in routes.rows]
        agreed = [
            (point, label) for point, line in near for label in labels[line] if label <= words[owners[point]]
        ]
        if (agreeing := len(dict(agreed))) > most:
            known = {label for _, label in agreed}
            named = {each: {label for label in known if label <= each} for each in set(words.values())}
            best = [named[words[owner]] for owner in owners], [each & known for each in labels]
            most, chosen = agreeing, {"ours": ours, "theirs": theirs}
    if chosen:
        survey.tell("listed_lines", **chosen)
        by_name: dict[str, Labels] = {}
        for owner, listed in zip(owners, best[0], strict=True):
            by_name.setdefault(survey.name(owner), set()).update(listed)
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
    survey: RawNetwork, lines: list[Any], stops: list[list[tuple[str, Any]]], reach: float
) -> list[tuple[str, str]]:
    """A line ends at its station near that end, or else at a stop without a name, which is added."""
    tips = [line.coords[place] for line in lines for place in (0, -1)]
    if not survey.stops:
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
            survey.stops[key] = Stop("", tips[tip])
            for other in tree.query(point, "dwithin", reach / 10):
                found.setdefault(int(other), key)
    return [(found[2 * n], found[2 * n + 1]) for n in range(len(lines))]


def _add_forks(
    survey: RawNetwork,
    tree: Any,
    ends: list[tuple[str, str]],
    stops: list[list[tuple[str, Any]]],
    labels: list[Labels],
    stations: set[str],
    reach: float,
) -> None:
    """Where a line ends on another, away from any station, the other one stops too."""
    ending: dict[str, Labels] = {key: set() for key in survey.stops if key not in stations}
    for pair, own in zip(ends, labels, strict=True):
        for key in ending.keys() & pair:
            ending[key] |= own
    for key, own in ending.items():
        point = shapely.Point(survey.stops[key].point)
        for line in tree.query(point, "dwithin", reach):
            if _may_meet(own, labels[line]):
                stops[line].append((key, point))
