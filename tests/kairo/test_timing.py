"""The chances of the tracks and the stopping game, against every line of play through the real engine."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from math import inf, nan, sqrt

import numpy as np
import pytest

import kq_notebooks as kq
from kq_notebooks import kairo
from kq_notebooks.kairo.rules.actions import Build, Pass
from kq_notebooks.kairo.rules.cards import Card, Terrain
from kq_notebooks.kairo.rules.state import Player

from .positions import CARDS, position


def small_position(rng):
    players = [
        Player(
            rng.choice([0, 15, 30, 100, 100]),
            tuple(rng.sample(CARDS, rng.randint(1, 2))),
            CARDS[: rng.choice([0, 0, 0, 3, 7])],
            rng.choice([0, 0, 1, 5]),
        )
        for _ in range(rng.randint(2, 4))
    ]
    pile, discards, turned_up = (rng.sample(CARDS, rng.randint(0, 3)) for _ in range(3))
    return position(players, pile, discards, turned_up, rng.randrange(len(players)))


def ahead(terrain, **more):
    return Player(row=(Card(Terrain(terrain), 0, 5),), **more)


def brute_force(start, worths):
    """Values and builders after a pass, from every action that the engine allows, with no short cut."""
    seats = np.arange(len(worths))

    def built(state, action):
        before, after = state.players[state.seat], state.apply(action).players[state.seat]
        gain = worths[state.seat] - (before.cash + before.row[0].pounds - after.cash)
        return np.array([np.where(seats == state.seat, gain, -gain / seats[-1]), seats == state.seat])

    @cache
    def solve(state):
        if state.is_over:
            return np.zeros((2, len(seats)))
        if state.chance:
            return sum(chance * solve(state.apply(draw)) for draw, chance in state.chance.outcomes)
        return best(state)[1]

    def best(state):
        actions = state.legal_actions()
        winning = [action for action in actions if action != Pass() and state.apply(action).is_over]
        winning = winning if len(state.players[state.seat].built) == 7 else []
        options = [(a, solve(state.apply(a)) if a == Pass() else built(state, a)) for a in winning or actions]
        return max(options, key=lambda option: round(option[1][0, state.seat], 7))

    return best(start)[0], solve(start.apply("pass"))


@pytest.mark.parametrize("seed", range(8))
def test_the_solution_is_that_of_brute_force(seed):
    rng, verdicts = random.Random(seed), set()
    for _ in range(40):
        state = small_position(rng)
        worths = [rng.choice([0, 10, 17.5, 30, 60]) for _ in state.players]
        action, (values, builders) = brute_force(state, worths)
        timing = kairo.build_or_wait(state, worths)
        assert timing.action == action
        assert timing.passing == pytest.approx(values[state.seat])
        assert timing.builders == pytest.approx(builders)
        assert (timing.building is not None) == state.can_afford(state.seat)
        verdicts.add(type(action))
    assert verdicts == {Build, Pass}


def test_the_tracks_to_come_are_those_of_every_order_of_drawing():
    rng = random.Random(1)
    for _ in range(30):
        start = small_position(rng)
        reached = Counter({replace(start, turned_up=()): 1.0})
        for cards in range(len(start.pile + start.discards) + 1):
            chances, following = [0] * (3 * cards + 1), Counter()
            for state, chance in reached.items():
                chances[sum(card.tracks for card in state.turned_up)] += chance
                passed = state.apply("pass")
                for draw, share in passed.chance.outcomes if passed.chance else ():
                    following[passed.apply(draw)] += chance * share
            assert kairo.tracks_to_come(start, cards) == pytest.approx(chances)
            reached = following


@pytest.mark.parametrize("terrains", [("village", "desert"), ("village", "savanna", "river")])
def test_playing_the_verdicts_with_the_whole_deck_earns_the_value(terrains):
    start, rng, games = position([ahead(terrain) for terrain in terrains], CARDS), random.Random(2), 150
    timing, gains, builders = kairo.build_or_wait(start, 25), [], []
    for _ in range(games):
        state, verdict = start, None
        while verdict is None or verdict.action == Pass():
            state = state.apply("pass")
            state = state.apply(state.chance.pick(rng.random()))
            verdict = kairo.build_or_wait(state, 25)
        gains.append(verdict.building if state.seat == 0 else -verdict.building / (len(terrains) - 1))
        builders.append(state.seat)
    assert np.mean(gains) == pytest.approx(timing.passing, abs=3.5 * np.std(gains) / sqrt(games))
    shares = np.bincount(builders, minlength=len(terrains)) / games
    assert shares == pytest.approx(timing.builders, abs=3.5 * 0.5 / sqrt(games))


def test_a_forced_build_has_no_threshold():
    state = position([ahead("river", cash=0), ahead("savanna", bonus_tracks=2)], []).apply("pass")
    timing = kairo.build_or_wait(state, 5)
    assert (timing.action, timing.price, timing.building) == (Build(2), 40, -35)
    assert (timing.threshold, timing.passing, timing.builders) == (inf, None, (0, 1))
    assert "no card is left" in repr(timing)


def test_a_winning_build_is_made_whatever_it_is_said_to_be_worth():
    timing = kairo.build_or_wait(position([ahead("river", built=CARDS[:7]), ahead("river")], CARDS), 0)
    assert repr(timing) == "<Build for £100: it wins the game.>"


def test_a_player_with_no_rival_waits_until_it_is_free():
    state = position([ahead("savanna"), ahead("river", cash=0)], [Card(Terrain.DESERT, 1, 1)] * 20)
    timing = kairo.build_or_wait(state, 30)
    assert (timing.action, timing.threshold, timing.passing, timing.builders) == (Pass(), 0, 30, (1, 0))


def test_the_longest_list_of_blank_cards_is_solved():
    state = position([ahead("savanna"), ahead("savanna")], [Card(Terrain.DESERT, 0, 1)] * 498)
    assert kairo.build_or_wait(state, 100).action == Build()


@pytest.mark.parametrize("worth", [-1, nan, inf, "20", None, True, [20], [20, "x"], {1: 2}, 10**400, 1j])
def test_a_bad_worth_is_refused(worth):
    with pytest.raises(kq.KqError, match="worth"):
        kairo.build_or_wait(position([ahead("river")] * 2, CARDS), worth)


def test_other_bad_arguments_are_refused():
    state = position([ahead("river")] * 2, CARDS[:3], CARDS[3:5])
    with pytest.raises(kq.KqError, match="Nobody is to build"):
        kairo.build_or_wait(state.apply("pass"), 20)
    with pytest.raises(kq.KqError, match="State"):
        kairo.tracks_to_come("state")
    for cards in -1, 6, 1.5:
        with pytest.raises(kq.KqError, match="from 0 to 5"):
            kairo.tracks_to_come(state, cards)
