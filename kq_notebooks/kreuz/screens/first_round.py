"""The guided first round: a roll, a move that must brake, and the bot's event card."""

from functools import cache

from ...core.text import Text
from ...drawing.sketch import Box
from ...screens.guide import GuideStep, Script
from ..drawing.layout import layout_of
from ..files.components import load_board


@cache
def script() -> Script:
    layout = layout_of(load_board())

    def around(*stations: str) -> list[Box]:
        return [Box.around(layout.stations[station], 10) for station in stations]

    steps = [
        GuideStep(Text("kreuz.guide.goal"), marks=around("Leipzig", "Würzburg", "Mannheim")),
        GuideStep(Text("kreuz.guide.roll"), ["roll 4 pink"], by_hand=True),
        GuideStep(Text("kreuz.guide.speed"), marks=[layout.legend]),
        GuideStep(Text("kreuz.guide.move"), ["express x2 to Leipzig>Erfurt"], by_hand=True),
        GuideStep(Text("kreuz.guide.explain"), ["roll 3 violet", "event 24"]),
        GuideStep(Text("kreuz.guide.event"), ["express x1 to Siegen>Gießen"]),
        GuideStep(Text("kreuz.guide.end")),
    ]
    return Script(steps, {"short": True, "tail_lamp": 0}, ["duty 2", "duty 6"])
