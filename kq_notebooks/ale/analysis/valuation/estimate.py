"""A small neural network that estimates each player's final VP, and the chances of winning that follow.

In ``tools``, ``fit_ale.py`` fits the network, ``fit_ale_chances.py`` the numbers for the chances, and
``fit_ale_errors.py`` those for their errors.
"""

from collections.abc import Sequence
from functools import cache
from math import hypot, sqrt
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from ...rules.actions import Arrange
from ...rules.board import Board
from ...rules.pieces import RING, Storage
from ...rules.position import Phase, score
from ...rules.state import State
from .features import Array, features
from .ledger import Ledgers, ledger

ARRANGEMENT = Arrange(
    (
        Storage.SHORT_DRIVE,
        Storage.SMALL_VALUE,
        Storage.SMALL_BONUS,
        Storage.LARGE_BONUS,
        Storage.LARGE_VALUE,
        Storage.LONG_DRIVE,
        Storage.SUPPLIES,
    )
)
"""The recommended order of the storage tiles. What pays early lies in the shade, which is filled first."""

GOLDEN_RATIO = (1 + 5**0.5) / 2
WEIGHTS = Path(__file__).with_name("weights.npz")
UNIT = 20
"""The VP for an output of 1."""
_AT_ONCE = 6000
SPREAD = 2.91, 3.85
"""The lead in VP that multiplies the odds by e: at the end, and what the root of the laps to go adds."""
ERRORS = {2: (0.85, 1.45, 0.0), 3: (0.96, 0.25, 0.22), 4: (1.52, 0.86, 0.16)}
"""The numbers of ``Errors``, by the number of players."""
SHARE_OF_A_GAP = 0.7
"""A large gap is less certain than a small one, so this share of it adds to its error."""
LEAST_ERROR = 0.01


def expected(cases: Sequence[tuple[State, int]]) -> list[float]:
    """The final VP for each position and seat, all of one game. Who has finished it gets the real total."""
    if not cases:
        return []
    packed = b"".join(ledger(_under_way(state), seat) for state, seat in cases)
    ledgers = np.frombuffer(packed, np.int16).reshape(len(cases), -1)  # (case, entry)
    estimates = fitted().points(cases[0][0].board, ledgers).tolist()
    return [_checked(*case, estimate) for case, estimate in zip(cases, estimates, strict=True)]


def _under_way(state: State) -> State:
    """The network knows no set-up, so an ordinary one is supposed."""
    while not state.turn:
        if chance := state.chance:
            # Multiples of the golden ratio spread evenly over 0 to 1, so the tiles dealt are a fair mix.
            action = chance.pick((0.5 + len(state.to_deal) * GOLDEN_RATIO) % 1)
        else:
            action = ARRANGEMENT if state.phase is Phase.ARRANGE else state.legal_actions()[0]
        state = state.apply_unchecked(action)
    return state


def _checked(state: State, seat: int, estimate: float) -> float:
    """In the last round a player can go home with the present score, so that is the least to expect."""
    if state.round < state.rounds:
        return estimate
    player = state.players[seat]
    total = score(state.board, player).total
    on_the_move = seat == state.seat and state.phase not in (Phase.ROLL, Phase.OVER)
    return total if player.position == RING and not on_the_move else max(total, estimate)


class Network(NamedTuple):
    weights: Sequence[Array]
    """Each layer's weights, then its biases."""

    def layers(self, facts: Array) -> list[Array]:
        """All layers from the input to the output, by unit and ledger."""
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


def laps_to_go(state: State) -> float:
    """The laps that the average player has still to go."""
    positions = [player.position if state.turn else 0 for player in state.players]
    return state.rounds - max(1, state.round) + 1 - sum(positions) / len(positions) / RING


def sure_winners(state: State) -> tuple[int, ...]:
    """The winners of a finished game, or the last player on the track if going home would win."""
    if state.round < state.rounds or state.phase not in (Phase.MOVE, Phase.ROLL):
        return state.winners
    out = [seat for seat, player in enumerate(state.players) if player.position < RING]
    if len(out) > 1:
        return ()
    totals = [score(state.board, player).total for player in state.players]
    leaders = [seat for seat, total in enumerate(totals) if total == max(totals)]
    return tuple(leaders) if not out or leaders == out else ()


def chances(points: Array, laps: float | Array, spread: tuple[float, float] = SPREAD) -> Array:
    """Turn expected VP, with the seat as last axis, into chances. A lead counts for more near the end."""
    leads = points - points.max(-1, keepdims=True)
    odds = np.exp(leads / (spread[0] + spread[1] * np.sqrt(laps)))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


class Errors(NamedTuple):
    """The coach's errors at one stage of a game, as half widths of 95% intervals.

    The fitted numbers hold for even chances. Luck that is still to come evens out what the coach overlooks,
    so the errors grow towards the end.
    """

    laps: float
    of_last_chance: float
    of_last_gap: float
    of_any_gap: float

    @classmethod
    def of(cls, state: State) -> Self:
        return cls(laps_to_go(state), *ERRORS[len(state.players)])

    def chance(self, chance: float) -> float:
        """The error of a chance. It is no larger than it takes to reach both 0 and 1."""
        error = self.of_last_chance / (1 + self.laps) * 2 * sqrt(chance * (1 - chance))
        return max(LEAST_ERROR, min(error, max(chance, 1 - chance)))

    def gap(self, best: float, other: float) -> float:
        """The error of the gap between two choices. It shrinks as the effect of a VP on the chance does."""
        at_evens, middle = hypot(self.of_any_gap, self.of_last_gap / (1 + self.laps) ** 2), (best + other) / 2
        return max(LEAST_ERROR, hypot(at_evens * 4 * middle * (1 - middle), SHARE_OF_A_GAP * (best - other)))
