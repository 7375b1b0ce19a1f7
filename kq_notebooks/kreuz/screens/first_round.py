"""The guided first round: a roll, a move that must brake, and the bot's event card."""

from functools import cache

from ...core.text import Text
from ...drawing.sketch import Box
from ...screens.guide import Script, Step
from ..drawing.layout import layout_of
from ..files.components import load_board


@cache
def script() -> Script:
    layout = layout_of(load_board())

    def around(*stations: str) -> list[Box]:
        return [Box.around(layout.stations[station], 10) for station in stations]

    steps = [
        Step(Text("kreuz.guide.goal"), marks=around("Leipzig", "Würzburg", "Mannheim")),
        Step(Text("kreuz.guide.roll"), ["roll 4 pink"], by_hand=True),
        Step(Text("kreuz.guide.speed"), marks=[layout.legend]),
        Step(Text("kreuz.guide.move"), ["express x2 to Leipzig>Erfurt"], by_hand=True),
        Step(Text("kreuz.guide.explain"), ["roll 3 violet", "event 24"]),
        Step(Text("kreuz.guide.event"), ["express x1 to Siegen>Gießen"]),
        Step(Text("kreuz.guide.end")),
    ]
    return Script(steps, {"short": True, "tail_lamp": 0}, ["duty 2", "duty 6"])
