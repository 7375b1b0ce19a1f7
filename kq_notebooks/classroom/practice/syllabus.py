"""Which questions come, and in what order."""

import random
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from ...core.checks import one_of, sequence
from ...core.errors import BadArgument
from ...core.match import checked_seed
from ...core.text import Text
from ...games import GAMES
from ...kreuz.files.components import as_board
from ...screens.question import Position, Question

_TRIES_FOR_A_NEW_ONE = 4


class Exercise(NamedTuple):
    game: Text
    topic: str
    question: Question


class Syllabus:
    """Takes the arguments of ``kq.quiz``, and checks them."""

    def __init__(self, topics: object, seed: object, board: object) -> None:
        self._games = {name: contents for contents in GAMES.values() for name in contents.topics()}
        self.topics = {name: self._games[name].topics()[name] for name in _chosen(topics, list(self._games))}
        self.seed = checked_seed(seed)
        self._options = {"kreuz": {"board": as_board(board)}}

    def exercises(self, variant: int = 0) -> Iterator[Exercise]:
        """The topics take turns, without end. All variants meet the same cases, with other numbers."""
        asked: set[Position] = set()
        for number in count():
            for name, topic in self.topics.items():
                game = self._games[name].game
                case = topic.cases[(self.seed + number) % len(topic.cases)]
                rng = random.Random(f"{self.seed} {name} {number} {variant}")
                for _ in range(_TRIES_FOR_A_NEW_ONE):
                    question = topic.pose(rng, case, **self._options.get(game.name, {}))
                    if question.position not in asked:
                        break
                asked.add(question.position)
                yield Exercise(game.title, name, question)


def _chosen(topics: object, known: list[str]) -> list[str]:
    if topics is None:
        return known
    given = [topics] if isinstance(topics, str) else sequence(topics, "topics")
    if not given:
        raise BadArgument(Text("practice.bad.no_topic", names=known))
    return [one_of(name, known, Text("practice.what.topic")) for name in given]
