"""A list of shapes that matplotlib renders: as an SVG layer for the table, or as a PNG, SVG or PDF.

A layer goes straight to matplotlib's SVG renderer. Making a figure for it would cost most of a click's time.
"""

import base64
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Concatenate, NamedTuple, ParamSpec

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.image import BboxImage
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import ArrayLike, NDArray
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from ..core.caching import cached_until_full
from ..core.errors import BadArgument
from ..core.text import Text
from .descriptions import DESCRIPTION, description
from .markup import CAP_HEIGHT, END_OF_PIECE, LEADER, Label, Stand, grouped, piece_markup

Points = NDArray[np.float64]
P = ParamSpec("P")

INK = "#2a2722"
PAPER = "#fbf7ec"
WHITE = "#ffffff"
GOLD = "#ffc400"
FAINT, GRID = "#6f6858", "#e4decd"
GREEN, PALE_GREEN = "#1d6b4f", "#bfe3cf"
_CONDENSED = 0.86
_SMALLEST = 0.65
_MOST_LISTED = 5
_MOST_PIXELS = 40_000_000
_SHAPE_BYTES = 1500
"""About what a shape needs in a cache besides its points."""
_NOTHING = Path(np.empty((0, 2)))
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
_CIRCLE = Path.arc(0, 360, n=4)
PAINT = {
    "yellow": "#ffd21f",
    "violet": "#8a4fd3",
    "orange": "#ff8a1f",
    "black": "#3b3b42",
    "turquoise": "#1fcfc4",
    "pink": "#ff9bcb",
}
WIDTH = 1040
HEIGHT = 350
"""The largest size of a question's picture."""


@dataclass(eq=False)
class Shape:
    path: Path
    fill: str | None = None
    edge: str | None = None
    width: float = 1
    alpha: float = 1
    dashes: tuple[float, float] | None = None
    markup: str | None = None
    """Its SVG, once it has been rendered."""
    label: Label | None = None
    """The words of which the path is the outline."""
    photo: "Photo | None" = None
    """A photo that is shown in place of a path. PDF documents leave it out."""


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points: ArrayLike, margin: float = 0) -> "Box":
        corners = np.asarray(points, float).reshape(-1, 2)
        return cls(*(corners.min(axis=0) - margin).tolist(), *(corners.max(axis=0) + margin).tolist())

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def size(self) -> Points:
        return np.array([self.right - self.left, self.top - self.bottom])

    def inset(self, margin: float) -> "Box":
        return Box(self.left + margin, self.bottom + margin, self.right - margin, self.top - margin)


class Photo(NamedTuple):
    jpeg: bytes
    box: Box


