"""Open questions for paper, and numbers as a school book writes them."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import islice
from typing import NamedTuple, Protocol, TypeVar

from ..core.errors import BadArgument
from ..core.text import Text, joined
from ..drawing.diagrams import Branch, Table
from ..drawing.sketch import Sketch


class Step(NamedTuple):
    """A part of a task, such as b)."""

    ask: Text
    working: Text | None = None
    """The solution, unless the table is all of it."""
    room: int = 3
    """To work in, in rows of squared paper."""
    table: Table = ()
    tree: Sequence[Branch] = ()
    """For the solution."""


class Task(NamedTuple):
    given: Text
    steps: Sequence[Step]
    is_pictured: bool = False
    """Whether the sheet needs the picture that the quiz shows."""


class Handout(NamedTuple):
    """A sheet of its own. Its words are ``practice.handout.<name>.name`` and ``.file``."""

    tasks: Sequence[Task]
    aid: Table = ()


def number(value: Fraction | int, digits: int = 2) -> Text:
    """Without trailing zeros, and with a half rounded up as at school."""
    exact = Decimal(value.numerator) / value.denominator
    rounded = exact.quantize(Decimal(10) ** -digits, ROUND_HALF_UP)
    whole, _, part = f"{rounded.normalize() if rounded == exact else rounded:zf}".replace("-", "−").partition(
        "."
    )
    return (
        Text("practice.sum.decimal", whole=whole, part=part) if part else Text("practice.sum.whole", n=whole)
    )


def equals(value: Fraction | int, digits: int = 2) -> Text:
    """``= 10.5`` or ``≈ 8.17``."""
    is_exact = (value * 10**digits).denominator == 1
    return Text("practice.sum.result", sign="=" if is_exact else "≈", value=number(value, digits))


def sum_of_products(pairs: Iterable[tuple[Fraction | int, object]]) -> Text:
    """``3 · 1/6 + (−2) · 5/6``."""
    terms = [
        Text("practice.sum.times" if a >= 0 else "practice.sum.negative_times", a=number(a), b=b)
        for a, b in pairs
    ]
    return joined(terms, " + ")


LETTERS = "ABCD"
_TRIES = 400


class Choice(NamedTuple):
    value: object
    """The answer as the engine would give it: squares, a move, pounds or spaces."""
    label: Text
    why: Text
    """Why it is right or wrong."""


class Position(Protocol):
    """What a question is about. It is hashable, so that a repeat can be noticed."""

    def picture(self, lang: str, solved: bool, narrow: bool = False) -> Sketch:
        """A ``narrow`` one is for a phone: about half as wide, and taller."""


class Question(NamedTuple):
    position: Position
    prompt: Text
    choices: tuple[Choice, ...]
    right: int
    task: Task | None = None
    """The same as an open question, which paper has in place of the choices."""

    @property
    def answer(self) -> Choice:
        return self.choices[self.right]


class Topic(NamedTuple):
    """A game lists these in its ``GamePlugin.topics``. The quiz calls each by ``practice.<topic>.name``."""

    letter: str
    """Stands for it in printed codes, for good. Not I, L, O or U."""
    cases: Sequence[str]
    """What its questions show, in turn."""
    pose: Callable[..., Question]
    """``pose(rng, case)``: a question that shows the case."""
    in_print: Mapping[str, str] = {}
    """For some colours of its pictures, those that take their place on paper."""
    harder: Sequence[Sequence[str]] = ()
    """For a topic of the mathematics, the cases of levels 2 and 3. One on the rules has no levels."""
    aid: Table = ()
    """What the sheet gives to look things up in."""
    needs_board: bool = False
    """Whether ``pose`` takes a ``board``."""
    in_groups: bool = True
    """Whether ``"rules"`` or ``"maths"`` includes it. A new topic must not change their questions."""
    on_own_board: Sequence["Topic"] = ()
    """What takes its place on a board of one's own: the first for new sets, the others for printed codes."""

    def cases_at(self, level: int) -> Sequence[str]:
        return self.harder[level - 2] if self.harder and level > 1 else self.cases


def shuffled(rng: random.Random, position: Position, prompt: Text, choices: Iterable[Choice]) -> Question:
    """A question from the first few choices, of which the very first is right."""
    offered = list(islice(choices, len(LETTERS)))
    order = rng.sample(offered, len(offered))
    return Question(position, prompt, tuple(order), order.index(offered[0]))


def with_slips(rng: random.Random, right: Choice, slips: Sequence[Choice]) -> Iterable[Choice]:
    """The right answer, the first slip, and the others in any order. No two have the same value."""
    choices = {right.value: right}
    for slip in [slips[0], *rng.sample(slips, len(slips))]:
        choices.setdefault(slip.value, slip)
    return choices.values()


class _Candidate(Protocol):
    @property
    def case(self) -> str: ...


C = TypeVar("C", bound=_Candidate)


def showing(case: str, candidates: Iterable[C | None]) -> C:
    """The first candidate that shows the case or, on a board without that case, just the first."""
    spare = None
    for candidate in filter(None, islice(candidates, _TRIES)):
        if candidate.case == case:
            return candidate
        spare = spare or candidate
    if spare is None:
        raise BadArgument(Text("practice.bad.no_question"))
    return spare
