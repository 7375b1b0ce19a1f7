"""What ``kq check`` looks at in a board."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from ...core.errors import BadFile, KqError
from ...core.text import Text
from ...files.disk import find_sheet, sheets_below
from ...files.faults import Check, Faults
from ...files.sheets import Row, read_sheet
from .components import LAYOUTS, load_board
from .spelling import slips


def checks(folder: Path, start: Callable[..., object]) -> Iterator[Check]:
    """``start`` sets a game up, and so finds out whether the duty cards are enough for two."""
    if sheets_below(folder, *LAYOUTS, levels=0):
        yield partial(_board, folder, start)


def _board(folder: Path, start: Callable[..., object], noted: Faults) -> Text:
    with suppress(KqError):  # the loader says why the file cannot be read
        if (lines := find_sheet(folder, "lines")) and not find_sheet(folder, "stations"):
            for slip in slips(read_sheet(lines, *LAYOUTS["lines"])):
                noted.note(BadFile(slip))
    board = load_board(folder)
    cards = Text("kreuz.check.made_up_duties")
    if duties := find_sheet(folder, "duties"):
        with Row(duties.name, None, {}).blamed():
            start(2, board=board)
        cards = Text("kreuz.check.own_duties", n=len(board.printed_duties))
    squares = sum(section.squares for section in board.sections)
    facts = {"stations": len(board.stations), "lines": len(board.network.lines), "squares": squares}
    return Text("kreuz.check.board", name=board.name, cards=cards, **facts)
