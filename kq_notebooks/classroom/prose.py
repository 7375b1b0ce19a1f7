# mypy: allow-untyped-calls
"""A step of a lesson as HTML without code: its words, its results and its pictures."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import quote

from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from PIL import Image

from ..core.text import Text
from ..screens.html import Html, tag, together
from .stored import WIDGET, Call, Cell, LessonStep, call_in, picture, tags, whole

Live = Callable[[Call], Html | None]
"""What stands for a widget, or None if its still picture must do."""


@cache
def css() -> str:
    return Path(__file__).with_name("prose.css").read_text(encoding="utf-8")


class _Renderer(IPythonRenderer):
    """Markdown as Jupyter reads it, with MathML in place of MathJax."""

    def __init__(self, links: Mapping[str, str]) -> None:
        super().__init__(escape=False)
        self._links = links

    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return f'<div class="kq-wide-part">{_mathml(body, "block")}</div>'

    def link(self, text: str, url: str, title: str | None = None) -> str:
        """One that would lead nowhere from here becomes plain text."""
        target = self._links.get(url.partition("#")[0].removesuffix(".ipynb"))
        return super().link(text, target, title) if target else text


def _mathml(latex: str, display: str) -> str:
    """A German decimal comma is part of its number, with no space after it."""
    markup = convert(latex, display=display)
    return re.sub(r"</mn><mrow><mo>&#x0002C;</mo></mrow><mn>", ",", markup)


class Prose:
    def __init__(self, lang: str, links: Mapping[str, str], live: Live, saves_charts: bool = True) -> None:
        """``links`` has the addresses of other notebooks' pages, by their names."""
        self._lang, self._live, self._saves_charts = lang, live, saves_charts
        self._renderer = _Renderer(links)
        self._markdown = MarkdownWithMath(self._renderer)

    def heading(self, step: LessonStep, level: int = 2) -> Html:
        minutes = step.minutes and tag(
            "small", Text("classroom.lesson.minutes", n=step.minutes).say(self._lang)
        )
        title = self._rendered(step.title).strip().removeprefix("<p>").removesuffix("</p>")
        return tag(f"h{level}", Html(title), " ", minutes)

    def parts(self, step: LessonStep) -> Iterator[Html]:
        for cell in step.cells:
            yield from self._cell(cell, step)

    def _cell(self, cell: Cell, step: LessonStep) -> Iterator[Html]:
        source = whole(cell["source"])
        if cell["cell_type"] == "markdown":
            yield tag(
                "div.kq-words.kq-vote" if "vote" in tags(cell) else "div.kq-words", self._rendered(source)
            )
            return
        if "show-code" in tags(cell):
            yield tag("div.kq-words", Html(self._renderer.block_code(source, "python")))
        if (call := call_in(cell)) and (live := self._live(call)):
            yield live
        else:
            yield from filter(None, (self._output(output, step) for output in cell["outputs"]))

    def _output(self, output: dict[str, Any], step: LessonStep) -> Html | None:
        """Bare values and progress bars are for those who read the code."""
        data = output.get("data", {})
        description = whole(data.get("text/plain", "")).strip("<>").removeprefix("Chart: ")
        if svgs := output.get("metadata", {}).get("kq"):
            return self._chart(svgs, description)
        if "image/png" in data:
            if WIDGET in data:
                return self._still(picture(data), step)
            figure = "figure.kq-portrait" if _is_portrait(whole(data["image/png"])) else "figure"
            return tag(figure, _void("img", src=picture(data), alt=description))
        if "text/markdown" in data:
            return tag("div.kq-words", self._rendered(whole(data["text/markdown"])))
        return None

    def _still(self, address: str, step: LessonStep) -> Html:
        """A widget's stored text is its ``repr``, which is English in any notebook."""
        description = Text("classroom.lesson.still_of", step=step.title).say(self._lang)
        note = tag("figcaption", Text("classroom.lesson.still").say(self._lang))
        return tag("figure", _void("img", src=address, alt=description), note)

    def _chart(self, svgs: Mapping[str, str], title: str) -> Html:
        wide, narrow = (f"data:image/svg+xml,{quote(svgs[name], safe='/:=;')}" for name in ("svg", "narrow"))
        shown = tag(
            "picture",
            _void("source", media="(max-width: 599px)", srcset=narrow),
            _void("img", src=wide, alt=title),
        )
        name, words = "-".join(re.findall(r"\w+", title)[:8]), Text("classroom.lesson.save").say(self._lang)
        saving = self._saves_charts and tag("figcaption", tag("a", words, href=wide, download=f"{name}.svg"))
        return tag("figure", shown, saving)

    def _rendered(self, markdown: str) -> Html:
        """A wide table scrolls by itself, so that the page does not."""
        markup = str(self._markdown.render(markdown))
        return Html(
            markup.replace("<table>", '<div class="kq-wide-part"><table>').replace(
                "</table>", "</table></div>"
            )
        )


def _is_portrait(png: str) -> bool:
    width, height = Image.open(BytesIO(b64decode(png))).size
    return height > width


def _void(name: str, **attributes: object) -> Html:
    return Html(together(tag(name, **attributes)).removesuffix(f"</{name}>"))
