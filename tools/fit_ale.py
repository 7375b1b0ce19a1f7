"""Fits the network that values positions in Heaven & Ale, by self-play and TD(λ). Needs numba.

python tools/fit_ale.py ROUNDS [--resume] [--rate FIRST LAST] [--noise FIRST LAST] [--push VP] [--seed N]
"""

import argparse
import time

import numpy as np
from fast_ale.layout import BOARD, MONK, PLAYER, TABLE
from fast_ale.table import begin, decide, propose
from fit_kairo import Adam

from kq_notebooks.ale.analysis.search import SOLD_FIRST
from kq_notebooks.ale.analysis.valuation.estimate import ARRANGEMENT, UNIT, WEIGHTS, Network, fitted
from kq_notebooks.ale.analysis.valuation.features import features
from kq_notebooks.ale.analysis.valuation.ledger import LEDGER
from kq_notebooks.ale.rules.pieces import Card, Storage

WIDTHS = 64, 24, 1
SCHEDULE = (2, 128), (4, 48), (2, 128), (3, 48)
"""The seats and the games of successive rounds."""
ROUNDS_KEPT = 16
PASSES = 4
BATCH = 512
SMOOTHING = 0.02
"""The network that plays follows the one that learns at this pace, which averages out the steps' noise."""
LAMBDA = 0.6
"""For one turn of every player."""
SLIPS = 0.05
"""The share of decisions with eight times the noise, so that the network also sees what follows a mistake."""
UNUSUAL = 0.25
"""The share of players with other starting numbers, and of those with other habits."""


