"""A game's course in chances of winning, and how much of it was luck and how much were mistakes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from .checks import whole_number
from .coach import Analysis, Depth, percent
from .game import Game
from .history import Node
from .pictured import Pictured
from .progress import progress_bar
from .text import Text

_SUSPECT = 0.5
"""A choice that a quick look finds worse by this share of its error is looked at thoroughly."""
_STROKE_OF_LUCK = 0.1
_STROKES_KEPT = 3
_MOST_MOMENTS = 120


class Moment(NamedTuple):
    """A point on the chart of a game."""

    ply: int
    turn: int
    chances: tuple[float, ...]
    errors: tuple[float, ...]

    @classmethod
    def of(cls, ply: int, found: Analysis) -> "Moment":
        return cls(ply, found.state.turn, found.chances, found.errors)


class Mistake(NamedTuple):
    """A decision that the coach rates clearly worse than the best one."""

    ply: int
    """``match.seek(ply)`` goes to the position before it."""
    state: Any
    """As the player was asked in it."""
    played: Any
    best: Any
    cost: float
    """The chance of winning that it gave away."""
    error: float

    def __repr__(self) -> str:
        cost = percent(self.cost, self.error)
        return f"<Mistake: turn {self.state.turn}, {self.played} instead of {self.best}, costs {cost}>"


class Account(NamedTuple):
    """One player's game, in chances of winning: ``start - lost + luck == end``."""

    start: float
    end: float
    mistakes: tuple[Mistake, ...]
    """The costliest first."""
    strokes: tuple[int, ...]
    """The plies at which luck had just raised the chance most."""
    stood_in: int
    """How many of the player's decisions a bot made for them. What those cost counts as luck."""

    @property
    def lost(self) -> float:
        return sum((mistake.cost for mistake in self.mistakes), 0.0)

    @property
    def luck(self) -> float:
        """What the dice, the cards and the rivals' choices brought."""
        return self.end - self.start + self.lost

    def __repr__(self) -> str:
        return f"<Account: luck {self.luck:+z.0%}, lost {self.lost:.0%}, mistakes {len(self.mistakes)}>"


@dataclass(frozen=True, repr=False)
class Review(Pictured):
    """An ``Account`` for each seat: ``review[0].luck`` is ``review.luck[0]``."""

    names: tuple[str, ...]
    moments: tuple[Moment, ...]
    accounts: tuple[Account, ...]

    @property
    def luck(self) -> tuple[float, ...]:
        return tuple(account.luck for account in self)

    @property
    def lost(self) -> tuple[float, ...]:
        return tuple(account.lost for account in self)

    @property
    def mistakes(self) -> tuple[tuple[Mistake, ...], ...]:
        return tuple(account.mistakes for account in self)

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each point of the chart and each seat, for ``pandas.DataFrame`` or ``csv.DictWriter``.

        The points are the start, every decision and the end, in the order of play.

        Returns:
            Each has the ``"ply"`` to ``seek``, the ``"turn"``, the ``"seat"``, from 0, its ``"player"``, and
            their ``"chance"`` of winning with its ``"error"``. ``"lucky"`` marks one of their greatest
            strokes of luck. If they then made a ``"mistake"``, it has what they ``"played"``, the ``"best"``
            action, the ``"cost"`` and the ``"cost_error"``; otherwise these four are None.

        >>> match = kq.Match("kairo", ["Anna", "Ben"], seed=1)
        >>> match.run()
        'person'
        >>> match.play("bids 0 80")
        >>> rows = kq.review(match, progress=False).rows()
        >>> [(row["turn"], row["player"], row["played"]) for row in rows if row["mistake"]]
        [(1, 'Ben', 'bid 80')]
        """
        return [self._row(moment, seat) for moment in self.moments for seat in range(len(self))]

    def _row(self, moment: Moment, seat: int) -> dict[str, Any]:
        mistake = next((each for each in self[seat].mistakes if each.ply == moment.ply), None)
        return {
            "ply": moment.ply,
            "turn": moment.turn,
            "seat": seat,
            "player": self.names[seat],
            "chance": float(moment.chances[seat]),
            "error": float(moment.errors[seat]),
            "lucky": moment.ply in self[seat].strokes,
            "mistake": mistake is not None,
            "played": str(mistake.played) if mistake else None,
            "best": str(mistake.best) if mistake else None,
            "cost": float(mistake.cost) if mistake else None,
            "cost_error": float(mistake.error) if mistake else None,
        }

    def __getitem__(self, seat: int) -> Account:
        return self.accounts[whole_number(seat, "seat", -len(self), len(self) - 1)]

    def __iter__(self) -> Iterator[Account]:
        return iter(self.accounts)

    def __len__(self) -> int:
        return len(self.accounts)

    def __repr__(self) -> str:
        each = (
            f"{name} luck {account.luck:+z.0%}, lost {account.lost:.0%}"
            for name, account in zip(self.names, self, strict=True)
        )
        return f"<Review: {'; '.join(each)}>"


def analysed(game: Game[Any], state: Any, depth: Depth) -> Analysis:
    """``game.analyse``, remembered, so that hint, chart and review share their work."""
    return _analysed(game, state, state.seat, depth)


@lru_cache(maxsize=1500)
def _analysed(game: Game[Any], state: Any, seat: int, depth: Depth) -> Analysis:
    """``seat`` is part of the cache key, because sealed states are equal whichever seat is asked."""
    return game.analyse(state, depth)


def course(game: Game[Any], states: Sequence[Any]) -> tuple[Moment, ...]:
    """The chances at each turn's first decision and in the last state. A long game skips turns."""
    deciding = (ply for ply, state in enumerate(states[:-1]) if state.to_move is not None)
    plies = [next(same) for _, same in groupby(deciding, lambda ply: states[ply].turn)]
    while len(plies) > _MOST_MOMENTS:
        plies = plies[::2]
    moments = []
    with progress_bar(len(plies) + 1, Text("core.coach.reviewing"), shown=False) as done:
        for ply in (*plies, len(states) - 1):
            moments.append(Moment.of(ply, analysed(game, states[ply], Depth.QUICK)))
            done(len(moments))
    return tuple(moments)


