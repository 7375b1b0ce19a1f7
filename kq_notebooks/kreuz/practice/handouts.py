"""Sheets for the experiments in the lessons' plans, which are the same for every class."""

from fractions import Fraction

from ...core.text import Messages, Text
from ...drawing.diagrams import Cell, gaps
from ...screens.task import Handout, Step, Task, number
from ..rules.network import Colour
from .expected_value import braked
from .speeds import ROLLS, SPEED_TABLE

DISTANCES = range(2, 21, 2)
"""To the first green square."""
_MOST_WAITED = 6


_text = Messages("practice.handout")


def _tally(heading: Text, outcomes: list[object], chances: list[Fraction]) -> list[list[object]]:
    columns = [
        _text("tally.marks"),
        _text("tally.count"),
        _text("tally.share"),
        _text("tally.class"),
        _text("tally.chance"),
    ]
    rows = (
        [outcome, "", "", "", "", *gaps([number(p)])] for outcome, p in zip(outcomes, chances, strict=True)
    )
    return [[heading, *columns], *rows]


def tally() -> Handout:
    miss = Fraction(5, 6)
    waits = [miss**misses / 6 for misses in range(_MOST_WAITED)] + [miss**_MOST_WAITED]
    turns = [*range(1, _MOST_WAITED + 1), _text("tally.longer", n=_MOST_WAITED)]
    squares: list[object] = [3 * roll for roll in ROLLS]
    far = [
        Step(_text("tally.roll"), None, 0, _tally(_text("tally.squares"), squares, [Fraction(1, 6)] * 6)),
        Step(_text("tally.mean"), _text("tally.mean_is"), 10),
    ]
    long = [
        Step(_text("tally.wait"), None, 0, _tally(_text("tally.turns"), turns, waits)),
        Step(_text("tally.likeliest"), _text("tally.likeliest_is"), 10),
    ]
    return Handout([Task(_text("tally.far"), far), Task(_text("tally.long"), long)], SPEED_TABLE)


def braking_table() -> Handout:
    def row(roll: int) -> list[Cell]:
        reached = [braked(roll, Colour.GREEN, distance) for distance in DISTANCES]
        return [Cell(squares, is_gap=True, is_marked=squares == roll) for squares in reached]

    table = [[_text("braking_table.corner"), *DISTANCES], *([roll, *row(roll)] for roll in ROLLS)]
    beaten = [d for d in DISTANCES if braked(6, Colour.GREEN, d) < braked(3, Colour.GREEN, d)]
    steps = [
        Step(_text("braking_table.fill"), None, 0, table),
        Step(_text("braking_table.six"), _text("braking_table.six_is", distances=beaten), 5),
        Step(_text("braking_table.rule"), _text("braking_table.rule_is"), 7),
    ]
    return Handout([Task(_text("braking_table.given"), steps)], SPEED_TABLE)
