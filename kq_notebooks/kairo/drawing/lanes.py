"""The table: Africa, the cards in the middle, and a lane from the Cape to Cairo for each player."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from ...core.text import Text
from ...drawing.paints import PAINT, ink_on
from ...drawing.sketch import (
    GOLD,
    INK,
    PAPER,
    WHITE,
    Box,
    Points,
    Sketch,
    disc,
    lettering,
    line,
    merged,
    polygon,
    reused,
    rounded,
    text_width,
)
from ...files.disk import shipped
from ...files.outlines import read_outline
from ..rules.cards import CARDS_TO_WIN, Card, Terrain
from ..rules.state import Phase, State
from ..rules.words import sum_in_words
from .art import EDGE, draw_built, draw_card, draw_engine, draw_track

WIDTH, HEIGHT = 530, 640
MIDDLE = Box(6, 6, 228, 382)
"""Where the offer and the turned-up cards lie."""
_CARDS = Box(13, 66, 221, 350)
_MAP = Box(6, 388, 228, 634)
_LANES = Box(234, 104, 526, 608)
_STEP = (_LANES.top - _LANES.bottom) / CARDS_TO_WIN
_SPACE = 0.34
"""Between words, as a share of the type's size."""
_CLOTH, _SEA, _FADED = "#ebe2cb", "#cfe2e4", "#6f6858"
_STOPS = {
    "Cape Town": (18.4, -33.9),
    "Kimberley": (24.8, -28.7),
    "Bulawayo": (28.6, -20.2),
    "Ndola": (28.6, -13.0),
    "Dodoma": (35.7, -6.2),
    "Kampala": (32.6, 0.3),
    "Khartoum": (32.5, 15.6),
    "Aswan": (32.9, 24.1),
    "Cairo": (31.2, 30.0),
}


def blank() -> Sketch:
    return Sketch(WIDTH, HEIGHT)


# Where things lie


def _on_map(degrees: Sequence[tuple[float, float]]) -> Points:
    points: Points = (np.array(degrees) - (17, 1.2)) * 3.05 + _MAP.middle
    return points.round(1)


def lane(seat: int, seats: int) -> Box:
    room = (_LANES.right - _LANES.left) / seats
    middle, half = _LANES.left + room * (seat + 0.5), min(room / 2 - 2, 52)
    return _LANES._replace(left=middle - half, right=middle + half)


@cache
def slot(seat: int, seats: int, number: int) -> Box:
    """The place of a player's card, counted from 0 at the Cape."""
    bottom = _LANES.bottom + number * _STEP
    return lane(seat, seats)._replace(bottom=bottom, top=bottom + _STEP)


