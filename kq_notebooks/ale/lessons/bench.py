"""What the widgets of both lessons share."""

import os

from ...core.text import Text, decimal
from ...screens.bench import Bench
from ...screens.html import Html, button
from ..files.components import as_board
from ..rules.board import Board

AnyBoard = Board | str | os.PathLike[str] | None


def signed(number: int) -> str:
    return str(number).replace("-", "−")


class AleBench(Bench):
    _FOLDER = "ale.lessons"

    def __init__(self, board: AnyBoard, lang: str) -> None:
        self._board = as_board(board)
        super().__init__(lang)

    def _text(self, key: str, /, **facts: object) -> Text:
        return Text(f"{self._FOLDER}.{key}", **facts)

    def _points(self, points: float) -> str:
        """Whole, or with its half."""
        return decimal(points, self._desk.lang, 1 if points % 1 else 0)

    def _button(self, key: str, label: str, live: bool = True, main: bool = False) -> Html:
        css, style = ".kq-main" if main else "", "flex: 1; padding: 0.45em"
        if not live:
            return button(key, label, css=css, disabled=True, style=f"{style}; opacity: 0.3; cursor: default")
        return button(key, label, css=css, style=style, data_primary=main)
