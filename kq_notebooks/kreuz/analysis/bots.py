"""The built-in opponents."""

import random

from ..rules.actions import Action, Plain
from ..rules.movement import Move
from ..rules.state import State
from .coach import advise


def greedy(state: State, rng: random.Random) -> Action:
    """The move that saves most squares, trading GWB cards if that saves more."""
    actions = state.legal_actions()

    def worth(action: Action) -> tuple[int, int]:
        if isinstance(action, Move):
            return action.squares_saved, -1 - action.gwb
        return (_most_after_trading(state), -len(state.board.events) - 2) if action is Plain.TRADE else (0, 0)

    worths = [worth(action) for action in actions]
    best = max(worths)
    return rng.choice([action for action, its in zip(actions, worths, strict=True) if its == best])


def strong(state: State, rng: random.Random) -> Action:
    """The coach's first choice."""
    return advise(state)[0].action


def _most_after_trading(state: State) -> int:
    savings = []
    while Plain.TRADE in state.legal_actions():
        state = state.apply(Plain.TRADE)
        savings += [move.squares_saved for move in state.moves()] or [0]
    return max(savings)
