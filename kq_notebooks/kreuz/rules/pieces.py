"""Trains, cards and house rules."""

from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from ...core.checks import fold, instance, one_of, sequence
from ...core.text import Text
from .network import Place

GWB_POINTS = 2
REVERSING_POINTS = 2


class Kind(StrEnum):
    EXPRESS = "express"
    EILZUG = "eilzug"
    FREIGHT = "freight"

    @cached_property
    def top_speed(self) -> int:
        return {"express": 3, "eilzug": 2, "freight": 1}[self]

    @property
    def word(self) -> Text:
        return Text(f"kreuz.train.{self}")

    @classmethod
    def named(cls, name: object) -> "Kind":
        german = {"expresszug": "express", "gueterzug": "freight"}
        return cls(one_of(german.get(fold(str(name)), name), list(cls), Text("kreuz.what.train")))


class Train(NamedTuple):
    """A train on its journey. Make one with ``board.train``."""

    kind: Kind
    at: Place
    stops: tuple[str, ...]
    """The stations still to pass, then the destination; empty once it has arrived."""

    def __str__(self) -> str:
        return f"{self.kind} at {self.at}" + (f", to {' > '.join(self.stops)}" if self.stops else ", arrived")

    def __repr__(self) -> str:
        return f"<Train: {self}>"


def listed(given: object, name: str) -> tuple[object, ...]:
    """Where trains are wanted, one alone will do."""
    return (given,) if isinstance(given, Train) else sequence(given, name)


class Duty(NamedTuple):
    """A duty card: its label, and its trains as they stand in their origins."""

    card: str
    trains: tuple[Train, ...]


class Effect(StrEnum):
    MISS = "miss"
    LOSE = "lose"
    GAIN = "gain"
    GWB = "gwb"


class Event(NamedTuple):
    effect: Effect
    points: int
    text_en: str
    text_de: str

    @property
    def change(self) -> int:
        """What the card adds to the roll."""
        return {Effect.GAIN: self.points, Effect.LOSE: -self.points}.get(self.effect, 0)

    @property
    def story(self) -> Text:
        return Text("kreuz.story", en=self.text_en or self.text_de, de=self.text_de or self.text_en)

    @property
    def order(self) -> Text:
        return Text(f"kreuz.effect.{self.effect}", n=self.points)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The house rules. Both are off in the rulebook's game."""

    lenient_braking: bool = False
    """Only squares that the train really enters can slow it."""
    must_move: bool = False
    """A player may pass only where no move is legal."""

    def __post_init__(self) -> None:
        for rule in fields(self):
            instance(getattr(self, rule.name), bool, rule.name)


def house_rules(given: object) -> Rules:
    return Rules() if given is None else instance(given, Rules, "rules")
