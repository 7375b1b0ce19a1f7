"""A board as the tables of a folder."""

import json
import os
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import count, groupby, pairwise
from pathlib import Path

from ...core.checks import file_path, instance, language
from ...core.errors import BadFile
from ...core.text import Text
from ...files.backgrounds import MAX_MEGABYTES
from ...files.disk import entries, read_bytes, sheets_below, within_limit
from ...files.exports import FORMULA_SIGNS, Cell, Sheet
from ...files.folders import books_in
from ...files.writing import make_folder, remove, write_bytes
from ..rules.board import Board
from .components import LAYOUTS, TABLES, to_components
from .scenery import bend_rows
from .warnings import NUMBERING

REPLACED = ".replaced"
_PICTURE, _OUTLINE = "background.jpg", "outline.geojson"


def save_board(
    board: Board, folder: str | os.PathLike[str], overwrite: bool = False, lang: str = "en"
) -> None:
    """Write a board as the tables that ``load_board`` reads and a spreadsheet opens.

    Args:
        board: From ``kreuz.load_board``, ``kreuz.import_board`` or ``kreuz.from_graph``.
        folder: It is made if need be, and its name becomes the board's.
        overwrite: Whether to replace a board that is there. Its files then move to ``.replaced`` within.
        lang: ``"de"`` writes semicolons and decimal commas, as a German spreadsheet expects.

    Raises:
        KqError: The folder holds a board already, or cannot be written.

    >>> kreuz.save_board(kreuz.load_board(), "my_germany")
    >>> kreuz.load_board("my_germany")
    <Board my_germany: 58 stations, 105 lines, 644 squares>
    """
    path, files = file_path(folder, "folder"), _files(instance(board, Board, "board"), language(lang))
    old = board_files(path)
    if old and not instance(overwrite, bool, "overwrite"):
        raise BadFile(Text("kreuz.saving.taken", path=path, files=[file.name for file in old]))
    make_folder(path)
    _keep(old, path)
    for name, data in files.items():
        write_bytes(path / name, data)
    for file in old:
        if not any(file.samefile(path / name) for name in files):
            remove(file)


def board_files(folder: Path) -> list[Path]:
    """The files that saving a board in this folder would replace. A workbook counts as a whole."""
    books = [book for book in books_in(folder, TABLES) if book != folder]
    others = [file for file in entries(folder) if file.name.lower() in (_PICTURE, _OUTLINE)]
    tables = sheets_below(folder, *LAYOUTS, levels=0) + (books if len(books) == 1 else [])
    return list(dict.fromkeys(tables + others))


def _keep(files: list[Path], folder: Path) -> None:
    """Copy files that are about to be replaced into a new numbered folder."""
    kept = next(each for n in count(1) if not os.path.exists(each := folder / REPLACED / str(n)))  # noqa: PTH110
    for file in files:
        make_folder(kept)
        write_bytes(kept / file.name, read_bytes(file, MAX_MEGABYTES))


def _files(board: Board, lang: str) -> dict[str, bytes]:
    """The content of each file. The lines come last, so that a new folder is no board before it is whole."""
    stored, files = to_components(board), {}
    events = [(len(list(same)), *event) for event, same in groupby(board.events)]
    tables = {
        "stations": stored["stations"],
        "bends": bend_rows(board),
        "duties": stored["duties"],
        "events": [stored["events"][0], *events],
    }
    if board.outline:
        shape = {"type": "MultiPolygon", "coordinates": [[ring] for ring in board.outline]}
        files[_OUTLINE] = within_limit(json.dumps(shape).encode())
    if picture := board.background:
        files[_PICTURE] = picture.jpeg
        tables["background"] = [
            *LAYOUTS["background"],
            (_PICTURE, *picture.box, "yes" if picture.shown else "no"),
        ]
    tables["lines"] = _line_rows(board)
    return files | {f"{name}.csv": _csv(rows, lang) for name, rows in tables.items() if len(rows) > 1}


def _line_rows(board: Board) -> list[Sequence[object]]:
    """The table of lines. Equal successive sections are numbered, to show that they are no double route."""
    header = LAYOUTS["lines"][0]
    if not any(first == second for first, second in pairwise(board.sections)):
        return [header, *board.sections]
    lines = (line for _, line in groupby(board.sections, key=lambda section: section[:2]))
    return [(*header, NUMBERING), *((*section, n) for line in lines for n, section in enumerate(line, 1))]


def _csv(table: Iterable[Sequence[object]], lang: str) -> bytes:
    header, *rows = ([_cell(value) for value in row] for row in table)
    return Sheet(header, rows).csv(lang)


def _cell(value: object) -> Cell:
    if isinstance(value, float):
        exact = Decimal(repr(float(value))).normalize()
        looks_like_thousands = exact.as_tuple().exponent == -3
        return exact.quantize(Decimal("0.0001")) if looks_like_thousands else exact
    # The word joiner keeps a name from being a formula. Unlike an apostrophe, it is dropped on reading.
    return f"\u2060{value}" if str(value).startswith(FORMULA_SIGNS) else str(value)
