"""Widgets, figures and memory over 1,000 moves and undos at one table, after 200 to fill the caches."""

import contextlib
import gc
import random
import tempfile
import tracemalloc

from ipywidgets import Widget
from matplotlib.figure import Figure

import kq_notebooks as kq


def census():
    gc.collect()
    widgets, figures = (sum(isinstance(each, kind) for each in gc.get_objects()) for kind in (Widget, Figure))
    return f"{widgets} widgets, {figures} figures, {tracemalloc.get_traced_memory()[0] / 1e6:.2f} MB"


def main():
    rng, table = random.Random(0), kq.play("kreuz", ["A", "B", "C", "D"], seed=1)
    tracemalloc.start()
    for done in range(-199, 1001):
        table.match.run()
        table._wire.receive({"kind": "click", "key": f"do:{rng.choice(table.match.legal_actions())}"})
        table._wire.receive({"kind": "set", "key": "undo"})
        if done % 250 == 0:
            print(f"after {done:4}: {census()}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        main()