@dataclass
class Sketch:
    """Shapes in the order of painting. Lengths are pixels at the usual size, and y runs upwards."""

    width: float
    height: float
    shapes: tuple[Shape, ...] = ()

    @classmethod
    def on_paper(cls, width: float, height: float, radius: float = 0, colour: str = PAPER) -> "Sketch":
        """A new sketch with a filled background, whose corners have this radius."""
        return cls(width, height, (Shape(rounded(Box(0, 0, width, height), radius), colour),))

    def __add__(self, above: "Sketch") -> "Sketch":
        return Sketch(
            max(self.width, above.width), max(self.height, above.height), self.shapes + above.shapes
        )

    def nbytes(self) -> int:
        """An estimate of its memory for caches: 16 bytes for each point, and twice that for its SVG."""
        return sum(48 * len(shape.path) + len(shape.markup or "") for shape in self.shapes)

    def add(
        self,
        path: Path,
        fill: str | None = None,
        edge: str | None = None,
        width: float = 1,
        alpha: float = 1,
        dashes: tuple[float, float] | None = None,
    ) -> None:
        if len(path):
            codes = None if path.codes is None else np.asarray(path.codes).tobytes()
            self.shapes += (
                _shape(np.asarray(path.vertices).tobytes(), codes, fill, edge, width, alpha, dashes),
            )

    def describe(self, words: str) -> None:
        """Add a line for screen readers. Nothing is drawn."""
        self.shapes += (Shape(_NOTHING, markup=description(words)),)

    def descriptions(self) -> tuple[Shape, ...]:
        return tuple(shape for shape in self.shapes if (shape.markup or "").startswith(DESCRIPTION))

    def photo(self, photo: Photo) -> None:
        left, bottom, right, top = photo.box
        place = f'x="{left:.2f}" y="{-top:.2f}" width="{right - left:.2f}" height="{top - bottom:.2f}"'
        source = f"data:image/jpeg;base64,{base64.b64encode(photo.jpeg).decode()}"
        markup = f'<image {place} preserveAspectRatio="none" href="{source}"/>'
        self.shapes += (Shape(_NOTHING, markup=markup, photo=photo),)

    def text(
        self,
        words: str,
        at: ArrayLike,
        size: float,
        colour: str = INK,
        align: float = 0.5,
        bold: bool = False,
        room: float = np.inf,
        halo: str | None = None,
        name_of: ArrayLike | None = None,
    ) -> None:
        """Words, in rows if they hold line breaks. A browser never shows them smaller than 13 pixels.

        There they grow as far as needed, or are left out if they would outgrow their ``room`` or run into
        later words. Here, words wider than ``room`` shrink, and are cut short before they become too small.
        A name on a map keeps its size when the map is zoomed, and stays by the point that it is ``name_of``.
        """
        while text_width(words, _SMALLEST * size, bold) > room and len(words) > 2:
            words = words[:-2] + "…"
        if not (width := text_width(words, size, bold)):
            return
        size *= min(1, room / width)
        (x, y), rows = np.asarray(at, float).tolist(), tuple(words.split("\n"))
        pivot = (x, y) if name_of is None else tuple(np.asarray(name_of, float).tolist())
        widths, is_name = tuple(text_width(row, 1, bold) for row in rows), name_of is not None
        self.shapes += _written(
            Label(rows, widths, (x, y), pivot, size, align, bold, colour, halo, room, is_name)
        )

    def name(self, words: str, at: ArrayLike, size: float, narrowing: float, stands: Sequence[Stand]) -> None:
        """A name on a map, whose ink is centred ``at`` a point. Enlarged, it takes one of its stands."""
        at = np.asarray(at) - np.multiply(ink_of(words).middle, (size * narrowing, size))
        (x, y), rows = at.tolist(), words.split("\n")
        widths = [text_width(row, narrowing) for row in rows]
        label = Label(
            rows, widths, (x, y), stands[0].pivot, size, 0.5, False, INK, PAPER, np.inf, True, stands
        )
        path = moved(_rows(words, False), at, (size * narrowing, size))
        self.shapes += (Shape(path, INK, markup=label.markup(), label=label),)

    def from_afar(self, growth: float) -> "Sketch":
        """A copy whose names are enlarged by ``growth``, as a browser would show them on a small map."""
        shapes = list[Shape]()
        for shape in self.shapes:
            if not shape.label or not shape.label.stands:
                shapes.append(shape)
            elif stand := next((each for each in shape.label.stands if each.growth >= growth), None):
                path = moved(shape.path, np.subtract(stand.pivot, np.multiply(stand.held, growth)), growth)
                size = shape.label.size * growth
                if stand.leader:
                    shapes.append(Shape(line([stand.leader, stand.pivot]), None, INK, LEADER * size))
                shapes += [Shape(path, None, shape.label.halo, size / 4), Shape(path, shape.fill)]
        return Sketch(self.width, self.height, tuple(shapes))

    @contextmanager
    def piece(
        self, key: str, at: ArrayLike, via: ArrayLike = (), counts: Iterable[object] = (), entrance: str = ""
    ) -> Iterator[None]:
        """What is drawn within is one piece, which a browser moves here from where that key last stood.

        If it stood on the first point of ``via``, it passes them all and shows one of the ``counts`` at each
        after the first. A new piece can have the ``entrance`` "flip" or "pop". Pieces do not nest.
        """
        self.shapes += (Shape(_NOTHING, markup=piece_markup(key, at, via, counts, entrance)),)
        yield
        self.shapes += (Shape(_NOTHING, markup=END_OF_PIECE),)

    def svg(self, elements: Iterable[str] | None = None) -> str:
        """The SVG to embed in a web page, with all its ``elements`` or those that are given."""
        frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 {-self.height} {self.width} {self.height}"'
        content = "".join(self.elements() if elements is None else elements)
        return f'<svg {frame} stroke-linejoin="round">{content}</svg>'

    def svg_file(self) -> str:
        """The SVG with a size and a font of its own, to be shown as an image or saved."""
        own = f'width="{self.width}" height="{self.height}" font-family="DejaVu Sans, Verdana, sans-serif"'
        return self.svg().replace("<svg", f"<svg {own}", 1)

    def elements(self) -> list[str]:
        """An SVG element for each shape or piece, with y from ``-height`` to 0. Each is rendered once."""
        if new := tuple(shape for shape in self.shapes if shape.markup is None):
            file = io.StringIO()
            renderer = RendererSVG(0, 0, file, metadata=_NO_METADATA)
            _Painter(Sketch(0, 0, new)).draw(renderer)
            renderer.finalize()
            for shape, markup in zip(new, re.findall(r"<path [^>]*>", file.getvalue()), strict=True):
                shape.markup = markup.replace(" \n", "")
        return grouped(shape.markup or "" for shape in self.shapes)

    def png(self, scale: float = 1.25) -> bytes:
        """The sketch as a small PNG file, for a cell's output."""
        return compact(
            self._painted("png", scale), "".join(each.markup or "" for each in self.descriptions())
        )

    def render(self, kind: str = "png", scale: float = 2) -> bytes:
        """The bytes of a ``png``, ``svg`` or ``pdf`` file. Words that the font lacks are refused."""
        self.check_letters()
        return self._painted(kind, scale)

    def check_letters(self) -> None:
        labels = [shape.label for shape in self.shapes if shape.label]
        refuse_unprintable(" ".join(each.rows) for each in labels if lacks_letters(each.rows, each.bold))

    def _painted(self, kind: str, scale: float) -> bytes:
        scale = min(scale, np.sqrt(_MOST_PIXELS / (self.width * self.height)))
        figure, file = Figure((self.width / 72, self.height / 72), facecolor=PAPER), io.BytesIO()
        figure.add_artist(_Painter(self.from_afar(1)))
        figure.savefig(file, format=kind, dpi=72 * scale, facecolor=PAPER, bbox_inches=figure.bbox_inches)
        return file.getvalue()


