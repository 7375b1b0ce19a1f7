"""Fits the rule that turns expected VP into chances of winning, and prints its numbers for ``estimate.py``.

python tools/fit_ale_chances.py [GAMES] [POSITIONS], each for every number of players
"""

import argparse
from statistics import NormalDist

import numpy as np
from fast_ale.layout import PLAYER
from fast_ale.table import decide, propose
from fit_ale import openings, play, points
from scipy.optimize import minimize

from kq_notebooks.ale.analysis.valuation.estimate import SPREAD, chances, fitted
from kq_notebooks.ale.rules.pieces import RING, SEATS

NOISE = 0.1
REPLAYS = 12
"""How often a position is played to the end."""
STEPS_A_SEAT = 30
"""A game is stopped within so many decisions for each of its players."""


def forecasts(notes):
    """From everybody's ledgers, by position and seat: the VP to expect, and the laps to go."""
    expected = points(fitted(), notes.ravel(), push=0).reshape(notes.shape)
    return expected, (notes["rounds_left"] + 1 - notes["position"] / RING).mean(1, keepdims=True)


def wins(players, seats):
    """By game and seat."""
    totals = players["final"][:, :seats]
    winners = totals == totals.max(1, keepdims=True)
    return winners / winners.sum(1, keepdims=True)


def whole_games(seats, games, rng):
    """After every turn: the forecasts, and who won in the end."""
    tables, players = openings(seats, games, rng)
    notes, owners = play(fitted(), tables, players, NOISE, 0, rng)
    return *forecasts(notes.reshape(-1, seats)), wins(players, seats)[owners[::seats] // 4]


def surprise(spread, samples):
    """The mean negative log-likelihood."""
    return sum(-(won * np.log(chances(vp, laps, spread) + 1e-9)).mean() for vp, laps, won in samples)


def midgame(seats, rng):
    """A game that is stopped after some turn, and everybody's ledger then."""
    tables, players = openings(seats, 1, rng)
    out, notes, owners, bounds = (
        np.empty(5000, PLAYER),
        np.empty(4, PLAYER),
        np.empty(4, int),
        np.zeros(2, int),
    )
    steps = rng.integers(STEPS_A_SEAT * seats)
    while steps >= 0 or tables["buying"][0]:
        propose(tables, players, out, bounds, np.empty(1, PLAYER))
        decide(tables, players, out, bounds, points(fitted(), out[: bounds[1]], 0), notes, owners, 0)
        steps -= 1
    return tables, players, notes[:seats]


def replayed(seats, positions, rng):
    """The forecasts in some positions, and the shares won from there with the piles shuffled anew."""
    tables, players, notes = zip(*(midgame(seats, rng) for _ in range(positions)), strict=True)
    tables, players = (np.concatenate(each).repeat(REPLAYS, 0) for each in (tables, players))
    for table in tables:
        for name in "fields", "monks":
            half, dealt = len(table[name]) // 2, table[f"{name}_dealt"]
            rng.shuffle(table[name][dealt:half])
            rng.shuffle(table[name][max(half, dealt) :])
    play(fitted(), tables, players, NOISE, 0, rng)
    return *forecasts(np.stack(notes)), wins(players, seats).reshape(positions, REPLAYS, seats).mean(1)


def error_at_evens(spread, samples):
    """What is left of the differences between chances and shares, once the replays' own luck is taken off."""
    said = np.concatenate([chances(vp, laps, spread).ravel() for vp, laps, _ in samples])
    won = np.concatenate([won.ravel() for *_, won in samples])
    variance = (said - won) ** 2 - won * (1 - won) / (REPLAYS - 1)
    return NormalDist().inv_cdf(0.975) * np.sqrt(max(0, variance.sum()) / (4 * said * (1 - said)).sum())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=200)
    parser.add_argument("positions", type=int, nargs="?", default=30)
    given, rng = parser.parse_args(), np.random.default_rng(0)
    samples = [whole_games(seats, given.games, rng) for seats in SEATS]
    spread = minimize(surprise, SPREAD, (samples,), "Nelder-Mead", bounds=[(0.25, None)] * 2).x
    print(f"SPREAD = {spread[0]:.2f}, {spread[1]:.2f}", flush=True)
    samples = [replayed(seats, given.positions, rng) for seats in SEATS]
    print(f"ERROR_AT_EVENS = {error_at_evens(spread, samples):.2f}")
