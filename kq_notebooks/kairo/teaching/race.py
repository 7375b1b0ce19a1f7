"""The race to build first against a rival who plays best, and the positions from which it starts."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from ...core.checks import instance, sequence, whole_number
from ...core.errors import BadArgument
from ...core.players import player_colours
from ...core.text import Text
from ...files.positions import items
from ..analysis.timing import Timing, build_or_wait
from ..files.cards import load_cards
from ..files.positions import UnplacedCards
from ..rules.actions import Pass
from ..rules.cards import CARDS_TO_WIN, MOST_BONUS_TRACKS, SEATS, STARTING_CASH, Rules
from ..rules.state import Phase, Player, Setup, State

YOU, RIVAL = range(2)
_MOST_CASH = 10 * STARTING_CASH


class Turn(NamedTuple):
    """A card has been turned up, and a player decides."""

    state: State
    timing: Timing

    @property
    def builds(self) -> bool:
        """Whether best play builds."""
        return self.timing.action != Pass()

    @property
    def stake(self) -> float:
        """What the wrong choice costs on average; nothing where there is no choice."""
        building, passing = self.timing.building, self.timing.passing
        return 0 if building is None or passing is None else abs(building - passing)

    @property
    def gain(self) -> float:
        """What you gain if it comes to a build here."""
        assert self.timing.building is not None
        return self.timing.building if self.state.seat == YOU else -self.timing.building


@dataclass
class Race:
    turns: tuple[Turn, ...]
    """All that would come if you always passed. The first is yours, and in the last the rival builds."""
    at: int = 0
    over: bool = False

    @classmethod
    def dealt(cls, start: State, worth: float, rng: random.Random) -> Self:
        return cls(tuple(_turns(start, worth, rng)))

    @property
    def now(self) -> Turn:
        return self.turns[self.at]

    def build(self) -> None:
        self.over = True

    def wait(self) -> None:
        self.at = min(self.at + 2, len(self.turns) - 1)
        self.over = self.now.state.seat == RIVAL

    @property
    def best(self) -> Turn:
        """Where best play would have ended the race, with the same cards."""
        return next(turn for turn in self.turns if turn.builds)

    @property
    def slips(self) -> list[Turn]:
        """Your decisions so far that best play would not have made."""
        slips = [turn for turn in self.turns[: self.at : 2] if turn.builds]
        if self.over and not self.now.builds:
            slips.append(self.now)
        return [turn for turn in slips if round(turn.stake, 2)]


def _turns(start: State, worth: float, rng: random.Random) -> Iterator[Turn]:
    state = start.changed(phase=Phase.TURN_UP)
    while chance := state.chance:
        state = state.apply(chance.pick(rng.random()))
        turn = Turn(state, build_or_wait(state, worth))
        yield turn
        if turn.builds and state.seat == RIVAL:
            return
        state = state.apply(Pass())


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
    deck = UnplacedCards(tuple(sorted(cards)))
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
