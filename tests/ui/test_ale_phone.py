"""Heaven & Ale on a phone."""

from functools import partial

from playwright.sync_api import expect

import kq_notebooks as kq
from kq_notebooks.ale.screens.first_round import script

from ..lab import serving_screens
from .browsing import changing, layout_faults, page_of


def test_the_guided_round_by_touch_on_a_phone(browser):
    with serving_screens(it=partial(kq.api.table, "ale", guide=True)) as link:
        page = page_of(browser, "phone", reduced_motion="reduce")
        page.goto(link("it", "en"))
        root, guide = page.locator("main[data-stamp]"), page.locator(".kq-guide")
        for number, step in enumerate(script().steps, 1):
            expect(guide).to_contain_text(f"Step {number} of")
            assert layout_faults(root) == []
            words = step.plays[0].split() if step.by_hand else ["next"]
            if words[0] not in ("go", "plant"):
                page.tap('[data-key="show:guide:next"]')
                continue
            label = f"Space {int(words[1]) % 28}" if words[0] == "go" else f"Garden spot {words[-1]}"
            spot = root.get_by_label(label, exact=True)
            expect(spot).to_be_in_viewport(ratio=0.9)
            spot.tap()
            expect(page.locator(".kq-why b")).to_be_visible()
            changing(root, spot.tap)
        expect(guide).to_be_hidden()
        page.close()
