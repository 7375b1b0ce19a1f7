"""The topic *Braking*: follow the rule, and find counterexamples. Also the lesson's handout.

An express stands on red, far from its destination, so no other rule of the game is needed.
"""

import math
import random
from collections.abc import Mapping

from ....core.text import Messages
from ....drawing.diagrams import Cell, Table, gaps
from ....screens.three_parts import ThreeParts
from ....screens.topic import Handout, Problem, Subtask, Task, Topic
from ...rules.network import TOP_SPEED, Colour
from ...rules.state import FACES
from .common import SPEED_TABLE

DISTANCES = range(2, 21, 2)
"""The distances to the first green square that the handout covers."""

_text = Messages("practice.braking")
_handout = Messages("practice.handout")


def braked(roll: int, ahead: Mapping[int, Colour]) -> int:
    """The squares that an express on red may go, if ever slower lines begin so many squares ahead."""
    speed = TOP_SPEED
    for distance, colour in ahead.items():
        speed = colour.speed if roll * speed >= distance else speed
    return roll * speed


def _by_roll(ahead: Mapping[int, Colour]) -> Table:
    return [[_text("roll"), *FACES], [_text("squares"), *gaps([braked(roll, ahead) for roll in FACES])]]


def _one_change(rng: random.Random, case: str) -> Problem:
    """Green or blue lies ahead, at a distance that the lesson does not use."""
    colour = Colour.GREEN if case == "green" else Colour.BLUE
    d = rng.choice([7, 8, 9, 13, 14, 15] if case == "green" else [11, 13, 14, 15])
    x = math.ceil(d / TOP_SPEED)  # the lowest roll that brakes
    facts = {"d": d, "x": x, "reach": 3 * x, "y": colour.speed * x, "lower": x - 1, "free": 3 * (x - 1)}
    task = ThreeParts(case, facts, _by_roll({d: colour}))
    if case == "green":
        return task.problem(rng, _text, x, unbraked=3 * x, edge=d - 1, blue=2 * x)
    return task.problem(rng, _text, x, early=x - 1, late=x + 1)


def _two_changes(rng: random.Random, case: str) -> Problem:
    """The roll would reach the green, had the blue not shortened the look ahead."""
    x = rng.randint(3, 5)
    blue, green = rng.randint(4, 2 * x), rng.randint(2 * x + 2, 3 * x)
    facts = {"blue": blue, "green": green, "x": x, "reach": 3 * x, "y": 2 * x}
    return ThreeParts(case, facts, _by_roll({blue: Colour.BLUE, green: Colour.GREEN})).problem(
        rng, _text, 2 * x, green=x, unbraked=3 * x, edge=green - 1
    )


def _beaten(rng: random.Random, case: str) -> Problem:
    """At which distances does a low roll beat a high one? The table has those on both sides of each limit."""
    low, high = rng.choice([(2, 3), (2, 4), (2, 5), (3, 4), (3, 5), (4, 5), (4, 6), (5, 6)])
    distances, n = [3 * low, 3 * low + 1, 3 * high, 3 * high + 1], 3 * (high - low)
    rows = (
        [_text("with_roll", x=x), *gaps([braked(x, {d: Colour.GREEN}) for d in distances])]
        for x in (low, high)
    )
    facts = {"low": low, "high": high, "least": 3 * low, "most": 3 * high, "n": n}
    return ThreeParts(case, facts, [[_text("distance"), *distances], *rows]).problem(
        rng, _text, n, both_ends=n + 1, no_end=n - 1, rolls=high - low
    )


_CASES = {"green": _one_change, "blue": _one_change, "two_changes": _two_changes, "beaten": _beaten}
TOPIC = Topic(
    "K",
    tuple(_CASES),
    lambda rng, case: _CASES[case](rng, case),
    aid=SPEED_TABLE,
    in_groups=False,
    is_graded=True,
)


def braking_table() -> Handout:
    def row(distance: int) -> list[Cell]:
        reached = {roll: braked(roll, {distance: Colour.GREEN}) for roll in FACES}
        return [Cell(squares, is_gap=True, is_marked=squares == roll) for roll, squares in reached.items()]

    table = [[_handout("braking_table.corner"), *FACES], *([d, *row(d)] for d in DISTANCES)]
    beaten = [d for d in DISTANCES if braked(6, {d: Colour.GREEN}) < braked(3, {d: Colour.GREEN})]
    steps = [
        Subtask(_handout("braking_table.fill"), None, 0, table),
        Subtask(_handout("braking_table.six"), _handout("braking_table.six_is", distances=beaten), 5),
        Subtask(_handout("braking_table.rule"), _handout("braking_table.rule_is"), 7),
    ]
    return Handout([Task(_handout("braking_table.given"), steps)], SPEED_TABLE)
