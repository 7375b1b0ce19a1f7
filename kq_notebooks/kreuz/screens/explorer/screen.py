"""The explorer itself: the map, the journey's controls, the tabs and the export."""

import math
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ....core.errors import BadArgument
from ....core.text import Text
from ....drawing.sketch import Box
from ....files.exports import PICTURES, save_new
from ....screens.controls import Root, row, stand, styled
from ....screens.html import Html, button, tag, together
from ....screens.surfaces import Panel, Picture, Spot
from ...analysis.journeys.sheets import title
from ...analysis.journeys.study import Study
from ...analysis.journeys.words import read_stations, words
from ...drawing.journeys import Map
from ...drawing.layout import Layout
from ...rules.pieces import Kind, Rules
from .duties_page import DutiesPage
from .heat_page import HeatPage
from .page import Bench, Page
from .route_pages import OwnPage, RoutesPage
from .what_if_page import WhatIfPage

_CSS = Path(__file__).with_name("explorer.css").read_text(encoding="utf-8")
_MOST_SPOTS = 3000
_PAUSE_MS = 150
"""Between two pieces of work, so that a click gets its turn."""


class Explorer(Root):
    """What ``kreuz.explore`` returns. All its widgets are made once, because ipywidgets never frees one."""

    def __init__(self, study: Study, lang: str) -> None:
        super().__init__(lang)
        self.add_class("kq-explorer")
        desk, bench = self._desk, Bench(study, self._desk, self._draw)
        self._bench, self._folder = bench, Path.cwd() / "exports"
        kinds = RoutesPage, HeatPage, OwnPage, WhatIfPage, DutiesPage
        self._pages: dict[str, Page] = {kind.name: kind(bench) for kind in kinds}
        self._stamp = self._laid_at = 0
        self._layout: Layout | None = None
        self._picture = Picture(self._hear)
        self._tabs, self._findings = Panel(self._hear), Panel(self._hear, "kq-findings")
        self._why, extras = Panel(css_class="kq-why"), Panel()
        fullscreen = button("fullscreen", "⤢", title=desk.say(Text("ui.tip.fullscreen")), data_hotkey="f")
        extras.show(together(fullscreen, tag("style", Html(_CSS))))
        self._exports = {
            kind: desk.watch(widgets.Button(description=kind.upper()), partial(self._export, kind))
            for kind in ("csv", *PICTURES)
        }
        beside = [
            *self._journey_controls(),
            self._tabs,
            *(control for page in self._pages.values() for control in page.controls),
            desk.notice,
            self._findings,
            self._why,
            row(desk.caption(words("save_as"), "kq-snug"), *self._exports.values(), extras),
        ]
        self.children = [stand(self._picture, *beside)]
        with desk.working():
            self._draw()

    @property
    def _page(self) -> Page:
        return self._pages[self._bench.page]

    # The journey and the rules

    def _journey_controls(self) -> list[Any]:
        desk, bench, stations = self._desk, self._bench, self._bench.study.printed.stations
        self._origin, self._destination = (widgets.Combobox(options=stations) for _ in range(2))
        self._via = styled(widgets.Text(), "kq-via")
        named = {"origin": self._origin, "via": self._via, "destination": self._destination}
        for name, field in named.items():
            field.continuous_update = False
            desk.label(field, placeholder=words(f"journey.{name}"), tooltip=words(f"journey.{name}"))
            bench.watch(styled(field, "kq-grow"), self._read_journey)
        self._kind = widgets.Dropdown(options=[(desk.say(Text(f"kreuz.short.{k}")), k) for k in Kind])
        self._events = desk.label(widgets.Checkbox(indent=False), description=words("events"))
        self._rules = {
            rule.name: desk.label(
                widgets.Checkbox(indent=False),
                description=words(f"rule.{rule.name}"),
                tooltip=Text(f"kreuz.form.{rule.name}"),
            )
            for rule in fields(Rules)
        }
        options = self._kind, self._events, *self._rules.values()
        watched = (desk.watch(option, self._read_options) for option in options)
        return [row(*named.values()), styled(row(*watched), "kq-options")]

    def _read_journey(self) -> None:
        study, origin, destination = self._bench.study, self._origin.value, self._destination.value
        if not (origin.strip() and destination.strip()):
            raise BadArgument(words("bad.no_destination"))
        stops = [*read_stations(study.printed.network, self._via.value), destination]
        self._bench.revise(train=study.printed.train(study.train.kind, origin, stops))

    def _read_options(self) -> None:
        try:
            self._bench.revise(
                train=self._bench.study.train._replace(kind=self._kind.value),
                events=self._events.value,
                rules=Rules(**{name: box.value for name, box in self._rules.items()}),
            )
        finally:
            self._draw()

    def _write_controls(self) -> None:
        study = self._bench.study
        self._origin.value, self._destination.value = str(study.train.at), study.train.stops[-1]
        self._via.value = " > ".join(study.train.stops[:-1])
        self._kind.value, self._events.value = study.train.kind, study.events
        for name, box in self._rules.items():
            box.value = getattr(study.rules, name)

    # What the browser reports

    def _hear(self, kind: str, key: str, stamp: int) -> None:
        with self._desk.working():
            if kind == "tick":
                if stamp == self._stamp and self._page.is_working:
                    self._page.work()
                    self._draw(controls=False)
            elif stamp < self._laid_at:  # the squares have been numbered afresh since
                return
            elif kind == "point":
                self._point(key)
            elif kind == "click" or (key.startswith("probe:") and self._page.takes_squares):
                self._desk.tell(None)
                self._click(key)
                self._draw()

    def _click(self, key: str) -> None:
        assert self._layout
        *_, what, number = key.split(":")
        if what == "probe":
            self._page.click(self._layout.squares[int(number)])
        elif what == "page":
            self._bench.page = list(self._pages)[int(number)]
        else:
            self._page.choose(what, int(number))

    def _point(self, key: str) -> None:
        page, overlay, said = self._page, Map(self._bench.study, self._desk.lang), ""
        if key.startswith("probe:"):
            said = page.point_at_square(overlay.layout.squares[int(key.removeprefix("probe:"))], overlay)
        elif key:
            _, what, number = key.split(":")
            said = page.point_at_row(what, int(number), overlay)
        self._picture.overlay = overlay.layer.elements()
        self._why.show(tag("p", said or page.say(f"{page.name}.how"), role="status"))

    # Drawing

    def _drawn(self) -> tuple[Map, Html]:
        chart = Map(self._bench.study, self._desk.lang)
        chart.closures()
        return chart, self._page.draw(chart)

    def _draw(self, controls: bool = True) -> None:
        """Work that goes on by itself leaves the ``controls`` alone, as somebody may be typing."""
        page, (chart, findings) = self._page, self._drawn()
        layout = chart.layout
        self._stamp += 1
        if layout is not self._layout:
            self._layout, self._laid_at = layout, self._stamp
            probes = layout.way(layout.squares).tolist()
            self._picture.set_background(chart.background, probes, page.say("picture"))
        tick = _PAUSE_MS if page.is_working else None
        self._picture.show(chart.layer, self._spots(layout), self._stamp, tick=tick)
        tabs = (
            button(f"show:page:{n}", each.tab, pressed=each is page)
            for n, each in enumerate(self._pages.values())
        )
        self._tabs.show(tag("div.kq-line.kq-pages", *tabs), self._stamp)
        self._findings.show(findings, self._stamp)
        self._point("")
        if controls:
            self._write_controls()
            for each in self._pages.values():
                for control in each.controls:
                    control.layout.display = None if each is page else "none"

    def _spots(self, layout: Layout) -> list[Spot]:
        """Stations come last, and so lie on top. On a huge board, not every square gets one."""
        numbered, takes_squares = list(enumerate(layout.squares)), self._page.takes_squares
        squares = [(n, square) for n, square in numbered if square.square and takes_squares]
        stations = [(n, square) for n, square in numbered if not square.square]
        return [
            Spot(f"probe:{n}", str(square), Box(*(round(edge, 1) for edge in box)))
            for n, square in squares[:: math.ceil(len(numbered) / _MOST_SPOTS)] + stations
            for box in [Box.around(layout.points[square], (6 if takes_squares else 12) * layout.unit)]
        ]

    def _export(self, kind: str) -> None:
        page, train, lang = self._page, self._bench.study.train, self._desk.lang
        if kind == "csv":
            files = {name: sheet.csv(lang) for name, sheet in page.sheets().items()}
        else:
            files = {page.name: self._drawn()[0].poster(page.heading()).render(kind)}
        about = self._bench.study.board.name if page.heading() else f"{train.at.ahead} {train.stops[-1]}"
        paths = [
            save_new(self._folder, f"{page.say(f'file.{name}')} {about}", kind, data)
            for name, data in files.items()
        ]
        self._desk.tell(Text("ui.saved", path=[path.relative_to(self._folder.parent) for path in paths]))

    # As a cell's output

    def __repr__(self) -> str:
        return f"<Route explorer: {title(self._bench.study)}>"

    def _still(self) -> bytes:
        return Map(self._bench.study, self._desk.lang).routes_poster().png()
