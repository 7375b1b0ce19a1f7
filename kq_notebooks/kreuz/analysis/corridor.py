"""A journey on a large board, cut down to the lines near its way."""

from bisect import bisect
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from ..rules.network import Network, Place
from ..rules.pieces import REVERSING_POINTS, Train
from .arrays import Ints, spans
from .rails import Rails, rails_of
from .transitions import Journey

_BRAKING = 1.1
"""A train needs more points than its lines' speeds say, since it brakes early and speeds up late."""


@dataclass(frozen=True, eq=False)
class Corridor(Journey):
    """Only some places are states. A train elsewhere counts as at the first state on its shortest way."""

    chosen: Ints
    to_go: Ints
    """For each state, the fewest squares to its home."""
    coarse = True

    @cached_property
    def held(self) -> Ints:
        return self.chosen

    def number(self, train: Train) -> int:
        return _way_in(self, train)[0]

    def points_outside(self, train: Train) -> float:
        return _way_in(self, train)[1]

    def has_state(self, train: Train) -> bool:
        return _next_state(self, train)[1] == 0


def _next_state(corridor: Corridor, train: Train) -> tuple[int, int]:
    """The first state from the train's own place on, in the order of their numbers, and how much later it is."""
    rails = rails_of(corridor.network)
    own = (len(corridor.stops) - len(train.stops)) * len(rails) + rails.number(train.at)
    state = int(corridor.held.searchsorted(own))
    return state, int(corridor.held[state]) - own if state < corridor.home else len(rails)


@lru_cache(maxsize=20_000)
def _way_in(corridor: Corridor, train: Train) -> tuple[int, float]:
    """The first state on a train's shortest way, and the points that it needs to get there."""
    if not train.stops:
        return corridor.home, 0
    network, rails, points = corridor.network, rails_of(corridor.network), 0.0
    up_to = rails.points_up_to[train.kind.top_speed - 1]
    while train.stops:
        at, place, (state, gap) = train.at, rails.number(train.at), _next_state(corridor, train)
        points += up_to[place + min(gap, rails.to_station[place])] - up_to[place]
        if gap <= rails.to_station[place]:
            return state, _BRAKING * float(points)
        if at.square:
            train = train.entering(Place(at.behind, at.ahead))
        else:
            track = network.towards(at.ahead, train.stops[0])
            points += 1 / min(track.speeds[0], train.kind.top_speed)
            points += REVERSING_POINTS * (track.end == at.behind)
            train = train.entering(track.places[0])
    # It comes home by a line outside, and has to wait for the exact roll like one that stands just before it.
    return int(np.flatnonzero(corridor.to_go == 1)[0]), _BRAKING * float(points)


def corridor_of(network: Network, train: Train, most_steps: int, horizon: int) -> Corridor:
    """The lines with the least detour, as far as they are within ``horizon`` squares of home.

    ``most_steps`` limits each leg's ``Steps``, but the shortest route is in it whatever its length.
    """
    rails = rails_of(network)
    legs = list(pairwise(rails.station[name] for name in (train.at.ahead, *train.stops)))
    lengths = [rails.distance[ends] for ends in legs]
    held, to_go, arriving = [np.arange(0)], [np.arange(0)], np.arange(0)
    for leg, (start, stop) in enumerate(legs):
        tracks = _near_the_way(rails, start, stop, most_steps)
        if not leg and train.at.behind:
            tracks = np.append(tracks, rails.track[train.at.behind, train.at.ahead])
        places = np.concatenate([rails.ends[tracks], spans(rails.firsts[tracks], rails.lengths[tracks])])
        places = np.union1d(places, arriving)
        left = rails.to_station[places] + rails.distance[stop, rails.ahead[places]]
        arriving, later = places[left == 0], sum(lengths[leg + 1 :])
        is_held = (left > 0) & (left + later <= horizon)
        held.append(leg * len(rails) + places[is_held])
        to_go.append(left[is_held] + later)
    return Corridor(network, train.kind, train.stops, np.concatenate(held), np.concatenate(to_go))


def _near_the_way(rails: Rails, start: int, stop: int, most_steps: int) -> Ints:
    """Both tracks of each line. With a line come those that lead from it to the stop, as they rank higher."""
    to_stop = rails.distance[stop]
    through = rails.distance[start, rails.starts] + rails.lengths + to_stop[rails.ends]
    homewards = np.flatnonzero(through == to_stop[start])
    onward = dict(zip(rails.starts[homewards].tolist(), homewards.tolist(), strict=True))
    while start != stop:  # one shortest route comes before all others
        through[onward[start]], start = 0, int(rails.ends[onward[start]])
    lines = np.flatnonzero(rails.starts < rails.ends)
    detour = np.minimum(through[lines], through[rails.reverse[lines]])
    nearness = np.minimum(to_stop[rails.starts[lines]], to_stop[rails.ends[lines]])
    lines = lines[np.lexsort((nearness, detour))]

    def steps(count: int) -> int:
        some = lines[:count]
        meeting = np.bincount(np.append(rails.starts[some], rails.ends[some]))
        return int(2 * rails.lengths[some].sum() + (meeting**2).sum())

    affordable = bisect(range(1, len(lines) + 1), most_steps, key=steps)
    lines = lines[: max(affordable, int((detour == 0).sum()), 1)]
    return np.append(lines, rails.reverse[lines])
