"""A bench with sliders for the delivery planner."""

from typing import ClassVar

from ...drawing.sketch import Box, Sketch, zoomed
from ...screens.bench import Shown
from ...screens.frame import Pointed
from ...screens.html import Html, tag
from ..analysis.arguments import bonus_tiles, most_places
from ..analysis.planner import DeliveryPlan, plan_deliveries
from ..drawing.stills import plan_picture
from .bench import AleBench, AnyBoard


class DeliveryPlanner(AleBench):
    main_control = "drives"
    examples: ClassVar = {
        "start": {},
        "last": {"drives": 1, "extra_places": 1},
        "patience": {"drives": 5, "extra_places": 3},
        "paying": {"paid_place": 1},
    }
    recorded_controls: ClassVar = {"drives": (2, 3, 4, 8)}

    def __init__(self, board: AnyBoard, lang: str) -> None:
        super().__init__(board, lang)
        numbers, never = self._board.numbers, [(self.text("plan.never"), None)]
        barrels = sorted({0, numbers.small_barrel, numbers.large_barrel})
        self.number("drives", 6, 1, 12)
        self.number("extra_places", 0, 0, most_places(self._board) - numbers.free_places)
        self.choice("bonus", 0, [(f"+{n}", n) for n in sorted(bonus_tiles(self._board))])
        self.number("offer", 1, 0, 3)
        self.choice("paid_place", None, [*never, *((self.text("points", n=n), n) for n in range(5))])
        self.choice("barrel", 0, [(self.text("points", n=n), n) for n in barrels])

    def scene(self) -> Shown:
        chosen = {name: control.value for name, control in self.controls.items()}
        plan = plan_deliveries(
            chosen["drives"],
            offer=(chosen["offer"], chosen["offer"]),
            paid_place=chosen["paid_place"],
            barrel=chosen["barrel"],
            places=self._board.numbers.free_places + chosen["extra_places"],
            bonus=chosen["bonus"],
            board=self._board,
        )
        self._plan = self.worked_out(_solved, plan)
        picture = plan_picture(self._plan, self.lang)
        return Shown(_stacked(picture) if self.is_narrow else picture, Html(), self._plan.words)

    def pointed(self, key: str) -> Pointed:
        words = self.say("plan.reading", places=self._plan.delivery.places)
        return Pointed(tag("p", tag("b", f"{self._plan.words.say(self.lang)}. "), words, role="status"))


def _stacked(picture: Sketch) -> Sketch:
    """Put a picture's left half above its right half."""
    half, height = picture.width / 2, picture.height
    return zoomed(picture, Box(0, -height, half, height), 1) + zoomed(
        picture, Box(half, 0, 2 * half, height), 1
    )


def _solved(plan: DeliveryPlan) -> DeliveryPlan:
    """A plan does its work when it is first asked, and the tiles' worth takes all of it."""
    _ = plan.tiles
    return plan


def delivery_planner(board: AnyBoard = None, lang: str = "en") -> DeliveryPlanner:
    """The best load for each roll, and the worth of each storage tile, with the cart at the monastery.

    Args:
        board: A board, or a folder with corrected numbers.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget, to be shown as a cell's last line.

    Raises:
        KqError: An argument cannot be used.

    >>> from kq_notebooks.ale.lessons import delivery_planner
    >>> delivery_planner()
    <Plan for 6 drives: ... VP expected>
    """
    return DeliveryPlanner(board, lang)
