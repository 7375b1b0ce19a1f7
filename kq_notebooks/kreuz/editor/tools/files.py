"""Opening, importing and saving."""

import os
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from ....core.checks import file_path, fold
from ....core.errors import BadArgument
from ....core.text import LANGUAGES, Text, joined
from ....files import photos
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
from ..draft import Draft, Work
from ..state import EditorState
from . import Tool
from .background import with_photo
from .importing import Importing

_OWN_FOLDERS = "saved_games", "board_drafts", "exports", "worksheets", "rooms", GUESTS
"""The package itself writes into these."""

Stamp = list[tuple[Path, int]]
"""A folder's tables, and when each was written."""


class Files(Tool):
    name = "files"

    def __init__(self, desk: EditorState, importing: Importing) -> None:
        super().__init__(desk)
        self._importing = importing
        self._name = TextField(*self.named("name"), live=False, act=self._rename, css="kq-grow")
        self._save = self.button("save", self._ask_or_save, "ctrl+s")
        self._replace = self.button("replace", self._write)
        self._cancel = self.button("cancel", self._stop_asking)
        self._others = Dropdown("files.others", "", tip=self.text("open"), css="kq-grow")
        self._open = self.button("open", self._open_chosen)
        self._is_asking = False
        self._written: tuple[Work, Stamp] | None = None
        """What was last saved from here. Only that is replaced without asking."""

    def begin_with(self, source: object, picture: object) -> None:
        """The arguments of ``kreuz.edit``."""
        desk = self.desk
        desk.open_tool = "stations"
        if isinstance(source, Board):
            self._begin(Work(source.name, source))
        elif source is not None:
            self._begin_at(file_path(source, "board").absolute())
        elif picture is None and (latest := desk.shelf.latest()):
            with desk.screen.guarded():
                desk.open(desk.shelf.take(latest), self.text("resumed"))
        elif picture is None:
            desk.open_tool = self.name
        if picture is not None:
            path = file_path(picture, "picture")
            jpeg = photos.as_jpeg(read_bytes(path, photos.MAX_MEGABYTES), path.name)
            if not desk.draft.background:
                desk.change(with_photo(desk.draft, jpeg))

    def _begin_at(self, path: Path) -> None:
        is_file = path.suffix[1:].isalpha() or os.path.isfile(path)  # noqa: PTH113 (Path raises on long names)
        if not (entries(path) or is_file):
            self._begin(Work(path.name, folder=path), self._about_new(path))
        elif path in sets_below(path.parent if is_workbook(path) else path, TABLES):
            self._begin(*_loaded(path))
        else:
            self.desk.open_tool = self._importing.name
            self._importing.begin_with(path)

    def _about_new(self, folder: Path) -> list[Text]:
        """Its name may be a slip for a board beside it."""
        boards = [path.name for path in entries(folder.parent) if path.is_dir() and board_files(path)]
        near = get_close_matches(folder.name, boards, n=1)
        return [self.text("new", name=folder.name), *(Text("core.did_you_mean", name=name) for name in near)]

    def _begin(self, work: Work, notes: Sequence[Text] = ()) -> None:
        """With the changes to it that were never saved."""
        shelf = self.desk.shelf
        self.desk.keep()
        if unsaved := shelf.latest_like(work):
            self.desk.open(shelf.take(unsaved, work), self.text("changes_resumed"))
        else:
            self.desk.open(work, joined(list(notes)) if notes else None)

    def parts(self) -> Sequence[Part]:
        desk, work = self.desk, self.desk.work
        self._name.value = self.say("copy", name=work.name) if self._is_reserved(work.name) else work.name
        drafts = [
            (self.text("draft", name=path.stem), path) for path in desk.shelf.files() if path != work.file
        ]
        boards = own_tables(desk.home, Text("kreuz.form.germany"), sets_below(desk.home, TABLES))
        self._others.offer([(self.text("blank"), None), *boards, *drafts])
        question = self.say("question", folder=self._folder.name, kept=REPLACED)
        asking = [Panel("question", tag("p.kq-error", question)), row(self._replace, self._cancel)]
        return [
            row(self._others, self._open),
            Panel("heading", tag("b", self.say("saving"))),
            *(asking if self._is_asking else [row(self._name, self._save)]),
        ]

    def _open_chosen(self) -> None:
        desk, chosen = self.desk, self._others.value
        self._is_asking = False
        if chosen is None:
            desk.open(Work(Text("kreuz.editor.new_name").say(self.lang)))
            desk.open_tool = "stations"
        elif isinstance(chosen, Path):
            desk.open(desk.shelf.take(chosen))
        else:
            desk.screen.later(
                lambda: _loaded(chosen or None), lambda found: self._begin(*found), self.text("opening")
            )

    # Saving

    @property
    def _folder(self) -> Path:
        return self._folder_for(self.desk.work.name)

    def _folder_for(self, name: str) -> Path:
        begun_in = self.desk.work.folder
        return begun_in if begun_in and begun_in.name == name else self.desk.home / name

    def _rename(self) -> None:
        name = self._name.value.strip()
        if not name or is_odd_name(name) or name.endswith("."):
            raise BadArgument(self.text("bad_name", given=name))
        if self._is_reserved(name):
            raise BadArgument(self.text("reserved", given=name))
        self.desk.work.name = name

    def _is_reserved(self, name: str) -> bool:
        """The lists show the shipped board under its name. A board that is already so called may stay."""
        shipped = (Text("kreuz.form.germany").say(lang) for lang in LANGUAGES)
        return fold(name) in map(fold, (*_OWN_FOLDERS, *shipped)) and not board_files(self._folder_for(name))

    def _ask_or_save(self) -> None:
        with self._name.checking():
            self._rename()
        self.desk.work.board()  # its faults come before any question
        stamp = _stamp(self._folder)
        if stamp and self._written != (self.desk.work, stamp):
            self._is_asking = True
        else:
            self._write()

    def _stop_asking(self) -> None:
        self._is_asking = False

    def _write(self) -> None:
        work, folder, self._is_asking = self.desk.work, self._folder, False
        board = work.board()
        save_board(board, folder, overwrite=True, lang=self.lang)
        work.folder, work.saved, self._written = folder, Draft.of(board), (work, _stamp(folder))
        work.is_what_if = False
        screen = self.desk.screen
        screen.tell(self.text("written", folder=folder.name if screen.is_for_guest else folder))


def _loaded(folder: str | Path | None) -> tuple[Work, list[Text]]:
    with collected() as notes:
        board = load_board(folder)
    return Work(board.name, board, Path(folder) if folder else None), notes


def _stamp(folder: Path) -> Stamp:
    return [(file, file.stat().st_mtime_ns) for file in board_files(folder)]
