"""Finding journeys that take equally long. The solver is the judge, in a narrow corridor round each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle, islice
from statistics import fmean

from ..rules.board import Board
from ..rules.pieces import Rules, Train
from .budgets import MODEST
from .corridor import corridor_of
from .sketches import Pattern, Sketcher
from .solver import Plan
from .thinning import Thinned
from .values import point_chances

Hand = tuple[Train, ...]

_FAIR = 0.009
"""Cards this near to the first are within 2% of their mean, however they fall."""
_ALIKE = 0.07
"""How far a single train's turns may lie from those on the first card, as a share."""
_TRIES = 6
_STEPS, _REGRET, _ROOM = 600, 0.02, 200_000
_LONE_CANDIDATES = 120


def fair_hands(board: Board, patterns: Sequence[Pattern], model: Train | None, attempts: int) -> Iterator[Hand]:
    """The other trains' journeys are only alike; the last train's is then fitted to even out the hand.

    The first hand has the ``model`` journey. On a small board, hands repeat.
    """
    used = Counter[str]()
    planners = *others, last = [_Planner(board, pattern, used) for pattern in patterns]

    def issued(hand: Hand) -> Hand:
        for planner, train in zip(planners, hand, strict=True):
            planner.issued[train] += 1
            used.update((train.at.ahead, *train.stops))
        return hand

    @cache
    def together(hand: Hand) -> float:
        solos = [planner.solved(train).solo for planner, train in zip(planners, hand, strict=True)]
        return round(Plan(board, hand, True, Rules(), solos, _REGRET, room=_ROOM).expected_turns, 6)

    first = tuple(model if model and model.kind is each.kind else each.typical() for each in planners)
    aim = together(first)
    aims_alone = [planner.turns(train) for planner, train in zip(planners, first, strict=True)]
    yield issued(first)
    for _ in range(attempts):
        trains = [
            planner.fitting(its, _ALIKE * its) for planner, its in zip(others, aims_alone, strict=False)
        ]
        left_for_last = sum(aims_alone) - sum(map(_Planner.turns, others, trains))
        for _ in range(3):
            hand = (*trains, last.fitting(left_for_last, 0.6 * _FAIR * aim))
            if abs(miss := together(hand) - aim) <= _FAIR * aim:
                yield issued(hand)
                break
            left_for_last = last.turns(hand[-1]) - miss


def fair_journeys(board: Board, pattern: Pattern, wanted: int) -> list[Train]:
    """For a train alone nothing can even out. So of many journeys, this takes the most that are fair."""
    planner = _Planner(board, pattern, Counter())
    journeys = sorted(planner.sketcher.journeys[:_LONE_CANDIDATES], key=planner.turns)
    groups = []
    for first in range(len(journeys)):
        by_ends: dict[tuple[str, str], Train] = {}
        for train in journeys[first:]:
            turns = [planner.turns(each) for each in (*by_ends.values(), train)]
            if len(by_ends) == wanted or max(abs(each / fmean(turns) - 1) for each in turns) > 2 * _FAIR:
                break
            by_ends.setdefault((train.at.ahead, train.stops[-1]), train)
        groups.append(list(by_ends.values()))
    usual = planner.turns(journeys[len(journeys) // 2])
    return max(groups, key=lambda group: (len(group), -abs(planner.turns(group[0]) - usual)))


class _Planner:
    """Finds journeys for one kind of train."""

    def __init__(self, board: Board, pattern: Pattern, used: Counter[str]) -> None:
        self.kind, self.used, self.issued = pattern.kind, used, Counter[Train]()
        self.sketcher = Sketcher(board.network, pattern)
        self._network, self._chances = board.network, point_chances(board.events)
        self._sketches = cycle(self.sketcher.journeys)
        self._solved: dict[Train, Thinned] = {}

    def solved(self, train: Train) -> Thinned:
        if train not in self._solved:
            corridor = corridor_of(self._network, train, _STEPS, MODEST.horizon)
            self._solved[train] = Thinned(corridor, self._chances, Rules())
        return self._solved[train]

    def turns(self, train: Train, like: Train | None = None) -> float:
        """Roughly, if it is by the solution for a journey ``like`` it, which has another origin."""
        turns = self.solved(like or train).turns_from(train)
        return round(turns, 6)  # the last bits differ by machine, and must not choose a card

    def typical(self) -> Train:
        return sorted(islice(self._sketches, 7), key=self.turns)[3]

    def fitting(self, aim: float, leeway: float) -> Train:
        """One solution serves many origins, so sketch the stops and then look for an origin that fits."""

        def misfit(train: Train, like: Train | None = None) -> tuple[float, int, int]:
            """Within the leeway, a new journey is best, and then an origin that few cards have named."""
            miss = max(abs(self.turns(train, like) - aim), leeway)
            return miss, self.issued[train], self.used[train.at.ahead]

        found: list[Train] = []
        for _ in range(_TRIES):
            sketch = self._sketch()
            corridor = self.solved(sketch).corridor
            origins = filter(corridor.has_state, self.sketcher.other_origins(sketch))
            found.append(min([sketch, *origins], key=lambda train: misfit(train, sketch)))
            if misfit(found[-1], sketch)[:2] == misfit(found[-1])[:2] == (leeway, 0):
                break
        return min(found, key=misfit)

    def _sketch(self) -> Train:
        """A journey through stations that few cards have named."""
        return min(islice(self._sketches, 5), key=lambda train: sum(self.used[name] for name in train.stops))
