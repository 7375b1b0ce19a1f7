"""Finds journeys that take equally long. The solver is the judge, in a narrow corridor round each.

A journey's *waste* is the turns that it takes longer if the train always makes the move that saves most
squares, as children and the greedy bot do. Hands of equal length and waste win about equally often.
"""

import random
from collections.abc import Sequence
from functools import cache, lru_cache
from statistics import fmean
from typing import NamedTuple

from ..rules.board import Board
from ..rules.house_rules import Rules
from ..rules.pieces import Train
from .corridor import corridor_of
from .dense import DenseSolver
from .plan import MOST_STATES_IN_PLAY, Plan
from .single import MODEST
from .sketches import JourneySampler, Pattern
from .values import point_chances

Hand = tuple[Train, ...]

_FAIR = 0.009
"""Cards this near to the first are within 2% of their mean, however they fall."""
_ALIKE = 0.07
"""How far a single train's turns may lie from those on the first card, as a share."""
_WASTE = 0.006
"""How far a hand's waste may lie from the first's, as a share of its turns."""
_FIRST_TRAINS_WASTE = 3
"""The first train may be so many times as far off, since the second makes up for it."""
_IN_COMPANY = 0.7
"""What a train adds to a hand lies so far from its turns alone towards those in company."""
_ATTEMPTS, _REFITS, _SKETCHES = 12, 3, 6
_STEPS = 1000
_SETTLED = 0.03
"""After a pass over a plan that changes this little, the next would change a hundredth of it."""
_LONE_CANDIDATES = 120


class _Aim(NamedTuple):
    turns: float
    leeway: float

    def miss(self, turns: float) -> float:
        """It is at most 1 for turns within the leeway."""
        return abs(turns - self.turns) / self.leeway


class FairHands:
    """Hands that take as long and waste as much as the ``first``, which by default has typical journeys."""

    def __init__(
        self, board: Board, patterns: Sequence[Pattern], first: Hand = (), waste: float = _WASTE
    ) -> None:
        self._board, self._waste = board, waste
        self._fitters = [_JourneyFitter(board, pattern, _IN_COMPANY) for pattern in patterns]
        self._turns: dict[Hand, float] = {}
        self.first = first or tuple(each.typical() for each in self._fitters)
        self._aim = self._together(self.first)
        self._aims = list(map(_JourneyFitter.turns, self._fitters, self.first))

    def hand(self, number: int) -> Hand:
        """The hand with this number, which depends on nothing else. If no fair one is found, it is the first.

        The first train's journey is only alike. The second's evens out the waste. The last one's evens out
        the turns: a freight train has one speed, and so wastes next to nothing.
        """
        rng, (*others, last), leeway = random.Random(number), self._fitters, _FAIR * self._aim
        for _ in range(_ATTEMPTS if number else 0):
            trains, waste_left = [], 0.0
            for n, (fitter, aim) in enumerate(zip(others, self._aims, strict=False)):
                waste_left += fitter.waste(self.first[n])
                waste = _Aim(waste_left, self._waste * self._aim * (1 if n else _FIRST_TRAINS_WASTE))
                trains.append(fitter.fitting(_Aim(aim, _ALIKE * aim), rng, waste=waste))
                waste_left -= fitter.waste(trains[-1])
            left_for_last, fitted = sum(self._aims) - sum(map(_JourneyFitter.turns, others, trains)), None
            for _ in range(_REFITS):
                fitted = last.fitting(_Aim(left_for_last, 0.6 * leeway), rng, fitted)
                if abs(last.turns(fitted) - left_for_last) > 1.5 * leeway:
                    break
                if abs(miss := self._together((*trains, fitted)) - self._aim) <= leeway:
                    return (*trains, fitted)
                left_for_last = last.turns(fitted) - miss
        return self.first

    def _together(self, hand: Hand) -> float:
        if hand not in self._turns:
            solutions = [
                fitter.solved(train).solution for fitter, train in zip(self._fitters, hand, strict=True)
            ]
            plan = Plan(
                self._board,
                hand,
                True,
                Rules(),
                solutions,
                regret=0,
                most_states=MOST_STATES_IN_PLAY,
                settled=_SETTLED,
            )
            self._turns[hand] = round(plan.expected_turns, 6)
        return self._turns[hand]


