"""What the benchmarks of Kairo and Heaven & Ale both ask of a coach."""

import time

import numpy as np

from kq_notebooks.core.coach import Depth

BANDS = 5


def print_bands(analyse, matches, positions):
    """Every seat's chance against its outcome, in so many of each game's decisions.

    A game's positions share one outcome, so the intervals count whole games.
    """
    cases = []
    for game, match in enumerate(matches):
        states, won = decisions(match), analyse(match.state, Depth.QUICK).chances
        for at in np.random.default_rng(game).choice(len(states), positions, replace=False):
            said = analyse(states[at], Depth.QUICK).chances
            cases += [(game, *pair) for pair in zip(said, won, strict=True)]
    games, said, won = np.array(cases).T
    bands = np.minimum(said * BANDS // 1, BANDS - 1)
    for band in (bands == number for number in np.unique(bands)):
        misses, by_game = (won - said)[band], games[band].astype(int)
        error = 1.96 * np.linalg.norm(np.bincount(by_game, misses - misses.mean())) / band.sum()
        print(f"  said {said[band].mean():.1%}, won {won[band].mean():.1%} ± {error:.1%}", end=" ")
        print(f"in {len(set(by_game))} games", flush=True)


def print_times(analyse, states):
    for depth in Depth.QUICK, Depth.THOROUGH:
        print(f"  {depth.name}:", summary([seconds(analyse, state, depth) for state in states]), flush=True)


def decisions(match):
    return [state for state in match.tree.states() if state.to_move is not None]


def seconds(function, *arguments):
    start = time.thread_time()
    function(*arguments)
    return time.thread_time() - start


def summary(times):
    mean, most, slowest = 1000 * np.array([np.mean(times), np.percentile(times, 95), max(times)])
    return f"mean {mean:.0f} ms, 95% within {most:.0f} ms, slowest {slowest:.0f} ms, of {len(times)}"