@cached_until_full(10, lambda shape: _SHAPE_BYTES + 64 * len(shape.path))
def _shape(vertices: bytes, codes: bytes | None, *style: Any) -> Shape:
    """Equal shapes are one object, which is rendered once. Most of a frame is as it was in an earlier one."""
    path = Path(np.frombuffer(vertices).reshape(-1, 2), codes and np.frombuffer(codes, Path.code_type))
    return Shape(path, *style)


@cached_until_full(10, lambda shapes: _SHAPE_BYTES + 17 * len(shapes[-1].path))
def _written(label: Label) -> tuple[Shape, ...]:
    size, rows = label.size, label.rows
    outlines = [lettering(row, label.row_at(n), size, label.align, label.bold) for n, row in enumerate(rows)]
    path = merged(outlines) if len(rows) > 1 else outlines[0]
    words = Shape(path, label.colour, markup=label.markup(), label=label)
    return (Shape(path, None, label.halo, size / 4, markup=""), words) if label.halo else (words,)


def reused(draw: Callable[Concatenate[Sketch, P], None]) -> Callable[Concatenate[Sketch, P], None]:
    """Remember the shapes that a drawing function adds, so that what stays the same is not drawn again."""

    def drawn(*arguments: Any, **keywords: Any) -> tuple[Shape, ...]:
        draw(sheet := Sketch(0, 0), *arguments, **keywords)
        return sheet.shapes

    shapes: Callable[..., tuple[Shape, ...]] = lru_cache(maxsize=400)(drawn)

    def add(sketch: Sketch, /, *arguments: P.args, **keywords: P.kwargs) -> None:
        sketch.shapes += shapes(*arguments, **keywords)

    return add


