"""Vom Kap bis Kairo, a card game of sealed bids."""

from .auction import best_response, equilibrium
from .bots import fixed_bidder
from .cards import Rules, load_cards
from .timing import build_or_wait, tracks_to_come
from .valuation import worth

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
