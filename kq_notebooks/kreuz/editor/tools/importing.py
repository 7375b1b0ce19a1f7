"""Importing a network, and trying other options on it."""

import re
import tempfile
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from ....core.errors import BadArgument, BadFile
from ....core.text import Text
from ....files.saves import is_odd_name
from ....files.writing import make_folder, write_bytes
from ....screens.controls import Checkbox, Dropdown, Number, TextField, Upload
from ....screens.frame import Panel, Part, group, row
from ....screens.html import tag
from ...files.components import MAX_STATIONS
from ...importing import ROLES, Imported, UnclearColumns, imported
from ...rules.board import Board
from ..draft import Document, Draft
from ..state import EditorState
from . import Tool

MAX_MEGABYTES = 200
_MANY_STATIONS = 120

Source = Path | dict[str, bytes]
"""What is on disk, or has been uploaded."""


class ImportingTool(Tool):
    name, message_prefix = "importing", "kreuz.editor.importing"
    is_for_guests = False
    upload: Upload

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.upload = Upload(self.name, MAX_MEGABYTES, multiple=True)
        self._source: Source | None = None
        self._outcome: Imported | UnclearColumns | None = None
        self._document: Document | None = None
        self._roles = {role: Dropdown(*self.named(role), css="kq-grow") for role in ROLES}
        self._routes = TextField(*self.named("routes"), css="kq-grow")
        self._routes_taken: list[str] | None = None
        """Those of the last import. If one with other routes is refused, their field takes the blame."""
        self._thin = Checkbox(*self.named("thin"))
        self._hubs = Number(*self.named("hubs"), 60, 2, MAX_STATIONS)
        self._flip, self._swap = Checkbox(*self.named("flip")), Checkbox(*self.named("swap"))
        self._again = self.button("again", self._import_again)

    def parts(self) -> Sequence[Part | bool | None]:
        choosing, found = Panel("choose", self.upload.button(self.say("choose"))), self._outcome
        if not found:
            return [choosing]
        is_large = isinstance(found, Imported) and len(found.board.stations) > _MANY_STATIONS
        self._hubs.enabled = self._thin.value
        report = found.report if isinstance(found, Imported) else []
        return [
            choosing,
            bool(found.columns) and group("kq-roles", *self._roles.values()),
            isinstance(found, Imported) and bool(found.routes) and row(self._routes),
            row(self._flip, self._swap),
            row(self._thin, self._hubs, self._again),
            is_large and Panel("large", tag("p.kq-note", self.say("large"))),
            Panel("report", tag("ul", *(tag("li", line.say(self.lang)) for line in report))),
        ]

    def begin_with(self, path: Path) -> None:
        """Import a file that a cell has named. This does not run as a job."""
        self._source = path
        self._take(_tried(path, {}))

    def uploaded(self, files: dict[str, bytes]) -> None:
        if odd := [name for name in files if is_odd_name(name)]:
            raise BadArgument(self.text("odd_name", name=odd[0]))
        self._source, self._outcome, self._document = files, None, None
        self._routes.value, self._routes_taken = "", None
        self._thin.value = self._flip.value = self._swap.value = False
        self._import({})

    def _import_again(self) -> None:
        keywords: dict[str, Any] = {"flip": self._flip.value, "swap": self._swap.value}
        if self._outcome and self._outcome.columns:
            keywords |= {role: column.value for role, column in self._roles.items()}
        if routes := [name.strip() for name in self._routes.value.split(",") if name.strip()]:
            keywords["routes"] = routes
        self._import(keywords | ({"hubs": self._hubs.value} if self._thin.value else {}))

    def _import(self, keywords: dict[str, Any]) -> None:
        source, is_new = self._source, keywords.get("routes") != self._routes_taken

        def tried() -> Imported | UnclearColumns:
            assert source
            with self._routes.checking() if is_new else nullcontext():
                return _tried(source, keywords)

        def take(found: Imported | UnclearColumns) -> None:
            self._routes_taken = keywords.get("routes")
            self._take(found)

        self.state.screen.later(tried, take, self.text("importing"))

    def _take(self, found: Imported | UnclearColumns) -> None:
        self._outcome = found
        for role, column in self._roles.items():
            column.offer([("–", ""), *((heading, heading) for heading in found.columns)])
            if isinstance(found, Imported):
                column.value = found.guess.get(role, "")
        if isinstance(found, UnclearColumns):
            self.state.screen.tell(found.reason, error=True)
            return
        earlier, document = self._document, Document(self._name_of(found), self._mirrored(found.board))
        document.saved, self._document = None, document
        lacks_names = bool(found.columns) and all(map(str.isdecimal, found.board.stations))
        news = self.text("only_numbers") if lacks_names else None
        if earlier is self.state.document:
            document.follow(earlier)
            if earlier.draft == earlier.first:  # another try replaces one that was not worked on
                earlier.saved = earlier.draft
            else:
                news = self.text("changes_kept")
        self.state.open(document, news)

    def _mirrored(self, board: Board) -> Board:
        """Flip and swap made-up positions. The import does that only to those that the file has."""
        if board.positions or not (self._flip.value or self._swap.value):
            return board
        made_up = Draft.of(board).stations
        points = ((y, x) if self._swap.value else (x, y) for x, y in made_up.values())
        flipped = ((x, -y if self._flip.value else y) for x, y in points)
        return replace(board, positions=tuple(zip(made_up, flipped, strict=True)))

    def _name_of(self, found: Imported) -> str:
        """The new board's name. For several files it is the words that all their names share."""
        if not isinstance(self._source, dict) or len(self._source) == 1:
            return found.board.name
        first, *others = (re.findall(r"[^\W_]+", Path(name).stem) for name in self._source)
        shared = [word for word in first if all(word in other for other in others)]
        return " ".join(shared) or Text("kreuz.editor.new_name").say(self.lang)


def _tried(source: Source, keywords: dict[str, Any]) -> Imported | UnclearColumns:
    try:
        return imported(source, **keywords) if isinstance(source, Path) else _from_upload(source, keywords)
    except UnclearColumns as unclear:
        return unclear


def _from_upload(files: dict[str, bytes], keywords: dict[str, Any]) -> Imported:
    """Import uploaded files. Several are one folder, which is named after the first."""
    first = next(iter(files))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, Path(first).stem)
        make_folder(folder)
        for name, data in files.items():
            write_bytes(folder / name, data)
        try:
            return imported(folder if len(files) > 1 else folder / first, **keywords)
        except BadFile as error:
            error.reason = _without_folders(error.reason)
            raise


def _without_folders(message: Text) -> Text:
    """The message with bare file names, since the user does not know where uploads are put."""
    facts = {key: fact.name if isinstance(fact, Path) else fact for key, fact in message.facts.items()}
    return Text(message.key, **facts)
