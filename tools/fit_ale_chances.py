"""Fits the rule that turns expected VP into chances of winning, and prints its numbers for ``estimate.py``.

python tools/fit_ale_chances.py [GAMES], for every number of players
"""

import argparse

import numpy as np
from fit_ale import openings, play, points
from scipy.optimize import minimize

from kq_notebooks.ale.analysis.valuation.estimate import SPREAD, chances, fitted
from kq_notebooks.ale.rules.pieces import RING, SEATS

NOISE = 0.1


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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=200)
    given, rng = parser.parse_args(), np.random.default_rng(0)
    samples = [whole_games(seats, given.games, rng) for seats in SEATS]
    spread = minimize(surprise, SPREAD, (samples,), "Nelder-Mead", bounds=[(0.25, None)] * 2).x
    print(f"SPREAD = {spread[0]:.2f}, {spread[1]:.2f}")
