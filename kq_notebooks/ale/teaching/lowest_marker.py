"""The topic *Minimum and mean*: where the lowest marker ends, by the mean, by hand and by an inequality."""

import random
from fractions import Fraction
from math import ceil

from ...core.text import Messages
from ...drawing.diagrams import Table, gaps
from ...screens.three_parts import ThreeParts
from ...screens.topic import Problem, graded_topic, number
from ..rules.position import exchanges

_text = Messages("practice.lowest_marker")


def _brewery(rng: random.Random) -> list[int]:
    """Five markers, the highest first. One lags so far that three exchanges are possible at 4:1."""
    return [*sorted(rng.sample(range(9, 20), 4), reverse=True), rng.randint(1, 3)]


def _listed(markers: list[int]) -> str:
    return ", ".join(map(str, markers))


def _level(markers: list[int], rate: int) -> int:
    *_, last = exchanges(markers, rate)
    return min(last)


def _mean(rng: random.Random) -> Problem:
    """The mean is nearer to the next spot, so rounding as usual gives a wrong answer."""
    markers = _brewery(rng)
    while sum(markers) % 5 < 3:
        markers = _brewery(rng)
    total, level = sum(markers), _level(markers, 1)
    mean = Fraction(total, 5)
    table: Table = [
        [_text("minimum"), _text("sum"), _text("average")],
        gaps([min(markers), total, number(mean)]),
    ]
    facts = {"markers": _listed(markers), "total": total, "mean": mean, "level": level}
    return ThreeParts("mean", {**facts, "next": level + 1, "needed": 5 * (level + 1)}, table).problem(
        rng, _text, level, up=level + 1, between=mean, minimum=min(markers)
    )


def _by_hand(rng: random.Random) -> Problem:
    """The table follows the first three exchanges, and shows the sum falling."""
    markers, rate = _brewery(rng), rng.choice([2, 3])
    stages = [tuple(markers), *exchanges(markers, rate)]
    table: Table = [
        [_text("exchanges"), *range(4)],
        [_text("highest"), *gaps([max(stage) for stage in stages[:4]])],
        [_text("lowest"), *gaps([min(stage) for stage in stages[:4]])],
        [_text("sum"), *gaps([sum(stage) for stage in stages[:4]])],
    ]
    level, end = min(stages[-1]), _listed(sorted(stages[-1], reverse=True))
    facts = {"markers": _listed(markers), "rate": rate, "loss": rate - 1, "end": end, "level": level}
    return ThreeParts("by_hand", facts, table, room=4).problem(
        rng, _text, level, early=level - 1, late=level + 1, mean=_level(markers, 1)
    )


def _targets(rng: random.Random) -> Problem:
    """The table holds the last target that can be reached, and the first that cannot."""
    markers, rate = _brewery(rng), rng.choice([3, 4])
    level = _level(markers, rate)
    first = level - rng.randint(0, 2)
    targets = range(first, first + 4)
    spare = {target: sum(max(0, marker - target) for marker in markers) for target in targets}
    lacking = {target: sum(max(0, target - marker) for marker in markers) for target in targets}
    table: Table = [
        [_text("target"), *targets],
        [_text("spare"), *gaps([*spare.values()])],
        [_text("lacking"), *gaps([*lacking.values()])],
    ]
    facts = {"markers": _listed(markers), "rate": rate, "level": level, "next": level + 1}
    holds = {"spare": spare[level], "lacking": lacking[level]}
    fails = {"next_spare": spare[level + 1], "next_lacking": lacking[level + 1]}
    costs = {"cost": rate * lacking[level], "next_cost": rate * lacking[level + 1]}
    return ThreeParts("targets", facts | holds | fails | costs, table).problem(
        rng, _text, level, late=level + 1, early=level - 1, mean=_level(markers, 1)
    )


def _backwards(rng: random.Random) -> Problem:
    """The inequality's bound lies between two spots, so it has to be rounded up."""
    rate, lacking, low = rng.choice([2, 3, 5]), rng.choice([5, 7]), rng.randint(1, 4)
    target, cost = low + lacking, rate * lacking
    bound = target + Fraction(cost, 4)
    spot, spots = ceil(bound), range(target, target + 3)
    table: Table = [[_text("spot"), *spots], [_text("spare"), *gaps([4 * (y - target) for y in spots])]]
    facts = {"low": low, "rate": rate, "target": target, "lacking": lacking, "bound": bound, "spot": spot}
    sums = {"total": low + 4 * spot, "even": 5 * target, "loss": rate - 1}
    return ThreeParts("backwards", facts | sums, table, room=2).problem(
        rng, _text, spot, down=spot - 1, between=bound, alone=target + cost
    )


_CASES = {"mean": _mean, "by_hand": _by_hand, "targets": _targets, "backwards": _backwards}
TOPIC = graded_topic("Z", _CASES, in_groups=False)
