import io
import random
from dataclasses import replace
from itertools import product
from math import comb, prod

import nashpy
import numpy as np
import pytest
from PIL import Image

import kq_notebooks as kq
from kq_notebooks import kairo
from kq_notebooks.kairo.analysis import auction_solver as tracing
from kq_notebooks.kairo.analysis.auction import pounds
from kq_notebooks.kairo.rules.cards import Card, Terrain
from kq_notebooks.kairo.rules.state import Phase

pytestmark = pytest.mark.quick


def payoff(seat, bids, prizes, cash):
    """The rules, read naively: one set of bids, with the places of those still level averaged."""
    keys = [(-bid, purse - bid) for bid, purse in zip(bids, cash, strict=True)]
    ahead, level = sum(key < keys[seat] for key in keys), keys.count(keys[seat])
    return sum(prizes[ahead : ahead + level]) / level - bids[seat]


def naive_payoffs(seat, strategies, prizes, cash):
    """Each bid against every combination of the others' bids."""
    choices = [[(bid, p) for bid, p in enumerate(strategy) if p] for strategy in strategies]
    payoffs = []
    for own in range(cash[seat] + 1):
        choices[seat] = [(own, 1)]
        cases = (zip(*case, strict=True) for case in product(*choices))
        payoffs.append(sum(prod(chances) * payoff(seat, bids, prizes, cash) for bids, chances in cases))
    return np.array(payoffs)


def naive_gain(result):
    gains = []
    for seat, strategy in enumerate(result.strategies):
        assert len(strategy) == result.cash[seat] + 1
        assert strategy.min() >= 0 and strategy.sum() == pytest.approx(1, abs=1e-12)
        payoffs = naive_payoffs(seat, result.strategies, result.prizes[seat], result.cash)
        assert result.payoffs[seat] == pytest.approx(payoffs @ strategy, abs=1e-8)
        gains.append(payoffs.max() - payoffs @ strategy)
    return max(gains)


def some_prizes(rng, players, most):
    """Whole or fractional, often with places that are worth the same."""
    sums = [rng.choice([rng.randint(0, most), rng.uniform(-1, most)]) for _ in range(players)]
    return sorted(sums if rng.random() < 0.6 else rng.choices(sums, k=players), reverse=True)


def engine_places(state, seat):
    """The chance of each place in the order, through every card that the tie-break may draw."""
    if state.phase is not Phase.TIE:
        return np.array([rank.seats == (seat,) for rank in state.order], float)
    return sum(chance * engine_places(state.apply(draw), seat) for draw, chance in state.chance.outcomes)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_payoffs_follow_the_engines_order_of_picking(players):
    rng, match = random.Random(players), kq.Match("kairo", players=list("ABCD"[:players]), seed=0)
    match.run()
    pile = tuple(Card(Terrain.DESERT, 0, pounds) for pounds in range(1, 5))
    for _ in range(25):
        cash, bids = ([rng.randint(low, low + 1) for _ in range(players)] for low in (5, 2))
        purses = tuple(each._replace(cash=n) for each, n in zip(match.state.players, cash, strict=True))
        after = replace(match.state, players=purses, pile=pile).apply(f"bids {' '.join(map(str, bids))}")
        prizes = some_prizes(rng, players, 20)
        expected = engine_places(after, 0) @ prizes - (cash[0] - after.players[0].cash)
        response = kairo.best_response([[bid] for bid in bids[1:]], prizes, cash)
        assert response.payoffs[bids[0]] == pytest.approx(expected)
        assert payoff(0, bids, prizes, cash) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(40))
def test_two_players_with_any_cash_and_prizes(seed):
    rng = random.Random(seed)
    prizes = [some_prizes(rng, 2, rng.choice([2, 15, 60, 200, 10**6])) for _ in range(2)]
    cash = rng.choice([0, 3, 20, 70])
    result = kairo.equilibrium(prizes, [cash, rng.choice([cash, cash + 1, rng.randint(0, 70)])])
    assert result.gain < 1e-6 and naive_gain(result) == pytest.approx(result.gain, abs=1e-8)


@pytest.mark.parametrize("seed", range(40))
def test_three_or_four_like_players(seed):
    rng, players, small = random.Random(seed), 3 + seed % 2, seed < 20
    prizes = some_prizes(rng, players, 9 if small else 150)
    result = kairo.equilibrium(prizes, [rng.randint(0, 8 if small else 100)] * players)
    assert (naive_gain(result) if small else result.gain) < 1e-6
    assert all(np.array_equal(strategy, result.strategies[0]) for strategy in result.strategies)


@pytest.mark.parametrize("seed", range(16))
def test_three_or_four_unlike_players(seed):
    rng, players = random.Random(seed), 3 + seed % 2
    prizes = [some_prizes(rng, players, 10) for _ in range(players)]
    assert naive_gain(kairo.equilibrium(prizes, [rng.randint(0, 8) for _ in range(players)])) < 1e-6


