"""The user's own copies of our files, which are renewed for as long as the user has not changed them."""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..core.errors import BadFile
from .disk import read_text
from .writing import make_folder, write_bytes

_RECORD = ".kq-notebooks.json"


def renew(folder: Path, sources: Iterable[Path]) -> list[str]:
    """Copy the files that are missing, and renew those that are still just as they were copied.

    Returns the names of those that are the user's own or changed, and of which there is a newer version.
    """
    make_folder(folder)
    copied: dict[str, str] = {}
    with suppress(BadFile, ValueError, TypeError):  # without the record, every file counts as changed
        copied.update(json.loads(read_text(folder / _RECORD)))
    outdated = []
    for source in sources:
        target, fresh = folder / source.name, _fingerprint(source)
        if not os.path.lexists(target) or _fingerprint(target) in (fresh, copied.get(source.name)):
            if _fingerprint(target) != fresh:
                write_bytes(target, source.read_bytes())
            copied[source.name] = fresh
        elif copied.get(source.name) != fresh:
            outdated.append(source.name)
    write_bytes(folder / _RECORD, json.dumps(copied, indent=1).encode())
    return outdated


def _fingerprint(path: Path) -> str:
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError:
        return ""
