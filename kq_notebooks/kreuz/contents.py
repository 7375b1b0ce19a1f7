"""All that comes with the game."""

from typing import TYPE_CHECKING

from ..screens.contents import Contents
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


CONTENTS = KreuzContents()
