"""The speed table as a race: the three trains on one colour, all with the same roll."""

from typing import ClassVar

from ....core.text import Text
from ....drawing.exercises import FAINT
from ....drawing.sketch import Sketch
from ....screens.bench import ALL, Shown
from ....screens.html import tag, together
from ...drawing.strip import LEFT, bound_for, plain_line, product, strip_of
from ...rules.movement import Drive
from ...rules.network import Colour
from ...rules.pieces import Kind
from ...rules.reasons import why, why_not
from .bench import COLOURS, TrackBench

_SHOWN = range(1, 26)
_LANE = 104


class SpeedTable(TrackBench):
    recorded_controls: ClassVar = {"roll": ALL, "card": ALL, "colour": ALL}

    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self._roll = self.number("roll", 4, 1, 6)
        self._card = self.choice("card", 0, [(f"{n:+}".replace("-", "−"), n) for n in range(-3, 3)])
        self._colour = self.choice("colour", Colour.RED, COLOURS)

    def scene(self) -> Shown:
        points, colour = self._roll.value + self._card.value, self._colour.value
        line, height = plain_line([colour] * 2 * len(_SHOWN)), 3 * _LANE + 26
        strips = [
            strip_of(line, _SHOWN, height - 66 - _LANE * n, self._rows, height) for n in range(len(Kind))
        ]
        layer, lanes, sentences, distances = Sketch(strips[0].width, strips[0].height), [], [], []
        for strip, kind in zip(strips, Kind, strict=True):
            drive = Drive(strip.network, bound_for(strip, kind, _SHOWN[0]), points)
            route = max(drive.legal_routes(), key=lambda route: route.multiplier, default=None)
            name = Text(f"kreuz.short.{kind}").say(self.lang)
            strip.draw_track(layer)
            for foot in strip.feet:
                layer.text(name, (LEFT - 24, foot + strip.y + 15), 17, FAINT, align=1)
            if route:
                strip.draw_arrow(layer, drive.train.at, route, strip.y - 33, True, product(route))
            self._draw_train(
                layer, strip, kind, drive.train._replace(at=route.path[-1]) if route else drive.train
            )
            reason = why(drive, route) if route else why_not(drive, drive.train.at)
            css = "p.kq-allowed" if route else "p.kq-refused"
            sentences.append(tag(css, tag("b", name), tag("span", reason.text.say(self.lang))))
            lanes.append((strip, drive))
            distances.append(len(route.path) if route else 0)
        strip.draw_numbers(layer, [str(n) for n in range(len(_SHOWN))], 14)
        summary = Text("kreuz.track.summary.speed", points=points, colour=colour.word, squares=distances)
        self._lanes = lanes
        return Shown(layer, together(*sentences), summary)


def speed_table(lang: str = "en") -> SpeedTable:
    """The three trains side by side, with sliders for the roll, an event card and the line's colour.

    Args:
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget, to be shown as a cell's last line.

    Raises:
        KqError: There is no such language.

    >>> from kq_notebooks.kreuz.lessons import speed_table
    >>> speed_table()
    <Speed table: with 4 on red, the trains go 12, 8, 4 squares>
    """
    return SpeedTable(lang)
