"""Chances of winning and advice, for hints, the review and the strong bot."""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from .actions import Action, Bid
from .state import Phase, State


class Advice(NamedTuple):
    action: Action
    chance: float
    """The seat's estimated chance of winning after this action."""


def win_chances(state: State) -> list[float]:
    """Each seat's estimated chance of winning."""
    if state.is_over:
        return [(seat in state.winners) / len(state.winners) for seat in range(len(state.players))]
    odds = [exp(0.6 * len(player.built) + 0.025 * player.cash) for player in state.players]
    return [each / sum(odds) for each in odds]


def advise(state: State) -> list[Advice]:
    """Every legal action of ``state.seat``, best first."""
    if state.phase is Phase.BID:
        now, bids = win_chances(state)[state.seat], range(state.players[state.seat].cash + 1)
        return [Advice(Bid(bid), now * 0.99 ** max(0, bid - 12)) for bid in bids]
    advice = [Advice(act, win_chances(state.apply(act))[state.seat]) for act in state.legal_actions()]
    return sorted(advice, key=lambda each: -each.chance)


def bid_mixture(state: State) -> Sequence[float]:
    """The chances with which ``state.seat`` should bid £0, £1, …"""
    cash = state.players[state.seat].cash
    return [(bid <= 12) / (min(cash, 12) + 1) for bid in range(cash + 1)]
