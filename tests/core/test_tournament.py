import importlib
import math
import os
import sys
import threading
import time
from contextlib import suppress
from statistics import fmean

import pytest
from scipy.stats import binomtest

import kq_notebooks as kq
from kq_notebooks import kairo
from kq_notebooks.core.match import derive
from kq_notebooks.core.results import wilson

from ..helpers import race


def tournament(entrants, board, **more):
    return kq.tournament("kreuz", entrants, board=board, progress=False, **more)


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (7, 10), (400, 400), (281, 400)])
def test_wilson_intervals(wins, games):
    assert wilson(wins, games) == pytest.approx(tuple(binomtest(wins, games).proportion_ci(method="wilson")))


def test_strong_beats_greedy_which_beats_random(town):
    result = tournament(["bot:random", "bot:strong", "bot:greedy"], town, games=60)
    random, strong, greedy = result.intervals
    assert random[1] < greedy[0] and greedy[1] < result.win_rates[1] and strong[0] > 1 / 3
    assert sum(result.win_rates) == pytest.approx(1) and result._repr_png_().startswith(b"\x89PNG")


def test_equal_bots_play_no_game_twice_and_take_the_seats_in_turn():
    seen = {name: [] for name in "AB"}

    def entrant(name):
        def bot(state, rng):
            if state.phase == "bid" and not state.auctions:
                seen[name].append((state.seat, state.offer, rng.random()))
            return kairo.fixed_bidder()(state, rng)

        return bot

    kq.tournament("kairo", [entrant("A"), entrant("B")], games=6, max_seconds=math.inf, progress=False)
    assert [seat for seat, *_ in seen["A"]] == [0, 1] * 3 and len({*seen["A"], *seen["B"]}) == 12


def test_the_intervals_cover_the_true_chances_in_95_of_100_tournaments():
    """A turn brings the exact 2, and no event, with p = 5/36. So the starter wins with 1 / (2 - p)."""

    def waits(state, rng):
        return next((move for move in state.moves() if not move.stops), "pass")

    board = race([("A", "B", "green", 1)], train="freight", events="1,miss,0").state.board
    results = [
        tournament([waits] * 2, board, games=20, seed=seed, tail_lamp=0, max_seconds=math.inf)
        for seed in range(300)
    ]
    by_entrant = [result.intervals[0] for result in results]
    by_seat = [wilson(result.wins_by_seat[0], 20) for result in results]
    for intervals, chance in (by_entrant, 1 / 2), (by_seat, 36 / 67):
        assert 0.92 <= fmean(low <= chance <= high for low, high in intervals) <= 0.985


def test_any_number_of_jobs_gives_the_same_result_with_a_users_function(town):
    def careless(state, rng):
        return rng.choice([move for move in state.moves() if move.squares_saved > 0] or ["pass"])

    one, two = (tournament([careless, "bot:greedy"], town, games=45, seed=3, jobs=jobs) for jobs in (1, 2))
    assert one == two and one.names[0] == "careless" and 0 < one.wins[0] < 45


def test_forfeits_and_unfinished_games_are_reported():
    board = race().state.board
    result = tournament([lambda state, rng: 1 / 0, "bot:greedy"], board, games=4)
    assert result.wins == (0, 4) and "Games forfeited: 4. Game 1: <lambda> failed with Zero" in repr(result)
    result = tournament([lambda state, rng: "pass"] * 2, board, games=2, max_turns=20)
    assert (result.wins, result.unfinished) == ((0, 0), 2) and "turn limit" in repr(result)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda state, rng: None, "None is not an action"),
        (lambda state, rng: print("bid 3"), "None is not an action"),
        (lambda state, rng: state.legal_action(), "no attribute 'legal_action'"),
        (lambda state: "bid 3", "takes 1 positional argument but 2 were given"),
        (lambda state, rng: 12, 'such as "bid 12"'),
        (lambda state, rng: "bit 12", "'bit 12' is not an action"),
        (lambda state, rng: "bid 120", "more than the player's cash"),
        (lambda state, rng: "bids 9 0 0", "a player decides only for their own"),
        (lambda state, rng: sys.exit(), "SystemExit"),
    ],
)
def test_a_pupils_mistake_forfeits_from_every_seat(bot, message):
    result = kq.tournament("kairo", ["bot:greedy", bot, "bot:random"], games=3, progress=False)
    assert result.wins == (1.5, 0, 1.5) and len(result.forfeits) == 3
    assert all("<lambda>" in forfeit and message in forfeit for forfeit in result.forfeits)