def in_the_middle(count: int) -> list[Box]:
    """Places for so many cards, which shrink as they grow in number."""
    columns = 2 if count <= 6 else max(3, math.ceil(math.sqrt(count / 1.35)))
    width = (_CARDS.right - _CARDS.left) / columns
    height = 0.9 * width
    corners = ((_CARDS.left + n % columns * width, _CARDS.top - n // columns * height) for n in range(count))
    return [Box(left, top - height, left + width, top).inset(width / 35) for left, top in corners]


def row_boxes(state: State, seat: int) -> list[Box]:
    player, seats = state.players[seat], len(state.players)
    return [slot(seat, seats, len(player.built) + n).inset(1.5) for n in range(len(player.row))]


def offer_boxes(state: State) -> list[Box]:
    return in_the_middle(len(state.offer))


# What never changes


@cache
def background(seats: int, lang: str) -> Sketch:
    sketch = blank()
    sketch.add(rounded(Box(0, 0, WIDTH, HEIGHT), 0), PAPER)
    sketch.add(rounded(MIDDLE, 7), _CLOTH)
    _draw_africa(sketch, lang)
    for seat in range(seats):
        sketch.add(merged(rounded(slot(seat, seats, n).inset(1.5), 4) for n in range(CARDS_TO_WIN)), _CLOTH)
        for number in range(CARDS_TO_WIN):
            sketch.text(str(number + 1), slot(seat, seats, number).middle, 20, "#d3c7a6", bold=True)
        draw_track(sketch, lane(seat, seats).middle[0], 66, _LANES.bottom, 7)
    for key, bottom, top in ("cairo", _LANES.top + 2, HEIGHT - 6), ("cape", 50, 66):
        sign = _LANES._replace(left=_LANES.left + 2, right=_LANES.right - 2, bottom=bottom, top=top)
        sketch.add(rounded(sign, 4), "#5b4226")
        words = " ".join(Text(f"kairo.table.{key}").say(lang).upper())
        sketch.text(words, sign.middle, 0.68 * (top - bottom), PAPER, bold=True)
    return sketch


def _draw_africa(sketch: Sketch, lang: str) -> None:
    rings = read_outline(shipped("board_data") / "kairo" / "outline.geojson")
    land = merged(polygon(*map(tuple, _on_map(ring))) for ring in rings)
    sketch.add(rounded(_MAP, 7), _SEA)
    sketch.add(land, None, "#bdd5d8", 5)
    sketch.add(land, "#f7ecca", "#b9a97f", 0.8)
    stops = _on_map(list(_STOPS.values()))
    sketch.add(line(stops), None, INK, 2.6)
    sketch.add(line(stops), None, WHITE, 1, dashes=(2, 4))
    sketch.add(merged(disc(stop, 2.8) for stop in stops), WHITE, INK, 1.2)
    sketch.text(Text("kairo.table.cape").say(lang), stops[0] + (14, -8), 11.5, align=0, bold=True)
    sketch.text(Text("kairo.table.cairo").say(lang), stops[-1] + (4, 12), 11.5, align=0, bold=True)


@lru_cache(maxsize=4)
def cover(lang: str) -> Sketch:
    """The empty table with a card of each terrain, for the set-up form."""
    sketch = background(4, lang) + blank()
    _draw_heading(sketch, Text("kairo.title").say(lang))
    for number, (terrain, box) in enumerate(zip(Terrain, in_the_middle(len(Terrain)), strict=True)):
        draw_card(sketch, Card(terrain, 1 + number % 3, 2 + 2 * number), box)
    for seat, paint in enumerate(list(PAINT.values())[:4]):
        _draw_progress(sketch, seat, 4, paint, ())
    return sketch


# A position


def position(state: State, names: Sequence[str], lang: str) -> Sketch:
    sketch, seats = blank(), len(state.players)
    for seat, (player, colour) in enumerate(zip(state.players, state.setup.colours, strict=True)):
        for card, box in zip(player.row, row_boxes(state, seat), strict=True):
            draw_card(sketch, card, box)
        if state.phase in (Phase.TURN_UP, Phase.BUILD) and seat == state.seat:
            draw_frame(sketch, row_boxes(state, seat)[0])
        _draw_progress(sketch, seat, seats, PAINT[colour], tuple(card.terrain for card in player.built))
        beside = sum(len(other.built) == len(player.built) for other in state.players[:seat])
        _draw_pin(sketch, seat, PAINT[colour], len(player.built), beside)
        _draw_purse(sketch, lane(seat, seats), PAINT[colour], names[seat], player.cash, player.bonus_tracks)
    if state.is_over:
        _draw_winners(sketch, state, names, lang)
    elif state.phase in (Phase.TURN_UP, Phase.BUILD):
        _draw_building(sketch, state, lang)
    else:
        _draw_auction(sketch, state, lang)
    stock = Text("kairo.table.stock", pile=len(state.pile), discards=len(state.discards))
    _draw_line(sketch, stock.say(lang), MIDDLE.bottom + 10, 10.5, _FADED, bold=False)
    return sketch


@reused
def draw_frame(sketch: Sketch, box: Box) -> None:
    sketch.add(rounded(box, 5), None, INK, 5)
    sketch.add(rounded(box, 5), None, GOLD, 3.4)


def draw_marker(sketch: Sketch, box: Box) -> None:
    """Around what is pointed at."""
    sketch.add(rounded(box.inset(1), 5), None, INK, 2, dashes=(4, 4))


def _draw_progress(sketch: Sketch, seat: int, seats: int, paint: str, built: Sequence[Terrain]) -> None:
    for number, terrain in enumerate(built):
        draw_built(sketch, terrain, slot(seat, seats, number))
    x, y = slot(seat, seats, len(built) - 1).middle
    draw_engine(sketch, paint, (x, y if built else 84), 1.1 if built else 0.9, str(seat + 1))


@reused
def _draw_pin(sketch: Sketch, seat: int, paint: str, stop: int, beside: int) -> None:
    at = _on_map(list(_STOPS.values()))[stop] - (11 + 13.5 * beside, 0)
    sketch.add(disc(at, 6.4), paint, INK, 0.9)
    sketch.text(str(seat + 1), at, 9.5, ink_on(paint), bold=True)


@reused
def _draw_purse(sketch: Sketch, lane: Box, paint: str, name: str, cash: int, bonus_tracks: int) -> None:
    box, x = lane._replace(bottom=6, top=47), lane.middle[0]
    sketch.add(rounded(box, 4), paint)
    sketch.text(name, (x, 38), 11.5, ink_on(paint), bold=True, room=box.right - box.left - 6)
    sketch.text(f"£{cash}", (x - 13 if bonus_tracks else x, 18), 17, ink_on(paint), bold=True)
    if bonus_tracks:
        sketch.add(rounded(Box(x + 9, 9, x + 33, 27), 3), WHITE)
        sketch.text(str(bonus_tracks), (x + 15, 18), 12, bold=True)
        draw_track(sketch, x + 26, 12, 24, 4.4)


@reused
def _draw_line(
    sketch: Sketch, text: str, y: float, size: float, colour: str = INK, bold: bool = True
) -> None:
    """Set word by word: most lines are new after a click, but their words' outlines are known."""
    words = text.split()
    ends = np.cumsum([text_width(word, 1, bold) + _SPACE for word in words])
    size = min(size, (_CARDS.right - _CARDS.left) / ends[-1])
    rights = MIDDLE.middle[0] + size * (ends - (ends[-1] + _SPACE) / 2)
    outlines = (lettering(word, (x, y), size, 1, bold) for word, x in zip(words, rights, strict=True))
    sketch.add(merged(outlines), colour)


def _draw_heading(sketch: Sketch, words: str) -> None:
    _draw_line(sketch, words, MIDDLE.top - 17, 15)


def _draw_building(sketch: Sketch, state: State, lang: str) -> None:
    tracks = Text("kairo.tracks", n=sum(card.tracks for card in state.turned_up))
    _draw_heading(sketch, Text("kairo.table.turned_up", tracks=tracks).say(lang))
    for card, box in zip(state.turned_up, in_the_middle(len(state.turned_up)), strict=True):
        draw_card(sketch, card, box)
    paint = PAINT[state.setup.colours[state.seat]]
    _draw_sum(sketch, sum_in_words(state, state.seat).say(lang), paint)


@reused
def _draw_sum(sketch: Sketch, words: str, paint: str) -> None:
    sketch.add(rounded(_CARDS._replace(bottom=26, top=66), 5), paint)
    tracks, _, price = words.rpartition(", ")
    _draw_line(sketch, tracks, 55, 14, ink_on(paint))
    _draw_line(sketch, price, 37, 14, ink_on(paint))


def _draw_auction(sketch: Sketch, state: State, lang: str) -> None:
    _draw_heading(sketch, Text("kairo.table.offer").say(lang))
    for card, box in zip(state.offer, offer_boxes(state), strict=True):
        draw_card(sketch, card, box)
    if state.phase not in (Phase.TIE, Phase.PICK):
        return
    _draw_line(sketch, Text("kairo.table.bids_in_order").say(lang), 148, 12)
    order = [seat for rank in state.order for seat in rank.seats]
    drawn = dict(zip(state.level.seats, state.tie_cards, strict=False)) if state.level else {}
    for place, seat in enumerate(order):
        x, paint = MIDDLE.middle[0] + 52 * (place - (len(order) - 1) / 2), PAINT[state.setup.colours[seat]]
        draw_engine(sketch, paint, (x, 121), 0.75, str(seat + 1))
        _draw_bid(sketch, x, state.auctions[-1][seat], seat == state.seat)
        if seat in drawn:
            draw_card(sketch, drawn[seat], Box(x - 24, 30, x + 24, 73))


@reused
def _draw_bid(sketch: Sketch, x: float, pounds: int, is_due: bool) -> None:
    edge, width = (INK, 2) if is_due else (EDGE, 1)
    sketch.add(rounded(Box(x - 24, 78, x + 24, 104), 5), WHITE, edge, width)
    sketch.text(f"£{pounds}", (x, 91), 18, bold=True, room=43)


def _draw_winners(sketch: Sketch, state: State, names: Sequence[str], lang: str) -> None:
    _draw_heading(sketch, Text("kairo.table.winners", n=len(state.winners)).say(lang))
    share = (_CARDS.top - _CARDS.bottom) / len(state.winners)
    for place, seat in enumerate(state.winners):
        y, scale = _CARDS.top - share * (place + 0.4), min(3, share / 62)
        draw_engine(sketch, PAINT[state.setup.colours[seat]], (MIDDLE.middle[0], y), scale, str(seat + 1))
        at = MIDDLE.middle[0], y - 27 * scale
        sketch.text(names[seat], at, 8 + 5 * scale, bold=True, room=_CARDS.right - _CARDS.left)
