"""What Kreuz und Quer brings to the classroom: benches, quiz topics, the dice activity and the paper game."""

import os
from pathlib import Path

from ...core.checks import file_path, language
from ...core.house_rules import as_rules
from ...files.writing import write_new
from ..files.components import as_board
from ..rules.board import Board
from ..rules.house_rules import Rules

_AnyPath = str | os.PathLike[str]


def print_kreuz(
    path: _AnyPath, board: Board | _AnyPath | None = None, lang: str = "en", *, rules: Rules | None = None
) -> Path:
    """Write Kreuz und Quer as an A4 PDF: the rules, the board in tiles, the cards and the trains.

    Args:
        path: The file, or a folder that exists. No file is overwritten.
        board: Your own board, or its folder. By default Germany.
        lang: ``"en"`` or ``"de"``.
        rules: The house rules, which are printed on the page of rules.

    Returns:
        The file's path, which is numbered if the name was taken.

    Raises:
        KqError: The board would take more than 64 sheets, or the file cannot be written.

    >>> from kq_notebooks.kreuz.lessons import board_from
    >>> board = board_from([("Aue", "Berg", "red", 9), ("Berg", "Celle", "blue", 7)])
    >>> kq.print_kreuz("our_game", board).name
    'our_game.pdf'
    """
    from .paper_game import kit

    file = file_path(path, "path")
    if os.path.isdir(file):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        file /= "kreuz-und-quer"
    name = file.name if file.suffix.lower() == ".pdf" else f"{file.name}.pdf"
    pdf = kit(as_board(board), language(lang), as_rules(Rules, rules))
    return write_new(file.parent, {name: pdf}, reuse_equal=True)[0]
