"""Kreuz und Quer durch Deutschland, a railway dice race."""

from ..screens.plugin import in_notebook
from . import editor as _editor
from .files.components import load_board
from .files.graphs import from_graph, to_graph
from .files.saving import save_board
from .game import simulate
from .importing import import_board
from .lines import best_new_lines, most_missed_lines
from .rules.house_rules import Rules
from .rules.movement import moves
from .solver.bots import planner
from .solver.duties import duty_cards
from .solver.plan import solve

edit = in_notebook(_editor.edit)
explore = in_notebook(_editor.explore)

__all__ = [
    "Rules",
    "best_new_lines",
    "duty_cards",
    "edit",
    "explore",
    "from_graph",
    "import_board",
    "load_board",
    "most_missed_lines",
    "moves",
    "planner",
    "save_board",
    "simulate",
    "solve",
    "to_graph",
]
