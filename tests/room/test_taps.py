"""A pupil's finger and a pupil's Wi-Fi: what was meant counts once, and nothing else does."""

import pytest
from playwright.sync_api import expect

from ..hosts.outage import Relay
from ..ui.browsing import page_of
from .school import School, until

RECORD_WHAT_IS_SENT = """() => {
    const send = WebSocket.prototype.send;
    window.sent = [];
    WebSocket.prototype.send = function (text) {
        sent.push(JSON.parse(text));
        send.call(this, text);
    };
}"""


@pytest.fixture
def lesson(browser):
    """A room, the relay that leads to it, and the phone of Mia, who has joined through that."""
    school = School()
    address, _, code = school.room.link.rpartition("/")
    relay, phone = Relay(address), page_of(browser, "phone")
    phone.goto(f"{relay.url}/{code}")
    phone.get_by_label("Name").fill("Mia")
    phone.keyboard.press("Enter")
    expect(phone.locator("main")).to_contain_text("You are in")
    yield school, relay, phone
    phone.close()


def tap_repeatedly(phone, target, times, apart_ms):
    box = target.bounding_box()
    for _ in range(times):
        phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        phone.wait_for_timeout(apart_ms)


def test_a_bid_that_is_sent_during_a_cut_arrives_afterwards(lesson):
    school, relay, phone = lesson
    school.start("auction")
    phone.locator("[data-secret]").fill("7")
    with relay.cut():
        expect(phone.get_by_role("alert")).to_contain_text("connection is cut")
        phone.locator("[data-secret] + button").tap()
        assert school.answers("answer") == []
    until(lambda: school.answers("name", "answer") == [("Mia", 7)])


@pytest.mark.parametrize("apart_ms", [0, 250])
def test_ten_taps_on_the_die_are_ten_rolls(lesson, apart_ms):
    school, _, phone = lesson
    school.start("dice", turns=12)
    tap_repeatedly(phone, phone.locator('[data-key="roll:1"]'), 10, apart_ms)
    expect(phone.locator('[data-key="roll:11"]')).to_be_visible()
    assert school.answers("round") == [(turn,) for turn in range(1, 11)]


def test_a_slow_double_tap_does_not_answer_the_next_question(lesson):
    school, _, phone = lesson
    school.room.ask("First?", ["Yes", "No"])
    yes = phone.get_by_role("button", name="Yes")
    yes.wait_for()
    phone.evaluate(RECORD_WHAT_IS_SENT)
    phone.clock.install(time=0)
    phone.clock.pause_at(1000)
    yes.tap()
    expect(phone.locator("main")).to_contain_text("Counted")
    school.room.ask("Second?", ["Yes", "No"])
    expect(phone.locator("main")).to_contain_text("Second?")

    # Real time passes too, so that the browser itself sees two single taps.
    phone.wait_for_timeout(450)
    phone.clock.run_for(450)
    yes.tap()
    phone.clock.run_for(450)
    phone.get_by_role("button", name="No").tap()
    expect(phone.locator("main")).to_contain_text("Counted: No")
    on_yes = [event["kind"] for event in phone.evaluate("sent") if event.get("key") == "vote:0"]
    assert on_yes == ["click", "double"]


def test_a_refused_estimate_stays_in_its_field(lesson):
    school, _, phone = lesson
    school.room.ask("How far?")
    field = phone.locator("[data-field]")
    field.fill("twelve")
    field.press("Enter")
    expect(phone.locator(".kq-notice .kq-error")).to_be_visible()
    expect(field).to_have_value("twelve")
