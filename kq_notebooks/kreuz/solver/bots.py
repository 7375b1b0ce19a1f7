"""The built-in opponents."""

import math
import random
from dataclasses import dataclass, fields

from ...core.checks import real_number
from ...core.coach import Depth
from ..rules.actions import Action, Plain
from ..rules.movement import Move
from ..rules.state import State
from .planning import GWB_WORTH, blocked, plan_for, turns_to_go

HOME = -1e18
"""A planner's value for having won."""
_PATIENCE = 40
"""Rounds, beyond three times its plan's, after which ``strong`` no longer waits or blocks on purpose."""


def greedy(state: State, rng: random.Random) -> Action:
    """The move that saves most squares, trading GWB cards if that saves more."""
    actions = state.legal_actions()

    def worth(action: Action) -> tuple[int, float]:
        """The squares saved. Among equals, passing comes first, then the fewest cards, then a trade."""
        if isinstance(action, Move):
            return action.squares_saved, -action.gwb
        return (_most_after_trading(state), -math.inf) if action is Plain.TRADE else (0, math.inf)

    worths = [worth(action) for action in actions]
    best = max(worths)
    return rng.choice([action for action, its in zip(actions, worths, strict=True) if its == best])


@dataclass(frozen=True)
class Planner:
    """A bot that takes the action which leaves it the fewest expected turns. Make one with ``planner``."""

    keeping: float = GWB_WORTH
    blocking: float = 0
    risk: float = 0

    def __post_init__(self) -> None:
        """Its name in a match says how it differs from ``bot:planner``."""
        changed = [
            f"{each.name} {getattr(self, each.name):g}"
            for each in fields(self)
            if getattr(self, each.name) != each.default
        ]
        object.__setattr__(self, "__name__", ", ".join(["planner", *changed]))

    @property
    def style(self) -> tuple[float, float, float]:
        return self.keeping, self.blocking, self.risk

    def __call__(self, state: State, rng: random.Random | None = None) -> Action:
        turns = [turns_to_go(state, seat, 0) for seat in range(len(state.players) if self.risk else 0)]
        return self._best(state, any(0 < each < turns[state.seat] - 1e-9 for each in turns))[1]

    def _best(self, state: State, is_behind: bool) -> tuple[float, Action]:
        """The lowest value and its action. Among equals a pass comes first, and a trade last."""
        values = {}
        for action in sorted(state.legal_actions(), key=lambda action: action is not Plain.PASS):
            after = state.apply_unchecked(action)
            is_trade = action is Plain.TRADE
            values[action] = (
                self._best(after, is_behind)[0] if is_trade else self.value(after, state.seat, is_behind)
            )
        return min(zip(values.values(), values, strict=True), key=lambda pair: pair[0])

    def value(self, state: State, seat: int, is_behind: bool) -> float:
        """A seat's turns to go, less its bonuses, in billionths, so that the last bits choose no move."""
        if not (turns := turns_to_go(state, seat, self.keeping)):
            return HOME
        if self.blocking:
            turns -= self.blocking * blocked(state, seat)
        if is_behind:
            plan, trains = plan_for(state, seat), state.players[seat].trains
            pairs = zip(plan.dispatch.axes, plan.numbers(trains), strict=True)
            turns -= self.risk * max(axis.solution.luck[number] for axis, number in pairs)
        return round(turns * 1e9)


PLANNER = Planner()


def planner(keeping: float = GWB_WORTH, blocking: float = 0, risk: float = 0) -> Planner:
    """``"bot:planner"`` with a style of your own. Tournaments play it as fast as the built-in bots.

    The planner takes the legal action after which it expects the fewest turns on an empty track.
    Each setting is a number of turns, from 0 to 10, that it takes off that figure.

    Args:
        keeping: What a GWB card in hand is worth to it. With 0 it trades one for the least gain.
        blocking: The bonus for each rival train that one of its trains stands in front of, on the rival's
            shortest way and at most 18 squares ahead. Its last train does not block.
        risk: While it is behind, the bonus for each turn that the luckiest next roll would gain.

    Returns:
        A bot, for ``kq.tournament``, ``kq.Match`` and ``kq.play``.

    Raises:
        KqError: A setting is no number from 0 to 10.

    >>> blocker = kreuz.planner(blocking=0.5)
    >>> kq.Match("kreuz", [blocker, "bot:planner"], seed=1, short=True).run()
    'over'
    """
    settings = {"keeping": keeping, "blocking": blocking, "risk": risk}
    return Planner(*(real_number(value, name, 0, 10) for name, value in settings.items()))


def strong(state: State, rng: random.Random) -> Action:
    """The coach's first choice. Where that is to wait for ever, it drives on, so that games end."""
    from .coach import analyse

    if len(actions := state.legal_actions()) == 1:
        return actions[0]
    rounds = state.turn / len(state.players)
    if len(state.players) == 1 or rounds > _PATIENCE + 3 * plan_for(state, state.seat).expected_turns:
        return PLANNER(state, rng)
    found = analyse(state, Depth.BOT)
    best: Action = found.choices[1 if found.remark else 0].action
    return best


def _most_after_trading(state: State) -> int:
    savings = []
    while Plain.TRADE in state.legal_actions():
        state = state.apply(Plain.TRADE)
        savings += [move.squares_saved for move in state.moves()] or [0]
    return max(savings)
