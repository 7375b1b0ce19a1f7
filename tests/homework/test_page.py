"""A pupil's way from an exported page to the teacher's report, in Chromium."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import kq_notebooks as kq
from kq_notebooks.classroom.homework.tasks import quiz_task
from kq_notebooks.classroom.lessons.library import find_lesson
from kq_notebooks.classroom.practice.syllabus import Syllabus
from kq_notebooks.cli.app import site

from ..lab import serving, serving_site
from ..ui.browsing import layout_faults
from .pupils import answer, exercise, exported, hand_in, press_hand_in

NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('denied'); }})"


@pytest.mark.parametrize("has_storage", [True, False])
def test_work_outlasts_a_reload_and_the_first_answers_are_handed_in(page, lesson, has_storage):
    if not has_storage:
        page.add_init_script(NO_STORAGE)
    page.goto(exported("--lesson", lesson).as_uri())
    expect(page.get_by_text("keine Prüfung")).to_be_visible()
    mean = exercise(page, 3)
    answer(page, 3, "dreieinhalb")
    expect(mean).to_contain_text("nicht eindeutig")
    expect(mean.locator("input")).to_have_value("dreieinhalb")
    expect(mean.locator("summary")).to_be_hidden()
    answer(page, 3, "3")
    expect(mean).to_contain_text("Mitte von 0 bis 6")
    expect(mean.locator("summary")).to_be_visible()
    for number, given in (3, "7/2"), (1, "7"), (2, "Nein"), (5, "Wegen  der 🎲 <b>"):
        answer(page, number, given)
    expect(page.get_by_text("vergisst deine Antworten")).to_have_count(int(not has_storage))

    page.reload()
    expect(mean).to_contain_text("3,5 ist richtig")
    expect(page.locator(".kq-total")).to_have_text(
        "Beantwortete Fragen: 4 von 5. Beim ersten Versuch richtig: 1 von 3."
    )
    assert [fault for root in page.locator(".kq-root").all() for fault in layout_faults(root)] == []
    page.get_by_role("button", name="Abgeben").click()
    expect(page.get_by_text("Trage zuerst deinen Namen ein.")).to_be_visible()
    assert press_hand_in(page, " Jörg  O'Neil/ ").name == "two_dice-Jörg-O-Neil.json"

    page.reload()
    resumed = page.locator(".kq-resumed")
    expect(resumed).to_contain_text("Antworten von Jörg O'Neil/")
    resumed.locator("summary").tap()
    resumed.get_by_role("button").tap()
    expect(page.locator(".kq-total")).to_have_text("Beantwortete Fragen: 0 von 5.")
    expect(page.locator("summary:visible", has_text="Lösung")).to_have_count(0)
    expect(page.get_by_label("Vor- und Nachname")).to_have_value("")
    answer(page, 4, "Mu\u0308nchen")
    press_hand_in(page, "Bo")

    report = kq.collect("in")
    assert list(report.notes) == [] and [report.total(name) for name in report.answers] == [1, 1]
    assert report.answers == {
        "Bo": {3: "Mu\u0308nchen"},
        "Jörg O'Neil/": {0: "7", 1: "Nein", 2: 3, 4: "Wegen der 🎲 <b>"},
    }


def test_two_tabs_share_one_work(browser, lesson):
    with browser.new_context() as context:
        first, second = context.new_page(), context.new_page()
        for tab in first, second:
            tab.goto(exported("--lesson", lesson).as_uri())
        answer(first, 3, "3")
        expect(exercise(second, 3)).to_contain_text("3 ist falsch")
        answer(second, 3, "3,5")
        answer(second, 1, "7")
        expect(first.locator(".kq-total")).to_contain_text("2 von 5. Beim ersten Versuch richtig: 1 von 3")


def test_paper_has_the_questions_without_verdicts_and_solutions(page, lesson):
    page.goto(exported("--lesson", lesson).as_uri())
    answer(page, 3, "3,5")
    page.emulate_media(media="print")
    printed = page.locator("body").inner_text()
    assert "Welche Augenzahl" in printed and "12" in printed
    assert [word for word in ("3,5", "Lösung", "Abgeben") if word in printed] == []


def test_the_quiz_goes_on_where_it_was_left_and_is_handed_in(page):
    questions = quiz_task(Syllabus.of_code("E1-2-W8", None, Path()), "de").questions
    right = [question.right[0] for question in questions]
    wrong = "A" if right[0] != "A" else "B"
    page.goto(exported("--lesson=quiz", "--code=E1-2-W8").as_uri())

    def press(*keys):
        for key in keys:
            page.locator(f'[data-key="{key}"]').click()

    press(f"1:{wrong}", "1:next", f"2:{right[1]}")
    expect(page.locator(".kq-total")).to_contain_text("Fragen: 2 von 4")
    page.reload()
    expect(page.locator(".kq-running-score > b")).to_have_text("1 von 2 richtig")
    press("2:next", f"3:{right[2]}", "3:next", f"4:{right[3]}")
    page.get_by_role("button", name="Noch einmal von vorn").click()
    press(f"1:{right[0]}")
    expect(page.locator(".kq-running-score > b")).to_have_text("1 von 1 richtig")
    expect(page.locator(".kq-total")).to_contain_text("richtig: 3 von 4")
    press_hand_in(page, "Ada")
    report = kq.collect("in")
    assert report.answers == {"Ada": dict(enumerate([wrong, *right[1:]]))}
    assert report.total("Ada") == 3 and list(report.notes) == []


def test_in_the_app_the_teacher_opens_solutions_early_and_sets_and_collects_homework(
    browser, page, lesson, tmp_path
):
    Path("games").mkdir()
    shutil.move(lesson, "games")
    with serving("app", tmp_path, ["--lang=de"]) as (url, token):
        page.goto(f"{url}/lesson/{lesson}?token={token}")
        exercise(page, 3).locator("summary").tap()
        expect(exercise(page, 3).get_by_text("Richtig ist 3,5.")).to_be_visible()
        answer(page, 1, "12")
        expect(exercise(page, 1)).to_contain_text("12 ist falsch")

        page.locator('a[href^="homework/"]').tap()
        page.get_by_role("button", name="Seite erstellen").tap()
        expect(page.get_by_role("log")).to_contain_text("Die Datei ist fertig.", timeout=60_000)
        with page.expect_download() as download:
            page.get_by_role("link", name="two_dice.html").tap()
        download.value.save_as(file := Path("pupil/page.html").absolute())
        with browser.new_page() as pupil:
            pupil.goto(file.as_uri())
            answer(pupil, 3, "3,5")
            handed_in = press_hand_in(pupil, "Ada")
        page.locator("[data-upload]").set_input_files([handed_in, file])
        expect(page.locator(".kq-marks tbody tr")).to_contain_text(["Ada1 von 3"])
        expect(page.locator(".kq-remark")).to_contain_text(["page.html ist keine Abgabe"])
        assert layout_faults(page.locator("main")) == []

        mias = [hand_in("Mia", {3: typed}, work=typed) for typed in ("3,5", "3", "3")]
        page.locator("[data-upload]").set_input_files(
            [{"name": "Mia.json", "mimeType": "application/json", "buffer": data} for data in mias]
        )
        expect(page.locator(".kq-marks tbody tr")).to_contain_text(["Ada", "Mia (1)1 von", "Mia (2)0 von"])
        expect(page.locator(".kq-marks tbody tr")).to_have_count(3)
        expect(page.locator(".kq-remark")).to_contain_text(["Mia (3).json"])


def test_a_guest_of_the_app_must_answer_first_and_cannot_reach_the_homework(page, lesson, monkeypatch):
    monkeypatch.setattr(
        "kq_notebooks.cli.app.shipped_lessons", lambda lang: [find_lesson(lesson, lang, Path())]
    )
    with serving_site(app := site("de")) as url:
        page.goto(f"{url}/lesson/{lesson}?token={app.tokens.guests}")
        asked = exercise(page, 3)
        asked.locator("input").fill("1")
        expect(page.locator("[data-exercise] summary:visible")).to_have_count(0)
        asked.locator("input").press("Enter")
        expect(page.locator("[data-exercise] summary:visible")).to_have_count(1)
        for path in "homework", f"homework/{lesson}":
            page.goto(f"{url}/{path}")
            expect(page.locator(".kq-menu")).to_be_visible()
