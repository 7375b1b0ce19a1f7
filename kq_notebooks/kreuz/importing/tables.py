"""Links and stops from the rows of a table, and the reader of edge lists with their tables of stations."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, groupby, islice

from ...core.errors import BadArgument, KqError
from ...files.headers import words_in
from ...files.rows import Row, gathered, read_each, settle_thousands
from ...files.tables import ParsedTable
from ...files.warnings import note_rows
from ..files.scenery import point_in
from ..files.warnings import NUMBERING, slips
from ..rules.board import Point
from ..rules.network import Colour
from .columns import (
    Roles,
    UnclearColumns,
    axes_among,
    colour_meant,
    colour_named,
    described,
    is_named_like,
    key_of,
    keys_in,
    link_roles,
    meaning,
    named_ends,
    station_roles,
)
from .network import STATION_ROLES, ImportOptions, Link, RawNetwork, Stop, words

_WITH_UNIT = re.compile(r"(.*\d) ?([^\W\d_]+\.?)")
_CLOCK = re.compile(r"(\d{1,3}):(\d\d)(?::(\d\d))?")
_SPEED = re.compile(r"\d+([.,]\d+)?")
_KM_PER_MILE = 1.609
_MOST = 1e12
_MOST_NOTES = 10

_MOST_SLIPS = 10


def links_in(
    network: RawNetwork, table: ParsedTable, roles: Roles, ends: Sequence[tuple[str, str]]
) -> list[Link]:
    """A link for each row, between the stops that ``ends`` has for it."""
    if roles:
        network.tell("columns" if table.has_header else "no_header", table=table.name, roles=described(roles))
    network.in_squares = bool(meaning("squares", [roles.get("length", "")]))
    lengths, times = (_amounts(table, roles.get(role)) for role in ("length", "time"))
    kinds = _kinds(table, roles.get("kind"))
    return [
        Link(*pair, length, time, _speed(row.filled(roles.get("speed"))), kind)
        for row, pair, length, time, kind in zip(table.rows, ends, lengths, times, kinds, strict=True)
    ]


def stops_in(network: RawNetwork, table: ParsedTable, roles: Roles) -> list[Stop]:
    """A stop for each row of a table of stations."""
    network.geographic = "lat" in roles
    axes = {role: heading for role, heading in roles.items() if role != "name"}

    def stop(row: Row) -> Stop:
        name = row.filled(roles.get("name")) and row.text(roles["name"])
        return Stop(name, point_at(row, axes, name or next(iter(row.cells.values()), "")))

    if roles:
        network.tell("station_columns", table=table.name, roles=described(roles))
    return read_each(settle_thousands(table.rows, axes.values() if "x" in axes else ()), stop)


def point_at(row: Row, axes: Roles, name: str) -> Point | None:
    if not axes or not all(row.filled(heading) for heading in axes.values()):
        return None
    cells = {axis: row.text(heading) for axis, heading in axes.items()}
    point = point_in(Row(row.source, row.number, cells, axes), "lat" in axes, name)
    # Programs write 0° north and 0° east for a place that they do not know.
    return None if "lat" in axes and point == (0, 0) else point


def _kinds(table: ParsedTable, column: str | None) -> list[str]:
    """Each row's kind of route. Where nearly all are our colours, the few others count as misspelt."""
    kinds = [row.filled(column) for row in table.rows]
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


def _amounts(table: ParsedTable, column: str | None) -> list[float | None]:
    """A column's numbers, which must all have the same unit or none. Times such as 1:05 become minutes."""
    if not column:
        return [None] * len(table.rows)
    bare, first_unit = [], ""
    for row in table.rows:
        if measure := _WITH_UNIT.fullmatch(row.filled(column)):
            first_unit = first_unit or measure[2].lower().rstrip(".")
            units = [first_unit, measure[2].lower().rstrip(".")]
            flaw = None if units[1] == first_unit else words("bad.units", column=column, units=units)
            bare.append(replace(row, cells={column: measure[1]}, flaw=row.flaw or flaw))
        else:
            bare.append(row)
    rows = settle_thousands(bare, [column], by_size=True)
    return read_each(rows, lambda row: _amount(row, column) if row.filled(column) else None)


def _amount(row: Row, column: str) -> float:
    text = row.text(column)
    if clock := _CLOCK.fullmatch(text):
        return 60 * int(clock[1]) + int(clock[2]) + int(clock[3] or 0) / 60
    amount = row.real(column)
    if not 0 <= amount <= _MOST:
        raise BadArgument(words("bad.amount", column=column, given=text))
    return amount


def _speed(text: str) -> float | None:
    """The speed in a cell, in km/h. OpenStreetMap writes "50", "30 mph" and "none"."""
    number = _SPEED.search(text)
    return number and float(number[0].replace(",", ".")) * (_KM_PER_MILE if "mph" in text else 1)


def read_edge_list(
    tables: list[ParsedTable], listed: list[ParsedTable], options: ImportOptions
) -> tuple[RawNetwork, list[ParsedTable]]:
    """The network in these tables, and the tables that were used.

    The user has given ``listed`` as stations.
    """
    table = max(tables, key=lambda table: _likelihood(table, options))
    network = RawNetwork(columns=table.columns)
    try:
        network.guess = roles = link_roles(table, options, is_edge_list=True)
        if len({roles.get("start"), roles.get("end")} - {None}) < 2:
            raise UnclearColumns(words("bad.columns", table=table.name, columns=table.columns))
        _read_links(network, table, roles)
    except KqError as error:
        raise UnclearColumns(error.reason, table.columns) from None
    others = listed if options.stations else [other for other in tables if other is not table]
    if found := _station_table(others, set(network.stops)):
        _read_stations(network, *found, options)
        return network, [table, found[0]]
    if options.stations or options.headings(*STATION_ROLES):
        raise UnclearColumns(words("bad.no_stations", table=table.name), table.columns)
    _read_points_in_rows(network, table, roles)
    ends = [
        replace(row, cells={"from": start, "to": end})
        for row in table.rows
        if (start := row.cells.get(roles["start"])) and (end := row.cells.get(roles["end"]))
    ]
    network.report += islice(slips(ends), _MOST_SLIPS)
    return network, [table]


