"""A table of connections, perhaps with a table of the stations that it names."""

from dataclasses import replace
from itertools import groupby, islice

from ....core.errors import KqError
from ....files.faults import gathered
from ..doubts import NUMBERING
from ..spelling import slips
from .columns import Roles, UnclearColumns, axes_among, described, key_of, keys_in, link_roles, station_roles
from .options import STATION_ROLES, Options
from .rows import links_in, point_at, stops_in
from .survey import Link, RawNetwork, Stop, words
from .tables import Table, filled
from .vocabulary import colour_named, meaning, named_ends, parts

_MOST_SLIPS = 10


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
