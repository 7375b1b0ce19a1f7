"""Planting, scoring discs, privilege cards and sheds."""

from collections import Counter
from itertools import combinations

import pytest

from kq_notebooks.ale.rules.pieces import HEXES, NEIGHBOURS, PLOTS, SHADY, SHEDS, SUNNY, Card, Kind
from kq_notebooks.ale.rules.position import Phase

from .helpers import broken_rule, enclosing, garden, lay, legal, play, player, table

pytestmark = pytest.mark.quick

START = (1, -2, -4, -6, -8)
RINGS = {
    3: (4, 8, 7, 2, 0, 1),
    12: (13, 19, 18, 11, 5, 6),
    14: (15, 21, 20, 13, 7, 8),
    16: (17, 23, 22, 15, 9, 10),
    25: (26, 32, 31, 24, 18, 19),
    27: (28, 34, 33, 26, 20, 21),
    29: (30, 36, 35, 28, 22, 23),
}
ONE_OF_EACH = {0: "wood 1", 2: "yeast 1", 5: "hops 1", 11: "water 1", 24: "barley 1"} | {
    spot: f"monk {n}" for n, spot in enumerate((1, 10, 30, 34), 1)
}


def scored(tiles, disc, **ann):
    return play(table(garden=garden(tiles), **ann), "go 16", f"score {disc}")


def stock(state):
    """Ann's ducats, markers and brewmaster."""
    return state.players[0][:3]


def test_the_garden_has_a_sunny_half_a_shady_half_and_seven_shed_spots():
    rows = ["SD", "SHD", "SSSDDD", "SHSHDHD", "SSSDDD", "SHSHDHD", "SSSDDD"]
    letters = dict.fromkeys(SUNNY, "S") | dict.fromkeys(SHADY, "D") | dict.fromkeys(SHEDS, "H")
    assert "".join(letters[spot] for spot in range(37)) == "".join(rows)
    assert list(Counter(r for _, r in HEXES).values()) == list(map(len, rows))


def test_the_ring_around_each_shed_spot():
    assert {shed: NEIGHBOURS[shed] for shed in SHEDS} == RINGS
    assert [HEXES[shed] for shed in SHEDS] == [(1, -2), (-2, 0), (0, 0), (2, 0), (-3, 2), (-1, 2), (1, 2)]
    assert [len(set(NEIGHBOURS[shed]) & set(SUNNY)) for shed in SHEDS] == [3, 6, 3, 0, 6, 3, 0]


def test_how_many_sheds_and_neighbours_the_spots_touch():
    assert Counter(sum(spot in NEIGHBOURS[shed] for shed in SHEDS) for spot in PLOTS) == {1: 18, 2: 12}
    assert Counter(len(NEIGHBOURS[spot]) for spot in PLOTS) == {2: 10, 3: 8, 4: 12}
    assert len({frozenset((spot, near)) for spot in PLOTS for near in NEIGHBOURS[spot]}) == 46


@pytest.mark.parametrize(
    ("space", "tile", "price"),
    [(1, "hops 1", 1), (1, "hops 5", 5), *[(n, "monk 2", 4 - i) for i, n in enumerate((3, 10, 18, 25))]],
)
def test_shade_costs_the_price_and_sun_double_and_planting_yields_nothing(space, tile, price):
    state = lay(table(), space, tile).apply(f"go {space}")
    assert stock(state.apply(f"plant {tile} on 1")) == (25 - price, START, -9)
    assert stock(state.apply(f"plant {tile} on 0")) == (25 - 2 * price, START, -9)


def test_at_least_one_tile_is_bought_and_more_may_be():
    state = lay(table(), 1, "wood 1", "wood 1", "hops 2").apply("go 1")
    assert "done" not in legal(state)
    state = play(state, "plant wood 1 on 36", "plant hops 2 on 0", "done")
    assert state.players[0].garden == garden({36: "wood 1", 0: "hops 2"})
    assert list(map(str, state.lots[1].tiles)) == ["wood 1"] and state.seat == 1


def test_a_tile_goes_on_any_empty_spot_that_can_be_paid_for():
    state = lay(table(garden=garden({1: "monk 1"})), 1, "wood 3").apply("go 1")
    assert legal(state, "plant") == [f"plant wood 3 on {spot}" for spot in PLOTS if spot != 1]
    assert legal(player(state, 0, ducats=5), "plant") == [f"plant wood 3 on {spot}" for spot in SHADY[1:]]


