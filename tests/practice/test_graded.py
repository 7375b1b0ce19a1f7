"""The sheets of the unit get harder from task to task, and their figures are found again by other means."""

import re
from fractions import Fraction
from itertools import product

import pytest
from scipy.stats import binom, geom

from kq_notebooks import kreuz
from kq_notebooks.classroom.practice.syllabus import LEVELS, Syllabus, all_topics
from kq_notebooks.classroom.practice.worksheet import instruction, on_the_sheet

from ..helpers import board_of
from .test_maths import ROLLS, body, furthest, workings

GRADED = [(name, level) for name, topic in all_topics().items() for level in LEVELS if topic.is_graded]
SEEDS = range(12)


def sheet(topic, seed, level=1):
    return [each.question for each in on_the_sheet(Syllabus(topic, seed, None, level), 0)]


def numbers(text):
    return [int(digits) for digits in re.findall(r"\d+", str(text))]


def hits(kind, colour, distance):
    board = board_of([("A", "B", str(colour), 20)])
    train = board.train(kind, f"A>B:{21 - distance}", ["B"])
    return [roll for roll in ROLLS if any(not move.stops for move in kreuz.moves(board, train, roll))]


@pytest.mark.parametrize(("topic", "level"), GRADED)
def test_a_sheet_has_four_different_tasks_in_the_order_of_their_cases(topic, level):
    for seed in SEEDS:
        asked = sheet(topic, seed, level)
        assert [each.position.case for each in asked] == list(all_topics()[topic].cases_at(level))
        tables = [str(body(step.table)) for each in asked for step in each.task.steps if step.table]
        assert len({each.position.case for each in asked}) == 4 and len(set(tables)) == len(tables)
        assert all(len(each.choices) >= 3 for each in asked)


@pytest.mark.parametrize(("topic", "level"), GRADED)
def test_no_task_of_a_sheet_stands_on_sheet_a_or_on_its_neighbour(topic, level):
    for seed in SEEDS:
        syllabus = Syllabus(topic, seed, None, level)
        for tasks in zip(*(on_the_sheet(syllabus, variant) for variant in range(3)), strict=True):
            assert len({(str(each.question.prompt), str(each.question.task.steps)) for each in tasks}) == 3


def test_a_sheet_of_two_topics_does_not_go_back_to_an_easier_case():
    for seed in SEEDS:
        first, _, second, _ = sheet(["braking", "frequency"], seed)
        cases = all_topics()["braking"].cases
        assert cases.index(second.position.case) == cases.index(first.position.case) + 1


@pytest.mark.parametrize("seed", SEEDS)
def test_relative_frequencies_follow_from_the_printed_words(seed):
    count, pool, forecast, loaded = sheet("frequency", seed)
    n, *rolls = numbers(count.task.given)
    (face,) = numbers(count.task.steps[1].ask)
    assert n == len(rolls) and count.answer.value == Fraction(100 * rolls.count(face), n)
    assert [float(share) for share in body(count.position.table)[1]] == [rolls.count(r) / n for r in ROLLS]

    hers, few, his, many = numbers(pool.task.given)
    assert pool.answer.value == Fraction(100 * (hers + his), few + many)
    assert his > hers and his / many < hers / few and many == 4 * few

    (speed, turns), (least,) = numbers(forecast.task.given), numbers(forecast.task.steps[1].ask)
    assert forecast.answer.value == turns * Fraction(sum(roll * speed >= least for roll in ROLLS), 6)

    of_a, few, of_b, many = numbers(loaded.task.given)
    assert loaded.answer.value == numbers(loaded.task.steps[1].ask)[0] * Fraction(of_b, many)
    assert binom(few, 1 / 6).sf(of_a - 1) > 0.05 and binom(many, 1 / 6).sf(of_b - 1) < 1e-6


