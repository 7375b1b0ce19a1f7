"""Tables and tree diagrams, as a school book has them."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.text import Text
from .exercises import FAINT, HEIGHT, WIDTH
from .sketch import INK, WHITE, Box, Sketch, line, rounded, text_width

HEADING, MARKED = "#ece7d8", "#ffe58a"
_LEAF, _TWIG = 50, 190
"""From one end of a tree to the next, and from one stage to the next."""


class Cell(NamedTuple):
    content: object
    is_gap: bool = False
    """Pupils fill it in, so only the solution shows it."""
    is_marked: bool = False
    """In the solution."""


Table = Sequence[Sequence[object]]
"""Rows of cells, or of just their contents. The first row and the first column are headings."""


def gaps(contents: Sequence[object]) -> list[Cell]:
    return [Cell(content, is_gap=True) for content in contents]


def filled_in(table: Table, lang: str, solved: bool) -> list[list[tuple[str, str]]]:
    """The words and the paint of each cell."""

    def shown(given: object, is_heading: bool) -> tuple[str, str]:
        content, is_gap, is_marked = given if isinstance(given, Cell) else Cell(given)
        words = content.say(lang) if isinstance(content, Text) else str(content)
        paint = MARKED if solved and is_marked else HEADING if is_heading else WHITE
        return words if solved or not is_gap else "", paint

    return [[shown(cell, 0 in (r, c)) for c, cell in enumerate(row)] for r, row in enumerate(table)]


def stage(narrow: bool) -> Sketch:
    """An empty picture for a question."""
    return Sketch(480, 280) if narrow else Sketch(WIDTH, HEIGHT)


def table_picture(table: Table, lang: str, solved: bool, narrow: bool) -> Sketch:
    sketch, rows, size = stage(narrow), filled_in(table, lang, solved), 20 if narrow else 28
    needed = [
        max(text_width(words, size, True) for words, _ in column) + 12 for column in zip(*rows, strict=True)
    ]
    spare = min(80, (sketch.width - 8 - sum(needed)) / len(needed))
    height = min(72, (sketch.height - 8) / len(rows))
    for r, row in enumerate(rows):
        top = (sketch.height + height * len(rows)) / 2 - r * height
        left = (sketch.width - sum(needed) - spare * len(needed)) / 2
        for (words, paint), width in zip(row, needed, strict=True):
            box = Box(left, top - height, left + width + spare, top)
            sketch.add(rounded(box, 0), paint, FAINT, 1.2)
            sketch.text(words, box.middle, size, bold=paint != WHITE, room=width + spare - 4)
            left = box.right
    return sketch


class Branch(NamedTuple):
    chance: object
    outcome: Text
    onwards: Sequence["Branch"] = ()

    @property
    def ends(self) -> int:
        return sum(branch.ends for branch in self.onwards) or 1


def tree_picture(branches: Sequence[Branch], lang: str) -> Sketch:
    sketch = Sketch(WIDTH, _LEAF * sum(branch.ends for branch in branches))

    def grow(start: tuple[float, float], top: float, twigs: Sequence[Branch]) -> None:
        for twig in twigs:
            x, y, words = start[0] + 0.7 * _TWIG, top - _LEAF * twig.ends / 2, twig.outcome.say(lang)
            middle = (start[0] + x) / 2, (start[1] + y) / 2
            sketch.add(line([start, (x, y)]), None, INK, 1.4)
            sketch.add(rounded(Box(middle[0] - 24, middle[1] - 11, middle[0] + 24, middle[1] + 11), 4), WHITE)
            sketch.text(str(twig.chance), middle, 19)
            sketch.text(words, (x + 8, y), 19, align=0, bold=True)
            grow((x + text_width(words, 19, bold=True) + 16, y), top, twig.onwards)
            top -= _LEAF * twig.ends

    grow((4, sketch.height / 2), sketch.height, branches)
    return sketch
