"""What ``kq check`` looks at in a board."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ...core.errors import BadFile
from ...core.text import Text
from ...files.faults import Check, Faults
from ...files.folders import Folder, sets_at
from ...files.sheets import Row
from .components import TABLES, read_board
from .spelling import slips


def checks(path: Path, start: Callable[..., object]) -> Iterator[Check]:
    """``start`` sets a game up, and so finds out whether the duty cards are enough for two."""
    for found in sets_at(path, TABLES):
        yield partial(_board, found, start)


def _board(path: Path, start: Callable[..., object], noted: Faults) -> Text:
    folder, sheets = Folder(path, TABLES), dict[str, list[Row]]()
    try:
        board = read_board(folder.name, folder, sheets)
    finally:
        if sheets.get("stations") == []:
            for slip in slips(sheets.get("lines", [])):
                noted.note(BadFile(slip))
    cards = Text("kreuz.check.made_up_duties")
    if duties := sheets["duties"]:
        with Row(duties[0].source, None, {}).blamed():
            start(2, board=board)
        cards = Text("kreuz.check.own_duties", n=len(board.printed_duties))
    squares = sum(section.squares for section in board.sections)
    facts = {"stations": len(board.stations), "lines": len(board.network.lines), "squares": squares}
    return Text("kreuz.check.board", name=board.name, cards=cards, **facts)
