"""A set of questions: which ones come in what order, and the printed code that names them.

A code such as ``XY2-17-Z7`` has a letter for each topic and the level; the seed; a fingerprint, if the
questions come from a user's board; and two check signs. Codes are on paper, so their meaning never changes.
"""

import hashlib
import json
import math
import random
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Self, Unpack

from ...core.checks import instance, one_of, sequence, whole_number
from ...core.errors import BadArgument, KqError
from ...core.match import checked_seed
from ...core.text import Text
from ...files.folders import sets_below
from ...files.spaces import home
from ...files.warnings import collected
from ...games import GAMES
from ...screens.controls import Dropdown, Extras
from ...screens.topic import TASKS_ON_A_SHEET, Problem, QuizBoards, Topic
from ...screens.view import own_tables

LEVELS = 1, 2, 3
LARGEST_NEW_SEED = 999_999
"""Larger seeds would make codes too long to type."""
_TRIES_FOR_A_NEW_ONE = 4
_TRIES_FOR_OTHER_NUMBERS = 50
_PRINTED_BOARDS = ".boards"
_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""The signs of a code. I, L, O and U are left out, because they are easily misread."""
_AS_MEANT = str.maketrans("OIL–−", "011--")
_FORM = re.compile(r"([A-Z]{1,26})([1-3])-(N?[0-9]{1,20})(?:-([0-9A-Z]{5}))?-[0-9A-Z]{2}")
_PRIME = 1021
"""The modulus of the check signs. They change with any one wrong sign, or with two neighbours swapped."""


class Code(NamedTuple):
    letters: str
    level: int
    seed: int
    board: str = ""

    def __str__(self) -> str:
        seed = str(self.seed).replace("-", "N")
        body = "-".join(filter(None, [f"{self.letters}{self.level}", seed, self.board]))
        return f"{body}-{_spelt(int.from_bytes(body.encode()) % _PRIME, 2)}"

    @classmethod
    def read(cls, given: object) -> Self:
        """Read a typed code. Case does not matter, and spaces may stand for the dashes."""
        typed = instance(given, str, "code").strip()[:80]
        plain = re.sub(r"[\s-]+", "-", typed.upper().translate(_AS_MEANT))
        if not (found := _FORM.fullmatch(plain)):
            raise BadArgument(Text("practice.bad.no_code", code=typed, example=cls("XY", 2, 17)))
        code = cls(found[1], int(found[2]), int(found[3].replace("N", "-")), found[4] or "")
        if str(code) != plain:
            raise BadArgument(Text("practice.bad.mistyped", code=typed))
        return code


def fingerprint(board: Any) -> str:
    """Hash what the questions depend on, which leaves out the board's name and cards."""
    content = json.dumps(quiz_boards().content(board))
    return _spelt(int.from_bytes(hashlib.sha256(content.encode()).digest()), 5)


