"""The time to lay out and draw a board for the table, against Germany's, and how many names have room."""

import random
import time

from kq_notebooks import kreuz
from kq_notebooks.drawing.sketch import text_width
from kq_notebooks.kreuz.drawing.layout import layout_of
from kq_notebooks.kreuz.rules.board import Board
from kq_notebooks.kreuz.rules.network import Colour, Section
from kq_notebooks.kreuz.screens.view import backdrop_of


def lattice(side, squares, placed):
    rng = random.Random(side)
    names = ["".join(rng.choices("aeilnorstu", k=rng.randint(4, 9))).title() + str(n) for n in range(side**2)]
    pairs = [(n, n + 1) for n in range(side**2) if (n + 1) % side] + [
        (n, n + side) for n in range(side**2 - side)
    ]
    sections = tuple(Section(names[a], names[b], rng.choice(list(Colour)), squares) for a, b in pairs)
    points = [(n % side + rng.uniform(-0.2, 0.2), n // side + rng.uniform(-0.2, 0.2)) for n in range(side**2)]
    return Board("lattice", sections, (), positions=tuple(zip(names, points, strict=True)) if placed else ())


def seconds(board):
    start = time.process_time()
    assert backdrop_of(layout_of(board), "en").described
    return time.process_time() - start


if __name__ == "__main__":
    text_width("Loads the font", 1)
    print(f"Germany: {(usual := seconds(kreuz.load_board())):.2f} s")
    for side, squares, placed in (24, 6, True), (42, 6, True), (42, 6, False), (44, 13, True):
        board = lattice(side, squares, placed)
        taken, spots = seconds(board), layout_of(board).names.spots.values()
        clear = sum(spot.is_clear for spot in spots)
        print(f"{board}, {placed=}: {taken:.2f} s, {taken / usual:.1f} times Germany; {clear} names clear")
