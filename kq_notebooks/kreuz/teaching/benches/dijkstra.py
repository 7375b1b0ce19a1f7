"""The bench for Dijkstra's method: a small graph, in which the user picks the node to tick next."""

from math import inf

import numpy as np

from ....core.checks import one_of
from ....core.text import Text
from ....drawing.sketch import GOLD, INK, PALE_GREEN, PAPER, WHITE, Box, Sketch, disc, line, rounded
from ....screens.bench import Bench, Shown
from ....screens.frame import Spot
from ....screens.html import Html, button, tag
from ...drawing.symbols import SQUARES
from ...rules.network import Colour

_LINES = {
    Colour.RED: {"SK": 12, "KM": 9, "MZ": 6},
    Colour.BLUE: {"KL": 4, "LM": 10, "MN": 4},
    Colour.GREEN: {"SL": 3, "LN": 5, "NZ": 6},
}
"""The squares between the stations. No two are equally far from S, so each step has one answer."""
_PLACES = {"S": (0, 0), "K": (0.27, 1), "L": (0.27, -1), "M": (0.73, 1), "N": (0.73, -1), "Z": (1, 0)}
_DASHES = {Colour.BLUE: (12, 10), Colour.GREEN: (1, 9)}
_TICK, _BACK = "show:tick:", "show:back"


class Dijkstra(Bench):
    """The numbers follow from how many nodes are ticked, so going back needs no history."""

    message_prefix = "kreuz.dijkstra"
    remembered = ("_done", "_refused")

    def __init__(self, weights: str, lang: str) -> None:
        import networkx as nx

        super().__init__(lang)
        self._graph = nx.Graph(
            (*ends, {"weight": n // colour.speed if weights == "points" else n, "colour": colour})
            for colour, lines in _LINES.items()
            for ends, n in lines.items()
        )
        self._distances, self._ways = nx.single_source_dijkstra(self._graph, "S")
        self._order = sorted(self._distances, key=self._distances.get)
        self._done, self._refused = 0, ""

    def recorded_clicks(self) -> list[str]:
        return [_TICK + node for node in self._order[self._done :]] + [_BACK] * bool(self._done)

    def chosen(self, key: str) -> None:
        if key == _BACK:
            self._done, self._refused = max(0, self._done - 1), ""
        elif key in self.recorded_clicks():
            is_next = key[-1] == self._order[self._done]
            self._done, self._refused = self._done + is_next, "" if is_next else key[-1]

    def _numbers(self, done: int) -> dict[str, int]:
        """The number at each node that has one, once so many nodes are ticked."""
        numbers = {"S": 0}
        for node in self._order[:done]:
            for other, edge in self._graph[node].items():
                numbers[other] = int(min(numbers.get(other, inf), numbers[node] + edge["weight"]))
        return numbers

    def scene(self) -> Shown:
        layer, numbers = Sketch(480 if self.is_narrow else 1040, 330), self._numbers(self._done)
        span = min(layer.width - 90, 700)
        at = {
            node: np.array([layer.width / 2 + span * (x - 0.5), 165 + 90 * y])
            for node, (x, y) in _PLACES.items()
        }
        if self._done == len(at):
            layer.add(line([at[node] for node in self._ways["Z"]]), None, GOLD, 20)
        for start, end, edge in self._graph.edges(data=True):
            middle, colour = (at[start] + at[end]) / 2, edge["colour"]
            layer.add(line([at[start], at[end]]), None, SQUARES[colour].edge, 4, dashes=_DASHES.get(colour))
            layer.add(disc(middle, 19), PAPER)
            layer.describe(self.say("edge", start=start, end=end, n=edge["weight"]))
            layer.text(str(edge["weight"]), middle, 24)
        for node, point in at.items():
            is_ticked = node in self._order[: self._done]
            layer.add(disc(point, 26), PALE_GREEN if is_ticked else WHITE, INK, 2)
            layer.text(node, point, 26, bold=True)
            if node in numbers:
                x, y = point + np.array([0, -50 if _PLACES[node][1] < 0 else 50])
                layer.add(rounded(Box(x - 37, y - 18, x + 37, y + 18), 6), PALE_GREEN if is_ticked else GOLD)
                layer.describe(f"{node}: {numbers[node]}{' ✓' * is_ticked}")
                layer.text(f"{numbers[node]}{' ✓' * is_ticked}", (x, y), 22, bold=True)
        spots = [
            Spot(_TICK + node, self.say("tick", node=node), Box.around(point, 36))
            for node, point in at.items()
            if node not in self._order[: self._done]
        ]
        return Shown(layer, self._words(numbers), self.text("summary", n=self._done, all=len(at)), spots)

    def _words(self, numbers: dict[str, int]) -> Html:
        """The sums of the latest step, and what to do next."""
        sums, task = [], self.say("next")
        if self._done:
            node, before = self._order[self._done - 1], self._numbers(self._done - 1)
            for other, edge in self._graph[node].items():
                if other in self._order[self._done :]:
                    total, old = numbers[node] + edge["weight"], before.get(other)
                    outcome = "first" if old is None else "better" if total < old else "worse"
                    working = f"{numbers[node]} + {edge['weight']} = {total}"
                    sums.append(self.say(outcome, node=other, sum=working, old=old or 0))
        if self._refused:
            task = self.say("not_smallest" if self._refused in numbers else "no_number", node=self._refused)
        elif self._done == len(self._order):
            task = self.say("found", way=" – ".join(self._ways["Z"]), n=numbers["Z"])
        back = button(_BACK, self.say("back"), disabled=not self._done)
        heading = tag("div.kq-line", tag("b.kq-wide", task), back)
        return tag("div", heading, *(tag("p", each) for each in sums), role="status")


def dijkstra(weights: str = "squares", lang: str = "en") -> Dijkstra:
    """Dijkstra's method on a railway of six stations, one tick at a time.

    Args:
        weights: ``"squares"``, or the ``"points"`` that an express needs for them.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget, to be shown as a cell's last line.

    Raises:
        KqError: There are no such weights, or no such language.

    >>> from kq_notebooks.kreuz.lessons import dijkstra
    >>> dijkstra("points")
    <Dijkstra's method: 0 of 6 nodes ticked>
    """
    return Dijkstra(one_of(weights, ["squares", "points"], Text("kreuz.dijkstra.weights")), lang)
