"""A progress bar for work that can take a while, in a notebook, in a terminal or on a screen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .text import Text

watcher: ContextVar[Callable[[float], object]] = ContextVar("watcher", default=lambda share: None)
"""Hears, from 0 to 1, how far this thread's work has come where no bar is shown."""


@contextmanager
def progress_bar(total: int, label: Text, shown: bool) -> Iterator[Callable[[int], object]]:
    """Gives the function that is told how much is done."""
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
