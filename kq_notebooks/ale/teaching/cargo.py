"""The topic *Cargo*: where on the ring do the kegs land, for this position of the coachman's die?"""

import random
from collections import Counter
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np

from ...core.text import Text, joined
from ...drawing.sketch import FAINT, GOLD, INK, WHITE, Box, Sketch, moved, polygon, rounded
from ...screens.topic import Problem, Topic, showing, shuffled, with_slips
from ..drawing.art import draw_die, draw_piece
from ..files.components import load_board
from ..rules.delivery import Die, landings
from ..rules.pieces import RING, Piece

_WIDE, _NARROW = RING // 2, 8
"""Columns of the ring."""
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
        """The spaces from the die to the last piece that is asked for."""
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

    def picture(self, lang: str, solved: bool, narrow: bool = False) -> Sketch:
        cells = _cells(_NARROW if narrow else _WIDE)
        sketch = Sketch(max(cell.right for cell in cells) + 11, cells[0].top + 5)
        for space, box in enumerate(cells):
            paint = WHITE if space else "#e5c9a0"
            if solved and space in self.spaces:
                paint = GOLD
            sketch.add(rounded(box, 6), paint, FAINT, 1.2 if space else 3)
            sketch.text(_name(space).say(lang), (box.left + 6, box.top - 13), 18, align=0, bold=True, room=58)
        for space in 3, 10, 13, 17, 24, 27:
            here, there = np.array([cells[space].middle, cells[(space + 1) % RING].middle])
            angle = np.arctan2(*(there - here)[::-1])
            sketch.add(moved(_ARROW, (here + there) / 2, 1.2, angle), INK, WHITE, 1)
        box = cells[self.die.space]
        draw_die(sketch, self.die.value, (box.right - 19, box.bottom + 19), 16)
        pile = Counter([self.die.space])
        for piece, space in landings(_board(), self.die) if solved else ():
            box = cells[space]
            draw_piece(sketch, piece, (box.right - 18 - 33 * pile[space], box.bottom + 18), 14)
            pile[space] += 1
        return sketch


def _cells(columns: int) -> list[Box]:
    """The ring runs clockwise round a rectangle, from its top left corner."""
    right, top = columns - 1, RING // 2 - columns + 1
    half = [*((x, top) for x in range(right)), *((right, y) for y in range(top, 0, -1))]
    corners = [*half, *((right - x, top - y) for x, y in half)]
    return [Box(11 + 73 * x, 5 + 74 * y, 80 + 73 * x, 67 + 74 * y) for x, y in corners]


def _name(space: int) -> Text:
    return Text("practice.cargo.space", n=space) if space else Text("ale.table.start")


def pose(rng: random.Random, case: str) -> Problem:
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
    wrong = [(spaces, Text(f"practice.cargo.slip.{slip}")) for slip, spaces in slips.items()]
    prompt = Text(f"practice.cargo.ask.{piece}", space=space, value=value, kegs=numbers.kegs_spread)
    return shuffled(rng, spread, prompt, with_slips(rng, _names, (spread.spaces, working), wrong))


def _names(spaces: tuple[int, ...]) -> Text:
    return joined([_name(space) for space in spaces], ", ")


TOPIC = Topic("C", ("wraps", "on_start", "wraps", "hay"), pose)
