"""What Kreuz und Quer brings to the classroom: benches, quiz topics, the dice activity and the paper game.

This module has the public functions that make no widget. It loads no drawing code.
"""

import os
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from ...core.checks import file_path, instance, language, sequence
from ...core.errors import BadArgument, BadFile
from ...core.house_rules import as_rules
from ...core.text import Text
from ...files.rows import Row
from ...files.writing import write_new
from ..files.components import LAYOUTS, as_board, build_board
from ..files.components import TABLES as TABLES
from ..rules.board import Board
from ..rules.house_rules import Rules
from ..solver.routes import Ways

_AnyPath = str | os.PathLike[str]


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


def route_map(board: Board, routes: dict[str, list[str]]) -> Ways:
    """A board's map with some routes on it, each as a coloured band with its label.

    Args:
        board: From ``kreuz.load_board``.
        routes: For each short label, all the stations of a route in their order.

    Returns:
        A picture, which shows itself as a cell's last line or through ``page.show``.

    Raises:
        KqError: A route has fewer than two stations, or no line joins two that follow each other.

    >>> from kq_notebooks.kreuz.lessons import route_map
    >>> route_map(kreuz.load_board(), {"A": ["muenchen", "Augsburg", "Ulm"]})
    Ways(...{'A': ('München', 'Augsburg', 'Ulm')})
    """
    network, checked = instance(board, Board, "board").network, {}
    for label, route in instance(routes, dict, "routes").items():
        if not (tracks := [network.track(*ends) for ends in pairwise(sequence(route, "routes[…]"))]):
            raise BadArgument(Text("kreuz.explorer.bad.no_destination"))
        checked[str(label)] = (tracks[0].start, *(track.end for track in tracks))
    return Ways(board, checked)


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
