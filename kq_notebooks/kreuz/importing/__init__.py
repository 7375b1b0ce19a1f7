"""Making a board of a network that somebody has published.

This module tells the source's format, whose reader fills a ``RawNetwork``. ``building`` makes the board.
"""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ...core.checks import file_path, language, shown
from ...core.errors import BadArgument, BadFile, KqError
from ...core.text import Text
from ...files.backgrounds import Outline
from ...files.disk import entries, sheets_below
from ...files.exports import write
from ...files.tables import ParsedTable, guess_tables
from ...files.warnings import collected, note
from ..files.components import load_board
from ..files.graphs import from_graph
from ..rules.board import Board
from .building import board_of
from .columns import UnclearColumns, edge_list_header, meaning
from .feeds import NEEDED, Feed
from .graphs import read_graph, read_graphml
from .gtfs import read_feed
from .network import ROLES, STATION_ROLES, ImportOptions, RawNetwork, examples, words
from .sources import SourceFile, check_total, files_of
from .tables import read_edge_list

__all__ = ["ROLES", "Imported", "UnclearColumns", "import_board", "imported"]

_SUFFIXES = {
    "table": (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".edges", ".edgelist", ".dat"),
    "map": (".geojson", ".json"),
    "graph": (".graphml", ".xml"),
}
_FOREIGN = ".gml", ".gexf", ".kml", ".gpx", ".osm", ".shp", ".gpkg", ".topojson", ".pdf", ".png", ".jpg"


class Imported(NamedTuple):
    """A board, and what was decided on the way to it."""

    board: Board
    report: list[Text]
    """One line for each kind of decision."""
    columns: list[str]
    """The headings of the table of connections, if the source has one."""
    guess: dict[str, str]
    """For those of the ``ROLES`` that a column has, its heading."""
    routes: list[str]
    """The names of all routes, if the source is a GTFS feed."""


def import_board(
    source: str | os.PathLike[str] | Any,
    *,
    start: str | None = None,
    end: str | None = None,
    length: str | None = None,
    time: str | None = None,
    speed: str | None = None,
    kind: str | None = None,
    stations: str | os.PathLike[str] | None = None,
    name: str | None = None,
    lat: str | None = None,
    lon: str | None = None,
    x: str | None = None,
    y: str | None = None,
    flip: bool = False,
    swap: bool = False,
    routes: str | Sequence[str] | None = None,
    hubs: int | None = None,
    per_square: float | None = None,
    lang: str = "en",
) -> Board:
    """Make a board of a published network, and print all that was decided on the way.

    The usual files need no keywords. Those that name a column also name a graph's attribute or a map's
    property. Without a header the columns are ``"1"``, ``"2"`` and so on, and ``""`` means none.

    Args:
        source: A table of connections, GeoJSON, GraphML, a GTFS feed, a folder or zip of such files,
            or any networkx graph. See docs/importing.md.
        start, end: The columns with the two stations of a connection.
        length, time: The columns that give the squares. Both together also give the speed.
        speed, kind: The columns that give the colours. A kind is a word such as "bus", "ICE" or "red".
        stations: The file that lists the stations, unless ``source`` is a folder that holds it.
        name, lat, lon, x, y: The columns with the stations' names and positions.
        flip: Whether y counts downwards, as in a picture.
        swap: Whether the two coordinates are in the wrong order, which mirrors the map.
        routes: The routes of a GTFS feed to use, by name or by kind, such as ``["S1", "tram"]``.
        hubs: Thin the network to so many stations. Unasked, one of over 350 is thinned to 60.
        per_square: The length that one square stands for.
        lang: ``"de"`` prints the report in German.

    Returns:
        The board, to play on or to keep with ``kreuz.save_board``.

    Raises:
        KqError: The source cannot be read or is too large, or its columns cannot be guessed.

    >>> from pathlib import Path
    >>> rows = "City A,City B,Distance\\nUlm,Hof,6\\nHof,Ulm,6\\nHof,Kiel,9"
    >>> _ = Path("routes.csv").write_text(rows, encoding="utf-8")
    >>> kreuz.import_board("routes.csv")
    routes.csv was read with start="City A", end="City B", length="Distance".
    ...
    <Board routes: 3 stations, 2 lines, 15 squares>
    """
    lang = language(lang)
    found = imported(
        source,
        start=start,
        end=end,
        length=length,
        time=time,
        speed=speed,
        kind=kind,
        stations=stations,
        name=name,
        lat=lat,
        lon=lon,
        x=x,
        y=y,
        flip=flip,
        swap=swap,
        routes=routes,
        hubs=hubs,
        per_square=per_square,
    )
    for line in found.report:
        write(line, lang, sys.stdout)
    return found.board


def imported(source: object, **keywords: Any) -> Imported:
    """As ``import_board``, but silent. If other columns might help, it raises ``UnclearColumns``."""
    options = ImportOptions(**keywords)
    with collected() as notes:
        board, network = _read(source, options)
    squares = sum(section.squares for section in board.sections)
    size = words("size", stations=len(board.stations), lines=len(board.network.lines), squares=squares)
    return Imported(board, [*network.report, *notes, size], network.columns, network.guess, network.routes)


def _read(source: object, options: ImportOptions) -> tuple[Board, RawNetwork]:
    if not isinstance(source, str | os.PathLike):
        return _from_graph(source, "", options)
    path = file_path(source, "source")
    if options == ImportOptions() and _is_own_folder(path):
        return load_board(path), RawNetwork(report=[words("whole")])
    found = read_source(path, options)
    name = path.resolve().name if path.is_dir() else path.stem
    if isinstance(found, RawNetwork):
        return board_of(found, name, options), found
    return _from_graph(found, name, options)


