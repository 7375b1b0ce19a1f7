"""The landscape cards, the game's fixed numbers and its house rule."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ...core.checks import instance
from ...core.text import Text

STARTING_CASH = 100
TRACK_PRICE = 10
MOST_BONUS_TRACKS = 5
SEATS = range(2, 5)
CARDS_TO_WIN = 8
CARDS_A_PLAYER = 9
MOST_TRACKS = 3
MOST_POUNDS = 10


class Terrain(StrEnum):
    SAVANNA = "savanna"
    VILLAGE = "village"
    DESERT = "desert"
    MOUNTAINS = "mountains"
    RIVER = "river"

    @property
    def tracks_needed(self) -> int:
        return _TRACKS_NEEDED[self]

    @property
    def word(self) -> Text:
        return Text(f"kairo.terrain.{self}")


_TRACKS_NEEDED = dict(zip(Terrain, range(6, 11), strict=True))


class Card(NamedTuple):
    """Cards that show the same are the same."""

    terrain: Terrain
    tracks: int
    pounds: int

    @property
    def words(self) -> Text:
        tracks = Text("kairo.tracks", n=self.tracks)
        return Text("kairo.card", terrain=self.terrain.word, tracks=tracks, pounds=self.pounds)

    def __str__(self) -> str:
        return f"{self.terrain} {self.tracks} £{self.pounds}"

    def __repr__(self) -> str:
        return f"<{self}>"


@dataclass(frozen=True)
class Rules:
    """The house rule. It is off in the rulebook's game."""

    bonus_on_any_build: bool = False
    """A river ahead earns a bonus track after every build by another player, not only after a river."""

    def __post_init__(self) -> None:
        instance(self.bonus_on_any_build, bool, "bonus_on_any_build")
