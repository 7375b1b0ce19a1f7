"""Reading and checking the printed numbers, from a folder or from the tables inside a saved game."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ...core.checks import file_path, fold, one_of
from ...core.errors import BadArgument, BadFile
from ...core.text import Text, catalogue
from ...files.disk import shipped
from ...files.folders import Folder, sets_at
from ...files.game import Json, entry
from ...files.headers import Schema
from ...files.rows import Check, Row, gathered, note_unused, read_each, stored_sheet
from ...files.tables import read_table
from ...files.warnings import warning
from ..rules.board import Board, Exchange, Numbers, Place, ShedType, Space
from ..rules.pieces import PATTERNS, RING

COLUMNS = {
    "numbers": ("name", "value"),
    "track": ("space", "kind", "price", "letters", "second_disc"),
    "sheds": ("type", "least_sum", "brewmaster"),
    "exchange": ("brewmaster", "rate", "multiplier"),
    "road": ("place", "kind", "cart_points", "keg_points"),
}
_GERMAN = {
    "numbers": ("Zahlen", "Werte"),
    "track": ("Rundkurs", "Laufbahn", "Felder"),
    "sheds": ("Scheunen",),
    "exchange": ("Umtausch", "Tausch", "Kurse"),
    "road": ("Straße", "Weg"),
}
TABLES = tuple(Schema(name, (columns,), mistaken=_GERMAN[name]) for name, columns in COLUMNS.items())
INNS = 3
_ROW_COUNTS = {
    "track": range(RING - 1, RING),
    "sheds": range(len(PATTERNS), len(PATTERNS) + 1),
    "exchange": range(1, 31),
    "road": range(INNS + 1, 17),
}
_FIRST_NUMBER = {"track": 1, "sheds": 0, "road": 0}
"""The tables whose first column counts their rows."""
_RISING = {"sheds": ("least_sum", 0), "exchange": ("brewmaster", -15)}
"""The columns that must rise from row to row, and the least that each may begin with."""
_MOST = 99
_LIMITS = {
    **{name: (1, 10) for name in Numbers._fields if name.startswith("rounds_") or name.endswith("_copies")},
    **{name: (-15, 10) for name in Numbers._fields if name.startswith("start_")},
    **dict.fromkeys(
        ("sun_factor", "ducats_a_step", "short_drive", "long_drive", "goal_same_sheds"), (1, _MOST)
    ),
    **dict.fromkeys(("kegs", "hay"), (4, _MOST)),
    "track_end": (10, 25),
    "die_faces": (1, 12),
    "free_places": (2, 5),
}


def load_board(folder: str | os.PathLike[str] | None = None) -> Board:
    """The numbers that are printed on the boards, cards and tiles, for any ``board=``.

    Args:
        folder: Your corrections, in any of ``numbers.csv``, ``track.csv``, ``sheds.csv``, ``exchange.csv``
            and ``road.csv``, or their ``.xlsx``. A file that it lacks, or a row of ``numbers.csv``, is ours.
            One workbook, with worksheets of these names, will do in place of the folder.

    Returns:
        A board, which draws itself in a cell.

    Raises:
        KqError: The folder has none of these files, or one is faulty. The message names its row.

    Warns:
        UserWarning: The numbers load, but perhaps not as you meant them. A file may be misnamed, for example.

    >>> from pathlib import Path
    >>> _ = Path("numbers.csv").write_text("name,value\\nducats,30", encoding="utf-8")
    >>> kq.Match("ale", board=ale.load_board(".")).state.players[0].ducats
    30
    """
    if folder is None:
        return corrected({})
    with warning():
        return _read_folder(file_path(folder, "folder"))[0]


def _read_folder(path: Path) -> tuple[Board, list[str]]:
    """The corrected board, and the files that have corrected it. One error names all faults."""
    folder, own = Folder(path, TABLES), {}
    with gathered() as faults:
        for table in TABLES:
            with faults.noting():
                if rows := folder.read(table):
                    own[table.name] = rows
        if not own and not faults.found:
            files = [f"{name}.csv" for name in COLUMNS]
            raise folder.lacking(Text("ale.bad.no_files", path=folder.path, files=files))
        return corrected(own), [rows[0].source for rows in own.values()]


def corrected(theirs: Mapping[str, Sequence[Row]]) -> Board:
    """Our board, with these sheets in place of ours."""
    folder = shipped("board_data") / "ale"
    ours = {table.name: read_table(folder / f"{table.name}.csv", table) for table in TABLES}
    return _board({**ours, **theirs}, ours["numbers"])


def as_board(given: object) -> Board:
    """The board for a ``board`` argument, which is a board, a folder, or None for ours."""
    if isinstance(given, Board):
        return given
    return load_board(None if given is None else file_path(given, "board"))


def to_components(board: Board) -> Json:
    spaces = [
        (space.kind, space.price, space.letters, " ".join(map(str, space.second_disc)))
        for space in board.track[1:]
    ]
    rows: dict[str, Sequence[object]] = {
        "numbers": list(board.numbers._asdict().items()),
        "track": [(number, *space) for number, space in enumerate(spaces, 1)],
        "sheds": [(number, *shed) for number, shed in enumerate(board.sheds)],
        "exchange": list(board.exchanges),
        "road": [(number, *place) for number, place in enumerate(board.road)],
    }
    return {name: [columns, *rows[name]] for name, columns in COLUMNS.items()}


def from_components(components: Json) -> Board:
    return _board({name: stored_sheet(name, entry(components, name, list)) for name in COLUMNS})


def checks(path: Path) -> list[Check]:
    """For ``kq check``."""
    return [partial(_check, found) for found in sets_at(path, TABLES)]


def _check(path: Path) -> Text:
    return Text("ale.check.numbers", sources=_read_folder(path)[1])


def _board(sheets: Mapping[str, Sequence[Row]], defaults: Sequence[Row] = ()) -> Board:
    """The board of these tables. ``defaults`` are rows for the numbers that they lack."""
    readers: list[Callable[[Sequence[Row]], Any]] = [
        partial(_numbers, defaults),
        _track,
        partial(read_each, read=_shed),
        partial(read_each, read=_exchange),
        _road,
    ]
    parts: list[Any] = []
    with gathered() as faults:
        for name, read in zip(COLUMNS, readers, strict=True):
            with faults.noting():
                _check_order(name, sheets[name])
            with faults.noting():
                parts.append(read(sheets[name]))
    return Board(parts[0], *map(tuple, parts[1:]))


def _check_order(name: str, rows: Sequence[Row]) -> None:
    """Check a table as a whole: its numbering, its length, and the column that must rise."""
    if name in _FIRST_NUMBER:
        column = COLUMNS[name][0]
        for number, row in enumerate(rows, _FIRST_NUMBER[name]):
            with row.blamed():
                if (given := row.whole(column, 0, _MOST)) != number:
                    raise BadArgument(Text("ale.bad.order", column=column, due=number, given=given))
    if (counts := _ROW_COUNTS.get(name)) and len(rows) not in counts:
        key = "ale.bad.rows" if len(counts) == 1 else "ale.bad.rows_between"
        source = rows[0].source if rows else name
        raise BadFile(Text(key, source=source, least=counts[0], most=counts[-1], n=len(rows)))
    if name in _RISING:
        column, least = _RISING[name]
        for row in rows:
            with row.blamed():
                least = row.whole(column, least, _MOST) + 1


def _numbers(defaults: Sequence[Row], rows: Sequence[Row]) -> Numbers:
    own: dict[str, int] = {}
    for row, (name, value) in zip(rows, read_each(rows, _number), strict=True):
        if name in own:
            raise BadFile(row.fault(Text("ale.bad.twice", name=name)))
        own[name] = value
    numbers = dict(read_each(defaults, _number)) | own
    if lacking := [name for name in Numbers._fields if name not in numbers]:
        raise BadFile(Text("ale.bad.numbers_lack", names=lacking))
    return Numbers(**numbers)


def _number(row: Row) -> tuple[str, int]:
    name = one_of(row.text("name"), Numbers._fields, Text("ale.what.number"))
    return name, replace(row, cells={name: row.text("value")}).whole(name, *_LIMITS.get(name, (0, _MOST)))


def _track(rows: Sequence[Row]) -> list[Space]:
    spaces = read_each(rows, _space)
    for column, kind, why in (
        ("price", "monk", "price"),
        ("letters", "disc", "disc"),
        ("second_disc", "disc", "disc"),
    ):
        others = [row for row, space in zip(rows, spaces, strict=True) if space.kind != kind]
        note_unused(others, column, Text(f"ale.notes.{why}"))
    return [Space("start"), *spaces]


def _space(row: Row) -> Space:
    kind = row.word("kind", catalogue("ale", "de")["space"], Text("ale.what.space"))
    if kind != "disc":
        return Space(kind, row.whole("price", 0, _MOST) if kind == "monk" else 0)
    letters = "".join(sorted(set(row.text("letters").upper()) - set(" /")))
    counts = fold(row.optional("second_disc")).replace(",", " ").split()
    if not letters or set(letters) - set("ABC"):
        raise BadArgument(Text("ale.bad.letters", given=row.text("letters")))
    if set(counts) - set("234"):
        raise BadArgument(Text("ale.bad.second_disc", given=row.text("second_disc")))
    return Space(kind, 0, letters, tuple(sorted(set(map(int, counts)))))


def _shed(row: Row) -> ShedType:
    most = _MOST if row.whole("type", 0, _MOST) else 0
    return ShedType(row.whole("least_sum", 0, most), row.whole("brewmaster", 0, _MOST))


def _exchange(row: Row) -> Exchange:
    return Exchange(
        row.whole("brewmaster", -_MOST, _MOST), row.whole("rate", 1, _MOST), row.whole("multiplier", 0, _MOST)
    )


def _road(rows: Sequence[Row]) -> list[Place]:
    places = read_each(rows, _place)
    others = [row for row, place in zip(rows, places, strict=True) if place.kind != "inn"]
    if rows and (inns := len(rows) - len(others)) != INNS:
        raise BadFile(Text("ale.bad.inns", source=rows[0].source, n=inns))
    note_unused(others, "keg_points", Text("ale.notes.kegs"))
    return places


def _place(row: Row) -> Place:
    kind = row.word("kind", catalogue("ale", "de")["place"], Text("ale.what.place"))
    if (kind == "monastery") != (row.whole("place", 0, _MOST) == 0):
        raise BadArgument(Text("ale.bad.monastery"))
    keg_points = row.whole("keg_points", 0, _MOST) if kind == "inn" else 0
    return Place(kind, row.whole("cart_points", 0, _MOST), keg_points)
