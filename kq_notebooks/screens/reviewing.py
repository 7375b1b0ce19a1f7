"""The review's cards, and another try at a mistake before its answer is shown."""

from collections.abc import Callable
from typing import Any

from ..core.coach import Analysis, percent
from ..core.match import Match
from ..core.review import Mistake, Review
from ..core.text import Text
from .chances import MISTAKES_SHOWN, chances_chart
from .html import Html, button, tag, together
from .panels import Panels

COACH = "show:coach:"

Named = Callable[[Any, Any], str]
"""From an action and the state before it, its words."""


def listed(review: Review) -> list[Mistake]:
    """Each seat's costliest mistakes, in the order in which they were made."""
    costliest = (account.mistakes[:MISTAKES_SHOWN] for account in review)
    return [mistake for own in costliest for mistake in sorted(own, key=lambda each: each.ply)]


def key_of(mistake: Mistake) -> str:
    return f"{COACH}{mistake.ply}:{mistake.state.seat}"


def review_cards(panels: Panels[Any], review: Review, named: Named, current: Mistake | None) -> Html:
    """They keep the better moves to themselves."""
    cards = []
    for seat, account in enumerate(review):
        shares = account.start, account.end, account.lost, account.luck
        start, end, lost, luck = (round(100 * abs(share)) for share in shares)
        sentences = [
            panels.say("ui.coach.course", start=start, end=end),
            panels.say("ui.coach.lost" if account.mistakes else "ui.coach.faultless", n=lost),
            panels.say("ui.coach.lucky" if account.luck >= 0 else "ui.coach.unlucky", n=luck),
        ]
        excuse = tag("p", panels.say("ui.coach.stood_in", n=account.stood_in)) if account.stood_in else None
        rows = (
            _row(panels, each, named, each is current) for each in listed(review) if each.state.seat == seat
        )
        summary = tag("p", " ".join(sentences))
        cards.append(tag("div.kq-card.kq-review", panels.banner(seat), summary, excuse, *rows))
    invitation = tag("small", panels.say("ui.coach.invitation")) if listed(review) else None
    return together(chances_chart(panels, review.moments, review.accounts), invitation, *cards)


def _row(panels: Panels[Any], mistake: Mistake, named: Named, is_current: bool) -> Html:
    when = tag("b", "▼\N{NO-BREAK SPACE}", panels.say("ui.turn", n=mistake.state.turn))
    words = tag("span", when, ": ", named(mistake.played, mistake.state))
    cost = tag("small", "−", percent(mistake.cost, mistake.error, panels.lang))
    return button(key_of(mistake), words, cost, pressed=is_current)


class Retry:
    """One mistake, for as long as the table stays in its position."""

    def __init__(self, match: Match, mistake: Mistake, then: Mistake | None) -> None:
        """The match must stand before the mistake, on the line that was reviewed."""
        self.mistake, self.node, self._then = mistake, match.tree.here, then
        self._match, self._end = match, match.tree.line[-1]
        self._played = match.tree.step(mistake.ply).action
        self._tried: Any = None

    def attempt(self, given: Any) -> None:
        """It becomes a variation, and the table comes back. The rivals' sealed decisions stay."""
        match, state = self._match, self.mistake.state
        self._tried = action = state.parse(given)
        if state.is_secret(action):
            everybody = list(state.separated(self._played))
            everybody[state.seat] = action
            action = state.combined(everybody)
        match.play(action)
        if match.tree.holds(self._end):
            match.visit(self._end)
        match.visit(self.node)

    def is_solved(self, found: Analysis) -> bool:
        choice = found.choice(self._tried)
        return choice is not None and not found.cost(choice)

    def panel(self, panels: Panels[Any], found: Analysis | None, named: Named, is_answered: bool) -> Html:
        mistake, say = self.mistake, panels.say
        played = named(mistake.played, mistake.state)
        task = say("ui.coach.played", name=panels.names[mistake.state.seat], played=played)
        if is_answered and not (found and self.is_solved(found)):
            task += " " + say("ui.coach.better", best=named(mistake.best, mistake.state))
        elif self._tried is None:
            task += " " + say("ui.coach.find")
        tried = None
        if found and self._tried is not None:
            verdict = self._verdict(found, panels.lang).say(panels.lang)
            again = None if is_answered else " " + say("ui.coach.again")
            tried = tag("p", tag("b", named(self._tried, mistake.state), ": "), verdict, again)
        answer = not is_answered and button(f"{COACH}hint", say("ui.coach.answer"), data_hotkey="h")
        onwards = self._then and button(key_of(self._then), say("ui.coach.next"))
        buttons = tag("div.kq-buttons", answer, onwards)
        return tag("div.kq-note.kq-retry", tag("p", task), tried, buttons, role="status")

    def _verdict(self, found: Analysis, lang: str) -> Text:
        choice = found.choice(self._tried)
        if choice is None:
            return Text("ui.coach.unrated")
        if choice.action == self.mistake.played:
            return Text("ui.coach.same")
        chance, cost = percent(choice.chance, choice.error, lang), found.cost(choice)
        if not cost:
            return Text("ui.coach.solved", chance=chance)
        return Text("ui.coach.warmer" if cost < self.mistake.cost else "ui.coach.colder", chance=chance)
