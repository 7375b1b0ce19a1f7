"""Trains and cards."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from ...core.checks import fold, one_of, sequence
from ...core.text import Text
from .network import Place

GWB_POINTS = 2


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
    """A train on its journey. Make one with ``board.train``.

    Attributes:
        kind: ``"express"``, ``"eilzug"`` or ``"freight"``.
        at: Its place, which prints as ``München`` or ``Augsburg>München:3``.
        stops: The stations still to pass, then the destination; empty once it has arrived.
    """

    kind: Kind
    at: Place
    stops: tuple[str, ...]

    @property
    def itinerary(self) -> str:
        return " – ".join((str(self.at), *self.stops))

    def entering(self, place: Place) -> "Train":
        """The train at that place. If that is its next stop, the stop is made."""
        is_stop = self.stops[:1] == (place.station,)
        return Train(self.kind, place, self.stops[1:] if is_stop else self.stops)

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


class Deck(Sequence[Duty]):
    """Duty cards whose labels are known, but which take time to look at."""

    __slots__ = ()

    @property
    @abstractmethod
    def labels(self) -> list[str]: ...

    @abstractmethod
    def card(self, label: str) -> Duty: ...

    def __len__(self) -> int:
        return len(self.labels)

    def __iter__(self) -> Iterator[Duty]:
        return map(self.card, self.labels)

    def __getitem__(self, index: Any) -> Any:
        labels = self.labels[index]
        return tuple(map(self.card, labels)) if isinstance(index, slice) else self.card(labels)


def labels_of(cards: Sequence[Duty]) -> list[str]:
    return cards.labels if isinstance(cards, Deck) else [duty.card for duty in cards]


class Effect(StrEnum):
    MISS = "miss"
    LOSE = "lose"
    GAIN = "gain"
    GWB = "gwb"


class Event(NamedTuple):
    """An event card. Its ``effect`` is ``"miss"``, ``"gwb"``, or to ``"lose"`` or ``"gain"`` ``points``."""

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
