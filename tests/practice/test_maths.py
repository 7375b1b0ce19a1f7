"""Every figure of the open questions is found again by the engine, a library, or counting all cases."""

import re
from fractions import Fraction
from functools import cache
from itertools import count, islice, product

import nashpy
import networkx as nx
import numpy as np
import pytest
from scipy.stats import geom

from kq_notebooks import kairo, kreuz
from kq_notebooks.classroom.practice.syllabus import LEVELS, Syllabus
from kq_notebooks.drawing.diagrams import filled_in
from kq_notebooks.games import GAMES
from kq_notebooks.kreuz.teaching.topics.common import SPEED_TABLE
from kq_notebooks.screens.topic import equals, number

from ..helpers import board_of

ROLLS = range(1, 7)
MATHS = "expected_value", "waiting", "fastest_way", "payoff"


@cache
def asked(topic, level, letters="EWFM"):
    """By default in the forms E, W, F and M, in which each level asks one kind of thing."""
    return [each.question for each in islice(Syllabus(topic, 0, None, level, letters).exercises(), 12)]


def workings(task, lang="en"):
    return [step.working.say(lang) if step.working else "" for step in task.steps]


def body(table):
    """The solved cells, without the headings."""
    return [[words.replace("−", "-") for words, _ in row[1:]] for row in filled_in(table, "en", True)[1:]]


@cache
def furthest(kind, colour, points, slower=None, distance=0):
    rows = [("A", "B", colour, distance), ("A", "B", slower, 40)] if distance else [("A", "B", colour, 40)]
    board = board_of([tuple(map(str, row[:3])) + row[3:] for row in rows])
    moves = kreuz.moves(board, board.train(kind, "A>B:1", ["B"]), points) if points > 0 else []
    return max((len(move.path) for move in moves), default=0)


def test_the_speed_table_is_the_engines():
    kinds, colours = ("express", "eilzug", "freight"), ("red", "blue", "green")
    assert body(SPEED_TABLE) == [[str(furthest(kind, colour, 1)) for colour in colours] for kind in kinds]


@pytest.mark.parametrize("level", LEVELS)
def test_expected_values_are_the_mean_of_the_engines_moves(level):
    for question in asked("expected_value", level):
        turn, (*_, last) = question.position, workings(question.task)

        def mean(changes, rolls=ROLLS, turn=turn):
            ahead = turn.slower, turn.distance
            moves = [furthest(turn.kind, turn.colour, r + c, *ahead) for r, c in product(rolls, changes)]
            return Fraction(sum(moves), len(moves))

        if turn.case == "pile":
            misses, gains = turn.pile
            assert question.answer.value == mean(
                [0] * 5 * (misses + gains) + [-6] * misses + [turn.change] * gains
            )
            fair = float(re.search(r"x . ([\d.]+)\.$", last)[1])
            assert gains * (3.5 + fair) / (misses + gains) == pytest.approx(3.5, abs=0.01)
            continue
        assert body(question.task.steps[0].table)[0] == [str(mean([turn.change], [roll])) for roll in ROLLS]
        rolled = np.repeat(ROLLS, turn.tally or 1).tolist()
        assert question.answer.value == mean([turn.change], rolled)
        if turn.case == "braking":
            assert float(re.search(r"([\d.]+)%", last)[1]) == pytest.approx(
                100 - 100 * mean([0]) / 10.5, abs=0.05
            )
        elif turn.change:
            shift = mean([turn.change]) - mean([0])
            assert (
                last.startswith("Yes") == (shift == turn.change * mean([0], [1]))
                and str(equals(abs(shift))) in last
            )
        else:
            assert str(number(mean([0]))) in last


@pytest.mark.parametrize("level", LEVELS)
def test_waiting_agrees_with_the_engine_and_the_geometric_distribution(level):
    for question in asked("waiting", level):
        wait, (_, second, third) = question.position, workings(question.task)
        board = board_of([("A", "B", str(wait.colour), 20)])
        train = board.train(wait.kind, f"A>B:{21 - wait.distance}", ["B"])
        hits = [roll for roll in ROLLS if any(not move.stops for move in kreuz.moves(board, train, roll))]
        turns = geom(len(hits) / 6)
        assert wait.hits == hits
        assert float(question.answer.value) == pytest.approx(
            [turns.pmf(1), turns.cdf(wait.turns), turns.mean()][level - 1]
        )
        if level == 2:
            assert float(Fraction(re.search(r"= (\S+)", second)[1])) == pytest.approx(turns.pmf(wait.turns))
        if level == 3:
            sure = question.task.steps[1].ask.facts["percent"] / 100
            assert f"takes {next(n for n in count(1) if turns.cdf(n) > sure - 1e-12)} turns" in second
            assert ("worse" in third) == (len(hits) > 1)


