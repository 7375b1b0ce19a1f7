"""The topic *Expected value*: how far does a train get in a turn? Also the handouts for its experiments."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ....core.text import Messages, Text, joined
from ....drawing.diagrams import Branch, Cell, Table, gaps, table_picture
from ....drawing.sketch import Sketch
from ....screens.topic import (
    Handout,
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
from .common import SPEED_TABLE, any_train, multiplier

_MEAN_ROLL = Fraction(sum(FACES), len(FACES))
_DRAW = Fraction(1, 6)
"""The chance of an event card."""


_text = Messages("practice.expected_value")


def braked(roll: int, slower: Colour, distance: int) -> int:
    """The squares that an express on red may go, if a slower line begins so many squares ahead."""
    return roll * (TOP_SPEED if roll * TOP_SPEED < distance else slower.speed)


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
            return [braked(roll, self.slower, self.distance) for roll in FACES]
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


TOPIC = Topic("E", ("die", "tally"), pose, harder=(("gain", "lose"), ("pile", "braking")), aid=SPEED_TABLE)


# The handouts, which are the same for every class

DISTANCES = range(2, 21, 2)
"""The distances to the first green square that the braking table covers."""
_MOST_WAITED = 6


_handout = Messages("practice.handout")


def _tally_table(heading: Text, outcomes: list[object], chances: list[Fraction]) -> list[list[object]]:
    columns = [
        _handout("tally.marks"),
        _handout("tally.count"),
        _handout("tally.share"),
        _handout("tally.class"),
        _handout("tally.chance"),
    ]
    rows = (
        [outcome, "", "", "", "", *gaps([number(p)])] for outcome, p in zip(outcomes, chances, strict=True)
    )
    return [[heading, *columns], *rows]


def tally() -> Handout:
    miss = Fraction(5, 6)
    waits = [miss**misses / 6 for misses in range(_MOST_WAITED)] + [miss**_MOST_WAITED]
    turns = [*range(1, _MOST_WAITED + 1), _handout("tally.longer", n=_MOST_WAITED)]
    squares: list[object] = [3 * roll for roll in FACES]
    far = [
        Subtask(
            _handout("tally.roll"),
            None,
            0,
            _tally_table(_handout("tally.squares"), squares, [Fraction(1, 6)] * 6),
        ),
        Subtask(_handout("tally.mean"), _handout("tally.mean_is"), 10),
    ]
    long = [
        Subtask(_handout("tally.wait"), None, 0, _tally_table(_handout("tally.turns"), turns, waits)),
        Subtask(_handout("tally.likeliest"), _handout("tally.likeliest_is"), 10),
    ]
    return Handout([Task(_handout("tally.far"), far), Task(_handout("tally.long"), long)], SPEED_TABLE)


def braking_table() -> Handout:
    def row(roll: int) -> list[Cell]:
        reached = [braked(roll, Colour.GREEN, distance) for distance in DISTANCES]
        return [Cell(squares, is_gap=True, is_marked=squares == roll) for squares in reached]

    table = [[_handout("braking_table.corner"), *DISTANCES], *([roll, *row(roll)] for roll in FACES)]
    beaten = [d for d in DISTANCES if braked(6, Colour.GREEN, d) < braked(3, Colour.GREEN, d)]
    steps = [
        Subtask(_handout("braking_table.fill"), None, 0, table),
        Subtask(_handout("braking_table.six"), _handout("braking_table.six_is", distances=beaten), 5),
        Subtask(_handout("braking_table.rule"), _handout("braking_table.rule_is"), 7),
    ]
    return Handout([Task(_handout("braking_table.given"), steps)], SPEED_TABLE)
