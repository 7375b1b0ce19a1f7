import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.kreuz.drawing.layout import layout_of

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests/data"
TOWN = DATA / "boards/town"


def read_json(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def write_board(folder, **sheets):
    folder.mkdir(exist_ok=True)
    for name, text in sheets.items():
        (folder / f"{name}.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def board_of(rows, **sheets):
    """A board from the rows of its lines.csv."""
    lines = "\n".join(",".join(map(str, row)) for row in [("from", "to", "colour", "squares"), *rows])
    with tempfile.TemporaryDirectory() as folder:
        return kreuz.load_board(write_board(Path(folder), lines=lines, **sheets))


def race(rows=(("A", "B", "red", 30),), players=("Ann", "Bob"), train="express", events=None, **options):
    """A match in which each player has one train from A to B, and the first is about to roll."""
    duties = "card,train,from,via,to\n" + "".join(f"{card},{train},A,,B\n" for card in range(6))
    sheets = {"events": f"count,effect,points\n{events}"} if events else {}
    match = kq.Match(
        "kreuz", players, seed=1, board=board_of(rows, duties=duties, **sheets), tail_lamp=0, **options
    )
    return played(match, *(f"duty {seat}" for seat in range(len(players))))


def played(match, *actions):
    for action in actions:
        match.play(action)
    return match


def python(code, **environment):
    """What a fresh interpreter prints."""
    command = [sys.executable, "-X", "utf8", "-c", code]
    done = subprocess.run(command, env={**os.environ, **environment}, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def square(match, place):
    """The key with which a square of Kreuz und Quer is clicked or pointed at."""
    layout = layout_of(match.state.board)
    return f"probe:{layout.squares.index(layout.network.square(layout.network.place(place)))}"


def first_move():
    """Heaven & Ale, with a full track before Ann."""
    match = kq.Match("ale", ["Ann", "Bob"], 1, expansion=False)
    while match.run() == "person" and (match.state.phase, match.state.seat) != ("move", 0):
        match.play(kq.analyse(match).choices[0].action)
    return match
