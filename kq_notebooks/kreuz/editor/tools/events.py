"""Editing the event cards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ....core.errors import BadArgument
from ....core.text import Text
from ....files.sheets import tidy
from ....screens.controls import Dropdown, Number, TextField
from ....screens.frame import Panel, Part, row
from ....screens.html import Html, button, tag
from ...files.components import MAX_EVENT_POINTS, MAX_EVENTS
from ...rules.pieces import Effect, Event
from ..desk import EditorState
from ..draft import Copies
from .tool import Tool

_WITH_POINTS = Effect.LOSE, Effect.GAIN


class Events(Tool):
    name = "events"

    def __init__(self, desk: EditorState) -> None:
        super().__init__(desk)
        self._number = 0
        effects = [(self.text(f"effects.{effect}"), effect) for effect in Effect]
        self._effect = Dropdown(
            "events.effect", "", None, effects, tip=self.text("effect"), act=self._read, css="kq-grow"
        )
        self._points = Number(*self.named("points"), 1, 1, MAX_EVENT_POINTS, act=self._read)
        self._copies = Number(*self.named("copies"), 1, 1, MAX_EVENTS, act=self._read_copies)
        self._texts = [
            TextField(*self.named(lang), live=False, act=self._read, css="kq-grow") for lang in ("en", "de")
        ]
        self._new = self.button("new", self._add)
        self._remove = self.button("remove", self._remove_chosen, "delete")

    @property
    def _deck(self) -> tuple[Copies, ...]:
        return self.desk.draft.events

    def parts(self) -> Sequence[Part]:
        self._number = min(self._number, len(self._deck) - 1)
        copies, (effect, points, english, german) = self._deck[self._number]
        self._copies.value, self._effect.value, self._points.value = copies, effect, points or 1
        self._texts[0].value, self._texts[1].value = english, german
        self._points.enabled, self._remove.enabled = effect in _WITH_POINTS, len(self._deck) > 1
        total = tag("small", self.say("total", n=sum(each.copies for each in self._deck)))
        return [
            row(self._effect, self._points, self._copies),
            *map(row, self._texts if self.lang == "en" else self._texts[::-1]),
            row(self._new, self._remove, Panel("total", total)),
            Panel("deck", tag("div.kq-list", *(self._listed(n, *each) for n, each in enumerate(self._deck)))),
        ]

    def _listed(self, number: int, copies: int, event: Event) -> Html:
        about = tag("span", event.order.say(self.lang), tag("small", event.story.say(self.lang)))
        is_chosen = number == self._number
        return button(
            f"show:card:{number}", tag("b", f"{copies} ×"), about, pressed=is_chosen, data_current=is_chosen
        )

    def clicked(self, what: str, number: int) -> None:
        self._number = number

    def _read(self) -> None:
        effect = self._effect.value
        points = self._points.value if effect in _WITH_POINTS else 0
        english, german = (tidy(field.value) for field in self._texts)
        self._alter(event=Event(effect, points, english, german))

    def _read_copies(self) -> None:
        self._alter(copies=self._copies.value)

    def _alter(self, **changes: Any) -> None:
        deck = list(self._deck)
        deck[self._number] = deck[self._number]._replace(**changes)
        self._set_deck(deck)

    def _add(self) -> None:
        self._set_deck([*self._deck, Copies(1, Event(Effect.GAIN, 1, "", ""))])
        self._number = len(self._deck) - 1

    def _remove_chosen(self) -> None:
        self._set_deck(self._deck[: self._number] + self._deck[self._number + 1 :])

    def _set_deck(self, deck: Sequence[Copies]) -> None:
        if sum(each.copies for each in deck) > MAX_EVENTS:
            raise BadArgument(Text("kreuz.bad.many_events", most=MAX_EVENTS))
        self.desk.change(replace(self.desk.draft, events=tuple(deck)))
