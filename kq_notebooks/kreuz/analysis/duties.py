"""Making up duty cards that take equally long."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

from ...core.checks import instance
from ...core.progress import progress_bar
from ...core.text import Text
from ..rules.board import Board
from ..rules.network import Place
from ..rules.pieces import Duty, Kind, Rules, Train
from .caching import computed_once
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
"""How far a single train's turns may lie from those on the first card, as a share."""
_TRIES = 6
_MOST_DETOUR = 1.35


def duty_cards(board: Board) -> tuple[Duty, ...]:
    """The duty cards that are dealt on a board.

    A board without a table of ``duties`` gets 30 that take equally long, the same each time. Making them up
    takes a second or two for a small board, and longer for a large one.

    Args:
        board: From ``kreuz.load_board``.

    Returns:
        The cards, each with its label ``card`` and its ``trains``, which stand in their origins.

    Raises:
        KqError: That is no board.

    >>> kreuz.duty_cards(kreuz.load_board())[0].trains[0]
    <Train: express at München, to Fulda > Erfurt > Berlin>
    """
    return instance(board, Board, "board").printed_duties or fair_deck(board, FULL, DECK)


def short_duty_cards(board: Board) -> tuple[Duty, ...]:
    """Cards for the ten-minute game: one express each, on a short journey."""
    return fair_deck(board, SHORT, SHORT_DECK)


@computed_once
def fair_deck(
    board: Board, patterns: tuple[Pattern, ...], cards: int, model: Train | None = None
) -> tuple[Duty, ...]:
    """The first card has the ``model`` journey. A board too small for so many cards repeats some."""
    hands: list[tuple[Train, ...]] = []
    with progress_bar(cards, Text("kreuz.plan.making_duties"), shown=False) as advance_to:
        for hand in _fair_hands(board, patterns, model, attempts=2 * cards):
            if hand not in hands:
                hands.append(hand)
                advance_to(len(hands))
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
    aim = together(first)
    aims_alone = [planner.turns(train) for planner, train in zip(planners, first, strict=True)]
    leeway_for_last = _FAIR * aim * (0.6 if others else 1)
    yield issued(first)
    for _ in range(attempts):
        trains = [
            planner.fitting(its, _ALIKE * its) for planner, its in zip(others, aims_alone, strict=False)
        ]
        left_for_last = sum(aims_alone) - sum(map(_Planner.turns, others, trains))
        for _ in range(3):
            hand = (*trains, last.fitting(left_for_last, leeway_for_last))
            if abs(miss := together(hand) - aim) <= _FAIR * aim:
                yield issued(hand)
                break
            left_for_last = last.turns(hand[-1]) - miss


class _Planner:
    """Finds journeys for one kind of train."""

    def __init__(self, board: Board, pattern: Pattern, rng: random.Random, used: Counter[str]) -> None:
        self.board, self.network, self.pattern, self.rng, self.used = board, board.network, pattern, rng, used
        self.chances = point_chances(board.events)
        edge, other_edge = self.network.far_ends()
        across = self.network.distances(edge)[other_edge]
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
            """Within the leeway, a new journey is best, and then an origin that few cards have named."""
            return max(abs(self.turns(train) - aim), leeway), self.issued[train], self.used[train.at.ahead]

        found: list[Train] = []
        for _ in range(_TRIES):
            sketch = self.sketch()
            distances = self.network.distances(sketch.stops[0])
            near = (name for name in distances if distances[name] <= self.squares)
            origins = filter(self.sensible, (sketch._replace(at=Place("", name)) for name in near))
            found.append(min([sketch, *origins], key=misfit))
            if abs(self.turns(found[-1]) - aim) <= leeway and not self.issued[found[-1]]:
                break
        return min(found, key=misfit)

    def sketch(self) -> Train:
        """A sensible journey of about the right length, through stations that few cards have named."""
        for vias in range(self.pattern.vias, -1, -1):
            rambles = (self.ramble(vias) for _ in range(60))
            if trains := list(islice(filter(self.sensible, rambles), 6)):
                break
        return min(trains, key=lambda train: sum(self.used[name] for name in train.stops))

    def ramble(self, vias: int) -> Train:
        stations = [self.rng.choice(self.board.stations)]
        for _ in range(vias + 1):
            leg = self.squares / (vias + 1) * self.rng.uniform(0.7, 1.3)
            distances = self.network.distances(stations[-1])
            others = [name for name in distances if name != stations[-1]]
            others.sort(key=lambda name: abs(distances[name] - leg))
            stations.append(self.rng.choice(others[: min(1 + len(others) // 8, 8)]))
        return Train(self.pattern.kind, Place("", stations[0]), tuple(stations[1:]))

    def sensible(self, train: Train) -> bool:
        """No station twice, and no great detour."""
        named = (train.at.ahead, *train.stops)
        route = self.network.shortest_route(train.at.ahead, train.stops)
        direct = self.network.squares_to(train.at, train.stops[-1])
        once = len(set(route)) == len(route) and len(set(named)) == len(named)
        return once and self.board.squares_to_go(train) <= _MOST_DETOUR * direct
