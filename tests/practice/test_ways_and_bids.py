"""The graded sheets on ways and bids are solved again from their words and pictures, by other means."""

import re
from fractions import Fraction
from functools import cache
from itertools import pairwise

import nashpy
import networkx as nx
import numpy as np
import pytest

from kq_notebooks.classroom.practice.syllabus import all_topics

from .test_graded import numbers, sheet
from .test_maths import body, furthest, workings

pytestmark = pytest.mark.parametrize("seed", range(30))


@cache
def tasks(topic, seed):
    return {each.position.case: each for level in (1, 3) for each in sheet(topic, seed, level)}


def asks(question):
    return [str(step.ask) for step in question.task.steps]


def graph_of(question):
    graph = nx.Graph()
    for start, end, colour, squares in question.position.network.sections:
        speed = 1 if question.position.is_plain else furthest("express", colour, 1)
        graph.add_edge(start, end, squares=squares, weight=squares / speed)
    return graph


def length(graph):
    return nx.dijkstra_path_length(graph, "S", "Z")


def only_way(graph, weight="weight"):
    (way,) = nx.all_shortest_paths(graph, "S", "Z", weight)
    return "–".join(way)


def payoffs(prize, bids, theirs=None):
    return prize * (np.sign(np.subtract.outer(bids, theirs or bids)) + 1) / 2 - np.c_[bids]


def solved(question):
    return np.array(body(question.task.steps[0].table), float)


@pytest.mark.parametrize("topic", ["fastest_way", "payoff"])
def test_every_task_offers_at_least_two_slips(topic, seed):
    asked = tasks(topic, seed)
    assert set(asked) == {case for level in (1, 2, 3) for case in all_topics()[topic].cases_at(level)}
    assert all(len(each.choices) >= 3 for each in asked.values())


def test_two_ways_and_one_step(seed):
    ways, step = (tasks("fastest_way", seed)[case] for case in ("ways", "step"))
    graph = graph_of(ways)
    rows = [[nx.path_weight(graph, [*way], by) for by in ("squares", "weight")] for way in ("SAZ", "SBZ")]
    assert solved(ways).tolist() == rows and ways.answer.value == abs(rows[0][1] - rows[1][1])
    assert (
        only_way(graph) != only_way(graph, "squares") and only_way(graph, "squares") in workings(ways.task)[2]
    )

    before, weights, after = body(step.position.table)
    graph = nx.DiGraph([("S", "P", {"weight": numbers(step.task.given)[0]})])
    graph.add_weighted_edges_from(zip("PPP", "ABC", map(int, weights), strict=True))
    graph.add_weighted_edges_from(
        ("S", node, int(n)) for node, n in zip("ABC", before, strict=True) if n != "–"
    )
    found = nx.single_source_dijkstra_path_length(graph, "S")
    assert after == [str(found[node]) for node in "ABC"] and len(set(found.values())) == 5
    assert sorted(found.values())[1:3] == [found["P"], step.answer.value]
    (kept,) = (node for node, old, new in zip("ABC", before, after, strict=True) if old == new)
    assert f"at {kept} does not change" in asks(step)[2]


@pytest.mark.parametrize("case", ["weights", "in_points", "closed"])
def test_the_nodes_are_ticked_as_networkx_ticks_them(case, seed):
    question = tasks("fastest_way", seed)[case]
    graph, (first, second, third) = graph_of(question), workings(question.task)
    found = nx.single_source_dijkstra_path_length(graph, "S")
    assert body(question.task.steps[0].table) == [[*found], [f"{n:g}" for n in found.values()]]
    assert len(set(found.values())) == 6 and only_way(graph) in second
    neighbour = next(node for node in found if node in graph["Z"])
    assert numbers(first)[-2:] == [found[neighbour] + graph[neighbour]["Z"]["weight"], found["Z"]]

    def without(edge):
        return nx.restricted_view(graph, [], [edge])

    if case == "closed":
        rest = without(re.search(r"(\w)–(\w)", asks(question)[1]).groups())
        assert question.answer.value == length(rest) - found["Z"] > 0
        assert "–".join(question.position.way) == only_way(rest)
        harmless = {frozenset(edge) for edge in graph.edges if length(without(edge)) == found["Z"]}
        assert set(map(frozenset, re.findall(r"(\w)–(\w)", third.partition(".")[0]))) == harmless
        return
    other = re.search(r"S(–\w)+", third)[0].split("–")
    assert question.answer.value == found["Z"] < nx.path_weight(graph, other, "weight") == numbers(third)[0]
    if case == "in_points":
        assert "–".join(other) == only_way(graph, "squares")
    else:
        for n, (here, there) in enumerate(pairwise(other)):
            assert there == min(
                set(graph[here]) - set(other[:n]), key=lambda node: graph[here][node]["weight"]
            )


