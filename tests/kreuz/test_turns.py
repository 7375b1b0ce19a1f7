"""The course of a game, with the dice set by hand. Ann plays yellow and Bob violet."""

import random

import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.kreuz.solver.bots import greedy

from ..helpers import played, race

pytestmark = pytest.mark.quick

EVENTS = "1,miss,0\n1,lose,3\n1,gain,2\n2,gwb,0"
SHORT_LINE = [("A", "B", "red", 2)]
IDLE = ("roll 1 pink", "pass")


def texts(match):
    return [str(action) for action in match.legal_actions()]


def test_the_highest_roll_starts_and_ties_roll_again():
    match = played(kq.Match("kreuz", ["A", "B", "C"]), "duty 1", "duty 2")
    assert len(texts(match)) == 28 and "duty 1" not in texts(match)
    played(match, "duty 3", "roll 5", "roll 2", "roll 5", "roll 3")
    assert (match.state.seat, match.state.turn) == (2, 0)
    played(match, "roll 4")
    assert (match.state.seat, match.state.turn) == (2, 1)
    assert played(match, *IDLE).state.seat == 0


def test_only_the_own_colour_draws_a_card_and_the_die_keeps_six_colours():
    assert len(texts(race())) == 36
    assert played(race(), "roll 3 violet").state.to_move == 0
    assert len(texts(played(race(), "roll 3 yellow"))) == 42


@pytest.mark.parametrize(("card", "roll", "points"), [(1, 6, 0), (2, 5, 2), (2, 2, -1), (3, 6, 8), (4, 3, 3)])
def test_cards_change_the_points_before_the_multiplying(card, roll, points):
    match = played(race(events=EVENTS), f"roll {roll} yellow", f"event {card}")
    assert match.state.points == points
    assert [move.end.square for move in match.state.moves()] == [points * m for m in (1, 2, 3) if points > 0]
    assert played(match, "pass", *IDLE, "roll 4 pink").state.points == 4


def test_the_pile_is_never_reshuffled():
    match = race(events="3,gain,1")
    for card in 2, 3, 1:
        played(match, "roll 1 yellow", f"event {card}", "pass", *IDLE)
    assert texts(played(match, "roll 1 yellow")) == ["event 2"]
    with pytest.raises(kq.IllegalAction, match="top of the pile"):
        match.play("event 3")
    assert played(match, "event 3 by hand").state.pile.under == (2, 1, 3)


def test_gwb_cards_are_kept_and_traded_any_number_at_once():
    match = played(race(events=EVENTS), "roll 1 yellow", "event 4", "pass", *IDLE, "roll 6 yellow")
    with pytest.raises(kq.IllegalAction):
        match.play("event 4 by hand")
    played(match, "event 5", "trade", "trade")
    assert (match.state.points, match.state.pile.under) == (10, (4, 5))
    assert "trade" not in texts(match)


def test_a_trade_can_rescue_lost_points_but_not_a_missed_turn():
    holding = ("roll 1 yellow", "event 4", "pass", *IDLE, "roll 2 yellow")
    assert played(race(events=EVENTS), *holding, "event 2", "trade").state.points == 1
    assert texts(played(race(events=EVENTS), *holding, "event 1")) == ["pass"]


def test_nothing_is_drawn_while_every_card_is_held():
    match = played(race(events="1,gwb,0"), "roll 1 yellow", "event 1", "pass", "roll 1 violet")
    assert match.state.to_move == 1


def test_overtaking_spends_a_card():
    match = played(race(events=EVENTS), "roll 3 pink", "express x1 to A>B:3", "roll 6 violet", "event 4")
    played(match, "express x1 to A>B:6")
    assert (match.state.players[1].gwb, match.state.pile.under) == (0, (4,))


def test_a_players_own_trains_block_too(germany):
    match = played(kq.Match("kreuz", ["Ann", "Bob"], tail_lamp=0), "duty 1", "duty 2")
    express, eilzug, freight = match.state.players[0].trains
    ahead = germany.train("eilzug", "München>Ingolstadt:2", eilzug.stops)
    driver = match.state.players[0]._replace(trains=(express, ahead, freight))
    state = match.state.changed(players=(driver, match.state.players[1])).apply("roll 4 pink")
    with pytest.raises(kq.IllegalAction, match="A train is in the way"):
        state.apply("express x1 to München>Ingolstadt:4")


def test_must_move_allows_passing_only_without_a_move():
    match = played(race(SHORT_LINE, rules=kreuz.Rules(must_move=True)), "roll 1 pink")
    with pytest.raises(kq.IllegalAction, match="must_move"):
        match.play("pass")
    assert texts(played(match, "express x1 to A>B:1", "roll 6 pink")) == ["pass"]


def test_the_game_ends_at_the_win_and_the_rest_rank_by_squares_to_go():
    match = race(SHORT_LINE, players=["Ann", "Bob", "Cem"])
    played(match, *IDLE, "roll 3 pink", "express x1 to B")
    assert match.state.is_over and match.state.winners == (1,) and match.state.ranking == (1, 0, 2)
    with pytest.raises(kq.IllegalAction, match="The game is over"):
        match.play("pass")


def test_playing_on_for_the_places_and_the_tail_lamp():
    match = race(SHORT_LINE, players=["Ann", "Bob", "Cem"], events=EVENTS, play_on=True)
    played(match, "roll 3 yellow", "event 4", "express x1 to B")
    assert match.state.winners == (0,) and not match.state.is_over
    assert match.state.pile.under == (4,)
    assert played(match, *IDLE, *IDLE).state.seat == 1
    played(match, *IDLE, "roll 1 pink", "express x3 to B")
    assert match.state.is_over and match.state.ranking == (0, 2, 1)
    again = match.rematch()
    again.run()
    assert again.state.seat == 1 and "Bob holds the tail lamp and starts." in again.log()[2]


def test_the_short_game_has_one_train_on_a_short_journey(germany):
    match = kq.Match("kreuz", ["A", "B"], 1, short=True)
    match.run()
    for player in match.state.players:
        (train,) = player.trains
        assert germany.squares_to_go(train) < 45


def test_greedy_saves_most_squares_and_trades_only_to_save_more():
    def choice(match):
        return str(greedy(match.state, random.Random(0)))

    assert choice(played(race(), "roll 4 pink")) == "express x3 to A>B:12, 1 stop left"
    assert choice(played(race(events=EVENTS), "roll 4 yellow", "event 4")) == "trade"
    assert choice(played(race(SHORT_LINE, events=EVENTS), "roll 1 yellow", "event 4")).endswith(
        "0 stops left"
    )
    assert choice(played(race(SHORT_LINE), "roll 5 pink")) == "pass"


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("express x3 to A>B:11", "cannot go to A>B:11. That is 11 squares away"),
        ("express x4 to A>B:16", "×3 is the top speed"),
        ("express x0 to A>B:4", "×0 is not allowed"),
        ("express x1 to A>B:4, 0 stops left", "Say which"),
        ("freight x1 to A>B:4", "no freight train"),
        ("express x1 to A>X:4", 'no station "X"'),
        ("roll 3 pink", "dice have been rolled"),
    ],
)
def test_an_illegal_move_names_the_rule(action, message):
    with pytest.raises(kq.IllegalAction, match=message):
        played(race(), "roll 4 pink", action)
