"""Small made-up races of two trains to one station, for the quiz and the lesson.

There are no cards, and no train turns back. So each position follows from those nearer home, and a few lines
of arithmetic give the coach's chances without waiting for its compiler.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ..rules.board import Board
from ..rules.movement import Move, legal_moves
from ..rules.network import Place, Section
from ..rules.pieces import Kind, Train
from ..rules.state import FACES

HOME = "Z"
Way = tuple[Section, ...]
"""Lines in a row, the last of which ends at ``HOME``."""


class DuelOption(NamedTuple):
    move: Move | None
    """None for a pass."""
    train: Train
    turns: float
    """Still to go on an empty track, on average."""
    chance: float
    """Of winning."""


class Railway:
    """One way home, or two."""

    def __init__(self, ways: tuple[Way, ...]) -> None:
        self.board = Board("", tuple(section for way in ways for section in way), ())
        self.rows = [self._places(way) for way in ways]
        self.turns, self.chance, self.offers = cache(self._turns), cache(self._chance), cache(self._offers)

    def _places(self, way: Way) -> list[Place]:
        lines = dict.fromkeys((section.start, section.end) for section in way)
        return [
            Place("", way[0].start),
            *(at for ends in lines for at in self.board.network.tracks[ends].places),
        ]

    def train(self, kind: Kind, to_go: int, row: int = 0) -> Train:
        return Train(kind, self.rows[row][-1 - to_go], (HOME,))

    def to_go(self, train: Train) -> int:
        """Along its own way, which may be the longer one."""
        return next(row[::-1].index(train.at) for row in self.rows if train.at in row)

    def moves(self, train: Train, roll: int, other: Train | None = None) -> list[Move]:
        traffic = [other.at] if other and other.at.square else []
        found = legal_moves(self.board, [train], roll, traffic)
        return [move for move in found if not move.route.reverses_at]

    def hits(self, train: Train, other: Train) -> list[int]:
        """The rolls that take it home."""
        return [roll for roll in FACES if any(not move.stops for move in self.moves(train, roll, other))]

    def _turns(self, train: Train) -> float:
        """A driver uses the best few rolls, and passes with the others."""
        if not train.stops:
            return 0
        options = ([self.turns(move.after) for move in self.moves(train, roll)] for roll in FACES)
        offers = sorted(min(each) for each in options if each)
        return min((6 + sum(offers[:used])) / used for used in range(1, len(offers) + 1))

    def _chance(self, train: Train, other: Train) -> float:
        """Of winning, if it is the next to roll."""
        return _with_passing(self.offers(train, other), self.offers(other, train))

    def _offers(self, train: Train, other: Train) -> list[float]:
        """The chance after the best move, for each roll that has a move; the highest first."""
        options = (
            [self.after(move.after, other) for move in self.moves(train, roll, other)] for roll in FACES
        )
        return sorted((max(each) for each in options if each), reverse=True)

    def after(self, train: Train, other: Train) -> float:
        """Its chance of winning when the other is the next to roll."""
        return 1 - self.chance(other, train) if train.stops else 1


def _with_passing(ours: Sequence[float], theirs: Sequence[float]) -> float:
    """Each uses their best few rolls. If both pass, all begins again; for ever, that counts as half a win."""

    def chance(used: int, answered: int) -> float:
        ways_on = 36 - (6 - used) * (6 - answered)
        won = 6 * sum(ours[:used]) + (6 - used) * (answered - sum(theirs[:answered]))
        return won / ways_on if ways_on else 0.5

    return max(
        min(chance(used, answered) for answered in range(len(theirs) + 1)) for used in range(len(ours) + 1)
    )


railway_of = lru_cache(maxsize=32)(Railway)


class Duel(NamedTuple):
    """Anna has rolled, and Ben is next."""

    ways: tuple[Way, ...]
    anna: Train
    ben: Train
    roll: int

    @property
    def railway(self) -> Railway:
        return railway_of(self.ways)

    def outcomes(self) -> list[DuelOption]:
        """Of each move, and last of the pass. They are rounded, so that equal figures compare as equal."""
        railway = self.railway
        trains = [
            *((move, move.after) for move in railway.moves(self.anna, self.roll, self.ben)),
            (None, self.anna),
        ]
        return [
            DuelOption(move, train, round(railway.turns(train), 9), round(railway.after(train, self.ben), 9))
            for move, train in trains
        ]
