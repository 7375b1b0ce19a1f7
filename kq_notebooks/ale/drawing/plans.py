"""A plan as a picture: the next load for each roll, and the worth of the storage tiles."""

from ...core.text import Messages, decimal
from ...drawing.sketch import INK, WHITE, Box, Sketch, line, rounded
from ..analysis.planner import DeliveryPlan
from ..rules.pieces import Piece, Storage
from .art import draw_die, draw_piece

FAINT, GRID, GOOD, PALE_GOOD = "#6f6858", "#e4decd", "#1d6b4f", "#bfe3cf"
_PLACE, _PALE = "#d9730d", "#d8d0bb"
_LOADS, _BARS = Box(84, 14, 500, 246), Box(730, 14, 980, 282)
_HEADINGS = 308


def plan_picture(plan: DeliveryPlan, lang: str) -> Sketch:
    sketch = Sketch(1040, 332)
    for key, x in ("next", 20), ("tiles", 550):
        sketch.text(_say(key, lang), (x, _HEADINGS), 19, align=0, bold=True, room=480)
    if plan.drives:
        _draw_loads(sketch, plan, lang)
    else:
        sketch.text(_say("no_drive", lang), _LOADS.middle, 17, FAINT)
    _draw_tiles(sketch, plan, lang)
    return sketch


_say = Messages("ale.analysis.picture").say


def _draw_loads(sketch: Sketch, plan: DeliveryPlan, lang: str) -> None:
    rolls = {roll: plan.loads(roll) for roll in range(1, plan.model.board.numbers.die_faces + 1)}
    rows = 1 + max(max(loads) for loads in rolls.values())
    width, height = (_LOADS.right - _LOADS.left) / len(rolls), min(58, (_LOADS.top - _LOADS.bottom) / rows)
    heights = [_LOADS.top - (kegs + 0.5) * height for kegs in range(rows)]
    sketch.text(_say("none", lang), (_LOADS.left - 10, heights[0]), 17, align=1)
    for kegs, y in enumerate(heights[1:], 1):
        sketch.text(str(kegs), (_LOADS.left - 44, y), 18, align=1, bold=True)
        draw_piece(sketch, Piece.KEG, (_LOADS.left - 24, y), 13)
    for roll, loads in rolls.items():
        x, best = _LOADS.left + (roll - 0.5) * width, plan.step(roll).load
        draw_die(sketch, roll, (x, _LOADS.top + 22), 15)
        for kegs, points in loads.items():
            y, chosen = heights[kegs], kegs == best
            cell = rounded(Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2).inset(2), 5)
            sketch.add(cell, PALE_GOOD if chosen else WHITE, GOOD if chosen else GRID, 2 if chosen else 1)
            sketch.text(decimal(points, lang), (x, y), 18, bold=chosen, room=width - 10)


def _draw_tiles(sketch: Sketch, plan: DeliveryPlan, lang: str) -> None:
    """An effect is green where it beats the place."""
    place = plan.tiles[Storage.SUPPLIES].place
    bars: list[tuple[str, float | None, str]] = [(_say("as_place", lang), place, _PLACE)]
    for name, (effect, _, inn) in plan.tiles.items():
        words = plan.model.board.numbers.words(Storage(name))
        label = _say("at_inn", lang, tile=words, inn=inn) if inn else words.say(lang)
        bars.append((label, effect, GOOD if (effect or 0) > place else _PALE))
    scale = (_BARS.right - _BARS.left) / max(4, *(worth or 0 for _, worth, _ in bars))
    pitch, limit = (_BARS.top - _BARS.bottom) / (len(Storage) + 1), _BARS.left + place * scale
    sketch.add(line([(limit, _BARS.top), (limit, _BARS.bottom)]), None, _PLACE, 1.5, dashes=(2, 5))
    for row, (label, worth, paint) in enumerate(bars):
        y, end = _BARS.top - (row + 0.5) * pitch, _BARS.left + max(0, worth or 0) * scale
        sketch.text(label, (_BARS.left - 10, y), 17, align=1, bold=not row, room=190)
        if worth is None:
            sketch.text(_say("unusable", lang), (_BARS.left + 8, y), 16, FAINT, align=0)
        else:
            sketch.add(rounded(Box(_BARS.left, y - 11, end, y + 11), 0), paint)
            sketch.text(decimal(worth, lang), (_BARS.right + 50, y), 17, align=1, bold=True)
    sketch.add(line([(_BARS.left, _BARS.top), (_BARS.left, _BARS.bottom)]), None, INK)
