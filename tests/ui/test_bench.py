import threading

import pytest

from kq_notebooks.core.text import Text
from kq_notebooks.drawing.sketch import Sketch
from kq_notebooks.screens.bench import Bench, Shown
from kq_notebooks.screens.html import tag

from ..driving import Driver

pytestmark = pytest.mark.quick


class Squares(Bench):
    message_prefix = "kairo.bidding"

    def __init__(self):
        super().__init__("en")
        self.prize, self.asked, self.may_end = self.number("prize", 1, 1, 9), [], threading.Event()

    def square(self, number):
        self.asked.append(number)
        assert number != 2 or self.may_end.wait(30)
        return number**2

    def scene(self):
        square = self.worked_out(self.square, self.prize.value)
        return Shown(Sketch(9, 9), tag("p", square), Text("kairo.bidding.sum", amount=square))


def test_slow_work_keeps_the_last_scene_and_skips_what_a_slider_has_passed():
    bench = Driver(screen := Squares())
    for value in 2, 3, 4:
        bench.send("set", "prize", value)
    assert bench.words("verdicts") == "1" and "tick" in bench.parts
    screen.may_end.set()
    bench.wait()
    assert (bench.words("verdicts"), screen.asked) == ("16", [1, 2, 4])


def test_the_summary_is_complete_while_a_job_is_under_way():
    bench = Driver(screen := Squares())
    for value in 2, 3:
        bench.send("set", "prize", value)
    assert str(screen.summary()) == "£9"
    screen.may_end.set()
