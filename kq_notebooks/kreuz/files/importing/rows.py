"""Links and stops from the rows of a table, be they an edge list's, a graph's or a map's."""

import re
from collections.abc import Sequence

from ....core.errors import BadArgument
from ....core.text import Text
from ....files.faults import gathered
from ....files.sheets import Row
from ...rules.board import Point
from ..scenery import point_in
from .columns import Roles, described
from .survey import Link, Stop, Survey, words
from .tables import Table, filled
from .vocabulary import meaning

_WITH_UNIT = re.compile(r"(.*\d) ?([^\W\d_]+\.?)")
_CLOCK = re.compile(r"(\d{1,3}):(\d\d)(?::(\d\d))?")
_SPEED = re.compile(r"\d+([.,]\d+)?")
_KM_PER_MILE = 1.609
_MOST = 1e12


def links_in(survey: Survey, table: Table, roles: Roles, ends: Sequence[tuple[str, str]]) -> list[Link]:
    """One for each row, between the stops that ``ends`` has for it."""
    survey.in_squares = bool(meaning("squares", [roles.get("length", "")]))
    lengths, times = (_amounts(table, roles.get(role)) for role in ("length", "time"))
    return [
        Link(*pair, length, time, _speed(filled(row, roles.get("speed"))), filled(row, roles.get("kind")))
        for row, pair, length, time in zip(table.rows, ends, lengths, times, strict=True)
    ]


def stops_in(survey: Survey, table: Table, roles: Roles) -> list[Stop]:
    """One for each row."""
    survey.geographic = "lat" in roles
    axes = {role: heading for role, heading in roles.items() if role != "name"}
    stops = []
    with gathered() as faults:
        for row in table.rows:
            with faults.at(row):
                name = filled(row, roles.get("name")) and row.text(roles["name"])
                stops.append(Stop(name, point_at(row, axes, name)))
    if roles:
        survey.tell("station_columns", table=table.name, roles=described(roles))
    return stops


def point_at(row: Row, axes: Roles, name: str) -> Point | None:
    if not axes or not all(filled(row, heading) for heading in axes.values()):
        return None
    cells = {axis: row.text(heading) for axis, heading in axes.items()}
    point = point_in(Row(row.source, row.number, cells, axes), "lat" in axes, name)
    # Programs write 0° north and 0° east for a place that they do not know.
    return None if "lat" in axes and point == (0, 0) else point


def _amounts(table: Table, column: str | None) -> list[float | None]:
    """Numbers, all with the same unit or none, or times such as 1:05, which become minutes."""
    amounts: list[float | None] = []
    units: set[str] = set()
    with gathered() as faults:
        for row in table.rows:
            with faults.at(row):
                if not column or not filled(row, column):
                    amounts.append(None)
                    continue
                amount, unit = _amount(row, column)
                if unit and units - {unit}:
                    raise BadArgument(words("bad.units", column=column, units=[*units, unit]))
                units.update(filter(None, [unit]))
                amounts.append(amount)
    if column:
        _check_thousands(table, column)
    return amounts


def _amount(row: Row, column: str) -> tuple[float, str]:
    text, unit = row.text(column), ""
    if measure := _WITH_UNIT.fullmatch(text):
        text, unit = measure[1], measure[2].lower().rstrip(".")
    if clock := _CLOCK.fullmatch(text):
        return 60 * int(clock[1]) + int(clock[2]) + int(clock[3] or 0) / 60, unit
    amount = Row(row.source, row.number, {column: text}).real(column)
    if not 0 <= amount <= _MOST:
        raise BadArgument(words("bad.amount", column=column, given=text))
    return amount, unit


def _check_thousands(table: Table, column: str) -> None:
    """Among whole numbers up to 950, a typed 1.200 is hardly 1.2."""
    typed = [(row, _WITH_UNIT.sub(r"\1", filled(row, column))) for row in table.rows if row.number]
    broken = [(row, text) for row, text in typed if text and not text.isdecimal()]
    large = any(text.isdecimal() and len(text) > 2 for _, text in typed)
    if large and broken and all(re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text) for _, text in broken):
        row, text = broken[0]
        fault = words("bad.thousands", column=column, given=text, whole=re.sub(r"\D", "", text))
        raise BadArgument(Text("core.sheet.fault", where=row.where, fault=fault))


def _speed(text: str) -> float | None:
    """OpenStreetMap has "50", "30 mph" and "none"."""
    number = _SPEED.search(text)
    return number and float(number[0].replace(",", ".")) * (_KM_PER_MILE if "mph" in text else 1)
