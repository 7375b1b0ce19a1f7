"""A match to look through: every position of its tree, with its explanation and its comment."""

import textwrap
from typing import Any

from ..core.history import ROOT
from ..core.text import Text
from ..drawing.sketch import Sketch
from .frame import WHY, Frame, Panel, Picture, Pointed, group
from .html import Html, tag, together
from .log import NODE, Log
from .screen import Screen
from .view import View

_CAPTION_SIZE = 13
_CAPTION_ROW = 18


class Replay(Screen):
    """It moves about in its match, so give it a snapshot."""

    def __init__(self, view: View[Any]) -> None:
        super().__init__(view.lang)
        self._view, self._match, self._log = view, view.match, Log(view)
        self._match.tree.prefer_won_line()
        self._backdrop, self._css = view.backdrop(), view.css()

    def keys(self) -> list[str]:
        """One for each position, the start first."""
        return [f"{NODE}{node}" for node in self._match.tree.below(ROOT)]

    def clicked(self, key: str) -> None:
        with self._match.changing():
            self._match.tree.line = [ROOT]
            self._match.tree.visit(int(key.removeprefix(NODE)))

    def pointed(self, key: str) -> Pointed:
        latest = tag("p", tag("b", self._log.words(self._match.tree.here)))
        return Pointed(together(latest, tag("p", self._view.reason())))

    def draw(self) -> Frame:
        match, scene = self._match, self._view.scene(False, False)
        comment = tag("p.kq-comment", match.comment) if match.comment else None
        layout = group(
            "kq-table kq-replay",
            Picture(self._backdrop, scene.layer, self._view.say("ui.picture"), focus=scene.focus),
            group("kq-said", Panel("steps", self._log.steps()), Panel("remark", comment), WHY),
            group("kq-now", Panel("turn", scene.turn), Panel("moves", self._log.moves())),
            Panel("side", scene.side),
        )
        return Frame(layout, about=match.tree.here, css=self._css)

    def summary(self) -> Text:
        return Text("ui.analysis.title", game=self._match.setting.game.title, names=list(self._match.names))

    def as_text(self) -> Html:
        """The main line, for a viewer that runs no scripts."""
        tree, entries = self._match.tree, []
        for node in ROOT, *tree.main_line(ROOT):
            comment = tree.comments.get(node)
            entries.append(tag("p", self._log.words(node), tag("i", " ", comment) if comment else None))
        return together(tag("h2", Text("ui.analysis.needs_script").say(self.lang)), *entries)

    def poster(self) -> Sketch:
        """The position, and above it the comment."""
        picture = self._view.poster()
        letters = int(picture.width / (0.56 * _CAPTION_SIZE))
        rows = [row for line in self._match.comment.splitlines() for row in textwrap.wrap(line, letters)]
        caption = Sketch(picture.width, picture.height + _CAPTION_ROW * (len(rows) + 0.5) * bool(rows))
        for number, row in enumerate(rows):
            at = 8, caption.height - _CAPTION_ROW * (number + 0.75)
            caption.text(row, at, _CAPTION_SIZE, align=0, room=picture.width - 16)
        return picture + caption
