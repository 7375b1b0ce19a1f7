import threading

import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.core.text import Text
from kq_notebooks.kreuz.solver.single import AMPLE
from kq_notebooks.kreuz.solver.study import Study

from ..helpers import TOWN, board_of
from .driving import PAGES, Exploring, read_csv


def figures(board, train, **options):
    plan = kreuz.solve(board, train, **options)
    return [f"{plan.expected_turns:.2f}", f"{plan.spread:.2f}"]


@pytest.fixture
def explorer(fork):
    return Exploring(fork, kreuz.load_board(fork).train("express", "A", ["C"]))


@pytest.fixture
def may_solve(explorer, monkeypatch):
    """From here on, each plan that the explorer wants needs a ``release()``."""
    permits, solve = threading.Semaphore(0), Study.solve

    def held_up(*arguments):
        assert threading.current_thread() is not threading.main_thread() and permits.acquire(timeout=30)
        return solve(*arguments)

    monkeypatch.setattr(Study, "solve", held_up)
    return permits


def test_it_opens_on_the_rulebooks_express():
    explorer = Exploring()
    bundle = kreuz.explore()._repr_mimebundle_()
    assert bundle["text/plain"] == "<Route explorer: Express München – Fulda – Erfurt – Berlin>"
    assert bundle["image/png"].startswith(b"\x89PNG")
    explorer.set("events", False)
    assert explorer.rows[0][1:3] == ["52", "8.52"]
    explorer.set("must_move", True)
    assert explorer.rows[0][2] == "9.20"


def test_it_opens_right_across_another_board():
    assert repr(kreuz.explore(TOWN, "freight")) == "<Route explorer: Freight Zoo – Freibad>"


@pytest.mark.parametrize("given", [{"board": 3}, {"train": 3}, {"train": "tram"}, {"lang": "fr"}])
def test_bad_arguments(given):
    with pytest.raises(kq.KqError):
        kreuz.explore(**given)


def test_a_journey_by_clicking_and_by_typing(town):
    explorer = Exploring(town)
    explorer.click_on("Hafen", "Zoo", "Burg", "Markt", "Burg")
    assert explorer.journey == "Hafen – Markt – Zoo" and explorer.value("via") == "Markt"
    explorer.set("via", "Mühlle")
    assert 'Did you mean "Mühle"?' in explorer.notice and explorer.journey == "Hafen – Markt – Zoo"
    assert explorer.value("via") == "Mühlle"
    explorer.set("via", "burg, muehle")
    explorer.set("kind", "freight")
    assert (explorer.value("via"), explorer.notice) == ("Burg > Mühle", "")
    assert explorer.rows[0][2:] == figures(town, town.train("freight", "Hafen", ["Burg", "Mühle", "Zoo"]))


def test_a_route_is_drawn_when_pointed_at_or_chosen(explorer):
    assert "0.00 turns more" in explorer.point("show:route:1") and explorer.overlay
    before = explorer.layer
    explorer.click("show:route:1")
    assert explorer.layer != before


def test_best_moves_from_a_square_in_either_direction(explorer, fork):
    board = kreuz.load_board(fork)
    plan = kreuz.solve(board, board.train("express", "A", ["C"]))
    explorer.turn_to("heat")
    for at in "B>C:4", "C>B:6", "B>C:4":
        explorer.click_on("B>C:4")
        train = board.train("express", at, ["C"])
        assert f"{plan.turns_to_go(train):.2f} turns to go" in explorer.words("findings")
        assert [row[1] for row in explorer.rows] == [
            f"{plan.options(points, train)[0].turns:.2f}" for points in range(1, 9)
        ]
    assert explorer.rows[1] == ["2×3 to C", "0.00"]
    assert "It arrives exactly in C" in explorer.point("show:points:2")
    assert "towards B" in explorer.point(explorer.spot("B>C:4"))


