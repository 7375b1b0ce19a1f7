"""The topic *Chance of winning*: the faster on average need not win more often, and races that repeat."""

import random
from fractions import Fraction

from ....core.text import Messages, Text
from ....drawing.diagrams import Branch, Table, gaps
from ....screens.three_parts import ThreeParts
from ....screens.topic import Problem, graded_topic, number

_text = Messages("practice.winning")


def _percent(chance: Fraction | int) -> Text:
    return _text("percent", value=number(100 * chance))


def _mean(rng: random.Random) -> Problem:
    """Ben's train is the slower on average, and wins most races."""
    p, few, many = Fraction(rng.randint(6, 8), 10), rng.randint(2, 3), rng.choice([16, 18, 20, 25])
    mean = p * few + (1 - p) * many
    table: Table = [
        [_text("turns"), few, many],
        [_text("chance"), number(p), *gaps([number(1 - p)])],
        [_text("product"), *gaps([number(p * few), number((1 - p) * many)])],
    ]
    facts = {"steady": few + 1, "few": few, "many": many, "p": p, "q": 1 - p, "mean": mean}
    return ThreeParts("mean", {**facts, "wins": _percent(p)}, table).problem(
        rng, _text, mean, middle=Fraction(few + many, 2), swapped=p * many + (1 - p) * few, usual=few
    )


def _ways(rng: random.Random) -> Problem:
    """Anna's risky way is the slower on average, and yet the better against a Ben who is mostly quick."""
    p, q = Fraction(rng.randint(2, 4), 10), Fraction(rng.randint(6, 9), 10)
    chance = q * p + 1 - q
    table: Table = [
        [_text("his_turns"), 3, 9],
        [_text("safe"), *gaps([_percent(0), _percent(1)])],
        [_text("risky"), *gaps([_percent(p), _percent(1)])],
    ]
    facts = {"p": p, "not_p": 1 - p, "q": q, "not_q": 1 - q, "chance": chance, "mean": 2 * p + 8 * (1 - p)}
    return ThreeParts("ways", {**facts, "risky": _percent(chance), "safe": _percent(1 - q)}, table).problem(
        rng, _text, 100 * chance, one_path=100 * q * p, quick=100 * p, safe=100 * (1 - q)
    )


def _repeat(rng: random.Random) -> Problem:
    """The good rolls are such that Anna's chance is a short decimal."""
    his, hers = rng.choice([(1, 2), (2, 1), (2, 2), (2, 5), (3, 2), (3, 4), (4, 3), (4, 4)])
    q, p = Fraction(his, 6), Fraction(hers, 6)
    wins, again = (1 - q) * p, (1 - q) * (1 - p)
    chance = wins / (1 - again)
    her_roll = [Branch(p, _text("hits", who="Anna"), "1"), Branch(1 - p, _text("misses", who="Anna"), "P")]
    tree = [Branch(q, _text("hits", who="Ben"), "0"), Branch(1 - q, _text("misses", who="Ben"), her_roll)]
    table: Table = [
        [_text("round"), _text("hits", who="Ben"), _text("hits", who="Anna"), _text("nobody")],
        [_text("chance"), *gaps([q, wins, again])],
    ]
    fractions = {"wins": wins, "again": again, "ends": 1 - again, "chance": chance, "q": q}
    facts = {name: str(each) for name, each in fractions.items()}
    return ThreeParts(
        "repeat", {**facts, "his": his, "hers": hers, "percent": _percent(chance)}, table, tree
    ).problem(rng, _text, 100 * chance, first=100 * wins, his=100 * (1 - chance), level=100 * p / (p + q))


def _fair(rng: random.Random) -> Problem:
    """Ben begins, so Anna needs a wheel with one sector fewer."""
    his = rng.randint(7, 12)
    wheels = 2, his, 2 * his
    table: Table = [
        [_text("sectors"), *wheels],
        [_text("her_chance"), *gaps([Fraction(his - 1, his - 1 + hers) for hers in wheels])],
    ]
    return ThreeParts("fair", {"his": his, "fair": his - 1}, table, room=5).problem(
        rng, _text, his - 1, same=his, more=his + 1, half=his // 2
    )


_CASES = {"mean": _mean, "ways": _ways, "repeat": _repeat, "fair": _fair}
TOPIC = graded_topic("S", _CASES, in_groups=False)
