"""The equilibrium under sliders, beside the proof: no bid earns more than those that are made."""

from typing import ClassVar

import numpy as np

from ....drawing.plot import GREEN, ORANGE, Plot, percent, two_places, whole_pounds
from ....drawing.sketch import Box, Sketch
from ....screens.bench import ALL, Bench, Shown
from ....screens.html import tag, together
from ...analysis.auction import Equilibrium, best_response, equilibrium
from ...analysis.auction.model import Array
from ...analysis.auction.results import pounds
from ...rules.cards import STARTING_CASH
from . import CSS

_STAKES = (0.5, 0.75, 1, 1.5, 2)


class Mixing(Bench):
    message_prefix = "kairo.bidding"
    css = CSS
    examples: ClassVar = {
        "level": {},
        "poorer": {"your_cash": STARTING_CASH - 1},
        "short": {"your_cash": 5},
        "keener": {"stake": 2},
        "three": {"players": 3},
        "steps": {"players": 4, "gap_1": 4, "gap_2": 4, "gap_3": 4},
        "one_bad": {"players": 4, "gap_1": 0, "gap_3": 12},
    }
    recorded_controls: ClassVar = {"gap_1": (2, 8, 16, 20), "summed": ALL}

    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self._gaps = [
            self.number("gap_1", 12, 0, 100),
            self.number("gap_2", 0, 0, 30),
            self.number("gap_3", 0, 0, 30),
        ]
        self._players = self.number("players", 2, 2, 4)
        self._cash = [self.number(n, STARTING_CASH, 0, STARTING_CASH) for n in ("your_cash", "their_cash")]
        self._stake = self.choice("stake", 1, [(percent(stake, self.lang), stake) for stake in _STAKES])
        self._summed = self.switch("summed")

    def scene(self) -> Shown:
        rivals = self._players.value - 1
        for place, slider in enumerate(self._gaps):
            slider.enabled = place < rivals
        gaps = [slider.value for slider in self._gaps[:rivals]]
        prizes = [sum(gaps[place:]) for place in range(rivals + 1)]
        your_prizes = [self._stake.value * prize for prize in prizes]
        your_cash, their_cash = (slider.value for slider in self._cash)
        by_seat = [your_prizes, *[prizes] * rivals], [your_cash, *[their_cash] * rivals]
        result = self.worked_out(equilibrium, *by_seat)
        bids = range(max(15, 4 + max(np.flatnonzero(strategy)[-1] for strategy in result.strategies)))
        names = self.say("you"), self.say("rivals", n=rivals)
        layer, first, second = two_places(self.is_narrow)
        self._draw_chances(layer, first, result, bids, names)
        self._draw_payoffs(layer, second, result, bids, names)

        yours = tag("p.kq-yours", tag("b", names[0]), tag("span", self._sentence(result, 0)))
        theirs = tag("p.kq-theirs", tag("b", names[1]), tag("span", self._sentence(result, 1)))
        payoffs = list(map(pounds, result.payoffs))
        summary = self.text("mixing.summary", prizes=prizes, payoffs=payoffs)
        return Shown(layer, together(yours, theirs, tag("small", result.verdict.say(self.lang))), summary)

    def _draw_chances(
        self, layer: Sketch, box: Box, result: Equilibrium, bids: range, names: tuple[str, str]
    ) -> None:
        chances = np.array([np.pad(each, (0, len(bids)))[: len(bids)] for each in result.strategies[:2]])
        plot = Plot(layer, box, bids, [1] if self._summed.value else [0.1, chances.max()], percent, self.lang)
        plot.name(self.say("mixing.summed" if self._summed.value else "mixing.chances"), self.say("bid"))
        for own, colour, name, left in zip(chances, (GREEN, ORANGE), names, (-0.4, 0), strict=True):
            if self._summed.value:
                plot.curve(bids, own.cumsum(), colour, name)
            else:
                plot.bars(own, colour, name, left, 0.4)

    def _draw_payoffs(
        self, layer: Sketch, box: Box, result: Equilibrium, bids: range, names: tuple[str, str]
    ) -> None:
        payoffs = [_payoffs(result, seat)[: len(bids)] for seat in (0, 1)]
        plot = Plot(layer, box, bids, np.concatenate(payoffs), whole_pounds, self.lang)
        plot.name(self.say("mixing.payoffs"), self.say("bid"))
        for own, colour, name in zip(payoffs, (GREEN, ORANGE), names, strict=True):
            plot.curve(range(len(own)), own, colour, name)

    def _sentence(self, result: Equilibrium, seat: int) -> str:
        prizes = [self.text("sum", amount=p if p % 1 else int(p)) for p in result.prizes[seat]]
        bid, payoff = pounds(result.mean_bids[seat]), pounds(result.payoffs[seat])
        return self.say("mixing.sentence", prizes=prizes, bid=bid, payoff=payoff)


def _payoffs(result: Equilibrium, seat: int) -> Array:
    rivals = [other for other in range(len(result.cash)) if other != seat]
    mixtures = [dict(enumerate(result.strategies[rival])) for rival in rivals]
    return best_response(mixtures, result.prizes[seat], [result.cash[n] for n in (seat, *rivals)]).payoffs


def mixing(lang: str = "en") -> Mixing:
    """The auction's equilibrium, with sliders for the players, the prizes and the cash.

    Args:
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget that shows how often to make each bid, and that no other bid earns more.

    Raises:
        KqError: There is no such language.

    >>> from kq_notebooks.kairo.lessons import mixing
    >>> mixing()
    <The equilibrium for prizes 12, 0: payoffs £0.50, £0.50>
    """
    return Mixing(lang)
