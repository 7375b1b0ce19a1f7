"""The page that compares a journey before and after the board was changed in the editor."""

from itertools import pairwise

import numpy as np

from ....core.text import decimal
from ....drawing.sketch import INK, line
from ....files.exports import Sheet
from ....screens.controls import Button
from ....screens.frame import row
from ....screens.html import Html, tag, together
from ...drawing.journeys import BESIDE, BEST, Map
from ...rules.network import Place
from ...solver.reports import routes_sheet, with_conditions
from ...solver.study import Scored, Study, chain, words
from .page import Page
from .shared import SharedStudy

_MOST_LISTED = 30


class WhatIfPage(Page):
    name = "what_if"

    def __init__(self, shared: SharedStudy) -> None:
        super().__init__(shared)
        self.rows = [row(Button("edit", words("what_if.edit"), act=self.queued(shared.edit)))]

    def prepare(self, study: Study) -> None:
        study.plan.line_use, study.before and study.before.free  # noqa: B018 (works them out)

    @property
    def tab(self) -> str:
        """With the number of changes, because they hold on the other pages too."""
        return f"{super().tab} ({len(self.study.changes)})" if self.study.changes else super().tab

    @property
    def _compared(self) -> list[tuple[Study, Scored]]:
        study = self.study
        if not study.before:
            return [(study, study.free)]
        return [
            (study.before, study.before.free._replace(role="before")),
            (study, study.free._replace(role="after")),
        ]

    def draw(self, chart: Map) -> Html:
        study, routes = self.study, [route for _, route in self._compared]
        chart.ribbon(study.path(study.free.stations))
        paints = [BESIDE, BEST][-len(routes) :]
        for paint, route in zip(paints, routes, strict=True):
            chart.explain(paint, route)
        self._draw_before(chart, BESIDE)
        chart.train(study.train)
        changes = (tag("p", change.say(self.lang)) for change in study.changes[:_MOST_LISTED])
        return together(self._verdict(), self.route_table(zip(routes, paints, strict=True)), *changes)

    def _draw_before(self, chart: Map, paint: str, side: int = 1) -> None:
        """On today's lines, and straight where one has been closed."""
        layout, before = chart.layout, self.study.before
        for ends in pairwise(before.free.stations if before else ()):
            if track := layout.network.tracks.get(ends):
                chart.beside((Place("", track.start), *track.places), paint, side)
            elif set(ends) <= layout.stations.keys():
                way = line(np.array([layout.stations[end] for end in ends]))
                chart.layer.add(way, None, paint, 2.8 * layout.unit, alpha=0.6)

    def _verdict(self) -> Html | None:
        if not self.study.before:
            return tag("p.kq-note", self.say("what_if.new_journey")) if self.study.changes else None
        more = self.study.free.turns - self.study.before.free.turns
        direction = "slower" if more > 0 else "quicker"
        key = "same" if abs(more) < 0.005 else direction
        return tag("p.kq-note", self.say(f"what_if.{key}", turns=decimal(abs(more), self.lang)))

    def sheets(self) -> dict[str, Sheet]:
        sheets = [with_conditions(routes_sheet([route]), study) for study, route in self._compared]
        return {self.name: Sheet(sheets[0].header, [cells for sheet in sheets for cells in sheet.rows])}

    def point_at_square(self, square: Place, overlay: Map) -> str:
        if not square.square:
            return ""
        start, end, _ = square
        use, track = self.study.plan.line_use, self.study.board.network.tracks[start, end]
        way = overlay.layout.way((Place("", start), *track.places))
        overlay.layer.add(line(way), None, INK, 11 * overlay.layout.unit, alpha=0.28)
        times = float(use.get((start, end), 0) + use.get((end, start), 0))
        return self.say("what_if.pointed", line=chain((start, end)), n=len(track.colours), times=times)

    def point_at_row(self, what: str, number: int, overlay: Map) -> str:
        if number or not self.study.before:
            overlay.beside(self.study.path(self.study.free.stations), INK, side=-1)
        else:
            self._draw_before(overlay, INK, side=-1)
        return self.say("routes.about_free")
