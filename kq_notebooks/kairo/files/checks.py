"""What ``kq check`` looks at in a list of cards."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ...core.text import Text
from ...files.disk import find_sheet, sheets_below
from ...files.faults import Check, Faults
from ...files.sheets import Row, read_sheet
from .cards import COLUMNS, MAX_CARDS, from_rows


def checks(folder: Path, start: Callable[..., object]) -> Iterator[Check]:
    """``start`` sets a game up, and so finds out whether the cards are enough for two."""
    if usual := sheets_below(folder, "cards", levels=0):
        yield partial(_cards, folder, start)
    for file in sheets_below(folder, "cards*", levels=0):
        if file not in usual:
            yield partial(_cards, file, start)


def _cards(folder_or_file: Path, start: Callable[..., object], noted: Faults) -> Text:
    file = find_sheet(folder_or_file, "cards") or folder_or_file
    rows = read_sheet(file, COLUMNS)
    for row in rows[:MAX_CARDS]:
        with noted.noting():
            from_rows([row])
    if not noted.found:
        with Row(file.name, None, {}).blamed():
            start(2, cards=file)
    return Text("kairo.check.cards", source=file.name, n=len(rows))
