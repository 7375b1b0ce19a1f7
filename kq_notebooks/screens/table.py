"""The table: the set-up form, then a game with its picture, panels and history."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ..core.errors import BotError
from ..core.match import Match
from ..core.pictured import picture
from ..core.text import Text
from ..files.positions import Position
from ..files.storage import Storage, autosave_of
from .controls import Root, column, row, stand, styled
from .form import Form
from .html import Html, button, tag, together
from .surfaces import Panel, Picture
from .view import Library, View

_LOG_LINES = 40
_SECONDS_PER_BURST = 0.1
_ASKING_AGAIN_MS = 200


class Table(Root):
    """What ``kq.play`` returns. All its widgets are made once, because ipywidgets never frees one."""

    def __init__(self, shelf: Library, lang: str, hints: bool) -> None:
        super().__init__(lang)
        self._shelf, self._storage = shelf, Storage(Path.cwd())
        self._form: Form | None = None
        self._stop: Callable[[], None]
        self._view: View[Any] | None = None
        self._stamp, self._shown, self._bot_failed = 0, None, False
        self._hints, self._working = hints, False
        self._log_lines: dict[int, tuple[object, Html]] = {}
        self._picture = Picture(self._hear)
        self._turn, self._side = Panel(self._hear, "kq-turn"), Panel(self._hear, "kq-side")
        self._log, self._why, self._extras = Panel(css_class="kq-log"), Panel(css_class="kq-why"), Panel()
        self._undo = self._tool(widgets.Button, "undo", self._take_back, "u")
        self._redo = self._tool(widgets.Button, "redo", lambda: self._playing.redo(), "y")
        self._zoom = self._tool(widgets.ToggleButton, "zoom", lambda: None, "z")
        self._set_dice = self._tool(widgets.ToggleButton, "set_dice", self._settle, "d")
        self._finish = self._tool(widgets.ToggleButton, "finish", self._start_finishing)
        self._new = self._tool(widgets.Button, "new", self._ask)
        self._file_name = self._desk.label(
            widgets.Text(layout={"width": "7.5em"}), placeholder=Text("ui.file_name")
        )
        self._file_name.add_class("kq-submits")
        self._save = styled(self._tool(widgets.Button, "save", self._save_as), "kq-snug")
        self._history = self._desk.label(widgets.IntSlider(readout=False), tooltip=Text("ui.history"))
        self._desk.watch(styled(self._history, "kq-grow"), self._drawing(self._seek))
        self._game_box = stand(
            self._picture,
            row(self._undo, self._redo, self._zoom, self._set_dice, self._finish, self._new),
            styled(widgets.HBox([column(self._turn, self._log), column(self._side)]), "kq-columns"),
            self._desk.notice,
            self._why,
            row(
                self._desk.caption(Text("ui.history"), "kq-snug"),
                self._history,
                self._file_name,
                self._save,
                self._extras,
            ),
        )

    @property
    def match(self) -> Match | None:
        """The game behind the widgets; None until one has been started."""
        return self._view.match if self._view else None

    @property
    def _playing(self) -> Match:
        assert self._view
        return self._view.match

    def _tool(self, kind: Any, name: str, act: Callable[[], object], hotkey: str = "") -> Any:
        tool = self._desk.label(kind(), description=Text(f"ui.tool.{name}"), tooltip=Text(f"ui.tip.{name}"))
        return self._desk.watch(styled(tool, f"kq-hotkey-{hotkey}"), self._drawing(act))

    def _drawing(self, act: Callable[[], object]) -> Callable[[], None]:
        """Whatever becomes of the act, the screen then shows the game as it is."""

        def act_and_draw() -> None:
            try:
                act()
            except BotError:
                self._bot_failed, self._finish.value = True, False
                raise
            finally:
                self._draw()

        return act_and_draw

    # The form and the game take turns

    def _ask(self, game: str | None = None, seed: int | None = None) -> None:
        with self._desk.working():
            if not self._form:
                self._form = Form(self._desk, self._shelf, self._storage, self._open)
                self._desk.watch(self._form.hints, self._switch_hints)
                self._desk.watch(self._form.back, lambda: self._show_match(self._playing))
            self._form.seed, self._form.hints.value = seed, self._hints
            self._form.back.layout.display = None if self._view else "none"
            self._picture.take_stage()
            self.children = [self._form.box]
            self._form.refresh(self.match.setting.game.name if self.match else game)

    def _switch_hints(self) -> None:
        assert self._form
        self._hints = self._form.hints.value

    def _open(self, match: Match, source: Path | None = None) -> None:
        autosave_of(match)
        with self._desk.working():
            self._finish.value = self._set_dice.value = self._bot_failed = False
            self._show_match(match)

    def _show_match(self, match: Match) -> None:
        if self._view:
            self._stop()
        self._view = self._shelf.games[match.setting.game.name].view()(match, self._desk.lang, self._hints)
        self._stop = match.subscribe(self._follow)
        self._set_dice.description = self._view.say(f"ui.tool.{self._view.chance_tool}")
        sketch, probes, css = self._view.backdrop()
        self._picture.set_background(sketch, probes, self._view.say("ui.picture"))
        fullscreen = button("fullscreen", "⤢", title=self._view.say("ui.tip.fullscreen"), data_hotkey="f")
        self._extras.show(together(fullscreen, tag("style", Html(css))))
        self._log_lines.clear()
        self._settle()
        self._shown = None
        if self._form:
            self._form.picture.take_stage()
        self.children = [self._game_box]
        self._draw()

    def _follow(self) -> None:
        if not self._desk.busy:
            with self._desk.working():
                self._draw()

    # What the browser reports

    def _hear(self, kind: str, key: str, stamp: int) -> None:
        with self._desk.working():
            if kind == "double":
                self._desk.tell(Text("ui.double_click"))
            elif stamp != self._stamp or self._shown is not self._playing.state:
                if kind == "click":
                    self._desk.tell(Text("ui.stale_click"))
                    self._draw()
            elif kind == "point":
                self._point(key)
            elif kind == "tick":
                if self._working:
                    self._draw()
                elif self._tick_delay() is not None:
                    self._drawing(self._go_on)()
            else:
                self._desk.tell(None)
                self._drawing(partial(self._click, key))()

    def _click(self, key: str) -> None:
        assert self._view
        if key == "step":
            self._bot_failed = False
            self._go_on()
            return
        chosen: object = key.removeprefix("do:")
        if key == "rematch":
            chosen = self._playing.rematch()
        elif not key.startswith("do:"):
            chosen = self._view.click(key)
        if isinstance(chosen, Match):
            self._open(chosen, None)
        elif chosen is not None:
            self._playing.play(chosen)
            self._bot_failed = False
            self._settle()

    def _point(self, key: str) -> None:
        assert self._view
        words, overlay = self._view.point(key)
        self._picture.overlay = overlay.elements() if overlay else []
        self._why.show(tag("p", words, role="status"))

    # What happens without a click

    @property
    def _in_the_past(self) -> bool:
        return self._playing.can_redo

    def _settle(self) -> None:
        """Deal and draw where nobody needs to be asked."""
        assert self._view
        while self._playing.state.chance and not self._in_the_past:
            if self._set_dice.value or self._view.is_thrown_by_hand():
                break
            self._playing.advance()

    def _go_on(self) -> None:
        match, until = self._playing, time.monotonic() + _SECONDS_PER_BURST
        while True:
            match.advance(match.setting.game.bots["greedy"])
            if match.state.is_over or not self._finish.value or time.monotonic() > until:
                break
        self._settle()

    def _start_finishing(self) -> None:
        if self._finish.value:
            self._bot_failed = False
            self._go_on()

    def _tick_delay(self) -> int | None:
        """When the game goes on by itself, in milliseconds; None if it waits for a click."""
        assert self._view
        match, state = self._playing, self._playing.state
        if state.is_over or self._in_the_past or self._bot_failed or self._game_box not in self.children:
            return None
        if self._finish.value:
            return 0
        waits = match.setting.players[state.seat].bot is None or (state.chance and self._set_dice.value)
        return None if waits else self._view.reading_time()

    # History and files

    def _take_back(self) -> None:
        """While the dice are set by hand, each of them can be taken back too."""
        match, self._finish.value = self._playing, False
        if self._set_dice.value and match.ply and not match.sealed.made:
            match.seek(match.ply - 1)
        else:
            match.undo()

    def _seek(self) -> None:
        self._finish.value = False
        self._playing.seek(self._history.value)

    def _save_as(self) -> None:
        path = self._storage.save_as(self._playing, self._file_name.value)
        self._desk.tell(Text("ui.saved", path=Path(path.parent.name, path.name)))

    # Drawing

    def _draw(self) -> None:
        assert self._view
        match, state, tick = self._playing, self._playing.state, self._tick_delay()
        changed = state is not self._shown
        self._stamp += changed
        self._shown = state
        scene = self._view.scene(at_hand=tick is None, setting_chance=self._set_dice.value)
        self._working = scene.working
        tick = _ASKING_AGAIN_MS if scene.working else tick
        self._picture.show(scene.layer, scene.spots, self._stamp, scene.focus, self._zoom.value, tick)
        self._turn.show(together(scene.turn, self._resume_button()), self._stamp)
        self._side.show(together(self._note(), scene.side), self._stamp)
        self._point("")
        self._log.show(together(*map(self._log_line, reversed(range(match.ply)[-_LOG_LINES:]))), self._stamp)
        self._undo.disabled = not (match.can_undo or (self._set_dice.value and match.ply))
        self._redo.disabled = not self._in_the_past
        self._finish.disabled = state.is_over
        self._finish.value &= not state.is_over
        # Sent together, these two arrive in any order, and the browser reports a clamped value as a drag.
        self._history.max = match.tree.end
        self._history.value = match.ply
        if autosave_of(match).is_behind(match):
            autosave_of(match).save(match, self._storage.folder)

    def _note(self) -> Html | None:
        """What to notice in a set position, during its first round."""
        match, lang = self._playing, self._desk.lang
        early = match.state.turn - match.setting.start.turn <= len(match.names)
        position = Position(match.setting.position)
        if early and (note := position.words("note", lang)):
            return tag("div.kq-event", tag("b", position.words("title", lang)), note)
        return None

    def _resume_button(self) -> Html | None:
        assert self._view
        state = self._playing.state
        if state.is_over or not (self._in_the_past or self._bot_failed):
            return None
        if state.to_move is not None and self._playing.setting.players[state.seat].bot:
            return button("step", self._view.say("ui.play_on"), css=".kq-main", data_primary=True)
        return tag("small", self._view.say("ui.in_the_past"))

    def _log_line(self, ply: int) -> Html:
        assert self._view
        match = self._playing
        step = match.tree.step(ply)
        after, line = self._log_lines.get(ply, (None, Html()))
        if after is not step.after:
            words = match.setting.game.narrate(step, match.names).say(self._desk.lang)
            line = tag("p", words, style=f"border-color: {self._view.paint(step.before.seat)}")
            self._log_lines[ply] = step.after, line
        return line

    # As a cell's output

    def __repr__(self) -> str:
        return f"<Table: {self.match.summary() if self.match else Text('ui.form.summary')}>"

    def _still(self) -> bytes:
        if match := self.match:
            return picture(match.state, names=match.names, lang=self._desk.lang)
        assert self._form
        return self._form.cover.png()
