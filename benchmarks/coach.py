"""How good and how quick the coach of Kreuz und Quer is, on Germany.

Run from the checkout as ``python -m benchmarks.coach PART[=GAMES] ...``, with the parts ``two``, ``four``,
``short``, ``chances``, ``hints``, ``times`` and ``speed``. It was tuned on seeds below ``FIRST_SEED``.
"""

import random
import sys
import time

import numpy as np

import kq_notebooks as kq
from kq_notebooks.core.coach import Depth
from kq_notebooks.kreuz.rules.state import Phase
from kq_notebooks.kreuz.solver import planning as plans
from kq_notebooks.kreuz.solver.bots import PLANNER, strong
from kq_notebooks.kreuz.solver.coach import analyse
from kq_notebooks.kreuz.solver.simulation import Simulation

FIRST_SEED = 10_000
LONG = 4000
DEPTHS = {"first answer": Depth.QUICK, "refined": Depth.THOROUGH}


def turns_after(state, action):
    after = state.apply_unchecked(action)
    return (
        turns_after(after, PLANNER(after)) if str(action) == "trade" else plans.turns_to_go(after, state.seat)
    )


def finished(bots, seed, **options):
    match = kq.Match("kreuz", bots, seed, **options)
    assert match.run() == "over"
    return match


def duel(games, seats=2, **options):
    """Each seed is played once with the strong bot in each seat."""
    seconds, shares = [], []

    def timed(state, rng):
        Simulation(state)  # solving the plans is not timed
        began = time.process_time()
        action = strong(state, rng)
        seconds.append(time.process_time() - began)
        return action

    for seed in range(FIRST_SEED, FIRST_SEED + games // seats):
        lineups = ([timed if other == seat else PLANNER for other in range(seats)] for seat in range(seats))
        shares.append(
            np.mean(
                [
                    finished(bots, seed, **options).state.winners == (seat,)
                    for seat, bots in enumerate(lineups)
                ]
            )
        )
        if len(shares) * seats % 200 == 0 or seed == FIRST_SEED + games // seats - 1:
            error = 1.96 * np.std(shares, ddof=1) / len(shares) ** 0.5
            won = f"{np.mean(shares):.1%} ± {error:.1%} of {len(shares) * seats}"
            print(
                f"{seats} players {options}: {won}, {1000 * np.mean(seconds):.1f} ms a decision", flush=True
            )


def is_blocked(state):
    """A train stands at most six squares behind another on its line."""
    places = state.traffic()
    return any(
        one[:2] == other[:2] and 0 < other.square - one.square <= 6 for one in places for other in places
    )


def chances(games):
    """Games between two strong bots: a position at a turn chosen beforehand, and the first blocked one."""
    anywhere, blocked = [], []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        match = finished(["bot:strong"] * 2, seed)
        states = [state for state in match.tree.states() if state.phase is Phase.ROLL]
        picks = states[random.Random(seed).randrange(56) :], filter(is_blocked, states)
        for cases, candidates in zip((anywhere, blocked), picks, strict=True):
            if state := next(iter(candidates), None):
                cases.append(
                    (analyse(state, Depth.QUICK).chances[state.seat], match.state.winners == (state.seat,))
                )
    for name, cases in ("any position", anywhere), ("a blocked train", blocked):
        said, won = np.array(cases).T
        for band in (np.minimum(said * 5, 4).astype(int) == number for number in range(5)):
            error = 1.96 * np.sqrt((said * (1 - said))[band].sum()) / band.sum()
            print(f"{name}: said {said[band].mean():.1%} ± {error:.1%},", end=" ")
            print(f"won {won[band].mean():.1%} of {band.sum()}")


def long_chance(state, action):
    """From games with dice that the coach never sees, and with drivers who do not block on purpose."""
    after = state.apply_unchecked(action)
    if str(action) == "trade":
        return max(long_chance(after, each) for each in after.legal_actions())
    if after.is_over:
        return 1.0
    return Simulation(after).played(range(10**6, 10**6 + LONG)).wins[:, state.seat].mean()


def a_decision(seed):
    match = finished([PLANNER] * 2, seed)
    return random.Random(seed).choice([each for each in match.tree.states() if each.phase is Phase.MOVE])


def hints(wanted):
    """One decision from each of the planner's games. Its four quickest moves and the hints are judged."""
    losses, seed = [], FIRST_SEED
    while len(losses) < wanted:
        state = a_decision(seed := seed + 1)
        actions = sorted(state.legal_actions(), key=lambda action: turns_after(state, action))[:4]
        judged = {action: long_chance(state, action) for action in actions}
        if max(judged.values()) - min(judged.values()) < 0.05:
            continue
        picks = [actions[0], *(analyse(state, depth).choices[0].action for depth in DEPTHS.values())]
        judged |= {action: long_chance(state, action) for action in picks if action not in judged}
        losses.append([max(judged.values()) - judged[action] for action in picks])
    old, first, refined = 100 * np.mean(losses, axis=0)
    print(f"points lost of {wanted}: planner {old:.2f}, first answer {first:.2f}, refined {refined:.2f}")


def times(decisions):
    """After a short game's hints, so that numba has compiled all that the coach needs."""
    for state in finished(["bot:strong"] * 2, 0, short=True).tree.states():
        if state.phase is Phase.MOVE:
            analyse(state, Depth.THOROUGH)
    seconds = {name: [] for name in DEPTHS}
    for seed in range(FIRST_SEED, FIRST_SEED + decisions):
        state = a_decision(seed)
        for name, depth in DEPTHS.items():
            began = time.process_time()
            analyse(state, depth)
            seconds[name].append(time.process_time() - began)
    for name, its in seconds.items():
        median, most, slowest = np.percentile(its, [50, 95, 100])
        print(f"{name}: median {median:.2f} s, 95% within {most:.2f} s, slowest {slowest:.2f} s")


def speed(games):
    """Both drive by the plans, from the same starts. The plans are solved beforehand."""
    starts = [
        next(each for each in finished([PLANNER] * 2, seed).tree.states() if each.turn)
        for seed in range(games)
    ]
    simulations = [Simulation(state) for state in starts]
    simulations[0].played(range(1))
    began = time.process_time()
    for seed in range(games):
        finished([PLANNER] * 2, seed)
    engine = games / (time.process_time() - began)
    began = time.process_time()
    for each in simulations:
        each.played(range(1000))
    ours = 1000 * games / (time.process_time() - began)
    print(f"games a second: simulation {ours:.0f}, engine {engine:.1f}, {ours / engine:.0f} ×")


PARTS = {
    "two": (duel, 2000),
    "four": (lambda games: duel(games, 4), 400),
    "short": (lambda games: duel(games, short=True), 600),
    "chances": (chances, 1000),
    "hints": (hints, 200),
    "times": (times, 100),
    "speed": (speed, 10),
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        name, _, games = part.partition("=")
        run, usual = PARTS[name]
        run(int(games or usual))
