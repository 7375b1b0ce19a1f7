"""The benches about the final score, both on the production track: the exchange, and a score sheet."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import ceil
from string import ascii_uppercase
from typing import Any, ClassVar

from ...core.checks import instance, sequence
from ...core.errors import BadArgument
from ...core.text import Text, factor, times
from ...drawing.sketch import (
    FAINT,
    GREEN,
    GRID,
    INK,
    PALE_GREEN,
    WHITE,
    Box,
    Sketch,
    disc,
    line,
    merged,
    rounded,
)
from ...screens.bench import Shown
from ...screens.controls import Button, TextField
from ...screens.frame import NOTICE, WHY, Part, Pointed, Spot, group
from ...screens.html import Html, button, tag, together
from ..analysis import final_score
from ..analysis.arguments import can_be_loaded, most_load, most_places, track, value_tile_layouts
from ..drawing.art import KIND_PAINT, draw_marker
from ..rules.pieces import RESOURCES, SEATS, Goal
from ..rules.position import Markers, Score, bought, exchanges
from ..rules.words import minus, signed
from .bench import AleBench, AnyBoard

_LEFT, _LENGTH, _PITCH, _HEIGHT = 128, 900, 30, 266
_LANES = (*(kind.value for kind in RESOURCES), "brewmaster")
_RUN_UP, _TRAIL = "#f0e9d6", "#b3a88c"
_MOST_AT_AN_INN = 15
_LONGEST_NAME = 40
_PARTS = "production", "barrels", "first_player"
_EXTRA_PARTS = "inns", "cart", "storage"


def setting(markers: Sequence[int], brewmaster: int, ducats: int) -> dict[str, object]:
    return {**dict(zip(_LANES, (*markers, brewmaster), strict=True)), "ducats": ducats}


class TrackBench(AleBench):
    """A click or a tap on a lane puts its marker there."""

    def _add_track(self, markers: Sequence[int], brewmaster: int, ducats: int) -> None:
        self._track = track(self._board)
        for name, spot in zip(_LANES, (*markers, brewmaster), strict=True):
            self.number(name, spot, self._track[0], self._track[-1])
        self.number("ducats", ducats, 0, 99)

    @property
    def _markers(self) -> tuple[int, ...]:
        return tuple(self.controls[kind].value for kind in RESOURCES)

    def chosen(self, key: str) -> None:
        lane, _, spot = key.removeprefix("show:").partition(":")
        self.controls[lane].value = int(spot)

    @property
    def _rows(self) -> list[Sequence[int]]:
        """On a phone the track is folded into two."""
        columns = ceil(len(self._track) / (2 if self.is_narrow else 1))
        return [self._track[n : n + columns] for n in range(0, len(self._track), columns)]

    def _cells(self, lane: int, first: int, last: int) -> Box:
        """The box round a lane's spots from ``first`` to ``last``, which lie in one row."""
        below, row = next(
            (n, row)
            for n, row in enumerate(reversed(self._rows))
            if first >= row[0] or row[0] == self._track[0]
        )
        left, right = (_LEFT + (spot - row[0]) * _LENGTH / len(self._track) for spot in (first, last + 1))
        y = (below + 1) * _HEIGHT - 44 - lane * _PITCH - (10 if lane == len(RESOURCES) else 0)
        return Box(left, y - _PITCH / 2, right, y + _PITCH / 2)

    def _spots(self) -> list[Spot]:
        return [
            Spot(f"show:{name}:{spot}", f"{label} {minus(spot)}", self._cells(lane, spot, spot))
            for lane, (name, label) in enumerate((name, self.say(f"control.{name}")) for name in _LANES)
            for spot in self._track
        ]

    def _track_picture(self, markers: Sequence[int], dots: Sequence[int], level: int) -> Sketch:
        """A line leads from each marker to a dot. The column of ``level`` is lit."""
        rows = self._rows
        sketch = Sketch(round(self._cells(0, rows[0][0], rows[0][-1]).right) + 12, len(rows) * _HEIGHT)
        for row in rows:
            self._draw_grid(sketch, row, level)
            self._draw_rates(sketch, row)
        for lane, (kind, here, there) in enumerate(zip(RESOURCES, markers, dots, strict=True)):
            if here != there:
                for row in rows:
                    way = [spot for spot in row if min(here, there) <= spot <= max(here, there)]
                    sketch.add(line([self._middle(lane, spot) for spot in way]), None, _TRAIL, 4)
                sketch.add(disc(self._middle(lane, there), 6.5), KIND_PAINT[kind], INK, 1)
        standing = zip((*RESOURCES, None), (*markers, self.controls["brewmaster"].value), strict=True)
        for lane, (marker, spot) in enumerate(standing):
            with sketch.piece(_LANES[lane], at := self._middle(lane, spot)):
                draw_marker(sketch, marker, at, 13)
        return sketch

    def _middle(self, lane: int, spot: int) -> tuple[float, float]:
        return self._cells(lane, spot, spot).middle

    def _draw_grid(self, sketch: Sketch, row: Sequence[int], level: int) -> None:
        bottom = self._cells(len(RESOURCES) - 1, row[0], row[0]).bottom
        columns = {spot: self._cells(0, spot, spot)._replace(bottom=bottom) for spot in row}
        for paint, spots in groupby(row, lambda spot: WHITE if spot > 0 else _RUN_UP):
            sketch.add(merged(rounded(columns[spot], 0) for spot in spots), paint, GRID)
        if lit := columns.get(level):
            sketch.add(rounded(lit._replace(top=lit.top + 25), 0), PALE_GREEN)
        for spot, box in columns.items():
            ink = INK if spot > 0 else FAINT
            sketch.text(minus(spot), (box.middle[0], box.top + 13), 16, ink, bold=spot == level)
        for lane, name in enumerate(_LANES):
            sketch.text(self.say(f"control.{name}"), (_LEFT - 6, self._middle(lane, row[0])[1]), 17, align=1)

    def _draw_rates(self, sketch: Sketch, row: Sequence[int]) -> None:
        his = self._board.exchange(self.controls["brewmaster"].value)
        for rates, alike in groupby(row, self._board.exchange):
            spots = list(alike)
            box, lit = self._cells(len(RESOURCES), spots[0], spots[-1]), rates == his
            sketch.add(rounded(box.inset(1), 4), PALE_GREEN if lit else WHITE, GREEN if lit else GRID)
            for drop, words in (12, f"{rates.rate}:1"), (32, factor(rates.multiplier, self.lang)):
                sketch.text(words, (box.middle[0], box.bottom - drop), 16, INK if lit else FAINT, bold=lit)


