"""Open questions for paper, and numbers as a school book writes them."""

from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import NamedTuple

from ..core.text import Text, joined
from ..drawing.diagrams import Branch, Table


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
