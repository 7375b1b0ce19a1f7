"""Longer work on another thread, so that a table stays usable meanwhile."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

_worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="kq")


class Background:
    def __init__(self) -> None:
        self._jobs: dict[Hashable, Future[Any]] = {}

    def result(self, key: Hashable, work: Callable[[], T]) -> T | None:
        """The result of the work with this key, or its error; None while it is under way."""
        if key not in self._jobs:
            self._jobs[key] = _worker.submit(work)
        try:
            result: T = self._jobs[key].result(timeout=0.005)
        except TimeoutError:
            return None
        return result