def test_each_leg_has_its_heat_map(town):
    explorer = Exploring(town, town.train("express", "Freibad", ["Zoo", "Hafen"]))
    explorer.turn_to("heat")
    first = explorer.layer
    explorer.click("show:leg:1")
    assert "From Zoo:" in explorer.words("findings") and explorer.layer != first
    explorer.click_on("Hafen")
    assert "0.00 turns to go" in explorer.words("findings") and not explorer.rows


def test_a_route_of_ones_own(town):
    train = town.train("express", "Freibad", ["Zoo"])
    explorer = Exploring(town, train)
    explorer.turn_to("own")
    explorer.click_on("Hafen", "Mühle")
    assert "18 squares so far. Still to reach: Zoo." in explorer.words("findings")
    explorer.click_on("Zoo")
    route = ["Freibad", "Burg", "Hafen", "Markt", "Mühle", "Zoo"]
    assert explorer.rows[1][1:] == ["23", *figures(town, train, route=route)]
    explorer.attempt(explorer.spot("Schule"))
    assert "beyond the destination" in explorer.notice and explorer.value("route") == " > ".join(route)
    explorer.press("back")
    assert explorer.value("route").endswith("Mühle")
    explorer.set("route", "schule zoo")
    assert explorer.rows[1][0] == "Your route Freibad – Burg – Schule – Zoo"


def test_what_if_equals_the_board_written_so(explorer):
    before = explorer.rows[0][1:]
    explorer.change("A", "B")
    explorer.change("A", "C", "blue")
    explorer.change("A", "D", "blue", 5)
    board = board_of(
        [("A", "C", "blue", 14), ("B", "C", "red", 9), ("C", "D", "blue", 3), ("A", "D", "blue", 5)]
    )
    assert [row[1:] for row in explorer.rows] == [
        before,
        ["10", *figures(board, board.train("express", "A", ["C"]))],
    ]
    assert "What if (3)" in explorer.words("pages") and "A – B closed" in explorer.words("findings")
    explorer.press("to_editor")
    for _ in range(3):
        explorer.press("undo_edit")
    explorer.press("explore")
    assert explorer.rows[0][1:] == before and "What if (" not in explorer.words("pages")


def test_a_closure_that_splits_the_network_is_refused_and_loses_nothing(explorer):
    explorer.change("A", "D", "blue", 5)
    explorer.change("A", "C")
    explorer.change("C", "D")
    explorer.change("A", "B")
    assert "No line leads to" in explorer.notice
    explorer.press("undo_edit")
    explorer.press("explore")
    assert len(explorer.study.changes) == 3 and explorer.journey == "A – C"


def test_a_station_without_lines_leaves_the_board_and_the_journey(explorer):
    explorer.set("destination", "D")
    explorer.change("C", "D")
    assert explorer.study.board.stations == ("A", "B", "C") and "D" not in explorer.journey
    assert "C – D closed" in explorer.words("findings")


def test_exported_tables_name_the_train_the_rules_and_the_changes(explorer, tmp_path):
    explorer.set("kind", "freight")
    explorer.set("must_move", True)
    explorer.change("A", "B")
    for name in PAGES:
        explorer.turn_to(name)
        if name == "lines":
            explorer.set("lines.question", False)
        explorer.press("csv")
    tables = {path.name.split("-")[0]: read_csv(path) for path in (tmp_path / "exports").iterdir()}
    assert len(tables) == 7 and [row[-1] for row in tables["what"]] == ["What if", "", "A – B closed"]
    for name, (*_, last) in tables.items():
        assert last[-2:] == ["With event cards; Whoever can move must move", "A – B closed"]
        assert name in ("duty", "lines") or last[-4] == "Freight A – C"


def test_what_is_done_during_a_job_builds_on_it_and_a_refusal_loses_none_of_it(explorer, may_solve):
    explorer.send("set", "events", False)
    explorer.send("set", "must_move", True)
    explorer.send("set", "via", "Q")
    explorer.send("click", "show:page:2")
    explorer.send("click", explorer.spot("B"))
    assert "Solving" in explorer.notice and explorer.study.events and explorer.value("must_move")
    may_solve.release(100)
    explorer.wait()
    study = explorer.study
    assert (study.events, study.rules.must_move, explorer.journey) == (False, True, "A – C")
    assert '"Q"' in explorer.notice and explorer.value("route") == "A > B"


