"""The simulated drivers: their plans as flat arrays, and how they follow them as far as traffic allows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..rules.pieces import GWB_POINTS
from ..rules.state import State
from .compiled import inner
from .plan import Plan
from .planning import GWB_AT_MOST, GWB_WORTH, is_coarse, plan_for
from .regret import LOOKALIKES, Axis
from .traffic import JointGraph, Numbers, Traffic, cards_needed, free_run, joint_graph, traffic_on

Singles = NDArray[np.float32]

_PENALTY = 0.05
"""Turns added outside a plan. The best of several estimates is likelier to be too low than too high."""


class Fleets(NamedTuple):
    """All players' trains, numbered by seat, with their states numbered as in ``JointGraph``."""

    first_train: Numbers
    """By seat; one more entry says where they end."""
    most_points: int
    first_move: Numbers
    """By case, as in ``MoveTable``. Within a case, the most promising move comes first."""
    target: Numbers
    multiplier: NDArray[np.int8]
    alone: Singles
    """By state: the train's expected turns by itself."""
    surplus: Singles
    """By state: how much worse it is than its lookalikes. 0 for those that the plan holds."""
    lookalikes: Numbers
    """Shape (states, ``LOOKALIKES``). Those of a player's trains add up to a place in ``together``."""
    together: Singles
    """The expected turns of every position that a plan holds."""


class _Train(NamedTuple):
    moves_per_case: Numbers
    target: Numbers
    multiplier: NDArray[np.int8]
    alone: Singles
    surplus: Singles
    lookalikes: Numbers


def _train(plan: Plan, axis: Axis, stride: int) -> _Train:
    solution, table = axis.solution, axis.solution.table
    is_alone = sum(bool(train.stops) for train in plan.trains) <= 1
    loss = solution.loss_alone if is_alone else np.minimum(solution.loss_alone, solution.loss_in_company)
    order = np.argsort(table.case + loss / (loss + 1), kind="stable")
    near = axis.all_lookalikes()
    surplus = plan.dispatch.slope * (solution.turns - axis.turns[near].mean(axis=1)) + _PENALTY
    return _Train(
        np.diff(table.first).astype(np.int32),
        table.target[order].astype(np.int32),
        table.multiplier[order].astype(np.int8),
        solution.turns.astype(np.float32),
        np.where(axis.index >= 0, 0, surplus).astype(np.float32),
        (near * stride).astype(np.int32),
    )


@lru_cache(maxsize=12)
def _trains(plan: Plan) -> list[_Train]:
    return [_train(plan, *pair) for pair in zip(plan.dispatch.axes, plan.dispatch.strides, strict=True)]


@lru_cache(maxsize=4)
def _joined(plans: Sequence[Plan]) -> tuple[Fleets, JointGraph, Numbers]:
    trains, cells = list[_Train](), 0
    for plan in plans:
        first, *others = _trains(plan)
        trains += [first._replace(lookalikes=first.lookalikes + cells), *others]
        cells += len(plan.dispatch.turns)
    graph, first_states = joint_graph([journey for plan in plans for journey in plan.journeys])
    fleets = Fleets(
        np.cumsum([0, *(len(plan.trains) for plan in plans)], dtype=np.int32),
        len(plans[0].dispatch.chances),
        np.cumsum(np.concatenate([[0], *(train.moves_per_case for train in trains)]), dtype=np.int32),
        np.concatenate([train.target + first for train, first in zip(trains, first_states, strict=True)]),
        np.concatenate([train.multiplier for train in trains]),
        np.concatenate([train.alone for train in trains]),
        np.concatenate([train.surplus for train in trains]),
        np.concatenate([train.lookalikes for train in trains]).reshape(-1, LOOKALIKES),
        np.concatenate([plan.dispatch.turns for plan in plans], dtype=np.float32),
    )
    return fleets, graph, first_states


def numbered(state: State) -> tuple[Fleets, Traffic]:
    plans = tuple(plan_for(state, seat) for seat in range(len(state.players)))
    fleets, graph, first_states = _joined(plans)
    own = [
        each
        for plan, player in zip(plans, state.players, strict=True)
        for each in plan.numbers(player.trains)
    ]
    return fleets, traffic_on(plans[0].journeys[0], graph, (first_states + own).tolist(), is_coarse(state))


NOBODY = -1
_NEVER = 1e9
_MOVES_TRIED = 3
"""A driver compares this many of each train's legal moves, the most promising first."""


class Waiting(NamedTuple):
    """The trains that stay where they are on purpose."""

    train: Numbers
    """By seat, or ``NOBODY``."""
    detours: Singles
    """The turns that the way round it costs a train in each state; shape (seats, states)."""


class DriverDecision(NamedTuple):
    train: int
    """``NOBODY`` for a pass."""
    row: int
    """The move, in ``Fleets.target``."""
    traded: int
    spent: int
    """The GWB cards spent on overtaking."""
    delay: float
    """The turns lost because traffic has prevented a better move."""
    hindered: int
    """The train that would have made that move."""
    wished: int
    """The state that it would have reached."""


@inner
def _detour(waiting: Waiting, state: int) -> float:
    turns = 0.0
    for seat in range(len(waiting.train)):
        if waiting.train[seat] != NOBODY:
            turns += waiting.detours[seat, state]
    return turns


@inner
def is_worth_waiting(fleets: Fleets, trains: Numbers, waiting: Waiting, seat: int) -> bool:
    """Whether the waiting train is still in a rival's way, and its player has another train to move."""
    is_in_the_way, running = False, 0
    for train in range(len(trains)):
        if fleets.first_train[seat] <= train < fleets.first_train[seat + 1]:
            running += fleets.alone[trains[train]] > 0
        else:
            is_in_the_way |= waiting.detours[seat, trains[train]] > 0.05
    return is_in_the_way and running > 1


@inner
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


@inner
def with_cards(turns: float, cards: int) -> float:
    for _ in range(cards):
        turns -= min(GWB_WORTH, GWB_AT_MOST * turns)
    return turns


@inner
def offer(fleets: Fleets, trains: Numbers, seat: int, points: int) -> float:
    """The turns to go after each train's most promising move with these points, whatever the traffic."""
    best = _NEVER
    for train in range(fleets.first_train[seat], fleets.first_train[seat + 1] if points > 0 else 0):
        case = trains[train] * fleets.most_points + points - 1
        if fleets.first_move[case] < fleets.first_move[case + 1]:
            best = min(best, turns_after(fleets, trains, seat, train, fleets.target[fleets.first_move[case]]))
    return best


@inner
def decide(
    fleets: Fleets, traffic: Traffic, waiting: Waiting, seat: int, rolled: int, cards: int, must_move: bool
) -> DriverDecision:
    """What a simulated driver does with a roll."""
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
    return DriverDecision(
        chosen[0],
        chosen[1],
        chosen[2],
        chosen[3],
        best_without_detour - wished,
        wished_train,
        wished_target,
    )
