"""A match's latest entries in words."""

from functools import lru_cache
from typing import Any

from .html import Html, tag, together
from .view import View

_LINES = 40


class Log:
    def __init__(self, view: View[Any]) -> None:
        self._view, self._match = view, view.match
        self._line = lru_cache(maxsize=2 * _LINES)(self._write)

    def words(self, node: int) -> str:
        match = self._match
        return match.setting.game.narrate(match.tree.step_to(node), match.names).say(self._view.lang)

    def lines(self) -> Html:
        """The latest first."""
        tree = self._match.tree
        return together(*map(self._line, reversed(tree.line[1 : tree.ply + 1][-_LINES:])))

    def _write(self, node: int) -> Html:
        paint = self._view.paint(self._match.tree.step_to(node).before.seat)
        return tag("p", self.words(node), style=f"border-color: {paint}")
