"""Slow work's progress bar, in a notebook, a terminal or on a screen, and the flag that cancels the work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

from .text import Text

watcher: ContextVar[Callable[[float], object]] = ContextVar("watcher", default=lambda share: None)
"""Hears, from 0 to 1, how far this thread's work has come where no bar is shown."""
cancel_flag: ContextVar[Event | None] = ContextVar("cancel_flag", default=None)
"""Set when nobody wants this thread's work any more."""


class Cancelled(BaseException):
    """Ends cancelled work. It is no ``Exception``, so that no handler on the way takes it for a fault."""


def checkpoint() -> None:
    """Long loops call this, so that their job can be cancelled."""
    if (flag := cancel_flag.get()) and flag.is_set():
        raise Cancelled


@contextmanager
def progress_bar(total: int, label: Text, shown: bool) -> Iterator[Callable[[int], object]]:
    """Show a progress bar, or report to ``watcher``. Yields the function that takes the count done."""
    if not shown:
        tell = watcher.get()
        token = watcher.set(lambda share: None)  # else each part of the work would start the bar afresh
        try:
            yield lambda done: tell(done / max(total, 1))
        finally:
            watcher.reset(token)
        return
    from tqdm.auto import tqdm

    with tqdm(total=total, desc=str(label), leave=False) as bar:
        yield lambda done: bar.update(done - bar.n)
