"""A progress bar for work that can take a while, in a notebook or a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .text import Text


@contextmanager
def progress_bar(total: int, label: Text, shown: bool) -> Iterator[Callable[[int], object]]:
    """Gives the function that is told how much is done."""
    if not shown:
        yield lambda done: None
        return
    from tqdm.auto import tqdm

    with tqdm(total=total, desc=str(label), leave=False) as bar:
        yield lambda done: bar.update(done - bar.n)
