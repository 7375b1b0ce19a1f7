"""Notes: what a user should know about tables that load all the same.

A reader calls ``note``. Who hears it is up to its caller: ``collected`` gives the notes as a list, and
``warning`` makes Python warnings of them. Outside both, as when a saved game is opened, nobody does.
"""

import inspect
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from ..core.errors import KqError
from ..core.text import Text, joined

ENCODING = "core.notes.encoding"
"""The key of the one note that can be the cause of an error: a misread word is unknown."""
_OURS = __name__.partition(".")[0], "contextlib"
_ROWS_NAMED = 10
_notes: ContextVar[list[Text] | None] = ContextVar("notes", default=None)


class TableWarning(UserWarning):
    """A table has loaded, but perhaps not as it was meant."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason


def located(source: str, number: int | None, text: Text) -> Text:
    """A message with its file, and its row if it has one, in front."""
    where = Text("core.sheet.row", source=source, row=number) if number else source
    return Text("core.sheet.fault", where=where, fault=text)


def note(text: Text) -> None:
    """Hand a note to whoever collects them. A file gets only one note on its encoding."""
    if (notes := _notes.get()) is not None and _subject(text) not in map(_subject, notes):
        notes.append(text)


def _subject(text: Text) -> object:
    return text.facts["source"] if text.key == ENCODING else text


def note_rows(source: str, numbers: Sequence[int | None], text: Text) -> None:
    """Make one note for several rows with the same doubt. The text is about the first of them."""
    first, *others = numbers
    if first and others:
        rows = [*others[:_ROWS_NAMED], "…"] if len(others) > _ROWS_NAMED else others
        text = Text("core.notes.also", note=text, n=len(others), rows=rows)
    note(located(source, first, text))


@contextmanager
def collected() -> Iterator[list[Text]]:
    """Collect the notes of this block and this thread in a list. They cause no warnings."""
    notes: list[Text] = []
    token = _notes.set(notes)
    try:
        yield notes
    finally:
        _notes.reset(token)


@contextmanager
def warning() -> Iterator[None]:
    """Turn a public loader's notes into warnings at the user's line, unless they are being collected."""
    if _notes.get() is not None:
        yield
        return
    with collected() as notes:
        try:
            yield
        except KqError as error:
            if causes := [text for text in notes if text.key == ENCODING]:
                error.reason = joined([error.reason, *causes], "\n")
                error.args = (error.reason,)
            raise
    for text in notes:
        warnings.warn(TableWarning(text), stacklevel=_users_level())


@contextmanager
def warnings_told(tell: Callable[[Text], None]) -> Iterator[None]:
    """Hand table warnings to ``tell``. This is for commands, whose users have no line of Python to see."""

    def show(message: Warning | str, *place: Any) -> None:
        if isinstance(message, TableWarning):
            tell(Text("core.notes.note", note=message.reason))
        else:
            usual(message, *place)

    usual = warnings.showwarning
    with warnings.catch_warnings(action="always", category=TableWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def _users_level() -> int:
    callers = traceback.walk_stack(inspect.currentframe())
    packages = (str(frame.f_globals.get("__name__")).partition(".")[0] for frame, _ in callers)
    return next((level for level, package in enumerate(packages) if package not in _OURS), 1)
