"""Heaven & Ale as the core sees it: its options, its saved form and its log."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

from ..core.checks import instance
from ..core.game import Step, random_bot
from ..core.players import player_colours
from ..core.text import Text
from ..files.game import Json, StoredGame, entry
from ..files.positions import Pairs, Position
from .analysis.bots import greedy, strong
from .files import positions
from .files.components import as_board, from_components, to_components
from .rules.board import Board
from .rules.pieces import SEATS
from .rules.position import Setup
from .rules.state import State
from .rules.words import narrate


class Ale(StoredGame[State]):
    name = "ale"
    rules_version = 1
    seats = SEATS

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

    def recorded_options(self, record: Json) -> dict[str, Any]:
        options = entry(record, "options", dict)
        return {
            "expansion": entry(options, "expansion", bool),
            "board": from_components(entry(record, "components", dict)),
            "colours": entry(options, "colours", list),
        }

    def describe(self, state: State) -> tuple[Pairs, list[Pairs]] | None:
        return positions.describe(state)

    def placed(self, opening: State, position: Position) -> State:
        return positions.placed(opening, position)

    def rematch(self, state: State) -> State:
        return State.opening(state.setup)

    def narrate(self, step: Step, names: Sequence[str]) -> Text:
        return narrate(step, names)
