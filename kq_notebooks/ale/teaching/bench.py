"""The base class of this game's benches."""

import os
from pathlib import Path

from ...core.text import decimal
from ...screens.bench import Bench
from ...screens.html import Html, button
from ..files.components import as_board
from ..rules.board import Board

AnyBoard = Board | str | os.PathLike[str] | None


class AleBench(Bench):
    message_prefix = "ale.lessons"
    css = Path(__file__).with_name("bench.css").read_text(encoding="utf-8")

    def __init__(self, board: AnyBoard, lang: str) -> None:
        self._board = as_board(board)
        super().__init__(lang)

    def _points(self, points: float) -> str:
        """Write points as a whole number, or with their half."""
        return decimal(points, self.lang, 1 if points % 1 else 0)

    def _button(self, key: str, label: str, live: bool = True, main: bool = False) -> Html:
        css = ".kq-step.kq-main" if main else ".kq-step"
        return button(key, label, css=css, disabled=not live, data_primary=main and live)
