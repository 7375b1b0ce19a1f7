"""Heaven & Ale as the core sees it: its options, its saved form and its log."""

import os
from collections.abc import Iterable, Sequence

from ..core.checks import instance
from ..core.game import Game, Json, Step, random_bot
from ..core.players import player_colours
from ..core.positions import Pairs, Position
from ..core.saves import entry
from ..core.text import Text
from . import positions
from .board import Board
from .bots import greedy, strong
from .components import as_board, from_components, to_components
from .position import Setup
from .state import State
from .words import narrate


class Ale(Game[State]):
    name = "ale"
    rules_version = 1
    seats = range(2, 5)

    def __init__(self) -> None:
        self.bots = {"greedy": greedy, "strong": strong, "random": random_bot}

    def start(
        self,
        seats: int,
        /,
        *,
        expansion: bool = True,
        board: Board | str | os.PathLike[str] | None = None,
        colours: Iterable[str] | None = None,
    ) -> State:
        expansion = instance(expansion, bool, "expansion")
        return State.opening(Setup(as_board(board), expansion, player_colours(colours, seats)))

    def record(self, start: State) -> Json:
        board, expansion, colours = start.setup
        return {
            "options": {"expansion": expansion, "colours": colours},
            "components": to_components(board),
        }

    def restore(self, seats: int, record: Json) -> State:
        options = entry(record, "options", dict)
        return self.start(
            seats,
            expansion=entry(options, "expansion", bool),
            board=from_components(entry(record, "components", dict)),
            colours=entry(options, "colours", list),
        )

    def describe(self, state: State) -> tuple[Pairs, list[Pairs]] | None:
        return positions.describe(state)

    def placed(self, opening: State, position: Position) -> State:
        return positions.placed(opening, position)

    def rematch(self, state: State) -> State:
        return State.opening(state.setup)

    def narrate(self, step: Step, names: Sequence[str]) -> Text:
        return narrate(step, names)

    def png(self, state: State, names: Sequence[str], lang: str) -> bytes:
        from .drawing import state_png

        return state_png(state, names, lang)
