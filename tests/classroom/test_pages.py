"""The class edition: as exported pages, in the app, and in a room."""

import re
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kq_notebooks.classroom.lessons.library import shipped_lessons
from kq_notebooks.classroom.pages import _marked_quiz, exported_pages

from ..hosts.recordings import MAKERS, element
from ..lab import serving
from ..room.school import School
from ..ui.browsing import page_of

MAIN = "11_speed_table", "12_braking", "14_optimal_routes", "31_bidding_maths"


@cache
def pages():
    """In German. Each bench is recorded once for all tests, with its usual arguments."""
    names = {getattr(make, "func", None): name for name, make in MAKERS.items()} | {_marked_quiz: "quiz"}
    files = exported_pages(shipped_lessons("de"), "de", {}, lambda make: element(names[make.func]))
    return {name: content.decode() for name, content in files}


def test_pages_are_small_and_need_nothing_else():
    assert len(pages()) == len(shipped_lessons("de")) + 1
    for name, page in pages().items():
        assert len(page.encode()) < 1_150_000, name
        assert set(re.findall(r' (?:src|srcset|href)="(?!data:)([^"]*)', page)) <= pages().keys(), name
        assert "\\" not in "".join(re.findall(r"<math.*?</math>", page, re.S)), name
        assert not re.search(r'alt="[^"]*\b(the|of|for|to)\b', page), name


def test_no_page_scrolls_sideways_on_a_phone_and_its_benches_and_charts_are_there(browser):
    page, faults = page_of(browser, "phone", offline=True), []
    page.on("pageerror", faults.append)
    for name, html in pages().items():
        Path(name).write_text(html, encoding="utf-8")
        page.goto(Path(name).absolute().as_uri())
        expect(page.locator(".kq-recording[data-stamp]")).to_have_count(html.count('class="kq-recording"'))
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, name
        assert page.evaluate("[...document.images].every(each => each.naturalWidth)"), name
    assert faults == []


def test_in_the_app_a_lesson_has_live_benches_slides_and_charts_to_save(browser, tmp_path):
    with serving("app", tmp_path, ["--lang=de"]) as (url, token):
        page = page_of(browser, "projector")
        page.goto(f"{url}/?token={token}")
        page.click('a[href="lessons?lang=de"]')
        page.click('a[href="12_braking?lang=de"]')
        bench = page.locator("[data-place]").first
        before = bench.locator(".kq-verdicts").inner_text()
        bench.locator(".kq-examples button").last.click()
        expect(bench.locator(".kq-verdicts")).not_to_have_text(before, use_inner_text=True)
        with page.expect_download() as download:
            page.get_by_role("link", name="Als SVG speichern").first.click()
        assert "</text>" in download.value.path().read_text(encoding="utf-8")

        page.get_by_role("button", name="Folien", exact=True).click()
        page.keyboard.press("PageDown")
        expect(page.locator(".kq-pacing output")).to_contain_text("2 /")
        expect(page.locator("section:visible")).to_have_count(1)
        page.get_by_label("Folien verlassen").click()
        assert page.locator("section:visible").count() > 5


@pytest.mark.parametrize("key", MAIN)
def test_in_a_room_the_teacher_paces_the_steps_and_starts_their_activities(key):
    school = School("Ada", "Bo", lang="de")
    (ada, bo), started = school.pupils, []
    school.start("reading", lesson=key)
    for number, step in enumerate(school.lesson.activity._steps):
        school.command(f"step:{number}")
        ada.wait(), bo.wait()
        assert all("<h2>" in each.html("words-0") and not each.has_error for each in (ada, school.projector))
        if examples := [key for key in ada.offered if key.startswith("show:example")]:
            before = bo.html()
            ada.click(examples[-1])
            assert bo.html() == before
        for asked in step.questions:
            assert f'data-key="ask:{asked}:' in ada.html()
        for launch in range(len(step.activities)):
            school.command(f"launch:{launch}")
            started.append(school.lesson.activity.kind)
            assert "panel:words-0" not in ada.parts
            school.command("again:1")
            assert school.lesson.activity._place == number
    assert school.lesson.activity.rounds and {"11": {"dice"}, "31": {"auction"}}.get(key[:2], set()) <= {
        *started
    }
    school.room.close()
