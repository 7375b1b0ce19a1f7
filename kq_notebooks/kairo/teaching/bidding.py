"""Two benches of the lesson on bidding: a duel against the computer, and the equilibrium under sliders.

The duel scores only your own payoff, because the lesson's equilibrium is about that. If the lead counted, the
highest bid would beat the dice.
"""

import random
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, cycle, islice
from pathlib import Path
from statistics import fmean
from typing import ClassVar, NamedTuple

import numpy as np

from ...drawing.plot import ORANGE, Plots, percent, two_plots, whole_pounds
from ...drawing.sketch import GREEN, INK, Sketch
from ...screens.bench import ALL, Bench, Shown
from ...screens.html import Html, button, tag, together
from ..analysis.auction import BestResponse, Equilibrium, best_response, equilibrium, pounds
from ..analysis.auction_solver import Array
from ..rules.cards import STARTING_CASH

CSS = Path(__file__).with_name("bidding.css").read_text(encoding="utf-8")
_RIVALS = ("stubborn", "watchful", "dice")
_MEMORY = 5
_ROUNDS_IN_VIEW = 10, 40
_GOAL = 2
"""Pounds a round: within reach against a habit, and a matter of luck against the dice."""
_EXAMPLE = (0.25, 0.25, 0.25, 0.7, 0.7, 0.7, 0.1, 0.1, 0.6, 0.6)
"""The bids, as parts of the prize, that the plots show until the first real one."""
_RECORDED_BIDS = 0, 1, 3, 6, 8, 11
_STAKES = (0.5, 0.75, 1, 1.5, 2)


class _Round(NamedTuple):
    yours: int
    theirs: int
    won: bool


@lru_cache(maxsize=1024)
def _response(bids: tuple[int, ...], prize: int) -> BestResponse:
    return best_response(bids, [prize, 0])


