import ipywidgets
import numpy as np
import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz

from ..helpers import TOWN, board_of
from ..ui.clicking import notice, words
from .driving import PAGES, click, keys, point, press, read_csv, rows, send, spot, turn_to


def figures(board, train, **options):
    plan = kreuz.solve(board, train, **options)
    return [f"{plan.expected_turns:.2f}", f"{plan.spread:.2f}"]


@pytest.fixture
def explorer(fork):
    return kreuz.explore(fork, kreuz.load_board(fork).train("express", "A", ["C"]))


def test_it_opens_on_the_rulebooks_express():
    explorer = kreuz.explore()
    bundle = explorer._repr_mimebundle_()
    assert bundle["text/plain"] == "<Route explorer: Express München – Fulda – Erfurt – Berlin>"
    assert bundle["image/png"].startswith(b"\x89PNG")
    explorer._events.value = False
    assert rows(explorer)[0][1:3] == ["52", "8.52"]
    explorer._rules["must_move"].value = True
    assert rows(explorer)[0][2] == "9.20"


def test_it_opens_right_across_another_board():
    assert repr(kreuz.explore(TOWN, "freight")) == "<Route explorer: Freight Zoo – Freibad>"


@pytest.mark.parametrize("given", [{"board": 3}, {"train": 3}, {"train": "tram"}, {"lang": "fr"}])
def test_bad_arguments(given):
    with pytest.raises(kq.KqError):
        kreuz.explore(**given)


def test_a_journey_by_clicking_and_by_typing(town):
    explorer = kreuz.explore(town)
    click(explorer, "Hafen", "Zoo", "Burg", "Markt", "Burg")
    assert "Hafen – Markt – Zoo>" in repr(explorer) and explorer._via.value == "Markt"
    explorer._via.value = "Mühlle"
    assert 'Did you mean "Mühle"?' in notice(explorer) and "Hafen – Markt – Zoo>" in repr(explorer)
    explorer._via.value = "burg, muehle"
    explorer._kind.index = 2
    assert (explorer._via.value, notice(explorer)) == ("Burg > Mühle", "")
    assert rows(explorer)[0][2:] == figures(town, town.train("freight", "Hafen", ["Burg", "Mühle", "Zoo"]))


def test_a_route_is_drawn_when_pointed_at_or_chosen(explorer):
    assert "0.00 turns more" in point(explorer, "show:route:1") and explorer._picture.overlay
    before = explorer._picture.frame["layer"]
    press(explorer, "show:route:1")
    assert explorer._picture.frame["layer"] != before


def test_best_moves_from_a_square_in_either_direction(explorer, fork):
    board = kreuz.load_board(fork)
    plan = kreuz.solve(board, board.train("express", "A", ["C"]))
    turn_to(explorer, "heat")
    for at in "B>C:4", "C>B:6", "B>C:4":
        click(explorer, "B>C:4")
        train = board.train("express", at, ["C"])
        assert f"{plan.turns_to_go(train):.2f} turns to go" in words(explorer._findings)
        assert [row[1] for row in rows(explorer)] == [
            f"{plan.options(points, train)[0].turns:.2f}" for points in range(1, 9)
        ]
    assert rows(explorer)[1] == ["2×3 to C", "0.00"]
    assert "It arrives exactly in C" in point(explorer, "show:points:2")
    assert "towards B" in point(explorer, spot(explorer, "B>C:4"))


def test_each_leg_has_its_heat_map(town):
    explorer = kreuz.explore(town, town.train("express", "Freibad", ["Zoo", "Hafen"]))
    turn_to(explorer, "heat")
    first = explorer._picture.frame["layer"]
    press(explorer, "show:leg:1")
    assert "From Zoo:" in words(explorer._findings) and explorer._picture.frame["layer"] != first
    click(explorer, "Hafen")
    assert "0.00 turns to go" in words(explorer._findings) and not rows(explorer)


def test_a_route_of_ones_own(town):
    train = town.train("express", "Freibad", ["Zoo"])
    explorer = kreuz.explore(town, train)
    page = turn_to(explorer, "own")
    click(explorer, "Hafen", "Mühle")
    assert "18 squares so far. Still to reach: Zoo." in words(explorer._findings)
    click(explorer, "Zoo")
    route = ["Freibad", "Burg", "Hafen", "Markt", "Mühle", "Zoo"]
    assert rows(explorer)[1][1:] == ["23", *figures(town, train, route=route)]
    click(explorer, "Schule")
    assert "beyond the destination" in notice(explorer) and page.typed.value == " > ".join(route)
    page.back.click()
    assert page.typed.value.endswith("Mühle")
    page.typed.value = "schule zoo"
    assert rows(explorer)[1][0] == "Your route Freibad – Burg – Schule – Zoo"


