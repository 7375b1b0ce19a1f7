"""The rules: the auction, building, and the end."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple, Self, final

from ...core import game
from ...core.checks import whole_number
from ...core.errors import IllegalAction
from ...core.game import put, without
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


@final
@dataclass(frozen=True, repr=False)
class State(game.State[Action]):
    """A position of Vom Kap bis Kairo. A decision is due in the ``phase`` "bid", "pick" or "build".

    ``players`` have ``cash``, ``row``, ``built`` and ``bonus_tracks``. ``offer``, ``turned_up``, ``pile`` and
    ``discards`` are cards, and ``auctions`` holds the bids so far.
    """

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
    bidder: int = field(default=0, compare=False)
    """Whose bid is wanted. All bid at once, so the position is the same whoever is asked."""
    bids_applied: tuple[int, ...] = field(default=(), compare=False)
    """What a program that looks ahead has given to ``apply``, bid by bid. A match never keeps bids here."""

    @classmethod
    def opening(cls, setup: Setup) -> Self:
        return cls(setup, (Player(),) * len(setup.colours), tuple(sorted(setup.cards)))

    @property
    def seat(self) -> int:  # type: ignore[override]
        return self.bidder if self.phase is Phase.BID else self.active

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def level(self) -> Rank | None:
        """The highest group that is still level in the order of picking, if any."""
        return next((rank for rank in self.order if len(rank.seats) > 1), None)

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
        """Tracks that this player lacks for the card ahead, before any bonus tracks.

        Raises:
            KqError: There is no such seat. Seats count from 0.
        """
        row = self._player(seat).row
        tracks = sum(card.tracks for card in (*self.turned_up, *row))
        return max(0, row[0].terrain.tracks_needed - tracks) if row else 0

    def price(self, seat: int, bonus_tracks: int = 0) -> int:
        """Pounds that this player would pay to build now, spending so many bonus tracks.

        Raises:
            KqError: There is no such seat, or ``bonus_tracks`` is not from 0 to 5.

        >>> state = kq.Match("kairo", position=kq.gallery("kairo")["counting"]).state
        >>> state.price(0) == 10 * state.missing(0), state.price(0) - state.price(0, bonus_tracks=1)
        (True, 10)
        """
        bonus_tracks = whole_number(bonus_tracks, "bonus_tracks", 0, MOST_BONUS_TRACKS)
        return TRACK_PRICE * max(0, self.missing(seat) - bonus_tracks)

    def can_afford(self, seat: int) -> bool:
        """Whether this player's cash and bonus tracks would pay for building now."""
        player = self._player(seat)
        return self.price(seat, player.bonus_tracks) <= player.cash

    def useful_bonus(self, seat: int) -> int:
        """The most bonus tracks that this player could spend on building now."""
        return min(self.players[seat].bonus_tracks, self.missing(seat))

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
        missing, spendable = self.missing(self.seat), range(self.useful_bonus(self.seat) + 1)
        builds: list[Action] = [Build(n) for n in spendable if TRACK_PRICE * (missing - n) <= player.cash]
        return builds if self.must_build else [*builds, Pass()]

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
        return self.changed(bidder=seat, bids_applied=())

    def combined(self, actions: Sequence[Any]) -> Action:
        return Bids(tuple(bid.pounds for bid in actions))

    def separated(self, action: Action) -> Sequence[Action]:
        assert isinstance(action, Bids)
        return [Bid(pounds) for pounds in action.pounds]

    def apply_unchecked(self, action: Action) -> Self:
        match action:
            case Draw(card):
                return _after_draw(self, card)
            case Bid(pounds):
                return _after_one_bid(self, pounds)
            case Bids(pounds):
                return _after_bids(self, pounds)
            case Take(card):
                return _after_pick(self, card)
            case Build(bonus_tracks):
                return _after_build(self, bonus_tracks)
        return _turn_of(self, (self.seat + 1) % len(self.players))

    def __repr__(self) -> str:
        built = "/".join(str(len(player.built)) for player in self.players)
        cash = "/".join(f"£{player.cash}" for player in self.players)
        return f"<Vom Kap bis Kairo: turn {self.turn}, seat {self.seat}, {self.phase}; built {built}, {cash}>"


# What follows an action


def _after_draw(state: State, card: Card) -> State:
    if not state.pile:
        state = state.changed(pile=state.discards, discards=())
    state = state.changed(pile=without(state.pile, card))
    if state.phase is Phase.TURN_UP:
        return state.changed(turned_up=(*state.turned_up, card), phase=Phase.BUILD)
    if state.phase is Phase.TIE:
        return _settling_ties(state.changed(tie_cards=(*state.tie_cards, card)))
    offer = (*state.offer, card)
    return state.changed(offer=offer, phase=Phase.BID if len(offer) == len(state.players) else Phase.OFFER)


