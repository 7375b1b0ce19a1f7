"""Tournaments of four greedy bots on Germany, on one core and in CPU time. Name parts to run only those."""

import os
import resource
import signal
import sys
import threading
import time

import numpy as np

import kq_notebooks as kq
from kq_notebooks.kreuz.solver import fast_games
from kq_notebooks.kreuz.solver.bots import greedy

BOTS = ["bot:greedy"] * 4
ROUNDS = 5


def timed(work):
    start = time.process_time()
    result = work()
    return result, time.process_time() - start


def games_a_second(games, bots=BOTS, seed=0):
    return games / timed(lambda: kq.tournament("kreuz", bots, games, seed, progress=False))[1]


def engine():
    """The two take turns, so that a busy machine slows both alike."""
    games_a_second(100)
    ours, theirs = [], []
    for seed in range(ROUNDS):
        ours.append(games_a_second(10_000, seed=seed))
        matches = [kq.Match("kreuz", BOTS, seed=20 * seed + n) for n in range(20)]
        theirs.append(20 / timed(lambda matches=matches: [match.run() for match in matches])[1])
    fast, slow = np.median(ours), np.median(theirs)
    print(f"games a second: {fast:,.0f}, with Match.run {slow:.1f}: {fast / slow:.0f} times as many")
    planners = ["bot:planner"] * 4
    print(f"four planners: {100 / games_a_second(100, planners):.1f} s for their plans, and then", end=" ")
    print(f"{games_a_second(10_000, planners):,.0f} games a second")


def openspiel():
    """Only decisions count on both sides. Rolls and draws take their time all the same."""
    import pyspiel

    backgammon, start = pyspiel.load_game("backgammon"), kq.Match("kreuz", BOTS).state
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
    seats = np.tile(np.arange(4), (10_000, 1))
    fast_games.play(start, [greedy] * 4, [0], seats[:1], 20_000)
    ours, theirs = [], []
    for first in range(0, ROUNDS * len(seats), len(seats)):
        seeds = range(first, first + len(seats))
        games, seconds = timed(lambda seeds=seeds: fast_games.play(start, [greedy] * 4, seeds, seats, 20_000))
        ours.append(games.decisions.sum() / seconds)
        states = [backgammon.new_initial_state() for _ in range(300)]
        _, seconds = timed(
            lambda states=states: [pyspiel.evaluate_bots(each, bots, n) for n, each in enumerate(states)]
        )
        theirs.append(sum(step.player >= 0 for each in states for step in each.full_history()) / seconds)
    fast, slow = np.median(ours), np.median(theirs)
    print(f"decisions a second: {fast:,.0f}, OpenSpiel {slow:,.0f}: {fast / slow:.1f} times as many")


def million():
    """Run it in a process of its own, since the memory is that process's peak."""
    games_a_second(100)
    for games in 10_000, 100_000, 1_000_000:
        rate, peak = games_a_second(games), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        print(
            f"{games:,} games: {games / rate:.1f} s, {rate:,.0f} a second, at most {peak:.0f} MB", flush=True
        )


def interrupt():
    games_a_second(100)
    threading.Timer(2, os.kill, [os.getpid(), signal.SIGINT]).start()
    begun = time.monotonic()
    try:
        kq.tournament("kreuz", BOTS, 1_000_000)
    except KeyboardInterrupt:
        print(f"Ctrl+C ends it after {time.monotonic() - begun - 2:.2f} s")


PARTS = {"million": million, "engine": engine, "openspiel": openspiel, "interrupt": interrupt}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