def test_with_the_shade_full_a_stop_needs_the_sunny_price():
    state = lay(table(garden=garden(dict.fromkeys(SHADY, "monk 1"))), 1, "wood 3")
    assert ["go 1" in legal(player(state, 0, ducats=ducats)) for ducats in (5, 6)] == [False, True]


def test_shade_gives_ducats_and_sun_gives_steps():
    state = scored({0: "hops 2", 2: "hops 5", 1: "hops 3", 4: "wood 4"}, "hops")
    assert stock(state) == (28, (1, -2, 3, -6, -8), -9)


def test_the_x_spot_activates_one_fertility_of_every_resource():
    state = scored({0: "hops 2", 2: "barley 2", 1: "wood 2", 5: "wood 3", 4: "monk 1"}, "fertility 2")
    assert stock(state) == (27, (1, -2, -2, -6, -6), -9)


def test_a_marker_stops_at_the_end_and_each_step_beyond_pays_a_ducat():
    assert stock(scored({0: "wood 5", 2: "wood 4"}, "wood", markers=(17, 0, 0, 0, 0)))[:2] == (
        31,
        (20, 0, 0, 0, 0),
    )


def test_the_brewmaster_stops_at_the_end_and_gets_nothing_for_it():
    assert stock(scored({0: "monk 1", 1: "monk 1"}, "monk 1", brewmaster=19)) == (25, START, 20)


@pytest.mark.parametrize(
    ("space", "allowed"),
    [
        (4, ["fertility 1"]),
        (7, ["monk 1", "monk 2", "monk 3", "monk 4"]),
        (12, ["wood", "yeast", "hops", "water", "barley"]),
    ],
)
def test_a_discs_letter_says_which_spots_it_serves(space, allowed):
    state = table(garden=garden(ONE_OF_EACH))
    assert legal(state.apply(f"go {space}"), "score") == [f"score {each}" for each in allowed]
    for any_letter in 16, 20, 24:
        assert len(legal(state.apply(f"go {any_letter}"), "score")) == 10


def test_only_one_of_two_discs_is_taken():
    state = play(lay(table(garden=garden(ONE_OF_EACH)), 12, discs=2), "go 12", "score wood")
    assert (state.seat, state.lots[12].discs, state.players[0].discs) == (1, 1, (Kind.WOOD,))


def test_each_scoring_spot_works_once_and_x_for_one_fertility_only():
    state = table(garden=garden({0: "wood 1", 1: "hops 2"}), discs=(Kind.X, Kind.WOOD))
    assert legal(state.apply("go 16"), "score") == ["score hops"]


def test_scoring_needs_a_tile_of_the_kind_but_a_lone_monk_will_do():
    state = table(garden=garden({0: "monk 3", 36: "water 4"})).apply("go 16")
    assert legal(state, "score") == ["score fertility 4", "score water", "score monk 3"]
    assert stock(state.apply("score monk 3")) == (25, START, -9)


def test_a_triggered_monk_activates_its_neighbours_across_the_border_and_nothing_spreads():
    tiles = {7: "monk 1", 2: "hops 2", 8: "wood 3", 13: "monk 2", 19: "water 5", 6: "yeast 1"}
    assert stock(scored(tiles, "monk 1")) == (25 + 3, (1, -1, -2, -6, -8), -8)


def test_a_tile_between_two_triggered_monks_is_activated_twice():
    assert stock(scored({1: "monk 1", 4: "wood 3", 8: "monk 1"}, "monk 1")) == (31, START, -9)


def test_two_adjacent_triggered_monks_activate_each_other():
    assert stock(scored({0: "monk 4", 1: "monk 4"}, "monk 4")) == (25, START, -7)


def test_a_triggered_monk_does_not_make_a_shed_pay_again():
    state = enclosing(table(), 3)
    again = play(state.changed(active=0), "go 7", "score monk 1").players[0]
    assert (again.sheds, again.brewmaster) == (state.players[0].sheds, -9 + 6 + 12)


def test_which_scoring_spots_are_pairs():
    state, pairs = table(garden=garden(ONE_OF_EACH)), set()
    for later, earlier in combinations(reversed(Kind), 2):
        if play(player(state, 0, discs=(earlier,)), "go 16", f"score {later}").phase is Phase.PRIVILEGE:
            pairs.add(f"{earlier}+{later}")
    assert pairs == {"x+wood", "yeast+hops", "water+barley", "monk 1+monk 2", "monk 3+monk 4"}


