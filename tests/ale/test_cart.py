"""The expansion on a player's own board: the cart, the inns, the storage tiles and their points."""

import pytest

from kq_notebooks.ale.rules.pieces import NEIGHBOURS, Barrel, Card, Cargo, Goal, Piece, Storage
from kq_notebooks.ale.rules.position import Phase

from .helpers import broken_rule, coach, enclosing, garden, lay, legal, play, player, refusal, winning

pytestmark = pytest.mark.quick


def driven(value, **delivery):
    return play(coach((14, value), **delivery), "go 14", "drive")


def board_of(state):
    return state.players[0].delivery


def test_the_road_has_its_places_in_order():
    kinds = "monastery house house wood house house wood house house inn inn inn wood"
    assert [place.kind for place in coach().board.road] == kinds.split()


def test_the_cart_drives_the_number_shown_without_a_roll_and_woods_count():
    assert [board_of(driven(value, cart=2, load=1)).cart for value in range(1, 7)] == [3, 4, 5, 6, 7, 8]


def test_each_keg_loaded_costs_a_bale_which_goes_back_to_the_supply():
    state = driven(3, places=5, stored=Cargo(3, 2))
    assert legal(state, "load") == ["load 2", "load 1"]
    after = state.apply("load 2")
    assert (board_of(after).cart, board_of(after).load, board_of(after).cargo) == (3, 2, (1, 0))
    assert after.supply == state.supply.plus(Piece.HAY, 2)


def test_loading_at_the_gate_is_voluntary_but_without_it_the_steps_are_lost():
    state = driven(5, cart=11)
    assert (board_of(state.apply("load 1")).cart, board_of(state.apply("load 0")).cart) == (3, 0)
    assert state.apply("load 0").phase is Phase.ROLL and board_of(state.apply("load 0")).cargo == (1, 1)


@pytest.mark.parametrize("stored", [Cargo(2, 0), Cargo(0, 2)])
def test_a_cart_that_cannot_load_halts_at_the_gate_and_may_not_use_the_die_there(stored):
    state = driven(5, cart=11, stored=stored)
    assert (board_of(state).cart, state.phase) == (0, Phase.ROLL)
    assert "go 14" not in legal(coach((14, 5), stored=stored))
    assert broken_rule(coach((1, 5), stored=stored).apply("go 1"), "drive") == "cannot_leave"


def test_cargo_taken_on_the_dies_space_can_be_loaded_at_once():
    state = lay(coach((14, 2), stored=Cargo(1, 0)), 14, cargo=Cargo(0, 1))
    assert board_of(play(state, "go 14", "take hay", "drive", "load 1")).cart == 2


def test_a_cart_that_ends_exactly_on_the_monastery_does_not_load_yet():
    state = driven(2, cart=11)
    assert (board_of(state).cart, board_of(state).load, state.phase) == (0, 0, Phase.ROLL)


def test_declining_to_load_at_the_monastery_is_no_action():
    state = coach((14, 2)).apply("go 14")
    assert (broken_rule(state, "done"), broken_rule(state.apply("drive"), "load 0")) == (
        "nothing_done",
        "must_load",
    )


@pytest.mark.parametrize(
    ("load", "steps", "delivered"),
    [
        (4, 1, (1, 0, 0)),
        (4, 2, (1, 1, 0)),
        (4, 3, (1, 1, 2)),
        (4, 4, (1, 1, 2)),
        (2, 4, (1, 1, 0)),
        (1, 4, (1, 0, 0)),
    ],
)
def test_the_inns_take_one_keg_one_keg_and_the_rest_whether_the_cart_stops_or_not(load, steps, delivered):
    after = board_of(driven(steps, cart=8, load=load))
    assert (after.cart, after.delivered, after.load) == (8 + steps, delivered, load - sum(delivered))


def test_an_inn_takes_nothing_from_a_cart_that_leaves_it():
    assert board_of(driven(1, cart=9, load=2, delivered=(1, 0, 0))).delivered == (1, 1, 0)


