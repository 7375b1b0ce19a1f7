import os
import re
import socket
from pathlib import Path
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import kq_notebooks as kq
from kq_notebooks.classroom.lessons.calls import benches
from kq_notebooks.classroom.lessons.library import shipped_lessons
from kq_notebooks.cli import main
from kq_notebooks.cli.app import site

from ..driving import Driver
from ..hosts.outage import Relay
from ..lab import browser_page, serving
from ..room.school import until
from ..ui.browsing import changing

PLACES = site("en").places


def test_every_bench_lives_in_a_lesson():
    called = {step.call.name for each in shipped_lessons("en") for step in each.steps if step.call}
    assert benches().keys() <= called


def test_the_last_lesson_is_written_down_only_when_it_changes():
    app, note = site("en"), Path(".kq-last-lesson")
    app.other_page("12_braking", "en", True)
    os.utime(note, (0, 0))
    app.other_page("12_braking", "en", True)
    assert note.stat().st_mtime == 0
    app.other_page("11_speed_table", "en", True)
    assert note.read_text(encoding="utf-8") == "11_speed_table"


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_first_screen_has_few_choices_with_the_last_game_and_lesson_on_top(lang):
    app = site(lang)
    match = kq.Match("kairo", ["Anna", "bot:greedy"], seed=1)
    match.run()
    Path("saved_games").mkdir()
    match.save("saved_games/8b.json")
    app.other_page("12_braking", lang, True)
    menu = BeautifulSoup(Driver(app.places[""].screen(lang=lang)).html(), "html.parser")
    links = [unquote(each["href"]).partition("?")[0] for each in menu("a")]
    assert len(set(links)) == len(links) <= 14 and links[2] == "12_braking"
    assert len(menu.select("i[style]")) == len(links) - 1
    resumed = Driver(app.other_page(links[1], lang, True).screen(lang=lang))
    assert resumed.screen.match.state == match.state


def test_the_two_lists_have_every_lesson_and_guide():
    lists = "".join(Driver(PLACES[path].screen(lang="de")).html() for path in ("lessons", "guides"))
    assert all(lists.count(f'href="{each.key}?') == 1 for each in shipped_lessons("de"))


@pytest.mark.parametrize("path", [path for path in PLACES if path])
def test_a_page_needs_only_a_language(path):
    screen = Driver(PLACES[path].screen(lang="de"))
    assert screen.parts["lang"] == "de" and not screen.has_error
    assert screen.html() and "Menü" in PLACES[path].header("de")


def test_every_bench_within_a_lesson_opens():
    app = site("de")
    pages = (app.other_page(each.key, "de", False).body for each in shipped_lessons("de"))
    paths = re.findall(r'data-place="([^"]+)"', "".join(pages))
    assert len(paths) > len(benches())
    for path in paths:
        assert not Driver(app.other_page(path, "de", False).screen(lang="de")).has_error, path


@pytest.mark.parametrize(
    ("options", "message"), [(["--port=0"], "--port"), (["--ip="], "--ip"), (["file"], "cannot be written")]
)
def test_mistakes_are_named(options, message, capsys):
    Path("file").touch()
    assert main(["app", *options]) == 1
    assert message in capsys.readouterr().err


def test_it_listens_on_this_computer_and_says_when_it_cannot(monkeypatch, capsys):
    def bind(self, address):
        raise OSError(f"no {address[0]} today")

    monkeypatch.setattr(socket.socket, "bind", bind)
    assert main(["app"]) == 1
    assert 'cannot listen on "127.0.0.1": no 127.0.0.1 today' in capsys.readouterr().err


@pytest.mark.usefixtures("chromium")
def test_in_the_browser(tmp_path):
    with serving("app", tmp_path) as (direct, token), browser_page() as page:
        relay, requests = Relay(direct), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(relay.url)
        page.get_by_placeholder("Token").fill(token)
        page.keyboard.press("Enter")
        root, log = page.locator("main"), page.locator(".kq-log")

        page.click('a[href="kairo?lang=en"]')
        page.get_by_placeholder("Player 1").press_sequentially("Jürgen")
        page.get_by_label("Language").select_option("Deutsch")
        expect(page.locator("header")).to_contain_text("Menü")
        page.get_by_role("button", name="Spiel beginnen").click()
        page.fill("[data-secret]", "17")
        page.keyboard.press("Enter")
        expect(log).to_contain_text("Jürgen £17")
        page.click("[data-opens=menu]")
        page.get_by_placeholder("Dateiname").press_sequentially("7b\n")
        expect(page.locator(".kq-notice")).to_contain_text("7b.json")

        page.get_by_role("button", name="Neu/Laden").click()
        page.get_by_placeholder("Person 2").wait_for()
        with relay.cut():
            page.get_by_role("alert").wait_for()
            page.get_by_placeholder("Person 2").fill("Bö")
        expect(page.get_by_role("alert")).to_have_count(0)
        page.reload()
        expect(page.get_by_placeholder("Person 2")).to_have_value("Bö")
        page.click("[data-control=back] button")

        page.get_by_role("link", name="Menü").click()
        page.goto(f"{relay.url}/braking?lang=de")
        before = page.inner_text(".kq-verdicts")
        page.locator(".kq-examples button").last.click()
        expect(page.locator(".kq-verdicts")).not_to_have_text(before, use_inner_text=True)
        page.go_back(), page.go_back()
        expect(log).to_contain_text("Jürgen £17")
        page.reload()
        expect(log).to_contain_text("Jürgen £17")
        page.go_forward()
        page.goto(f"{relay.url}/quiz?lang=de")
        page.click('[data-key="1:A"]')
        page.locator(".kq-verdicts .kq-allowed").wait_for()

        page.goto(f"{relay.url}/kreuz?lang=en")
        page.locator("[data-control=who_0] select").select_option("Random bot")
        changing(root, page.get_by_role("button", name="Start the game").click)
        with relay.cut():
            expect(page.get_by_role("alert")).to_contain_text("connection is cut")
            until(lambda: relay.refused >= 2)  # so the client has had to try again
        for _ in range(3):
            changing(root, lambda: None)
        expect(page.get_by_role("alert")).to_have_count(0)
    assert [each for each in requests if not each.startswith((relay.url, "data:"))] == []
    assert "£17" in "".join(kq.load(tmp_path / "games/saved_games/7b.json").log())
