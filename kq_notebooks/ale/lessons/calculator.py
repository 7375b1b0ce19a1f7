"""A score sheet for a game on a real table."""

from collections.abc import Iterable
from typing import Any

from ...core.checks import instance, sequence
from ...core.errors import BadArgument
from ...core.text import Text
from ...screens.bench import Shown
from ...screens.frame import NOTICE, WHY, Part, Pointed
from ...screens.html import Html, button, tag
from ..analysis import final_score
from ..analysis.arguments import can_be_loaded, most_load, most_places, value_tile_layouts
from ..rules.pieces import RESOURCES, SEATS, Goal
from ..rules.scoring import Score, exchanges
from .bench import AnyBoard, signed
from .track import TrackBench

_MOST_AT_AN_INN = 15
_PARTS = "production", "barrels", "first_player"
_EXTRA_PARTS = "inns", "cart", "storage"


class ScoreCalculator(TrackBench):
    public = ("scores",)

    def __init__(self, players: Iterable[str], expansion: bool, board: AnyBoard, lang: str) -> None:
        self._names = [instance(name, str, "players[…]") for name in sequence(players, "players")]
        if not 1 <= len(self._names) <= SEATS[-1] or not all(map(str.strip, self._names)):
            raise BadArgument(Text("ale.lessons.sheet.bad_players", most=SEATS[-1]))
        self._expansion = instance(expansion, bool, "expansion")
        super().__init__(board, lang)
        numbers, goals = self._board.numbers, len(Goal) if expansion else len(Goal) - 1
        self._add_track(numbers.starts, numbers.start_brewmaster, 0)
        self._barrels = self.number("large_barrels", 0, 0, goals), self.number("small_barrels", 0, 0, goals)
        self.switch("barrels_card")
        self.switch("first_player")
        if expansion:
            self._add_deliveries()
        self._seat, self._goals = 0, goals
        self._sheets = [self._entered() for _ in self._names]

    def arranged(self, examples: Part, controls: Part, picture: Part, words: Part) -> list[Part]:
        return [words, picture, controls, WHY, NOTICE]

    def _add_deliveries(self) -> None:
        board = self._board
        for inn in range(len(board.inns)):
            self.number(f"inn_{inn + 1}", 0, 0, min(_MOST_AT_AN_INN, board.numbers.kegs))
        layouts = value_tile_layouts(board)
        labels = [" / ".join(str(value or "–") for value in layout) for layout in layouts]
        self.choice("value_tiles", (None, None), zip(labels, layouts, strict=True))
        self.number("stored_kegs", 0, 0, most_places(board) + 1)
        self.number("cart", 0, 0, len(board.road) - 1)
        self.number("load", 0, 0, most_load(most_places(board)))

    def _entered(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    @property
    def scores(self) -> tuple[Score, ...]:
        """What the sheet shows, in the order of the players."""
        return tuple(map(self._score, self._sheets))

    def _score(self, sheet: dict[str, Any]) -> Score:
        facts = dict(sheet)
        markers = [facts.pop(kind) for kind in RESOURCES]
        if self._expansion:
            facts["delivered"] = [facts.pop(f"inn_{inn + 1}") for inn in range(len(self._board.inns))]
            if not can_be_loaded(self._board, facts["cart"]):
                facts["load"] = 0
        return final_score(markers, board=self._board, **facts)

    def chosen(self, key: str) -> None:
        if key.startswith("show:seat:"):
            self._seat = int(key.removeprefix("show:seat:"))
            for name, value in self._sheets[self._seat].items():
                self.controls[name].value = value
        else:
            super().chosen(key)

    def scene(self) -> Shown:
        large, small = self._barrels
        if large.value + small.value > self._goals:
            small.value = self._goals - large.value
        self._sheets[self._seat] = entered = self._entered()
        for sheet in self._sheets:
            if entered["first_player"] and sheet is not entered:
                sheet["first_player"] = False
        scores = self.scores
        totals = [f"{name} {self._points(s.total)}" for name, s in zip(self._names, scores, strict=True)]
        levelled = scores[self._seat].markers
        picture = self._track_picture(self._markers, levelled, min(levelled))
        return Shown(picture, self._table(scores), self.text("sheet.summary", totals=totals), self._spots())

    def _table(self, scores: tuple[Score, ...]) -> Html:
        parts = _PARTS + _EXTRA_PARTS if self._expansion else _PARTS
        best = max(score.total for score in scores)
        cells = [tag("small", self.say("sheet.player"))]
        cells += [tag("small", self.say(f"sheet.{part}")) for part in (*parts, "total")]
        for seat, (name, score) in enumerate(zip(self._names, scores, strict=True)):
            cells.append(button(f"show:seat:{seat}", name, css=".kq-one-line", pressed=seat == self._seat))
            cells += [tag("span", self._points(getattr(score, part))) for part in parts]
            leads = len(scores) > 1 and score.total == best > 0
            cells.append(tag("b", self._points(score.total), " ★" if leads else ""))
        return tag("div.kq-score-sheet.kq-with-kegs" if self._expansion else "div.kq-score-sheet", *cells)

    def pointed(self, key: str) -> Pointed:
        sheet = self._sheets[self._seat]
        score = self._score(sheet)
        stages = [self._markers, *exchanges(self._markers, score.rate)]
        words = self.say(
            "sheet.production_sum",
            rate=score.rate,
            lowest=signed(min(self._markers)),
            exchanged=signed(min(stages[-1])),
            level=signed(min(score.markers)),
            sum=f"{max(0, min(score.markers))} × {score.multiplier} = {score.production}",
        )
        if sheet.get("load") and not can_be_loaded(self._board, sheet["cart"]):
            words += " " + self.say("sheet.empty_cart")
        return Pointed(tag("p", tag("b", f"{self._names[self._seat]}: "), words, role="status"))


def score_calculator(
    players: Iterable[str] = ("A", "B"), expansion: bool = True, board: AnyBoard = None, lang: str = "en"
) -> ScoreCalculator:
    """A score sheet for a game on a real table. Click a name, and enter what lies on that player's boards.

    Args:
        players: One to four names.
        expansion: Whether the game was played with Kegs & More.
        board: A board, or a folder with corrected numbers.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget. Its ``scores`` are what it shows, by player, as ``ale.final_score`` gives them.

    Raises:
        KqError: An argument cannot be used.

    >>> from kq_notebooks.ale.lessons import score_calculator
    >>> score_calculator(["Anna", "Ben"])
    <Score sheet: Anna 0, Ben 0>
    """
    return ScoreCalculator(players, expansion, board, lang)