def test_only_storage_limits_the_load_and_nothing_limits_an_inn():
    state = driven(6, bonus=5, places=10, stored=Cargo(5, 5), paid=Piece.KEG, delivered=(7, 7, 7))
    assert legal(state, "load")[0] == "load 5"
    assert board_of(state.apply("load 5")).delivered == (8, 8, 10)


def test_the_longest_drive_is_eleven_places_and_loads_at_most_once():
    numbers, halts = coach().board.numbers, []
    bonus = numbers.small_bonus + numbers.large_bonus
    assert numbers.die_faces + bonus == 11
    for cart in range(13):
        state = driven(6, bonus=bonus, cart=cart, load=int(0 < cart < 11), places=6, stored=Cargo(3, 3))
        halts.append(state.phase is Phase.LOAD)
        state = state.apply("load 1") if halts[-1] else state
        assert (state.phase, board_of(state).cart) == (Phase.ROLL, (cart + 11) % 13)
    assert halts == [True, False, False, *[True] * 10]


@pytest.mark.parametrize("tile", Storage)
def test_every_storage_tile_can_become_a_storage_place(tile):
    before, after = board_of(coach()), board_of(winning(coach(), tile).apply(f"flip {tile}"))
    tiles = tuple(None if each is tile else each for each in Storage)
    assert after == before._replace(places=4, tiles=tiles)


def test_the_storage_tile_comes_after_the_planting_and_before_the_sheds_reward():
    state = enclosing(coach(), 16, ["wood 2"] * 6)
    assert all(state.player.garden[spot] for spot in NEIGHBOURS[16])
    assert (state.player.brewmaster, broken_rule(state, "activate 15 17")) == (-9, "not_now")
    state = state.apply("flip small-value")
    assert state.player.brewmaster == -8 and "activate 15 17" in legal(state)


@pytest.mark.parametrize(
    ("actions", "sheds"),
    [
        (("flip small-value", "activate 17", "flip long-drive", "activate 30"), [16, 29]),
        (("flip long-drive", "activate 30", "flip small-value", "activate 17"), [29, 16]),
    ],
)
def test_the_player_chooses_the_order_of_two_sheds(actions, sheds):
    tiles = dict.fromkeys({*NEIGHBOURS[16], *NEIGHBOURS[29]} - {22}, "wood 2")
    state = lay(player(coach(), 0, garden=garden(tiles)), 1, "wood 1")
    state = play(state, "go 1", "plant wood 1 on 22", *actions)
    assert [shed.spot for shed in state.players[0].sheds] == sheds and state.seat == 1


@pytest.mark.parametrize(
    ("actions", "taken"),
    [(("take keg", "take hay"), (1, 1)), (("take keg", "done"), (1, 0)), (("take hay", "done"), (0, 1))],
)
def test_the_supplies_tile_gives_a_keg_or_a_bale_or_both(actions, taken):
    state = winning(coach(stored=Cargo()), Storage.SUPPLIES).apply("use supplies")
    assert actions[0] not in legal(state.apply(actions[0]))
    after = play(state, *actions)
    assert (board_of(after).cargo, board_of(after).places, after.seat) == (taken, 3, 1)
    assert after.supply == (state.supply.kegs - taken[0], state.supply.hay - taken[1])


def test_the_supplies_tile_may_use_the_paid_place():
    state = play(winning(coach(), Storage.SUPPLIES), "use supplies", "take keg")
    after = state.apply("take hay paid").players[0]
    assert (after.ducats, after.delivery.cargo) == (state.player.ducats - 4, (2, 2))


def test_the_supplies_tile_gives_only_what_the_supply_has():
    state = winning(coach().changed(supply=Cargo(3, 0)), Storage.SUPPLIES).apply("use supplies")
    assert legal(state, "take") == ["take keg", "take keg paid"]


def test_the_die_tiles_add_up_for_every_later_drive():
    state = winning(coach(cart=1, load=1), Storage.SMALL_BONUS).apply("use small-bonus")
    assert board_of(state).bonus == 2
    state = winning(coach(cart=1, load=1, bonus=2), Storage.LARGE_BONUS).apply("use large-bonus")
    state = play(state.changed(active=0, die=coach((14, 1)).die), "go 14", "drive")
    assert (board_of(state).cart, board_of(state).bonus) == (1 + 1 + 2 + 3, 5)


