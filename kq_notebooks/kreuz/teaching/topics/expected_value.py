"""The topic *Expected value*: how far does a train get in a turn?"""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ....core.text import Messages, Text, joined
from ....drawing.diagrams import Branch, Table, gaps, table_picture
from ....drawing.sketch import Sketch
from ....screens.three_parts import ThreeParts
from ....screens.topic import (
    Problem,
    Subtask,
    Task,
    Topic,
    equals,
    number,
    shuffled,
    sum_of_products,
    with_slips,
)
from ...rules.network import TOP_SPEED, Colour
from ...rules.pieces import Kind
from ...rules.state import FACES
from .braking import braked
from .common import SPEED_TABLE, any_train, multiplier

_MEAN_ROLL = Fraction(sum(FACES), len(FACES))
_DRAW = Fraction(1, 6)
"""The chance of an event card."""


_text = Messages("practice.expected_value")


class Turn(NamedTuple):
    case: str
    kind: Kind
    colour: Colour
    tally: tuple[int, ...] = ()
    """How often each number was rolled."""
    change: int = 0
    """What an event card adds to the roll."""
    pile: tuple[int, int] = (0, 0)
    """How many cards cost the turn, and how many make that change."""
    slower: Colour = Colour.GREEN
    distance: int = 0
    """The distance to the first square of the slower line, or 0 if there is none."""

    @property
    def speed(self) -> int:
        return multiplier(self.kind, self.colour)

    @property
    def squares(self) -> list[int]:
        """The squares that each roll from 1 to 6 gives."""
        if self.distance:
            return [braked(roll, {self.distance: self.slower}) for roll in FACES]
        return [max(0, roll + self.change) * self.speed for roll in FACES]

    @property
    def table(self) -> Table:
        rows: list[list[object]] = [[_text("row.roll"), *FACES], [_text("row.squares"), *gaps(self.squares)]]
        if self.tally:
            shares = [number(Fraction(count, sum(self.tally))) for count in self.tally]
            return [*rows, [_text("row.count"), *self.tally], [_text("row.share"), *gaps(shares)]]
        return [*rows, [_text("row.chance"), *gaps(["1/6"] * 6)]]

    def picture(self, lang: str, solved: bool, narrow: bool = False) -> Sketch:
        shows_work = solved and self.case != "pile"
        return table_picture(self.table if shows_work else SPEED_TABLE, lang, solved, narrow)


def pose(rng: random.Random, case: str) -> Problem:
    if case in ("faces", "two_cards"):
        return _faces(rng) if case == "faces" else _two_cards(rng)
    if case == "braking":
        slower = rng.choice([Colour.GREEN, Colour.BLUE])
        return _braking(rng, Turn(case, Kind.EXPRESS, Colour.RED, slower=slower, distance=rng.randint(7, 18)))
    turn = Turn(case, *any_train(rng))
    if case == "tally":
        rolled = Counter(rng.randint(1, 6) for _ in range(rng.choice([20, 25, 50])))
        return _tally(rng, turn._replace(tally=tuple(rolled[roll] for roll in FACES)))
    if case == "pile":
        misses = rng.randint(1, 4)
        return _pile(rng, turn._replace(change=rng.randint(1, 4), pile=(misses, rng.choice([5, 6]) - misses)))
    if case == "die":
        return _die(rng, turn)
    return _card(rng, turn._replace(change=rng.randint(1, 3) if case == "gain" else -rng.randint(2, 4)))


def _setting(turn: Turn) -> Text:
    return _text("setting", train=turn.kind.word, colour=turn.colour.word)


def _table_step(turn: Turn) -> Subtask:
    return Subtask(_text("fill"), _text("speed", m=turn.speed), 0, turn.table)


def _expectation(squares: Sequence[int]) -> tuple[Fraction, Subtask]:
    chances = ((value, f"{count}/6") for value, count in sorted(Counter(squares).items()))
    mean = Fraction(sum(squares), 6)
    working = _text("formula", sum=sum_of_products(chances), total=sum(squares), result=equals(mean))
    return mean, Subtask(_text("compute"), working)


