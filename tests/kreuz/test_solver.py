import math
import subprocess
import sys
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.optimize import linprog
from scipy.sparse import lil_matrix

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.kreuz.rules.movement import legal_moves
from kq_notebooks.kreuz.rules.pieces import Kind
from kq_notebooks.kreuz.solver.moves import Journey, move_table
from kq_notebooks.kreuz.solver.values import point_chances

from ..helpers import DATA, board_of, read_json
from .strategies import ANY_RULES, EACH_RULE, journeys, named

CASES = read_json(DATA / "kreuz_turns.json")
RING = CASES["boards"]["ring"]
ALL_RULES = [*EACH_RULE, kreuz.Rules(lenient_braking=True, must_move=True)]


def trio(germany):
    return [
        germany.train("express", "München", ["Fulda", "Erfurt", "Berlin"]),
        germany.train("eilzug", "Saarbrücken", ["Kassel", "Cottbus"]),
        germany.train("freight", "Köln", ["Hannover", "Hamburg"]),
    ]


def assert_table_equals_engine(board, kind, stops, most_points, rules):
    journey = Journey(board.network, kind, stops, rules)
    table = move_table(journey, most_points)
    engine = [
        (state, points, journey.number(move.after), move.multiplier)
        for state, points in product(range(journey.home), range(1, most_points + 1))
        for move in legal_moves(board, [journey.train(state)], points, rules=rules)
    ]
    rows = np.column_stack([table.source, table.points, table.target, table.multiplier])
    assert sorted(set(engine)) == list(map(tuple, rows.tolist()))


@pytest.mark.parametrize(
    ("kind", "rules"),
    [
        *((kind, kreuz.Rules()) for kind in Kind),
        (Kind.EXPRESS, kreuz.Rules(lenient_braking=True)),
        (Kind.EXPRESS, kreuz.Rules(reversing_points=1, exact_arrival=False)),
    ],
)
def test_move_tables_equal_the_engine_everywhere_on_germany(germany, kind, rules):
    assert_table_equals_engine(germany, kind, ("Erfurt", "Berlin"), 8, rules)


@settings(max_examples=60)
@given(journeys(), ANY_RULES)
def test_move_tables_equal_the_engine_on_any_board(journey, rules):
    _, board, train = journey
    assert_table_equals_engine(board, train.kind, train.stops, 8, rules)


@pytest.mark.parametrize("case", CASES["cases"], ids=lambda case: f"{case['board']} {case['trains']}")
def test_listed_expected_turns(case, germany):
    board = germany if case["board"] == "germany" else board_of(CASES["boards"][case["board"]])
    rules = kreuz.Rules(lenient_braking=case["lenient_braking"])
    plan = kreuz.solve(board, [board.train(*train) for train in case["trains"]], events=False, rules=rules)
    assert plan.exact and plan.expected_turns == pytest.approx(case["expected_turns"], abs=1e-6)


def by_linear_program(board, trains, rules):
    """Maximise ΣV subject to V(s) ≤ 1 + Σ chance × Q(s, points) and Q(s, points) ≤ V(each successor)."""
    chances = point_chances(board.events)
    number, width = {tuple(trains): 0}, len(chances) + 1
    queue, constraints = list(number), []
    for position in queue:
        own = number[position] * width
        if not any(train.stops for train in position):
            constraints.append(([(own, 1)], 0))
            continue
        constraints.append(([(own, sum(chances)), *((own + n, -c) for n, c in enumerate(chances, 1))], 1))
        for points in range(1, width):
            after = [
                (*position[:n], move.after, *position[n + 1 :])
                for n, train in enumerate(position)
                for move in kreuz.moves(board, train, points, rules=rules)
            ]
            for successor in after if after and rules.must_move else [*after, position]:
                if successor not in number:
                    number[successor] = len(number)
                    queue.append(successor)
                constraints.append(([(own + points, 1), (number[successor] * width, -1)], 0))
    matrix = lil_matrix((len(constraints), len(number) * width))
    for row, (entries, _) in enumerate(constraints):
        for column, weight in entries:
            matrix[row, column] = weight
    aim = -(np.arange(matrix.shape[1]) % width == 0).astype(float)
    values = linprog(aim, matrix.tocsr(), [bound for _, bound in constraints]).x[::width]
    return dict(zip(number, values, strict=True))


