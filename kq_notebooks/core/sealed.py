"""Decisions that all seats make at once, held back until the last is in."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .players import Player


class Decision(NamedTuple):
    seat: int
    action: Any
    by_stand_in: bool = False


class Sealed:
    """They are in no state, no history and no saved file."""

    def __init__(self, players: Sequence[Player]) -> None:
        self._people = [seat for seat, player in enumerate(players) if not player.bot]
        self._bots = [seat for seat, player in enumerate(players) if player.bot]
        self.made: list[Decision] = []
        self.undone: list[Decision] = []

    @property
    def waiting(self) -> list[int]:
        """The seats that have yet to decide. People come first, so no bot's bid exists while they think."""
        decided = {decision.seat for decision in self.made}
        return [seat for seat in (*self._people, *self._bots) if seat not in decided]

    def add(self, decision: Decision) -> None:
        self.made.append(decision)
        self.undone = []

    def undo(self) -> None:
        """Take back a person's latest decision, and the bots' since."""
        self.undone.append(self.made.pop())
        while self.made and self._people and self.undone[-1].seat in self._bots:
            self.undone.append(self.made.pop())

    def redo(self) -> None:
        self.made.append(self.undone.pop())

    def clear(self) -> None:
        self.made, self.undone = [], []
