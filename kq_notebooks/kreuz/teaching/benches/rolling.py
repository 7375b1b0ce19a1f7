"""Many turns on an endless line: the shares settle on the chances, and the mean on the expected value."""

from collections.abc import Sequence
from functools import cache
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.checks import instance, whole_number
from ....core.players import PLAYER_COLOURS
from ....core.text import Messages, Text, decimal
from ....drawing.plot import ORANGE, Plots, percent, single_plot, two_plots
from ....drawing.sketch import GREEN, Sketch
from ....screens.bench import ALL, Bench, Shown
from ....screens.frame import NOTICE, Part
from ....screens.html import Html, button, tag, together
from ...files.components import load_board
from ...rules.network import Colour
from ...rules.pieces import GWB_POINTS, Effect, Event, Kind
from ...rules.state import FACES
from .track import COLOURS, TRAINS

MOST_ROLLS = 10_000
_AT_ONCE = 1, 10, 1000
_RECORDED_FROM = {1: (0, 1, 2, 10, 11), 10: range(20), 1000: range(2000)}
"""For each button, the numbers of rolls at which a page offers it."""
_LISTED = 10
_MARGIN = 1.04
"""Leaves room for the last number under the axis."""
_ROLL, _AFRESH = "show:roll:", "show:afresh"
_Squares = NDArray[np.int64]


_text = Messages("kreuz.rolling")


class RollChart(NamedTuple):
    """The relative frequencies of many turns, and their running mean. The room's dice show it too."""

    driven: _Squares
    """The squares of each turn so far."""
    possible: _Squares
    """The squares of each equally likely outcome."""
    multiplier: int
    shows_theory: bool
    most_dots: int = 3 * _LISTED
    """The running mean has a dot for each turn, up to this many turns."""
    shows_mean: bool = True

    def sketch(self, is_narrow: bool, lang: str) -> Sketch:
        plots = (two_plots if self.shows_mean else single_plot)(is_narrow, lang)
        self._draw_shares(plots, lang)
        if self.shows_mean:
            self._draw_means(plots, lang)
        return plots.sketch

    def _draw_shares(self, plots: Plots, lang: str) -> None:
        span = range(0, self.possible.max() + 1, self.multiplier)
        shares = np.bincount(self.driven, minlength=span.stop) / max(1, len(self.driven))
        plot = plots.add(
            span, [0.25, *shares], _text.say("shares", lang), _text.say("squares", lang), percent
        )
        plot.bars(shares, GREEN, _text.say("rolled", lang))
        if self.shows_theory:
            squares, counts = np.unique(self.possible, return_counts=True)
            plot.rings(squares, counts / len(self.possible), _text.say("chance", lang))

    def _draw_means(self, plots: Plots, lang: str) -> None:
        driven, possible = self.driven, self.possible
        span = range(1, round(_MARGIN * max(len(driven), _LISTED)) + 1)
        plot = plots.add(span, [possible.max()], _text.say("running", lang), _text.say("rolls", lang))
        # The mean swings most at first, so that is where the points lie closest.
        counts = np.unique(np.geomspace(1, max(1, len(driven)), 150).round().astype(int))
        counts = counts[counts <= len(driven)]
        draw = plot.curve if len(driven) <= self.most_dots else plot.line
        draw(counts, driven.cumsum()[counts - 1] / counts, GREEN, _text.say("mean", lang))
        if self.shows_theory:
            plot.line([span[0], span[-1]], [possible.mean()] * 2, ORANGE, _text.say("expected", lang), (7, 6))


