"""Everybody's bids against each other, and against the theory."""

from collections.abc import Sequence
from math import comb

import ipywidgets as widgets
import numpy as np

from ....core.checks import instance, whole_number
from ....core.text import Text
from ....drawing.sketch import Sketch
from ....screens.bench import Bench, Shown
from ....screens.html import Html, tag, together
from ....screens.surfaces import Panel
from ...analysis.auction import Equilibrium, best_response, equilibrium
from ...analysis.auction.results import pounds
from ...rules.cards import STARTING_CASH
from .pasted import Entry, read_bids
from .plot import GREEN, HEIGHT, LEFT, ORANGE, RIGHT, WIDTH, Plot, percent, whole_pounds

_MOST_NAMED = 4


def chances_to_be_first(bids: Sequence[int], players: int) -> dict[int, float]:
    """For each of these bids, over all the ways to fill the table with other members of the class."""
    chances = {}
    for bid in set(bids):
        lower, level = sum(other < bid for other in bids), bids.count(bid) - 1
        wins = sum(
            comb(level, tied) * comb(lower, players - 1 - tied) / (tied + 1) for tied in range(players)
        )
        chances[bid] = wins / comb(len(bids) - 1, players - 1)
    return chances


class Experiment(Bench):
    _FOLDER = "kairo.bidding"

    def __init__(self, bids: str, prize: int, players: int, lang: str) -> None:
        instance(bids, str, "bids")
        prize, players = (
            whole_number(prize, "prize", 1, STARTING_CASH),
            whole_number(players, "players", 2, 4),
        )
        super().__init__(lang)
        self._prize = self._number("prize", prize, 1, STARTING_CASH)
        self._players = self._number("players", players, 2, 4)
        self._pasted = widgets.Textarea(bids, placeholder=self._say("experiment.paste"), rows=4)
        self._pasted.layout.width, self._pasted.layout.margin = "100%", "0"
        self._desk.watch(self._pasted, self._draw)
        self._ranking, self._skipped = Panel(), Panel()
        self._skipped.layout.max_height, self._skipped.layout.overflow = "8em", "auto"
        self._open()
        self._words.remove_class("kq-verdicts")
        self.children = [self._pasted, self._skipped, *self.children, self._ranking]

    def _scene(self) -> Shown:
        entries, skipped = read_bids(self._pasted.value)
        self._skipped.show(together(*(tag("p.kq-note", self._desk.say(why)) for why in skipped)))
        prize, players, bids = self._prize.value, self._players.value, [entry.bid for entry in entries]
        theory, layer = equilibrium([prize] + [0] * (players - 1)), Sketch(WIDTH, HEIGHT)
        self._draw_plots(layer, bids, theory)
        summary = Text("kairo.bidding.experiment.summary", n=len(bids), skipped=len(skipped), prize=prize)
        if len(bids) < players:
            self._ranking.show("")
            return Shown(
                layer, tag("p", self._say("experiment.too_few", players=players, n=len(bids))), summary
            )

        firsts = chances_to_be_first(bids, players)
        payoffs = {bid: round(prize * chance - bid, 9) for bid, chance in firsts.items()}
        named = [
            Entry(name or self._say("experiment.number", n=n), bid)
            for n, (name, bid) in enumerate(entries, 1)
        ]
        self._ranking.show(self._table(named, firsts, payoffs))
        return Shown(layer, self._findings(named, payoffs, theory, len(skipped)), summary)

    def _draw_plots(self, layer: Sketch, bids: list[int], theory: Equilibrium) -> None:
        span = range(min(max([self._prize.value, *bids]) + 2, STARTING_CASH) + 1)
        shares = np.bincount(np.array(bids, int), minlength=len(span)) / max(1, len(bids))
        expected = theory.strategies[0][: len(span)]
        plot = Plot(layer, LEFT, span, [0.1, *shares, *expected], percent)
        plot.name(self._say("experiment.shares"), self._say("bid"))
        plot.bars(shares, GREEN, self._say("experiment.class"))
        plot.curve(span, expected, ORANGE, self._say("experiment.theory"))

        span = span[: self._prize.value + 3]
        in_theory = best_response(dict(enumerate(expected)), theory.prizes[0]).payoffs[: len(span)]
        response = best_response(bids, theory.prizes[0]) if bids else None
        in_class = response.payoffs[: len(span)] if response else in_theory
        plot = Plot(layer, RIGHT, span, [*in_theory, *in_class], whole_pounds)
        plot.name(self._say("experiment.payoffs"), self._say("bid"))
        plot.curve(span, in_theory, ORANGE, self._say("experiment.theory"))
        if response:
            plot.curve(span, in_class, GREEN, self._say("experiment.class"))
            plot.rings(response.bid, response.payoff, self._say("experiment.response", bid=response.bid))

    def _findings(
        self, entries: list[Entry], payoffs: dict[int, float], theory: Equilibrium, skipped: int
    ) -> Html:
        bids, best = [entry.bid for entry in entries], max(payoffs.values())
        winners = [entry for entry in entries if payoffs[entry.bid] == best]
        boldest = [entry for entry in entries if entry.bid == max(bids)]
        means = {
            "bid": pounds(sum(bids) / len(bids)),
            "payoff": pounds(sum(payoffs[bid] for bid in bids) / len(bids)),
            "theory_bid": pounds(theory.mean_bids[0]),
            "theory_payoff": pounds(theory.payoffs[0]),
        }
        return together(
            tag(
                "p", tag("b", self._say("experiment.winner", who=self._listed(winners), payoff=pounds(best)))
            ),
            tag(
                "p",
                self._say("experiment.boldest", who=self._listed(boldest), payoff=pounds(payoffs[max(bids)])),
            ),
            tag("p", self._say("experiment.means", n=len(bids), skipped=skipped, **means)),
        )

    def _listed(self, entries: list[Entry]) -> str:
        names = ", ".join(f"{name} (£{bid})" for name, bid in entries[:_MOST_NAMED])
        more = len(entries) - _MOST_NAMED
        return self._say("experiment.and_more", names=names, n=more) if more > 0 else names

    def _table(self, entries: list[Entry], firsts: dict[int, float], payoffs: dict[int, float]) -> Html:
        """A row for each bid that was made, the best first."""
        rows = [[self._say(f"experiment.column.{name}") for name in ("payoff", "bid", "first", "who")]]
        for bid in sorted(payoffs, key=lambda bid: (-payoffs[bid], bid)):
            names = ", ".join(entry.name for entry in entries if entry.bid == bid)
            rows.append([self._desk.say(pounds(payoffs[bid])), f"£{bid}", percent(firsts[bid]), names])
        styles = ["text-align: right; padding-right: 1.5em; white-space: nowrap"] * 3 + [
            "text-align: left; width: 100%"
        ]
        lines = (
            tag(
                "tr",
                *(
                    tag("td" if n else "th", cell, style=style)
                    for cell, style in zip(row, styles, strict=True)
                ),
            )
            for n, row in enumerate(rows)
        )
        return tag("table", *lines)


def class_experiment(bids: str = "", prize: int = 12, players: int = 2, lang: str = "en") -> Experiment:
    """A box to paste a class's bids into, with or without names, and who would have won.

    Everybody meets everybody else at tables of so many ``players``, where only the first pick has a prize.
    """
    return Experiment(bids, prize, players, lang)
