"""Heaven & Ale as the core sees it: its options, its saved form and its log."""

import os
from collections.abc import Iterable
from typing import Any

from ..core.checks import instance
from ..core.coach import Analysis, Depth
from ..core.game import random_bot
from ..core.players import player_colours
from ..files.game import Json, StoredGame, entry
from .analysis.coach import greedy, strong
from .files import positions
from .files.components import as_board, from_components, to_components
from .rules import words
from .rules.board import Board
from .rules.pieces import SEATS
from .rules.position import Setup
from .rules.state import State


class Ale(StoredGame[State]):
    name = "ale"
    rules_version = 1
    seats = SEATS
    describe = staticmethod(positions.describe)
    placed = staticmethod(positions.placed)
    narrate = staticmethod(words.narrate)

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

    def analyse(self, state: State, depth: Depth) -> Analysis:
        from .analysis.coach import analyse

        return analyse(state, depth)

    def facts(self, first: State, last: State, seat: int) -> dict[str, object]:
        return {"score": last.score(seat).total}

    def rematch(self, state: State) -> State:
        return State.opening(state.setup)
