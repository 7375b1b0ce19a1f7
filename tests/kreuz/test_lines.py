"""The rankings of lines, against building or closing every line and solving every journey again."""

import math
import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.core.pictured import picture
from kq_notebooks.kreuz.drawing.new_lines import fitting_pairs, new_line
from kq_notebooks.kreuz.lessons import board_from, route_map
from kq_notebooks.kreuz.solver import line_ranking, quick
from kq_notebooks.kreuz.solver.moves import Journey
from kq_notebooks.kreuz.solver.single import MODEST, exact_solution
from kq_notebooks.kreuz.solver.values import point_chances

from ..helpers import board_of

GERMANY = kreuz.load_board()
FORK = board_from(
    [("A", "B", "red", 9), ("B", "C", "red", 9), ("A", "C", "green", 14), ("C", "D", "blue", 3)]
)
RULES = [
    kreuz.Rules(),
    kreuz.Rules(must_move=True),
    kreuz.Rules(lenient_braking=True, reversing_points=0),
    kreuz.Rules(exact_arrival=False, reversing_points=6),
]


def grid(seed):
    """Three rows of four stations, with lines of any colour and length, and eight journeys."""
    rng, spots = random.Random(seed), {f"{'abcd'[x]}{y}": (x, y) for x in range(4) for y in range(3)}
    pairs = [(a, b) for a, b in combinations(spots, 2) if math.dist(spots[a], spots[b]) == 1]
    rows = [(*pair, rng.choice(["red", "blue", "green"]), rng.randint(4, 9)) for pair in pairs]
    board = board_of(rows, stations="name,x,y\n" + "".join(f"{n},{x},{y}\n" for n, (x, y) in spots.items()))
    stops = (rng.sample(board.stations, rng.randint(2, 3)) for _ in range(8))
    return board, [board.train(rng.choice(["express", "eilzug", "freight"]), a, rest) for a, *rest in stops]


def turns(sections, trains, rules):
    board = board_from(sections)
    return sum(kreuz.solve(board, train, rules=rules).expected_turns for train in trains)


def figures(ranking):
    return [((row["from"], row["to"]), pytest.approx(row["turns"], abs=1e-4)) for row in ranking.rows()]


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(RULES)))
def test_screening_finds_what_brute_force_finds(seed, rules, monkeypatch):
    monkeypatch.setattr(line_ranking, "_SOLVES", 0)  # or so small a question would not be screened
    board, trains = grid(seed)
    before, saved, lost = turns(board.sections, trains, rules), {}, {}
    for ends in fitting_pairs(board):
        colours = new_line(board, ends).colours
        saved[ends] = before - turns([*board.sections, (*ends, colours[0], len(colours))], trains, rules)
    for section in board.sections:
        lost[section[:2]] = (
            turns([each for each in board.sections if each != section], trains, rules) - before
        )
    assert (len(saved), len(lost)) == (12, 17)
    for rank, by_line in (kreuz.best_new_lines, saved), (kreuz.most_missed_lines, lost):
        ranking = rank(board, trains, rules=rules, count=2)
        assert ranking.exact and figures(ranking) == sorted(by_line.items(), key=lambda each: -each[1])[:2]


@pytest.mark.parametrize("rules", RULES)
def test_the_quick_turns_are_those_of_a_plan_from_every_place(rules):
    chances = point_chances(GERMANY.events)
    for train in kreuz.duty_cards(GERMANY)[0].trains:
        found = quick.quick_turns(Journey(GERMANY.network, train.kind, train.stops, rules), np.array(chances))
        solved = exact_solution(GERMANY.network, train.kind, train.stops, chances, rules)
        assert found == pytest.approx(solved.turns, rel=1e-6)


def test_a_board_with_too_many_walks_is_still_solved_exactly():
    board = board_from([(a, b, "red", 1) for a, b in combinations("ABCDE", 2)] + [("E", "F", "green", 9)])
    train = board.train("express", "A", ["F"])
    journey = Journey(board.network, train.kind, train.stops, kreuz.Rules())
    assert quick.quick_turns(journey, np.array(point_chances(board.events))) is None
    ranking = kreuz.best_new_lines(board, train, between=[("f", "a")], colour="Red", squares=2)
    saved = turns(board.sections, [train], None) - turns(
        [*board.sections, ("A", "F", "red", 2)], [train], None
    )
    assert ranking.exact and figures(ranking) == [(("A", "F"), saved)]


