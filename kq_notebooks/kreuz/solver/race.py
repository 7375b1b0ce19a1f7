"""Two players with one train each: the chance of winning in every position, by value iteration.

It knows blocking, exact arrival, event cards and GWB cards. Cards are drawn independently from those that
can come next. A race that never ends counts half for each player.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.players import PLAYER_COLOURS
from ...core.progress import checkpoint
from ..rules.pieces import GWB_POINTS, Effect, Train
from ..rules.state import FACES, State
from .arrays import Floats, Ints
from .compiled import compiled, inner
from .moves import move_table
from .planning import plan_for
from .regret import least_regrets
from .traffic import Numbers, Traffic, cards_needed, free_run, joint_graph, traffic_on
from .values import TrainSolution

Bytes = NDArray[np.int8]

_NO_MOVE = -1.0
_UNKNOWN = -1
_GOES_ON = 1 - 1e-7
"""Each turn ends the race in a draw with this little chance, so that waiting for ever has a value."""
_SETTLED = 1e-4
_MOST_SWEEPS = 2000


class Side(NamedTuple):
    """One train's positions, nearest to home first, and its moves between them on an empty track."""

    states: Numbers
    """As ``Traffic`` numbers them. The first is home."""
    most_points: int
    first_move: Numbers
    """By position and points."""
    target: Numbers
    multiplier: Numbers


class RaceDice(NamedTuple):
    points: Numbers
    plain: Floats
    """The chance of a turn with these points and no new GWB card."""
    with_card: Floats
    missed: float
    must_move: bool


class _Scratch(NamedTuple):
    """Working arrays for one pair of positions. The first index is the mover, whose cards come first."""

    moves: Floats
    """The mover's chance after the best move; shape (2, points + 1, cards, cards)."""
    offers: Floats
    """The same with trading, for each entry of ``RaceDice.points``; shape (2, entries)."""
    weights: Floats
    """The chance of each offer that may be declined; shape (2, entries)."""
    needed: tuple[Bytes, Bytes]
    """For all sweeps: the GWB cards that each move takes, by the rival's position. They are slow to find."""


def solved(traffic: Traffic, sides: tuple[Side, Side], dice: RaceDice, most_cards: int) -> Floats:
    """The chance of the player who is to roll, by that player, both positions, and both numbers of cards."""
    cards = most_cards + 1
    chances = np.full((2, len(sides[0].states), len(sides[1].states), cards, cards), 0.5)
    chances[1, 0], chances[0, :, 0] = 0, 0
    entries = 2 * len(dice.points)
    moves = np.zeros((2, sides[0].most_points + 1, cards, cards))
    first, second = (
        np.full((len(sides[1 - n].states), len(sides[n].target)), _UNKNOWN, np.int8) for n in (0, 1)
    )
    scratch = _Scratch(moves, np.zeros((2, entries)), np.zeros((2, entries)), (first, second))
    for _ in range(_MOST_SWEEPS):
        checkpoint()
        if _sweep(traffic, sides, dice, scratch, chances) < _SETTLED:
            break
    return chances


@compiled
def _sweep(
    traffic: Traffic, sides: tuple[Side, Side], dice: RaceDice, scratch: _Scratch, chances: Floats
) -> float:
    """Update every position once, and return the largest change."""
    change, cards = 0.0, chances.shape[3]
    for first in range(1, len(sides[0].states)):
        for second in range(1, len(sides[1].states)):
            traffic.trains[0], traffic.trains[1] = sides[0].states[first], sides[1].states[second]
            for mover in range(2):
                _find_moves(traffic, sides[mover], mover, first, second, chances, scratch)
            # A card that is drawn leads to the same positions with more cards, so those come first.
            for cards_0 in range(cards - 1, -1, -1):
                for cards_1 in range(cards - 1, -1, -1):
                    here = chances[:, first, second]
                    change = max(change, _settle(dice, scratch, here, cards_0, cards_1))
    return change


@inner
def _find_moves(
    traffic: Traffic, side: Side, mover: int, first: int, second: int, chances: Floats, scratch: _Scratch
) -> None:
    best, needed = scratch.moves[mover], scratch.needed[mover][first if mover else second]
    free, cards = free_run(traffic, mover), chances.shape[3]
    best[:] = _NO_MOVE
    for points in range(1, side.most_points + 1):
        case = (second if mover else first) * side.most_points + points - 1
        for row in range(side.first_move[case], side.first_move[case + 1]):
            target, spent = side.target[row], 0
            if points * side.multiplier[row] > free:
                if needed[row] == _UNKNOWN:
                    found = cards_needed(traffic, mover, points, side.multiplier[row], side.states[target])
                    needed[row] = min(found, cards)
                spent = needed[row]
            for own in range(spent, cards):
                for other in range(cards):
                    if mover:
                        rivals = chances[0, first, target, other, own - spent]
                    else:
                        rivals = chances[1, target, second, own - spent, other]
                    best[points, own, other] = max(best[points, own, other], 1 - rivals)


@inner
def _after_pass(here: Floats, mover: int, own: int, other: int) -> float:
    return float(1 - (here[0, other, own] if mover else here[1, own, other]))


@inner
def _best_use(
    dice: RaceDice, best: Floats, here: Floats, mover: int, points: int, own: int, other: int
) -> float:
    """The chance after the best use of these points, with any trading, but without passing at once."""
    found = _NO_MOVE
    for traded in range(own + 1):
        total = points + GWB_POINTS * traded
        chance = best[total, own - traded, other] if 0 < total < len(best) else _NO_MOVE
        if chance == _NO_MOVE and traded and dice.must_move:
            chance = _after_pass(here, mover, own - traded, other)
        found = max(found, chance)
    return found


