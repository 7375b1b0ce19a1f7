"""Where do the kegs land? The ring of Heaven & Ale with the coachman's die on it."""

import random
from collections import Counter
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np

from ...core.text import Text, joined
from ...drawing.exercises import FAINT, WIDTH
from ...drawing.sketch import GOLD, INK, WHITE, Box, Sketch, moved, polygon, rounded
from ...screens.question import Choice, Question, Topic, showing, shuffled, with_slips
from ..drawing.art import draw_die, draw_piece
from ..files.components import load_board
from ..rules.delivery import Die, landings
from ..rules.pieces import RING, Piece

_COLUMNS = RING // 2
_ARROW = polygon((7, 0), (-5, 7), (-5, -7))
_board = cache(load_board)


class Spread(NamedTuple):
    die: Die
    piece: Piece

    @property
    def spaces(self) -> tuple[int, ...]:
        return tuple(space for piece, space in landings(_board(), self.die) if piece is self.piece)

    @property
    def walk(self) -> list[int]:
        """From the die to the last piece that is asked for."""
        landed = [(p, space) for p, space in landings(_board(), self.die) if p in (Piece.KEG, self.piece)]
        return [self.die.space, *(space for _, space in landed)]

    @property
    def wraps(self) -> bool:
        return self.walk != sorted(self.walk)

    @property
    def case(self) -> str:
        if not self.wraps or self.die.value == 1:
            return ""
        if self.piece is Piece.HAY:
            return "hay"
        return "on_start" if 0 in self.spaces else "wraps"

    def picture(self, lang: str, solved: bool) -> Sketch:
        sketch = Sketch(WIDTH, 146)
        for space in range(RING):
            box = _cell(space)
            paint = WHITE if space else "#e5c9a0"
            if solved and space in self.spaces:
                paint = GOLD
            sketch.add(rounded(box, 6), paint, FAINT, 1.2 if space else 3)
            sketch.text(_name(space).say(lang), (box.left + 6, box.top - 13), 18, align=0, bold=True, room=58)
        for space, angle in (3, 0), (10, 0), (13, -np.pi / 2), (17, np.pi), (24, np.pi), (27, np.pi / 2):
            x, y = _cell(space).middle
            along = (x, 73) if space % _COLUMNS == _COLUMNS - 1 else (x + 36.5 * np.cos(angle), y)
            sketch.add(moved(_ARROW, along, 1.2, angle), INK, WHITE, 1)
        box = _cell(self.die.space)
        draw_die(sketch, self.die.value, (box.right - 19, box.bottom + 19), 16)
        pile = Counter([self.die.space])
        for piece, space in landings(_board(), self.die) if solved else ():
            box = _cell(space)
            draw_piece(sketch, piece, (box.right - 18 - 33 * pile[space], box.bottom + 18), 14)
            pile[space] += 1
        return sketch


def _cell(space: int) -> Box:
    """The ring runs clockwise: along the top row, and back along the bottom one."""
    column, bottom = (space, 79) if space < _COLUMNS else (RING - 1 - space, 5)
    return Box(11 + 73 * column, bottom, 80 + 73 * column, bottom + 62)


def _name(space: int) -> Text:
    return Text("practice.cargo.space", n=space) if space else Text("ale.table.start")


def pose(rng: random.Random, case: str) -> Question:
    numbers = _board().numbers
    dice = (Die(rng.randrange(1, RING), rng.randint(1, numbers.die_faces)) for _ in count())
    spread = showing(case, (Spread(die, Piece.HAY if case == "hay" else Piece.KEG) for die in dice))
    (space, value), piece = spread
    walk = joined([_name(each) for each in spread.walk], " → ")
    working = Text(f"practice.cargo.walk.{piece}", value=value, walk=walk, kegs=numbers.kegs_spread)
    slips = {
        # Those who skip the start area are a space further on from there.
        "skips_start": tuple(landed + 1 if landed < space else landed for landed in spread.spaces),
        "on_the_die": Spread(Die(space - value, value), piece).spaces,
        "counts_the_die": Spread(Die(space - 1, value), piece).spaces,
        "from_start": Spread(Die(0, value), piece).spaces,
        "other_piece": Spread(spread.die, Piece.HAY if piece is Piece.KEG else Piece.KEG).spaces,
    }
    wrong = [_choice(spaces, Text(f"practice.cargo.slip.{slip}")) for slip, spaces in slips.items()]
    prompt = Text(f"practice.cargo.ask.{piece}", space=space, value=value)
    return shuffled(rng, spread, prompt, with_slips(rng, _choice(spread.spaces, working), wrong))


def _choice(spaces: tuple[int, ...], why: Text) -> Choice:
    return Choice(spaces, joined([_name(space) for space in spaces], ", "), why)


TOPIC = Topic(("wraps", "on_start", "wraps", "hay"), pose)