def _question(
    rng: random.Random,
    turn: Turn,
    task: Task,
    mean: Fraction,
    why: Text | None,
    slips: Mapping[str, Fraction],
) -> Problem:
    """Make the problem for a task. The quiz asks for the mean alone."""
    assert why
    usual = {"roll": _MEAN_ROLL, "middle": Fraction(3 * turn.speed), "most": Fraction(max(turn.squares))}
    wrong = [(value, _text(f"slip.{slip}")) for slip, value in {**slips, **usual}.items()]
    prompt = joined([task.given, _text("ask_mean" if turn.tally else "ask")])
    choices = with_slips(rng, lambda value: _text("label", n=value, value=number(value)), (mean, why), wrong)
    return shuffled(rng, turn, prompt, choices, task)


def _die(rng: random.Random, turn: Turn) -> Problem:
    (mean, compute), turns = _expectation(turn.squares), rng.choice([4, 6, 8, 10, 12, 20])
    many = Subtask(
        _text("many", n=turns), _text("many_is", n=turns, mean=number(mean), total=number(turns * mean))
    )
    task = Task(_setting(turn), [_table_step(turn), compute, many])
    return _question(rng, turn, task, mean, compute.working, {"total": 6 * mean})


def _tally(rng: random.Random, turn: Turn) -> Problem:
    pairs, turns = list(zip(turn.squares, turn.tally, strict=True)), sum(turn.tally)
    total, expected = sum(squares * count for squares, count in pairs), _MEAN_ROLL * turn.speed
    mean = Fraction(total, turns)
    working = _text("mean_is", sum=sum_of_products(pairs), n=turns, total=total, result=equals(mean))
    counts = [_text("times", n=count, roll=roll) for roll, count in zip(FACES, turn.tally, strict=True)]
    steps = [
        _table_step(turn),
        Subtask(_text("mean"), working),
        Subtask(_text("compare"), _text("compare_is", m=turn.speed, expected=number(expected))),
    ]
    task = Task(joined([_setting(turn), _text("rolled", n=turns, counts=counts)]), steps)
    return _question(rng, turn, task, mean, working, {"theory": expected, "six": Fraction(total, 6)})


def _card(rng: random.Random, turn: Turn) -> Problem:
    mean, compute = _expectation(turn.squares)
    plain, shifted = _MEAN_ROLL * turn.speed, (_MEAN_ROLL + turn.change) * turn.speed
    facts = {"n": abs(turn.change), "m": turn.speed, "shift": abs(turn.change) * turn.speed}
    given = _text("gain" if turn.change > 0 else "lose", **facts)
    verdict = _text(
        "gain_is" if turn.change > 0 else "lose_is",
        **facts,
        plain=number(plain),
        by=equals(abs(mean - plain)),
    )
    claim = Subtask(_text("claim", **facts), verdict)
    slips = {"shifted": shifted, "late": plain + turn.change, "no_card": plain}
    task = Task(joined([_setting(turn), given]), [_table_step(turn), compute, claim])
    return _question(rng, turn, task, mean, compute.working, {k: v for k, v in slips.items() if v > 0})


def _braking(rng: random.Random, turn: Turn) -> Problem:
    mean, compute = _expectation(turn.squares)
    first, free = next(roll for roll in FACES if roll * TOP_SPEED >= turn.distance), _MEAN_ROLL * TOP_SPEED
    steps = [
        Subtask(
            _text("fill"),
            _text("brakes", roll=first, reach=TOP_SPEED * first, m=turn.slower.speed),
            0,
            turn.table,
        ),
        compute,
        Subtask(
            _text("loss"),
            _text("loss_is", total=sum(turn.squares), percent=equals(100 * (1 - mean / free), 1)),
        ),
    ]
    given = _text("braking", colour=turn.slower.word, n=turn.distance)
    slips = {"no_braking": free, "all_braked": _MEAN_ROLL * turn.slower.speed}
    return _question(rng, turn, Task(given, steps), mean, compute.working, slips)


