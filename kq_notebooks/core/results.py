"""The result of a tournament: its games as columns, and the shares and intervals that follow from them."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from .checks import language, one_of, whole_number
from .game import Played
from .match import Match
from .pictured import Pictured
from .text import Text

_Z = NormalDist().inv_cdf(0.975)


class Forfeit(NamedTuple):
    entrant: int
    words: dict[str, str]
    """By language. What a bot returned or raised may be unable to travel between processes."""


class Share(NamedTuple):
    """How often somebody won, with the 95% interval of that rate."""

    rate: float
    low: float
    high: float
    games: int

    @classmethod
    def of(cls, wins: float, games: int) -> "Share":
        return cls(wins / games, *wilson(wins, games), games)

    def __str__(self) -> str:
        return f"{self.rate:.1%} ({self.low:.1%} to {self.high:.1%})"


def wilson(wins: float, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of a share."""
    wins = min(wins, games)  # the parts of shared wins can add up to a hair more
    middle, scale = wins + _Z**2 / 2, games + _Z**2
    reach = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max((middle - reach) / scale, 0), min((middle + reach) / scale, 1)


def seating(numbers: Iterable[int], seats: int) -> np.ndarray:
    """The entrant in each seat of these games. All move on by one seat after each game."""
    return (np.fromiter(numbers, np.int32)[:, None] + np.arange(seats, dtype=np.int32)) % seats


