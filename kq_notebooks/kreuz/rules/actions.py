"""Everything that can happen in a game besides a move, and the text of all actions."""

import re
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from ...core.game import not_an_action
from .movement import Move


@dataclass(frozen=True)
class Deal:
    card: str

    def __str__(self) -> str:
        return f"duty {self.card}"


@dataclass(frozen=True)
class Roll:
    number: int
    colour: str | None = None
    """None in the rolls that decide who starts."""

    def __str__(self) -> str:
        return f"roll {self.number} {self.colour or ''}".strip()


@dataclass(frozen=True)
class Draw:
    card: int
    """Its number among the board's event cards, from 1."""
    by_hand: bool = False
    """Fetched out of its order in the pile, as a teacher may do."""

    def __str__(self) -> str:
        return f"event {self.card} by hand" if self.by_hand else f"event {self.card}"


class Plain(Enum):
    PASS = "pass"
    TRADE = "trade"

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"<{self}>"


Action = Deal | Roll | Draw | Plain | Move


class ParsedMove(NamedTuple):
    """A move as somebody wrote it, not yet checked."""

    kind: str
    multiplier: int
    end: str
    stops_left: int | None


def read_action(given: object) -> Action | ParsedMove:
    if isinstance(given, Action):
        return given
    text = " ".join(given.split()) if isinstance(given, str) else ""

    def written(pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, text, re.IGNORECASE)

    if text.lower() in ("pass", "trade"):
        return Plain(text.lower())
    if found := written(r"duty (.+)"):
        return Deal(found[1])
    if found := written(r"roll (\d{1,9})(?: (\w+))?"):
        return Roll(int(found[1]), found[2] and found[2].lower())
    if found := written(r"event (\d{1,9})( by hand)?"):
        return Draw(int(found[1]), bool(found[2]))
    if found := written(r"(\w+) [x×](\d{1,9}) to (.+?)(?:, (\d{1,9}) stops? left)?"):
        return ParsedMove(found[1], int(found[2]), found[3], int(found[4]) if found[4] else None)
    raise not_an_action(given, "express x2 to Augsburg>München:3")
