"""A sample of what ``benchmarks/wall.py`` measures on every slide and in every activity."""

import secrets
from itertools import chain, islice
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image
from playwright.sync_api import expect

from kq_notebooks.classroom.lessons.library import find_lesson
from kq_notebooks.classroom.pages import lesson_files
from kq_notebooks.classroom.room import session
from kq_notebooks.hosts.page import recorded
from kq_notebooks.hosts.room.server import RoomServer

from ..lab import serving
from .wall import WALL, FullClass, measured, slides

LONG = "# Long\n\n" + "".join(f"**What is {n} + {n}?**\n\n= {2 * n}\n\n" for n in range(1, 10))


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    """Which trains stand close together, and so which number has no room, depends on the deal."""
    fixed = SimpleNamespace(token_hex=lambda length: "1" * 2 * length, choice=secrets.choice)
    monkeypatch.setattr(session, "secrets", fixed)


def faults(page, screens):
    found = {name: measured(page) for name in screens}
    assert found
    return {name: each["small"] + each["cut"] for name, each in found.items() if each["small"] + each["cut"]}


def is_full_screen(page):
    expect(page.locator(":fullscreen")).to_have_count(1)


def test_the_rooms_wall_reads_from_the_back_row(browser):
    with browser.new_page(viewport=WALL, reduced_motion="reduce") as page:
        school = FullClass(page, "de")
        assert faults(page, chain(school.votes(), school.asking(["kairo"]))) == {}

        Path("long.md").write_text(LONG, encoding="utf-8")
        assert faults(page, school.steps("long.md")) == {}
        last = page.locator("main").get_by_text("What is 9 + 9?")
        for key, is_seen in ("PageUp", False), ("PageDown", True):
            for _ in range(measured(page)["pages"]):
                page.keyboard.press(key)
            expect(last).to_be_in_viewport() if is_seen else expect(last).not_to_be_in_viewport()

        page.reload()
        page.wait_for_selector("[data-stamp]")
        page.keyboard.press("f")
        is_full_screen(page)
        assert faults(page, ["in full screen"]) == {}

        page.add_style_tag(content=".kq-prompt { font-size: 20px; translate: 0 720px; }")
        assert measured(page)["small"] and measured(page)["cut"]


def test_exported_slides_with_a_bench_and_a_chart_read_from_the_back_row(browser, tmp_path):
    ((name, content),) = lesson_files([find_lesson("14_optimal_routes", "de", tmp_path)], recorded)
    (tmp_path / name).write_bytes(content)
    with browser.new_page(viewport=WALL, reduced_motion="reduce") as page:
        assert faults(page, slides(page, (tmp_path / name).as_uri())) == {}


def test_f_works_on_a_freshly_opened_tab(browser, tmp_path):
    with serving("app", tmp_path, []) as (url, token), browser.new_page() as page:
        page.goto(f"{url}/11_speed_table?token={token}")
        page.keyboard.press("f")
        is_full_screen(page)
        expect(page.locator("section:visible")).to_have_count(1)

        page.goto(f"{url}/kairo")
        page.click("[data-control=start] button")
        page.wait_for_selector(".kq-table")
        page.reload()
        page.wait_for_selector(".kq-table")
        page.keyboard.press("f")
        is_full_screen(page)


def test_the_explorers_list_of_routes_runs_on_to_the_next_page(browser, tmp_path):
    with serving("app", tmp_path, ["--lang=de"]) as (url, token), browser.new_page(viewport=WALL) as page:
        first = next(slides(page, f"{url}/20_explore_routes?token={token}"))
        page.wait_for_selector(".kq-figures > button", state="attached", timeout=120_000)
        assert faults(page, [first]) == {}


def test_a_table_on_the_wall_keeps_its_speeds_and_offers_nothing_to_press(browser):
    with browser.new_page(viewport=WALL, reduced_motion="reduce") as page:
        school = FullClass(page, "en")
        next(school.asking(["kreuz"]))
        assert page.locator(".kq-turn > .kq-banner").is_visible()
        assert page.locator(".kq-turn button:visible").count() == 0
        list(school.tables(["kreuz"]))
        assert set(measured(page)["leftOut"]) <= {"Express", "Eilzug", "Freight", "×"}
        next(school.asking(["ale"]))
        assert measured(page)["pages"] == 1


def test_a_bench_that_only_just_fits_under_its_words_comes_to_rest(browser, tmp_path):
    with serving("app", tmp_path, ["--lang=en"]) as (url, token), browser.new_page(viewport=WALL) as page:
        steps = slides(page, f"{url}/16_fastest_or_best?token={token}")
        assert faults(page, islice((step for step in steps if step == "14"), 1)) == {}


def test_a_schools_long_address_fits_the_wall(browser, monkeypatch):
    url = "https://unterricht.gymnasium-am-stadtpark-musterstadt.example/kq/07/join/123456"
    with browser.new_page(viewport=WALL, reduced_motion="reduce") as page:
        monkeypatch.setattr(RoomServer, "link", url)
        school = FullClass(page, "de")
        assert faults(page, [school.shown("lobby")]) == {}
        expect(page.locator(".kq-invitation b").first).to_have_text(url[len("https://") : -len("/123456")])
        assert faults(page, islice(school.votes(), 2)) == {}


def test_words_stop_growing_before_a_long_one_is_split(browser, tmp_path):
    word, lesson = "Wahrscheinlichkeitsverteilungen", tmp_path / "own.md"
    Image.new("RGB", (900, 900)).save(tmp_path / "square.png")
    lesson.write_text(f"# Titel\n\n*{word}*\n\n![Ein Quadrat](square.png)\n", encoding="utf-8")
    ((name, content),) = lesson_files([find_lesson(lesson, "de", tmp_path)], recorded)
    (tmp_path / name).write_bytes(content)
    with browser.new_page(viewport=WALL, reduced_motion="reduce") as page:
        assert faults(page, islice(slides(page, (tmp_path / name).as_uri()), 1)) == {}
        assert page.get_by_text(word).evaluate("word => word.getClientRects().length") == 1
