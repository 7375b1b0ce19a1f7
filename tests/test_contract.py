"""What every game promises. A new game adds a line to SMALL."""

import copy
import pickle
import random

import pytest

import kq_notebooks as kq
from kq_notebooks.core.text import LANGUAGES
from kq_notebooks.games import GAMES

from .helpers import TOWN, python

SMALL = {"kreuz": {"board": str(TOWN), "play_on": True}, "kairo": {}, "ale": {}}
TURN_LIMIT = 20_000


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param].game


def new(game, players=("bot:random",) * 3, seed=1):
    return kq.Match(game.name, players, seed, **SMALL[game.name])


def positions(game, turns=120):
    """Every position of the beginning of a random game."""
    match = new(game)
    match.run(max_turns=turns)
    for ply in range(match.ply):
        match.seek(ply)
        yield match


def test_every_bot_ends_a_game_with_any_number_of_players(game):
    for bot in game.bots:
        for seats in game.seats:
            match = new(game, [f"bot:{bot}"] * seats, seed=seats)
            assert match.run(max_turns=TURN_LIMIT) == "over"
            assert match.state.winners and set(match.state.winners) <= set(range(seats))
            assert match.legal_actions() == [] and match.state.to_move is None


def test_a_simulation_reports_its_turn_limit(game):
    match = new(game)
    assert match.run(max_turns=3) == "limit"
    assert match.state.turn == 4


def test_actions_print_and_parse(game):
    for match in positions(game):
        actions = match.legal_actions()
        assert actions and len({str(action) for action in actions}) == len(actions)
        assert [match.state.parse(str(action)) for action in actions] == actions


def test_chance_is_a_distribution(game):
    chances = [match.state.chance for match in positions(game) if match.state.chance]
    assert chances
    for chance in chances:
        assert sum(probability for _, probability in chance.outcomes) == pytest.approx(1)


def test_illegal_actions_change_nothing(game):
    seen, rng, refused = [None, 7, "", "fly to the moon", ("pass",)], random.Random(0), 0
    for match in positions(game):
        state, history, legal = match.state, match.history, match.legal_actions()
        for action in rng.sample(seen, 5):
            if str(action) not in map(str, legal):
                for given in action, str(action):
                    with pytest.raises(kq.IllegalAction) as caught:
                        match.play(given)
                    assert all(caught.value.reason.say(lang) for lang in LANGUAGES)
                refused += 1
        assert (match.state, match.history) == (state, history)
        seen.append(rng.choice(legal))
    assert refused > 100


def test_states_are_immutable_values(game):
    match = new(game)
    match.run(max_turns=20)
    state, before = match.state, copy.deepcopy(match.state)
    assert state.apply(state.legal_actions()[0]) != state
    assert state == before and hash(state) == hash(before)
    assert pickle.loads(pickle.dumps(match)).state == state
    with pytest.raises(AttributeError):
        state.seat = 1


@pytest.mark.parametrize("turns", [0, 1, 37, TURN_LIMIT])
def test_a_loaded_game_is_equal_and_goes_on_alike(game, turns):
    match = new(game)
    if turns:
        match.run(max_turns=turns)
    match.save("game.json")
    loaded = kq.load("game.json")
    assert (loaded.state, loaded.history, loaded.names) == (match.state, match.history, match.names)
    assert loaded.run(max_turns=30) == match.run(max_turns=30)
    assert loaded.state == match.state


def test_a_seed_repeats_under_any_hash_seed(game):
    code = f"""
import kq_notebooks as kq
match = kq.Match({game.name!r}, {[f"bot:{bot}" for bot in game.bots]}, 5, **{SMALL[game.name]!r})
match.run(max_turns=300)
print(*match.log())
"""
    assert python(code, PYTHONHASHSEED="1") == python(code, PYTHONHASHSEED="2")


def test_seeds_differ(game):
    first, second = new(game, seed=1), new(game, seed=2)
    first.run(max_turns=10), second.run(max_turns=10)
    assert first.history != second.history


def test_every_entry_has_words_in_every_language(game):
    match = new(game)
    match.run(max_turns=TURN_LIMIT)
    english, german = match.log("en"), match.log("de")
    assert len(english) == len(german) == match.ply
    assert all(en != de for en, de in zip(english, german, strict=True))


def test_a_rematch_is_a_new_game_for_the_same_players(game):
    match = new(game, ["bot:greedy"] * 2)
    with pytest.raises(kq.KqError, match="Nobody has won"):
        match.rematch()
    match.run()
    again = match.rematch()
    assert (again.names, again.ply) == (match.names, 0)
    assert again.run() == "over" and again.history != match.history
