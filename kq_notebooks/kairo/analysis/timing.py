"""Whether to build or to wait: the chances of the tracks to come, and the best moment to stop waiting.

The race to build first is solved by backward induction from the last card that can matter.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import comb, inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.checks import instance, is_number, sequence, shown, whole_number
from ...core.errors import BadArgument
from ...core.text import Text
from ..rules.actions import Build, Pass
from ..rules.cards import CARDS_TO_WIN, MOST_TRACKS, TRACK_PRICE, Card
from ..rules.state import Phase, State

Tally = tuple[int, ...]
"""The numbers of cards with 0, 1, 2 and 3 tracks."""
MOST_WORTH = 10_000
_LEVEL = 1e-9
"""Values this close are equal, and then the player builds."""
_VALUE, _BUILDER = range(2)
Outlook = NDArray[np.float64]
"""Two rows, with a column for each seat: the pounds that it expects, and its chance to be the builder."""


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


@dataclass(frozen=True, repr=False)
class Timing:
    """The answer for the player who is to build or pass. Values are pounds gained on the others."""

    action: Build | Pass
    """The verdict, ready for ``match.play``."""
    price: int
    """What building costs now, after bonus tracks."""
    threshold: float
    """The highest price worth paying now. Infinite if the build is forced, or wins the game."""
    building: float | None
    """The value of building; None if the player cannot afford it."""
    passing: float | None
    """The value of passing; None if the player must build."""
    builders: tuple[float, ...]
    """Each seat's chance to be the next builder, if the player passes where that is allowed."""

    @property
    def verdict(self) -> Text:
        if self.building is None:
            return Text("kairo.timing.too_dear", price=self.price)
        if self.passing is None:
            return Text("kairo.timing.forced", price=self.price)
        if self.threshold == inf:
            return Text("kairo.timing.wins", price=self.price)
        key = "kairo.timing.wait" if self.action == Pass() else "kairo.timing.build"
        return Text(key, price=self.price, threshold=self.threshold)

    def __repr__(self) -> str:
        return f"<{self.verdict}>"


def build_or_wait(state: State, worth: float | Sequence[float]) -> Timing:
    """Whether to build now, or to wait until more tracks have been turned up.

    The builder gains ``worth`` less the price, and the others lose as much in equal shares.
    Given that, the answer is exact for players who all choose best.

    Args:
        state: A position in which a player is to build or pass.
        worth: What building first is worth, from £0 to £10,000: one sum, or one for each seat.

    Returns:
        The ``action`` to play, the ``price``, the ``threshold`` up to which it is worth paying, the values of
        ``building`` and of ``passing``, and each seat's chance to be the next of the ``builders``.

    Raises:
        KqError: Nobody is to build or pass, or ``worth`` cannot be used.

    >>> from kq_notebooks.kairo.lessons import building_position
    >>> state = building_position(["desert 1 5", "desert 1 6"], turned_up="river 3 7, savanna 1 1")
    >>> kairo.build_or_wait(state, worth=20)
    <Wait: the price of £30 is above the threshold of £25.50.>
    """
    if instance(state, State, "state").phase is not Phase.BUILD:
        raise BadArgument(Text("kairo.timing.bad.phase"))
    race, seat = _Race(state, _worths(worth, len(state.players))), state.seat
    build, price = Build(state.useful_bonus(seat)), race.price(seat, 0)
    building = race.worths[seat] - price
    if state.must_build:
        return Timing(build, price, inf, building, None, tuple(race.built(seat, 0)[_BUILDER].tolist()))
    values, builders = race.after_passing().tolist()
    threshold = inf if race.wins(seat) else race.worths[seat] - values[seat]
    affordable = state.can_afford(seat)
    action = build if affordable and price <= threshold + _LEVEL else Pass()
    return Timing(action, price, threshold, building if affordable else None, values[seat], tuple(builders))


def _worths(given: object, seats: int) -> tuple[float, ...]:
    worths: tuple[Any, ...] = sequence(given, "worth") if isinstance(given, Iterable) else (given,) * seats
    if len(worths) != seats or not all(is_number(worth) and 0 <= worth <= MOST_WORTH for worth in worths):
        raise BadArgument(Text("kairo.timing.bad.worth", most=MOST_WORTH, n=seats, given=shown(given)))
    return tuple(map(float, worths))


