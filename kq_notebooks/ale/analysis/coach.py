"""What each player can expect, and what each action is worth."""

from itertools import islice

from ...core.coach import Advice, Analysis, Choice, Depth
from ..rules.actions import Action, Sell
from ..rules.pieces import RING
from ..rules.position import Phase
from ..rules.state import State
from .search import GLANCE, Rated, by_first_action, ranked
from .turns import ARRANGEMENT, MOST_ENDINGS, Breadth, Ending, endings_after
from .valuation.estimate import expected

_BRIEFLY, _CLOSELY = Breadth(spots=1, purchases=1), Breadth(spots=2, purchases=2)
_LOOKED_AT_AGAIN = 6
"""So many actions, the best at first sight, are tried with more spots and a second purchase."""


def analyse(state: State, depth: Depth) -> Analysis:
    seats, points = range(len(state.players)), prospects(state)
    if state.is_over:
        return Analysis(state, tuple((seat in state.winners) / len(state.winners) for seat in seats), 0, True)

    def chances(own: float) -> tuple[float, ...]:
        weights = [1.15 ** (own if seat == state.seat else points[seat]) for seat in seats]
        return tuple(weight / sum(weights) for weight in weights)

    advice = advise(state)
    choices = tuple(Choice(action, chances(own)[state.seat], 0.1, False, own) for action, own, _ in advice)
    return Analysis(state, chances(advice[0].value if advice else points[state.seat]), 0.1, False, choices)


def prospects(state: State) -> list[float]:
    """Each seat's estimated final VP; the real totals once the game is over."""
    return [max(0.0, points) for points in expected([(state, seat) for seat in range(len(state.players))])]


def advise(state: State) -> list[Advice]:
    """Every legal action, best first, with the final VP to expect after it and the best rest of the turn.

    Of the storage tiles' arrangements, only the recommended one is given.
    """
    if state.to_move is None:
        return []
    if state.phase is Phase.ARRANGE:
        return [Advice(ARRANGEMENT, prospects(state)[state.seat])]
    legal = state.legal_actions()
    sales: list[Action] = [action for action in legal if isinstance(action, Sell)]
    found = _best_endings(state, [action for action in legal if action not in sales], _BRIEFLY)
    points = {action: best for action, (best, _) in found.items()}
    for action, (best, _) in _best_endings(state, list(found)[:_LOOKED_AT_AGAIN], _CLOSELY).items():
        points[action] = max(points[action], best)
    is_home = state.phase is not Phase.MOVE and state.player.position == RING
    last_chance = is_home and state.round == state.rounds
    for sale, (best, ending) in _best_endings(state, sales, GLANCE).items():
        # A sale that can wait is no better than the next thing that one would do anyway.
        then = next((action for action in ending.actions if not isinstance(action, Sell)), None)
        points[sale] = best if last_chance or then not in found else min(best, points[then])
    best_first = sorted(points, key=lambda action: -points[action])
    return [Advice(action, max(0.0, points[action])) for action in best_first]


def _best_endings(state: State, actions: list[Action], breadth: Breadth) -> dict[Action, Rated]:
    ends: list[Ending] = []
    for action in actions:
        ends += islice(endings_after(state, (action,), breadth), MOST_ENDINGS)
    return by_first_action(ranked(ends, state.seat))