class Result(Pictured):
    """What ``kq.tournament`` returns. It draws itself. A shared win is split among the winners.

    Attributes:
        names: The entrants' names. ``wins``, ``win_rates`` and ``intervals`` are in the same order.
        games: How many were played.
        wins: How many each entrant has won.
        unfinished: The games that reached the turn limit. Nobody wins them.
    """

    def __init__(
        self,
        names: tuple[str, ...],
        played: Played,
        forfeits: Mapping[int, Forfeit],
        replay: Callable[[int], Match],
    ) -> None:
        self.names, self.games = names, len(played.turns)
        self._played, self._forfeits, self._replay = played, forfeits, replay
        self._entrants = seating(range(self.games), len(names))
        self.wins = tuple(math.fsum(played.won[self._entrants == n]) for n in range(len(names)))
        self._is_complete = played.won.sum(axis=1) > 0
        self.unfinished = self.games - int(self._is_complete.sum())
        self._is_complete[list(forfeits)] = False

    @property
    def columns(self) -> tuple[str, ...]:
        """The keys of the ``rows``."""
        return "game", "seat", "entrant", "won", "turns", *self._played.facts

    @property
    def win_rates(self) -> list[float]:
        return [wins / self.games for wins in self.wins]

    @property
    def intervals(self) -> list[tuple[float, float]]:
        """The 95% interval of each win rate."""
        return [wilson(wins, self.games) for wins in self.wins]

    @property
    def wins_by_seat(self) -> tuple[float, ...]:
        """The wins of each seat, in the games that were played to their end."""
        return tuple(map(math.fsum, self._played.won[self._is_complete].T))

    @cached_property
    def lengths(self) -> tuple[int, ...]:
        """The turns of each game that was played to its end."""
        return tuple(self._played.turns[self._is_complete].tolist())

    @property
    def forfeits(self) -> tuple[str, ...]:
        """A message for each game that a bot lost by a fault. The others share that win."""
        return tuple(each.words["en"] for each in self._forfeits.values())

    def faults(self, lang: str = "en") -> dict[str, str]:
        """For each faulty entrant's name, how many games it forfeited, and why the first.

        Args:
            lang: ``"en"`` or ``"de"``.

        Raises:
            KqError: There is no such language.

        >>> kq.tournament("kairo", [lambda state, rng: 1 / 0, "bot:greedy"], games=2, progress=False).faults()
        {'<lambda>': 'Games forfeited: 2. Game 1: <lambda> failed with ZeroDivisionError: division by zero'}
        """
        lang, found = language(lang), {}
        for entrant, name in enumerate(self.names):
            if own := [each.words[lang] for each in self._forfeits.values() if each.entrant == entrant]:
                found[name] = Text("core.tournament.forfeits", n=len(own), first=own[0]).say(lang)
        return found

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each game and seat, for ``pandas.DataFrame`` or ``csv.DictWriter``.

        Returns:
            Each has the ``"game"`` and the ``"seat"``, both from 0, the ``"entrant"``, what it ``"won"``
            (1, 0 or its part of a shared win) and the game's ``"turns"``. Kreuz und Quer adds the ``"duty"``
            card and the ``"order"`` of play, which is 0 for the starter; Kairo the ``"cash"`` left and the
            cards ``"built"``; Heaven & Ale the ``"score"``.

        >>> options = {"duties": [5, 3], "tail_lamp": 0}
        >>> kq.tournament("kreuz", ["bot:greedy"] * 2, games=2, progress=False, **options).rows()[0]
        {'game': 0, 'seat': 0, 'entrant': 'Greedy bot 1', 'won': ..., 'turns': ..., 'duty': '5', 'order': 0}
        """
        columns = self._columns()
        cells = (column.ravel().tolist() for column in columns.values())
        return [dict(zip(columns, row, strict=True)) for row in zip(*cells, strict=True)]

    def shares(self, by: str = "entrant") -> dict[Any, Share]:
        """The win rate for each value in one column of the ``rows``, without making those rows.

        Args:
            by: A column, such as ``"entrant"``, ``"seat"``, ``"order"`` or ``"duty"``. By any other than the
                entrant, only the games that were played to their end count.

        Returns:
            By value, its ``rate``, the ``low`` and ``high`` end of the 95% interval, and its ``games``.

        Raises:
            KqError: The rows have no such column.

        >>> result = kq.tournament("kairo", ["bot:greedy"] * 2, games=10, progress=False)
        >>> print(result.shares("seat")[0])
        ...% (...% to ...%)
        """
        if by == "entrant":
            return {
                name: Share.of(wins, self.games) for name, wins in zip(self.names, self.wins, strict=True)
            }
        columns = self._columns()
        by = one_of(by, columns, Text("core.what.column"))
        values, won = (columns[name][self._is_complete].ravel() for name in (by, "won"))
        games, wins = Counter(values.tolist()), Counter[Any]()
        for value, part in zip(values[won > 0].tolist(), won[won > 0].tolist(), strict=True):
            wins[value] += part
        return {value: Share.of(wins[value], games[value]) for value in sorted(games, key=_naturally)}

    def match(self, number: int) -> Match:
        """One of the games as a ``kq.Match``, which stands at its end. ``kq.play`` shows it at the table.

        Args:
            number: The game, from 0.

        Raises:
            KqError: There is no such game.

        >>> result = kq.tournament("kairo", ["bot:greedy", "bot:random"], games=10, progress=False)
        >>> result.match(7).state.turn == result.lengths[7]
        True
        """
        return self._replay(whole_number(number, "number", 0, self.games - 1))

    def _columns(self) -> dict[str, np.ndarray]:
        """Each has the shape (games, seats)."""
        won, turns, facts = self._played
        columns = {
            "game": np.arange(self.games)[:, None],
            "seat": np.arange(len(self.names)),
            "entrant": np.array(self.names, object)[self._entrants],
            "won": won,
            "turns": turns[:, None],
        }
        return {name: np.broadcast_to(column, won.shape) for name, column in (columns | facts).items()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and (self.forfeits, self.rows()) == (other.forfeits, other.rows())

    def __hash__(self) -> int:
        return hash((self.names, self.wins))

    def __repr__(self) -> str:
        width, turns = max(map(len, self.names)), self._played.turns[self._is_complete]
        lines: list[object] = [Text("core.tournament.games", n=self.games)]
        lines += [f"{name:{width}}  {share}" for name, share in self.shares().items()]
        if len(turns):
            shares = ", ".join(str(Share.of(wins, len(turns))) for wins in self.wins_by_seat)
            facts = {"mean": round(turns.mean()), "least": turns.min(), "most": turns.max()}
            lines.append(Text("core.tournament.seats", shares=shares, **facts))
        if self.unfinished:
            lines.append(Text("core.tournament.unfinished", n=self.unfinished))
        return "\n".join(map(str, [*lines, *self.faults().values()]))


def _naturally(value: object) -> tuple[float, str]:
    """A key by which card "2" comes before card "10"."""
    text = str(value)
    return float(text) if text.lstrip("-").replace(".", "", 1).isdecimal() else math.inf, text
