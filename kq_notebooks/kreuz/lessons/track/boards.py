"""Small boards that are typed into a notebook."""

from collections.abc import Iterable

from ....core.checks import sequence
from ....core.errors import BadArgument, BadFile
from ....core.sheets import Row
from ....core.text import Text
from ...board import Board
from ...components import LAYOUTS, build_board


def board_from(rows: Iterable[tuple[str, str, str, int]]) -> Board:
    """A board from the rows of a ``lines.csv``: from, to, colour and squares. It has the standard events."""
    columns, lines = LAYOUTS["lines"][0], []
    for number, row in enumerate(sequence(rows, "rows"), 1):
        cells = [" ".join(str("" if cell is None else cell).split()) for cell in sequence(row, "row")]
        lines.append(Row("rows", number, dict(zip(columns, cells, strict=False))))
        if len(cells) != len(columns):
            with lines[-1].blamed():
                raise BadArgument(Text("kreuz/lessons/track.bad_row", n=len(cells)))
    if not lines:
        raise BadFile(Text("kreuz/lessons/track.no_rows"))
    return build_board("from rows", {"lines": lines}, ())
