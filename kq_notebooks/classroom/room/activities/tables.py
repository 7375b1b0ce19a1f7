"""The class, dealt into games, with each pupil at their own seat."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ....core.match import Match
from ....core.players import Player
from ....core.text import Text
from ....files.openings import new_setting
from ....games import GAMES
from ....screens.controls import Checkbox, Control, Dropdown, Slider
from ....screens.frame import Frame, Pointed
from ....screens.html import Html, button, tag, together
from ....screens.seat import Seat
from ..gathering import Gathering, Viewer
from ..pieces import buttons, page
from ..roll import Pupil
from .activity import Activity
from .game_table import GameTable

_BOTS = "greedy", "strong", "random"


class Tables(Activity):
    kind = "tables"

    def __init__(self, gathering: Gathering, settings: dict[str, Any]) -> None:
        super().__init__(gathering, settings)
        self._contents = GAMES[settings["game"]]
        self._size = min(settings["size"], self._contents.game.seats[-1])
        self.tables: list[GameTable] = []
        model = self._contents.view()(self._new_match(0), gathering.lang, False)
        model.backdrop().sketch.elements()

    @classmethod
    def fields(cls, folder: Path, lang: str) -> list[Control[Any]]:
        games = [(contents.game.title, name) for name, contents in GAMES.items()]
        return [
            Dropdown("tables.game", Text("ui.form.game"), None, games),
            Slider("tables.size", cls.text("size"), 4, 2, 4),
            Dropdown("tables.bot", cls.text("bot"), None, [(Text(f"ui.bot.{name}"), name) for name in _BOTS]),
            Checkbox("tables.brief", cls.text("brief"), True),
        ]

    @property
    def title(self) -> str:
        return self._contents.game.title.say(self.gathering.lang)

    def _new_match(self, index: int) -> Match:
        players, seed = [Player(str(seat)) for seat in range(self._size)], self.chance(index).getrandbits(60)
        options = self._contents.brief if self.settings["brief"] else {}
        return Match(new_setting(self._contents.game, players, seed, options, None))

    # Dealing

    def begin(self, number: int) -> None:
        """The pupils are spread evenly, so that nobody sits alone with three bots."""
        super().begin(number)
        while stored := self.fact(f"table.{len(self.tables)}"):
            self._open([each and self.gathering.roll.everybody[each] for each in stored["seats"]], stored)
        pupils = [pupil for pupil in self.gathering.roll.pupils if not self._place(pupil)]
        self.chance("deal").shuffle(pupils)
        count = 0 if self.tables else math.ceil(len(pupils) / self._size)
        with self.gathering.store.together():
            for index in range(count):
                self._open(pupils[index::count])

    def _open(self, pupils: Sequence[Pupil | None], stored: dict[str, Any] | None = None) -> GameTable:
        index, seats = len(self.tables), [*pupils, *[None] * (self._size - len(pupils))]
        view = self._contents.view()(self._new_match(index), self.gathering.lang, False)
        table = GameTable(view, self.settings["bot"], seats, partial(self._save, index))
        if stored:
            table.restore(stored)
        table.deal()
        self.tables.append(table)
        table.match.subscribe(table.save)
        if not stored:
            table.save()
        return table

    def _save(self, index: int) -> None:
        table = self.tables[index]
        self.note(f"table.{index}", table.stored())
        for seat, pupil in enumerate(table.seats):
            if pupil and table.match.state.is_over and not self.answer_of(pupil, 1):
                self.record(pupil, 1, self.say("won" if seat in table.match.state.winners else "lost"))
        self.gathering.changed(*filter(None, table.seats))

    def _place(self, pupil: Pupil) -> GameTable | None:
        return next((table for table in self.tables if pupil in table.seats), None)

    def _seated(self, pupil: Pupil) -> GameTable:
        """Somebody who comes late takes over from a bot, or begins a new table."""
        if table := self._place(pupil):
            return table
        for table in self.tables:
            sealed = {decision.seat for decision in table.match.sealed.made}
            free = [seat for seat, taken in enumerate(table.seats) if not taken and seat not in sealed]
            if free and not table.match.state.is_over:
                table.seats[free[0]] = pupil
                table.save()
                return table
        return self._open([pupil])

    def tick(self) -> None:
        for table in self.tables:
            table.tick()

    # Showing

    def _names(self, viewer: Viewer, table: GameTable) -> list[str]:
        """Somebody may have been removed for their very name."""
        bot = Text(f"ui.bot.{self.settings['bot']}").say(viewer.lang)
        return [
            viewer.name_of(pupil) if pupil and not pupil.is_removed else f"{bot} {seat + 1}"
            for seat, pupil in enumerate(table.seats)
        ]

    def _seat(self, viewer: Viewer) -> Seat:
        """The projector looks at the game through a match of its own, because it may hide the names."""
        pupil = viewer.pupil
        table = self._seated(pupil) if pupil else self.tables[self.fact("projected")]
        names, seat = self._names(viewer, table), table.seats.index(pupil) if pupil else None

        def made() -> Seat:
            if pupil:
                table.name_seats(names)
            match = table.match if pupil else table.match.mirror(names)
            return Seat(self._contents.view()(match, viewer.lang, False), seat)

        return viewer.kept((table, *names), made)

    def for_pupil(self, viewer: Viewer, pupil: Pupil) -> Frame:
        return self._seat(viewer).draw()

    def clicked(self, viewer: Viewer, pupil: Pupil, key: str) -> None:
        if key != "rematch":
            self._seat(viewer).clicked(key)
            self._seated(pupil).deal()

    def looked_at(self, viewer: Viewer, key: str) -> None:
        if self.fact("projected") is not None:
            self._seat(viewer).clicked(key)

    def pointed(self, viewer: Viewer, key: str) -> Pointed:
        is_shown = viewer.pupil or self.fact("projected") is not None
        return self._seat(viewer).pointed(key) if is_shown else Pointed(Html())

    def for_projector(self, viewer: Viewer) -> Frame:
        if self.fact("projected") is None:
            cards = (
                tag("div", self._card(index, self._names(viewer, each)))
                for index, each in enumerate(self.tables)
            )
            return page(self.title, tag("div.kq-overview", *cards))
        seat = self._seat(viewer)
        seat.view.match.refresh()
        return seat.draw(tag("b", self.say("table", n=self.fact("projected") + 1)))

    def _card(self, index: int, names: list[str]) -> Html:
        table = self.tables[index]
        state, due = table.match.state, table.match.due or [table.match.state.seat]
        news = self.say("winner", names=[names[seat] for seat in state.winners]) if state.is_over else ""
        lines = []
        for seat, (name, pupil) in enumerate(zip(names, table.seats, strict=True)):
            note = pupil and table.is_bots(seat) and tag("small", " ", self.say("stood_in"))
            lines.append(tag("p", "▸ " if seat in due and not state.is_over else "", name, note or None))
        turn = Text("ui.turn", n=max(state.turn, 1)).say(self.gathering.lang)
        return together(tag("b", self.say("table", n=index + 1)), tag("small", " ", news or turn), *lines)

    def controls(self) -> Html:
        projected, cards = self.fact("projected"), []
        for index, table in enumerate(self.tables):
            names = [pupil.name if pupil else self.say("a_bot") for pupil in table.seats]
            cards.append(button(f"project:{index}", self._card(index, names), pressed=index == projected))
        overview = projected is not None and buttons(button(f"project:{projected}", self.say("overview")))
        return together(tag("small", self.say("how")), tag("div.kq-overview", *cards), overview)

    def command(self, key: str) -> None:
        if key.startswith("project:"):
            index = int(key.removeprefix("project:"))
            self.note("projected", None if index == self.fact("projected") else index)
