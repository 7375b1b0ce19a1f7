"""Several people at one match: sealed decisions in any order, and listeners."""

import copy
import threading
from itertools import permutations
from pathlib import Path

import pytest

import kq_notebooks as kq

from ..helpers import race

pytestmark = pytest.mark.quick


def at_sealed_decision(game, players=("Ann", "Bob", "Cem")):
    """The match, and another decision for each seat."""
    match = kq.Match(game, players, seed=1)
    while match.run() and not match.state.is_sealed:
        match.play(match.legal_actions()[0])
    return match, match.legal_actions()[1 : 1 + len(players)]


@pytest.mark.parametrize("game", ["kairo", "ale"])
def test_sealed_decisions_give_the_same_game_in_any_order(game):
    in_turn, decisions = at_sealed_decision(game)
    before = in_turn.state
    for decision in decisions:
        in_turn.play(decision)
    assert list(before.separated(in_turn.history[-1])) == decisions
    for order in permutations(range(3)):
        match, _ = at_sealed_decision(game)
        for done, seat in enumerate(order):
            assert match.state == before and match.due == sorted(order[done:])
            match.play(str(decisions[seat]), seat=seat)
        assert (match.history, match.state) == (in_turn.history, in_turn.state)


@pytest.mark.parametrize("game", ["kairo", "ale"])
def test_looking_ahead_asks_seat_after_seat_and_leaves_the_match_alone(game):
    match, decisions = at_sealed_decision(game)
    state = match.state
    for seat, decision in enumerate(decisions):
        assert (state, state.seat) == (match.state, seat)
        state = state.apply(decision)
    assert state == match.state.apply(match.state.combined(decisions)) and match.due == [0, 1, 2]


@pytest.mark.parametrize("game", ["kairo", "ale"])
def test_a_sealed_decision_is_in_no_file_and_cannot_be_made_twice(game):
    match, decisions = at_sealed_decision(game)
    match.save("before.json")
    match.play(decisions[2], seat=2)
    match.save("after.json")
    assert Path("before.json").read_bytes() == Path("after.json").read_bytes()
    with pytest.raises(kq.IllegalAction, match="Cem has nothing to decide"):
        match.play(decisions[0], seat=2)
    with pytest.raises(kq.IllegalAction, match="decides for all seats"):
        match.play(match.state.combined(decisions), seat=0)
    assert match.due == [0, 1]
    assert match.undo() and match.due == [0, 1, 2]


def test_a_bid_is_checked_against_its_own_seats_money():
    match = kq.Match("kairo", position="player: Ann\ncash: 50\nplayer: Bob\ncash: 5")
    match.run()
    with pytest.raises(kq.IllegalAction, match="£5"):
        match.play("bid 20", seat=1)
    match.play("bid 5", seat=1), match.play("bid 20", seat=0)
    assert match.state.auctions[-1] == (20, 5)


def test_an_open_decision_is_only_for_the_seat_that_is_due():
    match = race()
    with pytest.raises(kq.IllegalAction, match="Ann has nothing"):
        match.play("roll 3 pink", seat=0)
    match.run()
    for seat, message in (1, "Bob has nothing"), (7, "Seat 7 has nothing"), (-1, "Seat -1 has nothing"):
        with pytest.raises(kq.IllegalAction, match=message):
            match.play("pass", seat=seat)
    with pytest.raises(kq.KqError, match="seat must be a whole number"):
        match.play("pass", seat="Ann")
    match.play("pass", seat=0)
    assert match.log()[-1] == "Ann passes."


def test_bids_from_several_threads_all_count():
    match, bids = at_sealed_decision("kairo", list("ABCD"))
    threads = [threading.Thread(target=match.play, args=(bid, seat)) for seat, bid in enumerate(bids)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert match.state.auctions == ((1, 2, 3, 4),)


def test_every_listener_hears_of_each_change_once_it_is_made():
    match, first, second = race(), [], []
    start = match.ply
    stop = match.subscribe(lambda: first.append(match.ply - start))
    match.subscribe(lambda: second.append(match.ply - start))
    match.run(), match.play("pass"), match.undo(), match.redo()
    stop(), stop()
    match.seek(start)
    match.comment = "Here"
    assert (first, second) == ([1, 2, 1, 2], [1, 2, 1, 2, 0, 0])


def test_listeners_hear_nothing_where_nothing_changes():
    match, heard = race(), []
    match.run()
    match.subscribe(lambda: heard.append(match.ply))
    match.run(), match.undo(), match.redo(), match.seek(match.ply)
    with pytest.raises(kq.IllegalAction):
        match.play("fly")
    copy.deepcopy(match).play("pass")
    assert heard == []


def test_a_listener_may_play_the_bots():
    match = race(players=["Ann", "bot:greedy"])
    match.run()
    match.subscribe(match.run)
    match.play("pass")
    assert (match.state.to_move, match.state.turn) == (0, 3)


def test_a_failing_listener_stops_neither_the_move_nor_the_others():
    match, heard = race(), []
    match.subscribe(lambda: 1 / 0)
    match.subscribe(lambda: heard.append(str(match.history[-1])))
    with pytest.raises(ZeroDivisionError):
        match.play("roll 3 pink")
    assert heard == ["roll 3 pink"]
    with pytest.raises(kq.KqError, match="callback must be"):
        match.subscribe("print")
