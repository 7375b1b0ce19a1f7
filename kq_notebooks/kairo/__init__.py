"""Vom Kap bis Kairo, a card game of sealed bids."""

from .cards import Rules, load_cards

__all__ = ["Rules", "load_cards"]
