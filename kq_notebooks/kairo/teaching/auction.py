"""The room's auction: sealed bids over several rounds under three rules, beside what theory bids."""

import random
import re
import statistics
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...classroom.room.activities.activity import Activity, Column, StoredRound
from ...classroom.room.pieces import on_paper, page
from ...classroom.room.roster import Pupil
from ...classroom.room.state import RoomState, Viewer
from ...classroom.room.store import Answer
from ...core.errors import BadArgument
from ...drawing.plot import ORANGE, Plot, Plots, percent, two_plots, whole_pounds
from ...drawing.sketch import GREEN
from ...screens.controls import Checkbox, Control, Dropdown, Slider
from ...screens.frame import Frame
from ...screens.html import Html, secret, table, tag, together
from ...screens.question import Question
from ..analysis.auction import equilibrium

K = TypeVar("K")

RULES = "all_pay", "first_price", "second_price"
MOST_POUNDS = 100
_ROOM_ABOVE_PRIZE = 2
_LEADERS = 3


class AuctionOutcome(NamedTuple):
    has_won: bool
    paid: int
    rivals: list[int]
    """The rivals' bids, the highest first."""


def outcomes(bids: Mapping[K, int], rule: str, size: int, rng: random.Random) -> dict[K, AuctionOutcome]:
    """Settle a round: the bidders are drawn into groups, and lots break ties.

    Those who are left over meet copies of others' bids, so that everybody has equally many rivals.
    """
    order, found = rng.sample(list(bids), len(bids)), {}
    for start in range(0, len(order), size):
        members = order[start : start + size]
        copies = rng.sample(order[:start], min(start, size - len(members)))
        ranked = sorted(
            rng.sample([*members, *copies], len(members) + len(copies)), key=lambda each: -bids[each]
        )
        for member in members:
            rivals = [bids[other] for other in ranked if other != member]
            has_won = member == ranked[0]
            found[member] = AuctionOutcome(has_won, _price(rule, has_won, bids[member], rivals), rivals)
    return found


def _price(rule: str, has_won: bool, bid: int, rivals: list[int]) -> int:
    if rule == "all_pay":
        return bid
    if not has_won:
        return 0
    return bid if rule == "first_price" else max(rivals, default=0)


def common_theory(rule: str, prize: int, size: int) -> NDArray[np.float64]:
    """How often an equilibrium makes each bid from £0 to the prize.

    At the first price all bid a pound less than the prize: more gains nothing, and less never wins.
    """
    if rule == "all_pay":
        return np.asarray(equilibrium([prize] + [0] * (size - 1)).strategies[0][: prize + 1])
    shares = np.zeros(prize + 1)
    shares[prize - 1 if rule == "first_price" else prize] = 1
    return shares


def private_theory(rule: str, value: float, most: int, size: int) -> float:
    """The equilibrium bid where values are spread evenly from 0 to ``most``, and bids need not be whole."""
    if rule == "second_price":
        return value
    shaded = value * (size - 1) / size
    return shaded if rule == "first_price" else shaded * (value / most) ** (size - 1)


