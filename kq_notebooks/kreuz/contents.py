"""All that comes with the game."""

from typing import TYPE_CHECKING

from ..screens.contents import Contents
from .game import Kreuz

if TYPE_CHECKING:
    from .screens.view import KreuzView


class KreuzContents(Contents):
    game = Kreuz()

    def view(self) -> type["KreuzView"]:
        from .screens.view import KreuzView

        return KreuzView


CONTENTS = KreuzContents()
