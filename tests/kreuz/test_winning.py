"""The coach that sees the traffic: its copy of the rules, its exact races, and its advice."""

import random
from dataclasses import replace

import numpy as np
import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.core.coach import Depth
from kq_notebooks.kreuz.rules.actions import Draw, Plain, Roll
from kq_notebooks.kreuz.rules.state import Phase
from kq_notebooks.kreuz.solver import simulation
from kq_notebooks.kreuz.solver.bots import PLANNER, strong
from kq_notebooks.kreuz.solver.coach import analyse
from kq_notebooks.kreuz.solver.drivers import numbered
from kq_notebooks.kreuz.solver.planning import plan_for
from kq_notebooks.kreuz.solver.traffic import cards_needed, free_run

from ..helpers import DATA, board_of, played, race
from .naive_race import naive_chance
from .strategies import EACH_RULE, named

CROWDED = [
    ("A", "B", "red", 4),
    ("B", "C", "red", 3),
    ("B", "C", "green", 2),
    ("C", "D", "blue", 5),
    ("D", "A", "red", 7),
    ("B", "D", "green", 1),
]
DUTIES = "card,train,from,via,to\n" + "".join(
    f"{card},{train}\n" for card in range(4) for train in ("express,A,C,D", "eilzug,D,B,C", "freight,B,,C")
)
MANY_CARDS = "count,effect,points\n4,gwb,0\n1,miss,0\n1,lose,2\n1,gain,2"


def position(rows, first, second, events="1,lose,1", more="", **options):
    text = f"game: kreuz\nplayer: Ann\n train: {first}\n{more}player: Bob\n train: {second}\n"
    return kq.Match(
        "kreuz", position=text, board=board_of(rows, events=f"count,effect,points\n{events}"), **options
    )


def assert_same_moves(state):
    """Of all the player's trains, with the cards that each needs."""
    (fleets, traffic), seat = numbered(state), state.seat
    journeys, found, wanted = plan_for(state, seat).journeys, set(), {}
    for move in state.moves():
        n = state.players[seat].trains.index(move.train)
        key = n, move.multiplier, journeys[n].number(move.after) - journeys[n].number(move.train)
        wanted[key] = min(move.gwb, wanted.get(key, move.gwb))
    for n in range(len(journeys)):
        train = fleets.first_train[seat] + n
        case = traffic.trains[train] * fleets.most_points + state.points - 1
        for row in range(*fleets.first_move[case : case + 2]):
            multiplier, target = int(fleets.multiplier[row]), int(fleets.target[row])
            cards = cards_needed(traffic, train, state.points, multiplier, target)
            assert cards == 0 or state.points * multiplier > free_run(traffic, train)
            if cards <= state.players[seat].gwb:
                found.add(((n, multiplier, target - traffic.trains[train]), cards))
    assert found == set(wanted.items())


@pytest.mark.parametrize("rules", EACH_RULE, ids=named)
def test_whole_simulated_games_are_games_of_the_engine(rules):
    board = board_of(CROWDED, duties=DUTIES, events=MANY_CARDS)
    start = played(
        kq.Match("kreuz", list("abc"), board=board, rules=rules, tail_lamp=1), "duty 0", "duty 1", "duty 2"
    ).state
    simulated, overtakings = simulation.Simulation(start), 0
    for game in range(20):
        trace, state = np.zeros((simulation.MOST_TURNS, 7), np.int32), start
        results = simulated.played(range(game, game + 1), trace)
        for face, draws, card, train, row, traded, spent in trace[: results.turns].tolist():
            state = state.apply(Roll(face, state.setup.colours[state.seat] if draws else "pink"))
            if draws:
                alike = (n for n in state.pile.top if simulation.effect_of(board.events[n - 1]) == card)
                state = state.apply(Draw(next(alike)))
            for _ in range(traded):
                state = state.apply(Plain.TRADE)
            fleets, _ = numbered(state)
            if 0 < state.points <= fleets.most_points:
                assert_same_moves(state)
            if train < 0:
                state = state.apply(Plain.PASS)
            else:
                results_of = (state.apply(move) for move in state.moves() if move.gwb == spent)
                state = next(
                    each for each in results_of if numbered(each)[1].trains[train] == fleets.target[row]
                )
            overtakings += spent
        assert state.is_over and results.wins.sum() == pytest.approx(1)
    assert overtakings > 5


FORK = [("A", "B", "blue", 2), ("B", "C", "green", 3), ("A", "C", "red", 5)]


@pytest.mark.parametrize(
    ("events", "cards", "rules"),
    [
        ([("lose", 1)], 0, {}),
        ([("miss", 0), ("gain", 2), ("lose", 3)], 1, {}),
        ([("miss", 0), ("gain", 1)], 0, {"must_move": True}),
        ([("gwb", 0), ("miss", 0), ("lose", 1)], 0, {}),
        ([("lose", 1)], 0, {"reversing_points": 0, "block_distance": 2, "exact_arrival": False}),
    ],
)
def test_a_race_is_solved_as_a_naive_solver_solves_it(events, cards, rules):
    deck = "".join(f"8,{effect},{points}\n" for effect, points in events) + "1,gwb,0" * cards
    more, rules = " gwb: 1\n" * cards, kreuz.Rules(**rules)
    state = position(FORK, "express at A, to B > C", "freight at B>C:2, to C", deck, more, rules=rules).state
    trains = [(kind.value, tuple(at), stops) for player in state.players for kind, at, stops in player.trains]
    found = analyse(state, Depth.THOROUGH)
    assert found.exact and found.error == 0
    assert found.chances[0] == pytest.approx(naive_chance(FORK, events, trains, (cards, 0), rules), abs=0.002)


