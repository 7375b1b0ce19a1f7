"""The built-in bots. Both plan the rest of the turn afresh at each decision, and keep nothing."""

import random

from ...core.coach import Depth
from ..rules.actions import Action
from ..rules.position import Phase
from ..rules.state import State
from .coach import analyse
from .search import best_at_a_glance, first_step
from .turns import ARRANGEMENT


def greedy(state: State, rng: random.Random) -> Action:
    """Plays the turn after which it expects the most VP, of the few that catch its eye."""
    return ARRANGEMENT if state.phase is Phase.ARRANGE else first_step(state, best_at_a_glance(state))


def strong(state: State, rng: random.Random) -> Action:
    """Follows the coach, which weighs every action, also by what it leaves to the rivals."""
    best: Action = analyse(state, Depth.BOT).choices[0].action
    return best
