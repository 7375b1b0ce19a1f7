"""The rules of traffic on numbered places: block distance and overtaking.

The moves themselves come from the tables for an empty track. ``tests/kreuz/test_traffic.py`` holds whole
games equal to the engine's.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...rules.network import TOP_SPEED, Network
from ...rules.pieces import REVERSING_POINTS
from ..compiled import compiled
from ..rails import rails_of
from ..transitions import Journey, Steps

Numbers = NDArray[np.int32]

ILLEGAL = 99
"""In place of the GWB cards that a move needs."""
_FAR = 10_000
_LONGEST_STACK = 4096
_HASTY, _PATIENT = 200, 100_000


class Map(NamedTuple):
    """The squares of one direction of a line have successive numbers, and a station follows them."""

    square: Numbers
    """By place, as are the next three; 0 in a station."""
    behind: Numbers
    ahead: Numbers
    to_station: Numbers
    distance: Numbers
    """The fewest squares between stations; shape (stations, stations)."""


class Ways(NamedTuple):
    """The states of several journeys, numbered one journey after the other. See ``transitions.Steps``."""

    place: Numbers
    first: Numbers
    """Where each state's steps begin in ``onward``; one more entry says where they end."""
    onward: Numbers
    turned: Numbers
    entering: Numbers
    standing: Numbers
    clear: Numbers


class Traffic(NamedTuple):
    map: Map
    ways: Ways
    trains: Numbers
    """The state of each train. It changes as they move."""
    stack: Numbers
    """Room for ``cards_needed`` to work in."""
    patience: int
    """The squares that it tries for a move. With more routes than that, one is taken to be free."""


@lru_cache(maxsize=8)
def map_of(network: Network) -> Map:
    rails = rails_of(network)
    columns = rails.square, rails.behind.clip(0), rails.ahead, rails.to_station, rails.distance
    return Map(*(column.astype(np.int32) for column in columns))


def ways_of(journey: Journey, lenient_braking: bool, most_points: int) -> Ways:
    steps, rails = Steps(journey), rails_of(journey.network)
    home = rails.station[journey.stops[-1]] if journey.stops else 0
    is_scanned = journey.kind.top_speed == TOP_SPEED and not lenient_braking and journey.stops
    columns = (
        np.append(journey.held % len(rails), home),
        np.append(steps.first, len(steps.onward)),
        steps.onward,
        steps.turned,
        steps.entering,
        np.append(steps.standing, 0),
        steps.red_before_green(most_points) if is_scanned else np.full(journey.home + 1, _FAR),
    )
    return Ways(*(column.astype(np.int32) for column in columns))


def joined(each: Sequence[Ways]) -> tuple[Ways, Numbers]:
    """Also gives the number with which each journey's states begin."""
    states = np.cumsum([0, *(len(ways.place) for ways in each)], dtype=np.int32)
    steps = np.cumsum([0, *(len(ways.onward) for ways in each)], dtype=np.int32)
    shifted = [
        ways._replace(
            first=ways.first[:-1] + step,
            onward=ways.onward + state,
            turned=np.where(ways.turned < 0, ways.turned, ways.turned + state),
        )
        for ways, state, step in zip(each, states, steps, strict=False)
    ]
    whole = Ways(*map(np.concatenate, zip(*shifted, strict=True)))
    return whole._replace(first=np.append(whole.first, steps[-1])), states[:-1]


def traffic_on(network: Network, ways: Ways, trains: Sequence[int], coarse: bool = False) -> Traffic:
    stack, patience = np.zeros((_LONGEST_STACK, 5), np.int32), _HASTY if coarse else _PATIENT
    return Traffic(map_of(network), ways, np.array(trains, np.int32), stack, patience)


