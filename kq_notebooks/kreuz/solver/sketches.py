"""Sensible journeys of about a given length, drawn at random. Stations are numbered as in ``Rails``."""

from typing import NamedTuple

import numpy as np

from ..rules.network import Network, Place
from ..rules.pieces import Kind, Train
from .arrays import Ints
from .rails import rails_of

_FEWEST_WALKS, _MOST_WALKS = 400, 3000
"""A large board needs fewer, since more of them are sensible."""
_ENOUGH = 40
"""Where there are fewer journeys than this, those with fewer via stations join them."""
_MOST_DETOUR = 1.35


class Pattern(NamedTuple):
    """What one train's journeys should be like."""

    kind: Kind
    vias: int
    share: float
    """Its length, as a share of the way across the board …"""
    most_squares: int
    """… but no more than this, so that a large board does not make a long game."""


class JourneySampler:
    """``journeys`` are all different, in no order, and the same each time."""

    def __init__(self, network: Network, pattern: Pattern) -> None:
        self._names, self._kind, self._rails = network.stations, pattern.kind, rails_of(network)
        self._distance = self._rails.distance
        self._squares = min(pattern.share * self._distance.max(), pattern.most_squares)
        self._rng = np.random.RandomState(0)  # unlike numpy's newer generators, it will never change
        self.journeys: list[Train] = []
        for vias in range(pattern.vias, -1, -1):
            if len(self.journeys) < _ENOUGH:
                self.journeys += dict.fromkeys(self._sensible(self._random_walks(vias)))

    def with_origins(self, train: Train, origins: Ints) -> list[Train]:
        """The sensible journeys from these stations, with the train's stops."""
        stops = [self._rails.station[stop] for stop in train.stops]
        origins = origins[self._distance[stops[0], origins] <= self._squares]
        return self._sensible(np.column_stack([origins, np.tile(stops, (len(origins), 1))]))

    def _random_walks(self, vias: int) -> Ints:
        """Random walks in which each step is roughly a leg long. The shape is (walks, vias + 2)."""
        count = max(_FEWEST_WALKS, _MOST_WALKS - 5 * len(self._names))
        leg, stations = self._squares / (vias + 1), [self._rng.randint(len(self._names), size=count)]
        for _ in range(vias + 1):
            away = self._distance[stations[-1]]  # (walks, stations)
            wanted = leg * self._rng.uniform(0.7, 1.3, (count, 1))
            misfit = np.abs(away - wanted) + self._rng.uniform(0, 1 + 0.4 * leg, away.shape)
            stations.append(np.where(away > 0, misfit, np.inf).argmin(axis=1))
        return np.column_stack(stations)

    def _sensible(self, named: Ints) -> list[Train]:
        """The journeys that make no great detour, and whose shortest ways pass no station twice."""
        distance, vias = self._distance, named.shape[1] - 2
        legs = distance[named[:, :-1], named[:, 1:]]  # (journeys, legs)
        is_direct = legs.all(axis=1) & (
            legs.sum(axis=1) <= _MOST_DETOUR * distance[named[:, 0], named[:, -1]]
        )
        named, legs = named[is_direct], legs[is_direct]
        is_passed = distance[named[:, :-1]] + distance[named[:, 1:]] == legs[:, :, None]  # (…, stations)
        repeats = is_passed.sum(axis=(1, 2)) - is_passed.any(axis=1).sum(axis=1)
        return [self._train(*row) for row in named[repeats == vias].tolist()]  # a via is on two legs

    def _train(self, origin: int, *stops: int) -> Train:
        return Train(self._kind, Place("", self._names[origin]), tuple(self._names[stop] for stop in stops))