@pytest.mark.parametrize(("tile", "value"), [(Storage.SMALL_VALUE, 5), (Storage.LARGE_VALUE, 6)])
def test_a_value_tile_replaces_the_inns_value_even_for_earlier_kegs(tile, value):
    state = winning(coach(delivered=(2, 1, 1)), tile)
    assert state.score(0).inns == 2 * 3 + 4 + 8
    assert state.apply(f"use {tile} at inn 1").score(0).inns == 2 * value + 4 + 8
    assert state.apply(f"use {tile} at inn 2").score(0).inns == 2 * 3 + value + 8


def test_only_the_first_two_inns_take_a_value_tile_and_only_one_each():
    state = winning(coach(values=(Storage.LARGE_VALUE, None, None)), Storage.SMALL_VALUE)
    assert legal(state, "use") == ["use small-value at inn 2"]


@pytest.mark.parametrize(("tile", "steps"), [(Storage.SHORT_DRIVE, 4), (Storage.LONG_DRIVE, 6)])
def test_a_drive_tile_takes_no_bonus_and_leaves_the_die_alone(tile, steps):
    state = winning(coach((20, 1), cart=1, load=1, bonus=5), tile).apply(f"use {tile}")
    assert (board_of(state).cart, state.die, state.phase) == (1 + steps, (20, 1), Phase.MOVE)


def test_a_drive_tile_obeys_the_gates():
    state = winning(coach(cart=8, load=3), Storage.LONG_DRIVE).apply("use long-drive")
    assert (board_of(state).delivered, legal(state, "load")) == ((1, 1, 1), ["load 1", "load 0"])
    assert board_of(state.apply("load 1")).cart == 1


def test_a_drive_tile_that_cannot_move_the_cart_must_become_a_storage_place():
    state = winning(player(coach(stored=Cargo(1, 0)), 0, hand=()), Storage.SHORT_DRIVE)
    assert legal(state) == ["flip short-drive"]


def test_a_drive_tile_does_not_use_up_the_spaces_own_actions():
    state = winning(coach((1, 2), cart=1, load=1), Storage.SHORT_DRIVE)
    assert board_of(play(state, "use short-drive", "drive")).cart == 1 + 4 + 2


def test_kegs_on_the_cart_score_by_its_place():
    points = [coach(cart=place, load=2, stored=Cargo()).score(0).total for place in range(1, 11)]
    assert points == [2 * each for each in (1, 1, 0, 1, 1, 0, 2, 2, 0, 0)]


def test_a_stored_keg_is_half_a_point_unrounded_even_on_the_paid_place_and_hay_is_nothing():
    assert coach(stored=Cargo(2, 1), paid=Piece.KEG).score(0).total == 1.5
    assert coach(stored=Cargo(0, 3), paid=Piece.HAY).score(0).total == 0


def test_half_a_point_decides_a_game():
    state = coach(stored=Cargo(2, 0)).changed(round=3)
    state = play(state, "go 28", "start wood", "go 28", "start first")
    assert (state.score(0).total, state.score(1).total, state.winners) == (1, 1.5, (1,))


@pytest.mark.parametrize("delivered", [(3, 0, 0), (1, 1, 1)])
def test_three_kegs_at_any_inns_earn_a_barrel_on_a_barrel_space_only(delivered):
    state = coach(delivered=delivered)
    assert state.score(0).barrels == 0
    state = play(state, "go 14", "claim")
    assert state.players[0].barrels == (Barrel(Goal.KEGS, large=True),)
    assert player(state, 0, played=(Card.BARRELS,)).score(0).barrels == 4 + 1


def test_kegs_delivered_on_the_barrel_space_itself_come_too_late():
    state = coach((14, 1), cart=8, load=1, delivered=(1, 1, 0)).apply("go 14")
    assert refusal(state, "claim").key == "ale.illegal.no_barrel"
    state = state.apply("drive")
    assert (sum(board_of(state).delivered), state.players[0].barrels, state.phase) == (3, (), Phase.ROLL)