def _pile(rng: random.Random, turn: Turn) -> Problem:
    misses, gains = turn.pile
    miss, gain = Fraction(misses, misses + gains), Fraction(gains, misses + gains)
    plain, helped = _MEAN_ROLL * turn.speed, (_MEAN_ROLL + turn.change) * turn.speed
    paths = [(plain, 1 - _DRAW), (Fraction(0), _DRAW * miss), (helped, _DRAW * gain)]
    mean = sum((squares * chance for squares, chance in paths), Fraction())
    cards = [Branch(miss, _text("tree.miss")), Branch(gain, _text("tree.gain", n=turn.change))]
    tree = [Branch(1 - _DRAW, _text("tree.no_card")), Branch(_DRAW, _text("tree.card"), cards)]
    working = _text(
        "paths_is",
        m=turn.speed,
        n=turn.change,
        plain=number(plain),
        helped=number(helped),
        sum=sum_of_products(paths),
        result=equals(mean),
    )
    fair = _MEAN_ROLL * misses / gains
    steps = [
        Subtask(
            _text("tree.ask"),
            _text("tree.is", miss=miss, gain=gain, to_miss=_DRAW * miss, to_gain=_DRAW * gain),
            6,
            tree=tree,
        ),
        Subtask(_text("paths"), working, 4),
        Subtask(_text("fair"), _text("fair_is", misses=misses, gains=gains, result=equals(fair))),
    ]
    given = joined([_setting(turn), _text("pile", misses=misses, gains=gains, n=turn.change)])
    slips = {"always": helped * gain, "no_card": plain}
    return _question(rng, turn, Task(given, steps), mean, working, slips)


def _distribution(values: Sequence[int], chances: Sequence[str]) -> Table:
    return [[_text("row.squares"), *gaps(values)], [_text("row.chance"), *gaps(chances)]]


def _worked_out(
    values: Sequence[int], chances: Sequence[str], usual: Fraction | int
) -> tuple[Fraction, dict[str, object]]:
    """E(X), and the facts for its working and for comparing it with the ``usual`` number of squares."""
    pairs = list(zip(values, chances, strict=True))
    mean = sum((value * Fraction(chance) for value, chance in pairs), Fraction())
    verdict = _text("further" if mean > usual else "no_further")
    return mean, {"sum": sum_of_products(pairs), "result": equals(mean), "usual": usual, "verdict": verdict}


def _faces(rng: random.Random) -> Problem:
    """A die with three numbers, on one, two and three of its faces."""
    values, counts = sorted(rng.sample(range(1, 9), 3)), rng.sample([1, 2, 3], 3)
    faces = [value for value, count in zip(values, counts, strict=True) for _ in range(count)]
    chances = [f"{count}/6" for count in counts]
    mean, facts = _worked_out(values, chances, _MEAN_ROLL)
    return ThreeParts("faces", {"faces": faces, **facts}, _distribution(values, chances)).problem(
        rng, _text, mean, even=Fraction(sum(values), 3), once=Fraction(sum(values), 6), total=sum(faces)
    )


def _two_cards(rng: random.Random) -> Problem:
    """The lesson's small tree, with other numbers."""
    roll, change, speed = rng.choice([2, 3, 5, 6]), rng.choice([1, 4]), rng.randint(2, TOP_SPEED)
    values, chances = [0, speed * roll, speed * (roll + change)], ["1/12", "10/12", "1/12"]
    mean, facts = _worked_out(values, chances, speed * roll)
    cards = [
        Branch("1/2", _text("tree.miss"), "X = 0"),
        Branch("1/2", _text("tree.gain", n=change), f"X = {values[2]}"),
    ]
    tree = [
        Branch("5/6", _text("tree.no_card"), f"X = {values[1]}"),
        Branch("1/6", _text("tree.card"), cards),
    ]
    facts |= {"roll": roll, "n": change, "m": speed}
    return ThreeParts("two_cards", facts, _distribution(values, chances), tree).problem(
        rng, _text, mean, even=Fraction(sum(values), 3), likeliest=values[1], always=Fraction(values[2], 2)
    )


TOPIC = Topic(
    "X",
    ("faces", "gain", "tally", "two_cards"),
    pose,
    harder=(("gain", "lose", "two_cards", "braking"), ("lose", "two_cards", "braking", "pile")),
    aid=SPEED_TABLE,
    is_graded=True,
    superseded=[
        Topic("E", ("die", "tally"), pose, harder=(("gain", "lose"), ("pile", "braking")), aid=SPEED_TABLE)
    ],
)
