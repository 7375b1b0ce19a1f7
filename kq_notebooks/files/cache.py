"""A cache on disk for results that take long to compute.

It never raises. An entry that is damaged, or a folder that cannot be written, only means that the result is
computed again.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from ..core.errors import BadFile
from .writing import make_folder, write_bytes

MOST_ENTRIES = 400
_SUFFIX = ".cached"
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def folder(name: str) -> Path:
    """The folder for one kind of entry: under ``KQ_CACHE``, or else in the user's cache folder."""
    from platformdirs import user_cache_dir

    return Path(os.environ.get("KQ_CACHE") or user_cache_dir("kq-notebooks", appauthor=False), name)


def entry(kind: Path, *inputs: object) -> Path:
    """The file for the result of these inputs, which must have the same ``repr`` in every process."""
    return kind / (hashlib.sha256(repr(inputs).encode()).hexdigest() + _SUFFIX)


def read(file: Path) -> bytes | None:
    """The entry's data, or None if there is no entry or it is damaged."""
    with suppress(OSError):
        stored = file.read_bytes()
        checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum == hashlib.sha256(data).digest():
            return data
    return None


def write(file: Path, data: bytes) -> None:
    """Store an entry, and delete the oldest ones beyond the limit. Several processes may do so at once."""
    with suppress(BadFile, OSError):
        make_folder(file.parent)
        write_bytes(file, hashlib.sha256(data).digest() + data)
        files = sorted(file.parent.glob(f"*{_SUFFIX}"), key=lambda each: each.stat().st_mtime_ns)
        for old in files[:-MOST_ENTRIES]:
            old.unlink(missing_ok=True)
