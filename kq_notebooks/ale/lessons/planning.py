"""The delivery planner, with sliders."""

from typing import ClassVar

from ...screens.bench import Shown
from ...screens.html import Html, tag
from ...screens.view import Pointed
from ..analysis import plan_deliveries
from ..analysis.arguments import bonus_tiles, most_places
from ..drawing.plans import plan_picture
from .bench import AleBench, AnyBoard

_NEVER = -1
"""A slider cannot hold None."""


class DeliveryPlanner(AleBench):
    _EXAMPLES: ClassVar = {
        "start": {},
        "last": {"drives": 1, "extra_places": 1},
        "patience": {"drives": 5, "extra_places": 3},
        "paying": {"paid_place": 1},
    }

    def __init__(self, board: AnyBoard, lang: str) -> None:
        super().__init__(board, lang)
        numbers, never = self._board.numbers, [(self._text("plan.never"), _NEVER)]
        barrels = sorted({0, numbers.small_barrel, numbers.large_barrel})
        self._number("drives", 6, 1, 12)
        self._number("extra_places", 0, 0, most_places(self._board) - numbers.free_places)
        self._choice("bonus", 0, [(f"+{n}", n) for n in sorted(bonus_tiles(self._board))])
        self._number("offer", 1, 0, 3)
        self._choice("paid_place", _NEVER, [*never, *((self._text("points", n=n), n) for n in range(5))])
        self._choice("barrel", 0, [(self._text("points", n=n), n) for n in barrels])
        self._open()

    def _scene(self) -> Shown:
        chosen = {name: control.value for name, control in self._controls.items()}
        self._plan = plan_deliveries(
            chosen["drives"],
            offer=(chosen["offer"], chosen["offer"]),
            paid_place=None if chosen["paid_place"] == _NEVER else chosen["paid_place"],
            barrel=chosen["barrel"],
            places=self._board.numbers.free_places + chosen["extra_places"],
            bonus=chosen["bonus"],
            board=self._board,
        )
        return Shown(plan_picture(self._plan, self._desk.lang), Html(), self._plan.words)

    def _pointed(self, key: str) -> Pointed:
        words = self._say("plan.reading", places=self._plan.delivery.places)
        return Pointed(tag("p", tag("b", f"{self._desk.say(self._plan.words)}. "), words, role="status"))


def delivery_planner(board: AnyBoard = None, lang: str = "en") -> DeliveryPlanner:
    """The best load for each roll, and the worth of each storage tile, with the cart at the monastery."""
    return DeliveryPlanner(board, lang)
