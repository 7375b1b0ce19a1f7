"""What both widgets share: the map, with room for a column beside it."""

from ....core.text import Text
from ....drawing.sketch import Sketch
from ....screens.controls import Root
from ....screens.surfaces import Picture
from ...drawing.layout import layout_of
from ...drawing.railway import background, blank
from ...rules.board import Board


class Easel(Root):
    """A subclass answers clicks in ``_act``, and keeps ``_layer`` and ``_summary`` up to date."""

    _summary: str

    def __init__(self, board: Board, lang: str) -> None:
        super().__init__(lang)
        self._board, self._map = board, layout_of(board)
        self._layer = blank(self._map)
        self._picture = Picture(self._hear)
        probes = self._map.way(self._map.squares).tolist()
        self._picture.set_background(self._background, probes, self._desk.say(Text("kreuz.title")))

    @property
    def _background(self) -> Sketch:
        return background(self._map, self._desk.lang)

    def _say(self, key: str, /, **facts: object) -> str:
        return self._desk.say(Text(f"kreuz.planning.{key}", **facts))

    def _hear(self, kind: str, key: str, stamp: int) -> None:
        with self._desk.working():
            self._act(kind, key, stamp)

    def _act(self, kind: str, key: str, stamp: int) -> None:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{self._summary}>"

    def _still(self) -> bytes:
        return (self._background + self._layer).png()
