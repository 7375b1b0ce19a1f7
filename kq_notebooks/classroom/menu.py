# mypy: allow-subclassing-any
"""The app's one widget: a menu, and whatever is chosen from it."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import ipywidgets as widgets

from ..api import play
from ..core.text import LANGUAGES, Text
from ..games import GAMES
from ..screens.controls import Desk, styled
from ..screens.html import Html, button, tag, together
from ..screens.surfaces import Panel, Picture
from .stored import notebooks

# For each heading of the menu, the functions that make its widgets, by their names within the package.
SECTIONS = {
    "play": [*GAMES, "quiz", "kreuz:explore"],
    "kreuz": [
        f"kreuz.lessons:{name}"
        for name in ("speed_table", "braking", "traffic", "value_iteration", "dispatcher")
    ],
    "kairo": [f"kairo.lessons:{name}" for name in ("duel", "mixing", "class_experiment", "falling_price")],
    "ale": [
        f"ale.lessons:{name}"
        for name in ("cargo_ring", "cart_road", "delivery_planner", "exchange_steps", "score_calculator")
    ],
}


def maker(entry: str) -> Callable[..., Any]:
    return partial(play, entry) if entry in GAMES else resolve_name(f"kq_notebooks.{entry}")


class _Styled(Panel):
    _css = Picture._css + Path(__file__).with_name("menu.css").read_text(encoding="utf-8")


class App(widgets.VBox):
    """A widget is made when it is first chosen, and kept, so that a game goes on after a look at the menu."""

    def __init__(self, lang: str) -> None:
        super().__init__()
        self._desk = Desk(lang)
        self._made: dict[tuple[str, str], Any] = {}
        self._stills = [still for notebook in notebooks() for still in notebook.stills()]
        self._bar, self._cards = _Styled(self._hear, "kq-bar"), Panel(self._hear, "kq-menu")
        self._top = styled(widgets.VBox([self._bar, self._desk.notice]), "kq-root")
        self._menu = styled(widgets.VBox([self._cards]), "kq-root")
        self._show_menu()

    def _hear(self, kind: str, key: str, _stamp: int) -> None:
        if kind != "click":
            return
        verb, _, what = key.partition(":")
        with self._desk.working():
            self._desk.tell(None)
            if verb == "open" and any(what in entries for entries in SECTIONS.values()):
                self._open(what)
                return
            if verb == "lang" and what in LANGUAGES:
                self._desk.switch(what)
            self._show_menu()

    def _open(self, entry: str) -> None:
        key = entry, self._desk.lang
        if key not in self._made:
            self._desk.tell(Text("classroom.menu.opening", name=self._title(entry)))
            self._made[key] = maker(entry)(lang=self._desk.lang)
            self._desk.tell(None)
        back = button("menu", self._say("menu.back"))
        self._bar.show(together(back, tag("b", self._title(entry)), tag("span", self._line(entry))))
        self.children = [self._top, self._made[key]]

    def _show_menu(self) -> None:
        languages = (
            button(f"lang:{lang}", name, pressed=lang == self._desk.lang) for lang, name in LANGUAGES.items()
        )
        self._bar.show(together(tag("h1", self._say("title")), *languages))
        self._cards.show(together(*map(self._section, SECTIONS)))
        self.children = [self._top, self._menu]

    def _section(self, name: str) -> Html:
        heading = Text("classroom.menu.lessons", game=GAMES[name].game.title) if name in GAMES else None
        cards = tag("div", *map(self._card, SECTIONS[name]))
        return tag("section", heading and tag("h2", self._desk.say(heading)), cards)

    def _card(self, entry: str) -> Html:
        call = rf'play\(\s*"{entry}"' if entry in GAMES else rf"\b{_last(entry)}\("
        still = next((picture for code, picture in self._stills if re.search(call, code)), None)
        picture = tag("i", style=still and f"background-image: url({still})")
        return button(f"open:{entry}", picture, tag("b", self._title(entry)), tag("small", self._line(entry)))

    def _title(self, entry: str) -> str:
        return (
            self._desk.say(GAMES[entry].game.title) if entry in GAMES else self._say(f"name.{_last(entry)}")
        )

    def _line(self, entry: str) -> str:
        return self._say(f"line.{_last(entry)}")

    def _say(self, key: str) -> str:
        return self._desk.say(Text(f"classroom.{key}"))

    def __repr__(self) -> str:
        return "<App>"


def _last(entry: str) -> str:
    return entry.rpartition(":")[2]
