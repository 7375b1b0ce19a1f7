"""The guided first round: two tiles, a scoring, a keg delivered, and the way home."""

from functools import cache

from ...core.text import Text
from ...drawing.sketch import Box
from ...screens.guide import GuideStep, Script
from ..drawing import layout
from ..drawing.layout import cell, hex_box
from ..rules.actions import Arrange, Arranged
from ..rules.pieces import SCORING_SPOTS, Kind, Spot, Storage

_DEALT = (
    "hops 3, wood 1, monk 1, hops 2, barley 5, water 4, yeast 2, monk 2, wood 4, barley 3, "
    "water 1, yeast 5, monk 3, wood 2, hops 4, barley 1, water 3, monk 4, yeast 3"
)


def _told(name: str, *marks: Box) -> GuideStep:
    return GuideStep(Text(f"ale.guide.{name}"), marks=marks)


def _played(name: str, plays: str, *marks: Box) -> GuideStep:
    """The learner plays the first action. The others are the die's and the bot's."""
    return GuideStep(Text(f"ale.guide.{name}"), plays.split(", "), by_hand=True, marks=marks)


@cache
def script() -> Script:
    scoring_spots = Box.around([layout.scoring_spot(kind) for kind in SCORING_SPOTS], 17)
    hops = Box.around(layout.scoring_spot(Kind.HOPS), 15)
    steps = [
        _told("goal", layout.PRODUCTION),
        _played("move", "go 1", cell(1)),
        _played("sun", "plant hops 3 on 7, go 3, plant monk 1 on 8", cell(1), hex_box(7), layout.SUN),
        _played("again", "go 5", cell(5)),
        _played("shade", "plant hops 2 on 8, go 9, plant yeast 2 on 7", cell(5), hex_box(8), layout.MOON),
        _told("sheds", hex_box(14), cell(10)),
        _played("die", "go 6", cell(6)),
        _played("drive", "drive", layout.ROAD),
        _played("load", "load 1", layout.STORAGE),
        _played("roll", "roll 6, go 13, plant barley 3 on 9", layout.die_box(6)),
        _played("disc", "go 12", cell(12)),
        _played("score", "score hops", hops),
        _played("keg", "take keg", layout.lane_box(2), layout.PURSE),
        _played("deliver", "drive, roll 4, go 17, plant yeast 5 on 10", layout.ROAD),
        _told("cards", layout.HAND, scoring_spots),
        _told("barrels", layout.GOALS, cell(14)),
        _told("exchange", layout.EXCHANGE, layout.lane_box(layout.LANES - 1)),
        _played("home", "go 28", cell(0)),
        _played("spot", "start first, roll 2, go 28, start brewmaster", layout.start_spot(Spot.FIRST)),
        _told("end"),
    ]
    deals = [f"deal {tile}" for tile in _DEALT.split(", ")]
    arranged = str(Arranged((Arrange(tuple(Storage)),) * 2))
    return Script(steps, opening=[*deals, "start money", arranged, "roll 6"])