@compiled
def gap(map: Map, start: int, end: int) -> int:
    """No way from one place to the other has fewer squares."""
    if not map.square[end]:
        return int(map.to_station[start] + map.distance[map.ahead[start], map.ahead[end]])
    if map.square[start] and 0 <= end - start == map.square[end] - map.square[start]:
        return end - start
    return int(map.to_station[start] + map.distance[map.ahead[start], map.behind[end]] + map.square[end])


@compiled
def free_run(traffic: Traffic, train: int) -> int:
    """A move of at most so many squares meets nobody."""
    map, places, free = traffic.map, traffic.ways.place, _FAR
    for other in range(len(traffic.trains)):
        there = places[traffic.trains[other]]
        if other != train and map.square[there]:
            free = min(free, gap(map, places[traffic.trains[train]], there) - 2)
    return free


@compiled
def _stands_near(traffic: Traffic, train: int, place: int, squares: int) -> bool:
    """Whether another train stands on the open line, at most so many squares before or behind a square."""
    if traffic.map.square[place]:
        for other in range(len(traffic.trains)):
            there = traffic.ways.place[traffic.trains[other]]
            if other != train and traffic.map.square[there] and abs(there - place) <= squares:
                return True
    return False


@compiled
def cards_needed(traffic: Traffic, train: int, points: int, multiplier: int, target: int) -> int:
    """The fewest GWB cards for a move that the empty track allows, or ``ILLEGAL``."""
    if _stands_near(traffic, train, traffic.ways.place[target], 1):
        return ILLEGAL
    straight = _fewest_overtaken(traffic, train, points, multiplier, target, False)
    if not straight:
        return 0
    return min(
        straight, _fewest_overtaken(traffic, train, points - REVERSING_POINTS, multiplier, target, True)
    )


@compiled
def _fewest_overtaken(
    traffic: Traffic, train: int, points: int, multiplier: int, target: int, reversing: bool
) -> int:
    """Tries all routes, depth first. The stack holds state, squares left, slowest, reversals owed, cards."""
    ways, stack, start = traffic.ways, traffic.stack, traffic.trains[train]
    stack[0, 0], stack[0, 1], stack[0, 2] = start, points * multiplier, ways.standing[start]
    stack[0, 3], stack[0, 4] = reversing, 0
    fewest, height, tried = ILLEGAL, 1, 0
    while height and fewest:
        if tried == traffic.patience:
            return 0 if fewest == ILLEGAL else fewest
        height, tried = height - 1, tried + 1
        state, left, slowest = stack[height, 0], stack[height, 1], stack[height, 2]
        owed, cards = stack[height, 3], stack[height, 4]
        if (
            cards >= fewest
            or slowest < multiplier
            or gap(traffic.map, ways.place[state], ways.place[target]) > left
        ):
            continue
        if not left:
            brakes_in_time = multiplier != 2 or slowest == 2 or ways.clear[state] >= points
            if state == target and not owed and brakes_in_time:
                fewest = cards
            continue
        last = ways.first[state + 1]
        for step in range(ways.first[state], last + (owed and ways.turned[state] >= 0)):
            ahead = ways.onward[step] if step < last else ways.turned[state]
            if height < len(stack):
                stack[height, 0], stack[height, 1] = ahead, left - 1
                stack[height, 2], stack[height, 3] = min(slowest, ways.entering[ahead]), owed and step < last
                stack[height, 4] = cards + _stands_near(traffic, train, ways.place[ahead], 0)
                height += 1
    return fewest


@compiled
def culprit(traffic: Traffic, train: int, target: int) -> int:
    """The train that is most in the way of a move."""
    map, places = traffic.map, traffic.ways.place
    start, end, least, found = places[traffic.trains[train]], places[target], 3 * _FAR, train
    for other in range(len(traffic.trains)):
        there = places[traffic.trains[other]]
        if other != train and map.square[there]:
            by_way_of_it = gap(map, start, there) + gap(map, there, end)
            if map.square[end] and abs(there - end) <= 1:
                return other
            if by_way_of_it < least:
                least, found = by_way_of_it, other
    return found
