"""Which column of a published table holds what: as the user says, or as its heading and values suggest."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, permutations
from numbers import Real

from ...core.checks import fold, one_of
from ...core.errors import BadFile
from ...core.text import Text
from ...files.headers import (
    SYNONYMS,
    Header,
    Vocabulary,
    free_header,
    is_above_numbers,
    is_near,
    is_number,
    words_in,
)
from ...files.rows import Record, Row, as_cell, tidy
from ...files.tables import ParsedTable, check_width
from ...files.warnings import note
from ..rules.network import Colour
from .network import ROLES, STATION_ROLES, ImportOptions, words

# In each entry, the earlier words are the surer signs.
_HEADINGS = Vocabulary(
    squares="squares felder",
    length="squares felder length laenge distance dist entfernung distanz afstand km kilometer "
    "kilometres kilometers miles meters metres len wagons cars trains weight gewicht cost kosten",
    time="time zeit fahrzeit reisezeit duration dauer minutes minuten min mins seconds tijd reistijd",
    speed="speed geschwindigkeit maxspeed vmax tempo kmh kph mph",
    kind="colour color farbe kind type art typ mode transport gattung category highway railway",
    identifier="id nr no number nummer index key code line linie route",
    other_number="year jahr date datum zone count anzahl passengers capacity price preis points punkte",
    name=SYNONYMS["name"],
    line="""lines line linien linie lignes ligne lineas linea linee linia lijnen lijn routes route
        relations relation""",
    line_name="ref name id label title colour color",
    lat=SYNONYMS["lat"],
    lon=SYNONYMS["lon"],
    x="x xpos xcoord easting",
    y="y ypos ycoord northing",
    connections="lines routes edges connections links strecken verbindungen kanten connecties tracks",
    stations="stations stops nodes cities vertices places bahnhoefe haltestellen knoten staedte orte",
)
meaning = _HEADINGS.matching
LINE_WORDS = frozenset(_HEADINGS["line"].split())
"""The words that say nothing in a route's name, such as "Line 1"."""
_SIDES = """from to, source target, von nach, start end, start ziel, start ende, origin destination,
    from destination, source destination, start destination, src dst, src dest, van naar, departure arrival"""
_LETTERED_SIDES = "u v, a b, 1 2"
_SLOWEST_FIRST = (
    "walk foot footway path ferry water boat faehre cable taxi residential local slow langsam",
    "bus trolleybus tertiary",
    "tram streetcar strassenbahn secondary",
    "underground subway metro tube u primary",
    "rail train zug bahn regional regionalbahn suburban s rb re sprinter stoptrein trunk",
    "intercity ic ec express fast schnell motorway autobahn",
    "ice tgv highspeed plane flight",
)
_RANKS = {word: rank for rank, kinds in enumerate(_SLOWEST_FIRST) for word in kinds.split()}
_COLOURS = {str(colour): colour for colour in Colour}
_COLOURS |= {"rot": Colour.RED, "blau": Colour.BLUE, "gruen": Colour.GREEN}


Roles = dict[str, str]
_AXES = "lat", "lon", "x", "y"
_MOST_COMPARED = 12
_AMOUNT = re.compile(
    r"[+−-]?(\d+([.,'’ ]\d{3})*([.,]\d*)?|[.,]\d+|\d+(:\d\d){1,2})([eE][+-]?\d+)? ?[^\W\d_]*\.?"
)


def named_ends(headings: Sequence[str], lettered: bool = True) -> list[tuple[str, str]]:
    """The pairs of headings that differ as "from" and "to" do, the likeliest first.

    ``lettered`` lets "City A" and "City B" count, although two stations might be called so.
    """
    split = {heading: words_in(heading) for heading in headings}
    sides = f"{_SIDES}, {_LETTERED_SIDES}" if lettered else _SIDES
    pairs = []
    for one, other in map(str.split, sides.split(",")):
        sided = [heading for heading in split if one in split[heading] or other in split[heading]]
        pairs += [
            (start, end)
            for start, end in permutations(sided[:20], 2)
            if one in split[start] and [other if word == one else word for word in split[start]] == split[end]
        ]
    return pairs


def colour_named(kind: str) -> Colour | None:
    return _COLOURS.get(fold(kind))


def colour_meant(kind: str) -> Colour | None:
    """The colour that a misspelt word such as "balu" is near to."""
    return next((colour for word, colour in _COLOURS.items() if is_near(fold(kind), [word], 0.75)), None)


