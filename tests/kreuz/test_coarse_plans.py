"""Boards that are too long, too large or too dense for full tables of moves."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.kreuz.rules import movement
from kq_notebooks.kreuz.rules.movement import Drive, Move
from kq_notebooks.kreuz.screens.panels import MOST_LISTED
from kq_notebooks.kreuz.solver.bots import PLANNER
from kq_notebooks.kreuz.solver.corridor import corridor_of
from kq_notebooks.kreuz.solver.dense import DenseSolver
from kq_notebooks.kreuz.solver.plan import Plan
from kq_notebooks.kreuz.solver.planning import plan_for
from kq_notebooks.kreuz.solver.single import exact_solution
from kq_notebooks.kreuz.solver.values import point_chances

from ..driving import Driver
from ..helpers import DATA, board_of, played, race, square
from .strategies import ANY_RULES, journeys

LONG_LINE, DENSE = DATA / "boards/long_line", DATA / "boards/dense_board"
COLOURS = "red", "blue", "green"
STAR = [("Hub", f"S{n}", COLOURS[n % 3], 1 + n % 4) for n in range(80)]


def thinned(board, train, steps, rules=None):
    corridor = corridor_of(board.network, train, rules or kreuz.Rules(), steps, horizon=400)
    return DenseSolver(corridor, point_chances(board.events)).solution


def coarse_plan(board, trains, steps, rules=None):
    rules = rules or kreuz.Rules()
    return Plan(board, trains, True, rules, [thinned(board, train, steps, rules) for train in trains])


@settings(max_examples=40)
@given(journeys(), ANY_RULES)
def test_best_moves_alone_are_legal_and_give_the_exact_turns(journey, rules):
    _, board, train = journey
    rules = replace(rules, lenient_braking=True, must_move=False)  # otherwise it leaves some best moves out
    thin = thinned(board, train, 10_000, rules)
    full = exact_solution(board.network, train.kind, train.stops, point_chances(board.events), rules)
    same = np.append(thin.journey.held, full.journey.home)
    assert thin.turns == pytest.approx(full.turns[same], abs=0.01)

    def moves(table, numbers):
        return set(
            zip(numbers[table.source], table.points, table.multiplier, numbers[table.target], strict=True)
        )

    assert moves(thin.table, same) <= moves(full.table, np.arange(full.table.states))


@pytest.mark.parametrize("rules", [kreuz.Rules(), kreuz.Rules(must_move=True)], ids=str)
def test_a_coarse_plan_is_near_the_full_one_and_never_claims_to_be_exact(germany, rules):
    trains = kreuz.duty_cards(germany)[0].trains
    coarse, full = coarse_plan(germany, trains, 1000, rules), kreuz.solve(germany, trains, rules=rules)
    assert coarse.expected_turns == pytest.approx(full.expected_turns, abs=0.05)
    assert coarse.coarse and not full.coarse and repr(coarse).endswith("expected turns, coarse>")
    alone = coarse_plan(germany, trains[:1], 1000, rules)
    assert not alone.exact and not any(option.exact for option in alone.options(4))


def test_a_train_far_outside_its_corridor_comes_home_about_when_the_plan_says(germany):
    plan = coarse_plan(germany, (germany.train("eilzug", "München", ["Ulm", "Stuttgart"]),), 100)
    astray = germany.train("eilzug", "Hamburg>Kiel:2", ["Ulm", "Stuttgart"])
    assert plan.turns_outside([astray]) > 5
    assert plan.turns_to_go(astray) == pytest.approx(kreuz.solve(germany, astray).expected_turns, rel=0.15)
    turns = kreuz.simulate(germany, astray, plan.bot, games=30, max_turns=100)
    assert turns.mean() == pytest.approx(plan.turns_to_go(astray), rel=0.15)


@pytest.mark.parametrize("squares", [350, 3000])
def test_three_trains_on_a_long_line_are_forecast_as_they_drive(squares, no_traffic):
    board = board_of([("A", "B", "red", squares)])
    trains = [board.train(kind, "A", ["B"]) for kind in ("express", "eilzug", "freight")]
    plan = kreuz.solve(board, trains)
    turns = kreuz.simulate(board, trains, "bot:greedy", games=3000 // squares + 1)
    assert plan.coarse and plan.expected_turns == pytest.approx(turns.mean(), rel=0.12)
    assert plan.distribution @ np.arange(len(plan.distribution)) == pytest.approx(
        plan.expected_turns, abs=0.1
    )
    assert plan.routes == (("A", "B"),) * 3 and plan.line_use == {("A", "B"): 3}


def test_a_lead_counts_while_the_trains_are_beyond_the_plans_horizon():
    board = race([("A", "B", "green", 2000), ("B", "C", "green", 2000)]).state.board
    position = """
        game: kreuz
        player: Ann
          train: freight at A>B:{}, to B
        player: Bob
          train: freight at C>B:500, to B
    """
    behind, level, ahead = (
        kq.analyse(kq.Match("kreuz", position=position.format(square), board=board))
        for square in (400, 500, 600)
    )
    assert behind.chances[0] < 0.15 and 0.4 < level.chances[0] < 0.6 and ahead.chances[0] > 0.85
    assert not level.exact and level.error > 0.05


@pytest.mark.parametrize(
    "board",
    [LONG_LINE, DENSE, STAR, [("A", "B", "red", 1)], [("A", "B", "blue", 5000)]],
    ids=["long line", "dense", "star", "one square", "very long line"],
)
def test_every_bot_and_the_coach_play(board):
    board = board_of(board) if isinstance(board, list) else board
    match = kq.Match("kreuz", ["bot:strong", "bot:greedy", "bot:random"], seed=2, board=board)
    match.run(3)
    moved = [ply for ply, action in enumerate(match.history) if isinstance(action, Move)]
    match.seek(moved[0])
    hint, state = kq.analyse(match), match.state
    assert {choice.action for choice in hint.choices} == set(state.legal_actions())
    assert sum(hint.chances) == pytest.approx(1) and not hint.exact and hint.error > 0
    assert PLANNER(state) in state.legal_actions()
    assert len(kq.review(match, progress=False).luck) == 3


def test_a_race_on_a_dense_board_is_not_called_exact():
    match = kq.Match("kreuz", ["Ann", "Bob"], seed=1, board=DENSE, short=True)
    match.run()
    assert plan_for(match.state, 0).coarse and not kq.analyse(match).exact


@pytest.mark.parametrize("lenient", [False, True])
def test_merging_routes_in_a_hub_loses_no_move(monkeypatch, lenient):
    rows = [
        (f"S{a}", f"S{b}", COLOURS[a * b % 5 % 3], 1 + (a + b) % 3) for a, b in combinations(range(10), 2)
    ]
    board = board_of(rows)
    traffic = tuple(map(board.network.place, ["S0>S2:2", "S5>S3:1"]))
    train = board.train("express", "S1>S0", ["S4", "S7"])
    drives = [
        Drive(board.network, train, points, kreuz.Rules(lenient_braking=lenient), traffic, 1)
        for points in (2, 4, 5)
    ]
    merged = [drive.legal_routes() for drive in drives]
    monkeypatch.setattr(movement, "_HUB", 99)
    assert merged == [drive.legal_routes() for drive in drives] and len(merged[-1]) > 300


def test_the_table_lists_only_the_best_of_very_many_moves_and_offers_all_on_the_map():
    match = kq.Match("kreuz", ["Ann", "Bob"], board=DENSE, short=True, tail_lamp=0)
    moves = played(match, "duty 1", "duty 2", "roll 6 pink").state.moves()
    offered = Driver(kq.play(match)).offered
    assert sum(key.startswith("do:express") for key in offered) == MOST_LISTED < len(moves)
    assert {square(match, move.end) for move in moves} <= set(offered) and "do:pass" in offered
