"""The built-in opponents."""

import math
import random

from ...core.coach import Depth
from ..rules.actions import Action, Plain
from ..rules.movement import Move
from ..rules.state import State

_PATIENCE = 40
"""Rounds, beyond three times its plan's, after which ``strong`` no longer waits or blocks on purpose."""


def greedy(state: State, rng: random.Random) -> Action:
    """The move that saves most squares, trading GWB cards if that saves more."""
    actions = state.legal_actions()

    def worth(action: Action) -> tuple[int, float]:
        """The squares saved. Among equals, passing comes first, then the fewest cards, then a trade."""
        if isinstance(action, Move):
            return action.squares_saved, -action.gwb
        return (_most_after_trading(state), -math.inf) if action is Plain.TRADE else (0, math.inf)

    worths = [worth(action) for action in actions]
    best = max(worths)
    return rng.choice([action for action, its in zip(actions, worths, strict=True) if its == best])


def strong(state: State, rng: random.Random) -> Action:
    """The coach's first choice. Where that is to wait for ever, it drives on, so that games end."""
    from .coach import analyse
    from .planning import by_plan, plan_for

    if len(actions := state.legal_actions()) == 1:
        return actions[0]
    rounds = state.turn / len(state.players)
    if len(state.players) == 1 or rounds > _PATIENCE + 3 * plan_for(state, state.seat).expected_turns:
        return by_plan(state)
    found = analyse(state, Depth.BOT)
    best: Action = found.choices[1 if found.remark else 0].action
    return best


def _most_after_trading(state: State) -> int:
    savings = []
    while Plain.TRADE in state.legal_actions():
        state = state.apply(Plain.TRADE)
        savings += [move.squares_saved for move in state.moves()] or [0]
    return max(savings)
