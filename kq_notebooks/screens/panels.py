"""The HTML that every game shows beside its picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic

from ..core.game import S
from ..core.text import Speaker, Text
from ..drawing.paints import PAINT, ink_on
from .html import Html, button, tag, together


def painted(colour: str) -> str:
    return f"background: {PAINT[colour]}; color: {ink_on(PAINT[colour])}"


@dataclass
class Panels(Speaker, Generic[S]):
    state: S
    names: Sequence[str]
    colours: Sequence[str]
    lang: str

    def banner(self, seat: int, aside: str = "") -> Html:
        name = self.names[seat]
        heading = tag("span.kq-wide", f"{seat + 1} · {name}")
        return tag("div.kq-banner.kq-line", heading, tag("span", aside), style=painted(self.colours[seat]))

    def turn_banner(self) -> Html:
        return self.banner(self.state.seat, self.say("ui.turn", n=self.state.turn) if self.state.turn else "")

    def thinking(self) -> Html:
        return tag("small.kq-thinking", self.say("ui.thinking", name=self.names[self.state.seat]))

    def standing(self, place: int, seat: int, aside: str) -> Html:
        return tag("div.kq-line", tag("b", f"{place}."), tag("div.kq-wide", self.banner(seat, aside)))

    def ending(self, heading: Text, results: Sequence[Any], asides: Sequence[str]) -> Html:
        """The players by their results, the highest first. Equal results share a place."""
        places = sorted((1 + sum(other > own for other in results), seat) for seat, own in enumerate(results))
        rows = (self.standing(place, seat, asides[seat]) for place, seat in places)
        return together(tag("h3", heading.say(self.lang)), *rows, self.rematch())

    def throw(self, words: str) -> Html:
        """The button that leaves a roll or a draw to chance."""
        return button("step", words, css=".kq-main", data_primary=True, data_hotkey="r")

    def rematch(self) -> Html:
        return button("rematch", self.say("ui.rematch"), css=".kq-main", data_primary=True)
