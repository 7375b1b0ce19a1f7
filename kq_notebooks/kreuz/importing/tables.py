"""Links and stops from the rows of a table, be they an edge list's, a graph's or a map's."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, islice

from ...core.errors import BadArgument, KqError
from ...files.rows import Row, gathered
from ...files.tables import settle_thousands
from ...files.warnings import note_rows
from ..files.scenery import point_in
from ..files.warnings import NUMBERING, slips
from ..rules.board import Point
from ..rules.network import Colour
from .columns import (
    Roles,
    Table,
    UnclearColumns,
    axes_among,
    colour_meant,
    colour_named,
    described,
    filled,
    key_of,
    keys_in,
    link_roles,
    meaning,
    named_ends,
    parts,
    station_roles,
)
from .network import STATION_ROLES, Link, Options, RawNetwork, Stop, words

_WITH_UNIT = re.compile(r"(.*\d) ?([^\W\d_]+\.?)")
_CLOCK = re.compile(r"(\d{1,3}):(\d\d)(?::(\d\d))?")
_SPEED = re.compile(r"\d+([.,]\d+)?")
_KM_PER_MILE = 1.609
_MOST = 1e12
_MOST_NOTES = 10

_MOST_SLIPS = 10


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


def read_edge_list(
    tables: list[Table], listed: list[Table], options: Options
) -> tuple[RawNetwork, list[Table]]:
    """Also returns the tables that it used. ``listed`` are those that the user has given as stations."""
    table = max(tables, key=lambda table: _likelihood(table, options))
    survey = RawNetwork(columns=table.columns)
    try:
        survey.guess = roles = link_roles(table, options, is_edge_list=True)
        if len({roles.get("start"), roles.get("end")} - {None}) < 2:
            raise UnclearColumns(words("bad.columns", table=table.name, columns=table.columns))
        _read_links(survey, table, roles)
    except KqError as error:
        raise UnclearColumns(error.reason, table.columns) from None
    others = listed if options.stations else [other for other in tables if other is not table]
    if found := _station_table(others, set(survey.stops)):
        _read_stations(survey, *found, options)
        return survey, [table, found[0]]
    if options.stations or options.headings(*STATION_ROLES):
        raise UnclearColumns(words("bad.no_stations", table=table.name), table.columns)
    _read_points_in_rows(survey, table, roles)
    ends = [
        replace(row, cells={"from": start, "to": end})
        for row in table.rows
        if (start := row.cells.get(roles["start"])) and (end := row.cells.get(roles["end"]))
    ]
    survey.report += islice(slips(ends), _MOST_SLIPS)
    return survey, [table]


def _likelihood(table: Table, options: Options) -> tuple[int, ...]:
    """That this is the table of connections, and not of stations or of tickets."""
    told = set(options.headings("start", "end").values())
    return (
        told <= set(table.columns),
        bool(named_ends(table.columns)),
        not table.is_named_like("stations"),
        table.is_named_like("connections"),
        bool(meaning("length", table.columns) or meaning("time", table.columns)),
        len(table.columns) > 1,
        len(table.rows),
    )


def _read_links(survey: RawNetwork, table: Table, roles: Roles) -> None:
    sides = roles["start"], roles["end"]
    rows, partial, ends = [], [], []
    with gathered() as faults:
        for row in table.rows:
            if not all(row.cells.get(side) for side in sides):
                partial.append(row.number)
                continue
            with faults.at(row):
                start, end = names = [row.text(side) for side in sides]
                for name in names:
                    survey.stops.setdefault(key_of(name), Stop(name))
                rows.append(row)
                ends.append((key_of(start), key_of(end)))
    survey.tell("columns" if table.has_header else "no_header", table=table.name, roles=described(roles))
    survey.tell_of("rows_left_out", [*table.titles, *partial])
    survey.links = links_in(survey, replace(table, rows=rows), roles, ends)
    if survey.in_squares and all(colour_named(link.kind) and link.length for link in survey.links):
        _join_sections(survey, [filled(row, NUMBERING) for row in rows])


def _join_sections(survey: RawNetwork, numbers: list[str]) -> None:
    """Successive rows are one line's sections. But equal ones, unless numbered apart, are a double route."""
    lines: list[Link] = []
    joined = []
    for _, rows in groupby(zip(survey.links, numbers, strict=True), key=lambda row: row[0][:2]):
        runs = [(link, len(list(equal))) for (link, _), equal in groupby(rows)]
        sections = [(colour, link.length or 0) for link, _ in runs if (colour := colour_named(link.kind))]
        line = runs[0][0]._replace(length=sum(squares for _, squares in sections), sections=tuple(sections))
        lines += [line] * max(repeats for _, repeats in runs)
        if len(runs) > 1:
            joined.append(survey.title(line))
    survey.links = lines
    survey.tell_of("sections", joined)


def _station_table(tables: list[Table], keys: set[str]) -> tuple[Table, str] | None:
    """The table and the column that list most of the stations, and hardly any twice."""
    found = []
    for table in tables:
        for column in table.columns:
            listed = keys_in(table, column)
            if len(listed & keys) >= len(keys) / 2 and len(listed) > 0.7 * len(table.values(column)):
                signs = table.is_named_like("stations"), bool(axes_among(table, table.columns))
                found.append(((*signs, len(listed & keys), "id" in parts(column)), table, column))
    return max(found, key=lambda each: each[0])[1:] if found else None


def _read_stations(survey: RawNetwork, table: Table, key: str, options: Options) -> None:
    roles = station_roles(table, options, key)
    if not table.has_header and roles.keys() >= {"x", "y"} and not options.headings("x", "y"):
        roles = _latitude_first(table, roles)
    table = replace(table, rows=[row for row in table.rows if filled(row, key)])
    listed: dict[str, Stop] = {}
    twice = []
    for row, stop in zip(table.rows, stops_in(survey, table, roles), strict=True):
        stop = stop._replace(name=stop.name or row.cells[key])
        if listed.setdefault(key_of(row.cells[key]), stop) != stop:
            twice.append(row.cells[key])
    survey.tell_of("listed_twice", twice)
    survey.tell_of("not_listed", [stop.name for key, stop in survey.stops.items() if key not in listed])
    survey.stops |= listed


def _latitude_first(table: Table, roles: Roles) -> Roles:
    """Two columns of degrees without headings stand as on a map's website."""
    for axis, most in ("x", 90), ("y", 180):
        values = [value.replace(",", ".").lstrip("-").partition(".") for value in table.values(roles[axis])]
        if not all(whole.isdecimal() and int(whole) < most for whole, _, _ in values):
            return roles
        if not any(len(decimals) > 1 for _, _, decimals in values):
            return roles
    return {{"x": "lat", "y": "lon"}.get(role, role): heading for role, heading in roles.items()}


def _read_points_in_rows(survey: RawNetwork, table: Table, roles: Roles) -> None:
    """Some lists give each end's position in columns such as from_lat and to_lat."""
    pairs = dict(named_ends(table.columns))
    if not (axes := axes_among(table, list(pairs))):
        return
    other_axes = {axis: pairs[heading] for axis, heading in axes.items()}
    survey.geographic = "lat" in axes
    with gathered() as faults:
        for row in table.rows:
            for side, own in (roles["start"], axes), (roles["end"], other_axes):
                if (key := key_of(row.cells.get(side, ""))) in survey.stops and not survey.stops[key].point:
                    with faults.at(row):
                        name = survey.stops[key].name
                        survey.stops[key] = Stop(name, point_at(row, own, name))
    survey.tell("points_in_rows", columns=[*axes.values(), *other_axes.values()])
