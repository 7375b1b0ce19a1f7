"""What is lit for a click, and which part of the picture a small screen shows."""

from collections.abc import Mapping

from ...drawing.sketch import Box, Sketch
from ..drawing import art, layout
from ..drawing.layout import Target
from ..drawing.monastery import draw_lit, draw_mark, draw_storage_tiles, draw_veil
from ..drawing.movers import lanes
from ..rules.actions import Action, Plant
from ..rules.garden import SHEDS, SUNNY
from ..rules.pieces import Storage
from ..rules.position import Phase
from ..rules.state import State


def light(layer: Sketch, state: State, boxes: Mapping[Target, Box], open_at: Mapping[Target, Action]) -> None:
    """``open_at`` has an action for all that can be clicked. Sun and moon show the price of planting."""
    if state.phase is Phase.MOVE:
        closed = (box for target, box in boxes.items() if target.part == "space" and target not in open_at)
        draw_veil(layer, tuple(closed))
    draw_lit(layer, tuple((target, boxes[target]) for target in open_at))
    plants = (each for each in open_at.values() if isinstance(each, Plant))
    for side, plant in {layout.SUN if each.spot in SUNNY else layout.MOON: each for each in plants}.items():
        art.draw_coin(layer, state.price(state.space, plant.tile, plant.spot), side.middle, 10.5)


def light_arrangement(
    layer: Sketch, state: State, tiles: tuple[Storage, ...], lifted: int | None, lang: str
) -> None:
    draw_storage_tiles(layer, state.board.numbers, tiles, lang)
    sheds = tuple((Target("hex", shed), layout.hex_box(shed)) for shed in SHEDS)
    draw_lit(layer, sheds)
    if lifted is not None:
        draw_mark(layer, layout.hex_box(SHEDS[lifted]))


def has_driven(before: State, state: State) -> bool:
    return before.player.delivery.cart != state.players[before.seat].delivery.cart


def focus(before: State, state: State) -> Box:
    """The garden, or the ring together with what has just moved beside it."""
    if has_driven(before, state) or state.phase in (Phase.LOAD, Phase.SUPPLIES):
        return Box.around([layout.TRACK, layout.ROAD])
    if lanes(before.player) != lanes(state.players[before.seat]):
        return Box.around([layout.TRACK, layout.PRODUCTION])
    return layout.INSIDE
