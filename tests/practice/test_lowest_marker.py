"""The sheet on minimum and mean is solved again from what it prints, without the game's exchange."""

from fractions import Fraction
from itertools import count

import pytest

from .test_graded import sheet
from .test_maths import workings
from .test_races_and_rings import SEEDS, heading, numbers, rows


def spare(markers, target):
    return sum(marker - target for marker in markers if marker > target)


def lacking(markers, target):
    return sum(target - marker for marker in markers if marker < target)


def level(markers, rate):
    return max(target for target in range(21) if spare(markers, target) >= rate * lacking(markers, target))


def brewery(question):
    *markers, rate = numbers(question.task.given)[:6]
    return markers, rate


@pytest.mark.parametrize("seed", SEEDS)
def test_the_lowest_marker_ends_on_the_last_target_that_can_be_paid_for(seed):
    mean, by_hand, targets, _ = sheet("lowest_marker", seed)
    for question in mean, by_hand, targets:
        assert question.answer.value == level(*brewery(question))

    markers, _ = brewery(mean)
    assert numbers(workings(mean.task)[0]) == [sum(markers), 5, sum(markers) / 5]
    assert numbers(mean.task.steps[2].ask) == [round(sum(markers) / 5)] == [mean.answer.value + 1]

    markers, rate = brewery(by_hand)
    highest, lowest, sums = rows(by_hand)
    assert highest == [next(y for y in count() if spare(markers, y) <= rate * n) for n in range(4)]
    assert lowest == [min(markers) + n for n in range(4)]
    assert sums == [sum(markers) - (rate - 1) * n for n in range(4)]

    markers, _ = brewery(targets)
    assert rows(targets) == [[steps(markers, y) for y in heading(targets)] for steps in (spare, lacking)]
    assert {targets.answer.value, targets.answer.value + 1} <= set(heading(targets))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_four_markers_need_the_spot_of_the_key(seed):
    question = sheet("lowest_marker", seed)[3]
    low, rate, *_, target = numbers(question.task.given)
    spot = next(y for y in range(21) if level([low, y, y, y, y], rate) >= target)
    assert question.answer.value == spot
    assert rows(question) == [[spare([Fraction(y)] * 4, target) for y in heading(question)]]
    assert numbers(workings(question.task)[2])[:2] == [low + 4 * spot, 5 * target]
