"""How far each of the solver's assumptions moves its answer, by playing the real engine.

A game's turns vary by about four, which would hide these effects. So each turn's luck, the value of the
roll that came minus the mean value over all rolls, is taken off. Its mean is zero, so this adds no bias.
"""

import random
import statistics
from functools import cache

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.kreuz.rules.pieces import GWB_POINTS, Effect
from kq_notebooks.kreuz.rules.state import Phase, State
from kq_notebooks.kreuz.solver.bots import PLANNER, greedy
from kq_notebooks.kreuz.solver.planning import plan_for

GAMES = 300
BOARD = kreuz.load_board()
EVENT_CHANCE = 1 / 6


def trader(state, rng):
    """Plays as the model assumes."""
    return plan_for(state, state.seat).bot(state, rng)


def keeper(state, rng):
    """Plays by the plan, but keeps GWB cards for a good moment."""
    return PLANNER(state)


def model_points(roll, event):
    if event.effect is Effect.MISS:
        return 0
    return roll + (GWB_POINTS if event.effect is Effect.GWB else event.change)


def excess(bot, seed, rivals, traffic):
    """Seat 0's turns beyond the plan's, less its luck."""
    rng, state = (
        random.Random(seed),
        kq.Match("kreuz", [bot] * 4, board=BOARD, tail_lamp=0, play_on=True).state,
    )
    while state.phase is Phase.DEAL:
        state = state.apply(f"duty {(seed + state.seat * (1 + seed // 30 % 9)) % 30 + 1}")
    if not traffic:
        state = EmptyTrack(**vars(state))
    plan = plan_for(state, 0)
    value = cache(lambda trains, points: plan.options(points, trains)[0].turns)
    turns = -plan.expected_turns
    while 0 not in state.finished:
        if state.is_over:  # the others are home; seat 0 drives on alone
            state = state.changed(phase=Phase.ROLL, seat=0, finished=())
            rivals = False
        if state.seat != 0 and not rivals:
            state = state.changed(seat=0)
        if not state.chance:
            state = state.apply((bot if state.seat == 0 else greedy)(state, rng))
            continue
        before, state = state, state.apply(state.chance.pick(rng.random()))
        if before.seat != 0:
            continue
        trains = before.players[0].trains

        def with_card(roll, cards, trains=trains):
            return statistics.fmean(value(trains, model_points(roll, card)) for card in cards)

        roll = state.hand.roll.number
        if before.phase is Phase.ROLL:
            mean = statistics.fmean(
                (1 - EVENT_CHANCE) * value(trains, n) + EVENT_CHANCE * with_card(n, BOARD.events)
                for n in range(1, 7)
            )
            came = with_card(roll, BOARD.events) if state.phase is Phase.EVENT else value(trains, roll)
            turns += 1 - (came - mean)
        else:
            mean = with_card(roll, [BOARD.events[card - 1] for card in before.pile.top])
            turns -= with_card(roll, [state.hand.event]) - mean
    return turns


class EmptyTrack(State):
    def traffic(self):
        return []


def main():
    for label, bot, rivals, traffic in [
        ("a real pile instead of independent draws", trader, False, False),
        ("… and GWB cards kept for a good moment", keeper, False, False),
        ("… and own trains in the way", keeper, False, True),
        ("… and three greedy rivals", keeper, True, True),
    ]:
        found = [excess(bot, seed, rivals, traffic) for seed in range(GAMES)]
        error = 1.96 * statistics.stdev(found) / GAMES**0.5
        print(f"{label}: {statistics.fmean(found):+.3f} ± {error:.3f} turns")


if __name__ == "__main__":
    main()
