"""The base game's set-up, turns, start area and rounds."""

from collections import Counter

import pytest

from kq_notebooks.ale.rules.pieces import MONKS, RESOURCES, Card, Spot, Tile
from kq_notebooks.ale.rules.position import Phase

from .helpers import broken_rule, dealt, lay, legal, opening, play, player, round_ended, set_up, table

pytestmark = pytest.mark.quick

RESOURCE_SPACES = [1, 2, 5, 6, 8, 9, 11, 13, 15, 17, 19, 21, 22, 23, 27]
MONK_PRICES = {3: 4, 10: 3, 18: 2, 25: 1}
DISC_LETTERS = {4: "A", 7: "B", 12: "C", 16: "ABC", 20: "ABC", 24: "ABC"}


def rounds_of(seats):
    """The first turn of each round of a game in which nobody does anything."""
    states = [table(seats)]
    while not (state := round_ended(states[-1])).is_over:
        states.append(state)
    return states


def discs(state):
    return {space: lot.discs for space, lot in enumerate(state.lots) if lot.discs}


@pytest.mark.parametrize(("seats", "rounds"), [(2, 3), (3, 4), (4, 6)])
def test_the_number_of_players_sets_the_rounds(seats, rounds):
    assert [state.round for state in rounds_of(seats)] == list(range(1, rounds + 1))


def test_each_pile_has_two_of_every_resource_tile_and_three_of_every_monk():
    state = opening()
    for pile in state.resource_piles:
        assert Counter(pile) == {Tile(kind, n): 2 for kind in RESOURCES for n in (1, 2, 3, 4, 5)}
    for pile in state.monk_piles:
        assert Counter(pile) == {Tile(kind): 3 for kind in MONKS}


def test_a_tile_is_dealt_as_often_as_the_pile_holds_it():
    odds = {str(deal): odds for deal, odds in opening().apply("deal wood 1").chance.outcomes}
    assert (odds["deal wood 1"], odds["deal wood 2"]) == pytest.approx((1 / 49, 2 / 49))


def test_the_track_has_its_spaces_in_order():
    track = dict(enumerate(opening().board.track))
    assert len(track) == 28
    assert [n for n, space in track.items() if space.kind == "resource"] == RESOURCE_SPACES
    assert {n: space.price for n, space in track.items() if space.kind == "monk"} == MONK_PRICES
    assert {n: space.letters for n, space in track.items() if space.kind == "disc"} == DISC_LETTERS
    assert [n for n, space in track.items() if space.kind == "barrel"] == [14, 26]


def test_the_set_up_puts_one_thing_on_each_space():
    state = dealt(opening())
    kinds = {n: [tile.kind in MONKS for tile in lot.tiles] for n, lot in enumerate(state.lots) if lot.tiles}
    assert kinds == {n: [False] for n in RESOURCE_SPACES} | {n: [True] for n in MONK_PRICES}
    assert discs(state) == dict.fromkeys(DISC_LETTERS, 1)


def test_everyone_starts_alike():
    for each in opening(4).players:
        assert (each.ducats, each.markers, each.brewmaster) == (25, (1, -2, -4, -6, -8), -9)
        assert set(each.hand) == set(Card) and len(each.hand) == 5 and not any(each.garden)


def test_the_others_choose_their_spots_counter_clockwise_and_get_the_rewards():
    state = dealt(opening(4, expansion=False))
    assert state.seat == 3 and broken_rule(state, "start first") == "start_taken"
    state = play(state, "start money", "start hops", "start brewmaster")
    ann, bob, cat, dan = state.players
    assert (ann.spot, ann.ducats, bob.brewmaster, cat.markers[2], dan.ducats) == (Spot.FIRST, 25, -8, -2, 27)
    assert (state.seat, state.phase, state.turn) == (0, Phase.MOVE, 1)


def test_turns_go_by_seat_and_skip_those_who_have_finished():
    state, seats = table(3), []
    for turn in [("go 28", "start first"), *[(f"go {n}", None) for n in (27, 1)], ("go 28", "start wood")]:
        state = state.apply(turn[0])
        state = state.apply(turn[1] or legal(state, "plant")[0])
        seats.append(state.seat)
    assert seats == [1, 2, 1, 2]


def test_a_figure_moves_forward_as_far_as_it_likes():
    state = table(position=21)
    assert legal(state, "go") == ["go 22", "go 23", "go 25", "go 27", "go 28"]
    assert {broken_rule(state, f"go {n}") for n in (0, 20, 21, 29)} == {"forward"}


