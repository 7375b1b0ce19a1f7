"""The pages that compare routes: those that were found, and the user's own."""

import ipywidgets as widgets

from ....core.errors import BadArgument
from ....drawing.sketch import INK
from ....files.exports import Sheet
from ....screens.controls import row, styled
from ....screens.html import Html, tag, together
from ...analysis.journeys.routes import Stations, continued, stops_left
from ...analysis.journeys.sheets import routes_sheet
from ...analysis.journeys.study import Scored
from ...analysis.journeys.words import read_stations, words
from ...drawing.journeys import BESIDE, BEST, Map
from ...rules.network import Place
from .page import Bench, Page

_PICKS = ("origin", "destination", "via")


class RouteList(Page):
    listed: tuple[Scored, ...] = ()

    def sheets(self) -> dict[str, Sheet]:
        return {self.name: routes_sheet(self.listed)}

    def compared(self, chart: Map, other: Scored | None) -> Html:
        chart.routes(other)
        paints = {other: BESIDE, self.study.free: BEST}
        return self.route_table((route, paints.get(route, "")) for route in self.listed)

    def point_at_row(self, what: str, number: int, overlay: Map) -> str:
        if number >= len(self.listed):
            return ""
        route, free = self.listed[number], self.study.free
        overlay.beside(self.study.path(route.stations), INK, side=-1)
        if route == free:
            return self.say("routes.about_free")
        return self.say("routes.about_held", turns=route.turns - free.turns)


class RoutesPage(RouteList):
    name = "routes"
    _pick = 0
    _chosen: Stations = ()

    def draw(self, chart: Map) -> Html:
        self.listed = self.study.routes
        chosen = next(
            (each for each in self.listed[1:] if each.stations == self._chosen), self.study.shortest
        )
        picks = (self.say(f"journey.{pick}") for pick in _PICKS)
        return together(
            self.choices(self.say("routes.click_sets"), "pick", picks, self._pick),
            self.compared(chart, chosen),
        )

    def choose(self, what: str, number: int) -> None:
        if what == "pick":
            self._pick = number
        elif what == "route" and number < len(self.listed):
            self._chosen = self.listed[number].stations

    def click(self, square: Place) -> None:
        """An origin begins a new journey; its destination comes next, and then any number of stops."""
        if not (station := square.station):
            return
        train = self.study.train
        at, (*via, end) = train.at, train.stops
        if _PICKS[self._pick] == "origin":
            at, via, end = square, [], at.ahead if station == end else end
        elif _PICKS[self._pick] == "destination":
            via, end = via[:-1] if via[-1:] == [station] else via, station
        else:
            via = [stop for stop in via if stop != station] if station in via else [*via, station]
        self.bench.revise(train=self.study.printed.train(train.kind, at, [*via, end]))
        self._pick = min(self._pick + 1, len(_PICKS) - 1)


class OwnPage(RouteList):
    name = "own"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._begun: dict[tuple[Place, Stations], Stations] = {}
        self.typed = widgets.Text(continuous_update=False, placeholder=self.say("own.placeholder"))
        self.back, self.clear = (
            styled(widgets.Button(description=self.say(f"own.{name}")), "kq-snug")
            for name in ("back", "clear")
        )
        self.controls = [
            row(
                bench.watch(styled(self.typed, "kq-grow"), self._read),
                bench.watch(self.back, lambda: self._lay(self._route[:-1])),
                bench.watch(self.clear, lambda: self._lay(())),
            )
        ]

    @property
    def _route(self) -> Stations:
        """Each journey keeps its own, whatever the train and the rules."""
        train = self.study.train
        return self._begun.get((train.at, train.stops)) or (train.at.ahead,)

    def _lay(self, route: Stations) -> None:
        if route and not stops_left(self.study.train, route) and len(route) >= len(self._route):
            self.study.held_to(route, "own")
        self._begun[self.study.train.at, self.study.train.stops] = route

    def _read(self) -> None:
        network = self.study.board.network
        self._lay(continued(network, self._route[:1], read_stations(network, self.typed.value)))

    def click(self, square: Place) -> None:
        if square.station:
            self._lay(continued(self.study.board.network, self._route, [square.station]))

    def draw(self, chart: Map) -> Html:
        study, route, own = self.study, self._route, None
        self.typed.value = " > ".join(route)
        self.back.disabled = self.clear.disabled = len(route) == 1
        try:
            path = study.path(route)
            if left := stops_left(study.train, route):
                note = words("own.unfinished", n=len(path) - 1, stations=list(left))
            else:
                own = study.held_to(route, "own")
                note = words("own.scored", turns=own.turns, more=own.turns - study.free.turns)
        except BadArgument as error:  # a line on it has been closed since
            path, note = (), error.reason
        self.listed = tuple(each for each in (study.free, own, study.shortest) if each)
        table = self.compared(chart, own)
        if not own:
            chart.beside(path)
        return together(tag("p.kq-note", note.say(self.lang)), table)
