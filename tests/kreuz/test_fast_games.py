"""A game on the arrays is the engine's game with the same seed, move for move."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.core.match import derive
from kq_notebooks.kreuz.rules.actions import Plain
from kq_notebooks.kreuz.solver import fast_games, lots
from kq_notebooks.kreuz.solver.choosing import PASS, TRADE, TRAINS

from ..helpers import DATA, board_of
from .strategies import EACH_RULE, named
from .test_winning import CROWDED, DUTIES, MANY_CARDS

BOTS = ["bot:greedy", "bot:planner", "bot:random", kreuz.planner(keeping=2, blocking=0.5, risk=0.2)]


@given(st.integers(0, 2**64 - 1), st.integers(0, 10**6), st.integers(1, 5000))
def test_the_compiled_lots_are_those_of_a_match(seed, ply, options):
    scratch = lots.new_lots()
    lots.reseed(scratch, np.uint64(seed))
    draws = [lots.draw(scratch, lots.EVENT, options) for _ in range(3)]
    assert draws == [int(derive(seed, "event", n) / 2**64 * options) for n in range(3)]
    rng = random.Random(derive(seed, "bot", ply))
    assert lots.bots_choice(scratch, ply, options) == rng.choice(range(options))


def assert_same_game(players, seed, max_turns=300, **options):
    """Returns the engine's match."""
    match = kq.Match("kreuz", players, seed, **options)
    start, bots = match.state, [player.bot for player in match.setting.players]
    assert fast_games.can_play(start, bots)
    trace = np.zeros((2 * max_turns, 4), np.int32)
    games = fast_games.play(start, bots, [seed], np.arange(len(bots))[None], max_turns, trace)
    deck = fast_games.deck_of(start)
    journeys, _, first_states, _ = fast_games._arrays(start.board, start.rules, deck, False)

    match.run(max_turns)
    state, expected = start, []
    for action in match.history:
        if isinstance(action, Plain):
            expected.append([PASS if action is Plain.PASS else TRADE] * 4)
        elif state.to_move is not None:
            train = state.players[state.seat].trains.index(action.train)
            journey = games.duties[0, state.seat] * TRAINS + train
            target = first_states[journey] + journeys[journey].number(action.after)
            expected.append([state.seat * TRAINS + train, target, action.multiplier, action.gwb])
        state = state.apply(action)
    assert trace[: games.decisions[0]].tolist() == expected
    assert [deck[card] for card in games.duties[0]] == [player.duty for player in state.players]
    assert (games.turns[0], games.winners[0]) == (state.turn, (*state.winners, -1)[0])
    return match


@pytest.mark.parametrize("rules", EACH_RULE, ids=named)
def test_crowded_games_under_each_house_rule(rules):
    board = board_of(CROWDED, duties=DUTIES, events=MANY_CARDS)
    history = []
    for seed in range(25):
        players = random.Random(seed).choices(BOTS, k=2 + seed % 3)
        history += assert_same_game(players, seed, board=board, rules=rules, play_on=seed % 2 == 0).history
    assert Plain.TRADE in history and any(getattr(action, "gwb", 0) for action in history)


def test_games_on_germany():
    for seed in range(40):
        assert_same_game(["bot:greedy"] * (2 + seed % 5), seed)
    for seed in range(10):
        assert_same_game(BOTS, seed, duties=[5, 3, 5, 1], tail_lamp=seed % 4)
        assert_same_game(BOTS, seed, short=True, duties=[None, 2, None, None])


def test_games_on_a_dense_board_with_coarse_plans():
    for seed in range(3):
        assert_same_game(BOTS[:3], seed, 30, board=DATA / "boards/dense_board", duties=[1, 2, 1])


@pytest.mark.parametrize("name", ["gwb", "block_distance", "reversing"])
def test_games_from_a_position(name):
    between_turns = "".join(
        line for line in kq.gallery("kreuz")[name].splitlines(True) if "then:" not in line
    )
    for seed in range(5):
        assert_same_game(["bot:planner", "bot:greedy"], seed, position=between_turns)
