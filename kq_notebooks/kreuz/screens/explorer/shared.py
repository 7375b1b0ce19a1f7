"""The study that all pages show, and how it changes without holding up the screen."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from ....core.errors import BadArgument
from ....screens.controls import TextField
from ....screens.screen import Screen
from ...solver.study import Study, words

T = TypeVar("T")


class SharedStudy:
    """What the user does while a job runs waits for it, and so builds on its result."""

    def __init__(
        self, screen: Screen, study: Study, prepare: Callable[[Study], None], edit: Callable[[], object]
    ) -> None:
        """``prepare`` does all the slow work that showing a study needs. ``edit`` opens the editor."""
        self.screen, self.study, self._prepare, self.edit = screen, study, prepare, edit
        self.open_page = "what_if" if study.changes else "routes"
        self._waiting: deque[Callable[[], object]] = deque()

    @property
    def is_settled(self) -> bool:
        return not (self.screen.is_busy or self._waiting)

    def in_turn(self, act: Callable[[], object]) -> None:
        if self.is_settled:
            act()
        else:
            self._waiting.append(act)

    def go_on(self) -> None:
        """Do what has been waiting, up to the next job."""
        while self._waiting and not self.screen.is_busy:
            self.screen.changed()
            with self.screen.guarded():
                self._waiting.popleft()()

    def solve(
        self, work: Callable[[], T], then: Callable[[T], object], typed: TextField | None = None
    ) -> None:
        """``typed`` is the field that takes the blame if the work is refused."""
        self.screen.later(typed.checking()(work) if typed else work, then, words("solving"))

    def revise(
        self, then: Callable[[], object] = lambda: None, typed: TextField | None = None, **changes: Any
    ) -> None:
        """The new study takes over only once it is solved, so that a refusal loses nothing."""
        study = replace(self.study, **changes)

        def prepare() -> None:
            try:
                self._prepare(study)
            except BadArgument as error:
                raise BadArgument(words("bad.refused", cause=error.reason)) from None

        def take_over(_: None) -> None:
            self.study = study
            then()

        self.solve(prepare, take_over, typed)
