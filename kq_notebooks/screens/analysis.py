"""The analysis board: the list of moves, the comment, the care of variations, and the exports."""

from collections.abc import Callable
from pathlib import Path

from ..core.history import ROOT
from ..core.match import Match
from ..core.text import Text
from ..files.storage import title
from ..files.writing import write_new
from .contents import EXPORTS
from .controls import TextArea, Toggle
from .frame import Group, Panel, group
from .html import Html, button, download, tag, together
from .log import NODE, Log
from .screen import Screen

ANALYSIS = "analysis:"


class Analysis:
    def __init__(
        self, table: Screen, log: Log, folder: Path, export: Callable[[Match, str, str], bytes]
    ) -> None:
        self._table, self._log, self._match = table, log, log.view.match
        self._folder, self._export = folder, export
        self.toggle = Toggle("analysis", Text("ui.tool.analysis"), tip=Text("ui.tip.analysis"), hotkey="a")
        self._comment = TextArea("comment", Text("ui.analysis.comment"), act=self._write_comment)
        self._to_delete: int | None = None
        self._download: Html | None = None

    def _say(self, key: str, **facts: object) -> str:
        return self._log.view.say(f"ui.analysis.{key}", **facts)

    def clicked(self, key: str) -> None:
        match, tree, what = self._match, self._match.tree, key.rpartition(":")[2]
        to_delete, self._to_delete, self._download = self._to_delete, None, None
        if key.startswith(NODE) and tree.holds(int(what)):
            match.visit(int(what))
        elif what == "delete":
            self._to_delete = tree.here
        elif what == "yes" and to_delete == tree.here != ROOT:
            with match.changing():
                match.sealed.clear()
                tree.remove(tree.here)
        elif what == "promote":
            with match.changing():
                tree.promote()
        elif what in EXPORTS:
            self._write_file(what)

    def _write_comment(self) -> None:
        self._match.comment = self._comment.value

    def _write_file(self, kind: str) -> None:
        snapshot, lang = self._match.snapshot(), self._table.lang

        def write() -> tuple[Path, bytes]:
            data = self._export(snapshot, kind, lang)
            return write_new(self._folder, {f"{title(snapshot)}.{kind}": data})[0], data

        def offer(written: tuple[Path, bytes]) -> None:
            path, data = written
            self._download = download(path.name, data, self._say("download", name=kind.upper()))
            self._table.tell(Text("ui.saved", path=Path(path.parent.name, path.name)))

        self._table.later(write, offer, Text("ui.analysis.exporting"))

    def moves(self) -> Group | None:
        is_open = self.toggle.value
        return (
            group("kq-analysis", Panel("steps", self._log.steps()), Panel("moves", self._log.moves()))
            if is_open
            else None
        )

    def tools(self) -> Group | None:
        if not self.toggle.value:
            self._download = None
            return None
        self._comment.value = self._match.comment
        pictures = (
            button(ANALYSIS + kind, kind.upper(), title=self._say("position")) for kind in EXPORTS[:-1]
        )
        exports = tag("div.kq-buttons", *pictures, button(f"{ANALYSIS}html", self._say("game")))
        return group(
            "kq-notes", self._comment, Panel("care", together(self._care(), exports, self._download))
        )

    def _care(self) -> Html:
        tree = self._match.tree
        if self._to_delete == tree.here:
            question = tag("p", self._say("really", n=len(tree.below(tree.here))))
            answers = (button(ANALYSIS + name, self._say(name)) for name in ("no", "yes"))
            return tag("div.kq-error", question, tag("div.kq-buttons", *answers))
        is_main = all(tree.children[tree.nodes[node].parent][0] == node for node in tree.line[1:])
        return tag(
            "div.kq-buttons",
            not is_main and button(f"{ANALYSIS}promote", self._say("promote")),
            tree.here != ROOT and button(f"{ANALYSIS}delete", self._say("delete")),
        )
