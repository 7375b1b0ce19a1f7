"""Ranks lines by the turns that they save: new ones if they were built, or those that the board has.

Solving every journey again for every line would take minutes. So the candidates pass three rounds: all are
estimated from shortest paths, the best of those are solved for the journeys that come near them, and the
best of those for all journeys.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from ...core.errors import BadArgument
from ...core.pictured import Pictured
from ...core.progress import checkpoint, progress_bar
from ...core.text import Text
from ..rules.network import Colour, Network, Section
from ..rules.pieces import Kind, Train
from .arrays import Floats
from .moves import Journey
from .rails import FAR, rails_of, routes_on
from .single import MODEST, solution_within
from .study import Study, chain, words
from .values import NEVER

_NEAR = 2.5
"""A journey comes near a line if its quickest way over that line is at most this many points longer."""
_SHORTLIST, _SOLVES = 5, 500
"""The second round takes so many lines for each that is to be listed, and more while it has solves left.

It is generous, because shortest paths know nothing of braking, or of the wait for an exact arrival.
"""
_SPARES = 2
"""The third round takes so many lines more than are to be listed, or as many as ``_SOLVES`` allow."""
_NOTICEABLE = 0.005
"""A smaller difference in turns counts as none."""


class Line(NamedTuple):
    """A line of the board, or one that could be built, with the colour of each square."""

    ends: tuple[str, str]
    colours: tuple[Colour, ...]

    def points(self, kind: Kind) -> float:
        """What it costs a train at full speed. The station at its end is as slow as its squares."""
        return fmean(1 / min(each.speed, kind.top_speed) for each in self.colours) * (len(self.colours) + 1)


class RankedLine(NamedTuple):
    line: Line
    turns: tuple[float, ...]
    """By journey, the turns that the line saves; infinite where the journey is impossible without it."""
    total: float
    helped: int
    cut_off: int


@dataclass(frozen=True, repr=False)
class LineRanking(Pictured):
    """What ``kreuz.best_new_lines`` and ``kreuz.most_missed_lines`` return. It draws itself on the map.

    Attributes:
        journeys: The trains for which the lines are ranked.
        exact: False if the board or a journey is so large that the turns are estimates.
    """

    study: Study
    journeys: tuple[Train, ...]
    is_new: bool
    ranked: tuple[RankedLine, ...]
    exact: bool

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each line, best first, for ``pandas.DataFrame`` or ``csv.DictWriter``.

        Returns:
            Each has ``"from"``, ``"to"``, ``"colour"`` and ``"squares"``; the ``"turns"`` that the line saves
            on all journeys together; and how many ``"journeys"`` gain by it. ``"cut_off"`` counts those that
            are impossible without it. If there are any, the turns are infinite.
        """
        return [
            {
                "from": each.line.ends[0],
                "to": each.line.ends[1],
                "colour": "+".join(dict.fromkeys(each.line.colours)),
                "squares": len(each.line.colours),
                "turns": each.total,
                "journeys": each.helped,
                "cut_off": each.cut_off,
            }
            for each in self.ranked
        ]

    @property
    def heading(self) -> Text:
        key = ("new" if self.is_new else "missed") + ("" if self.ranked else "_none")
        key += "" if self.exact or not self.ranked else "_estimated"
        return words(f"lines.heading.{key}", journeys=words("lines.journeys", n=len(self.journeys)))

    def sentences(self) -> list[Text]:
        """One for each line, with its rank."""
        return [
            words(
                f"lines.{'cuts_off' if each.cut_off else 'saves' if self.is_new else 'costs'}",
                rank=rank,
                line=chain(each.line.ends),
                track=track_words(each.line),
                turns=each.total,
                journeys=words("lines.journeys", n=each.cut_off),
            )
            for rank, each in enumerate(self.ranked, 1)
        ]

    def __repr__(self) -> str:
        return "\n".join(map(str, [self.heading, *self.sentences()]))


def track_words(line: Line) -> Text:
    colours, squares = [each.word for each in dict.fromkeys(line.colours)], len(line.colours)
    return words("lines.track", colour=colours, squares=Text("kreuz.squares", n=squares))


class _Screening:
    """Shortest paths for each journey, in points at the lines' full speeds."""

    def __init__(self, network: Network, journeys: Sequence[Train]) -> None:
        self._rails, self._journeys = rails_of(network), journeys
        tracks = [Line(ends, track.colours) for ends, track in network.tracks.items()]
        self._weights = {kind: np.array([line.points(kind) for line in tracks]) for kind in Kind}
        self._costs = [self._from_stops(train, self._weights[train.kind]) for train in journeys]

    def _from_stops(self, train: Train, weights: Floats) -> tuple[Floats, Floats]:
        """The points from its start and each stop to every station, and the points of each leg."""
        from scipy.sparse.csgraph import dijkstra

        stops = [self._rails.station[name] for name in (train.at.ahead, *train.stops)]
        points = dijkstra(self._rails.graph(weights), indices=stops)
        return points, np.array([points[leg, end] for leg, (_, end) in enumerate(pairwise(stops))])

    def detours(self, line: Line) -> Floats:
        """By journey, the points that it loses if it takes the line on some leg. A gain is negative."""
        checkpoint()
        a, b = (self._rails.station[end] for end in line.ends)
        ways = [np.minimum(to[:-1, a] + to[1:, b], to[:-1, b] + to[1:, a]) - legs for to, legs in self._costs]
        return np.array(
            [way.min() + line.points(t.kind) for way, t in zip(ways, self._journeys, strict=True)]
        )

    def lost_without(self, line: Line, journey: int) -> float:
        """The points that a journey loses if the line is closed; about ``FAR`` if there is no other way."""
        train = self._journeys[journey]
        weights, track = self._weights[train.kind].copy(), self._rails.track[line.ends]
        weights[[track, self._rails.reverse[track]]] = FAR
        return min(float((self._from_stops(train, weights)[1] - self._costs[journey][1]).sum()), FAR)


