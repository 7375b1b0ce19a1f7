"""A short run through all that uses a dependency, for an installation with the lowest versions allowed."""

import os
import tempfile
from pathlib import Path

import networkx as nx

import kq_notebooks as kq
from kq_notebooks import kairo, kreuz
from kq_notebooks.cli import main

TESTS = Path(__file__).parents[1] / "tests"


def run() -> None:
    for game in "kreuz", "kairo", "ale":
        match = kq.Match(game, ["Anna", "bot:greedy"], seed=1)
        assert match.run() == "person" and kq.analyse(match).choices
        assert kq.play(match)._repr_mimebundle_()
        match.export(f"{game}.pdf")
        match.export(f"{game}.html")
    assert kairo.equilibrium([12, 0]).gain < 1e-6
    assert kq.tournament("kairo", ["bot:greedy"] * 2, games=4, jobs=2).games == 4

    grid = kreuz.import_board(nx.relabel_nodes(nx.grid_2d_graph(4, 4), lambda at: f"S{at[0]}{at[1]}"))
    assert kq.Match("kreuz", ["bot:strong"] * 2, seed=1, board=grid).run(3) == "limit"
    assert kreuz.edit(grid).board == grid
    assert kreuz.load_board(TESTS / "released/samples/kreuz_workbook").stations
    for network in sorted(TESTS.glob("data/networks/*/net.g*")):
        assert kreuz.import_board(network).stations

    assert main(["export", "lessons"]) == 0
    room = kq.room()
    room.ask("Does it work?", ["Yes", "No"])
    room.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        run()
    print("The lowest versions work.")
