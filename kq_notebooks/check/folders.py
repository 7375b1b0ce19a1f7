"""Handing a folder to each game's own loader, and keeping all that they object to."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from ..ale.files import components as ale
from ..api import Match
from ..core.checks import file_path, language
from ..core.errors import BadFile, KqError
from ..core.text import Text
from ..files.disk import entries, find_sheet, sheets_below
from ..files.faults import Faults, Faulty, gathered
from ..files.sheets import Row, read_sheet, stored_sheet
from ..kairo.files import cards as kairo
from ..kreuz.files import components as kreuz
from .spelling import slips

_TWO_PLAYERS = ("A", "B")
_ALE_ROWS: Mapping[str, Callable[[Row, int], object]] = {
    "numbers": lambda row, _: ale._numbers([row]),
    "track": lambda row, _: ale._space(row),
    "sheds": lambda row, _: ale._shed(row),
    "exchange": lambda row, _: ale._exchange(row),
    "road": ale._place,
}


def faults(folder: str | os.PathLike[str], lang: str = "en") -> list[str]:
    """What ``kq check`` finds wrong with a board, with Kairo cards or with Heaven & Ale numbers."""
    lang = language(lang)
    return [fault.say(lang) for fault in examine(folder)[1]]


def examine(folder: object) -> tuple[list[Text], list[Text]]:
    """A line on each game's tables that are sound, and the faults of the others."""
    path = file_path(folder, "folder")
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise BadFile(Text("check.no_folder", path=path))
    sound: list[Text] = []
    found: list[Text] = []
    for check, place in _checks(path):
        try:
            with gathered() as noted:
                summary = check(place, noted)
            sound.append(summary)
        except Faulty as error:
            found += sorted(error.faults, key=_file_and_row)
    if not sound and not found:
        seen = [entry.name for entry in entries(path)[:10]]
        raise BadFile(Text("check.no_tables", path=path, seen=seen or Text("check.nothing")))
    return sound, found


def _checks(folder: Path) -> Iterator[tuple[Callable[[Path, Faults], Text], Path]]:
    def files(*tables: str) -> list[Path]:
        return sheets_below(folder, *tables, levels=0)

    if files(*kreuz.LAYOUTS):
        yield _board, folder
    if named := files("cards"):
        yield _cards, folder
    yield from ((_cards, file) for file in files("cards*") if file not in named)
    if files(*ale.COLUMNS):
        yield _numbers, folder


def _file_and_row(fault: Text) -> tuple[int, str, int]:
    """Faults that have no row come last."""
    if isinstance(where := fault.facts.get("where"), Text):
        return 0, str(where.facts["source"]).lower(), int(str(where.facts["row"]))
    return 1, "", 0


def _board(folder: Path, noted: Faults) -> Text:
    with suppress(KqError):  # the loader says why the file cannot be read
        if (lines := find_sheet(folder, "lines")) and not find_sheet(folder, "stations"):
            for slip in slips(read_sheet(lines, *kreuz.LAYOUTS["lines"])):
                noted.note(BadFile(slip))
    board = kreuz.load_board(folder)
    if duties := find_sheet(folder, "duties"):
        with Row(duties.name, None, {}).blamed():
            Match("kreuz", _TWO_PLAYERS, board=board)
    cards = Text("check.own_duties", n=len(board.printed_duties)) if duties else Text("check.made_up_duties")
    squares = sum(section.squares for section in board.sections)
    facts = {"stations": len(board.stations), "lines": len(board.network.lines), "squares": squares}
    return Text("check.board", name=board.name, cards=cards, **facts)


def _cards(place: Path, noted: Faults) -> Text:
    file = find_sheet(place, "cards") or place
    rows = read_sheet(file, kairo.COLUMNS)
    for row in rows[: kairo.MAX_CARDS]:
        with noted.noting():
            kairo.from_rows([row])
    if not noted.found:
        with Row(file.name, None, {}).blamed():
            Match("kairo", _TWO_PLAYERS, cards=file)
    return Text("check.cards", source=file.name, n=len(rows))


def _numbers(folder: Path, noted: Faults) -> Text:
    """The loader stops at a fault, so it gets each row alone, and each file alone among ours."""
    ours = ale.load_board()
    tables = ale.to_components(ours)
    sheets = {name: stored_sheet(name, [list(row) for row in tables[name]]) for name in ale.COLUMNS}
    names = []
    for name, columns in ale.COLUMNS.items():
        with noted.noting():
            if file := find_sheet(folder, name):
                names.append(file.name)
                rows = read_sheet(file, columns)
                for number, row in enumerate(rows):
                    with noted.noting():
                        _ALE_ROWS[name](row, number)
                ale._board(sheets | {name: rows}, ours.numbers._asdict())
    return Text("check.numbers", sources=names)
