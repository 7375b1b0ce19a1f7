"""The plan of each player in a game, and the turns to go that it gives as if the track were empty."""

from functools import lru_cache

from ...core.caching import cached
from ..rules.board import Board
from ..rules.house_rules import Rules
from ..rules.network import Network, Place
from ..rules.pieces import Train
from ..rules.state import State
from .plan import MOST_STATES_IN_PLAY, Plan
from .single import MODEST, solution_within
from .values import point_chances

GWB_WORTH = 1.0
"""Turns that a GWB card in hand saves, if there is time to wait for a good moment."""
GWB_AT_MOST = 0.25
"""The most that a card is worth, as a share of the turns to go. Near the end there is no time to wait."""
BLOCKING_REACH = 18
"""A train blocks a rival that is at most this many squares behind it, which is one turn at full speed."""
BLOCKING_WORTH = 0.2
"""The turns that blocking a rival train is worth. Among four planners, more than this gains less."""
CROWD_GWB_WORTH = 1.5
"""The turns that a GWB card is worth among many trains, where it is more often needed to overtake."""


@cached(megabytes=400, size=lambda plan: plan.nbytes)
def plan_of(board: Board, trains: tuple[Train, ...], rules: Rules) -> Plan:
    """A plan with tighter limits than ``kreuz.solve`` has, since the coach holds one for each player."""
    chances = point_chances(board.events)
    solutions = [solution_within(MODEST, board.network, train, chances, rules) for train in trains]
    return Plan(board, trains, True, rules, solutions, most_states=MOST_STATES_IN_PLAY)


def plan_for(state: State, seat: int) -> Plan:
    """A player's plan. It depends on the duty card alone, and so not on what was asked before."""
    return plan_of(state.board, state.players[seat].duty.trains, state.rules)


def is_coarse(state: State) -> bool:
    return any(plan_for(state, seat).coarse for seat in range(len(state.players)))


@lru_cache(maxsize=256)
def _estimate(plan: Plan, trains: tuple[Train, ...]) -> float:
    return plan.estimate(trains).turns


def turns_to_go(state: State, seat: int, card_worth: float = GWB_WORTH) -> float:
    """A player's expected turns, less what their GWB cards are worth."""
    player = state.players[seat]
    turns = _estimate(plan_for(state, seat), player.trains)
    for _ in range(player.gwb):
        turns -= min(card_worth, GWB_AT_MOST * turns)
    return turns


def blocked(state: State, seat: int) -> int:
    """How often one of this seat's trains stands in front of a rival train, on its way to its next stop."""
    network, own = state.board.network, [train for train in state.players[seat].trains if train.stops]
    rivals = [
        train for n, player in enumerate(state.players) if n != seat for train in player.trains if train.stops
    ]
    count = 0
    for place in (train.at for train in own if train.at.square and len(own) > 1):
        for _, at, (stop, *_) in rivals:
            ahead = _squares_between(network, at, place)
            count += ahead <= BLOCKING_REACH and ahead + network.squares_to(
                place, stop
            ) == network.squares_to(at, stop)
    return count


def _squares_between(network: Network, start: Place, square: Place) -> int:
    if start[:2] == square[:2] and 0 < start.square <= square.square:
        return square.square - start.square
    return network.squares_to(start, square.behind) + square.square
