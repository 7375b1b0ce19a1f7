"""Positions of the building phase, written down in a line."""

from collections.abc import Iterable, Sequence

from ....core.checks import instance, sequence, whole_number
from ....core.errors import BadArgument
from ....core.players import player_colours
from ....core.text import Text
from ....files.positions import items
from ...files.cards import load_cards
from ...files.positions import Deck
from ...rules.cards import CARDS_TO_WIN, MOST_BONUS_TRACKS, SEATS, STARTING_CASH, Rules
from ...rules.state import Phase, Player, Setup, State

_MOST_CASH = 10 * STARTING_CASH


def building_position(
    rows: Sequence[str],
    turned_up: str = "",
    cash: int | Sequence[int] = STARTING_CASH,
    bonus_tracks: int | Sequence[int] = 0,
) -> State:
    """Write down a position in which seat 0 is to build or pass. Our other cards are in the pile.

    Args:
        rows: For each seat, its cards from the engine on, as terrain, tracks and reward.
        turned_up: The cards in the middle.
        cash: One sum for all, or one for each seat.
        bonus_tracks: One number for all, or one for each seat.

    Returns:
        A state, for ``kairo.build_or_wait`` and ``kairo.tracks_to_come``.

    Raises:
        KqError: There are not two to four rows, or a card is not among our 50.

    >>> from kq_notebooks.kairo.lessons import building_position
    >>> building_position(["desert 1 5, river 0 9", "desert 1 6"], turned_up="river 3 7").price(0)
    40
    """
    cards = load_cards()
    deck = Deck(tuple(sorted(cards)))
    hands = [tuple(map(deck.named, items(instance(text, str, "a row")))) for text in sequence(rows, "rows")]
    if len(hands) not in SEATS or not all(0 < len(hand) <= CARDS_TO_WIN for hand in hands):
        raise BadArgument(Text("kairo.waiting.bad.rows"))
    showing = tuple(map(deck.named, items(instance(turned_up, str, "turned_up"))))
    purses = _by_seat(cash, "cash", len(hands), _MOST_CASH)
    bonuses = _by_seat(bonus_tracks, "bonus_tracks", len(hands), MOST_BONUS_TRACKS)
    by_seat = zip(purses, hands, bonuses, strict=True)
    players = (Player(purse, row, bonus_tracks=bonus) for purse, row, bonus in by_seat)
    setup = Setup(cards, Rules(), player_colours(None, len(hands)))
    return State(setup, tuple(players), tuple(deck.left), turned_up=showing, phase=Phase.BUILD)


def _by_seat(given: object, name: str, seats: int, most: int) -> list[int]:
    numbers = sequence(given, name) if isinstance(given, Iterable) else (given,) * seats
    if len(numbers) != seats:
        raise BadArgument(Text("kairo.waiting.bad.by_seat", name=name, n=seats))
    return [whole_number(number, name, 0, most) for number in numbers]
