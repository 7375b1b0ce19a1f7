"""The names of crowded maps, as Chromium shows them."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

import kq_notebooks as kq
from kq_notebooks.drawing.sketch import Box
from kq_notebooks.kreuz.rules.pieces import Duty
from kq_notebooks.kreuz.screens.view import KreuzView

from ..kreuz.legibility import Written, faults, squeezed
from ..kreuz.test_names import BOARDS
from ..lab import serving_screens
from .browsing import page_of

SHOWN_NAMES = Path(__file__).with_name("shown_names.js").read_text(encoding="utf-8")


def names_on(page):
    expect(page.locator(".kq-stage")).to_have_css("scale", "1")
    found = page.locator(".kq-stage").evaluate(SHOWN_NAMES)
    assert min(pixels for *_, pixels in found) > 12.95
    return [Written(words, Box.around(ink), ends and np.array(ends)) for words, ink, ends, _ in found]


def zoom(page, keys):
    for key in keys:
        page.locator(".kq-picture").press(key)


@pytest.mark.parametrize(
    "board, size",
    [("germany", "phone"), ("labels", "phone"), ("dense_board", "laptop"), ("underground", "laptop")],
)
def test_names_stay_clear_at_every_zoom_and_those_of_the_move_stay_in_view(browser, board, size):
    board = BOARDS[board]()
    if not board.printed_duties:  # making them up would take longer than the test
        journeys = (board.train("express", start, board.stations[-1:]) for start in board.stations[:6])
        board = replace(
            board, printed_duties=tuple(Duty(str(n), (train,)) for n, train in enumerate(journeys))
        )
    match = kq.Match("kreuz", ["Ann", "Bob"], seed=1, board=board)
    while not match.state.players or match.state.chance or not match.state.moves():
        match.advance(match.setting.game.bots["greedy"])
    view = KreuzView(match, "en", False)
    view.scene(True, False)
    layout, train = view.layout, view._train()
    ends = [move.end.station for move in match.state.moves() if move.train == train and move.end.station]
    needed = set(map(squeezed, [train.at.ahead, *train.stops, *ends]))
    with serving_screens(it=partial(kq.api.table, match)) as link:
        page = page_of(browser, size)
        page.goto(link("it", "en"))
        page.locator("main[data-stamp]").wait_for()
        expect(page.locator("main")).to_have_attribute("data-shape", "wide" if size == "laptop" else "phone")
        for keys in "", "-" * 7, "+", "+" * 7:
            zoom(page, keys)
            names = names_on(page)
            shown = {squeezed(name.words) for name in names}
            excused = {f"{name.words} hides a square" for name in names if squeezed(name.words) in needed}
            assert needed <= shown and set(faults(names, layout)) <= (excused if keys else set()), keys
        assert len(shown) == len(layout.stations)
        page.close()
