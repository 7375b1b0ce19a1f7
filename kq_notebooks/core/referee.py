"""Keeps a user's bot from holding up a tournament, or from spoiling its other games.

Such games are played in a worker process, which ends itself when a bot is over its time. It writes all that
happens to a journal file, so that results and printed text outlast it. This catches mistakes. It is no
sandbox: a bot is ordinary Python with the user's rights.
"""

import atexit
import faulthandler
import io
import multiprocessing
import os
import pickle
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import (
    AbstractContextManager,
    contextmanager,
    nullcontext,
    redirect_stderr,
    redirect_stdout,
    suppress,
)
from dataclasses import replace
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, NamedTuple, TypeVar

from .game import State
from .players import Player
from .text import Text

T = TypeVar("T")
Timer = Callable[[int], AbstractContextManager[object]]
"""Given a seat, the context in which its bot decides."""

_MOST_PRINTED = 100_000
"""Characters in one game. The rest is dropped, since an endless loop may print too."""
_IDLE_SECONDS = 300
_LONGEST_TIMER = 10**6
"""Seconds. Windows cannot wait much longer."""

_workers: dict[int, tuple[float, Any]] = {}
"""For each thread, the ``code_version`` and the executor of its worker process."""
atexit.register(_workers.clear)  # later, loky could not tidy up after them


class Foul(BaseException):
    """A bot has changed its position. It is no ``Exception``, which the match would report as a crash."""


class Stopped(NamedTuple):
    """A game whose process ended while this seat's bot was deciding."""

    seat: int
    was_too_slow: bool


def watched(player: Player, timer: Timer = nullcontext) -> Player:
    """The player with a bot that is timed, and whose changes to its position are undone as a ``Foul``."""

    def decide(state: State[Any], rng: random.Random) -> Any:
        assert player.bot
        before = [(attributes, dict(attributes)) for attributes in _attributes_within(state)]
        try:
            with timer(state.seat):
                return player.bot(state, rng)
        finally:
            if changed := [key for now, old in before for key in old if now.get(key, Foul) is not old[key]]:
                for now, old in before:  # the games share their board
                    now.clear()
                    now.update(old)
                raise Foul(Text("core.tournament.damage", name=player.name, part=changed[0]))

    return replace(player, bot=decide)


def _attributes_within(thing: object) -> Iterator[dict[str, Any]]:
    """The attribute dictionaries of a state, of its set-up, of that set-up's board, and so on."""
    if hasattr(thing, "__dict__") and not isinstance(thing, Enum):
        yield vars(thing)
        for part in tuple(vars(thing).values()):
            yield from _attributes_within(part)


# In the process that has asked for the games


def code_version() -> float:
    """When any loaded module was last saved. A worker from before that would run a bot's old code."""
    files = (Path(file) for module in list(sys.modules.values()) if (file := _file_of(module)))
    return max(file.stat().st_mtime for file in files if file.is_file())


def _file_of(module: object) -> str | None:
    """Read without ``getattr``, which makes lazy modules load."""
    return getattr(module, "__dict__", {}).get("__file__")


def _worker(version: float) -> Any:
    """This thread's worker process. It is kept, because starting one takes about a second."""
    from joblib.externals.loky import ProcessPoolExecutor

    thread = threading.get_ident()
    if thread not in _workers or _workers[thread][0] != version:
        multiprocessing.current_process().daemon = False  # else a Dask worker may not start a process
        _workers[thread] = version, ProcessPoolExecutor(max_workers=1, timeout=_IDLE_SECONDS)
    return _workers[thread][1]


def supervised(
    play: Callable[[int, Timer], T], numbers: range, max_seconds: float, version: float
) -> tuple[list[T | Stopped], str]:
    """Call ``play`` for each number in a worker process. Returns the results, and what the bots printed."""
    from joblib.externals.loky import BrokenProcessPool

    results: list[T | Stopped] = []
    printed: list[str] = []
    while rest := numbers[len(results) :]:
        worker, seat, failure = _worker(version), None, None
        with TemporaryDirectory(ignore_cleanup_errors=True) as name:
            journal, alarm = Path(name, "journal"), Path(name, "alarm")
            try:
                worker.submit(_play_in_worker, play, rest, max_seconds, journal, alarm, Path.cwd()).result()
            except (BrokenProcessPool, KeyboardInterrupt) as error:
                worker.shutdown(kill_workers=True)
                del _workers[threading.get_ident()]
                failure = error
            for kind, value in _records(journal):
                if kind == "printed":
                    printed.append(value)
                elif kind == "seat":
                    seat = value
                else:
                    results.append(value)
            if failure and (seat is None or isinstance(failure, KeyboardInterrupt)):
                raise failure
            if seat is not None:
                results.append(Stopped(seat, was_too_slow=alarm.stat().st_size > 0))
    return results, "".join(printed)


def _records(journal: Path) -> Iterator[tuple[str, Any]]:
    """The last one may have been cut off."""
    with suppress(EOFError, FileNotFoundError, pickle.UnpicklingError), journal.open("rb") as file:
        while True:
            yield pickle.load(file)


# In the worker process


class _Journal(io.TextIOBase):
    """Stands in for ``sys.stdout``, and also records whose bot is deciding and each game's result."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._printed = file, 0

    def record(self, kind: str, value: object) -> None:
        self._file.write(pickle.dumps((kind, value)))

    def write(self, text: str) -> int:
        if self._printed < _MOST_PRINTED:
            self.record("printed", text[: _MOST_PRINTED - self._printed])
        self._printed += len(text)
        return len(text)


def _play_in_worker(
    play: Callable[[int, Timer], object],
    numbers: range,
    max_seconds: float,
    journal_path: Path,
    alarm_path: Path,
    folder: Path,
) -> None:
    @contextmanager
    def timer(seat: int) -> Iterator[None]:
        """faulthandler's thread needs no interpreter lock, so it also stops a bot that sleeps or is in C."""
        journal.record("seat", seat)
        faulthandler.dump_traceback_later(min(max_seconds, _LONGEST_TIMER), file=alarm, exit=True)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
            journal.record("seat", None)

    os.chdir(folder)
    with journal_path.open("wb", buffering=0) as file, alarm_path.open("wb") as alarm:
        for number in numbers:
            journal: Any = _Journal(file)
            with redirect_stdout(journal), redirect_stderr(journal):
                journal.record("result", play(number, timer))
