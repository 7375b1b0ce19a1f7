from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import kq_notebooks as kq
from kq_notebooks.kreuz.solver.bots import PLANNER
from kq_notebooks.kreuz.solver.planning import plan_for

from ..helpers import played, race

LAST_SQUARES = [("A", "B", "green", 3)]


def test_a_card_is_kept_for_a_good_moment_and_traded_to_arrive():
    def best(rows, roll):
        match = played(race(rows, train="freight", events="2,gwb,0"), f"roll {roll} yellow", "event 1")
        return str(PLANNER(match.state))

    assert best(LAST_SQUARES, 2) == "trade"
    assert best([("A", "B", "green", 60)], 2).startswith("freight x1")


def test_a_card_overtakes_when_that_is_worth_it():
    match = played(race([("A", "B", "red", 90)], events="2,gwb,0"), "roll 1 pink", "express x1 to A>B:1")
    assert PLANNER(played(match, "roll 6 violet", "event 1").state).gwb == 1


def test_threads_share_one_plan_and_agree(germany):
    unsolved = replace(germany, events=germany.events[1:])
    match = kq.Match("kreuz", ["Ann", "Bob"], board=unsolved, tail_lamp=0)
    state = played(match, "duty 1", "duty 2", "roll 5 pink").state

    def ask(_):
        plan = plan_for(state, 0)
        return plan, PLANNER(state)

    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(ask, range(3)))
    assert answers == [ask(None)] * 3  # plans are equal only if they are the same object
