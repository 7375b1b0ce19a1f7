"""A small neural network that estimates each seat's chance of winning, and the size of its errors.

``tools/fit_kairo.py`` fits it, and ``benchmarks/kairo_bots.py`` checks the errors against finished games.
Each error is half the width of a 95% interval.
"""

from collections.abc import Sequence
from functools import cache
from math import hypot, sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...rules.cards import CARDS_TO_WIN, MOST_TRACKS, SEATS, TRACK_PRICE
from .positions import NEEDED, POUNDS, RIVER, TRACKS, Array, Positions, read_only

_AT_ONCE = 512
"""The number of positions in a batch, which then fits the processor's cache."""
_FROM_HERE_ON = np.tri(CARDS_TO_WIN, dtype=np.float32)
_AT_EVENS, _LEAST = {2: 0.13, 3: 0.18, 4: 0.18}, 0.01
_SHARE_OF_A_GAIN, _LEAST_OF_A_GAIN = 0.35, 0.03


class Network(NamedTuple):
    """Every seat passes through the same layers, and in each sees the mean of all seats."""

    weights: Sequence[Array]
    """For each hidden layer: own weights, the mean's weights and biases. Then the output's weights."""

    def layers(self, features: Array) -> list[Array]:
        """The input and each hidden layer, by seat, position and unit."""
        layers = [features]
        for at in range(0, len(self.weights) - 1, 3):
            own, shared, bias = self.weights[at : at + 3]
            layer = layers[-1] @ own
            layer += layers[-1].sum(0) @ (shared / len(layer)) + bias
            layers.append(np.maximum(layer, 0, out=layer))
        return layers

    def output(self, last_layer: Array) -> Array:
        scores = last_layer @ self.weights[-1]
        odds = np.exp(scores - scores.max(0))
        return np.asarray((odds / odds.sum(0)).T)

    def chances(self, positions: Positions) -> Array:
        """The chances of winning, by position and seat."""
        facts, chances = features(positions), np.empty(positions.cash.shape)
        for at in range(0, positions.size, _AT_ONCE):
            chances[at : at + _AT_ONCE] = self.output(self.layers(facts[:, at : at + _AT_ONCE])[-1])
        won = positions.won
        return np.where(won.any(1, keepdims=True), won, chances)


def weights_file(seats: int) -> Path:
    return Path(__file__).with_name(f"weights_{seats}.npz")


@cache
def fitted(seats: int) -> Network:
    with np.load(weights_file(seats)) as file:
        return Network(tuple(read_only(file[name].astype(np.float32)) for name in file.files))


def features(positions: Positions) -> Array:
    """What the network sees, by seat, position and feature, each scaled to about 1."""
    rows = np.ascontiguousarray(positions.rows.T, np.float32)
    needed, tracks, pounds = rows[NEEDED], rows[TRACKS], rows[POUNDS]  # by place in the row, seat, position
    tracks_from = np.tensordot(_FROM_HERE_ON, tracks, (0, 0))  # on this card and those behind it
    lacking = np.maximum(0, needed - tracks_from)

    # The rest are by seat and position.
    by_seat = positions.cash, positions.built, positions.bonus_tracks
    cash, built, bonus = (np.ascontiguousarray(field.T, np.float32) for field in by_seat)
    held = (needed > 0).sum(0, dtype=np.float32)
    missing = np.maximum(0, lacking[0] - positions.turned_up.astype(np.float32) - bonus)
    buyable, to_go = np.floor(cash / TRACK_PRICE), CARDS_TO_WIN - built
    building, on_last = ~positions.auction_due, to_go == 1
    wait = (np.arange(positions.seats)[:, None] - positions.active) % positions.seats
    mean_card = positions.mean_card.T
    columns = [
        cash / 50 - 1,
        np.minimum(cash, 30) / 30,
        (cash / TRACK_PRICE - buyable - 0.45) * (to_go <= 3),
        to_go / 4 - 1,
        on_last,
        to_go == 2,
        held / 2,
        held == 0,
        held == 1,
        missing / 3,
        np.minimum(missing, 2) / 2,
        np.clip(missing - buyable, 0, 4) / 2,
        np.clip(missing - buyable, -1, 6) / 2 * on_last * building,
        np.clip(missing + lacking[1:].sum(0) - buyable, -4, 10) / 4 * (built + held == CARDS_TO_WIN),
        bonus / 2,
        needed[0] == RIVER,
        needed[1] == RIVER,
        tracks_from[0] / 4,
        tracks_from[1] / 4,
        lacking[0] / 4,
        lacking[1] / 4,
        lacking[2:].sum(0) / 6,
        pounds[0] / 8,
        pounds[1:].sum(0) / 10,
        *((wait == turns) & building for turns in range(max(SEATS))),
        built + held == CARDS_TO_WIN,
        positions.odds @ np.arange(MOST_TRACKS + 1) - 1.4,
        (mean_card[NEEDED] - 8) / 2,
        mean_card[TRACKS] - 1.4,
        (mean_card[POUNDS] - 5.5) / 4,
        positions.house_rule,
    ]
    facts = np.empty((len(columns), *cash.shape), np.float32)
    for fact, column in zip(facts, columns, strict=True):
        fact[:] = column
    return facts.transpose(1, 2, 0)


def chance_error(chance: float, seats: int) -> float:
    """The error of a chance of winning, which is widest for an even chance."""
    return max(_LEAST, _AT_EVENS[seats] * 2 * sqrt(max(0, chance * (1 - chance))))


def gain_error(gain: float) -> float:
    """The error of the difference between the chances in two similar positions."""
    return hypot(_SHARE_OF_A_GAIN * gain, _LEAST_OF_A_GAIN)


def gap_error(best: float, other: float) -> float:
    """The error of the difference between the chances after two choices in one position."""
    return gain_error(best - other)
