"""The race as a picture: the two cards ahead, the falling prices, and the chances of the next card."""

from collections.abc import Sequence

from matplotlib.path import Path

from ....core.text import Text
from ....drawing.paints import PAINT
from ....drawing.sketch import INK, WHITE, Box, Sketch, disc, line, merged, rounded
from ...analysis.timing import tracks_to_come
from ...analysis.timing.tracks import tally
from ...drawing.art import EDGE, draw_card, draw_engine, draw_track
from ...rules.actions import Build
from ...rules.state import State
from .race import RIVAL, YOU, Race, Turn

_FAINT, _GRID, _ZONE, _DEEP_ZONE = "#6f6858", "#e4decd", "#bfe3cf", "#1d6b4f"
_PAINTS = PAINT["yellow"], PAINT["violet"]
_LINES = "#a87c00", PAINT["violet"]
_PLOT = Box(318, 128, 830, 352)
_SLOTS, _TOP_PRICE = 8, 90
_PITCH = (_PLOT.right - _PLOT.left) / _SLOTS
_HEADINGS = 380


def race_picture(race: Race, thresholds: bool, lang: str) -> Sketch:
    sketch, state = Sketch(1040, 404), race.now.state
    for seat in YOU, RIVAL:
        _draw_player(sketch, state, seat, race.over and state.seat == seat, lang)
    turns = race.turns[: race.at + 1][-_SLOTS:]
    _draw_frame(sketch, lang)
    if thresholds or race.over:
        _draw_thresholds(sketch, turns, lang)
    _draw_prices(sketch, turns, race.over)
    _draw_turned_up(sketch, turns, lang)
    _draw_chances(sketch, state, lang)
    return sketch


def _draw_player(sketch: Sketch, state: State, seat: int, built: bool, lang: str) -> None:
    x, player = 72 + 124 * seat, state.players[seat]
    sketch.text(_say(f"seat.{seat}", lang), (x, _HEADINGS), 19, bold=True)
    draw_card(sketch, player.row[0], Box(x - 54, 206, x + 54, 356))
    draw_engine(sketch, _PAINTS[seat], (x, 272 if built else 170), 1.4, "")
    sketch.add(rounded(Box(x - 54, 52, x + 54, 128), 8), WHITE, _LINES[seat], 2.5)
    sketch.text(_say("paid" if built else "price", lang), (x, 111), 15, _FAINT)
    sketch.text(f"£{state.price(seat)}", (x, 79), 34, bold=True)
    cash = (state.apply(Build()) if built else state).players[seat].cash
    sketch.text(_say("cash", lang, pounds=cash), (x, 28), 16, _FAINT)


def _x(slot: int) -> float:
    return _PLOT.left + (slot + 0.5) * _PITCH


def _y(pounds: float) -> float:
    return _PLOT.bottom + min(pounds / _TOP_PRICE, 1) * (_PLOT.top - _PLOT.bottom)


def _draw_frame(sketch: Sketch, lang: str) -> None:
    sketch.text(_say("prices", lang), (_PLOT.left - 38, _HEADINGS), 19, align=0, bold=True)
    grid = (line([(_PLOT.left, _y(p)), (_PLOT.right, _y(p))]) for p in range(0, _TOP_PRICE + 1, 10))
    sketch.add(merged(grid), None, _GRID)
    for pounds in range(0, _TOP_PRICE, 20):
        sketch.text(f"£{pounds}", (_PLOT.left - 8, _y(pounds)), 15, _FAINT, align=1)


def _draw_thresholds(sketch: Sketch, turns: Sequence[Turn], lang: str) -> None:
    for slot, turn in enumerate(turns):
        if turn.state.seat == YOU:
            left, right, top = _x(slot) - 22, _x(slot) + 22, _y(turn.timing.threshold)
            sketch.add(rounded(Box(left, _PLOT.bottom, right, top), 0), _ZONE)
            sketch.add(line([(left, top), (right, top)]), None, _DEEP_ZONE, 2.5)
    sketch.add(rounded(Box(664, _HEADINGS - 8, 684, _HEADINGS + 8), 0), _ZONE)
    sketch.add(line([(664, _HEADINGS + 8), (684, _HEADINGS + 8)]), None, _DEEP_ZONE, 2.5)
    sketch.text(_say("zone", lang), (692, _HEADINGS), 15, _DEEP_ZONE, align=0)


def _mark(seat: int, x: float, y: float, size: float) -> Path:
    return disc((x, y), size) if seat == YOU else rounded(Box.around((x, y), 0.9 * size), 1)


def _draw_prices(sketch: Sketch, turns: Sequence[Turn], over: bool) -> None:
    """A line for each player, with a mark where that player decides."""
    points = [[(_x(n), _y(turn.state.price(seat))) for n, turn in enumerate(turns)] for seat in (YOU, RIVAL)]
    sketch.add(line(points[YOU]), None, _LINES[YOU], 4)
    sketch.add(line(points[RIVAL]), None, _LINES[RIVAL], 3, dashes=(5, 8))
    for slot, turn in enumerate(turns):
        seat = turn.state.seat
        sketch.add(_mark(seat, *points[seat][slot], 9), _PAINTS[seat], INK, 1.5)
    if over:
        sketch.add(disc(points[seat][-1], 16), None, INK, 3)


def _draw_turned_up(sketch: Sketch, turns: Sequence[Turn], lang: str) -> None:
    for slot in range(_SLOTS):
        box = Box(_x(slot) - 29, 32, _x(slot) + 29, 108)
        if slot < len(turns):
            state = turns[slot].state
            draw_card(sketch, state.turned_up[-1], box)
            sketch.text(_say(f"seat.{state.seat}", lang), (_x(slot), 17), 14, _FAINT)
        else:
            sketch.add(rounded(box, 4), None, EDGE, 1, dashes=(3, 5))


def _draw_chances(sketch: Sketch, state: State, lang: str) -> None:
    sketch.text(_say("next_card", lang), (862, _HEADINGS), 19, align=0, bold=True)
    for tracks, (count, chance) in enumerate(zip(tally(state.pile), tracks_to_come(state), strict=True)):
        y = 322 - 80 * tracks
        sketch.add(rounded(Box(862, y - 24, 918, y + 24), 5), WHITE, EDGE)
        for track in range(tracks):
            draw_track(sketch, 890 + 17 * track - 8.5 * (tracks - 1), y - 15, y + 15, 5.8)
        if not tracks:
            sketch.text("0", (890, y), 20, _FAINT)
        sketch.add(rounded(Box(926, y + 2, 926 + 200 * min(chance, 0.52), y + 24), 0), "#c9b98f")
        sketch.text(_say("percent", lang, n=round(100 * chance)), (930, y + 13), 17, align=0, bold=True)
        sketch.text(_say("count", lang, n=count, pile=len(state.pile)), (930, y - 13), 15, _FAINT, align=0)


def _say(key: str, lang: str, /, **facts: object) -> str:
    return Text(f"kairo.waiting.{key}", **facts).say(lang)
