import random

import numpy as np
import pytest

import kq_notebooks as kq
from kq_notebooks import ale
from kq_notebooks.ale.rules.pieces import Card, Spot

from .helpers import busy_game

pytestmark = pytest.mark.quick

EXAMPLE = {"markers": [18, 12, 9, 7, 3], "brewmaster": 10}


def test_the_worked_example():
    score = ale.final_score(**EXAMPLE)
    assert (sorted(score.markers), score.rate, score.multiplier, score.total) == ([7, 8, 8, 8, 8], 3, 4, 28)
    assert [ale.final_score(np.array(EXAMPLE["markers"]), 10, ducats).total for ducats in (9, 10)] == [28, 32]


def test_every_part_by_hand():
    score = ale.final_score(
        **EXAMPLE,
        large_barrels=2,
        small_barrels=1,
        barrels_card=True,
        first_player=True,
        delivered=(2, 2, 1),
        value_tiles=(6, None),
        stored_kegs=3,
        cart=7,
        load=2,
    )
    parts = score.production, score.barrels, score.first_player, score.inns, score.storage, score.cart
    assert parts == (28, 8 + 2 + 3, 1, 12 + 8 + 8, 1.5, 4)
    assert score.total == sum(parts)


@pytest.mark.parametrize(("seed", "expansion"), [(0, True), (1, True), (2, False)])
def test_numbers_read_off_a_finished_game_give_its_score(seed, expansion):
    state = busy_game(seed, 4, expansion).state
    for seat, player in enumerate(state.players):
        delivery, large = player.delivery, sum(barrel.large for barrel in player.barrels)
        assert state.score(seat) == ale.final_score(
            player.markers,
            player.brewmaster,
            player.ducats,
            large_barrels=large,
            small_barrels=len(player.barrels) - large,
            barrels_card=Card.BARRELS in player.played,
            first_player=player.spot is Spot.FIRST,
            delivered=delivery.delivered,
            value_tiles=[tile and state.board.numbers.on(tile) for tile in delivery.values[:2]],
            stored_kegs=delivery.cargo.kegs,
            cart=delivery.cart,
            load=delivery.load,
        )


def test_the_exchange_reaches_the_highest_level_that_the_surplus_pays_for():
    rng, board = random.Random(0), ale.load_board()
    for _ in range(300):
        markers = [rng.randint(-8, 20) for _ in range(5)]
        score = ale.final_score(markers, rng.randint(-2, 20), board=board)
        paid_for = [
            level
            for level in range(-8, 21)
            if sum((marker - level) * (score.rate if marker < level else 1) for marker in markers) >= 0
        ]
        assert min(score.markers) == max(paid_for)


def test_corrected_numbers_count(tmp_path):
    (tmp_path / "numbers.csv").write_text("name,value\nlarge_value,9\nlarge_barrel,5\n", encoding="utf-8")
    more = {"large_barrels": 1, "delivered": (0, 1, 0), "value_tiles": (None, 9)}
    assert ale.final_score(**EXAMPLE, **more, board=tmp_path).total == 28 + 5 + 9


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"markers": [1, 2, 3, 4]}, "list of 5 numbers, not of 4"),
        ({"markers": "12345"}, "markers"),
        ({"markers": [1, 2, 3, 4, 21]}, r"markers\[4\].*-9 to 20"),
        ({"brewmaster": 1.5}, "brewmaster"),
        ({"ducats": -1}, "ducats"),
        ({"large_barrels": 7, "small_barrels": 7}, "13 goals, so not 14"),
        ({"barrels_card": 1}, "barrels_card"),
        ({"first_player": "yes"}, "first_player"),
        ({"delivered": 3}, "delivered"),
        ({"value_tiles": (5, 5)}, "5, 6, each at most once"),
        ({"value_tiles": (4, None)}, "value_tiles"),
        ({"value_tiles": ([5], None)}, "value_tiles"),
        ({"value_tiles": (5,)}, "value_tiles"),
        ({"stored_kegs": 12}, "stored_kegs"),
        ({"load": 2}, "place 0 is empty"),
        ({"cart": 11, "load": 1}, "from 1 to 10"),
    ],
)
def test_a_bad_argument_is_refused_with_the_cause(arguments, message):
    with pytest.raises(kq.KqError, match=message):
        ale.final_score(**{**EXAMPLE, **arguments})
