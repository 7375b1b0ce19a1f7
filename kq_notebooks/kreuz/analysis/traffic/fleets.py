"""The players' plans as flat arrays, which the simulation reads."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...rules.state import State
from ..plans import is_coarse, plan_for
from ..regret import LOOKALIKES, Axis
from ..solver import Plan
from .track import Numbers, Traffic, Ways, joined, traffic_on, ways_of

Singles = NDArray[np.float32]

_DOUBT = 0.05
"""Turns added outside a plan. The best of several estimates is likelier to be too low than too high."""


class Fleets(NamedTuple):
    """All players' trains, numbered by seat, with their states numbered as in ``Ways``."""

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
    ways: Ways
    moves_per_case: Numbers
    target: Numbers
    multiplier: NDArray[np.int8]
    alone: Singles
    surplus: Singles
    lookalikes: Numbers


def _train(plan: Plan, axis: Axis, stride: int) -> _Train:
    solo, table = axis.solo, axis.solo.table
    is_alone = sum(bool(train.stops) for train in plan.trains) <= 1
    loss = solo.loss_alone if is_alone else np.minimum(solo.loss_alone, solo.loss_in_company)
    order = np.argsort(table.case + loss / (loss + 1), kind="stable")
    near = axis.all_lookalikes()
    surplus = plan.dispatch.slope * (solo.turns - axis.turns[near].mean(axis=1)) + _DOUBT
    return _Train(
        ways_of(solo.journey, plan.rules.lenient_braking, table.most_points),
        np.diff(table.first).astype(np.int32),
        table.target[order].astype(np.int32),
        table.multiplier[order].astype(np.int8),
        solo.turns.astype(np.float32),
        np.where(axis.index >= 0, 0, surplus).astype(np.float32),
        (near * stride).astype(np.int32),
    )


@lru_cache(maxsize=32)
def _trains(plan: Plan) -> list[_Train]:
    return [_train(plan, *pair) for pair in zip(plan.dispatch.axes, plan.dispatch.strides, strict=True)]


@lru_cache(maxsize=4)
def _joined(plans: Sequence[Plan]) -> tuple[Fleets, Ways, Numbers]:
    trains, cells = list[_Train](), 0
    for plan in plans:
        first, *others = _trains(plan)
        trains += [first._replace(lookalikes=first.lookalikes + cells), *others]
        cells += len(plan.dispatch.turns)
    ways, first_states = joined([train.ways for train in trains])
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
    return fleets, ways, first_states


def numbered(state: State) -> tuple[Fleets, Traffic]:
    plans = tuple(plan_for(state, seat) for seat in range(len(state.players)))
    fleets, ways, first_states = _joined(plans)
    own = [
        each
        for plan, player in zip(plans, state.players, strict=True)
        for each in plan.numbers(player.trains)
    ]
    return fleets, traffic_on(state.board.network, ways, (first_states + own).tolist(), is_coarse(state))