def test_a_new_line_is_tried_at_every_length(seed):
    question = tasks("fastest_way", seed)["new_line"]
    (at_c, at_z, *_), (first, second, _) = numbers(question.task.given), asks(question)

    def with_line(squares, colour):
        edges = [
            ("S", "C", at_c),
            ("S", "Z", at_z),
            ("C", "Z", Fraction(squares, furthest("express", colour, 1))),
        ]
        return length(nx.Graph((start, end, {"weight": n}) for start, end, n in edges))

    assert solved(question)[1].tolist() == [
        with_line(*numbers(first), each) for each in ("red", "blue", "green")
    ]
    colour, (saved,) = re.search("red|blue", second)[0], numbers(second)
    assert question.answer.value == max(n for n in range(1, 50) if with_line(n, colour) <= at_z - saved)


def test_the_matrix_and_its_best_replies(seed):
    matrix, replies = (tasks("payoff", seed)[case] for case in ("matrix", "replies"))
    prize, *bids = numbers(matrix.task.given)
    table, (mine, theirs) = payoffs(prize, bids), map(bids.index, numbers(asks(matrix)[1]))
    assert (solved(matrix) == table).all() and matrix.answer.value == table[mine, theirs] + table[
        theirs, mine
    ]
    assert [bid for bid, row in zip(bids, table, strict=True) if row.min() >= 0] == [0]

    prize, *bids = numbers(replies.task.given)
    table = payoffs(prize, bids)
    assert (solved(replies) == table).all() and ((table == table.max(axis=0)).sum(axis=0) == 1).all()
    best = {bid: bids[row] for bid, row in zip(bids, table.argmax(axis=0), strict=True)}
    chain = numbers(last := workings(replies.task)[2])
    assert replies.answer.value == best[numbers(asks(replies)[1])[0]]
    assert chain == [0, *map(best.get, chain[:-1])] and len(set(chain)) == len(chain) - 1
    assert ("circle" in last) == (chain[-1] != chain[-2])


def test_the_unknown_prize_and_the_best_bid_against_five(seed):
    backwards, group = (tasks("payoff", seed)[case] for case in ("backwards", "group"))
    *bids, both, payoff = numbers(backwards.task.given)
    (prize,) = (prize for prize in range(99) if payoffs(prize, [both]) == payoff)
    mine, theirs = numbers(asks(backwards)[1])
    assert (solved(backwards) == payoffs(prize, bids)).all()
    assert backwards.answer.value == payoffs(prize, [mine], [theirs]) and mine not in bids
    assert numbers(workings(backwards.task)[2])[0] == max(n for n in range(99) if payoffs(prize, [n]) >= 0)

    *theirs, prize = numbers(group.task.given)
    totals, bids = payoffs(prize, range(prize + 1), theirs).sum(axis=1), numbers(asks(group)[1])
    assert (solved(group)[1] == totals[bids]).all() and len(theirs) == 5
    assert np.flatnonzero(totals == totals.max()).tolist() == [group.answer.value]
    assert totals[numbers(asks(group)[2])] == totals.max() - 5


def test_mixtures_agree_with_nashpy(seed):
    by_lot, equilibrium = (tasks("payoff", seed)[case] for case in ("by_lot", "equilibrium"))
    prize, *shares = numbers(by_lot.task.given)
    bids, mixture = shares[::3], np.divide(shares[1::3], shares[2::3])
    table = payoffs(prize, bids)
    expected = table @ mixture
    assert solved(by_lot) == pytest.approx(np.c_[table, expected]) and mixture.sum() == pytest.approx(1)
    assert by_lot.answer.value == pytest.approx(expected[bids.index(*numbers(asks(by_lot)[1]))])
    assert numbers(workings(by_lot.task)[2])[0] == bids[expected.argmax()]

    prize, *bids = numbers(equilibrium.task.given)
    table, evenly = payoffs(prize, bids), np.full(len(bids), 1 / len(bids))
    assert solved(equilibrium) == pytest.approx(np.c_[table, table @ evenly])
    assert [n for n in range(99) if not np.ptp(payoffs(n, bids).sum(axis=1))] == [equilibrium.answer.value]
    for each in prize, equilibrium.answer.value:
        game = nashpy.Game(table := payoffs(each, bids), table.T)
        is_stable = all(game[row, evenly][0] <= game[evenly, evenly][0] + 1e-9 for row in np.eye(len(bids)))
        assert is_stable == (each != prize)
