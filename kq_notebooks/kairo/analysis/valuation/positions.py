"""Many positions at once, as arrays, for looking ahead and for simulation."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ...rules.cards import CARDS_TO_WIN, MOST_BONUS_TRACKS, MOST_TRACKS, TRACK_PRICE, Card, Terrain
from ...rules.state import State

Array = NDArray[Any]
NEEDED, TRACKS, POUNDS = range(3)
RIVER = Terrain.RIVER.tracks_needed
_CARDS_IN_VIEW = 6
"""A pile shorter than this is made up from the discards when the tracks to come are judged."""


class Positions(NamedTuple):
    """Positions in which a card is about to be drawn. The arrays' axes are position, then seat if any."""

    cash: Array
    built: Array
    bonus_tracks: Array
    rows: Array
    """Further axes: place in the row, padded with zeros; and ``NEEDED``, ``TRACKS``, ``POUNDS``."""
    turned_up: Array
    """The tracks on the turned-up cards."""
    active: Array
    odds: Array
    """The chances of 0 to 3 tracks on a card to come."""
    mean_card: Array
    """The mean of the whole deck's cards."""
    house_rule: Array

    @classmethod
    def of(cls, state: State) -> Self:
        rows = np.zeros((len(state.players), CARDS_TO_WIN, 3), np.int8)
        for row, player in zip(rows, state.players, strict=True):
            row[: len(player.row)] = as_array(player.row)
        pile, discards = (
            np.bincount([card.tracks for card in cards], minlength=MOST_TRACKS + 1)
            for cards in (state.pile, state.discards)
        )
        fields = (
            [player.cash for player in state.players],
            [len(player.built) for player in state.players],
            [player.bonus_tracks for player in state.players],
            rows,
            sum(card.tracks for card in state.turned_up),
            state.active,
            odds(pile, discards),
            _mean_card(state.setup.cards),
            state.rules.bonus_on_any_build,
        )
        return cls(*(np.array([field]) for field in fields))

    @classmethod
    def joined(cls, *parts: Self) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @property
    def size(self) -> int:
        return len(self.cash)

    @property
    def seats(self) -> int:
        return int(self.cash.shape[1])

    @property
    def auction_due(self) -> Array:
        return np.asarray((self.rows[:, :, 0, NEEDED] == 0).any(1))

    @property
    def won(self) -> Array:
        return np.asarray(self.built == CARDS_TO_WIN)

    @property
    def missing(self) -> Array:
        """Tracks that each seat lacks, before any bonus tracks."""
        tracks = self.rows[..., TRACKS].sum(2) + self.turned_up[:, None]
        return np.asarray(np.maximum(0, self.rows[:, :, 0, NEEDED] - tracks))

    @property
    def can_afford(self) -> Array:
        return np.asarray(TRACK_PRICE * (self.missing - self.bonus_tracks) <= self.cash)

    def at(self, which: Array) -> Self:
        """Some of the positions, by a mask or by their numbers."""
        return type(self)(*(field[which] for field in self))

    def repeated(self, times: int) -> Self:
        return type(self)(*(field.repeat(times, 0) for field in self))

    def put(self, which: Array, others: Self) -> None:
        for field, other in zip(self, others, strict=True):
            field[which] = other

    def of_active(self, by_seat: Array) -> Array:
        return np.asarray(by_seat[np.arange(self.size), self.active])

    def paying(self, pounds: Array) -> Self:
        return self._replace(cash=self.cash - pounds)

    def dealt(self, cards: Array, first: Array) -> Self:
        """After an auction in which each seat got one of these cards, or zeros for none."""
        rows, held = self.rows.copy(), np.count_nonzero(self.rows[..., NEEDED], axis=2)
        # A row is full only after its last card, and then gets zeros, which may go anywhere.
        rows[np.arange(self.size)[:, None], np.arange(self.seats), held % CARDS_TO_WIN] += cards
        return self._replace(rows=rows, active=first)

    def passed(self) -> Self:
        return self._replace(active=(self.active + 1) % self.seats)

    def after_building(self) -> Self:
        """The active seat builds, and spends bonus tracks before cash. It must be able to pay."""
        builder = np.arange(self.size), self.active
        missing, row = self.missing[builder], self.rows[builder]
        spent = np.minimum(missing, self.bonus_tracks[builder])
        earning = (row[:, 0, NEEDED] == RIVER) | self.house_rule
        earned = earning[:, None] & (self.rows[:, :, 0, NEEDED] == RIVER)
        bonus_tracks = np.minimum(self.bonus_tracks + earned, MOST_BONUS_TRACKS)
        bonus_tracks[builder] = self.bonus_tracks[builder] - spent
        cash, built, rows = self.cash.copy(), self.built.copy(), self.rows.copy()
        cash[builder] += row[:, 0, POUNDS] - TRACK_PRICE * (missing - spent)
        built[builder] += 1
        row[:, 0] = 0
        rows[builder] = np.roll(row, -1, axis=1)
        cleared = np.zeros_like(self.turned_up)
        return self._replace(cash=cash, built=built, bonus_tracks=bonus_tracks, rows=rows, turned_up=cleared)


def as_array(cards: Iterable[Card]) -> Array:
    facts = [(card.terrain.tracks_needed, card.tracks, card.pounds) for card in cards]
    return np.array(facts, np.int8).reshape(-1, 3)


@lru_cache(maxsize=8)
def _mean_card(cards: tuple[Card, ...]) -> tuple[float, ...]:
    return tuple(as_array(cards).mean(0))


def odds(pile: Array, discards: Array) -> Array:
    """The chances of 0 to 3 tracks on the next few cards, from how many of each there are."""
    wanted = np.maximum(0, _CARDS_IN_VIEW - pile.sum(-1, keepdims=True))
    cards = pile + wanted * discards / np.maximum(1, discards.sum(-1, keepdims=True))
    cards[..., 0] += cards.sum(-1) == 0  # with no cards left, no tracks come
    return np.asarray(cards / cards.sum(-1, keepdims=True))


def read_only(array: Array) -> Array:
    """Protect an array that a cache keeps, since several threads share it."""
    array.setflags(write=False)
    return array