def change(explorer, how, *places, colour=0):
    page = turn_to(explorer, "what_if")
    click(explorer, *places)
    page.colour.index = colour
    page.buttons[how].click()


def test_what_if_equals_the_board_written_so(explorer):
    before, printed = rows(explorer)[0][1:], explorer._layout
    change(explorer, "close", "A>B:3")
    change(explorer, "recolour", "A>C:3", colour=1)
    click(explorer, "A", "D")
    explorer._page.squares.value = 5
    explorer._page.buttons["add"].click()
    board = board_of(
        [("A", "C", "blue", 14), ("B", "C", "red", 9), ("C", "D", "blue", 3), ("A", "D", "blue", 5)]
    )
    assert [row[1:] for row in rows(explorer)] == [
        before,
        ["10", *figures(board, board.train("express", "A", ["C"]))],
    ]
    for place in printed.points.keys() & explorer._layout.points.keys():
        assert np.array_equal(printed.points[place], explorer._layout.points[place])
    press(explorer, "do:undo:0")
    assert "closed" not in words(explorer._findings) and "What if (2)" in words(explorer._tabs)
    press(explorer, "do:restore:0")
    assert [row[1:] for row in rows(explorer)] == [before] and explorer._layout is printed


def test_a_closure_that_cuts_off_a_stop_loses_nothing(explorer):
    change(explorer, "close", "A>B:3")
    shown = rows(explorer)
    change(explorer, "close", "A>C:3")
    assert notice(explorer).startswith("Nothing was changed. No lines would connect A and C")
    assert rows(explorer) == shown and len(explorer._bench.study.changes) == 1


def test_a_station_without_lines(explorer):
    change(explorer, "close", "C>D:1")
    turn_to(explorer, "heat")
    assert "cannot finish" in point(explorer, spot(explorer, "D"))
    explorer._destination.value = "D"
    assert "No lines would connect A and D" in notice(explorer)
    turn_to(explorer, "duties")
    send(explorer, "tick")
    assert "No lines would connect A and D" in rows(explorer)[0][0]


def test_ranking_goes_a_card_a_tick(explorer, fork):
    turn_to(explorer, "duties")
    stale = explorer._picture.frame["stamp"]
    send(explorer, "tick")
    send(explorer, "tick", stamp=stale)
    assert "1 of 2 cards" in words(explorer._findings)
    explorer._exports["csv"].click()
    assert "Not all cards" in notice(explorer)
    press(explorer, "show:pause:0")
    assert explorer._picture.frame["tick"] is None
    press(explorer, "show:pause:0")
    send(explorer, "tick")
    board = kreuz.load_board(fork)
    far, near = (figures(board, card.trains)[0] for card in kreuz.duty_cards(board))
    assert [row[1] for row in rows(explorer)] == [near, far] and explorer._picture.frame["tick"] is None
    press(explorer, "show:card:1")
    press(explorer, "show:train:1")
    assert "Freight B – C" in repr(explorer) and explorer._page.name == "routes"


def test_export_never_overwrites(explorer, tmp_path):
    for kind in "csv", "csv", "png", "svg", "pdf":
        explorer._exports[kind].click()
    folder = tmp_path / "exports"
    assert read_csv(folder / "routes-A-C.csv") == read_csv(folder / "routes-A-C (2).csv")
    for kind, start in ("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF"):
        assert (folder / f"routes-A-C.{kind}").read_bytes().startswith(start)


@pytest.mark.parametrize("lang", ["en", "de"])
def test_every_page_with_odd_names(lang, tmp_path):
    lines = [("=<i", "$x^$", "red", 5), ("$x^$", "../{a}", "blue", 4), ("../{a}", "=<i", "green", 4)]
    board = board_of(lines, duties="card,train,from,via,to\n<i>,express,=<i,,../{a}\n")
    explorer = kreuz.explore(board, board.train("express", "=<i", ["../{a}"]), lang)
    made = len(ipywidgets.widgets.widget._instances)
    change(explorer, "close", "=<i>$x^$:1")
    for name in PAGES:
        turn_to(explorer, name)
        send(explorer, "tick")
        for key in keys(explorer) + [each["key"] for each in explorer._picture.frame["spots"]]:
            point(explorer, key)
        for kind in "csv", "svg":
            explorer._exports[kind].click()
            assert "kq-note" in explorer._desk.notice.frame["html"]
        assert "<i" not in explorer._findings.frame["html"]
    assert len(list((tmp_path / "exports").iterdir())) == 11
    assert len(ipywidgets.widgets.widget._instances) == made