def rank_of(kind: str) -> int | None:
    """The rank of a kind of route such as "bus" or "ICE 12". The faster it is, the higher."""
    return max((_RANKS[word] for word in words_in(kind) if word in _RANKS), default=None)


def edge_list_header(record: Record, below: Sequence[Record]) -> Header:
    """The ``HeaderRule`` for a table of connections: two headings name the ends.

    If a third cell is a number, the row is a line between two stations that are called Start and Ziel.
    """
    _, cells = record
    is_sure = named_ends(cells, lettered=False) and not any(map(is_number, cells[:3]))
    return free_header(record, bool(is_sure or (named_ends(cells) and is_above_numbers(cells, below))))


def is_named_like(table: ParsedTable, topic: str) -> bool:
    """Whether a table's name speaks of the topic. A worksheet's own title stands in brackets at its end."""
    return bool(meaning(topic, [table.name.rpartition("[")[2]]))


def attribute_table(name: str, things: Iterable[tuple[str, Mapping[object, object]]]) -> ParsedTable:
    """The attributes of a graph's edges or of a map's features, each under a title for messages."""
    rows = [
        Row(f"{name}, {title}", None, {tidy(str(key)): cell(value) for key, value in attributes.items()})
        for title, attributes in things
    ]
    columns = list(dict.fromkeys(column for row in rows for column in row.cells))
    check_width(name, len(columns))
    return ParsedTable(name, columns, rows)


def cell(value: object) -> str:
    if isinstance(value, Real) and not isinstance(value, bool | int):
        return f"{float(value):.15g}"
    return as_cell(value)


class UnclearColumns(BadFile):
    """A table could not be imported, but another choice among its ``columns`` might make a board."""

    def __init__(self, reason: Text, columns: Sequence[str] = ()) -> None:
        super().__init__(reason)
        self.columns = list(columns)


def key_of(value: str) -> str:
    """The form in which two mentions of a station are equal. pandas writes the id 7 as 7.0."""
    return re.sub(r"^(\d+)\.0$", r"\1", fold(value))


def is_amount(value: str) -> bool:
    """Whether it looks like a length or a time, such as 7, 1.650 km or 0:35."""
    return bool(_AMOUNT.fullmatch(value))


def keys_in(table: ParsedTable, *columns: str) -> set[str]:
    return {key_of(value) for column in columns for value in set(table.values(column))}


def link_roles(table: ParsedTable, options: ImportOptions, is_edge_list: bool, is_map: bool = False) -> Roles:
    """The column for each role in a table of connections.

    Only an edge list must name its stations, and only there a number of any name may be a length. A column
    without numbers is no length or time. A map can be measured, so there one odd value rules a column out.
    """
    roles = _told(table, options.headings(*ROLES))
    if "start" not in roles or "end" not in roles:
        roles = _ends(table, roles, by_values=is_edge_list) | roles
    ruled_out = _coordinates(table) + _unit_weights(table)
    for role in "speed", "time", "length":
        free = [column for column in _free(table, roles) if column not in ruled_out]
        for column in meaning(role, free) if role not in roles else ():
            odd = [value for value in table.values(column) if not is_amount(value)]
            if role == "speed" or len(odd) < (1 if is_map else len(table.values(column))):
                roles[role] = column
                break
            note(words("no_numbers", column=column, given=odd[0][:40]))
    if is_edge_list and roles.get("start") and not roles.keys() & {"length", "time"}:
        later = table.columns[table.columns.index(roles["start"]) :]
        numbers = [column for column in _free(table, roles) if column in later and table.is_numeric(column)]
        others = ruled_out + _about(numbers, "identifier", "other_number", "kind")
        if numbers := [column for column in numbers if column not in others]:
            roles["length"] = numbers[0]
    free = _free(table, roles)
    kinds = [column for column in free if _holds_kinds(table, column)] or meaning("kind", free)
    if kinds:
        roles.setdefault("kind", kinds[0])
    return {role: roles[role] for role in ROLES if roles.get(role)}


