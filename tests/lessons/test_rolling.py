import re

import numpy as np
import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.kreuz.lessons import board_from, rolling
from kq_notebooks.kreuz.rules.network import Colour
from kq_notebooks.kreuz.teaching.benches.rolling import equally_likely_points

from ..driving import Driver

pytestmark = pytest.mark.quick


def rolled(*counts, seed=0, **arguments):
    bench = Driver(rolling(seed=seed, **arguments))
    bench.click("show:afresh", *(f"show:roll:{n}" for n in counts))
    return bench


def figures(bench):
    """The total, the rolls and the mean."""
    return [float(each) for each in re.search(r"(\d+) ÷ (\d+) = ([\d.]+)", bench.html("verdicts")).groups()]


def test_the_mean_is_that_of_the_listed_turns():
    bench = rolled(10)
    squares = [int(n) for n in re.search(r"driven: ([\d, ]+)", bench.html("verdicts"))[1].split(",")]
    assert set(squares) <= {3, 6, 9, 12, 15, 18}
    assert figures(bench) == [sum(squares), 10, sum(squares) / 10]


def test_the_seed_and_the_series_decide_the_rolls_however_they_are_grouped():
    bench = rolled(10, 1000)
    assert figures(bench) == figures(rolled(1000, *[1] * 10)) != figures(rolled(10, 1000, seed=1))
    first = figures(bench)
    bench.click("show:afresh", "show:roll:10", "show:roll:1000")
    assert figures(bench)[0] != first[0] and figures(bench)[1] == 1010


def test_another_line_keeps_the_rolls():
    bench = rolled(1000)
    on_red = figures(bench)[0]
    bench.set("colour", Colour.GREEN)
    assert 3 * figures(bench)[0] == on_red


@pytest.mark.parametrize(("events", "expected"), [(False, "10.50"), (True, "10.25")])
def test_a_full_series_ends_near_the_expected_value_which_is_shown_on_request(events, expected):
    bench = rolled(1, *[1000] * 10, events=events)
    assert "Expected value" not in bench.html("verdicts") and bench.html("verdicts").count("disabled") == 3
    bench.set("theory", True)
    assert f"Expected value: {expected}" in bench.html("verdicts")
    assert figures(bench)[1:] == [10_000, pytest.approx(float(expected), abs=0.15)]


def test_the_cards_slow_a_train_as_much_as_the_solver_finds():
    boards = [board_from([("A", "B", "green", squares)]) for squares in (200, 400)]
    near, far = (kreuz.solve(each, each.train("freight", "A", ["B"])).expected_turns for each in boards)
    assert np.mean(equally_likely_points(True)) == pytest.approx(200 / (far - near))


@pytest.mark.parametrize("arguments", [{"seed": -1}, {"seed": "1"}, {"events": "de"}, {"mean": "no"}])
def test_bad_arguments_are_named(arguments):
    with pytest.raises(kq.KqError, match=next(iter(arguments))):
        rolling(**arguments)
