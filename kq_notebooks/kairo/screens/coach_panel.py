"""The coach of Vom Kap bis Kairo at the table, which counts in chances of winning."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from ...core.coach import Review
from ...core.text import Text, decimal
from ...drawing.paints import PAINT
from ...drawing.sketch import INK, PAPER, Box, Sketch, line, merged, rounded
from ...screens import coaching
from ...screens.html import Html, tag, together
from ..analysis import coach
from ..rules.state import State
from .panels import Panels

T = TypeVar("T")

_THINKING = Text("kairo.table.coach.thinking")
_WORTH_MENTIONING = 0.005
_win_chances = lru_cache(maxsize=1000)(coach.win_chances)


class Coaching(coaching.Coaching):
    _latest_chart: Html | None = None

    def choices(self, panels: Panels) -> Html | None:
        """Every legal action, best first, with the chance of winning after it."""
        advice = self._hint(coach.advise, panels.state)
        if not advice:
            return None
        rows = (
            panels.choice(
                action, n == 0, panels.say("kairo.table.coach.chance", percent=_percent(chance, panels.lang))
            )
            for n, (action, chance, _) in enumerate(advice)
        )
        heading = tag("small", panels.say("kairo.table.coach.heading"))
        return together(heading, tag("div.kq-list.kq-choices", *rows))

    def bids(self, panels: Panels) -> Html | None:
        """A mixture and no single bid, because the rivals read the hint too."""
        seat = panels.state.seat
        chances = self._hint(coach.bid_mixture, panels.state.asking(seat))
        if not chances:
            return None
        mixture = np.array(chances)
        least, most = np.flatnonzero(mixture > 1e-6)[[0, -1]].tolist()
        facts = {"least": least, "most": most, "mean": decimal(mixture @ range(len(mixture)), panels.lang)}
        key = "kairo.table.coach.mixture" if least < most else "kairo.table.coach.one_bid"
        words = tag("small", panels.say(key, name=panels.names[seat], **facts))
        bars = _bars(mixture[: most + 1], PAINT[panels.colours[seat]])
        return tag("div.kq-chances", words, tag("div.kq-mixture", Html(bars.svg())))

    def _hint(self, work: Callable[[State], T], state: State) -> T | None:
        """None unless a hint is wanted, and ready."""
        if not self.hinting:
            return None
        return self._answer((work, state, state.seat), lambda: work(state), _THINKING)

    def _chart(self, panels: Panels) -> Html | None:
        """The last one stays up while the next is made."""
        states = [state for state in self.match.tree.states() if not state.chance]
        heading = panels.say("kairo.table.coach.chances_heading")
        make = partial(coaching.chances_chart, panels, heading, states, _win_chances)
        chart = self._answer(("chart", self.match.tree.here), make, _THINKING)
        self._latest_chart = chart or self._latest_chart
        return self._latest_chart

    def _reviews(self, panels: Panels) -> Html:
        return together(*(_review(panels, *each) for each in enumerate(self._reviewed(coach.review))))


def _percent(chance: float, lang: str, digits: int = 1) -> str:
    return decimal(100 * chance, lang, digits)


def _bars(mixture: Any, paint: str) -> Sketch:
    sketch, plot = Sketch(210, 92), Box(42, 20, 196, 82)
    sketch.add(rounded(Box(0, 0, sketch.width, sketch.height), 5), PAPER)
    edges = np.linspace(plot.left, plot.right, max(len(mixture), 11) + 1)
    tops = plot.bottom + mixture / mixture.max() * (plot.top - plot.bottom)
    sides = zip(pairwise(edges), tops, strict=False)
    bars = (Box(left, plot.bottom, right, top) for (left, right), top in sides)
    sketch.add(merged(rounded(bar, 0) for bar in bars), paint, INK, 0.5)
    sketch.add(line([(plot.left, plot.bottom), (plot.right, plot.bottom)]), None, INK, 0.8)
    sketch.text(f"{mixture.max():.0%}", (plot.left - 3, plot.top), 14.5, align=1)
    for bid in range(0, len(edges) - 1, 5 * (1 + len(edges) // 20)):
        sketch.text(f"£{bid}", (edges[bid : bid + 2].mean(), 10), 14.5)
    return sketch


def _review(panels: Panels, seat: int, found: Review) -> Html:
    lang = panels.lang
    summary = panels.say(
        "kairo.table.coach.lucky" if found.luck >= 0 else "kairo.table.coach.unlucky",
        start=_percent(found.start, lang, 0),
        end=_percent(found.end, lang, 0),
        lost=_percent(found.lost, lang, 0),
        luck=_percent(abs(found.luck), lang, 0),
    )
    mistakes = []
    for ply, state, played, best, cost, _ in found.mistakes[: coaching.MISTAKES_SHOWN]:
        if cost >= _WORTH_MENTIONING:
            actions = panels.named(played, state), panels.named(best, state)
            points = panels.say("kairo.table.coach.cost", points=_percent(cost, lang))
            mistakes.append((ply, state.turn, *actions, points))
    return coaching.review_card(panels, seat, found, summary, mistakes)
