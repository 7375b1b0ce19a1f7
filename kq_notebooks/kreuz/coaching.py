"""The coach at the table: hints, the chart of chances, and the review."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np

from ..core.errors import KqError
from ..core.match import Match
from ..core.text import Text, decimal
from ..ui.background import Background
from ..ui.html import Html, button, tag, together
from ..ui.paints import PAINT
from ..ui.sketch import INK, PAPER, Box, Sketch, line, merged, rounded
from . import coach
from .actions import Action
from .bots import strong
from .movement import Move
from .panels import Panels
from .state import Phase, State

_MISTAKES_SHOWN = 3
_MOST_POINTS = 300
_WORTH_MENTIONING = 0.005


class Coaching:
    """What the coach has been asked for at one table, and its answers as they become ready."""

    def __init__(self, match: Match, enabled: bool) -> None:
        self.match, self.enabled = match, enabled
        self.waiting: Text | None = None
        """What the latest scene had to do without."""
        self.trouble: Text | None = None
        self._hint_in: State | None = None
        self._charting = self._reviewing = False
        self._jobs = Background()

    def click(self, key: str) -> None:
        if key == "hint":
            self._hint_in = None if self._hint_in is self.match.state else self.match.state
        elif key == "chances":
            self._charting = not self._charting
        elif key == "review":
            self._reviewing = not self._reviewing
        else:
            self.match.seek(int(key))
            self._hint_in = self.match.state

    def begin_scene(self) -> None:
        """The strong bot's plan is made here too, so that its first move does not hold up the table."""
        state, self.waiting, self.trouble = self.match.state, None, None
        if state.turn and not state.is_over and self.match._players[state.seat].bot is strong:
            self._studied([state.seat])

    def _studied(self, seats: Sequence[int], spread: bool = False) -> bool:
        state = self.match.state
        for done, seat in enumerate(seats):
            duty = state.players[seat].duty
            try:
                if not self._jobs.result((duty, spread), partial(_study, state, seat, spread)):
                    self.waiting = Text("kreuz.coach.studying", n=done + 1, of=len(seats))
                    return False
            except KqError as error:
                self.trouble = error.reason
                return False
        return True

    def hint_button(self, panels: Panels) -> Html | None:
        asked = self._hint_in is panels.state
        hint = button("show:coach:hint", panels.say("ui.coach.hint"), pressed=asked, data_hotkey="h")
        return hint if self.enabled else None

    def advice(self) -> list[coach.Advice]:
        state: State = self.match.state
        asked = self._hint_in is state and state.phase is Phase.MOVE
        return coach.advise(state) if asked and self._studied([state.seat]) else []

    def side(self, panels: Panels, cards: Html) -> Html:
        """The duty cards, with the chart above them or the review in their place."""
        if not self.enabled or not panels.state.turn:
            return cards
        seats, end = range(len(panels.names)), self.match._states[-1]
        self._reviewing &= bool(end.winners)
        tabs = [
            button(f"show:coach:{name}", panels.say(f"kreuz.coach.{name}"), css=".kq-wide", pressed=on)
            for name, on in [("chances", self._charting), ("review", self._reviewing)][
                : 1 + bool(end.winners)
            ]
        ]
        chart = chances(panels, self.match) if self._charting and self._studied(seats, spread=True) else None
        if self._reviewing and self._studied(seats):
            steps = [self.match._step_at(ply) for ply in range(len(self.match._actions))]
            found = self._jobs.result(
                tuple(self.match._actions), lambda: [coach.review(steps, s) for s in seats]
            )
            if found:
                cards = together(*(_review(panels, seat, review) for seat, review in enumerate(found)))
            else:
                self.waiting = Text("ui.coach.reviewing")
        return together(tag("div.kq-line", *tabs), chart, cards)


def _study(state: State, seat: int, spread: bool) -> bool:
    plan = coach.plan_for(state, seat)
    if spread:
        plan._variance(plan.trains)
    return True


def cost_in_words(cost: float, exact: bool, lang: str) -> str:
    return f"{'' if exact else '≈ '}+{decimal(cost, lang)}"


