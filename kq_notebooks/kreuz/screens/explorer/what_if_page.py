"""The page on which lines are closed, recoloured and added."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ....core.errors import BadArgument
from ....core.text import decimal
from ....drawing.sketch import INK, line
from ....files.exports import Sheet
from ....screens.controls import Button, Dropdown, Number, TextField
from ....screens.frame import row
from ....screens.html import Html, button, tag, together
from ...analysis.journeys.changes import MAX_NEW_SQUARES, Change, adding, closing, recolouring, with_change
from ...analysis.journeys.sheets import conditions, routes_sheet
from ...analysis.journeys.study import Scored, Study
from ...analysis.journeys.words import chain, words
from ...drawing import railway
from ...drawing.journeys import BESIDE, BEST, Map
from ...drawing.layout import layout_of
from ...rules.network import Colour, Place
from .page import Page
from .shared import SharedStudy


class WhatIfPage(Page):
    name = "what_if"
    takes_squares = True

    def __init__(self, shared: SharedStudy) -> None:
        super().__init__(shared)
        stations, read = self.study.printed.stations, self.queued(self._read)
        self._ends = [
            TextField(end, words(f"what_if.{end}"), live=False, suggestions=stations, act=read, css="kq-grow")
            for end in ("start", "end")
        ]
        colour = Dropdown("colour", "", None, [(c.word, c) for c in Colour], tip=words("what_if.colour"))
        self._squares = Number("squares", words("column.squares"), 8, 1, MAX_NEW_SQUARES)
        makers: dict[str, Callable[..., Change]] = {
            "close": closing,
            "recolour": lambda board, a, b: recolouring(board, a, b, colour.value),
            "add": lambda board, a, b: adding(board, a, b, colour.value, self._squares.value),
        }
        buttons = (
            Button(name, words(f"what_if.{name}"), act=self.queued(partial(self._make, make)))
            for name, make in makers.items()
        )
        self.rows = [row(*self._ends, colour, self._squares), row(*buttons)]
        self._line: tuple[str, ...] = ()

    def prepare(self, study: Study) -> None:
        study.before.free, study.plan.line_use  # noqa: B018 (works them out)

    def _read(self) -> None:
        network = self.study.printed.network
        self._select(*(network.station(end.value) for end in self._ends if end.value.strip()))

    def _select(self, *ends: str) -> None:
        self._line = ends
        if len(ends) == 2:
            track = self.study.board.network.tracks.get((ends[0], ends[1]))
            self._squares.value = len(track.colours) if track else self._fitting_squares(*ends)

    def _fitting_squares(self, start: str, end: str) -> int:
        """As many as the printed lines have over such a distance."""
        layout = layout_of(self.study.printed)

        def span(a: str, b: str) -> float:
            return float(np.hypot(*(layout.stations[a] - layout.stations[b])))

        pitch = np.median([span(*ends) / (len(line) + 1) for ends, line in layout.network.lines.items()])
        return int(np.clip(round(span(start, end) / max(pitch, 1e-9)) - 1, 1, MAX_NEW_SQUARES))

    def _make(self, make: Callable[..., Change]) -> None:
        study = self.study
        if not all(end.value.strip() for end in self._ends):
            raise BadArgument(words("bad.no_line_chosen"))
        change = make(study.board, *(study.printed.network.station(end.value) for end in self._ends))
        self.shared.revise(self._select, changes=with_change(study.printed, study.changes, change))

    @property
    def tab(self) -> str:
        """With the number of changes, because they hold on the other pages too."""
        return f"{super().tab} ({len(self.study.changes)})" if self.study.changes else super().tab

    def click(self, square: Place) -> None:
        """A square chooses its line. Stations choose the two ends, one after the other."""
        begun = self._line if len(self._line) == 1 and self._line[0] != square.ahead else ()
        self._select(*(square[:2] if square.square else (*begun, square.ahead)))
        for end, name in zip(self._ends, (*self._line, ""), strict=False):
            end.value = name

    def choose(self, what: str, number: int) -> None:
        changes = self.study.changes
        if what == "undo":
            self.shared.revise(changes=changes[:number] + changes[number + 1 :])
        elif what == "restore":
            self.shared.revise(changes=())

    @property
    def _compared(self) -> list[Scored]:
        before = self.study.before.free._replace(role="before")
        return [before, self.study.free._replace(role="after")] if self.study.changes else [self.study.free]

    def _draw_before(self, chart: Map, paint: str, side: int = 1) -> None:
        before = self.study.before
        printed = Map(before, self.lang)
        printed.beside(before.path(before.free.stations), paint, side)
        chart.layer += printed.layer

    def draw(self, chart: Map) -> Html:
        study, routes = self.study, self._compared
        chart.ribbon(study.path(study.free.stations))
        paints = [BESIDE, BEST][-len(routes) :]
        for paint, route in zip(paints, routes, strict=True):
            chart.explain(paint, route)
        if study.changes:
            self._draw_before(chart, BESIDE)
        self._mark(chart, self._line)
        chart.train(study.train)
        table = self.route_table(zip(routes, paints, strict=True))
        return together(self._verdict(), table, *self._changes()) if study.changes else table

    def _verdict(self) -> Html:
        more = self.study.free.turns - self.study.before.free.turns
        direction = "slower" if more > 0 else "quicker"
        key = "same" if abs(more) < 0.005 else direction
        return tag("p.kq-note", self.say(f"what_if.{key}", turns=decimal(abs(more), self.lang)))

    def _changes(self) -> list[Html]:
        study = self.study
        lines = [
            tag(
                "div.kq-line",
                tag("span.kq-wide", change.described(study.printed).say(self.lang)),
                button(f"do:undo:{n}", self.say("what_if.undo")),
            )
            for n, change in enumerate(study.changes)
        ]
        return [*lines, button("do:restore:0", self.say("what_if.restore"))] if len(lines) > 1 else lines

    def _mark(self, chart: Map, ends: tuple[str, ...]) -> None:
        layout = chart.layout
        if len(ends) == 2:
            track = layout.network.tracks.get((ends[0], ends[1]))
            path = (Place("", ends[0]), *(track.places if track else [Place("", ends[1])]))
            chart.layer.add(line(layout.way(path)), None, INK, 11 * layout.unit, alpha=0.28)
        for end in ends:
            railway.draw_culprit(chart.layer, layout, Place("", end))

    def sheets(self) -> dict[str, Sheet]:
        header, rows = routes_sheet(self._compared)
        notes = conditions(self.study.before), conditions(self.study)
        noted = [(*cells, note) for cells, note in zip(rows, notes, strict=False)]
        return {self.name: Sheet([*header, words("column.conditions")], noted)}

    def point_at_square(self, square: Place, overlay: Map) -> str:
        if not square.square:
            return ""
        start, end, _ = square
        use = self.study.plan.line_use
        self._mark(overlay, (start, end))
        squares = len(self.study.board.network.tracks[start, end].colours)
        times = float(use.get((start, end), 0) + use.get((end, start), 0))
        return self.say("what_if.pointed", line=chain((start, end)), n=squares, times=times)

    def point_at_row(self, what: str, number: int, overlay: Map) -> str:
        if number:
            overlay.beside(self.study.path(self.study.free.stations), INK, side=-1)
        else:
            self._draw_before(overlay, INK, side=-1)
        return self.say("routes.about_free")
