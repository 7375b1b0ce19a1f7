"""The fixed bidders, the coach and the strong bot."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import kq_notebooks as kq
from kq_notebooks import kairo
from kq_notebooks.core.coach import Depth
from kq_notebooks.kairo.analysis.coach import analyse, greedy, strong
from kq_notebooks.kairo.analysis.valuation.bidding import bidding
from kq_notebooks.kairo.analysis.valuation.network import fitted
from kq_notebooks.kairo.rules.actions import Bid, Build, Pass, Take
from kq_notebooks.kairo.rules.state import Phase

from .bidders import auction
from .positions import CARDS, cards, player, position

RNG = random.Random(0)
UNEVEN = "river 0 1, savanna 3 9"


def quick(state):
    return analyse(state, Depth.QUICK)


def values(state):
    return {choice.action: choice.chance for choice in quick(state).choices}


def mixture(state):
    """The shares of £0, £1, …"""
    return [choice.reasons[0] for choice in sorted(quick(state).choices, key=lambda each: each.action.pounds)]


def test_a_fixed_bidder_bids_its_sum_or_all_it_has_and_takes_the_cheapest_card():
    state = auction([player("", cash=50), player("", cash=4)], UNEVEN)
    assert greedy(state, RNG) == Bid(13) and greedy(state.apply("bid 0"), RNG) == Bid(4)
    assert greedy(state.apply("bids 1 0"), RNG) == Take(state.offer[1])


@pytest.mark.parametrize(
    ("price", "more", "action"),
    [
        (20, {}, Pass()),
        (30, {}, Build()),
        (20, {"bonus_tracks": 1}, Build(1)),
        (0, {"built": 7}, Build()),
        (30, {"built": 7, "cash": 29}, Pass()),
    ],
)
def test_a_fixed_bidder_builds_within_its_price_or_to_win(price, more, action):
    state = position([player("savanna 3 1", **more), player("river 0 1")])
    assert kairo.fixed_bidder(price=price)(state, RNG) == action


@pytest.mark.parametrize("bad", [{"bid": -1}, {"bid": 2.5}, {"price": "10"}])
def test_a_fixed_bidder_names_a_bad_setting(bad):
    with pytest.raises(kq.KqError, match=next(iter(bad))):
        kairo.fixed_bidder(**bad)


@pytest.mark.parametrize(
    ("bots", "options"),
    [
        (["bot:random", "bot:greedy"], {}),
        (["bot:greedy"] * 3, {"rules": kairo.Rules(bonus_on_any_build=True), "cards": CARDS[-27:]}),
        (["bot:greedy", "bot:greedy", "bot:random", "bot:greedy"], {}),
        (["bot:greedy"] * 2, {"cards": [("river", 0, 1)] * 18}),
    ],
)
def test_the_coach_has_an_answer_in_every_position(bots, options):
    match = kq.Match("kairo", bots, seed=1, **options)
    match.run()
    for state in match.tree.states()[:150:3] + match.tree.states()[-25:]:
        found = quick(state)
        chances, choices = found.chances, found.choices
        assert len(chances) == len(bots) and min(chances) >= 0 and sum(chances) == pytest.approx(1)
        decisions = [] if state.to_move is None else state.legal_actions()
        assert sorted(str(each.action) for each in choices) == sorted(map(str, decisions))
        said = [1, *(each.chance for each in choices), 0]
        assert said == sorted(said, reverse=True)
        assert all(each.exact == (each.error == 0) for each in (found, *choices))
        assert not choices or chances[state.seat] == choices[0].chance
        if state.phase is Phase.BID:
            shares = [each.reasons[0] for each in choices]
            assert shares == sorted(shares, reverse=True) and sum(shares) == pytest.approx(1)
            assert quick(state.asking(1)).chances == chances
        elif choices:
            assert strong(state, RNG) == choices[0].action
            assert quick(state.apply(choices[0].action)).chances == pytest.approx(chances, abs=1e-5)
    assert tuple(np.flatnonzero(chances)) == state.winners


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_like_players_have_like_chances_and_cash_helps(seats):
    level = replace(auction([player("")] * seats, ""), phase=Phase.OFFER)
    assert quick(level).chances == pytest.approx([1 / seats] * seats)
    poorer = replace(level, players=(player("", cash=60), *level.players[1:]))
    assert quick(poorer).chances[0] < 0.85 / seats


def test_the_coach_takes_a_win_and_spends_bonus_tracks_first():
    state = position([player("savanna 3 1", built=7, bonus_tracks=2), player("river 0 1", cash=0, built=7)])
    assert list(values(state).items())[:3] == [(Build(2), 1), (Build(1), 1), (Build(0), 1)]


def test_the_coach_counts_the_cards():
    """After a pass the rival wins if the next card shows three tracks, and else the turn comes back."""
    players = [player("savanna 3 1", built=7, cash=30), player("savanna 3 1", built=7, cash=0)]
    state = position(players, pile=cards("river 3 1," * 2 + "river 0 1," * 6))
    after_the_last_auction = replace(state, auctions=((0, 0),) * 8)
    assert values(after_the_last_auction)[Pass()] == pytest.approx(0.75)


def test_picks_look_ahead_to_the_best_picks_of_the_others():
    def solved(state):
        if state.phase is not Phase.PICK:
            return quick(state).chances
        results = (solved(state.apply(take)) for take in state.legal_actions())
        return max(results, key=lambda chances: chances[state.seat])

    players = [player("", built=1), player("river 1 8"), player("savanna 0 3"), player("desert 3 3")]
    for bids in "bids 1 4 2 3", "bids 3 1 4 2":
        state = auction(players, f"{UNEVEN}, desert 2 5, village 0 9").apply(bids)
        assert quick(state).chances == pytest.approx(solved(state), abs=1e-5)


def test_a_bid_is_valued_by_what_follows_it_in_the_engine():
    state = auction([player("", cash=61, built=3), player("desert 1 5", cash=48, built=2)], UNEVEN)
    # Bids that leave whole tens, or £1 less, are valued directly.
    for bid in 1, 2, 11, 22:
        chance = quick(state.apply(f"bids {bid} 8")).chances[0]
        assert bidding(state, ((1, 8),), 1).chances[0, bid] == pytest.approx(chance, abs=1e-5)
    # The others are interpolated between those, which here is off by up to 0.0041.
    rival = mixture(state.asking(1))
    for bid in 0, 7, 20:
        after = [quick(state.apply(f"bids {bid} {other}")).chances[0] for other in range(len(rival))]
        assert bidding(state, (), 1).chances[0, bid] == pytest.approx(np.dot(after, rival), abs=0.005)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_mixture_is_random_and_no_bid_does_much_better(seats):
    state = auction([player("", built=3)] * seats, UNEVEN + ", desert 1 5" * (seats - 2))
    mixtures, chances = bidding(state, (), 1)
    assert np.count_nonzero(mixtures[0]) > 5
    assert (chances.max(1) - (mixtures * chances).sum(1)).max() < 0.004


def test_strong_makes_only_bids_of_the_mixture_and_none_is_a_mistake():
    state = auction([player("", cash=57, built=7), player("", cash=44, built=7)], UNEVEN)
    found = quick(state)
    made = {strong(state, random.Random(seed)) for seed in range(40)}
    assert len(made) > 1
    for choice in found.choices:
        assert choice.action not in made or (choice.reasons[0] > 0 and choice.chance == found.chances[0])
    assert found.choices[-1].chance < found.chances[0] - 0.1


def test_two_players_bid_about_as_the_exact_equilibrium_for_what_the_offer_is_worth():
    state = auction([player("", built=2)] * 2, "savanna 1 1, river 3 8")
    exact = kairo.equilibrium(kairo.worth(state, games=100).prizes).mean_bids[0]
    assert np.dot(mixture(state), range(101)) == pytest.approx(exact, rel=0.3)


def test_a_bid_applied_before_changes_nothing():
    state, answers = auction([player("")] * 2, UNEVEN), []
    for bid in "bid 0", "bid 9":
        bidding.cache_clear()
        asked = state.apply(bid)
        answers.append((quick(asked), strong(asked, random.Random(1))))
    assert answers[0] == answers[1]


def test_three_threads_get_the_same_advice_and_cannot_change_what_they_share():
    states = [auction([player("", cash=cash)] * 2, UNEVEN) for cash in (20, 30) * 3]
    alone = list(map(quick, states))
    for cached in bidding, fitted:
        cached.cache_clear()
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(quick, states)) == alone
    assert not any(shared.flags.writeable for shared in (*bidding(states[0], (), 1), *fitted(2).weights))


def test_strong_outbids_a_habit_by_a_pound_and_otherwise_mixes():
    def bids(*earlier):
        state = auction([player("", built=2), player("", cash=90, built=2)], UNEVEN, earlier)
        return {strong(state, random.Random(seed)).pounds for seed in range(30)}

    assert bids((0, 3), (5, 3)) == {4}
    assert bids((0, 60), (5, 60)) == {0}
    assert len(bids((3, 2), (3, 3))) > 5


def test_strong_beats_greedy():
    result = kq.tournament("kairo", ["bot:strong", "bot:greedy"], games=6, jobs=1, progress=False)
    assert result.wins[0] == 6 and not result.forfeits
