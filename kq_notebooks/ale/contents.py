"""All that comes with the game."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ..files.faults import Check
from ..screens.contents import Contents
from .files.checks import checks
from .game import Ale

if TYPE_CHECKING:
    from ..screens.question import Topic
    from .screens.view import AleView


class AleContents(Contents):
    game = Ale()

    def view(self) -> type["AleView"]:
        from .screens.view import AleView

        return AleView

    def topics(self) -> dict[str, "Topic"]:
        from .practice import cargo

        return {"cargo": cargo.TOPIC}

    def checks(self, folder: Path) -> Iterable[Check]:
        return checks(folder)


CONTENTS = AleContents()
