"""The expansion on the track: its set-up, the three actions, storage, and the coachman's die."""

import pytest

import kq_notebooks as kq
from kq_notebooks.ale.rules.pieces import Cargo, Goal, Piece, Storage
from kq_notebooks.ale.rules.position import Phase

from .helpers import (
    IN_ORDER,
    broken_rule,
    coach,
    dealt,
    garden,
    lay,
    legal,
    play,
    player,
    round_ended,
    set_up,
)

pytestmark = pytest.mark.quick


def spaces_with(state, piece):
    return sorted(space for space, lot in enumerate(state.lots) for _ in range(lot.cargo.of(piece)))


def test_each_player_starts_with_a_keg_a_bale_and_the_cart_at_the_monastery():
    state = set_up(4)
    assert state.supply == (32 - 4 - 4, 20 - 4 - 4) and state.goals[12] is Goal.KEGS
    for each in state.players:
        delivery = each.delivery
        assert (delivery.cargo, delivery.room, delivery.cart, delivery.load) == ((1, 1), 1, 0, 0)


def test_storage_tiles_are_arranged_in_secret_after_the_spots_and_before_the_first_roll():
    match, backwards = kq.Match("ale", ["Ann", "Bob"], seed=1), tuple(reversed(Storage))
    match.run()
    match.play("start money")
    ply = match.ply
    assert len(match.legal_actions()) == 5040
    match.play(f"arrange {' '.join(backwards)}")
    assert (match.ply, match.state.seat, match.state.players[0].delivery.tiles) == (ply, 1, ())
    match.play(IN_ORDER)
    assert [each.delivery.tiles for each in match.state.players] == [backwards, tuple(Storage)]
    assert match.state.die is None
    assert match.state.chance.possible == dict.fromkeys(match.legal_actions(), 1 / 6)
    assert legal(match.state) == [f"roll {n}" for n in (1, 2, 3, 4, 5, 6)]


@pytest.mark.parametrize(
    ("roll", "kegs", "hay"),
    [
        (1, [2, 3, 4, 5], [6, 7, 8, 9]),
        (2, [4, 6, 8, 10], [12, 14, 16, 18]),
        (3, [6, 9, 12, 15], [18, 21, 24, 27]),
        (4, [8, 12, 16, 20], [24, 0, 4, 8]),
        (5, [10, 15, 20, 25], [2, 7, 12, 17]),
        (6, [12, 18, 24, 2], [8, 14, 20, 26]),
    ],
)
def test_the_first_roll_places_the_die_and_the_cargo(roll, kegs, hay):
    state = set_up(roll=roll)
    assert state.die == (roll, roll)
    assert (spaces_with(state, Piece.KEG), spaces_with(state, Piece.HAY)) == (sorted(kegs), sorted(hay))


def full_space(**delivery):
    """Ann is on space 5, with two tiles, two kegs, a bale and the die."""
    state = coach((5, 2), **{"cart": 1, "load": 1, "places": 5} | delivery)
    return lay(state, 5, "wood 1", "wood 2", cargo=Cargo(2, 1)).apply("go 5")


@pytest.mark.parametrize("chosen", range(1, 8))
def test_any_of_the_three_actions_may_be_skipped_but_not_all(chosen):
    state, wanted = full_space(), [bool(chosen & bit) for bit in (1, 2, 4)]
    assert broken_rule(state, "done") == "nothing_done"
    for action, is_wanted in zip(("plant wood 1 on 1", "take keg", "drive"), wanted, strict=True):
        state = state.apply(action) if is_wanted else state
    state = state.apply("done") if state.phase is Phase.ACT else state
    ann = state.players[0]
    assert [any(ann.garden), ann.delivery.cargo.kegs == 2, ann.delivery.cart == 3] == wanted
    assert state.phase is Phase.ROLL


def test_the_three_actions_keep_their_order():
    assert broken_rule(full_space().apply("take hay"), "plant wood 1 on 1") == "base_is_over"
    assert full_space().apply("drive").phase is Phase.ROLL


def test_a_second_disc_is_not_taken_while_cargo_keeps_the_turn_open():
    state = player(lay(coach(), 12, discs=2, cargo=Cargo(1, 0)), 0, garden=garden({0: "wood 1", 1: "hops 1"}))
    assert broken_rule(play(state, "go 12", "score wood"), "score hops") == "base_is_over"


def test_cargo_or_the_die_alone_is_a_reason_to_stop():
    assert "go 14" not in legal(coach())
    assert "go 14" in legal(coach((14, 1)))
    assert "go 14" in legal(lay(coach(), 14, cargo=Cargo(0, 1)))
    assert "go 14" not in legal(lay(coach(places=2, paid=Piece.KEG), 14, cargo=Cargo(0, 1)))


def test_cargo_that_is_left_stays():
    state = play(full_space(), "take keg", "take hay", "done")
    assert (state.lots[5].cargo, state.players[0].delivery.cargo) == ((1, 0), (2, 2))


def test_each_storage_place_holds_one_piece_and_the_separate_one_costs_four_ducats():
    state = full_space(places=3).apply("take keg")
    assert legal(state, "take") == ["take keg paid", "take hay paid"]
    state = state.apply("take hay paid")
    assert (state.player.ducats, state.player.delivery.cargo, legal(state, "take")) == (21, (2, 2), [])


