import io
from dataclasses import replace
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.files.backgrounds import as_jpeg
from kq_notebooks.kreuz.importing import imported
from kq_notebooks.kreuz.rules.board import Background

from .helpers import said, sound, squares, written


@pytest.fixture(scope="module")
def scenic(germany):
    Image.new("RGB", (8, 8), "teal").save(picture := io.BytesIO(), "PNG")
    background = Background(as_jpeg(picture.getvalue(), "plan"), (5, 47, 15, 55), False)
    bends = ((("Flensburg", "Hamburg"), ((9.1, 54.4), (9.2, 54.0))),)
    return replace(germany, bends=bends, background=background)


def test_a_board_comes_back_whole_from_graphml(scenic, town):
    for board in scenic, town:
        nx.write_graphml(kreuz.to_graph(board, plain=True), "board.graphml")
        assert imported("board.graphml").board == board
        assert kreuz.from_graph(nx.read_graphml("board.graphml")) == board
        assert kreuz.from_graph(kreuz.to_graph(board)) == imported(kreuz.to_graph(board)).board == board


def test_a_board_that_was_spoilt_is_imported_like_any_graph(germany):
    graph = kreuz.to_graph(germany, plain=True)
    graph.graph["events"] = "[damaged"
    found = sound(graph)
    assert '"events" is JSON' in said(found) and found.board.positions == germany.positions


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_any_kind_of_graph(kind):
    graph = kind()
    graph.add_weighted_edges_from(
        [("A", "B", 9), ("B", "A", 3), ("B", "C", 2.0), ("C", "C", 1), ("X", "Y", 1)]
    )
    nx.write_graphml(graph, "net.graphml")
    assert squares(sound(graph)) == squares(sound("net.graphml")) == {"A-B": 3, "B-C": 2}


def test_attributes_name_and_place_the_stations():
    graph = nx.path_graph(3)
    for node, label in enumerate(["Ulm", "Hof", "Ulm"]):
        graph.add_node(node, label=label, Latitude=48 + node, Longitude=10)
    assert dict(sound(graph).board.positions) == {"Ulm": (10, 48), "Hof": (10, 49), "Ulm (2)": (10, 50)}


def test_graphmls_defaults_count():
    key = '<key id="w" for="edge" attr.name="weight" attr.type="int"><default>7</default></key>'
    edges = '<edge source="A" target="B"/><edge source="B" target="C"><data key="w">2</data></edge>'
    root = '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    written("net.graphml", f'{root}{key}<graph edgedefault="undirected">{edges}</graph></graphml>')
    assert squares(sound("net.graphml")) == {"A-B": 7, "B-C": 2}


@pytest.mark.parametrize("placed", [False, True])
def test_a_big_network_is_thinned_to_hubs_all_over_it(placed):
    graph = nx.grid_2d_graph(20, 20)
    nx.set_node_attributes(graph, {node: node for node in graph if placed}, "pos")
    board = sound(graph).board
    assert len(board.stations) == 60 and len(board.network.lines) <= 108
    hubs = [node for node in graph if str(node) in board.stations]
    assert max(nx.multi_source_dijkstra_path_length(graph, hubs).values()) <= 4
    assert len(sound(graph, hubs=400).board.stations) == 400


def test_thinning_keeps_junctions_and_the_distances_between_them():
    graph = nx.Graph()
    for arm, length in ("a", 4), ("b", 5), ("c", 6):
        nx.add_path(graph, ["Hub", *(f"{arm}{n + 1}" for n in range(length))], weight=2)
    assert squares(sound(graph, hubs=4)) == {"Hub-a4": 8, "Hub-b5": 10, "Hub-c6": 12}


NODES = st.sampled_from([0, 1, "1", "", "a>b", "A:B", "Köln", "koeln", (1, 2), 2.5])
POINTS = st.none() | st.tuples(st.integers(0, 2), st.integers(0, 2))
WEIGHTS = st.none() | st.integers(0, 30) | st.floats(0, 1e6)


@settings(max_examples=30)
@given(
    st.lists(st.tuples(NODES, NODES, WEIGHTS)), st.lists(POINTS, min_size=10), st.none() | st.integers(2, 5)
)
def test_every_graph_with_an_edge_makes_a_board(edges, points, hubs):
    graph = nx.MultiDiGraph([("Ulm", "Hof"), ("Hof", 0)])
    graph.add_weighted_edges_from(edges)
    nx.set_node_attributes(graph, dict(zip(graph, points, strict=False)), "pos")
    assert 2 <= len(sound(graph, hubs=hubs).board.stations) <= (hubs or 12)


def test_refusals():
    for source, message in [
        (nx.empty_graph(3), "no connection"),
        (nx.empty_graph(200_001), "more than 200000"),
        (nx.Graph([("A", "B", {"weight": -1})]), 'A – B: "-1" in "weight"'),
        ({"A": "B"}, "a file, a folder or a networkx graph"),
        (written("net.graphml", "<graphml"), "not GraphML"),
        (Path("nowhere.csv"), "does not exist"),
    ]:
        with pytest.raises(kq.KqError, match=message):
            imported(source)
