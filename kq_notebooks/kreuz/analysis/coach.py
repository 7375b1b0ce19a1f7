"""What the solver says about a real game: hints, chances of winning, and a review."""

import math
from collections.abc import Sequence

import numpy as np

from ...core.coach import Advice, Review, mistakes
from ...core.game import Step
from ...core.players import PLAYER_COLOURS
from ..rules.actions import Plain
from ..rules.board import Board
from ..rules.movement import Move
from ..rules.pieces import Effect, Rules, Train
from ..rules.state import State
from .arrays import Floats
from .caching import computed_once
from .solver import Plan, solve

GWB_WORTH = 1.0
"""Turns that a GWB card in hand saves, if there is time to wait for a good moment."""
_WORTH_AT_MOST = 0.25
"""As a share of the turns to go: near the end there is no such time."""
_STEADYING = 0.45
"""The share of the variance that goes if a GWB card is still to be drawn; fitted to simulated games."""


@computed_once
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
    return _with_cards(plan_for(state, seat).estimate(player.trains).turns, player.gwb)


def advise(state: State) -> list[Advice]:
    """The legal actions, best first, each with the turns to go after this one.

    A trade is worth the best action that it leads to.
    """
    plan, player, advice = plan_for(state, state.seat), state.players[state.seat], []
    for action in state.legal_actions():
        if action is Plain.TRADE:
            advice.append(advise(state.apply_unchecked(action))[0]._replace(action=action, exact=False))
            continue
        trains, cards = player.trains, player.gwb
        if isinstance(action, Move):
            trains = tuple(action.after if train == action.train else train for train in trains)
            cards -= action.gwb
        turns, exact = plan.estimate(trains)
        cards_count = cards > 0 and turns > 0  # and their worth is a rule of thumb
        advice.append(Advice(action, _with_cards(turns, cards), exact and not cards_count))
    return sorted(advice, key=lambda each: (round(each.value, 9), each.action is not Plain.PASS))


def win_chances(state: State) -> list[float]:
    """Before a roll: each player's chance of winning, if all play best from here and do not meet."""
    seats = range(len(state.players))
    if state.winners:
        return [float(seat in state.winners) for seat in seats]
    means = [turns_to_go(state, seat) for seat in seats]
    variances = [_variance(state, seat, means[seat]) for seat in seats]
    turns = np.arange(1, 4 * max(means) + 80)
    arrives = np.array([_gamma(turns, *moments) for moments in zip(means, variances, strict=True)])
    later = np.clip(1 - arrives.cumsum(axis=1), 0, 1)  # both (seats, turns)
    place = [(seat - state.seat) % len(seats) for seat in seats]
    chances = []
    for seat in seats:
        # Rivals who play earlier in the round must need more turns; the others at least as many.
        rivals = [later[rival] for rival in seats if place[rival] < place[seat]]
        rivals += [later[rival] + arrives[rival] for rival in seats if place[rival] > place[seat]]
        chances.append(float(arrives[seat] @ np.prod(rivals, axis=0)))
    return [chance / math.fsum(chances) for chance in chances]


def _variance(state: State, seat: int, turns: float) -> float:
    """The plan's variance, less what GWB cards take off it by cutting the last wait short."""
    plan, trains, events = plan_for(state, seat), state.players[seat].trains, state.board.events
    after_cards_in_hand = plan.variance(trains) * (turns / plan.estimate(trains).turns) ** 2
    gwb_share = sum(card.effect is Effect.GWB for card in events) / len(events)
    chance_of_another = 1 - math.exp(-turns / len(PLAYER_COLOURS) * gwb_share)
    return after_cards_in_hand * (1 - _STEADYING * chance_of_another)


def _gamma(turns: Floats, mean: float, variance: float) -> Floats:
    """Chances for whole turns with this mean and variance. The family spans the bell of a long way to go and
    the geometric wait for an exact roll.
    """
    x, scale = turns - 0.5, max(variance, 0.1) / max(mean - 0.5, 0.5)
    logs = ((mean - 0.5) / scale - 1) * np.log(x) - x / scale
    density = np.exp(logs - logs.max())
    chances: Floats = density / density.sum()
    return chances


def turns_played(steps: Sequence[Step], seat: int) -> int:
    return sum(before.to_move == seat and action is not Plain.TRADE for before, action, _ in steps)


def review(steps: Sequence[Step], seat: int) -> Review:
    """From the turns expected to those played and still to go; both negative, so that more is better."""
    last = steps[-1].after
    expected, needed = (
        plan_for(last, seat).expected_turns,
        turns_played(steps, seat) + turns_to_go(last, seat),
    )
    return Review(-expected, -needed, mistakes(steps, seat, advise))
