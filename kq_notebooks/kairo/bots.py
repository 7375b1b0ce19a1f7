"""The built-in bots."""

import random

from .actions import Action, Bid, Pass, Take
from .state import Phase, State


def greedy(state: State, rng: random.Random) -> Action:
    if state.phase is Phase.BID:
        return Bid(min(13, state.players[state.seat].cash))
    if state.phase is Phase.PICK:
        return Take(min(state.offer, key=lambda card: card.terrain.tracks_needed - card.tracks))
    actions = state.legal_actions()
    return actions[0] if state.price(state.seat) <= 10 or Pass() not in actions else Pass()


strong = greedy
