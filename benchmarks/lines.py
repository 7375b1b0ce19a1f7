"""Ranking lines for Germany's duty cards, in CPU time. Name parts to run only those."""

import sys
import time

import numpy as np

from kq_notebooks import kreuz
from kq_notebooks.kreuz.solver import line_ranking, rails, single

BOARD = kreuz.load_board()
CARDS = kreuz.duty_cards(BOARD)
RANKINGS = kreuz.best_new_lines, kreuz.most_missed_lines


def cold(work, *arguments):
    """The result and the seconds, from empty caches."""
    for cache in single.exact_solution, rails.rails_of, rails.routes_on:
        cache.cache_clear()
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def speed():
    """Plans are timed before and after each ranking, so that a busy machine slows both alike."""
    kreuz.best_new_lines(BOARD, CARDS[0].trains, count=1)
    kreuz.solve(BOARD, CARDS[0].trains)
    for rank in RANKINGS:
        plans = [cold(kreuz.solve, BOARD, card.trains)[1] for card in CARDS[:5]]
        _, seconds = cold(rank, BOARD)
        plan = np.median(plans + [cold(kreuz.solve, BOARD, card.trains)[1] for card in CARDS[5:10]])
        print(f"{rank.__name__}: {seconds:.1f} s, a plan {plan:.2f} s: {seconds / plan:.0f} times as long")


def screening():
    """Against solving every candidate for every journey, which takes minutes."""
    for rank in RANKINGS:
        screened, spares = rank(BOARD).rows(), line_ranking._SPARES
        shortlist, line_ranking._SHORTLIST, line_ranking._SPARES = line_ranking._SHORTLIST, 10**6, 10**6
        everything, seconds = cold(rank, BOARD)
        line_ranking._SHORTLIST, line_ranking._SPARES = shortlist, spares
        same = sum(a == b for a, b in zip(screened, everything.rows(), strict=True))
        print(f"{rank.__name__}: {same} of {len(screened)} places agree; unscreened it takes {seconds:.0f} s")


PARTS = {"speed": speed, "screening": screening}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
