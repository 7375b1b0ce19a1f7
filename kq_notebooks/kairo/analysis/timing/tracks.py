"""Counting cards: the exact chances of the tracks that will be turned up."""

from collections.abc import Iterable
from math import comb

from ....core.checks import instance, whole_number
from ...rules.cards import MOST_TRACKS, Card
from ...rules.state import State

Tally = tuple[int, ...]
"""So many cards with 0, 1, 2 and 3 tracks."""


def tally(cards: Iterable[Card]) -> Tally:
    tracks = [card.tracks for card in cards]
    return tuple(map(tracks.count, range(MOST_TRACKS + 1)))


def tracks_on(cards: Tally) -> int:
    return sum(tracks * count for tracks, count in enumerate(cards))


def tracks_to_come(state: State, cards: int = 1) -> tuple[float, ...]:
    """Count the cards: the exact chances of the tracks that will be turned up, if nobody builds.

    Args:
        state: Any position, such as ``match.state``.
        cards: How many are turned up. They come from the pile, and then from the shuffled discards.

    Returns:
        The chances that those cards show 0, 1, 2, … tracks in all.

    Raises:
        KqError: The state is not Kairo's, or there are not so many cards.

    >>> kairo.tracks_to_come(kq.Match("kairo").state)
    (0.2, 0.34, 0.26, 0.2)
    """
    instance(state, State, "state")
    cards = whole_number(cards, "cards", 0, len(state.pile) + len(state.discards))
    if cards <= len(state.pile):
        certain, source, drawn = 0, state.pile, cards
    else:
        certain, source, drawn = tracks_on(tally(state.pile)), state.discards, cards - len(state.pile)
    chances = [0.0] * (MOST_TRACKS * cards + 1)
    for tracks, hands in enumerate(_hands(source, drawn)):
        chances[certain + tracks] = hands / comb(len(source), drawn)
    return tuple(chances)


def _hands(cards: Iterable[Card], size: int) -> list[int]:
    """How many hands of this size show 0, 1, 2, … tracks."""
    hands = [[0] * (MOST_TRACKS * held + 1) for held in range(size + 1)]
    hands[0][0] = 1
    for card in cards:
        for held in reversed(range(size)):
            for tracks, count in enumerate(hands[held]):
                hands[held + 1][tracks + card.tracks] += count
    return hands[size]
