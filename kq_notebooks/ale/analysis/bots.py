"""The built-in bots. Both plan the rest of the turn afresh at each decision, and keep nothing."""

import random

from ..rules.actions import Action
from ..rules.position import Phase
from ..rules.state import State
from .search import best_at_a_glance, best_by_search, first_step
from .turns import ARRANGEMENT


def greedy(state: State, rng: random.Random) -> Action:
    """Plays the turn after which it expects the most VP, of the few that catch its eye."""
    return ARRANGEMENT if state.phase is Phase.ARRANGE else first_step(state, best_at_a_glance(state))


def strong(state: State, rng: random.Random) -> Action:
    """Weighs more turns, also by what they leave to the rivals, and plays on from the best."""
    return ARRANGEMENT if state.phase is Phase.ARRANGE else first_step(state, best_by_search(state, rng))
