"""What never changes in the picture: the empty ring, garden, tracks and road."""

from functools import lru_cache
from itertools import groupby

from ...core.text import Text
from ...drawing.sketch import INK, PAPER, WHITE, Box, Sketch, disc, line, merged, moved, rounded
from ..rules.board import Board
from ..rules.garden import SHADY, SHEDS, SUNNY
from ..rules.pieces import FERTILITIES, RESOURCES, SCORING_SPOTS, Goal, Kind, Piece, Spot, Tile
from . import art, layout

CLOTH, EDGE, FADED = "#ebe2cb", "#b9b39f", "#6f6858"
SUN, SHADE = "#fbe9a6", "#b7c9bb"
_SPACES = {
    "start": "#e5c9a0",
    "resource": "#f1ead4",
    "monk": "#ecd6cf",
    "disc": "#e2d8ec",
    "barrel": "#dccfb4",
}


def blank(expansion: bool) -> Sketch:
    return Sketch(layout.WIDTH, layout.height(expansion))


@lru_cache(maxsize=8)
def background(board: Board, expansion: bool, lang: str) -> Sketch:
    sketch = blank(expansion)
    sketch.add(rounded(Box(0, 0, sketch.width, sketch.height), 0), PAPER)
    sketch.add(rounded(layout.TRACK.inset(-1), 6), "#8b6f4e")
    sketch.add(rounded(layout.INSIDE.inset(1), 5), PAPER)
    _draw_ring(sketch, board, lang)
    _draw_start_area(sketch, board, lang)
    _draw_garden(sketch)
    _draw_scoring_spots(sketch, lang)
    _draw_production(sketch, board)
    for goal in Goal:
        if expansion or goal is not Goal.KEGS:
            _draw_goal(sketch, board, goal, layout.goal_box(goal, expansion))
    if expansion:
        _draw_road(sketch, board, lang)
    return sketch


def _draw_ring(sketch: Sketch, board: Board, lang: str) -> None:
    for number, space in enumerate(board.track):
        box = layout.cell(number)
        sketch.add(rounded(box, 4), _SPACES[space.kind])
        if number:
            sketch.text(str(number), (box.left + 2.5, box.top - 6.5), 9, FADED, align=0)
        if space.kind == "start":
            sketch.text(Text("ale.table.start").say(lang) + " ›", box.middle, 14, bold=True)
        elif space.kind == "monk":
            art.draw_coin(sketch, space.price, (box.left + 6, box.bottom + 6), 6)
        elif space.kind == "disc":
            sketch.add(disc(box.middle, 14), None, art.DISC, 1, dashes=(2, 3))
            sketch.text(space.letters, box.middle, 12, art.DISC, bold=True, room=25)
        elif space.kind == "barrel":
            art.draw_barrel(sketch, box.middle, 14)


def _draw_start_area(sketch: Sketch, board: Board, lang: str) -> None:
    numbers = board.numbers
    for spot in Spot:
        box = layout.start_spot(spot)
        sketch.add(rounded(box, 4), _SPACES["start"])
        x, y = box.left + 14, box.middle[1]
        if spot is Spot.FIRST:
            sketch.text(Text("ale.table.first").say(lang), (x, y), 13, bold=True)
        elif spot is Spot.MONEY:
            art.draw_coin(sketch, numbers.spot_ducats, (x, y), 9)
        elif spot is Spot.BREWMASTER:
            art.draw_marker(sketch, None, (x, y + 6), 7)
            sketch.text(f"+{numbers.spot_brewmaster}", (x, y - 8), 10, bold=True)
        else:
            _draw_all_resources(sketch, (x, y + 6))
            sketch.text(f"+{numbers.spot_resource}", (x, y - 8), 10, bold=True)


def _draw_all_resources(sketch: Sketch, at: art.Point) -> None:
    for n, kind in enumerate(RESOURCES):
        sketch.add(disc((at[0] + 4 * (n - 2), at[1] + 3.2 * (-1) ** n), 3.3), art.KIND_PAINT[kind], INK, 0.5)


def _draw_garden(sketch: Sketch) -> None:
    for spots, colour in (SUNNY, SUN), (SHADY, SHADE), (SHEDS, "#d8c19c"):
        hexes = merged(moved(art.HEXAGON, layout.hex_at(spot), layout.HEX) for spot in spots)
        sketch.add(hexes, colour, PAPER, 1.6)
    for spot in SUNNY + SHADY:
        x, y = layout.hex_at(spot)
        sketch.text(str(spot), (x, y - 14), 8, "#8f8a72")
    y = layout.INSIDE.top - 78
    sketch.text("☀", (layout.INSIDE.left + 16, y - 104), 22, "#d99a00")
    sketch.text("☾", (layout.INSIDE.left + 304, y - 104), 20, "#4f6b5a")


