"""``kq check``: all that is wrong with a folder of one's own tables. Each game brings its own checks."""

import os
from pathlib import Path
from typing import NamedTuple

from ..core.checks import file_path, language
from ..core.errors import BadFile
from ..core.text import Text, joined
from ..files.disk import entries
from ..files.folders import misnamed, renaming
from ..files.rows import FaultyTables, gathered
from ..files.warnings import collected
from ..files.workbooks import is_workbook
from ..games import GAMES

__all__ = ["faults"]


class Findings(NamedTuple):
    sound: list[Text]
    """A line on each set of tables that has no fault."""
    faults: list[Text]
    notes: list[Text]


def faults(folder: str | os.PathLike[str], lang: str = "en") -> list[str]:
    """All that ``kq check`` finds wrong with your own board, cards or numbers.

    Args:
        folder: The one that holds ``lines.csv``, ``cards.csv``, ``numbers.csv`` or the like; or a workbook.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A line for each fault, by file and row. The list is empty if the tables are sound. Notes are
        no faults: they come as warnings when the tables are loaded.

    Raises:
        KqError: There is no such folder, or it holds no table of any game.

    >>> from pathlib import Path
    >>> from kq_notebooks.check import faults
    >>> _ = Path("lines.csv").write_text("from,to,colour,squares\\nUlm,Bonn,gren,5", encoding="utf-8")
    >>> faults(".")
    ['lines.csv, row 2: There is no ... "gren". Did you mean "green"?']
    """
    lang = language(lang)
    return [fault.say(lang) for fault in examine(folder).faults]


def examine(folder: object) -> Findings:
    """Run every game's checks on a folder or a workbook."""
    path = file_path(folder, "folder")
    if not os.path.isdir(path) and not is_workbook(path):  # noqa: PTH112 (Path.is_dir raises on long names)
        raise BadFile(Text("check.no_folder", path=path))
    checks = [check for contents in GAMES.values() for check in contents.checks(path)]
    if not checks:
        raise BadFile(_no_tables(path))
    findings = Findings([], [], [])
    for check in checks:
        with collected() as notes:
            try:
                with gathered():
                    findings.sound.append(check())
            except FaultyTables as error:
                findings.faults.extend(sorted(error.faults, key=_file_and_row))
        findings.notes.extend(sorted(notes, key=_file_and_row))
    return findings


def _no_tables(path: Path) -> Text:
    if is_workbook(path):
        return Text("check.no_worksheet", path=path)
    seen = [entry.name for entry in entries(path)[:10]]
    hints = [
        renaming(file, table)
        for contents in GAMES.values()
        for table in contents.tables
        for file in misnamed(path, contents.tables, table)
    ]
    return joined([Text("check.no_tables", path=path, seen=seen or Text("check.nothing")), *hints[:10]])


def _file_and_row(fault: Text) -> tuple[int, str, int]:
    """The key that sorts faults by file and row. Those without a row come last."""
    if isinstance(where := fault.facts.get("where"), Text):
        return 0, str(where.facts["source"]).lower(), int(str(where.facts["row"]))
    return 1, "", 0
