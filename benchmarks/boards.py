"""Boards of all sizes and shapes, without duty cards."""

import random
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from kq_notebooks import kreuz
from kq_notebooks.kreuz.rules.board import Board
from kq_notebooks.kreuz.rules.network import Colour, Section

CASES = Path(__file__).parents[1] / "tests/data/boards"


def germanies(across, down):
    """Copies of Germany, joined at their edges."""
    germany, copies = kreuz.load_board(), [(x, y) for x in range(across) for y in range(down)]
    sections = [Section(f"{a} {at}", f"{b} {at}", *rest) for at in copies for a, b, *rest in germany.sections]
    for x, y in copies:
        east = [(a, b, (x + 1, y)) for a, b in [("Frankfurt (Oder)", "Münster"), ("Passau", "Freiburg")]]
        south = [(a, b, (x, y + 1)) for a, b in [("Lindau", "Flensburg"), ("Rosenheim", "Stralsund")]]
        joins = [(f"{a} {x, y}", f"{b} {there}") for a, b, there in east + south if there in copies]
        sections += [Section(*ends, Colour.BLUE, 5) for ends in joins]
    positions = [
        (f"{name} {x, y}", (east + 9 * x, 1.5 * north - 12 * y))
        for x, y in copies
        for name, (east, north) in germany.positions
    ]
    return Board("copies", tuple(sections), germany.events, positions=tuple(sorted(positions)))


def drawn(pairs, squares, positions=()):
    """Lines between these stations, with their colours and squares drawn by lot."""
    rng = random.Random(0)
    lines = (Section(str(a), str(b), rng.choice(list(Colour)), rng.choice(squares)) for a, b in pairs)
    return Board("drawn", tuple(lines), kreuz.load_board().events, positions=tuple(sorted(positions)))


def grid(across, down, squares, reach):
    """Each station is joined to all that are at most ``reach`` away."""
    points = [(x, y) for x in range(across) for y in range(down)]
    pairs = [
        (a, b) for a, b in combinations(points, 2) if (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 <= reach**2
    ]
    return drawn(pairs, squares, ((str(point), point) for point in points))


GERMANYS_SIZE = {
    "Germany without cards": lambda: replace(kreuz.load_board(), printed_duties=()),
    "ten lines": lambda: kreuz.load_board(CASES / "town"),
    "a line of 350 squares": lambda: kreuz.load_board(CASES / "long_line"),
    "dense, 85 lines": lambda: kreuz.load_board(CASES / "dense_board"),
    "dense, 282 lines": lambda: grid(10, 6, [1, 2, 3, 4], reach=2),
}
TEN_TIMES = {
    "10 Germanies": lambda: germanies(5, 2),
    "dense, 580 stations": lambda: grid(29, 20, [1, 2, 3, 4, 5], reach=1.5),
}
EXTREMES = {
    "one square": lambda: drawn([("A", "B")], [1]),
    "a line of 50,000 squares": lambda: drawn([("A", "B")], [50_000]),
    "2,000 stations, 50,000 squares": lambda: grid(50, 40, [11, 12, 13, 14], reach=1),
    "a star of 2,000 stations": lambda: drawn([(0, n) for n in range(1, 2000)], [1, 2, 3, 4, 5]),
    "40 stations, all joined": lambda: drawn(combinations(range(40), 2), [1, 2, 3]),
}