def test_the_separate_place_is_paid_for_again_once_it_is_empty():
    state = lay(coach((1, 1), stored=Cargo(1, 0), paid=Piece.HAY), 2, cargo=Cargo(1, 0))
    state = play(state, "go 1", "drive", "load 1", "roll 6").changed(active=0)
    assert play(state, "go 2", "take keg paid").players[0].ducats == 21


def test_stored_pieces_are_not_moved_or_thrown_away_and_loading_empties_the_free_places_first():
    state = coach((1, 1), stored=Cargo(1, 2), paid=Piece.KEG).apply("go 1")
    assert {action.split()[0] for action in legal(state)} == {"plant", "drive", "sell"}
    one, two = (play(state, "drive", f"load {n}").players[0].delivery for n in (1, 2))
    assert (one.stored, one.paid, two.stored, two.paid) == ((0, 1), Piece.KEG, (0, 0), None)


@pytest.mark.parametrize("action", ["drive", "take keg"])
def test_the_die_moves_on_from_a_figure_whether_it_was_used_or_not(action):
    state = full_space().apply(action)
    state = play(state, *legal(state, "done"), "roll 4")
    assert (state.die, state.seat) == ((9, 4), 1)


def passing(state, space):
    """The player stops on a space, only to take a keg."""
    return play(lay(state, space, discs=0, cargo=Cargo(1, 0)), f"go {space}", "take keg")


def test_the_last_to_jump_over_the_die_puts_it_ahead_of_the_leader():
    state = passing(coach((5, 2)), 20)
    assert (state.die, state.phase) == ((5, 2), Phase.MOVE)
    state = passing(state, 8)
    assert state.seat == 1 and state.apply("roll 6").die == (21, 6)


def test_a_figure_that_stops_short_of_the_die_leaves_it_alone():
    assert passing(player(coach((5, 2)), 1, position=20), 4).phase is Phase.MOVE


@pytest.mark.parametrize(("leader", "space"), [(26, 27), (27, 0), (28, 1)])
def test_ahead_of_a_figure_that_has_finished_is_space_one(leader, space):
    assert passing(player(coach((5, 2)), 1, position=leader), 8).apply("roll 3").die == (space, 3)


def test_going_home_jumps_over_the_die_too():
    state = play(player(coach((5, 2)), 1, position=8), "go 28", "start first", "roll 3")
    assert state.die == (1, 3)


@pytest.mark.parametrize(("bob", "usable"), [(1, True), (9, False)])
def test_the_die_wraps_round_for_a_figure_behind_it_or_for_the_next_round(bob, usable):
    state = player(coach((26, 1), cart=1, load=1), 1, position=bob)
    state = play(state, "go 26", "drive", "roll 6")
    assert state.die == (4, 6) and ("go 4" in legal(state)) == usable
    if not usable:
        assert round_ended(state).die == (4, 6)


def test_a_figure_that_the_die_lands_under_cannot_use_it_and_counts_as_past_it():
    state = play(player(coach((5, 1), cart=1, load=1), 1, position=8), "go 5", "drive", "roll 3")
    assert state.die.space == state.player.position == 8
    assert (broken_rule(state, "drive"), broken_rule(state, "go 8")) == ("not_now", "forward")
    assert passing(state, 9).phase is Phase.MOVE
    assert passing(state.changed(active=0), 10).apply("roll 1").die == (11, 1)


def test_in_the_start_area_the_spot_comes_first_and_then_cargo_and_die_are_allowed():
    state = lay(coach((0, 2), cart=1, load=1), 0, cargo=Cargo(1, 1)).apply("go 28")
    assert {broken_rule(state, action) for action in ("take keg", "drive", "done")} == {"not_now"}
    state = state.apply("start first")
    assert play(state, "done", "roll 5").die == (5, 5)
    state = play(state, "take keg", "drive", "roll 5")
    assert (state.players[0].delivery.cart, state.lots[0].cargo, state.die) == (3, (0, 1), (5, 5))


def test_a_figure_that_begins_the_round_in_the_start_area_gets_nothing_there():
    state = lay(coach((0, 2)), 0, cargo=Cargo(1, 1))
    assert {action.split()[0] for action in legal(state)} == {"go", "sell"}
    state = passing(passing(state, 1), 2)
    assert (state.die, state.phase) == ((0, 2), Phase.MOVE)


def before_the_second_round(**changes):
    """The die lies on space 3 and shows 5, and an old keg lies on space 8."""
    state = player(lay(coach((3, 5)), 8, cargo=Cargo(1, 0)), 1, position=28).changed(**changes)
    return play(player(state, 0, position=9), "go 28", "start first")


def test_a_new_round_spreads_cargo_from_the_die_without_a_roll_and_old_cargo_stays():
    state = dealt(before_the_second_round())
    assert (state.round, state.phase, state.die) == (2, Phase.MOVE, (3, 5))
    assert (spaces_with(state, Piece.KEG), spaces_with(state, Piece.HAY)) == (
        [8, 8, 13, 18, 23],
        [0, 5, 10, 15],
    )


def test_a_short_supply_of_hay_is_spread_as_far_as_it_goes():
    state = dealt(before_the_second_round(supply=Cargo(9, 2)))
    assert (spaces_with(state, Piece.HAY), state.supply) == ([0, 5], (5, 0))


def test_in_the_longest_game_hay_runs_short_but_kegs_do_not():
    state = set_up(4)
    for _ in range(5):
        state = round_ended(state)
    assert len(spaces_with(state, Piece.KEG)) == 24 and state.supply.kegs == 4, "one for each Supplies tile"
    assert len(spaces_with(state, Piece.HAY)) < 24
