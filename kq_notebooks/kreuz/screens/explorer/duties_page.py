"""The page that ranks the duty cards, one after another for as long as it is open."""

from collections.abc import Sequence
from functools import partial

from cachetools import LRUCache

from ....core.errors import BadArgument
from ....core.jobs import Jobs
from ....core.text import Text, decimal
from ....files.exports import Sheet
from ....screens.html import Html, button, tag, together
from ...drawing.journeys import Map
from ...rules.network import Place
from ...solver.reports import Ranking, Rated, columns, ranking_sheet, with_conditions
from ...solver.study import words
from ..card_test import CardTest
from .page import ExplorerPage, SharedStudy

_RANKINGS_KEPT = 8


class DutiesPage(ExplorerPage):
    name = "duties"

    def __init__(self, shared: SharedStudy) -> None:
        super().__init__(shared)
        self._paused, self._jobs, self._test = False, Jobs(), CardTest(self.lang)
        self._chosen: int | None = None
        self._rankings: LRUCache[object, Ranking] = LRUCache(_RANKINGS_KEPT)
        """The latest that have been begun, so that going back to earlier rules costs nothing."""

    @property
    def _ranking(self) -> Ranking | None:
        """The ranking under the current rules, or None while the board's cards are being made up."""
        conditions = self.study.board, self.study.events, self.study.rules
        if conditions not in self._rankings and (
            new := self._jobs.result(conditions, partial(Ranking, self.study))
        ):
            self._rankings[conditions] = new
        return self._rankings.get(conditions)

    def _rated(self, number: int | None) -> Rated | None:
        rated = ranking.rated if (ranking := self._ranking) else []
        return rated[number] if number is not None and number < len(rated) else None

    def _go_on(self, ranking: Ranking) -> None:
        while not (ranking.is_done or self._paused):
            duty = ranking.cards[len(ranking.rated)]
            if not (rated := self._jobs.result((ranking, duty), partial(ranking.rating, duty))):
                return
            ranking.rated.append(rated)

    def in_focus(self) -> Sequence[Place]:
        return self.study.board.network.places

    def heading(self) -> Text:
        if chosen := self._rated(self._chosen):
            return words("duties.card", card=chosen.duty.card)
        return words("duties.title", board=self.study.board.name)

    def draw(self, chart: Map) -> Html:
        if not (ranking := self._ranking):
            self.is_working = True
            return tag("p.kq-note", Text("kreuz.plan.making_duties").say(self.lang), tag("progress"))
        self._go_on(ranking)
        test = self._test.draw(ranking) if ranking.is_done else None
        self.is_working = self._test.is_working if ranking.is_done else not self._paused
        chosen, trains = self._rated(self._chosen), None
        if chosen and not chosen.fault:
            chart.fleet(chosen.duty.trains)
            names = (Text(f"kreuz.short.{train.kind}").say(self.lang) for train in chosen.duty.trains)
            trains = self.choices(self.say("duties.explore", card=chosen.duty.card), "train", names, None)
        rows = (self._row(ranking, rated) for rated in ranking.ranked)
        table = self.table(columns("card", "short_turns", "from_mean"), rows)
        return together(self._progress(ranking), test, table, trains)

    def _progress(self, ranking: Ranking) -> Html:
        done, total = len(ranking.rated), len(ranking.cards)
        if ranking.is_done:
            return tag("p.kq-note", self.say("duties.mean", turns=ranking.mean))
        return tag(
            "div.kq-line",
            button("show:pause:0", self.say("duties.go_on" if self._paused else "duties.pause")),
            tag("progress.kq-wide", value=str(done), max=total),
            self.say("duties.progress", done=done, total=total),
        )

    def _row(self, ranking: Ranking, rated: Rated) -> Html:
        number, percent = ranking.rated.index(rated), ranking.percent_from_mean(rated)
        about = [rated.fault.say(self.lang)] if rated.fault else [t.itinerary for t in rated.duty.trains]
        wins = self._test.of_card(rated.duty.card) if ranking.is_done else None
        journeys = tag("span", *(tag("small", each) for each in about), wins)
        lead = tag("span.kq-journeys", tag("b", rated.duty.card), journeys)
        from_mean = "" if percent is None else decimal(percent, self.lang, 1)
        sign = "+" if percent and percent >= 0.05 else ""
        return self.row(
            f"show:card:{number}", lead, rated.turns, sign + from_mean, chosen=number == self._chosen
        )

    def choose(self, what: str, number: int) -> None:
        if what == "pause":
            self._paused = not self._paused
        elif what == "test" and (ranking := self._ranking):
            self._test.start_or_stop(ranking, ranking.wins)
        elif what == "card":
            self._chosen = number
        elif what == "train" and (chosen := self._rated(self._chosen)):
            self.shared.revise(self._show_routes, train=chosen.duty.trains[number])

    def _show_routes(self) -> None:
        self.shared.open_page = "routes"

    def sheets(self) -> dict[str, Sheet]:
        if not (ranking := self._ranking) or not ranking.is_done:
            raise BadArgument(words("bad.not_ranked"))
        sheet = with_conditions(ranking_sheet(ranking), self.study, of_train=False)
        return {self.name: self._test.wins.added_to(sheet) if self._test.wins else sheet}

    def point_at_row(self, what: str, number: int, overlay: Map) -> str:
        if (rated := self._rated(number)) and not rated.fault and number != self._chosen:
            overlay.fleet(rated.duty.trains)
        return ""
