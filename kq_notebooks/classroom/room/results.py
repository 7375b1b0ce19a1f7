"""A lesson's answers, for a cell and as a spreadsheet."""

from decimal import Decimal
from pathlib import Path
from typing import Any

from ...core.text import Text
from ...files.exports import Cell, Sheet
from ...files.writing import make_folder, write_bytes
from .roll import Roll
from .store import Store

_COLUMNS = "name", "activity", "round", "answer", "right", "value", "payoff"


def counted(store: Store) -> list[dict[str, Any]]:
    """The answers of all who have not been removed, without what an activity keeps with them for itself."""
    roll = Roll(store)
    return [
        {"name": pupil.name, "activity": store.activities[activity][1], "round": round_}
        | {name: answer[name] for name in _COLUMNS if name in answer}
        for activity, round_ in sorted({key[:2] for key in store.answers})
        for pupil in roll.pupils
        if (answer := roll.answer_of(pupil, activity, round_))
    ]


def write_sheet(store: Store, lang: str) -> Path:
    """Beside the lesson's file, so that it is deleted with it."""
    header = [Text(f"room.column.{name}") for name in _COLUMNS]
    rows = [[_cell(answer.get(name)) for name in _COLUMNS] for answer in counted(store)]
    make_folder(store.path.parent)
    write_bytes(path := store.path.with_suffix(".csv"), Sheet(header, rows).csv(lang))
    return path


def _cell(value: str | float | None) -> Cell:
    if isinstance(value, bool):
        return Text("room.yes" if value else "room.no")
    return Decimal(str(value)) if isinstance(value, int | float) else value
