"""Links and stops from the rows of a table, be they an edge list's, a graph's or a map's."""

import re
from collections.abc import Collection, Sequence

from ....core.errors import BadArgument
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
_LIKE_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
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
    if "x" in axes:
        _check_thousands(table, axes.values())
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
        _check_thousands(table, [column])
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


def _check_thousands(table: Table, columns: Collection[str]) -> None:
    """Among whole numbers, a typed 1.200 is hardly 1.2."""
    cells = [(row, column, filled(row, column)) for row in table.rows if row.number for column in columns]
    typed = [(row, column, _WITH_UNIT.sub(r"\1", text).lstrip("-")) for row, column, text in cells if text]
    whole = [text for _, _, text in typed if text.isdecimal()]
    broken = [(row, column, text) for row, column, text in typed if not text.isdecimal()]
    if whole and broken and all(_LIKE_THOUSANDS.fullmatch(text) for _, _, text in broken):
        row, column, text = broken[0]
        with row.blamed():
            raise BadArgument(
                words("bad.thousands", column=column, given=text, whole=re.sub(r"\D", "", text))
            )


def _speed(text: str) -> float | None:
    """OpenStreetMap has "50", "30 mph" and "none"."""
    number = _SPEED.search(text)
    return number and float(number[0].replace(",", ".")) * (_KM_PER_MILE if "mph" in text else 1)
