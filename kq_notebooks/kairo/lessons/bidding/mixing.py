"""The equilibrium under sliders, beside the proof: no bid earns more than those that are made."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from ....core.text import Text
from ....drawing.sketch import Sketch
from ....screens.bench import Bench, Shown
from ....screens.html import tag, together
from ...analysis.auction import Equilibrium, best_response, equilibrium
from ...analysis.auction.model import Array
from ...analysis.auction.results import pounds
from ...rules.cards import STARTING_CASH
from .plot import GREEN, HEIGHT, LEFT, ORANGE, RIGHT, WIDTH, Plot, percent, whole_pounds

_STAKES = (0.5, 0.75, 1, 1.5, 2)


class Mixing(Bench):
    _FOLDER = "kairo.bidding"
    _EXAMPLES: ClassVar[Mapping[str, Mapping[str, object]]] = {
        "level": {},
        "poorer": {"your_cash": STARTING_CASH - 1},
        "short": {"your_cash": 5},
        "keener": {"stake": 2},
        "three": {"players": 3},
        "steps": {"players": 4, "gap_1": 4, "gap_2": 4, "gap_3": 4},
        "one_bad": {"players": 4, "gap_1": 0, "gap_3": 12},
    }

    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self._gaps = [self._number(f"gap_{n}", 12 * (n == 1), 0, 100 if n == 1 else 30) for n in (1, 2, 3)]
        self._players = self._number("players", 2, 2, 4)
        self._cash = [self._number(n, STARTING_CASH, 0, STARTING_CASH) for n in ("your_cash", "their_cash")]
        self._stake = self._choice("stake", 1, [(percent(stake), stake) for stake in _STAKES])
        self._summed = self._switch("summed")
        self._open()

    def _scene(self) -> Shown:
        rivals, layer = self._players.value - 1, Sketch(WIDTH, HEIGHT)
        for place, slider in enumerate(self._gaps):
            slider.disabled = place >= rivals
        prizes = np.cumsum([0, *(slider.value for slider in reversed(self._gaps[:rivals]))])[::-1]
        your_cash, their_cash = (slider.value for slider in self._cash)
        result = equilibrium(
            [self._stake.value * prizes, *[prizes] * rivals], [your_cash, *[their_cash] * rivals]
        )
        bids = range(max(15, 4 + max(np.flatnonzero(strategy)[-1] for strategy in result.strategies)))
        names = self._say("you"), self._say("rivals", n=rivals)
        self._draw_chances(layer, result, bids, names)
        self._draw_payoffs(layer, result, bids, names)

        sentences = [
            tag(
                "p",
                tag("b", name),
                tag("span", self._sentence(result, seat)),
                style=f"border-color: {colour}",
            )
            for seat, (name, colour) in enumerate(zip(names, (GREEN, ORANGE), strict=True))
        ]
        payoffs = list(map(pounds, result.payoffs))
        summary = Text("kairo.bidding.mixing.summary", prizes=prizes.tolist(), payoffs=payoffs)
        return Shown(layer, together(*sentences, tag("small", self._desk.say(result.verdict))), summary)

    def _draw_chances(self, layer: Sketch, result: Equilibrium, bids: range, names: tuple[str, str]) -> None:
        chances = np.array([np.pad(each, (0, len(bids)))[: len(bids)] for each in result.strategies[:2]])
        plot = Plot(layer, LEFT, bids, [1] if self._summed.value else [0.1, chances.max()], percent)
        plot.name(self._say("mixing.summed" if self._summed.value else "mixing.chances"), self._say("bid"))
        for own, colour, name, left in zip(chances, (GREEN, ORANGE), names, (-0.4, 0), strict=True):
            if self._summed.value:
                plot.curve(bids, own.cumsum(), colour, name)
            else:
                plot.bars(own, colour, name, left, 0.4)

    def _draw_payoffs(self, layer: Sketch, result: Equilibrium, bids: range, names: tuple[str, str]) -> None:
        payoffs = [_payoffs(result, seat)[: len(bids)] for seat in (0, 1)]
        plot = Plot(layer, RIGHT, bids, np.concatenate(payoffs), whole_pounds)
        plot.name(self._say("mixing.payoffs"), self._say("bid"))
        for own, colour, name in zip(payoffs, (GREEN, ORANGE), names, strict=True):
            plot.curve(range(len(own)), own, colour, name)

    def _sentence(self, result: Equilibrium, seat: int) -> str:
        prizes = [Text("kairo.bidding.sum", amount=p if p % 1 else int(p)) for p in result.prizes[seat]]
        bid, payoff = pounds(result.mean_bids[seat]), pounds(result.payoffs[seat])
        return self._say("mixing.sentence", prizes=prizes, bid=bid, payoff=payoff)


def _payoffs(result: Equilibrium, seat: int) -> Array:
    rivals = [other for other in range(len(result.cash)) if other != seat]
    mixtures = [dict(enumerate(result.strategies[rival])) for rival in rivals]
    return best_response(mixtures, result.prizes[seat], [result.cash[n] for n in (seat, *rivals)]).payoffs


def mixing(lang: str = "en") -> Mixing:
    """The equilibrium, with sliders for the players, the prizes and the cash."""
    return Mixing(lang)
