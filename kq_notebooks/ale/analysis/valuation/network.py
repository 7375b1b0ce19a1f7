"""A small neural network that estimates a player's final VP. ``tools/fit_ale.py`` fits it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...rules.board import Board
from .features import Array, features
from .ledger import Ledgers

WEIGHTS = Path(__file__).with_name("weights.npz")
UNIT = 20
"""The VP for an output of 1."""
_AT_ONCE = 6000


class Network(NamedTuple):
    weights: Sequence[Array]
    """Each layer's weights, then its biases."""

    def layers(self, facts: Array) -> list[Array]:
        """From the input to the output, by unit and ledger."""
        layers = [facts]
        for weights, biases in zip(self.weights[::2], self.weights[1::2], strict=True):
            layer = weights @ layers[-1]
            layer += biases
            layers.append(np.maximum(layer, 0, out=layer) if len(biases) > 1 else layer)
        return layers

    def points(self, board: Board, ledgers: Ledgers) -> Array:
        points = np.empty(len(ledgers), np.float32)
        for at in range(0, len(ledgers), _AT_ONCE):
            facts, safe = features(board, ledgers[at : at + _AT_ONCE])
            points[at : at + _AT_ONCE] = safe + UNIT * self.layers(facts)[-1][0]
        return points


@cache
def fitted() -> Network:
    with np.load(WEIGHTS) as file:
        return Network([file[name].astype(np.float32) for name in file.files])
