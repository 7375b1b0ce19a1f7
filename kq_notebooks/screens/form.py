"""The set-up form: a new game, or one to resume."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ..core.match import Match
from ..core.players import PLAYER_COLOURS, Player
from ..core.text import LANGUAGES, Text
from ..drawing.sketch import Sketch
from ..files.positions import Position
from ..files.storage import Storage
from .controls import Desk, row, stand, styled
from .surfaces import Picture
from .view import Library, View

_PERSON, _NOBODY = "person", "nobody"


class Seat:
    def __init__(self, desk: Desk, number: int) -> None:
        self.default_name = Text("ui.form.player", n=number + 1)
        self.who = widgets.Dropdown(layout={"width": "11em"})
        self.name = desk.label(styled(widgets.Text(), "kq-grow"), placeholder=self.default_name)
        self.colour = widgets.Dropdown(layout={"width": "8em"})
        self.row = row(self.who, self.name, self.colour)


class Form:
    def __init__(
        self, desk: Desk, shelf: Library, storage: Storage, begin: Callable[[Match, Path | None], None]
    ) -> None:
        self.desk, self.shelf, self.storage, self.begin = desk, shelf, storage, begin
        self.seed: int | None = None
        self.picture, self.cover = Picture(), Sketch(1, 1)
        self.game = desk.watch(styled(widgets.Dropdown(), "kq-grow"), self.refresh)
        self.language = widgets.Dropdown(
            options=[(name, code) for code, name in LANGUAGES.items()], value=desk.lang
        )
        desk.watch(self.language, self._translate)
        self.seats = [Seat(desk, n) for n in range(max(each.game.seats[-1] for each in shelf.games.values()))]
        for seat in self.seats:
            desk.watch(seat.who, self._show_seats)
            desk.watch(seat.colour, partial(self._swap_colours, seat))
        self.fields: dict[tuple[str, str], Any] = {}
        self._field_rows: dict[tuple[str, str], Any] = {}
        self._options = styled(widgets.VBox(), "kq-snug")
        self.hints = desk.label(widgets.Checkbox(indent=False), description=Text("ui.form.hints"))
        self.start = self._button("start", self._start, "kq-main")
        self.saved = styled(widgets.Dropdown(), "kq-grow")
        self.resume = self._button("resume", self._resume, "kq-snug")
        self.back = self._button("back", lambda: None, "kq-snug")
        self._resuming = row(desk.label(self.saved, tooltip=Text("ui.form.saved")), self.resume)
        self.gallery = desk.label(styled(widgets.Dropdown(), "kq-grow"), tooltip=Text("ui.form.gallery"))
        self.show = self._button("show", lambda: self.begin(shelf.load(self.gallery.value), None), "kq-snug")
        self.box = stand(
            self.picture,
            row(self.game, self.language, self.back),
            self._resuming,
            row(self.start),
            desk.notice,
            desk.caption(Text("ui.form.players")),
            *(seat.row for seat in self.seats),
            self._options,
            desk.caption(Text("ui.form.gallery")),
            row(self.gallery, self.show),
        )

    @property
    def view(self) -> type[View[Any]]:
        view: type[View[Any]] = self.shelf.games[self.game.value].view()
        return view

    def refresh(self, game: str | None = None) -> None:
        """Offer what there is now, in the present language, keeping what the user has chosen."""
        desk = self.desk
        desk.offer(self.game, [(each.game.title, name) for name, each in self.shelf.games.items()])
        self.game.value = game or self.game.value
        bots = [(Text(f"ui.bot.{name}"), name) for name in self.shelf.games[self.game.value].game.bots]
        colours = [(Text(f"core.colour.{colour}"), colour) for colour in PLAYER_COLOURS]
        for number, seat in enumerate(self.seats):
            who, colour = seat.who.value, seat.colour.value
            desk.offer(
                seat.who, [(Text("ui.form.person"), _PERSON), *bots, (Text("ui.form.nobody"), _NOBODY)]
            )
            desk.offer(seat.colour, colours)
            if who is None:
                seat.who.value = [_PERSON, "greedy", _NOBODY][min(number, 2)]
            if colour != seat.colour.value:
                seat.colour.index = number % len(colours)
        self._show_seats()
        self._show_fields()
        self.saved.index = None
        desk.offer(self.saved, [(path.name.removesuffix(".json"), path) for path in self.storage.files()])
        positions = self.shelf.games[self.game.value].gallery()
        desk.offer(self.gallery, [(Position(path).words("title", desk.lang), path) for path in positions])
        self._resuming.layout.display = None if self.saved.options else "none"
        self._show_cover()

    def _button(self, name: str, act: Callable[[], None], css: str) -> Any:
        button = self.desk.label(styled(widgets.Button(), css), description=Text(f"ui.form.{name}"))
        return self.desk.watch(button, act)

    def _translate(self) -> None:
        self.desk.switch(self.language.value)
        self.refresh()

    @property
    def _seats_in_game(self) -> list[Seat]:
        return self.seats[: self.shelf.games[self.game.value].game.seats[-1]]

    def _show_seats(self) -> None:
        for seat in self.seats:
            seat.row.layout.display = None if seat in self._seats_in_game else "none"
            seat.name.disabled = seat.colour.disabled = seat.who.value == _NOBODY

    def _swap_colours(self, chosen: Seat) -> None:
        """Whoever had the colour gets the one that has become free."""
        free = set(PLAYER_COLOURS) - {seat.colour.value for seat in self.seats}
        for seat in self.seats:
            if free and seat is not chosen and seat.colour.value == chosen.colour.value:
                seat.colour.value = min(free)

    def _show_fields(self) -> None:
        rows = []
        for name, label, choices in self.view.fields(self.storage.folder.parent):
            key = self.game.value, name
            if key not in self.fields:
                if choices:
                    control = styled(widgets.Dropdown(), "kq-grow")
                    self._field_rows[key] = row(self.desk.caption(label, "kq-label"), control)
                else:
                    control = self._field_rows[key] = self.desk.label(
                        widgets.Checkbox(indent=False), description=label
                    )
                self.fields[key] = self.desk.watch(control, self._show_cover)
            if choices:
                self.desk.offer(self.fields[key], choices)
            rows.append(self._field_rows[key])
        self._options.children = [*rows, self.hints]

    def _values(self) -> dict[str, Any]:
        return {
            name: control.value for (game, name), control in self.fields.items() if game == self.game.value
        }

    def _show_cover(self) -> None:
        cover = self.view.cover(self._values(), self.desk.lang)
        if cover is not self.cover:
            self.cover = cover
            self.picture.set_background(cover, [], self.game.label)

    def _start(self) -> None:
        taken = [seat for seat in self._seats_in_game if seat.who.value != _NOBODY]
        bots, players = self.shelf.games[self.game.value].game.bots, []
        for seat in taken:
            bot = bots.get(seat.who.value)
            default = Text(f"ui.bot.{seat.who.value}") if bot else seat.default_name
            players.append(Player(seat.name.value.strip() or self.desk.say(default), bot))
        options = self.view.options(self._values(), [seat.colour.value for seat in taken])
        self.desk.tell(Text("ui.form.preparing"))
        match = self.shelf.new(self.game.value, players, self.seed, **options)
        self.desk.tell(None)
        self.begin(match, None)

    def _resume(self) -> None:
        self.begin(self.shelf.load(self.saved.value), self.saved.value)
