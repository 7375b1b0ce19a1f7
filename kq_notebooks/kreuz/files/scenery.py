"""The tables that change only how a board looks: the bends of its lines, and the picture behind it."""

import base64
from pathlib import Path

from ...core.errors import BadArgument
from ...core.text import Text
from ...files import backgrounds
from ...files.disk import damage_reported, read_bytes
from ...files.game import Json, entry
from ...files.rows import Faults, Row
from ..rules.board import Background, Bends, Board, Point
from .warnings import note_swapped

MAX_BENDS = 30
"""The most bends in one line."""
SIDES = "left", "bottom", "right", "top"


def point_in(row: Row, geographic: bool, name: str) -> Point:
    x, y = (row.real("lon"), row.real("lat")) if geographic else (row.real("x"), row.real("y"))
    if abs(x) > (180 if geographic else 1e9) or abs(y) > (90 if geographic else 1e9):
        raise BadArgument(Text("kreuz.bad.off_the_map", station=name))
    return x, y


def point_columns(board: Board) -> tuple[str, str]:
    return ("lat", "lon") if board.geographic else ("x", "y")


def point_cells(board: Board, point: Point) -> tuple[float, ...]:
    return point[::-1] if board.geographic else point


def read_bends(rows: list[Row], board: Board, faults: Faults) -> Bends:
    """The bends of each line. A line's rows run from the station in their ``from``."""
    found: dict[tuple[str, str], list[Point]] = {}
    read: list[tuple[Row, Point]] = []
    for row in rows:
        with faults.at(row):
            if not board.positions:
                raise BadArgument(Text("kreuz.scenery.needs_stations"))
            if row.headings and not set(point_columns(board)) <= set(row.headings):
                raise BadArgument(Text("kreuz.scenery.other_columns", columns=list(point_columns(board))))
            track = board.network.track(row.text("from"), row.text("to"))
            ends = track.start, track.end
            is_forwards = ends in board.network.lines
            points = found.setdefault(ends if is_forwards else ends[::-1], [])
            point = point_in(row, board.geographic, " – ".join(ends))
            points.insert(len(points) if is_forwards else 0, point)
            read.append((row, point))
            if len(points) > MAX_BENDS:
                raise BadArgument(Text("kreuz.scenery.many_bends", most=MAX_BENDS))
    if board.geographic:
        note_swapped(read, [point for _, point in board.positions])
    return tuple((ends, tuple(found[ends])) for ends in board.network.lines if ends in found)


def bend_rows(board: Board) -> list[tuple[object, ...]]:
    rows = [(*ends, *point_cells(board, point)) for ends, points in board.bends for point in points]
    return [("from", "to", *point_columns(board)), *rows]


def read_background(rows: list[Row], folder: Path) -> Background:
    with rows[-1].blamed():
        if len(rows) > 1:
            raise BadArgument(Text("kreuz.scenery.one_picture"))
        name = rows[0].text("picture")
        if Path(name).name != name:
            raise BadArgument(Text("kreuz.scenery.elsewhere", given=name))
        data = read_bytes(folder / name, backgrounds.MAX_MEGABYTES)
        shown = rows[0].word("shown", {"yes": "ja", "no": "nein"}, Text("kreuz.scenery.answer"))
        return Background(backgrounds.as_jpeg(data, name), _box(rows[0]), shown == "yes")


def _box(row: Row) -> tuple[float, float, float, float]:
    left, bottom, right, top = map(row.real, SIDES)
    if not (-1e9 <= left < right <= 1e9 and -1e9 <= bottom < top <= 1e9):
        raise BadArgument(Text("kreuz.scenery.sides"))
    return left, bottom, right, top


def stored_background(background: Background) -> Json:
    sides = dict(zip(SIDES, background.box, strict=True))
    return sides | {"shown": background.shown, "jpeg": base64.b64encode(background.jpeg).decode()}


def restored_background(stored: Json) -> Background:
    with damage_reported("core.photo.unreadable", source="background"):
        data = base64.b64decode(entry(stored, "jpeg", str))
    sides = Row("background", None, {side: str(stored.get(side, "")) for side in SIDES})
    return Background(backgrounds.as_jpeg(data, "background"), _box(sides), entry(stored, "shown", bool))
