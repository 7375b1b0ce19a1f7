"""The editor, and the workbench on which it takes turns with the explorer and a table."""

import os
from typing import TYPE_CHECKING

from ..files.components import as_board
from ..rules.board import Board
from ..rules.pieces import Train
from ..solver.study import opening

if TYPE_CHECKING:
    from .workbench import Workbench


def edit(
    board: Board | str | os.PathLike[str] | None = None,
    lang: str = "en",
    *,
    picture: str | os.PathLike[str] | None = None,
) -> "Workbench":
    """The board editor, to be shown as a cell's last line. Work that was not saved comes back by itself.

    Args:
        board: A board, its folder, a name for a new folder, or anything that ``import_board`` reads.
        lang: ``"en"`` or ``"de"``.
        picture: A photo or plan to trace.

    Returns:
        A widget. Its ``board`` is the board as it is now.

    Raises:
        KqError: An argument cannot be used. Later faults are shown in the editor.

    >>> kreuz.edit(kreuz.load_board()).board
    <Board Deutschland: 58 stations, 105 lines, 644 squares>
    """
    from .workbench import Workbench

    workbench = Workbench(lang)
    workbench.edit(board, picture)
    return workbench


def explore(
    board: Board | str | os.PathLike[str] | None = None, train: Train | str | None = None, lang: str = "en"
) -> "Workbench":
    """The route explorer, to be shown as a cell's last line.

    It compares the routes of a journey, shows the turns to go from every square, scores a route of your own,
    shows what closing or adding lines would change, and ranks the duty cards and the lines.

    Args:
        board: A board, or its folder; by default Germany.
        train: The journey to open on, from ``board.train``, or just a kind of train such as ``"freight"``.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget.

    Raises:
        KqError: An argument cannot be used. Later faults are shown in the explorer.

    >>> kreuz.explore(train="freight")
    <Route explorer: Freight München – Fulda – Erfurt – Berlin>
    """
    from .workbench import Workbench

    workbench = Workbench(lang)
    workbench.explore(opening(as_board(board), train))
    return workbench
