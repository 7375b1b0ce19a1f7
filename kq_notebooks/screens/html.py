"""Builders of HTML, which escape everything that they have not built, and the panels that all games share."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape, unescape
from typing import Any, Generic

from ..core.coach import Analysis, Choice
from ..core.game import S
from ..core.text import Speaker, Text
from ..drawing.sketch import PAINT, ink_on


class Html(str):
    """Markup that is safe to show."""


def together(*parts: object) -> Html:
    """Join the parts, escaping those that are not ``Html``. None and False are left out."""
    shown = (part for part in parts if part is not None and part is not False)
    return Html("".join(part if isinstance(part, Html) else escape(str(part)) for part in shown))


def tag(name: str, /, *content: object, **attributes: object) -> Html:
    """``tag("p.note", …, data_key="x")`` is ``<p class="note" data-key="x">…</p>``."""
    element, *classes = name.split(".")
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in {"class": " ".join(classes), **attributes}.items()
        if value
    )
    return Html(f"<{element}{written}>{together(*content)}</{element}>")


def table(css: str, header: Iterable[object], rows: Iterable[Iterable[object]]) -> Html:
    """A table with a row of headings, which a slide repeats on its further pages."""
    headings = tag("tr", *(tag("th", cell) for cell in header))
    lines = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag(f"table.{css}", tag("thead", headings), tag("tbody", *lines))


def unseen(lines: Sequence[str]) -> Html | None:
    """A list that only screen readers get, such as a chart's numbers."""
    return tag("ul.kq-unseen", *(tag("li", line) for line in lines)) if lines else None


def button(
    key: str, *content: object, css: str = "", pressed: bool | None = None, **attributes: object
) -> Html:
    state = None if pressed is None else str(pressed).lower()
    return tag(f"button{css}", *content, data_key=key, aria_pressed=state, **attributes)


def sign_button(key: str, sign: str, meaning: str, hotkey: str, disabled: bool = False) -> Html:
    """A button that shows only a sign, such as an arrow."""
    how = {"title": meaning, "aria_label": meaning, "data_hotkey": hotkey, "disabled": disabled}
    return tag("button.kq-wide", sign, data_key=key, **how)


def field(key: str, label: str, submit: str, **attributes: object) -> Html:
    """A field for text, and a button whose key is ``key`` followed by what was typed."""
    how = {"type": "text", "autocomplete": "off", "maxlength": 40, "placeholder": label} | attributes
    typing = tag("input.kq-submits.kq-wide", data_field=key, aria_label=label, **how)
    return tag("div.kq-line", typing, button(key, submit, css=".kq-main"))


def secret(key: str, label: str, submit: str) -> Html:
    """A masked ``field`` for a number. It is no password field, because browsers would offer to store it."""
    return field(key, label, submit, data_secret=True, inputmode="numeric", maxlength=20, placeholder="£")


def download(name: str, data: bytes, *content: object, kind: str = "application/octet-stream") -> Html:
    """A link that holds a file, because the browser may be on another computer."""
    return tag("a", *content, href=f"data:{kind};base64,{b64encode(data).decode()}", download=name)


def has_key(html: Html, key: str) -> bool:
    """Whether it holds a button, a field or something to point at that would send this key."""
    for kind, written in re.findall(r' data-(key|point|field)="([^"]*)"', html):
        if key.startswith(unescape(written)) if kind == "field" else key == unescape(written):
            return True
    return False


def number_die(number: int) -> Html:
    corners = [(1, 3), (3, 1), (1, 1), (3, 3), (1, 2), (3, 2)][: number // 2 * 2] + [(2, 2)] * (number % 2)
    pips = (tag("circle", cx=1 + 9.5 * x, cy=1 + 9.5 * y, r=3.7, fill="#2a2722") for x, y in corners)
    return _die(str(number), *pips)


def colour_die(paint: str, name: str) -> Html:
    return _die(name, tag("circle", cx=20, cy=20, r=13, fill=paint, stroke="#2a2722"))


def _die(label: str, *marks: Html) -> Html:
    face = tag("rect", x=1, y=1, width=38, height=38, rx=7, fill="#fff", stroke="#777", stroke_width=1.5)
    return tag("svg.kq-die", tag("title", label), face, *marks, viewBox="0 0 40 40", role="img")


def painted(colour: str) -> str:
    return f"background: {PAINT[colour]}; color: {ink_on(PAINT[colour])}"


def action_button(action: object, *content: str | None, first: bool, hotkey: str | None = None) -> Html:
    """A row in a list of actions. A click plays it, and pointing explains it."""
    key = f"do:{action}"
    return button(key, *content, data_point=key, data_primary=first, data_hotkey=hotkey)


@dataclass
class Panels(Speaker, Generic[S]):
    """The base class of the HTML that a game shows beside its picture."""

    state: S
    names: Sequence[str]
    colours: Sequence[str]
    lang: str

    def banner(self, seat: int, aside: str = "") -> Html:
        return self._painted(seat, f"{seat + 1} · {self.names[seat]}", aside)

    def _painted(self, seat: int, words: str, aside: str) -> Html:
        heading = tag("span.kq-wide", words)
        return tag("div.kq-banner.kq-line", heading, tag("span", aside), style=painted(self.colours[seat]))

    def turn_banner(self) -> Html:
        return self.banner(self.state.seat, self.say("ui.turn", n=self.state.turn) if self.state.turn else "")

    def thinking(self) -> Html:
        return tag("small.kq-thinking", self.say("ui.thinking", name=self.names[self.state.seat]))

    def standing(self, place: int, seat: int, aside: str) -> Html:
        """The seat's number is left out, because it would read as a second place."""
        banner = self._painted(seat, self.names[seat], aside)
        return tag("div.kq-line", tag("b", f"{place}."), tag("div.kq-wide", banner))

    def ending(self, heading: Text, results: Sequence[Any], asides: Sequence[str]) -> Html:
        """The players by their results, the highest first. Equal results share a place."""
        places = sorted((1 + sum(other > own for other in results), seat) for seat, own in enumerate(results))
        rows = (self.standing(place, seat, asides[seat]) for place, seat in places)
        return self.outcome(heading.say(self.lang), *rows)

    def outcome(self, heading: str, *rows: Html) -> Html:
        """The end of a game: who has won, the standings, and the rematch."""
        over = tag("small", self.say("ui.over", n=self.state.turn))
        again = button("rematch", self.say("ui.rematch"), css=".kq-main", data_primary=True)
        return together(tag("div.kq-outcome", over, tag("h3", heading), *rows, data_reveal="outcome"), again)

    def hint_list(self, heading: str, rows: Iterable[Html], css: str = ".kq-hints") -> Html:
        """The coach's choices under their heading."""
        return together(tag("small", heading), tag(f"div.kq-list{css}", *rows))

    def prospect(self, found: Analysis, choice: Choice, outlook: str) -> Html:
        """A choice's chance of winning or its gap to the best, and beside it the game's own measure."""
        return together(tag("b", found.figure(choice, self.lang)), " ", tag("span", outlook))

    def throw(self, words: str) -> Html:
        """The button that leaves a roll or a draw to chance."""
        return button("step", words, css=".kq-main", data_primary=True, data_hotkey="r")
