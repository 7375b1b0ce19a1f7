"""Barrels, the final exchange and the winners."""

import pytest

import kq_notebooks as kq
from kq_notebooks.ale.rules.pieces import (
    MONKS,
    PLOTS,
    RESOURCES,
    SHADY,
    SHEDS,
    SUNNY,
    Barrel,
    Card,
    Goal,
    Kind,
)
from kq_notebooks.ale.rules.position import Shed, bought, exchanges

from .helpers import broken_rule, garden, legal, play, player, round_ended, table

pytestmark = pytest.mark.quick


def planted(spots, tile):
    return {"garden": garden(dict.fromkeys(spots, tile))}


def sheds(*types):
    return {"sheds": tuple(map(Shed, SHEDS, types))}


CARDS = tuple(Card)
MET_AND_JUST_MISSED = {
    Goal.BREWMASTER: ({"brewmaster": 1}, {"brewmaster": 0}),
    Goal.MARKERS: ({"markers": (1, 1, 1, 1, 1)}, {"markers": (9, 9, 0, 9, 9)}),
    Goal.ONES: (planted(PLOTS[:6], "hops 1"), planted(PLOTS[:5], "hops 1")),
    Goal.FIVES: (planted(PLOTS[:6], "hops 5"), planted(PLOTS[:5], "hops 5")),
    Goal.MONK_DISCS: ({"discs": MONKS}, {"discs": (*MONKS[1:], Kind.X)}),
    Goal.RESOURCE_DISCS: ({"discs": RESOURCES}, {"discs": (*RESOURCES[1:], Kind.X)}),
    Goal.SAME_SHEDS: (sheds(0, 2, 0, 0), sheds(0, 0, 2, 2, 3)),
    Goal.DIFFERENT_SHEDS: (sheds(0, 1, 2, 4), sheds(0, 1, 2, 2)),
    Goal.TOP: ({"markers": (0, 0, 0, 20, 0)}, {"markers": (19, 19, 19, 19, 0)}),
    Goal.CARDS: ({"played": CARDS[:3], "hand": CARDS[3:]}, {"played": CARDS[:2], "hand": ()}),
    Goal.SUN: (planted(SUNNY, "monk 1"), planted((*SUNNY[1:], SHADY[0]), "monk 1")),
    Goal.SHADE: (planted(SHADY, "monk 1"), planted((*SHADY[1:], SUNNY[0]), "monk 1")),
}


@pytest.mark.parametrize("goal", table().goals)
def test_each_goal_is_met_at_its_number_and_not_before(goal):
    met, missed = MET_AND_JUST_MISSED[goal]
    assert play(table(**met), "go 14", "claim").players[0].barrels == (Barrel(goal, large=True),)
    assert broken_rule(table(**missed), "go 14") == "cannot_stop"


def test_the_first_gets_the_large_barrel_the_second_the_small_and_the_third_none():
    state = table(3)
    for seat in range(3):
        state = player(state, seat, brewmaster=1)
    state = play(state, "go 26", "claim", "go 14", "claim")
    assert [state.score(seat).barrels for seat in range(3)] == [4, 2, 0]
    assert {"go 14", "go 26"}.isdisjoint(legal(state))


def test_a_claim_takes_every_barrel_that_is_due_but_one_for_each_goal():
    state = play(table(brewmaster=1, markers=(1, 1, 1, 1, 20)), "go 14", "claim")
    assert [goal for goal, _ in state.players[0].barrels] == [Goal.BREWMASTER, Goal.MARKERS, Goal.TOP]
    assert "go 26" not in legal(state.changed(active=0))


def ended(state):
    while not state.is_over:
        state = round_ended(state)
    return state


def test_a_goal_gives_nothing_without_a_stop_on_a_barrel_space():
    assert ended(table(brewmaster=1)).score(0).barrels == 0


def test_a_barrel_is_kept_when_the_exchange_lowers_its_marker():
    score = ended(play(table(markers=(20, 0, 0, 0, 0)), "go 14", "claim")).score(0)
    assert max(score.markers) < 20 and score.barrels == 4


def test_the_brewmaster_sets_the_rate_and_the_multiplier():
    rows = [(10, 5, 2), (4, 4, 3), (4, 3, 3), (3, 3, 4), (3, 2, 4), (3, 2, 5), (2, 2, 6), (1, 1, 6)]
    scores = [table(brewmaster=spot).score(0) for spot in range(-9, 21)]
    assert [(score.rate, score.multiplier) for score in scores] == [
        (rate, multiplier) for spots, rate, multiplier in rows for _ in range(spots)
    ]


@pytest.mark.parametrize(("ducats", "points"), [(0, 28), (9, 28), (10, 32), (59, 32), (60, 36)])
def test_markers_level_out_and_then_ten_ducats_buy_a_step(ducats, points):
    state = table(brewmaster=10, markers=(18, 12, 9, 7, 3), ducats=0)
    assert sorted(state.score(0).markers) == [7, 8, 8, 8, 8]
    assert player(state, 0, ducats=ducats).score(0).total == points


def test_no_paying_marker_ends_below_the_raised_one():
    assert list(exchanges((3, 2, 2, 2, 0), 5)) == [(1, 1, 1, 1, 1)]
    assert list(exchanges((2, 2, 2, 2, 0), 5)) == []


def test_the_exchange_runs_to_its_end_even_where_stopping_early_would_be_better():
    state = table(brewmaster=1, markers=(7, 10, 16, -5, 8), ducats=30)
    assert (state.score(0).rate, min(state.score(0).markers)) == (4, 3)
    assert max(min(bought(state.board.numbers, each, 30)) for each in exchanges(state.player.markers, 4)) == 4


def test_ducats_raise_no_marker_beyond_the_end():
    assert table(markers=(20, 20, 20, 20, 19), ducats=90).score(0).markers == (20,) * 5


@pytest.mark.parametrize(("lowest", "points"), [(-3, 0), (0, 0), (1, 6)])
def test_a_lowest_marker_before_the_scoring_track_is_worth_nothing(lowest, points):
    assert table(markers=(lowest,) * 5, brewmaster=20, ducats=0).score(0).total == points


def test_the_barrels_card_adds_a_point_a_barrel_only_if_it_was_played():
    state = table(barrels=(Barrel(Goal.SUN, large=True), Barrel(Goal.TOP, large=False)))
    assert (state.score(0).total, player(state, 0, played=(Card.BARRELS,)).score(0).total) == (6, 8)


def test_the_first_players_spot_is_worth_a_point_at_the_end():
    state = play(table().changed(round=3), "go 28", "start wood", "go 28", "start first")
    assert (state.score(0).total, state.score(1).total, state.winners) == (0, 1, (1,))
    assert table().winners == ()


@pytest.mark.parametrize("expansion", [False, True])
def test_tied_players_share_the_win_whatever_else_they_have(expansion):
    state = table(expansion=expansion, markers=(1,) * 5, brewmaster=1, ducats=9).changed(round=3)
    state = player(state, 1, barrels=(Barrel(Goal.SUN, large=False),), ducats=0)
    assert play(state, "go 28", "start brewmaster", "go 28", "start first").winners == (0, 1)


def test_cards_are_sold_in_the_last_turn_or_not_at_all():
    state = table(markers=(1, 1, 1, 1, 0), ducats=7).changed(round=3).apply("go 28")
    kept, sold = (
        play(each, "start first", "go 28", "start wood") for each in (state, state.apply("sell money"))
    )
    assert (kept.score(0).production, sold.score(0).production) == (0, 2)
    with pytest.raises(kq.IllegalAction, match="over"):
        kept.apply("sell money")
