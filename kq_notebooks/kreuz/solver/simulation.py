"""The coach's simulated games, from any position before a roll.

A game counts 1 for its winner, *less the luck of the number die*: in every turn, how much better the roll was
than the average one. That luck is 0 on average, so the mean stays right, but games scatter far less.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..rules.pieces import Effect, Event
from ..rules.state import State
from .arrays import Floats
from .compiled import compiled, inner
from .drivers import (
    NOBODY,
    Fleets,
    Singles,
    Waiting,
    decide,
    is_worth_waiting,
    numbered,
    offer,
    turns_after,
    with_cards,
)
from .planning import plan_for
from .traffic import Numbers, Traffic, culprit

MISS, GWB = -1000, 1000
"""The codes of these cards in a pile. The code of any other card is the points that it adds."""
MOST_TURNS = 4000
"""A game that lasts longer is shared among those who still race."""
_MOST_ROUNDS_WAITED = 25
_MOST_ROUNDS_BEHIND = 100
_SCATTER = 1.7
"""A drive of n turns varies as much as an even draw from a range of so many times √n."""
_BEYOND_ALL_DICE = 2**40
_FACES = 6
_COLOURS = 6
_STEEPEST, _FLATTEST = 1.5, 4.0


class StartingPosition(NamedTuple):
    seat: int
    must_move: bool
    trains: Numbers
    cards: Numbers
    """By seat."""
    pile: Numbers
    """First the cards that nobody has seen, then those put under them."""
    unseen: int
    waiting: Numbers
    outside: Floats
    """By seat, the turns that the trains need to come to the places of a coarse plan, where they start."""


class _Scratch(NamedTuple):
    """The arrays that change during a game. Compiled code cannot allocate its own."""

    cards: Numbers
    pile: Numbers
    """A ring, with room for the cards that are held."""
    to_go: Floats
    """The expected turns, by seat; 0 for those who are home."""
    waiting: Waiting
    behind: Numbers
    """By seat, the turns still to be missed because of ``StartingPosition.outside``."""


class SimulatedGames(NamedTuple):
    wins: Floats
    """Shape (games, seats)."""
    delays: Floats
    """The turns that each seat has lost to each train, in all games together; shape (seats, trains)."""
    turns: int


def effect_of(event: Event) -> int:
    return {Effect.MISS: MISS, Effect.GWB: GWB}.get(event.effect, event.change)


class Simulation:
    def __init__(self, state: State, blockades: Mapping[tuple[int, int], Singles] = {}) -> None:
        """``blockades`` has, for the seat and the number of each train that waits, the detours round it."""
        self._fleets, self._traffic = numbered(state)
        seats = len(state.players)
        pile = np.array([effect_of(state.board.events[card - 1]) for card in sum(state.pile, ())], np.int32)
        cards = np.array([player.gwb for player in state.players], np.int32)
        waiting = Waiting(
            np.full(seats, NOBODY, np.int32), np.zeros((seats, len(self._fleets.alone)), np.float32)
        )
        for (seat, train), detours in blockades.items():
            waiting.train[seat], waiting.detours[seat] = self._fleets.first_train[seat] + train, detours
        trains, unseen = self._traffic.trains.copy(), len(state.pile.unseen)
        outside = [plan_for(state, n).turns_outside(player.trains) for n, player in enumerate(state.players)]
        must_move, waits = state.rules.must_move, waiting.train.copy()
        self._start = StartingPosition(
            state.seat, must_move, trains, cards, pile, unseen, waits, np.array(outside, float)
        )
        ring = np.zeros(len(pile) + cards.sum() + 1, np.int32)
        self._room = _Scratch(cards.copy(), ring, np.zeros(seats), waiting, np.zeros(seats, np.int32))

    def played(self, games: range, trace: Numbers | None = None) -> SimulatedGames:
        """Games of the same number have the same dice, whatever the position.

        ``trace`` gets a row for each turn: the die, whether a card is drawn, the card, and what is decided.
        """
        seats, trains = len(self._start.cards), len(self._start.trains)
        wins, delays = np.zeros((len(games), seats)), np.zeros((seats, trains))
        rows = np.zeros((0, 7), np.int32) if trace is None else trace
        turns = _play_all(
            self._fleets, self._traffic, self._start, self._room, games.start, wins, delays, rows
        )
        return SimulatedGames(wins, delays, turns)


@compiled
def _play_all(
    fleets: Fleets,
    traffic: Traffic,
    start: StartingPosition,
    scratch: _Scratch,
    first: int,
    wins: Floats,
    delays: Floats,
    trace: Numbers,
) -> int:
    turns = 0
    for game in range(len(wins)):
        for train in range(len(start.trains)):
            traffic.trains[train] = start.trains[train]
        for card in range(len(start.pile)):
            scratch.pile[card] = start.pile[card]
        for seat in range(len(start.cards)):
            scratch.cards[seat], scratch.waiting.train[seat] = start.cards[seat], start.waiting[seat]
            scratch.to_go[seat] = turns_after(fleets, traffic.trains, seat, NOBODY, 0)
        _fall_behind(start, scratch, first + game)
        turns += _play(fleets, traffic, start, scratch, first + game, wins[game], delays, trace)
    return turns


@inner
def _fall_behind(start: StartingPosition, scratch: _Scratch, game: int) -> None:
    """Draws how long each player takes outside the plan. Only what is more than the leader's is played."""
    seats, least = len(start.outside), 2**30
    for seat in range(seats):
        draw, turns = _random(_BEYOND_ALL_DICE + game * seats + seat) / 2.0**63, start.outside[seat]
        scratch.behind[seat] = max(0, int(turns + draw + (draw - 0.5) * _SCATTER * math.sqrt(turns)))
        if scratch.to_go[seat]:
            least = min(least, scratch.behind[seat])
    for seat in range(seats):
        scratch.behind[seat] = min(scratch.behind[seat] - least, _MOST_ROUNDS_BEHIND)