def compact(png: bytes, descriptions: str = "") -> bytes:
    """A picture in 256 colours, at a third of the size, because notebooks store it."""
    file, picture = io.BytesIO(), Image.open(io.BytesIO(png)).convert("RGB")
    (notes := PngInfo()).add_itxt("Description", descriptions, zip=True)
    picture = picture.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    picture.save(file, "png", pnginfo=notes if descriptions else None)
    return file.getvalue()


class _Painter(Artist):
    def __init__(self, sketch: Sketch) -> None:
        super().__init__()
        self.sketch = sketch

    def draw(self, renderer: RendererBase) -> None:
        transform = Affine2D().scale(float(np.asarray(renderer.points_to_pixels(1.0))))
        for shape in self.sketch.shapes:
            if shape.photo:
                image = BboxImage(Bbox.from_extents(*shape.photo.box).transformed(transform))
                image.set_data(np.asarray(Image.open(io.BytesIO(shape.photo.jpeg))))
                image.draw(renderer)
            if not len(shape.path):
                continue
            pen = renderer.new_gc()
            pen.set_foreground(to_rgba(shape.edge or INK, shape.alpha), isRGBA=True)
            pen.set_linewidth(shape.width if shape.edge else 0)
            pen.set_capstyle("round")
            pen.set_snap(False)
            if shape.dashes:
                pen.set_dashes(0, shape.dashes)
            renderer.draw_path(
                pen, shape.path, transform, to_rgba(shape.fill, shape.alpha) if shape.fill else None
            )
            pen.restore()


def moved(path: Path, to: ArrayLike, scale: ArrayLike = 1, angle: float = 0) -> Path:
    """A shape scaled, turned and put in its place. Rounding halves the size of the SVG."""
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return Path(
        ((np.asarray(path.vertices) * np.asarray(scale)) @ turn + np.asarray(to)).round(2), path.codes
    )


def stamped(path: Path, points: ArrayLike, scale: float, angles: ArrayLike = 0) -> Path:
    """Many copies of a shape as one."""
    centres = np.asarray(points).reshape(-1, 2) @ (1, 1j)
    turns = scale * np.exp(1j * np.ravel(angles))
    corners = (centres[:, None] + turns[:, None] * (np.asarray(path.vertices) @ (1, 1j))).ravel()
    codes = np.tile(np.asarray(path.codes), len(centres))
    return Path(corners.view(float).reshape(-1, 2).round(2), codes)


def merged(paths: Iterable[Path]) -> Path:
    return Path.make_compound_path(*paths)


def line(points: ArrayLike) -> Path:
    return Path(np.asarray(points, float).reshape(-1, 2).round(2))


def polygon(*corners: tuple[float, float]) -> Path:
    return Path([*corners, corners[0]], closed=True)


def star(points: int, inner: float) -> Path:
    """A star whose tips lie on the unit circle, and whose notches have the radius ``inner``."""
    angles, radii = np.arange(2 * points) * np.pi / points, np.tile([1, inner], points)
    return polygon(*zip(radii * np.sin(angles), radii * np.cos(angles), strict=True))


CROSS = merged([line([(-1, -1), (1, 1)]), line([(-1, 1), (1, -1)])])


def disc(at: ArrayLike, radius: float) -> Path:
    return moved(_CIRCLE, at, radius)


@lru_cache(maxsize=1024)
def rounded(box: Box, radius: float) -> Path:
    left, bottom, right, top = box
    corners = np.array([(right, bottom), (right, top), (left, top), (left, bottom)])
    along = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * radius
    points = np.stack([corners - along, corners, corners + np.roll(along, -1, axis=0)], axis=1).reshape(-1, 2)
    codes = [Path.LINETO, Path.CURVE3, Path.CURVE3] * 4
    return Path(np.vstack([points, points[:1]]), [Path.MOVETO, *codes[1:], Path.CLOSEPOLY])


