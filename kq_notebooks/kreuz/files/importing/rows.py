"""Links and stops from the rows of a table, be they an edge list's, a graph's or a map's."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ....core.errors import BadArgument
from ....files.doubts import settle_thousands
from ....files.faults import gathered
from ....files.notes import note_rows
from ....files.sheets import Row
from ...rules.board import Point
from ...rules.network import Colour
from ..scenery import point_in
from .columns import Roles, described
from .survey import Link, RawNetwork, Stop, words
from .tables import Table, filled
from .vocabulary import colour_meant, colour_named, meaning

_WITH_UNIT = re.compile(r"(.*\d) ?([^\W\d_]+\.?)")
_CLOCK = re.compile(r"(\d{1,3}):(\d\d)(?::(\d\d))?")
_SPEED = re.compile(r"\d+([.,]\d+)?")
_KM_PER_MILE = 1.609
_MOST = 1e12
_MOST_NOTES = 10


def links_in(survey: RawNetwork, table: Table, roles: Roles, ends: Sequence[tuple[str, str]]) -> list[Link]:
    """One for each row, between the stops that ``ends`` has for it."""
    survey.in_squares = bool(meaning("squares", [roles.get("length", "")]))
    lengths, times = (_amounts(table, roles.get(role)) for role in ("length", "time"))
    kinds = _kinds(table, roles.get("kind"))
    return [
        Link(*pair, length, time, _speed(filled(row, roles.get("speed"))), kind)
        for row, pair, length, time, kind in zip(table.rows, ends, lengths, times, kinds, strict=True)
    ]


def stops_in(survey: RawNetwork, table: Table, roles: Roles) -> list[Stop]:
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


def _kinds(table: Table, column: str | None) -> list[str]:
    """Where nearly all are our colours, the few others are slips, and do not cost the rest theirs."""
    kinds = [filled(row, column) for row in table.rows]
    counts = Counter(filter(None, kinds))
    odd = [kind for kind in counts if not colour_named(kind)]
    if sum(counts[kind] for kind in odd) >= counts.total() / 2:
        return kinds
    meant = {kind: colour_meant(kind) for kind in odd}
    if sum(counts[kind] for kind in odd if not meant[kind]) >= counts.total() / 4:
        return kinds
    colours = {kind: colour or Colour.BLUE for kind, colour in meant.items()}
    for kind in odd[:_MOST_NOTES]:
        rows = [row for row, each in zip(table.rows, kinds, strict=True) if each == kind]
        text = words("colours.slip", given=kind, colour=colours[kind].word)
        note_rows(rows[0].source, [row.number for row in rows], text)
    return [str(colours.get(kind, kind)) for kind in kinds]


def _amounts(table: Table, column: str | None) -> list[float | None]:
    """Numbers, all with the same unit or none, or times such as 1:05, which become minutes."""
    if not column:
        return [None] * len(table.rows)
    measures = [_WITH_UNIT.fullmatch(filled(row, column)) for row in table.rows]
    bare = [
        replace(row, cells={column: measure[1]}) if measure else row
        for row, measure in zip(table.rows, measures, strict=True)
    ]
    settled = _with_thousands_settled(replace(table, rows=bare), [column], by_size=True)
    amounts: list[float | None] = []
    first_unit = ""
    with gathered() as faults:
        for row, measure in zip(settled.rows, measures, strict=True):
            with faults.at(row):
                amounts.append(_amount(row, column) if filled(row, column) else None)
                unit = measure[2].lower().rstrip(".") if measure else ""
                first_unit = first_unit or unit
                if unit not in ("", first_unit):
                    raise BadArgument(words("bad.units", column=column, units=[first_unit, unit]))
    return amounts


def _amount(row: Row, column: str) -> float:
    text = row.text(column)
    if clock := _CLOCK.fullmatch(text):
        return 60 * int(clock[1]) + int(clock[2]) + int(clock[3] or 0) / 60
    amount = Row(row.source, row.number, {column: text}).real(column)
    if not 0 <= amount <= _MOST:
        raise BadArgument(words("bad.amount", column=column, given=text))
    return amount


def _with_thousands_settled(table: Table, columns: list[str], by_size: bool = False) -> Table:
    """Only typed rows have numbers, and only they can have a mark between the thousands."""
    records = [(row.number, [filled(row, column) for column in columns]) for row in table.rows if row.number]
    if not records:
        return table
    settle_thousands(table.name, range(len(columns)), records, by_size)
    rows = [
        replace(row, cells={**row.cells, **dict(zip(columns, cells, strict=True))})
        for row, (_, cells) in zip(table.rows, records, strict=True)
    ]
    return replace(table, rows=rows)


def _speed(text: str) -> float | None:
    """OpenStreetMap has "50", "30 mph" and "none"."""
    number = _SPEED.search(text)
    return number and float(number[0].replace(",", ".")) * (_KM_PER_MILE if "mph" in text else 1)
