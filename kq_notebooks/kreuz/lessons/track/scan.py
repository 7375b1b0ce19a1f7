"""The braking scan on a line that changes colour once or twice."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from ....core.text import Text
from ....drawing.sketch import INK, Box, Sketch, rounded
from ....screens.bench import ALL, Shown
from ...drawing.strip import LEFT, Strip, bound_for, plain_line, product, strip_of
from ...rules.house_rules import Rules
from ...rules.movement import Drive, Route
from ...rules.network import Colour, Network
from ...rules.pieces import Kind
from .bench import COLOURS, TRAINS, TrackBench

_SHOWN = range(1, 21)
_FURTHEST = len(_SHOWN) - 1
_LENGTH = 2 * len(_SHOWN)
_BAND = "#fdd85e"


class Braking(TrackBench):
    examples: ClassVar = {
        "rulebook": {},
        "green": {"next": Colour.GREEN},
        "two_changes": {"distance": 5, "last": Colour.GREEN, "length": 6},
        "speeding_up": {"standing": Colour.GREEN, "next": Colour.RED, "distance": 1},
        "six": {"next": Colour.GREEN, "roll": 6},
    }
    recorded_controls: ClassVar = {"roll": ALL, "distance": (3, 6, 7, 9, 12, 13, 16, 19)}

    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self._kind = self.choice("train", Kind.EXPRESS, TRAINS)
        self._roll = self.number("roll", 4, 1, 6)
        self._standing = self.choice("standing", Colour.RED, COLOURS)
        self._next = self.choice("next", Colour.BLUE, COLOURS)
        self._distance = self.number("distance", 10, 1, _FURTHEST)
        self._lenient = self.switch("lenient")
        self._last = self.choice("last", "", [(Text("kreuz.track.no_change"), ""), *COLOURS])
        self._length = self.number("length", 3, 1, _FURTHEST)

    def scene(self) -> Shown:
        self._length.enabled = bool(self._last.value)
        colours = [self._standing.value] * self._distance.value + [self._next.value] * self._length.value
        colours += [self._last.value or self._next.value] * (_LENGTH - len(colours))
        strip = strip_of(plain_line(colours), _SHOWN, 180, self._rows, 262)
        layer = Sketch(strip.width, strip.height)
        train = bound_for(strip, self._kind.value, _SHOWN[0])
        drive = Drive(strip.network, train, self._roll.value, Rules(lenient_braking=self._lenient.value))
        routes = [route for route in reversed(drive.routes(hopeless=True)) if not route.reverses_at]
        strip.draw_track(layer)
        words = self._verdicts(layer, strip, drive, routes, 76)
        self._draw_scan(layer, strip, limits_along(drive, routes[-1], colours))
        strip.draw_numbers(layer, ["", *map(str, range(1, len(_SHOWN)))], 228)
        strip.draw_train(layer, train)
        best = next(route for route in routes if not drive.objection(route))
        summary = Text(
            "kreuz.track.summary.braking",
            train=train.kind.word,
            sum=product(best),
            squares=Text("kreuz.squares", n=len(best.path)),
        )
        self._lanes = [(strip, drive)]
        return Shown(layer, words, summary)

    def _draw_scan(self, layer: Sketch, strip: Strip, limits: list[int]) -> None:
        """A band under the squares that are scanned, which steps down wherever the limit does."""
        for place, limit, before in zip(strip.squares, limits, [0, *limits], strict=False):
            (x, y), half = strip.at(place, 109), strip.pitch / 2 - 1
            layer.add(rounded(Box(x - half, y - 11, x + half, y - 1 + 11 * limit), 3), _BAND)
            layer.text(f"×{limit}", (x, y), 17, INK, bold=limit != before)
        for first, *_ in strip.in_rows(strip.squares[: len(limits)]):
            layer.text(self.say("limit"), (LEFT - 30, strip.at(first, 109)[1]), 18, align=1, bold=True)


def limits_along(drive: Drive, route: Route, colours: Sequence[Colour]) -> list[int]:
    """The limit where the train stands, and after each square that the scan looks at.

    The engine reports only where a scan ends up. So ask it about lines that are red, and harmless, from some
    square onwards.
    """
    final, limits = drive.scan(route), []
    for seen in range(1, max(final.distance, drive.points * final.speed) + 2):
        network = Network(plain_line([*colours[:seen], *[Colour.RED] * (len(colours) - seen)]))
        limits.append(replace(drive, network=network).scan(route).speed)
    return limits


def braking(lang: str = "en") -> Braking:
    """The braking scan, with sliders for the train, the roll, the colours and where they change.

    Args:
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget, to be shown as a cell's last line.

    Raises:
        KqError: There is no such language.

    >>> from kq_notebooks.kreuz.lessons import braking
    >>> braking()
    <Braking: the express goes at most 4 × 2 = 8 squares>
    """
    return Braking(lang)
