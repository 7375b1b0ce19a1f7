"""The class experiment: a bench that plays pasted bids against each other, and compares them with theory."""

from collections.abc import Sequence
from functools import partial
from math import comb

import numpy as np

from ...core.checks import instance, whole_number
from ...drawing.plot import ORANGE, percent, two_plots, whole_pounds
from ...drawing.sketch import GREEN, Sketch
from ...screens.bench import Bench, Shown
from ...screens.controls import Checkbox, Dropdown, TextArea
from ...screens.frame import NOTICE, Panel, Part, group
from ...screens.html import Html, table, tag, together
from ..analysis.auction import Equilibrium, best_response, equilibrium, pounds
from ..files.bids import BidReading, CountedBid, read_bids
from ..rules.cards import SEATS, STARTING_CASH
from .bidding import CSS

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
    message_prefix = "kairo.bidding"
    css = CSS

    def __init__(self, bids: str, prize: int, players: int, lang: str, theory: bool = True) -> None:
        super().__init__(lang)
        self._shows_theory = instance(theory, bool, "theory")
        paste = self.text("experiment.paste")
        self._pasted = TextArea("bids", paste, instance(bids, str, "bids"), css="kq-pasted")
        self._column = Dropdown("column", self.text("control.column"), act=self._choose_column)
        self._round = Dropdown("round", self.text("control.round"))
        self._only_last = Checkbox("only_last", self.text("control.only_last"))
        self._chosen_column: int | None = None
        self._reading = read_bids("")
        prize = whole_number(prize, "prize", 1, STARTING_CASH)
        players = whole_number(players, "players", min(SEATS), max(SEATS))
        self._prize = self.number("prize", prize, 1, STARTING_CASH)
        self._players = self.number("players", players, min(SEATS), max(SEATS))

    def arranged(self, examples: Part, controls: Part, picture: Part, words: Part) -> list[Part]:
        lists = [choice for choice in (self._column, self._round) if len(choice.choices) > 1]
        understood = Panel("understood", self._understood(self._reading))
        notes = together(*(tag("p.kq-note", why.say(self.lang)) for why in self._reading.skipped))
        about_paste = group("kq-reading", *lists, understood, *self._repeats(), Panel("skipped", notes))
        return [self._pasted, about_paste, controls, picture, words, NOTICE]

    def _repeats(self) -> list[Part]:
        """Only the teacher knows whether a name that bids twice is two pupils."""
        if not (names := self._reading.repeated):
            return []
        note = not self._only_last.value and tag("p.kq-note", self.say("read.repeated", names=names))
        return [Panel("repeated", together(note)), self._only_last]

    def scene(self) -> Shown:
        prize, players = self._prize.value, self._players.value
        theory = self.worked_out(equilibrium, [prize] + [0] * (players - 1))
        self._read()
        entries, skipped = self._named(self._reading.entries), len(self._reading.skipped)
        bids = [entry.bid for entry in entries]
        layer = self._plots(bids, theory)
        summary = self.text("experiment.summary", n=len(bids), skipped=skipped, prize=prize)
        if self._reading.paste.is_open:
            summary = self.text("experiment.undecided", prize=prize)
        elif len(self._reading.rounds) > 1:
            summary = self.text("experiment.one_round", summary=summary, n=len(self._reading.rounds))
        if len(bids) < players:
            too_few = self.say("experiment.too_few", players=players, n=len(bids))
            return Shown(layer, tag("div.kq-findings", too_few), summary)

        firsts = chances_to_be_first(bids, players)
        payoffs = {bid: round(prize * chance - bid, 9) for bid, chance in firsts.items()}
        note = tag("div.kq-findings", self.say("experiment.newcomer"))
        words = together(
            self._findings(entries, payoffs, theory), self._table(entries, firsts, payoffs), note
        )
        return Shown(layer, words, summary)

    def _choose_column(self) -> None:
        self._chosen_column = self._column.value

    def _read(self) -> None:
        """A chosen column holds while rows are added or mended, but not for a table with other headings."""
        read = partial(
            read_bids, self._pasted.value, round=self._round.value, only_last=self._only_last.value
        )
        reading = read(self._chosen_column)
        if self._chosen_column is not None and reading.paste.columns != self._reading.paste.columns:
            self._chosen_column = None
            reading = read(None)
        self._reading, paste = reading, reading.paste
        asking = [(self.text("read.choose"), None)] if paste.is_open else []
        self._column.offer([*asking, *((heading, n) for n, heading in paste.columns.items())])
        self._column.value = paste.column
        self._round.offer((name, name) for name in reading.rounds)

    def _named(self, entries: list[CountedBid]) -> list[CountedBid]:
        return [
            CountedBid(name or self.say("experiment.number", n=n), bid)
            for n, (name, bid) in enumerate(entries, 1)
        ]

    def _understood(self, reading: BidReading) -> Html:
        if not self._pasted.value.strip():
            return together()
        how = reading.paste.how
        if len(reading.rounds) > 1:
            how = self.text("read.round", how=how, round=reading.round, n=len(reading.rounds))
        counted = (tag("li", f"{name} ", tag("b", f"£{bid}")) for name, bid in reading.entries)
        sentence = tag("p.kq-note" if reading.paste.is_open else "p", how.say(self.lang))
        return together(sentence, tag("ul.kq-counted", *counted))

    def _plots(self, bids: list[int], theory: Equilibrium) -> Sketch:
        plots = two_plots(self.is_narrow, self.lang)
        span = range(min(max([self._prize.value, *bids]) + 2, STARTING_CASH) + 1)
        shares = np.bincount(np.array(bids, int), minlength=len(span)) / max(1, len(bids))
        expected = theory.strategies[0][: len(span)]
        plot = plots.add(
            span, [0.1, *shares, *expected], self.say("experiment.shares"), self.say("bid"), percent
        )
        plot.bars(shares, GREEN, self.say("experiment.class"))
        if self._shows_theory:
            plot.curve(span, expected, ORANGE, self.say("experiment.theory"))

        span = span[: self._prize.value + 3]
        in_theory = best_response(dict(enumerate(expected)), theory.prizes[0]).payoffs[: len(span)]
        response = best_response(bids, theory.prizes[0]) if bids else None
        in_class = response.payoffs[: len(span)] if response else in_theory
        plot = plots.add(
            span, [*in_theory, *in_class], self.say("experiment.payoffs"), self.say("bid"), whole_pounds
        )
        if self._shows_theory:
            plot.curve(span, in_theory, ORANGE, self.say("experiment.theory"))
        if response:
            plot.curve(span, in_class, GREEN, self.say("experiment.class"))
            plot.rings(response.bid, response.payoff, self.say("experiment.response", bid=response.bid))
        return plots.sketch

    def _findings(self, entries: list[CountedBid], payoffs: dict[int, float], theory: Equilibrium) -> Html:
        bids, best = [entry.bid for entry in entries], max(payoffs.values())
        winners = [entry for entry in entries if payoffs[entry.bid] == best]
        boldest = [entry for entry in entries if entry.bid == max(bids)]
        means = {
            "bid": pounds(sum(bids) / len(bids)),
            "payoff": pounds(sum(payoffs[bid] for bid in bids) / len(bids)),
            "theory_bid": pounds(theory.mean_bids[0]),
            "theory_payoff": pounds(theory.payoffs[0]),
        }
        winner = self.say("experiment.winner", who=self._listed(winners), payoff=pounds(best))
        bold = self.say("experiment.boldest", who=self._listed(boldest), payoff=pounds(payoffs[max(bids)]))
        key = "experiment.means" if self._shows_theory else "experiment.class_means"
        average = self.say(key, n=len(bids), skipped=len(self._reading.skipped), **means)
        return tag("div.kq-findings", tag("p", tag("b", winner)), tag("p", bold), tag("p", average))

    def _listed(self, entries: list[CountedBid]) -> str:
        names = ", ".join(f"{name} (£{bid})" for name, bid in entries[:_MOST_NAMED])
        more = len(entries) - _MOST_NAMED
        return self.say("experiment.and_more", names=names, n=more) if more > 0 else names

    def _table(self, entries: list[CountedBid], firsts: dict[int, float], payoffs: dict[int, float]) -> Html:
        """A row for each bid that was made, the best first."""
        headings = (self.say(f"experiment.column.{name}") for name in ("payoff", "bid", "first", "who"))
        rows = []
        for bid in sorted(payoffs, key=lambda bid: (-payoffs[bid], bid)):
            names = ", ".join(entry.name for entry in entries if entry.bid == bid)
            cells = pounds(payoffs[bid]).say(self.lang), f"£{bid}", percent(firsts[bid], self.lang), names
            rows.append(cells)
        return table("kq-ranking", headings, rows)


def class_experiment(
    bids: str = "", prize: int = 12, players: int = 2, lang: str = "en", theory: bool = True
) -> Experiment:
    """A box to paste a class's bids into, and who would have won if everybody met everybody else.

    Args:
        bids: The text that the box begins with: bids with or without names, or cells from a spreadsheet.
            Under the box, the widget shows what it has read, and asks for the column if that is unclear.
        prize: What the first pick is worth, from £1 to £100. The other places get nothing.
        players: How many bid at one table, from 2 to 4.
        lang: ``"en"`` or ``"de"``.
        theory: Whether the equilibrium is shown beside the class's bids.

    Returns:
        A widget. Its text and its still picture hold no names.

    Raises:
        KqError: An argument cannot be used. A line that is no bid only gets a note.

    >>> from kq_notebooks.kairo.lessons import class_experiment
    >>> class_experiment("Anna 3, Ben 7, Cem 2.5")
    <Class experiment for £12; bids counted: 2; left out: 1>
    """
    return Experiment(bids, prize, players, lang, theory)
