"""Which questions come, and in what order."""

import random
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple, Self

from ...ale.practice import cargo
from ...core.checks import one_of, sequence, whole_number
from ...core.errors import BadArgument
from ...core.match import MAX_SEED
from ...core.text import Text
from ...kairo.practice import price
from ...kreuz.files.components import as_board
from ...kreuz.practice import best_move, distance
from ...kreuz.rules.board import Board
from ...screens.question import Position, Question

TOPICS = {
    "distance": (distance.CASES, distance.pose),
    "best_move": (best_move.CASES, best_move.pose),
    "price": (price.CASES, price.pose),
    "cargo": (cargo.CASES, cargo.pose),
}
_TRIES_FOR_A_NEW_ONE = 4


class Syllabus(NamedTuple):
    topics: tuple[str, ...]
    seed: int
    board: Board

    @classmethod
    def checked(cls, topics: object, seed: object, board: object) -> Self:
        given = [topics] if isinstance(topics, str) else list(TOPICS) if topics is None else topics
        names = [one_of(name, TOPICS, Text("practice.what.topic")) for name in sequence(given, "topics")]
        if not names:
            raise BadArgument(Text("practice.bad.no_topic", names=list(TOPICS)))
        seed = whole_number(seed, "seed", -MAX_SEED, MAX_SEED)
        return cls(tuple(dict.fromkeys(names)), seed, as_board(board))

    def questions(self, variant: int = 0) -> Iterator[tuple[str, Question]]:
        """The topics take turns, without end. All variants meet the same cases, with other numbers."""
        asked: set[Position] = set()
        for number in count():
            for topic in self.topics:
                cases, pose = TOPICS[topic]
                case = cases[(self.seed + number) % len(cases)]
                rng = random.Random(f"{self.seed} {topic} {number} {variant}")
                for _ in range(_TRIES_FOR_A_NEW_ONE):
                    if (question := pose(rng, case, self.board)).position not in asked:
                        break
                asked.add(question.position)
                yield topic, question
