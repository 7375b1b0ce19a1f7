"""Kreuz und Quer on paper: the rules, the board, the cards and the trains."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import TypeVar

import numpy as np

from ...core.house_rules import rules_in_words
from ...core.players import PLAYER_COLOURS
from ...core.text import Messages, Text, catalogue, joined
from ...drawing.document import BODY, MM
from ...drawing.exercises import FAINT, WIDTH
from ...drawing.paints import PAINT, ink_on
from ...drawing.paper import Page, height_of, pdf
from ...drawing.sketch import INK, WHITE, Box, Sketch, disc, line, moved, polygon, rounded
from ..drawing.layout import layout_of
from ..drawing.symbols import SQUARES, draw_train
from ..rules.board import Board
from ..rules.house_rules import RULEBOOK, Rules
from ..rules.network import Colour
from ..rules.pieces import GWB_POINTS, Duty, Effect, Event, Kind
from ..solver.duties import duty_cards
from . import distance
from .pictures import IN_PRINT
from .tiles import PITCH, Tiling

T = TypeVar("T")
_GREY = "#d9d4c5"
_PIECE = 2 * PITCH, 12 * MM
"""Two trains fit behind each other at the block distance."""


def kit(board: Board, lang: str, rules: Rules = RULEBOOK) -> bytes:
    tiling, duties = Tiling.of(layout_of(board)), duty_cards(board)
    pages = [
        _rules(board, lang, rules),
        *tiling.overview(lang),
        *tiling.sheets(lang),
        *_cards("duties", duties, (2, 5), _duty, lang),
        *_cards("events", board.events, (3, 7), _event, lang),
        _pieces([train.kind for train in duties[0].trains], tiling.pitch / PITCH, lang),
    ]
    return pdf(pages, f"{Text('kreuz.title').say(lang)} · {board.name}", IN_PRINT)


_say = Messages("practice.kit").say


def _rules(board: Board, lang: str, rules: Rules) -> Page:
    page, top = Page(_say("rules", lang)), BODY.top
    numbers = {
        "gwb": GWB_POINTS,
        "reversing": Text("kreuz.points", n=rules.reversing_points),
        "block_distance": Text("kreuz.squares", n=rules.block_distance),
    }
    texts = {key: _say(f"rule.{key}", lang, **numbers) for key in catalogue("practice.kit.rule", lang)}
    if changed := rules_in_words(rules):
        texts["house_rules"] = _say("house_rules", lang, rules=joined(changed, ". "))
    for key, text in texts.items():
        heading, _, rule = text.partition(": ")
        page.paragraph(heading, BODY._replace(top=top, right=BODY.left + 88), 9.5, bold=True)
        top = page.paragraph(rule, BODY._replace(top=top, left=BODY.left + 92), 9.5) - 8
        if key == "move":
            top = _speed_table(page, BODY.left + 92, top, lang)
    if changed:  # the example is worked by the rulebook
        return page
    example = distance.pose(random.Random(0), "early_braking", board)
    page.paragraph(_say("example", lang), BODY._replace(top=top), 9.5, bold=True)
    words = f"{example.prompt.say(lang)} {example.answer.why.say(lang)}"
    picture, scale = example.position.picture(lang, solved=True), (BODY.right - BODY.left) / WIDTH
    room = Box(BODY.left + 92, BODY.bottom + scale * picture.height + 6, BODY.right, top)
    page.place(picture, BODY.left, page.paragraph(words, room, 9.5) - 6, scale)
    return page


def _speed_table(page: Page, left: float, top: float, lang: str) -> float:
    xs = left + 140 + 62 * np.arange(len(Colour))
    for x, (colour, (path, fill, edge)) in zip(xs, SQUARES.items(), strict=True):
        page.ink.add(moved(path, (x - 8, top - 7), 1.6), fill, edge, 0.8)
        page.write(colour.word.say(lang), x + 1, top - 10, 9)
    for row, kind in enumerate(Kind, 1):
        y = top - 10 - 17 * row
        page.ink.add(line([(left, y + 12), (xs[-1] + 40, y + 12)]), None, FAINT, 0.3)
        draw_train(page.ink, kind, _GREY, (left + 30, y + 8), 0, 0.8)
        page.write(Text(f"kreuz.short.{kind}").say(lang), left + 38, y, 9)
        for x, colour in zip(xs, Colour, strict=True):
            page.write(f"×{min(kind.top_speed, colour.speed)}", x, y, 9, bold=True)
    return y - 12


def _cards(
    key: str, cards: Sequence[T], grid: tuple[int, int], draw: Callable[[Page, Box, T, str], None], lang: str
) -> Iterator[Page]:
    """Cards share their edges, so that a few straight cuts part them."""
    columns, rows = grid
    xs, ys = np.linspace(BODY.left, BODY.right, columns + 1), np.linspace(BODY.top, BODY.bottom, rows + 1)
    boxes = [Box(xs[c], ys[r + 1], xs[c + 1], ys[r]) for r, c in product(range(rows), range(columns))]
    for first in range(0, len(cards), len(boxes)):
        page = Page(_say(key, lang), _say("cut", lang))
        for box, card in zip(boxes, cards[first:], strict=False):
            page.ink.add(rounded(box, 0), None, FAINT, 0.4)
            draw(page, box.inset(9), card, lang)
        yield page


def _duty(page: Page, box: Box, duty: Duty, lang: str) -> None:
    page.paragraph(_say("duty", lang, card=duty.card), box._replace(bottom=box.top - 15), 10, bold=True)
    height = (box.top - 17 - box.bottom) / len(duty.trains)
    for row, train in enumerate(duty.trains):
        top = box.top - 17 - row * height
        page.ink.add(line([(box.left, top), (box.right, top)]), None, FAINT, 0.3)
        draw_train(page.ink, train.kind, _GREY, (box.left + 36, top - 8), 0, 1.05)
        page.write(Text(f"kreuz.short.{train.kind}").say(lang), box.left + 2, top - 31, 7.5)
        stops = [f"→\u00a0☐\u00a0{stop}" for stop in train.stops[:-1]] + [f"→\u00a0★\u00a0{train.stops[-1]}"]
        room = Box(box.left + 48, top - height + 1, box.right, top - 5)
        page.paragraph(" ".join([train.at.ahead, *stops]), room, 10)


def _event(page: Page, box: Box, event: Event, lang: str) -> None:
    sign = {Effect.MISS: "✗", Effect.GWB: "GWB"}.get(event.effect, f"{event.change:+}".replace("-", "−"))
    dark = event.effect in (Effect.MISS, Effect.LOSE)
    badge = Box(box.left, box.bottom, box.left + 38, box.bottom + 24)
    page.ink.add(rounded(badge, 5), INK if dark else WHITE, INK, 1)
    page.ink.text(sign, badge.middle, 16, WHITE if dark else INK, bold=True, room=34)
    page.paragraph(event.story.say(lang), box._replace(bottom=badge.top + 8), 10)
    order, left = event.order.say(lang), badge.right + 6
    half = min(16, height_of(order, box.right - left, 9, bold=True) / 2 + 0.1)
    page.paragraph(order, Box(left, badge.middle[1] - half, box.right, badge.middle[1] + half), 9, bold=True)


def _pieces(kinds: Sequence[Kind], scale: float, lang: str) -> Page:
    """For each player a card with their number, their trains, and a spare set."""
    page = Page(_say("trains", lang), _say("cut", lang))
    top = page.paragraph(_say("pieces", lang), BODY, 9.5) - 14
    for seat, colour in enumerate(PLAYER_COLOURS):
        card = Box(BODY.left, top - 78, BODY.left + 128, top)
        page.ink.add(rounded(card, 0), None, FAINT, 0.4)
        middle = card.left + 32, card.middle[1]
        page.ink.add(disc(middle, 22), PAINT[colour], INK, 1)
        page.ink.text(str(seat + 1), middle, 30, ink_on(PAINT[colour]), bold=True)
        page.write(Text(f"core.colour.{colour}").say(lang), card.left + 61, middle[1] - 4, 11, bold=True)
        for n, kind in enumerate([*kinds, *kinds]):
            piece, left = _piece(kind, seat), card.right + 13 + n * (_PIECE[0] + 6)
            page.place(piece, left, card.middle[1] + scale * piece.height / 2, scale)
        top -= 88
    lamp = Box(BODY.left, top - 100, BODY.left + 260, top)
    page.ink.add(rounded(lamp, 0), None, FAINT, 0.4)
    page.ink.add(disc((lamp.left + 42, lamp.middle[1]), 28), WHITE, INK, 3)
    page.ink.add(disc((lamp.left + 42, lamp.middle[1]), 19), SQUARES[Colour.RED].fill)
    page.paragraph(_say("tail_lamp", lang), lamp.inset(20)._replace(left=lamp.left + 86), 10, bold=True)
    return page


def _piece(kind: Kind, seat: int) -> Sketch:
    """A counter with a tip, which shows the square and the direction."""
    (length, width), paint = _PIECE, PAINT[PLAYER_COLOURS[seat]]
    half, shoulder = width / 2, length - 12
    sketch, left, y = Sketch(length + 2, width + 2), 1, half + 1
    outline = polygon((0, -half), (shoulder, -half), (length, 0), (shoulder, half), (0, half))
    sketch.add(moved(outline, (left, y)), WHITE, INK, 0.6)
    sketch.add(moved(polygon((shoulder, -half), (length, 0), (shoulder, half)), (left, y)), paint, INK, 0.6)
    draw_train(sketch, kind, paint, (left + 37, y + 10), 0, 1.05)
    sketch.text(str(seat + 1), (left + 8, y - 10.3), 12, bold=True)
    sketch.text(f"×{kind.top_speed}", (left + 30, y - 10.3), 9)
    return sketch
