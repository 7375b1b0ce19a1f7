"""Tables and tree diagrams, as a school book has them."""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.axes import Axes

from ..core.text import Text
from .sketch import FAINT, HEIGHT, INK, PAPER, WHITE, WIDTH, Box, Sketch, line, rounded, text_width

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


Twig = tuple[str, str, "str | Sequence[Twig]"]
"""Its chance, its outcome, and either the words at the path's end or further branches."""

_NODE = {"boxstyle": "round,pad=0.25", "facecolor": WHITE, "edgecolor": INK, "linewidth": 0.8}
_CHANCE = {"boxstyle": "square,pad=0.1", "facecolor": PAPER, "linewidth": 0}


def draw_tree(axes: Axes, branches: Sequence[Twig]) -> None:
    """From left to right, with a row for each path."""
    stages, rows = _stages(branches), _paths(branches)

    def grow(stage: int, top: int, twigs: Sequence[Twig]) -> None:
        root = top + _paths(twigs) / 2
        for chance, outcome, onwards in twigs:
            y = top + _paths(onwards) / 2
            axes.plot([stage, stage + 0.35, stage + 1], [root, y, y], color=INK, linewidth=1)
            axes.text(stage + 0.52, y, chance, ha="center", va="center", bbox=_CHANCE)
            axes.text(stage + 1, y, outcome, ha="center", va="center", bbox=_NODE)
            if isinstance(onwards, str):
                axes.text(stages + 0.4, y, onwards, va="center", weight="bold")
            else:
                grow(stage + 1, top, onwards)
            top += _paths(onwards)

    grow(0, 0, branches)
    axes.set(xlim=(0, stages + 1), ylim=(rows, 0))
    axes.set_axis_off()


def _paths(onwards: str | Sequence[Twig]) -> int:
    return 1 if isinstance(onwards, str) else sum(_paths(further) for *_, further in onwards)


def _stages(onwards: str | Sequence[Twig]) -> int:
    return 0 if isinstance(onwards, str) else 1 + max(_stages(further) for *_, further in onwards)
