"""Where the package's own files are, and how users' files are read and written."""

import codecs
import os
import uuid
from contextlib import suppress
from pathlib import Path

from .errors import BadFile
from .text import Text

MAX_MEGABYTES = 20


def shipped(folder: str) -> Path:
    """``board_data`` or ``notebooks``: inside an installed package, else beside it in the checkout."""
    package = Path(__file__).parent.parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def read_text(path: Path) -> str:
    """A file's text, in whichever encoding an editor or a spreadsheet saved it."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 2**20 + 1)
    except FileNotFoundError:
        raise BadFile(Text("core.file.missing", path=path)) from None
    except OSError as error:
        raise BadFile(Text("core.file.unreadable", path=path, cause=error.strerror)) from error
    if len(data) > MAX_MEGABYTES * 2**20:
        raise BadFile(Text("core.file.too_large", path=path, most=MAX_MEGABYTES))
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if wide else ["utf-8-sig", "cp1252"]:
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data.decode(encoding)):
                return text
    raise BadFile(Text("core.file.not_text", path=path))


def write_bytes(path: Path, data: bytes) -> None:
    """Write all of it or nothing: a failure leaves an older file as it was."""
    draft = path.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise BadFile(Text("core.file.unwritable", path=path, cause=error.strerror)) from error


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFile(Text("core.file.unwritable", path=path, cause=error.strerror)) from error