def _is_own_folder(path: Path) -> bool:
    """Whether it is a board with more than an edge list can tell."""
    extras = sheets_below(path, "duties", "events", "bends", "background", levels=0)
    return bool(extras and sheets_below(path, "lines", levels=0))


def _from_graph(graph: Any, name: str, options: ImportOptions) -> tuple[Board, RawNetwork]:
    """Import a graph. One that ``to_graph`` has made comes back whole, if it is still a board."""
    import networkx as nx

    if not isinstance(graph, nx.Graph):
        raise BadArgument(words("bad.source", given=shown(graph)))
    refuse(options, "start", "end", "stations", "routes")
    name, network = name or str(graph.name or "graph"), RawNetwork()
    if {"geographic", "events"} <= graph.graph.keys():
        try:
            if options == ImportOptions():
                return from_graph(graph), RawNetwork(report=[words("whole")])
        except KqError as error:
            network.tell("not_whole", fault=error.reason)
        network.tell("cards_dropped")
    read_graph(network, graph, name, options)
    return board_of(network, name, options), network


def read_source(source: Path, options: ImportOptions) -> RawNetwork | Any:
    """Read a file, a folder or a zip. GraphML gives a networkx graph, and all else a ``RawNetwork``."""
    with files_of(source) as files:
        names = {file.path.name.lower() for file in files}
        if NEEDED[0] in names or names >= set(NEEDED[1:]):
            refuse(options, *ROLES, *STATION_ROLES, "stations")
            return read_feed(Feed(files), options)
        refuse(options, "routes")
        found = {kind: [file for file in files if _kind(file, source) == kind] for kind in _SUFFIXES}
        if len(files) > 1:  # other programs keep their settings in .json and .xml files
            found["map"] = [file for file in found["map"] if _shows(file, b"Feature", ".geojson")]
            found["graph"] = [file for file in found["graph"] if _shows(file, b"graphml", ".graphml")]
        if len(found["graph"]) > 1:
            raise BadFile(words("bad.two_graphs", files=[file.path.name for file in found["graph"][:2]]))
        if not any(found.values()) and (inner := _inner_source(source)):
            return read_source(inner, options)
        taken = found["graph"] or found["table"] + found["map"]
        if others := [file.path.name for file in files if _kind(file, source) and file not in taken]:
            note(words("unused", examples=examples(others)))
        if found["graph"]:
            return read_graphml(found["graph"][0])
        check_total(found["table"] + found["map"])
        return _from_tables_and_maps(source, found["table"], found["map"], options)


def refuse(options: ImportOptions, *keywords: str) -> None:
    """Refuse these keywords, which would have no effect on this kind of source."""
    if given := [keyword for keyword in keywords if getattr(options, keyword)]:
        raise BadArgument(words("bad.no_effect", option=given[0]))


def _inner_source(folder: Path) -> Path | None:
    """The one folder or zip inside a folder, as unpacking a download often leaves it."""
    inner = [path for path in entries(folder) if path.is_dir() or path.suffix.lower() == ".zip"]
    inner = [path for path in inner if path.name != "__MACOSX"]
    if len(inner) > 1:
        raise BadFile(words("bad.subfolders", path=folder, examples=examples(path.name for path in inner)))
    return inner[0] if inner else None


def _kind(file: SourceFile, source: Path) -> str | None:
    """Whether a file is a table, a map or a graph. One that is given by itself is a table by default."""
    if file.path.stem.lower() in ("readme", "license", "licence") or file.path.name.startswith("~$"):
        return None
    otherwise = "table" if file.path == source and file.suffix not in _FOREIGN else None
    return next((kind for kind, suffixes in _SUFFIXES.items() if file.suffix in suffixes), otherwise)


def _shows(file: SourceFile, sign: bytes, sure_suffix: str) -> bool:
    return file.suffix == sure_suffix or sign in file.head()


def _from_tables_and_maps(
    source: Path, sheets: list[SourceFile], maps: list[SourceFile], options: ImportOptions
) -> RawNetwork:
    outline: Outline = ()
    if maps:
        from . import geojson

        features = [feature for file in maps for feature in geojson.features_in(file)]
        if geojson.of_type("LineString", features) or not sheets:
            refuse(options, "stations", "lat", "lon", "x", "y")
            network = geojson.read_map(features, source.name, options)
            network.tell_of("unused", [file.path.name for file in sheets])
            return network
        outline = geojson.outline_of(features)
    tables, unread = _tables(sheets)
    if not tables:
        raise BadFile(words("bad.nothing", path=source))
    listed: list[ParsedTable] = []
    if options.stations:
        with files_of(file_path(options.stations, "stations")) as files:
            listed, _ = _tables(files)
    network, used = read_edge_list(tables, listed, options)
    network.outline = outline
    unused = [table.name for table in tables if table.name not in (each.name for each in used)]
    network.tell_of("unused", unused + unread + ([] if outline else [file.path.name for file in maps]))
    return network


def _tables(files: list[SourceFile]) -> tuple[list[ParsedTable], list[str]]:
    """The tables in these files, and the names of the files that hold none.

    A text file that cannot be read is a fault only if it is alone, or named like a table that we need.
    """
    tables, unread = [], []
    for file in files:
        name = file.path.name
        try:
            found = [table for table in guess_tables(file.path, file.read(), edge_list_header) if table.rows]
        except KqError:
            seems_meant = meaning("stations", [name]) or meaning("connections", [name])
            if seems_meant or len(files) == 1 or file.suffix != ".txt":
                raise
            found = []
        tables += found
        if not found:
            unread.append(name)
    return tables, unread
