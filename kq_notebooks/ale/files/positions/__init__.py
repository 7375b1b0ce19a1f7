"""Positions of Heaven & Ale as text. They stand before a figure moves."""

from .reading import placed
from .writing import describe

__all__ = ["describe", "placed"]
