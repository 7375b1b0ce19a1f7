"""Small helpers for ipywidgets: layout, labels in the table's language, and errors shown in the panel."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

from ..core.checks import language
from ..core.errors import KqError
from ..core.text import Text
from .html import tag
from .surfaces import Panel


def styled(widget: Any, *classes: str) -> Any:
    for name in classes:
        widget.add_class(name)
    return widget


def row(*children: Any) -> Any:
    return styled(widgets.HBox(children), "kq-row")


def column(*children: Any) -> Any:
    return styled(widgets.VBox(children), "kq-column")


def stand(picture: Any, *beside: Any) -> Any:
    """A picture with a column of controls beside it."""
    return styled(widgets.HBox([picture, column(*beside)]), "kq-stand")


class Desk:
    """What the controls of one table share: its language, and one place where things go wrong visibly."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.notice = Panel()
        self.busy = False
        self._labels: list[Callable[[], None]] = []

    def say(self, text: Text | str) -> str:
        return text.say(self.lang) if isinstance(text, Text) else text

    def tell(self, text: Text | None, error: bool = False) -> None:
        kind, role = ("p.kq-error", "alert") if error else ("p.kq-note", "status")
        self.notice.show(tag(kind, self.say(text), role=role) if text else "")

    @contextmanager
    def working(self) -> Iterator[None]:
        """JupyterLab hides a callback's errors in its log, so show them. Controls set inside stay silent."""
        was_busy, self.busy = self.busy, True
        try:
            yield
        except KqError as error:
            self.tell(error.reason, error=True)
        except Exception as error:
            logging.getLogger("kq_notebooks").exception("The table failed")
            self.tell(Text("ui.crash", cause=f"{type(error).__name__}: {error}"), error=True)
        finally:
            self.busy = was_busy

    def watch(self, widget: Any, act: Callable[[], object]) -> Any:
        """Call ``act`` when the user, and not the program, clicks a button or changes a value."""

        def by_user(_: object) -> None:
            if not self.busy and not widget.disabled:
                with self.working():
                    self.tell(None)
                    act()

        if isinstance(widget, widgets.Button):
            widget.on_click(by_user)
        else:
            widget.observe(by_user, "value")
        return widget

    def label(self, widget: Any, **texts: Text) -> Any:
        """Set these traits now, and again whenever the language changes."""

        def write() -> None:
            for trait, text in texts.items():
                setattr(widget, trait, self.say(text))

        self.translated(write)
        return widget

    def caption(self, text: Text, css: str = "kq-heading") -> Any:
        label = styled(widgets.HTML(), css)
        self.translated(lambda: setattr(label, "value", tag("span", self.say(text))))
        return label

    def offer(self, dropdown: Any, choices: Sequence[tuple[Text | str, object]]) -> None:
        """New choices for a list, keeping its value if that is still among them."""
        value, was_busy, self.busy = dropdown.value, self.busy, True
        dropdown.options = [(self.say(label), choice) for label, choice in choices]
        values = [choice for _, choice in choices]
        dropdown.index = values.index(value) if value in values else 0 if values else None
        self.busy = was_busy

    def translated(self, write: Callable[[], None]) -> None:
        self._labels.append(write)
        write()

    def switch(self, lang: str) -> None:
        self.lang = lang
        for write in self._labels:
            write()


class Root(widgets.VBox):
    """The outermost widget of a cell's output.

    A subclass has a fixed ``repr``, for nbval, and a still picture, for a notebook read without a kernel.
    """

    def __init__(self, lang: str) -> None:
        self._desk = Desk(language(lang))
        super().__init__()
        self.add_class("kq-root")

    def _still(self) -> bytes:
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**kwargs), "text/plain": repr(self), "image/png": self._still()}
