"""A position of Kreuz und Quer, and the course of a turn."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple, Self

from ...core import game
from ...core.checks import whole_number
from ...core.errors import BadArgument, IllegalAction
from ...core.game import Chance, put
from ...core.players import PLAYER_COLOURS
from ...core.text import Text, joined
from .actions import Action, Deal, Draw, ParsedMove, Plain, Roll, read_action
from .board import Board
from .house_rules import Rules
from .movement import Drive, Move, legal_moves
from .network import Place
from .pieces import GWB_POINTS, Duty, Effect, Event, Kind, Train, labels_of
from .reasons import Reason, why_not, why_stuck

FACES = range(1, 7)
NUMBER_DIE: Chance[Action] = Chance.even("start", [Roll(number) for number in FACES])
BOTH_DICE: Chance[Action] = Chance.even("dice", [Roll(n, colour) for colour in PLAYER_COLOURS for n in FACES])
_PLAIN = (Plain.TRADE, Plain.PASS)


class Phase(StrEnum):
    DEAL = "deal"
    START = "start"
    ROLL = "roll"
    EVENT = "event"
    MOVE = "move"
    OVER = "over"


_DICE = {Phase.START: NUMBER_DIE, Phase.ROLL: BOTH_DICE, Phase.MOVE: None, Phase.OVER: None}


@lru_cache(maxsize=64)
def _draw_from(cards: tuple[int, ...]) -> Chance[Action]:
    return Chance.even("event", [Draw(card) for card in cards])


@dataclass(frozen=True)
class Setup:
    """What stays the same throughout a game."""

    board: Board
    rules: Rules
    colours: tuple[str, ...]
    play_on: bool
    tail_lamp: int | None
    duties: tuple[str | None, ...]
    """By seat: the label of a duty card that is fixed, or None for one that is drawn."""


class Driver(NamedTuple):
    """A player's duty card, trains and GWB cards."""

    duty: Duty
    trains: tuple[Train, ...]
    cards: tuple[int, ...] = ()

    @property
    def gwb(self) -> int:
        return len(self.cards)


class Pile(NamedTuple):
    """The event cards: those that nobody has seen yet, then those put under them, in order."""

    unseen: tuple[int, ...]
    under: tuple[int, ...] = ()

    @property
    def top(self) -> tuple[int, ...]:
        """The cards that may be lying on top."""
        return self.unseen or self.under[:1]

    def without(self, card: int) -> "Pile":
        return Pile(*(tuple(other for other in part if other != card) for part in self))

    def put_under(self, cards: tuple[int, ...]) -> "Pile":
        return Pile(self.unseen, self.under + cards) if cards else self


class Hand(NamedTuple):
    """What this turn has brought so far."""

    roll: Roll
    event: Event | None = None
    traded: int = 0

    @property
    def missed(self) -> bool:
        return self.event is not None and self.event.effect is Effect.MISS

    @property
    def points(self) -> int:
        if self.missed:
            return 0
        return self.roll.number + (self.event.change if self.event else 0) + GWB_POINTS * self.traded


