"""The coach of Kreuz und Quer at the table, which counts in rounds: the turns of one player."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from ...core.coach import Advice, Review
from ...core.text import Text, decimal
from ...screens import coaching
from ...screens.html import Html, tag, together
from ..analysis import coach
from ..rules.movement import Move
from ..rules.state import Phase, State
from .panels import Panels

_WORTH_MENTIONING = 0.005
_win_chances = lru_cache(maxsize=1000)(coach.win_chances)


class Coaching(coaching.Coaching):
    _latest_chart: Html | None = None

    def _studied(self, seats: Sequence[int], spread: bool = False) -> bool:
        state = self.match.state
        for done, seat in enumerate(seats):
            waiting = Text("kreuz.coach.studying", n=done + 1, of=len(seats))
            if not self._answer(
                (state.players[seat].duty, spread), partial(_study, state, seat, spread), waiting
            ):
                return False
        return True

    def advice(self) -> list[Advice]:
        state: State = self.match.state
        if not (self.hinting and state.phase is Phase.MOVE):
            return []
        waiting = Text("kreuz.coach.studying", n=1, of=1)
        return self._answer(("advice", self.match.tree.here), partial(coach.advise, state), waiting) or []

    def _chart(self, panels: Panels) -> Html | None:
        """The last one stays up while the next is worked out."""
        if not self._studied(range(len(panels.names)), spread=True):
            return None
        history: list[Any] = self.match.tree.states()
        states = [state for state in history if state.phase in (Phase.ROLL, Phase.OVER)]
        heading = panels.say("kreuz.coach.chances_heading")
        draw = partial(coaching.chances_chart, panels, heading, states, _win_chances)
        chart = self._answer(("chart", self.match.tree.here), draw, Text("kreuz.coach.charting"))
        self._latest_chart = chart or self._latest_chart
        return self._latest_chart

    def _reviews(self, panels: Panels) -> Html | None:
        if not self._studied(range(len(panels.names))):
            return None
        steps = [self.match.tree.step(ply) for ply in range(self.match.tree.end)]
        found = enumerate(self._reviewed(coach.review))
        return together(
            *(_review(panels, seat, each, coach.turns_played(steps, seat)) for seat, each in found)
        )


def _study(state: State, seat: int, spread: bool) -> bool:
    plan = coach.plan_for(state, seat)
    if spread:
        plan.variance(plan.trains)
    return True


def _cost_in_words(cost: float, exact: bool, lang: str) -> str:
    return Text("kreuz.coach.cost", about="" if exact else "≈ ", turns=cost).say(lang)


def verdict(advice: Advice, best: Advice, lang: str) -> str:
    if advice is best:
        return Text("ui.coach.best").say(lang)
    return _cost_in_words(advice.value - best.value, advice.exact and best.exact, lang)


def hints(panels: Panels, advice: Sequence[Advice], only: Sequence[Move]) -> Html:
    """Every legal action, or ``only`` some, best first, with the turns that it costs against the best."""
    best, rows = advice[0], list[Html]()
    for each in (each for each in advice if each.action in only or not only):
        aside = verdict(each, best, panels.lang)
        rows.append(panels.choice(each.action, aside, not rows, icon=True))
    heading = panels.say("kreuz.coach.heading", about="" if best.exact else "≈ ", turns=best.value)
    return together(tag("small", heading), tag("div.kq-list", *rows))


def _review(panels: Panels, seat: int, review: Review, turns_played: int) -> Html:
    def tenths(turns: float) -> str:
        return decimal(turns, panels.lang, 1)

    to_go = -review.end - turns_played
    luck = "kreuz.coach.lucky" if review.luck >= 0 else "kreuz.coach.unlucky"
    summary = panels.say(
        "kreuz.coach.unfinished" if to_go else "kreuz.coach.finished",
        expected=tenths(-review.start),
        played=turns_played,
        to_go=tenths(to_go),
        lost=tenths(review.lost),
        luck=Text(luck, turns=tenths(abs(review.luck))),
    )
    mistakes = (
        (ply, state.turn, panels.named(played), panels.named(best), _cost_in_words(cost, exact, panels.lang))
        for ply, state, played, best, cost, exact in review.mistakes[: coaching.MISTAKES_SHOWN]
        if cost >= _WORTH_MENTIONING
    )
    return coaching.review_card(panels, seat, review, summary, mistakes)
