"""The base class of the benches that show the map, with a column beside it."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from ....core.text import Text
from ....drawing.sketch import Box, Sketch
from ....screens.bench import Recordable, fullscreen_panel
from ....screens.frame import NOTICE, Backdrop, Frame, Part, Picture, Spot, group, stand
from ...drawing.layout import layout_of
from ...drawing.railway import background
from ...rules.board import Board

_CSS = Path(__file__).with_name("map_lesson.css").read_text(encoding="utf-8")


class MapLesson(Recordable):
    message_prefix = "kreuz.planning"
    holds_probes: ClassVar[bool] = False

    def __init__(self, board: Board, lang: str, seed: int | None = None) -> None:
        super().__init__(lang, seed)
        self._board, self._map = board, layout_of(board)
        probes = self._map.way(self._map.squares).tolist() if self.holds_probes else []
        self._backdrop = Backdrop(background(self._map, self.lang), probes, holds=self.holds_probes)

    def _framed(
        self, layer: Sketch, beside: Sequence[Part], spots: Sequence[Spot] = (), focus: Box | None = None
    ) -> Frame:
        """Lay out the map and the parts beside it. A phone shows only the ``focus`` of the map."""
        label, zoomed = Text("kreuz.title").say(self.lang), self.is_narrow and focus is not None
        picture = Picture(self._backdrop, layer, label, spots, focus, zoomed)
        layout = stand(picture, *beside, NOTICE, fullscreen_panel(self.lang))
        return Frame(group("kq-map-lesson", layout), css=_CSS)
