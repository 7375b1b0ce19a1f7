"""Boards from folders, and to and from the tables inside a saved game."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from ..core.checks import file_path, fold, one_of
from ..core.errors import BadArgument, BadFile
from ..core.files import shipped
from ..core.game import Json
from ..core.outlines import Outline, as_outline, read_outline
from ..core.saves import entry
from ..core.sheets import Row, read_sheet, stored_sheet
from ..core.text import Text, catalogue
from .board import Board, Point
from .network import Colour, Section
from .pieces import Duty, Effect, Event, Kind, Train

MAX_STATIONS = 2_000
MAX_SQUARES = 50_000
MAX_EVENTS = 1_000
MAX_EVENT_POINTS = 6

LAYOUTS: dict[str, list[tuple[str, ...]]] = {
    "lines": [("from", "to", "colour", "squares")],
    "stations": [("name", "lat", "lon"), ("name", "x", "y")],
    "duties": [("card", "train", "from", "via", "to")],
    "events": [("count", "effect", "points")],
}


def load_board(folder: str | os.PathLike[str] | None = None) -> Board:
    """The board of Germany, or the one in your own folder. Only ``lines.csv`` is needed."""
    germany = shipped("board_data") / "kreuz"
    path = germany if folder is None else file_path(folder, "folder")
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise BadFile(Text("kreuz.bad.folder", path=path))
    files = {"lines.csv": path / "lines.csv", "events.csv": germany / "events.csv"}
    files |= {file.name.lower(): file for file in sorted(path.glob("*"))}
    sheets = {
        sheet: read_sheet(files[f"{sheet}.csv"], *layouts)
        for sheet, layouts in LAYOUTS.items()
        if f"{sheet}.csv" in files
    }
    outline = read_outline(files["outline.geojson"]) if "outline.geojson" in files else ()
    return build_board("Deutschland" if folder is None else path.resolve().name, sheets, outline)


def as_board(given: object) -> Board:
    """A ``board`` argument: a board, a folder, or None for Germany."""
    return (
        given
        if isinstance(given, Board)
        else load_board(None if given is None else file_path(given, "board"))
    )


def build_board(name: str, sheets: Mapping[str, list[Row]], outline: Outline) -> Board:
    stations = sheets.get("stations", [])
    geographic = bool(stations) and {"lat", "lon"} <= set(stations[0].cells)
    positions = _positions(stations, geographic)
    board = Board(name, _sections(sheets["lines"], list(positions)), _events(sheets["events"]))
    first = board.stations[0]
    if apart := [station for station in board.stations if station not in board.network.distances(first)]:
        raise BadFile(Text("kreuz.bad.two_parts", start=first, end=apart[0]))
    return replace(
        board,
        printed_duties=_duties(sheets.get("duties", []), board),
        positions=tuple((station, positions[station]) for station in board.stations if positions),
        geographic=geographic,
        outline=outline,
    )


def to_components(board: Board) -> Json:
    """The board as its sheets, each a header and rows."""
    stations = LAYOUTS["stations"][not board.geographic]
    order = -1 if board.geographic else 1
    return {
        "name": board.name,
        "lines": [LAYOUTS["lines"][0], *board.sections],
        "stations": [stations, *((name, *point[::order]) for name, point in board.positions)],
        "duties": duty_rows(board.printed_duties),
        "events": [(*LAYOUTS["events"][0], "text_en", "text_de"), *((1, *event) for event in board.events)],
        "outline": list(board.outline),
    }


def duty_rows(duties: tuple[Duty, ...]) -> list[tuple[str, ...]]:
    journeys = ((duty.card, *train) for duty in duties for train in duty.trains)
    rows = [(card, kind, at.ahead, ">".join(stops[:-1]), stops[-1]) for card, kind, at, stops in journeys]
    return [LAYOUTS["duties"][0], *rows]


def from_components(components: Json) -> Board:
    sheets = {}
    for sheet in LAYOUTS:
        sheets[sheet] = stored_sheet(sheet, entry(components, sheet, list))
        if not sheets[sheet] and sheet != "stations":
            raise BadFile(Text("core.sheet.no_rows", source=sheet))
    outline = as_outline(entry(components, "outline", list), "outline")
    return build_board(entry(components, "name", str), sheets, outline)


def _station_name(name: str) -> str:
    if ">" in name or ":" in name:
        raise BadArgument(Text("kreuz.bad.station_name", given=name))
    return name


def _word(row: Row, column: str, what: str) -> str:
    """A colour or an effect, in English or German."""
    return row.word(column, catalogue("kreuz", "de")["sheet"][column], Text(what))


def _positions(rows: list[Row], geographic: bool) -> dict[str, Point]:
    positions: dict[str, Point] = {}
    seen: dict[object, int] = {}
    for row in rows:
        with row.blamed():
            name = _station_name(row.text("name"))
            x, y = (row.real("lon"), row.real("lat")) if geographic else (row.real("x"), row.real("y"))
            if abs(x) > (180 if geographic else 1e9) or abs(y) > (90 if geographic else 1e9):
                raise BadArgument(Text("kreuz.bad.off_the_map", station=name))
            if earlier := seen.get(fold(name)) or seen.get((x, y)):
                raise BadArgument(Text("kreuz.bad.station_twice", station=name, row=earlier))
            positions[name] = x, y
            seen[fold(name)] = seen[x, y] = row.number
    return positions


def _sections(rows: list[Row], listed: list[str]) -> tuple[Section, ...]:
    spelling = {fold(name): name for name in listed}

    def station(given: str) -> str:
        if listed and fold(given) not in spelling:
            one_of(given, listed, Text("kreuz.what.listed_station"))
        return spelling.setdefault(fold(given), _station_name(given))

    sections: list[Section] = []
    first_row: dict[frozenset[str], int] = {}
    total = 0
    for row in rows:
        with row.blamed():
            start, end = station(row.text("from")), station(row.text("to"))
            if start == end:
                raise BadArgument(Text("kreuz.bad.loop", station=start))
            earlier = first_row.setdefault(frozenset((start, end)), row.number)
            if earlier != row.number and sections[-1][:2] != (start, end):
                raise BadArgument(Text("kreuz.bad.line_twice", start=start, end=end, row=earlier))
            colour = Colour(_word(row, "colour", "kreuz.what.line_colour"))
            sections.append(Section(start, end, colour, row.whole("squares", 1, MAX_SQUARES)))
            total += sections[-1].squares
            if total > MAX_SQUARES or len(spelling) > MAX_STATIONS:
                raise BadArgument(Text("kreuz.bad.too_large", stations=MAX_STATIONS, squares=MAX_SQUARES))
    return tuple(sections)


def _duties(rows: list[Row], board: Board) -> tuple[Duty, ...]:
    cards: dict[str, dict[Kind, Train]] = {}
    for row in rows:
        with row.blamed():
            via = [name.strip() for name in row.cells.get("via", "").split(">") if name.strip()]
            origin = board.network.station(row.text("from"))
            train = board.train(row.text("train"), origin, [*via, row.text("to")])
            if cards.setdefault(row.text("card"), {}).setdefault(train.kind, train) is not train:
                raise BadArgument(Text("kreuz.bad.train_twice", card=row.text("card"), train=train.kind.word))
    kinds = Counter(kind for trains in cards.values() for kind in trains)
    for card, trains in cards.items():
        if lacking := [kind for kind in kinds if kind not in trains]:
            raise BadFile(Text("kreuz.bad.train_missing", card=card, train=lacking[0].word))
    return tuple(Duty(card, tuple(trains[k] for k in Kind if k in trains)) for card, trains in cards.items())


def _events(rows: list[Row]) -> tuple[Event, ...]:
    events: list[Event] = []
    for row in rows:
        with row.blamed():
            effect = Effect(_word(row, "effect", "kreuz.what.effect"))
            points = row.whole("points", 1, MAX_EVENT_POINTS) if effect in (Effect.LOSE, Effect.GAIN) else 0
            event = Event(effect, points, row.cells.get("text_en", ""), row.cells.get("text_de", ""))
            events += [event] * row.whole("count", 1, MAX_EVENTS)
            if len(events) > MAX_EVENTS:
                raise BadArgument(Text("kreuz.bad.many_events", most=MAX_EVENTS))
    return tuple(events)