def paired(**ann):
    """Ann has scored wood for 2 ducats, which completes a pair."""
    tiles = {1: "wood 2", 0: "hops 5", 2: "hops 1", 4: "hops 3"}
    return scored(tiles, "wood", discs=(Kind.MONK_1, Kind.X), **ann)


@pytest.mark.parametrize(
    ("card", "after"),
    [
        ("colour for hops", (27, (1, -2, -1, -6, -8), -9)),
        ("laggard for barley", (27, (1, -2, -4, -6, -5), -9)),
        ("barrels", (27, START, -9)),
        ("money", (39, START, -9)),
        ("brewmaster", (27, START, -4)),
    ],
)
def test_a_pair_allows_one_privilege_card(card, after):
    state, name = paired().apply(f"play {card}"), Card(card.split()[0])
    assert stock(state) == after and state.seat == 1
    assert state.players[0].played == (name,) and name not in state.players[0].hand


def test_the_laggard_is_found_after_the_scoring_and_a_tie_is_the_players_choice():
    state = scored({0: "barley 4"}, "barley", discs=(Kind.WATER,), markers=(0, 0, 1, 1, -1))
    assert legal(state, "play laggard") == ["play laggard for wood", "play laggard for yeast"]
    assert stock(state.apply("play laggard for yeast"))[1] == (0, 2, 1, 1, 3)


def test_a_pair_that_is_declined_never_gives_a_card():
    state = paired().apply("done")
    assert len(state.players[0].hand) == 5
    assert play(state.changed(active=0), "go 20", "score hops").seat == 1


def test_a_pair_gives_nothing_to_an_empty_hand():
    assert paired(hand=()).seat == paired(hand=(Card.MONEY,)).apply("sell money").seat == 1


def ring_of(total):
    fives, rest = divmod(total, 5)
    return [*["wood 5"] * fives, *[f"wood {rest}"] * bool(rest), *["monk 1"] * 6][:6]


@pytest.mark.parametrize(
    ("sums", "shed_type", "steps", "choices"),
    [((0, 7), 0, 6, 0), ((8, 11), 1, 3, 6), ((12, 17), 2, 1, 3), ((18, 23), 3, 1, 2), ((24, 30), 4, 0, 15)],
)
def test_the_fertility_of_a_ring_gives_the_shed(sums, shed_type, steps, choices):
    for total in sums:
        state = enclosing(table(), 16, ring_of(total))
        assert (state.players[0].sheds, state.players[0].brewmaster) == (((16, shed_type),), -9 + steps)
        assert len(legal(state, "activate")) == choices


@pytest.mark.parametrize(
    ("total", "choices"),
    [
        (8, [{spot} for spot in RINGS[16]]),
        (12, [{17, 15}, {23, 9}, {22, 10}]),
        (18, [{17, 22, 9}, {23, 15, 10}]),
        (24, list(map(set, combinations(RINGS[16], 4)))),
    ],
)
def test_each_type_of_shed_activates_its_pattern(total, choices):
    actions = enclosing(table(), 16, ring_of(total)).legal_actions()
    assert [set(action.spots) for action in actions if hasattr(action, "spots")] == choices


def test_a_monk_picked_by_a_shed_is_activated_and_not_triggered():
    state = enclosing(table(), 16, ["wood 5", "monk 1", "wood 5", "wood 2", "monk 1", "monk 1"])
    ducats, _, brewmaster = stock(state)
    assert stock(state.apply("activate 23 9")) == (ducats, START, brewmaster + 2)
    assert stock(state.apply("activate 17 15")) == (ducats + 7, START, brewmaster)


def test_a_shed_is_resolved_before_the_next_purchase_and_may_pay_for_it():
    state = table(garden=garden(dict.fromkeys(RINGS[16][1:], "wood 2")), ducats=1, hand=())
    state = play(lay(state, 1, "wood 1", "hops 2"), "go 1", "plant wood 1 on 17")
    assert broken_rule(state, "plant hops 2 on 1") == "not_now"
    ann = play(state, "activate 9", "plant hops 2 on 1").players[0]
    assert (ann.ducats, len(ann.sheds)) == (0, 1)


def test_one_tile_can_enclose_two_sheds():
    tiles = dict.fromkeys({*RINGS[16], *RINGS[29]} - {22}, "wood 2")
    state = play(lay(table(garden=garden(tiles)), 1, "wood 1"), "go 1", "plant wood 1 on 22")
    state = play(state, "activate 17", "activate 30")
    assert (state.players[0].sheds, stock(state)) == (((16, 1), (29, 1)), (25 - 1 + 4, START, -3))
