"""All that comes with the game."""

from typing import TYPE_CHECKING

from ..screens.contents import Contents
from .game import Kairo

if TYPE_CHECKING:
    from ..screens.question import Topic
    from .screens.view import KairoView


class KairoContents(Contents):
    game = Kairo()

    def view(self) -> type["KairoView"]:
        from .screens.view import KairoView

        return KairoView

    def topics(self) -> dict[str, "Topic"]:
        from .practice import price

        return {"price": price.TOPIC}


CONTENTS = KairoContents()
