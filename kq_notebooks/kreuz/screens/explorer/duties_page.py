"""The page that ranks the duty cards, one for each tick of the browser."""

from ....core.errors import BadArgument
from ....core.text import Text, decimal
from ....files.exports import Sheet
from ....screens.html import Html, button, tag, together
from ...analysis.journeys.ranking import Ranking, Rated
from ...analysis.journeys.sheets import columns, ranking_sheet
from ...analysis.journeys.words import words
from ...drawing.journeys import Map
from .page import Bench, Page


class DutiesPage(Page):
    name = "duties"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._paused = False
        self._chosen: int | None = None
        self._rankings: list[Ranking] = []
        """All that have been begun, so that going back to earlier rules costs nothing."""

    @property
    def _ranking(self) -> Ranking:
        if not any(ranking.holds_for(self.study) for ranking in self._rankings):
            self._rankings.append(Ranking(self.study))
        return next(ranking for ranking in self._rankings if ranking.holds_for(self.study))

    def _rated(self, number: int | None) -> Rated | None:
        rated = self._ranking.rated
        return rated[number] if number is not None and number < len(rated) else None

    def work(self) -> None:
        self._ranking.rate_next()

    def heading(self) -> Text:
        if chosen := self._rated(self._chosen):
            return words("duties.card", card=chosen.duty.card)
        return words("duties.title", board=self.study.board.name)

    def draw(self, chart: Map) -> Html:
        ranking, chosen = self._ranking, self._rated(self._chosen)
        self.is_working = not (ranking.is_done or self._paused)
        trains = None
        if chosen and not chosen.fault:
            chart.fleet(chosen.duty.trains)
            names = (Text(f"kreuz.short.{train.kind}").say(self.lang) for train in chosen.duty.trains)
            trains = self.choices(self.say("duties.explore", card=chosen.duty.card), "train", names, None)
        table = self.table(columns("card", "short_turns", "from_mean"), map(self._row, ranking.ranked))
        return together(self._progress(), table, trains)

    def _progress(self) -> Html:
        ranking = self._ranking
        done, total = len(ranking.rated), len(ranking.cards)
        if ranking.is_done:
            return tag("p.kq-note", self.say("duties.mean", turns=ranking.mean))
        return tag(
            "div.kq-line",
            button("show:pause:0", self.say("duties.go_on" if self._paused else "duties.pause")),
            tag("progress.kq-wide", value=str(done), max=total),
            self.say("duties.progress", done=done, total=total),
        )

    def _row(self, rated: Rated) -> Html:
        number, percent = self._ranking.rated.index(rated), self._ranking.percent_from_mean(rated)
        about = (
            [rated.fault.say(self.lang)] if rated.fault else [train.itinerary for train in rated.duty.trains]
        )
        return self.row(
            f"show:card:{number}",
            tag(
                "span.kq-journeys", tag("b", rated.duty.card), tag("span", *(tag("small", a) for a in about))
            ),
            rated.turns,
            None if percent is None else "+" * (percent >= 0.05) + decimal(percent, self.lang, 1),
            chosen=number == self._chosen,
        )

    def choose(self, what: str, number: int) -> None:
        if what == "pause":
            self._paused = not self._paused
        elif what == "card":
            self._chosen = number
        elif what == "train" and (chosen := self._rated(self._chosen)):
            self.bench.revise(train=chosen.duty.trains[number])
            self.bench.page = "routes"

    def sheets(self) -> dict[str, Sheet]:
        if not self._ranking.is_done:
            raise BadArgument(words("bad.not_ranked"))
        return {self.name: ranking_sheet(self._ranking)}

    def point_at_row(self, what: str, number: int, overlay: Map) -> str:
        if (rated := self._rated(number)) and not rated.fault and number != self._chosen:
            overlay.fleet(rated.duty.trains)
        return ""
