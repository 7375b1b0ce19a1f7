"""The bench of the lesson "Build or wait", on which the price falls card by card, and its picture."""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple

from ...core.text import Messages, Text
from ...drawing.descriptions import series
from ...drawing.plot import Plot, whole_pounds
from ...drawing.sketch import (
    FAINT,
    GREEN,
    INK,
    PAINT,
    PALE_GREEN,
    WHITE,
    Box,
    Sketch,
    disc,
    line,
    rounded,
)
from ...screens.bench import ALL, Bench, Shown
from ...screens.frame import Pointed
from ...screens.html import Html, button, tag, together
from ..analysis.timing import tally, tracks_to_come
from ..drawing.art import EDGE, draw_card, draw_engine, draw_track
from ..files.cards import load_cards
from ..rules.actions import Build
from ..rules.cards import STARTING_CASH, Terrain
from ..rules.state import State
from ..rules.words import sum_in_words
from .race import RIVAL, YOU, Race, Turn, building_position

_CSS = """
.kq-verdicts .kq-racing:disabled { opacity: 0.3; cursor: default; }
[data-shape="phone"] .kq-bench > .kq-verdicts:has(.kq-racing) { order: 0; }
"""
_TERRAINS = [(terrain.word, terrain) for terrain in Terrain]
_PAINTS = PAINT["yellow"], PAINT["violet"]
_LINES = "#a87c00", PAINT["violet"]
_SLOTS, _TOP_PRICE = 8, 90
_PITCH = 64
_HEADINGS = 380
_TYPE = 17
_MARKS = disc((0, 0), 1.85), rounded(Box.around((0, 0), 1.65), 0.2)
_say = Messages("kairo.waiting").say


class _Settings(NamedTuple):
    mine: Terrain
    theirs: Terrain
    worth: int
    their_cash: int


@lru_cache(maxsize=128)
def _turns(settings: _Settings, seed: str) -> tuple[Turn, ...]:
    plain = [card for card in load_cards() if card.tracks == 1]
    mine = next(card for card in plain if card.terrain is settings.mine)
    theirs = next(card for card in plain if card.terrain is settings.theirs and card != mine)
    start = building_position([str(mine), str(theirs)], cash=[STARTING_CASH, settings.their_cash])
    return Race.dealt(start, settings.worth, random.Random(seed)).turns


def _sums(amounts: range) -> list[tuple[str, int]]:
    return [(f"£{pounds}", pounds) for pounds in amounts]


class FallingPrice(Bench):
    message_prefix = "kairo.waiting"
    css = _CSS
    examples: ClassVar = {
        "level": {},
        "behind": {"theirs": Terrain.SAVANNA},
        "ahead": {"mine": Terrain.VILLAGE, "theirs": Terrain.RIVER},
        "broke": {"cash": 0},
        "much": {"worth": 40},
    }
    recorded_controls: ClassVar = {"thresholds": ALL}
    remembered = ("_progress",)
    recorded_series = 12

    def __init__(self, seed: int | None, lang: str) -> None:
        super().__init__(lang, seed)
        self._mine = self.choice("mine", Terrain.DESERT, _TERRAINS)
        self._theirs = self.choice("theirs", Terrain.DESERT, _TERRAINS)
        self._worth = self.choice("worth", 20, _sums(range(5, 50, 5)))
        self._cash = self.choice("cash", STARTING_CASH, _sums(range(0, STARTING_CASH + 1, 10)))
        self._thresholds = self.switch("thresholds")
        self._settings: _Settings | None = None
        self._races: dict[int, Race] = {}
        """The races with the present settings, by their series."""

    @property
    def _race(self) -> Race:
        """The race that is shown."""
        return self._races[max(self._races)]

    @property
    def _progress(self) -> tuple[int, bool]:
        """All that a page remembers of a race: the turn in it, and whether it is over."""
        race = self._races.get(self.series, Race(()))
        return race.at, race.over

    @_progress.setter
    def _progress(self, progress: tuple[int, bool]) -> None:
        self._settings, turns = self._deal()
        self._races = {self.series: Race(turns, *progress)}

    def recorded_clicks(self) -> list[str]:
        return ["next"] if self._race.over else ["build", "pass"]

    def mark(self) -> bool | None:
        return not self._race.slips if self._race.over else None

    def _deal(self) -> tuple[_Settings, tuple[Turn, ...]]:
        settings = _Settings(self._mine.value, self._theirs.value, self._worth.value, self._cash.value)
        return settings, self.worked_out(_turns, settings, f"{self.seed} {self.series + 1}")

    def chosen(self, key: str) -> None:
        race = self._race
        if key == "next" and race.over:
            self.series = max(self._races) + 1
        elif key == "build" and not race.over:
            race.build()
        elif key == "pass" and not race.over:
            race.wait()

    def scene(self) -> Shown:
        settings, turns = self._deal()
        if settings != self._settings:
            self._settings, self._races = settings, {}
        race = self._races.setdefault(self.series, Race(turns))
        state, price = race.now.state, race.now.timing.price
        buttons = tag(
            "div.kq-line",
            _button("build", self.say("button.build", price=state.price(YOU)), "b", live=not race.over),
            _button("pass", self.say("button.pass"), "p", live=not race.over),
            _button("next", self.say("button.next"), "n", live=race.over),
        )
        key = f"summary.built.{state.seat}" if race.over else "summary.open"
        summary = self.text(key, race=self.series + 1, n=len(state.turned_up), price=price)
        picture = race_picture(race, self._thresholds.value, self.is_narrow, self.lang)
        return Shown(picture, together(buttons, self._review(race) if race.over else None), summary)

    def pointed(self, key: str) -> Pointed:
        race = self._race
        state, timing = race.now
        if race.over:
            words = [self.say(f"built.{state.seat}", price=timing.price, gain=_signed(race.now.gain))]
        else:
            words = [self.say("your_turn", sum=sum_in_words(state, YOU), worth=self._worth.value)]
            if self._thresholds.value:
                words.append(timing.verdict.say(self.lang))
        return Pointed(tag("p", " ".join(words), role="status"))

    def _review(self, race: Race) -> Html:
        key, races = ("one_race", [race]) if self.is_recorded else ("score", list(self._races.values()))
        score = self.say(
            key,
            n=len(races),
            yours=_signed(sum(each.now.gain for each in races)),
            best=_signed(sum(each.best.gain for each in races)),
        )
        verdicts = [self._slip(turn) for turn in race.slips] or [tag("p.kq-allowed", self.say("flawless"))]
        return together(tag("div", score), *verdicts)

    def _slip(self, turn: Turn) -> Html:
        facts = {"price": turn.timing.price, "threshold": turn.timing.threshold, "cost": turn.stake}
        return tag("p.kq-refused", self.say("slip.late" if turn.builds else "slip.early", **facts))