class AuctionActivity(Activity):
    kind = "auction"

    def __init__(self, room: RoomState, settings: dict[str, Any]) -> None:
        super().__init__(room, settings)
        self._rule, self._prize, self._size = settings["rule"], settings["prize"], settings["size"]
        self._is_private = settings["values"] == "private"
        self._shares = common_theory(self._rule, self._prize, self._size)

    @classmethod
    def fields(cls, folder: Path, lang: str) -> list[Control[Any]]:
        rules = [(cls.text(f"rule.{rule}"), rule) for rule in RULES]
        values = [(cls.text(f"values.{name}"), name) for name in ("common", "private")]
        return [
            Dropdown("auction.rule", cls.text("who_pays"), None, rules),
            Dropdown("auction.values", cls.text("worth"), None, values),
            Slider("auction.prize", cls.text("prize"), 12, 4, 50),
            Slider("auction.size", cls.text("size"), 2, 2, 4),
            Checkbox("auction.theory", cls.text("shows_theory"), True),
        ]

    @classmethod
    def columns(cls, stored: StoredRound) -> list[Column]:
        """A common value is stated with the bid. Payoffs exist only once the result has been shown."""
        facts = {"title": stored.title, "n": stored.number, "prize": stored.settings["prize"]}
        bids = {"value": "value", "answer": "bid"}
        if stored.settings["values"] == "common":
            bids = {"answer": "common_bid"}
        found = (
            stored.column(Question(cls.text(f"report.{key}", **facts).say(stored.lang), "number"), field)
            for field, key in (bids | {"payoff": "payoff"}).items()
        )
        return [column for column in found if column.answers]

    @property
    def title(self) -> str:
        return f"{self.say('name')}: {self.say(f'rule.{self._rule}')}"

    def _value(self, pupil: Pupil) -> int:
        """A bid keeps the value for which it was made, even if that was under another name."""
        if own := self.answer_of(pupil, self.round):
            return int(own["value"])
        drawn = self.chance("value", pupil.number, self.round).randint(0, self._prize)
        return drawn if self._is_private else int(self._prize)

    def clicked(self, viewer: Viewer, pupil: Pupil, key: str) -> None:
        typed = key.removeprefix("bid:").strip("£ ")
        if not re.fullmatch(r"[0-9]{1,3}", typed) or int(typed) > MOST_POUNDS:
            raise BadArgument(self.text("bad_bid", most=MOST_POUNDS))
        self.record(pupil, self.round, int(typed), value=self._value(pupil))

    def show_result(self) -> None:
        if self.is_shown:
            return
        answers = self.answers(self.round)
        bids = {pupil: answer["answer"] for pupil, answer in answers.items()}
        groups = self.chance("groups", self.round)
        for pupil, outcome in outcomes(bids, self._rule, self._size, groups).items():
            value = answers[pupil]["value"]
            payoff = (value if outcome.has_won else 0) - outcome.paid
            self.record(pupil, self.round, bids[pupil], value=value, payoff=payoff, **outcome._asdict())
        super().show_result()

    def _settled(self, round_: int) -> list[Answer]:
        return [answer for answer in self.answers(round_).values() if "payoff" in answer]

    def _total(self, pupil: Pupil) -> int:
        return sum((self.answer_of(pupil, n) or {}).get("payoff", 0) for n in range(1, self.round + 1))

    def _rules(self) -> Html:
        worth = self.say(f"told.{self.settings['values']}", prize=self._prize)
        return tag(
            "p", self.say("told.groups", n=self._size - 1), " ", worth, " ", self.say(f"told.{self._rule}")
        )

    # The pupil

    def for_pupil(self, viewer: Viewer, pupil: Pupil) -> Frame:
        own, heading = self.answer_of(pupil, self.round), self.say("round", n=self.round)
        total = tag("p", self.say("total", total=whole_pounds(self._total(pupil))))
        if self.is_shown:
            return page(heading, self._verdict(own), total, about=(self, self.round))
        worth = tag("p.kq-large", self.say("yours", value=self._value(pupil)))
        asking = secret("bid:", self.say("bid"), self.common("send"))
        receipt = own and together(
            tag("p.kq-counted", self.say("counted", bid=own["answer"])), tag("small", self.common("change"))
        )
        return page(heading, self._rules(), worth, asking, receipt, total, about=(self, self.round))

    def _verdict(self, own: Answer | None) -> Html:
        if not own or "payoff" not in own:
            return tag("p", self.say("no_bid"))
        rivals = [whole_pounds(bid) for bid in own["rivals"]] or "–"
        by_lot = "_by_lot" if own["rivals"][:1] == [own["answer"]] else ""
        ending = self.say(("won" if own["has_won"] else "lost") + by_lot)
        working = self.say("payoff", got=own["value"] if own["has_won"] else 0, paid=own["paid"])
        return together(
            tag("p", self.say("bids", bid=own["answer"], rivals=rivals), " ", tag("b", ending)),
            tag("p.kq-large", working, " ", tag("b", whole_pounds(own["payoff"]))),
        )

    # The projector and the teacher

    def for_projector(self, viewer: Viewer) -> Frame:
        heading = self.say("round", n=self.round)
        if not self.is_shown or not (answers := self._settled(self.round)):
            return page(heading, self._rules(), self.progress())
        plots, top = two_plots(viewer.is_narrow, viewer.lang), self._prize + _ROOM_ABOVE_PRIZE
        (self._plot_against_values if self._is_private else self._plot_shares)(plots, answers, top)
        self._plot_rounds(plots, top)
        beyond = [whole_pounds(bid) for bid in sorted(each["answer"] for each in answers) if bid > top]
        note = bool(beyond) and tag("p", self.say("beyond", top=top, bids=beyond))
        leaders = sorted(self.room.roster.pupils, key=self._total, reverse=True)[:_LEADERS]
        best = [f"{viewer.name_of(pupil)} ({whole_pounds(self._total(pupil))})" for pupil in leaders]
        return page(
            heading, note, tag("p", self.say("leaders", names=best)), picture=on_paper(plots.sketch, heading)
        )

    def _plot_shares(self, plots: Plots, answers: list[Answer], top: int) -> None:
        """Bids above ``top`` count there, so that a joke does not squash the rest."""
        shares = np.bincount([min(each["answer"], top) for each in answers], minlength=top + 1) / len(answers)
        plot = plots.add(
            range(top + 1), [*shares, *self._shares], self.say("shares"), self.say("bid"), percent
        )
        plot.bars(shares, GREEN, self.common("class"))
        self._add_theory(plot, range(self._prize + 1), list(self._shares))

    def _plot_against_values(self, plots: Plots, answers: list[Answer], top: int) -> None:
        values = range(self._prize + 1)
        plot = plots.add(values, [top], self.say("by_value"), self.say("value"), written=whole_pounds)
        self._add_theory(plot, values, [self._theory(value) for value in values])
        plot.rings(
            [each["value"] for each in answers],
            [min(each["answer"], top) for each in answers],
            self.common("class"),
        )

    def _add_theory(self, plot: Plot, xs: Sequence[int], ys: Sequence[float]) -> None:
        if self.settings.get("theory", True):  # files of format 1 and 2 may lack the setting
            plot.curve(xs, ys, ORANGE, self.common("theory"))

    def _theory(self, value: int) -> float:
        return private_theory(self._rule, value, self._prize, self._size)

    def _medians(self, answers: list[Answer]) -> tuple[float, float]:
        """The median bid of the class, and that of theory."""
        ours = statistics.median(each["answer"] for each in answers)
        if self._is_private:
            return ours, statistics.median(self._theory(each["value"]) for each in answers)
        up_to_each_bid = np.cumsum(self._shares).round(6)
        middles = np.searchsorted(up_to_each_bid, 0.5), np.searchsorted(up_to_each_bid, 0.5, side="right")
        return ours, float(np.mean(middles))

    def _plot_rounds(self, plots: Plots, top: int) -> None:
        played = {
            n: self._medians(answers) for n in range(1, self.round + 1) if (answers := self._settled(n))
        }
        span = range(1, max(self.round, 5) + 1)
        plot = plots.add(span, [top], self.say("medians"), self.say("rounds"), written=whole_pounds)
        plot.curve(list(played), [min(ours, top) for ours, _ in played.values()], GREEN, self.common("class"))
        self._add_theory(plot, list(played), [theory for _, theory in played.values()])

    def controls(self) -> Html:
        heading = tag("b", self.say("round", n=self.round))
        if not self.is_shown:
            return together(heading, self.progress(), self.missing(), self.show_button())
        rows = (
            [
                pupil.name,
                *map(whole_pounds, (each["value"], each["answer"], each["payoff"], self._total(pupil))),
            ]
            for pupil, each in self.answers(self.round).items()
            if "payoff" in each
        )
        header = (self.say(f"column.{name}") for name in ("name", "value", "bid", "payoff", "total"))
        return together(heading, self.next_button(), table("kq-grid", header, rows))
