"""A move explained: why it goes so far, why a square cannot be reached, and how a class would count it."""

import math
from itertools import pairwise
from typing import NamedTuple

from ...core.text import Text, joined
from .movement import Drive, Limit, Objection, Route, Rule
from .network import TOP_SPEED, Place

_TAKEN = Text("kreuz.why.taken")


class Reason(NamedTuple):
    text: Text
    culprit: Place | None = None
    """The slower square or the blocking train."""
    path: tuple[Place, ...] = ()


def why(drive: Drive, route: Route) -> Reason:
    """A legal route's sum, and what limited it."""
    squares = Text("kreuz.squares", n=route.squares)
    if route.reverses_at:
        facts = {"points": drive.points, "cost": route.paid, "station": route.reverses_at}
        parts = [Text("kreuz.why.sum_reversing", multiplier=route.multiplier, squares=squares, **facts)]
    else:
        points = Text("kreuz.points", n=route.points)
        parts = [Text("kreuz.why.sum", points=points, multiplier=route.multiplier, squares=squares)]
    limit = drive.scan(route)
    stops = drive.train.stops
    if route.multiplier == limit.speed:
        parts.append(limited(drive, route.points, limit))
    elif route.stops_made < len(stops):
        parts.append(Text("kreuz.why.slower_by_choice", limit=limit.speed))
    if route.overtaken:
        parts.append(Text("kreuz.why.overtakes", n=len(route.overtaken)))
    if passed := list(stops[:-1][: route.stops_made]):
        parts.append(Text("kreuz.why.passes", stations=passed))
    if route.stops_made == len(stops):
        lost = route.squares - len(route.path)
        parts.append(Text("kreuz.why.ends_early" if lost else "kreuz.why.arrives", station=stops[-1], n=lost))
    braked = limit.rule is Rule.BRAKING and route.multiplier == limit.speed
    return Reason(joined(parts), limit.place if braked else None, route.path)


def why_not(drive: Drive, target: Place, multiplier: int | None = None) -> Reason:
    """The rule that keeps the train from a square: in either direction, unless a multiplier is given too."""
    if drive.points <= 0:
        return Reason(Text("kreuz.why.no_points", points=drive.points))
    if multiplier is not None and not 1 <= multiplier <= drive.starting_limit().speed:
        refused = Text("kreuz.why.not_allowed", multiplier=multiplier)
        return Reason(joined([refused, limited(drive, drive.points, drive.starting_limit())]))
    if drive.network.square(target) == drive.network.square(drive.train.at) and multiplier is None:
        return Reason(Text("kreuz.why.stands_here"))
    ends = {target} if multiplier and target.behind else _both_ways(drive, target)
    way = _shortest_way(drive, ends)
    routes = [route for route in drive.routes(hopeless=True) if route.path[-1] in ends]
    routes.sort(key=lambda route: (bool(route.reverses_at), route.multiplier, -route.slowest))
    for route in routes:
        objection = drive.objection(route)
        # A roundabout route is worth mentioning only if it was asked for, or if just a train is in its way.
        in_traffic = not objection or objection.rule in (Rule.OVERTAKING, Rule.BLOCK_DISTANCE)
        direct = len(route.path) == len(way)
        if (route.multiplier == multiplier) if multiplier else (direct or in_traffic):
            return _objected(drive, route, objection) if objection else why(drive, route)
    return _miscounted(drive, way, multiplier)


def why_stuck(drive: Drive) -> Text:
    """For a train that has points but no move: each rule in its way, at the lowest speed where it is."""
    routes = [
        route for route in drive.routes(hopeless=True) if route.multiplier <= drive.starting_limit().speed
    ]
    straight = [route for route in routes if not route.reverses_at]
    reasons: dict[Rule, Text] = {}
    for route in straight or [route for route in routes if not route.overshoot]:
        if (objection := drive.objection(route)) and objection.rule not in reasons:
            reason = _objected(drive, route, objection).text
            at_speed = Text("kreuz.why.at_speed", multiplier=route.multiplier, reason=reason)
            reasons[objection.rule] = reason if objection.limit else at_speed
    return joined(list(reasons.values())) if reasons else _out_of_line(drive)


