"""Finding the package's own files and those of users, and reading them as bytes or text."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path

from ..core.errors import BadFile, KqError
from ..core.text import Text
from .warnings import ENCODING, note

MAX_MEGABYTES = 20
MAX_SAVED_MEGABYTES = 200
"""The limit for saved games and drafts, which hold a whole board and all that was done on it."""
_USUAL_SUFFIXES = (".csv", ".xlsx")
_SHEET = re.compile(r"(.+?)(\.csv|\.xlsx)?\.(csv|xlsx|tsv|txt|xls|xlsm|ods|numbers)")
"""Windows hides suffixes, so people save lines.csv.csv. The last kinds are found only to be refused."""

_WORD = re.compile(r"[\w\x80-\uffff]{1,60}")


def shipped(folder: str) -> Path:
    """The folder ``board_data`` or ``notebooks``, inside an installed package or beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def find_sheet(folder: Path, table: str) -> Path | None:
    """The file of a table in a folder, such as ``lines.csv`` or ``Lines.xlsx``.

    Other kinds of file count only if there is neither.
    """
    files = [file for file in entries(folder) if table_in(file) == table]
    files = [file for file in files if file.suffix.lower() in _USUAL_SUFFIXES] or files
    if len(files) > 1:
        raise BadFile(Text("core.file.twice", path=folder, first=files[0].name, second=files[1].name))
    return files[0] if files else None


def sheets_below(folder: Path, *tables: str, levels: int = 2) -> list[Path]:
    """The files of tables such as ``lines`` or ``cards*``, in this folder and so many levels below."""
    found: list[Path] = []
    level = [folder]
    for _ in range(levels + 1):
        level = [path for parent in level for path in entries(parent)]
        found += [path for path in level if any(fnmatchcase(table_in(path), table) for table in tables)]
    return sorted(found)


def last_changes(path: Path) -> tuple[tuple[Path, int], ...]:
    """The times at which the tables in this folder, or beside this file, were last written."""
    try:
        files = sheets_below(path if path.is_dir() else path.parent, "?*", levels=0)
        return tuple((file, file.stat().st_mtime_ns) for file in files)
    except OSError:
        return ()


def entries(folder: Path) -> list[Path]:
    """What is in a folder and not hidden. The list is empty if the folder cannot be read."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError:
        return []


def newest_first(folder: Path, *suffixes: str) -> list[Path]:
    """The files with these suffixes, newest first.

    Empty files are left out, since ``write_new`` has only just claimed their names.
    """
    written = {}
    for path in entries(folder):
        with suppress(OSError):
            status = path.stat()
            if path.suffix.lower() in suffixes and status.st_size:
                written[path] = status.st_mtime_ns
    return sorted(written, key=written.__getitem__, reverse=True)


def table_in(file: Path) -> str:
    """The table that a file is named after. It is empty for a kind of file that holds none."""
    named = _SHEET.fullmatch(file.name.lower())
    return named[1].strip() if named else ""


def read_bytes(path: Path, megabytes: int = MAX_MEGABYTES) -> bytes:
    """A file's content. A file that is missing, unreadable or too large raises ``BadFile``."""
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * 2**20 + 1)
    except FileNotFoundError:
        raise BadFile(Text("core.file.missing", path=path)) from None
    except OSError as error:
        raise BadFile(Text("core.file.unreadable", path=path, cause=error.strerror)) from error
    if len(data) > megabytes * 2**20:
        raise BadFile(Text("core.file.too_large", path=path, most=megabytes))
    return data


def within_limit(data: bytes, megabytes: int = MAX_MEGABYTES) -> bytes:
    """Return data that is to be written, or refuse it if it is too large to be read back."""
    if len(data) > megabytes * 2**20:
        raise BadFile(Text("core.file.too_large_to_write", most=megabytes))
    return data


def read_text(path: Path, megabytes: int = MAX_MEGABYTES) -> str:
    return decoded(path, read_bytes(path, megabytes))


def decoded(path: Path, data: bytes) -> str:
    """A file's text: Unicode, or else Windows-1252, in which Excel saves a plain CSV file.

    Nothing tells Windows-1252 from other code pages, so a note shows an accented name as it was read.
    """
    try:
        text, word = data.decode(json.detect_encoding(data)), ""  # This knows UTF-8 from UTF-16 in any text.
    except UnicodeDecodeError:
        text = data.removeprefix(BOM_UTF8).decode("cp1252", "replace")
        word = max(_WORD.findall(text), key=lambda word: len(word.encode()) - len(word), default="")
    if text.count("\0") > len(text) / 100:  # a stray one does no harm
        raise BadFile(Text("core.file.not_text", path=path))
    if word:
        note(Text(ENCODING, source=path.name, word=word))
    return text


@contextmanager
def damage_reported(key: str, /, **facts: object) -> Iterator[None]:
    """Turn any error of a parser into a ``BadFile`` with this message, which may name the ``cause``.

    zipfile, its decompressors, the XML parser, openpyxl, networkx and shapely each have errors of their own.
    """
    try:
        yield
    except KqError:
        raise
    except PermissionError as error:
        raise BadFile(
            Text("core.file.unreadable", path=Path(error.filename), cause=error.strerror)
        ) from error
    except Exception as error:
        raise BadFile(Text(key, **facts, cause=error)) from error