def _draw_scoring_spots(sketch: Sketch, lang: str) -> None:
    x, y = layout.scoring_spot(Kind.X)
    sketch.text(Text("ale.table.scoring_spots").say(lang), (x + 20, y + 29), 10, FADED, room=84)
    for kind in SCORING_SPOTS[::2]:
        sketch.add(
            rounded(Box.around([layout.scoring_spot(kind), layout.scoring_spot(kind.partner)], 18.5), 14),
            CLOTH,
        )
    for kind in SCORING_SPOTS:
        x, y = layout.scoring_spot(kind)
        art.draw_marker(sketch, kind, (x, y), 13.5)
        sketch.add(disc((x + 11, y - 11), 5.5), WHITE, art.DISC, 0.8)
        sketch.text(kind.letter, (x + 11, y - 11), 8.5, art.DISC, bold=True)


def _draw_production(sketch: Sketch, board: Board) -> None:
    numbers, box = board.numbers, layout.PRODUCTION
    spots = layout.production_spots(numbers)
    sketch.add(rounded(box, 4), CLOTH)
    for spot in spots:
        column = layout.production_column(numbers, spot)
        if spot > 0:
            sketch.add(rounded(column.inset(0.6)._replace(bottom=box.bottom + 13), 2), WHITE)
        label = str(spot).replace("-", "−")
        sketch.text(
            label, (column.middle[0], box.top - 6.5), 9, INK if spot > 0 else FADED, bold=spot > 0, room=16
        )
    for (_, rate, multiplier), alike in groupby(spots, board.exchange):
        zone = Box.around([layout.production_column(numbers, spot) for spot in alike])
        zone = zone._replace(top=box.bottom + 13).inset(0.6)
        sketch.add(rounded(zone, 2), art.BREWMASTER)
        label = f"{rate}:1 ×{multiplier}" if zone.right - zone.left > 30 else f"{rate}:1"
        sketch.text(label, zone.middle, 9, WHITE, bold=True, room=zone.right - zone.left - 1)


def _draw_goal(sketch: Sketch, board: Board, goal: Goal, box: Box) -> None:
    sketch.add(rounded(box, 4), CLOTH)
    x, y = at = box.left + 13, box.top - 15
    sheds = {Goal.SAME_SHEDS: "=", Goal.DIFFERENT_SHEDS: "≠"}
    signs = {Goal.TOP: str(board.numbers.track_end), Goal.SUN: "☀", Goal.SHADE: "☾"}
    match goal:
        case Goal.BREWMASTER:
            art.draw_marker(sketch, None, at, 9.5)
        case Goal.MARKERS:
            _draw_all_resources(sketch, at)
        case Goal.ONES | Goal.FIVES:
            art.draw_tile(sketch, Tile(Kind.X, FERTILITIES[0 if goal is Goal.ONES else -1]), at, 9.9)
        case Goal.MONK_DISCS | Goal.RESOURCE_DISCS:
            sketch.add(disc(at, 9.5), art.DISC, INK, 0.8)
            sketch.text("B" if goal is Goal.MONK_DISCS else "C", at, 12, WHITE, bold=True)
        case Goal.SAME_SHEDS | Goal.DIFFERENT_SHEDS:
            art.draw_place(sketch, "shed", at, 11)
            sketch.text(sheds[goal], (x, y - 4.5), 11, bold=True)
        case Goal.CARDS:
            sketch.add(rounded(Box(x - 7, y - 10, x + 7, y + 10), 2), WHITE, INK, 0.8)
            sketch.text("★", at, 12, art.BREWMASTER)
        case Goal.KEGS:
            art.draw_piece(sketch, Piece.KEG, at, 9.5)
        case _:
            sketch.add(
                moved(art.HEXAGON, at, 11.5), {Goal.SUN: SUN, Goal.SHADE: SHADE}.get(goal, WHITE), INK, 0.8
            )
            sketch.text(signs[goal], at, 12, bold=goal is Goal.TOP)


def _draw_road(sketch: Sketch, board: Board, lang: str) -> None:
    sketch.add(rounded(layout.ROAD, 4), CLOTH)
    land = layout.ROAD._replace(bottom=layout.place_box(board, 0).bottom)
    sketch.add(rounded(land, 4), "#d5e3bd")
    sketch.add(rounded(land._replace(top=land.bottom + 17), 0), "#e3cfa3")
    for number, place in enumerate(board.road):
        box = layout.place_box(board, number)
        x = box.middle[0]
        art.draw_place(sketch, place.kind, (x, box.bottom + 35), 12.5)
        sketch.text(str(number), (x, box.bottom + 8), 9, FADED)
        if place.cart_points:
            sketch.text(Text("ale.table.vp", n=place.cart_points).say(lang), (x, box.top - 9), 9, FADED)
    gate = layout.place_box(board, 0)
    sketch.add(line([(gate.right, gate.bottom + 2), (gate.right, gate.bottom + 22)]), None, "#9c2f39", 3)
    sketch.text(Text("ale.table.storage").say(lang), (land.left + 5, land.bottom - 13), 11, FADED, align=0)
    paid = layout.storage_place(0)
    sketch.add(rounded(paid, 3), None, FADED, 1, dashes=(2, 2.5))
    art.draw_coin(sketch, board.numbers.paid_place, (paid.right + 3, paid.middle[1]), 6.5)
