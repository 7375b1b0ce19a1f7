"""What the solver says about a real game: hints, chances of winning, and a review."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...core.game import Step
from ...core.players import PLAYER_COLOURS
from ..rules.actions import Action, Plain
from ..rules.board import Board
from ..rules.movement import Move
from ..rules.pieces import Effect, Rules, Train
from ..rules.state import Phase, State
from .solver import Plan, solve
from .transitions import Floats

GWB_WORTH = 1.0
"""Turns that a GWB card in hand saves, if there is time to wait for a good moment."""
_WORTH_AT_MOST = 0.25
"""As a share of the turns to go: near the end there is no such time."""
_STEADYING = 0.45
"""The share of the variance that goes if a GWB card is still to be drawn; fitted to simulated games."""


class Advice(NamedTuple):
    action: Action
    turns: float
    """The player's expected turns after this one."""
    exact: bool


class Mistake(NamedTuple):
    ply: int
    turn: int
    played: Action
    best: Action
    cost: float
    exact: bool


class Review(NamedTuple):
    """One player's game: ``expected + lost - luck == played + to_go``."""

    expected: float
    played: int
    to_go: float
    mistakes: tuple[Mistake, ...]
    """The costliest first."""

    @property
    def lost(self) -> float:
        return sum(mistake.cost for mistake in self.mistakes)

    @property
    def luck(self) -> float:
        """Turns gained by dice, cards and traffic."""
        return self.expected + self.lost - self.played - self.to_go


@lru_cache(maxsize=32)
def _plan(board: Board, trains: tuple[Train, ...], rules: Rules) -> Plan:
    return solve(board, trains, rules=rules)


def plan_for(state: State, seat: int) -> Plan:
    """It depends on the duty card alone, and so not on what was asked before."""
    return _plan(state.board, state.players[seat].duty.trains, state.rules)


def _with_cards(turns: float, cards: int) -> float:
    for _ in range(cards):
        turns -= min(GWB_WORTH, _WORTH_AT_MOST * turns)
    return turns


def turns_to_go(state: State, seat: int) -> float:
    player = state.players[seat]
    return _with_cards(plan_for(state, seat)._estimate(player.trains).turns, player.gwb)


def advise(state: State) -> list[Advice]:
    """The legal actions, best first. A trade is worth the best action that it leads to."""
    plan, player, advice = plan_for(state, state.seat), state.players[state.seat], []
    for action in state.legal_actions():
        if action is Plain.TRADE:
            advice.append(advise(state.apply_unchecked(action))[0]._replace(action=action, exact=False))
            continue
        trains, cards = player.trains, player.gwb
        if isinstance(action, Move):
            trains = tuple(action.after if train == action.train else train for train in trains)
            cards -= action.gwb
        turns, exact = plan._estimate(trains)
        advice.append(Advice(action, _with_cards(turns, cards), exact and not (cards and turns)))
    return sorted(advice, key=lambda each: (round(each.turns, 9), each.action is not Plain.PASS))


def win_chances(state: State) -> list[float]:
    """Before a roll: each player's chance of winning, if all play best from here and do not meet."""
    seats = range(len(state.players))
    if state.winners:
        return [float(seat in state.winners) for seat in seats]
    means = [turns_to_go(state, seat) for seat in seats]
    variances = [_variance(state, seat, means[seat]) for seat in seats]
    turns = np.arange(1, 4 * max(means) + 80)
    arrives = np.array([_gamma(turns, *moments) for moments in zip(means, variances, strict=True)])
    later = np.clip(1 - arrives.cumsum(axis=1), 0, 1)
    place = [(seat - state.seat) % len(seats) for seat in seats]
    chances = []
    for seat in seats:
        # Those who play first in the round must need more turns; the others at least as many.
        rivals = [
            later[rival] + arrives[rival] * (place[rival] > place[seat]) for rival in seats if rival != seat
        ]
        chances.append(float(arrives[seat] @ np.prod(rivals, axis=0)))
    return [chance / math.fsum(chances) for chance in chances]


def _variance(state: State, seat: int, turns: float) -> float:
    """The plan's variance, less what GWB cards take off it by cutting the last wait short."""
    plan, trains, events = plan_for(state, seat), state.players[seat].trains, state.board.events
    in_hand = (turns / plan._estimate(trains).turns) ** 2
    to_come = turns / len(PLAYER_COLOURS) * sum(card.effect is Effect.GWB for card in events) / len(events)
    return plan._variance(trains) * in_hand * (1 - _STEADYING * (1 - math.exp(-to_come)))


def _gamma(turns: Floats, mean: float, variance: float) -> Floats:
    """Chances for whole turns with this mean and variance. The family spans the bell of a long way to go and
    the geometric wait for an exact roll.
    """
    x, scale = turns - 0.5, max(variance, 0.1) / max(mean - 0.5, 0.5)
    logs = ((mean - 0.5) / scale - 1) * np.log(x) - x / scale
    density = np.exp(logs - logs.max())
    chances: Floats = density / density.sum()
    return chances


def review(steps: Sequence[Step], seat: int) -> Review:
    """Split a player's result into skill, as the losses against the coach's choices, and luck, the rest."""
    end, mistakes, played = steps[-1].after, [], 0
    for ply, (before, action, _) in enumerate(steps):
        if before.phase is Phase.MOVE and before.seat == seat:
            played += action is not Plain.TRADE
            best, *_ = advice = advise(before)
            chosen = next(each for each in advice if each.action == action)
            if (cost := chosen.turns - best.turns) > 1e-9:
                mistakes.append(
                    Mistake(ply, before.turn, action, best.action, cost, best.exact and chosen.exact)
                )
    worst_first = tuple(sorted(mistakes, key=lambda mistake: -mistake.cost))
    return Review(plan_for(end, seat).expected_turns, played, turns_to_go(end, seat), worst_first)
