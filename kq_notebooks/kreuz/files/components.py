"""Reading and checking boards, from a folder or from the tables inside a saved game."""

import difflib
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...core.checks import file_path, fold, one_of
from ...core.errors import BadArgument, BadFile
from ...core.text import Text, catalogue
from ...files.backgrounds import Outline, as_outline, read_outline
from ...files.disk import entries, shipped
from ...files.folders import Folder, sets_at
from ...files.game import Json, entry
from ...files.headers import Schema
from ...files.rows import Check, Faults, Row, gathered, note_unused, stored_sheet
from ...files.tables import read_table
from ...files.warnings import warning
from ...files.workbooks import is_workbook
from ..rules.board import MAX_STOPS, Background, Board, Point
from ..rules.network import Colour, Section
from ..rules.pieces import GWB_POINTS, Duty, Effect, Event, Kind, Train
from . import scenery
from .scenery import (
    bend_rows,
    point_cells,
    point_columns,
    point_in,
    read_background,
    read_bends,
    restored_background,
    stored_background,
)
from .warnings import NUMBERING, note_double_routes, note_swapped, slips

MAX_STATIONS = 2_000
MAX_SQUARES = 50_000
MAX_EVENTS = 1_000
MAX_EVENT_POINTS = 6
TOO_LARGE = Text("kreuz.bad.too_large", stations=MAX_STATIONS, squares=MAX_SQUARES)

LINES = Schema(
    "lines",
    (("from", "to", "colour", "squares"),),
    optional=(NUMBERING,),
    mistaken=("Strecken", "Linien", "Verbindungen", "routes"),
    required=True,
)
DUTIES = Schema(
    "duties",
    (("card", "train", "from", "via", "to"),),
    optional=("via",),
    mistaken=("duty", "duty cards", "Aufgaben", "Aufgabenkarten", "Aufträge"),
)
EVENTS = Schema(
    "events",
    (("count", "effect", "points"),),
    optional=("points", "text", "text_en", "text_de"),
    mistaken=("Ereignisse", "Ereigniskarten", "event cards"),
)
TABLES = (
    LINES,
    Schema(
        "stations",
        (("name", "lat", "lon"), ("name", "x", "y")),
        mistaken=("Bahnhöfe", "Haltestellen", "Städte", "Orte", "cities"),
    ),
    DUTIES,
    EVENTS,
    Schema(
        "bends", (("from", "to", "lat", "lon"), ("from", "to", "x", "y")), mistaken=("Kurven", "Kurvenpunkte")
    ),
    Schema("background", (("picture", *scenery.SIDES, "shown"),), mistaken=("Hintergrund",)),
)
LAYOUTS = {table.name: table.layouts for table in TABLES}

_BETWEEN = re.compile(r"(?i)(\s*[,;/+&→–]\s*(?:(?:und|and|dann|then) )*| (?:(?:und|and|dann|then|-) )+)")


def load_board(folder: str | os.PathLike[str] | None = None) -> Board:
    """The board of Germany, or your own.

    Args:
        folder: Yours. It needs only ``lines.csv`` or ``lines.xlsx``, with the columns from, to, colour and
            squares. It may also have tables of ``stations``, ``duties`` and ``events``: see docs/boards.md.
            One workbook, with a worksheet named after each table, will do in place of the folder.

    Returns:
        The board. As a cell's last line it shows its map.

    Raises:
        KqError: The folder is missing, or its tables have faults. The message gives each with its row.

    Warns:
        UserWarning: The board loads, but perhaps not as you meant it. A file may be misnamed, for example.

    >>> kreuz.load_board()
    <Board Deutschland: 58 stations, 105 lines, 644 squares>
    """
    path = shipped("board_data") / "kreuz" if folder is None else file_path(folder, "folder")
    if not os.path.isdir(path) and not is_workbook(path):  # noqa: PTH112 (Path.is_dir raises on long names)
        raise BadFile(Text("kreuz.bad.folder", path=path))
    with warning():
        tables = Folder(path, TABLES)
        return read_board("Deutschland" if folder is None else tables.name, tables, {})