@lru_cache(maxsize=2)
def _changed(sections: tuple[Section, ...], line: Line) -> Network:
    """The network without the line if it has it, and otherwise with it."""
    others = [section for section in sections if section[:2] != line.ends]
    built = Section(*line.ends, line.colours[0], len(line.colours))
    return Network(others if len(others) < len(sections) else [*others, built])


def _turns(study: Study, network: Network, train: Train) -> tuple[float, bool]:
    """A train's expected turns on this network, infinite if it cannot arrive, and whether they are exact."""
    from .quick import quick_turns  # imported late, since it loads numba

    checkpoint()
    journey, chances = Journey(network, train.kind, train.stops, study.rules), study.chances
    reached = network.distances(train.at.ahead) if train.at.ahead in network.leaving else {}
    if not all(stop in reached for stop in train.stops):
        return math.inf, True
    routes = len(train.stops) * routes_on(network, len(chances), study.rules.reversing_points)
    if routes <= MODEST.routes and (by_state := quick_turns(journey, np.array(chances))) is not None:
        turns = float(by_state[journey.number(train)])
    else:
        solution = solution_within(MODEST, network, train, chances, study.rules)
        turns, journey = solution.turns_from(train), solution.journey
    return turns if turns < NEVER else math.inf, not journey.coarse


def rank_lines(
    study: Study, journeys: tuple[Train, ...], new: Sequence[Line] | None, count: int, progress: bool = False
) -> LineRanking:
    """Rank these ``new`` lines or, without any, the board's own. The study gives the board and the rules."""
    board, is_new = study.board, new is not None
    if new is None:  # a line with a train on it cannot be closed
        taken = [{train.at.behind, train.at.ahead} for train in journeys]
        new = [Line(*line) for line in board.network.lines.items() if set(line[0]) not in taken]
    before = [_turns(study, board.network, train) for train in journeys]
    for train, (turns, _) in zip(journeys, before, strict=True):
        if turns == math.inf:
            raise BadArgument(Text("kreuz.plan.never", train=train.kind.word, at=train.at))
    screening, exact = _Screening(board.network, journeys), all(exact for _, exact in before)
    detours = {line: screening.detours(line) for line in new}
    near = {line: np.flatnonzero(detours[line] < _NEAR).tolist() for line in new}

    def estimate(line: Line) -> float:
        """A line that is nearly as quick as the best way gets some credit, since it suits some rolls."""
        used = [] if is_new else np.flatnonzero(detours[line] < 1e-9).tolist()
        return float(np.logaddexp(0, -detours[line]).sum()) + sum(
            screening.lost_without(line, n) for n in used
        )

    @cache
    def saved(line: Line, journey: int) -> float:
        nonlocal exact
        turns, is_exact = _turns(study, _changed(board.sections, line), journeys[journey])
        exact &= is_exact
        return before[journey][0] - turns if is_new else turns - before[journey][0]

    def best(solving: dict[Line, Sequence[int]], most: int, first_step: int) -> list[RankedLine]:
        """Solve each line for its journeys. Those that cut most journeys off come first."""
        found = []
        for done, (line, chosen) in enumerate(solving.items(), 1):
            turns = tuple(saved(line, n) if n in chosen else 0.0 for n in range(len(journeys)))
            helped = sum(each >= _NOTICEABLE for each in turns)
            found.append(RankedLine(line, turns, math.fsum(turns), helped, turns.count(math.inf)))
            advance_to(first_step + 50 * done // len(solving))
        return sorted(found, key=lambda each: (-each.cut_off, -round(each.total, 5)))[:most]

    with progress_bar(100, words("lines.ranking"), progress) as advance_to:
        estimated = sorted(new, key=lambda line: -round(estimate(line), 6))
        affordable = int((np.cumsum([len(near[line]) or 1 for line in estimated]) <= _SOLVES).sum())
        shortlist = estimated[: max(_SHORTLIST * count, affordable)]
        spared = max(count + _SPARES, _SOLVES // len(journeys))
        finalists = best({line: near[line] for line in shortlist}, spared, 0)
        # Between coarse solutions, a line that is far away would show only their error.
        everyone = range(len(journeys))
        ranked = best({each.line: everyone if exact else near[each.line] for each in finalists}, count, 50)
    return LineRanking(study, journeys, is_new, tuple(e for e in ranked if e.total >= _NOTICEABLE), exact)
