"""Reading a GTFS feed's files row by row, and finding its express runs from their shapes."""

import csv
import io
import math
import re
from array import array
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import product
from operator import itemgetter

import numpy as np

from ...core.errors import BadFile
from ...core.progress import checkpoint
from ...core.text import Text
from ...files.disk import decoded
from ...files.warnings import located
from .network import Link, Polyline, RawNetwork, check_size, examples, words
from .sources import SourceFile

NEEDED = "stop_times.txt", "stops.txt", "trips.txt", "routes.txt"
MAX_ROWS, MAX_MEGABYTES = 20_000_000, 1_000
"""The limits of one unpacked file."""
_LONGEST_ROW = 100_000
_ROWS_BETWEEN_CHECKPOINTS = 10_000
_LOOSE_CELL = re.compile(r', *(?:"(.{0,1000}?)" *(?=,|$)|([^,]*))')

Rows = Iterator[tuple[int, list[str]]]
"""Each row's number and its cells."""

_REACH = 0.0015
"""How far a station may lie from a shape that passes it, in degrees. That is 100 to 170 m."""


class Feed:
    """The files of a feed. A faulty row counts only if a trip turns out to use it."""

    def __init__(self, files: list[SourceFile]) -> None:
        self.files = {file.path.name.lower(): file for file in files}
        if lacking := [name for name in NEEDED if name not in self.files]:
            raise BadFile(words("bad.feed_lacks", files=lacking))
        if sum(file.path.name.lower() == NEEDED[0] for file in files) > 1:
            raise BadFile(words("bad.two_feeds"))
        self._faults: dict[tuple[str, str], Text] = {}

    def rows(self, name: str, *needed: str, optional: tuple[str, ...] = ()) -> Rows:
        """The cells in these columns, of which the first is an id. A feed is too large to be held as text."""
        file = self.files[name]
        if file.count_lines(MAX_MEGABYTES) > MAX_ROWS:
            raise BadFile(words("bad.feed_rows", file=name, most=MAX_ROWS))
        rows = _split(file)
        header = [heading.strip().lower() for heading in next(rows, [])]
        if lacking := [column for column in needed if column not in header]:
            raise BadFile(words("bad.feed_columns", file=name, columns=lacking))
        width = len(header)
        pick = itemgetter(*(header.index(each) if each in header else -1 for each in needed + optional))
        padding = [""] * (width + 1)
        for number, cells in enumerate(rows, 2):
            if not number % _ROWS_BETWEEN_CHECKPOINTS:
                checkpoint()
            if any(cells):
                picked = list(map(str.strip, pick(cells + padding)))
                if len(cells) > width and "".join(cells[width:]).strip():
                    fault = Text("core.sheet.too_wide", cells=len(cells), columns=width)
                    self.blame(name, number, picked[0], fault)
                yield number, picked

    def entries(self, network: RawNetwork, name: str, *needed: str, optional: tuple[str, ...] = ()) -> Rows:
        """The rows of a file that should have each id once. Of several, the first counts."""
        seen: dict[str, list[str]] = {}
        twice = []
        for number, cells in self.rows(name, *needed, optional=optional):
            if (first := seen.setdefault(cells[0], cells)) is cells:
                yield number, cells
            elif first != cells:
                twice.append(f'"{cells[0]}"')
                check_size(len(twice))
        if twice:
            network.tell("ids_twice", file=name, n=len(twice), examples=examples(twice))

    def blame(self, name: str, number: int, key: str, fault: Text) -> None:
        """Remember the fault of the row that has this id."""
        self._faults.setdefault((name, key), located(name, number, fault))
        check_size(len(self._faults))

    def settle_faults(self, network: RawNetwork, used: Mapping[str, Container[str]]) -> None:
        """Raise the fault of a row that the board depends on, and report the others.

        ``used`` has those rows' ids, by file.
        """
        for (name, key), fault in self._faults.items():
            if key in used.get(name, ()):
                raise BadFile(fault)
        if faults := list(self._faults.values()):
            network.tell("bad_rows", n=len(faults), first=faults[0])


def _lines(file: SourceFile, pending: list[str]) -> Iterator[str]:
    """The file's lines, which are also added to ``pending``.

    Each is decoded by itself, so that a row in a stray encoding spoils no other.
    """
    with file.opened(MAX_MEGABYTES) as stream, io.TextIOWrapper(stream, "latin-1", newline="") as text:
        for line in iter(partial(text.readline, _LONGEST_ROW), ""):
            if line.startswith(("\xff\xfe", "\xfe\xff")):
                raise BadFile(words("bad.feed_encoding", file=file.path.name))
            pending.append(
                line if line.isascii() else decoded(file.path, line.replace("\0", "").encode("latin-1"))
            )
            yield pending[-1]


def _split(file: SourceFile) -> Iterator[list[str]]:
    """Split a file into rows.

    Where quotation marks break the rules of CSV, each line is a row, and a cell ends at a comma.
    """
    pending: list[str] = []
    reader = csv.reader(_lines(file, pending), skipinitialspace=True, strict=True)
    while True:
        try:
            for cells in reader:
                pending.clear()
                yield cells
            return
        except csv.Error:
            for line in pending:
                yield [quoted or bare for quoted, bare in _LOOSE_CELL.findall(f",{line.rstrip()}")]
            pending.clear()


def passing(network: RawNetwork, feed: Feed, shapes: Mapping[Link, str]) -> set[Link]:
    """The links that only pass stations which other links join along the same shape.

    ``shapes`` has a shape's id for each link.
    """
    import networkx as nx
    import shapely

    graph = network.graph()
    bridges = set(map(frozenset, nx.bridges(graph)))
    links = [link for link in network.links if shapes[link] and link.ends not in bridges]
    tracks = _tracks(feed, {shapes[link] for link in links}) if links else {}
    points = {key: point for key in graph if (point := network.stops[key].point)}
    keys, tree = list(points), shapely.STRtree(list(map(shapely.Point, points.values())))
    found = set()
    for link in sorted(links, key=lambda link: -(link.length or 0)):
        if not (track := tracks.get(shapes[link])) or not link.ends <= points.keys():
            continue
        places = product(*(track.passes(points[stop], _REACH) for stop in link[:2]))
        begin, end = sorted(min(places, key=lambda pair: abs(pair[0] - pair[1])))
        passed = {
            keys[n] for n in tree.query(shapely.LineString(track.between(begin, end)), "dwithin", _REACH)
        }
        graph.remove_edge(link.start, link.end)
        if passed > link.ends and nx.has_path(graph.subgraph(passed), link.start, link.end):
            found.add(link)
        else:
            graph.add_edge(link.start, link.end)
    return found


def _tracks(feed: Feed, wanted: Container[str]) -> dict[str, Polyline]:
    """The wanted shapes. A board can do without them, so what cannot be read is passed over."""
    cells: dict[str, array[float]] = {}
    with suppress(BadFile):
        rows = feed.rows("shapes.txt", "shape_id", "shape_pt_sequence", "shape_pt_lon", "shape_pt_lat")
        for _, (shape, *texts) in rows:
            if shape in wanted:
                with suppress(ValueError):
                    if math.isfinite(sum(numbers := list(map(float, texts)))):
                        cells.setdefault(shape, array("d")).extend(numbers)
    tables = {shape: np.frombuffer(each).reshape(-1, 3) for shape, each in cells.items()}
    tracks = {shape: Polyline(table[table[:, 0].argsort(), 1:]) for shape, table in tables.items()}
    return {shape: track for shape, track in tracks.items() if track.length}
