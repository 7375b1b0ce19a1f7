"""A coach at the table: the hint, the chart of chances, and the review. All three come from one analysis."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from ..core.coach import Analysis, Depth, percent
from ..core.errors import KqError
from ..core.match import Match
from ..core.review import Moment, Review, analysed, course, review
from ..core.text import Text
from .chances import chances_chart
from .html import Html, button, tag, together
from .jobs import Jobs
from .panels import Panels
from .reviewing import COACH, Named, Retry, key_of, listed, review_cards

__all__ = ["COACH", "Coaching"]

T = TypeVar("T")


class Coaching:
    """What the coach has been asked for at one table, and its answers as they become ready."""

    def __init__(self, match: Match, enabled: bool, named: Named) -> None:
        self.match, self.enabled, self._named = match, enabled, named
        self.first_wait = Text("ui.coach.thinking")
        """What is said until the coach has answered once."""
        self.waiting: Text | None = None
        """What the latest scene had to do without."""
        self._trouble: Text | None = None
        self._share_done: float | None = None
        self._hint_in: object = None
        self._charting = self._has_answered = False
        self._moments: tuple[Moment, ...] = ()
        """The last chart stays up while the next is worked out."""
        self._reviewed: int | None = None
        """The last node of the line whose review is open."""
        self._retry: Retry | None = None
        self._jobs = Jobs()

    @property
    def _position(self) -> object:
        return self.match.tree.here, self.match.due

    @property
    def retry(self) -> Retry | None:
        return self._retry if self._retry and self._retry.node == self.match.tree.here else None

    @property
    def hinting(self) -> bool:
        return self._hint_in == self._position

    # Events

    def click(self, key: str) -> None:
        match key.removeprefix(COACH):
            case _ if not self.enabled:
                pass
            case "hint":
                self._hint_in = None if self.hinting else self._position
            case "chances":
                self._charting, self._reviewed, self._retry = not self._is_charting, None, None
            case "review":
                self._reviewed = self.match.tree.line[-1] if self._reviewed is None else None
                self._retry = None
            case _:
                self._begin_retry(key)

    def _begin_retry(self, key: str) -> None:
        found = self._review()
        mistakes = listed(found) if found else []
        for mistake, then in zip(mistakes, [*mistakes[1:], None], strict=False):
            if key == key_of(mistake) and self._reviewed is not None:
                self.match.visit(self._reviewed)
                self.match.seek(mistake.ply)
                self._hint_in, self._retry = None, Retry(self.match, mistake, then)

    def takes(self, action: Any) -> bool:
        """Whether this is another try at a mistake, which is then dealt with. A good one shows the answer."""
        if not (retry := self.retry):
            return False
        retry.attempt(action)
        if (found := self._analysis(retry.mistake.state, Depth.THOROUGH)) and retry.is_solved(found):
            self._hint_in = self._position
        return True

    # Answers

    def hint(self) -> Analysis | None:
        """A first answer, and later a thorough one. None unless a hint is wanted, and ready."""
        state = self.retry.mistake.state if self.retry else self.match.state
        if not self.hinting or state.to_move is None:
            return None
        if self.retry:
            return self._analysis(state, Depth.THOROUGH)
        first = self._analysis(state, Depth.QUICK)
        if first is None or all(choice.exact for choice in first.choices):
            return first
        return self._analysis(state, Depth.THOROUGH, Text("ui.coach.refining")) or first

    def verdicts(self, state: Any, lang: str) -> dict[Any, str]:
        """For a class's vote. This is slow."""
        found = analysed(self.match.setting.game, state, Depth.THOROUGH)
        return {
            each.action: Text("ui.coach.verdict", chance=percent(each.chance, each.error, lang)).say(lang)
            for each in found.choices
        }

    def _analysis(self, state: Any, depth: Depth, waiting: Text | None = None) -> Analysis | None:
        work = partial(analysed, self.match.setting.game, state, depth)
        return self._answer((self.match.tree.here, state.seat, depth), work, waiting)

    def _review(self) -> Review | None:
        match, tree = self.match, self.match.tree
        if self._reviewed is None or not tree.holds(self._reviewed):
            return None
        line = [tree.nodes[node] for node in tree.path(self._reviewed)]
        work = partial(review, match.setting.game, match.names, line)
        return self._answer(("review", self._reviewed), work, Text("ui.coach.reviewing"))

    def _answer(self, key: Hashable, work: Callable[[], T], waiting: Text | None = None) -> T | None:
        """A job's result. While there is none, the coach's note says why."""
        try:
            found = self._jobs.result(key, work)
        except KqError as error:
            self._trouble = error.reason
            return None
        if found is not None:
            self._has_answered = True
            return found
        self._share_done = self._jobs.share_done(key)
        is_under_way = self._has_answered or self._share_done
        self.waiting = (waiting or Text("ui.coach.thinking")) if is_under_way else self.first_wait
        return None

    # Drawing

    def begin_scene(self) -> None:
        self.waiting = self._trouble = self._share_done = None
        self._hint_in, self._retry = self._hint_in if self.hinting else None, self.retry

    def around(self, panels: Panels[Any], turn: Html) -> Html:
        """The turn's panel, under the task of a retry and above what the coach is busy with. Call it last."""
        task = None
        if retry := self.retry:
            found = self._analysis(retry.mistake.state, Depth.THOROUGH)
            task = retry.panel(panels, found, self._named, self.hinting)
        news = self.waiting or self._trouble
        bar = tag("progress", value=self._share_done) if self._share_done else None
        return together(task, turn, news and tag("p.kq-note", news.say(panels.lang), bar, role="status"))

    def hint_button(self, panels: Panels[Any]) -> Html | None:
        hint = button(f"{COACH}hint", panels.say("ui.coach.hint"), pressed=self.hinting, data_hotkey="h")
        return hint if self.enabled and not self.retry else None

    def side(self, panels: Panels[Any], cards: Html) -> Html:
        """The players' cards, with the chart above them or the review in their place."""
        tree = self.match.tree
        if not self.enabled or not (panels.state.turn or self.retry):
            return cards
        is_won = bool(tree.state(-1).winners)
        if self._reviewed is not None and not tree.holds(self._reviewed):
            self._reviewed = self._retry = None
        if self._reviewed is not None and is_won:
            self._reviewed = tree.line[-1]
        is_open = self._reviewed is not None
        tabs = tag(
            "div.kq-line",
            button(
                f"{COACH}chances", panels.say("ui.coach.chances"), css=".kq-wide", pressed=self._is_charting
            ),
            (is_won or is_open)
            and button(f"{COACH}review", panels.say("ui.coach.review"), css=".kq-wide", pressed=is_open),
        )
        if found := self._review():
            retried = self.retry.mistake if self.retry else None
            return together(tabs, self.retry and cards, review_cards(panels, found, self._named, retried))
        return together(tabs, self._chart(panels) if self._is_charting else None, cards)

    @property
    def _is_charting(self) -> bool:
        """The review has a chart of its own."""
        return self._charting and self._reviewed is None

    def _chart(self, panels: Panels[Any]) -> Html | None:
        """It ends in the hint's figure, if there is one."""
        tree = self.match.tree
        work = partial(course, self.match.setting.game, tree.states())
        if moments := self._answer(("chart", tree.here), work):
            hint = self.hint()
            self._moments = (*moments[:-1], Moment.of(tree.ply, hint)) if hint else moments
        return chances_chart(panels, self._moments) if self._moments else None
