"""The topic *Value iteration*: improve a guess, one square and a whole line, and decide by the values.

The train is an Eilzug, so that the numbers differ from those of the lesson's express.
"""

import random
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from ....core.text import Messages, Text, joined
from ....drawing.diagrams import Table, gaps
from ....screens.three_parts import ThreeParts
from ....screens.topic import Problem, graded_topic, number
from ...rules.state import FACES

Values = Sequence[Fraction]
"""The squares' values by the squares to go, beginning with the destination's 0."""

_text = Messages("practice.value_iteration")
_row = Messages("practice.expected_value.row")


def _moves(to_go: int, roll: int) -> list[int]:
    """The squares that an Eilzug may go, from staying to its longest move."""
    return [squares for squares in (0, roll, 2 * roll) if squares <= to_go]


def _best(values: Values, to_go: int) -> list[Fraction]:
    """The smallest value that each roll can reach."""
    return [min(values[to_go - squares] for squares in _moves(to_go, roll)) for roll in FACES]


def _new_value(best: Sequence[Fraction | int]) -> Fraction:
    return 1 + Fraction(sum(best), 6)


def _swept(old: Values) -> Values:
    return [old[0], *(_new_value(_best(old, to_go)) for to_go in range(1, len(old)))]


@cache
def _settled() -> Values:
    """The expected turns on the last seven squares, which are whole tenths."""
    values: Values = [Fraction(0)] * 8
    for _ in range(50):
        values = _swept(values)
    return [round(value, 1) for value in values]


def _working(best: Sequence[Fraction | int]) -> Text:
    terms = joined([number(value) for value in best], " + ")
    return _text("working", terms=terms, value=number(_new_value(best)))


def _guess(rng: random.Random) -> Problem:
    """Two rows of guesses close in on E(T), from below and from above."""
    hits, first = rng.choice([(1, 20), (1, 30), (2, 10), (2, 15), (2, 20), (4, 10), (4, 15), (4, 20)])
    miss = 1 - Fraction(hits, 10)
    hers, his, without_one, one_first = ([Fraction(guess)] for guess in (0, first, first, first))
    for _ in range(3):
        hers.append(1 + miss * hers[-1])
        his.append(1 + miss * his[-1])
        without_one.append(miss * without_one[-1])
        one_first.append(miss * (1 + one_first[-1]))
    table: Table = [
        [_text("step"), 0, 1, 2],
        ["Anna", 0, *gaps([number(guess) for guess in hers[1:3]])],
        ["Ben", first, *gaps([number(guess) for guess in his[1:3]])],
    ]
    facts = {"miss": miss, "first": first, "second": his[2], "third": his[3], "limit": 1 / (1 - miss)}
    return ThreeParts("guess", facts, table).problem(
        rng, _text, his[3], one_first=one_first[3], without_one=without_one[3], early=his[2]
    )


def _square(rng: random.Random) -> Problem:
    """Made-up values, among which staying, ×1 and ×2 are each best for some roll."""
    own = rng.randint(5, 8)
    while True:
        ahead = [own, *(own + rng.choice([-3, -2, -1, 1, 2]) for _ in range(12))]
        options = [(own, ahead[roll], ahead[2 * roll]) for roll in FACES]
        best = [min(each) for each in options]
        clear_winners = {each.index(min(each)) for each in options if each.count(min(each)) == 1}
        new = _new_value(best)
        # The value has to change, and the slips ``mean`` and ``luckiest`` have to differ.
        if len(clear_winners) == 3 and new.denominator <= 2 and new not in (own, 2 + min(best)):
            break
    table: Table = [
        [_row("roll"), *FACES],
        *([_text("reached", m=m), *(each[m] for each in options)] for m in (1, 2)),
        [_text("best"), *gaps(best)],
    ]
    moving = _new_value([min(each[1:]) for each in options])
    return ThreeParts("square", {"own": own, "working": _working(best)}, table).problem(
        rng, _text, new, mean=new - 1, moving=moving, luckiest=1 + min(best)
    )


def _sweep(rng: random.Random) -> Problem:
    """The old values are multiples of 0.6, so that a sixth of any sum has one decimal."""
    two, four = rng.choice([(12, 18), (12, 36), (18, 24), (18, 36), (24, 36)])
    old = [Fraction(tenths, 10) for tenths in (0, rng.choice([48, 54]), two, rng.choice([36, 42]), four)]
    new, best = _swept(old), _best(old, 4)
    table: Table = [
        [_text("to_go"), 1, 2, 3, 4],
        [_text("old"), *map(number, old[1:])],
        [_text("new"), *gaps([number(value) for value in new[1:]])],
    ]
    workings = [_text("from", n=to_go, working=_working(_best(old, to_go))) for to_go in (1, 2, 3)]
    facts = {"workings": joined(workings, "\n"), "working": _working(best)}
    overshooting = _new_value([*best[:4], 0, 0])
    slowly = _new_value([min(old[4], old[4 - roll]) if roll <= 4 else old[4] for roll in FACES])
    return ThreeParts("sweep", facts, table, room=5).problem(
        rng, _text, new[4], overshooting=overshooting, mean=new[4] - 1, slowly=slowly
    )


def _decide(rng: random.Random) -> Problem:
    """On the chosen square, the longest move with this roll is worse than a shorter one or than staying."""
    values, squares = _settled(), range(1, 8)
    to_go, roll = rng.choice([(3, 2), (5, 1), (5, 2), (5, 4), (7, 1), (7, 2)])

    def best_move(start: int) -> int:
        return min(_moves(start, roll), key=lambda move: values[start - move])

    table: Table = [
        [_text("to_go"), *squares],
        [_text("value"), *map(number, values[1:])],
        [_text("move", roll=roll), *gaps([best_move(n) for n in squares])],
    ]
    hers, best = values[to_go - max(_moves(to_go, roll))], values[to_go - best_move(to_go)]
    facts = {"n": to_go, "roll": roll, "hers": hers, "best": best, "loss": hers - best}
    return ThreeParts("decide", {**facts, "working": _working(_best(values, to_go))}, table).problem(
        rng, _text, hers - best, nearer=0, hers=hers, best=best
    )


_CASES = {"guess": _guess, "square": _square, "sweep": _sweep, "decide": _decide}
TOPIC = graded_topic("J", _CASES, in_groups=False)
