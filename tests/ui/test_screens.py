"""The event loop, the wire and the viewers."""

import json
import threading
import time

import pytest

import kq_notebooks as kq
from kq_notebooks.core.progress import progress_bar
from kq_notebooks.core.text import Text
from kq_notebooks.screens.wire import Wire

from ..driving import Driver, Seated
from ..helpers import played, race

pytestmark = pytest.mark.quick


def viewer(match, seats):
    return Driver(Seated(match, next(iter(seats), None)))


def test_a_seat_plays_only_its_own_turns_and_a_spectator_none():
    match = race()
    ann, bob, guest = viewer(match, [0]), viewer(match, [1]), viewer(match, [])
    for other in bob, guest:
        assert [key for key in other.offered if not key.startswith("show:")] == ["fullscreen"]
        other.attempt("step"), other.attempt("do:roll 6 pink"), other.send("set", "finish", True)
    assert match.state.chance and "control:undo" not in ann.parts
    ann.attempt("do:roll 6 pink")
    assert match.state.chance, "A seat must not choose its own dice."
    ann.click("step")
    bob.attempt("do:pass")
    assert match.state.to_move == 0 and "Ann rolls" in guest.words("log")
    ann.click("do:pass")
    assert "step" in bob.offered and "step" not in ann.offered


def test_a_slow_bot_thinks_outside_the_events_and_is_dropped_when_the_game_has_moved():
    may_answer = threading.Event()

    def slow(state, rng):
        may_answer.wait(30)
        return "pass"

    match = played(race(players=[slow, "Bob"]), "roll 1 pink")
    table = Driver(kq.play(match))
    table.send("tick")
    assert table.screen.is_busy and table.point("probe:3")
    match.seek(match.ply - 1)
    may_answer.set()
    table.wait()
    assert match.state.chance and match.tree.end == match.ply + 1


def test_work_shows_its_progress_and_then_its_error():
    table, go_on = Driver(kq.play(race())), threading.Event()

    def work():
        with progress_bar(4, Text("ui.history"), shown=False) as report:
            report(1)
            go_on.wait(30)
        return kq.load("lost.json")

    table.screen.later(work, print, Text("ui.form.preparing"))
    while 'value="0.25"' not in table.html("notice"):
        time.sleep(0.01)
        table.send("tick")
    go_on.set()
    table.wait()
    assert "lost.json" in table.notice and table.has_error


def test_only_what_has_changed_is_sent_and_hello_brings_it_all():
    sent = []
    wire = Wire(kq.api.table("kreuz", ["Ann", "Ben"], seed=1), sent.append)
    for message in {"kind": "hello"}, {"kind": "ping"}, {"kind": "click", "key": "step"}, {"kind": "hello"}:
        wire.receive(message)
    first, nothing, click, whole = sent
    assert [(each["base"], each["n"]) for each in sent] == [(None, 1), (1, 1), (1, 2), (None, 2)]
    assert nothing["parts"] == {} and len(json.dumps(click)) < len(json.dumps(first)) / 5
    assert {
        name: part for name, part in (first["parts"] | click["parts"]).items() if part is not None
    } == whole["parts"]


@pytest.mark.parametrize(("name", "value"), [("history", "x"), ("file_name", 7), ("zoom", None)])
def test_a_control_refuses_a_value_of_another_kind(name, value):
    table = Driver(kq.play(race()))
    before = table.control(name).value
    table.send("set", name, value)
    assert name in table.notice and table.control(name).value == before


def test_an_event_that_is_sent_again_after_a_cut_counts_once():
    match = kq.Match("kairo", ["Ann", "Bob"], seed=1)
    match.run()
    match.play("bids 1 2")
    before_the_pick = match.ply
    match.play(match.legal_actions()[0])
    answers, table = [], Driver(kq.play(match))
    wire = Wire(table.screen, answers.append)
    for _ in range(2):
        wire.receive({"kind": "set", "key": "undo", "value": None, "id": "once"})
    assert match.ply == before_the_pick
    assert [answer["done"] for answer in answers if "done" in answer] == ["once", "once"]
