"""What the editor's tools share: the open document, and its preview."""

from functools import cached_property

from ...core.text import Text
from ...drawing.sketch import Sketch
from ...files.spaces import home
from ...screens.screen import Screen
from . import drawing
from .draft import Document, Draft, Fault, fault, faults
from .drawing import DraftGeometry
from .store import DraftStore


class DraftPreview(DraftGeometry):
    """A draft's geometry with its picture and its faults, which are slow to work out and so are kept."""

    @cached_property
    def railway(self) -> Sketch:
        return drawing.railway(self)

    @cached_property
    def faults(self) -> list[Fault]:
        passed = self.passed_over()
        return [*faults(self.draft), *([fault("passed_over", passed, passed)] if passed else [])]


class EditorState:
    def __init__(self, screen: Screen, document: Document) -> None:
        self.screen, self.document, self.home = screen, document, home()
        self.store = DraftStore(self.home)
        self.open_tool = "lines"
        self._latest_preview, self._kept = DraftPreview(document.draft), self._progress

    @property
    def draft(self) -> Draft:
        return self.document.draft

    @property
    def preview(self) -> DraftPreview:
        if self._latest_preview.draft is not self.draft:
            self._latest_preview = DraftPreview(self.draft)
        return self._latest_preview

    def change(self, draft: Draft) -> None:
        self.document.change(draft)

    def open(self, document: Document, news: Text | None = None) -> None:
        """Edit another document. The one that it replaces stays in the store, unless it is saved."""
        self.keep()
        self.document = document
        self._kept = self._progress if document.saved else None
        self.screen.tell(news)

    def keep(self) -> None:
        if self.is_behind:
            self.store.keep(self.document)
            self._kept = self._progress

    @property
    def is_behind(self) -> bool:
        """Whether the store lacks the latest change."""
        return self._kept != self._progress

    @property
    def _progress(self) -> tuple[object, ...] | None:
        return self.draft, self.draft.view, self.document.name, self.document.saved
