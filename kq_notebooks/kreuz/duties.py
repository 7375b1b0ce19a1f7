"""Making up duty cards whose journeys take equally long."""

import random
import statistics
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from .board import Board
from .network import Place
from .pieces import Duty, Kind, Rules, Train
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
_CLOSE_ENOUGH = 0.012
_TRIES = 8
_MOST_DETOUR = 1.35


def duty_cards(board: Board) -> tuple[Duty, ...]:
    """The board's own duty cards or, if it has none, made-up ones that are the same each time."""
    return board.printed_duties or _deck(board, FULL, DECK)


def short_duty_cards(board: Board) -> tuple[Duty, ...]:
    """Cards for the ten-minute game: one express each, on a short journey."""
    return _deck(board, SHORT, SHORT_DECK)


@lru_cache(maxsize=16)
def _deck(board: Board, patterns: tuple[Pattern, ...], cards: int) -> tuple[Duty, ...]:
    return tuple(Duty(str(n), trains) for n, trains in enumerate(islice(hands(board, patterns), cards), 1))


def hands(
    board: Board, patterns: tuple[Pattern, ...], model: Train | None = None
) -> Iterator[tuple[Train, ...]]:
    """Endless cards on which trains of a kind take equally long. The first has the ``model`` journey."""
    rng, used = random.Random(0), Counter[str]()
    planners = [_Planner(board, pattern, rng, used) for pattern in patterns]
    streams = [
        planner.journeys(model if model and model.kind is planner.pattern.kind else None)
        for planner in planners
    ]
    return zip(*streams, strict=True)


class _Planner:
    def __init__(self, board: Board, pattern: Pattern, rng: random.Random, used: Counter[str]) -> None:
        self.board, self.network, self.pattern, self.rng, self.used = board, board.network, pattern, rng, used
        self.chances = point_chances(board.events)
        edge = self.network.distances(board.stations[0])
        across = max(self.network.distances(max(edge, key=edge.__getitem__)).values())
        self.squares = min(pattern.share * across, pattern.most_squares)
        self.issued = Counter[Train]()
        self.known: dict[Train, float] = {}

    def journeys(self, model: Train | None) -> Iterator[Train]:
        if model:
            aim = self.turns(model)
            yield self.issue(model)
        else:
            aim = statistics.median_low(self.turns(self.sketch()) for _ in range(5))
        while True:
            yield self.issue(self.fitting(aim))

    def issue(self, train: Train) -> Train:
        self.issued[train] += 1
        self.used.update((train.at.ahead, *train.stops))
        return train

    def turns(self, train: Train) -> float:
        if train not in self.known:
            turns = solo(self.network, train.kind, train.stops, self.chances, Rules()).turns_from(train)
            self.known[train] = round(turns, 6)  # the last bits differ by machine, and must not choose a card
        return self.known[train]

    def fitting(self, aim: float) -> Train:
        """One solution serves every origin, so sketch the stops and then look for an origin that fits."""

        def misfit(train: Train) -> tuple[float, int, int]:
            return (
                max(abs(self.turns(train) / aim - 1), _CLOSE_ENOUGH),
                self.issued[train],
                self.used[train.at.ahead],
            )

        best = min(self.issued, key=misfit, default=None)
        for _ in range(_TRIES):
            sketch = self.sketch()
            origins = (sketch._replace(at=Place("", name)) for name in self.near(sketch.stops[0]))
            best = min([sketch, *filter(self.sensible, origins), *([best] if best else [])], key=misfit)
            if misfit(best)[:2] == (_CLOSE_ENOUGH, 0):
                break
        assert best
        return best

    def near(self, station: str) -> list[str]:
        return [name for name, squares in self.network.distances(station).items() if squares <= self.squares]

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
