import re
import threading

import pytest

import kq_notebooks as kq
from kq_notebooks.kreuz.analysis import coach

from ..driving import Driver
from ..helpers import played, race

HINT, CHANCES, REVIEW = (f"show:coach:{name}" for name in ("hint", "chances", "review"))


def test_a_hint_lists_all_trains_moves_best_first_and_marks_estimates():
    table = Driver(
        kq.play(played(kq.Match("kreuz", ["Ann", "Bob"], tail_lamp=0), "duty 1", "duty 2", "roll 5 pink"))
    )
    table.click(HINT)
    listed = list(dict.fromkeys(key for key in table.offered if key.startswith("do:")))
    assert listed == [f"do:{advice.action}" for advice in coach.advise(table.screen.match.state)]
    assert "best" in table.words("turn") and "≈ +" in table.words("turn")
    table.send("point", next(key for key in listed if "freight" in key))
    assert "5 points × 1" in table.words("why")
    table.click(listed[0], "step")
    assert "best" not in table.words("turn")


def test_the_table_stays_usable_while_the_coach_works(monkeypatch):
    may_finish, plan_for = threading.Event(), coach.plan_for
    monkeypatch.setattr(coach, "plan_for", lambda *arguments: may_finish.wait(30) and plan_for(*arguments))
    table = Driver(kq.play(race()))
    table.send("click", CHANCES)
    stamp = table.parts["stamp"]
    table.send("tick")
    assert "studying duty card 1 of 2" in table.words("turn")
    table.send("click", "step", stamp=stamp)
    assert table.screen.match.state.to_move == 0
    may_finish.set()
    table.let_run()
    assert "Chance of winning" in table.words("side") and "studying" not in table.words("turn")


def test_the_coach_never_works_inside_an_event(monkeypatch):
    threads, plan_for = set(), coach.plan_for
    monkeypatch.setattr(
        coach, "plan_for", lambda *given: threads.add(threading.current_thread()) or plan_for(*given)
    )
    table = Driver(kq.play(played(race(players=["Ann", "bot:strong"]), "roll 6 pink")))
    table.click(HINT, CHANCES)
    assert "rounds" in table.point("") and "Chance of winning" in table.words("side")
    table.set("finish", True)
    table.let_run()
    table.click(REVIEW)
    assert "Choices cost" in table.words("side") and threads and threading.current_thread() not in threads


def test_the_review_jumps_to_a_mistake():
    match = played(race(players=["Ann", "bot:strong"]), "roll 6 pink", "pass")
    table = Driver(kq.play(match))
    assert REVIEW not in table.offered
    table.set("finish", True)
    table.let_run()
    table.click(REVIEW)
    assert "Turn 1: passing. Better: Express ×3" in table.words("side")
    table.click("show:coach:3:0")
    assert (match.state.turn, match.state.points) == (1, 6)
    assert "best" in table.words("turn") and "Choices cost" in table.words("side")


def test_hints_can_be_switched_off():
    table = Driver(kq.play(played(race(), "roll 6 pink"), hints=False))
    assert not [key for key in table.offered if "coach" in key]
    table.press("new")
    table.set("hints", True)
    table.press("back")
    assert HINT in table.offered


@pytest.mark.parametrize("game", ["kreuz", "kairo"])
def test_the_review_charges_nobody_with_what_a_bot_played_for_them(game, town):
    table = Driver(kq.play(game, ["Ann", "bot:random"], seed=2, **{"board": town} if game == "kreuz" else {}))
    table.set("finish", True)
    table.let_run()
    table.click(REVIEW)
    charged = {key[-1] for key in table.offered if re.fullmatch(r"show:coach:\d+:\d", key)}
    assert charged == {"1"} and table.words("side").count("A bot stood in") == 1


def test_the_chart_has_no_words_that_would_shrink_with_it():
    table = Driver(kq.play(race()))
    table.click(CHANCES)
    assert "100%" in table.words("side") and "<text" not in table.html("side")
