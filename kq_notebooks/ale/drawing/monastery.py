"""A position: what lies on the ring, and one player's monastery. The table and still pictures both use it."""

from collections.abc import Sequence

from ...core.text import Text
from ...drawing.paints import PAINT, ink_on
from ...drawing.sketch import GOLD, INK, WHITE, Box, Sketch, disc, line, moved, reused, rounded
from ..rules.board import Board, Numbers, Space
from ..rules.delivery import Delivery
from ..rules.garden import SHEDS
from ..rules.pieces import RESOURCES, RING, Kind, Piece, Storage
from ..rules.player import Player
from ..rules.position import Lot
from ..rules.state import State
from . import art, layout
from .backdrop import EDGE, blank


def position(state: State, names: Sequence[str], seat: int, lang: str) -> Sketch:
    """``seat`` is whose monastery is shown."""
    sketch, player, board = blank(state.expansion), state.players[seat], state.board
    paints = [PAINT[colour] for colour in state.setup.colours]
    for space, lot in enumerate(state.lots):
        _draw_lot(sketch, space, lot, board.track[space])
    if state.die:
        box = layout.cell(state.die.space)
        art.draw_die(sketch, state.die.value, (box.right - 7, box.top - 7), 7.5)
    _draw_figures(sketch, state, paints)
    for spot, tile in enumerate(player.garden):
        if tile:
            art.draw_tile(sketch, tile, layout.hex_at(spot), layout.HEX - 3.5)
    for spot, shed_type in player.sheds:
        _draw_shed(sketch, spot, shed_type)
    draw_storage_tiles(sketch, board.numbers, player.delivery.tiles, lang)
    for kind in player.discs:
        _draw_disc(sketch, layout.scoring_spot(kind), "✓")
    purse = Text("ale.table.round", n=state.round, of=state.rounds).say(lang)
    _draw_purse(sketch, paints[seat], names[seat], player.ducats, purse)
    for lane, (marker, spot) in enumerate(lanes(player)):
        _draw_lane(sketch, board.numbers, lane, marker, spot)
    progress = player.progress(board.numbers)
    for goal in state.goals:
        owners = tuple(paints[owner] for owner in state.owners(goal))
        _draw_goal(sketch, layout.goal_box(goal, state.expansion), *progress[goal], owners)
    if state.expansion:
        _draw_delivery(sketch, board, player.delivery._replace(tiles=()), paints[seat], lang)
    return sketch


def lanes(player: Player) -> list[tuple[Kind | None, int]]:
    """Each marker of the production track with its spot. None is the brewmaster."""
    return [*zip(RESOURCES, player.markers, strict=True), (None, player.brewmaster)]


@reused
def _draw_lot(sketch: Sketch, space: int, lot: Lot, printed: Space) -> None:
    box = layout.cell(space)
    for tile, (at, size) in zip(lot.tiles, layout.tiles_in(space, len(lot.tiles)), strict=True):
        art.draw_tile(sketch, tile, at, size)
    for n in range(lot.discs):
        _draw_disc(sketch, (box.middle[0] + 8 * n - 4 * (lot.discs - 1), box.middle[1]), printed.letters)
    if printed.kind == "monk" and len(lot.tiles) > 1:
        art.draw_coin(sketch, printed.price, (box.left + 6, box.bottom + 6), 6)
    x = box.left + 20
    for piece in Piece:
        if count := lot.cargo.of(piece):
            art.draw_piece(sketch, piece, (x, box.top - 6.5), 7)
            if count > 1:
                sketch.add(disc((x, box.top - 6.5), 4.4), WHITE)
                sketch.text(str(count), (x, box.top - 6.5), 9, bold=True)
            x += 15


@reused
def _draw_disc(sketch: Sketch, at: art.Point, label: str) -> None:
    sketch.add(disc(at, 14.5), art.DISC, INK, 0.8, alpha=0.85 if label == "✓" else 1)
    sketch.text(label, at, 14, WHITE, bold=True, room=25)


def _draw_figures(sketch: Sketch, state: State, paints: Sequence[str]) -> None:
    for seat, player in enumerate(state.players):
        if player.spot:
            box = layout.start_spot(player.spot)
            at = box.right - 10, box.middle[1] - 2
        else:
            box = layout.cell(player.position % RING)
            earlier = sum(
                other.position == player.position and not other.spot for other in state.players[:seat]
            )
            at = box.right - 8 - 12 * earlier, box.bottom + 5
        art.draw_figure(sketch, paints[seat], str(seat + 1), at, 8.5)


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
        sketch.add(rounded(Box.around((x, y), 15), 4), WHITE, EDGE, 1)
        if tile.effect == "supplies":
            art.draw_piece(sketch, Piece.KEG, (x, y + 6.5), 7.5)
            art.draw_piece(sketch, Piece.HAY, (x, y - 6.5), 7.5)
            continue
        label = {"bonus": "+{n}", "value": Text("ale.table.vp", n="{n}").say(lang), "drive": "{n} ›"}[
            tile.effect
        ]
        sketch.text(label.format(n=numbers.on(tile)), (x, y - 8.5), 10.5, bold=True, room=27)
        if tile.effect == "bonus":
            sketch.add(rounded(Box.around((x, y + 6), 6), 2), "#c8202f")
            sketch.add(disc((x, y + 6), 1.8), WHITE)
        elif tile.effect == "value":
            art.draw_place(sketch, "inn", (x, y + 5.5), 7)
        else:
            art.draw_cart(sketch, art.OAK, (x - 1, y + 8), 9, 0)


