"""Plays the choices of Heaven & Ale's coach to the end, for ``fit_ale_errors.py``. Needs numba.

python tools/play_out_ale.py GAMES [--jobs N] > FILE

Each line of the output is one position, as JSON.
"""

import argparse
import json
from itertools import islice

import numpy as np
from fast_ale.engine import copies
from fit_ale import play
from fit_ale_chances import NOISE, wins
from joblib import Parallel, delayed

import kq_notebooks as kq
from kq_notebooks.ale.analysis.coach import rated_actions
from kq_notebooks.ale.analysis.valuation.estimate import fitted, laps_to_go
from kq_notebooks.ale.rules.pieces import SEATS
from kq_notebooks.ale.rules.position import Phase
from kq_notebooks.core.coach import Depth

SEED = 30_000
STAGES = 3
POSITIONS = 2
"""So many decisions are taken from each stage of a game."""
PLAYOUTS = 24
"""So many games are played from each choice."""
DRAWN = 2
"""So many choices are drawn by lot, beside the best and the second best."""
BETWEEN_TURNS = Phase.MOVE, Phase.ROLL, Phase.DEAL, Phase.OVER


def compared(state, rng):
    """The plans to play out, best first. Choices that end the turn alike count as one."""
    by_ending = {}
    for _, plan in rated_actions(state, Depth.THOROUGH):
        end = plan.ending.state
        if end.phase in BETWEEN_TURNS and (end.phase is not Phase.MOVE or end.turn > state.turn):
            by_ending.setdefault(end, plan)
    plans = list(by_ending.values())
    return plans[:2] + [plans[n] for n in sorted(rng.permutation(range(2, len(plans)))[:DRAWN])]


def decisions(match, rng):
    """Some decisions of each stage that leave a choice, drawn by lot: the stage, the state and the plans."""
    states = [state for state in match.tree.states() if state.turn and state.to_move is not None]
    rng.shuffle(states)
    for stage in range(STAGES):
        own = (state for state in states if int(STAGES * (1 - laps_to_go(state) / state.rounds)) == stage)
        with_a_choice = ((stage, state, plans) for state in own if len(plans := compared(state, rng)) > 1)
        yield from islice(with_a_choice, POSITIONS)


def positions(game):
    """For some decisions of a game between greedy bots: the coach's chances, and each playout's result."""
    seats, rng = SEATS[game % len(SEATS)], np.random.default_rng(game)
    match = kq.Match("ale", ["bot:greedy"] * seats, SEED + game, expansion=bool(game % 2))
    match.run()
    drawn = list(decisions(match, rng))
    each = (copies([plan.ending.state for plan in plans], PLAYOUTS, rng) for *_, plans in drawn)
    tables, players = map(np.concatenate, zip(*each, strict=True))
    play(fitted(), tables, players, NOISE, 0, rng)
    results = iter(wins(players, seats).reshape(-1, PLAYOUTS, seats))
    return [
        {
            "game": game,
            "seats": seats,
            "stage": stage,
            "laps": laps_to_go(state),
            "said": [plan.merit[0] for plan in plans],
            "won": [next(results)[:, state.seat].tolist() for _ in plans],
        }
        for stage, state, plans in drawn
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int)
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()
    for found in Parallel(given.jobs, return_as="generator")(map(delayed(positions), range(given.games))):
        print(*map(json.dumps, found), sep="\n", flush=True)
