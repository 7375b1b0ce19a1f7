"""Keeps a user's bot from holding up a tournament, or from spoiling its other games.

This catches mistakes. It is no sandbox: a bot is ordinary Python in our own process.
"""

import ctypes
import math
import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum
from typing import Any

from .game import State
from .players import Player
from .text import Text

_SECONDS_BETWEEN_LOOKS = 0.02


class Foul(BaseException):
    """No ``Exception``, so that a bot's own ``except Exception`` does not swallow it."""


class Referee:
    """Watches one game. After a ``Foul``, ``seat`` and ``reason`` say whose it was, and what."""

    def __init__(self, max_seconds: float) -> None:
        self.seat = 0
        self.reason: Text | str = ""
        self._max_seconds, self._deadline = max_seconds, math.inf

    def watched(self, player: Player) -> Player:
        def decide(state: State[Any], rng: random.Random) -> Any:
            assert player.bot
            self.seat = state.seat
            self.reason = Text("core.tournament.slow", name=player.name, seconds=f"{self._max_seconds:g}")
            with self._repairing(state, player.name):
                self._deadline = time.monotonic() + self._max_seconds
                try:
                    return player.bot(state, rng)
                finally:
                    self._deadline = math.inf

        return replace(player, bot=decide)

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Interrupt this thread whenever a bot is over its time, again and again if the bot catches that.

        Signals would not work on Windows or off the main thread, and a tracer would slow every bot down.
        """
        player, is_over = ctypes.c_ulong(threading.get_ident()), threading.Event()

        def look() -> None:
            while not is_over.wait(_SECONDS_BETWEEN_LOOKS):
                if time.monotonic() > self._deadline:
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(player, ctypes.py_object(Foul))

        clock = threading.Thread(target=look, daemon=True)
        clock.start()
        try:
            yield
        finally:
            is_over.set()
            clock.join()

    @contextmanager
    def _repairing(self, state: State[Any], name: str) -> Iterator[None]:
        """States refuse plain assignment. What is changed all the same is put back, as games share it."""
        before = [(attributes, dict(attributes)) for attributes in _attributes_within(state)]
        try:
            yield
        finally:
            changed = [key for now, old in before for key in old if now.get(key, Foul) is not old[key]]
            if changed:
                for now, old in before:
                    now.clear()
                    now.update(old)
                self.reason = Text("core.tournament.damage", name=name, part=changed[0])
                raise Foul


def _attributes_within(thing: object) -> Iterator[dict[str, Any]]:
    """Those of a state, of its set-up, of that set-up's board, and so on."""
    if hasattr(thing, "__dict__") and not isinstance(thing, Enum):
        yield vars(thing)
        for part in tuple(vars(thing).values()):
            yield from _attributes_within(part)