def lettering(words: str, at: ArrayLike, size: float, align: float = 0.5, bold: bool = False) -> Path:
    """Text as outlines, never read as mathematics. ``align`` is 0 for flush left and 1 for flush right."""
    path, width = _glyphs(words, bold)
    return moved(path, np.asarray(at) - np.array([width * align, CAP_HEIGHT / 2]) * size, size)


def text_width(words: str, size: float, bold: bool = False) -> float:
    return max(_glyphs(row, bold)[1] for row in words.split("\n")) * size


@lru_cache(maxsize=4096)
def ink_of(words: str, bold: bool = False) -> Box:
    """The box that centred words fill at size 1, from the point where they are written."""
    path = _rows(words, bold)
    return Box.around(np.asarray(path.vertices)[path.codes != Path.CLOSEPOLY] if len(path) else (0, 0))


@lru_cache(maxsize=4096)
def _rows(words: str, bold: bool) -> Path:
    """Centred on the origin, at size 1."""
    rows = [_glyphs(row, bold) for row in words.split("\n")]
    return merged(
        Path(np.add(path.vertices, (-width / 2, (len(rows) - 1 - CAP_HEIGHT) / 2 - n)), path.codes)
        for n, (path, width) in enumerate(rows)
    )


def _font(bold: bool) -> FontProperties:
    return FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal")


@cache
def _letters(bold: bool) -> set[str]:
    return set(map(chr, get_font(findfont(_font(bold))).get_charmap()))


def lacks_letters(words: Iterable[str], bold: bool = False) -> bool:
    """Whether the font would print a box for any of their letters."""
    return not _letters(bold).issuperset("".join("".join(words).split()))


def refuse_unprintable(names: Iterable[str]) -> None:
    """Raise an error that lists the first few of these names, if there are any."""
    if listed := [f'"{name}"' for name in dict.fromkeys(names)]:
        raise BadArgument(Text("core.unprintable", names=listed[:_MOST_LISTED]))


@lru_cache(maxsize=8192)
def _glyphs(words: str, bold: bool) -> tuple[Path, float]:
    if not words.strip():
        return _NOTHING, 0
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        vertices, codes = text_to_path.get_text_path(_font(bold), words, ismath=False)
    points = np.reshape(vertices, (-1, 2)) * (_CONDENSED, 1) / text_to_path.FONT_SCALE
    return Path(points, codes), float(points[:, 0].max(initial=0))


def ink_on(paint: str) -> str:
    return WHITE if paint in (PAINT["violet"], PAINT["black"]) else INK


def zoomed(sketch: Sketch, view: Box, scale: float) -> Sketch:
    """A part of a sketch at another size. What crosses its edge is left for the frame to cut."""
    shapes = list(sketch.descriptions())
    for shape in sketch.shapes:
        if len(shape.path) and len(part := _touching(shape.path, view.inset(-shape.width))):
            path = moved(part, -scale * np.array(view[:2]), scale)
            dashes = shape.dashes and (scale * shape.dashes[0], scale * shape.dashes[1])
            label = shape.label and shape.label.zoomed(view, scale)
            markup = label.markup() if label else "" if shape.markup == "" else None
            shapes.append(
                Shape(path, shape.fill, shape.edge, scale * shape.width, shape.alpha, dashes, markup, label)
            )
    return Sketch(scale * view.width, scale * (view.top - view.bottom), tuple(shapes))


def _touching(path: Path, view: Box) -> Path:
    """Those strokes of a path that may show. One path can hold hundreds of them."""
    points = np.asarray(path.vertices)
    codes = np.full(len(points), Path.LINETO) if path.codes is None else np.array(path.codes)
    codes[0] = Path.MOVETO
    starts = np.flatnonzero(codes == Path.MOVETO)
    lowest, highest = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
    inside = (lowest <= (view.right, view.top)) & (highest >= (view.left, view.bottom))
    kept = np.repeat(inside.all(axis=1), np.diff(starts, append=len(points)))
    return Path(points[kept], codes[kept])
