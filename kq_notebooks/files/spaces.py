"""The folder that a screen works in: the current one, or the space of one guest of ``kq app``."""

import hashlib
import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from ..core.errors import BadFile
from ..core.text import Text

GUESTS = "guests"
MEGABYTES_EACH = 25
MEGABYTES_IN_ALL = 500
_BLOCK_BYTES = 2**16
"""Files and folders count in whole blocks, so the quotas also bound their number."""

_space: ContextVar[Path | None] = ContextVar("space", default=None)
_guests_folders: set[Path] = set()
_writing = threading.Lock()


def home() -> Path:
    """Where a screen that is being made will read and write the user's files."""
    return _space.get() or Path.cwd()


def is_guest() -> bool:
    return _space.get() is not None


@contextmanager
def as_guest(secret: str) -> Iterator[None]:
    """Give the screens that are made in this block to the guest whose browser holds this secret."""
    folder = Path.cwd() / GUESTS
    _guests_folders.add(folder)
    token = _space.set(folder / hashlib.sha256(secret.encode()).hexdigest()[:16])
    try:
        yield
    finally:
        _space.reset(token)


@contextmanager
def within_quota(path: Path, size: int) -> Iterator[None]:
    """Refuse to let a path grow to so many bytes, if it lies in a guest's space and that would overflow."""
    guests = next((folder for folder in path.parents if folder in _guests_folders), None)
    if not guests:
        yield
        return
    with _writing:
        space, growth = guests / path.relative_to(guests).parts[0], _blocks(size) - _blocks_of(path)
        for folder, most, key in (space, MEGABYTES_EACH, "own"), (guests, MEGABYTES_IN_ALL, "all"):
            if growth > 0 and growth + sum(map(_blocks_of, folder.rglob("*"))) > _blocks(most * 2**20):
                raise BadFile(Text(f"core.quota.{key}", most=most, folder=GUESTS))
        yield


def _blocks(size: int) -> int:
    return math.ceil(size / _BLOCK_BYTES)


def _blocks_of(path: Path) -> int:
    with suppress(OSError):
        return 1 if path.is_dir() else _blocks(path.stat().st_size)
    return 0
