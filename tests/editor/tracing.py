"""A picture traced in a real browser, by mouse or by finger."""

from functools import partial

import pytest
from playwright.sync_api import expect

from kq_notebooks import kreuz

from .driving import photo


class Hand:
    """It works on the map in shares of its width and height."""

    def __init__(self, page, by_touch):
        self.page, self.by_touch = page, by_touch
        self.touch = partial(page.context.new_cdp_session(page).send, "Input.dispatchTouchEvent")

    def press(self, name):
        self.page.locator(".kq-root").get_by_role("button", name=name, exact=True).click()

    def take(self, tool):
        self.press(tool)
        expect(self.page.locator(".kq-toolbox [aria-pressed=true]")).to_have_text(tool)

    def stroke(self, *way):
        self.page.locator(".kq-picture").scroll_into_view_if_needed()
        box, mouse = self.page.locator(".kq-stage").bounding_box(), self.page.mouse
        for n, (across, down) in enumerate(way):
            x, y = box["x"] + across * box["width"], box["y"] + down * box["height"]
            if self.by_touch:
                self.touch({"type": "touchMove" if n else "touchStart", "touchPoints": [{"x": x, "y": y}]})
            else:
                mouse.move(x, y)
                n or mouse.down()
        self.touch({"type": "touchEnd", "touchPoints": []}) if self.by_touch else mouse.up()


def trace(page, by_touch):
    """Each name is left by the next tap, without Enter."""
    hand = Hand(page, by_touch)
    hand.take("Picture")
    page.locator("[data-upload=picture]").set_input_files(
        {"name": "plan.png", "mimeType": "image/png", "buffer": photo(900, 700)}
    )
    expect(page.locator(".kq-root").get_by_role("button", name="Turn it")).to_be_enabled()
    hand.take("Stations")
    field, (a, b, c) = page.get_by_placeholder("Name", exact=True), [(0.2, 0.2), (0.8, 0.2), (0.5, 0.8)]
    for number, (name, point) in enumerate(zip(["Ahr", "Bille", "Chamb"], (a, b, c), strict=True), 1):
        hand.stroke(point)
        expect(page.locator(".kq-stage")).to_contain_text(f"Station {number}")
        expect(field).to_have_value("")
        field.tap() if by_touch else expect(field).to_be_focused()
        page.keyboard.type(name)
    hand.stroke(c, (0.5, 0.75), (0.5, 0.7))
    if not by_touch:
        take_back_a_slip(page, hand, field)
    hand.take("Lines")
    hand.stroke(a, (0.4, 0.2), b)
    hand.stroke(b, (0.8, 0.4), (0.8, 0.7), (0.6, 0.7), (0.5, 0.7))
    expect(page.locator(".kq-faults")).to_contain_text("lines: 2")
    hand.take("Paint")
    hand.stroke((0.5, 0.2), (0.6, 0.2), (0.7, 0.2))
    hand.take("File")
    hand.press("Save")
    expect(page.locator(".kq-notice")).to_contain_text("Saved in")
    return hand


def take_back_a_slip(page, hand, field):
    """The keys work although the new station's field has the focus."""
    stage = page.locator(".kq-stage")
    hand.stroke((0.2, 0.6))
    expect(stage).to_contain_text("Station 4")
    expect(field).to_be_focused()
    page.keyboard.press("Control+z")
    expect(stage).not_to_contain_text("Station 4")
    expect(page.locator("[data-control=redo_edit] button")).to_be_enabled()
    page.keyboard.press("Control+Shift+z")
    expect(stage).to_contain_text("Station 4")
    page.keyboard.press("Control+z")
    expect(stage).not_to_contain_text("Station 4")


def slip_and_mend(page):
    """On Germany: a misspelt station, then no squares, and a journey that is discarded with Esc."""
    hand, notice, faults = Hand(page, False), page.locator(".kq-notice"), page.locator(".kq-faults")

    def enter(name, text):
        field = page.locator(f'[data-control="{name}"] input')
        field.fill(text)
        field.press("Tab")
        return field

    hand.take("Lines")
    enter("lines.from", "Bremen")
    enter("lines.to", "Hamburg")
    expect(page.locator('[data-control="lines.squares"] input')).to_have_value("6")
    end, squares = enter("lines.to", "Emdn"), enter("lines.squares", "17")
    expect(end).to_have_attribute("aria-invalid", "true")
    expect(end).to_have_value("Emdn")
    expect(notice).to_contain_text('Did you mean "Emden"?')
    enter("lines.to", "emden")
    expect(end).to_have_value("Emden")
    expect(faults).to_contain_text("squares: 653")  # Bremen – Emden had 8
    expect(squares).to_have_value("17")
    enter("lines.squares", "3,5")
    expect(notice).to_contain_text("a whole number from 1")
    hand.press("Discard")
    expect(squares).to_have_value("17")
    expect(faults).to_contain_text("squares: 653")

    hand.take("Duties")
    express = enter("duties.express", "Kiel > Frankfurt > Ulm")
    enter("duties.eilzug", "Kiel > Hamburg")
    expect(page.locator(".kq-deck")).to_contain_text("Kiel – Hamburg")
    expect(express).to_have_value("Kiel > Frankfurt > Ulm")
    expect(notice).to_contain_text("Frankfurt (Main)")
    express.press("Escape")
    expect(express).to_have_value("München > Fulda > Erfurt > Berlin")
    expect(express).to_have_attribute("aria-invalid", "false")


def assert_traced(folder):
    board = kreuz.load_board(folder / "My board")
    assert [section[:3] for section in board.sections] == [
        ("Ahr", "Bille", "red"),
        ("Ahr", "Bille", "blue"),
        ("Ahr", "Bille", "red"),
        ("Bille", "Chamb", "red"),
    ]
    (_, (bend,)), at = board.bends[0], dict(board.positions)
    assert bend == pytest.approx((at["Bille"][0], at["Chamb"][1]), abs=4) and board.background
