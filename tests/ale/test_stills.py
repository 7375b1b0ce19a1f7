"""Boards, plans and matches draw themselves in the language that is asked for."""

import pytest

import kq_notebooks as kq
from kq_notebooks import ale
from kq_notebooks.core.pictured import picture


@pytest.mark.parametrize(
    "make",
    [ale.load_board, lambda: ale.plan_deliveries(1), lambda: kq.Match("ale", ["Anna", "Ben"], seed=1)],
    ids=["board", "plan", "match"],
)
def test_a_still_is_english_unless_german_is_asked_for(make):
    thing = make()
    assert thing._repr_png_() == picture(thing, lang="en") != picture(thing, lang="de")
