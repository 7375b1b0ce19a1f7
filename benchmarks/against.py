"""This checkout against another revision: ``python -m benchmarks.against REVISION [PART ...]``.

The parts are ``plans``, ``hints``, ``clicks`` and ``room``. For the first two, both versions take turns at
the same tasks, so that a busy machine slows them alike. The last two run each version's own benchmark.
"""

import io
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np

CHECKOUT = Path(__file__).parents[1]
SAVED = CHECKOUT / "tests/released/samples"
WORKER = f"""
import sys, time
import kq_notebooks as kq
from kq_notebooks import kreuz

board = kreuz.load_board({str(SAVED / "kreuz_tables")!r})
match = kq.Match("kreuz", ["bot:greedy"] * 3, seed=2, board=board)
match.run(90)
decisions = [ply for ply in range(match.ply) if match.seek(ply) or match.state.to_move is not None]

def plans(number):
    return kreuz.solve(board, kreuz.duty_cards(board)[number].trains).expected_turns

def hints(number):
    match.seek(decisions[number * len(decisions) // 30])
    return kq.analyse(match).chances[0]

for line in sys.stdin:
    part, number = line.split()
    start = time.process_time()
    result = globals()[part](int(number))
    print(time.process_time() - start, result, flush=True)
"""
"""Does the tasks that it reads, with the package in the folder where it runs and only public names."""
OWN_BENCHMARKS = {"clicks": ["benchmarks.clicks"], "room": ["benchmarks.room", "tables"]}


def python(folder, *arguments, **how):
    settings = os.environ | {"PYTHONPATH": str(folder), "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.Popen([sys.executable, *arguments], cwd=folder, env=settings, text=True, **how)


def timed(worker, part, number):
    print(part, number, file=worker.stdin, flush=True)
    return [float(figure) for figure in worker.stdout.readline().split()]


def in_turn(other, part):
    """The first task is left out, since it loads or compiles the machine code."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with python(other, "-c", WORKER, **pipes) as theirs, python(CHECKOUT, "-c", WORKER, **pipes) as ours:
        rows = np.array([[timed(worker, part, number) for worker in (theirs, ours)] for number in range(30)])
    seconds, results = rows[1:].T
    print(
        f"{part}: {seconds[1].sum() / seconds[0].sum():.2f} times the other revision's CPU time;",
        f"median {np.median(seconds[1]):.2f} s against {np.median(seconds[0]):.2f} s;",
        f"the results differ by at most {np.ptp(results, axis=0).max():.1g}",
    )


def main():
    revision, *parts = sys.argv[1:] or sys.exit(__doc__)
    archive = subprocess.check_output(["git", "archive", "--format=zip", revision], cwd=CHECKOUT)
    with tempfile.TemporaryDirectory() as other:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(other)
        for part in parts or ("plans", "hints", *OWN_BENCHMARKS):
            if part not in OWN_BENCHMARKS:
                in_turn(other, part)
                continue
            for name, folder in (revision, other), ("this checkout", CHECKOUT):
                print(f"{part}, {name}:", flush=True)
                python(folder, "-m", *OWN_BENCHMARKS[part]).wait()


if __name__ == "__main__":
    main()
