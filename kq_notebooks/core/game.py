"""What a game must provide, so that matches work for it."""

import random
from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, Generic, NamedTuple, Self, TypeVar

import numpy as np

from .checks import shown
from .coach import Analysis, Depth
from .errors import BadArgument, IllegalAction
from .pictured import Pictured
from .text import Text

A = TypeVar("A")
K = TypeVar("K")


@dataclass(frozen=True)
class Chance(Generic[A]):
    """A die or a draw: its outcomes with their probabilities."""

    kind: str
    outcomes: tuple[tuple[A, float], ...]

    @classmethod
    def even(cls, kind: str, outcomes: Sequence[A]) -> Self:
        return cls(kind, tuple((outcome, 1 / len(outcomes)) for outcome in outcomes))

    @cached_property
    def possible(self) -> dict[A, float]:
        return dict(self.outcomes)

    @cached_property
    def _bounds(self) -> list[float]:
        return list(accumulate(probability for _, probability in self.outcomes[:-1]))

    def pick(self, share: float) -> A:
        """The outcome that lies this far, from 0 to 1, through the probabilities."""
        return self.outcomes[bisect(self._bounds, share)][0]


class Latest(Generic[K, A]):
    """A cache of one result, keyed by the identity of the last argument.

    A state's moves are wanted several times running, but kept on every state they would fill the history.
    """

    def __init__(self, compute: Callable[[K], A]) -> None:
        self._compute = compute
        self._kept: tuple[K, A] | None = None

    def of(self, key: K) -> A:
        kept = self._kept
        if kept is None or kept[0] is not key:
            kept = self._kept = key, self._compute(key)
        return kept[1]


class State(Pictured, ABC, Generic[A]):
    """An immutable position, wholly public. Either chance or a player is due, or the game is over."""

    seat: int
    """Whose turn it is, from 0. While chance is due, this player rolls or draws."""
    turn: int
    """The turn's number, from 1; 0 during the set-up."""

    @property
    @abstractmethod
    def chance(self) -> Chance[A] | None:
        """The die or draw that is due, if any."""

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @property
    @abstractmethod
    def winners(self) -> tuple[int, ...]:
        """The winning seats; empty until somebody has won."""

    @property
    def is_sealed(self) -> bool:
        """Whether all players decide at once, in secret."""
        return False

    @property
    def to_move(self) -> int | None:
        """The seat whose decision is due; None for chance and after the end."""
        return None if self.is_over or self.chance else self.seat

    def legal_actions(self) -> list[A]:
        """What the player may do, or what chance may bring. Each prints as a text that ``parse`` reads.

        >>> print(kq.Match("ale", position="player: Anna\\nplayer: Ben").state.legal_actions()[0])
        go 1
        """
        if self.is_over:
            return []
        if chance := self.chance:
            return list(chance.possible)
        return self._decisions()

    def parse(self, action: A | str) -> A:
        """The legal action that this action or text stands for.

        Raises:
            IllegalAction: There is none. The message names the rule in the way.

        >>> kq.Match("ale", position="player: Anna\\nplayer: Ben").state.parse("Go 28")
        Go(position=28)
        """
        if self.is_over:
            raise IllegalAction(Text("core.game_over", given=action))
        return self._legal(action)

    def apply(self, action: A | str) -> Self:
        """The state after an action or its text. This state, and its match, stay as they are.

        Raises:
            IllegalAction: The rules do not allow the action.

        >>> state = kq.Match("ale", position="player: Anna\\nplayer: Ben").state
        >>> state.apply("sell money").players[0].ducats - state.players[0].ducats
        3
        """
        return self.apply_unchecked(self.parse(action))

    def asking(self, seat: int) -> Self:
        """In a sealed phase, return the equal state in which it is this seat's decision."""
        raise NotImplementedError

    def combined(self, actions: Sequence[A]) -> A:
        """In a sealed phase, join all seats' decisions into the one entry of the history."""
        raise NotImplementedError

    def separated(self, action: A) -> Sequence[A]:
        """Split a ``combined`` action into the seats' decisions."""
        raise NotImplementedError

    def is_secret(self, action: A) -> bool:
        """Whether this is one seat's decision, to be held back until all have decided."""
        return False

    def changed(self, **changes: object) -> Self:
        """A copy with these fields changed: ``dataclasses.replace``, at a quarter of its cost."""
        state = object.__new__(type(self))
        object.__setattr__(state, "__dict__", self.__dict__ | changes)
        return state

    @abstractmethod
    def apply_unchecked(self, action: A) -> Self:
        """``apply`` for the package's own searches, whose actions are known to be legal."""

    @abstractmethod
    def _decisions(self) -> list[A]:
        """The legal actions while a player is due."""

    @abstractmethod
    def _legal(self, action: object) -> A:
        """``parse`` while the game goes on."""