def fair_journeys(board: Board, pattern: Pattern, wanted: int) -> list[Train]:
    """The largest group of equally long journeys, for the short game, where no other train evens out."""
    fitter = _JourneyFitter(board, pattern, in_company=0)
    journeys = sorted(fitter.sampler.journeys[:_LONE_CANDIDATES], key=fitter.turns)
    groups = []
    for first in range(len(journeys)):
        by_ends: dict[tuple[str, str], Train] = {}
        for train in journeys[first:]:
            turns = [fitter.turns(each) for each in (*by_ends.values(), train)]
            if len(by_ends) == wanted or max(abs(each / fmean(turns) - 1) for each in turns) > 2 * _FAIR:
                break
            by_ends.setdefault((train.at.ahead, train.stops[-1]), train)
        groups.append(list(by_ends.values()))
    usual = fitter.turns(journeys[len(journeys) // 2])
    return max(groups, key=lambda group: (len(group), -abs(fitter.turns(group[0]) - usual)))


class _JourneyFitter:
    """Finds journeys for one kind of train. See ``DenseSolver.turns_from`` for ``in_company``."""

    def __init__(self, board: Board, pattern: Pattern, in_company: float) -> None:
        self._in_company = in_company
        self.kind, self.sampler = pattern.kind, JourneySampler(board.network, pattern)
        self._network, self._chances = board.network, point_chances(board.events)
        self._turns: dict[Train, float] = {}
        self.waste = cache(lambda train: self._waste_by(train, train))
        self.solved = lru_cache(maxsize=20)(self._solved)

    def _solved(self, train: Train) -> DenseSolver:
        return DenseSolver(corridor_of(self._network, train, Rules(), _STEPS, MODEST.horizon), self._chances)

    def turns(self, train: Train) -> float:
        if train not in self._turns:
            self._turns[train] = self._turns_by(train, train)
        return self._turns[train]

    def _turns_by(self, sketch: Train, train: Train) -> float:
        """A train's turns, read off the solution for a journey with the same stops."""
        turns = self.solved(sketch).turns_from(train, self._in_company)
        return round(turns, 6)  # the last bits differ by machine, and must not choose a card

    def _waste_by(self, sketch: Train, train: Train) -> float:
        return round(self.solved(sketch).greedy_turns_from(train) - self._turns_by(sketch, train), 6)

    def typical(self) -> Train:
        """Of the three journeys in the middle by their turns, the middle one by its waste."""
        journeys = sorted(self.sampler.journeys[:7], key=self.turns)
        outer = max(len(journeys) - 3, 0) // 2
        journeys = sorted(journeys[outer : outer + 3], key=self.waste)
        return journeys[(len(journeys) - 1) // 2]

    def fitting(
        self, aim: _Aim, rng: random.Random, sketch: Train | None = None, waste: _Aim | None = None
    ) -> Train:
        """One solution serves many origins, so sketch the stops and then look for an origin that fits."""
        misses: dict[Train, float] = {}
        for _ in range(_SKETCHES):
            sketch = sketch or rng.choice(self.sampler.journeys)
            others = self.sampler.with_origins(sketch, self.solved(sketch).corridor.origins)
            rng.shuffle(others)
            for train in sketch, *others:
                by_waste = waste.miss(self._waste_by(sketch, train)) if waste else 0
                misses[train] = max(aim.miss(self._turns_by(sketch, train)), by_waste)
                if misses[train] <= 1:
                    return train
            sketch = None
        return min(misses, key=misses.__getitem__)
