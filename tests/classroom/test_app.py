import inspect
import os
import sys
from importlib import import_module
from pathlib import Path

import ipywidgets
import pytest

import kq_notebooks as kq
from kq_notebooks.classroom import menu
from kq_notebooks.cli import main
from kq_notebooks.games import GAMES

from ..lab import browser_page, find_chromium, serving

ENTRIES = [entry for entries in menu.SECTIONS.values() for entry in entries]


def test_every_widget_of_the_lessons_is_on_the_menu():
    for game in GAMES:
        lessons = import_module(f"kq_notebooks.{game}.lessons")
        takes = {name: inspect.signature(getattr(lessons, name)).parameters for name in lessons.__all__}
        assert set(menu.SECTIONS[game]) == {
            f"{game}.lessons:{name}" for name in takes if "lang" in takes[name]
        }


@pytest.mark.parametrize("entry", ENTRIES)
def test_an_entry_needs_only_a_language(entry):
    inspect.signature(menu.maker(entry)).bind(lang="de")


def test_a_widget_is_made_when_chosen_and_then_kept(monkeypatch):
    made = []

    def maker(entry):
        return lambda lang: made.append((entry, lang)) or ipywidgets.Box()

    monkeypatch.setattr(menu, "maker", maker)
    app = menu.App("en")
    for key in "open:quiz", "menu", "open:quiz", "open:load", "lang:fr", "lang:de", "open:ale":
        app._hear("click", key, 0)
    assert made == [("quiz", "en"), ("ale", "de")] and "Menü" in app._bar.frame["html"]


def test_a_widget_that_fails_leaves_the_menu_and_says_why(monkeypatch):
    monkeypatch.setattr(menu, "maker", lambda entry: lambda lang: kq.load("lost.json"))
    app = menu.App("en")
    app._hear("click", "open:quiz", 0)
    assert "lost.json" in app._desk.notice.frame["html"] and app.children[-1] is app._menu


def test_without_voila(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "voila", None)
    assert main(["app"]) == 1
    assert "pip install voila" in capsys.readouterr().err and not list(Path().iterdir())


@pytest.mark.parametrize(
    ("options", "message"), [(["--port=0"], "--port"), (["--ip="], "--ip"), (["file"], "cannot be written")]
)
def test_mistakes_are_named(options, message, capsys):
    Path("file").touch()
    assert main(["app", *options]) == 1
    assert message in capsys.readouterr().err


def test_it_listens_on_this_computer_and_says_when_it_cannot(monkeypatch, capsys):
    def start(server):
        raise OSError(f"no {server.ip} today")

    monkeypatch.setattr("kq_notebooks.classroom.server._Server.start", start)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    Path("voila.json").write_text('{"Voila": {"ip": "localhost"}}', encoding="utf-8")
    assert main(["app"]) == 1
    assert 'cannot listen on "127.0.0.1": no 127.0.0.1 today' in capsys.readouterr().err


@pytest.mark.skipif(not find_chromium() and not os.environ.get("CI"), reason="Chromium is not on the PATH.")
def test_in_the_browser(tmp_path):
    with serving("app", tmp_path, ["--lang=de"]) as (url, token), browser_page() as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(url)
        assert "/login" in page.url
        page.goto(f"{url}/?token={token}")

        page.click('[data-key="open:kairo"]')
        page.click(".jupyter-button.kq-main")
        page.fill("[data-secret]", "17")
        page.keyboard.press("Enter")
        page.locator(".kq-log", has_text="£17").wait_for()
        page.get_by_role("button", name="Speichern").click()
        page.locator(".kq-note", has_text="saved_games").wait_for()

        page.click("[data-key=menu]")
        page.click('[data-key="open:kreuz.lessons:braking"]')
        before = page.inner_text(".kq-verdicts")
        page.locator(".kq-examples button").last.click()
        page.wait_for_function("text => document.querySelector('.kq-verdicts').innerText != text", arg=before)

        page.click("[data-key=menu]")
        page.click('[data-key="open:quiz"]')
        page.click('[data-key="1:A"]')
        page.locator(".kq-verdicts .kq-allowed").wait_for()

        page.click("[data-key=menu]")
        page.click('[data-key="open:kairo"]')
        page.locator(".kq-log", has_text="£17").wait_for()
        assert "App(" not in page.content()
        assert "_xsrf" in page.evaluate("document.cookie")  # with which a closing tab stops its kernel
    assert [each for each in requests if not each.startswith((url, "data:", "blob:"))] == []
    assert {"£17" in "".join(kq.load(path).log()) for path in tmp_path.glob("games/*/*.json")} == {True}
