"""The coach of Heaven & Ale at the table, which counts in points."""

from functools import lru_cache, partial
from typing import Any

from ...core.coach import Advice
from ...core.text import Text
from ...screens import coaching
from ...screens.html import Html
from ..analysis import coach
from ..rules.position import Phase
from .panels import Panels

_prospects = lru_cache(maxsize=1000)(coach.prospects)


class Coaching(coaching.Coaching):
    tabs = ("forecast",)

    def advice(self) -> list[Advice]:
        state = self.match.state
        if not self.hinting or state.to_move is None:
            return []
        found = self._jobs.result((state, state.seat), partial(coach.advise, state))
        if not found:
            self.waiting = Text("ale.table.coach.thinking")
        return found or []

    def _chart(self, panels: Panels) -> Html:
        history: list[Any] = self.match.tree.states()
        states = [state for state in history if state.phase in (Phase.MOVE, Phase.OVER)]
        heading = panels.say("ale.table.coach.forecast_heading")
        return coaching.chances_chart(panels, heading, states, _prospects, percent=False)