def _possible_bids(rival: str, prize: int, your_bids: Sequence[int]) -> Sequence[int]:
    """The computer's possible bids, all equally likely. It knows only your earlier bids."""
    if rival == "stubborn":
        return [prize // 2 - 1]
    if rival == "watchful" and your_bids:
        return [_response(tuple(your_bids[-_MEMORY:]), prize).bid]
    return range(prize)  # the equilibrium


def computers_bid(rival: str, prize: int, your_bids: Sequence[int], rng: random.Random) -> int:
    bids = _possible_bids(rival, prize, your_bids)
    return bids[0] if len(bids) == 1 else rng.choices(bids)[0]


def _expected_payoff(rival: str, prize: int, your_bids: Sequence[int]) -> float:
    """What your bids earn in a round on average, since ten lucky rounds would pass for a winning plan."""
    return fmean(
        _response(tuple(_possible_bids(rival, prize, your_bids[:n])), prize).payoffs[yours]
        for n, yours in enumerate(your_bids)
    )


def _next_round(rival: str, prize: int, earlier: list[_Round], yours: int, rng: random.Random) -> _Round:
    theirs = computers_bid(rival, prize, [each.yours for each in earlier], rng)
    won = rng.random() < 0.5 if yours == theirs else yours > theirs
    return _Round(yours, theirs, won)


def _played(rival: str, prize: int, bids: Iterable[int], seed: int | str) -> list[_Round]:
    rounds: list[_Round] = []
    rng = random.Random(seed)
    for bid in bids:
        rounds.append(_next_round(rival, prize, rounds, bid, rng))
    return rounds


def _example(prize: int) -> list[_Round]:
    """A duel of two people. One against the chosen computer would show its habit before anybody has bid."""
    return _played("dice", prize, (round(part * prize) for part in _EXAMPLE), 0)


@lru_cache(maxsize=512)
def _duel_picture(rounds: tuple[_Round, ...], prize: int, whose: str, is_narrow: bool, lang: str) -> Sketch:
    """Many states of a recorded page have the same rounds."""

    def say(key: str, **facts: object) -> str:
        return BiddingDuel.text(key, **facts).say(lang)

    totals = list(accumulate((prize * each.won - each.yours for each in rounds), initial=0))
    fewest, most = _ROUNDS_IN_VIEW
    latest = range(1, len(rounds) + 1)[-most:]
    span = range(latest.start, max(fewest, len(rounds)) + 1)
    goal, bidder = [_GOAL * n for n in span], say(f"duel.{whose}.bidder")

    plots = two_plots(is_narrow, lang)
    plot = plots.add(
        span, [prize + 1], say(f"duel.{whose}.bids", prize=prize), say("duel.round"), whole_pounds
    )
    plot.curve(latest, [rounds[n - 1].yours for n in latest], GREEN, bidder)
    plot.curve(latest, [rounds[n - 1].theirs for n in latest], ORANGE, say(f"duel.{whose}.rival"))
    title = say(f"duel.{whose}.total", total=whole_pounds(totals[-1]))
    plot = plots.add(span, [*goal, *totals], title, say("duel.round"), whole_pounds)
    plot.curve(latest, [totals[n] for n in latest], GREEN, bidder)
    plot.curve(span, goal, INK, say("duel.goal", goal=_GOAL))
    return plots.sketch


class BiddingDuel(Bench):
    message_prefix = "kairo.bidding"
    css = CSS
    recorded_controls: ClassVar = {"rival": ALL}
    remembered = ("_plan",)
    recorded_series = 8

    def __init__(self, seed: int | None, lang: str) -> None:
        super().__init__(lang, seed)
        self._rng = random.Random(self.seed)
        self._rival = self.choice("rival", "stubborn", [(self.text(f"rival.{r}"), r) for r in _RIVALS])
        self._prize = self.number("prize", 12, 4, 20)
        self._contests: dict[tuple[str, int], list[_Round]] = {}
        self._plan: tuple[int, ...] = ()
        """A page cannot hold every course of a duel. There you choose two bids, which then take turns."""

    @property
    def _rounds(self) -> list[_Round]:
        """Each setting keeps its own score, so that a slip of the slider loses nothing."""
        if len(self._plan) == 2:
            bids = islice(cycle(self._plan), _ROUNDS_IN_VIEW[0])
            return _played(self._rival.value, self._prize.value, bids, seed=f"{self.seed} {self.series}")
        return self._contests.setdefault((self._rival.value, self._prize.value), [])

    def recorded_clicks(self) -> list[str]:
        return [f"show:bid:{bid}" for bid in _RECORDED_BIDS]

    def chosen(self, key: str) -> None:
        if key == "show:again":
            self._rounds.clear()
            return
        yours = int(key.removeprefix("show:bid:"))
        if self.is_recorded:
            self._plan = (*self._plan, yours) if len(self._plan) == 1 else (yours,)
            self.series += len(self._plan) == 2
            return
        self._rounds.append(_next_round(self._rival.value, self._prize.value, self._rounds, yours, self._rng))

    def scene(self) -> Shown:
        prize, rounds = self._prize.value, self._rounds
        shown = tuple(rounds or _example(prize))
        picture = _duel_picture(shown, prize, "yours" if rounds else "example", self.is_narrow, self.lang)
        earned = whole_pounds(sum(prize * each.won - each.yours for each in rounds))
        summary = self.text("duel.summary", prize=prize, n=len(rounds), total=earned)
        outcome = None if self._plan else self._outcome()
        plan = self.is_recorded and self._plan_words(earned)
        return Shown(picture, together(self._buttons(), outcome, plan), summary)

    def _plan_words(self, earned: str) -> Html:
        words = self.say(f"duel.plan.{len(self._plan)}", bids=[f"£{bid}" for bid in self._plan], total=earned)
        if len(self._plan) < 2:
            return tag("p", words)
        mean = _expected_payoff(self._rival.value, self._prize.value, [each.yours for each in self._rounds])
        return together(tag("p", words), tag("p", self.say("duel.expected", mean=pounds(mean))))

    def _buttons(self) -> Html:
        bids = (button(f"show:bid:{bid}", f"£{bid}") for bid in range(self._prize.value + 2))
        again = button("show:again", self.say("duel.again"))
        return tag("div.kq-line.kq-bids", tag("b", self.say("duel.your_bid")), *bids, again)

    def _outcome(self) -> Html:
        if not self._rounds:
            return tag("p", self.say("duel.invitation", prize=self._prize.value, goal=_GOAL))
        yours, theirs, won = self._rounds[-1]
        outcome = "won" if won else "lost"
        verdict = self.say(f"duel.{outcome}_by_lot" if yours == theirs else f"duel.{outcome}")
        payoff = whole_pounds(self._prize.value * won - yours)
        words = self.say("duel.outcome", yours=yours, theirs=theirs, verdict=verdict, payoff=payoff)
        return tag("p" if won else "p.kq-refused", words, role="status")


def duel(seed: int | None = None, lang: str = "en") -> BiddingDuel:
    """Bid against the computer for one prize, round after round. Both pay. Can you earn £2 a round?

    Args:
        seed: With a seed, the computer's dice and the lots repeat.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget, with sliders for the prize and for how the computer bids.

    Raises:
        KqError: An argument cannot be used.

    >>> from kq_notebooks.kairo.lessons import duel
    >>> duel(seed=1)
    <Bidding for £12; rounds: 0; you have earned £0>
    """
    return BiddingDuel(seed, lang)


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
        plots = two_plots(self.is_narrow, self.lang)
        self._draw_chances(plots, result, bids, names)
        self._draw_payoffs(plots, result, bids, names)

        yours = tag("p.kq-yours", tag("b", names[0]), tag("span", self._sentence(result, 0)))
        theirs = tag("p.kq-theirs", tag("b", names[1]), tag("span", self._sentence(result, 1)))
        payoffs = list(map(pounds, result.payoffs))
        summary = self.text("mixing.summary", prizes=prizes, payoffs=payoffs)
        return Shown(
            plots.sketch, together(yours, theirs, tag("small", result.verdict.say(self.lang))), summary
        )

    def _draw_chances(self, plots: Plots, result: Equilibrium, bids: range, names: tuple[str, str]) -> None:
        chances = np.array([np.pad(each, (0, len(bids)))[: len(bids)] for each in result.strategies[:2]])
        plot = plots.add(
            bids,
            [1] if self._summed.value else [0.1, chances.max()],
            self.say("mixing.summed" if self._summed.value else "mixing.chances"),
            self.say("bid"),
            percent,
        )
        for own, colour, name, left in zip(chances, (GREEN, ORANGE), names, (-0.4, 0), strict=True):
            if self._summed.value:
                plot.curve(bids, own.cumsum(), colour, name)
            else:
                plot.bars(own, colour, name, left, 0.4)

    def _draw_payoffs(self, plots: Plots, result: Equilibrium, bids: range, names: tuple[str, str]) -> None:
        payoffs = [_payoffs(result, seat)[: len(bids)] for seat in (0, 1)]
        plot = plots.add(
            bids, np.concatenate(payoffs), self.say("mixing.payoffs"), self.say("bid"), whole_pounds
        )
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
