"""Placing, naming and dragging stations."""

from collections.abc import Sequence

import numpy as np

from ....core.checks import one_of
from ....core.errors import BadArgument
from ....core.text import Text
from ....drawing.sketch import Points, Sketch
from ....files.rows import tidy
from ....screens.controls import TextField
from ....screens.frame import Part, Stroke, row
from ...drawing.curves import Ends
from ..draft import Draft, Line
from ..drawing import glow
from ..state import DraftPreview, EditorState
from . import Tool


class StationsTool(Tool):
    name, message_prefix = "stations", "kreuz.editor.stations"

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._chosen: str | None = None
        self._is_new = False
        """Its field is then empty, ready for its name."""
        self._name = TextField(*self.named("name"), live=False, act=self._rename, css="kq-grow")
        self._other = TextField(*self.named("merge"), live=False, act=self._merge, css="kq-grow")
        self._remove = self.button("remove", self._remove_chosen, "delete")

    def parts(self) -> Sequence[Part]:
        if self._chosen not in self.state.draft.stations:
            self._chosen = None
        self._name.value = "" if self._is_new else self._chosen or ""
        self._other.value, self._other.suggestions = (
            "",
            sorted(self.state.draft.stations.keys() - {self._chosen}),
        )
        self._name.enabled = self._other.enabled = self._remove.enabled = bool(self._chosen)
        return [row(self._name, self._remove), row(self._other)]

    def handles(self) -> Points:
        return self.state.preview.station_points

    def mark(self, under: Sketch, over: Sketch, preview: DraftPreview) -> Sequence[str]:
        if not self._chosen:
            return ()
        glow(under, preview, preview.stations[self._chosen][None])
        return [self._chosen]

    def tapped(self, point: Points, reach: float) -> None:
        preview = self.state.preview
        hit = preview.station_at(point, reach)
        self._chosen, self._is_new = hit or self.new_station_name(), not hit
        if not hit:
            draft = preview.draft.with_station(self._chosen, preview.canvas.meant(point))
            if self._chosen in draft.stations and (ends := preview.line_at(point, reach / 2)):
                draft = draft.without_line(ends).with_lines(_halves(preview, ends, self._chosen, point))
            self.state.change(draft)
            self._name.focus()

    def dragged(self, stroke: Stroke) -> Draft:
        preview, (first, *_, last) = self.state.preview, stroke.points
        if not (station := preview.station_at(first, stroke.reach)):
            return preview.draft
        self._chosen, self._is_new = station, False
        return preview.draft.with_station(
            station, preview.canvas.meant(preview.stations[station] + last - first)
        )

    def _rename(self) -> None:
        if self._chosen and (name := tidy(self._name.value)):
            self.state.change(self.state.draft.renamed(self._chosen, name))
            self._chosen, self._is_new = name, False

    def _merge(self) -> None:
        if self._chosen and self._other.value.strip():
            old, kept = (
                self._chosen,
                one_of(self._other.value, self.state.draft.stations, Text("kreuz.what.station")),
            )
            if kept == old:
                raise BadArgument(self.text("merge_itself", name=old))
            self.state.change(self.state.draft.merged(old, kept))
            self._name.discard()  # it may hold the other station's name, which is how the user came here
            self._chosen, self._is_new = kept, False
            self.state.screen.tell(self.text("merged", old=old, kept=kept))

    def _remove_chosen(self) -> None:
        if self._chosen:
            self.state.change(self.state.draft.without_station(self._chosen))


def _halves(preview: DraftPreview, ends: Ends, station: str, point: Points) -> dict[Ends, Line]:
    """The two lines into which a new station cuts one.

    It replaces a square, if that leaves one on either side.
    """
    (start, end), (colours, bends), rail = ends, preview.draft.lines[ends], preview.rail_of(ends)
    here, *bends_at = (
        np.hypot(*(rail - each).T).argmin() / len(rail) for each in (point, *preview.bends.get(ends, ()))
    )
    square, bend = max(0, round(here * (len(colours) + 1)) - 1), sum(each < here for each in bends_at)
    return {
        (start, station): Line(colours[:square] or colours[:1], bends[:bend]),
        (station, end): Line(colours[square + 1 :] or colours[-1:], bends[bend:]),
    }