def times(moments: Sequence[Moment]) -> list[float]:
    """The x positions of the moments on a scale of turns. Those of one turn share it evenly."""
    turns = (list(same) for _, same in groupby(moments, lambda moment: moment.turn))
    return [moment.turn + n / len(same) for same in turns for n, moment in enumerate(same)]


def review(game: Game[Any], names: Sequence[str], line: Sequence[Node], progress: bool = False) -> Review:
    """Review a line of positions, from the start of a game to its first win at the latest."""
    last = next((ply for ply, node in enumerate(line) if node.state.winners), len(line) - 1)
    moments: dict[int, Moment] = {}
    mistakes: list[Mistake] = []
    with progress_bar(last + 1, Text("core.coach.reviewing"), progress) as done:
        for ply, node in enumerate(line[: last + 1]):
            if ply in (0, last) or node.state.to_move is not None:
                moments[ply] = Moment.of(ply, analysed(game, node.state, Depth.QUICK))
            for state, action in _decisions(node, line[ply + 1]) if ply < last else ():
                if mistake := _mistake(game, ply, state, action):
                    mistakes.append(mistake)
                    moments[ply] = Moment.of(ply, analysed(game, state, Depth.THOROUGH))
            done(ply + 1)
    found = tuple(moments.values())
    accounts = (_account(seat, found, mistakes, line[: last + 1]) for seat in range(len(names)))
    return Review(tuple(names), found, tuple(accounts))


def _decisions(before: Node, after: Node) -> list[tuple[Any, Any]]:
    """Each player's own action, with the state in which they were asked: all that they could know."""
    state = before.state
    if state.is_sealed:
        made = [(state.asking(seat), action) for seat, action in enumerate(state.separated(after.action))]
    else:
        made = [] if state.to_move is None else [(state, after.action)]
    return [(asked, action) for asked, action in made if asked.seat not in after.stood_in]


def _mistake(game: Game[Any], ply: int, state: Any, action: Any) -> Mistake | None:
    for depth, errors in (Depth.QUICK, _SUSPECT), (Depth.THOROUGH, 1):
        found = analysed(game, state, depth)
        played = found.choice(action)
        if not played or not found.cost(played, errors):
            return None
    assert played
    return Mistake(ply, state, action, found.choices[0].action, played.gap, played.gap_error)


def _account(seat: int, moments: Sequence[Moment], mistakes: list[Mistake], line: Sequence[Node]) -> Account:
    own = sorted((each for each in mistakes if each.state.seat == seat), key=lambda each: -each.cost)
    erred = {mistake.ply for mistake in mistakes}
    gains = {
        after.ply: gain
        for before, after in pairwise(moments)
        if (gain := after.chances[seat] - before.chances[seat]) > max(_STROKE_OF_LUCK, before.errors[seat])
        and before.ply not in erred
    }
    strokes = sorted(gains, key=lambda ply: -gains[ply])[:_STROKES_KEPT]
    stood_in = sum(seat in node.stood_in for node in line)
    return Account(moments[0].chances[seat], moments[-1].chances[seat], tuple(own), tuple(strokes), stood_in)
