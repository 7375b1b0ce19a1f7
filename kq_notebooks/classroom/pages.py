# mypy: allow-untyped-calls
"""Notebooks as HTML pages that need no other file, no script and no network."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from ..core.text import LANGUAGES, Text
from ..screens.html import Html, tag, together
from .stored import WIDGET, Notebook, picture, whole

INDEX = "index.html"


class _Renderer(IPythonRenderer):
    """Markdown as Jupyter reads it, with MathML in place of MathJax."""

    def __init__(self, exported: Collection[str]) -> None:
        super().__init__(escape=False)
        self._exported = exported

    def inline_math(self, body: str) -> str:
        return convert(body)

    def block_math(self, body: str) -> str:
        return convert(body, display="block")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        """A link to a file that is not exported becomes plain text."""
        path, mark, place = url.partition("#")
        if (name := path.removesuffix(".ipynb")) in self._exported:
            return super().link(text, f"{name}.html{mark}{place}", title)
        return super().link(text, url, title) if not path or "://" in path else text


def notebook_page(notebook: Notebook, exported: Collection[str], lang: str) -> str:
    """``lang`` is that of the notes round the notebook's own text."""
    renderer = _Renderer(exported)
    markdown = MarkdownWithMath(renderer)
    lang = notebook.lang if notebook.lang != "en" else lang
    switch = tag("label", Html('<input type="checkbox" id="no-code">'), _say("hide_code", lang))
    parts = [tag("nav", tag("a", _say("back", lang), href=INDEX), switch, lang=lang)]
    parts.append(tag("aside", _say("to_read", lang), lang=lang))
    for cell in notebook.cells:
        if cell["cell_type"] == "markdown":
            parts.append(Html(markdown.render(whole(cell["source"]))))
        elif cell["cell_type"] == "code":
            parts.append(tag("div.code", Html(renderer.block_code(whole(cell["source"]), "python"))))
            parts += [part for output in cell["outputs"] for part in _shown(output, lang)]
    return _page(notebook.title, notebook.lang, *parts)


def _shown(output: dict[str, Any], lang: str) -> Iterator[Html]:
    data = output.get("data", {})
    words = whole(data.get("text/plain", output.get("text", "")))
    if "image/png" in data:
        is_label = words.startswith("<") and words.endswith(">")
        if not is_label:  # a result whose figures are in its text
            yield tag("pre.output", words)
        image = tag("img", src=picture(data), alt=words[1:-1] if is_label else " ").removesuffix("</img>")
        yield tag("figure", Html(image), tag("figcaption", _say("still", lang)) if WIDGET in data else None)
    elif "text/html" in data:
        yield tag("div", Html(whole(data["text/html"])))
    elif WIDGET not in data and output.get("name") != "stderr":  # those two are progress bars
        yield tag("pre.output", words)


def index_page(notebooks: Sequence[Notebook], papers: Mapping[str, Text], lang: str) -> str:
    """``papers`` are the files to print, with their titles. The pages in this language come first."""
    title = Text("classroom.title").say(lang)
    links = (tag("li", tag("a", label.say(lang), href=name)) for name, label in papers.items())
    parts = [
        tag("h1", title),
        tag("p", _say("about", lang)),
        tag("h2", _say("paper", lang)),
        tag("ul", *links),
    ]
    for written_in in sorted(LANGUAGES, key=lambda each: each != lang):
        entries = (_entry(notebook) for notebook in notebooks if notebook.lang == written_in)
        parts += [tag("h2", _say(f"in_{written_in}", lang)), tag("div.pages", *entries, lang=written_in)]
    return _page(title, lang, *parts)


def _entry(notebook: Notebook) -> Html:
    still = next((picture for _, picture in notebook.stills()), None)
    thumbnail = tag("i", style=still and f"background-image: url({still})")
    words = tag("span", tag("b", notebook.title), notebook.question)
    return tag("a", thumbnail, words, href=f"{notebook.name}.html")


def _page(title: str, lang: str, *parts: Html) -> str:
    style = Html(Path(__file__).with_name("pages.css").read_text(encoding="utf-8"))
    about = Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">')
    head = tag("head", about, tag("title", title), tag("style", style))
    return f"<!DOCTYPE html>\n{tag('html', head, tag('body', together(*parts)), lang=lang)}\n"


def _say(key: str, lang: str) -> str:
    return Text(f"classroom.export.{key}").say(lang)
