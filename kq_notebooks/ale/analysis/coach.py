"""The coach, which gives each action its chance of winning, and the built-in bots.

Both bots plan the rest of the turn afresh at each decision, and keep nothing.
"""

import random
from collections.abc import Iterator

from ...core.coach import Analysis, Choice, Depth
from ..rules.actions import Action, Sell
from ..rules.position import Phase
from ..rules.state import State
from .search import (
    EFFORTS,
    Ending,
    TurnPlan,
    best_at_a_glance,
    first_step,
    forecast,
    needs_sale,
    plans,
    with_sale,
)
from .valuation.estimate import ARRANGEMENT, Errors, expected, sure_winners


def analyse(state: State, depth: Depth) -> Analysis:
    """An action is worth the best rest of the turn that is found. Its outlook is the final VP to expect.

    Of the storage tiles' arrangements, only the recommended one is given.
    """
    errors = Errors.of(state)
    if state.to_move is None or state.phase is Phase.ARRANGE:
        found = _without_search(state, errors)
    else:
        rated = rated_actions(state, depth)
        choices = tuple(_choice(action, plan, errors) for action, plan in rated)
        error = errors.chance(choices[0].chance)
        found = Analysis.of_choices(state, rated[0][1].chances.tolist(), choices, error)
    return found.but(gap_error=errors.gap, chance_error=errors.chance)


def rated_actions(state: State, depth: Depth) -> list[tuple[Action, TurnPlan]]:
    """Every legal action with the rest of the turn that the coach plans after it, best first."""
    found = plans(state, EFFORTS[depth])
    best = found[0]
    direct = [(plan.ending.actions[0], plan) for plan in found if not needs_sale(state, plan.ending)]
    sales = sorted(_sales(state, best), key=lambda sale: sale[1].merit, reverse=True)
    # The sorting keeps the order of equals, so a sale comes first only when it cannot wait.
    rated = sales + direct if needs_sale(state, best.ending) else direct + sales
    return sorted(rated, key=lambda pair: pair[1].merit, reverse=True)


def _without_search(state: State, errors: Errors) -> Analysis:
    plan = TurnPlan.rated(state, Ending((), state), forecast([state])[0])
    choices = () if state.to_move is None else (_choice(ARRANGEMENT, plan, errors),)
    exact = bool(sure_winners(state))
    error = 0 if exact else errors.chance(float(plan.chances.max()))
    return Analysis(state, tuple(plan.chances.tolist()), error, exact, choices)


def _sales(state: State, best: TurnPlan) -> Iterator[tuple[Action, TurnPlan]]:
    """A sale is worth the best plan, less what it costs to do without that card."""
    seat, sales = state.seat, [action for action in state.legal_actions() if isinstance(action, Sell)]
    ends = [with_sale(state, best.ending, sale) for sale in sales]
    planned, *others = expected([(end.state, seat) for end in (best.ending, *ends)])
    for sale, ending, own in zip(sales, ends, others, strict=True):
        points = best.points.copy()
        points[seat] += own - planned
        plan = TurnPlan.rated(state, ending, points)
        yield sale, plan if needs_sale(state, best.ending) or plan.merit < best.merit else best


def _choice(action: Action, plan: TurnPlan, errors: Errors) -> Choice:
    """It is exact if the action itself decides the game, or the turn wins it."""
    chance, points = plan.merit
    exact = bool(sure_winners(plan.ending.state)) and (plan.ending.actions == (action,) or chance == 1)
    return Choice(action, chance, 0 if exact else errors.chance(chance), exact, max(0.0, points))


def greedy(state: State, rng: random.Random) -> Action:
    """Plays the turn after which it expects the most VP, of the few that catch its eye."""
    return ARRANGEMENT if state.phase is Phase.ARRANGE else first_step(state, best_at_a_glance(state))


def strong(state: State, rng: random.Random) -> Action:
    """Follows the coach, which weighs every action, also by what it leaves to the rivals."""
    best: Action = analyse(state, Depth.BOT).choices[0].action
    return best