@reused
def _draw_purse(sketch: Sketch, paint: str, name: str, ducats: int, below: str) -> None:
    box = layout.PURSE
    sketch.add(rounded(box, 5), paint)
    sketch.text(name, (box.left + 6, box.top - 14), 14, ink_on(paint), align=0, bold=True, room=76)
    sketch.text(below, (box.left + 6, box.bottom + 12), 11, ink_on(paint), align=0, room=76)
    art.draw_coin(sketch, ducats, (box.right - 20, box.middle[1]), 16)


@reused
def _draw_lane(sketch: Sketch, numbers: Numbers, lane: int, marker: Kind | None, spot: int) -> None:
    x, y = layout.production_column(numbers, spot).middle[0], layout.lane_y(lane)
    bar = line([(layout.PRODUCTION.left + 5, y), (x, y)])
    sketch.add(bar, None, INK, 4.2, alpha=0.5)
    sketch.add(bar, None, art.KIND_PAINT[marker] if marker else art.BREWMASTER, 3)
    art.draw_marker(sketch, marker, (x, y), 7)


@reused
def _draw_goal(sketch: Sketch, box: Box, has: int, needs: int, owners: tuple[str, ...]) -> None:
    """The two barrels take their owners' colours."""
    for n, (y, size) in enumerate([(box.top - 9, 6.8), (box.top - 23, 5)]):
        at = box.right - 7.5, y
        if n < len(owners):
            sketch.add(disc(at, size), owners[n], INK, 0.8)
        else:
            art.draw_barrel(sketch, at, size)
    met = has >= needs
    label = "✓" if met else f"{has}/{needs}".replace("-", "−")
    sketch.text(
        label, (box.middle[0], box.bottom + 8), 10.5 + 3 * met, "#1d6b4f" if met else INK, bold=met, room=36
    )


@reused
def _draw_delivery(sketch: Sketch, board: Board, delivery: Delivery, paint: str, lang: str) -> None:
    for inn, place in enumerate(board.inns):
        box = layout.place_box(board, place)
        x, value = box.middle[0], Text("ale.table.vp", n=delivery.inn_value(board, inn))
        sketch.add(
            rounded(Box(x - 15, box.top - 16, x + 15, box.top - 3), 3),
            GOLD if delivery.values[inn] else WHITE,
        )
        sketch.text(value.say(lang), (x, box.top - 9.5), 10, bold=True, room=28)
        if delivery.delivered[inn]:
            art.draw_piece(sketch, Piece.KEG, (x + 9, box.bottom + 27), 9)
            sketch.text(str(delivery.delivered[inn]), (x + 9, box.bottom + 27), 11, WHITE, bold=True)
    box = layout.place_box(board, delivery.cart)
    art.draw_cart(sketch, paint, (box.middle[0], box.bottom + 13), 15, delivery.load)
    pieces = [delivery.paid, *[Piece.KEG] * delivery.stored.kegs, *[Piece.HAY] * delivery.stored.hay]
    for number, piece in enumerate([*pieces, *[None] * delivery.room]):
        box = layout.storage_place(number)
        if number:
            sketch.add(rounded(box, 3), WHITE, EDGE, 1)
        if piece:
            art.draw_piece(sketch, piece, box.middle, 9)
    if delivery.bonus:
        words = Text("ale.storage.bonus", n=delivery.bonus).say(lang)
        sketch.text(
            words, (layout.ROAD.right - 6, layout.ROAD.bottom + 13), 12, "#c8202f", align=1, bold=True
        )


# Lights and marks


@reused
def draw_lit(sketch: Sketch, target: layout.Target, box: Box) -> None:
    """Around what can be clicked."""
    if target.part == "hex":
        outline = moved(art.HEXAGON, box.middle, layout.HEX - 2.5)
    else:
        outline = disc(box.middle, 16.5) if target.part == "disc" else rounded(box.inset(0.5), 4)
    sketch.add(outline, None, INK, 3.4, alpha=0.7)
    sketch.add(outline, None, GOLD, 2.4)


@reused
def draw_veil(sketch: Sketch, box: Box) -> None:
    """Over a space where the figure cannot stop."""
    sketch.add(rounded(box, 4), "#4a3d2c", alpha=0.38)


def draw_mark(sketch: Sketch, box: Box, colour: str = INK) -> None:
    """Around what is pointed at, chosen or recommended."""
    sketch.add(rounded(box, 6), None, WHITE, 5)
    sketch.add(rounded(box, 6), None, colour, 2.6)
