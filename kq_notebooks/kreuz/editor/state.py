"""What all tools share: the work, as it is now and as it is drawn."""

from functools import cached_property

from ...core.text import Text
from ...drawing.sketch import Sketch
from ...files.spaces import home
from ...screens.screen import Screen
from . import drawing
from .draft import Draft, Fault, Work, fault, faults
from .drawing import Tracing
from .store import DraftStore


class DraftPreview(Tracing):
    """A tracing with all that is slow to work out about it."""

    @cached_property
    def railway(self) -> Sketch:
        return drawing.railway(self)

    @cached_property
    def faults(self) -> list[Fault]:
        passed = self.passed_over()
        return [*faults(self.draft), *([fault("passed_over", passed, passed)] if passed else [])]


class EditorState:
    def __init__(self, screen: Screen, work: Work) -> None:
        self.screen, self.work, self.home = screen, work, home()
        self.shelf = DraftStore(self.home)
        self.open_tool = "lines"
        self._proof, self._kept = DraftPreview(work.draft), self._progress

    @property
    def draft(self) -> Draft:
        return self.work.draft

    @property
    def proof(self) -> DraftPreview:
        if self._proof.draft is not self.draft:
            self._proof = DraftPreview(self.draft)
        return self._proof

    def change(self, draft: Draft) -> None:
        self.work.change(draft)

    def open(self, work: Work, news: Text | None = None) -> None:
        """The work that it replaces stays on the shelf, unless it is saved."""
        self.keep()
        self.work = work
        self._kept = self._progress if work.saved else None
        self.screen.tell(news)

    def keep(self) -> None:
        if self.is_behind:
            self.shelf.keep(self.work)
            self._kept = self._progress

    @property
    def is_behind(self) -> bool:
        """Whether the shelf lacks the latest change."""
        return self._kept != self._progress

    @property
    def _progress(self) -> tuple[object, ...] | None:
        return self.draft, self.draft.view, self.work.name, self.work.saved
