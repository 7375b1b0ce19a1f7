"""The coach of Heaven & Ale at the table, which counts in points."""

from functools import lru_cache, partial

from ...core.coach import Advice
from ...core.text import Text
from ...screens import coaching
from ...screens.html import Html
from ..analysis import coach
from ..rules.position import Phase
from .panels import Panels

_THINKING = Text("ale.table.coach.thinking")
_prospects = lru_cache(maxsize=1000)(coach.prospects)


class Coaching(coaching.Coaching):
    tabs = ("forecast",)
    _last_chart: Html | None = None
    """It stays up while the next is worked out."""

    def advice(self) -> list[Advice]:
        state = self.match.state
        if not self.hinting or state.to_move is None:
            return []
        return self._answer((state, state.seat), partial(coach.advise, state), _THINKING) or []

    def _chart(self, panels: Panels) -> Html | None:
        tree = self.match.tree
        states = [state for state in tree.states() if state.phase in (Phase.MOVE, Phase.OVER)]
        found = self._answer(tree.here, lambda: {each: _prospects(each) for each in states}, _THINKING)
        if found is not None:
            heading = panels.say("ale.table.coach.forecast_heading")
            self._last_chart = coaching.chances_chart(
                panels, heading, states, found.__getitem__, percent=False
            )
        return self._last_chart
