"""A match as one player or a spectator sees it, on a device of their own."""

from collections.abc import Callable
from typing import Any

from ..drawing.sketch import Sketch
from .frame import NOTICE, WHY, Frame, Panel, Picture, Pointed, group
from .html import Html, sign_button, together
from .log import Log
from .view import View


class Seat:
    """It has no tools and no coach, and all that it can do is the next thing that is due from this seat."""

    def __init__(self, view: View[Any], seat: int | None) -> None:
        """``seat`` is None for a spectator."""
        self.view, self._match, self._seat = view, view.match, seat
        self._backdrop, self._css, self._log = view.backdrop(), view.css(), Log(view)

    @property
    def _is_due(self) -> bool:
        state = self._match.state
        if state.chance:
            return state.seat == self._seat and self.view.is_thrown_by_hand()
        return self._seat in self._match.due

    def clicked(self, key: str, decide: Callable[[Any], object] | None = None) -> None:
        """A decision is played, unless there is a function to take it."""
        match = self._match
        if key == "step":
            if self._is_due and match.state.chance:
                with match.changing():
                    match.advance()
            return
        meant = key.removeprefix("do:") if key.startswith("do:") else self.view.click(key)
        if meant is not None and self._is_due and not match.state.chance:
            decide(self.view.state.parse(meant)) if decide else match.play(meant, self._seat)

    def pointed(self, key: str) -> Pointed:
        """Somebody who has nothing to do is told why the latest move could be made."""
        return self.view.point(key) if key or self._is_due else Pointed(self.view.reason())

    def draw(self, above: Html | None = None, marks: Sketch | None = None) -> Frame:
        """``above`` stands over the turn, and ``marks`` lie on the picture."""
        view, is_due = self.view, self._is_due
        view.seat = self._seat if is_due else None
        scene = view.scene(is_due, False)
        layer = scene.layer + marks if marks else scene.layer
        fullscreen = sign_button("fullscreen", "⤢", view.say("ui.tip.fullscreen"), "f")
        layout = group(
            "kq-table kq-seated",
            Picture(self._backdrop, layer, view.say("ui.picture"), scene.spots, scene.focus),
            group("kq-said", NOTICE, WHY),
            Panel("broad", scene.wide),
            group("kq-now", Panel("turn", together(above, scene.turn)), Panel("log", self._log.lines())),
            Panel("side", scene.side),
            group("kq-row kq-files", Panel("extras", fullscreen)),
        )
        return Frame(layout, about=(self._match, self._match.tree.here, view.seat), css=self._css)
