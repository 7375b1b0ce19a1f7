"""The guided first round: one auction, one pass and one build."""

from ...core.text import Text
from ...drawing.sketch import Box
from ...screens.guide import GuideStep, Script
from ..drawing.lanes import BIDS, CARDS, LANES, SUM, in_the_middle, slot

_OFFER, _AHEAD = in_the_middle(2), slot(0, 2, 0)


def _step(name: str, marks: list[Box], *plays: str) -> GuideStep:
    return GuideStep(Text(f"kairo.guide.{name}"), plays, by_hand=bool(plays), marks=marks)


SCRIPT = Script(
    opening=["draw savanna 2 £4", "draw river 0 £9"],
    steps=[
        _step("goal", [LANES.inset(4)]),
        _step("cards", _OFFER[:1]),
        _step("bid", [BIDS], "bids 5 3"),
        _step("take", _OFFER[:1], "take savanna 2 £4", "draw desert 1 £5"),
        _step("pass", [SUM, _AHEAD], "pass", "draw village 1 £3", "pass", "draw mountains 1 £7"),
        _step("build", [CARDS, _AHEAD], "build", "draw village 2 £3", "draw desert 2 £5"),
        _step("onwards", []),
    ],
)