@pytest.mark.parametrize("rules", ALL_RULES, ids=named)
@pytest.mark.parametrize(
    "trains",
    [[("express", "A", ["D", "B"])], [("express", "A", ["C"]), ("freight", "D", ["C"])]],
    ids=["one", "two"],
)
def test_every_value_agrees_with_a_linear_program(trains, rules):
    board = board_of(RING)
    trains = [board.train(*train) for train in trains]
    plan, values = kreuz.solve(board, trains, rules=rules), by_linear_program(board, trains, rules)
    assert plan.exact and len(values) > 30
    assert [plan.turns_to_go(position) for position in values] == pytest.approx(
        list(values.values()), abs=1e-5
    )


@pytest.mark.parametrize("rules", [ALL_RULES[0], ALL_RULES[3]], ids=str)
def test_games_in_the_real_engine_land_in_their_interval(germany, rules):
    plan = kreuz.solve(germany, trio(germany)[0], events=False, rules=rules)
    turns = kreuz.simulate(germany, plan.trains, plan.bot, games=600, events=False, rules=rules)
    assert abs(turns.mean() - plan.expected_turns) < 2.58 * plan.spread / math.sqrt(600)
    simulated = np.bincount(turns, minlength=len(plan.distribution)).cumsum() / 600
    assert np.abs(simulated - plan.distribution.cumsum()).max() < 1.63 / math.sqrt(600)  # Kolmogorov, 1%


def test_three_trains_with_cards_land_in_their_interval(town, no_traffic):
    trains = kreuz.duty_cards(town)[0].trains
    plan = kreuz.solve(town, trains)
    turns = kreuz.simulate(town, trains, plan.bot, games=300)
    assert abs(turns.mean() - plan.expected_turns) < 2.58 * plan.spread / math.sqrt(300)


def test_the_rulebooks_express_under_must_move(germany):
    plan = kreuz.solve(germany, trio(germany)[:1], events=False, rules=kreuz.Rules(must_move=True))
    assert plan.expected_turns == pytest.approx(9.20, abs=0.005)


@pytest.mark.parametrize("rules", ALL_RULES[:2], ids=str)
def test_three_trains_on_germany_barely_move_when_widened(germany, rules):
    plan = kreuz.solve(germany, trio(germany), events=False, rules=rules)
    wider = plan.widened(progress=False)
    assert not plan.exact and wider.states > plan.states and "within regret 0.35" in repr(plan)
    assert plan.expected_turns == pytest.approx(wider.expected_turns, abs=0.01)
    if not rules.must_move:
        assert 27.5815 < wider.expected_turns <= plan.expected_turns < 27.5830


@pytest.mark.parametrize("rules", ALL_RULES[:2], ids=str)
def test_a_restricted_plan_is_near_the_exact_one_and_marks_its_estimates(town, rules):
    trains = kreuz.duty_cards(town)[0].trains[1:]
    exact, narrow = (kreuz.solve(town, trains, rules=rules, regret=regret) for regret in (math.inf, 0.25))
    assert narrow.expected_turns == pytest.approx(exact.expected_turns, abs=0.01)
    options = [option for points in range(1, 7) for option in narrow.options(points)]
    truth = {option.move: option.turns for points in range(1, 7) for option in exact.options(points)}
    assert {option.exact for option in options} == {True, False}
    for option in options:
        assert option.turns == pytest.approx(truth[option.move], abs=0.05 if option.exact else 0.5)


@pytest.mark.parametrize("count", [1, 3])
def test_the_distribution_has_the_plans_mean(town, count):
    plan = kreuz.solve(town, kreuz.duty_cards(town)[0].trains[:count])
    chances = plan.distribution
    assert chances.sum() == pytest.approx(1) and chances[0] == 0
    assert chances @ np.arange(len(chances)) == pytest.approx(plan.expected_turns, abs=1e-5)


def test_waiting_for_one_roll_is_geometric():
    board = board_of(CASES["boards"]["red"])
    plan = kreuz.solve(board, board.train("freight", "A>B:30", ["B"]), events=False)
    assert plan.distribution[:4] == pytest.approx([0, 1 / 6, 5 / 36, 25 / 216])
    assert plan.best_move(2) is None and not plan.best_move(1).stops


def test_lines_are_used_as_often_into_a_station_as_out_of_it(germany):
    plan = kreuz.solve(germany, trio(germany)[0])
    balance = dict.fromkeys(germany.stations, 0)
    for (start, end), use in plan.line_use.items():
        balance[start], balance[end] = balance[start] - use, balance[end] + use
    assert balance == pytest.approx(
        dict.fromkeys(germany.stations, 0) | {"München": -1, "Berlin": 1}, abs=1e-6
    )
    assert plan.routes == (
        ("München", "Ingolstadt", "Nürnberg", "Würzburg", "Fulda", "Erfurt", "Leipzig", "Berlin"),
    )