def _out_of_line(drive: Drive) -> Text:
    """The line ends before the points are spent: in the destination, or where the train cannot reverse."""
    _, at, stops = drive.train
    if len(stops) == 1 and (beyond := drive.points - drive.network.squares_to(at, stops[0])) > 0:
        return Text("kreuz.why.overshoot", station=stops[0], n=beyond)
    points, cost = (Text("kreuz.points", n=n) for n in (drive.points, drive.rules.reversing_points))
    return Text("kreuz.why.dead_end", points=points, cost=cost)


def limited(drive: Drive, points: int, limit: Limit, refused: int = 0) -> Text:
    """Why no higher multiplier than the limit's is allowed.

    Braking is explained by the ``refused`` multiplier, unless only a higher one reaches the slower line.
    """
    colour = drive.network.colour(limit.place)
    if limit.rule is Rule.TOP_SPEED or colour is None:
        return Text("kreuz.why.top_speed", train=drive.train.kind.word, limit=limit.speed)
    if limit.rule is Rule.SPEEDING_UP:
        key = "kreuz.why.standing_on" if limit.place.square else "kreuz.why.came_in_by"
        return Text(key, colour=colour.word, limit=limit.speed)
    enough = math.ceil(limit.distance / points)
    tried = max(enough, limit.speed + 1, refused)
    return Text(
        "kreuz.why.braking_lenient" if drive.rules.lenient_braking else "kreuz.why.braking",
        tried=tried,
        reach=points * tried,
        colour=colour.word,
        distance=Text("kreuz.squares", n=limit.distance),
        limit=limit.speed,
    )


def _objected(drive: Drive, route: Route, objection: Objection) -> Reason:
    if objection.limit:
        refused = Text("kreuz.why.not_allowed", multiplier=route.multiplier)
        text = joined([refused, limited(drive, route.points, objection.limit, route.multiplier)])
    elif objection.rule is Rule.EXACT_ARRIVAL:
        text = Text("kreuz.why.overshoot", station=objection.place.ahead, n=route.overshoot)
    elif objection.rule is Rule.OVERTAKING:
        text = Text("kreuz.why.overtaking", n=len(route.overtaken), held=drive.gwb)
    else:
        text = Text("kreuz.why.block_distance", n=free) if (free := drive.rules.block_distance) else _TAKEN
    if route.reverses_at and not route.overshoot:
        text = joined([_reversing(drive, route.reverses_at), text])
    return Reason(text, objection.place, route.path)


def _reversing(drive: Drive, station: str) -> Text:
    cost = drive.rules.reversing_points
    if drive.points > cost:
        return Text("kreuz.why.must_reverse", station=station, cost=cost, points=drive.points)
    return Text(
        "kreuz.why.cannot_reverse", station=station, cost=Text("kreuz.points", n=cost), points=drive.points
    )


def _miscounted(drive: Drive, way: tuple[Place, ...], multiplier: int | None) -> Reason:
    """The points do not fit the shortest way to the target."""
    if not way:
        return Reason(Text("kreuz.why.no_way"))
    train, points = drive.train, drive.points
    parts = [Text("kreuz.why.distance", n=len(way))]
    for here, onward in pairwise((drive.train.at, *way)):
        train = train.entering(here)
        if not train.stops:
            return Reason(Text("kreuz.why.beyond", station=here.station), here)
        if here.station and onward.ahead == here.behind:
            parts.append(_reversing(drive, here.ahead))
            points -= drive.rules.reversing_points
    if points > 0:
        highest = multiplier or drive.starting_limit().speed
        if multiplier:
            rule = "not_its_sum"
        elif len(way) > points * highest:
            rule = "too_far"
        else:
            rule = "no_part_move"
        if train.stops == (way[-1].station,) and rule != "too_far" and drive.rules.exact_arrival:
            parts.append(Text("kreuz.why.exact"))
        parts.append(
            Text(f"kreuz.why.{rule}", points=points, multiplier=highest, reach=points * highest, n=len(way))
        )
    return Reason(joined(parts), None, way if len(way) <= max(drive.points, 6) * TOP_SPEED else ())


def _both_ways(drive: Drive, target: Place) -> set[Place]:
    network = drive.network
    if not target.square:
        return {Place(track.end, target.ahead) for track in network.leaving[target.ahead]}
    return {target, network.opposite(target)}