def test_figures_share_an_action_space():
    assert "go 5" in legal(player(table(), 1, position=5))


def test_a_figure_stops_only_where_it_can_act_but_may_always_go_home():
    assert legal(table(ducats=0), "go") == ["go 28"]
    assert "go 5" not in legal(lay(table(), 5))


@pytest.mark.parametrize(
    ("spot", "changes"),
    [
        ("first", {}),
        ("brewmaster", {"brewmaster": -8}),
        ("money", {"ducats": 27}),
        ("wood", {"markers": (3, -2, -4, -6, -8)}),
        ("barley", {"markers": (1, -2, -4, -6, -6)}),
    ],
)
def test_the_start_area_rewards(spot, changes):
    state = player(table(), 1, position=1, spot=None)
    after = play(state, "go 28", f"start {spot}").players[0]
    assert after == state.player._replace(position=28, spot=after.spot, **changes)


def test_the_last_to_arrive_must_take_the_first_players_spot_if_it_is_free():
    assert legal(play(table(), "go 28", "start wood", "go 28"), "start") == ["start first"]
    assert len(legal(play(table(), "go 28", "start first", "go 28"), "start")) == 7


def test_a_figure_that_has_not_moved_still_blocks_its_spot():
    assert table().players[1].spot is Spot.MONEY
    assert broken_rule(table().apply("go 28"), "start money") == "start_taken"
    state = play(lay(lay(table(), 1, "wood 1"), 2, "wood 1"), "go 1", "plant wood 1 on 1")
    assert "start money" in legal(play(state, "go 2", "plant wood 1 on 1", "go 28"))


def test_the_resource_spot_holds_one_figure_whatever_the_resource():
    assert broken_rule(play(table(3), "go 28", "start wood", "go 28"), "start hops") == "start_taken"


def test_selling_a_card_can_make_a_move_legal_and_the_card_is_gone():
    state = lay(table(ducats=1), 1, "wood 4")
    assert broken_rule(state, "go 1") == "cannot_stop"
    state = state.apply("sell money")
    assert (state.seat, state.player.ducats, state.player.played) == (0, 4, ())
    assert "go 1" in legal(state) and "sell money" not in legal(state)


def test_the_turn_waits_while_a_sale_could_pay_for_another_tile():
    state = lay(table(ducats=1), 1, "wood 1", "wood 3")
    bought = play(state, "go 1", "plant wood 1 on 1")
    assert play(bought, "sell colour", "plant wood 3 on 4").players[0].ducats == 0
    assert play(player(state, 0, hand=()), "go 1", "plant wood 1 on 1").seat == 1


def test_unsold_tiles_pile_up():
    first, second, third = rounds_of(2)
    for space in [*RESOURCE_SPACES, *MONK_PRICES]:
        assert len(third.lots[space].tiles) == 3
        assert second.lots[space].tiles[:1] == first.lots[space].tiles


def test_pile_two_serves_only_when_pile_one_is_empty():
    sizes = [[len(pile) for pile in (*state.resource_piles, *state.monk_piles)] for state in rounds_of(4)]
    assert sizes == [
        [35, 50, 8, 12],
        [20, 50, 4, 12],
        [5, 50, 0, 12],
        [0, 40, 0, 8],
        [0, 25, 0, 4],
        [0, 10, 0, 0],
    ]


def test_each_round_brings_the_disc_spaces_back_to_one_disc():
    assert discs(round_ended(lay(table(), 4, discs=0))) == dict.fromkeys(DISC_LETTERS, 1)


@pytest.mark.parametrize(("seats", "doubled"), [(2, [7, 12]), (3, [7, 12, 16]), (4, [])])
def test_the_last_round_of_a_small_game_has_second_discs(seats, doubled):
    *earlier, last = rounds_of(seats)
    assert all(set(discs(state).values()) == {1} for state in earlier)
    assert discs(last) == {space: 1 + (space in doubled) for space in DISC_LETTERS}


def test_the_figure_on_the_first_players_spot_opens_the_next_round():
    state = dealt(play(table(), "go 28", "start wood", "go 28", "start first"))
    assert (state.round, state.seat, [each.position for each in state.players]) == (2, 1, [0, 0])


def test_the_base_game_has_none_of_the_expansion():
    state = round_ended(set_up(expansion=False))
    assert state.die is None and len(state.goals) == 12
    assert not any(any(lot.cargo) for lot in state.lots) and state.score(0).storage == 0
