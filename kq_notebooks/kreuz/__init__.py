"""Kreuz und Quer durch Deutschland, a railway dice race."""

from .components import load_board
from .duties import duty_cards
from .explorer import explore
from .graphs import from_graph, to_graph
from .movement import moves
from .pieces import Rules
from .simulation import simulate
from .solver import solve

__all__ = [
    "Rules",
    "duty_cards",
    "explore",
    "from_graph",
    "load_board",
    "moves",
    "simulate",
    "solve",
    "to_graph",
]