class _Layer(NamedTuple):
    """All positions after the same number of further cards. A card's kind is its number of tracks."""

    tracks: NDArray[np.int_]
    """By position: the tracks on those cards."""
    chances: NDArray[np.float64]
    """By position and kind: the chance of the next card."""
    places: NDArray[np.int_]
    """By position and kind: the position in the next layer that it leads to."""


class _Race:
    """A position is the tally of the cards turned up from now on. Their number says whose turn it is."""

    def __init__(self, state: State, worths: tuple[float, ...]) -> None:
        self.worths, self._state, self._seats = worths, state, len(worths)
        self._short = [state.missing(seat) - player.bonus_tracks for seat, player in enumerate(state.players)]
        self._pile, self._all = tally(state.pile), tally(state.pile + state.discards)

    def price(self, seat: int, tracks: int) -> int:
        """The seat's price once so many more tracks are turned up."""
        return TRACK_PRICE * max(0, self._short[seat] - tracks)

    def wins(self, seat: int) -> bool:
        return len(self._state.players[seat].built) + 1 == CARDS_TO_WIN

    def built(self, seat: int, tracks: int) -> Outlook:
        gain, outlook = self.worths[seat] - self.price(seat, tracks), np.zeros((2, self._seats))
        outlook[_VALUE] = -gain / (self._seats - 1)
        outlook[:, seat] = gain, 1
        return outlook

    def after_passing(self) -> Outlook:
        """Works back from the last layer. ``outlooks``, ``passing`` and ``building`` are by position."""
        layers, free = self._layers(), max(0, *self._short)
        builds = np.array([[self.built(seat, n) for n in range(free + 1)] for seat in range(self._seats)])
        outlooks = np.zeros((1, 2, self._seats))
        for cards, (tracks, chances, places) in reversed(list(enumerate(layers))):
            seat = (self._state.seat + cards) % self._seats
            if cards == sum(self._all):
                passing = self._with_nothing_left(seat)[None]
            else:
                passing = np.einsum("pc,pcrs->prs", chances, outlooks[places])
            building = builds[seat, np.minimum(tracks, free)]
            better = building[:, _VALUE, seat] >= passing[:, _VALUE, seat] - _LEVEL
            affordable = TRACK_PRICE * (self._short[seat] - tracks) <= self._state.players[seat].cash
            stops = (tracks >= free) | (affordable & (better | self.wins(seat)))
            outlooks = np.where(stops[:, None, None], building, passing)
        return np.asarray(passing[0])

    def _layers(self) -> list[_Layer]:
        """The layers for 0, 1, 2, … more cards. They end where building is free for all, as nobody waits."""
        layers: list[_Layer] = []
        free = max(self._short)
        positions: dict[Tally, int] = {tally(()): 0}
        while positions:
            cards = len(layers)
            source = self._pile if cards < sum(self._pile) else self._all
            tracks = [tracks_on(position) for position in positions]
            chances = np.zeros((len(positions), MOST_TRACKS + 1))
            places = np.zeros(chances.shape, int)
            following: dict[Tally, int] = {}
            for place, position in enumerate(positions):
                if cards and tracks[place] >= free:
                    continue
                for kind, (held, drawn) in enumerate(zip(source, position, strict=True)):
                    if held > drawn:
                        after = (*position[:kind], drawn + 1, *position[kind + 1 :])
                        chances[place, kind] = (held - drawn) / (sum(source) - cards)
                        places[place, kind] = following.setdefault(after, len(following))
            layers.append(_Layer(np.array(tracks), chances, places))
            positions = following
        return layers

    def _with_nothing_left(self, passer: int) -> Outlook:
        """The next player who can pay must build. If there is none, nobody gains anything."""
        tracks = tracks_on(self._all)
        for step in range(1, self._seats + 1):
            seat = (passer + step) % self._seats
            if self.price(seat, tracks) <= self._state.players[seat].cash:
                return self.built(seat, tracks)
        return np.zeros((2, self._seats))
