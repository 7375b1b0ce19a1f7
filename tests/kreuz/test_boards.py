from collections import Counter

import networkx as nx
import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.files.warnings import ENCODING, collected

from ..helpers import TOWN, write_board

pytestmark = pytest.mark.quick

LINES = (TOWN / "lines.csv").read_text(encoding="utf-8")
HEAD = "from,to,colour,squares\n"
AB = HEAD + "A,B,red,3\n"
DUTIES = "card,train,from,via,to\n"


def test_germany_has_its_components(germany):
    assert repr(germany) == "<Board Deutschland: 58 stations, 105 lines, 644 squares>"
    assert sum(len(set(colours)) > 1 for colours in germany.network.lines.values()) >= 5
    cards = kreuz.duty_cards(germany)
    assert len(cards) == 30 and all(len(card.trains) == 3 for card in cards)
    assert cards[0].trains[0] == germany.train("express", "München", ["Fulda", "Erfurt", "Berlin"])
    assert Counter(event.effect for event in germany.events) == {"miss": 8, "lose": 15, "gain": 12, "gwb": 7}
    assert len({text for event in germany.events for text in (event.text_en, event.text_de)}) == 84


@pytest.mark.parametrize(
    "saved",
    [
        LINES.encode("utf-8-sig"),
        LINES.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        LINES.replace(",", "\t").encode("utf-16"),
        "My town,,,\n\n" + LINES.replace("\n", "\n,,,\n"),
        LINES.replace(",", " , ").replace("red", "RED").replace("from", "From"),
        LINES.replace("\n", ",a note\n"),
        LINES.replace(HEAD, "von,nach,Farbe,Felder\n").replace("red", "rot").replace("green", "grün"),
        LINES.replace("Mühle,Markt", "muehle,Markt").replace(",5\n", ",5.0\n").replace(",4\n", ",4E+00\n"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_board(tmp_path, town, saved):
    with collected() as notes:
        assert kreuz.load_board(write_board(tmp_path / "board", lines=saved)) == town
    assert all(note.key == ENCODING for note in notes)


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({}, "has no file lines.csv or lines.xlsx"),
        ({"lines": ""}, "needs a header row with the columns from, to, colour, squares"),
        ({"lines": HEAD}, "no rows"),
        ({"lines": b"\x89PNG\0\0"}, "not a text file"),
        ({"lines": HEAD + "A,B,rde,3"}, 'row 2: There is no line colour "rde". Did you mean "red"'),
        ({"lines": HEAD + "A,B,red,0"}, "squares must be a whole number from 1"),
        ({"lines": HEAD + "A,B,red,2.5"}, "squares must be a whole number"),
        ({"lines": HEAD + "A,B,red,2,5"}, "It has 5 cells"),
        ({"lines": HEAD + "A,,red,3"}, '"to" is empty'),
        ({"lines": HEAD + "A,A,red,3"}, "both ends"),
        ({"lines": HEAD + "A:1,B,red,3"}, "contains neither"),
        ({"lines": AB + "B,A,red,3"}, "row 3: B and A are already joined in row 2"),
        ({"lines": AB + "B,C,red,3\nA,B,red,3"}, "row 4: A and B are already joined"),
        ({"lines": AB + "C,D,red,3"}, "separate parts"),
        ({"lines": AB + "B,C,red,50000"}, "at most 2000 stations and 50000 squares"),
        ({"lines": HEAD + "Müchen,B,red,3", "stations": "name,x,y\nMünchen,0,0\nB,1,1"}, 'mean "München"'),
        ({"lines": AB, "stations": "name,x,y\nA,0,0\nB,0,0"}, "same name or position"),
        ({"lines": AB, "stations": "name,lat,lon\nA,0,0\nB,nan,0"}, "lat must be a number"),
        ({"lines": AB, "stations": "name,lat,lon\nA,0,0\nB,95,0"}, "off the map"),
        ({"lines": AB, "duties": DUTIES + "1,express,A,,C"}, 'duties.csv, row 2: There is no station "C"'),
        ({"lines": AB, "duties": DUTIES + "1,express,A,,B\n1,express,B,,A"}, "already has a journey"),
        ({"lines": AB, "duties": DUTIES + "1,express,A,,B\n2,freight,B,,A"}, "row 2: Card 1 has no journey"),
        ({"lines": AB, "events": "count,effect,points\n1,win,1"}, 'no effect "win"'),
    ],
)
def test_a_faulty_board_names_file_row_and_cause(tmp_path, sheets, message):
    with pytest.raises(kq.KqError, match=message):
        kreuz.load_board(write_board(tmp_path / "board", **sheets))


def test_headers_may_be_written_as_words(tmp_path):
    folder = write_board(tmp_path / "board", lines=AB, events="Count,Effect,Points,Text EN\n2,gain,1,Wind")
    assert [event.story.say("de") for event in kreuz.load_board(folder).events] == ["Wind", "Wind"]


def test_too_few_duty_cards(tmp_path):
    with pytest.raises(kq.KqError, match="2 players need 2 duty cards"):
        kq.Match("kreuz", board=write_board(tmp_path / "board", lines=AB, duties=DUTIES + "1,express,A,,B"))


@pytest.mark.parametrize("short", [False, True])
def test_one_row_makes_a_playable_game(tmp_path, short):
    match = kq.Match(
        "kreuz", ["bot:greedy"] * 6, 1, board=write_board(tmp_path / "board", lines=AB), short=short
    )
    assert match.run() == "over"


def chain(stations):
    return HEAD + "".join(f"S{n},S{n + 1},red,1\n" for n in range(1, stations))


def test_the_limits_are_exact(tmp_path):
    assert len(kreuz.load_board(write_board(tmp_path / "a", lines=chain(2000))).stations) == 2000
    assert "50000 squares" in repr(kreuz.load_board(write_board(tmp_path / "a", lines=AB + "B,C,red,49997")))
    for lines, row in (chain(2100), 2001), (AB + "B,C,red,49998\nC,D,pink,1", 3):
        with pytest.raises(kq.KqError, match=rf"^lines.csv, row {row}: A board has at most [^\n]*$"):
            kreuz.load_board(write_board(tmp_path / "a", lines=lines))


def test_a_board_comes_back_from_its_graph(germany, town):
    for board in germany, town:
        back = kreuz.from_graph(kreuz.to_graph(board))
        assert back == board and back.name == board.name


def test_a_line_keeps_its_direction_when_the_graph_is_rebuilt(town):
    graph = nx.Graph(reversed([(b, a, edge) for a, b, edge in kreuz.to_graph(town).edges(data=True)]))
    assert kreuz.from_graph(graph) == town


def test_networkx_finds_the_boards_distances(germany):
    lengths = nx.shortest_path_length(kreuz.to_graph(germany), "Hamburg", weight="weight")
    assert lengths == germany.network.distances("Hamburg")


def test_changes_to_the_graph_reach_the_board(town):
    graph = kreuz.to_graph(town)
    graph["Markt"]["Hafen"].update(colour="rot", squares=7)
    graph.remove_node("Freibad")
    graph.add_edge("Zoo", "Burg", color="blue", squares=2.0)
    sections = set(kreuz.from_graph(graph).sections)
    assert sections - set(town.sections) == {("Markt", "Hafen", "red", 7), ("Burg", "Zoo", "blue", 2)}
    assert set(town.sections) - sections == {("Markt", "Hafen", "green", 3), ("Burg", "Freibad", "green", 2)}


def test_a_graph_of_networkx_own_is_a_board():
    graph = nx.cycle_graph(4)
    nx.set_edge_attributes(graph, "red", "colour")
    nx.set_edge_attributes(graph, 3, "squares")
    nx.set_node_attributes(graph, nx.circular_layout(graph), "pos")
    board = kreuz.from_graph(graph)
    assert board.stations == ("0", "1", "2", "3") and len(board.events) == 42
    assert dict(board.positions)["1"] == pytest.approx((0, 1), abs=1e-6)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda graph: graph.add_edge("Zoo", "Dom"), "Zoo – Dom: An edge needs the attributes"),
        (lambda graph: graph.add_edge("A", "B", colour="red", squares=1), "A – B: .* separate parts"),
        (lambda graph: graph.add_edge("Zoo", "zoo", colour="red", squares=1), "the same station"),
        (lambda graph: graph.add_node("Dom"), "Dom is on no line"),
        (lambda graph: graph.add_node("Zoo", pos=(1, 2)), "That of Burg is None"),
        (lambda graph: nx.set_node_attributes(graph, (1, 2), "pos"), "same name or position as Burg"),
        (lambda graph: graph["Schule"]["Zoo"].update(squares=9), 'Schule – Zoo: An edge with "sections"'),
        (lambda graph: graph["Schule"]["Zoo"].update(colour="red"), 'An edge with "sections"'),
        (lambda graph: graph["Schule"]["Zoo"].update(sections=[("red",)]), 'An edge with "sections"'),
        (lambda graph: graph.clear_edges(), "at least one edge"),
    ],
)
def test_a_faulty_graph_names_the_cause(town, spoil, message):
    spoil(graph := kreuz.to_graph(town))
    with pytest.raises(kq.KqError, match=message):
        kreuz.from_graph(graph)


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.MultiGraph, nx.to_dict_of_dicts])
def test_only_a_plain_graph_is_a_board(town, kind):
    with pytest.raises(kq.KqError, match="without directions or parallel edges"):
        kreuz.from_graph(kind(kreuz.to_graph(town)))
