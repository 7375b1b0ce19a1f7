"""The pictures of Kreuz und Quer that lessons show."""

import pytest

from kq_notebooks import kreuz
from kq_notebooks.core.pictured import picture
from kq_notebooks.kreuz.lessons import board_from
from kq_notebooks.kreuz.solver.routes import Ways

BOARD = board_from([("A", "Z", "green", 7), ("A", "B", "red", 6), ("B", "Z", "red", 6)])
TRAIN = BOARD.train("express", "A", ["Z"])
DIRECT, ROUND = ["A", "Z"], ["A", "B", "Z"]


@pytest.mark.parametrize(
    "thing", [BOARD, kreuz.moves(BOARD, TRAIN, 2)[0], kreuz.solve(BOARD, TRAIN), Ways(BOARD, {"1": DIRECT})]
)
def test_a_picture_is_english_unless_german_is_asked_for(thing):
    assert picture(thing) == picture(thing, lang="en") != picture(thing, lang="de")


def test_each_way_and_its_label_show_on_the_map():
    choices = [{}, {"1": DIRECT}, {"2": DIRECT}, {"1": ROUND}, {"1": DIRECT, "2": DIRECT}]
    assert len({picture(Ways(BOARD, ways)) for ways in choices}) == len(choices)