def _button(key: str, label: str, hotkey: str, live: bool) -> Html:
    css = ".kq-main.kq-wide.kq-racing"
    if not live:
        return button(key, label, css=css, disabled=True)
    return button(key, label, css=css, data_hotkey=hotkey, data_primary=key != "build")


def _signed(pounds: float) -> str:
    sign = "−" if pounds < 0 else "+"
    return f"{sign}£{abs(pounds):.0f}" if pounds else "£0"


def falling_price(seed: int | None = None, lang: str = "en") -> FallingPrice:
    """Race the computer to build first while the price falls, and learn what each mistake cost.

    Args:
        seed: The same seed turns up the same cards. Without one, they are new each time.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget, with sliders for the two terrains, what building first is worth, and the rival's cash.

    Raises:
        KqError: An argument cannot be used.

    >>> from kq_notebooks.kairo.lessons import falling_price
    >>> falling_price()
    <Falling price, race 1: you decide after card 1>
    """
    return FallingPrice(seed, lang)


def race_picture(race: Race, thresholds: bool, is_narrow: bool, lang: str) -> Sketch:
    """On a phone the prices lie beneath the players and the chances, and otherwise between them."""
    sketch, state = Sketch(570, 796) if is_narrow else Sketch(1040, 404), race.now.state
    floor, left = (392, 52) if is_narrow else (0, 318)
    for seat in YOU, RIVAL:
        at = 72 + (150 if is_narrow else 124) * seat, floor
        _draw_player(sketch, at, state, seat, race.over and state.seat == seat, lang)
    _draw_chances(sketch, (sketch.width - (210 if is_narrow else 184), floor), state, lang)
    turns, box = race.turns[: race.at + 1][-_SLOTS:], Box(left, 128, left + _SLOTS * _PITCH, 352)
    plot = Plot(sketch, box, (-0.5, _SLOTS - 0.5), (0, _TOP_PRICE), _TYPE)
    sketch.text(_say("prices", lang), (left - 38, _HEADINGS), 19, align=0, bold=True)
    plot.y_axis(range(0, _TOP_PRICE + 1, 10), lambda pounds: "" if pounds % 20 else whole_pounds(pounds))
    if thresholds or race.over:
        _draw_thresholds(plot, turns, lang)
    _draw_prices(plot, turns, race.over)
    for seat in YOU, RIVAL:
        prices = enumerate((f"£{turn.state.price(seat)}" for turn in turns), race.at + 2 - len(turns))
        sketch.describe(series(f"{_say('prices', lang)} ({_say(f'seat.{seat}', lang)})", prices))
    _draw_turned_up(sketch, plot.at(range(_SLOTS), 0)[:, 0].tolist(), turns, lang)
    return sketch


