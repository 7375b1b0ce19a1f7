"""Boards for teaching: small ones that are typed into a notebook, and a teacher's own for the quiz."""

from collections.abc import Iterable
from dataclasses import replace

from ...core.checks import instance, sequence
from ...core.errors import BadArgument, BadFile
from ...core.text import Text
from ...files.rows import Row
from ...screens.topic import QuizBoards
from ..files.components import LAYOUTS, TABLES, as_board, build_board
from ..files.saving import save_board
from ..rules.board import Board


def board_from(rows: Iterable[tuple[str, str, str, int]], events: bool = True) -> Board:
    """A small board, typed in.

    Args:
        rows: Those of a ``lines.csv``: from, to, colour and squares.
        events: Whether it has the standard event cards, or none.

    Returns:
        A board, as ``kreuz.load_board`` gives one.

    Raises:
        KqError: A row is faulty, or the lines fall into separate parts.

    >>> from kq_notebooks.kreuz.lessons import board_from
    >>> board_from([("A", "B", "red", 10), ("B", "C", "green", 4)]).stations
    ('A', 'B', 'C')
    """
    columns, lines = LAYOUTS["lines"][0], []
    for number, row in enumerate(sequence(rows, "rows"), 1):
        cells = [" ".join(str("" if cell is None else cell).split()) for cell in sequence(row, "row")]
        lines.append(Row("rows", number, dict(zip(columns, cells, strict=False))))
        if len(cells) != len(columns):
            with lines[-1].blamed():
                raise BadArgument(Text("kreuz.track.bad_row", n=len(cells)))
    if not lines:
        raise BadFile(Text("kreuz.track.no_rows"))
    board = build_board("from rows", {"lines": lines}, ())
    return board if instance(events, bool, "events") else replace(board, events=())


def _paper_game(board: Board, lang: str) -> bytes:
    from .paper_game import kit

    return kit(board, lang)


QUIZ_BOARDS = QuizBoards(
    label=Text("kreuz.form.board"),
    usual=Text("kreuz.form.germany"),
    tables=TABLES,
    load=as_board,
    save=save_board,
    content=lambda board: [board.sections, board.positions, board.geographic, board.outline],
    paper_game=_paper_game,
    paper_name="kreuz-und-quer",
    paper_title=Text("practice.kit.title"),
)
