"""The editor in the app's server, in Chromium."""

from functools import partial
from itertools import combinations
from pathlib import Path

import pytest
import shapely
from playwright.sync_api import expect

from kq_notebooks.kreuz.editor import edit

from ..kreuz.test_names import BOARDS
from ..lab import serving_screens
from ..ui.browsing import layout_faults, page_of
from ..ui.test_names import names_on, zoom
from .tracing import assert_traced, slip_and_mend, trace


@pytest.mark.parametrize("size", ["laptop", "tablet", "phone"])
def test_tracing_in_the_app(browser, size):
    with serving_screens(it=edit) as link:
        page = page_of(browser, size)
        page.goto(link("it", "en"))
        hand = trace(page, size != "laptop")
        assert_traced(Path())
        hand.press("Play")
        expect(page.locator(".kq-table")).to_be_visible()
        assert layout_faults(page.locator("main")) == []
        page.close()


def test_slips_in_the_app(browser, germany):
    with serving_screens(it=partial(edit, germany)) as link:
        page = page_of(browser, "laptop")
        page.goto(link("it", "en"))
        slip_and_mend(page)
        page.close()


@pytest.mark.parametrize("size", ["phone", "tablet_sideways"])
def test_every_tool_keeps_the_layout_rules(browser, size, germany):
    with serving_screens(it=partial(edit, germany)) as link:
        page = page_of(browser, size)
        page.goto(link("it", "de"))
        expect(page.locator(".kq-toolbox button")).to_have_count(8)
        for tab in page.locator(".kq-toolbox button").all():
            tab.tap()
            expect(tab).to_have_attribute("aria-pressed", "true")
            assert layout_faults(page.locator("main")) == []
        page.close()


def test_the_names_of_a_crowded_draft_never_overlap_and_appear_as_one_zooms(browser):
    with serving_screens(it=partial(edit, BOARDS["underground"]())) as link:
        page, counts = page_of(browser, "laptop"), []
        page.goto(link("it", "en"))
        for keys in "", "+" * 5, "+" * 9:
            zoom(page, keys)
            boxes = [shapely.box(*name.box) for name in names_on(page)]
            assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
            counts.append(len(boxes))
        assert counts[0] < counts[1] < counts[2]
        page.close()
