"""A4 pages on which everything has its own place, such as cards to cut out."""

import io
import textwrap
from collections.abc import Iterable

from reportlab.lib.pagesizes import A4
from reportlab.platypus import Paragraph

from .document import BODY, WRITING, InPrint, Paper, prose, width_of
from .exercises import zoomed
from .sketch import Box, Sketch

_LONGEST_TITLE = 90


class Page:
    """Lengths are points, and y runs upwards. Pictures lie under ``ink``, and words on top."""

    def __init__(self, heading: str, aside: str = "") -> None:
        self.ink = Sketch(*A4)
        self._pictures: list[tuple[Sketch, Box]] = []
        self._words: list[tuple[str, float, float, float, bool]] = []
        self._paragraphs: list[tuple[Paragraph, float, float]] = []
        self.write(heading, BODY.left, BODY.top + 14, 14, bold=True)
        self.write(aside, BODY.right - width_of(aside, 9), BODY.top + 14, 9)

    def place(self, sketch: Sketch, left: float, top: float, scale: float, view: Box | None = None) -> Box:
        """A sketch, or the part of it in ``view``. Returns where it lies."""
        part = zoomed(sketch, view or Box(0, 0, sketch.width, sketch.height), scale)
        box = Box(left, top - part.height, left + part.width, top)
        self._pictures.append((part, box))
        return box

    def write(self, words: str, left: float, baseline: float, size: float, bold: bool = False) -> None:
        self._words.append((words, left, baseline, size, bold))

    def paragraph(self, words: str, box: Box, size: float, bold: bool = False) -> float:
        """From the top of the box, in smaller type if they would not fit. Returns where they end."""
        width, room = box.right - box.left, box.top - box.bottom
        while height_of(words, width, size, bold) > room and size > 1:
            size *= 0.94
        paragraph = prose(words, size, bold)
        _, height = paragraph.wrap(width, room)
        self._paragraphs.append((paragraph, box.left, box.top - height))
        return box.top - height

    def draw(self, paper: Paper, in_print: InPrint) -> None:
        for sketch, box in self._pictures:
            paper.sketch(sketch, box.left, box.bottom, 1, in_print)
        paper.sketch(self.ink, 0, 0, 1, in_print)
        for words in self._words:
            paper.words(*words)
        for paragraph, left, bottom in self._paragraphs:
            paragraph.drawOn(paper, left, bottom)


def height_of(words: str, width: float, size: float, bold: bool = False) -> float:
    return prose(words, size, bold).wrap(width, BODY.top)[1]


def pdf(pages: Iterable[Page], title: str, in_print: InPrint) -> bytes:
    """The pages, each with the title and its number at the foot. The same pages give the same bytes."""
    file, sheets = io.BytesIO(), list(pages)
    with WRITING:
        paper = Paper(file, A4)
        paper.setTitle(title)
        for number, page in enumerate(sheets, 1):
            page.draw(paper, in_print)
            paper.footer(textwrap.shorten(title, _LONGEST_TITLE), f"{number} / {len(sheets)}")
            paper.showPage()
        paper.save()
    return file.getvalue()