@pytest.mark.parametrize("seed", SEEDS)
def test_expected_values_are_the_mean_of_all_equally_likely_cases(seed):
    faces, _, _, cards = sheet("expected_value", seed)
    speed, roll, _, _, change = numbers(cards.task.given)
    twelve = [speed * roll] * 10 + [0, speed * (roll + change)]
    for question, cases, usual in (faces, numbers(faces.task.given), 3.5), (cards, twelve, speed * roll):
        assert question.answer.value == Fraction(sum(cases), len(cases))
        values, chances = question.position.table
        for value, chance in zip(values[1:], chances[1:], strict=True):
            assert Fraction(chance.content) == Fraction(cases.count(value.content), len(cases))
        assert ("no further" in workings(question.task)[2]) == (question.answer.value <= usual)


@pytest.mark.parametrize("seed", SEEDS)
def test_braking_is_the_engines(seed):
    green, blue, two, beaten = sheet("braking", seed)
    rows = {}
    for question, colour in (green, "green"), (blue, "blue"):
        rows[colour] = [furthest("express", "red", x, colour, *numbers(question.task.given)) for x in ROLLS]
        assert body(question.position.table) == [list(map(str, rows[colour]))]
    assert green.answer.value == rows["green"][numbers(green.task.steps[1].ask)[0] - 1]
    assert blue.answer.value == next(x for x in ROLLS if rows["blue"][x - 1] < 3 * x)
    low, further, high, less = numbers(workings(green.task)[2])
    assert low < high and rows["green"][low - 1] == further > less == rows["green"][high - 1]

    to_blue, to_green = numbers(two.task.given)
    board = board_of(
        [("A", "B", *part) for part in [("red", to_blue), ("blue", to_green - to_blue), ("green", 30)]]
    )
    train = board.train("express", "A>B:1", ["B"])
    row = [max(len(move.path) for move in kreuz.moves(board, train, x)) for x in ROLLS]
    assert body(two.position.table) == [list(map(str, row))]
    assert two.answer.value == row[numbers(two.task.steps[1].ask)[0] - 1]

    low, high = numbers(beaten.task.given)
    went = {(x, d): furthest("express", "red", x, "green", d) for x, d in product((low, high), range(1, 22))}
    assert beaten.answer.value == sum(went[low, d] > went[high, d] for d in range(1, 22))
    table = beaten.position.table
    assert body(table) == [[str(went[x, d]) for d in table[0][1:]] for x in (low, high)]


@pytest.mark.parametrize("seed", SEEDS)
def test_every_waiting_task_is_about_the_mean_wait_and_agrees_with_the_engine(seed):
    rule, squares, equation, backwards = asked = sheet("waiting", seed)
    assert all("E(T) = " in " ".join(workings(each.task)) for each in asked)
    for question in rule, equation:
        _, kind, colour, distance, _ = question.position
        assert question.answer.value == pytest.approx(geom(len(hits(kind, colour, distance)) / 6).mean())

    kind, table = "eilzug" if "Eilzug" in str(squares.task.given) else "express", squares.position.table
    waits = {distance: geom(len(hits(kind, "red", distance)) / 6).mean() for distance in table[0][1:]}
    assert body(table)[2] == [f"{wait:g}" for wait in waits.values()]
    assert [d for d, wait in waits.items() if wait == min(waits.values())] == [squares.answer.value]

    (faces,), (mean,) = numbers(backwards.task.given), numbers(backwards.task.steps[1].ask)
    assert geom(backwards.answer.value / faces).mean() == pytest.approx(mean)


@pytest.mark.parametrize(
    ("topics", "words"),
    [
        (["expected_value"], "Show your working."),
        (["best_move"], "Tick one answer to each question."),
        (["expected_value", "best_move"], "Show your working, or tick one answer."),
    ],
)
def test_a_sheet_says_only_how_its_own_tasks_are_answered(topics, words):
    assert str(instruction(on_the_sheet(Syllabus(topics, 1, None), 0))) == words
