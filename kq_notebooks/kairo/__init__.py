"""Vom Kap bis Kairo, a card game of sealed bids."""

from .analysis.auction import best_response, equilibrium
from .analysis.coach import fixed_bidder
from .analysis.timing import build_or_wait, tracks_to_come
from .analysis.valuation.simulation import worth
from .files.cards import load_cards
from .rules.cards import Rules

__all__ = [
    "Rules",
    "best_response",
    "build_or_wait",
    "equilibrium",
    "fixed_bidder",
    "load_cards",
    "tracks_to_come",
    "worth",
]
