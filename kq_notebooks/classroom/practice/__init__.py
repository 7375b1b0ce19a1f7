"""The public functions for the quiz and the worksheets. Drawing loads on first use."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ...core.checks import file_path, language, whole_number
from ...core.house_rules import as_rules as as_rules
from ...files.writing import write_new

if TYPE_CHECKING:
    from .screens import Chooser, Quiz

_AnyPath = str | os.PathLike[str]
_Topics = str | Iterable[str] | None


def quiz(
    topics: _Topics = None,
    seed: int | None = None,
    lang: str = "en",
    *,
    board: object = None,
    level: int = 1,
    code: str | None = None,
) -> "Quiz":
    """The quiz, to be shown as a cell's last line. Click an answer, or type its letter.

    Args:
        topics: One or several, which take turns. ``"rules"``, the default, stands for ``"distance"``,
            ``"best_move"``, ``"price"`` and ``"cargo"``; ``"maths"`` for ``"expected_value"``,
            ``"waiting"``, ``"fastest_way"`` and ``"payoff"``. ``"frequency"``, ``"braking"``,
            ``"value_iteration"``, ``"winning"``, ``"remainders"``, ``"lowest_marker"`` and
            ``"traffic"`` are in neither.
        seed: The same seed gives the same questions, in both languages. Without one, they are new each time.
        lang: ``"en"`` or ``"de"``.
        board: Your own board for Kreuz und Quer, or its folder.
        level: 1, 2 or 3, for the topics of the mathematics.
        code: The one on a worksheet, in place of topics, seed and level. If it needs a board of your own
            and none is given, that is looked for in the current folder and below.

    Returns:
        A widget that asks without end, and explains each answer.

    Raises:
        KqError: An argument cannot be used, a code is mistyped or its board is missing, or the board has no
            question with a clear answer.

    >>> kq.quiz("cargo")
    <Quiz, question 1: Cargo>
    """
    from .screens import Quiz
    from .syllabus import Syllabus

    return Quiz(Syllabus.asked_for(topics, seed, board, level, code), lang)


def practice(lang: str = "en") -> "Chooser":
    """The page for choosing topics, level, seed and board, to be shown as a cell's last line.

    It writes worksheets into the folder ``worksheets``, starts the quiz, and opens a worksheet's code.

    Args:
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget.

    Raises:
        KqError: There is no such language.

    >>> kq.practice()
    <Worksheets and quiz>
    """
    from .screens import Chooser

    return Chooser(lang)


def guests_practice(lang: str) -> "Chooser":
    """The same page for a guest of ``kq app``, who cannot print."""
    from .screens import Chooser

    return Chooser(lang, can_print=False)


def worksheets(
    folder: _AnyPath,
    topics: _Topics = None,
    seed: int = 0,
    lang: str = "en",
    *,
    variants: int = 2,
    board: object = None,
    level: int = 1,
    code: str | None = None,
) -> list[Path]:
    """Write worksheets and their answer key as A4 PDFs, with the set's code in their names.

    Args:
        folder: Where they go. No file is overwritten: if a name is taken, the new files are numbered.
        topics: As for ``quiz``.
        seed: Another number gives other questions. Variant A has the first ones of the quiz with this seed.
        lang: ``"en"`` or ``"de"``.
        variants: How many different sheets, up to 26. All ask the same things, with other numbers.
        board: As for ``quiz``.
        level: As for ``quiz``.
        code: As for ``quiz``.

    Returns:
        The path of each variant, and last that of the key.

    Raises:
        KqError: An argument cannot be used, or the folder cannot be written.

    >>> [path.name for path in kq.worksheets("paper", "cargo", variants=1)]
    ['worksheet-C1-0-QZ-A.pdf', 'answers-C1-0-QZ.pdf']
    """
    from .syllabus import Syllabus
    from .worksheet import VARIANTS, worksheet_files

    home, syllabus = file_path(folder, "folder"), Syllabus.asked_for(topics, seed, board, level, code)
    files = worksheet_files(syllabus, whole_number(variants, "variants", 1, len(VARIANTS)), language(lang))
    syllabus.keep_board(home)
    return write_new(home, {name: each.data for name, each in files.items()}, reuse_equal=True)
