"""Boards to and from networkx."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from numbers import Real
from typing import Any

from ...core.checks import fold, instance, sequence, shown
from ...core.errors import BadArgument
from ...core.text import Text
from ...files.backgrounds import as_outline
from ...files.disk import damage_reported
from ...files.rows import Row, as_cell, stored_sheet
from ..rules.board import Board
from .components import build_board, to_components
from .scenery import restored_background, stored_background

_CARDS = ("duties", "events")
_NESTED = (*_CARDS, "outline", "background", "sections", "bends")
"""The attributes that a plain graph has as JSON text."""


def to_graph(board: Board, plain: bool = False) -> Any:
    """A board as a graph, for networkx's algorithms or for changing it. ``from_graph`` brings all of it back.

    Args:
        board: From ``kreuz.load_board``.
        plain: Whether all attributes are to be texts and numbers, as ``networkx.write_graphml`` needs them.

    Returns:
        A ``networkx.Graph`` with a node for each station and an edge for each line. An edge has ``squares``,
        a ``colour`` or several ``sections``, and a ``weight`` that makes distances those of the game.

    Raises:
        KqError: That is no board.

    >>> graph = kreuz.to_graph(kreuz.load_board())
    >>> graph.edges["München", "Augsburg"]["squares"]
    3
    """
    import networkx as nx

    tables = to_components(instance(board, Board, "board"))
    cards = {name: [[str(cell) for cell in row] for row in tables[name]] for name in _CARDS}
    graph = nx.Graph(name=board.name, geographic=board.geographic, outline=board.outline, **cards)
    if board.background:
        graph.graph["background"] = stored_background(board.background)
    graph.add_nodes_from(board.stations)
    nx.set_node_attributes(graph, dict(board.positions), "pos")
    for order, ((start, end), line) in enumerate(groupby(board.sections, key=lambda section: section[:2])):
        sections = [(str(section.colour), section.squares) for section in line]
        squares = sum(length for _, length in sections)
        colours = {"sections": sections} if len(sections) > 1 else {"colour": sections[0][0]}
        graph.add_edge(start, end, **colours, squares=squares, weight=squares + 1, start=start, order=order)
    nx.set_edge_attributes(graph, {ends: list(points) for ends, points in board.bends}, "bends")
    if instance(plain, bool, "plain"):
        _make_plain(graph)
    return graph


def _make_plain(graph: Any) -> None:
    graph.graph["plain"] = True
    for attributes in graph.graph, *graph.edges.values():
        attributes.update({name: json.dumps(attributes[name]) for name in _NESTED if name in attributes})
    for node in graph.nodes.values():
        node.update(zip("xy", node.pop("pos", ()), strict=False))


def _unpacked(plain: Any) -> Any:
    graph = plain.copy()
    for attributes in graph.graph, *graph.edges.values():
        for name in attributes.keys() & _NESTED:
            with damage_reported("kreuz.bad.graph_plain", name=name):
                attributes[name] = json.loads(attributes[name])
    for node in graph.nodes.values():
        if "x" in node and "y" in node:
            node["pos"] = node["x"], node["y"]
    return graph


def from_graph(graph: Any) -> Board:
    """The board that a graph describes.

    Args:
        graph: An undirected ``networkx.Graph``. Each edge needs a ``colour`` and a number of ``squares``.
            docs/importing.md lists the other attributes, such as a node's ``pos``.

    Raises:
        KqError: The graph is of another kind, is not connected, or lacks an attribute.

    >>> import networkx as nx
    >>> kreuz.from_graph(nx.Graph([("Markt", "Zoo", {"colour": "red", "squares": 5})], name="Town"))
    <Board Town: 2 stations, 1 lines, 5 squares>
    """
    import networkx as nx

    if not isinstance(graph, nx.Graph) or graph.is_directed() or graph.is_multigraph() or not graph.edges:
        raise BadArgument(Text("kreuz.bad.graph_kind"))
    _check_nodes(graph)
    graph = _unpacked(graph) if graph.graph.get("plain") is True else graph
    about = graph.graph
    sheets = {name: stored_sheet(name, instance(about.get(name, []), list, name)) for name in _CARDS}
    edges = [
        (b, a, edge) if edge.get("start") == b else (a, b, edge)
        for a, b, edge in sorted(graph.edges(data=True), key=_order)
    ]
    sheets["lines"] = [row for edge in edges for row in _rows(*edge)]
    sheets["stations"] = list(_stations(graph))
    sheets["bends"] = [row for edge in edges for row in _bends(graph, *edge)] if sheets["stations"] else []
    outline = as_outline(about.get("outline", []), "outline")
    picture = about.get("background")
    background = restored_background(picture) if isinstance(picture, dict) else None
    return build_board(str(graph.name or "graph"), sheets, outline, background)


def _check_nodes(graph: Any) -> None:
    nodes: dict[str, object] = {}
    for node, degree in graph.degree:
        if not degree:
            raise BadArgument(Text("kreuz.bad.graph_alone", station=as_cell(node)))
        if (first := nodes.setdefault(fold(as_cell(node)), node)) is not node:
            raise BadArgument(Text("kreuz.bad.graph_names", first=shown(first), second=shown(node)))


def _order(edge: tuple[object, object, Mapping[str, object]]) -> float:
    """The key that keeps the order of the board's rows, on which made-up duty cards depend.

    New edges come last.
    """
    order = edge[2].get("order")
    return float(order) if isinstance(order, Real) else float("inf")


def _rows(start: object, end: object, edge: Mapping[str, Any]) -> Iterator[Row]:
    line = Row(f"{start} – {end}", None, {})
    with line.blamed():
        sections = _sections(edge, start) if "sections" in edge else [_only_section(edge)]
    for colour, squares in sections:
        cells = {"from": start, "to": end, "colour": colour, "squares": squares}
        yield replace(line, cells={column: as_cell(value) for column, value in cells.items()})


def _only_section(edge: Mapping[str, Any]) -> tuple[Any, ...]:
    colour, squares = edge.get("colour", edge.get("color")), edge.get("squares")
    if colour is None or squares is None:
        raise BadArgument(Text("kreuz.bad.graph_edge"))
    return colour, squares


def _sections(edge: Mapping[str, Any], start: object) -> list[tuple[Any, ...]]:
    """An edge's sections. An edit to ``colour`` or ``squares`` that contradicts them is refused, not lost."""
    sections = [sequence(section, "sections") for section in sequence(edge["sections"], "sections")]
    if sections and all(len(pair) == 2 and isinstance(pair[1], Real) for pair in sections):
        total = sum(squares for _, squares in sections)
        if edge.get("start") == start and "colour" not in edge and edge.get("squares", total) == total:
            return sections
    raise BadArgument(Text("kreuz.bad.graph_sections"))


def _axes(graph: Any) -> tuple[str, str]:
    return ("lon", "lat") if graph.graph.get("geographic") else ("x", "y")


def _bends(graph: Any, start: object, end: object, edge: Mapping[str, Any]) -> Iterator[Row]:
    for point in sequence(edge.get("bends", ()), "bends"):
        cells = map(as_cell, (start, end, *sequence(point, "bends")))
        yield Row(f"{start} – {end}", None, dict(zip(("from", "to", *_axes(graph)), cells, strict=False)))


def _stations(graph: Any) -> Iterator[Row]:
    positions = dict(graph.nodes(data="pos"))
    if all(position is None for position in positions.values()):
        return
    columns = ("name", *_axes(graph))
    for node, position in positions.items():
        if position is None or len(point := sequence(position, "pos")) != 2:
            raise BadArgument(Text("kreuz.bad.graph_position", station=as_cell(node), given=shown(position)))
        yield Row(as_cell(node), None, dict(zip(columns, map(as_cell, (node, *point)), strict=True)))
