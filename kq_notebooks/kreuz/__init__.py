"""Kreuz und Quer durch Deutschland, a railway dice race."""

from .components import load_board
from .duties import duty_cards
from .movement import moves
from .pieces import Rules
from .simulation import simulate
from .solver import solve

__all__ = ["Rules", "duty_cards", "load_board", "moves", "simulate", "solve"]
