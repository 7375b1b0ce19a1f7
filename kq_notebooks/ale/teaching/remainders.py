"""The topic *Remainders and divisors*: steps round a ring, forwards, backwards and home again.

The rings are not the game's 28, so that the numbers differ from those of the lesson.
"""

import random
from math import gcd, lcm

from ...core.text import Messages
from ...drawing.diagrams import Table, gaps
from ...screens.three_parts import ThreeParts
from ...screens.topic import Problem, graded_topic

_text = Messages("practice.remainders")


def _forwards(rng: random.Random) -> Problem:
    """The table goes step by step, and b) asks for so many steps that dividing is quicker."""
    ring, steps = rng.choice([12, 15, 16, 18]), rng.choice([11, 13, 14, 17, 19])
    step = rng.choice([n for n in (5, 7) if ring % n])
    # Space 0 is the answer to c), and a start that equals the step would make the table a times table.
    start = rng.choice([n for n in range(2, 7) if (n + steps * step) % ring and n != step])
    counts = range(1, 7)
    table: Table = [
        [_text("steps"), *counts],
        [_text("space"), *gaps([(start + n * step) % ring for n in counts])],
    ]
    laps, space = divmod(total := start + steps * step, ring)
    facts = {"ring": ring, "last": ring - 1, "start": start, "step": step, "steps": steps}
    return ThreeParts("forwards", {**facts, "total": total, "laps": laps, "space": space}, table).problem(
        rng, _text, space, total=total, from_zero=steps * step % ring, laps=laps
    )


def _backwards(rng: random.Random) -> Problem:
    """The way back passes space 0 once."""
    ring, (step, steps) = rng.choice([22, 24, 25, 26]), rng.choice([(3, 6), (3, 7), (4, 5), (5, 4)])
    end, back = rng.randint(4, 8), step * steps
    counts, start = range(steps, steps - 4, -1), (end - back) % ring
    earlier = [(start + n * step) % ring for n in counts[1:]]
    table: Table = [[_text("steps"), *counts], [_text("space"), end, *gaps(earlier)]]
    facts = {"ring": ring, "last": ring - 1, "step": step, "steps": steps, "end": end, "back": back}
    return ThreeParts("backwards", {**facts, "start": start, "total": start + back}, table).problem(
        rng, _text, start, negative=end - back, forwards=(end + back) % ring, short=start - 1
    )


def _home(rng: random.Random) -> Problem:
    """The table's last step is its longest, and yet the slowest to come home."""
    ring = rng.choice([18, 24, 30, 36, 48, 60])
    step, lengths = (
        rng.choice([n for n in (8, 9, 10, 14, 15, 16) if ring % n and gcd(n, ring) > 1]),
        range(4, 8),
    )
    table: Table = [
        [_text("step"), *lengths],
        [_text("gcd", ring=ring), *gaps([gcd(n, ring) for n in lengths])],
        [_text("steps"), *gaps([ring // gcd(n, ring) for n in lengths])],
    ]
    common = gcd(step, ring)
    facts = {"ring": ring, "step": step, "gcd": common, "steps": ring // common, "of_six": ring // 6}
    return ThreeParts("home", facts, table).problem(
        rng, _text, ring // common, lcm=lcm(step, ring), gcd=common, ring=ring
    )


def _design(rng: random.Random) -> Problem:
    """The smallest ring on which no roll leaves a space out. It has no divisor 2, 3 or 5."""
    least = rng.choice([14, 20, 24, 32, 38, 44])
    rings = range(least, least + 6)
    ring = next(size for size in rings if gcd(size, 2 * 3 * 5) == 1)
    table: Table = [
        [_text("ring"), *rings],
        *([_text("reached", step=n), *gaps([size // gcd(n, size) for size in rings])] for n in (5, 6)),
    ]
    smaller = [size for size in rings if size < ring]
    larger = next(size for size in range(ring + 1, 2 * ring) if gcd(size, 2 * 3 * 5) == 1)
    return ThreeParts("design", {"least": least, "ring": ring}, table).problem(
        rng, _text, ring, divisor=smaller[::-1], larger=larger
    )


_CASES = {"forwards": _forwards, "backwards": _backwards, "home": _home, "design": _design}
TOPIC = graded_topic("Q", _CASES, in_groups=False)
