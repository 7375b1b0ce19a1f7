"""The topic *Fastest way*: Dijkstra's method on a small graph, whose weights may be an express's points."""

import random
from collections.abc import Iterator
from fractions import Fraction
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from ....core.text import Messages, Text, joined
from ....drawing.diagrams import Table, gaps, stage
from ....drawing.sketch import GOLD, INK, WHITE, Box, Sketch, disc, line, moved, rounded
from ....screens.three_parts import ThreeParts
from ....screens.topic import Problem, Subtask, Task, Topic, equals, graded_topic, shuffled, with_slips
from ...drawing.symbols import SQUARES
from ...rules.network import Colour, Section
from .common import IN_PRINT, SPEED_TABLE

CLEAR_LEAD = 2
"""The fastest way must beat the next by at least this many points."""
_PLANS: dict[str, tuple[dict[str, tuple[float, float]], str]] = {
    "triangle": ({"S": (0, 0), "A": (0.5, 1), "Z": (1, 0)}, "SZ SA AZ"),
    "diamond": ({"S": (0, 0.5), "A": (0.5, 1), "B": (0.5, 0), "Z": (1, 0.5)}, "SA AZ SB BZ"),
    "ladder": (
        {"S": (0, 0.5), "A": (0.3, 1), "B": (0.3, 0), "C": (0.7, 1), "D": (0.7, 0), "Z": (1, 0.5)},
        "SA SB AB AC BD CD CZ DZ",
    ),
}
"""Where the stations lie, and the lines between them."""


_text = Messages("practice.fastest_way")


