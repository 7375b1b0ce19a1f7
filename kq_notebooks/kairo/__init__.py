"""Vom Kap bis Kairo, a card game of sealed bids."""

from .bots import fixed_bidder
from .cards import Rules, load_cards

__all__ = ["Rules", "fixed_bidder", "load_cards"]
