"""The folder of saved games, and the file in which a table keeps its game up to date."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from ..core.errors import BadArgument
from ..core.files import make_folder, write_bytes
from ..core.match import Match
from ..core.positions import SUFFIX
from ..core.text import Text

_AUTOSAVE = "autosave"
_NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_DEVICE_NAMES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


class Storage:
    def __init__(self, folder: Path) -> None:
        self.folder = folder / "saved_games"
        self.autosave: Path | None = None
        self._as_left: tuple[int, int, int] | None = None

    def files(self) -> list[Path]:
        """The saved games and positions, newest first."""
        paths = [*self.folder.glob("*.json"), *self.folder.glob(f"*{SUFFIX}")]
        marks = {path: mark for path in paths if (mark := _mark(path))}
        return sorted(marks, key=marks.__getitem__, reverse=True)

    def begin(self, source: Path | None) -> None:
        """A new game gets a new file and a resumed autosave keeps its own. A named save is never touched."""
        self.autosave = source if source and source.name.startswith(f"{_AUTOSAVE} ") else None
        self._as_left = _mark(self.autosave) if self.autosave else None

    def keep(self, match: Match) -> None:
        """Save the game, from its first move on. A file that another table has written to is left to it."""
        first_turn = max(1, match._states[0].turn)
        if not self.autosave and match.state.turn <= first_turn and not match.state.is_over:
            return
        if not self.autosave or _mark(self.autosave) != self._as_left:
            self.autosave = self._free(f"{_AUTOSAVE} {_title(match)}")
        match.save(self.autosave)
        self._as_left = _mark(self.autosave)

    def save_as(self, match: Match, name: str) -> Path:
        """Save under a name, numbering it rather than overwriting. A ``.txt`` gets the position alone."""
        position = match.position() if name.strip().endswith(SUFFIX) else None
        name = name.strip().removesuffix(SUFFIX if position else ".json") or _title(match)
        odd = _NOT_IN_FILE_NAMES.search(name) or _DEVICE_NAMES.fullmatch(name)
        if odd or name.startswith((".", f"{_AUTOSAVE} ")) or len(name.encode()) > 200:
            raise BadArgument(Text("ui.bad_file_name", given=name))
        if position:
            write_bytes(path := self._free(name, SUFFIX), position.encode())
        else:
            match.save(path := self._free(name))
        return path

    def _free(self, stem: str, suffix: str = ".json") -> Path:
        make_folder(self.folder)
        return next(path for path in self._numbered(stem, suffix) if not path.exists())

    def _numbered(self, stem: str, suffix: str) -> Iterator[Path]:
        yield self.folder / f"{stem}{suffix}"
        for number in count(2):
            yield self.folder / f"{stem} ({number}){suffix}"


def _title(match: Match) -> str:
    names = _NOT_IN_FILE_NAMES.sub("", ", ".join(match.names))[:36].strip()
    return f"{datetime.now():%Y-%m-%d %H.%M} {names} ({match._game.name})"


def _mark(path: Path) -> tuple[int, int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_ino, status.st_size
    return None
