"""How boards, states and plans draw themselves in a cell."""

from collections.abc import Sequence

from ...core.game import nameless
from ...core.pictured import painter
from ...core.text import Text
from ...drawing.paints import PAINT, ink_on
from ...drawing.sketch import WHITE, Box, Sketch, rounded
from ..analysis.planner import DeliveryPlan
from ..rules.board import Board
from ..rules.state import State
from ..rules.words import points
from . import art, layout
from .backdrop import EDGE, FADED, background
from .monastery import position
from .movers import lanes, movers
from .plans import plan_picture

_SUMMARY_WIDTH = 190


@painter.register
def board_png(board: Board, lang: str = "en") -> bytes:
    return background(board, True, lang).png()


@painter.register
def plan_png(plan: DeliveryPlan, lang: str = "en") -> bytes:
    return plan_picture(plan, lang).png(scale=1)


@painter.register
def state_png(state: State, names: Sequence[str] = (), lang: str = "en") -> bytes:
    return state_sketch(state, names or nameless(len(state.players), lang), lang).png()


def state_sketch(state: State, names: Sequence[str], lang: str) -> Sketch:
    """The monastery of the player who is due or has won, and everybody's figures beside it."""
    shown = (*state.winners, state.seat)[0]
    layer = position(state, shown, lang) + movers(state, state, shown)
    layer.width += _SUMMARY_WIDTH
    for seat, name in enumerate(names):
        _draw_summary(layer, state, seat, name, lang)
    return background(state.board, state.expansion, lang) + layer


def _draw_summary(layer: Sketch, state: State, seat: int, name: str, lang: str) -> None:
    player, paint = state.players[seat], PAINT[state.setup.colours[seat]]
    left, right, top = layout.WIDTH + 4, layer.width - 5, layer.height - 4 - 92 * seat
    layer.add(rounded(Box(left, top - 86, right, top), 5), WHITE, EDGE)
    layer.add(rounded(Box(left, top - 22, right, top), 5), paint)
    heading = f"{seat + 1}  {name}" + ("  ★" if seat in state.winners else "")
    layer.text(heading, (left + 6, top - 11), 12.5, ink_on(paint), align=0, bold=True, room=170)
    for lane, (marker, spot) in enumerate(lanes(player)):
        x = left + 17 + 29 * lane
        art.draw_marker(layer, marker, (x, top - 36), 9)
        layer.text(str(spot).replace("-", "−"), (x, top - 54), 11, bold=True)
    score = Text("ale.table.vp", n=points(state.score(seat).total))
    ducats = Text("ale.ducats", n=player.ducats)
    layer.text(score.say(lang), (left + 8, top - 74), 14, align=0, bold=True)
    layer.text(ducats.say(lang), (right - 7, top - 74), 12, FADED, align=1)
