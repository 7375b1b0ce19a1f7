"""All that comes with the game."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ..files.rows import Check
from ..screens.plugin import GamePlugin, Opener
from .files.components import TABLES, checks
from .game import Ale
from .rules.state import State

if TYPE_CHECKING:
    from ..screens.guide import Script
    from ..screens.topic import Topic
    from .screens.view import AleView


class AlePlugin(GamePlugin):
    game = Ale()
    state_class = State
    tables = TABLES

    def view(self) -> type["AleView"]:
        from .screens.view import AleView

        return AleView

    def load_painters(self) -> None:
        from .drawing import stills  # noqa: F401

    def script(self) -> "Script":
        from .screens.first_round import script

        return script()

    def lessons(self) -> dict[str, Opener]:
        from .teaching.planning import delivery_planner
        from .teaching.ring import cargo_ring
        from .teaching.road import cart_road
        from .teaching.scoring import exchange_steps, score_calculator

        lessons = cargo_ring, cart_road, delivery_planner, exchange_steps, score_calculator
        return {lesson.__name__: lesson for lesson in lessons}

    def topics(self) -> dict[str, "Topic"]:
        from .teaching import cargo, lowest_marker, remainders

        return {"cargo": cargo.TOPIC, "remainders": remainders.TOPIC, "lowest_marker": lowest_marker.TOPIC}

    def checks(self, folder: Path) -> Iterable[Check]:
        return checks(folder)


PLUGIN = AlePlugin()