class ExchangeSteps(TrackBench):
    examples: ClassVar = {
        "middle": {},
        "master": {"brewmaster": 20},
        "novice": {"brewmaster": 0},
        "early": setting((7, 10, 16, -5, 8), 4, 30),
    }
    recorded_controls: ClassVar = {"brewmaster": (7, 13, 16, 18)}
    remembered = ("_settings", "_done")
    controls_start_afresh = True

    def __init__(self, board: AnyBoard, lang: str) -> None:
        super().__init__(board, lang)
        self._add_track((18, 12, 9, 7, 3), 10, 0)
        self._settings: list[int] = []
        self._stages: list[Markers] = []
        self._done = 0

    def chosen(self, key: str) -> None:
        last = len(self._stages) - 1
        goals = {"show:back": self._done - 1, "show:step": self._done + 1, "show:end": last, "show:reset": 0}
        if key in goals:
            self._done = max(0, min(goals[key], last))
        else:
            super().chosen(key)

    def recorded_clicks(self) -> list[str]:
        return ["show:reset", "show:back", "show:step", "show:end"]

    def _level(self, markers: Markers) -> int:
        return min(bought(self._board.numbers, markers, self.controls["ducats"].value))

    def scene(self) -> Shown:
        self._row = self._board.exchange(self.controls["brewmaster"].value)
        if (settings := [control.value for control in self.controls.values()]) != self._settings:
            self._settings, self._done = settings, 0
        self._stages = [self._markers, *exchanges(self._markers, self._row.rate)]
        done, last = self._done, len(self._stages) - 1
        live = {"reset": done > 0, "back": done > 0, "step": done < last, "end": done < last}
        buttons = (
            self._button(f"show:{key}", self.say(f"exchange.button.{key}"), on, main=key == "step")
            for key, on in live.items()
        )
        now, best = self._stages[done], max(self._stages, key=self._level)
        verdicts = [self._verdict("end" if done == last else "now", now)]  # the end is for the pupil to find
        if done == last and self._level(best) > self._level(now):
            verdicts.append(self._verdict("early", best))
        summary = self.text("exchange.summary", markers=list(now), rate=self._row.rate, done=done, of=last)
        picture = self._track_picture(now, self._markers, min(now))
        return Shown(picture, together(tag("div.kq-line", *buttons), *verdicts), summary, self._spots())

    def _verdict(self, when: str, markers: Markers) -> str:
        level, multiplier = self._level(markers), self._row.multiplier
        words = self.say(
            "exchange.outcome" if self._level(markers) == min(markers) else "exchange.with_ducats",
            n=self._stages.index(markers),
            lowest=minus(min(markers)),
            level=minus(level),
            sum=f"{times(max(0, level), multiplier, self.lang)} = {max(0, level) * multiplier}",
        )
        kind = "p.kq-refused" if when == "early" else "p"
        return tag(kind, tag("b", self.say(f"exchange.{when}")), tag("span", words))

    def pointed(self, key: str) -> Pointed:
        words = [self.say("exchange.rule", n=self._row.rate)]
        if self._done:
            before, after = self._stages[self._done - 1 : self._done + 1]
            changes = [
                Text("ale.gain.steps", what=kind.word, by=signed(new - old))
                for kind, old, new in zip(RESOURCES, before, after, strict=True)
                if new != old
            ]
            words = [self.say("exchange.made", n=self._done, changes=changes)]
        if self._done == len(self._stages) - 1:
            words.append(self.say("exchange.over"))
        return Pointed(tag("p", " ".join(words), role="status"))


def exchange_steps(board: AnyBoard = None, lang: str = "en") -> ExchangeSteps:
    """Set the markers and the brewmaster, and make the final exchange step by step.

    Args:
        board: A board, or a folder with corrected numbers.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget, to be shown as a cell's last line.

    Raises:
        KqError: An argument cannot be used.

    >>> from kq_notebooks.ale.lessons import exchange_steps
    >>> exchange_steps()
    <Markers on 18, 12, 9, 7, 3 after 0 of 5 exchanges at 3:1>
    """
    return ExchangeSteps(board, lang)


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
            lowest=minus(min(self._markers)),
            exchanged=minus(min(stages[-1])),
            level=minus(min(score.markers)),
            sum=f"{times(max(0, min(score.markers)), score.multiplier, self.lang)} = {score.production}",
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