def test_a_click_on_a_row_that_has_gone_does_nothing(explorer, may_solve):
    explorer.send("set", "kind", 2)
    explorer.send("click", "show:route:1")
    may_solve.release(100)
    explorer.wait()
    assert explorer.notice == str(Text("ui.stale_click"))


def test_no_page_solves_while_it_is_drawn_or_pointed_at(explorer, may_solve):
    may_solve.release(100)
    explorer.change("A", "C", "blue")
    explorer.turn_to("own")
    explorer.click_on("C")
    explorer.set("kind", "eilzug")
    for name in PAGES:
        explorer.turn_to(name)
        assert all(map(explorer.point, explorer.offered)) and not explorer.notice


def test_ranking_goes_card_by_card_and_can_pause(explorer, fork, may_solve):
    explorer.send("click", "show:page:4")
    may_solve.release()
    while not explorer.rows:
        explorer.send("tick")
        assert not explorer.has_error
    assert "1 of 2 cards" in explorer.words("findings")
    explorer.send("set", "csv")
    assert "Not all cards" in explorer.notice
    explorer.click("show:pause:0")
    assert "tick" not in explorer.parts
    may_solve.release(100)
    explorer.click("show:pause:0")
    board = kreuz.load_board(fork)
    far, near = (figures(board, card.trains)[0] for card in kreuz.duty_cards(board))
    assert [row[1] for row in explorer.rows] == [near, far] and "tick" not in explorer.parts
    explorer.click("show:card:1")
    explorer.click("show:train:1")
    assert "Freight B – C" in str(explorer.screen.summary()) and explorer.rows[0][0].startswith("Best play")


def test_export_never_overwrites(explorer, tmp_path):
    for kind in "csv", "csv", "png", "svg", "pdf":
        explorer.press(kind)
    folder = tmp_path / "exports"
    assert read_csv(folder / "routes-A-C.csv") == read_csv(folder / "routes-A-C (2).csv")
    for kind, start in ("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF"):
        assert (folder / f"routes-A-C.{kind}").read_bytes().startswith(start)


@pytest.mark.parametrize("lang", ["en", "de"])
def test_every_page_with_odd_names(lang, tmp_path):
    lines = [("=<i", "$x^$", "red", 5), ("$x^$", "../{a}", "blue", 4), ("../{a}", "=<i", "green", 4)]
    board = board_of(lines, duties="card,train,from,via,to\n<i>,express,=<i,,../{a}\n")
    explorer = Exploring(board, board.train("express", "=<i", ["../{a}"]), lang)
    explorer.change("=<i", "$x^$")
    for name in PAGES:
        explorer.turn_to(name)
        for key in explorer.offered:
            assert explorer.point(key) and not explorer.has_error
        for kind in "csv", "svg":
            explorer.press(kind)
            assert "exports" in explorer.notice and not explorer.has_error
        assert "<i" not in explorer.html()
    assert len(list((tmp_path / "exports").iterdir())) == 13


def test_a_journey_too_long_to_solve_is_called_an_estimate_on_every_page(monkeypatch):
    for module in "plan", "study":
        monkeypatch.setattr(f"kq_notebooks.kreuz.solver.{module}.AMPLE", AMPLE._replace(horizon=40))
    lines = [("A", "B", "red", 61), ("B", "C", "blue", 5)]
    board = board_of(lines, duties="card,train,from,to\n1,express,B,C\n")
    explorer = Exploring(board, board.train("express", "A", ["C"]))
    for name in PAGES:
        explorer.turn_to(name)
        assert "Estimates" in explorer.words("coarse") and not explorer.has_error
    assert "panel:coarse" not in Exploring(board, board.train("express", "B", ["C"])).parts
