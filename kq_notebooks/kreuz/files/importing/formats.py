"""Telling what kind of source it is, and handing it to the reader for that."""

from pathlib import Path
from typing import Any

from ....core.checks import file_path
from ....core.errors import BadArgument, BadFile, KqError
from ....files.disk import entries
from ....files.notes import note
from ....files.outlines import Outline
from .edge_lists import read_edge_list
from .feeds import NEEDED, Feed
from .graphs import read_graphml
from .gtfs import read_feed
from .options import ROLES, STATION_ROLES, Options
from .sources import File, check_total, files_of
from .survey import RawNetwork, examples, words
from .tables import Table, tables_in
from .vocabulary import meaning

_SUFFIXES = {
    "table": (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".edges", ".edgelist", ".dat"),
    "map": (".geojson", ".json"),
    "graph": (".graphml", ".xml"),
}
_FOREIGN = ".gml", ".gexf", ".kml", ".gpx", ".osm", ".shp", ".gpkg", ".topojson", ".pdf", ".png", ".jpg"


def read_source(source: Path, options: Options) -> RawNetwork | Any:
    """A survey, or the networkx graph that a GraphML file holds."""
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


def refuse(options: Options, *keywords: str) -> None:
    """A keyword that would have no effect on this kind of source."""
    if given := [keyword for keyword in keywords if getattr(options, keyword)]:
        raise BadArgument(words("bad.no_effect", option=given[0]))


def _inner_source(folder: Path) -> Path | None:
    """Unpacking a download often gives a folder that only holds another."""
    inner = [path for path in entries(folder) if path.is_dir() or path.suffix.lower() == ".zip"]
    inner = [path for path in inner if path.name != "__MACOSX"]
    if len(inner) > 1:
        raise BadFile(words("bad.subfolders", path=folder, examples=examples(path.name for path in inner)))
    return inner[0] if inner else None


def _kind(file: File, source: Path) -> str | None:
    """A file that is given by itself is a table unless its suffix says otherwise."""
    if file.path.stem.lower() in ("readme", "license", "licence") or file.path.name.startswith("~$"):
        return None
    otherwise = "table" if file.path == source and file.suffix not in _FOREIGN else None
    return next((kind for kind, suffixes in _SUFFIXES.items() if file.suffix in suffixes), otherwise)


def _shows(file: File, sign: bytes, sure_suffix: str) -> bool:
    return file.suffix == sure_suffix or sign in file.head()


def _from_tables_and_maps(source: Path, sheets: list[File], maps: list[File], options: Options) -> RawNetwork:
    outline: Outline = ()
    if maps:
        from . import geojson

        features = [feature for file in maps for feature in geojson.features_in(file)]
        if geojson.of_type("LineString", features) or not sheets:
            refuse(options, "stations", "lat", "lon", "x", "y")
            survey = geojson.read_map(features, source.name, options)
            survey.tell_of("unused", [file.path.name for file in sheets])
            return survey
        outline = geojson.outline_of(features)
    tables, unread = _tables(sheets)
    if not tables:
        raise BadFile(words("bad.nothing", path=source))
    listed: list[Table] = []
    if options.stations:
        with files_of(file_path(options.stations, "stations")) as files:
            listed, _ = _tables(files)
    survey, used = read_edge_list(tables, listed, options)
    survey.outline = outline
    unused = [table.name for table in tables if table.name not in (each.name for each in used)]
    survey.tell_of("unused", unused + unread + ([] if outline else [file.path.name for file in maps]))
    return survey


def _tables(files: list[File]) -> tuple[list[Table], list[str]]:
    """Also the names of files that hold none. That is a fault only in a file that seems to be meant."""
    tables, unread = [], []
    for file in files:
        name = file.path.name
        try:
            found = [table for table in tables_in(file) if table.rows]
        except KqError:
            seems_meant = meaning("stations", [name]) or meaning("connections", [name])
            if seems_meant or len(files) == 1 or file.suffix != ".txt":
                raise
            found = []
        tables += found
        if not found:
            unread.append(name)
    return tables, unread
