"""The stations' names: how they are written, and where they stand at each size.

Words keep their size while a map shrinks, so against the map they grow. For each step of that growth the
names are placed anew, hubs first, and those that find no room are left out from there on.
"""

import math
import textwrap
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ...drawing.sketch import Points, ink_of
from ..rules.network import Network
from .placer import NameSpot, Placer

NAME_SIZE = 13.2
"""A notebook cell shows the map at about a pixel to a unit, and no word there is under 13 pixels."""
_NARROW, _NARROWEST = 0.87, 0.77
_LONG_ROW, _LONGEST_ROW = 14, 24
_GROWTHS = 1.18, 1.5, 2, 2.8, 4, 5.6, 8, 12, 18, 28, 48
_FAR = 1.5
"""From this growth on only hubs get leaders, which keeps an overview calm."""
_SMALLEST_MAP = 320
"""The longer side, in pixels, of the smallest map for which names are placed."""
_AWKWARD = 45
"""A name whose best spot costs more is written compactly, if that helps."""
_FEW = 0.02
"""So many names without room get long leaders, rather than making a large map larger still."""
_MOST_LONG_LEADERS = 0.2


class Writing(NamedTuple):
    words: str
    """The name, with line breaks."""
    narrowing: float


class Names:
    def __init__(
        self, network: Network, stations: Iterable[str], placer: Placer, unit: float, longer_side: float
    ) -> None:
        self.size, self.placer = NAME_SIZE * unit, placer
        self._most_growth = longer_side / _SMALLEST_MAP / unit
        ranked = sorted(stations, key=lambda name: _rank(network, name))
        self._hubs = {name for name in ranked if len(network.leaving[name]) > 2}
        self.writing = {name: Writing(in_rows(name), _NARROW) for name in ranked}
        options = placer.options(self._halves(ranked))
        usual = dict(self.writing)
        awkward = [name for name in ranked if options[name].costs.min() > _AWKWARD]
        self.writing |= {name: _compact(name) for name in awkward}
        for name, compact in placer.options(self._halves(awkward)).items():
            if compact.costs.min() < 0.7 * options[name].costs.min():
                options[name] = compact
            else:
                self.writing[name] = usual[name]
        self.spots = placer.all_of(options)
        """At their usual size, at which every name is shown. Hubs come first."""
        clear = {name: spot for name, spot in self.spots.items() if spot.is_clear}
        if 0 < len(ranked) - len(clear) <= _FEW * len(ranked):
            self.spots |= placer.among(clear.values(), self._halves(n for n in ranked if n not in clear), 1)

    @property
    def crowding(self) -> float:
        """The share of names that hide something, and of long leaders beyond what looks well."""
        spots = self.spots.values()
        leaders = np.mean(
            [math.dist(spot.leader or spot.pivot, spot.pivot) > 2 * self.size for spot in spots]
        )
        return float(np.mean([not spot.is_clear for spot in spots]) + max(0, leaders - _MOST_LONG_LEADERS))

    @cached_property
    def by_growth(self) -> dict[float, dict[str, NameSpot]]:
        # A small map is often shown a little below its size, and should then lose no names.
        growths = (1.08, *_GROWTHS) if self._most_growth < 3 else _GROWTHS
        steps = {1.0: (spots := self.spots)}
        for growth in growths:
            if max(steps) < self._most_growth:
                led = self._halves(name for name in spots if growth < _FAR or name in self._hubs)
                others = self._halves(name for name in spots if name not in led)
                steps[growth] = spots = self.placer.those_that_fit(led, others, growth, spots)
        return steps

    def steps_of(self, name: str) -> dict[float, NameSpot]:
        return {growth: spots[name] for growth, spots in self.by_growth.items() if name in spots}

    def insisting_on(self, names: Iterable[str]) -> dict[str, dict[float, NameSpot]]:
        """The ``steps_of`` names that are never left out. If need be, they lie over squares."""
        steps = {name: self.steps_of(name) for name in names}
        for growth, others in self.by_growth.items():
            if missing := [name for name in steps if name not in others]:
                for name, spot in self.placer.among(others.values(), self._halves(missing), growth).items():
                    steps[name][growth] = spot
        return steps

    def _halves(self, names: Iterable[str]) -> dict[str, Points]:
        inks = {name: ink_of(self.writing[name].words) for name in names}
        return {
            name: ink.size * (self.writing[name].narrowing, 1) * self.size / 2 for name, ink in inks.items()
        }


@lru_cache(maxsize=4096)
def in_rows(name: str, long: int = _LONG_ROW) -> str:
    """Frankfurt (Main) takes two rows, and so does a long name of several words."""
    parts = name.replace(" (", "\n(", 1).split("\n")
    halves = (half for part in parts for half in (_halved(part) if len(part) > long else [part]))
    return "\n".join(row for half in halves for row in textwrap.wrap(half, _LONGEST_ROW))


def _halved(words: str) -> list[str]:
    """Split words at the space or hyphen that is nearest to the middle."""
    breaks = [n + 1 for n, sign in enumerate(words[:-3]) if sign in " -/" and n > 2]
    middle = min(breaks, key=lambda n: abs(2 * n - 1 - len(words)), default=0)
    return [words[:middle], words[middle:]]


def _compact(name: str) -> Writing:
    """Write a name in more rows if possible, or else in narrower letters."""
    words = in_rows(name, 0)
    return Writing(words, _NARROWEST if words == in_rows(name) else _NARROW)


def _rank(network: Network, name: str) -> tuple[float, int]:
    """Hubs first, then the ends of branches, then the stations with the longest lines."""
    tracks = network.leaving[name]
    return -(2.5 if len(tracks) == 1 else len(tracks)), -sum(len(track.places) for track in tracks)