class Step(NamedTuple):
    """One entry of a history."""

    before: Any
    action: Any
    after: Any


class Played(NamedTuple):
    """Some games of a tournament, as columns."""

    won: np.ndarray
    """Each seat's part of the win; shape (games, seats)."""
    turns: np.ndarray
    """By game. ``Game.play_fast`` gives -1 for a game that it leaves to the engine."""
    facts: dict[str, np.ndarray]
    """What ``Game.facts`` gives, by name; shape (games, seats)."""


Bot = Callable[[Any, random.Random], Any]
S = TypeVar("S", bound=State[Any])


class Game(ABC, Generic[S]):
    """The rules of one game as a whole: its seats, its bots and how it starts."""

    name: str
    seats: range
    bots: Mapping[str, Bot]
    rules_class: Any = None
    """The dataclass of its house rules, if it has any. ``start`` then takes ``rules``."""
    start: Callable[..., S]
    """``start(seats, **options)``: the opening state. Its keywords are the game's options."""

    @property
    def title(self) -> Text:
        return Text(f"{self.name}.title")

    @abstractmethod
    def rematch(self, state: S) -> S:
        """The opening state of the game that follows one that has been won."""

    @abstractmethod
    def narrate(self, step: Step, names: Sequence[str]) -> Text:
        """What happened, in words."""

    def facts(self, first: S, last: S, seat: int) -> dict[str, object]:
        """The game's own columns in a tournament's row, from the states of the first turn and of the end."""
        return {}

    def is_fast(self, start: S, bots: Sequence[Bot]) -> bool:
        """Whether ``play_fast`` can play these bots from this state."""
        return False

    def play_fast(
        self, start: S, bots: Sequence[Bot], seeds: Sequence[int], seats: np.ndarray, max_turns: int
    ) -> Played:
        """The very games that matches with these seeds would be. ``seats`` has each game's bots by number."""
        raise NotImplementedError

    def analyse(self, state: S, depth: Depth) -> Analysis:
        """The coach's view of any position. Where all decide at once, the choices are ``state.seat``'s."""
        raise BadArgument(Text("core.coach.none", game=self.title))


def random_bot(state: State[A], rng: random.Random) -> A:
    """Any legal action, each as likely as the next."""
    return rng.choice(state.legal_actions())


def put(items: tuple[A, ...], place: int, item: A) -> tuple[A, ...]:
    """Return the tuple with one item replaced."""
    return (*items[:place], item, *items[place + 1 :])


def without(items: tuple[A, ...], item: A) -> tuple[A, ...]:
    """Return the tuple without the first occurrence of an item."""
    place = items.index(item)
    return items[:place] + items[place + 1 :]


def nameless(seats: int, lang: str = "en") -> list[str]:
    """Return "Player 1", "Player 2" and so on, for the picture of a state, which has no names."""
    return [Text("core.player", n=seat + 1).say(lang) for seat in range(seats)]


class WrittenAsFields:
    """A mixin for an action's dataclass, whose text is its name and then its fields, such as ``go 5``."""

    def __str__(self) -> str:
        parts = (part for each in vars(self).values() for part in (each if type(each) is tuple else [each]))
        return " ".join([type(self).__name__.lower(), *map(str, parts)])


def not_an_action(given: object, example: object) -> IllegalAction:
    return IllegalAction(Text("core.not_an_action", given=shown(given), example=example))