@pytest.mark.parametrize(
    ("prizes", "cash"),
    [
        ([0, 0], [0, 0]),
        ([5, 5], [9, 3]),
        ([[5, 5], [9, 0]], [9, 9]),
        ([[5, 5], [9, 0]], [9, 10]),
        ([12, 0], [0, 7]),
        ([0.5, 0], [9, 9]),
        ([1e-300, 0], [9, 9]),
        ([10 + 1e-7, 0], [20, 20]),
        ([10 - 1e-7, 0], [20, 20]),
        ([-2, -9], [9, 9]),
        ([10**6, -(10**6)], [30, 31]),
        ([9, 9, 9], [5, 5, 5]),
        ([5.142971297483594, 2.5288467687159932, 2.5288467687159932, 1], [6, 6, 6, 6]),
        ([9, 9, 9, 0], [7, 7, 7, 7]),
        ([40, 0, 0, 0], [4, 4, 4, 4]),
    ],
)
def test_corners(prizes, cash):
    assert naive_gain(kairo.equilibrium(prizes, cash)) < 1e-6


def test_a_search_that_stops_short_reports_its_true_gain(monkeypatch):
    monkeypatch.setattr(tracing, "_CLOSE_ENOUGH", 1)
    result = kairo.equilibrium([8, 3, 0], [9, 6, 4])
    assert result.gain > 0.01 and result.gain == pytest.approx(naive_gain(result))
    assert repr(result).startswith(f"<Best found: a deviation gains up to £{result.gain:.6f}")


@pytest.mark.parametrize(
    ("prizes", "cash"),
    [([9, 2.5, 2.5, 1], 9), ([9, 9, 0], 5), ([30, 0, 0], 6), ([8, 8, 8, 0], 8), ([12, 5, 0], 7)],
)
def test_like_players_get_an_equilibrium_even_if_the_path_is_lost(monkeypatch, prizes, cash):
    monkeypatch.setattr(tracing, "_CLOSE_ENOUGH", 100)
    assert naive_gain(kairo.equilibrium(prizes, cash)) < 1e-6


def test_a_path_with_a_loop_beside_it():
    prizes = [7.560643895319352, 2.497753782462634, 2.497753782462634, 0]
    assert kairo.equilibrium(prizes, [100, 1, 45, 10]).gain < 1e-6


# The closed forms for continuous bids


def below(strategy, bids):
    """The chance of a lower bid, and half that of an equal one."""
    return (strategy.cumsum() - strategy / 2)[bids]


@pytest.mark.parametrize("prize", [10, 37.5, 100])
def test_equal_values_give_uniform_bids_and_no_profit(prize):
    result, bids = kairo.equilibrium([prize, 0], [100, 100]), np.arange(int(prize))
    assert below(result.strategies[0], bids) == pytest.approx(bids / prize, abs=1 / prize)
    assert 0 <= result.payoffs[0] <= 1


@pytest.mark.parametrize(("high", "low"), [(100, 50), (90, 80), (200, 60.5)])
def test_the_weaker_player_often_bids_nothing(high, low):
    result, bids = kairo.equilibrium([[high, 0], [low, 0]], 100), np.arange(1, int(low))
    assert below(result.strategies[0], bids) == pytest.approx(bids / low, abs=1.01 / low)
    assert below(result.strategies[1], bids) == pytest.approx(1 - low / high + bids / high, abs=1.01 / low)
    assert result.payoffs == pytest.approx((high - low, 0), abs=1)


@pytest.mark.parametrize("prizes", [[90, 0, 0], [100, 70, 20], [80, 80, 0], [100, 50, 40, 5], [90, 0, 0, 0]])
def test_the_equation_for_many_players(prizes):
    n, bids = len(prizes), np.arange(prizes[0] - prizes[-1])
    f = below(kairo.equilibrium(prizes, 100).strategies[0], bids)
    expected = sum(w * comb(n - 1, k) * f ** (n - 1 - k) * (1 - f) ** k for k, w in enumerate(prizes))
    assert expected - bids == pytest.approx(prizes[-1], abs=1.5)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("prizes", "cash"),
    [
        ([[3.5, 0], [3.5, 0]], [4, 4]),
        ([[4.3, 1], [2.6, 0]], [3, 4]),
        ([[7.3, 0], [3.4, 0]], [4, 2]),
        ([[4.7, 0], [4.7, 0]], [3, 3]),
        ([[3.7, 0], [4.4, 0]], [4, 3]),
    ],
)
def test_nashpy_finds_the_same_payoffs(prizes, cash):
    a, b = (
        [[payoff(seat, (x, y), prizes[seat], cash) for y in range(cash[1] + 1)] for x in range(cash[0] + 1)]
        for seat in (0, 1)
    )
    game, result = nashpy.Game(a, b), kairo.equilibrium(prizes, cash)
    assert game[result.strategies] == pytest.approx(result.payoffs)
    assert any(game[found] == pytest.approx(result.payoffs, abs=1e-6) for found in game.vertex_enumeration())


# The choice among equilibria


@pytest.mark.parametrize("cash", [[100, 100], [99, 100]])
def test_whole_prizes_give_level_bars_at_every_step_of_a_slider(cash):
    for prize in range(1, 31):
        for strategy in kairo.equilibrium([prize, 0], cash).strategies:
            assert strategy[:prize] == pytest.approx(1 / prize, abs=1e-5) and not strategy[prize:].any()


