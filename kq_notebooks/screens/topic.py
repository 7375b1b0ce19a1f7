"""What a game gives the quiz and the worksheets: topics that generate problems, and tasks for paper."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from ..core.errors import BadArgument
from ..core.progress import checkpoint
from ..core.text import Text, joined, rounded
from ..drawing.diagrams import Branch, Table
from ..drawing.sketch import Sketch
from ..files.folders import Tables
from .question import Question

LETTERS = "ABCD"
TASKS_ON_A_SHEET = 4
"""So many open tasks fill a sheet, or twice as many multiple-choice questions."""
_TRIES = 400


class Subtask(NamedTuple):
    """A part of a task, such as b)."""

    ask: Text
    working: Text | None = None
    """The worked solution, unless the table is all of it."""
    room: int = 3
    """The space to work in, in rows of squared paper."""
    table: Table = ()
    tree: Sequence[Branch] = ()
    """A tree diagram for the solution."""


class Task(NamedTuple):
    """An open question for paper."""

    given: Text
    steps: Sequence[Subtask]
    is_pictured: bool = False
    """Whether the sheet needs the picture that the quiz shows."""


class Handout(NamedTuple):
    """A sheet for an experiment in a lesson. Its words are ``practice.handout.<name>.name`` and ``.file``."""

    tasks: Sequence[Task]
    aid: Table = ()


class Offered(NamedTuple):
    """One of the answers that a problem offers."""

    value: object
    """The answer as the engine would give it: squares, a move, pounds or spaces."""
    label: Text
    why: Text
    """Why it is right or wrong."""


class Scenario(Protocol):
    """The situation that a problem is about. It is hashable, so that a repeat can be noticed."""

    def picture(self, lang: str, solved: bool, narrow: bool = False) -> Sketch:
        """Draw the situation. A ``narrow`` picture is for a phone: about half as wide, and taller."""


class Problem(NamedTuple):
    """A multiple-choice question as a topic generates it: with its picture, and in no language yet."""

    position: Scenario
    prompt: Text
    choices: tuple[Offered, ...]
    right: int
    task: Task | None = None
    """The same as an open question, which paper has in place of the choices."""

    @property
    def answer(self) -> Offered:
        return self.choices[self.right]

    def in_words(self, lang: str) -> Question:
        lettered = dict(zip(LETTERS, self.choices, strict=False))
        return Question(
            self.prompt.say(lang),
            choices={letter: choice.label.say(lang) for letter, choice in lettered.items()},
            right=[LETTERS[self.right]],
            reasons={letter: choice.why.say(lang) for letter, choice in lettered.items()},
            is_lettered=True,
        )


class Topic(NamedTuple):
    """A generator of problems. A game lists these in ``GamePlugin.topics``.

    The quiz calls each by ``practice.<topic>.name``.
    """

    letter: str
    """The letter that stands for it in printed codes. It never changes, and is not I, L, O or U."""
    cases: Sequence[str]
    """The kinds of situation that its problems show, in turn."""
    pose: Callable[..., Problem]
    """``pose(rng, case)`` generates a problem that shows the case."""
    in_print: Mapping[str, str] = {}
    """The colours that replace some of its pictures' colours on paper."""
    harder: Sequence[Sequence[str]] = ()
    """The cases of levels 2 and 3. Only the topics of the mathematics have levels."""
    aid: Table = ()
    """A table that the worksheet prints, to look things up in."""
    needs_board: bool = False
    """Whether ``pose`` takes a ``board``."""
    in_groups: bool = True
    """Whether ``"rules"`` or ``"maths"`` includes it. Those stay at four topics each."""
    on_own_board: Sequence["Topic"] = ()
    """The topics that replace it on a user's board: the first for new sets, the others for printed codes."""
    is_graded: bool = False
    """Whether the cases get harder one by one, so that a sheet must keep their order."""
    superseded: Sequence["Topic"] = ()
    """Earlier forms of the topic, which only printed codes ask for."""

    @property
    def forms(self) -> list["Topic"]:
        """The topic itself, and all that stand in for it under letters of their own."""
        return [self, *self.on_own_board, *self.superseded]

    def cases_at(self, level: int) -> Sequence[str]:
        return self.harder[level - 2] if self.harder and level > 1 else self.cases


