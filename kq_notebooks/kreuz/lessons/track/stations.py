"""A destination to hit exactly, a station to reverse in, and another train in the way."""

from functools import cache
from typing import ClassVar

from ....core.text import Text, decimal
from ....drawing.exercises import FAINT
from ....drawing.paints import PAINT
from ....drawing.sketch import INK, Sketch
from ....screens.bench import ALL, Shown
from ...drawing.railway import draw_stops
from ...drawing.strip import LEFT, OURS, Strip, bound_for
from ...rules.board import Board
from ...rules.house_rules import Rules
from ...rules.movement import Drive
from ...rules.network import Colour, Section
from ...rules.pieces import Kind, Train
from ...solver.plan import solve
from .bench import TRAINS, TrackBench

_MIDDLE, _HOME = "Mittelstadt", "Zielhausen"
_SECTIONS = (
    Section("Westheim", _MIDDLE, Colour.RED, 7),
    Section(_MIDDLE, _HOME, Colour.RED, 11),
    Section(_HOME, "Ostheim", Colour.RED, 20),
)
_STRIPS = {rows: Strip(_SECTIONS, range(24), 236, rows, 342) for rows in (1, 2)}
_STRIP = _STRIPS[1]
_JOURNEY = _STRIP.network.squares_to(_STRIP.eastwards[0], _HOME)
_WAYS = [(Text(f"kreuz.track.way.{way}"), way) for way in ("none", "same", "opposite")]


class Traffic(TrackBench):
    _invitation = "point_and_rows"
    examples: ClassVar = {
        "arrival": {"to_go": 6, "roll": 3, "other": "none"},
        "one_to_go": {"train": Kind.FREIGHT, "to_go": 1, "other": "none"},
        "reversing": {"to_go": 14, "roll": 5, "other": "none"},
        "block": {"to_go": 11, "roll": 2, "other_to_go": 6},
        "overtaking": {"to_go": 11, "roll": 3, "other_to_go": 7, "gwb": True},
        "in_station": {"other_to_go": 12},
    }
    recorded_controls: ClassVar = {"roll": ALL, "to_go": (2, 3, 4)}

    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self._kind = self.choice("train", Kind.EXPRESS, TRAINS)
        self._roll = self.number("roll", 4, 1, 6)
        self._to_go = self.number("to_go", 17, 1, _JOURNEY - 1)
        self._other = self.choice("other", "same", _WAYS)
        self._other_to_go = self.number("other_to_go", 8, 1, _JOURNEY - 1)
        self._gwb, self._must_move = self.switch("gwb"), self.switch("must_move")

    def scene(self) -> Shown:
        strip = _STRIPS[self._rows]
        layer = Sketch(strip.width, strip.height)
        train = bound_for(strip, self._kind.value, _JOURNEY - self._to_go.value, _HOME)
        others = self._others(train)
        blocking = tuple(other.at for other in others if other.at.square)
        drive = Drive(strip.network, train, self._roll.value, traffic=blocking, gwb=int(self._gwb.value))
        routes = [
            route
            for route in drive.routes(hopeless=True)
            if route.multiplier <= train.kind.top_speed and route.reverses_at in (None, _MIDDLE)
        ]
        routes.sort(key=lambda route: (bool(route.reverses_at), -route.multiplier))
        strip.draw_track(layer)
        draw_stops(layer, strip, (_HOME,), OURS, INK)
        words = self._verdicts(layer, strip, drive, routes, 152)
        self._draw_labels(layer, strip, train.kind)
        for other in others:
            self._draw_train(layer, strip, "other", other, PAINT["violet"])
        self._draw_train(layer, strip, "ours", train)
        summary = Text(
            "kreuz.track.summary.traffic",
            train=train.kind.word,
            squares=Text("kreuz.squares", n=self._to_go.value),
            roll=drive.points,
            n=len(drive.legal_routes()),
        )
        self._lanes = [(strip, drive)]
        return Shown(layer, words, summary)

    def _others(self, ours: Train) -> list[Train]:
        """The other train, unless it is switched off or stands where no train can."""
        way, network = self._other.value, _STRIP.network
        self._other_to_go.enabled = way != "none"
        other = bound_for(_STRIP, Kind.FREIGHT, _JOURNEY - self._other_to_go.value, _HOME)
        if way == "opposite":
            facing_west = (at for at in network.places if at not in _STRIP.eastwards and at.behind)
            other = other._replace(at=next(at for at in facing_west if _STRIP.x(at) == _STRIP.x(other.at)))
        if way == "same" and other.at == ours.at and ours.at.square:
            self.tell(Text("kreuz.track.same_square"))
            return []
        return [] if way == "none" else [other]

    def _draw_labels(self, layer: Sketch, strip: Strip, kind: Kind) -> None:
        for place in strip.squares:
            if place.station:
                layer.text(place.station, strip.at(place, 324), 19, bold=True)
        turns = [decimal(each, self.lang, 1) for each in turns_to_go(kind, self._must_move.value)]
        for key, numbers, y in ("squares", range(_JOURNEY, 0, -1), 197), ("turns", turns, 177):
            strip.draw_numbers(layer, list(map(str, numbers)), y)
            for foot in strip.feet:
                layer.text(self.say(f"row.{key}"), (LEFT - 24, foot + y), 17, FAINT, align=1)


@cache
def turns_to_go(kind: Kind, must_move: bool) -> list[float]:
    """From each place before the destination, on an empty track and without event cards."""
    trains = [bound_for(_STRIP, kind, square, _HOME) for square in range(_JOURNEY)]
    plan = solve(Board("", _SECTIONS, ()), trains[0], events=False, rules=Rules(must_move=must_move))
    return [plan.turns_to_go(train) for train in trains]


def traffic(lang: str = "en") -> Traffic:
    """The last squares of a journey, with sliders for the train, the roll and another train's place.

    Args:
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget, to be shown as a cell's last line.

    Raises:
        KqError: There is no such language.

    >>> from kq_notebooks.kreuz.lessons import traffic
    >>> traffic()
    <Traffic: the express, 17 squares from home, rolls 4; legal moves: ...>
    """
    return Traffic(lang)