def read_board(name: str, folder: Folder, sheets: dict[str, list[Row]]) -> Board:
    """Read a folder's board.

    Its rows are put into ``sheets``, for a caller who wants them even if they are faulty.
    """
    outline: Outline = ()
    background = None
    with gathered() as faults:
        for table in TABLES:
            with faults.noting():
                sheets[table.name] = folder.read(table)
                if table.required and not sheets[table.name]:
                    raise folder.lacking(Text("kreuz.bad.no_lines", path=folder.path))
        for file in entries(folder.path):
            if file.name.lower() == "outline.geojson":
                with faults.noting():
                    outline = read_outline(file)
        if rows := sheets.get("background"):
            with faults.noting():
                beside = folder.path.parent if is_workbook(folder.path) else folder.path
                background = read_background(rows, beside)
        return build_board(name, sheets, outline, background)


def as_board(given: object) -> Board:
    """The board for a ``board`` argument, which is a board, a folder, or None for Germany."""
    if isinstance(given, Board):
        return given
    return load_board(None if given is None else file_path(given, "board"))


def is_germany(board: Board) -> bool:
    """Whether a board has the lines and the event cards of the one that we ship."""
    ours = load_board()
    return (board.sections, board.events) == (ours.sections, ours.events)


def germanys_short_game(board: Board) -> tuple[Duty, ...]:
    return _duties_in(shipped("board_data") / "kreuz" / "short_game.csv", board)


def first_germany() -> Board:
    """Germany with the duty cards of the first release, whose rooms did not store them with their games."""
    board = load_board()
    return replace(board, printed_duties=_duties_in(Path(__file__).with_name("first_duties.csv"), board))


def _duties_in(file: Path, board: Board) -> tuple[Duty, ...]:
    with gathered() as faults:
        return read_duties(read_table(file, DUTIES), board, faults)


def build_board(
    name: str, sheets: Mapping[str, list[Row]], outline: Outline, background: Background | None = None
) -> Board:
    """Make a board of its tables.

    The error names every fault, so each step reads on with stand-ins for what is faulty.
    """
    lines, stations = sheets.get("lines", []), sheets.get("stations", [])
    geographic = bool(stations) and {"lat", "lon"} <= set(stations[0].headings or stations[0].cells)
    with gathered() as faults:
        positions = _positions(stations, geographic, faults)
        sections = _sections(lines, list(filter(None, positions)), faults)
        events = _events(sheets.get("events") or _standard_events(), faults)
        board = Board(name, sections, events, geographic=geographic, outline=outline, background=background)
        if lines and len(sections) == len(lines):  # else a missing line would cause faults that are none
            _check_connected(board, lines, faults)
            if not faults.found:
                note_double_routes(lines, sections)
            placed = tuple(
                (station, positions[station]) for station in board.stations if station in positions
            )
            board = replace(board, positions=placed)
            board = replace(
                board,
                printed_duties=read_duties(sheets.get("duties", []), board, faults),
                bends=read_bends(sheets.get("bends", []), board, faults),
            )
    return board


def to_components(board: Board) -> Json:
    """The board as its sheets, each a header and rows. Only a background that is shown is among them."""
    stations = [(name, *point_cells(board, point)) for name, point in board.positions]
    components: Json = {
        "name": board.name,
        "lines": [LAYOUTS["lines"][0], *board.sections],
        "stations": [("name", *point_columns(board)), *stations],
        "duties": duty_rows(board.printed_duties),
        "events": [(*LAYOUTS["events"][0], "text_en", "text_de"), *((1, *event) for event in board.events)],
        "outline": list(board.outline),
    }
    if board.bends:
        components["bends"] = bend_rows(board)
    if board.background and board.background.shown:
        components["background"] = stored_background(board.background)
    return components


def duty_rows(duties: Iterable[Duty]) -> list[tuple[str, ...]]:
    journeys = ((duty.card, *train) for duty in duties for train in duty.trains)
    rows = [(card, kind, at.ahead, ">".join(stops[:-1]), stops[-1]) for card, kind, at, stops in journeys]
    return [tuple(LAYOUTS["duties"][0]), *rows]