def _draw_player(
    sketch: Sketch, foot: tuple[float, float], state: State, seat: int, built: bool, lang: str
) -> None:
    (x, y), player = foot, state.players[seat]
    sketch.text(_say(f"seat.{seat}", lang), (x, y + _HEADINGS), 19, bold=True)
    draw_card(sketch, player.row[0], Box(x - 54, y + 206, x + 54, y + 356))
    engine = x, y + (272 if built else 170)
    with sketch.piece(f"engine {seat}", engine):
        draw_engine(sketch, _PAINTS[seat], engine, 1.4, "")
    sketch.add(rounded(Box(x - 54, y + 52, x + 54, y + 128), 8), WHITE, _LINES[seat], 2.5)
    sketch.text(_say("paid" if built else "price", lang), (x, y + 111), _TYPE, FAINT)
    sketch.text(f"£{state.price(seat)}", (x, y + 79), 34, bold=True)
    cash = (state.apply(Build()) if built else state).players[seat].cash
    sketch.text(_say("cash", lang), (x, y + 37), _TYPE, FAINT)
    sketch.text(f"£{cash}", (x, y + 13), _TYPE, FAINT)
    facts = player.row[0].words.say(lang), f"{_say('price', lang)} £{state.price(seat)}"
    sketch.describe(f"{_say(f'seat.{seat}', lang)}: {'; '.join(facts)}; {_say('cash', lang)} £{cash}")


def _draw_thresholds(plot: Plot, turns: Sequence[Turn], lang: str) -> None:
    """Shade, for each of your turns, the prices at which building is best."""
    zones = [
        Box.around(plot.at([slot - 0.34, slot + 0.34], [0, min(turn.timing.threshold, _TOP_PRICE)]))
        for slot, turn in enumerate(turns)
        if turn.state.seat == YOU
    ]
    key = Box(plot.box.right - 176, _HEADINGS - 8, plot.box.right - 156, _HEADINGS + 8)
    for zone in *zones, key:
        plot.sketch.add(rounded(zone, 0), PALE_GREEN)
        plot.sketch.add(line([(zone.left, zone.top), (zone.right, zone.top)]), None, GREEN, 2.5)
    plot.sketch.text(_say("zone", lang), (key.right + 8, _HEADINGS), _TYPE, GREEN, align=0)


def _draw_prices(plot: Plot, turns: Sequence[Turn], over: bool) -> None:
    """Draw a line for each player's price, with a mark where that player decides."""
    prices = [[min(turn.state.price(seat), _TOP_PRICE) for turn in turns] for seat in (YOU, RIVAL)]
    plot.line(range(len(turns)), prices[YOU], _LINES[YOU], width=4)
    plot.line(range(len(turns)), prices[RIVAL], _LINES[RIVAL], dashes=(5, 8), width=3)
    for slot, turn in enumerate(turns):
        seat = turn.state.seat
        plot.marks(slot, prices[seat][slot], _MARKS[seat], _PAINTS[seat])
    if over:
        plot.sketch.add(disc(plot.at(slot, prices[seat][-1])[0], 16), None, INK, 3)


def _draw_turned_up(sketch: Sketch, xs: Sequence[float], turns: Sequence[Turn], lang: str) -> None:
    for slot, x in enumerate(xs):
        box = Box(x - 30.5, 32, x + 30.5, 108)
        if slot < len(turns):
            state = turns[slot].state
            with sketch.piece(f"{len(state.turned_up)} {state.turned_up[-1]}", box.middle, entrance="flip"):
                draw_card(sketch, state.turned_up[-1], box)
            sketch.text(_say(f"seat.{state.seat}", lang), (x, 17), _TYPE, FAINT)
        else:
            sketch.add(rounded(box, 4), None, EDGE, 1, dashes=(3, 5))


def _draw_chances(sketch: Sketch, corner: tuple[float, float], state: State, lang: str) -> None:
    x, floor = corner
    sketch.text(_say("next_card", lang), (x, floor + _HEADINGS), 19, align=0, bold=True)
    for tracks, (count, chance) in enumerate(zip(tally(state.pile), tracks_to_come(state), strict=True)):
        y = floor + 322 - 80 * tracks
        sketch.add(rounded(Box(x, y - 24, x + 56, y + 24), 5), WHITE, EDGE)
        for track in range(tracks):
            draw_track(sketch, x + 28 + 17 * track - 8.5 * (tracks - 1), y - 15, y + 15, 5.8)
        if not tracks:
            sketch.text("0", (x + 28, y), 20, FAINT)
        sketch.add(rounded(Box(x + 64, y + 2, x + 64 + 200 * min(chance, 0.52), y + 24), 0), "#c9b98f")
        sketch.text(_say("percent", lang, n=round(100 * chance)), (x + 68, y + 13), _TYPE, align=0, bold=True)
        cards = _say("count", lang, n=count, pile=len(state.pile))
        words = _say("next_card", lang), Text("kairo.tracks", n=tracks).say(lang)
        sketch.describe(f"{', '.join(words)}: {_say('percent', lang, n=round(100 * chance))}; {cards}")
        sketch.text(cards, (x + 64, y - 13), _TYPE, FAINT, align=0)