def station_roles(table: ParsedTable, options: ImportOptions, key: str | None = None) -> Roles:
    """The column for each role in a table of stations. The connections name them by the column ``key``."""
    roles = _told(table, options.headings(*STATION_ROLES))
    if not roles.keys() & set(_AXES):
        roles |= axes_among(table, [column for column in _free(table, roles) if column != key])
    elif [axis for axis in _AXES if roles.get(axis)] not in (["lat", "lon"], ["x", "y"], []):
        raise BadFile(words("bad.axes"))
    texts = [column for column in _free(table, roles) if _could_be_names(table, column)]
    if table.has_header:
        names = [column for column in meaning("name", texts) if not meaning("identifier", [column])]
    else:
        texts = [column for column in texts if not _holds_kinds(table, column)]
        names = sorted(texts, key=lambda column: -sum(map(len, table.values(column))))
    if names:
        roles.setdefault("name", names[0])
    return {role: roles[role] for role in STATION_ROLES if roles.get(role)}


def axes_among(table: ParsedTable, columns: list[str]) -> Roles:
    for axes in ("lat", "lon"), ("x", "y"):
        if all(found := [meaning(axis, columns) for axis in axes]):
            return {axis: headings[0] for axis, headings in zip(axes, found, strict=True)}
    numbers = [column for column in columns if table.is_numeric(column)]
    return {} if table.has_header or len(numbers) < 2 else {"x": numbers[0], "y": numbers[1]}


def described(roles: Mapping[str, str]) -> list[Text]:
    """The roles for the report, in the form of the keywords that would change them."""
    return [words("role", role=role, heading=heading) for role, heading in roles.items()]


def _told(table: ParsedTable, headings: Mapping[str, str]) -> Roles:
    what = words("what.column")
    return {role: heading and one_of(heading, table.columns, what) for role, heading in headings.items()}


def _free(table: ParsedTable, roles: Roles) -> list[str]:
    return [column for column in table.columns if column not in roles.values() and table.values(column)]


def _coordinates(table: ParsedTable) -> list[str]:
    """The columns that hold coordinates. Länge is a longitude only beside a latitude."""
    axes = _AXES if meaning("lat", table.columns) else ("x", "y")
    return [column for axis in axes for column in meaning(axis, table.columns)]


def _unit_weights(table: ParsedTable) -> list[str]:
    """The columns of weights that are all 1, as Gephi and other programs write them by default."""
    weights = [column for column in table.columns if fold(column) == "weight"]
    return [column for column in weights if keys_in(table, column) == {"1"}]


def _about(columns: list[str], *topics: str) -> list[str]:
    return [column for topic in topics for column in meaning(topic, columns)]


def _ends(table: ParsedTable, told: Roles, by_values: bool) -> Roles:
    """The columns of a connection's two ends. Names are preferred to ids, as "from_name" to "from_id"."""
    others = _coordinates(table) + _about(table.columns, "time", "kind")
    usable = [column for column in _free(table, {}) if column not in others]
    pairs = named_ends(usable)
    pairs.sort(key=lambda pair: not meaning("name", pair[:1]) or table.is_numeric(pair[0]))
    if by_values:
        pairs += _pairs_by_values(table, usable[:_MOST_COMPARED])
    for start, end in pairs + [pair[::-1] for pair in pairs]:
        if told.get("start", start) == start and told.get("end", end) == end:
            return {"start": start, "end": end}
    return {}


def _pairs_by_values(table: ParsedTable, columns: list[str]) -> list[tuple[str, str]]:
    """The pairs of columns that share most values, since a station is one line's end and another's start."""
    texts = [column for column in columns if not table.is_numeric(column)]
    if not table.has_header:
        return list(combinations((texts if len(texts) > 1 else columns)[:2], 2))
    keys = {column: keys_in(table, column) for column in columns}
    if len(columns) > 2 and set(map(key_of, columns[1:])) <= keys[columns[0]]:
        raise BadFile(words("bad.matrix", table=table.name))
    shared = {(a, b): len(keys[a] & keys[b]) for a, b in combinations(columns, 2)}
    most = max(shared.values(), default=0)
    pairs = [pair for pair, count in shared.items() if count > most / 2]
    if len(texts) == 2 and not _coordinates(table):
        pairs.append((texts[0], texts[1]))
    return sorted(pairs, key=lambda pair: pair[0] not in texts)


def _could_be_names(table: ParsedTable, column: str) -> bool:
    return not table.is_numeric(column) and len(keys_in(table, column)) >= len(table.values(column)) / 4


def _holds_kinds(table: ParsedTable, column: str) -> bool:
    values = table.values(column)[:1000]
    known = {value for value in set(values) if colour_named(value) or rank_of(value) is not None}
    return sum(value in known for value in values) > 0.8 * len(values)
