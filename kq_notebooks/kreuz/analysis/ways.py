"""Ways to compare by eye."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...core.pictured import Pictured
from ..rules.board import Board


@dataclass(frozen=True)
class Ways(Pictured):
    """Ways that show themselves on a board's map, each as a band with its label."""

    board: Board
    stations: Mapping[str, Sequence[str]]
    """By label, those of each way in their order."""
