"""All that comes with the game."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ..files.faults import Check
from ..screens.contents import Contents
from .files.checks import checks
from .game import Kreuz

if TYPE_CHECKING:
    from ..screens.question import Topic
    from .screens.view import KreuzView


class KreuzContents(Contents):
    game = Kreuz()

    def view(self) -> type["KreuzView"]:
        from .screens.view import KreuzView

        return KreuzView

    def topics(self) -> dict[str, "Topic"]:
        from .practice import best_move, distance

        return {"distance": distance.TOPIC, "best_move": best_move.TOPIC}

    def checks(self, folder: Path) -> Iterable[Check]:
        return checks(folder, self.game.start)

    def add_commands(self, add_parser: Callable[..., ArgumentParser]) -> None:
        from .commands import add_commands

        add_commands(add_parser)


CONTENTS = KreuzContents()
