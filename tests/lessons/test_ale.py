import io
import re
import threading

import pytest
from PIL import Image

import kq_notebooks as kq
from kq_notebooks import ale
from kq_notebooks.ale.lessons import cargo_ring, cart_road, delivery_planner, exchange_steps, score_calculator
from kq_notebooks.ale.teaching import planning

from .test_track import Lesson, ends, slide

WIDGETS = [cargo_ring, cart_road, delivery_planner, exchange_steps, score_calculator]
STEP = "step:1"


def click(widget, *keys):
    for key in keys:
        widget.attempt(f"show:{key}")
        assert not widget.has_error, widget.notice
    return widget


def offered(widget):
    buttons = re.findall(r"<button [^>]*>", widget.html("verdicts"))
    return [re.search(r'data-key="show:([^"]*)"', each)[1] for each in buttons if "disabled" not in each]


@pytest.mark.parametrize("make", WIDGETS)
def test_the_examples_and_the_ends_of_the_sliders_work_in_german(make):
    widget = Lesson(make(lang="de"))
    with Image.open(io.BytesIO(widget.widget._repr_mimebundle_()["image/png"])) as picture:
        assert len(picture.getcolors()) > 20
    shown = {repr(click(widget, f"example:{name}")) for name in widget.screen.examples}
    assert len(shown) >= len(widget.screen.examples) - 1
    for end in -1, 0:
        slide(widget, **{name: ends(control)[end] for name, control in widget.screen.controls.items()})
    assert widget.words("why") and " the " not in widget.words("why") + widget.words("verdicts")


@pytest.mark.parametrize("make", WIDGETS)
@pytest.mark.parametrize("arguments", [{"lang": "fr"}, {"board": 3}])
def test_a_bad_language_or_board_is_refused(make, arguments):
    with pytest.raises(kq.KqError, match=r"language|board"):
        make(**arguments)


def test_a_click_moves_the_die_and_only_a_four_hits_a_space_twice():
    ring = slide(Lesson(cargo_ring()), roll=6)
    ring.click("show:27")
    assert repr(ring) == "<Die on 27 showing 6: kegs on 5, 11, 17, 23; hay on 1, 7, 13, 19>"
    assert [roll for roll in range(1, 7) if "twice" in slide(ring, roll=roll).words("why")] == [4]


def test_a_lap_loads_unloads_and_ends_at_the_closed_gate():
    road = click(slide(Lesson(cart_road()), bonus=5), "drive:4")
    assert offered(road) == ["load:3", "load:2", "load:1"]
    click(road, "load:3", *[STEP] * 9)
    assert "Inn 1 takes 1 keg" in road.words("why")
    assert repr(road) == "<Cart on place 9 with a load of 2: 3 VP>"
    click(road, "drive:1", *[STEP] * 4)
    assert offered(road) == ["load:0"]
    assert "2 steps are lost" in click(road, "load:0").words("why")
    assert (repr(road), offered(road)) == ("<Cart on place 0 with a load of 0: 15 VP>", [])
    assert len(offered(slide(road, kegs=1, hay=1))) == 6
    assert repr(click(road, "example:full")) == repr(cart_road())


def test_a_click_that_comes_too_late_leaves_the_cart_alone():
    road = click(Lesson(cart_road()), "drive:1", "load:2", "load:1", STEP, STEP)
    assert repr(road) == "<Cart on place 1 with a load of 2: 2.5 VP>"


def test_the_planners_sliders_reach_the_planner():
    widget = slide(
        Lesson(delivery_planner()), drives=4, extra_places=2, bonus=3, offer=2, paid_place=1, barrel=2
    )
    plan = ale.plan_deliveries(4, places=5, bonus=3, offer=(2, 2), paid_place=1, barrel=2)
    assert repr(widget) == repr(plan) and widget.words("why").startswith(str(plan.words))


def test_the_last_plan_stays_up_while_the_next_is_worked_out(monkeypatch):
    lesson, go_on = Lesson(delivery_planner()), threading.Event()
    monkeypatch.setattr(planning, "_solved", lambda plan: go_on.wait(30) and plan)
    lesson.send("set", "drives", 3)
    assert "6 drives" in lesson.words("why")
    go_on.set()
    lesson.wait()
    assert "3 drives" in lesson.words("why")


def test_the_exchange_goes_forth_and_back_and_tells_when_to_stop():
    widget = click(Lesson(exchange_steps()), "step", "step", "back")
    assert repr(widget) == "<Markers on 15, 12, 9, 7, 4 after 1 of 5 exchanges at 3:1>"
    assert widget.words("why") == "Exchange 1: wood −3, barley +1."
    assert "Stop early" not in widget.words("verdicts")
    assert offered(click(widget, "end", "step")) == ["reset", "back"]
    assert "after 0 of" in repr(click(widget, "example:early"))
    assert "= 9 VP" not in widget.words("verdicts") and "Stop early" not in widget.words("verdicts")
    click(widget, "end")
    assert re.search(r"= 9 VP.Stop earlyAfter 6 exchanges.*= 12 VP", widget.words("verdicts"))


def test_the_sheet_keeps_each_players_entries():
    sheet = click(Lesson(score_calculator(["Ann", "<b>Bob"])), "brewmaster:10", "wood:18", "yeast:12")
    slide(sheet, hops=9, water=7, barley=3, first_player=True, inn_1=1, value_tiles=(6, None), stored_kegs=1)
    assert repr(sheet) == "<Score sheet: Ann 35.5, <b>Bob 0>"
    slide(click(sheet, "seat:1"), large_barrels=2, barrels_card=True, first_player=True, load=2)
    assert "do not count" in sheet.words("why")
    slide(sheet, cart=7)
    assert [score.total for score in sheet.widget.scores] == [34.5, 8 + 2 + 1 + 4]
    assert click(sheet, "seat:0").control("wood").value == 18
    assert [score.total for score in sheet.widget.scores] == [34.5, 15]
    assert "34.5\u00a0VP ★" in sheet.words("verdicts") and "<b>Bob" in sheet.words("verdicts")


def test_the_base_games_sheet_has_no_kegs_and_twelve_goals():
    sheet = slide(Lesson(score_calculator(["Ann"], expansion=False)), large_barrels=10, small_barrels=10)
    assert "load" not in sheet.screen.controls and "Inns" not in sheet.words("verdicts")
    assert sheet.widget.scores[0].barrels == 10 * 4 + 2 * 2


@pytest.mark.parametrize("players", ["Ann", [], ["A"] * 5, ["A", " "], [1]])
def test_bad_players_are_refused(players):
    with pytest.raises(kq.KqError, match="players"):
        score_calculator(players)


def test_players_are_added_named_and_removed_on_the_sheet():
    sheet = slide(Lesson(score_calculator()), large_barrels=1)
    sheet.press("add")
    slide(sheet, name=" Cem ", large_barrels=2)
    sheet.press("add")
    slide(sheet, name="")
    assert repr(sheet) == "<Score sheet: A 4, B 0, Cem 8, C 0>" and not sheet.control("add").enabled
    click(sheet, "seat:1").press("remove")
    assert (sheet.control("name").value, sheet.control("large_barrels").value) == ("Cem", 2)
    sheet.attempt("show:seat:3")
    sheet.press("remove")
    sheet.press("remove")
    assert repr(sheet) == "<Score sheet: A 4>" and not sheet.control("remove").enabled