def _likelihood(table: ParsedTable, options: ImportOptions) -> tuple[int, ...]:
    """How likely it is that this is the table of connections, and not one of stations or of tickets."""
    told = set(options.headings("start", "end").values())
    return (
        told <= set(table.columns),
        bool(named_ends(table.columns)),
        not is_named_like(table, "stations"),
        is_named_like(table, "connections"),
        bool(meaning("length", table.columns) or meaning("time", table.columns)),
        len(table.columns) > 1,
        len(table.rows),
    )


def _read_links(network: RawNetwork, table: ParsedTable, roles: Roles) -> None:
    sides = roles["start"], roles["end"]
    rows = [row for row in table.rows if all(map(row.cells.get, sides))]
    names = read_each(rows, lambda row: list(map(row.text, sides)))
    for name in chain(*names):
        network.stops.setdefault(key_of(name), Stop(name))
    ends = [(key_of(start), key_of(end)) for start, end in names]
    network.links = links_in(network, replace(table, rows=rows), roles, ends)
    partial = [row.number for row in table.rows if not all(map(row.cells.get, sides))]
    network.tell_of("rows_left_out", [*(number for number, _ in table.titles), *partial])
    if network.in_squares and all(colour_named(link.kind) and link.length for link in network.links):
        _join_sections(network, [row.filled(NUMBERING) for row in rows])


def _join_sections(network: RawNetwork, numbers: list[str]) -> None:
    """Make one line of successive rows. Equal rows are a double route, unless they are numbered apart."""
    lines: list[Link] = []
    joined = []
    for _, rows in groupby(zip(network.links, numbers, strict=True), key=lambda row: row[0][:2]):
        runs = [(link, len(list(equal))) for (link, _), equal in groupby(rows)]
        sections = [(colour, link.length or 0) for link, _ in runs if (colour := colour_named(link.kind))]
        line = runs[0][0]._replace(length=sum(squares for _, squares in sections), sections=tuple(sections))
        lines += [line] * max(repeats for _, repeats in runs)
        if len(runs) > 1:
            joined.append(network.title(line))
    network.links = lines
    network.tell_of("sections", joined)


def _station_table(tables: list[ParsedTable], keys: set[str]) -> tuple[ParsedTable, str] | None:
    """The table and the column that list most of the stations, and hardly any twice."""
    found = []
    for table in tables:
        for column in table.columns:
            listed = keys_in(table, column)
            if len(listed & keys) >= len(keys) / 2 and len(listed) > 0.7 * len(table.values(column)):
                signs = is_named_like(table, "stations"), bool(axes_among(table, table.columns))
                found.append(((*signs, len(listed & keys), "id" in words_in(column)), table, column))
    return max(found, key=lambda each: each[0])[1:] if found else None


def _read_stations(network: RawNetwork, table: ParsedTable, key: str, options: ImportOptions) -> None:
    roles = station_roles(table, options, key)
    if not table.has_header and roles.keys() >= {"x", "y"} and not options.headings("x", "y"):
        roles = _latitude_first(table, roles)
    table = replace(table, rows=[row for row in table.rows if row.filled(key)])
    listed: dict[str, Stop] = {}
    twice = []
    for row, stop in zip(table.rows, stops_in(network, table, roles), strict=True):
        stop = stop._replace(name=stop.name or row.cells[key])
        if listed.setdefault(key_of(row.cells[key]), stop) != stop:
            twice.append(row.cells[key])
    network.tell_of("listed_twice", twice)
    network.tell_of("not_listed", [stop.name for key, stop in network.stops.items() if key not in listed])
    network.stops |= listed


def _latitude_first(table: ParsedTable, roles: Roles) -> Roles:
    """Take two columns of degrees without headings as latitude and longitude, as map websites list them."""
    for axis, most in ("x", 90), ("y", 180):
        values = [value.replace(",", ".").lstrip("-").partition(".") for value in table.values(roles[axis])]
        if not all(whole.isdecimal() and int(whole) < most for whole, _, _ in values):
            return roles
        if not any(len(decimals) > 1 for _, _, decimals in values):
            return roles
    return {{"x": "lat", "y": "lon"}.get(role, role): heading for role, heading in roles.items()}


def _read_points_in_rows(network: RawNetwork, table: ParsedTable, roles: Roles) -> None:
    """Read the positions that some lists give for each end, in columns such as from_lat and to_lat."""
    pairs = dict(named_ends(table.columns))
    if not (axes := axes_among(table, list(pairs))):
        return
    other_axes = {axis: pairs[heading] for axis, heading in axes.items()}
    network.geographic = "lat" in axes
    with gathered() as faults:
        for row in table.rows:
            for side, own in (roles["start"], axes), (roles["end"], other_axes):
                if (key := key_of(row.cells.get(side, ""))) in network.stops and not network.stops[key].point:
                    with faults.at(row):
                        name = network.stops[key].name
                        network.stops[key] = Stop(name, point_at(row, own, name))
    network.tell("points_in_rows", columns=[*axes.values(), *other_axes.values()])
