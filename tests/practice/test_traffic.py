"""The small races' own arithmetic gives what the coach gives, which knows the whole of the rules."""

import random
import re
from fractions import Fraction

import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.classroom.practice.syllabus import Syllabus
from kq_notebooks.core.coach import Depth
from kq_notebooks.kreuz.rules.actions import Plain
from kq_notebooks.kreuz.solver.coach import analyse
from kq_notebooks.kreuz.teaching.benches.race import race
from kq_notebooks.kreuz.teaching.topics.traffic import CLEAR_LEAD, TOPIC, pose

SITUATIONS = "risk", "detour", "block"


def assert_as_the_coach(duel):
    board = duel.railway.board
    text = f"game: kreuz\nplayer: Anna\n train: {duel.anna}\nplayer: Ben\n train: {duel.ben}\n"
    match = kq.Match("kreuz", position=f"{text}then: roll {duel.roll} pink", board=board)
    found, plan = analyse(match.state, Depth.QUICK), kreuz.solve(board, duel.anna, events=False)
    coach = {str(choice.action): choice.chance for choice in found.choices}
    assert found.exact
    saved_by_turning_back = 0.5 if duel.anna.at.station else 1e-6  # only a detour starts at a junction
    for outcome in duel.outcomes():
        assert outcome.chance == pytest.approx(coach[str(outcome.move or Plain.PASS)], abs=0.002), duel
        assert -1e-6 < outcome.turns - plan.turns_to_go(outcome.train) < saved_by_turning_back, duel


@pytest.mark.parametrize("case", TOPIC.cases)
def test_a_questions_figures_are_the_coachs(case):
    assert_as_the_coach(pose(random.Random(0), case).position.duel)


@pytest.mark.parametrize("situation", SITUATIONS)
def test_a_benchs_figures_are_the_coachs(situation):
    assert_as_the_coach(race(situation)._duel())


@pytest.mark.parametrize("case", TOPIC.cases)
def test_the_right_answer_is_clear_and_each_reason_gives_its_chance(case):
    for seed in range(6):
        question = pose(random.Random(seed), case)
        offered = question.position.offered
        best = offered[question.right]
        assert all(best.chance >= CLEAR_LEAD * other.chance for other in offered if other != best)
        assert (best.turns == min(other.turns for other in offered)) == (case == "steady")
        assert len({choice.label.say("de") for choice in question.choices}) == len(offered) > 1
        for choice, outcome in zip(question.choices, offered, strict=True):
            words = choice.why.say("en")
            assert float(re.findall(r"([\d.]+)%", words)[-1]) == pytest.approx(
                100 * outcome.chance, abs=0.051
            )
            for sums in re.findall(r"P = (\S+) \+ (\S+) × P, so P = (\S+)", words):
                at_once, again, chance = map(Fraction, sums)
                assert chance == at_once + again * chance


def test_it_is_only_asked_for_by_name():
    assert Syllabus(["maths", "rules"], 0, None).code.startswith("XYRVDBPC1-")
    assert Syllabus(None, 0, None).code.startswith("DBPC1-")


@pytest.mark.parametrize("situation", SITUATIONS)
def test_the_bench_opens_where_the_fastest_is_not_the_best(situation):
    assert "is the fastest on an empty track, but" in race(situation).scene().words


def test_the_bench_names_all_moves_that_tie():
    assert "but B or C wins more often" in race("block").scene().words


def test_an_unknown_situation_is_refused():
    with pytest.raises(kq.KqError, match="detour"):
        race("detuor")
