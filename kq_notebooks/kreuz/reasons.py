"""Why a move goes as far as it does, and why a square cannot be reached."""

from typing import NamedTuple

from ..core.text import Text, joined
from .movement import Drive, Limit, Objection, Route, Rule
from .network import TOP_SPEED, Place
from .pieces import REVERSING_POINTS


class Reason(NamedTuple):
    text: Text
    culprit: Place | None = None
    """The slower square or the blocking train."""
    path: tuple[Place, ...] = ()


def why(drive: Drive, route: Route) -> Reason:
    """A legal route's sum, and what limited it."""
    squares = Text("kreuz.squares", n=len(route.path))
    if route.reverses_at:
        facts = {"points": drive.points, "cost": REVERSING_POINTS, "station": route.reverses_at}
        parts = [Text("kreuz.why.sum_reversing", multiplier=route.multiplier, squares=squares, **facts)]
    else:
        points = Text("kreuz.points", n=route.points)
        parts = [Text("kreuz.why.sum", points=points, multiplier=route.multiplier, squares=squares)]
    limit = drive.scan(route)
    if route.multiplier < limit.speed:
        parts.append(Text("kreuz.why.slower_by_choice", limit=limit.speed))
    else:
        parts.append(_limited(drive, route, limit))
    if route.overtaken:
        parts.append(Text("kreuz.why.overtakes", n=len(route.overtaken)))
    stops = drive.train.stops
    if passed := list(stops[:-1][: route.stops_made]):
        parts.append(Text("kreuz.why.passes", stations=passed))
    if route.stops_made == len(stops):
        parts.append(Text("kreuz.why.arrives", station=stops[-1]))
    braked = limit.rule is Rule.BRAKING and route.multiplier == limit.speed
    return Reason(joined(parts), limit.place if braked else None, route.path)


def why_not(drive: Drive, target: Place, multiplier: int | None = None) -> Reason:
    """The rule that keeps the train from a square: in either direction, unless a multiplier is given too."""
    if drive.points <= 0:
        return Reason(Text("kreuz.why.no_points", points=drive.points))
    if multiplier is not None and not 1 <= multiplier <= TOP_SPEED:
        top = Text("kreuz.why.top_speed", train=drive.train.kind.word, limit=drive.train.kind.top_speed)
        return Reason(joined([Text("kreuz.why.not_allowed", multiplier=multiplier), top]))
    square = drive.network.square(target)
    if square == drive.network.square(drive.train.at) and multiplier is None:
        return Reason(Text("kreuz.why.stands_here"))

    def wanted(route: Route) -> bool:
        end = route.path[-1]
        if multiplier is not None and (route.multiplier != multiplier or (target.behind and end != target)):
            return False
        return drive.network.square(end) == square

    routes = list(filter(wanted, drive.routes(hopeless=True)))
    if not routes:
        return _miscounted(drive, target, multiplier)
    route = min(routes, key=lambda route: (bool(route.reverses_at), route.multiplier, -route.slowest))
    objection = drive.objection(route)
    return _objected(drive, route, objection) if objection else why(drive, route)


def _limited(drive: Drive, route: Route, limit: Limit) -> Text:
    """Why no higher multiplier than the limit's is allowed."""
    colour = drive.network.colour(limit.place)
    if limit.rule is Rule.TOP_SPEED or colour is None:
        return Text("kreuz.why.top_speed", train=drive.train.kind.word, limit=limit.speed)
    if limit.rule is Rule.SPEEDING_UP:
        key = "kreuz.why.standing_on" if limit.place.square else "kreuz.why.came_in_by"
        return Text(key, colour=colour.word, limit=limit.speed)
    enough = -(-limit.distance // route.points)
    tried = max(enough, limit.speed + 1)
    return Text(
        "kreuz.why.braking_lenient" if drive.lenient_braking else "kreuz.why.braking",
        tried=tried,
        reach=route.points * tried,
        colour=colour.word,
        distance=Text("kreuz.squares", n=limit.distance),
        limit=limit.speed,
    )


def _objected(drive: Drive, route: Route, objection: Objection) -> Reason:
    if objection.limit:
        refused = Text("kreuz.why.not_allowed", multiplier=route.multiplier)
        text = joined([refused, _limited(drive, route, objection.limit)])
    elif objection.rule is Rule.EXACT_ARRIVAL:
        text = Text("kreuz.why.overshoot", station=objection.place.ahead, n=route.overshoot)
    elif objection.rule is Rule.OVERTAKING:
        text = Text("kreuz.why.overtaking", n=len(route.overtaken), held=drive.gwb)
    else:
        text = Text("kreuz.why.block_distance")
    return Reason(text, objection.place, route.path)


def _miscounted(drive: Drive, target: Place, multiplier: int | None) -> Reason:
    """No multiple of the points ends on the target: say how far it is, and how far the points go."""
    ends = {target} if multiplier and target.behind else _both_ways(drive, target)
    path, reverses_at = _shortest_way(drive, ends)
    if not path:
        return Reason(Text("kreuz.why.no_way"))
    points = drive.points - REVERSING_POINTS * bool(reverses_at)
    parts = [Text("kreuz.why.distance", squares=Text("kreuz.squares", n=len(path)))]
    if reverses_at:
        key = "kreuz.why.must_reverse" if points > 0 else "kreuz.why.cannot_reverse"
        parts.append(Text(key, station=reverses_at, cost=REVERSING_POINTS, points=drive.points))
    if points > 0:
        limit = drive.starting_limit().speed
        lengths = [points * each for each in ([multiplier] if multiplier else range(1, limit + 1))]
        home = drive.train.stops == (target.station,)
        rule = "exact" if home else "too_far" if len(path) > lengths[-1] else "no_part_move"
        choices = Text("kreuz.squares", n=lengths[-1])
        if len(lengths) > 1:
            choices = Text("kreuz.why.or", shorter=lengths[:-1], longest=choices)
        parts.append(Text(f"kreuz.why.{rule}", points=Text("kreuz.points", n=points), lengths=choices))
    return Reason(joined(parts), None, path if len(path) <= max(drive.points, 6) * TOP_SPEED else ())


def _both_ways(drive: Drive, target: Place) -> set[Place]:
    network = drive.network
    if not target.square:
        return {Place(track.end, target.ahead) for track in network.leaving[target.ahead]}
    return {target, network.tracks[target.ahead, target.behind].places[-1 - target.square]}


def _shortest_way(drive: Drive, ends: set[Place]) -> tuple[tuple[Place, ...], str | None]:
    """The way of fewest squares to one of the ends, and the station where it first reverses."""
    network, start = drive.network, drive.train.at
    before: dict[Place, Place] = {}
    queue = [start]
    for here in queue:
        turned = (
            [network.tracks[here.ahead, here.behind].places[0]] if here.behind and not here.square else []
        )
        for place in network.onward(here) + turned:
            if place in before:
                continue
            before[place] = here
            queue.append(place)
            if place in ends:
                path = [place]
                while before[path[-1]] != start:
                    path.append(before[path[-1]])
                path.reverse()
                steps = zip([start, *path], path, strict=False)
                turns = (a.ahead for a, b in steps if not a.square and b.ahead == a.behind)
                return tuple(path), next(turns, None)
    return (), None
