"""Practice and paper: the quiz, its worksheets, and Kreuz und Quer to print. Drawing loads on first use."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ...core.checks import file_path, language, whole_number
from ...files.writing import write_new
from ...kreuz.files.components import as_board
from ...kreuz.rules.board import Board

if TYPE_CHECKING:
    from .quiz import Quiz

_AnyPath = str | os.PathLike[str]
_Topics = str | Iterable[str] | None


def quiz(
    topics: _Topics = None, seed: int = 0, lang: str = "en", *, board: Board | _AnyPath | None = None
) -> "Quiz":
    """The quiz, to be shown as a cell's last line.

    ``topics`` are any of "distance", "best_move", "price" and "cargo". ``board`` is for Kreuz und Quer.
    """
    from .quiz import Quiz
    from .syllabus import Syllabus

    return Quiz(Syllabus.checked(topics, seed, board), lang)


def worksheets(
    folder: _AnyPath,
    topics: _Topics = None,
    seed: int = 0,
    lang: str = "en",
    *,
    variants: int = 2,
    board: Board | _AnyPath | None = None,
) -> list[Path]:
    """Write an A4 PDF for each variant, and last the answer key. Variant A has the quiz's first questions.

    No file is overwritten: if a name is taken, the new files are numbered.
    """
    from .syllabus import Syllabus
    from .worksheet import VARIANTS, worksheet_files

    home, syllabus = file_path(folder, "folder"), Syllabus.checked(topics, seed, board)
    files = worksheet_files(syllabus, whole_number(variants, "variants", 1, len(VARIANTS)), language(lang))
    return write_new(home, files, reuse_equal=True)


def print_kreuz(path: _AnyPath, board: Board | _AnyPath | None = None, lang: str = "en") -> Path:
    """Write Kreuz und Quer as an A4 PDF: the rules, the board in tiles, the cards and the trains.

    Returns the file's path, which is numbered if the name was taken.
    """
    from ...kreuz.practice.kit import kit

    file = file_path(path, "path")
    if os.path.isdir(file):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        file /= "kreuz-und-quer"
    name = file.name if file.suffix.lower() == ".pdf" else f"{file.name}.pdf"
    return write_new(file.parent, {name: kit(as_board(board), language(lang))}, reuse_equal=True)[0]
