"""The topic *Relative frequency*: what do rolls say about a die? Also the tally sheet for the experiments."""

import random
from collections.abc import Sequence
from fractions import Fraction

from ....core.text import Messages
from ....drawing.diagrams import Cell, Table, gaps
from ....screens.three_parts import ThreeParts
from ....screens.topic import Handout, Problem, Subtask, Task, graded_topic, number
from ...rules.network import TOP_SPEED
from ...rules.state import FACES
from .common import SPEED_TABLE

_text = Messages("practice.frequency")
_row = Messages("practice.expected_value.row")
_tally = Messages("practice.handout.tally")


def _count(rng: random.Random) -> Problem:
    """Find the frequencies in a list of rolls."""
    n = rng.choice([20, 25])
    rolls = rng.choices(FACES, k=n)
    counts = [rolls.count(face) for face in FACES]
    table: Table = [
        [_row("roll"), *FACES],
        [_row("count"), *gaps(counts)],
        [_row("share"), *gaps([number(Fraction(count, n)) for count in counts])],
    ]
    most, percent = max(counts), Fraction(100 * max(counts), n)
    facts = {"n": n, "rolls": rolls, "face": counts.index(most) + 1, "k": most, "percent": percent}
    return ThreeParts("count", facts, table).problem(
        rng, _text, percent, absolute=most, theory=Fraction(100, 6), others=100 - percent
    )


def _sixes(names: Sequence[object], rolls: Sequence[int], sixes: Sequence[int]) -> Table:
    shares = [_text("percent", value=number(Fraction(100 * k, n))) for k, n in zip(sixes, rolls, strict=True)]
    return [["", *names], [_text("rolls"), *rolls], [_text("sixes"), *sixes], [_row("share"), *gaps(shares)]]


def _pool(rng: random.Random) -> Problem:
    """Ben has more sixes than Anna, but a smaller share of them."""
    few = rng.choice([10, 20, 25])
    many = 4 * few
    hers, his = few // 5 + rng.randint(1, 2), rng.randint(many // 8, many // 5)
    both = Fraction(100 * (hers + his), few + many)
    added = Fraction(100 * hers, few) + Fraction(100 * his, many)
    facts = {"few": few, "many": many, "hers": hers, "his": his, "percent": both}
    table = _sixes(["Anna", "Ben"], [few, many], [hers, his])
    return ThreeParts("pool", facts, table).problem(
        rng, _text, both, halved=added / 2, added=added, absolute=hers + his
    )


def _forecast(rng: random.Random) -> Problem:
    """From a probability to the frequency that it leads one to expect."""
    speed, least, sixth = rng.randint(2, TOP_SPEED), rng.choice([2, 3, 5]), rng.choice([10, 15, 20, 25, 50])
    good = sum(roll >= least for roll in FACES)
    squares = (Cell(speed * roll, is_gap=True, is_marked=roll >= least) for roll in FACES)
    facts = {"m": speed, "least": speed * least, "good": good, "n": 6 * sixth, "k": good * sixth}
    return ThreeParts("forecast", facts, [[_row("roll"), *FACES], [_text("squares"), *squares]]).problem(
        rng, _text, good * sixth, exactly=sixth, more=(good - 1) * sixth, fewer=(6 - good) * sixth
    )


def _loaded(rng: random.Random) -> Problem:
    """Both dice show too many sixes, but only B has been rolled often enough for that to mean anything."""
    percent, n = rng.randint(24, 29), rng.choice([300, 600, 1200])
    of_a = rng.choice([3, 4])
    facts = {"of_a": of_a, "of_b": 10 * percent, "percent": percent, "n": n, "k": n * percent // 100}
    return ThreeParts("loaded", facts, _sixes("AB", [10, 1000], [of_a, 10 * percent])).problem(
        rng, _text, n * percent // 100, fair=n // 6, other=n * of_a // 10, absolute=10 * percent
    )


_CASES = {"count": _count, "pool": _pool, "forecast": _forecast, "loaded": _loaded}
TOPIC = graded_topic("H", _CASES, in_groups=False)


def tally_sheet() -> Handout:
    """The sheet for both experiments with a die. Each wait is noted singly, so that their mean is exact."""
    headings = _tally("marks"), _row("count"), _row("share"), _tally("class")
    squares: Table = [
        [_row("squares"), *(TOP_SPEED * roll for roll in FACES)],
        *([heading, *[""] * 6] for heading in headings),
        [_row("chance"), *gaps(["1/6"] * 6)],
    ]
    far = [
        Subtask(_tally("roll"), None, 0, squares),
        Subtask(_tally("compare"), _tally("compare_is")),
        Subtask(_tally("mean"), _tally("mean_is"), 4),
    ]
    waits: Table = [[_tally("try"), *range(1, 6)], *([_tally("turns", n=n), *[""] * 5] for n in (1, 6))]
    long = [
        Subtask(_tally("wait"), None, 0, waits),
        Subtask(_tally("mean_wait"), _tally("mean_wait_is"), 4),
    ]
    return Handout([Task(_tally("far"), far), Task(_tally("long"), long)], SPEED_TABLE)
