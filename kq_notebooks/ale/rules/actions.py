"""Everything that can happen in a game, and its text."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from ...core.game import WrittenAsFields, not_an_action
from .pieces import MONKS, RESOURCES, Card, Kind, Piece, Spot, Storage, Tile


@dataclass(frozen=True)
class Deal(WrittenAsFields):
    tile: Tile


@dataclass(frozen=True)
class Roll(WrittenAsFields):
    value: int


@dataclass(frozen=True)
class Arrange(WrittenAsFields):
    """One player's storage tiles, in the order of the shed spots. It never enters a history alone."""

    tiles: tuple[Storage, ...]


@dataclass(frozen=True)
class Arranged:
    """Everybody's arrangement, by seat."""

    each: tuple[Arrange, ...]

    def __str__(self) -> str:
        return f"arranged {'; '.join(' '.join(own.tiles) for own in self.each)}"


@dataclass(frozen=True)
class Go(WrittenAsFields):
    position: int


@dataclass(frozen=True)
class Start:
    """Take a spot of the start area."""

    spot: Spot
    resource: Kind | None = None

    def __str__(self) -> str:
        return f"start {self.resource or self.spot}"


@dataclass(frozen=True)
class Plant:
    tile: Tile
    spot: int

    def __str__(self) -> str:
        return f"plant {self.tile} on {self.spot}"


@dataclass(frozen=True)
class Activate(WrittenAsFields):
    """A shed's reward."""

    spots: tuple[int, ...]


@dataclass(frozen=True)
class Disc:
    kind: Kind
    fertility: int = 0

    def __str__(self) -> str:
        return f"score fertility {self.fertility}" if self.kind is Kind.X else f"score {self.kind}"


@dataclass(frozen=True)
class Play:
    card: Card
    resource: Kind | None = None

    def __str__(self) -> str:
        return f"play {self.card} for {self.resource}" if self.resource else f"play {self.card}"


@dataclass(frozen=True)
class Sell(WrittenAsFields):
    card: Card


@dataclass(frozen=True)
class Take:
    piece: Piece
    paid: bool = False

    def __str__(self) -> str:
        return f"take {self.piece} paid" if self.paid else f"take {self.piece}"


@dataclass(frozen=True)
class Load(WrittenAsFields):
    kegs: int


@dataclass(frozen=True)
class Flip(WrittenAsFields):
    """Turn a storage tile into a storage place."""

    tile: Storage


@dataclass(frozen=True)
class Use:
    tile: Storage
    inn: int = 0
    """From 1, for a value tile."""

    def __str__(self) -> str:
        return f"use {self.tile} at inn {self.inn}" if self.inn else f"use {self.tile}"


class Plain(StrEnum):
    CLAIM = "claim"
    DRIVE = "drive"
    DONE = "done"


Action = (
    Deal
    | Roll
    | Arrange
    | Arranged
    | Go
    | Start
    | Plant
    | Activate
    | Disc
    | Play
    | Sell
    | Take
    | Load
    | Flip
    | Use
) | Plain


def _tile(text: str) -> Tile:
    return Tile(Kind(text)) if text in MONKS else Tile(Kind(text[:-2]), int(text[-1]))


def _arrange(text: str) -> Arrange:
    return Arrange(tuple(map(Storage, text.split())))


_RESOURCE, _STORAGE, _NUMBER = "|".join(RESOURCES), "|".join(Storage), r"\d{1,4}"
_TILE = f"{'|'.join(MONKS)}|(?:{_RESOURCE}) [1-5]"
_TILES = f"(?: (?:{_STORAGE}))+"
_GRAMMAR: dict[str, Callable[..., Action]] = {
    f"({'|'.join(Plain)})": Plain,
    f"go ({_NUMBER})": lambda position: Go(int(position)),
    f"deal ({_TILE})": lambda tile: Deal(_tile(tile)),
    f"roll ({_NUMBER})": lambda value: Roll(int(value)),
    f"plant ({_TILE}) on ({_NUMBER})": lambda tile, spot: Plant(_tile(tile), int(spot)),
    f"arrange({_TILES})": _arrange,
    f"arranged({_TILES}(?:;{_TILES})*)": lambda each: Arranged(tuple(map(_arrange, each.split(";")))),
    "start (first|brewmaster|money)": lambda spot: Start(Spot(spot)),
    f"start ({_RESOURCE})": lambda resource: Start(Spot.RESOURCE, Kind(resource)),
    f"activate((?: {_NUMBER})+)": lambda spots: Activate(tuple(sorted(map(int, spots.split())))),
    "score fertility ([1-5])": lambda fertility: Disc(Kind.X, int(fertility)),
    f"score ({'|'.join(RESOURCES + MONKS)})": lambda kind: Disc(Kind(kind)),
    f"play (colour|laggard) for ({_RESOURCE})": lambda card, resource: Play(Card(card), Kind(resource)),
    "play (barrels|money|brewmaster)": lambda card: Play(Card(card)),
    f"sell ({'|'.join(Card)})": lambda card: Sell(Card(card)),
    "take (keg|hay)( paid)?": lambda piece, paid: Take(Piece(piece), bool(paid)),
    f"load ({_NUMBER})": lambda kegs: Load(int(kegs)),
    f"flip ({_STORAGE})": lambda tile: Flip(Storage(tile)),
    f"use ({_STORAGE})(?: at inn ([1-9]))?": lambda tile, inn: Use(Storage(tile), int(inn or 0)),
}


def read_action(given: object) -> Action:
    text = " ".join(str(given).lower().split()) if isinstance(given, str | Action) else ""
    for pattern, make in _GRAMMAR.items():
        if found := re.fullmatch(pattern, text):
            return make(*found.groups())
    raise not_an_action(given, "go 5")
