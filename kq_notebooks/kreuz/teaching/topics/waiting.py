"""The topic *Waiting*: how long does a train wait for the roll that takes it home exactly?"""

import random
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from ....core.text import Messages, Text, joined
from ....drawing.diagrams import Branch, Cell, Table, gaps, table_picture
from ....drawing.sketch import Sketch
from ....screens.three_parts import ThreeParts
from ....screens.topic import Problem, Subtask, Task, Topic, equals, number, shuffled, with_slips
from ...rules.network import Colour
from ...rules.pieces import Kind
from ...rules.state import FACES
from .common import SPEED_TABLE, any_train, multiplier

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


_text = Messages("practice.waiting")


class Wait(NamedTuple):
    case: str
    kind: Kind
    colour: Colour
    distance: int
    turns: int = 0
    """The number of turns within which the train is to arrive."""

    @property
    def speeds(self) -> range:
        return range(1, multiplier(self.kind, self.colour) + 1)

    @property
    def hits(self) -> list[int]:
        return [roll for roll in FACES if any(roll * speed == self.distance for speed in self.speeds)]

    @property
    def chance(self) -> Fraction:
        return Fraction(len(self.hits), 6)

    @property
    def table(self) -> Table:
        rows = (
            [
                _text("row", m=speed),
                *(Cell(roll * speed, True, roll * speed == self.distance) for roll in FACES),
            ]
            for speed in self.speeds
        )
        return [[Text("practice.expected_value.row.roll"), *FACES], *rows]

    @property
    def working(self) -> Text:
        ways = [Text("core.product", a=roll, b=self.distance // roll) for roll in self.hits]
        sixths = f"{len(self.hits)}/6" + (f" = {self.chance}" if len(self.hits) > 1 else "")
        return _text(
            "hits", n=len(self.hits), rolls=self.hits, ways=joined(ways, " = "), d=self.distance, p=sixths
        )

    def picture(self, lang: str, solved: bool, narrow: bool = False) -> Sketch:
        return table_picture(self.table if solved else SPEED_TABLE, lang, solved, narrow)


def pose(rng: random.Random, case: str) -> Problem:
    """A case is what is asked, and whether one roll arrives or several."""
    if case in ("squares", "backwards"):
        return _squares(rng) if case == "squares" else _backwards(rng)
    asked, _, rolls = case.partition(" ")
    waits = (Wait(case, *any_train(rng), rng.randint(2, 12)) for _ in count())
    if asked == "rule":  # with the multiplier 1, this would be the lesson's own example
        waits = (each for each in waits if len(each.speeds) > 1)
    wait = next(each for each in waits if each.hits and (len(each.hits) > 1) == (rolls == "several"))
    return {"chance": _chance, "within": _within}.get(asked, _mean)(rng, wait)


def _question(
    rng: random.Random,
    wait: Wait,
    steps: list[Subtask],
    ask: Text,
    right: tuple[Fraction, Text],
    slips: Mapping[str, Fraction],
    label: Callable[[Fraction], Text] = lambda chance: Text("practice.sum.whole", n=chance),
) -> Problem:
    given = _text("setting", train=wait.kind.word, colour=wait.colour.word, n=wait.distance)
    wrong = [(value, _text(f"slip.{slip}")) for slip, value in slips.items()]
    return shuffled(rng, wait, joined([given, ask]), with_slips(rng, label, right, wrong), Task(given, steps))


def _chance(rng: random.Random, wait: Wait) -> Problem:
    p, tries = wait.chance, rng.choice([30, 60, 90, 120])
    steps = [
        Subtask(_text("fill"), None, 0, wait.table),
        Subtask(_text("chance"), wait.working),
        Subtask(_text("often", n=tries), _text("often_is", n=tries, p=p, hits=tries * p)),
    ]
    enough = sum(roll * wait.speeds[-1] >= wait.distance for roll in FACES)
    slips = {"enough": Fraction(enough, 6), "miss": 1 - p, "one": Fraction(1, 6), "even": Fraction(1, 2)}
    return _question(rng, wait, steps, _text("chance"), (p, wait.working), slips)


def _within(rng: random.Random, wait: Wait) -> Problem:
    wait = wait._replace(turns=(n := rng.randint(2, 3)))
    p, q, tree = wait.chance, 1 - wait.chance, list[Branch]()
    for _ in range(n):
        tree = [Branch(p, _text("hit")), Branch(q, _text("miss"), tree)]
    last, within = q ** (n - 1) * p, 1 - q**n
    factors = joined(
        [Text("practice.sum.whole", n=q), *[_text("factor", n=q)] * (n - 2), _text("factor", n=p)]
    )
    working = _text(
        "within_is", n=n, q=q, power=str(n).translate(_RAISED), p=within, percent=equals(100 * within, 1)
    )
    steps = [
        Subtask(_text("chance"), wait.working, 2),
        Subtask(
            _text("last", n=n),
            _text("last_is", factors=factors, p=last, percent=equals(100 * last, 1)),
            7,
            tree=tree,
        ),
        Subtask(_text("within", n=n), working),
    ]
    slips = {"added": n * p, "last": last, "never": q**n, "always": p**n}
    possible = {slip: chance for slip, chance in slips.items() if chance <= 1}
    return _question(
        rng, wait, steps, _text("within", n=n), (within, joined([wait.working, working])), possible
    )


def _mean(rng: random.Random, wait: Wait) -> Problem:
    """Ask for the mean wait: by the rule 1/p, from its equation, or together with a given certainty."""
    p, q, percent = wait.chance, 1 - wait.chance, rng.choice([75, 80, 90, 95])
    least = next(n for n in count(1) if 100 * (1 - q**n) >= percent)
    working = joined([wait.working, _text("mean_is", p=p, q=q, mean=1 / p)])
    sure = _text(
        "sure_is",
        q=q,
        level=number(Fraction(percent, 100)),
        rest=number(1 - Fraction(percent, 100)),
        n=least,
        fewer=least - 1,
        before=equals(q ** (least - 1), 3),
        after=equals(q**least, 3),
    )
    nearer = _text("nearer_same") if len(wait.hits) == 1 else _text("nearer_worse", mean=1 / p)
    chance = Subtask(_text("chance"), wait.working, 2)
    steps = {
        "rule": [
            Subtask(_text("fill"), None, 0, wait.table),
            chance,
            Subtask(_text("mean"), _text("by_rule", p=p, mean=1 / p), 2),
        ],
        "equation": [
            chance,
            Subtask(_text("equation"), _text("mean_is", p=p, q=q, mean=1 / p), 4),
            Subtask(_text("waited"), _text("waited_is", p=p, mean=1 / p)),
        ],
        "mean": [
            Subtask(_text("mean"), working, 4),
            Subtask(_text("sure", percent=percent), sure, 5),
            Subtask(_text("nearer"), nearer),
        ],
    }[wait.case.split()[0]]
    slips = {"one": Fraction(6), "mean_roll": Fraction(7, 2), "misses": 1 / p - 1, "inverse": 1 / q}
    slips = {slip: turns for slip, turns in slips.items() if turns != 1}
    return _question(
        rng, wait, steps, _text("ask_mean"), (1 / p, working), slips, lambda n: _text("label", n=number(n))
    )


def _squares(rng: random.Random) -> Problem:
    """Compare four squares. From one of them several rolls fit, and it is not the nearest."""
    kind = rng.choice([Kind.EXPRESS, Kind.EILZUG])
    nearest, *others = (Wait("squares", kind, Colour.RED, distance) for distance in range(1, 13))
    best = rng.choice([wait for wait in others if len(wait.hits) > 1])
    worse = rng.sample([wait for wait in others if len(wait.hits) == 1], 2)
    waits = sorted([nearest, best, *worse], key=lambda wait: wait.distance)
    table: Table = [
        [_text("squares.distance"), *(wait.distance for wait in waits)],
        [_text("squares.hits"), *gaps([", ".join(map(str, wait.hits)) for wait in waits])],
        [Text("practice.expected_value.row.chance"), *gaps([f"{len(wait.hits)}/6" for wait in waits])],
        [_text("expected"), *gaps([1 / wait.chance for wait in waits])],
    ]
    facts = {"train": kind.word, "m": len(best.speeds), "d": best.distance, "hits": best.working}
    return ThreeParts("squares", {**facts, "mean": 1 / best.chance}, table).problem(
        rng, _text, best.distance, nearest=1, one=worse[0].distance, another=worse[1].distance
    )


def _backwards(rng: random.Random) -> Problem:
    """From the mean wait back to p, with a die of more faces."""
    faces, mean = rng.choice([(12, 2), (12, 3), (12, 4), (20, 2), (20, 4), (20, 5)])
    counts, hits = [1, 2, faces], faces // mean
    table: Table = [
        [_text("backwards.hits"), *counts],
        [Text("practice.expected_value.row.chance"), *gaps([f"{n}/{faces}" for n in counts])],
        [_text("expected"), *gaps([faces // n for n in counts])],
    ]
    return ThreeParts("backwards", {"faces": faces, "mean": mean, "k": hits}, table).problem(
        rng, _text, hits, turns=mean, misses=faces - hits, subtracted=faces - mean
    )


_PRINTED = [(f"{asked} several", f"{asked} one") for asked in ("chance", "within", "mean")]
TOPIC = Topic(
    "Y",
    ("rule one", "squares", "equation several", "backwards"),
    pose,
    harder=(
        ("squares", "equation several", "backwards", "within one"),
        ("equation one", "backwards", "within several", "mean several"),
    ),
    aid=SPEED_TABLE,
    is_graded=True,
    superseded=[Topic("W", _PRINTED[0], pose, harder=_PRINTED[1:], aid=SPEED_TABLE)],
)
