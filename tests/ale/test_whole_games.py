"""What holds throughout random games, and a saved game of the first format."""

from collections import Counter

import pytest

import kq_notebooks as kq
from kq_notebooks.ale.rules.actions import Activate, Flip, Go, Load, Plain, Plant, Sell, Take, Use
from kq_notebooks.ale.rules.legality import DISCS, STARTS, objection
from kq_notebooks.ale.rules.pieces import NEIGHBOURS, SHEDS, Card, Piece, Storage
from kq_notebooks.ale.rules.position import Phase

from ..helpers import DATA, read_json
from .helpers import busy_game, rich_board, steps

pytestmark = pytest.mark.quick


@pytest.fixture(scope="module")
def games():
    kinds = [(True, None), (True, rich_board()), (False, rich_board())]
    return [busy_game(seed, 2 + seed % 3, *kinds[seed // 3]) for seed in range(9)]


@pytest.fixture(scope="module")
def history(games):
    return [step for match in games for step in steps(match)]


@pytest.fixture(scope="module")
def states(history):
    return [step.after for step in history]


def test_much_happens_in_these_games(games, history):
    players = [player for match in games for player in match.state.players]
    scores = [match.state.score(seat) for match in games for seat in range(len(match.names))]
    actions = {str(step.action) for step in history}
    assert {shed.type for player in players for shed in player.sheds} == {0, 1, 2, 3, 4}
    assert {card for player in players for card in player.played} == set(Card)
    assert {barrel.large for player in players for barrel in player.barrels} == {True, False}
    assert len({barrel.goal for player in players for barrel in player.barrels}) >= 8
    assert all(any(player.delivery.delivered[inn] for player in players) for inn in range(3))
    assert {step.action.tile for step in history if isinstance(step.action, Use)} == set(Storage)
    assert {"load 0", "load 2", "take keg paid", "flip supplies", "sell money"} <= actions
    assert {step.after.phase for step in history} == set(Phase)
    for part in "production", "barrels", "first_player", "inns", "storage", "cart":
        assert sum(getattr(score, part) > 0 for score in scores) >= 3


def test_tiles_are_conserved(states):
    for state in states[::5]:
        places = [*state.resource_piles, *state.monk_piles]
        places += [lot.tiles for lot in state.lots] + [player.garden for player in state.players]
        copies = Counter(tile for place in places for tile in place if tile)
        assert len(copies) == 25 + 4 and all(n == (4 if tile.fertility else 6) for tile, n in copies.items())


def test_kegs_and_hay_are_conserved(states):
    for state in states:
        deliveries = [player.delivery for player in state.players]
        heaps = [state.supply, *(lot.cargo for lot in state.lots), *(each.cargo for each in deliveries)]
        kegs = sum(heap.kegs for heap in heaps) + sum(each.load + sum(each.delivered) for each in deliveries)
        assert (kegs, sum(heap.hay for heap in heaps)) == ((32, 20) if state.expansion else (0, 0))
        assert min(map(min, heaps)) >= 0 and all(each.room >= 0 for each in deliveries)


def test_money_is_never_negative_and_markers_only_go_forward_to_the_end(history):
    for before, _, after in history:
        for then, now in zip(before.players, after.players, strict=True):
            assert now.ducats >= 0
            pairs = zip((*then.markers, then.brewmaster), (*now.markers, now.brewmaster), strict=True)
            assert all(old <= new <= 20 for old, new in pairs)


def test_every_enclosed_spot_has_one_shed_and_has_lost_its_storage_tile(games):
    for match in games:
        for player in match.state.players:
            enclosed = [shed for shed in SHEDS if all(player.garden[spot] for spot in NEIGHBOURS[shed])]
            assert sorted(shed.spot for shed in player.sheds) == enclosed
            if match.state.expansion:
                assert [SHEDS[n] for n, tile in enumerate(player.delivery.tiles) if not tile] == enclosed


def test_the_cart_is_empty_from_the_last_inn_to_the_gate(states):
    deliveries = {player.delivery for state in states for player in state.players}
    assert {each.load for each in deliveries if each.cart in (11, 12, 0)} == {0}


def test_the_die_lies_on_one_of_the_first_six_spaces_when_a_round_ends(history):
    ends = [after for before, _, after in history if after.round > before.round or after.is_over]
    spaces = [state.die.space for state in ends if state.die]
    assert len(spaces) > 20 and set(spaces) <= {1, 2, 3, 4, 5, 6}


def test_nobody_is_ever_stuck_or_forced_to_sell(states):
    for state in states[::2]:
        if state.phase not in (Phase.OVER, Phase.ARRANGE):
            assert not all(isinstance(action, Sell) for action in state.legal_actions())


def test_whatever_is_not_listed_is_refused(states):
    everything = [
        *map(Go, range(30)),
        *STARTS,
        *DISCS,
        *Plain,
        *map(Load, range(7)),
        *map(Sell, Card),
        *map(Flip, Storage),
        *(Use(tile, inn) for tile in Storage for inn in range(4)),
        *(Take(piece, paid) for piece in Piece for paid in (False, True)),
        *(Activate((spot,)) for spot in range(37)),
    ]
    for state in states[::11]:
        if state.to_move is not None and state.phase is not Phase.ARRANGE:
            plants = [Plant(tile, spot) for tile in state.lots[state.space].tiles for spot in range(38)]
            allowed = {action for action in everything + plants if not objection(state, action)}
            assert allowed <= set(state.legal_actions())


def recount(player):
    """The score as one would count it on a real table, with the printed numbers."""
    rate, multiplier = 5, 2
    for spot, row in {1: "43", 5: "33", 9: "34", 12: "24", 15: "25", 18: "26", 20: "16"}.items():
        if player.brewmaster >= spot:
            rate, multiplier = map(int, row)
    markers = sorted(player.markers)
    while True:
        raised, others = markers[0] + 1, markers[1:]
        for _ in range(rate):
            others = sorted(others)
            others[-1] -= 1
        if others[-1] < raised:
            break
        markers = sorted([raised, *others])
    for _ in range(player.ducats // 10):
        markers = sorted([min(markers[0] + 1, 20), *markers[1:]])
    points = markers[0] * multiplier if markers[0] >= 1 else 0
    for barrel in player.barrels:
        points += (4 if barrel.large else 2) + ("barrels" in player.played)
    points += player.spot == "first" and player.position == 28
    delivery = player.delivery
    for kegs, printed, tile in zip(delivery.delivered, (3, 4, 8), delivery.values, strict=True):
        points += kegs * {None: printed, "small-value": 5, "large-value": 6}[tile]
    points += delivery.load * {1: 1, 2: 1, 4: 1, 5: 1, 7: 2, 8: 2}.get(delivery.cart, 0)
    return points + (delivery.stored.kegs + (delivery.paid == "keg")) / 2


def test_a_plain_count_agrees_with_the_final_score_and_the_winners(games):
    for match in games:
        points = list(map(recount, match.state.players))
        assert [match.state.score(seat).total for seat in range(len(points))] == points
        assert match.state.winners == tuple(seat for seat, own in enumerate(points) if own == max(points))


def test_a_plain_count_agrees_with_the_running_score(states):
    for state in states[::3]:
        assert state.score(state.seat).total == recount(state.player)


def test_every_step_has_words_in_both_languages(games):
    for match in games[::2]:
        assert all(en != de for en, de in zip(match.log("en"), match.log("de"), strict=True))


def test_a_saved_game_of_the_first_format_opens_whole():
    path = DATA / "saves/ale_format_1.json"
    match, written = kq.load(path), read_json(path)
    assert (match.names, match.ply) == (("Jörg", "Bob", "Cat"), 200)
    match.save("again.json")
    again = read_json("again.json")
    assert [name for name in written if written[name] != again[name]] == ["format", "checksum"]
    match.seek(len(written["history"]))
    assert list(map(str, match.history)) == written["history"] and match.state.is_over
    assert [match.state.score(seat).total for seat in range(3)] == [23.5, 30.5, 21.5]
