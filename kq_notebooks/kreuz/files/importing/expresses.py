"""Runs of a GTFS feed whose shape shows that they only pass other stations."""

import math
from array import array
from collections.abc import Container, Mapping
from contextlib import suppress
from itertools import product

import numpy as np

from ....core.errors import BadFile
from .feeds import Feed
from .survey import Link, RawNetwork
from .tracks import Track

_REACH = 0.0015
"""How far a station may lie from a shape that passes it, in degrees. That is 100 to 170 m."""


def passing(survey: RawNetwork, feed: Feed, shapes: Mapping[Link, str]) -> set[Link]:
    """The links beside which others lead along the same shape. ``shapes`` has a shape's id for each link."""
    import networkx as nx
    import shapely

    graph = survey.graph()
    bridges = set(map(frozenset, nx.bridges(graph)))
    links = [link for link in survey.links if shapes[link] and link.ends not in bridges]
    tracks = _tracks(feed, {shapes[link] for link in links}) if links else {}
    points = {key: point for key in graph if (point := survey.stops[key].point)}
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


def _tracks(feed: Feed, wanted: Container[str]) -> dict[str, Track]:
    """A board can do without shapes, so what cannot be read of them is passed over."""
    cells: dict[str, array[float]] = {}
    with suppress(BadFile):
        rows = feed.rows("shapes.txt", "shape_id", "shape_pt_sequence", "shape_pt_lon", "shape_pt_lat")
        for _, (shape, *texts) in rows:
            if shape in wanted:
                with suppress(ValueError):
                    if math.isfinite(sum(numbers := list(map(float, texts)))):
                        cells.setdefault(shape, array("d")).extend(numbers)
    tables = {shape: np.frombuffer(each).reshape(-1, 3) for shape, each in cells.items()}
    tracks = {shape: Track(table[table[:, 0].argsort(), 1:]) for shape, table in tables.items()}
    return {shape: track for shape, track in tracks.items() if track.length}
