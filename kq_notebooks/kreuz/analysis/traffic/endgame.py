"""When a game has become a race of two trains, and which of its positions the race has to hold."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ....core.players import PLAYER_COLOURS
from ...rules.pieces import GWB_POINTS, Effect, Train
from ...rules.state import FACES, State
from ..arrays import Floats, Ints
from ..plans import plan_for
from ..regret import least_regrets
from ..transitions import move_table
from ..values import Solo
from .race import Dice, Side, solved
from .track import Ways, joined, traffic_on, ways_of

REGRETS = math.inf, 4.0, 3.0, 2.0, 1.5, 1.0, 0.7, 0.5
"""How many turns a train may give away on its way. The widest that is affordable is used."""
_NEXT_CARDS = 8
_MOST_CARDS = 4


def racers(state: State) -> list[tuple[int, int]] | None:
    """The seat and the train's number of each of the two, if there are just two."""
    running = [
        (seat, number)
        for seat, player in enumerate(state.players)
        for number, train in enumerate(player.trains)
        if train.stops
    ]
    return running if len(running) == len({seat for seat, _ in running}) == 2 else None


def can_be_solved(state: State) -> bool:
    """The race needs every move of its two trains."""
    return not any(plan_for(state, seat).journeys[number].coarse for seat, number in racers(state) or ())


def _dice(state: State) -> Dice:
    unseen, under = state.pile
    cards = [state.board.events[card - 1] for card in unseen + under[: max(0, _NEXT_CARDS - len(unseen))]]
    each = 1 / len(PLAYER_COLOURS) / max(len(cards), 1)
    plain, with_card = defaultdict[int, float](float), defaultdict[int, float](float)
    for face in FACES:
        plain[face] += (1 - each * len(cards)) / len(FACES)
        for card in cards:
            if card.effect is not Effect.MISS:
                (with_card if card.effect is Effect.GWB else plain)[face + card.change] += each / len(FACES)
    points, missed = sorted(plain), each * sum(card.effect is Effect.MISS for card in cards)
    chances = (np.array([table[n] for n in points], float) for table in (plain, with_card))
    return Dice(np.array(points, np.int32), next(chances), next(chances), missed, state.rules.must_move)


@lru_cache(maxsize=100)
def _ways(solo: Solo, lenient_braking: bool, most_points: int) -> Ways:
    return ways_of(solo.journey, lenient_braking, most_points)


def _side(
    solo: Solo, kept: Ints, most_points: int, lenient_braking: bool, first_state: int
) -> tuple[Side, Ints]:
    """Also gives each state's position in it."""
    kept = kept[np.argsort(solo.turns[kept], kind="stable")]
    position = np.full(solo.table.states, -1)
    position[kept] = np.arange(len(kept))
    table = move_table(solo.journey, most_points, lenient_braking, sources=kept[1:])
    rows = np.flatnonzero(position[table.target] >= 0)
    cases = position[table.source[rows]] * most_points + table.points[rows] - 1
    rows = rows[np.argsort(cases, kind="stable")]
    first = np.cumsum([0, *np.bincount(cases, minlength=len(kept) * most_points)], dtype=np.int32)
    target, multiplier = (
        position[table.target[rows]].astype(np.int32),
        table.multiplier[rows].astype(np.int32),
    )
    return Side((kept + first_state).astype(np.int32), most_points, first, target, multiplier), position


class Endgame:
    """The race from any of some positions, all before a roll and with the same two trains running."""

    def __init__(self, positions: Sequence[State]) -> None:
        self._state = state = positions[0]
        self._racers = racers(state) or []
        self._solos = [plan_for(state, seat).dispatch.axes[number].solo for seat, number in self._racers]
        self._regrets = [self._least_regrets(side, positions) for side in (0, 1)]
        self._dice = _dice(state)
        held = max(position.players[seat].gwb for position in positions for seat, _ in self._racers)
        self._most_cards = held + bool(self._dice.with_card.any())
        self._chances: Floats = np.zeros(0)
        self._positions: Sequence[Ints] = ()

    def _train(self, state: State, side: int) -> Train:
        seat, number = self._racers[side]
        return state.players[seat].trains[number]

    def _least_regrets(self, side: int, positions: Sequence[State]) -> Floats:
        """A poor first move counts as a fair one, so that what follows it is worked out too."""
        solo = self._solos[side]
        starts = np.array([solo.journey.number(self._train(position, side)) for position in positions])
        behind = solo.turns[starts] - solo.turns[starts].min()
        return least_regrets(solo, starts, np.minimum(behind, REGRETS[-1]), solo.loss_alone, REGRETS[1])

    def size(self, regret: float) -> int:
        """The positions, with the cards in hand."""
        return math.prod(len(self._kept(side, regret)) for side in (0, 1)) * (self._most_cards + 1) ** 2

    def _kept(self, side: int, regret: float) -> Ints:
        """Without a limit, it is all of the journey's states on the legs still to come."""
        if regret < math.inf:
            return np.flatnonzero(self._regrets[side] <= regret)
        places = len(self._state.board.network.places)
        first_leg = np.isfinite(self._regrets[side]).argmax() // places
        return np.arange(first_leg * places, len(self._regrets[side]))

    def widest_within(self, size: int) -> float | None:
        """Forced moves can lead anywhere, so under ``must_move`` no state can be left out."""
        regrets = REGRETS[:1] if self._dice.must_move else REGRETS
        affordable = (regret for regret in regrets if self.size(regret) <= size)
        return next(affordable, None) if self._most_cards <= _MOST_CARDS else None

    def solve(self, regret: float, size: int) -> None:
        """What is left of the ``size`` goes to a second card that each player may yet draw."""
        room_for_another = self.size(regret) * ((self._most_cards + 2) / (self._most_cards + 1)) ** 2 <= size
        most_cards = self._most_cards + (
            regret == math.inf and room_for_another and self._dice.with_card.any()
        )
        most_points = int(self._dice.points.max() + GWB_POINTS * min(most_cards, 2))
        lenient = self._state.rules.lenient_braking
        ways, first_states = joined([_ways(solo, lenient, most_points) for solo in self._solos])
        sides, self._positions = zip(
            *(
                _side(self._solos[n], self._kept(n, regret), most_points, lenient, first_states[n])
                for n in (0, 1)
            ),
            strict=True,
        )
        self._chances = solved(
            traffic_on(self._state.board.network, ways, [0, 0]), sides, self._dice, int(most_cards)
        )

    def chances(self, state: State) -> Floats:
        """By seat."""
        seats = [seat for seat, _ in self._racers]
        where = [self._positions[n][self._solos[n].journey.number(self._train(state, n))] for n in (0, 1)]
        mover = seats.index(state.seat)
        own = self._chances[mover, *where, *(state.players[seat].gwb for seat in seats)]
        found = np.zeros(len(state.players))
        found[seats[mover]], found[seats[1 - mover]] = own, 1 - own
        return found
