"""The coach of Heaven & Ale at the table, which counts in points."""

from functools import lru_cache, partial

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
    _last_chart: Html | None = None
    """It stays up while the next is worked out."""

    def advice(self) -> list[Advice]:
        state = self.match.state
        if not self.hinting or state.to_move is None:
            return []
        found = self._jobs.result((state, state.seat), partial(coach.advise, state))
        if not found:
            self.waiting = Text("ale.table.coach.thinking")
        return found or []

    def _chart(self, panels: Panels) -> Html | None:
        tree = self.match.tree
        states = [state for state in tree.states() if state.phase in (Phase.MOVE, Phase.OVER)]
        found = self._jobs.result(tree.here, lambda: {state: _prospects(state) for state in states})
        if found is None:
            self.waiting = Text("ale.table.coach.thinking")
        else:
            heading = panels.say("ale.table.coach.forecast_heading")
            self._last_chart = coaching.chances_chart(
                panels, heading, states, found.__getitem__, percent=False
            )
        return self._last_chart
