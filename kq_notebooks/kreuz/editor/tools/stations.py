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


class Stations(Tool):
    name = "stations"

    def __init__(self, desk: EditorState) -> None:
        super().__init__(desk)
        self._chosen: str | None = None
        self._is_new = False
        """Its field is then empty, ready for its name."""
        self._name = TextField(*self.named("name"), live=False, act=self._rename, css="kq-grow")
        self._other = TextField(*self.named("merge"), live=False, act=self._merge, css="kq-grow")
        self._remove = self.button("remove", self._remove_chosen, "delete")

    def parts(self) -> Sequence[Part]:
        if self._chosen not in self.desk.draft.stations:
            self._chosen = None
        self._name.value = "" if self._is_new else self._chosen or ""
        self._other.value, self._other.suggestions = "", self._others()
        self._name.enabled = self._other.enabled = self._remove.enabled = bool(self._chosen)
        return [row(self._name, self._remove), row(self._other)]

    def _others(self) -> list[str]:
        return sorted(name for name in self.desk.draft.stations if name != self._chosen)

    def handles(self) -> Points:
        return self.desk.proof.station_points

    def mark(self, under: Sketch, over: Sketch, proof: DraftPreview) -> Sequence[str]:
        if not self._chosen:
            return ()
        glow(under, proof, proof.stations[self._chosen][None])
        return [self._chosen]

    def tapped(self, point: Points, reach: float) -> None:
        proof = self.desk.proof
        hit = proof.station_at(point, reach)
        self._chosen, self._is_new = hit or self.new_station_name(), not hit
        if not hit:
            draft = proof.draft.with_station(self._chosen, proof.canvas.meant(point))
            if self._chosen in draft.stations and (ends := proof.line_at(point, reach / 2)):
                draft = draft.without_line(ends).with_lines(_halves(proof, ends, self._chosen, point))
            self.desk.change(draft)
            self._name.focus()

    def dragged(self, stroke: Stroke) -> Draft:
        proof, (first, *_, last) = self.desk.proof, stroke.points
        if not (station := proof.station_at(first, stroke.reach)):
            return proof.draft
        self._chosen, self._is_new = station, False
        return proof.draft.with_station(station, proof.canvas.meant(proof.stations[station] + last - first))

    def _rename(self) -> None:
        if self._chosen and (name := tidy(self._name.value)):
            self.desk.change(self.desk.draft.renamed(self._chosen, name))
            self._chosen, self._is_new = name, False

    def _merge(self) -> None:
        if self._chosen and self._other.value.strip():
            old, kept = (
                self._chosen,
                one_of(self._other.value, self.desk.draft.stations, Text("kreuz.what.station")),
            )
            if kept == old:
                raise BadArgument(self.text("merge_itself", name=old))
            self.desk.change(self.desk.draft.merged(old, kept))
            self._name.discard()  # it may hold the other station's name, which is how the user came here
            self._chosen, self._is_new = kept, False
            self.desk.screen.tell(self.text("merged", old=old, kept=kept))

    def _remove_chosen(self) -> None:
        if self._chosen:
            self.desk.change(self.desk.draft.without_station(self._chosen))


def _halves(proof: DraftPreview, ends: Ends, station: str, point: Points) -> dict[Ends, Line]:
    """A station on a line takes the place of a square, if that leaves one on either side."""
    (start, end), (colours, bends), rail = ends, proof.draft.lines[ends], proof.rail_of(ends)
    here, *bends_at = (
        np.hypot(*(rail - each).T).argmin() / len(rail) for each in (point, *proof.bends.get(ends, ()))
    )
    square, bend = max(0, round(here * (len(colours) + 1)) - 1), sum(each < here for each in bends_at)
    return {
        (start, station): Line(colours[:square] or colours[:1], bends[:bend]),
        (station, end): Line(colours[square + 1 :] or colours[-1:], bends[bend:]),
    }
