"""Draws a position: the ring, one player's monastery, the lights, and the pieces that a browser moves."""

from functools import cache

from matplotlib.path import Path

from ...core.text import Text
from ...drawing.sketch import (
    GOLD,
    GREEN,
    INK,
    PAINT,
    PAPER,
    WHITE,
    Box,
    Sketch,
    disc,
    ink_on,
    line,
    merged,
    moved,
    polygon,
    reused,
    rounded,
)
from ..rules.board import Board, Numbers, Space
from ..rules.delivery import Delivery, Die
from ..rules.pieces import RESOURCES, RING, SHEDS, Card, Kind, Piece, Storage
from ..rules.position import Lot, Player
from ..rules.state import State
from ..rules.words import minus
from . import art, layout
from .art import Point
from .backdrop import EDGE, blank


def position(state: State, seat: int, lang: str) -> Sketch:
    """All but the pieces that move. ``seat`` is whose monastery is shown."""
    sketch, player, board = blank(state.expansion), state.players[seat], state.board
    paints = [PAINT[colour] for colour in state.setup.colours]
    for space, lot in enumerate(state.lots):
        _draw_lot(sketch, space, lot, board.track[space])
    for spot, tile in enumerate(player.garden):
        if tile:
            art.draw_tile(sketch, tile, layout.hex_at(spot), layout.HEX - 3.5)
    for spot, shed_type in player.sheds:
        _draw_shed(sketch, spot, shed_type)
    draw_storage_tiles(sketch, board.numbers, player.delivery.tiles, lang)
    for kind in player.discs:
        _draw_disc(sketch, layout.scoring_spot(kind), "✓")
    rounds = Text("ale.table.round", n=state.round, of=state.rounds).say(lang)
    _draw_purse(sketch, paints[seat], Text("ale.ducats", n=player.ducats).say(lang), rounds)
    for card in Card:
        if card not in player.hand:
            _draw_spent_card(sketch, card, card in player.played)
    progress = player.progress(board.numbers)
    for goal in state.goals:
        owners = tuple(paints[owner] for owner in state.owners(goal))
        _draw_goal(sketch, layout.goal_box(goal, state.expansion), *progress[goal], owners)
    if state.expansion:
        _draw_delivery(sketch, board, player.delivery._replace(tiles=(), cart=0, load=0), lang)
    return sketch


@reused
def _draw_lot(sketch: Sketch, space: int, lot: Lot, printed: Space) -> None:
    box = layout.cell(space)
    for tile, (at, size) in zip(lot.tiles, layout.tiles_in(space, len(lot.tiles)), strict=True):
        art.draw_tile(sketch, tile, at, size)
    for n in range(lot.discs):
        _draw_disc(sketch, (box.middle[0] + 8 * n - 4 * (lot.discs - 1), box.middle[1]), printed.letters)
    if printed.kind == "monk" and len(lot.tiles) > 1:
        art.draw_coin(sketch, printed.price, (box.left + 8, box.bottom + 8), 7.5)
    for piece, at in (Piece.KEG, (box.left + 32, box.top - 6)), (Piece.HAY, (box.left + 25, box.bottom + 5)):
        if count := lot.cargo.of(piece):
            art.draw_piece(sketch, piece, at, 7)
            if count > 1:
                sketch.text(str(count), at, 10, bold=True, halo=WHITE)


@reused
def _draw_disc(sketch: Sketch, at: art.Point, label: str) -> None:
    sketch.add(disc(at, 14.5), art.DISC, INK, 0.8)
    sketch.text(label, at, 12, WHITE, bold=True, halo=art.DISC)


@reused
def _draw_spent_card(sketch: Sketch, card: Card, played: bool) -> None:
    box = layout.card_box(card)
    sketch.add(rounded(box.inset(-0.6), 3), PAPER, alpha=0.85)
    if played:
        sketch.text("✓", box.middle, 15, GREEN, bold=True)


@reused
def _draw_shed(sketch: Sketch, spot: int, shed_type: int) -> None:
    x, y = layout.hex_at(spot)
    art.draw_place(sketch, "shed", (x, y + 1), 17)
    sketch.text(str(shed_type), (x, y - 6), 13, bold=True)


