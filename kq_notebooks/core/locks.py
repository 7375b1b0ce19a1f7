"""The locks of screens, matches and rooms, which cells, widgets and servers use from different threads.

A thread takes them in this order: a screen's, that of the screen's match, a room's, those of the room's
matches. Whatever would need another order, such as redrawing a second screen, goes through ``when_unlocked``.
"""

import threading
from collections.abc import Callable
from contextlib import ExitStack


class _ThreadState(threading.local):
    def __init__(self) -> None:
        self.locks_held = 0
        self.deferred: list[Callable[[], object]] = []


_thread = _ThreadState()


class Lock:
    """A reentrant lock. A copy or a pickle of its owner gets a new one."""

    def __init__(self) -> None:
        self._lock = threading.RLock()

    def __enter__(self) -> None:
        self._lock.acquire()
        _thread.locks_held += 1

    def __exit__(self, *_: object) -> None:
        _thread.locks_held -= 1
        self._lock.release()
        if not _thread.locks_held and _thread.deferred:
            deferred, _thread.deferred = _thread.deferred, []
            call_all(deferred)

    def __reduce__(self) -> tuple[type["Lock"], tuple[()]]:
        return Lock, ()


def when_unlocked(callback: Callable[[], object]) -> None:
    """Call this as soon as the current thread holds no lock. Repeated requests meanwhile count once."""
    if not _thread.locks_held:
        callback()
    elif callback not in _thread.deferred:
        _thread.deferred.append(callback)


def call_all(callbacks: list[Callable[[], object]]) -> None:
    """Call each in order. If one raises, the rest are still called before the error goes on."""
    with ExitStack() as stack:
        for callback in reversed(callbacks):
            stack.callback(callback)
