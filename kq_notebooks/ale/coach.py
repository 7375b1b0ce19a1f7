"""What each player can expect, and what each action is worth."""

from typing import NamedTuple

from .actions import Action
from .position import Phase
from .state import State
from .turns import ARRANGEMENT, Breadth, endings_after
from .valuation import expected


class Advice(NamedTuple):
    action: Action
    points: float
    """The final VP to expect after it, with the best rest of the turn."""


def prospects(state: State) -> list[float]:
    """Each seat's estimated final VP; the real totals once the game is over."""
    return expected([(state, seat) for seat in range(len(state.players))])


def advise(state: State) -> list[Advice]:
    """Every legal action, best first; of the storage tiles' arrangements, only the recommended one."""
    if state.to_move is None:
        return []
    if state.phase is Phase.ARRANGE:
        return [Advice(ARRANGEMENT, prospects(state)[state.seat])]
    advice = []
    for action in state.legal_actions():
        ends = endings_after(state, (action,), Breadth(1, 1))
        advice.append(Advice(action, max(expected([(end.state, state.seat) for end in ends]))))
    return sorted(advice, key=lambda each: -each.points)
