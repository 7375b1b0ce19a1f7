"""``kq check``: all that is wrong with a folder of one's own tables. Each game brings its own checks."""

import os

from ..core.checks import file_path, language
from ..core.errors import BadFile
from ..core.text import Text
from ..files.disk import entries
from ..files.faults import Faulty, gathered
from ..games import GAMES

__all__ = ["faults"]


def faults(folder: str | os.PathLike[str], lang: str = "en") -> list[str]:
    """All that ``kq check`` finds wrong with your own board, cards or numbers.

    Args:
        folder: The one that holds ``lines.csv``, ``cards.csv``, ``numbers.csv`` or the like.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A line for each fault, by file and row. The list is empty if the tables are sound.

    Raises:
        KqError: There is no such folder, or it holds no table of any game.

    >>> from pathlib import Path
    >>> from kq_notebooks.check import faults
    >>> _ = Path("lines.csv").write_text("from,to,colour,squares\\nUlm,Bonn,gren,5", encoding="utf-8")
    >>> faults(".")
    ['lines.csv, row 2: There is no ... "gren". Did you mean "green"?']
    """
    lang = language(lang)
    _, found = examine(folder)
    return [fault.say(lang) for fault in found]


def examine(folder: object) -> tuple[list[Text], list[Text]]:
    """A line on each game's tables that are sound, and the faults of the others."""
    path = file_path(folder, "folder")
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise BadFile(Text("check.no_folder", path=path))
    checks = [check for contents in GAMES.values() for check in contents.checks(path)]
    if not checks:
        seen = [entry.name for entry in entries(path)[:10]]
        raise BadFile(Text("check.no_tables", path=path, seen=seen or Text("check.nothing")))
    sound: list[Text] = []
    found: list[Text] = []
    for check in checks:
        try:
            with gathered() as noted:
                summary = check(noted)
            sound.append(summary)
        except Faulty as error:
            found += sorted(error.faults, key=_file_and_row)
    return sound, found


def _file_and_row(fault: Text) -> tuple[int, str, int]:
    """Faults that have no row come last."""
    if isinstance(where := fault.facts.get("where"), Text):
        return 0, str(where.facts["source"]).lower(), int(str(where.facts["row"]))
    return 1, "", 0
