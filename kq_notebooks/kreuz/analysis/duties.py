"""The duty cards of a board: its printed ones, or else fair ones that are made up."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import cycle
from pathlib import Path

from ...core.checks import instance
from ...core.errors import KqError
from ...core.progress import progress_bar
from ...core.text import Text
from ...files import kept
from ..files.components import germanys_short_game, is_germany
from ..rules.board import Board
from ..rules.pieces import Duty, Kind, Train
from .caching import computed_once
from .sketches import Pattern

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
    takes a second or two, and they are then kept on disk.

    Args:
        board: From ``kreuz.load_board``.

    Returns:
        The cards, each with its label ``card`` and its ``trains``, which stand in their origins.

    Raises:
        KqError: That is no board.

    >>> kreuz.duty_cards(kreuz.load_board())[0].trains[0]
    <Train: express at München, to Fulda > Erfurt > Berlin>
    """
    return instance(board, Board, "board").printed_duties or _kept_deck(board)


def short_duty_cards(board: Board, seats: int) -> tuple[Duty, ...]:
    """Cards for the ten-minute game: one express each. Journeys repeat only if there are fewer than seats."""
    if is_germany(board):
        return germanys_short_game(board)
    hands = [(train,) for train in short_journeys(board)]
    return _labelled(hands, max(len(hands), seats))


@computed_once
def short_journeys(board: Board) -> list[Train]:
    from .fairness import fair_journeys  # only now, since it loads numba

    return fair_journeys(board, SHORT, SHORT_DECK)


def fair_deck(board: Board, cards: int, model: Train | None = None) -> tuple[Duty, ...]:
    """The first card has the ``model`` journey. A board too small for so many cards repeats some."""
    from .fairness import fair_hands

    hands: list[tuple[Train, ...]] = []
    with progress_bar(cards, Text("kreuz.plan.making_duties"), shown=False) as advance_to:
        for hand in fair_hands(board, FULL, model, attempts=2 * cards):
            if hand not in hands:
                hands.append(hand)
                advance_to(len(hands))
            if len(hands) == cards:
                break
    return _labelled(hands, cards)


def _labelled(hands: Iterable[tuple[Train, ...]], cards: int) -> tuple[Duty, ...]:
    return tuple(Duty(str(n), hand) for n, hand in zip(range(1, cards + 1), cycle(hands)))


@computed_once
def _kept_deck(board: Board) -> tuple[Duty, ...]:
    """It is kept under all that it depends on, this very program included. So keeping it changes no game."""
    question = _program(), board.sections, [event[:2] for event in board.events]
    if hands := kept.answer(question):
        return _labelled((tuple(board.train(*train) for train in hand) for hand in hands), DECK)
    deck = fair_deck(board, DECK)
    kept.keep(question, [[(kind, at.ahead, stops) for kind, at, stops in trains] for _, trains in deck])
    return deck


@cache
def _program() -> list[str]:
    here = Path(__file__).parent
    files = sorted([*here.glob("*.py"), *here.parent.glob("rules/*.py")])
    return [file.read_text(encoding="utf-8") for file in files]