def hints(panels: Panels, advice: Sequence[coach.Advice]) -> Html:
    """Every legal action, best first, with the turns that it costs against the best."""
    best, rows = advice[0], []
    for each in advice:
        cost = cost_in_words(each.turns - best.turns, each.exact and best.exact, panels.lang)
        rows.append(
            panels.choice(
                each.action, panels.say("ui.coach.best") if each is best else cost, each is best, icon=True
            )
        )
    heading = panels.say("kreuz.coach.heading", about="" if best.exact else "≈ ", turns=best.turns)
    return together(tag("small", heading), tag("div.kq-list", *rows))


_win_chances = lru_cache(maxsize=1000)(coach.win_chances)


def chances(panels: Panels, match: Match) -> Html:
    """Each player's chance of winning, turn by turn up to the position shown."""
    history: list[Any] = match._states[: match.ply + 1]
    states = [state for state in history if state.phase in (Phase.ROLL, Phase.OVER)]
    states = [*states[: -1 : 1 + len(states) // _MOST_POINTS], *states[-1:]]
    if not states:
        return Html()
    shares = np.array([_win_chances(state) for state in states])
    turns = np.array([state.turn + state.is_over for state in states])
    sketch, plot = Sketch(210, 112), Box(30, 16, 204, 105)
    sketch.add(rounded(Box(0, 0, sketch.width, sketch.height), 5), PAPER)
    last = max(turns[-1], 10)
    xs = np.interp(turns, (1, last), (plot.left, plot.right))
    levels = np.linspace(plot.bottom, plot.top, 3)
    sketch.add(merged(line([(plot.left, y), (plot.right, y)]) for y in levels), None, "#d5cfbc", 0.8)
    for y, label in zip(levels, ("0%", "50%", "100%"), strict=True):
        sketch.text(label, (plot.left - 3, y), 9.5, align=1)
    sketch.text(panels.say("ui.turn", n=1), (plot.left, 7), 9.5, align=0)
    sketch.text(str(last), (plot.right, 7), 9.5, align=1)
    for share, colour in zip(shares.T, panels.state.setup.colours, strict=True):
        curve = line(
            np.column_stack([xs, plot.bottom + share * (plot.top - plot.bottom)]).repeat(1 + (len(xs) < 2), 0)
        )
        sketch.add(curve, None, INK, 2.8)
        sketch.add(curve, None, PAINT[colour], 1.8)
    now = (
        tag(
            "span.kq-banner", f"{seat + 1}: {share:.0%}", style=panels.painted(seat), title=panels.names[seat]
        )
        for seat, share in enumerate(shares[-1])
    )
    heading = tag("small", panels.say("kreuz.coach.chances_heading"))
    return tag("div.kq-chances", heading, Html(sketch.svg()), tag("div", *now))


def _review(panels: Panels, seat: int, review: coach.Review) -> Html:
    def tenths(turns: float) -> str:
        return decimal(turns, panels.lang, 1)

    luck = Text(
        "kreuz.coach.lucky" if review.luck >= 0 else "kreuz.coach.unlucky", turns=tenths(abs(review.luck))
    )
    facts = {
        "expected": tenths(review.expected),
        "played": review.played,
        "lost": tenths(review.lost),
        "luck": luck,
    }
    summary = panels.say(
        "kreuz.coach.unfinished" if review.to_go else "kreuz.coach.finished",
        to_go=tenths(review.to_go),
        **facts,
    )
    rows = [
        button(
            f"show:coach:{mistake.ply}",
            tag(
                "span",
                tag("b", panels.say("ui.turn", n=mistake.turn)),
                ": ",
                _instead(panels, mistake.played, mistake.best),
            ),
            tag("small", cost_in_words(mistake.cost, mistake.exact, panels.lang)),
        )
        for mistake in review.mistakes[:_MISTAKES_SHOWN]
        if mistake.cost >= _WORTH_MENTIONING
    ]
    return tag("div.kq-card.kq-review", panels.banner(seat), tag("p", summary), *rows)


def _instead(panels: Panels, played: Action, best: Action) -> str:
    def named(action: Action) -> str:
        if isinstance(action, Move):
            train = panels.say(f"kreuz.short.{action.train.kind}")
            return f"{train} ×{action.multiplier} {panels.where(action)}"
        return panels.say(f"kreuz.coach.{action}")

    return panels.say("ui.coach.instead", played=named(played), best=named(best))
