"""The route explorer and its terminal commands. Only ``maps``, the pages and ``widget`` draw anything."""

import os
from typing import TYPE_CHECKING

from ....core.checks import language
from ...files.components import as_board
from ...rules.board import Board
from ...rules.pieces import Train

if TYPE_CHECKING:
    from .screen import Explorer


def explore(
    board: Board | str | os.PathLike[str] | None = None, train: Train | str | None = None, lang: str = "en"
) -> "Explorer":
    """The route explorer, to be shown as a cell's last line.

    ``board`` is a board or its folder. ``train`` is the journey to open on, or just a kind of train.
    """
    from ...analysis.journeys.study import opening
    from .screen import Explorer

    return Explorer(opening(as_board(board), train), language(lang))
