"""The VP that a player can expect at the end."""

from collections.abc import Sequence

from .pieces import RING
from .scoring import score
from .state import State


def expected(cases: Sequence[tuple[State, int]]) -> list[float]:
    """For each position and seat."""
    return [_expected(state, seat) for state, seat in cases]


def _expected(state: State, seat: int) -> float:
    player = state.players[seat]
    left = state.rounds - state.round + 1 - player.position / RING
    assets = sum(player.markers) + player.brewmaster + 28 + player.ducats / 2
    assets += sum(tile.fertility + 1 for tile in player.garden if tile)
    return score(state.board, player).total + 6 * left + assets * min(1, left) / 4