def openings(seats, games, rng):
    numbers, tables, players = BOARD.numbers, np.zeros(games, TABLE), np.zeros((games, 4), PLAYER)
    expansion = rng.random(games) < 0.6
    tables["seats"], tables["rounds"], players["seats"] = seats, numbers.rounds(seats), seats
    tables["die_value"] = rng.integers(numbers.die_faces, size=games) + 1
    tables["die"] = np.where(expansion, tables["die_value"], -1)
    for name, pile in ("fields", np.arange(50) // 2), ("monks", MONK + np.arange(12) // 3):
        tables[name] = rng.permuted(np.tile(pile, (games, 2, 1)), axis=2).reshape(games, -1)

    def sometimes(usual, other):
        return np.where(rng.random((games, 4, 1)) < UNUSUAL, other, usual)

    def shuffled(order):
        return sometimes(order, rng.permuted(np.tile(order, (games, 4, 1)), axis=2))

    starts = np.array([numbers.ducats, numbers.start_brewmaster, *numbers.starts])
    starts = sometimes(starts, starts + rng.normal(0, (6, 3, 2, 2, 2, 2, 2), (games, 4, 7)).round())
    players["ducats"], players["brewmaster"] = np.maximum(0, starts[..., 0]), starts[..., 1]
    players["markers"] = starts[..., 2:]
    players["sold_first"] = shuffled([list(Card).index(card) for card in SOLD_FIRST])
    players["hand"] = players["unscored"] = 1
    players["garden"] = players["final"] = players["storage"] = -1
    players["prizes"] = numbers.large_barrel
    players["inn_values"] = [BOARD.road[inn].keg_points for inn in BOARD.inns]
    players["storage"][expansion] = shuffled([ARRANGEMENT.tiles.index(tile) for tile in Storage])[expansion]
    for name, number in {"expansion": 1, "kegs": 1, "hay": 1, "places": numbers.free_places}.items():
        players[name][expansion] = number
    seed = rng.integers(2**31)
    tables["rolls"] = rng.integers(numbers.die_faces, size=tables["rolls"].shape) + 1
    begin(tables, players, seed)
    return tables, players


def ledgers(players):
    return players.view(np.int16).reshape(len(players), -1)[:, : LEDGER.itemsize // 2]


def points(network, players, push):
    """A beginner learns sooner if each step that the lowest marker lacks to the track costs ``push`` VP."""
    found, ended = network.points(BOARD, ledgers(players)), players["final"] >= 0
    found[ended] = players["final"][ended] + push * np.minimum(0, players["markers"][ended].min(1))
    return found


def play(network, tables, players, noise, push, rng):
    """Plays the games out. Gives every player's ledger after every turn, and whose it is."""
    out, notes = np.empty(300_000, PLAYER), np.empty(1600 * len(tables), PLAYER)
    bounds, owners, noted = np.zeros(len(tables) + 1, int), np.empty(len(notes), int), 0
    while not tables["over"].all():
        propose(tables, players, out, bounds, np.empty(1, PLAYER))
        spread = np.where(rng.random(len(tables)) < SLIPS, 8 * noise, noise).repeat(np.diff(bounds))
        found = rng.normal(points(network, out[: bounds[-1]], push), spread)
        noted = decide(tables, players, out, bounds, found, notes, owners, noted)
    return notes[:noted], owners[:noted]


def examples(network, players, notes, owners, push):
    """Features and λ-returns, without the points that are safe."""
    said, targets = points(network, notes, push).tolist(), np.empty(len(notes), np.float32)
    returns, keep = (
        points(network, players.ravel(), push).tolist(),
        (LAMBDA ** (1 / players["seats"].ravel())).tolist(),
    )
    for at, owner in reversed(list(enumerate(owners.tolist()))):
        targets[at] = returns[owner]
        returns[owner] = keep[owner] * returns[owner] + (1 - keep[owner]) * said[at]
    # Successive ledgers are much alike, the more so the more players there are.
    chosen = np.flatnonzero((notes["final"] < 0) & (np.arange(len(notes)) % 5 < 10 // notes["seats"]))
    facts, safe = features(BOARD, ledgers(notes[chosen]))
    return np.column_stack([facts.T, (targets[chosen] - safe) / UNIT]).astype(np.float32, order="C")


def untrained(rng):
    inputs = len(features(BOARD, ledgers(openings(2, 1, rng)[1][0]))[0])
    weights = []
    for below, width in zip((inputs, *WIDTHS), WIDTHS, strict=False):
        weights += [rng.normal(0, below**-0.5 if width > 1 else 0.02, (width, below)), np.zeros((width, 1))]
    return Network([each.astype(np.float32) for each in weights])


def gradients(network, batch):
    """Of the squared error, in the order of the weights."""
    layers, found = network.layers(batch[:, :-1].T), []
    error = (layers.pop() - batch[:, -1]) / len(batch)
    for depth, below in reversed(list(enumerate(layers))):
        found[:0] = error @ below.T, error.sum(1, keepdims=True)
        if depth:
            error = network.weights[2 * depth].T @ error * (below > 0)
    return found


def report(number, games):
    players = np.concatenate([players[tables["seats"][:, None] > np.arange(4)] for tables, players in games])
    means = [
        f"{players['final'][(players['seats'] == seats) & (players['expansion'] == expansion)].mean():.1f}"
        for expansion in (0, 1)
        for seats in (2, 3, 4)
    ]
    print(
        f"round {number}, {time.process_time():.0f} s; VP of 2, 3, 4 seats, base first:", *means, flush=True
    )


def fit(rounds, resume, rates, noises, push, seed):
    rng = np.random.default_rng(seed)
    network = fitted() if resume else untrained(rng)
    learner = Network([each.copy() for each in network.weights])
    adam, kept, games = Adam(learner.weights), [], []
    for number, (rate, noise) in enumerate(
        np.geomspace(*zip(rates, noises, strict=True), rounds).tolist(), 1
    ):
        tables, players = openings(*SCHEDULE[number % len(SCHEDULE)], rng)
        fresh = examples(network, players, *play(network, tables, players, noise, push, rng), push)
        kept, games = [fresh, *kept][:ROUNDS_KEPT], [(tables, players), *games][:8]
        for _ in range(PASSES * len(fresh) // BATCH):
            batch = np.concatenate([each[rng.integers(len(each), size=BATCH // len(kept))] for each in kept])
            adam.step(gradients(learner, batch), rate)
            for playing, learnt in zip(network.weights, learner.weights, strict=True):
                playing += SMOOTHING * (learnt - playing)
        if number % 8 == 0 or number == rounds:
            report(number, games)
            np.savez_compressed(WEIGHTS, *(each.astype(np.float16) for each in network.weights))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=int)
    parser.add_argument("--resume", action="store_true", help="begin with the present weights")
    parser.add_argument("--rate", type=float, nargs=2, default=(2e-3, 5e-4))
    parser.add_argument("--noise", type=float, nargs=2, default=(0.3, 0.15), help="in VP, on each candidate")
    parser.add_argument("--push", type=float, default=0)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    fit(given.rounds, given.resume, given.rate, given.noise, given.push, given.seed)