def graded_topic(letter: str, makers: Mapping[str, Callable[[random.Random], Problem]], **more: Any) -> Topic:
    """A topic with a function for each case, the easiest first. Each further level begins one case later.

    Four cases make one level, and six make three. ``more`` are other fields of the topic.
    """
    cases = tuple(makers)
    first, *harder = (cases[n : n + TASKS_ON_A_SHEET] for n in range(len(cases) - TASKS_ON_A_SHEET + 1))
    return Topic(letter, first, lambda rng, case: makers[case](rng), harder=harder, is_graded=True, **more)


class QuizBoards(NamedTuple):
    """How the quiz handles the boards that a game's topics are set on. A code has room for one such board."""

    label: Text
    """The caption of the list of boards."""
    usual: Text
    """The name of the board that comes with the game."""
    tables: Tables
    """The tables by which a folder is recognised as a board."""
    load: Callable[[object], Any]
    """Takes a board, its folder, or None for the usual one."""
    save: Callable[[Any, Path], object]
    content: Callable[[Any], object]
    """All of a board that questions depend on, as JSON values. Printed codes hold a hash of it."""


# Making problems


class _Candidate(Protocol):
    @property
    def case(self) -> str: ...


C = TypeVar("C", bound=_Candidate)
V = TypeVar("V")


def showing(case: str, candidates: Iterable[C | None]) -> C:
    """Find the first candidate that shows the case. On a board without that case, any will do."""
    spare = None
    for candidate in filter(None, islice(candidates, _TRIES)):
        checkpoint()
        if candidate.case == case:
            return candidate
        spare = spare or candidate
    if spare is None:
        raise BadArgument(Text("practice.bad.no_question"))
    return spare


def shuffled(
    rng: random.Random, position: Scenario, prompt: Text, choices: Iterable[Offered], task: Task | None = None
) -> Problem:
    """Make a problem from the first four choices, of which the very first is right."""
    offered = list(islice(choices, len(LETTERS)))
    order = rng.sample(offered, len(offered))
    return Problem(position, prompt, tuple(order), order.index(offered[0]), task)


def with_slips(
    rng: random.Random, label: Callable[[V], Text], right: tuple[V, Text], slips: Sequence[tuple[V, Text]]
) -> list[Offered]:
    """List the right answer, the first slip, and the other slips in random order, with no value twice.

    Each is given as a value and its reason, and ``label`` puts a value into words.
    """
    reasons: dict[V, Text] = {}
    for value, why in right, slips[0], *rng.sample(slips, len(slips)):
        reasons.setdefault(value, why)
    return [Offered(value, label(value), why) for value, why in reasons.items()]


# Numbers as a school book writes them


def number(value: Fraction | int, digits: int = 2) -> Text:
    """Write a number without trailing zeros, and with a half rounded up as at school."""
    whole, _, part = rounded(Decimal(value.numerator) / value.denominator, digits).partition(".")
    if _is_exact(value, digits):
        part = part.rstrip("0")
    return (
        Text("practice.sum.decimal", whole=whole, part=part) if part else Text("practice.sum.whole", n=whole)
    )


def _is_exact(value: Fraction | int, digits: int) -> bool:
    return Fraction(value * 10**digits).denominator == 1


def equals(value: Fraction | int, digits: int = 2) -> Text:
    """Write a result as ``= 10.5`` or ``≈ 8.17``."""
    sign = "=" if _is_exact(value, digits) else "≈"
    return Text("practice.sum.result", sign=sign, value=number(value, digits))


def sum_of_products(pairs: Iterable[tuple[Fraction | int, object]]) -> Text:
    """Write a sum such as ``3 · 1/6 + (−2) · 5/6``."""
    terms = [
        Text("core.product" if a >= 0 else "practice.sum.negative_times", a=number(a), b=b) for a, b in pairs
    ]
    return joined(terms, " + ")