class SmallNetwork(NamedTuple):
    """A small network. A way through it is written as its stations' letters, such as ``SAZ``."""

    plan: str
    sections: tuple[Section, ...]
    case: str = ""

    def ways(self, to: str = "Z", begun: str = "S") -> Iterator[str]:
        if begun[-1] == to:
            yield begun
            return
        for start, end, *_ in self.sections:
            for here, there in (start, end), (end, start):
                if here == begun[-1] and there not in begun:
                    yield from self.ways(to, begun + there)

    def along(self, way: str) -> list[Section]:
        lines = {frozenset(section[:2]): section for section in self.sections}
        return [lines[frozenset(ends)] for ends in pairwise(way)]

    def squares(self, way: str) -> int:
        return sum(section.squares for section in self.along(way))

    def points(self, way: str) -> int:
        return sum(section.squares // section.colour.speed for section in self.along(way))

    @property
    def shortest(self) -> str:
        return min(self.ways(), key=self.squares)

    @property
    def fastest(self) -> str:
        return min(self.ways(), key=self.points)

    @property
    def is_clear(self) -> bool:
        squares, points = sorted(map(self.squares, self.ways())), sorted(map(self.points, self.ways()))
        is_mixed = len({section.colour for section in self.sections}) > 1
        if self.plan == "ladder" and not all(map(self.has_one_best_way, "ABCD")):
            return False
        return is_mixed and squares[0] < squares[1] and points[0] + CLEAR_LEAD <= points[1]

    def has_one_best_way(self, to: str) -> bool:
        best, second, *_ = sorted(map(self.points, self.ways(to)))
        return best < second

    @property
    def numbers(self) -> dict[str, int]:
        """The final numbers of Dijkstra's method, in the order in which it ticks the nodes."""
        numbers = {node: min(map(self.points, self.ways(node))) for node in _PLANS[self.plan][0]}
        return dict(sorted(numbers.items(), key=lambda item: item[1]))

    def picture(self, lang: str, solved: bool, narrow: bool = False) -> Sketch:
        return Graph(self, self.fastest).picture(lang, solved, narrow)


class Graph(NamedTuple):
    """The picture of a network."""

    network: SmallNetwork
    way: str
    """The way that the solution marks."""
    case: str = ""
    is_plain: bool = False
    """Whether the edges have only a weight, and no colour."""

    def picture(self, lang: str, solved: bool, narrow: bool = False) -> Sketch:
        sketch = stage(narrow)
        margin, size = (np.array([24, 30]), 19) if narrow else (np.array([130, 36]), 28)
        span = (sketch.width, sketch.height) - 2 * margin
        at = {name: margin + span * place for name, place in _PLANS[self.network.plan][0].items()}
        if solved:
            sketch.add(line([at[name] for name in self.way]), None, GOLD, size)
        for start, end, colour, squares in self.network.sections:
            symbol, (x, y) = SQUARES[colour], (at[start] + at[end]) / 2
            sketch.add(line([at[start], at[end]]), None, INK if self.is_plain else symbol.edge, 4)
            if self.is_plain:
                sketch.add(disc((x, y), 0.85 * size), WHITE)
                sketch.describe(f"{start} – {end}: {squares}")
                sketch.text(str(squares), (x, y), size)
                continue
            label = Box(x - 2.7 * size, y - 0.8 * size, x + 2.7 * size, y + 0.8 * size)
            sketch.add(rounded(label, 8), WHITE, symbol.edge, 1.5)
            sketch.add(moved(symbol.path, (x - 2 * size, y), size / 9), symbol.fill, symbol.edge)
            sketch.describe(f"{start} – {end}: {squares} {colour.word.say(lang)}")
            sketch.text(f"{squares} {colour.word.say(lang)}", (x + 0.5 * size, y), size)
        for name, point in at.items():
            sketch.add(disc(point, 0.9 * size), WHITE, INK, 3)
            sketch.text(name, point, size, bold=True)
        return sketch


def _printed(rng: random.Random, case: str) -> Problem:
    """Pose a problem of the letter F. A case is a plan, and whether the fastest way is a detour."""
    plan, _, fastest = case.partition(" ")
    clear = (each for each in (_railway(rng, plan) for _ in count()) if each.is_clear)
    railway = next(each for each in clear if (each.fastest != each.shortest) == (fastest == "detour"))
    railway, best = railway._replace(case=case), railway.fastest
    others = sorted(set(railway.ways()) - {best}, key=lambda way: (railway.squares(way), way))[:2]
    slips = [(railway.points(way), joined([_points(railway, way), _text("slip.slower")])) for way in others]
    slips += [(railway.squares(way), _text("slip.squares", way=_named(way))) for way in (best, others[0])]
    right = (railway.points(best), joined([_points(railway, best), _verdict(railway)]))
    prompt = joined([_text("setting"), _text("speeds"), _text("ask")])
    choices = with_slips(rng, lambda points: _text("label", n=points), right, slips)
    return shuffled(rng, railway, prompt, choices, Task(_text("setting"), _steps(railway), is_pictured=True))


def _railway(rng: random.Random, plan: str) -> SmallNetwork:
    """Every line costs the express whole points. In the triangle, each way has one colour."""
    lines = _PLANS[plan][1].split()
    colours = [rng.choice(list(Colour)) for _ in lines]
    if plan == "triangle":
        colours[2] = colours[1]
    sections = (
        Section(ends[0], ends[1], colour, colour.speed * rng.randint(2, 18 // colour.speed))
        for ends, colour in zip(lines, colours, strict=True)
    )
    return SmallNetwork(plan, tuple(sections))


def _named(way: str) -> str:
    return "–".join(way)


def _squares(railway: SmallNetwork, way: str) -> Text:
    terms = [str(section.squares) for section in railway.along(way)]
    total = f"{' + '.join(terms)} = {railway.squares(way)}" if len(terms) > 1 else terms[0]
    return _text("squares", way=_named(way), sum=total)


def _points(railway: SmallNetwork, way: str) -> Text:
    terms = [_text("divided", a=each.squares, b=each.colour.speed) for each in railway.along(way)]
    return _text("points", way=_named(way), sum=joined(terms, " + "), n=railway.points(way))


def _verdict(railway: SmallNetwork) -> Text:
    return _text("same" if railway.fastest == railway.shortest else "detour", way=_named(railway.fastest))


def _steps(railway: SmallNetwork) -> list[Subtask]:
    ways, best, shortest = list(railway.ways()), railway.fastest, railway.shortest
    is_shortest = _text("shortest_is", way=_named(shortest))
    turns = _text("turns_is", n=railway.points(best), result=equals(railway.points(best) / Fraction(7, 2), 1))
    if railway.plan == "ladder":
        stations = list(_PLANS["ladder"][0])[1:]
        bests = [min(railway.ways(station), key=railway.points) for station in stations]
        table = [
            [_text("row.station"), *stations],
            [_text("row.points"), *gaps([railway.points(way) for way in bests])],
            [_text("row.from"), *gaps([way[-2] for way in bests])],
        ]
        found = [_points(railway, way) for way in sorted(bests, key=railway.points)]
        return [
            Subtask(_text("find_shortest"), joined([_squares(railway, shortest), is_shortest]), 2),
            Subtask(
                _text("dijkstra"), joined([_text("dijkstra_is"), *found, _verdict(railway)], "\n"), 9, table
            ),
            Subtask(joined([_text("turns"), _text("model")]), joined([turns, _text("model_is")]), 5),
        ]
    steps = [
        Subtask(_text("shortest"), joined([*(_squares(railway, way) for way in ways), is_shortest], "\n"), 2),
        Subtask(
            _text("fastest"), joined([*(_points(railway, way) for way in ways), _verdict(railway)], "\n")
        ),
    ]
    if railway.plan == "diamond":
        steps.append(Subtask(_text("freight"), _text("freight_is", way=_named(shortest)), 2))
    return [*steps, Subtask(_text("turns"), turns, 2)]


def _beside(graph: Graph, problem: Problem) -> Problem:
    """Show a graph with the problem, on paper and in the quiz. Pupils work in it, and so need less room."""
    assert problem.task
    steps = [step._replace(room=min(step.room, 2)) for step in problem.task.steps]
    return problem._replace(position=graph, task=Task(problem.task.given, steps, is_pictured=True))


def _two_ways(rng: random.Random) -> Problem:
    """The lesson's table of ways, squares and points. The longer way is the faster."""
    while True:
        railway = _railway(rng, "diamond")
        best, other = railway.fastest, railway.shortest
        few, many = railway.points(best), railway.points(other)
        longer = railway.squares(best) - railway.squares(other)
        if railway.is_clear and longer > 1 and len({few, many, many - few, longer}) == 4:
            break
    table: Table = [
        [_text(f"ways.{heading}") for heading in ("way", "squares", "points")],
        *([_named(way), *gaps([railway.squares(way), railway.points(way)])] for way in railway.ways()),
    ]
    facts = {"sums": joined([_points(railway, way) for way in railway.ways()]), "costs": _text("costs")}
    facts_of_ways = {"best": _named(best), "other": _named(other), "few": few, "many": many}
    problem = ThreeParts("ways", {**facts, **facts_of_ways, "saved": many - few}, table).problem(
        rng, _text, many - few, squares=longer, total=[few, many]
    )
    return _beside(Graph(railway, best, "ways"), problem)


def _one_tick(rng: random.Random) -> Problem:
    """One step of the method. A neighbour gets its first number, one a smaller one, and one keeps its own."""
    ticked, weights = rng.randint(9, 15), rng.sample(range(3, 10), 3)
    first, better, worse = sums = [ticked + weight for weight in weights]
    before = [better + rng.randint(1, 4), rng.choice([n for n in range(ticked + 1, worse) if n not in sums])]
    after, nodes = [first, better, before[1]], rng.sample("ABC", 3)
    columns = sorted(zip(nodes, ["–", *before], weights, gaps(after), strict=True))
    headings = (_text(f"step.{row}") for row in ("node", "before", "weight", "after"))
    facts = {
        "ticked": ticked,
        "sums": [f"{node}: {ticked} + {weight} = {ticked + weight}" for node, _, weight, _ in columns],
        "next": nodes[after.index(min(after))],
        "least": min(after),
        "kept": nodes[2],
        "old": before[1],
        "worse": worse,
    }
    return ThreeParts("step", facts, list(zip(headings, *columns, strict=True))).problem(
        rng, _text, min(after), weight=min(weights), old=min(before), replaced=min(sums), largest=max(after)
    )


def _graphs(rng: random.Random, is_plain: bool) -> Iterator[SmallNetwork]:
    """Graphs of six nodes, in which the method never meets a tie, and has to improve a number.

    The lines of a plain one are green, so that its weights are both squares and points.
    """
    while True:
        graph = _railway(rng, "ladder")
        if is_plain:
            edges = zip(graph.sections, rng.sample(range(1, 13), len(graph.sections)), strict=True)
            graph = graph._replace(sections=tuple(Section(*edge[:2], Colour.GREEN, n) for edge, n in edges))
        is_untied = len(set(graph.numbers.values())) == 6 and all(map(graph.has_one_best_way, "ABCDZ"))
        if is_untied and _first_at_z(graph) > graph.numbers["Z"]:
            yield graph


def _first_at_z(graph: SmallNetwork) -> int:
    """The first number that the method writes at Z."""
    neighbour = min("CD", key=graph.numbers.__getitem__)
    return graph.numbers[neighbour] + graph.points(neighbour + "Z")


def _ticking(case: str, graph: SmallNetwork, **facts: object) -> ThreeParts:
    """A task that begins with the whole method."""
    table: Table = [
        [_text("row.tick"), *(f"{n}." for n in range(1, 7))],
        [_text("row.station"), "S", *gaps([*graph.numbers][1:])],
        [_text("row.number"), 0, *gaps([*graph.numbers.values()][1:])],
    ]
    found = {"best": _named(graph.fastest), "n": graph.numbers["Z"], "first": _first_at_z(graph)}
    improved = _text("improved", **found)
    return ThreeParts(case, {"method": _text("method"), "improved": improved, **found, **facts}, table)


def _greedy(graph: SmallNetwork) -> str:
    """Follow the edge of least weight to a new node, until Z or a dead end is reached."""
    way = "S"
    while way[-1] != "Z":
        onwards = [
            end for edge in graph.sections if way[-1] in edge[:2] for end in edge[:2] if end not in way
        ]
        if not onwards:
            break
        way = min((way + end for end in onwards), key=graph.points)
    return way


def _by_weights(rng: random.Random) -> Problem:
    """The whole method, on a graph in which the edges of least weight lead astray."""
    graph = next(each for each in _graphs(rng, True) if _greedy(each) in set(each.ways()) - {each.fastest})
    best, greedy = graph.fastest, _greedy(graph)
    problem = _ticking("weights", graph, greedy=_named(greedy), longer=graph.points(greedy)).problem(
        rng,
        _text,
        graph.points(best),
        first=_first_at_z(graph),
        greedy=graph.points(greedy),
        unfinished=graph.points(best[:-1]),
        edges=len(best) - 1,
    )
    return _beside(Graph(graph, best, "weights", is_plain=True), problem)


def _by_points(rng: random.Random) -> Problem:
    """The whole method, with weights that have to be worked out. The shortest way is not the fastest."""
    railway = next(each for each in _graphs(rng, False) if each.is_clear and each.fastest != each.shortest)
    best, other = railway.fastest, railway.shortest
    weights = [f"{_named(start + end)}: {railway.points(start + end)}" for start, end, *_ in railway.sections]
    facts = {"other": _named(other), "squares": railway.squares(other), "more": railway.points(other)}
    problem = _ticking("in_points", railway, costs=_text("costs"), weights=weights, **facts).problem(
        rng,
        _text,
        railway.points(best),
        shortest=railway.points(other),
        first=_first_at_z(railway),
        squares=railway.squares(best),
        unfinished=railway.points(best[:-1]),
    )
    return _beside(Graph(railway, best, "in_points"), problem)


def _closed(rng: random.Random) -> Problem:
    """An edge of the best way is closed, and the shortest of the other ways takes its place."""
    for graph in _graphs(rng, True):
        edge = rng.choice(graph.along(graph.fastest))
        detour, *longer = sorted(
            (way for way in graph.ways() if edge not in graph.along(way)), key=graph.points
        )
        length, next_length = graph.points(detour), graph.points(longer[0])
        extra = length - graph.numbers["Z"]
        if length < next_length and extra != edge.squares:
            break
    facts = {
        "edge": _named(edge.start + edge.end),
        "detour": _named(detour),
        "length": length,
        "extra": extra,
    }
    unused = [
        _named(each.start + each.end) for each in graph.sections if each not in graph.along(graph.fastest)
    ]
    problem = _ticking("closed", graph, unused=unused, **facts).problem(
        rng, _text, extra, total=length, weight=edge.squares, longer=next_length - graph.numbers["Z"], same=0
    )
    return _beside(Graph(graph, detour, "closed", is_plain=True), problem)


def _new_line(rng: random.Random) -> Problem:
    """Backwards: how long may a new line be, if it is to improve the number at Z?"""
    at_c, gap, saved = rng.randint(5, 12), rng.randint(7, 11), rng.randint(2, 4)
    squares, colour = rng.choice([12, 18]), rng.choice([Colour.RED, Colour.BLUE])
    costs, most = [squares // each.speed for each in Colour], gap - saved
    table: Table = [
        [_text("new_line.example", n=squares), *(each.word for each in Colour)],
        [_text("new_line.weight"), *gaps(costs)],
        [_text("new_line.number"), *gaps([at_c + min(cost, gap) for cost in costs])],
    ]
    facts = {"costs": _text("costs"), "at_c": at_c, "at_z": at_c + gap, "squares": squares, "saved": saved}
    backwards = {"colour": colour.word, "m": colour.speed, "most": most, "longest": most * colour.speed}
    return ThreeParts("new_line", {**facts, **backwards}, table).problem(
        rng,
        _text,
        most * colour.speed,
        points=most,
        no_saving=gap * colour.speed,
        from_start=(at_c + most) * colour.speed,
    )


_CASES = {
    "ways": _two_ways,
    "step": _one_tick,
    "weights": _by_weights,
    "in_points": _by_points,
    "closed": _closed,
    "new_line": _new_line,
}
_PRINTED = [(f"{plan} detour", f"{plan} direct", f"{plan} detour") for plan in _PLANS]
TOPIC = graded_topic(
    "R",
    _CASES,
    in_print=IN_PRINT,
    aid=SPEED_TABLE,
    superseded=[Topic("F", _PRINTED[0], _printed, IN_PRINT, harder=_PRINTED[1:], aid=SPEED_TABLE)],
)
