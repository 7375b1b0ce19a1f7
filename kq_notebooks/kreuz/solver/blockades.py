"""A train that stays where it is on purpose, and what the way round it costs the others.

These are rough times, from squares and speeds alone. They only steer the simulated drivers.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from ...core.caching import cached
from ..rules.network import Place
from ..rules.state import State
from .arrays import Floats
from .drivers import Singles
from .moves import Journey, steps_of
from .planning import plan_for
from .rails import rails_of
from .values import MEAN_ROLL

_LONGEST_WAIT = 6.0
"""Turns that a driver reckons with, where there is no way round or only a longer one."""
_WORTH_TRYING = 0.3


class Blockade(NamedTuple):
    seat: int
    train: int
    """Among that player's."""
    place: Place


class _Times:
    """The turns from each state of a journey to its home."""

    def __init__(self, journey: Journey) -> None:
        steps, self._journey = steps_of(journey), journey
        self._sources, self._targets = steps.source, steps.target
        points = 1 / np.minimum(steps.entering[self._targets], journey.kind.top_speed)
        points[steps.reverses] += journey.rules.reversing_points
        self._turns = points / MEAN_ROLL
        self.open, self._next = self._quickest(np.ones(len(points), bool))

    def _quickest(self, usable: np.ndarray) -> tuple[Floats, np.ndarray]:
        size = self._journey.home + 1
        backwards = csr_array(
            (self._turns[usable], (self._targets[usable], self._sources[usable])), (size, size)
        )
        turns, following = dijkstra(backwards, indices=self._journey.home, return_predecessors=True)
        return turns, following

    def way(self, state: int) -> set[Place]:
        """The squares still ahead."""
        found = set()
        while 0 <= (state := int(self._next[state])) < self._journey.home:
            found.add(self._journey.train(state).at)
        return found

    def lost_to(self, place: Place) -> Singles:
        rails = rails_of(self._journey.network)
        is_there = np.append(self._journey.held % len(rails) == rails.number(place), False)
        closed, _ = self._quickest(~is_there[self._targets])
        lost = np.minimum(closed, self.open + _LONGEST_WAIT) - np.where(np.isinf(self.open), 0, self.open)
        return np.where(np.isinf(lost), 0, lost).astype(np.float32)


_times = cached(megabytes=40, size=lambda times: 8 * times.open.nbytes)(_Times)


@cached(megabytes=20, size=lambda turns: turns.nbytes)
def _detour(journey: Journey, place: Place) -> Singles:
    return _times(journey).lost_to(place)


class Blockades:
    """The blockades that could hinder the trains as they stand in a position."""

    def __init__(self, state: State) -> None:
        self._trains = [
            (seat, number, journey, journey.number(train))
            for seat, player in enumerate(state.players)
            for number, (journey, train) in enumerate(
                zip(plan_for(state, seat).journeys, player.trains, strict=True)
            )
        ]
        self._ways = [
            _times(journey).way(at) if at < journey.home else set() for _, _, journey, at in self._trains
        ]

    def open_to(self, state: State, seat: int) -> list[Blockade]:
        """A train can wait only while another of that player's uses the rolls."""
        running = [(n, train.at) for n, train in enumerate(state.players[seat].trains) if train.stops]
        found = (Blockade(seat, n, place) for n, place in running if place.square and len(running) > 1)
        return [blockade for blockade in found if self.harm(blockade) >= _WORTH_TRYING]

    def harm(self, blockade: Blockade) -> float:
        """The longest detour that it forces on a rival."""
        lost = [
            float(_detour(journey, blockade.place)[at])
            for (seat, _, journey, at), way in zip(self._trains, self._ways, strict=True)
            if seat != blockade.seat and blockade.place in way
        ]
        return max(lost, default=0)

    def detours(self, blockade: Blockade) -> Singles:
        """For the states of all trains, numbered as in ``Fleets``."""
        return np.concatenate(
            [
                _detour(journey, blockade.place)
                if blockade.place in way and (seat, number) != blockade[:2]
                else np.zeros(journey.home + 1, np.float32)
                for (seat, number, journey, _), way in zip(self._trains, self._ways, strict=True)
            ]
        )
