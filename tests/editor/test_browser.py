"""The editor in the app's server, in Chromium."""

from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kq_notebooks.kreuz.editor import edit

from ..lab import serving_screens
from ..ui.browsing import layout_faults, page_of
from .tracing import assert_traced, trace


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
