"""Links and stops from the rows of a table, be they an edge list's, a graph's or a map's."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ....core.errors import BadArgument
from ....files.doubts import settle_thousands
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
    if "x" in axes:
        table = _with_thousands_settled(table, list(axes.values()))
    stops = []
    with gathered() as faults:
        for row in table.rows:
            with faults.at(row):
                name = filled(row, roles.get("name")) and row.text(roles["name"])
                stops.append(Stop(name, point_at(row, axes, name or next(iter(row.cells.values()), ""))))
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
    if not column:
        return [None] * len(table.rows)
    amounts: list[float | None] = []
    first_unit = ""
    with gathered() as faults:
        for row in _with_thousands_settled(table, [column]).rows:
            with faults.at(row):
                amount, unit = _amount(row, column) if filled(row, column) else (None, "")
                first_unit = first_unit or unit
                if unit not in ("", first_unit):
                    raise BadArgument(words("bad.units", column=column, units=[first_unit, unit]))
                amounts.append(amount)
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


def _with_thousands_settled(table: Table, columns: list[str]) -> Table:
    """Only typed rows have numbers, and only they can have a mark between the thousands."""
    records = [(row.number, [filled(row, column) for column in columns]) for row in table.rows if row.number]
    if not records:
        return table
    settle_thousands(table.name, range(len(columns)), records)
    rows = [
        replace(row, cells={**row.cells, **dict(zip(columns, cells, strict=True))})
        for row, (_, cells) in zip(table.rows, records, strict=True)
    ]
    return replace(table, rows=rows)


def _speed(text: str) -> float | None:
    """OpenStreetMap has "50", "30 mph" and "none"."""
    number = _SPEED.search(text)
    return number and float(number[0].replace(",", ".")) * (_KM_PER_MILE if "mph" in text else 1)
