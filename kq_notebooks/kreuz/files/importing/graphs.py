"""Any networkx graph, and GraphML."""

import warnings
from contextlib import suppress
from typing import Any

from ....core.errors import BadFile
from .columns import described, link_roles, station_roles
from .options import Options
from .rows import links_in, stops_in
from .sources import File
from .survey import Survey, check_size, words
from .tables import attribute_table, cell


def read_graphml(file: File) -> Any:
    import networkx as nx

    data = file.read()
    try:
        with warnings.catch_warnings(action="ignore"):  # about ports and keys without a type
            graph = nx.parse_graphml(data)
    except Exception as error:  # the XML parser's, networkx's, and whatever a value of a wrong type raises
        raise BadFile(words("bad.graphml", path=file.path, cause=error)) from error
    for kind, things in ("node", graph.nodes.values()), ("edge", graph.edges.values()):
        defaults = graph.graph.get(f"{kind}_default", {})
        for attributes in things:
            attributes.update(defaults | attributes)
    return graph


def read_graph(survey: Survey, graph: Any, name: str, options: Options) -> None:
    check_size(max(len(graph), graph.number_of_edges()))
    keys = {node: str(n) for n, node in enumerate(graph)}
    nodes = attribute_table(
        name, ((cell(node), _with_axes(graph, data)) for node, data in graph.nodes.items())
    )
    stops = stops_in(survey, nodes, station_roles(nodes, options))
    for (node, key), stop in zip(keys.items(), stops, strict=True):
        survey.stops[key] = stop._replace(name=stop.name or cell(node) or key)
    edges = list(graph.edges(data=True))
    table = attribute_table(name, ((f"{cell(a)} – {cell(b)}", data) for a, b, data in edges))
    roles = link_roles(table, options, is_edge_list=False)
    roles = {role: heading for role, heading in roles.items() if role not in ("start", "end")}
    if roles:
        survey.tell("columns", table=name, roles=described(roles))
    survey.links = links_in(survey, table, roles, [(keys[a], keys[b]) for a, b, _ in edges])


def _with_axes(graph: Any, node: dict[object, Any]) -> dict[object, Any]:
    """networkx keeps a position as the pair ``pos``."""
    with suppress(KeyError, TypeError, ValueError):
        x, y, *_ = node["pos"].strip("()[]!").split(",") if isinstance(node["pos"], str) else node["pos"]
        return ({"lon": x, "lat": y} if graph.graph.get("geographic") else {"x": x, "y": y}) | node
    return node
