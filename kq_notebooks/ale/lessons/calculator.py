"""A score sheet for a game on a real table."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any

from ...core.checks import instance, sequence
from ...core.errors import BadArgument
from ...core.text import Text
from ...screens.bench import Shown
from ...screens.controls import Button, TextField
from ...screens.frame import NOTICE, WHY, Part, Pointed, group
from ...screens.html import Html, button, tag, together
from ..analysis import final_score
from ..analysis.arguments import can_be_loaded, most_load, most_places, value_tile_layouts
from ..rules.pieces import RESOURCES, SEATS, Goal
from ..rules.scoring import Score, exchanges
from .bench import AnyBoard, signed
from .track import TrackBench

_MOST_AT_AN_INN = 15
_LONGEST_NAME = 40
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
        self._name = TextField(
            "name",
            self.text("sheet.name"),
            self._names[0],
            act=self._rename,
            tip=self.text("sheet.name"),
            css="kq-grow",
        )
        self._add = Button("add", self.text("sheet.add"), act=self._add_player)
        self._remove = Button("remove", self.text("sheet.remove"), act=self._remove_player)

    def arranged(self, examples: Part, controls: Part, picture: Part, words: Part) -> list[Part]:
        self._add.enabled, self._remove.enabled = len(self._names) < SEATS[-1], len(self._names) > 1
        players = group("kq-row kq-players", self._name, self._add, self._remove)
        return [words, players, picture, WHY, controls, NOTICE]

    def _rename(self) -> None:
        """While the field is empty, the name stays as it was."""
        self._names[self._seat] = self._name.value.strip()[:_LONGEST_NAME] or self._names[self._seat]

    def _add_player(self) -> None:
        self._names.append(next(letter for letter in ascii_uppercase if letter not in self._names))
        self._sheets.append(dict(self._start))
        self._open(len(self._names) - 1)

    def _remove_player(self) -> None:
        del self._names[self._seat], self._sheets[self._seat]
        self._open(min(self._seat, len(self._names) - 1))

    def _open(self, seat: int) -> None:
        self._name.value, self._seat = self._names[seat], seat
        for name, value in self._sheets[seat].items():
            self.controls[name].value = value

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
        if not key.startswith("show:seat:"):
            super().chosen(key)
        elif (seat := int(key.removeprefix("show:seat:"))) < len(self._names):  # or it has just been removed
            self._open(seat)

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
        """A phone has room for the totals, and for the parts of one player's."""
        parts = _PARTS + _EXTRA_PARTS if self._expansion else _PARTS
        columns, best = () if self.is_narrow else parts, max(score.total for score in scores)
        cells = [tag("small", self.say(f"sheet.{part}")) for part in ("player", *columns, "total")]
        for seat, (name, score) in enumerate(zip(self._names, scores, strict=True)):
            cells.append(button(f"show:seat:{seat}", name, pressed=seat == self._seat))
            cells += [tag("span", self._points(getattr(score, part))) for part in columns]
            leads = len(scores) > 1 and score.total == best > 0
            cells.append(tag("b", self._with_unit(score.total), " ★" if leads else ""))
        own = (
            f"{self.say(f'sheet.{part}')} {self._with_unit(getattr(scores[self._seat], part))}"
            for part in parts
        )
        sheet = tag("div.kq-score-sheet", *cells, style=f"--kq-columns: {len(columns) + 1}")
        return together(sheet, tag("small", " · ".join(own)) if self.is_narrow else None)

    def _with_unit(self, points: float) -> str:
        return self.say("points", n=self._points(points)).replace(" ", "\u00a0")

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
        lead = f"{self._names[self._seat]}, {self._with_unit(score.total)}. "
        return Pointed(tag("p", tag("b", lead), words, role="status"))


def score_calculator(
    players: Iterable[str] = ("A", "B"), expansion: bool = True, board: AnyBoard = None, lang: str = "en"
) -> ScoreCalculator:
    """A score sheet for a game on a real table. Choose a name, and enter what lies on that player's boards.

    Args:
        players: One to four names. On the screen, players can be added, renamed and removed.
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
