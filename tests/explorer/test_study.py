import re
from dataclasses import replace

import networkx as nx
import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.core.text import catalogue
from kq_notebooks.files.exports import Sheet
from kq_notebooks.kreuz.solver.study import opening, read_stations

from ..helpers import ROOT, board_of


def test_the_rulebooks_express(germany):
    free, *held = replace(opening(germany, None), events=False).routes
    assert free.turns == pytest.approx(8.520047)
    assert [each.turns for each in held] == sorted(each.turns for each in held)
    assert len({each.stations for each in held}) == 4 and held[0].turns >= free.turns


def test_the_shortest_way_need_not_be_the_quickest(fork):
    board = kreuz.load_board(fork)
    free, quick, short = opening(board, board.train("express", "A", ["C"])).routes
    assert free[:3] == ("free", ("A", "B", "C"), 20)
    assert quick[:3] == ("likeliest", ("A", "B", "C"), 20)
    assert short[:3] == ("shortest", ("A", "C"), 15)
    assert quick.turns < short.turns - 1


@pytest.mark.parametrize("kind", ["express", "eilzug", "freight"])
def test_the_best_of_all_simple_routes_is_among_the_candidates(town, kind):
    train = town.train(kind, "Freibad", ["Mühle"])
    every = nx.all_simple_paths(nx.Graph(list(town.network.lines)), "Freibad", "Mühle")
    best = min(kreuz.solve(town, train, route=route).expected_turns for route in every)
    study = opening(town, train)
    assert study.routes[1].turns == pytest.approx(best)
    assert study.shortest.squares == town.squares_to_go(train)


def test_forced_moves_in_circles_leave_a_likeliest_route(town):
    stops = ["Burg", "Mühle", "Schule", "Freibad"] * 3
    study = replace(opening(town, town.train("freight", "Hafen", stops)), rules=kreuz.Rules(must_move=True))
    assert study.held_to(study.free.stations, "own").squares >= town.squares_to_go(study.train)


def test_a_train_on_the_open_line(town):
    train = town.train("express", "Markt>Schule:2", ["Hafen"])
    study = opening(town, train)
    assert {each.stations[0] for each in study.routes} == {"Schule"}
    assert study.shortest.squares == town.squares_to_go(train)


def test_turns_to_go_are_the_plans_in_both_directions(town):
    study = opening(town, town.train("eilzug", "Freibad", ["Zoo", "Hafen"]))
    for leg in 0, 1:
        turns = study.turns_to_go[leg]
        assert len(turns) == 2 * (39 + 9) + (leg == 0)
        for place, to_go in turns.items():
            assert to_go == pytest.approx(study.plan.turns_to_go(study.standing(place, leg)))


def test_typed_stations():
    network = board_of([("Bad Ems", "Halle - Süd", "red", 3), ("Bad Ems", "Köln", "red", 3)]).network
    assert read_stations(network.stations, " bad ems, KOELN > halle - süd ") == [
        "Bad Ems",
        "Köln",
        "Halle - Süd",
    ]
    assert read_stations(network.stations, "Köln – Bad Ems") == ["Köln", "Bad Ems"]
    assert read_stations(network.stations, "köln köln") == ["Köln", "Köln"]
    with pytest.raises(kq.KqError, match='Did you mean "Bad Ems"'):
        read_stations(network.stations, "Köln, Bad Emz")


def test_csv_keeps_names_text_and_numbers_numbers():
    sheet = Sheet([], [["=1+1", "+a", "-b", "@c", "x;y", -1.5, 3, None]])
    assert sheet.csv("en").decode("utf-8-sig").strip() == "'=1+1,'+a,'-b,'@c,x;y,-1.5000,3,"
    assert sheet.csv("de").decode("utf-8-sig").strip() == "'=1+1;'+a;'-b;'@c;\"x;y\";-1,5000;3;"


def test_every_key_has_its_words():
    for path in [*(ROOT / "kq_notebooks/kreuz").glob("*/explorer/*.py"), *ROOT.glob("kq*/*/*/journeys/*.py")]:
        for key in re.findall(r'(?:words|say)\(\s*"([a-z_.]+)"', path.read_text(encoding="utf-8")):
            entry = catalogue("kreuz.explorer", "en")
            for part in key.split("."):
                entry = entry[part]
            assert isinstance(entry, str), key
