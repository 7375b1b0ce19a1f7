"""Vom Kap bis Kairo, a card game of sealed bids."""

from .bots import fixed_bidder
from .cards import Rules, load_cards
from .timing import build_or_wait, tracks_to_come

__all__ = ["Rules", "build_or_wait", "fixed_bidder", "load_cards", "tracks_to_come"]
