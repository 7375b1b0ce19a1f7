"""The landscape cards, the game's fixed numbers and its house rule."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ...core.house_rules import check_rules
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
        """To build over it: from 6 for the savanna to 10 for a river."""
        return _TRACKS_NEEDED[self]

    @property
    def word(self) -> Text:
        return Text(f"kairo.terrain.{self}")


_TRACKS_NEEDED = dict(zip(Terrain, range(6, 11), strict=True))


class Card(NamedTuple):
    """A landscape, with the ``tracks`` that it shows and the ``pounds`` that building over it pays."""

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
    """The house rule of Vom Kap bis Kairo, for ``rules=`` in ``kq.play`` and ``kq.Match``.

    Args:
        bonus_on_any_build: A player with a river directly ahead earns a bonus track whenever another player
            builds. In the rulebook's game, which is the default, they earn it only when that is a river too.

    Raises:
        KqError: The value is neither True nor False.

    >>> kq.Match("kairo", rules=kairo.Rules(bonus_on_any_build=True)).state.rules
    Rules(bonus_on_any_build=True)
    """

    bonus_on_any_build: bool = False

    def __post_init__(self) -> None:
        check_rules(self)
