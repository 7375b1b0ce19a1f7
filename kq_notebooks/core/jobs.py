"""Slow work on a fixed number of threads, so that no event has to wait for it.

Every job has an owner, usually a screen. The owner cancels the jobs that it does not need any more, and they
end at their next ``progress.checkpoint()``.
"""

import ctypes
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from contextvars import Context, ContextVar
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

from .progress import Cancelled, cancel_flag, checkpoint, watcher

T = TypeVar("T")

_PATIENCE = 0.01
"""Seconds for which a new job is waited for, so that quick work is in the very next frame."""
_RESULTS_KEPT = 64
_LONG_JOB_SECONDS = 1


def _release_free_memory() -> None:
    """Ask glibc to hand back what threads have freed, which is about 80 MB after a heavy journey."""
    if sys.platform == "linux":
        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)


class WorkerPool:
    """Threads that serve the owners in turn. No owner gets all of them at once."""

    def __init__(self, size: int) -> None:
        self._size, self._threads = size, 0
        self._queues: dict[Owner, list[Job[Any]]] = {}
        """The waiting jobs by owner. The owner that has waited longest comes first."""
        self._running: Counter[Owner] = Counter()
        self._lock = threading.Lock()

    def submit(self, job: "Job[Any]") -> None:
        with self._lock:
            self._queues.setdefault(job.owner, []).append(job)
            if self._threads < self._size:
                self._threads += 1
                threading.Thread(target=self._work, name="kq job", daemon=True).start()

    def _work(self) -> None:
        """Run jobs until there is none that this thread may take."""
        job = None
        while job := self._next(job):
            job.run()

    def _next(self, finished: "Job[Any] | None") -> "Job[Any] | None":
        with self._lock:
            if finished:
                self._running -= Counter([finished.owner])
            entitled = [owner for owner in self._queues if self._running[owner] < max(1, self._size - 1)]
            if not entitled:
                self._threads -= 1
                return None
            owner = min(entitled, key=self._running.__getitem__)
            job, *rest = self._queues.pop(owner)
            if rest:
                self._queues[owner] = rest
            self._running[owner] += 1
            return job


PLAY = WorkerPool(3)
"""For what a game or a lesson waits for: opening a page, a bot's move, a hint."""
STUDY = WorkerPool(3)
"""For work that can take minutes, and must not hold up play: the explorer, the editor and reviews."""


class Owner:
    """The jobs of one screen or one room."""

    def __init__(self, pool: WorkerPool = PLAY) -> None:
        self.pool = pool
        self.unfinished: set[Job[Any]] = set()
        self.asked_for: set[Job[Any]] = set()
        """The unfinished jobs that ``Job.is_done`` has been called on. A screen empties it before drawing."""

    @contextmanager
    def active(self) -> Iterator[None]:
        """The jobs that this thread makes within belong to this owner."""
        token = active_owner.set(self)
        try:
            yield
        finally:
            active_owner.reset(token)

    def cancel(self, keep: Collection[object] = ()) -> None:
        for job in self.unfinished.copy().difference(keep):
            job.cancel()


active_owner: ContextVar[Owner | None] = ContextVar("active_owner", default=None)


class Job(Generic[T]):
    """One piece of slow work. If it is asked for after it was cancelled, it starts again."""

    def __init__(self, work: Callable[[], T], pool: WorkerPool | None = None) -> None:
        """Without a ``pool`` it runs in its owner's."""
        self.owner = active_owner.get() or Owner()
        self.share_done: float | None = None
        """From 0 to 1, if the work uses ``progress_bar``."""
        self._work, self._pool, self._cancel_flag = work, pool or self.owner.pool, threading.Event()
        self._start()

    def is_done(self, patience: float = _PATIENCE) -> bool:
        """Whether ``future`` has the result or error. Waits until the job is ``patience`` seconds old."""
        self._cancel_flag.clear()
        if self.future.done() and isinstance(self.future.exception(), Cancelled):
            self._start()
        wait([self.future], max(0, self._started + patience - time.monotonic()))
        if self.future.done() and not isinstance(self.future.exception(), Cancelled):
            return True
        self.owner.asked_for.add(self)
        return False

    def cancel(self) -> None:
        self._cancel_flag.set()

    def run(self) -> None:
        """Do the work. It gets an empty context, so that it inherits nothing from the thread's last job."""
        future = self.future
        try:
            future.set_result(Context().run(self._watched_work))
        except BaseException as error:
            # A traceback would keep the cancelled work's arrays alive.
            future.set_exception(Cancelled() if isinstance(error, Cancelled) else error)

    def _start(self) -> None:
        self.future: Future[T] = Future()
        self._started = time.monotonic()
        self.owner.unfinished.add(self)
        self._pool.submit(self)

    def _watched_work(self) -> T:
        cancel_flag.set(self._cancel_flag)
        watcher.set(lambda share: setattr(self, "share_done", share))
        try:
            checkpoint()
            return self._work()
        finally:
            self.owner.unfinished.discard(self)
            if time.monotonic() - self._started > _LONG_JOB_SECONDS:
                _release_free_memory()


class Jobs:
    """Jobs by key, for what a frame would like to show. A frame that lacks one is ``working``."""

    def __init__(self) -> None:
        self._jobs: LRUCache[Hashable, Job[Any]] = LRUCache(_RESULTS_KEPT)

    def result(self, key: Hashable, work: Callable[[], T], pool: WorkerPool | None = None) -> T | None:
        """Return the result of the work with this key or raise its error; None while it is under way."""
        job: Job[T] = self._jobs.get(key) or Job(work, pool)
        self._jobs[key] = job
        return job.future.result() if job.is_done() else None

    def share_done(self, key: Hashable) -> float | None:
        return self._jobs[key].share_done
