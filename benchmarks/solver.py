"""The solver's speed on Germany, with event cards. Every timing starts from empty caches, and is in CPU time.

Name some parts to run only those, as in ``python -m benchmarks.solver plans``.
"""

import statistics
import sys
import time
import tracemalloc
from dataclasses import replace

import numpy as np
from scipy import sparse

from kq_notebooks import kreuz
from kq_notebooks.kreuz.rules import network
from kq_notebooks.kreuz.solver import moves, rails, single, values

from .boards import germanies

GERMANY = kreuz.load_board()
TRIO = [
    ("express", "München", ["Fulda", "Erfurt", "Berlin"]),
    ("eilzug", "Saarbrücken", ["Kassel", "Cottbus"]),
    ("freight", "Köln", ["Hannover", "Hamburg"]),
]
DISCOUNT = 1 - 1e-7


def seconds(work, repeats=7):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return statistics.median(times)


def cold_solve(board, trains):
    for cache in single.exact_solution, rails.rails_of, rails.routes_on, network.network_of:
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
    solution = single.exact_solution(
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
    journey = moves.Journey(GERMANY.network, ice.kind, ice.stops, kreuz.Rules())
    cases = [(journey.train(state), points) for state in range(journey.home) for points in rolls]
    arrays = seconds(lambda: moves.move_table(journey, len(rolls)))
    engine = seconds(lambda: [journey.moves(GERMANY, *case) for case in cases], 1)
    print(
        f"the moves of {len(cases):,} cases: {arrays * 1000:.0f} ms as arrays, {engine:.1f} s from the engine"
    )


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
