"""The same auction again and again, against three kinds of computer."""

import random
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ....core.checks import whole_number
from ....core.text import Text
from ....drawing.sketch import Sketch
from ....screens.bench import Bench, Shown
from ....screens.html import Html, button, tag, together
from ...analysis.auction import best_response, equilibrium
from .plot import GREEN, HEIGHT, LEFT, ORANGE, RIGHT, WIDTH, Plot, whole_pounds

_RIVALS = ("stubborn", "watchful", "dice")
_MEMORY = 5
_ROUNDS_IN_VIEW = 12, 40


class _Round(NamedTuple):
    yours: int
    theirs: int
    won: bool


def computers_bid(rival: str, prize: int, your_bids: Sequence[int], rng: random.Random) -> int:
    """It knows your earlier bids, and never the present one."""
    if rival == "stubborn":
        return prize // 2 - 1
    if rival == "watchful" and your_bids:
        return best_response(your_bids[-_MEMORY:], [prize, 0]).bid
    strategy = equilibrium([prize, 0]).strategies[1]
    return rng.choices(range(len(strategy)), strategy.round(4).tolist())[0]


class Duel(Bench):
    _FOLDER = "kairo.bidding"

    def __init__(self, seed: int | None, lang: str) -> None:
        self._rng = random.Random(None if seed is None else whole_number(seed, "seed", 0, 2**63))
        super().__init__(lang)
        self._rival = self._choice("rival", "watchful", [(self._say(f"rival.{r}"), r) for r in _RIVALS])
        self._prize = self._number("prize", 12, 4, 20)
        self._contests: dict[tuple[str, int], list[_Round]] = {}
        self._open()

    @property
    def _rounds(self) -> list[_Round]:
        """Each setting keeps its own score, so that a slip of the slider loses nothing."""
        return self._contests.setdefault((self._rival.value, self._prize.value), [])

    def _clicked(self, key: str) -> None:
        if key == "show:again":
            self._rounds.clear()
            return
        theirs = computers_bid(
            self._rival.value, self._prize.value, [r.yours for r in self._rounds], self._rng
        )
        yours = int(key.removeprefix("show:bid:"))
        self._rounds.append(
            _Round(yours, theirs, yours > theirs or (yours == theirs and self._rng.random() < 0.5))
        )

    def _scene(self) -> Shown:
        prize, rounds, layer = self._prize.value, self._rounds, Sketch(WIDTH, HEIGHT)
        yours = list(accumulate((prize * each.won - each.yours for each in rounds), initial=0))
        theirs = list(accumulate((prize * (not each.won) - each.theirs for each in rounds), initial=0))
        fewest, most = _ROUNDS_IN_VIEW
        latest = range(1, len(rounds) + 1)[-most:]
        span = range(latest.start, max(fewest, len(rounds)) + 1)

        bids = Plot(layer, LEFT, span, [prize + 1], whole_pounds)
        bids.name(self._say("duel.bids", prize=prize), self._say("duel.round"))
        bids.curve(latest, [rounds[n - 1].yours for n in latest], GREEN, self._say("you"))
        bids.curve(latest, [rounds[n - 1].theirs for n in latest], ORANGE, self._say("computer"))
        totals = Plot(layer, RIGHT, span, [-prize, prize, *yours, *theirs], whole_pounds)
        score = {"yours": whole_pounds(yours[-1]), "theirs": whole_pounds(theirs[-1])}
        totals.name(self._say("duel.totals", **score), self._say("duel.round"))
        totals.curve(latest, [yours[n] for n in latest], GREEN, self._say("you"))
        totals.curve(latest, [theirs[n] for n in latest], ORANGE, self._say("computer"))

        summary = Text("kairo.bidding.duel.summary", prize=prize, n=len(rounds), **score)
        return Shown(layer, together(self._buttons(), self._outcome()), summary)

    def _buttons(self) -> Html:
        bids = (button(f"show:bid:{bid}", f"£{bid}") for bid in range(self._prize.value + 2))
        again = button("show:again", self._say("duel.again"))
        return tag("div.kq-line", tag("b", self._say("duel.your_bid")), *bids, again, style="flex-wrap: wrap")

    def _outcome(self) -> Html:
        if not self._rounds:
            return tag("p", self._say("duel.invitation", prize=self._prize.value))
        yours, theirs, won = self._rounds[-1]
        verdict = self._say(f"duel.{'won' if won else 'lost'}{'_by_lot' * (yours == theirs)}")
        payoff = whole_pounds(self._prize.value * won - yours)
        words = self._say("duel.outcome", yours=yours, theirs=theirs, verdict=verdict, payoff=payoff)
        return tag("p" if won else "p.kq-refused", words, role="status")


def duel(seed: int | None = None, lang: str = "en") -> Duel:
    """Bid against the computer, round after round. With a ``seed`` its dice repeat."""
    return Duel(seed, lang)