@dataclass(frozen=True, repr=False)
class State(game.State[Action]):
    """A position of Kreuz und Quer. It never changes: ``apply`` returns the next one.

    Attributes:
        players: By seat, each with its ``trains``, its ``duty`` card and the number of its ``gwb`` cards.
        seat: Whose turn it is, from 0.
        turn: The turn's number, from 1; 0 during the set-up.
    """

    setup: Setup
    players: tuple[Driver, ...]
    pile: Pile
    phase: Phase = Phase.DEAL
    seat: int = 0
    turn: int = 0
    hand: Hand | None = None
    finished: tuple[int, ...] = ()
    contenders: tuple[tuple[int, int], ...] = ()
    """The seats that roll for the start, each with its roll, or 0 before it."""

    @classmethod
    def opening(cls, setup: Setup) -> Self:
        return cls(setup, (), Pile(tuple(range(1, len(setup.board.events) + 1))))

    @property
    def board(self) -> Board:
        """The board that is played on."""
        return self.setup.board

    @property
    def rules(self) -> Rules:
        """The house rules."""
        return self.setup.rules

    @property
    def points(self) -> int:
        """What the player has to spend in this turn: the roll, the event card and any traded cards."""
        return self.hand.points if self.hand else 0

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def to_move(self) -> int | None:
        """The seat whose decision is due; None for chance and after the end."""
        return self.seat if self.phase is Phase.MOVE else None

    @property
    def winners(self) -> tuple[int, ...]:
        return self.finished[:1]

    @property
    def ranking(self) -> tuple[int, ...]:
        """The seats from first to last: as they finished, then by squares to go, then by seat."""
        racing = (seat for seat in range(len(self.players)) if seat not in self.finished)
        return (*self.finished, *sorted(racing, key=self.squares_to_go))

    def squares_to_go(self, seat: int) -> int:
        """The lengths of the shortest ways home of this seat's trains, added up.

        Raises:
            KqError: No player with trains has that seat.
        """
        seat = whole_number(seat, "seat", 0, len(self.players) - 1)
        return sum(map(self.board.squares_to_go, self.players[seat].trains))

    @property
    def chance(self) -> Chance[Action] | None:
        if self.phase in _DICE:
            return _DICE[self.phase]
        if self.phase is Phase.EVENT:
            return _draw_from(self.pile.top)
        taken = [*self.setup.duties, *(player.duty.card for player in self.players)]
        free = [card for card in labels_of(self.board.printed_duties) if card not in taken]
        fixed = self.setup.duties[self.seat]
        return Chance.even("duty", list(map(Deal, free if fixed is None else [fixed])))

    # What the player may do

    def moves(self) -> list[Move]:
        """The legal moves of all the player's trains: ``legal_actions()`` without passing and trading.

        >>> match = kq.Match("kreuz", ["Anna", "Ben"], tail_lamp=0)
        >>> for action in "duty 1", "duty 2", "roll 4 pink":
        ...     match.play(action)
        >>> max(match.state.moves(), key=lambda move: move.squares_saved)
        <Move: express x...>
        """
        return list(_latest_moves.of(self))

    def traffic(self) -> list[Place]:
        """Where trains stand on the open line."""
        return [at for player in self.players for _, at, _ in player.trains if at.square]

    def drive(self, train: Train) -> Drive:
        """One of the player's trains in this turn, for asking the rules why."""
        traffic = tuple(place for place in self.traffic() if place != train.at)
        gwb = self.players[self.seat].gwb
        return Drive(self.board.network, train, self.points, self.rules, traffic, gwb)

    def why_not(self, train: Train, target: Place, multiplier: int | None = None) -> Reason:
        if self.hand and self.hand.missed:
            return Reason(Text("kreuz.why.missed"))
        return why_not(self.drive(train), target, multiplier)

    def why_stuck(self, trains: Iterable[Train]) -> Text:
        """Why these trains of the player have no move."""
        running = [train for train in trains if train.stops]
        if self.points <= 0:
            return self.why_not(running[0], running[0].at).text
        return joined(
            [
                Text(
                    "kreuz.why.of_train",
                    train=Text(f"kreuz.short.{train.kind}"),
                    reason=why_stuck(self.drive(train)),
                )
                for train in running
            ]
        )

    def _decisions(self) -> list[Action]:
        return [*_latest_moves.of(self), *filterfalse(self._refusal, _PLAIN)]

    def _refusal(self, action: Plain) -> str | None:
        """The key of the reason against trading or passing."""
        if action is Plain.PASS:
            return "kreuz.illegal.must_move" if self.setup.rules.must_move and self.moves() else None
        if not self.players[self.seat].cards:
            return "kreuz.illegal.no_gwb"
        return "kreuz.why.missed" if self.hand and self.hand.missed else None

    def _legal(self, action: object) -> Action:
        if isinstance(action, Move) and action in _latest_moves.of(self):
            return action
        wanted = read_action(action)
        if self.phase is Phase.MOVE:
            if isinstance(wanted, Move | ParsedMove):
                return self._legal_move(wanted)
            if isinstance(wanted, Plain):
                if refusal := self._refusal(wanted):
                    raise IllegalAction(Text(refusal))
                return wanted
        elif isinstance(wanted, Draw) and wanted.by_hand and self.phase is Phase.EVENT:
            if wanted.card in self.pile.unseen + self.pile.under:
                return wanted
        elif (
            not isinstance(wanted, ParsedMove | Move)
            and (chance := self.chance)
            and wanted in chance.possible
        ):
            return wanted
        raise IllegalAction(
            Text(f"kreuz.illegal.due.{self.phase}", given=action, colours=list(PLAYER_COLOURS))
        )

    def _legal_move(self, wanted: Move | ParsedMove) -> Move:
        trains = self.players[self.seat].trains
        if isinstance(wanted, Move):
            if wanted.train not in trains:
                raise IllegalAction(Text("kreuz.illegal.not_your_train", given=wanted, at=wanted.train.at))
            wanted = ParsedMove(wanted.train.kind, wanted.multiplier, str(wanted.end), len(wanted.stops))
        try:
            kind, end = Kind.named(wanted.kind), self.board.network.place(wanted.end)
        except BadArgument as error:
            raise IllegalAction(error.reason) from None
        train = next((train for train in trains if train.kind is kind and train.stops), None)
        if train is None:
            raise IllegalAction(Text("kreuz.illegal.no_such_train", train=kind.word))
        there = [
            move
            for move in self.moves()
            if (move.train, move.multiplier) == (train, wanted.multiplier)
            and end in (move.end, Place("", move.end.station or ""))
        ]
        fitting = [move for move in there if wanted.stops_left in (None, len(move.stops))]
        if len(fitting) == 1:
            return fitting[0]
        if there:
            raise IllegalAction(Text("kreuz.illegal.which", moves=" | ".join(map(str, there))))
        why = self.why_not(train, end, wanted.multiplier).text
        raise IllegalAction(joined([Text("kreuz.illegal.move", train=kind.word, end=end), why]))

    # What follows

    def apply_unchecked(self, action: Action) -> "State":
        if isinstance(action, Roll):
            return self._rolled(action) if action.colour else self._rolled_for_start(action.number)
        if isinstance(action, Move):
            return self._moved(action)
        if isinstance(action, Draw):
            return self._drawn(action.card)
        if isinstance(action, Deal):
            return self._dealt(action.card)
        if action is Plain.TRADE:
            return self._traded()
        return self._next_turn(self.players, self.pile, self.finished)

    def _dealt(self, card: str) -> "State":
        deck = self.board.printed_duties
        duty = deck[labels_of(deck).index(card)]
        players, seats = (*self.players, Driver(duty, duty.trains)), range(len(self.setup.colours))
        if self.seat + 1 in seats:
            return self.changed(players=players, seat=self.seat + 1)
        contenders = list(seats) if self.setup.tail_lamp is None else [self.setup.tail_lamp]
        return self._contest(contenders).changed(players=players)

    def _contest(self, seats: list[int]) -> "State":
        """These seats roll for the start. One alone starts at once."""
        if len(seats) == 1:
            return self.changed(phase=Phase.ROLL, seat=seats[0], turn=1, contenders=())
        return self.changed(phase=Phase.START, seat=seats[0], contenders=tuple((seat, 0) for seat in seats))

    def _rolled_for_start(self, number: int) -> "State":
        rolls = dict(self.contenders) | {self.seat: number}
        if waiting := [seat for seat, roll in rolls.items() if not roll]:
            return self.changed(seat=waiting[0], contenders=tuple(rolls.items()))
        return self._contest([seat for seat, roll in rolls.items() if roll == max(rolls.values())])

    def _rolled(self, roll: Roll) -> "State":
        draws = roll.colour == self.setup.colours[self.seat] and self.pile.top
        return self.changed(phase=Phase.EVENT if draws else Phase.MOVE, hand=Hand(roll))

    def _drawn(self, card: int) -> "State":
        assert self.hand
        event, player, pile = self.board.events[card - 1], self.players[self.seat], self.pile.without(card)
        if event.effect is Effect.GWB:
            player = player._replace(cards=(*player.cards, card))
        else:
            pile = pile.put_under((card,))
        players, hand = put(self.players, self.seat, player), self.hand._replace(event=event)
        return self.changed(players=players, pile=pile, phase=Phase.MOVE, hand=hand)

    def _traded(self) -> "State":
        assert self.hand
        duty, trains, cards = self.players[self.seat]
        players = put(self.players, self.seat, Driver(duty, trains, cards[1:]))
        hand = self.hand._replace(traded=self.hand.traded + 1)
        return self.changed(players=players, pile=self.pile.put_under(cards[:1]), hand=hand)

    def _moved(self, move: Move) -> "State":
        duty, trains, cards = self.players[self.seat]
        trains = tuple([move.after if train.kind is move.train.kind else train for train in trains])
        racing = move.stops or any(train.stops for train in trains)
        spent = move.gwb if racing else len(cards)
        players = put(self.players, self.seat, Driver(duty, trains, cards[spent:]))
        finished = self.finished if racing else (*self.finished, self.seat)
        return self._next_turn(players, self.pile.put_under(cards[:spent]), finished)

    def _next_turn(self, players: tuple[Driver, ...], pile: Pile, finished: tuple[int, ...]) -> "State":
        ended = self.changed(players=players, pile=pile, finished=finished, hand=None)
        if len(finished) == (len(players) - 1 if self.setup.play_on else 1):
            return ended.changed(phase=Phase.OVER)
        seat = (self.seat + 1) % len(players)
        while seat in finished:
            seat = (seat + 1) % len(players)
        return ended.changed(phase=Phase.ROLL, seat=seat, turn=self.turn + 1)

    def __repr__(self) -> str:
        home = "/".join(str(sum(not train.stops for train in player.trains)) for player in self.players)
        return f"<Kreuz und Quer: turn {self.turn}, seat {self.seat}, {self.phase}; trains home: {home or 0}>"


@game.Latest
def _latest_moves(state: State) -> list[Move]:
    if state.phase is not Phase.MOVE:
        return []
    player = state.players[state.seat]
    return legal_moves(state.board, player.trains, state.points, state.traffic(), player.gwb, state.rules)
