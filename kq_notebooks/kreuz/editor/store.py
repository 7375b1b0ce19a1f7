"""Unsaved work, kept in ``board_drafts`` so that it survives a restart. Each draft is one JSON file."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from hashlib import blake2b
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from ...core.checks import shown
from ...core.errors import BadFile, KqError
from ...core.text import Text
from ...drawing.sketch import Box
from ...files.backgrounds import as_outline
from ...files.disk import MAX_SAVED_MEGABYTES, newest_first, read_bytes, within_limit
from ...files.exports import save_new
from ...files.game import Json, entry
from ...files.writing import make_folder, remove, write_bytes
from ..files.scenery import restored_background, stored_background
from ..rules.board import Point
from ..rules.network import Colour
from ..rules.pieces import Effect, Event, Kind
from .draft import Document, Draft, DutyCard, EventCopies, Line

FORMAT = 1
_DAMAGE = KqError, KeyError, TypeError, ValueError, AttributeError, RecursionError
"""What reading a damaged draft can raise."""


class DraftStore:
    def __init__(self, home: Path) -> None:
        self.folder = home / "board_drafts"
        self._taken_from: dict[Document, Path] = {}

    def files(self) -> list[Path]:
        return newest_first(self.folder, ".json")

    def keep(self, document: Document) -> None:
        """Write a document's draft, or remove its file once it is saved.

        Each document has a file of its own, since another editor may have the same draft open.
        """
        if document.is_saved:
            if document.file:
                remove(document.file)
            document.file = None
        elif document.file:
            make_folder(self.folder)
            write_bytes(document.file, _encoded(document))
        else:
            name = f"{datetime.now():%Y-%m-%d %Hh%M} {'what if ' * document.is_what_if}{document.name}"
            document.file = save_new(self.folder, name, "json", _encoded(document))
        if earlier := self._taken_from.pop(document, None):
            remove(earlier)

    def take(self, path: Path, into: Document | None = None) -> Document:
        """The document in a file. ``into`` is the one that it started from, if that is at hand."""
        try:
            stored = _read(path)
            draft = _draft(stored["draft"])
            folder = None if stored["folder"] is None else Path(stored["folder"])
            document = into or Document(entry(stored, "name", str), folder=folder)
        except _DAMAGE as error:
            raise BadFile(Text("kreuz.editor.bad.draft", name=path.name, cause=_cause(error))) from None
        document.change(draft)
        if not into:  # undo would lead to an empty board, and so delete the file
            document.forget_steps()
        self._taken_from[document] = path
        return document

    def latest(self) -> Path | None:
        """The newest work that was begun in the editor."""
        return next((path for path in self.files() if not _is_what_if(path)), None)

    def latest_like(self, document: Document) -> Path | None:
        """The newest work that was begun on this very board, under this name."""
        wanted = _fingerprint(document.first), document.name
        for path in self.files():
            with suppress(*_DAMAGE):
                if itemgetter("begun_on", "name")(_read(path)) == wanted and not _is_what_if(path):
                    return path
        return None


def _read(path: Path) -> Any:
    stored = json.loads(read_bytes(path, MAX_SAVED_MEGABYTES))
    if stored["format"] != FORMAT:
        raise BadFile(Text("core.save.version", name="format", given=shown(stored["format"]), known=FORMAT))
    return stored


def _cause(error: Exception) -> Text | str:
    if isinstance(error, KeyError):
        return Text("kreuz.editor.bad.lacking", name=str(error.args[0]))
    return error.reason if isinstance(error, KqError) else str(error)


def _is_what_if(path: Path) -> bool:
    with suppress(*_DAMAGE):
        return bool(_read(path)["what_if"])
    return False


def _encoded(document: Document) -> bytes:
    stored = {
        "format": FORMAT,
        "name": document.name,
        "folder": document.folder and str(document.folder),
        "begun_on": document.saved and _fingerprint(document.saved),
        "what_if": document.is_what_if,
        "draft": _stored(document.draft),
    }
    return within_limit(json.dumps(stored).encode(), MAX_SAVED_MEGABYTES)


def _fingerprint(draft: Draft) -> str:
    content = _stored(replace(draft, view=Box(0, 0, 0, 0)))
    return blake2b(json.dumps(content, sort_keys=True).encode(), digest_size=12).hexdigest()


def _stored(draft: Draft) -> Json:
    return {
        "stations": dict(draft.stations),
        "lines": [[*ends, *line] for ends, line in draft.lines.items()],
        "cards": draft.cards,
        "events": [[copies, *event] for copies, event in draft.events],
        "geographic": draft.geographic,
        "outline": draft.outline,
        "background": draft.background and stored_background(draft.background),
        "view": draft.view,
    }


def _draft(stored: Any) -> Draft:
    stations = {name: _point(point) for name, point in stored["stations"].items()}
    lines = {
        (start, end): Line(tuple(map(Colour, colours)), tuple(map(_point, bends)))
        for start, end, colours, bends in stored["lines"]
    }
    view = Box(*_point(stored["view"][:2]), *_point(stored["view"][2:]))
    if unknown := [end for ends in lines for end in ends if end not in stations]:
        raise KeyError(unknown[0])
    if not all(line.colours for line in lines.values()):
        raise KeyError("colours")
    if not (view.left < view.right and view.bottom < view.top):
        raise KeyError("view")
    cards = tuple(
        DutyCard(str(label), {Kind(kind): tuple(map(str, stops)) for kind, stops in journeys.items()})
        for label, journeys in stored["cards"]
    )
    events = tuple(
        EventCopies(int(copies), Event(Effect(effect), int(points), str(english), str(german)))
        for copies, effect, points, english, german in stored["events"]
    )
    outline = as_outline(stored["outline"], "outline")
    background = restored_background(stored["background"]) if stored["background"] else None
    return Draft(events, stations, lines, cards, bool(stored["geographic"]), outline, background, view)


def _point(stored: Any) -> Point:
    x, y = np.asarray_chkfinite(stored, float).tolist()
    return x, y
