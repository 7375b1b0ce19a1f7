"""A4 pages of pictures and text, and the PDF that they make."""

import io
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache

from matplotlib import style
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text as Label
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox

from .exercises import FAINT, zoomed
from .sketch import INK, PAPER, WHITE, Box, Sketch

MM = 72 / 25.4
A4 = Box(0, 0, 210 * MM, 297 * MM)
BODY = Box(14 * MM, 16 * MM, 196 * MM, 275 * MM)
"""Within what any printer reaches, below the heading and above the footer."""
LEADING = 1.3

InPrint = Mapping[str, str]
"""For some colours of the screen, those that take their place on paper."""


class Page:
    """Lengths are points, and y runs upwards. Pictures lie under ``ink``, and words on top."""

    def __init__(self, heading: str, aside: str = "") -> None:
        self.ink = Sketch(A4.right, A4.top)
        self._pictures: list[tuple[Sketch, Box]] = []
        self._words: list[tuple[str, float, float, float, bool, str]] = []
        self.write(heading, BODY.left, BODY.top + 14, 14, bold=True)
        self.write(aside, BODY.right - width_of(aside, 9), BODY.top + 14, 9)

    def place(self, sketch: Sketch, left: float, top: float, scale: float, view: Box | None = None) -> Box:
        """A sketch, or the part of it in ``view``. Returns where it lies."""
        part = zoomed(sketch, view or Box(0, 0, sketch.width, sketch.height), scale)
        box = Box(left, top - part.height, left + part.width, top)
        self._pictures.append((part, box))
        return box

    def write(
        self, words: str, left: float, baseline: float, size: float, bold: bool = False, colour: str = INK
    ) -> None:
        self._words.append((words, left, baseline, size, bold, colour))

    def paragraph(self, words: str, box: Box, size: float, bold: bool = False) -> float:
        """From the top of the box, in smaller type if they would not fit. Returns where they end."""
        while height_of(words, box.right - box.left, size, bold) > box.top - box.bottom and size > 1:
            size *= 0.94
        rows = wrapped(words, box.right - box.left, size, bold)
        for n, row in enumerate(rows):
            self.write(row, box.left, box.top - size * (0.95 + n * LEADING), size, bold)
        return box.top - len(rows) * size * LEADING

    def figure(self, in_print: InPrint) -> Figure:
        figure = Figure((A4.right / 72, A4.top / 72))
        points = Affine2D().scale(1 / A4.right, 1 / A4.top) + figure.transFigure
        for sketch, box in [*self._pictures, (self.ink, A4)]:
            shapes = _collection(sketch, {PAPER: WHITE, **in_print})
            shapes.set_transform(Affine2D().translate(box.left, box.bottom) + points)
            shapes.set_clip_box(TransformedBbox(Bbox.from_extents(*box), points))
            figure.add_artist(shapes)
        for words, x, y, size, bold, colour in self._words:
            font = _font(size, bold)
            figure.add_artist(
                Label(x, y, words, color=colour, fontproperties=font, transform=points, parse_math=False)
            )
        return figure


def _collection(sketch: Sketch, in_print: InPrint) -> PathCollection:
    def paint(colour: str | None, alpha: float) -> tuple[float, float, float, float]:
        return to_rgba(in_print.get(colour, colour) if colour else "none", alpha)

    shapes = [shape for shape in sketch.shapes if len(shape.path)]
    return PathCollection(
        [shape.path for shape in shapes],
        facecolors=[paint(shape.fill, shape.alpha) for shape in shapes],
        edgecolors=[paint(shape.edge, shape.alpha) for shape in shapes],
        linewidths=[shape.width if shape.edge else 0 for shape in shapes],
        linestyles=[(0, shape.dashes) if shape.dashes else "solid" for shape in shapes] or "solid",
        capstyle="round",
        joinstyle="round",
    )


def _font(size: float, bold: bool) -> FontProperties:
    return FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal", size=size)


@contextmanager
def _any_letters() -> Iterator[None]:
    """A letter that the font lacks prints as a box."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


@lru_cache(maxsize=4096)
def _advance(letter: str, bold: bool) -> float:
    def span(words: str) -> float:
        return float(text_to_path.get_text_width_height_descent(words, _font(1, bold), ismath=False)[0])

    with _any_letters():
        return span(f"|{letter}|") - span("||")


def width_of(words: str, size: float, bold: bool = False) -> float:
    return size * sum(_advance(letter, bold) for letter in words)


def height_of(words: str, width: float, size: float, bold: bool = False) -> float:
    return len(wrapped(words, width, size, bold)) * size * LEADING


def wrapped(words: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Rows that break at spaces, and within a word only if it is longer than a row."""
    rows = [""]
    for word in words.replace("\n", " ").split(" "):
        if width_of(longer := f"{rows[-1]} {word}".lstrip(" "), size, bold) <= width:
            rows[-1] = longer
            continue
        if rows[-1]:
            rows.append("")
        for letter in word:
            if width_of(rows[-1] + letter, size, bold) > width:
                rows.append("")
            rows[-1] += letter
    return rows


def pdf(pages: Iterable[Page], title: str, in_print: InPrint) -> bytes:
    """The pages, each with the title and its number at the foot. The same pages give the same bytes."""
    file, sheets = io.BytesIO(), list(pages)
    with (
        style.context(["default", {"lines.scale_dashes": False}]),
        _any_letters(),
        PdfPages(file, metadata={"Title": title, "CreationDate": None}) as document,
    ):
        for number, page in enumerate(sheets, 1):
            folio, foot = f"{number} / {len(sheets)}", BODY.bottom - 17
            page.write(wrapped(title, 160 * MM, 7.5)[0], BODY.left, foot, 7.5, colour=FAINT)
            page.write(folio, BODY.right - width_of(folio, 7.5), foot, 7.5, colour=FAINT)
            document.savefig(page.figure(in_print))
    return file.getvalue()