@reused
def draw_storage_tiles(
    sketch: Sketch, numbers: Numbers, tiles: tuple[Storage | None, ...], lang: str
) -> None:
    for spot, tile in zip(SHEDS, tiles, strict=False):
        if not tile:
            continue
        x, y = layout.hex_at(spot)
        sketch.add(moved(art.HEXAGON, (x, y), layout.HEX - 3), WHITE, EDGE, 1)
        if tile.effect == "supplies":
            art.draw_piece(sketch, Piece.KEG, (x, y + 6.5), 7.5)
            art.draw_piece(sketch, Piece.HAY, (x, y - 6.5), 7.5)
            continue
        label = {"bonus": "+{n}", "value": Text("ale.table.vp", n="{n}").say(lang), "drive": "{n} ›"}[
            tile.effect
        ]
        sketch.text(label.format(n=numbers.on(tile)), (x, y - 7.5), 11)
        if tile.effect == "bonus":
            sketch.add(rounded(Box.around((x, y + 8), 6), 2), "#c8202f")
            sketch.add(disc((x, y + 8), 1.8), WHITE)
        elif tile.effect == "value":
            art.draw_place(sketch, "inn", (x, y + 8), 7.5)
        else:
            art.draw_cart(sketch, art.OAK, (x - 1, y + 10), 9, 0)


@reused
def _draw_purse(sketch: Sketch, paint: str, ducats: str, rounds: str) -> None:
    box = layout.PURSE
    sketch.add(rounded(box, 5), paint)
    sketch.text(ducats, (box.middle[0], box.top - 13), 16, ink_on(paint), bold=True)
    sketch.text(rounds, (box.middle[0], box.bottom + 11), 11, ink_on(paint))


@reused
def _draw_goal(sketch: Sketch, box: Box, has: int, needs: int, owners: tuple[str, ...]) -> None:
    """The two barrels take their owners' colours."""
    for (at, size), paint in zip(layout.barrels_in(box), owners, strict=False):
        sketch.add(disc(at, 1.15 * size), paint, INK, 0.8)
    met = has >= needs
    label = "✓" if met else f"{minus(has)}/{minus(needs)}"
    sketch.text(
        label, (box.middle[0], box.bottom + 8), 10.5 + 3 * met, GREEN if met else INK, bold=met, room=48
    )


@reused
def _draw_delivery(sketch: Sketch, board: Board, delivery: Delivery, lang: str) -> None:
    for inn, place in enumerate(board.inns):
        box = layout.place_box(board, place)
        x, value = box.middle[0], Text("ale.table.vp", n=delivery.inn_value(board, inn))
        sign = Box(x - 19, box.top - 17, x + 19, box.top - 1)
        sketch.add(rounded(sign, 3), GOLD if delivery.values[inn] else WHITE)
        sketch.text(value.say(lang), sign.middle, 11)
        if delivery.delivered[inn]:
            art.draw_piece(sketch, Piece.KEG, (x - 8, box.bottom - 13), 9)
            sketch.text(str(delivery.delivered[inn]), (x + 3, box.bottom - 13), 12, align=0, bold=True)
    pieces = [delivery.paid, *[Piece.KEG] * delivery.stored.kegs, *[Piece.HAY] * delivery.stored.hay]
    for number, piece in enumerate([*pieces, *[None] * delivery.room]):
        box = layout.storage_place(number)
        if number:
            sketch.add(rounded(box, 3), WHITE, EDGE, 1)
        if piece:
            art.draw_piece(sketch, piece, box.middle, 9)
    if delivery.bonus:
        box = layout.storage_place(delivery.places + 1)
        sketch.add(rounded(box._replace(right=box.right + 5), 4), "#c8202f")
        sketch.text(f"+{delivery.bonus}", (box.middle[0] + 2.5, box.middle[1]), 12, WHITE, bold=True)


# Lights and marks


@reused
def draw_lit(sketch: Sketch, lit: tuple[tuple[layout.Target, Box], ...]) -> None:
    """Outline all that can be clicked. As one shape, it is quick to send and to paint."""
    outlines = merged(_outline(target.part, box) for target, box in lit)
    sketch.add(outlines, None, INK, 3.4, alpha=0.7)
    sketch.add(outlines, None, GOLD, 2.4)


@cache
def _outline(part: str, box: Box) -> Path:
    if part == "hex":
        return moved(art.HEXAGON, box.middle, layout.HEX - 3.5)
    return disc(box.middle, 16.5) if part == "disc" else _frame(box.inset(0.5))


@cache
def _frame(box: Box) -> Path:
    left, bottom, right, top = (round(side, 1) for side in box)
    return polygon((left, bottom), (right, bottom), (right, top), (left, top))


