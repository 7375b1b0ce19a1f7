"""The page that ranks the best new lines and the most missed ones, for as long as it is open."""

from collections.abc import Sequence
from functools import partial

from ....core.errors import BadArgument
from ....core.jobs import Jobs
from ....core.text import Text
from ....files.exports import Sheet
from ....screens.controls import Dropdown
from ....screens.frame import row
from ....screens.html import Html, button, tag, together
from ...drawing.journeys import BESIDE, Map
from ...lines import best_new_lines, most_missed_lines
from ...rules.network import Colour, Place
from ...solver.line_ranking import Line, LineRanking, RankedLine, track_words
from ...solver.reports import columns, with_conditions
from ...solver.study import chain, words
from .page import ExplorerPage, SharedStudy

_MOST_SQUARES = 20


class LinesPage(ExplorerPage):
    name = "lines"

    def __init__(self, shared: SharedStudy) -> None:
        super().__init__(shared)
        self._jobs, self._is_stopped = Jobs(), False
        self._ranking: LineRanking | None = None
        """The one that is shown."""
        self._chosen: Line | None = None
        lengths = [(Text("kreuz.squares", n=n), n) for n in range(1, _MOST_SQUARES + 1)]
        self._is_new, self._is_for_cards, self._colour, self._squares = (
            Dropdown(f"lines.{name}", "", choices[0][1], choices, tip=words(f"lines.choose.{name}"))
            for name, choices in dict[str, list[tuple[Text, object]]](
                question=[(words("lines.new"), True), (words("lines.missed"), False)],
                journeys=[(words("lines.for_cards"), True), (words("lines.for_journey"), False)],
                colour=[(words("lines.any_colour"), None), *((each.word, each) for each in Colour)],
                squares=[(words("lines.any_squares"), None), *lengths],
            ).items()
        )

    def in_focus(self) -> Sequence[Place]:
        """The chosen line, or else all that are listed."""
        lines = [each.line for each in self._ranking.ranked] if self._ranking else []
        ends = [
            end for line in lines if line == self._chosen or self._chosen not in lines for end in line.ends
        ]
        return [Place("", end) for end in ends] or self.study.board.network.places

    def heading(self) -> Text:
        return self._finished.heading

    @property
    def _finished(self) -> LineRanking:
        if not self._ranking:
            raise BadArgument(words("bad.lines_not_ranked"))
        return self._ranking

    def draw(self, chart: Map) -> Html:
        study, is_new = self.study, self._is_new.value
        self.rows = [row(self._is_new, self._is_for_cards, is_new and self._colour, is_new and self._squares)]
        asked = study.board, None if self._is_for_cards.value else study.train, study.events, study.rules
        track = {"colour": self._colour.value, "squares": self._squares.value} if is_new else {}
        work = partial(best_new_lines if is_new else most_missed_lines, *asked, **track)
        key, self._ranking, self.is_working = (*asked, *track.values()), None, False
        if self._is_stopped:  # a job that is not asked for is cancelled
            return tag("div.kq-line", button("show:stop:0", self.say("lines.start")))
        try:
            self._ranking = ranking = self._jobs.result(key, work)
        except BadArgument as error:
            return tag("p.kq-error", error.reason.say(self.lang))
        if not ranking:
            self.is_working, bar = True, tag("progress.kq-wide", value=self._jobs.share_done(key))
            return tag("div.kq-line", button("show:stop:0", self.say("lines.stop")), bar, self.say("solving"))
        chart.lines(ranking, self._chosen)
        header = columns("line", "saves" if is_new else "costs", "journeys")
        table = self.table(header, map(self._row, range(len(ranking.ranked)), ranking.ranked))
        return together(tag("p.kq-note", ranking.heading.say(self.lang)), bool(ranking.ranked) and table)

    def _row(self, number: int, each: RankedLine) -> Html:
        track = tag("small", track_words(each.line).say(self.lang))
        lead = together(tag("b", f"{number + 1}. {chain(each.line.ends)}"), " ", track)
        figures = (words("lines.cut_off"), each.cut_off) if each.cut_off else (each.total, each.helped)
        return self.row(f"show:line:{number}", lead, *figures, chosen=each.line == self._chosen)

    def choose(self, what: str, number: int) -> None:
        if what == "stop":
            self._is_stopped = not (self._is_stopped or self._ranking)
        elif self._ranking and number < len(self._ranking.ranked):
            self._chosen = self._ranking.ranked[number].line

    def point_at_row(self, what: str, number: int, overlay: Map) -> str:
        if not (ranking := self._ranking) or number >= len(ranking.ranked):
            return ""
        overlay.band((each := ranking.ranked[number]).line, BESIDE)
        turns, train = max(zip(each.turns, ranking.journeys, strict=True), key=lambda pair: pair[0])
        facts = {"train": Text(f"kreuz.short.{train.kind}"), "journey": train.itinerary, "turns": turns}
        return self.say("lines.about_cut_off" if each.cut_off else "lines.about", **facts)

    def sheets(self) -> dict[str, Sheet]:
        ranking = self._finished
        header = columns(
            "rank", "line", "track", "saves" if ranking.is_new else "costs", "journeys", "cut_off"
        )
        rows = [
            (n, chain(e.line.ends), track_words(e.line), None if e.cut_off else e.total, e.helped, e.cut_off)
            for n, e in enumerate(ranking.ranked, 1)
        ]
        return {self.name: with_conditions(Sheet(header, rows), self.study, not self._is_for_cards.value)}
