"""What a browser needs besides matplotlib's paths: words that it can resize, and pieces that it can move."""

import json
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

CAP_HEIGHT = 0.73
LABEL = "<g data-label="
PIECE, END_OF_PIECE = "<g data-piece=", "</g>"
LEADER = 0.055
"""The width of a leader line, against the size of its name."""
_SIDE_BEARING = 0.05


class Stand(NamedTuple):
    """Where a name on a map stands, as long as it has to grow by no more than ``growth``."""

    growth: float
    pivot: tuple[float, float]
    held: tuple[float, float]
    """The point of the name, as it is first drawn, that comes to lie on the pivot."""
    leader: tuple[float, float] | None
    """Where a line to the pivot begins."""


class Label(NamedTuple):
    """Words that the browser enlarges round their pivot where they would be too small to read."""

    rows: Sequence[str]
    widths: Sequence[float]
    """The rows' widths, as matplotlib sets them at size 1. The browser fits its own font to them."""
    at: tuple[float, float]
    pivot: tuple[float, float]
    size: float
    align: float
    bold: bool
    colour: str
    halo: str | None
    room: float
    is_name: bool
    stands: Sequence[Stand] = ()
    """Its places, by rising growth. Beyond the last, the name is left out."""

    def row_at(self, number: int) -> tuple[float, float]:
        return self.at[0], self.at[1] + ((len(self.rows) - 1) / 2 - number) * self.size

    def zoomed(self, origin: Sequence[float], scale: float) -> "Label":
        at, pivot = (((x - origin[0]) * scale, (y - origin[1]) * scale) for x, y in (self.at, self.pivot))
        return self._replace(at=at, pivot=pivot, size=self.size * scale, room=self.room * scale, stands=())

    def markup(self) -> str:
        size, width = self.size, max(self.widths) * self.size
        left, half = self.at[0] - self.align * width, (len(self.rows) - 1 + CAP_HEIGHT) * size / 2
        box = left, -self.at[1] - half, left + width, -self.at[1] + half
        most_growth = min(self.room / (width or 1), 99)
        facts = self.pivot[0], -self.pivot[1], *box, most_growth
        style = f'font-size="{size:.2f}" fill="{self.colour}"' + ' font-weight="bold"' * self.bold
        if self.halo:
            style += f' stroke="{self.halo}" stroke-width="{size / 4:.1f}" paint-order="stroke"'
        name = ' data-name="yes"' if self.is_name else ""
        rows = "".join(map(self._row, range(len(self.rows))))
        if self.stands:
            name += f' data-stands="{",".join(map(_stand_markup, self.stands))}"'
            first = self.stands[0]
            way = (
                "M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*_down(first.leader, first.pivot))
                if first.leader
                else ""
            )
            rows = f'<path d="{way}" stroke="{self.colour}" stroke-width="{LEADER * size:.2f}"/>{rows}'
        return f'{LABEL}"{" ".join(f"{fact:.2f}" for fact in facts)}"{name} {style}>{rows}</g>'

    def _row(self, number: int) -> str:
        (x, y), width = self.row_at(number), self.widths[number] * self.size
        place = f'x="{x - self.align * width:.1f}" y="{CAP_HEIGHT * self.size / 2 - y:.1f}"'
        fit = f'textLength="{width + _SIDE_BEARING * self.size:.1f}" lengthAdjust="spacingAndGlyphs"'
        return f"<text {place} {fit}>{escape(self.rows[number].replace(' ', chr(0xA0)))}</text>"


def _stand_markup(stand: Stand) -> str:
    return " ".join([f"{stand.growth:g}", *(f"{each:.1f}" for each in _down(*stand[1:]))])


def _down(*points: tuple[float, float] | None) -> list[float]:
    """The coordinates of those that are given, with y downwards."""
    return [each for point in points if point for each in (point[0], -point[1])]


def piece_markup(key: str, at: ArrayLike, via: ArrayLike, counts: Iterable[object], entrance: str) -> str:
    points = (np.vstack([np.reshape(at, (1, 2)), np.reshape(via, (-1, 2))]) * (1, -1)).round(1).tolist()
    facts = {"at": points[0], "via": points[1:], "counts": list(map(str, counts)), "entrance": entrance}
    return f'{PIECE}"{escape(key)}" data-motion="{escape(json.dumps(facts, separators=(",", ":")))}">'


def grouped(markups: Iterable[str]) -> list[str]:
    """Join the shapes of each piece into one SVG element."""
    elements, is_in_piece = list[str](), False
    for markup in filter(None, markups):
        if is_in_piece:
            elements[-1] += markup
        else:
            elements.append(markup)
        is_in_piece = markup.startswith(PIECE) or (is_in_piece and markup != END_OF_PIECE)
    return elements
