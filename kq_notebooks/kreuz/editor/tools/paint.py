"""Painting squares."""

from collections.abc import Sequence

from ....drawing.sketch import Points
from ....screens.frame import Panel, Part, Stroke
from ....screens.html import button, tag
from ...drawing.curves import Ends
from ...drawing.symbols import SQUARES
from ...rules.network import Colour
from ..canvas import evenly
from ..draft import Draft
from .tool import Tool


class Paint(Tool):
    name = "paint"
    _colour = Colour.BLUE

    def parts(self) -> Sequence[Part]:
        pots = (
            button(
                f"show:colour:{n}",
                tag("i.kq-pot", style=f"background: {SQUARES[colour].fill}"),
                f"{colour.word.say(self.lang)} ×{colour.speed}",
                pressed=colour is self._colour,
            )
            for n, colour in enumerate(Colour)
        )
        return [Panel("pots", tag("div.kq-buttons", *pots))]

    def clicked(self, what: str, number: int) -> None:
        self._colour = list(Colour)[number]

    def handles(self) -> Points:
        return self.desk.proof.square_points

    def tapped(self, point: Points, reach: float) -> None:
        self.desk.change(self._painted(point[None], reach))

    def dragged(self, stroke: Stroke) -> Draft:
        return self._painted(evenly(stroke.points, 2 * self.desk.proof.unit), stroke.reach)

    def _painted(self, points: Points, reach: float) -> Draft:
        draft, colours = self.desk.draft, dict[Ends, list[Colour]]()
        for ends, number in self.desk.proof.squares_at(points, reach):
            colours.setdefault(ends, list(draft.lines[ends].colours))[number] = self._colour
        return draft.with_lines(
            {ends: draft.lines[ends]._replace(colours=tuple(new)) for ends, new in colours.items()}
        )