def _spelt(number: int, length: int) -> str:
    return "".join(_SIGNS[number // len(_SIGNS) ** place % len(_SIGNS)] for place in range(length))


class Exercise(NamedTuple):
    game: Text
    topic: str
    question: Problem


def all_topics() -> dict[str, Topic]:
    return {name: topic for plugin in GAMES.values() for name, topic in plugin.topics().items()}


def quiz_boards() -> QuizBoards:
    return next(filter(None, (plugin.quiz_boards() for plugin in GAMES.values())))


def level_list(name: str, **extras: Unpack[Extras]) -> Dropdown:
    levels = [(Text(f"practice.level.{level}"), level) for level in LEVELS]
    return Dropdown(name, Text("practice.chooser.level"), 1, levels, **extras)


def board_list(name: str, folder: Path, **extras: Unpack[Extras]) -> Dropdown:
    """A list of the usual board and those in this folder."""
    boards = quiz_boards()
    return Dropdown(
        name,
        boards.label,
        None,
        own_tables(folder, boards.usual, sets_below(folder, boards.tables)),
        **extras,
    )


def new_seed() -> int:
    return secrets.randbelow(LARGEST_NEW_SEED) + 1


class Syllabus:
    """A set of questions. Takes the arguments of ``kq.quiz``, and checks them.

    Where a topic has several forms, the ``letters`` of a code say which is meant.
    """

    def __init__(
        self, topics: object, seed: object, board: object, level: object = 1, letters: str = ""
    ) -> None:
        self.topics = _chosen(topics)
        self.seed, self.board = new_seed() if seed is None else checked_seed(seed), quiz_boards().load(board)
        for name, topic in self.topics.items():
            forms = (
                topic.on_own_board if topic.on_own_board and self.own_board else [topic, *topic.superseded]
            )
            self.topics[name] = next((form for form in forms if form.letter in letters), forms[0])
        self.has_levels = any(topic.harder for topic in self.topics.values())
        level = whole_number(level, "level", LEVELS[0], LEVELS[-1])
        self.level = level if self.has_levels else 1
        self._made: dict[tuple[int, int], Exercise] = {}

    @classmethod
    def asked_for(cls, topics: object, seed: object, board: object, level: object, code: object) -> Self:
        """Make the set from a code if there is one, and else from the other arguments."""
        if code is None:
            return cls(topics, seed, board, level)
        if (topics, level) != (None, 1) or seed not in (None, 0):
            raise BadArgument(Text("practice.bad.code_and_more"))
        return cls.of_code(code, board, home())

    @classmethod
    def of_code(cls, typed: object, board: object, folder: Path) -> Self:
        """If the code needs a board and none is given, it is looked for in the folder and below."""
        code = Code.read(typed)
        names = {form.letter: name for name, topic in all_topics().items() for form in topic.forms}
        if not set(code.letters) <= set(names):
            raise BadArgument(Text("practice.bad.newer_code", code=code))
        topics = [names[letter] for letter in code.letters]
        board = _board_of(code, folder) if board is None else board
        syllabus = cls(topics, code.seed, board, code.level, code.letters)
        if syllabus.code != str(code):
            raise BadArgument(Text("practice.bad.other_board", code=code, board=syllabus.board.name))
        return syllabus

    @cached_property
    def own_board(self) -> str:
        """The board's fingerprint, or an empty string for the usual board."""
        mark = fingerprint(self.board)
        return "" if mark == fingerprint(quiz_boards().load(None)) else mark

    @cached_property
    def code(self) -> str:
        """The printed code of these questions. A level or a board that does not affect them is left out."""
        topics = self.topics.values()
        board = self.own_board if any(topic.needs_board for topic in topics) else ""
        letters = "".join(topic.letter for topic in topics)
        return str(Code(letters, self.level, self.seed, board))

    def keep_board(self, folder: Path) -> None:
        """Put a copy of an own board beside what is printed, so that the code outlives edits to the board."""
        copy = folder / _PRINTED_BOARDS / self.own_board
        if self.own_board and any(topic.needs_board for topic in self.topics.values()) and not copy.exists():
            quiz_boards().save(self.board, copy)

    def exercises(self, variant: int = 0) -> Iterator[Exercise]:
        """The topics take turns, without end. All variants meet the same cases, with other numbers."""
        return (self.exercise(index, variant) for index in count())

    def exercise(self, index: int, variant: int = 0) -> Exercise:
        """Find the exercise at this index. A cancelled search can be repeated, with the same result."""
        if (index, variant) not in self._made:
            number, turn = divmod(index, len(self.topics))
            name, topic = list(self.topics.items())[turn]
            cases, options = topic.cases_at(self.level), {"board": self.board} if topic.needs_board else {}
            asked = {self.exercise(earlier, variant).question.position for earlier in range(index)}
            rng = random.Random(f"{self.seed} {name} {number} {variant}")
            # Graded cases begin early enough for the sheet to end before the easiest comes round again.
            spare = len(cases) - math.ceil(TASKS_ON_A_SHEET / len(self.topics))
            first = self.seed % (spare + 1) if topic.is_graded else self.seed
            # Graded cases have few sets of numbers, so a sheet avoids those of sheet A and the one before.
            others = {0, variant - 1} if variant and topic.is_graded else set()
            taken = [self.exercise(index, other).question.position for other in others]
            for attempt in range(1, _TRIES_FOR_OTHER_NUMBERS):
                problem = topic.pose(rng, cases[(first + number) % len(cases)], **options)
                is_new_enough = problem.position not in asked or attempt >= _TRIES_FOR_A_NEW_ONE
                if is_new_enough and problem.position not in taken:
                    break
            game = next(plugin.game for plugin in GAMES.values() if name in plugin.topics())
            self._made[index, variant] = Exercise(game.title, name, problem)
        return self._made[index, variant]


def _chosen(topics: object) -> dict[str, Topic]:
    known = all_topics()
    groups = {
        "rules": [name for name, topic in known.items() if topic.in_groups and not topic.harder],
        "maths": [name for name, topic in known.items() if topic.in_groups and topic.harder],
    }
    given = (
        ["rules"] if topics is None else [topics] if isinstance(topics, str) else sequence(topics, "topics")
    )
    if not given:
        raise BadArgument(Text("practice.bad.no_topic"))
    names = (one_of(name, [*known, *groups], Text("practice.what.topic")) for name in given)
    return {each: known[each] for name in names for each in groups.get(name, [name])}


def _board_of(code: Code, folder: Path) -> Any:
    """Find the board that a code needs, in this folder or below. None stands for the usual one."""
    if not code.board:
        return None
    copies = (path for n in range(3) for path in folder.glob(f"{'*/' * n}{_PRINTED_BOARDS}/{code.board}"))
    for path in (*copies, *sets_below(folder, quiz_boards().tables)):
        with suppress(KqError), collected():  # the faults and notes of other boards are of no interest
            if fingerprint(board := quiz_boards().load(path)) == code.board:
                return board
    raise BadArgument(Text("practice.bad.no_board", code=code, folder=folder))
