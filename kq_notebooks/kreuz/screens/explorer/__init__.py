"""The route explorer. What it finds out is in ``analysis.journeys``."""

import os
from typing import TYPE_CHECKING

from ...analysis.journeys.study import opening
from ...files.components import as_board
from ...rules.board import Board
from ...rules.pieces import Train

if TYPE_CHECKING:
    from .screen import Explorer


def explore(
    board: Board | str | os.PathLike[str] | None = None, train: Train | str | None = None, lang: str = "en"
) -> "Explorer":
    """The route explorer, to be shown as a cell's last line.

    It compares the routes of a journey, shows the turns to go from every square, scores a route of your own,
    lets you close and add lines, and ranks the duty cards.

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
    from .screen import Explorer

    return Explorer(opening(as_board(board), train), lang)
