"""One board on the desk: its name, where it came from, and its drafts for undo."""

from dataclasses import replace
from pathlib import Path

from ..rules.board import Board
from .draft import Draft
from .finishing import finished

MOST_STEPS = 200


class Work:
    def __init__(self, name: str, origin: Board | None = None, folder: Path | None = None) -> None:
        self.name, self.origin, self.folder = name, origin, folder
        self.first = Draft.of(origin) if origin else Draft.blank()
        self.saved: Draft | None = self.first
        """The draft that can be had again without this work. An import has none."""
        self.file: Path | None = None
        """Where the shelf keeps it."""
        self.is_what_if = False
        """Whether it was begun from the explorer. Such work is kept, but does not come back by itself."""
        self._drafts, self._at = [self.first], 0

    @property
    def draft(self) -> Draft:
        return self._drafts[self._at]

    @property
    def is_saved(self) -> bool:
        return self.draft == self.saved

    def change(self, draft: Draft) -> None:
        if (draft, draft.view) != (self.draft, self.draft.view):
            self._drafts = [*self._drafts[: self._at + 1], draft][-MOST_STEPS:]
            self._at = len(self._drafts) - 1

    def follow(self, earlier: "Work") -> None:
        """Take the other's place, as one more step that undo takes back."""
        self.name, self.folder = earlier.name, earlier.folder
        self._drafts, self._at = earlier._drafts, earlier._at
        self.change(self.first)

    def forget_steps(self) -> None:
        self._drafts, self._at = [self.draft], 0

    def can_step(self, steps: int) -> bool:
        return 0 <= self._at + steps < len(self._drafts)

    def step(self, steps: int) -> None:
        """-1 is undo, and 1 is redo."""
        self._at += steps if self.can_step(steps) else 0

    def board(self, draft: Draft | None = None) -> Board:
        """A job names the draft, because the user may go on meanwhile."""
        draft = draft or self.draft
        if self.origin and draft == self.first:
            return replace(self.origin, name=self.name)
        return finished(draft, self.name)