@inner
def _gather(dice: RaceDice, scratch: _Scratch, here: Floats, mover: int, own: int, other: int) -> float:
    """Fills in the offers that compete with a pass, and returns what the other turns add to the chance."""
    best, sure, has_room = scratch.moves[mover], 0.0, own + 1 < here.shape[1]
    for entry in range(2 * len(dice.points)):
        points, draws = dice.points[entry // 2], entry % 2
        weight = dice.with_card[entry // 2] if draws else dice.plain[entry // 2]
        scratch.weights[mover, entry] = 0
        if not weight:
            continue
        held = own + (draws and has_room)
        offer = _best_use(dice, best, here, mover, points, held, other)
        if draws and not has_room:  # one card too many can only be traded now
            offer = max(offer, _best_use(dice, best, here, mover, points + GWB_POINTS, held, other))
        if dice.must_move and points > 0 and best[points, held, other] != _NO_MOVE:
            sure += weight * offer
        elif held > own:
            sure += weight * max(offer, _after_pass(here, mover, held, other))
        else:
            scratch.offers[mover, entry], scratch.weights[mover, entry] = offer, weight
    return sure


@inner
def _turn(dice: RaceDice, scratch: _Scratch, mover: int, sure: float, passing: float) -> tuple[float, float]:
    """The mover's chance, given that after a pass. Also how likely a pass is."""
    chance, passes = sure + dice.missed * passing, dice.missed
    for entry in range(scratch.offers.shape[1]):
        weight, offer = scratch.weights[mover, entry], scratch.offers[mover, entry]
        chance += weight * max(offer, passing)
        passes += weight * (offer <= passing)
    return 0.5 + _GOES_ON * (chance - 0.5), _GOES_ON * passes


@inner
def _settle(dice: RaceDice, scratch: _Scratch, here: Floats, cards_0: int, cards_1: int) -> float:
    """Passes lead to and fro between the two players' chances. Newton's method finds where both hold."""
    sure_0, sure_1 = (
        _gather(dice, scratch, here, 0, cards_0, cards_1),
        _gather(dice, scratch, here, 1, cards_1, cards_0),
    )
    first, second, low, high = here[0, cards_0, cards_1], 0.0, 0.0, 1.0
    for _ in range(60):
        second, passes_1 = _turn(dice, scratch, 1, sure_1, 1 - first)
        again, passes_0 = _turn(dice, scratch, 0, sure_0, 1 - second)
        step = (again - first) / (1 - passes_0 * passes_1)
        if abs(step) < 1e-7:
            break
        low, high = (first, high) if step > 0 else (low, first)
        first = first + step if low <= first + step <= high else (low + high) / 2
    change = max(abs(first - here[0, cards_0, cards_1]), abs(second - here[1, cards_0, cards_1]))
    here[0, cards_0, cards_1], here[1, cards_0, cards_1] = first, second
    return float(change)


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
    """Whether the plans hold every move of the two trains, as the race needs."""
    return not any(plan_for(state, seat).journeys[number].coarse for seat, number in racers(state) or ())


def _dice(state: State) -> RaceDice:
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
    return RaceDice(np.array(points, np.int32), next(chances), next(chances), missed, state.rules.must_move)


def _side(solution: TrainSolution, kept: Ints, most_points: int, first_state: int) -> tuple[Side, Ints]:
    """One train's side of the race, and each state's position in it."""
    kept = kept[np.argsort(solution.turns[kept], kind="stable")]
    position = np.full(solution.table.states, -1)
    position[kept] = np.arange(len(kept))
    table = move_table(solution.journey, most_points, sources=kept[1:])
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
        self._solutions = [
            plan_for(state, seat).dispatch.axes[number].solution for seat, number in self._racers
        ]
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
        solution = self._solutions[side]
        starts = np.array([solution.journey.number(self._train(position, side)) for position in positions])
        behind = solution.turns[starts] - solution.turns[starts].min()
        return least_regrets(
            solution, starts, np.minimum(behind, REGRETS[-1]), solution.loss_alone, REGRETS[1]
        )

    def size(self, regret: float) -> int:
        """The positions, with the cards in hand."""
        return math.prod(len(self._kept(side, regret)) for side in (0, 1)) * (self._most_cards + 1) ** 2

    def _kept(self, side: int, regret: float) -> Ints:
        """The states within a regret. With an infinite one, those are all on the legs still to come."""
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
        journeys = [solution.journey for solution in self._solutions]
        graph, first_states = joint_graph(journeys)
        sides, self._positions = zip(
            *(_side(self._solutions[n], self._kept(n, regret), most_points, first_states[n]) for n in (0, 1)),
            strict=True,
        )
        self._chances = solved(traffic_on(journeys[0], graph, [0, 0]), sides, self._dice, int(most_cards))

    def chances(self, state: State) -> Floats:
        """The chances of winning, by seat."""
        seats = [seat for seat, _ in self._racers]
        where = [self._positions[n][self._solutions[n].journey.number(self._train(state, n))] for n in (0, 1)]
        mover = seats.index(state.seat)
        own = self._chances[mover, *where, *(state.players[seat].gwb for seat in seats)]
        found = np.zeros(len(state.players))
        found[seats[mover]], found[seats[1 - mover]] = own, 1 - own
        return found