def from_components(components: Json) -> Board:
    """The board inside a saved game."""
    names = ["lines", "stations", "duties", "events", *(components.keys() & {"bends"})]
    sheets = {
        name: [replace(row, is_saved=True) for row in stored_sheet(name, entry(components, name, list))]
        for name in names
    }
    if empty := [name for name in ("lines", "duties", "events") if not sheets[name]]:
        raise BadFile(Text("core.sheet.no_rows", source=empty[0]))
    outline = as_outline(entry(components, "outline", list), "outline")
    picture = (
        restored_background(entry(components, "background", dict)) if "background" in components else None
    )
    return build_board(entry(components, "name", str), sheets, outline, picture)


def checked_name(name: str) -> str:
    """Return a station's name, or refuse it if it has a sign that means something in a move."""
    if ">" in name or ":" in name:
        raise BadArgument(Text("kreuz.bad.station_name", given=name))
    return name


def _word(row: Row, column: str, what: str) -> str:
    """Read a colour or an effect, in English or German."""
    return row.word(column, catalogue("kreuz", "de")["sheet"][column], Text(what))


def _positions(rows: list[Row], geographic: bool, faults: Faults) -> dict[str, Point]:
    if len(rows) > MAX_STATIONS:
        raise BadFile(rows[MAX_STATIONS].fault(TOO_LARGE))
    positions: dict[str, Point] = {}
    seen: dict[object, Row] = {}
    points: list[tuple[Row, Point]] = []
    for row in rows:
        with faults.at(row):
            positions.setdefault(row.cells.get("name", ""), (0, 0))
            name = checked_name(row.text("name"))
            x, y = point_in(row, geographic, name)
            if earlier := seen.get(fold(name)) or seen.get((x, y)):
                facts = {"other": earlier.text("name"), "where": earlier.where}
                raise BadArgument(Text("kreuz.bad.station_twice", station=name, **facts))
            positions[name] = x, y
            seen[fold(name)] = seen[x, y] = row
            points.append((row, (x, y)))
    if geographic:
        note_swapped(points, [point for _, point in points])
    return positions


def _sections(rows: list[Row], listed: list[str], faults: Faults) -> tuple[Section, ...]:
    spelling = {fold(name): name for name in listed}

    def station(row: Row, column: str) -> str:
        name = ""
        with faults.at(row):
            name = row.text(column)
            if listed and fold(name) not in spelling:
                misspelt = name
                name = next(iter(difflib.get_close_matches(name, listed, n=1)), name)  # to read on with
                one_of(misspelt, listed, Text("kreuz.what.listed_station"))
            checked_name(name)
        return name and spelling.setdefault(fold(name), name)

    sections: list[Section] = []
    first_row: dict[frozenset[str], Row] = {}
    total = 0
    for row in rows:
        start, end = station(row, "from"), station(row, "to")
        colour, squares = Colour.GREEN, 1
        with faults.at(row):
            colour = Colour(_word(row, "colour", "kreuz.what.line_colour"))
        with faults.at(row):
            squares = row.whole("squares", 1, MAX_SQUARES)
        total += squares
        if total > MAX_SQUARES or len(spelling) > MAX_STATIONS:
            raise BadFile(row.fault(TOO_LARGE))
        if start and end:
            earlier = first_row.setdefault(frozenset((start, end)), row)
            if start == end:
                faults.add(row, Text("kreuz.bad.loop", station=start))
            elif earlier is not row and sections[-1][:2] != (start, end):
                faults.add(row, Text("kreuz.bad.line_twice", start=start, end=end, row=earlier.number))
            sections.append(Section(start, end, colour, squares))
    return tuple(sections)


def _check_connected(board: Board, rows: list[Row], faults: Faults) -> None:
    """Report each part of the network but the largest, at its first row."""
    parts: list[tuple[list[str], Row]] = []
    reached: set[str] = set()
    for section, row in zip(board.sections, rows, strict=True):
        if section.start not in reached:
            parts.append((list(board.network.distances(section.start)), row))
            reached.update(parts[-1][0])
    (largest, _), *others = sorted(parts, key=lambda part: -len(part[0]))
    for stations, row in others:
        faults.add(row, Text("kreuz.bad.two_parts", apart=stations[:5], rest=largest[0]))


def _standard_events() -> list[Row]:
    return read_table(shipped("board_data") / "kreuz" / "events.csv", EVENTS)


