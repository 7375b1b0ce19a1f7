"""The folder of saved games, and the file in which a match at a table is kept up to date."""

import re
from datetime import datetime
from pathlib import Path
from weakref import WeakKeyDictionary

from ..core.errors import BadArgument
from ..core.match import Match
from ..core.text import Text
from . import saves
from .disk import newest_first
from .openings import position_file
from .positions import SUFFIX
from .writing import clear_drafts, make_folder, write_bytes, write_new

_AUTOSAVE = "autosave "
_NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]')
_DEVICE_NAMES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


class Autosave:
    """A match writes only to a file that it has made itself, so resuming never changes the original."""

    def __init__(self, match: Match) -> None:
        self.path: Path | None = None
        self._saved = _progress(match)

    def is_behind(self, match: Match) -> bool:
        """Looking through a game is no reason to make a file for it."""
        edits, *_ = now = _progress(match)
        return now != self._saved if self.path else edits != self._saved[0]

    def save(self, match: Match, folder: Path) -> None:
        progress, data = _progress(match), saves.encoded(match)
        if self.path:
            make_folder(self.path.parent)
            write_bytes(self.path, data, tries=1)
        else:
            (self.path,) = write_new(folder, {f"{_AUTOSAVE}{title(match)}.json": data})
        self._saved = progress


_autosaves: WeakKeyDictionary[Match, Autosave] = WeakKeyDictionary()


def autosave_of(match: Match) -> Autosave:
    """One for each match, however many tables show it. It notices the changes from its first use on."""
    if match not in _autosaves:
        _autosaves[match] = Autosave(match)
    return _autosaves[match]


class Storage:
    def __init__(self, home: Path) -> None:
        self.home, self.folder = home, home / "saved_games"
        clear_drafts(self.folder)

    def files(self) -> list[Path]:
        """The saved games and positions, newest first."""
        return newest_first(self.folder, ".json", SUFFIX)

    def latest_like(self, match: Match) -> Path | None:
        """The newest autosave of this game between players of these names."""
        named = re.compile(rf"{_AUTOSAVE}\S+ \S+ {re.escape(players_and_game(match))}( \(\d+\))?\.json")
        return next((path for path in self.files() if named.fullmatch(path.name)), None)

    def save_as(self, match: Match, name: str) -> Path:
        """Save under a name, numbering it rather than overwriting. A ``.txt`` gets the position alone."""
        name = name.strip()
        suffix = SUFFIX if name.lower().endswith(SUFFIX) else ".json"
        stem = (name[: -len(suffix)] if name.lower().endswith(suffix) else name) or title(match)
        if is_odd_name(stem) or stem.startswith(_AUTOSAVE):
            raise BadArgument(Text("ui.bad_file_name", given=stem))
        data = position_file(match) if suffix == SUFFIX else saves.encoded(match)
        return write_new(self.folder, {stem + suffix: data})[0]


def is_odd_name(name: str) -> bool:
    """Whether some system would refuse or hide a file of that name."""
    is_refused = _NOT_IN_FILE_NAMES.search(name) or _DEVICE_NAMES.fullmatch(name)
    return bool(is_refused) or name.startswith(".") or len(name.encode()) > 200


def _progress(match: Match) -> tuple[int, int, int, bool]:
    return match.tree.edits, match.tree.here, match.tree.line[-1], match.coached


def title(match: Match) -> str:
    return f"{datetime.now():%Y-%m-%d %H.%M} {players_and_game(match)}"


def players_and_game(match: Match) -> str:
    names = _NOT_IN_FILE_NAMES.sub("", ", ".join(match.names))[:36].strip()
    return f"{names} ({match.setting.game.name})"
