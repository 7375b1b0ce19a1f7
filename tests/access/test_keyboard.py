"""Games, lessons and the room without a mouse, and what a screen reader gets meanwhile."""

import re
from threading import Event

import pytest
from playwright.sync_api import expect

from kq_notebooks.api import table
from kq_notebooks.core.errors import BadArgument
from kq_notebooks.core.text import Text
from kq_notebooks.games import GAMES
from kq_notebooks.screens.frame import NOTICE, Frame, Panel, group
from kq_notebooks.screens.html import button
from kq_notebooks.screens.screen import Screen

from ..lab import serving_screens
from ..room.school import QUICK_QUIZ, School
from ..ui.browsing import changing, settle

SHOWS_FOCUS = """() => {
    const el = document.activeElement;
    const { outlineStyle } = getComputedStyle(el);
    return el !== document.body && el.checkVisibility() && outlineStyle !== "none";
}"""
LISTEN = """() => {
    window.heard = [];
    const region = document.getElementById("kq-live");
    new MutationObserver(() => heard.push(region.innerText)).observe(region, { childList: true });
}"""


def tab_to(page, selector):
    """Press Tab until such an element has the focus. Each stop on the way must show that it has it."""
    for _ in range(60):
        if page.locator(selector).evaluate_all("(all) => all.includes(document.activeElement)"):
            return
        page.keyboard.press("Tab")
        assert page.evaluate(SHOWS_FOCUS) or page.evaluate("() => document.activeElement === document.body")
    pytest.fail(f"Tab never reaches {selector}.")


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def hears(page, words):
    expect(page.get_by_role("log")).to_contain_text(words)


@pytest.mark.parametrize(
    ("game", "spoken"),
    [
        ("kreuz", [r"Ann rolls \d", r"Bo rolls \d", r"\d+ choices: "]),
        ("kairo", [r"Ann.*£3", r"Bo.*£3", r"\d+ choices: "]),
        ("ale", [r"Ann [a-z]+", r"Bo [a-z]+", r"\d+ choices: "]),
    ],
)
def test_turns_are_played_by_keys_and_told_by_one_live_region(game, spoken, page):
    with serving_screens(table=lambda lang: table(game, ["Ann", "Bo"], seed=3, lang=lang)) as link:
        page.goto(link("table"))
        root = page.locator("main[data-stamp]")
        root.wait_for()
        tab_to(page, ".kq-turn :is([data-primary], [data-secret])")
        page.evaluate(LISTEN)
        assert page.get_by_role("log").inner_text() == ""
        for step in range(1, 9):
            if root.locator("[data-secret]").count():
                keys(page, "3")
            changing(root, lambda: keys(page, "Enter"))
            assert page.evaluate(SHOWS_FOCUS)
            expect(root.locator(".kq-turn :focus")).to_have_count(1)
            page.wait_for_function("(least) => heard.length >= least", arg=step)
        heard = page.evaluate("() => heard")
        assert len(heard) <= 2 * step
        for words in spoken:
            assert re.search(words, "\n".join(heard))
        assert (
            root.locator(".kq-turn .kq-banner").first.text_content()[:5]
            in page.locator("body").aria_snapshot()
        )
        assert re.findall(r"(?m)^ *- (log|status)\b", page.locator("body").aria_snapshot()) == ["log"]


def test_what_is_clicked_on_a_picture_is_reached_by_keys(app, page):
    root = app.open(page, "dijkstra")
    tab_to(page, ".kq-picture")
    keys(page, "Shift+ArrowRight")
    hears(page, "Tick S")
    expect(root.locator(".kq-cursor")).to_be_visible()
    keys(page, "Enter")
    hears(page, "gets its first number")
    assert 'listitem: "S: 0 ✓"' in root.aria_snapshot()

    root = app.open(page, "cargo_ring")
    tab_to(page, ".kq-picture")
    keys(page, "Shift+ArrowRight", "Shift+ArrowLeft", "Space")
    expect(root.get_by_role("application")).to_have_accessible_name(re.compile("Die on 27"))

    root = app.open(page, "braking")
    tab_to(page, ".kq-picture")
    keys(page, "ArrowRight")
    expect(root.locator(".kq-why p")).to_be_visible()
    hears(page, root.locator(".kq-why").inner_text()[:30])


