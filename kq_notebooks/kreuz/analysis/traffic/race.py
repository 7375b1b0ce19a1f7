"""Two players with one train each: the chance of winning in every position, by value iteration.

It knows blocking, exact arrival, event cards and GWB cards. Cards are drawn independently from those that
can come next. A race that never ends counts half for each player.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...rules.pieces import GWB_POINTS
from ..arrays import Floats
from ..compiled import compiled
from .track import Numbers, Traffic, cards_needed, free_run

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


class Dice(NamedTuple):
    points: Numbers
    plain: Floats
    """The chance of a turn with these points and no new GWB card."""
    with_card: Floats
    missed: float
    must_move: bool


class _Room(NamedTuple):
    """For one pair of positions. The first index is the mover; cards are theirs and the rival's."""

    moves: Floats
    """The mover's chance after the best move; shape (2, points + 1, cards, cards)."""
    offers: Floats
    """The same with trading, for each entry of ``Dice.points``; shape (2, entries)."""
    weights: Floats
    """The chance of each offer that may be declined; shape (2, entries)."""
    needed: tuple[Bytes, Bytes]
    """For all sweeps: the GWB cards that each move takes, by the rival's position. They are slow to find."""


def solved(traffic: Traffic, sides: tuple[Side, Side], dice: Dice, most_cards: int) -> Floats:
    """The chance of the player who is to roll, by that player, both positions, and both numbers of cards."""
    cards = most_cards + 1
    chances = np.full((2, len(sides[0].states), len(sides[1].states), cards, cards), 0.5)
    chances[1, 0], chances[0, :, 0] = 0, 0
    entries = 2 * len(dice.points)
    moves = np.zeros((2, sides[0].most_points + 1, cards, cards))
    first, second = (
        np.full((len(sides[1 - n].states), len(sides[n].target)), _UNKNOWN, np.int8) for n in (0, 1)
    )
    room = _Room(moves, np.zeros((2, entries)), np.zeros((2, entries)), (first, second))
    for _ in range(_MOST_SWEEPS):
        if _sweep(traffic, sides, dice, room, chances) < _SETTLED:
            break
    return chances


@compiled
def _sweep(traffic: Traffic, sides: tuple[Side, Side], dice: Dice, room: _Room, chances: Floats) -> float:
    """Returns the largest change."""
    change, cards = 0.0, chances.shape[3]
    for first in range(1, len(sides[0].states)):
        for second in range(1, len(sides[1].states)):
            traffic.trains[0], traffic.trains[1] = sides[0].states[first], sides[1].states[second]
            for mover in range(2):
                _find_moves(traffic, sides[mover], mover, first, second, chances, room)
            # A card that is drawn leads to the same positions with more cards, so those come first.
            for cards_0 in range(cards - 1, -1, -1):
                for cards_1 in range(cards - 1, -1, -1):
                    here = chances[:, first, second]
                    change = max(change, _settle(dice, room, here, cards_0, cards_1))
    return change


@compiled
def _find_moves(
    traffic: Traffic, side: Side, mover: int, first: int, second: int, chances: Floats, room: _Room
) -> None:
    best, needed = room.moves[mover], room.needed[mover][first if mover else second]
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


@compiled
def _after_pass(here: Floats, mover: int, own: int, other: int) -> float:
    return float(1 - (here[0, other, own] if mover else here[1, own, other]))


@compiled
def _best_use(dice: Dice, best: Floats, here: Floats, mover: int, points: int, own: int, other: int) -> float:
    """Of these points, with any trading, but without passing at once."""
    found = _NO_MOVE
    for traded in range(own + 1):
        total = points + GWB_POINTS * traded
        chance = best[total, own - traded, other] if 0 < total < len(best) else _NO_MOVE
        if chance == _NO_MOVE and traded and dice.must_move:
            chance = _after_pass(here, mover, own - traded, other)
        found = max(found, chance)
    return found


@compiled
def _gather(dice: Dice, room: _Room, here: Floats, mover: int, own: int, other: int) -> float:
    """Fills in the offers that compete with a pass, and returns what the other turns add to the chance."""
    best, sure, has_room = room.moves[mover], 0.0, own + 1 < here.shape[1]
    for entry in range(2 * len(dice.points)):
        points, draws = dice.points[entry // 2], entry % 2
        weight = dice.with_card[entry // 2] if draws else dice.plain[entry // 2]
        room.weights[mover, entry] = 0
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
            room.offers[mover, entry], room.weights[mover, entry] = offer, weight
    return sure


@compiled
def _turn(dice: Dice, room: _Room, mover: int, sure: float, passing: float) -> tuple[float, float]:
    """The mover's chance, given that after a pass. Also how likely a pass is."""
    chance, passes = sure + dice.missed * passing, dice.missed
    for entry in range(room.offers.shape[1]):
        weight, offer = room.weights[mover, entry], room.offers[mover, entry]
        chance += weight * max(offer, passing)
        passes += weight * (offer <= passing)
    return 0.5 + _GOES_ON * (chance - 0.5), _GOES_ON * passes


@compiled
def _settle(dice: Dice, room: _Room, here: Floats, cards_0: int, cards_1: int) -> float:
    """Passes lead to and fro between the two players' chances. Newton's method finds where both hold."""
    sure_0, sure_1 = (
        _gather(dice, room, here, 0, cards_0, cards_1),
        _gather(dice, room, here, 1, cards_1, cards_0),
    )
    first, second, low, high = here[0, cards_0, cards_1], 0.0, 0.0, 1.0
    for _ in range(60):
        second, passes_1 = _turn(dice, room, 1, sure_1, 1 - first)
        again, passes_0 = _turn(dice, room, 0, sure_0, 1 - second)
        step = (again - first) / (1 - passes_0 * passes_1)
        if abs(step) < 1e-7:
            break
        low, high = (first, high) if step > 0 else (low, first)
        first = first + step if low <= first + step <= high else (low + high) / 2
    change = max(abs(first - here[0, cards_0, cards_1]), abs(second - here[1, cards_0, cards_1]))
    here[0, cards_0, cards_1], here[1, cards_0, cards_1] = first, second
    return float(change)