def _after_one_bid(state: State, pounds: int) -> State:
    """Apply one bid when looking ahead. Bids that earlier seats have sealed in a match count as £0."""
    earlier = state.bids_applied or (0,) * state.bidder
    bids = (*earlier, pounds)
    if len(bids) < len(state.players):
        return state.changed(bidder=state.bidder + 1, bids_applied=bids)
    return _after_bids(state, bids)


def _after_bids(state: State, bids: tuple[int, ...]) -> State:
    """Everyone pays. The higher bid picks first, and of equal bids the poorer player's."""
    by_seat = zip(state.players, bids, strict=True)
    players = tuple(player._replace(cash=player.cash - bid) for player, bid in by_seat)
    order = _ranked(range(len(players)), lambda seat: (-bids[seat], players[seat].cash), rounds=0)
    state = state.changed(players=players, auctions=(*state.auctions, bids), order=order)
    return _settling_ties(state.changed(turn=state.turn + 1, bidder=0, bids_applied=()))


def _settling_ties(state: State) -> State:
    """The highest group that is still level draws a card each, and the higher reward goes first."""
    level = state.level
    if level is None:
        return state.changed(phase=Phase.PICK, active=state.order[0].seats[0])
    if len(state.tie_cards) < len(level.seats):
        return state.changed(phase=Phase.TIE, active=level.seats[len(state.tie_cards)])
    drawn, rounds = dict(zip(level.seats, state.tie_cards, strict=True)), level.rounds_drawn + 1
    by_seat = rounds == TIE_ROUNDS
    split = _ranked(level.seats, lambda seat: (-drawn[seat].pounds, seat if by_seat else 0), rounds)
    place = state.order.index(level)
    order = (*state.order[:place], *split, *state.order[place + 1 :])
    return _settling_ties(_discarding(state, state.tie_cards).changed(order=order, tie_cards=()))


def _after_pick(state: State, card: Card) -> State:
    """The last player has no choice, and gets the last card at once."""
    player, left = state.players[state.seat], without(state.offer, card)
    state = _with_player(state, player._replace(row=(*player.row, card))).changed(offer=left)
    if not left:
        return _turn_of(state, state.order[0].seats[0])
    state = state.changed(active=state.order[-len(left)].seats[0])
    return _after_pick(state, left[0]) if len(left) == 1 else state.changed(turn=state.turn + 1)


def _after_build(state: State, bonus_tracks: int) -> State:
    player = state.players[state.seat]
    card = player.row[0]
    builder = Player(
        cash=player.cash - state.price(state.seat, bonus_tracks) + card.pounds,
        row=player.row[1:],
        built=(*player.built, card),
        bonus_tracks=player.bonus_tracks - bonus_tracks,
    )
    if card.terrain is Terrain.RIVER or state.rules.bonus_on_any_build:
        state = state.changed(players=tuple(map(_with_river_bonus, state.players)))
    state = _with_player(state, builder)
    state = _discarding(state, state.turned_up).changed(turned_up=(), nothing_came=False)
    if len(builder.built) == CARDS_TO_WIN:
        return state.changed(phase=Phase.OVER)
    if not all(player.row for player in state.players):
        return state.changed(phase=Phase.OFFER, turn=state.turn + 1)
    return _turn_of(state, state.seat)


def _turn_of(state: State, seat: int) -> State:
    if state.pile or state.discards:
        return state.changed(phase=Phase.TURN_UP, active=seat, turn=state.turn + 1)
    if not any(map(state.can_afford, range(len(state.players)))):
        return state.changed(phase=Phase.OVER)
    return state.changed(phase=Phase.BUILD, active=seat, turn=state.turn + 1, nothing_came=True)


def _with_player(state: State, player: Player) -> State:
    return state.changed(players=put(state.players, state.seat, player))


def _discarding(state: State, cards: Cards) -> State:
    return state.changed(discards=tuple(sorted(state.discards + cards)))


@lru_cache(maxsize=256)
def _draw_from(cards: Cards) -> game.Chance[Action]:
    return game.Chance("card", tuple((Draw(card), n / len(cards)) for card, n in Counter(cards).items()))


def _ranked(seats: Iterable[int], key: Callable[[int], tuple[int, int]], rounds: int) -> tuple[Rank, ...]:
    return tuple(Rank(tuple(level), rounds) for _, level in groupby(sorted(seats, key=key), key))


def _with_river_bonus(player: Player) -> Player:
    if player.row and player.row[0].terrain is Terrain.RIVER:
        return player._replace(bonus_tracks=min(player.bonus_tracks + 1, MOST_BONUS_TRACKS))
    return player
