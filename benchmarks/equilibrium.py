"""How fast and how exact the auction's equilibria are, and how long a slider's step takes."""

import random
import statistics
import time

from kq_notebooks import kairo
from kq_notebooks.kairo.lessons import mixing
from tests.driving import Driver

FULL_RANGE = [
    ([100, 0], [100, 100]),
    ([100, 0], [99, 100]),
    ([150, 0], [100, 100]),
    ([[150, 0], [99.5, 0]], [100, 100]),
    ([100, 0, 0, 0], [100] * 4),
    ([100, 60, 30, 0], [100] * 4),
    ([100, 100, 100, 0], [100] * 4),
    ([100, 60, 30, 0], [100, 90, 80, 70]),
    ([100, 0, 0, 0], [100, 99, 98, 97]),
]
CASES = 400


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return 1000 * (time.perf_counter() - start), result


def prizes(rng, players):
    most = rng.choice([12, 30, 100, 200])
    sums = [rng.choice([rng.randint(0, most), rng.uniform(0, most)]) for _ in range(players)]
    return sorted(sums if rng.random() < 0.7 else rng.choices(sums, k=players), reverse=True)


def auction(rng, players, alike):
    cash = [rng.choice([100, rng.randint(0, 100)]) for _ in range(players)]
    if alike:
        return prizes(rng, players), cash[0]
    return [prizes(rng, players) for _ in range(players)], cash


def spread(times):
    high = statistics.quantiles(times, n=20)[-1]
    return f"median {statistics.median(times):.0f} ms, 95% within {high:.0f} ms, slowest {max(times):.0f} ms"


def main():
    print(f"First call, which loads scipy: {timed(kairo.equilibrium, [12, 0])[0]:.0f} ms")
    for case in FULL_RANGE:
        times, results = zip(*(timed(kairo.equilibrium, *case) for _ in range(7)), strict=True)
        print(f"{case[0]}, cash {case[1]}: {statistics.median(times):.0f} ms, gain £{results[0].gain:.0e}")

    rng = random.Random(0)
    for players, alike in (2, False), (3, True), (4, True), (3, False), (4, False):
        runs = [timed(kairo.equilibrium, *auction(rng, players, alike)) for _ in range(CASES)]
        gains = [result.gain for _, result in runs]
        print(
            f"{CASES} random auctions of {players} {'like' if alike else 'unlike'} players:",
            f"{spread([ms for ms, _ in runs])};",
            f"{sum(gain < 1e-6 for gain in gains)} below £0.000001, largest gain £{max(gains):.0e}",
        )

    for players in 2, 4:
        bench = Driver(mixing())
        bench.set("players", players)
        times = [timed(bench.set, "gap_1", gap)[0] for gap in range(1, 101)]
        print(f"A step of the lesson's prize slider with {players} players, in Python: {spread(times)}")


if __name__ == "__main__":
    main()
