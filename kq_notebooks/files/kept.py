"""Answers that took long to find, kept in the user's cache folder. If that fails, they are found again."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..core.errors import BadFile
from .writing import make_folder, write_bytes

MOST_ANSWERS = 200
_SUFFIX = ".answer"


def key(*question: object) -> str:
    """A name for all that an answer depends on, which is given in JSON's types."""
    return _digest(json.dumps(question))


def answer(key: str) -> Any:
    """What was kept under this key, as JSON gives it back; None if there is nothing, or it is damaged."""
    with suppress(OSError, ValueError):
        checksum, text = _file(key).read_text(encoding="utf-8").split(" ", 1)
        if checksum == _digest(text):
            return json.loads(text)
    return None


def keep(key: str, found: object) -> None:
    """The oldest answers make room. Several processes may do this at once."""
    file, text = _file(key), json.dumps(found)
    with suppress(BadFile, OSError):
        make_folder(file.parent)
        write_bytes(file, f"{_digest(text)} {text}".encode())
        files = sorted(file.parent.glob(f"*{_SUFFIX}"), key=lambda each: each.stat().st_mtime_ns)
        for old in files[:-MOST_ANSWERS]:
            old.unlink(missing_ok=True)


def _file(key: str) -> Path:
    from platformdirs import user_cache_dir

    folder = os.environ.get("KQ_CACHE") or user_cache_dir("kq-notebooks", appauthor=False)
    return Path(folder, "answers", key + _SUFFIX)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
