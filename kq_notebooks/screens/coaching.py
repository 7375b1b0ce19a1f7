"""A coach at the table: the hint, the chart of chances, and the review."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, ClassVar, TypeVar

import numpy as np

from ..core.coach import Review
from ..core.errors import KqError
from ..core.game import Step
from ..core.match import Match
from ..core.text import Text
from ..drawing.paints import PAINT
from ..drawing.sketch import INK, PAPER, Box, Sketch, line, merged, rounded
from .html import Html, button, tag, together
from .jobs import Jobs
from .panels import Panels, painted

T = TypeVar("T")

COACH = "show:coach:"
MISTAKES_SHOWN = 3
_MOST_POINTS = 300


class Coaching(ABC):
    """What the coach has been asked for at one table, and its answers as they become ready."""

    tabs: ClassVar[tuple[str, ...]] = ("chances", "review")
    """The name of the chart, and then of the review if there is one."""

    def __init__(self, match: Match, enabled: bool) -> None:
        self.match, self.enabled = match, enabled
        self.waiting: Text | None = None
        """What the latest scene had to do without."""
        self.trouble: Text | None = None
        self.revisited: dict[int, int] = {}
        """The node to which the review has led, and the seat whose decision was meant."""
        self._hint_in: object = None
        self._charting = self._reviewing = False
        self._jobs = Jobs()

    @abstractmethod
    def _chart(self, panels: Any) -> Html | None:
        """None while it is not ready."""

    def _reviews(self, panels: Any) -> Html | None:
        """None while they are not ready."""
        return None

    @property
    def hinting(self) -> bool:
        return self._hint_in is self.match.state

    def click(self, key: str) -> None:
        match key.removeprefix(COACH).split(":"):
            case _ if not self.enabled:
                pass
            case ["hint"]:
                self._hint_in = None if self.hinting else self.match.state
            case ["review"]:
                self._reviewing = not self._reviewing
            case [_]:
                self._charting = not self._charting
            case [ply, seat]:
                self.match.seek(int(ply))
                self._hint_in, self.revisited = self.match.state, {self.match.tree.here: int(seat)}

    def begin_scene(self) -> None:
        self.waiting = self.trouble = None

    def note(self, lang: str) -> Html | None:
        note = self.waiting or self.trouble
        return tag("p.kq-note", note.say(lang), role="status") if note else None

    def hint_button(self, panels: Panels[Any]) -> Html | None:
        hint = button(f"{COACH}hint", panels.say("ui.coach.hint"), pressed=self.hinting, data_hotkey="h")
        return hint if self.enabled else None

    def side(self, panels: Panels[Any], cards: Html) -> Html:
        """The players' cards, with the chart above them or the review in their place."""
        if not self.enabled or not panels.state.turn:
            return cards
        won = bool(self.match.tree.state(-1).winners)
        self._reviewing &= won
        offered = self.tabs if won else self.tabs[:1]
        tabs = [
            button(COACH + name, panels.say(f"ui.coach.{name}"), css=".kq-wide", pressed=on)
            for name, on in zip(offered, (self._charting, self._reviewing), strict=False)
        ]
        chart = self._chart(panels) if self._charting else None
        reviews = self._reviews(panels) if self._reviewing else None
        return together(tag("div.kq-line", *tabs), chart, reviews or cards)

    def _answer(self, key: Hashable, work: Callable[[], T], waiting: Text) -> T | None:
        """A job's result. While there is none, the coach's note says why."""
        try:
            found = self._jobs.result(key, work)
        except KqError as error:
            self.trouble = error.reason
            return None
        if found is None:
            self.waiting = waiting
        return found

    def _reviewed(self, review: Callable[[Sequence[Step], int], Review]) -> list[Review]:
        """Each seat's review of the whole game; empty while the work is under way."""
        tree, seats = self.match.tree, range(len(self.match.names))
        steps, nodes = [tree.step(ply) for ply in range(tree.end)], [tree.nodes[n] for n in tree.line[1:]]

        def of_own_decisions(seat: int) -> Review:
            by_bot = {ply for ply, node in enumerate(nodes) if seat in node.stood_in}
            return review(steps, seat).excusing(by_bot)

        waiting = Text("ui.coach.reviewing")
        return self._answer(tree.line[-1], lambda: list(map(of_own_decisions, seats)), waiting) or []


def chances_chart(
    panels: Panels[Any],
    heading: str,
    states: Sequence[Any],
    chances: Callable[[Any], Sequence[float]],
    percent: bool = True,
) -> Html:
    """Each player's chance of winning in these positions, turn by turn; or, without ``percent``, points."""
    every = 1 + len(states) // _MOST_POINTS
    states = [*states[:-1:every], *states[-1:]]
    if not states:
        return Html()
    shares = np.array([chances(state) for state in states])
    top, style = (1, ".0%") if percent else (20 * (shares.max() // 20 + 1), ".0f")
    turns = np.array([state.turn + 1 if state.is_over else state.turn for state in states])
    sketch, plot = Sketch(180, 100), Box(4, 6, 176, 94)
    sketch.add(rounded(Box(0, 0, sketch.width, sketch.height), 5), PAPER)
    last = max(turns[-1], 10)
    xs = np.interp(turns, (1, last), (plot.left, plot.right))
    levels = np.linspace(plot.bottom, plot.top, 3)
    sketch.add(merged(line([(plot.left, y), (plot.right, y)]) for y in levels), None, "#d5cfbc", 0.8)
    for share, colour in zip(shares.T, panels.colours, strict=True):
        points = np.column_stack([xs, plot.bottom + share / top * (plot.top - plot.bottom)])
        curve = line(points if len(points) > 1 else points.repeat(2, axis=0))  # one point shows as a dot
        sketch.add(curve, None, INK, 2.8)
        sketch.add(curve, None, PAINT[colour], 1.8)
    now = (
        tag("span.kq-banner", f"{seat + 1}: {share:{style}}", style=painted(colour), title=panels.names[seat])
        for seat, (share, colour) in enumerate(zip(shares[-1], panels.colours, strict=True))
    )
    # The scales are HTML, so that they keep their size however narrow the chart is.
    upright = tag("small.kq-upright", *(tag("span", format(level, style)) for level in (top, top / 2, 0)))
    along = tag("small.kq-along", tag("span", panels.say("ui.turn", n=1)), tag("span", last))
    chart = tag("figure.kq-chart", upright, Html(sketch.svg()), along)
    return tag("div.kq-chances", tag("small", heading), chart, tag("div", *now))


def review_card(
    panels: Panels[Any],
    seat: int,
    review: Review,
    summary: str,
    mistakes: Iterable[tuple[int, int, str, str, str]],
) -> Html:
    """Each mistake is its ply, its turn, what was played, what was best, and the cost."""
    rows = []
    for ply, turn, played, best, cost in mistakes:
        when = tag("b", panels.say("ui.turn", n=turn))
        words = tag("span", when, ": ", panels.say("ui.coach.instead", played=played, best=best))
        rows.append(button(f"{COACH}{ply}:{seat}", words, tag("small", cost)))
    excuse = tag("p", panels.say("ui.coach.stood_in", n=review.stood_in)) if review.stood_in else None
    return tag("div.kq-card.kq-review", panels.banner(seat), tag("p", summary), excuse, *rows)
