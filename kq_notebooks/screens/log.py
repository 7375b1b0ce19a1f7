"""A match's entries in words: the latest as a log, and all as a list of moves with their variations."""

from functools import lru_cache
from itertools import groupby
from typing import Any

from ..core.history import ROOT
from .html import Html, button, sign_button, tag, together
from .view import View

NODE = "show:node:"
_LINES = 40
_NEARBY = 12


class Log:
    def __init__(self, view: View[Any]) -> None:
        self.view, self._match = view, view.match
        self.words = lru_cache(maxsize=10 * _LINES)(self._narrate)
        self._paragraph = lru_cache(maxsize=2 * _LINES)(self._paragraph_of)

    def _narrate(self, node: int) -> str:
        match = self._match
        if node == ROOT:
            return self._say("start")
        return match.setting.game.narrate(match.tree.step_to(node), match.names).say(self.view.lang)

    def _say(self, key: str, **facts: object) -> str:
        return self.view.say(f"ui.analysis.{key}", **facts)

    def _edge(self, node: int) -> str:
        return f"border-left-color: {self.view.paint(self._match.tree.step_to(node).before.seat)}"

    def lines(self) -> Html:
        """The latest first."""
        tree = self._match.tree
        latest = reversed(tree.line[1 : tree.ply + 1][-_LINES:])
        return together(*map(self._paragraph, latest))

    def _paragraph_of(self, node: int) -> Html:
        return tag("p", self.words(node), style=self._edge(node))

    def _whole_line(self) -> list[int]:
        tree = self._match.tree
        return [*tree.line, *tree.main_line(tree.line[-1])]

    def steps(self) -> Html:
        """The buttons that go through the current line."""
        line, ply = self._whole_line(), self._match.ply
        targets = {
            "first": ("⇤", 0, "home"),
            "previous": ("←", max(ply - 1, 0), "arrowleft"),
            "next": ("→", min(ply + 1, len(line) - 1), "arrowright"),
            "last": ("⇥", len(line) - 1, "end"),
        }
        buttons = []
        for name, (sign, to, hotkey) in targets.items():
            key = f"{NODE}{line[to]}"
            buttons.append(sign_button(key, sign, self._say(name), hotkey, disabled=to == ply))
        return tag("div.kq-line", *buttons)

    def moves(self) -> Html:
        """The current line, with the other ways beneath each entry. Far off, plain entries are folded."""
        tree, rows = self._match.tree, []

        def is_shown(node: int) -> bool:
            is_near = abs(tree.nodes[node].ply - tree.ply) <= _NEARBY
            return is_near or bool(tree.comments.get(node) or self._others(node))

        for shown, stretch in groupby(self._whole_line(), is_shown):
            nodes = list(stretch)
            if shown or len(nodes) == 1:
                rows += [row for node in nodes for row in self._entry(node)]
            else:
                middle = nodes[len(nodes) // 2]
                rows.append(button(f"{NODE}{middle}", self._say("gap", n=len(nodes)), css=".kq-gap"))
        return together(*rows)

    def _others(self, node: int) -> list[int]:
        tree = self._match.tree
        return (
            [] if node == ROOT else [each for each in tree.children[tree.nodes[node].parent] if each != node]
        )

    def _entry(self, node: int) -> list[Html]:
        tree = self._match.tree
        comment, is_here = tree.comments.get(node), node == tree.here
        words = together(self.words(node), tag("i", comment) if comment else None)
        edge = node != ROOT and self._edge(node)
        rows = [button(f"{NODE}{node}", words, pressed=is_here, data_current=is_here, style=edge)]
        for other in self._others(node):
            is_main = other == tree.children[tree.nodes[node].parent][0]
            label = self._say("main" if is_main else "instead", what=self.words(other))
            rows.append(button(f"{NODE}{other}", label, css=".kq-other"))
        return rows
