"""The rules: the auction, building, and the end."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple, Self

from ...core import game
from ...core.checks import whole_number
from ...core.errors import IllegalAction
from ...core.text import Text
from .actions import Action, Bid, Bids, Build, Draw, Pass, Take, read_action
from .cards import CARDS_TO_WIN, MOST_BONUS_TRACKS, STARTING_CASH, TRACK_PRICE, Card, Rules, Terrain

TIE_ROUNDS = 10
Cards = tuple[Card, ...]


class Phase(StrEnum):
    OFFER = "offer"
    BID = "bid"
    TIE = "tie"
    PICK = "pick"
    TURN_UP = "turn_up"
    BUILD = "build"
    OVER = "over"


_DUE = {Phase.BID: (Bid, Bids), Phase.PICK: (Take,), Phase.BUILD: (Build, Pass)}
_DRAWING = (Phase.OFFER, Phase.TIE, Phase.TURN_UP)


class Setup(NamedTuple):
    cards: Cards
    rules: Rules
    colours: tuple[str, ...]


class Player(NamedTuple):
    cash: int = STARTING_CASH
    row: Cards = ()
    """The unbuilt cards, beginning with the one directly ahead of the engine."""
    built: Cards = ()
    bonus_tracks: int = 0


class Rank(NamedTuple):
    """The seats at one place in the order of picking: one, or several that are still level."""

    seats: tuple[int, ...]
    rounds_drawn: int = 0


@dataclass(frozen=True, repr=False)
class State(game.State[Action]):
    setup: Setup
    players: tuple[Player, ...]
    pile: Cards
    """The cards not yet seen, sorted."""
    discards: Cards = ()
    offer: Cards = ()
    turned_up: Cards = ()
    auctions: tuple[tuple[int, ...], ...] = ()
    """The bids of each auction so far, by seat."""
    order: tuple[Rank, ...] = ()
    """The order of picking in the latest auction."""
    tie_cards: Cards = ()
    phase: Phase = Phase.OFFER
    turn: int = 1
    active: int = 0
    """Who draws, picks or builds."""
    nothing_came: bool = False
    """Pile and discards were empty when this turn began."""
    supposed_bids: tuple[int, ...] = field(default=(), compare=False)
    """For looking ahead with ``apply``. A match fills it with zeros, to say whose bid is wanted."""

    @classmethod
    def opening(cls, setup: Setup) -> Self:
        return cls(setup, (Player(),) * len(setup.colours), tuple(sorted(setup.cards)))

    @property
    def seat(self) -> int:  # type: ignore[override]
        return len(self.supposed_bids) if self.phase is Phase.BID else self.active

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.is_over:
            return ()
        standings = [(len(player.built), player.cash) for player in self.players]
        return tuple(seat for seat, standing in enumerate(standings) if standing == max(standings))

    @property
    def chance(self) -> game.Chance[Action] | None:
        return _draw_from(self.pile or self.discards) if self.phase in _DRAWING else None

    def missing(self, seat: int) -> int:
        """Tracks that this player lacks for the card ahead, before any bonus tracks."""
        row = self._player(seat).row
        tracks = sum(card.tracks for card in (*self.turned_up, *row))
        return max(0, row[0].terrain.tracks_needed - tracks) if row else 0

    def price(self, seat: int, bonus_tracks: int = 0) -> int:
        """Pounds that this player would pay to build now."""
        bonus_tracks = whole_number(bonus_tracks, "bonus_tracks", 0, MOST_BONUS_TRACKS)
        return TRACK_PRICE * max(0, self.missing(seat) - bonus_tracks)

    def can_afford(self, seat: int) -> bool:
        player = self._player(seat)
        return self.price(seat, player.bonus_tracks) <= player.cash

    def _player(self, seat: int) -> Player:
        return self.players[whole_number(seat, "seat", 0, len(self.players) - 1)]

    @property
    def must_build(self) -> bool:
        """Nothing could be turned up in this turn, and the player can pay."""
        return self.nothing_came and self.can_afford(self.seat)

    # What is allowed

    def _decisions(self) -> list[Action]:
        player = self.players[self.seat]
        if self.phase is Phase.BID:
            return [Bid(pounds) for pounds in range(player.cash + 1)]
        if self.phase is Phase.PICK:
            return [Take(card) for card in dict.fromkeys(self.offer)]
        missing = self.missing(self.seat)
        spendable = range(min(missing, player.bonus_tracks) + 1)
        builds = [Build(n) for n in spendable if TRACK_PRICE * (missing - n) <= player.cash]
        return [*builds] if self.must_build else [*builds, Pass()]

    def _legal(self, action: object) -> Action:
        read = read_action(action)
        if objection := self.objection(read):
            raise IllegalAction(objection)
        return read

    def objection(self, action: Action) -> Text | None:
        player = self.players[self.seat]
        if not isinstance(action, _DUE.get(self.phase, Draw)):
            return Text("kairo.illegal.not_now", due=Text(f"kairo.due.{self.phase}"))
        match action:
            case Draw(card) if card not in (self.pile or self.discards):
                return Text("kairo.illegal.not_in_pile", card=card.words)
            case Bid(pounds) if pounds > player.cash:
                return Text("kairo.illegal.unaffordable", cash=player.cash)
            case Bids(pounds) if len(pounds) != len(self.players):
                return Text("kairo.illegal.bid_count", n=len(self.players))
            case Bids(pounds):
                objections = (self.asking(seat).objection(Bid(bid)) for seat, bid in enumerate(pounds))
                return next(filter(None, objections), None)
            case Take(card) if card not in self.offer:
                return Text("kairo.illegal.not_offered", card=card.words)
            case Build(bonus) if bonus > player.bonus_tracks:
                return Text("kairo.illegal.few_bonus", n=player.bonus_tracks)
            case Build(bonus) if bonus > self.missing(self.seat):
                return Text("kairo.illegal.spare_bonus", n=self.missing(self.seat))
            case Build(bonus) if (price := self.price(self.seat, bonus)) > player.cash:
                return Text("kairo.illegal.too_dear", price=price, cash=player.cash)
            case Pass() if self.must_build:
                return Text("kairo.illegal.must_build")
        return None

    @property
    def is_sealed(self) -> bool:
        return self.phase is Phase.BID

    def is_secret(self, action: Action) -> bool:
        return isinstance(action, Bid)

    def asking(self, seat: int) -> Self:
        return self.changed(supposed_bids=(0,) * seat)

    def combined(self, actions: Sequence[Any]) -> Action:
        return Bids(tuple(bid.pounds for bid in actions))

    def separated(self, action: Action) -> Sequence[Action]:
        assert isinstance(action, Bids)
        return [Bid(pounds) for pounds in action.pounds]

    # What follows

    def apply_unchecked(self, action: Action) -> Self:
        match action:
            case Draw(card):
                return self._drawn(card)
            case Bid(pounds) if self.seat + 1 < len(self.players):
                return self.changed(supposed_bids=(*self.supposed_bids, pounds))
            case Bid(pounds):
                return self._paid((*self.supposed_bids, pounds))
            case Bids(pounds):
                return self._paid(pounds)
            case Take(card):
                return self._picked(card)
            case Build(bonus_tracks):
                return self._built(bonus_tracks)
        return self._turn_of((self.seat + 1) % len(self.players))

    def _drawn(self, card: Card) -> Self:
        pile, discards = (self.pile, self.discards) if self.pile else (self.discards, ())
        state = self.changed(pile=_without(pile, card), discards=discards)
        if self.phase is Phase.TURN_UP:
            return state.changed(turned_up=(*self.turned_up, card), phase=Phase.BUILD)
        if self.phase is Phase.TIE:
            return state.changed(tie_cards=(*self.tie_cards, card))._ties_settled()
        offer = (*self.offer, card)
        return state.changed(offer=offer, phase=Phase.BID if len(offer) == len(self.players) else Phase.OFFER)

    def _paid(self, bids: tuple[int, ...]) -> Self:
        """Everyone pays. The higher bid picks first, and of equal bids the poorer player's."""
        players = tuple(
            each._replace(cash=each.cash - bid) for each, bid in zip(self.players, bids, strict=True)
        )
        order = _ranked(range(len(players)), lambda seat: (-bids[seat], players[seat].cash), 0)
        paid = self.changed(players=players, auctions=(*self.auctions, bids), order=order, supposed_bids=())
        return paid.changed(turn=self.turn + 1)._ties_settled()

    def _ties_settled(self) -> Self:
        """The highest group that is still level draws a card each, and the higher reward goes first."""
        place = next((n for n, rank in enumerate(self.order) if len(rank.seats) > 1), None)
        if place is None:
            return self.changed(phase=Phase.PICK, active=self.order[0].seats[0])
        seats, rounds = self.order[place]
        if len(self.tie_cards) < len(seats):
            return self.changed(phase=Phase.TIE, active=seats[len(self.tie_cards)])
        drawn, last_round = dict(zip(seats, self.tie_cards, strict=True)), rounds + 1 == TIE_ROUNDS
        split = _ranked(seats, lambda seat: (-drawn[seat].pounds, seat if last_round else 0), rounds + 1)
        order = (*self.order[:place], *split, *self.order[place + 1 :])
        return self.changed(
            order=order, tie_cards=(), discards=self._discarding(self.tie_cards)
        )._ties_settled()

    def _picked(self, card: Card) -> Self:
        """The last player has no choice, and gets the last card at once."""
        player = self.players[self.seat]
        state = self._with(player._replace(row=(*player.row, card))).changed(offer=_without(self.offer, card))
        if not state.offer:
            return state._turn_of(self.order[0].seats[0])
        state = state.changed(active=self.order[-len(state.offer)].seats[0])
        return state._picked(state.offer[0]) if len(state.offer) == 1 else state.changed(turn=self.turn + 1)

    def _built(self, bonus_tracks: int) -> Self:
        cash, (card, *row), built, bonus = self.players[self.seat]
        cash += card.pounds - self.price(self.seat, bonus_tracks)
        state = self
        if card.terrain is Terrain.RIVER or self.rules.bonus_on_any_build:
            state = self.changed(players=tuple(map(_with_river_bonus, self.players)))
        state = state._with(Player(cash, tuple(row), (*built, card), bonus - bonus_tracks))
        state = state.changed(turned_up=(), discards=self._discarding(self.turned_up), nothing_came=False)
        if len(built) + 1 == CARDS_TO_WIN:
            return state.changed(phase=Phase.OVER)
        if not all(player.row for player in state.players):
            return state.changed(phase=Phase.OFFER, turn=self.turn + 1)
        return state._turn_of(self.seat)

    def _turn_of(self, seat: int) -> Self:
        if self.pile or self.discards:
            return self.changed(phase=Phase.TURN_UP, active=seat, turn=self.turn + 1)
        if not any(map(self.can_afford, range(len(self.players)))):
            return self.changed(phase=Phase.OVER)
        return self.changed(phase=Phase.BUILD, active=seat, turn=self.turn + 1, nothing_came=True)

    def _with(self, player: Player) -> Self:
        return self.changed(players=(*self.players[: self.seat], player, *self.players[self.seat + 1 :]))

    def _discarding(self, cards: Cards) -> Cards:
        return tuple(sorted(self.discards + cards))

    def __repr__(self) -> str:
        built = "/".join(str(len(player.built)) for player in self.players)
        cash = "/".join(f"£{player.cash}" for player in self.players)
        return f"<Vom Kap bis Kairo: turn {self.turn}, seat {self.seat}, {self.phase}; built {built}, {cash}>"


@lru_cache(maxsize=256)
def _draw_from(cards: Cards) -> game.Chance[Action]:
    return game.Chance("card", tuple((Draw(card), n / len(cards)) for card, n in Counter(cards).items()))


def _without(cards: Cards, card: Card) -> Cards:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def _ranked(seats: Iterable[int], key: Callable[[int], tuple[int, int]], rounds: int) -> tuple[Rank, ...]:
    return tuple(Rank(tuple(level), rounds) for _, level in groupby(sorted(seats, key=key), key))


def _with_river_bonus(player: Player) -> Player:
    if player.row and player.row[0].terrain is Terrain.RIVER:
        return player._replace(bonus_tracks=min(player.bonus_tracks + 1, MOST_BONUS_TRACKS))
    return player
