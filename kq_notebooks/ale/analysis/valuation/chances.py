"""From the VP that the players can expect to their chances of winning.

``tools/fit_ale_chances.py`` fits the numbers.
"""

from math import hypot, sqrt

import numpy as np

from ...rules.pieces import RING
from ...rules.position import Phase
from ...rules.scoring import score
from ...rules.state import State
from .features import Array

SPREAD = 2.91, 3.85
"""The lead in VP that multiplies the odds by e: at the end, and what the root of the laps to go adds."""
ERROR_AT_EVENS = 0.33
LEAST_ERROR = 0.01


def laps_to_go(state: State) -> float:
    """Of the average player."""
    positions = [player.position if state.turn else 0 for player in state.players]
    return state.rounds - max(1, state.round) + 1 - sum(positions) / len(positions) / RING


def sure_winners(state: State) -> tuple[int, ...]:
    """Those of a finished game; or the last player on the track, who would win by going home."""
    if state.round < state.rounds or state.phase not in (Phase.MOVE, Phase.ROLL):
        return state.winners
    out = [seat for seat, player in enumerate(state.players) if player.position < RING]
    if len(out) > 1:
        return ()
    totals = [score(state.board, player).total for player in state.players]
    leaders = [seat for seat, total in enumerate(totals) if total == max(totals)]
    return tuple(leaders) if not out or leaders == out else ()


def chances(points: Array, laps: float | Array, spread: tuple[float, float] = SPREAD) -> Array:
    """The last axis is the seat. A lead counts for more as the end comes nearer."""
    leads = points - points.max(-1, keepdims=True)
    odds = np.exp(leads / (spread[0] + spread[1] * np.sqrt(laps)))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def gain_error(gain: float) -> float:
    """Of the difference between two choices in one position. It is assumed, and has not been measured."""
    return hypot(gain / 2, 0.04)


def chance_error(chance: float) -> float:
    """Half the width of a 95% interval. It is widest for an even chance."""
    return max(LEAST_ERROR, ERROR_AT_EVENS * 2 * sqrt(chance * (1 - chance)))