def test_the_poorer_player_keeps_a_pound():
    assert kairo.equilibrium([12, 0], [100, 99]).payoffs == pytest.approx((0, 1), abs=1e-6)


def test_seats_and_a_sum_added_to_all_prizes_make_no_difference():
    one = kairo.equilibrium([[20, 6, 0], [9, 9, 0], [14, 3, 1]], [50, 8, 50])
    other = kairo.equilibrium([[19, 8, 6], [20, 6, 0], [9, 9, 0]], [50, 50, 8])
    for seat in range(3):
        assert one.strategies[seat] == pytest.approx(other.strategies[(seat + 1) % 3], abs=1e-4)


# The best response


@pytest.mark.parametrize(
    ("bids", "cash", "bid", "earned"),
    [
        ([5], 100, 6, 6),
        ([5], [99, 100], 5, 7),
        ([5], [5, 5], 5, 1),
        ([5], [4, 100], 0, 0),
        ([11], 100, 0, 0),
        ([0, 3, 3, 20], 100, 4, 5),
        ({0: 1, 3: 2, 20: 1}, 100, 4, 5),
        (np.array([0.0, 3.0, 3.0, 20.0]), 100, 4, 5),
        (iter([0, 3, 3, 20]), 100, 4, 5),
    ],
)
def test_best_responses(bids, cash, bid, earned):
    response = kairo.best_response(bids, [12, 0], cash)
    assert (response.bid, response.payoff) == (bid, pytest.approx(earned))


def test_a_response_to_three_different_rivals():
    rivals, prizes, cash = [[0, 2, 2], {1: 0.5, 2: 0.5}, [2, 4]], [11, 5, 4, 1], [6, 6, 3, 9]
    strategies = [[], [1 / 3, 0, 2 / 3], [0, 0.5, 0.5], [0, 0, 0.5, 0, 0.5]]
    expected = naive_payoffs(0, strategies, prizes, cash)
    assert kairo.best_response(rivals, prizes, cash).payoffs == pytest.approx(expected)


@pytest.mark.parametrize(
    ("prizes", "cash", "message"),
    [
        ([0, 12], 100, "must not rise: place 2 is given 12"),
        ([[3, 2, 1], [3, 1, 2], [3, 2, 1]], 100, "must not rise: place 3"),
        ([12], 100, "2 to 4 players"),
        ([5, 4, 3, 2, 1], 100, "2 to 4 players"),
        ([12, 0], [9, 9, 9], "2 players, but cash has a length of 3"),
        ([[12, 0], [3]], 100, "needs 2 entries"),
        ([[12, 0], 3], 100, "A prize must be"),
        (12, 100, "prizes must be of type list"),
        (np.array(12), 100, "prizes must be of type list"),
        ("12", 100, "prizes must be of type list"),
        *(([prize, 0], 100, "A prize must be") for prize in (np.nan, np.inf, "12", None, True, 10**400)),
        *(([12, 0], cash, "cash must be") for cash in (-1, 2.5, "100", None, [9, True], 10**9, {9: 9})),
    ],
)
def test_bad_auctions(prizes, cash, message):
    with pytest.raises(kq.KqError, match=message):
        kairo.equilibrium(prizes, cash)


@pytest.mark.parametrize(
    ("bids", "message"),
    [
        *((bids, "no bids") for bids in ([], {}, {3: 0}, [[]])),
        *(([bid], "whole number of pounds") for bid in (-1, 2.5, 101, np.nan, "7", None, True)),
        *(({3: weight}, "weight") for weight in (-1, np.nan, np.inf, "1")),
        ([[1], [2]], "Rivals: 1; lists: 2"),
        ("3, 7", "bids must be of type list"),
        (7, "bids must be of type list"),
    ],
)
def test_bad_bids(bids, message):
    with pytest.raises(kq.KqError, match=message):
        kairo.best_response(bids, [12, 0])


def test_results_draw_themselves():
    results = [
        kairo.equilibrium([0, 0], 0),
        kairo.equilibrium([12, 8, 4, 0], [100, 50, 9, 3]),
        kairo.best_response([0], [12, 0], 0),
        kairo.best_response([3, 7], [12, 0]),
    ]
    pictures = [Image.open(io.BytesIO(result._repr_png_())) for result in results]
    assert len({picture.tobytes() for picture in pictures}) == len(results)
    assert repr(results[-1]) == "<The best response is £8, with an expected payoff of £4.00>"


@pytest.mark.parametrize(
    ("amount", "written"),
    [
        (-16 / 11, "−£1.45"),
        (1.4549, "£1.45"),
        (1.005, "£1.01"),
        (0.125, "£0.13"),
        (0.125 - 1e-8, "£0.13"),
        (-0.125, "−£0.13"),
        (-0.0049, "£0.00"),
    ],
)
def test_an_amount_is_rounded_once_and_as_at_school(amount, written):
    assert str(pounds(amount)) == written
