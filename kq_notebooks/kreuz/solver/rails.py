"""A network as arrays, and how much work its move tables would be."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.caching import cached_property
from ..rules.network import TOP_SPEED, Network, Place
from .arrays import Floats, Ints, spans

FAR = 10**7
"""The distance to a station that cannot be reached."""


class Rails:
    """The places, numbered as in ``Network.places``: first all origins, and then track after track.

    A track's squares have successive numbers, and the station at its end follows them. Stations are numbered
    as in ``Network.stations``.

    Attributes:
        starts, ends, lengths, firsts: By track. A length counts the station, and ``firsts`` are places.
        behind, ahead, square: By place, as in ``Place``. Behind an origin is -1.
        to_station: By place, the squares to the station ahead.
        entering, standing: By place, the multiplier that it allows a train that enters, or starts from it.
    """

    def __init__(self, network: Network) -> None:
        tracks = network.tracks.values()
        self.station = {name: n for n, name in enumerate(network.stations)}
        self.track = {ends: n for n, ends in enumerate(network.tracks)}
        origins = np.arange(len(self.station))
        self.starts, self.ends, self.lengths = np.array(
            [(self.station[track.start], self.station[track.end], len(track.places)) for track in tracks]
        ).T
        self.firsts = len(origins) + self.lengths.cumsum() - self.lengths
        counted = spans(np.ones_like(self.lengths), self.lengths)
        left = np.repeat(self.lengths, self.lengths) - counted
        self.behind = np.append(np.full_like(origins, -1), np.repeat(self.starts, self.lengths))
        self.ahead = np.append(origins, np.repeat(self.ends, self.lengths))
        self.square = np.append(np.zeros_like(origins), np.where(left, counted, 0))
        self.to_station = np.append(np.zeros_like(origins), left)
        self.entering = np.array([TOP_SPEED] * len(origins) + [n for track in tracks for n in track.speeds])
        has_come_in = (self.square == 0) & (self.behind >= 0)
        self.standing = np.where(has_come_in, np.roll(self.entering, 1), self.entering)
        self.reverse = np.array([self.track[end, start] for start, end in self.track])
        """By track, the same line in the other direction."""

    def __len__(self) -> int:
        return len(self.square)

    def number(self, place: Place) -> int:
        if not place.behind:
            return self.station[place.ahead]
        track = self.track[place.behind, place.ahead]
        return int(self.firsts[track] + (place.square or self.lengths[track]) - 1)

    def graph(self, weights: Ints | Floats) -> Any:
        """The stations and tracks for scipy, with a weight for each track."""
        from scipy.sparse import csr_array

        return csr_array((weights.astype(float), (self.starts.astype(np.int32), self.ends.astype(np.int32))))

    @cached_property
    def distance(self) -> NDArray[np.int32]:
        """The fewest squares between stations; shape (stations, stations)."""
        from scipy.sparse.csgraph import dijkstra

        distance: NDArray[np.int32] = np.minimum(dijkstra(self.graph(self.lengths)), FAR).astype(np.int32)
        return distance


rails_of = lru_cache(maxsize=8)(Rails)


@lru_cache(maxsize=32)
def routes_on(network: Network, most_points: int, reversing_points: int) -> float:
    """Estimate the routes of an express from all places together, which is the work of one leg's table.

    It grows in step with a network's size, but steeply with its density.
    """
    rails, total = rails_of(network), 0.0
    way_back = (rails.firsts + rails.lengths - 1)[rails.reverse]  # by track, the station place that it undoes

    def longer(heads: Floats) -> Floats:
        """``heads`` says how many routes have got to each place."""
        in_station = np.bincount(rails.ahead, heads * (rails.square == 0))
        further = np.roll(heads, 1)
        further[: len(rails.station)] = 0
        further[rails.firsts] = in_station[rails.starts] - heads[way_back]
        return further

    for multiplier in range(1, TOP_SPEED + 1):
        is_open = rails.entering >= multiplier
        straight, reversed_ = (rails.standing >= multiplier).astype(float), np.zeros(len(rails))
        for squares in range(1, most_points * multiplier + 1):
            reversed_ = longer(reversed_)
            reversed_[rails.firsts] += straight[way_back]
            reversed_ *= is_open & (squares <= (most_points - reversing_points) * multiplier)
            straight = longer(straight) * is_open
            total += straight.sum() + reversed_.sum()
            # Routes with the same ends are merged, so no more reach a place than there are places.
            straight, reversed_ = np.minimum(straight, len(rails)), np.minimum(reversed_, len(rails))
    return total
