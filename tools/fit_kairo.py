"""Fits the network that values Kairo's positions, by self-play and TD(λ).

python tools/fit_kairo.py SEATS ROUNDS [--start SEATS] [--rate FIRST LAST] [--seed N]
"""

import argparse
import time

import numpy as np

import kq_notebooks as kq
from kq_notebooks import kairo
from kq_notebooks.kairo.analysis.valuation.network import Network, features, fitted, weights_file
from kq_notebooks.kairo.analysis.valuation.positions import Positions
from kq_notebooks.kairo.analysis.valuation.search import build_or_pass
from kq_notebooks.kairo.analysis.valuation.simulation import Simulation

WIDTHS = 48, 32, 24
GAMES_A_ROUND = 600
ROUNDS_KEPT = 6
BATCH = 256
LAMBDA = 0.92
SLIPS = 0.03
"""The share of builds and passes that are swapped, so that the network also sees what follows a mistake."""


class SelfPlay(Simulation):
    """Notes each position, with the best that its player could have had in its place."""

    def __init__(self, network, state, positions, rng):
        super().__init__(network, state, positions, rng.integers(2**32))
        self.notes, self.rng = [], rng

    def _note(self, games):
        now = self.positions.at(games)
        facts = features(now)
        self.notes.append([games, facts, self.network.output(self.network.layers(facts)[-1]), None, None])

    def _turn(self, games):
        self._note(games)
        super()._turn(games)

    def _auction(self, games):
        self._note(games)
        super()._auction(games)

    def _builds(self, games, now):
        builds, best = build_or_pass(self.network, now)
        slips = (self.rng.random(now.size) < SLIPS) & now.of_active(now.can_afford)
        self.notes[-1][3:] = slips, best
        return builds ^ slips

    def examples(self):
        """Features and λ-returns. A slip cuts the return short."""
        returns, targets = self.run(), []
        for games, _, said, slips, best in reversed(self.notes):
            target = returns[games] if slips is None else np.where(slips[:, None], best, returns[games])
            targets.append(target)
            returns[games] = LAMBDA * target + (1 - LAMBDA) * said
        facts = np.concatenate([facts for _, facts, *_ in self.notes], 1)
        return np.ascontiguousarray(facts), np.concatenate(targets[::-1])


def opening(seats, rng):
    """Mostly our cards and the plain rules, but other lists and the house rule too."""
    cards = kairo.load_cards()
    if rng.random() < 0.3:
        terrains = list(dict.fromkeys(card.terrain for card in cards))
        shares = [rng.dirichlet([evenness] * kinds) for evenness, kinds in ((4, 5), (2, 4), (1, 10))]
        drawn = [rng.choice(len(share), 50, p=share).tolist() for share in shares]
        cards = [(terrains[kind], tracks, pounds + 1) for kind, tracks, pounds in zip(*drawn, strict=True)]
    rules = kairo.Rules(bonus_on_any_build=bool(rng.random() < 0.25))
    return kq.Match("kairo", ["bot:random"] * seats, cards=cards, rules=rules).setting.start


def play(network, seats, rng):
    state = opening(seats, rng)
    positions = Positions.of(state).repeated(GAMES_A_ROUND)
    uneven = slice(GAMES_A_ROUND // 2)
    positions.cash[uneven] = rng.integers(30, 140, positions.cash[uneven].shape)
    return SelfPlay(network, state, positions, rng).examples()


def untrained(inputs, rng):
    weights = []
    for below, width in zip((inputs, *WIDTHS), WIDTHS, strict=False):
        weights += [*rng.normal(0, below**-0.5, (2, below, width)), np.zeros(width)]
    return Network([each.astype(np.float32) for each in (*weights, rng.normal(0, 0.02, WIDTHS[-1]))])


def gradients(network, facts, targets):
    """Of the cross-entropy, in the order of the weights."""
    layers = network.layers(facts)
    error = ((network.output(layers[-1]) - targets).T / len(targets)).astype(np.float32)
    found = [np.tensordot(error, layers[-1], 2)]
    error = error[..., None] * network.weights[-1]
    for depth in reversed(range(len(layers) - 1)):
        below, (own, shared) = layers[depth], network.weights[3 * depth : 3 * depth + 2]
        error *= layers[depth + 1] > 0
        total = error.sum(0)
        found[:0] = (below.transpose(0, 2, 1) @ error).sum(0), below.mean(0).T @ total, total.sum(0)
        if depth:
            error = error @ own.T + total @ shared.T / len(facts)
    return found


class Adam:
    def __init__(self, weights):
        self.weights, self.steps = weights, 0
        self.moments = [np.zeros((2, *each.shape), np.float32) for each in weights]

    def step(self, slopes, rate):
        self.steps += 1
        for weight, (mean, square), slope in zip(self.weights, self.moments, slopes, strict=True):
            mean += 0.1 * (slope - mean) + 1e-20
            square += 0.01 * (slope**2 - square) + 1e-20
            weight -= rate * min(1, self.steps / 100) * mean / (np.sqrt(square) + 1e-8)


def fit(seats, rounds, start, rates, seed):
    rng = np.random.default_rng(seed)
    inputs = features(Positions.of(opening(seats, rng))).shape[-1]
    network = Network([each.copy() for each in fitted(start).weights]) if start else untrained(inputs, rng)
    adam, kept = Adam(network.weights), []
    for number, rate in enumerate(np.geomspace(*rates, rounds).tolist()):
        kept = [play(network, seats, rng), *kept][:ROUNDS_KEPT]
        facts = np.concatenate([facts for facts, _ in kept], 1)
        targets = np.concatenate([targets for _, targets in kept])
        for batch in rng.integers(len(targets), size=(len(targets) // len(kept) // BATCH, BATCH)):
            adam.step(gradients(network, facts.take(batch, 1), targets[batch]), rate)
        if number % 20 == 0:
            print(f"round {number}, {time.process_time():.0f} s", flush=True)
    np.savez_compressed(weights_file(seats), *(each.astype(np.float16) for each in network.weights))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seats", type=int, choices=(2, 3, 4))
    parser.add_argument("rounds", type=int)
    parser.add_argument("--start", type=int, help="begin with the weights for so many seats")
    parser.add_argument("--rate", type=float, nargs=2, default=(3e-3, 5e-4))
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    fit(given.seats, given.rounds, given.start, given.rate, given.seed)
