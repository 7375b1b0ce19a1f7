"""The page with the turns to go from every square, and the best move for each roll."""

from ....core.text import Text, joined
from ....drawing.sketch import Sketch
from ....files.exports import Sheet
from ....screens.html import Html, tag, together
from ...drawing import railway
from ...drawing.journeys import Map
from ...rules.movement import Drive
from ...rules.network import Place
from ...rules.pieces import Train
from ...rules.reasons import why
from ...solver.reports import columns, heat_sheet, move_words, moves_sheet, with_conditions
from ...solver.study import Study, words
from .page import ExplorerPage, SharedStudy

_HIGHEST_ROLL = 6


class HeatPage(ExplorerPage):
    name = "heat"
    takes_squares = True

    def __init__(self, shared: SharedStudy) -> None:
        super().__init__(shared)
        self._leg, self._place = 0, self.study.train.at
        self._journey = self.study.train[1:]
        self._shown_for: tuple[Study, int] | None = None
        self._turns: dict[Place, float] = {}
        self._ways: dict[Place, list[Place]] = {}
        """For each printed square, the ways of standing on it, best first."""
        self._arrows = Sketch(0, 0)

    def prepare(self, study: Study) -> None:
        study.turns_to_go  # noqa: B018 (works them out)

    def _refresh(self) -> None:
        study = self.study
        if self._journey != study.train[1:]:
            self._journey, self._leg, self._place = study.train[1:], 0, study.train.at
        if self._shown_for != (study, self._leg):
            self._shown_for, self._turns, self._ways = (study, self._leg), study.turns_to_go[self._leg], {}
            for place in sorted(self._turns, key=lambda place: round(self._turns[place], 9)):
                self._ways.setdefault(study.board.network.square(place), []).append(place)
            heat = Map(study, self.lang)
            heat.heat({best: self._turns[best] for best, *_ in self._ways.values() if self._turns[best]})
            self._arrows = heat.layer
        if self._place not in self._turns:
            self._go_to_start()

    def _go_to_start(self) -> None:
        """Put the train where the leg begins on the likeliest route."""
        train = self.study.train
        for place in self.study.path(self.study.free.stations):
            train = train.entering(place)
            if train.stops == self.study.train.stops[self._leg :]:
                self._place = place
                return

    @property
    def _train(self) -> Train:
        return self.study.standing(self._place, self._leg)

    @property
    def _directions(self) -> list[Place]:
        return self._ways[self.study.board.network.square(self._place)]

    def _direction(self, place: Place) -> Text:
        in_station = "from" if place.behind else "starting"
        key = "towards" if place.square else in_station
        return words(f"heat.{key}", ahead=place.ahead, behind=place.behind, turns=self._turns[place])

    def draw(self, chart: Map) -> Html:
        self._refresh()
        study, train, ways = self.study, self._train, self._directions
        options = study.best_moves(train)
        chart.layer += self._arrows
        chart.train(train)
        chart.ends(options)
        chart.keys.append((None, words("heat.key", stop=study.train.stops[self._leg])))
        rows = (
            self.row(
                f"show:points:{points}",
                together(
                    tag("b.kq-points", points),
                    move_words(option).say(self.lang),
                    points > _HIGHEST_ROLL and tag("small", " ", self.say("heat.by_card")),
                ),
                option.turns,
            )
            for points, option in options.items()
        )
        directions = (self._direction(place).say(self.lang) for place in ways)
        return together(
            self.choices(self.say("column.next_stop"), "leg", study.train.stops, self._leg),
            tag("p.kq-heading", self.say("heat.here", place=train.at.words, turns=self._turns[train.at])),
            self.choices("", "direction", directions, ways.index(train.at)),
            self.table(columns("points_and_move", "then"), rows) if options else None,
        )

    def sheets(self) -> dict[str, Sheet]:
        sheets = {"heat": heat_sheet(self.study), "moves": moves_sheet(self.study, self._train)}
        return {name: with_conditions(sheet, self.study) for name, sheet in sheets.items()}

    def click(self, square: Place) -> None:
        """A second click turns the train round."""
        self._refresh()
        if ways := self._ways.get(square):
            self._place = ways[(ways.index(self._place) + 1) % len(ways) if self._place in ways else 0]

    def choose(self, what: str, number: int) -> None:
        if what == "leg" and number < len(self.study.train.stops):
            self._leg = number
            self._go_to_start()
        elif what == "direction" and number < len(self._directions):
            self._place = self._directions[number]

    def point_at_square(self, square: Place, overlay: Map) -> str:
        if not (ways := self._ways.get(square)):
            return self.say("heat.no_way")
        railway.draw_tag(overlay.layer, overlay.layout, square, self.say("figure", n=self._turns[ways[0]]))
        directions = joined([self._direction(place) for place in ways], "; ")
        return self.say("heat.pointed", place=ways[0].words, directions=directions)

    def point_at_row(self, what: str, number: int, overlay: Map) -> str:
        study, train = self.study, self._train
        if what != "points":
            return ""
        best, *others = study.plan.options(number, train)
        if not best.move:
            return self.say("heat.waits", turns=others[0].turns) if others else self.say("heat.stuck")
        railway.draw_route(overlay.layer, overlay.layout, train.at, best.move.path, allowed=True)
        drive = Drive(study.board.network, train, number, study.rules)
        return why(drive, best.move.route).text.say(self.lang)
