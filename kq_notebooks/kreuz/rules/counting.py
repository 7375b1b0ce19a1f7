"""A move taken apart into the steps in which a class would count it."""

from typing import NamedTuple

from ...core.text import Text, joined
from .movement import Drive, Limit, Route, Rule
from .network import Place
from .reasons import limited, why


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
