"""How the players drive in a simulation: by their plans, as far as the traffic lets them."""

from typing import NamedTuple

from ...rules.pieces import GWB_POINTS
from ..compiled import compiled
from ..plans import GWB_AT_MOST, GWB_WORTH
from ..regret import LOOKALIKES
from .fleets import Fleets, Singles
from .track import Numbers, Traffic, cards_needed, free_run

NOBODY = -1
_NEVER = 1e9
_MOVES_TRIED = 3
"""Of each train's legal moves, the most promising."""


class Waiting(NamedTuple):
    """The trains that stay where they are on purpose."""

    train: Numbers
    """By seat, or ``NOBODY``."""
    detours: Singles
    """The turns that the way round it costs a train in each state; shape (seats, states)."""


@compiled
def _detour(waiting: Waiting, state: int) -> float:
    turns = 0.0
    for seat in range(len(waiting.train)):
        if waiting.train[seat] != NOBODY:
            turns += waiting.detours[seat, state]
    return turns


@compiled
def is_worth_waiting(fleets: Fleets, trains: Numbers, waiting: Waiting, seat: int) -> bool:
    """While it is in a rival's way, and the player has another train to move."""
    is_in_the_way, running = False, 0
    for train in range(len(trains)):
        if fleets.first_train[seat] <= train < fleets.first_train[seat + 1]:
            running += fleets.alone[trains[train]] > 0
        else:
            is_in_the_way |= waiting.detours[seat, trains[train]] > 0.05
    return is_in_the_way and running > 1


@compiled
def turns_after(fleets: Fleets, trains: Numbers, seat: int, moved: int, target: int) -> float:
    """As ``Plan.estimate``, with one train moved to another state, or with ``NOBODY`` moved."""
    running, alone, surplus, cell = 0, 0.0, 0.0, 0
    for train in range(fleets.first_train[seat], fleets.first_train[seat + 1]):
        state = target if train == moved else trains[train]
        running += fleets.alone[state] > 0
        alone += fleets.alone[state]
        surplus += fleets.surplus[state]
        cell += fleets.lookalikes[state, 0]
    if running <= 1:
        return alone
    together = float(fleets.together[cell])
    if not surplus:
        return together
    for nth in range(1, LOOKALIKES):
        cell = 0
        for train in range(fleets.first_train[seat], fleets.first_train[seat + 1]):
            cell += fleets.lookalikes[target if train == moved else trains[train], nth]
        together += fleets.together[cell]
    return together / LOOKALIKES + surplus


@compiled
def with_cards(turns: float, cards: int) -> float:
    for _ in range(cards):
        turns -= min(GWB_WORTH, GWB_AT_MOST * turns)
    return turns


@compiled
def offer(fleets: Fleets, trains: Numbers, seat: int, points: int) -> float:
    """The turns to go after each train's most promising move with these points, whatever the traffic."""
    best = _NEVER
    for train in range(fleets.first_train[seat], fleets.first_train[seat + 1] if points > 0 else 0):
        case = trains[train] * fleets.most_points + points - 1
        if fleets.first_move[case] < fleets.first_move[case + 1]:
            best = min(best, turns_after(fleets, trains, seat, train, fleets.target[fleets.first_move[case]]))
    return best


@compiled
def decide(
    fleets: Fleets, traffic: Traffic, waiting: Waiting, seat: int, rolled: int, cards: int, must_move: bool
) -> tuple[int, int, int, int, float, int, int]:
    """Returns the train or ``NOBODY``, its move's row, the cards traded, and those spent on overtaking.

    Then the turns that traffic has cost, with the train and the target of the move that it has spoilt.
    """
    trains = traffic.trains
    passing = with_cards(turns_after(fleets, trains, seat, NOBODY, 0), cards)
    best, best_without_detour, chosen, can_move = _NEVER, _NEVER, (NOBODY, 0, 0, 0), False
    wished, wished_train, wished_target = passing, NOBODY, 0
    for train in range(fleets.first_train[seat], fleets.first_train[seat + 1]):
        if train == waiting.train[seat] and not must_move:
            continue
        free, detour = free_run(traffic, train), _detour(waiting, trains[train])
        for traded in range(cards + 1):
            points, tried = rolled + GWB_POINTS * traded, 0
            if not 0 < points <= fleets.most_points:
                continue
            case = trains[train] * fleets.most_points + points - 1
            for row in range(fleets.first_move[case], fleets.first_move[case + 1]):
                target, multiplier, spent = fleets.target[row], fleets.multiplier[row], 0
                turns = turns_after(fleets, trains, seat, train, target)
                unhindered, extra = with_cards(turns, cards - traded), _detour(waiting, target) - detour
                if unhindered < wished:
                    wished, wished_train, wished_target = unhindered, train, target
                if points * multiplier > free and (must_move or unhindered + extra < min(best, passing)):
                    spent = cards_needed(traffic, train, points, multiplier, target)
                if traded + spent <= cards:
                    can_move |= not traded
                    really = with_cards(turns, cards - traded - spent)
                    if really + extra < best:
                        best, best_without_detour, chosen = (
                            really + extra,
                            really,
                            (train, row, traded, spent),
                        )
                tried += not (spent or detour)
                if tried == _MOVES_TRIED:
                    break
    if passing <= best and not (must_move and can_move):
        best_without_detour, chosen = passing, (NOBODY, 0, 0, 0)
    return (
        chosen[0],
        chosen[1],
        chosen[2],
        chosen[3],
        best_without_detour - wished,
        wished_train,
        wished_target,
    )
