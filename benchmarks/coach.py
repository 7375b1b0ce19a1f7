"""How good the coach is on Germany: its estimates, its chances of winning, and the strong bot."""

import random

import numpy as np

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.kreuz.analysis import coach
from kq_notebooks.kreuz.rules.state import Phase

BOARD = kreuz.load_board()


def position(seed, bot, phase, latest):
    """A position at a turn chosen beforehand, and the winners. None if the game was over by then."""
    match = kq.Match("kreuz", [bot] * 2, seed, board=BOARD)
    match.run()
    states = [state for state in match.tree.states() if state.phase is phase]
    return next(iter(states[random.Random(seed).randrange(latest) :]), None), match.state.winners


def estimates(wanted=80):
    """Estimates among the five best options in greedy's games, against a fresh plan from that position."""
    errors, seed = [], 0
    while len(errors) < wanted:
        state, _ = position(seed := seed + 1, "bot:greedy", Phase.MOVE, 50)
        if not state:
            continue
        trains = state.players[state.seat].trains
        options = coach.plan_for(state, state.seat).options(state.points, trains)[:5]
        if rough := [option for option in options if option.move and not option.exact]:
            move, turns, _ = random.Random(seed).choice(rough)
            after = [move.after if train == move.train else train for train in trains]
            errors.append(turns - kreuz.solve(BOARD, after).expected_turns)
    median, worst = np.percentile(np.abs(errors), [50, 95])
    print(f"estimates: bias {np.mean(errors):+.2f} turns, median error {median:.2f}, 95% within {worst:.2f}")


def calibration(games=3000):
    cases = (position(seed, "bot:strong", Phase.ROLL, 56) for seed in range(games))
    said, won = np.array(
        [(coach.win_chances(state)[0], winners == (0,)) for state, winners in cases if state]
    ).T
    for low in 0, 0.2, 0.4, 0.6, 0.8:
        band = (said >= low) & (said < low + 0.2)
        error = 1.96 * np.sqrt((said * (1 - said))[band].sum()) / band.sum()
        print(f"said {said[band].mean():.1%} ± {error:.1%}, won {won[band].mean():.1%} of {band.sum()}")


if __name__ == "__main__":
    estimates()
    calibration()
    print(kq.tournament("kreuz", ["bot:strong", "bot:greedy"], games=1000, progress=False))
