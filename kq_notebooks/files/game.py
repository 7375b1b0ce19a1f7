"""What a game must provide, so that its matches and positions can be kept in files."""

from abc import abstractmethod
from typing import Any

from ..core.checks import instance
from ..core.errors import BadFile
from ..core.game import Game, S
from ..core.text import Text
from .positions import Pairs, Position

Json = dict[str, Any]


class StoredGame(Game[S]):
    rules_version: int
    """Raised whenever an old history would replay differently."""

    @abstractmethod
    def record(self, start: S) -> Json:
        """The ``options`` and ``components`` of a saved game."""

    @abstractmethod
    def recorded_options(self, record: Json) -> dict[str, Any]:
        """The keywords with which ``start`` gives the opening state that a record describes."""

    def has_own_components(self, start: S, seats: int) -> bool:
        """Whether the game is played with a user's board or cards, and not with ours."""
        return bool(self.record(start)["components"] != self.record(self.start(seats))["components"])

    @abstractmethod
    def describe(self, state: S) -> tuple[Pairs, list[Pairs]] | None:
        """The lines about the table and about each player; None for a state in the middle of a turn."""

    @abstractmethod
    def placed(self, opening: S, position: Position) -> S:
        """The state that those lines describe, with the components and options of this opening."""


def entry(content: object, name: str, kind: type[Any]) -> Any:
    """A part of a saved game that must be there, and of this type."""
    if not isinstance(content, dict) or name not in content:
        raise BadFile(Text("core.save.lacks", name=name))
    return instance(content[name], kind, name)
