"""Boards from folders, and to and from the tables inside a saved game."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...core.checks import file_path, fold, one_of
from ...core.errors import BadArgument, BadFile
from ...core.text import Text, catalogue
from ...files.disk import shipped
from ...files.folders import Folder, sets_at
from ...files.game import Json, entry
from ...files.headers import Table
from ...files.rows import Check, Faults, Row, stored_sheet
from ...files.tables import note_unused, read_table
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
TABLES = tuple(Table(name, (columns,), mistaken=_GERMAN[name]) for name, columns in COLUMNS.items())
INNS = 3
_ROAD = range(INNS + 1, 17)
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
        tables = Folder(file_path(folder, "folder"), TABLES)
        own = {table.name: rows for table in TABLES if (rows := tables.read(table))}
        if not own:
            raise no_tables(tables)
        return corrected(own)


def no_tables(folder: Folder) -> BadFile:
    return folder.lacking(
        Text("ale.bad.no_files", path=folder.path, files=[f"{name}.csv" for name in COLUMNS])
    )


def corrected(theirs: Mapping[str, Sequence[Row]]) -> Board:
    """Our board, with these sheets in place of ours."""
    folder = shipped("board_data") / "ale"
    ours = {table.name: read_table(folder / f"{table.name}.csv", table) for table in TABLES}
    return _board({**ours, **theirs}, read_numbers(ours["numbers"]))


def as_board(given: object) -> Board:
    """A ``board`` argument: a board, a folder, or None for ours."""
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
    return _board({name: stored_sheet(name, entry(components, name, list)) for name in COLUMNS}, {})


def _board(sheets: Mapping[str, Sequence[Row]], defaults: Mapping[str, int]) -> Board:
    numbers = {**defaults, **read_numbers(sheets["numbers"])}
    if lacking := [name for name in Numbers._fields if name not in numbers]:
        raise BadFile(Text("ale.bad.numbers_lack", names=lacking))
    track = (Space("start"), *map(read_space, _numbered(sheets, "track", 1, range(RING - 1, RING))))
    sheds = _rising(_numbered(sheets, "sheds", 0, range(len(PATTERNS), len(PATTERNS) + 1)), "least_sum", 0)
    exchanges = _rising(_counted(sheets, "exchange", range(1, 31)), "brewmaster", -15)
    board = Board(
        Numbers(**numbers),
        track,
        tuple(map(read_shed, sheds)),
        tuple(map(read_exchange, exchanges)),
        tuple(read_place(row, n) for n, row in enumerate(_numbered(sheets, "road", 0, _ROAD))),
    )
    if len(board.inns) != INNS:
        raise BadFile(Text("ale.bad.inns", source=sheets["road"][0].source, n=len(board.inns)))
    _note_unused(board, sheets)
    return board


def _note_unused(board: Board, sheets: Mapping[str, Sequence[Row]]) -> None:
    spaces = list(zip(sheets["track"], board.track[1:], strict=True))
    note_unused([row for row, space in spaces if space.kind != "monk"], "price", Text("ale.notes.price"))
    for column in "letters", "second_disc":
        note_unused([row for row, space in spaces if space.kind != "disc"], column, Text("ale.notes.disc"))
    places = zip(sheets["road"], board.road, strict=True)
    note_unused([row for row, place in places if place.kind != "inn"], "keg_points", Text("ale.notes.kegs"))


def read_numbers(rows: Sequence[Row]) -> dict[str, int]:
    numbers: dict[str, int] = {}
    for row in rows:
        with row.blamed():
            name = one_of(row.text("name"), Numbers._fields, Text("ale.what.number"))
            if name in numbers:
                raise BadArgument(Text("ale.bad.twice", name=name))
            named = replace(row, cells={name: row.text("value")})
            numbers[name] = named.whole(name, *_LIMITS.get(name, (0, _MOST)))
    return numbers


def _counted(sheets: Mapping[str, Sequence[Row]], name: str, counts: range) -> Sequence[Row]:
    if len(rows := sheets[name]) not in counts:
        key = "ale.bad.rows" if len(counts) == 1 else "ale.bad.rows_between"
        source = rows[0].source if rows else name
        raise BadFile(Text(key, source=source, least=counts[0], most=counts[-1], n=len(rows)))
    return rows


def _numbered(sheets: Mapping[str, Sequence[Row]], name: str, first: int, counts: range) -> Sequence[Row]:
    """The rows of a sheet whose first column counts upwards."""
    column = COLUMNS[name][0]
    for number, row in enumerate(sheets[name], first):
        with row.blamed():
            if (given := row.whole(column, 0, _MOST)) != number:
                raise BadArgument(Text("ale.bad.order", column=column, due=number, given=given))
    return _counted(sheets, name, counts)


def _rising(rows: Sequence[Row], column: str, least: int) -> Sequence[Row]:
    for row in rows:
        with row.blamed():
            least = row.whole(column, least, _MOST) + 1
    return rows


def read_space(row: Row) -> Space:
    with row.blamed():
        kind = row.word("kind", catalogue("ale", "de")["space"], Text("ale.what.space"))
        if kind == "monk":
            return Space(kind, row.whole("price", 0, _MOST))
        if kind != "disc":
            return Space(kind)
        letters = "".join(sorted(set(row.text("letters").upper()) - set(" /")))
        counts = fold(row.optional("second_disc")).replace(",", " ").split()
        if not letters or set(letters) - set("ABC"):
            raise BadArgument(Text("ale.bad.letters", given=row.text("letters")))
        if set(counts) - set("234"):
            raise BadArgument(Text("ale.bad.second_disc", given=row.text("second_disc")))
        return Space(kind, 0, letters, tuple(sorted(set(map(int, counts)))))


def read_shed(row: Row) -> ShedType:
    with row.blamed():
        most = _MOST if row.whole("type", 0, _MOST) else 0
        return ShedType(row.whole("least_sum", 0, most), row.whole("brewmaster", 0, _MOST))


def read_exchange(row: Row) -> Exchange:
    with row.blamed():
        rate, multiplier = row.whole("rate", 1, _MOST), row.whole("multiplier", 0, _MOST)
        return Exchange(row.whole("brewmaster", -_MOST, _MOST), rate, multiplier)


def read_place(row: Row, number: int) -> Place:
    with row.blamed():
        kind = row.word("kind", catalogue("ale", "de")["place"], Text("ale.what.place"))
        if (kind == "monastery") != (number == 0):
            raise BadArgument(Text("ale.bad.monastery"))
        keg_points = row.whole("keg_points", 0, _MOST) if kind == "inn" else 0
        return Place(kind, row.whole("cart_points", 0, _MOST), keg_points)


_ROW_READERS: Mapping[str, Callable[[Row, int], object]] = {
    "numbers": lambda row, _: read_numbers([row]),
    "track": lambda row, _: read_space(row),
    "sheds": lambda row, _: read_shed(row),
    "exchange": lambda row, _: read_exchange(row),
    "road": read_place,
}


def checks(path: Path) -> Iterator[Check]:
    for found in sets_at(path, TABLES):
        yield partial(_numbers, found)


def _numbers(path: Path, noted: Faults) -> Text:
    """The loader stops at a fault, so it gets each row alone, and each table alone among ours."""
    folder, sources = Folder(path, TABLES), []
    for table in TABLES:
        with noted.noting():
            if rows := folder.read(table):
                sources.append(rows[0].source)
                for number, row in enumerate(rows):
                    with noted.noting():
                        _ROW_READERS[table.name](row, number)
                corrected({table.name: rows})
    if not sources and not noted.found:
        raise no_tables(folder)
    return Text("ale.check.numbers", sources=sources)
