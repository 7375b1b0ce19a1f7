"""Placing, naming and dragging stations."""

from collections.abc import Sequence

from ....drawing.sketch import Points, Sketch
from ....files.sheets import tidy
from ....screens.controls import TextField
from ....screens.frame import Part, Stroke, row
from ..desk import Desk, Proof
from ..draft import Draft
from ..drawing import glow
from .tool import Tool


class Stations(Tool):
    name = "stations"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._chosen: str | None = None
        self._is_new = False
        """Its field is then empty, ready for its name."""
        self._name = TextField(*self.named("name"), live=False, act=self._rename, css="kq-grow")
        self._remove = self.button("remove", self._remove_chosen, "delete")

    def parts(self) -> Sequence[Part]:
        if self._chosen not in self.desk.draft.stations:
            self._chosen = None
        self.fill((self._chosen, self._is_new), {self._name: "" if self._is_new else self._chosen or ""})
        self._name.enabled = self._remove.enabled = bool(self._chosen)
        return [row(self._name, self._remove)]

    def handles(self) -> Points:
        return self.desk.proof.station_points

    def mark(self, under: Sketch, over: Sketch, proof: Proof) -> Sequence[str]:
        if not self._chosen:
            return ()
        glow(under, proof, proof.stations[self._chosen][None])
        return [self._chosen]

    def tapped(self, point: Points, reach: float) -> None:
        proof = self.desk.proof
        hit = proof.station_at(point, reach)
        self._chosen, self._is_new = hit or self.new_station_name(), not hit
        if not hit:
            self.desk.change(proof.draft.with_station(self._chosen, proof.canvas.meant(point)))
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

    def _remove_chosen(self) -> None:
        if self._chosen:
            self.desk.change(self.desk.draft.without_station(self._chosen))
