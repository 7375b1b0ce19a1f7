"""The solver's speed on Germany, with event cards. Every timing starts from empty caches, and is in CPU time.

Name some parts to run only those, as in ``python -m benchmarks.solver release``.
"""

import io
import os
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import sparse

from kq_notebooks import kreuz
from kq_notebooks.kreuz.rules import network
from kq_notebooks.kreuz.solver import moves as transitions
from kq_notebooks.kreuz.solver import rails, values

from .boards import germanies

GERMANY = kreuz.load_board()
TRIO = [
    ("express", "München", ["Fulda", "Erfurt", "Berlin"]),
    ("eilzug", "Saarbrücken", ["Kassel", "Cottbus"]),
    ("freight", "Köln", ["Hannover", "Hamburg"]),
]
DISCOUNT = 1 - 1e-7
CHECKOUT = Path(__file__).parents[1]
RELEASE = "e4b9e78"
TIMER = """
import sys, time
from dataclasses import replace
from kq_notebooks import kreuz

germany = kreuz.load_board()
cards = kreuz.duty_cards(germany)
for number in sys.stdin:
    for name, module in list(sys.modules.items()):
        if name.startswith("kq_notebooks.kreuz."):
            for member in vars(module).values():
                if hasattr(member, "cache_clear"):
                    member.cache_clear()
    start = time.process_time()
    plan = kreuz.solve(replace(germany), cards[int(number)].trains)
    print(time.process_time() - start, plan.expected_turns, flush=True)
"""
"""Solves the duty cards whose numbers it reads, with the package in the folder where it runs."""


def seconds(work, repeats=7):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return statistics.median(times)


def cold_solve(board, trains):
    for cache in values.solution, rails.rails_of, rails.routes_on, network.network_of:
        cache.cache_clear()
    board = replace(board)
    return kreuz.solve(board, [board.train(*train) for train in trains])


def ten_germanies():
    """And a journey from corner to corner."""
    board = germanies(5, 2)
    return board, ("express", "München (0, 1)", ["Fulda (1, 1)", "Erfurt (3, 0)", "Berlin (4, 0)"])


