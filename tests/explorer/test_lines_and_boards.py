"""The explorer's ranking of lines, its choice of a board, and its downloads."""

import base64
import re
import threading

from kq_notebooks import kreuz
from kq_notebooks.core.progress import Cancelled, checkpoint
from kq_notebooks.files.spaces import as_guest, home
from kq_notebooks.kreuz.solver import line_ranking

from ..helpers import TOWN, write_board
from .driving import PAGES, Exploring, read_csv


def downloads(explorer):
    links = re.findall(r'base64,([^"]*)" download="([^"]*)"', explorer.html("downloads"))
    return {name: base64.b64decode(data) for data, name in links}


def test_the_lines_are_those_of_the_functions_under_the_chosen_rules(tmp_path):
    explorer = Exploring(TOWN)
    explorer.set("must_move", True)
    explorer.turn_to("lines")
    for name, value in ("journeys", False), ("colour", "red"), ("squares", 2):
        explorer.set(f"lines.{name}", value)
    study = explorer.study
    rows = kreuz.best_new_lines(study.board, study.train, rules=study.rules, colour="red", squares=2).rows()
    assert rows and explorer.rows == [
        [f"{n}. {row['from']} – {row['to']} red, 2 squares", f"{row['turns']:.2f}", "1"]
        for n, row in enumerate(rows, 1)
    ]
    before = explorer.layer
    assert study.train.itinerary in explorer.point("show:line:0") and explorer.overlay
    explorer.click("show:line:0")
    assert explorer.layer != before


def test_a_line_that_cuts_journeys_off(fork, tmp_path):
    explorer = Exploring(fork)
    explorer.turn_to("lines")
    explorer.set("lines.question", False)
    assert explorer.rows[0] == ["1. C – D blue, 3 squares", "cuts off", "1"]
    assert "impossible: Express A – D" in explorer.point("show:line:0")
    explorer.press("csv")
    header, first, *_ = read_csv(tmp_path / "exports/lines-fork.csv")
    assert (header[3], first[3], header[5], first[5]) == ("Turns lost", "", "Journeys cut off", "1")


def test_stop_and_another_tab_cancel_the_ranking(fork, monkeypatch):
    explorer, solve = Exploring(fork), line_ranking._turns
    begun, cancelled, may_go_on = threading.Semaphore(0), threading.Semaphore(0), threading.Event()

    def held_up(*arguments):
        begun.release()
        try:
            while not may_go_on.wait(0.01):
                checkpoint()
        except Cancelled:
            cancelled.release()
            raise
        return solve(*arguments)

    monkeypatch.setattr(line_ranking, "_turns", held_up)
    lines = f"show:page:{PAGES.index('lines')}"
    for leaving in "show:page:0", "show:stop:0":
        explorer.send("click", lines)
        assert begun.acquire(timeout=60) and "<progress" in explorer.html("findings")
        explorer.send("click", leaving)
        assert cancelled.acquire(timeout=60) and "tick" not in explorer.parts
    for kind in "csv", "png":
        explorer.press(kind)
        assert "not been ranked" in explorer.notice
    may_go_on.set()
    explorer.click("show:stop:0")
    assert "4 journeys" in explorer.words("findings")


def test_choosing_a_board_keeps_the_rules_and_a_faulty_one_changes_nothing(fork, tmp_path):
    faulty = write_board(tmp_path / "faulty", lines="from,to,colour,squares\nA,B,gren,5\n")
    explorer = Exploring()
    explorer.set("must_move", True)
    explorer.set("board", str(faulty))
    assert "row 2" in explorer.notice and explorer.journey.startswith("München")
    explorer.set("board", str(fork))
    assert explorer.study.board == kreuz.load_board(fork) and explorer.study.rules.must_move
    explorer.change("A", "B")
    explorer.set("board", "")
    assert explorer.screen.board == explorer.study.board == kreuz.load_board() and not explorer.study.changes


def test_a_guest_downloads_exports_and_is_offered_none_of_the_owners_boards(fork):
    with as_guest("secret"):
        home().mkdir(parents=True)
        own = write_board(home() / "mine", lines="from,to,colour,squares\nX,Y,red,5\n")
        explorer = Exploring()
    assert explorer.control("board").values == [None, "", str(own)]
    explorer.set("board", str(own))
    explorer.turn_to("heat")
    explorer.press("csv")
    saved = {path.name: path.read_bytes() for path in (own.parent / "exports").iterdir()}
    assert len(saved) == 2 and downloads(explorer) == saved