@reused
def draw_veil(sketch: Sketch, boxes: tuple[Box, ...]) -> None:
    """Darken the spaces where the figure cannot stop."""
    sketch.add(merged(map(_frame, boxes)), "#4a3d2c", alpha=0.38)


def draw_mark(sketch: Sketch, box: Box, colour: str = INK) -> None:
    """Draw a frame round what is pointed at, chosen or recommended."""
    sketch.add(rounded(box, 6), None, WHITE, 5)
    sketch.add(rounded(box, 6), None, colour, 2.6)


def lanes(player: Player) -> list[tuple[Kind | None, int]]:
    """Each marker of the production track with its spot. None is the brewmaster."""
    return [*zip(RESOURCES, player.markers, strict=True), (None, player.brewmaster)]


def movers(before: State, state: State, seat: int) -> Sketch:
    """The markers and the cart are those of ``seat``, and any of another player that have just moved."""
    sketch, board = Sketch(0, 0), state.board
    for owner, (then, now) in enumerate(zip(before.players, state.players, strict=True)):
        paint, is_shown = PAINT[state.setup.colours[owner]], owner == seat
        for lane, ((kind, old), (_, new)) in enumerate(zip(lanes(then), lanes(now), strict=True)):
            if is_shown:
                _draw_bar(sketch, board.numbers, lane, kind, new)
            if is_shown or new != old:
                at = layout.marker_at(board.numbers, lane, new)
                _draw_marker(sketch, owner, kind, at, None if is_shown else paint)
        old, new = then.delivery.cart, now.delivery.cart
        if state.expansion and (is_shown or new != old):
            _draw_cart(sketch, board, owner, paint, old, new, now.delivery.load)
        _draw_figure(sketch, owner, paint, _walk(before, state, owner))
    if state.die:
        _draw_die(sketch, before.die or state.die, state.die)
    return sketch


@reused
def _draw_bar(sketch: Sketch, numbers: Numbers, lane: int, kind: Kind | None, spot: int) -> None:
    x, y = layout.marker_at(numbers, lane, spot)
    bar = line([(layout.PRODUCTION.left + 5, y), (x, y)])
    sketch.add(bar, None, INK, 4.2, alpha=0.5)
    sketch.add(bar, None, art.KIND_PAINT[kind] if kind else art.BREWMASTER, 3)


@reused
def _draw_marker(sketch: Sketch, owner: int, kind: Kind | None, at: Point, rim: str | None) -> None:
    with sketch.piece(f"marker {owner} {kind}", at):
        if rim:
            sketch.add(disc(at, 10), rim, INK, 0.6)
        art.draw_marker(sketch, kind, at, 7)


@reused
def _draw_cart(sketch: Sketch, board: Board, owner: int, paint: str, old: int, new: int, load: int) -> None:
    steps = (new - old) % len(board.road)
    way = [layout.cart_at(board, old + step) for step in range(steps + 1)]
    with sketch.piece(f"cart {owner}", way[-1], way, range(1, steps + 1)):
        art.draw_cart(sketch, paint, way[-1], 15, load)


def _standing(state: State, seat: int) -> Point:
    player = state.players[seat]
    if player.spot:
        box = layout.start_spot(player.spot)
        return box.right - 10, box.middle[1] - 2
    earlier = sum(other.position == player.position and not other.spot for other in state.players[:seat])
    return layout.figure_at(player.position, earlier)


def _walk(before: State, state: State, seat: int) -> tuple[Point, ...]:
    """The points that a figure passes: round the ring's corners, and not across the garden."""
    old, new = before.players[seat].position, state.players[seat].position
    if new <= old:
        return (_standing(state, seat),)
    corners = [layout.figure_at(corner) for corner in layout.CORNERS if old < corner < new]
    return _standing(before, seat), *corners, _standing(state, seat)


@reused
def _draw_figure(sketch: Sketch, seat: int, paint: str, way: tuple[Point, ...]) -> None:
    with sketch.piece(f"figure {seat}", way[-1], way):
        art.draw_figure(sketch, paint, str(seat + 1), way[-1], 9.5)


@reused
def _draw_die(sketch: Sketch, old: Die, new: Die) -> None:
    """Its spaces are counted off when it moves by its own number."""
    steps = (new.space - old.space) % RING
    way = [layout.die_box(old.space + step).middle for step in range(steps + 1)]
    with sketch.piece("die", way[-1], way if steps == new.value else (), range(1, new.value + 1), "pop"):
        art.draw_die(sketch, new.value, way[-1], 8.5)
