"""How soon a game starts on a user's board, and whether it is fair and plays. All times are CPU time.

Each time is that of a new process with no duty cards on disk. Only numba's machine code is there already,
except in ``compiling``. Name some parts to run only those, as in ``python -m benchmarks.start cards``.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.files import cache

from .boards import EXTREMES, GERMANYS_SIZE, TEN_TIMES, germanies

# What is timed. Each gets a board's folder, or None for Germany.


def first_move(folder):
    """From the start of Python until the table shows a train that has moved."""
    from tests.driving import Driver

    match = kq.Match("kreuz", ["bot:greedy"] * 4, seed=1, board=folder)
    table = Driver(kq.play(match))
    while not any(hasattr(action, "path") for action in match.history):
        table.send("tick")
        table.wait()
    return time.process_time()


def open_table(folder):
    from tests.driving import Driver

    Driver(kq.play("kreuz", ["Ann", "Bob"], seed=1, board=folder))
    return time.process_time()


def make_cards(folder):
    board, start = kreuz.load_board(folder), time.process_time()
    kreuz.duty_cards(board)
    return time.process_time() - start


def play_and_review(folder):
    """The time of each step, and the most memory in MB."""
    times = [time.process_time()]
    match = kq.Match("kreuz", ["bot:strong", "bot:greedy", "bot:random"], seed=1, board=folder)
    times.append(time.process_time())
    match.run(9)
    times.append(time.process_time())
    while match.state.to_move is None:
        match.play(match.state.legal_actions()[-1])
    hint = kq.analyse(match)
    times.append(time.process_time())
    kq.review(match, progress=False)
    times.append(time.process_time())
    steps = [after - before for before, after in pairwise(times)]
    return *steps, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, len(hint.choices)


def first_hint(folder):
    match = kq.Match("kreuz", ["Ann", "Bob"], seed=1, board=folder)
    match.run()
    kq.analyse(match)
    return time.process_time()


def afresh(work, make_board=None, times=1, compiled=True):
    """What the work returns in a new process; in several that share their disk, if ``times`` says so."""
    with tempfile.TemporaryDirectory() as home:
        folder = make_board and str(Path(home, "board"))
        if folder:
            kreuz.save_board(make_board(), folder)
        code = f"from benchmarks.start import *; print(json.dumps({work.__name__}({folder!r})))"
        settings = {
            "KQ_CACHE": home,
            "PYTHONPATH": str(Path(__file__).parents[1]),
            "OPENBLAS_NUM_THREADS": "1",
        }
        settings["NUMBA_CACHE_DIR"] = str(cache.folder("compiled")) if compiled else home
        run = partial(
            subprocess.check_output, [sys.executable, "-c", code], cwd=home, env=os.environ | settings
        )
        found = [json.loads(run()) for _ in range(times)]
    return found if times > 1 else found[0]


# The parts


def first():
    germany = min(afresh(first_move, times=3))
    print(f"the first move on Germany: {germany:.1f} s")
    for name, board in (GERMANYS_SIZE | TEN_TIMES).items():
        seconds = afresh(first_move, board)
        print(f"{name}: {seconds:.1f} s, {seconds / germany:.1f} × (at most 3)", flush=True)


def cards():
    for name, board in GERMANYS_SIZE.items():
        made, kept = afresh(make_cards, board, times=2)
        print(
            f"30 cards, {name}: {made:.1f} s (at most 5), and {1000 * kept:.0f} ms the next time", flush=True
        )


def fairness():
    """By ``kreuz.solve``, whose plans are far wider than those that chose the cards."""
    for name, make_board in (GERMANYS_SIZE | TEN_TIMES).items():
        board = make_board()
        hands = {card.trains for card in kreuz.duty_cards(board)}
        turns = [kreuz.solve(board, hand).expected_turns for hand in hands]
        mean, journeys = sum(turns) / len(turns), {train for hand in hands for train in hand}
        print(f"{name}: {len(hands)} different cards with {len(journeys)} journeys,", end=" ")
        print(f"{mean:.1f} turns {min(turns) / mean - 1:+.1%} to {max(turns) / mean - 1:+.1%}", flush=True)


def table():
    ten, thirty = (afresh(open_table, partial(germanies, 5, down)) for down in (2, 6))
    print(f"opening the table: {ten:.1f} s at 10 times Germany's size, {thirty:.1f} s at 30,", end=" ")
    print(f"{thirty / ten:.1f} × (at most 4)")


def limits():
    for name, board in ({"Germany": None} | EXTREMES).items():
        start, play, hint, review, megabytes, choices = afresh(play_and_review, board)
        print(f"{name}: start {start:.1f} s, three rounds {play:.1f} s,", end=" ")
        print(
            f"hint on {choices} choices {hint:.1f} s, review {review:.1f} s, {megabytes:.0f} MB", flush=True
        )


def compiling():
    once, later = afresh(first_hint, times=2, compiled=False)
    print(f"the first hint: {once:.1f} s after installing, and {later:.1f} s in a later process")


PARTS = {part.__name__: part for part in (first, cards, fairness, table, limits, compiling)}

if __name__ == "__main__":
    names = sys.argv[1:] or PARTS
    if unknown := [name for name in names if name not in PARTS]:
        sys.exit(f"There is no part {unknown[0]}. The parts are: {', '.join(PARTS)}.")
    kq.Match("kreuz", ["bot:strong"] * 2, board=GERMANYS_SIZE["dense, 85 lines"]()).run(2)  # numba compiles
    for name in names:
        PARTS[name]()
