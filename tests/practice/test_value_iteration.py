"""The sheet on value iteration is solved again from what it prints, with the engine's moves."""

import re
from fractions import Fraction
from functools import cache

import pytest

from kq_notebooks import kreuz

from ..helpers import board_of
from .test_graded import sheet
from .test_maths import ROLLS, body, workings

LINE = board_of([("A", "B", "red", 20)])


@pytest.fixture(scope="module")
def sheets():
    return [sheet("value_iteration", seed) for seed in range(100)]


def numbers(text):
    return [Fraction(each) for each in re.findall(r"\d+(?:\.\d+)?", str(text))]


def rows(question):
    return [[Fraction(cell) for cell in row] for row in body(question.position.table)]


def eilzug(to_go):
    return LINE.train("eilzug", f"A>B:{21 - to_go}", ["B"])


@cache
def reach(to_go, roll):
    """The squares to go after staying, and after each of the engine's moves towards the destination."""
    nearer = {eilzug(n): n for n in range(1, to_go)}
    moves = kreuz.moves(LINE, eilzug(to_go), roll)
    ends = {nearer.get(move.after, to_go) if move.stops else 0 for move in moves}
    return sorted({to_go, *ends}, reverse=True)


def new_value(values, to_go):
    return 1 + Fraction(sum(min(values[end] for end in reach(to_go, roll)) for roll in ROLLS), 6)


def test_the_guesses_follow_the_closed_formula(sheets):
    for guess, *_ in sheets:
        _, miss, *firsts = numbers(guess.task.given)
        limit = 1 / (1 - miss)
        anna, ben = ([limit + (first - limit) * miss**step for step in range(4)] for first in firsts)
        assert rows(guess) == [anna[:3], ben[:3]] and guess.answer.value == ben[3]
        assert anna[3] < numbers(workings(guess.task)[2])[0] == limit < ben[3]


def test_a_squares_new_value_needs_staying_and_both_multipliers(sheets):
    for _, square, *_ in sheets:
        own, (slow, fast, best) = numbers(square.task.given)[0], rows(square)
        assert (
            best == list(map(min, [own] * 6, slow, fast)) and square.answer.value == 1 + sum(best) / 6 != own
        )
        assert slow[1::2] == fast[:3], "a square has one value, whichever roll reaches it"
        for two_of_three in (slow, fast), (slow, [own] * 6), (fast, [own] * 6):
            assert list(map(min, *two_of_three)) != best


def test_a_sweep_makes_the_engines_moves(sheets):
    for _, _, sweep, _ in sheets:
        old, new = rows(sweep)
        assert new == [new_value([0, *old], to_go) for to_go in (1, 2, 3, 4)]
        assert sweep.answer.value == new[3] != old[3] and new[0] > new[1]
        assert old[2] < old[0] and old[1] < old[3] <= old[2], "the key's words name the best moves"


def test_the_settled_values_are_the_solvers_and_decide_each_move(sheets):
    expected = [kreuz.solve(LINE, eilzug(n), events=False).expected_turns for n in range(1, 8)]
    for *_, decide in sheets:
        (printed, moves), (to_go, roll) = rows(decide), map(int, numbers(decide.task.steps[1].ask))
        values = [0, *printed]
        assert printed == pytest.approx(expected) and new_value(values, to_go) == values[to_go]
        for start, move in enumerate(moves, 1):
            least = min(values[end] for end in reach(start, roll))
            best = [start - end for end in reach(start, roll) if values[end] == least]
            assert move == 0 if 0 in best else [move] == best
        ends = [values[end] for end in reach(to_go, roll)]
        assert decide.answer.value == ends[-1] - min(ends) > 0


def test_the_answers_can_be_worked_by_hand_and_differ_between_sheets(sheets):
    for asked, parts in zip(zip(*sheets, strict=True), (100, 2, 10, 2), strict=True):
        assert len({question.answer.value for question in asked}) >= 4
        for question in asked:
            assert (question.answer.value * parts).denominator == 1
            assert len({choice.label.say("de") for choice in question.choices}) == 4
