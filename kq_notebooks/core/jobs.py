"""Slow work on other threads, so that no event has to wait for it."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any, Generic, TypeVar

from .progress import watcher

T = TypeVar("T")

_A_MOMENT = 0.01
_LONGEST_IN_QUEUE = 2
_RESULTS_KEPT = 64
_workers = threading.Semaphore(3)


class Job(Generic[T]):
    """Three run at a time. No job queues for long, because a pupil's bot may never end."""

    def __init__(self, work: Callable[[], T]) -> None:
        self.future: Future[T] = Future()
        self.share_done: float | None = None
        """From 0 to 1, if the work uses ``progress_bar``."""
        threading.Thread(target=self._run, args=[work], name="kq job", daemon=True).start()

    def is_done_in_a_moment(self) -> bool:
        return bool(wait([self.future], _A_MOMENT).done)

    def _run(self, work: Callable[[], T]) -> None:
        has_worker = _workers.acquire(timeout=_LONGEST_IN_QUEUE)
        watcher.set(lambda share: setattr(self, "share_done", share))
        try:
            self.future.set_result(work())
        except Exception as error:
            self.future.set_exception(error)
        finally:
            if has_worker:
                _workers.release()


class Jobs:
    """For what a frame would like to show. A frame that has to do without says that it is ``working``."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job[Any]] = {}

    def result(self, key: Hashable, work: Callable[[], T]) -> T | None:
        """The result of the work with this key, or its error; None while it is under way."""
        job: Job[T] | None = self._jobs.pop(key, None)
        if not job:
            job = Job(work)
            job.is_done_in_a_moment()
        self._jobs[key] = job
        if len(self._jobs) > _RESULTS_KEPT:
            del self._jobs[next(iter(self._jobs))]
        return job.future.result() if job.future.done() else None

    def share_done(self, key: Hashable) -> float | None:
        """Of the work that ``result`` was last asked for under this key."""
        return self._jobs[key].share_done
