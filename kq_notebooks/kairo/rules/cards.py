"""The landscape cards, the game's fixed numbers and its house rule."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from ...core.checks import file_path, instance, sequence
from ...core.errors import BadArgument
from ...core.text import Text, catalogue
from ...files.disk import find_sheet, shipped
from ...files.sheets import Row, read_sheet, stored_sheet

STARTING_CASH = 100
TRACK_PRICE = 10
MOST_BONUS_TRACKS = 5
CARDS_TO_WIN = 8
CARDS_A_PLAYER = 9
MOST_TRACKS = 3
MOST_POUNDS = 10
MAX_CARDS = 500
COLUMNS = ("terrain", "tracks", "pounds")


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


def load_cards(path: str | os.PathLike[str] | None = None) -> tuple[Card, ...]:
    """Our 50 cards, or those in your own file, or in the ``cards.csv`` or ``.xlsx`` of your folder."""
    file = shipped("board_data") / "kairo" if path is None else file_path(path, "path")
    if os.path.isdir(file):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        file = find_sheet(file, "cards") or file / "cards.csv"
    return _cards(read_sheet(file, COLUMNS))


def as_cards(given: object) -> tuple[Card, ...]:
    """A ``cards`` argument: a file, a folder, rows of (terrain, tracks, pounds), or None for ours."""
    if given is None or isinstance(given, str | os.PathLike):
        return load_cards(given)
    rows = []
    for number, card in enumerate(sequence(given, "cards"), 1):
        cells = [str(cell) for cell in sequence(card, "a card")]
        rows.append(Row("cards", number, dict(zip(COLUMNS, cells, strict=False))))
        if len(cells) != len(COLUMNS):
            with rows[-1].blamed():
                raise BadArgument(Text("kairo.bad.card", n=len(cells)))
    return _cards(rows)


def from_sheet(table: list[object]) -> tuple[Card, ...]:
    return _cards(stored_sheet("cards", table))


def _cards(rows: Sequence[Row]) -> tuple[Card, ...]:
    if len(rows) > MAX_CARDS:
        raise BadArgument(Text("kairo.bad.many_cards", most=MAX_CARDS, n=len(rows)))
    cards = []
    for row in rows:
        with row.blamed():
            terrain = row.word("terrain", catalogue("kairo", "de")["terrain"], Text("kairo.what.terrain"))
            bare = replace(row, cells={"pounds": row.text("pounds").strip("£ ")})
            tracks, pounds = row.whole("tracks", 0, MOST_TRACKS), bare.whole("pounds", 1, MOST_POUNDS)
            cards.append(Card(Terrain(terrain), tracks, pounds))
    return tuple(cards)
