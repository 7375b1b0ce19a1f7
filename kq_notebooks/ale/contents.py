"""All that comes with the game."""

from typing import TYPE_CHECKING

from ..screens.contents import Contents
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


CONTENTS = AleContents()