@inner
def _play(
    fleets: Fleets,
    traffic: Traffic,
    start: StartingPosition,
    scratch: _Scratch,
    game: int,
    wins: Floats,
    delays: Floats,
    trace: Numbers,
) -> int:
    """Play one game, and return the number of its turns."""
    seat, pile, ring = start.seat, scratch.pile, len(scratch.pile)
    top, bottom = 0, len(start.pile)
    for turn in range(MOST_TURNS):
        rest, face = divmod(_random(game * MOST_TURNS + turn), _FACES)
        rest, colour = divmod(rest, _COLOURS)
        draws, card = colour == 0 and top < bottom, 0
        if draws:
            drawn = top + rest % (start.unseen - top) if top < start.unseen else top % ring
            card, pile[drawn] = pile[drawn], pile[top % ring]
            top += 1
            if card == GWB:
                scratch.cards[seat] += 1
            else:
                pile[bottom % ring] = card
                bottom += 1
        if scratch.waiting.train[seat] != NOBODY:
            has_patience = turn < _MOST_ROUNDS_WAITED * len(wins)
            if not (has_patience and is_worth_waiting(fleets, traffic.trains, scratch.waiting, seat)):
                scratch.waiting.train[seat] = NOBODY
        train, row, traded, spent = NOBODY, 0, 0, 0
        if scratch.behind[seat] > 0:
            scratch.behind[seat] -= 1
        elif card != MISS:
            change = 0 if card == GWB else card
            _take_off_luck(fleets, traffic.trains, scratch, seat, face, change, wins)
            decision = decide(
                fleets,
                traffic,
                scratch.waiting,
                seat,
                face + 1 + change,
                scratch.cards[seat],
                start.must_move,
            )
            train, row, traded, spent, delay, hindered, wished = decision
            if delay > 0 and hindered != NOBODY:
                delays[seat, culprit(traffic, hindered, wished)] += delay
        if turn < len(trace):
            for column, fact in enumerate(
                (face + 1, draws + 0, card + 0, train + 0, row + 0, traded + 0, spent + 0)
            ):
                trace[turn, column] = fact
        if train != NOBODY:
            traffic.trains[train] = fleets.target[row]
            scratch.to_go[seat] = turns_after(fleets, traffic.trains, seat, NOBODY, 0)
            if not scratch.to_go[seat]:
                wins[seat] += 1
                return turn + 1
            scratch.cards[seat] -= traded + spent
            for _ in range(traded + spent):
                pile[bottom % ring] = GWB
                bottom += 1
        seat = (seat + 1) % len(wins)
        while not scratch.to_go[seat]:
            seat = (seat + 1) % len(wins)
    _share(scratch.to_go, wins)
    return MOST_TURNS


@inner
def _share(to_go: Floats, wins: Floats) -> None:
    racing = 0
    for turns in to_go:
        racing += turns > 0
    for seat in range(len(wins)):
        wins[seat] += (to_go[seat] > 0) / racing


@inner
def _take_off_luck(
    fleets: Fleets, trains: Numbers, scratch: _Scratch, seat: int, face: int, change: int, wins: Floats
) -> None:
    """Subtract the roll's luck, by a rough chance of winning. Roughness leaves scatter, but no bias."""
    own, nearest = scratch.to_go[seat], scratch.to_go[seat]
    for turns in scratch.to_go:
        nearest = min(nearest, turns or nearest)
    scale, rivals = min(_FLATTEST, max(_STEEPEST, 0.7 * nearest)), 1e-12
    for rival in range(len(wins)):
        rivals += _weight(scratch, rival, seat, nearest, scale)
    luck = 0.0
    for each in range(_FACES):
        turns = min(own, offer(fleets, trains, seat, each + 1 + change))
        behind = with_cards(turns, scratch.cards[seat]) + 0.5 - nearest
        chance = 1 / (1 + rivals * math.exp(min(behind / scale, 50))) if turns else 1.0
        luck += chance * ((each == face) - 1 / _FACES)
    wins[seat] -= luck
    for rival in range(len(wins)):
        wins[rival] += luck * _weight(scratch, rival, seat, nearest, scale) / rivals


@inner
def _weight(scratch: _Scratch, rival: int, seat: int, nearest: float, scale: float) -> float:
    if rival == seat or not scratch.to_go[rival]:
        return 0.0
    return math.exp((nearest - with_cards(scratch.to_go[rival], scratch.cards[rival])) / scale)


@inner
def _random(count: int) -> int:
    """The SplitMix64 generator's output at that count, without its top bit."""
    bits = np.uint64(count + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1)))