def test_a_fixed_route_is_scored_like_a_board_that_has_no_other():
    board = board_of([("A", "B", "blue", 9), ("B", "C", "blue", 7), ("A", "C", "green", 12)])
    train = board.train("eilzug", "A", ["C"])
    alone = board_of([("A", "C", "green", 12)])
    held = kreuz.solve(board, train, route=["a", "c"])
    assert held.expected_turns == pytest.approx(kreuz.solve(alone, train).expected_turns)
    assert held.routes == (("A", "C"),) and held.expected_turns > kreuz.solve(board, train).expected_turns


def test_mirror_image_routes_score_alike():
    board = board_of([(*ends, "blue", 3) for ends in ("AB", "BD", "AC", "CD", "DE")])
    left, right = (
        kreuz.solve(board, board.train("eilzug", "A", ["E"]), route=list(way)) for way in ("ABDE", "ACDE")
    )
    assert left.expected_turns == pytest.approx(right.expected_turns)
    assert right.line_use == pytest.approx(dict.fromkeys([("A", "C"), ("C", "D"), ("D", "E")], 1))


@pytest.mark.parametrize("rules", ALL_RULES, ids=named)
def test_a_route_that_reverses_has_the_engines_moves_along_it(rules):
    board = board_of([("A", "B", "red", 4), ("B", "C", "green", 2), ("A", "D", "blue", 5)])
    train = board.train("express", "A", ["B", "D"])
    way = board.network.way(train.at, "ABAD")[1:]
    plan = kreuz.solve(board, train, rules=rules, route=list("ABAD"))
    held = [option.move for points in range(1, 9) for option in plan.options(points) if option.move]
    free = [move for points in range(1, 9) for move in kreuz.moves(board, train, points, rules=rules)]
    assert set(held) == {move for move in free if move.path == way[: len(move.path)]} < set(free)
    assert any(move.route.reverses_at for move in held)


def test_an_arrived_train_needs_no_turns(town):
    plan = kreuz.solve(town, [town.train("express", "Zoo", [])])
    assert (plan.expected_turns, plan.routes, plan.line_use) == (0, (("Zoo",),), {})


def test_a_game_and_a_plan_for_one_train_do_without_numba():
    code = """
import sys, kq_notebooks as kq
kq.Match("kreuz", ["bot:greedy", "bot:greedy"], seed=1, short=True).run()
board = kq.kreuz.load_board()
kq.kreuz.solve(board, board.train("freight", "Köln", ["Hamburg"])).distribution
print("numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False"]


def test_an_unreachable_stop_is_an_error(town):
    closed = replace(town, sections=(*town.sections[:4], town.sections[-1]))
    with pytest.raises(kq.KqError, match="Freibad cannot be reached from Zoo"):
        kreuz.solve(closed, town.train("express", "Zoo", ["Freibad"]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda board, ice: kreuz.solve(board, []), "one to three trains"),
        (lambda board, ice: kreuz.solve(board, [ice] * 4), "not for 4"),
        (lambda board, ice: kreuz.solve(board, ["express"]), "trains must be of type Train"),
        (lambda board, ice: kreuz.solve(board, ice, events="no"), "events must be"),
        (lambda board, ice: kreuz.solve(board, ice, regret=math.nan), "regret must be"),
        (lambda board, ice: kreuz.solve(board, [ice] * 3, regret=math.inf), "the limit is"),
        (lambda board, ice: kreuz.solve(board, ice, route=["Ulm"]), "must begin with München"),
        (lambda board, ice: kreuz.solve(board, ice, route=["München", "Berlin"]), "No line joins"),
        (
            lambda board, ice: kreuz.solve(board, ice, route=["München", "Augsburg"]),
            "before it has reached Fulda",
        ),
        (
            lambda board, ice: kreuz.solve(board, ice).turns_to_go(ice._replace(stops=("Ulm",))),
            "other trains",
        ),
        (lambda board, ice: kreuz.simulate(board, ice, "Ann"), "needs a bot"),
        (
            lambda board, ice: kreuz.simulate(board, ice, lambda state, rng: "pass", max_turns=9),
            "limit of 9 turns",
        ),
    ],
)
def test_bad_requests_name_their_cause(germany, call, message):
    with pytest.raises(kq.KqError, match=message):
        call(germany, trio(germany)[0])
