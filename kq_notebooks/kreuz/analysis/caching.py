"""Caching for results that take seconds, and that several threads may want at once."""

import hashlib
from collections.abc import Callable
from functools import cache, lru_cache, wraps
from pathlib import Path
from threading import Lock
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_KEPT = 32


def computed_once(compute: Callable[P, T]) -> Callable[P, T]:
    """As ``lru_cache``, but a thread that asks for what another is computing waits for that result."""
    cached: Callable[..., T] = lru_cache(_KEPT)(compute)
    lock_for: Callable[..., Lock] = lru_cache(_KEPT)(lambda *arguments, **keywords: Lock())
    handing_out = Lock()

    @wraps(compute)
    def once(*arguments: P.args, **keywords: P.kwargs) -> T:
        with handing_out:
            lock = lock_for(*arguments, **keywords)
        with lock:
            return cached(*arguments, **keywords)

    return once


@cache
def source_digest() -> str:
    """A hash of the source that solved results depend on. Every result on disk is stored under it."""
    here = Path(__file__).parent
    folders = here, here.parent / "rules"
    files = sorted(file for folder in folders for file in folder.rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
