"""Editing the duty cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from ....core.errors import BadArgument
from ....core.text import Text
from ....drawing.sketch import Points, Sketch
from ....files.rows import tidy
from ....screens.controls import Dropdown, Number, TextField
from ....screens.frame import Group, Panel, Part, row
from ....screens.html import Html, button, tag
from ...drawing.railway import FLEET
from ...files.components import MAX_EVENT_POINTS, MAX_EVENTS
from ...rules.pieces import Effect, Event, Kind
from ...solver.duties import duty_cards
from ...solver.study import chain, read_stations
from ..draft import Card, Copies, card_faults, cards_of
from ..drawing import glow
from ..state import DraftPreview, EditorState
from . import Tool

_PAINTS = dict(zip(Kind, FLEET, strict=True))

_WITH_POINTS = Effect.LOSE, Effect.GAIN


class Duties(Tool):
    name = "duties"

    def __init__(self, desk: EditorState) -> None:
        super().__init__(desk)
        self._number, self._kind = 0, Kind.EXPRESS
        """The chosen card, and the train whose journey a tap on the map extends."""
        self._journeys = {
            kind: TextField(
                f"duties.{kind}",
                self.text("journey"),
                live=False,
                act=partial(self._read, kind),
                css="kq-grow",
            )
            for kind in Kind
        }
        self._make_up = self.button("make_up", self._make_cards)
        self._new = self.button("new", self._add)
        self._remove = self.button("remove", self._remove_chosen, "delete")
        self._remove_all = self.button("remove_all", lambda: self._set_cards(()))

    @property
    def _cards(self) -> tuple[Card, ...]:
        return self.desk.draft.cards

    def parts(self) -> Sequence[Part]:
        if not self._cards:
            return [Panel("made-up", tag("p.kq-note", self.say("none"))), row(self._make_up, self._new)]
        self._number = min(self._number, len(self._cards) - 1)
        journeys = self._cards[self._number].journeys
        for kind, field in self._journeys.items():
            field.value = " > ".join(journeys.get(kind, ()))
        cards = map(self._listed, count(), self._cards, card_faults(self.desk.draft))
        return [
            *map(self._journey_row, Kind),
            row(self._new, self._remove, self._remove_all),
            Panel("deck", tag("div.kq-list", *cards)),
        ]

    def _journey_row(self, kind: Kind) -> Group:
        key, word = f"show:train:{list(Kind).index(kind)}", Text(f"kreuz.short.{kind}").say(self.lang)
        train = button(key, word, pressed=kind is self._kind, style=f"border-left-color: {_PAINTS[kind]}")
        return row(Panel(f"train kq-{kind}", train), self._journeys[kind])

    def _listed(self, number: int, card: Card, fault: Text | None) -> Html:
        journeys = (tag("small", chain(card.journeys[kind])) for kind in Kind if kind in card.journeys)
        about = tag("span", *journeys, fault and tag("small.kq-error", fault.say(self.lang)))
        is_chosen = number == self._number
        return button(
            f"show:card:{number}", tag("b", card.label), about, pressed=is_chosen, data_current=is_chosen
        )

    def mark(self, under: Sketch, over: Sketch, proof: DraftPreview) -> Sequence[str]:
        named = []
        for kind, stops in self._cards[self._number].journeys.items() if self._cards else ():
            if known := [stop for stop in stops if stop in proof.stations]:
                way = np.array([proof.stations[stop] for stop in known])
                glow(under, proof, way, _PAINTS[kind])
                glow(under, proof, way[:1], _PAINTS[kind])
                named += known
        return named

    def clicked(self, what: str, number: int) -> None:
        if what == "card":
            self._number = number
        else:
            self._kind = list(Kind)[number]

    def tapped(self, point: Points, reach: float) -> None:
        """A tap on the journey's last station takes that off again."""
        if self._cards and (station := self.desk.proof.station_at(point, reach)):
            stops = self._cards[self._number].journeys.get(self._kind, ())
            self._set_journey(self._kind, stops[:-1] if stops[-1:] == (station,) else (*stops, station))

    def _read(self, kind: Kind) -> None:
        self._kind = kind
        self._set_journey(kind, tuple(read_stations(self.desk.draft.stations, self._journeys[kind].value)))

    def _set_journey(self, kind: Kind, stops: tuple[str, ...]) -> None:
        cards, (label, journeys) = list(self._cards), self._cards[self._number]
        cards[self._number] = Card(
            label, {each: way for each, way in {**journeys, kind: stops}.items() if way}
        )
        self._set_cards(cards)

    def _set_cards(self, cards: Sequence[Card]) -> None:
        self.desk.change(replace(self.desk.draft, cards=tuple(cards)))

    def _add(self) -> None:
        taken = {card.label for card in self._cards}
        label = next(str(n) for n in count(len(taken) + 1) if str(n) not in taken)
        self._number, self._kind = len(self._cards), Kind.EXPRESS
        self._set_cards([*self._cards, Card(label, {})])

    def _remove_chosen(self) -> None:
        self._set_cards(self._cards[: self._number] + self._cards[self._number + 1 :])

    def _make_cards(self) -> None:
        work, draft = self.desk.work, self.desk.draft

        def made_up() -> tuple[Card, ...]:
            return cards_of(duty_cards(work.board(draft)))

        def take(cards: tuple[Card, ...]) -> None:
            work.change(replace(work.draft, cards=work.draft.cards or cards))

        self.desk.screen.later(made_up, take, Text("kreuz.plan.making_duties"))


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