def _shortest_way(drive: Drive, ends: set[Place]) -> tuple[Place, ...]:
    """The way of fewest squares to one of the ends, reversing where that is shorter."""
    network, start = drive.network, drive.train.at
    before: dict[Place, Place] = {}
    queue = [start]
    for here in queue:
        for place in (*network.onward(here), network.turned(here)):
            if place is None or place in before:
                continue
            before[place] = here
            queue.append(place)
            if place in ends:
                path = [place]
                while before[path[-1]] != start:
                    path.append(before[path[-1]])
                return tuple(reversed(path))
    return ()


class Stage(NamedTuple):
    """Squares are numbered from the train's own, which is 0."""

    words: Text
    scanned: int
    """The last square whose limit is known."""
    driven: int
    about: range
    """The squares that the words speak of."""


class Count(NamedTuple):
    places: tuple[Place, ...]
    """The train's own, its route, and on as far as it could have got."""
    limits: list[Limit]
    """On each of the places that the braking scan looks at."""
    stages: list[Stage]


def count(drive: Drive, route: Route) -> Count:
    ahead, limits = _line_ahead(drive, route), [drive.starting_limit()]
    while len(limits) <= min(len(ahead), route.points * limits[-1].speed):
        limits.append(drive.scan_along(ahead, route.points, len(limits)))
    scanned, driven = len(limits) - 1, len(route.path)
    stages = [
        *_scanning(drive, route, limits, len(ahead)),
        *_driving(route, scanned),
        Stage(why(drive, route).text, scanned, driven, range(driven, driven + 1)),
    ]
    return Count((drive.train.at, *ahead), limits, stages)


def _line_ahead(drive: Drive, route: Route) -> tuple[Place, ...]:
    """Beyond the route's end it takes the kindest branch, as the scan does."""
    path, reach = route.path, route.points * drive.starting_limit().speed
    train = drive.train._replace(at=path[-1], stops=drive.train.stops[route.stops_made :])
    while len(path) < reach and train.stops and (onward := drive.network.onward(train.at)):
        longer = [(*path, place) for place in onward]
        path = max(longer, key=lambda way: drive.scan_along(way, route.points, reach).speed)
        train = train.entering(path[-1])
    return path


def _squares(n: int) -> Text:
    return Text("kreuz.squares", n=n)


def _scanning(drive: Drive, route: Route, limits: list[Limit], furthest: int) -> list[Stage]:
    first, last, points = limits[0], limits[-1], Text("kreuz.points", n=route.points)
    opening = [
        Text("kreuz.explain.start", train=drive.train.kind.word, points=Text("kreuz.points", n=drive.points))
    ]
    if route.reverses_at:
        cost = Text("kreuz.points", n=route.paid)
        opening.append(Text("kreuz.explain.reversing", station=route.reverses_at, cost=cost, points=points))
    stages = [Stage(joined([*opening, limited(drive, route.points, first)]), 0, 0, range(1))]
    if first.speed == 1:
        return stages
    look = Text(
        "kreuz.explain.look", points=points, limit=first.speed, squares=_squares(route.points * first.speed)
    )
    stages.append(Stage(look, 0, 0, range(1, furthest + 1)))
    for limit in dict.fromkeys(limit for limit in limits if limit.rule is Rule.BRAKING):
        words = limited(drive, route.points, limit)
        stages.append(Stage(words, limit.distance, 0, range(limit.distance, limit.distance + 1)))
    scanned = len(limits) - 1
    verdict = [Text("kreuz.explain.clear", squares=_squares(scanned), limit=last.speed)] * (
        scanned > last.distance
    )
    if route.multiplier < last.speed:
        verdict.append(Text("kreuz.why.slower_by_choice", limit=last.speed))
    if verdict:
        stages.append(Stage(joined(verdict), scanned, 0, range(last.distance + 1, scanned + 1)))
    return stages


def _driving(route: Route, scanned: int) -> list[Stage]:
    stages, each = [], route.multiplier
    for point, driven in enumerate(range(0, len(route.path), each), 1):
        entered = route.path[driven : driven + each]
        total = driven + len(entered)
        facts = {"n": point, "of": route.points, "multiplier": each}
        words = [Text("kreuz.explain.count", squares=_squares(len(entered)), total=_squares(total), **facts)]
        words += [Text("kreuz.explain.station", station=place.station) for place in entered if place.station]
        stages.append(Stage(joined(words), scanned, total, range(driven + 1, total + 1)))
    return stages
