"""Making up duty cards that take equally long."""

import random
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, islice, pairwise
from typing import NamedTuple

from ...core.checks import instance
from ..rules.board import Board
from ..rules.network import Place
from ..rules.pieces import Duty, Kind, Rules, Train
from .solver import solve
from .values import point_chances, solo


class Pattern(NamedTuple):
    """What one train's journeys should be like."""

    kind: Kind
    vias: int
    share: float
    """Its length, as a share of the way across the board …"""
    most_squares: int
    """… but no more than this, so that a large board does not make a long game."""


FULL = (
    Pattern(Kind.EXPRESS, 2, 0.9, 56),
    Pattern(Kind.EILZUG, 1, 0.75, 46),
    Pattern(Kind.FREIGHT, 1, 0.55, 33),
)
SHORT = (Pattern(Kind.EXPRESS, 1, 0.7, 26),)
DECK, SHORT_DECK = 30, 12
_FAIR = 0.009
"""Cards this near to the first are within 2% of their mean, however they fall."""
_ALIKE = 0.07
_TRIES = 6
_MOST_DETOUR = 1.35


def duty_cards(board: Board) -> tuple[Duty, ...]:
    """The board's own duty cards or, if it has none, fair ones that are the same each time."""
    return instance(board, Board, "board").printed_duties or fair_deck(board, FULL, DECK)


def short_duty_cards(board: Board) -> tuple[Duty, ...]:
    """Cards for the ten-minute game: one express each, on a short journey."""
    return fair_deck(board, SHORT, SHORT_DECK)


@lru_cache(maxsize=16)
def fair_deck(
    board: Board, patterns: tuple[Pattern, ...], cards: int, model: Train | None = None
) -> tuple[Duty, ...]:
    """The first card has the ``model`` journey. A board too small for so many cards repeats some."""
    hands: list[tuple[Train, ...]] = []
    for hand in _fair_hands(board, patterns, model, attempts=2 * cards):
        hands += [hand] * (hand not in hands)
        if len(hands) == cards:
            break
    return tuple(Duty(str(n), hand) for n, hand in zip(range(1, cards + 1), cycle(hands)))


def _fair_hands(
    board: Board, patterns: tuple[Pattern, ...], model: Train | None, attempts: int
) -> Iterator[tuple[Train, ...]]:
    """The other trains' journeys are only alike; the last train's is then fitted to even out the card."""
    rng, used = random.Random(0), Counter[str]()
    planners = *others, last = [_Planner(board, pattern, rng, used) for pattern in patterns]

    def issued(hand: tuple[Train, ...]) -> tuple[Train, ...]:
        for planner, train in zip(planners, hand, strict=True):
            planner.issued[train] += 1
            used.update((train.at.ahead, *train.stops))
        return hand

    def together(hand: tuple[Train, ...]) -> float:
        return round(solve(board, hand, regret=0.02).expected_turns, 6)

    first = tuple(model if model and model.kind is each.pattern.kind else each.typical() for each in planners)
    aim, aims = together(first), [each.turns(train) for each, train in zip(planners, first, strict=True)]
    yield issued(first)
    for _ in range(attempts):
        trains = [each.fitting(its, _ALIKE * its) for each, its in zip(others, aims, strict=False)]
        wanted = sum(aims) - sum(each.turns(train) for each, train in zip(others, trains, strict=True))
        for _ in range(3):
            hand = (*trains, last.fitting(wanted, _FAIR * aim * (0.6 if others else 1)))
            if abs(miss := together(hand) - aim) <= _FAIR * aim:
                yield issued(hand)
                break
            wanted = last.turns(hand[-1]) - miss


class _Planner:
    """Finds journeys for one kind of train."""

    def __init__(self, board: Board, pattern: Pattern, rng: random.Random, used: Counter[str]) -> None:
        self.board, self.network, self.pattern, self.rng, self.used = board, board.network, pattern, rng, used
        self.chances = point_chances(board.events)
        edge = self.network.distances(board.stations[0])
        across = max(self.network.distances(max(edge, key=edge.__getitem__)).values())
        self.squares = min(pattern.share * across, pattern.most_squares)
        self.issued = Counter[Train]()
        self.known: dict[Train, float] = {}

    def typical(self) -> Train:
        return sorted((self.sketch() for _ in range(5)), key=self.turns)[2]

    def turns(self, train: Train) -> float:
        if train not in self.known:
            turns = solo(self.network, train.kind, train.stops, self.chances, Rules()).turns_from(train)
            self.known[train] = round(turns, 6)  # the last bits differ by machine, and must not choose a card
        return self.known[train]

    def fitting(self, aim: float, leeway: float) -> Train:
        """One solution serves every origin, so sketch the stops and then look for an origin that fits."""

        def misfit(train: Train) -> tuple[float, int, int]:
            return max(abs(self.turns(train) - aim), leeway), self.issued[train], self.used[train.at.ahead]

        found: list[Train] = []
        for _ in range(_TRIES):
            sketch = self.sketch()
            near = (
                name
                for name, squares in self.network.distances(sketch.stops[0]).items()
                if squares <= self.squares
            )
            origins = filter(self.sensible, (sketch._replace(at=Place("", name)) for name in near))
            found.append(min([sketch, *origins], key=misfit))
            if misfit(found[-1])[:2] == (leeway, 0):
                break
        return min(found, key=misfit)

    def sketch(self) -> Train:
        """A sensible journey of about the right length, through stations that few cards have named."""
        for vias in range(self.pattern.vias, -1, -1):
            if trains := list(islice(filter(self.sensible, (self.ramble(vias) for _ in range(60))), 6)):
                break
        return min(trains, key=lambda train: sum(self.used[name] for name in train.stops))

    def ramble(self, vias: int) -> Train:
        stations = [self.rng.choice(self.board.stations)]
        for _ in range(vias + 1):
            leg = self.squares / (vias + 1) * self.rng.uniform(0.7, 1.3)
            distances = self.network.distances(stations[-1])
            others = [name for name in distances if name != stations[-1]]
            fitting = sorted(others, key=lambda name: abs(distances[name] - leg))[: 1 + len(others) // 8]
            stations.append(self.rng.choice(fitting[:8]))
        return Train(self.pattern.kind, Place("", stations[0]), tuple(stations[1:]))

    def sensible(self, train: Train) -> bool:
        """No station twice, and no great detour."""
        named = (train.at.ahead, *train.stops)
        way = [track.end for leg in pairwise(named) for track in self.network.shortest_tracks(*leg)]
        direct = self.network.squares_to(train.at, train.stops[-1])
        once = len({named[0], *way}) == len(way) + 1 and len(set(named)) == len(named)
        return once and self.board.squares_to_go(train) <= _MOST_DETOUR * direct
