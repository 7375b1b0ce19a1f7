"""What a screen declares, so that it can be recorded into a page that has no Python behind it."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from ..core.match import checked_seed
from ..core.text import Text
from .controls import Control
from .screen import Screen

T = TypeVar("T")

ALL = ()
"""In ``recorded_controls``: every value that the control can have."""


class Recordable(Screen):
    """Its state is the values of its ``controls``, of the attributes that are ``remembered``, and its series.

    A page holds each state that the recorded controls and clicks can reach, so there must be few.
    There an example starts afresh, with what was remembered at the start.
    A screen that declares neither controls nor attributes is not recorded.
    """

    recorded_controls: ClassVar[Mapping[str, Sequence[object]]] = {}
    """The controls that a page shows, with their values. Those of the start and the examples are added."""
    remembered: ClassVar[tuple[str, ...]] = ()
    """The attributes that clicks change. A click must give them new values, and not alter the old."""
    controls_start_afresh: ClassVar[bool] = False
    """Whether a control, like an example, makes it forget the clicks."""
    recorded_series: ClassVar[int] = 1
    """How many series of chance a page holds. It picks one at random at the start and for each new series."""

    def __init__(self, lang: str, seed: int | None = None) -> None:
        super().__init__(lang)
        self.repeats = seed is not None
        """Only a seed that somebody has given repeats. Without one, every viewer has dice of their own."""
        self.seed = secrets.randbits(63) if seed is None else checked_seed(seed)
        self.series = 0
        """All chance follows from the seed and this number. A click raises it to roll or deal afresh."""
        self.controls: dict[str, Control[Any]] = {}
        self.is_recorded = False
        """A page answers no pointing and keeps the score itself, so the screen should mention neither."""

    def settings(self) -> Mapping[str, Mapping[str, object]]:
        """The values of all controls, by the key of the example that brings them up."""
        return {}

    def recorded_clicks(self) -> Iterable[str]:
        """The keys that a page offers in this state, besides the examples."""
        return ()

    def mark(self) -> bool | None:
        """Whether the answer that has just been given is right."""
        return None

    def later(self, work: Callable[[], T], then: Callable[[T], object], words: Text | None = None) -> None:
        if self.is_recorded:
            then(work())
        else:
            super().later(work, then, words)