def as_discrete_dp(table, chances):
    """The same model: a state for each place and roll, and an action for each move and for passing."""
    from quantecon.markov import DiscreteDP  # which the other parts run without

    width, places = table.most_points + 1, np.arange(table.states)
    states = np.concatenate([np.arange(table.states * width), table.source * width + table.points])
    targets = np.concatenate([places.repeat(width), table.target])
    order = np.argsort(states, kind="stable")
    states, targets = states[order], targets[order]
    actions = np.arange(len(states)) - np.searchsorted(states, states)
    odds = np.array([1 - chances.sum(), *chances])
    roll = sparse.kron(sparse.eye(table.states), odds[None, :], format="csr")
    rewards = np.where(states // width == table.states - 1, 0.0, -1.0)
    return DiscreteDP(rewards, roll[targets], DISCOUNT, states, actions), roll


def against_quantecon():
    ice = GERMANY.train(*TRIO[0])
    solution = values.solution(
        GERMANY.network, ice.kind, ice.stops, values.point_chances(GERMANY.events), kreuz.Rules()
    )
    ours = seconds(lambda: values.expected_turns(solution.table, solution.chances, False))
    model, roll = as_discrete_dp(solution.table, solution.chances)
    start, times = np.zeros(model.num_states), {}
    settings = [("vi", {}), *(("mpi", {"k": k}) for k in (2, 5, 10, 20, 40))]
    for method, more in settings:

        def run(method=method, more=more):
            # This epsilon makes QuantEcon stop once a sweep changes the values by about a millionth.
            return model.solve(method, start, epsilon=1e-6 / (1 - DISCOUNT), max_iter=1000, **more)

        found = -(roll @ run().v)  # which also warms it up
        assert np.abs(found - found[-1] - solution.turns).max() < 1e-3
        times[f"{method} {more or ''}".strip()] = seconds(run)
    # Policy iteration can circle among equally good policies for minutes, so time only its first three steps.
    times["pi, cut short"] = seconds(lambda: model.solve("pi", start, max_iter=3), 3)
    best = min(times, key=times.get)
    print({method: round(1000 * its) for method, its in times.items()})
    print(
        f"solve step: {ours * 1000:.0f} ms; QuantEcon's fastest, {best}: {times[best] * 1000:.0f} ms;",
        end=" ",
    )
    print(f"ratio {times[best] / ours:.1f}")


def against_the_engine():
    """Why the solver has the movement rules a second time."""
    ice, rolls = GERMANY.train(*TRIO[0]), range(1, len(values.point_chances(GERMANY.events)) + 1)
    journey = transitions.Journey(GERMANY.network, ice.kind, ice.stops)
    cases = [(journey.train(state), points) for state in range(journey.home) for points in rolls]
    arrays = seconds(lambda: transitions.move_table(journey, len(rolls), False))
    engine = seconds(lambda: [journey.moves(GERMANY, *case, kreuz.Rules()) for case in cases], 1)
    print(
        f"the moves of {len(cases):,} cases: {arrays * 1000:.0f} ms as arrays, {engine:.1f} s from the engine"
    )


def timer_in(folder):
    settings = os.environ | {"PYTHONPATH": str(folder), "OPENBLAS_NUM_THREADS": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", TIMER], cwd=folder, env=settings, **pipes)


def timed(timer, card):
    print(card, file=timer.stdin, flush=True)
    return [float(figure) for figure in timer.stdout.readline().split()]


def against_the_release():
    """The two take turns, card by card, so that a busy machine slows both alike."""
    archive = ["git", "archive", "--format=zip", RELEASE, "kq_notebooks", "board_data"]
    cards = range(len(kreuz.duty_cards(GERMANY)))
    with tempfile.TemporaryDirectory() as release:
        zipfile.ZipFile(io.BytesIO(subprocess.check_output(archive, cwd=CHECKOUT))).extractall(release)
        with timer_in(release) as old, timer_in(CHECKOUT) as new:
            first = [timed(timer, 0)[0] for timer in (old, new)]
            results = np.array([[timed(old, card), timed(new, card)] for card in cards])
    (then, now), (turns_then, turns_now) = results.T
    print(f"the first plan of a process: {first[1]:.2f} s, in the release {first[0]:.2f} s")
    for name, times in ("the release", then), ("today", now):
        print(f"{len(cards)} duty cards, {name}: median {np.median(times):.2f} s, slowest {max(times):.2f} s")
    ratios = then / now
    print(f"{then.sum() / now.sum():.2f} times as fast in all;", end=" ")
    print(f"by card, median {np.median(ratios):.2f}, from {min(ratios):.2f} to {max(ratios):.2f}")
    print(f"expected turns differ by at most {np.abs(turns_now - turns_then).max():.1g}")


def plans():
    one = seconds(lambda: cold_solve(GERMANY, TRIO[:1]))
    print(f"the rulebook's express: {one:.3f} s")
    three = seconds(lambda: cold_solve(GERMANY, TRIO), 3)
    tracemalloc.start()
    cold_solve(GERMANY, TRIO)
    _, peak = tracemalloc.get_traced_memory()
    print(f"three trains: {three:.2f} s, {peak / 1e6:.0f} MB")
    tracemalloc.stop()
    large, journey = ten_germanies()
    ratio = seconds(lambda: cold_solve(large, [journey]), 5) / one
    print(f"ten times the board: {ratio:.1f} times as long")


PARTS = {
    "plans": plans,
    "release": against_the_release,
    "quantecon": against_quantecon,
    "engine": against_the_engine,
}


def main():
    names = sys.argv[1:] or PARTS
    if unknown := [name for name in names if name not in PARTS]:
        sys.exit(f"There is no part {unknown[0]}. The parts are: {', '.join(PARTS)}.")
    for name in names:
        PARTS[name]()


if __name__ == "__main__":
    main()
