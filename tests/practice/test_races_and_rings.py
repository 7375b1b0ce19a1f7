"""The sheets on the chance of winning and on remainders are solved again from what they print."""

import re
from fractions import Fraction
from itertools import count, product

import pytest

from .test_graded import sheet
from .test_maths import ROLLS, body, workings

SEEDS = range(40)


def numbers(text):
    return [Fraction(each) for each in re.findall(r"\d+(?:[./]\d+)?", str(text))]


def rows(question):
    return [[numbers(cell)[0] for cell in row] for row in body(question.position.table)]


def heading(question):
    return question.position.table[0][1:]


def race(his, hers):
    """Anna's chance, summed round by round. Ben begins."""
    return sum(float((1 - his) * (1 - hers)) ** n * float((1 - his) * hers) for n in range(2000))


def beats(hers, his):
    return sum(p * q for (mine, p), (theirs, q) in product(hers.items(), his.items()) if mine < theirs)


def mean_of(turns):
    return sum(n * p for n, p in turns.items())


@pytest.mark.parametrize("seed", SEEDS)
def test_the_slower_on_average_wins_more_often(seed):
    mean, ways, _, _ = sheet("winning", seed)
    steady, few, p, many = numbers(mean.task.given)
    ben = {few: p, many: 1 - p}
    assert mean.answer.value == mean_of(ben) == sum(rows(mean)[1]) > steady
    assert numbers(workings(mean.task)[2]) == [100 * beats(ben, {steady: 1})] and p > 0.5

    steady, few, p, many, quick, q, slow = numbers(ways.task.given)
    safe, risky, ben = {steady: 1}, {few: p, many: 1 - p}, {quick: q, slow: 1 - q}
    assert rows(ways) == [[100 * beats(way, {n: 1}) for n in ben] for way in (safe, risky)]
    assert ways.answer.value == 100 * beats(risky, ben) > 100 * beats(safe, ben)
    assert mean_of(risky) > steady and numbers(workings(ways.task)[2])[-1] == 100 * beats(safe, ben)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_race_that_repeats_is_the_sum_of_its_rounds(seed):
    _, _, repeat, fair = sheet("winning", seed)
    his, of_his, hers, of_hers = numbers(repeat.task.given)
    assert repeat.answer.value == pytest.approx(100 * race(his / of_his, hers / of_hers))
    firsts = [0 if a <= his else 1 if b <= hers else 2 for a, b in product(ROLLS, ROLLS)]
    assert rows(repeat) == [[Fraction(firsts.count(n), 36) for n in range(3)]]

    (his,) = numbers(fair.task.given)
    assert rows(fair)[0] == pytest.approx([race(1 / his, 1 / n) for n in heading(fair)])
    assert race(1 / his, 1 / fair.answer.value) == pytest.approx(0.5)


def walked(ring, start, step, steps):
    space = start
    for _ in range(int(step * steps)):
        space = 0 if space == ring - 1 else space + 1
    return space


def steps_home(ring, step):
    return next(steps for steps in count(1) if walked(ring, 0, step, steps) == 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_spaces_are_those_of_a_walk(seed):
    forwards, backwards, _, _ = sheet("remainders", seed)
    _, last, _, _, start, step = numbers(forwards.task.given)
    (steps,) = numbers(forwards.task.steps[1].ask)
    assert rows(forwards) == [[walked(last + 1, start, step, n) for n in heading(forwards)]]
    assert forwards.answer.value == walked(last + 1, start, step, steps) > 0

    _, last, _, _, step, steps, end = numbers(backwards.task.given)
    start = backwards.answer.value
    assert 0 < start <= last and start != end and walked(last + 1, start, step, steps) == end
    assert rows(backwards) == [[walked(last + 1, start, step, n) for n in heading(backwards)]]
    assert numbers(workings(backwards.task)[1])[-4:] == [end, last + 1, end + last + 1 - start, start]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_steps_home_are_those_of_a_walk(seed):
    _, _, home, design = sheet("remainders", seed)
    (ring,), (step,) = numbers(home.task.given), numbers(home.task.steps[1].ask)
    assert rows(home)[1] == [steps_home(ring, n) for n in heading(home)]
    assert home.answer.value == steps_home(ring, step)
    assert numbers(workings(home.task)[2]) == [6, steps_home(ring, 6), 7, steps_home(ring, 7)]

    least = int(numbers(design.task.given)[0])
    assert rows(design) == [[steps_home(size, step) for size in heading(design)] for step in (5, 6)]
    works = (size for size in count(least) if all(steps_home(size, roll) == size for roll in ROLLS))
    assert design.answer.value == next(works) > least