def test_each_faulty_entrant_gets_its_own_message():
    def owls(state, rng):
        return "bid 120" if state.seat == 0 else kairo.fixed_bidder()(state, rng)

    def bears(state, rng):
        return (each for each in ()) if state.seat == 0 else kairo.fixed_bidder()(state, rng)

    result = kq.tournament("kairo", [owls, bears, "bot:greedy"], games=3, progress=False)
    faults = result.faults()
    assert list(faults) == ["owls", "bears"] and all(fault in repr(result) for fault in faults.values())
    assert "Games forfeited: 1. Game 1: owls" in faults["owls"] and "Partie 2" in result.faults("de")["bears"]
    assert len(result.lengths) == sum(result.wins_by_seat) == 1


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_endless_loop_forfeits_only_its_game(jobs):
    def endless(state, rng):
        while state.seat == 0:
            with suppress(Exception):
                sum(range(100))
        return kairo.fixed_bidder()(state, rng)

    result = kq.tournament("kairo", [endless, "bot:greedy"], 2, jobs=jobs, max_seconds=1, progress=False)
    assert result.forfeits == ("Game 1: endless had not decided after 1 s. Is there a loop that never ends?",)
    assert len(result.lengths) == 1


@pytest.mark.parametrize(
    ("hang", "message"),
    [
        (lambda: time.sleep(600), "had not decided after 0.5 s"),
        (lambda: sum(range(10**14)), "had not decided after 0.5 s"),
        (lambda: os._exit(3), "ended the Python process"),
    ],
)
def test_a_bot_that_sleeps_or_crashes_is_stopped_and_its_prints_show(hang, message, capsys):
    def stuck(state, rng):
        if not state.auctions:
            print("seat", state.seat)
            if state.seat == 1:
                hang()
        return kairo.fixed_bidder()(state, rng)

    result = kq.tournament("kairo", [stuck, "bot:greedy"], 3, max_seconds=0.5, progress=False)
    (forfeit,) = result.forfeits
    assert forfeit.startswith("Game 2: stuck") and message in forfeit and len(result.lengths) == 2
    assert capsys.readouterr().out == "seat 0\nseat 1\nseat 0\n"


def test_a_bot_from_a_reloaded_file_plays_its_new_code(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    for number, text in enumerate(["first", "second"]):
        (file := tmp_path / "my_bot.py").write_text(f"def bot(state, rng): return {text!r}", encoding="utf-8")
        os.utime(file, (time.time() + 5 + number,) * 2)
        module = importlib.reload(importlib.import_module("my_bot"))
        assert text in kq.tournament("kairo", [module.bot, "bot:greedy"], 1, progress=False).forfeits[0]
    del sys.modules["my_bot"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_cannot_be_copied_gets_a_message(jobs):
    lock = threading.Lock()
    with pytest.raises(kq.KqError, match="cannot be copied"):
        kq.tournament("kairo", [lambda state, rng: lock, "bot:greedy"], 20, jobs=jobs, progress=False)


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: setattr(state, "turn", 0),
        lambda state: vars(state).update(seat=1 - state.seat),
        lambda state: vars(state).clear(),
        lambda state: object.__setattr__(state.setup, "board", None),
        lambda state: setattr(state.board.network, "leaving", {}),
        lambda state: state.board.network.tracks.clear(),
        lambda state: state.board.network.leaving[state.board.stations[0]].pop(),
        lambda state: state.board.network.distances(state.board.stations[0]).clear(),
    ],
)
def test_a_bot_that_damages_its_position_forfeits_and_spoils_nothing(town, damage):
    def vandal(state, rng):
        action = state.legal_actions()[0]
        damage(state)
        return action

    before = tournament(["bot:greedy", "bot:random"], town, games=2)
    result = tournament([vandal, "bot:greedy"], town, games=2)
    assert result.wins == (0, 2) and len(result.forfeits) == 2 and list(result.faults()) == ["vandal"]
    assert tournament(["bot:greedy", "bot:random"], town, games=2) == before


def test_wins_by_seat_and_lengths_are_those_of_the_games():
    result = kq.tournament("kairo", ["bot:greedy"] * 2, games=6, progress=False)
    matches = [kq.Match("kairo", ["bot:greedy"] * 2, seed=derive(0, "deal", n)) for n in range(6)]
    assert {match.run() for match in matches} == {"over"}
    assert result.lengths == tuple(match.state.turn for match in matches)
    assert result.wins_by_seat == tuple(sum(m.state.winners == (seat,) for m in matches) for seat in (0, 1))


@pytest.mark.parametrize("bad", [0, -1, float("nan"), "5", None, True])
def test_a_bad_time_limit_is_named(bad):
    with pytest.raises(kq.KqError, match="max_seconds"):
        kq.tournament("kairo", ["bot:greedy"] * 2, max_seconds=bad)


def test_the_progress_bar(town, capsys):
    kq.tournament("kreuz", ["bot:greedy"] * 2, games=2, board=town)
    assert "Playing" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"entrants": ["Ann", "bot:greedy"]}, '"Ann" is no bot'),
        ({"games": 0}, "games"),
        ({"jobs": 0}, "jobs"),
    ],
)
def test_bad_arguments(town, arguments, message):
    with pytest.raises(kq.KqError, match=message):
        tournament(**{"entrants": ["bot:greedy"] * 2, "board": town, **arguments})
