"""A cache for results that take seconds, and that several threads may want at once."""

from collections.abc import Callable
from functools import lru_cache, wraps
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
