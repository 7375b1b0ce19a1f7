"""A journey on a large board, cut down to the lines near its quickest way."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ...core.caching import cached_property
from ..rules.house_rules import Rules
from ..rules.network import Network
from ..rules.pieces import Kind, Train
from .arrays import Ints, distinct, spans
from .moves import Journey
from .rails import FAR, Rails, rails_of

_POINT = 12
"""Costs are in twelfths of a point, so that they are whole numbers, which add up alike on every machine."""
_BRAKING = 1.1
"""A train needs more points than its lines' speeds say, since it brakes early and speeds up late."""


class _Costs:
    """What it costs one kind of train to drive somewhere at each line's full speed.

    Attributes:
        up_to: By place, the cost of entering it and all with lower numbers.
        of_track: By track; the same in both directions.
    """

    def __init__(self, network: Network, kind: Kind) -> None:
        self.rails = rails = rails_of(network)
        each, lasts = _POINT // np.minimum(rails.entering, kind.top_speed), rails.firsts + rails.lengths - 1
        each[lasts] = (each[rails.firsts] + each[lasts - 1]) // 2  # a station is as slow as its line
        self.up_to = each.cumsum()
        self.of_track = self.up_to[lasts] - self.up_to[rails.firsts - 1]
        self._graph = rails.graph(self.of_track)
        self.to, self.onward = lru_cache(256)(self._to), lru_cache(256)(self._onward)

    def _to(self, stop: int) -> Ints:
        """By station, the cost of the quickest way to a stop."""
        from scipy.sparse.csgraph import dijkstra

        costs: Ints = np.minimum(dijkstra(self._graph, indices=stop), FAR).astype(np.int64)
        return costs

    def _onward(self, stop: int) -> Ints:
        """By station, the track by which the quickest way leaves it."""
        starts, to_stop = self.rails.starts, self.to(stop)
        tracks = np.flatnonzero(to_stop[starts] == self.of_track + to_stop[self.rails.ends])
        onward = np.zeros_like(to_stop)
        np.maximum.at(onward, starts[tracks], tracks)
        return onward


_costs = lru_cache(maxsize=6)(_Costs)


@dataclass(frozen=True, eq=False)
class Corridor(Journey):
    """Only some places are states. A train elsewhere counts as at the first state on its quickest way."""

    chosen: Ints
    to_go: Ints
    """For each state, the cost of the quickest way home."""
    coarse = True

    @cached_property
    def held(self) -> Ints:
        return self.chosen

    def number(self, train: Train) -> int:
        return _way_in(self, train)[0]

    def points_outside(self, train: Train) -> float:
        return _BRAKING * _way_in(self, train)[1] / _POINT

    @property
    def origins(self) -> Ints:
        """The stations on its first leg, numbered as in ``Rails``."""
        return self.held[self.held < len(self.network.stations)]

    def state_from(self, leg: int, place: int) -> tuple[int, int]:
        """The first state from this place on, in the order of their numbers, and how many places later."""
        own = leg * len(rails_of(self.network)) + place
        state = int(self.held.searchsorted(own))
        return state, int(self.held[state]) - own if state < self.home else FAR


@lru_cache(maxsize=10_000)
def _way_in(corridor: Corridor, train: Train) -> tuple[int, int]:
    """The first state on a train's quickest way, and the cost of getting there."""
    if not train.stops:
        return corridor.home, 0
    costs, cost = _costs(corridor.network, corridor.kind), 0
    rails, up_to = costs.rails, costs.up_to
    leg, place = len(corridor.stops) - len(train.stops), rails.number(train.at)
    while leg < len(corridor.stops):
        (state, gap), stop = corridor.state_from(leg, place), rails.station[corridor.stops[leg]]
        if gap <= rails.to_station[place]:
            return state, int(cost + up_to[place + gap] - up_to[place])
        if rails.square[place]:
            station = place + rails.to_station[place]
            cost += up_to[station] - up_to[place]
            leg, place = leg + int(rails.ahead[place] == stop), station
        else:
            track = costs.onward(stop)[rails.ahead[place]]
            cost += _POINT * corridor.rules.reversing_points * (rails.ends[track] == rails.behind[place])
            place = rails.firsts[track]
            cost += up_to[place] - up_to[place - 1]
    # It comes home by a line outside, and has to wait for the exact roll like one that stands just before it.
    return int(corridor.to_go.argmin()), int(cost)


def corridor_of(network: Network, train: Train, rules: Rules, most_steps: int, horizon: int) -> Corridor:
    """The lines with the least detour, as far as they are within ``horizon`` points of home.

    ``most_steps`` limits each leg's ``Steps``, but the quickest way is in it whatever its length.
    """
    costs = _costs(network, train.kind)
    rails, up_to = costs.rails, costs.up_to
    legs = list(pairwise(rails.station[name] for name in (train.at.ahead, *train.stops)))
    held, to_go, arriving = [np.arange(0)], [np.arange(0)], np.arange(0)
    for leg, (start, stop) in enumerate(legs):
        tracks = _near_the_way(costs, start, stop, most_steps)
        if not leg and train.at.behind:
            tracks = np.append(tracks, rails.track[train.at.behind, train.at.ahead])
        places = [arriving, rails.ends[tracks], spans(rails.firsts[tracks], rails.lengths[tracks])]
        place = distinct(np.concatenate(places))
        left = up_to[place + rails.to_station[place]] - up_to[place] + costs.to(stop)[rails.ahead[place]]
        arriving, later = place[left == 0], sum(costs.to(end)[begin] for begin, end in legs[leg + 1 :])
        is_held = (left > 0) & (left + later <= horizon * _POINT)
        held.append(leg * len(rails) + place[is_held])
        to_go.append(left[is_held] + later)
    return Corridor(network, train.kind, train.stops, rules, np.concatenate(held), np.concatenate(to_go))


def _near_the_way(costs: _Costs, start: int, stop: int, most_steps: int) -> Ints:
    """Both tracks of each line. With a line come those that lead from it to the stop, as they rank higher."""
    rails, to_stop = costs.rails, costs.to(stop)
    through = costs.to(start)[rails.starts] + costs.of_track + to_stop[rails.ends]
    while start != stop:  # of equally quick ways, one comes first
        track = costs.onward(stop)[start]
        through[track], start = 0, rails.ends[track]
    lines = np.flatnonzero(rails.starts < rails.ends)
    detour = np.minimum(through[lines], through[rails.reverse[lines]])
    nearness = np.minimum(to_stop[rails.starts[lines]], to_stop[rails.ends[lines]])
    needed = max(int((detour == 0).sum()), 1)
    lines = lines[np.argsort(detour * FAR + nearness, kind="stable")]
    lines = lines[: max(_affordable(rails, lines[: most_steps // 4], most_steps), needed)]
    return np.append(lines, rails.reverse[lines])


def _affordable(rails: Rails, lines: Ints, most_steps: int) -> int:
    """How many of these lines fit into the steps. A station has a step from each of its lines to each."""
    stations = np.column_stack([rails.starts[lines], rails.ends[lines]]).ravel()
    order = np.argsort(stations, kind="stable")
    earlier = np.empty_like(order)  # the lines that the station has already
    earlier[order] = np.arange(len(order)) - stations[order].searchsorted(stations[order])
    steps = 2 * rails.lengths[lines] + (2 * earlier + 1).reshape(-1, 2).sum(axis=1)
    return int((steps.cumsum() <= most_steps).sum())