def test_a_station_is_placed_and_moved_in_the_editor_by_keys(app, page):
    root = app.open(page, "edit")
    tab_to(page, ".kq-toolbox :text-is('Stations')")
    keys(page, "Enter")
    expect(root.locator(".kq-toolbox [aria-pressed=true]")).to_have_text("Stations")
    tab_to(page, ".kq-picture")
    keys(page, "ArrowUp", "Enter")
    expect(root.locator(".kq-stage")).to_contain_text("Station 1")
    page.keyboard.type("Ahr\n")
    name = root.locator(".kq-stage text", has_text="Ahr").first
    before = name.get_attribute("x")
    tab_to(page, ".kq-picture")
    keys(page, "Shift+ArrowRight", "Space", *["ArrowRight"] * 4, "Space")
    expect(name).not_to_have_attribute("x", before)


def test_on_every_bench_a_slider_and_a_button_work_and_the_focus_stays(app, page):
    ways = {
        "[role=application]": "Shift+ArrowRight",
        "[type=range]:enabled": "End",
        ".kq-panel [data-key]:enabled:not([data-key=fullscreen])": "Enter",
    }
    for name in (name for plugin in GAMES.values() for name in plugin.lessons()):
        root = app.open(page, name)
        for selector, key in ways.items():
            if (control := root.locator(f"{selector}:visible").last).count():
                control.press(key)
                settle(page)
                assert page.evaluate(SHOWS_FOCUS), name
        expect(page.locator("main:focus-within"), name).to_have_count(1)
        expect(root.locator(".kq-error")).to_have_count(0)


def test_a_lesson_gives_its_charts_numbers_and_takes_answers_by_keys(app, page):
    app.open(page, "11b_expected_value")
    box = page.locator("[data-exercise]:has(input)").first
    tab_to(page, "[data-exercise] input")
    keys(page, "9", "9", "Enter")
    expect(box.get_by_role("status")).to_contain_text("99")
    assert page.evaluate(SHOWS_FOCUS)
    tab_to(page, "[data-exercise] .kq-answer")
    keys(page, "Enter")
    assert page.evaluate(SHOWS_FOCUS)


class Waiting(Screen):
    """Its job ends when the test says so, and shows nothing new unless it fails."""

    def __init__(self, lang):
        super().__init__(lang)
        self.may_end, self.fails = Event(), False

    def draw(self):
        return Frame(group("", Panel("start", button("start", "Start")), NOTICE))

    def summary(self):
        return Text("classroom.title")

    def clicked(self, key):
        self.later(self.work, bool, Text("ui.form.preparing"))

    def work(self):
        self.may_end.wait(60)
        if self.fails:
            raise BadArgument(Text("ui.stale_click"))


@pytest.mark.parametrize(("fails", "last_words"), [(False, "Fertig."), (True, "")])
def test_the_end_of_a_job_is_heard(page, fails, last_words):
    screen = Waiting("de")
    screen.fails = fails
    with serving_screens(waiting=lambda lang: screen) as link:
        page.goto(link("waiting", "de"))
        page.get_by_role("button", name="Start").click()
        hears(page, "Das Spiel wird aufgebaut …")
        screen.may_end.set()
        expect(page.get_by_role("log")).to_have_text(last_words)
        expect(page.locator(".kq-error")).to_have_count(int(fails))


def test_a_pupil_joins_and_answers_by_keys(page):
    school = School("Bo")
    try:
        page.goto(school.room.link)
        page.keyboard.type("Ada\n")
        root = page.locator("main[data-stamp]")
        root.wait_for()

        school.start("vote", question="Can a six be worse than a three?", choices="Yes\nNo")
        hears(page, re.compile("Can a six be worse.*2 choices: Yes; No"))
        tab_to(page, ".kq-answer")
        keys(page, "ArrowDown", "Enter")
        hears(page, "Counted: No")
        expect(root.get_by_role("button", name="No")).to_be_focused()
        assert school.answers("answer") == [("No",)]

        school.start("dice")
        expect(root.locator("[data-repeats]")).to_be_focused()
        for roll in 2, 3:
            keys(page, "Enter")
            expect(root.locator(f'[data-key="roll:{roll}"]')).to_be_focused()
        hears(page, "Your mean")

        school.start("auction")
        expect(root.locator("[data-secret]")).to_be_focused()
        keys(page, "7", "Enter")
        expect(root.locator("[data-secret]")).to_have_value("")

        school.start("quiz", code=QUICK_QUIZ)
        expect(root.locator(".kq-answer").first).to_be_focused()
        keys(page, "b")
        hears(page, "Counted: B")

        school.start("tables")
        hears(page, "rolls")
        expect(root.locator(".kq-turn")).to_be_visible()
        assert page.evaluate(SHOWS_FOCUS)
    finally:
        school.room.close()
