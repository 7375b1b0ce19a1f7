"""The network's estimate for positions of the engine."""

from collections.abc import Sequence

import numpy as np

from ...rules.pieces import RING
from ...rules.position import Phase
from ...rules.scoring import score
from ...rules.state import State
from ..turns import ARRANGEMENT
from .ledger import ledger
from .network import fitted

GOLDEN_RATIO = (1 + 5**0.5) / 2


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
