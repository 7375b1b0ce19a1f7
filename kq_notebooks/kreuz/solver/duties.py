"""The duty cards of a board: its printed ones, or else fair ones that are made up."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING, Any

from ...core.caching import cached
from ...core.checks import instance
from ...core.progress import progress_bar
from ...core.text import Text
from ...files import cache
from ..files.components import germanys_short_game, is_germany
from ..rules.board import Board
from ..rules.network import Place
from ..rules.pieces import Deck, Duty, Kind, Train
from .arrays import source_digest
from .sketches import Pattern

if TYPE_CHECKING:
    from .fairness import FairHands

FULL = (
    Pattern(Kind.EXPRESS, 2, 0.9, 56),
    Pattern(Kind.EILZUG, 1, 0.75, 46),
    Pattern(Kind.FREIGHT, 1, 0.55, 33),
)
SHORT = Pattern(Kind.EXPRESS, 1, 0.7, 26)
DECK, SHORT_DECK = 30, 12


def duty_cards(board: Board) -> tuple[Duty, ...]:
    """The duty cards that are dealt on a board.

    A board without a table of ``duties`` gets 30 that take equally long, the same each time. Making them up
    takes a few seconds, and they are then kept on disk.

    Args:
        board: From ``kreuz.load_board``.

    Returns:
        The cards, each with its label ``card`` and its ``trains``, which stand in their origins.

    Raises:
        KqError: That is no board.

    >>> kreuz.duty_cards(kreuz.load_board())[0].trains[0]
    <Train: express at München, to Fulda > Erfurt > Berlin>
    """
    deck, cards = instance(board, Board, "board").printed_duties or MadeUpDeck(board), []
    with progress_bar(len(deck), Text("kreuz.plan.making_duties"), shown=False) as advance_to:
        for duty in deck:
            cards.append(duty)
            advance_to(len(cards))
    return tuple(cards)


def full_deck(board: Board) -> Sequence[Duty]:
    """The cards for a game. What is slow about making some up is done now, and not when they are dealt."""
    if board.printed_duties:
        return board.printed_duties
    return MadeUpDeck(board).prepared()


def short_deck(board: Board, seats: int) -> Sequence[Duty]:
    """Cards for the ten-minute game: one express each. Journeys repeat only if there are fewer than seats."""
    if is_germany(board):
        return germanys_short_game(board)
    trains = short_journeys(board)
    return tuple(Duty(str(n + 1), (trains[n % len(trains)],)) for n in range(max(len(trains), seats)))


@cached(megabytes=1, size=lambda trains: 1000 * len(trains))
def short_journeys(board: Board) -> list[Train]:
    from .fairness import fair_journeys  # only now, since it loads numba

    return fair_journeys(board, SHORT, SHORT_DECK)


class MadeUpDeck(Deck):
    """One game's fair cards. It needs few of them, and so it can start before the others are made.

    ``drawn`` are those that have been looked at. A saved game holds them, and brings them along when it is
    opened. So it replays even if a later version should make up other cards.
    """

    __slots__ = ("_board", "_drawn")

    def __init__(self, board: Board, drawn: Iterable[Duty] = ()) -> None:
        self._board = Board("", board.sections, board.events)
        self._drawn = {duty.card: duty for duty in drawn}

    @property
    def labels(self) -> list[str]:
        return [str(n) for n in range(1, DECK + 1)]

    @property
    def drawn(self) -> tuple[Duty, ...]:
        return tuple(self._drawn[label] for label in self.labels if label in self._drawn)

    def card(self, label: str) -> Duty:
        if label not in self._drawn:
            self._drawn[label] = Duty(label, _maker(self._board).hand(label))
        return self._drawn[label]

    def prepared(self) -> "MadeUpDeck":
        """Ready to deal quickly. The first card, by which the others are measured, is drawn."""
        _maker(self._board).prepare()
        self.card("1")
        return self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, MadeUpDeck) or self._board != other._board:
            return False
        return all(self._drawn.get(duty.card, duty) == duty for duty in other.drawn)

    def __hash__(self) -> int:
        return hash(self._board)


class _CardMaker:
    """Makes each of a board's hands once, and keeps it on disk for other processes."""

    def __init__(self, board: Board) -> None:
        self._board, self._lock = board, Lock()
        # All that the cards depend on, this very program included. So a kept card is what would be made.
        inputs = source_digest(), board.sections, [event[:2] for event in board.events]
        self._file = cache.entry(cache.folder("duty_cards"), *inputs)
        self._hands: dict[str, Any] = json.loads(cache.read(self._file) or "{}")

    def prepare(self) -> None:
        with self._lock:
            if len(self._hands) < DECK:
                _fair_hands(self._board)

    def hand(self, label: str) -> tuple[Train, ...]:
        if label not in self._hands:
            self._make(label)
        return tuple(Train(Kind(kind), Place("", at), tuple(stops)) for kind, at, stops in self._hands[label])

    def _make(self, label: str) -> None:
        with self._lock:
            if label not in self._hands:  # another thread may have made it meanwhile
                trains = _fair_hands(self._board).hand(int(label) - 1)
                self._hands[label] = [(kind, at.ahead, stops) for kind, at, stops in trains]
                cache.write(self._file, json.dumps(self._hands).encode())


_maker = cached(megabytes=2, size=lambda maker: 50_000)(_CardMaker)


@lru_cache(maxsize=2)
def _fair_hands(board: Board) -> "FairHands":
    from .fairness import FairHands

    return FairHands(board, FULL)