@pytest.mark.parametrize("level", LEVELS)
def test_the_ways_are_those_that_dijkstras_method_finds(level):
    for question in asked("fastest_way", level):
        graph, words = nx.Graph(), " ".join(workings(question.task))
        for start, end, colour, squares in question.position.sections:
            graph.add_edge(start, end, squares=squares, points=squares / furthest("express", colour, 1))
        (shortest,), (fastest,) = (nx.all_shortest_paths(graph, "S", "Z", by) for by in ("squares", "points"))
        before, points = nx.dijkstra_predecessor_and_distance(graph, "S", weight="points")
        assert question.answer.value == points["Z"]
        assert (
            f"shortest way is {'–'.join(shortest)}" in words
            and f"fastest way is {'–'.join(fastest)}" in words
        )
        assert ("although" in words) == (shortest != fastest) == question.position.case.endswith("detour")
        if level == 3:
            rows = [[f"{points[name]:g}" for name in "ABCDZ"], ["".join(before[name]) for name in "ABCDZ"]]
            assert body(question.task.steps[1].table) == rows


@pytest.mark.parametrize("level", LEVELS)
def test_payoffs_and_replies_agree_with_nashpy_and_the_games_own_auction(level):
    for question in asked("payoff", level):
        (prize, bids, theirs, _), words = question.position, " ".join(workings(question.task))
        matrix = np.array(body(question.task.steps[0].table), int)
        assert (matrix == prize * (np.sign(np.subtract.outer(bids, bids)) + 1) / 2 - np.c_[list(bids)]).all()
        game, pure = nashpy.Game(matrix, matrix.T), np.eye(len(bids))
        mixture = np.array([theirs.count(bid) for bid in bids]) / len(theirs)
        assert [bool(game.is_best_response(row, mixture)[0]) for row in pure] == [
            b == question.answer.value for b in bids
        ]
        if level == 1:
            safe = ", ".join(f"£{bid}" for bid, row in zip(bids, matrix, strict=True) if row.min() >= 0)
            assert f"With {safe}:" in words
        if level == 2:
            pairs = product(zip(bids, pure, strict=True), repeat=2)
            stable = [
                (str(a), str(b)) for (a, row), (b, column) in pairs if all(game.is_best_response(row, column))
            ]
            assert re.findall(r"£(\d+) \| £(\d+)", words) == stable
        if level == 3:
            assert len(set(matrix.sum(axis=1))) == 1


def test_the_handouts_answers():
    (far, long), (braking,) = (each.tasks for each in GAMES["kreuz"].handouts().values())
    assert f"E(T) = 1/p = {geom(1 / 6).mean():g}." in workings(long)[1]
    assert list(long.steps[0].table[0][1:]) == list(range(1, 6))  # a box for each try, so the mean is exact
    assert f"= {np.mean([furthest('express', 'red', roll) for roll in ROLLS])}." in workings(far)[2]
    engine = {(r, d): furthest("express", "red", r, "green", d) for r, d in product(ROLLS, range(2, 21))}
    assert body(braking.steps[0].table) == [[str(engine[r, d]) for r in ROLLS] for d in range(2, 21, 2)]
    beaten = [d for d in range(2, 21) if engine[6, d] < engine[3, d]]
    assert f"from {beaten[0]} to {beaten[-1]}" in workings(braking)[1]
    (auction,) = GAMES["kairo"].handouts()["small_matrix"].tasks
    assert "a coin decides" in auction.given.say("en") and "eine Münze" in auction.given.say("de")
    matrix, solved = np.array(body(auction.steps[0].table), int), kairo.equilibrium([4, 0], [100, 100])
    assert matrix @ solved.strategies[0][:5] == pytest.approx([0.5] * 4 + [0], abs=1e-3)
    assert re.findall(r"= ([\d.]+)\.\n", workings(auction)[-1]) == ["0.5"] * 4 + ["0"]


WITHOUT_LEVELS = "frequency", "braking", "value_iteration", "winning", "remainders", "lowest_marker"


@pytest.mark.parametrize(("topic", "level"), [*product(MATHS, LEVELS), *product(WITHOUT_LEVELS, [1])])
def test_every_sum_that_is_written_out_is_right_and_the_choices_differ(topic, level):
    term, sums = r"[\d(−][\d.()/×÷+− ]*", 0
    for question in *asked(topic, level), *asked(topic, level, letters=""):
        for lang in "en", "de":
            assert len({choice.label.say(lang) for choice in question.choices}) == len(question.choices) > 1
        assert not re.search(r"\d\.\d|\d × \d|÷", " ".join(workings(question.task, "de")))
        words = " ".join(workings(question.task)).replace("E(X)", "E").replace(". ", "; ")
        for left, sign, right, percent in re.findall(
            rf"(?:(?<=[:=;] )|^|(?<=as ))({term}) ([=≈]) (?=({term})(%?))", words
        ):
            a, b = (eval(side.strip(". ").translate(str.maketrans("×÷−", "*/-"))) for side in (left, right))
            if not re.search(rf"{re.escape(right)}[²³]", words):
                assert a * (100 if percent else 1) == pytest.approx(b, abs=0.05 if sign == "≈" else 1e-9), (
                    words
                )
                sums += 1
    assert sums >= 12


def test_numbers_are_rounded_as_at_school():
    values = Fraction(21, 2), Fraction(1, 8), Fraction(-1, 3), 100, 0, Fraction(2999, 1000)
    assert [equals(value).say("de") for value in values] == [
        "= 10,5",
        "≈ 0,13",
        "≈ −0,33",
        "= 100",
        "= 0",
        "≈ 3,00",
    ]