def _events(rows: list[Row], faults: Faults) -> tuple[Event, ...]:
    events: list[Event] = []
    by_effect: dict[Effect, list[Row]] = {effect: [] for effect in Effect}
    for row in rows:
        with faults.at(row):
            effect = Effect(_word(row, "effect", "kreuz.what.effect"))
            points = row.whole("points", 1, MAX_EVENT_POINTS) if effect in (Effect.LOSE, Effect.GAIN) else 0
            texts = (row.optional(column) or row.optional("text") for column in ("text_en", "text_de"))
            events += [Event(effect, points, *texts)] * row.whole("count", 1, MAX_EVENTS)
            by_effect[effect].append(row)
        if len(events) > MAX_EVENTS:
            raise BadFile(row.fault(Text("kreuz.bad.many_events", most=MAX_EVENTS)))
    not_one_turn = [row for row in by_effect[Effect.MISS] if row.cells.get("points") != "1"]
    note_unused(not_one_turn, "points", Text("kreuz.notes.one_turn"))
    note_unused(by_effect[Effect.GWB], "points", Text("kreuz.notes.gwb", points=GWB_POINTS))
    return tuple(events)


def read_duties(rows: list[Row], board: Board, faults: Faults) -> tuple[Duty, ...]:
    """The duty cards of a table that has a row for each train.

    All cards must have the same kinds of train.
    """
    cards: dict[str, dict[Kind, Train | None]] = {}
    first_row: dict[str, Row] = {}
    unread: set[str | None] = set()
    known = {fold(station) for station in board.stations}
    for row in rows:
        kind = train = None
        with faults.at(row):
            card, kind = row.text("card"), Kind.named(row.text("train"))
        with faults.at(row):
            via = _via(row.optional("via"), known)
            origin = board.network.station(row.text("from"))
            train = board.train(kind or Kind.EXPRESS, origin, [*via, row.text("to")])
        if kind is None:
            unread.add(row.cells.get("card"))
            continue
        first_row.setdefault(card, row)
        if kind in cards.setdefault(card, {}):
            unread.add(card)
            faults.add(row, Text("kreuz.bad.train_twice", card=card, train=kind.word))
        cards[card].setdefault(kind, train)
    kinds = [kind for kind in Kind if any(kind in trains for trains in cards.values())]
    for card, trains in cards.items():
        if card not in unread and (lacking := [kind for kind in kinds if kind not in trains]):
            faults.add(first_row[card], Text("kreuz.bad.train_missing", card=card, train=lacking[0].word))
    return tuple(Duty(card, tuple(filter(None, map(trains.get, kinds)))) for card, trains in cards.items())


def _via(cell: str, known: set[str]) -> list[str]:
    """The stations in "B>C", "B, C" or "B und C". A name may itself contain a comma or "und"."""
    stations = []
    for piece in cell.split(">"):
        parts = _BETWEEN.split(piece.strip(), 4 * MAX_STOPS)  # what is between names stands at the odd places
        while parts:
            longest_first = range(len(parts), 0, -2)
            end = next((end for end in longest_first if fold("".join(parts[:end])) in known), 1)
            stations.append("".join(parts[:end]))
            del parts[: end + 1]
    return [name for name in stations if fold(name) in known or name.strip("-—")]


def checks(path: Path, start: Callable[..., object]) -> list[Check]:
    """For ``kq check``. ``start`` sets a game up, and so finds out whether there are duty cards for two."""
    return [partial(_check_board, found, start) for found in sets_at(path, TABLES)]


def _check_board(path: Path, start: Callable[..., object]) -> Text:
    folder, sheets = Folder(path, TABLES), dict[str, list[Row]]()
    with gathered() as faults:
        with faults.noting():
            board = read_board(folder.name, folder, sheets)
        for slip in slips(sheets.get("lines", [])) if sheets.get("stations") == [] else ():
            faults.note(BadFile(slip))
    cards = Text("kreuz.check.made_up_duties")
    if duties := sheets["duties"]:
        with Row(duties[0].source, None, {}).blamed():
            start(2, board=board)
        cards = Text("kreuz.check.own_duties", n=len(board.printed_duties))
    squares = sum(section.squares for section in board.sections)
    facts = {"stations": len(board.stations), "lines": len(board.network.lines), "squares": squares}
    return Text("kreuz.check.board", name=board.name, cards=cards, **facts)
