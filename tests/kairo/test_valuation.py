"""The fast simulator and the search against the engine, and what ``worth`` makes of them."""

import io
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import kq_notebooks as kq
from kq_notebooks import kairo
from kq_notebooks.core.coach import Depth
from kq_notebooks.kairo.analysis.coach import analyse
from kq_notebooks.kairo.analysis.valuation import simulation as results
from kq_notebooks.kairo.analysis.valuation.bidding import quick_bids
from kq_notebooks.kairo.analysis.valuation.network import fitted
from kq_notebooks.kairo.analysis.valuation.positions import Positions, as_array
from kq_notebooks.kairo.analysis.valuation.simulation import Estimate, Simulation
from kq_notebooks.kairo.rules.actions import Draw
from kq_notebooks.kairo.rules.state import Phase, Player

from .bidders import FixedBidders, auction
from .positions import CARDS, player

BARE = [(terrain, 0, pounds) for terrain in ("river", "mountains") for pounds in range(1, 10)]


class Recorded(FixedBidders):
    def __init__(self, state, settings):
        super().__init__(state, settings, seed=1)
        self.drawn = defaultdict(list)
        self._known = {tuple(as_array([card])[0]): card for card in state.setup.cards}

    def _draw(self, games, to):
        cards = super()._draw(games, to)
        for game, card in zip(games, cards, strict=True):
            self.drawn[game].append(self._known[tuple(card)])
        return cards


@pytest.mark.parametrize(
    ("seats", "options", "stalls"),
    [
        (2, {}, False),
        (3, {"rules": kairo.Rules(bonus_on_any_build=True)}, False),
        (4, {"cards": CARDS[-36:]}, None),
        (2, {"cards": BARE}, True),
    ],
)
def test_the_simulator_plays_as_the_engine_does(seats, options, stalls):
    start = kq.Match("kairo", list("ABCD"[:seats]), **options).setting.start
    start = replace(start, players=tuple(Player(100 + 7 * seat) for seat in range(seats)))
    settings = np.random.default_rng(0).integers(0, 4, (25, seats, 2)) * (4, 10)
    simulation, compared = Recorded(start, settings), 0
    for game, shares in enumerate(simulation.run()):
        state, cards = start, simulation.drawn[game]
        bots = [kairo.fixed_bidder(*each) for each in settings[game]]
        while state.phase not in (Phase.OVER, Phase.TIE):
            state = state.apply(Draw(cards.pop(0)) if state.chance else bots[state.seat](state, None))
        if state.is_over:
            compared += 1
            assert not cards and tuple(shares) == analyse(state, Depth.QUICK).chances
            assert stalls in (None, not simulation.positions.won[game].any())
            for engine, fast in zip(Positions.of(state)[:5], simulation.positions, strict=False):
                assert (engine[0] == fast[game]).all()
    assert compared >= 15


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("built", [0, 7])
def test_simulated_bids_vary_and_can_be_paid(seats, built):
    offer = ", ".join(["savanna 3 9", *["river 0 1"] * (seats - 1)])
    state, rng = auction([player("", built=built)] * seats, offer), np.random.default_rng(0)
    now = Positions.of(state).repeated(60)._replace(cash=rng.integers(0, 60, (60, seats)))
    offers = np.tile(as_array(state.offer), (60, 1, 1))
    bids = quick_bids(fitted(seats), now, offers, rng.random((60, seats)))
    assert (bids >= 0).all() and (bids <= now.cash).all() and len(np.unique(bids)) > 8


def test_the_network_foretells_games_played_to_the_end():
    state = replace(auction([player("", cash=100), player("", cash=75)], ""), phase=Phase.OFFER)
    wins = Simulation(fitted(2), state, Positions.of(state).repeated(400), 0).run()
    assert 0.55 < wins[:, 0].mean() == pytest.approx(analyse(state, Depth.QUICK).chances[0], abs=0.07)


@pytest.fixture(scope="module")
def uneven():
    return auction([player("", built=3), player("desert 1 5", built=2)], "river 0 1, savanna 3 9")


def test_worth_ranks_the_cards_and_prices_the_places(uneven):
    found = kairo.worth(uneven, games=100)
    assert list(found.cards) == [uneven.offer[1], uneven.offer[0]]
    assert found.cards[uneven.offer[0]] == found.places[1] == (0, 0)
    assert found.places[0].value > found.places[0].error > 0
    assert found.pound.value > found.pound.error > 0
    assert found.prizes == pytest.approx((found.places[0].value / found.pound.value, 0))
    assert kairo.equilibrium(found.prizes).gain < 1e-6
    assert f"£{found.prizes[0]:.1f} ± {found.prize_errors[0]:.1f}" in repr(found)
    assert Image.open(io.BytesIO(found._repr_png_())).width > 700


def test_more_games_do_not_shrink_the_networks_error(uneven):
    found = kairo.worth(uneven, games=300, auctions=0)
    for gain in found.places[0], found.pound, Estimate(found.prizes[0], found.prize_errors[0]):
        assert gain.error > 0.3 * gain.value


def test_the_luck_in_the_error_bars_matches_the_spread_between_seeds(uneven, monkeypatch):
    monkeypatch.setattr(results, "gain_error", lambda gain: 0)
    found = [kairo.worth(uneven, games=60, auctions=0, seed=seed) for seed in range(12)]
    spread = np.std([each.prizes[0] for each in found], ddof=1)
    assert 0.5 < 1.96 * spread / np.mean([each.prize_errors[0] for each in found]) < 1.7
    assert kairo.worth(uneven, games=60, auctions=0, seed=3) == found[3]


def test_a_decided_game_has_finite_prizes():
    state = auction([player("", cash=200, built=7), player("river 0 1," * 7, cash=0)], "river 3 1, river 3 1")
    found = kairo.worth(state, seat=1, games=20)
    assert found.prizes == (0, 0) and len(found.cards) == 1


def test_the_prizes_of_four_never_rise():
    match = kq.Match("kairo", list("ABCD"), seed=1)
    match.run()
    prizes = kairo.worth(match.state, seat=2, games=12, auctions=0).prizes
    assert list(prizes) == sorted(prizes, reverse=True) and prizes[0] > prizes[3] == 0


@pytest.mark.parametrize("bad", [{"seat": 2}, {"games": 1}, {"auctions": 8}, {"seed": "x"}, {"state": None}])
def test_worth_names_a_bad_argument(uneven, bad):
    with pytest.raises(kq.KqError, match=next(iter(bad))):
        kairo.worth(**{"state": uneven} | bad)


def test_worth_needs_an_offer(uneven):
    with pytest.raises(kq.KqError, match="no offer"):
        kairo.worth(uneven.apply("bids 1 0"))
