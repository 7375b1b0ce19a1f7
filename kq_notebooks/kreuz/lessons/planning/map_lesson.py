"""What both screens share: the map, with a column beside it."""

from collections.abc import Sequence
from pathlib import Path

from ....core.text import Text
from ....drawing.sketch import Sketch
from ....screens.frame import NOTICE, Backdrop, Frame, Part, Picture, Spot, group, stand
from ....screens.screen import Screen
from ...drawing.layout import layout_of
from ...drawing.railway import background
from ...rules.board import Board

_CSS = Path(__file__).with_name("map_lesson.css").read_text(encoding="utf-8")


class MapLesson(Screen):
    words = "kreuz.planning"

    def __init__(self, board: Board, lang: str) -> None:
        super().__init__(lang)
        self._board, self._map = board, layout_of(board)
        self._backdrop = Backdrop(background(self._map, self.lang), self._map.way(self._map.squares).tolist())

    def _framed(self, layer: Sketch, beside: Sequence[Part], spots: Sequence[Spot] = ()) -> Frame:
        picture = Picture(self._backdrop, layer, Text("kreuz.title").say(self.lang), spots)
        return Frame(group("kq-map-lesson", stand(picture, *beside, NOTICE)), css=_CSS)