def test_the_race_for_one_roll():
    """A 2 arrives, and a 1 takes the only square and wins too. So p = 10/36; the first wins 1 / (2 − p)."""
    match = race([("A", "B", "green", 1)], train="freight", events="1,lose,6")
    assert analyse(match.state, Depth.QUICK).chances == pytest.approx([18 / 31, 13 / 31], abs=1e-4)


def test_taking_off_the_luck_leaves_the_mean_alone():
    """The simulated drivers wait for their 2, so p = 5/36."""
    state = race([("A", "B", "green", 1)], train="freight", events="1,lose,6").state
    wins = simulation.Simulation(state).played(range(4000)).wins[:, 0]
    assert abs(wins.mean() - 36 / 67) < 3 * wins.std() / 4000**0.5 < 0.02


@pytest.mark.parametrize("depth", [Depth.BOT, Depth.THOROUGH])
def test_it_takes_the_way_round_and_names_the_train_in_the_way(depth):
    state = kq.load(DATA / "coach/blocked.txt").state
    best, *others = choices = analyse(state, depth).choices
    straight = next(choice for choice in others if choice.action == PLANNER(state))
    assert "Regensburg" in str(best.action) and "Ingolstadt" in str(straight.action)
    assert [(each.seat, each.train.kind) for each in straight.reasons] == [(1, "freight")]
    assert straight.outlook > best.outlook and sorted(map(str, state.legal_actions())) == sorted(
        str(each.action) for each in choices
    )
    if depth is Depth.THOROUGH:  # the shares of whole games between bots
        assert (best.chance, straight.chance) == pytest.approx((0.9, 0.6), abs=0.05)


def test_it_takes_a_risk_when_it_is_behind():
    state = kq.load(DATA / "coach/behind.txt").state
    choices = analyse(state, Depth.THOROUGH).choices
    quickest = next(choice for choice in choices if choice.action == PLANNER(state))
    assert "Nordhausen>Kassel:3" in str(choices[0].action) and choices[0].action == strong(
        state, random.Random()
    )
    assert (choices[0].chance, quickest.chance) == pytest.approx((0.28, 0.14), abs=0.02) and choices[0].exact


def test_it_blocks_on_purpose():
    rows = [("A", "B", "green", 30), ("B", "C", "green", 14), ("X", "Y", "green", 20), ("Y", "A", "red", 1)]
    match = position(
        rows, "freight at A>B:28, to B", "freight at A>B:26, to C", more=" train: eilzug at X, to Y\n"
    )
    state = played(match, "roll 3 pink").state
    best = analyse(state, Depth.QUICK).choices[0]
    assert (PLANNER(state).train.kind, best.action.train.kind) == ("freight", "eilzug")
    assert [(each.victim, each.on_purpose) for each in best.reasons] == [(1, True)]


STANDOFF = [("A", "B", "green", 5), ("B", "C", "green", 40)]


def test_where_both_would_wait_for_ever_it_says_so_and_the_bots_still_finish():
    match = position(STANDOFF, "freight at A>B:3, to C", "express at A>B:1, to B")
    found = analyse(played(match, "roll 5 pink").state, Depth.THOROUGH)
    assert "wait for ever" in str(found.remark) and found.choices[0].action is Plain.PASS
    assert (
        kq.Match("kreuz", ["bot:strong"] * 2, 1, position=match.position(), board=match.state.board).run(300)
        == "over"
    )


@pytest.mark.parametrize(
    ("players", "options"), [(3, {"play_on": True}), (2, {"rules": kreuz.Rules(must_move=True)})]
)
def test_every_position_of_a_game_has_chances_and_the_bot_agrees_with_the_first_hint(players, options):
    board = board_of(CROWDED, duties=DUTIES, events=MANY_CARDS)
    match = kq.Match("kreuz", ["bot:strong"] * players, 2, board=board, **options)
    assert match.run() == "over"
    for ply in range(0, match.ply, 7):
        state, action, _ = match.tree.step(ply)
        found = analyse(state, Depth.QUICK)
        assert (
            len(found.chances) == players
            and sum(found.chances) == pytest.approx(1)
            and min(found.chances) >= 0
        )
        assert found.exact == (found.error == 0)
        assert [choice.action for choice in found.choices[:1]] == [action] * (state.phase is Phase.MOVE)


def test_alone_on_the_board_it_drives_by_the_plan(town):
    train = kreuz.duty_cards(town)[0].trains[0]
    turns = [
        kreuz.simulate(replace(town), train, bot, games=5)
        for bot in ("bot:strong", lambda state, _: PLANNER(state))
    ]
    assert (turns[0] == turns[1]).all()
