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


def answer(question: object) -> Any:
    """What was kept for this question, as JSON gives it back; None if there is nothing, or it is damaged."""
    with suppress(OSError, ValueError):
        checksum, text = _file(question).read_text(encoding="utf-8").split(" ", 1)
        if checksum == _digest(text):
            return json.loads(text)
    return None


def keep(question: object, found: object) -> None:
    """The oldest answers make room. Several processes may do this at once."""
    file, text = _file(question), json.dumps(found)
    with suppress(BadFile, OSError):
        make_folder(file.parent)
        write_bytes(file, f"{_digest(text)} {text}".encode())
        files = sorted(file.parent.glob(f"*{_SUFFIX}"), key=lambda each: each.stat().st_mtime_ns)
        for old in files[:-MOST_ANSWERS]:
            old.unlink(missing_ok=True)


def _file(question: object) -> Path:
    from platformdirs import user_cache_dir

    folder = os.environ.get("KQ_CACHE") or user_cache_dir("kq-notebooks", appauthor=False)
    return Path(folder, "answers", _digest(json.dumps(question)) + _SUFFIX)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
