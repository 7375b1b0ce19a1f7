"""The pages that compare routes: those that were found, and the user's own."""

from contextlib import suppress

from ....core.errors import BadArgument
from ....drawing.sketch import INK
from ....files.exports import Sheet
from ....screens.controls import Button, TextField
from ....screens.frame import row
from ....screens.html import Html, tag, together
from ...drawing.journeys import BESIDE, BEST, Map
from ...rules.network import Place
from ...solver.reports import routes_sheet, with_conditions
from ...solver.routes import Stations, continued, stops_left
from ...solver.study import Scored, Study, read_stations, words
from .page import Page
from .shared import SharedStudy

_PICKS = ("origin", "destination", "via")


class RouteList(Page):
    listed: tuple[Scored, ...] = ()

    def sheets(self) -> dict[str, Sheet]:
        return {self.name: with_conditions(routes_sheet(self.listed), self.study)}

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

    def prepare(self, study: Study) -> None:
        study.routes  # noqa: B018 (scores them)

    def draw(self, chart: Map) -> Html:
        self.listed = self.study.routes
        held = {route.stations: route for route in self.listed[1:]}
        chosen = held.get(self._chosen, self.study.shortest)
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
        train, pick = self.study.train, _PICKS[self._pick]
        at, (*via, end) = train.at, train.stops
        if pick == "origin":
            at, via = square, []
            if station == end:  # the journey turns round
                end = train.at.ahead
        elif pick == "destination":
            end = station
            if via[-1:] == [station]:
                via.pop()
        else:
            via = [stop for stop in via if stop != station] if station in via else [*via, station]
        self.shared.revise(self._pick_next, train=self.study.board.train(train.kind, at, [*via, end]))

    def _pick_next(self) -> None:
        self._pick = min(self._pick + 1, len(_PICKS) - 1)


class OwnPage(RouteList):
    name = "own"

    def __init__(self, shared: SharedStudy) -> None:
        super().__init__(shared)
        self._begun: dict[tuple[Place, Stations], Stations] = {}
        label, read = words("own.placeholder"), self.queued(self._read)
        self._typed = TextField("route", label, live=False, act=read, css="kq-grow")
        self._back = Button("back", words("own.back"), act=self.queued(lambda: self._lay(self._route[:-1])))
        self._clear = Button("clear", words("own.clear"), act=self.queued(lambda: self._lay(())))
        self.rows = [row(self._typed, self._back, self._clear)]

    def _route_in(self, study: Study) -> Stations:
        """Each journey keeps its own, whatever the train and the rules."""
        return self._begun.get((study.train.at, study.train.stops)) or (study.train.at.ahead,)

    @property
    def _route(self) -> Stations:
        return self._route_in(self.study)

    def prepare(self, study: Study) -> None:
        with suppress(BadArgument):  # it is unfinished, or a line on it has been closed
            study.held_to(self._route_in(study), "own")

    def _lay(self, route: Stations, typed: TextField | None = None) -> None:
        """A route that reaches every stop is kept only if it can be scored."""
        study = self.study

        def keep(_: object = None) -> None:
            self._begun[study.train.at, study.train.stops] = route

        if stops_left(study.train, route):
            keep()
        else:
            self.shared.solve(lambda: study.held_to(route, "own"), keep, typed)

    def _read(self) -> None:
        network = self.study.board.network
        with self._typed.checking():
            stations = read_stations(network.stations, self._typed.value)
            self._lay(continued(network, self._route[:1], stations), self._typed)

    def click(self, square: Place) -> None:
        if square.station:
            self._lay(continued(self.study.board.network, self._route, [square.station]))

    def draw(self, chart: Map) -> Html:
        study, route, own = self.study, self._route, None
        if self.shared.is_settled:
            self._typed.value = " > ".join(route)
        self._back.enabled = self._clear.enabled = len(route) > 1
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
