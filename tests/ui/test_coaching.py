import threading

import kq_notebooks as kq
from kq_notebooks.kreuz.analysis import coach

from ..helpers import played, race
from .clicking import click, let_bots_play, offered, send, words

HINT, CHANCES, REVIEW = (f"show:coach:{name}" for name in ("hint", "chances", "review"))


def ask(table, key):
    click(table, key)
    let_bots_play(table)


def test_a_hint_lists_all_trains_moves_best_first_and_marks_estimates():
    table = kq.play(played(kq.Match("kreuz", ["Ann", "Bob"], tail_lamp=0), "duty 1", "duty 2", "roll 5 pink"))
    ask(table, HINT)
    listed = list(dict.fromkeys(key for key in offered(table) if key.startswith("do:")))
    assert listed == [f"do:{advice.action}" for advice in coach.advise(table.match.state)]
    assert "best" in words(table._turn) and "≈ +" in words(table._turn)
    send(table, "point", next(key for key in listed if "freight" in key))
    assert "5 points × 1" in words(table._why)
    click(table, listed[0], "step")
    assert "best" not in words(table._turn)


def test_the_table_stays_usable_while_the_coach_works(monkeypatch):
    may_finish, plan_for = threading.Event(), coach.plan_for
    monkeypatch.setattr(coach, "plan_for", lambda *arguments: may_finish.wait(30) and plan_for(*arguments))
    table = kq.play(race())
    click(table, CHANCES)
    stamp = table._turn.frame["stamp"]
    send(table, "tick")
    assert "studying duty card 1 of 2" in words(table._turn)
    send(table, "click", "step", stamp)
    assert table.match.state.to_move == 0
    may_finish.set()
    let_bots_play(table)
    assert "Chance of winning" in words(table._side) and "studying" not in words(table._turn)


def test_the_review_jumps_to_a_mistake():
    match = played(race(players=["Ann", "bot:strong"]), "roll 6 pink", "pass")
    table = kq.play(match)
    assert REVIEW not in offered(table)
    table._finish.value = True
    let_bots_play(table)
    ask(table, REVIEW)
    assert "Turn 1: passing. Better: Express ×3" in words(table._side)
    ask(table, "show:coach:3:0")
    assert (match.state.turn, match.state.points) == (1, 6)
    assert "best" in words(table._turn) and "Choices cost" in words(table._side)


def test_hints_can_be_switched_off():
    table = kq.play(played(race(), "roll 6 pink"), hints=False)
    assert not [key for key in offered(table) if "coach" in key]
    table._new.click()
    table._form.hints.value = True
    table._form.back.click()
    assert HINT in offered(table)
