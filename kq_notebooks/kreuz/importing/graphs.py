"""Any networkx graph, and GraphML."""

import re
import warnings
from contextlib import suppress
from copy import deepcopy
from typing import Any
from xml.etree import ElementTree

from ...files.disk import damage_reported
from .columns import attribute_table, cell, is_amount, link_roles, station_roles
from .network import ImportOptions, RawNetwork, check_size
from .sources import SourceFile
from .tables import links_in, stops_in

_GRAPHML, _YED = "{http://graphml.graphdrawing.org/xmlns}", "{http://www.yworks.com/xml/graphml}"
_FROM_YED = "drawn in yEd"
"""The attribute of a graph from yEd. There y counts downwards, and what people type is a label."""


def read_graphml(file: SourceFile) -> Any:
    import networkx as nx

    with damage_reported("kreuz.importing.bad.graphml", path=file.path):
        root = ElementTree.fromstring(file.read())
        _simplify(root)
        with warnings.catch_warnings(action="ignore"):  # about ports and keys without a type
            graph = nx.parse_graphml(ElementTree.tostring(root, "unicode"))
    for kind, things in ("node", graph.nodes.values()), ("edge", graph.edges.values()):
        defaults = graph.graph.get(f"{kind}_default", {})
        for attributes in things:
            attributes.update(defaults | attributes)
    graph.graph[_FROM_YED] = root.find(f".//{_YED}Geometry") is not None
    return graph


def _simplify(root: ElementTree.Element) -> None:
    """Rewrite what GraphML allows and networkx does not read: mixed and nested graphs, and keys for all."""
    for element in root.iter():
        element.tag = re.sub(r"^(\{http://graphml\.graphdrawing\.org.*\})?(?=\w)", _GRAPHML, element.tag)
        element.attrib.pop("directed", None)
        element.attrib.pop("yfiles.foldertype", None)
    for key in root.findall(f"{_GRAPHML}key"):
        key.attrib.setdefault("attr.name", key.get("id", ""))
        if key.get("for", "all") == "all":
            key.set("for", "edge")
            root.append(twin := deepcopy(key))
            twin.attrib.update({"for": "node", "id": f"{key.get('id')} for nodes"})
    for top in root.findall(f"{_GRAPHML}graph"):
        for nested in top.findall(f".//{_GRAPHML}graph"):
            top.extend(nested.findall(f"{_GRAPHML}node") + nested.findall(f"{_GRAPHML}edge"))
            nested.clear()


def read_graph(network: RawNetwork, graph: Any, name: str, options: ImportOptions) -> None:
    check_size(max(len(graph), graph.number_of_edges()))
    keys = {node: str(n) for n, node in enumerate(graph)}
    nodes = attribute_table(
        name, ((cell(node), _with_axes(graph, data)) for node, data in graph.nodes.items())
    )
    roles = station_roles(nodes, options)
    network.y_is_down = from_yed = bool(graph.graph.get(_FROM_YED))
    if from_yed and options.name is None and nodes.values("label"):
        roles.setdefault("name", "label")
    stops = stops_in(network, nodes, roles)
    for (node, key), stop in zip(keys.items(), stops, strict=True):
        network.stops[key] = stop._replace(name=stop.name or cell(node) or key)
    edges = list(graph.edges(data=True))
    table = attribute_table(name, ((f"{cell(a)} – {cell(b)}", data) for a, b, data in edges))
    roles = link_roles(table, options, is_edge_list=False)
    roles = {role: heading for role, heading in roles.items() if role not in ("start", "end")}
    labels = table.values("label") if from_yed and options.length is None else []
    if labels and all(map(is_amount, labels)):
        roles.setdefault("length", "label")
    network.links = links_in(network, table, roles, [(keys[a], keys[b]) for a, b, _ in edges])


def _with_axes(graph: Any, node: dict[object, Any]) -> dict[object, Any]:
    """A node's attributes with columns for the position that networkx keeps as the pair ``pos``."""
    with suppress(KeyError, TypeError, ValueError):
        x, y, *_ = node["pos"].strip("()[]!").split(",") if isinstance(node["pos"], str) else node["pos"]
        return ({"lon": x, "lat": y} if graph.graph.get("geographic") else {"x": x, "y": y}) | node
    return node
