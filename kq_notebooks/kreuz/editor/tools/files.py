"""Opening, importing and saving."""

import os
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from ....core.checks import file_path, fold
from ....core.errors import BadArgument
from ....core.text import LANGUAGES, Text, joined
from ....files import backgrounds
from ....files.disk import entries, read_bytes
from ....files.folders import sets_below
from ....files.saves import is_odd_name
from ....files.spaces import GUESTS
from ....files.warnings import collected
from ....files.workbooks import is_workbook
from ....screens.controls import Dropdown, TextField
from ....screens.frame import Panel, Part, row
from ....screens.html import tag
from ....screens.view import own_tables
from ...files.components import TABLES, load_board
from ...files.saving import REPLACED, board_files, save_board
from ...rules.board import Board
from ..draft import Document, Draft
from ..state import EditorState
from . import Tool
from .background import with_photo
from .importing import ImportingTool

_OWN_FOLDERS = "saved_games", "board_drafts", "exports", "worksheets", "rooms", GUESTS
"""The package itself writes into these."""

Stamp = list[tuple[Path, int]]
"""A folder's tables, and when each was written."""


class FilesTool(Tool):
    name, message_prefix = "files", "kreuz.editor.files"

    def __init__(self, state: EditorState, importing: ImportingTool) -> None:
        super().__init__(state)
        self._importing = importing
        self._name = TextField(*self.named("name"), live=False, act=self._rename, css="kq-grow")
        self._save = self.button("save", self._ask_or_save, "ctrl+s")
        self._replace = self.button("replace", self._write)
        self._cancel = self.button("cancel", self._stop_asking)
        self._others = Dropdown("files.others", "", tip=self.text("open"), css="kq-grow")
        self._open = self.button("open", self._open_chosen)
        self._is_asking = False
        self._written: tuple[Document, Stamp] | None = None
        """What was last saved from here. Only that is replaced without asking."""

    def begin_with(self, source: object, picture: object) -> None:
        """Open what the arguments of ``kreuz.edit`` name."""
        state = self.state
        state.open_tool = "stations"
        if isinstance(source, Board):
            self._begin(Document(source.name, source))
        elif source is not None:
            self._begin_at(file_path(source, "board").absolute())
        elif picture is None and (latest := state.store.latest()):
            with state.screen.guarded():
                state.open(state.store.take(latest), self.text("resumed"))
        elif picture is None:
            state.open_tool = self.name
        if picture is not None:
            path = file_path(picture, "picture")
            jpeg = backgrounds.as_jpeg(read_bytes(path, backgrounds.MAX_MEGABYTES), path.name)
            if not state.draft.background:
                state.change(with_photo(state.draft, jpeg))

    def _begin_at(self, path: Path) -> None:
        is_file = path.suffix[1:].isalpha() or os.path.isfile(path)  # noqa: PTH113 (Path raises on long names)
        if not (entries(path) or is_file):
            self._begin(Document(path.name, folder=path), self._about_new(path))
        elif path in sets_below(path.parent if is_workbook(path) else path, TABLES):
            self._begin(*_loaded(path))
        else:
            self.state.open_tool = self._importing.name
            self._importing.begin_with(path)

    def _about_new(self, folder: Path) -> list[Text]:
        """The news that a board is new, with a hint if its name may be a slip for a board beside it."""
        boards = [path.name for path in entries(folder.parent) if path.is_dir() and board_files(path)]
        near = get_close_matches(folder.name, boards, n=1)
        return [self.text("new", name=folder.name), *(Text("core.did_you_mean", name=name) for name in near)]

    def _begin(self, document: Document, notes: Sequence[Text] = ()) -> None:
        """Open a document, with any changes to it that were never saved."""
        store = self.state.store
        self.state.keep()
        if unsaved := store.latest_like(document):
            self.state.open(store.take(unsaved, document), self.text("changes_resumed"))
        else:
            self.state.open(document, joined(list(notes)) if notes else None)

    def parts(self) -> Sequence[Part]:
        state, document = self.state, self.state.document
        self._name.value = (
            self.say("copy", name=document.name) if self._is_reserved(document.name) else document.name
        )
        drafts = [
            (self.text("draft", name=path.stem), path)
            for path in state.store.files()
            if path != document.file
        ]
        boards = own_tables(state.home, Text("kreuz.form.germany"), sets_below(state.home, TABLES))
        self._others.offer([(self.text("blank"), None), *boards, *drafts])
        question = self.say("question", folder=self._folder.name, kept=REPLACED)
        asking = [Panel("question", tag("p.kq-error", question)), row(self._replace, self._cancel)]
        return [
            row(self._others, self._open),
            Panel("heading", tag("b", self.say("saving"))),
            *(asking if self._is_asking else [row(self._name, self._save)]),
        ]

    def _open_chosen(self) -> None:
        state, chosen = self.state, self._others.value
        self._is_asking = False
        if chosen is None:
            state.open(Document(Text("kreuz.editor.new_name").say(self.lang)))
            state.open_tool = "stations"
        elif isinstance(chosen, Path):
            state.open(state.store.take(chosen))
        else:
            state.screen.later(
                lambda: _loaded(chosen or None), lambda found: self._begin(*found), self.text("opening")
            )

    # Saving

    @property
    def _folder(self) -> Path:
        return self._folder_for(self.state.document.name)

    def _folder_for(self, name: str) -> Path:
        begun_in = self.state.document.folder
        return begun_in if begun_in and begun_in.name == name else self.state.home / name

    def _rename(self) -> None:
        name = self._name.value.strip()
        if not name or is_odd_name(name) or name.endswith("."):
            raise BadArgument(self.text("bad_name", given=name))
        if self._is_reserved(name):
            raise BadArgument(self.text("reserved", given=name))
        self.state.document.name = name

    def _is_reserved(self, name: str) -> bool:
        """Whether it is the name of one of our folders or of our board, and no user's board has it yet."""
        shipped = (Text("kreuz.form.germany").say(lang) for lang in LANGUAGES)
        return fold(name) in map(fold, (*_OWN_FOLDERS, *shipped)) and not board_files(self._folder_for(name))

    def _ask_or_save(self) -> None:
        with self._name.checking():
            self._rename()
        self.state.document.board()  # its faults come before any question
        stamp = _stamp(self._folder)
        if stamp and self._written != (self.state.document, stamp):
            self._is_asking = True
        else:
            self._write()

    def _stop_asking(self) -> None:
        self._is_asking = False

    def _write(self) -> None:
        document, folder, self._is_asking = self.state.document, self._folder, False
        board = document.board()
        save_board(board, folder, overwrite=True, lang=self.lang)
        document.folder, document.saved, self._written = folder, Draft.of(board), (document, _stamp(folder))
        document.is_what_if = False
        screen = self.state.screen
        screen.tell(self.text("written", folder=folder.name if screen.is_for_guest else folder))


def _loaded(folder: str | Path | None) -> tuple[Document, list[Text]]:
    with collected() as notes:
        board = load_board(folder)
    return Document(board.name, board, Path(folder) if folder else None), notes


def _stamp(folder: Path) -> Stamp:
    return [(file, file.stat().st_mtime_ns) for file in board_files(folder)]