def test_a_line_that_cuts_journeys_off_comes_first_and_says_so():
    trains = [FORK.train("express", a, [b]) for a, b in ("AD", "DB", "AC")]
    ranking = kreuz.most_missed_lines(FORK, trains)
    first, *others = ranking.rows()
    track = {"from": "C", "to": "D", "colour": "blue", "squares": 3}
    assert first == track | {"turns": math.inf, "journeys": 2, "cut_off": 2}
    assert others and all(row["turns"] < math.inf and not row["cut_off"] for row in others)
    assert "1. C – D (blue, 3 squares): closing it cuts off 2 journeys" in repr(ranking)
    assert len({picture(ranking), picture(ranking, lang="de"), picture(replace(ranking, ranked=()))}) == 3


def test_a_line_under_a_train_stays_open_and_a_board_of_one_line_has_no_new_one():
    rows = kreuz.most_missed_lines(FORK, FORK.train("express", "A>B:3", ["D"])).rows()
    assert [(row["from"], row["to"]) for row in rows][:2] == [("C", "D"), ("B", "C")]
    board = board_from([("A", "B", "red", 9)])
    train = board.train("freight", "A", ["B"])
    assert kreuz.most_missed_lines(board, train).rows()[0]["cut_off"] == 1
    assert repr(kreuz.best_new_lines(board, train)) == "No new line that was tried saves turns on 1 journey."


def test_by_default_the_journeys_are_those_of_the_duty_cards():
    board = board_of(FORK.sections, duties="card,train,from,to\n1,express,A,D\n2,express,B,A\n")
    assert [train.itinerary for train in kreuz.most_missed_lines(board).journeys] == ["A – D", "B – A"]


def test_coarse_turns_are_called_estimates(monkeypatch):
    monkeypatch.setattr(line_ranking, "MODEST", MODEST._replace(routes=0))
    ranking = kreuz.most_missed_lines(FORK, FORK.train("express", "A", ["C"]))
    assert not ranking.exact and "estimated" in repr(ranking) and ranking.rows()[0]["turns"] > 0.5


def test_new_lines_fit_the_map():
    pairs = fitting_pairs(GERMANY)
    assert {("Dortmund", "Köln"), ("Chemnitz", "Leipzig"), ("Bamberg", "Würzburg")} <= set(pairs)
    absurd = {
        ("Kiel", "Rostock"): "it crosses the sea",
        ("Freiburg", "Saarbrücken"): "it leads through France",
        ("Berlin", "Dresden"): "it crosses a line",
        ("Kassel", "Würzburg"): "it runs through Fulda",
        ("Augsburg", "München"): "it exists",
    }
    assert [absurd[pair] for pair in pairs if pair in absurd] == []
    lines = GERMANY.network.lines
    errors = [len(new_line(GERMANY, ends).colours) - len(colours) for ends, colours in lines.items()]
    assert np.abs(errors).mean() < 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"journeys": []}, "at least one train"),
        ({"journeys": FORK.train("express", "A", [])}, "needs a destination"),
        ({"journeys": ["A", "D"]}, "Train"),
        ({"journeys": GERMANY.train("express", "Ulm", ["Hof"])}, "Ulm"),
        ({"count": 0}, "count"),
        ({"colour": "gren"}, "green"),
        ({"squares": 2.5}, "squares"),
        ({"rules": {"must_move": True}}, "Rules"),
        ({"between": ("A", "D")}, "between"),
        ({"between": [("A", "a")]}, "two different stations"),
        ({"between": [("B", "A")]}, "already has the line A – B"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(kq.KqError, match=message):
        kreuz.best_new_lines(FORK, **{"journeys": FORK.train("express", "A", ["D"])} | arguments)


@pytest.mark.parametrize(
    ("route", "message"), [("AB", "list"), (["A"], "destination"), (["A", "D"], "No line")]
)
def test_a_route_map_refuses_what_is_no_route(route, message):
    with pytest.raises(kq.KqError, match=message):
        route_map(FORK, {"1": route})
