"""Everything that can happen in a game, and its text."""

import re
from dataclasses import dataclass

from ...core.checks import shown
from ...core.errors import IllegalAction
from ...core.game import WrittenAsFields, not_an_action
from ...core.text import Text
from .cards import Card, Terrain


@dataclass(frozen=True)
class Draw(WrittenAsFields):
    card: Card


@dataclass(frozen=True, order=True)
class Bid(WrittenAsFields):
    """One player's sealed bid. It never enters a history alone."""

    pounds: int


@dataclass(frozen=True)
class Bids(WrittenAsFields):
    """Everybody's bids, by seat."""

    pounds: tuple[int, ...]


@dataclass(frozen=True)
class Take(WrittenAsFields):
    card: Card


@dataclass(frozen=True)
class Build:
    bonus_tracks: int = 0

    def __str__(self) -> str:
        return f"build with {self.bonus_tracks} bonus" if self.bonus_tracks else "build"


@dataclass(frozen=True)
class Pass(WrittenAsFields):
    """The player does not build in this turn."""


Action = Draw | Bid | Bids | Take | Build | Pass


def read_action(given: object) -> Action:
    text = " ".join(str(given).lower().replace("£", "").split()) if isinstance(given, str | Action) else ""
    verb, _, rest = text.partition(" ")
    if text == "pass":
        return Pass()
    if found := re.fullmatch(r"build(?: with (\d{1,9}) bonus)?", text):
        return Build(int(found[1] or 0))
    if found := re.fullmatch(rf"(?:draw|take) ({'|'.join(Terrain)}) (\d) (\d\d?)", text):
        card = Card(Terrain(found[1]), int(found[2]), int(found[3]))
        return Draw(card) if verb == "draw" else Take(card)
    if verb == "bid":
        return Bid(_pounds(rest))
    if verb == "bids":
        return Bids(tuple(map(_pounds, rest.split())))
    if isinstance(given, int | float) and not isinstance(given, bool):
        raise IllegalAction(Text("kairo.illegal.bare_number", given=shown(given)))
    raise not_an_action(given, "bid 12")


def _pounds(text: str) -> int:
    """Read a bid's amount. The errors leave it out, since the whole table reads them."""
    if re.fullmatch(r"\d{1,30}", text):
        return int(text)
    if re.fullmatch(r"[-−–] ?[\d.,]+", text):
        raise IllegalAction(Text("kairo.illegal.negative"))
    fractional = re.fullmatch(r"\d*[.,/]\d+", text)
    raise IllegalAction(Text("kairo.illegal.fractional" if fractional else "kairo.illegal.no_number"))