class Rolling(Bench):
    """The dice follow from the seed and the series, so the controls change what the same rolls lead to."""

    message_prefix = "kreuz.rolling"
    main_control = "theory"
    css = """
    .kq-root .kq-rolls { flex-wrap: wrap; }
    .kq-root .kq-rolls > button { flex: 1 1 auto; padding-inline: 0.4em; white-space: nowrap; }"""
    recorded_controls: ClassVar = {"theory": ALL}
    remembered = ("_rolled",)
    recorded_series = 48

    def __init__(self, events: bool, seed: int | None, lang: str, shows_mean: bool) -> None:
        super().__init__(lang, seed)
        self._rolled, self._shows_mean = _LISTED, shows_mean
        self._kind = self.choice("train", Kind.EXPRESS, TRAINS)
        self._colour = self.choice("colour", Colour.RED, COLOURS)
        self._events, self._theory = self.switch("events"), self.switch("theory")
        self._events.value = events
        if not shows_mean:
            self._theory.label = self.text("control.chances")

    def arranged(self, examples: Part, controls: Part, picture: Part, words: Part) -> list[Part]:
        return [controls, picture, words, NOTICE]

    def _can_roll(self, n: int) -> bool:
        return self._rolled in (_RECORDED_FROM[n] if self.is_recorded else range(MOST_ROLLS))

    def recorded_clicks(self) -> list[str]:
        return [f"{_ROLL}{n}" for n in _AT_ONCE if self._can_roll(n)] + [_AFRESH] * bool(self._rolled)

    def chosen(self, key: str) -> None:
        if key == _AFRESH:
            self.series, self._rolled = self.series + 1, 0
        elif key in (f"{_ROLL}{n}" for n in _AT_ONCE):
            n = int(key.removeprefix(_ROLL))
            self._rolled = min(MOST_ROLLS, self._rolled + n)
            if self.is_recorded:
                self._rolled -= self._rolled % n

    def scene(self) -> Shown:
        multiplier = min(self._kind.value.top_speed, self._colour.value.speed)
        possible = multiplier * np.array(equally_likely_points(self._events.value), np.int64)
        draws = np.random.default_rng([self.seed, self.series]).random(self._rolled)
        driven = possible[(draws * len(possible)).astype(int)]
        most_dots = 3 if self.is_recorded else 3 * _LISTED  # dots take much room in a page
        chart = RollChart(driven, possible, multiplier, self._theory.value, most_dots, self._shows_mean)
        words = together(self._buttons(), self._findings(driven, possible))
        return Shown(
            chart.sketch(self.is_narrow, self.lang),
            words,
            self.text("summary", n=self._rolled, multiplier=multiplier),
        )

    def _buttons(self) -> Html:
        rolls = (
            button(
                f"{_ROLL}{n}",
                Text("core.so_often", n=n).say(self.lang),
                css=".kq-main",
                disabled=not self._can_roll(n),
            )
            for n in _AT_ONCE
        )
        afresh = button(_AFRESH, self.say("afresh"), disabled=not self._rolled)
        return tag("div.kq-line.kq-rolls", tag("b", self.say("roll")), *rolls, afresh)

    def _findings(self, driven: _Squares, possible: _Squares) -> Html:
        n, shows_mean = len(driven), self._shows_mean
        latest = ("… " if n > _LISTED else "") + ", ".join(map(str, driven[-_LISTED:]))
        guess = self.say("guess" if shows_mean else "guess_shares")
        sentences = [self.say("latest", squares=latest) if n else guess]
        if n and shows_mean:
            mean = decimal(driven.mean(), self.lang)
            sentences.append(self.say("so_far", total=int(driven.sum()), n=n, mean=mean))
        elif n:
            sentences.append(self.say("count", n=n))
        if self._theory.value and shows_mean:
            sentences.append(self.say("in_theory", value=decimal(possible.mean(), self.lang)))
        if n == MOST_ROLLS:
            sentences.append(self.say("full", n=n))
        note = self.is_recorded and tag("small", self.say("recorded", n=self.recorded_series))
        return tag("div", *(tag("p", each) for each in sentences), note, role="status")


def points_after(roll: int, card: Event) -> int:
    """A GWB card is traded at once."""
    if card.effect is Effect.MISS:
        return 0
    return max(0, roll + (GWB_POINTS if card.effect is Effect.GWB else card.change))


@cache
def equally_likely_points(events: bool) -> Sequence[int]:
    """One entry for each roll, face of the colour die and card. Only the first colour brings the card."""
    if not events:
        return FACES
    cards = load_board().events
    return [
        points_after(roll, card) if colour == PLAYER_COLOURS[0] else roll
        for roll in FACES
        for colour in PLAYER_COLOURS
        for card in cards
    ]


def rolling(events: bool = False, seed: int | None = None, lang: str = "en", *, mean: bool = True) -> Rolling:
    """Roll 1, 10 or 1,000 times, and watch the relative frequencies and the mean distance settle.

    It opens on the first ten rolls.

    Args:
        events: Whether it starts with the event cards in play. Each is drawn from the whole pile.
        seed: The same seed gives the same rolls. Without one, they are new each time.
        lang: ``"en"`` or ``"de"``.
        mean: Whether it shows the mean. Leave that out for a class that is still to guess it.

    Returns:
        A widget, to be shown as a cell's last line.

    Raises:
        KqError: An argument is none of these.

    >>> from kq_notebooks.kreuz.lessons import rolling
    >>> rolling()
    <Rolling: 10 turns at ×3>
    """
    seed = None if seed is None else whole_number(seed, "seed", 0, 2**63 - 1)
    return Rolling(instance(events, bool, "events"), seed, lang, instance(mean, bool, "mean"))
