"""All that comes with the game."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ..files.rows import Check
from ..screens.plugin import GamePlugin, Opener
from .files.cards import CARDS, checks
from .game import Kairo
from .rules.state import State

if TYPE_CHECKING:
    from ..screens.guide import Script
    from ..screens.topic import Handout, Topic
    from .screens.view import KairoView
    from .teaching.auction import AuctionActivity


class KairoPlugin(GamePlugin):
    game = Kairo()
    state_class = State
    tables = (CARDS,)

    def view(self) -> type["KairoView"]:
        from .screens.view import KairoView

        return KairoView

    def load_painters(self) -> None:
        from .drawing import stills  # noqa: F401

    def script(self) -> "Script":
        from .screens.first_round import SCRIPT

        return SCRIPT

    def lessons(self) -> dict[str, Opener]:
        from .teaching.bidding import duel, mixing
        from .teaching.experiment import class_experiment
        from .teaching.waiting import falling_price

        return {make.__name__: make for make in (duel, mixing, class_experiment, falling_price)}

    def topics(self) -> dict[str, "Topic"]:
        from .teaching import payoff, price

        return {"price": price.TOPIC, "payoff": payoff.TOPIC}

    def handouts(self) -> dict[str, "Handout"]:
        from .teaching.payoff import small_matrix

        return {"small_matrix": small_matrix()}

    def activities(self) -> list[type["AuctionActivity"]]:
        from .teaching.auction import AuctionActivity

        return [AuctionActivity]

    def checks(self, folder: Path) -> Iterable[Check]:
        return checks(folder, self.game.start)


PLUGIN = KairoPlugin()
