"""The shipped notebooks, as their stored outputs show them, cut into the steps of the class edition."""

import ast
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

from ..files.disk import read_text, shipped
from ..games import GAMES

WIDGET = "application/vnd.jupyter.widget-view+json"
Cell = dict[str, Any]

_HEADING = re.compile(r"#{1,3} (.+?)(?: \((\d+) min\))?(?:\n|$)")


class Call(NamedTuple):
    """The function call with which a cell has made its widget."""

    name: str
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]

    def bench(self, lang: str) -> Callable[[], Any] | None:
        """The function that makes this widget's screen again, if it is a lesson's bench.

        Tables and the explorer read and write the teacher's files, so a class gets only their stills.
        """
        openers = (plugin.lessons().get(self.name) for plugin in GAMES.values())
        opener = next(filter(None, openers), None)
        return opener and partial(opener, *self.arguments, **self.keywords, lang=lang)


@dataclass
class LessonStep:
    """What stands under one heading. It is one slide, and one step of the lesson in a room."""

    title: str
    minutes: int | None
    """The planned duration. Only the steps of a lesson's core have one."""
    cells: list[Cell] = field(default_factory=list)

    @property
    def activities(self) -> list[dict[str, Any]]:
        """What a room can start here: each has a ``kind``, and settings."""
        votes = [{"kind": "vote"} | vote(cell) for cell in self.cells if "vote" in tags(cell)]
        return votes + [cell["metadata"]["room"] for cell in self.cells if "room" in cell["metadata"]]

    @property
    def call(self) -> Call | None:
        """The call that has made the step's widget. A step has one at most."""
        return next(filter(None, map(call_in, self.cells)), None)


@dataclass(frozen=True)
class Notebook:
    name: str
    cells: list[Cell]
    original: str = ""
    """For a translation, the name of the English notebook."""

    @property
    def lang(self) -> str:
        return "de" if self.original else "en"

    @property
    def key(self) -> str:
        """The notebook's English name, which identifies it in both languages."""
        return self.original or self.name

    @property
    def title(self) -> str:
        return self._opening(r"^# (.+?)(?: \(\d+ min\))?$") or self.name

    @property
    def question(self) -> str:
        """The line in bold with which a lesson opens."""
        return self._opening(r"^\*\*([^*]+)\*\*$")

    def _opening(self, pattern: str) -> str:
        found = re.search(pattern, whole(self.cells[0]["source"]), re.MULTILINE)
        return found[1] if found else ""

    @cached_property
    def steps(self) -> list[LessonStep]:
        """A cell that begins with a heading begins a step. Cells for the readers of the code are left out."""
        steps: list[LessonStep] = []
        for cell in self.cells:
            source = whole(cell["source"])
            if "for-coders" in tags(cell):
                continue
            if cell["cell_type"] == "markdown" and (heading := _HEADING.match(source)):
                steps.append(LessonStep(heading[1], int(heading[2]) if heading[2] else None))
                cell = cell | {"source": source[heading.end() :]}
            if steps:
                steps[-1].cells.append(cell)
        return steps

    @property
    def is_lesson(self) -> bool:
        return any(step.minutes for step in self.steps)

    @property
    def thumbnail(self) -> str | None:
        """The first widget's picture, or else the smallest of any kind, as an address."""
        shown = (output.get("data", {}) for cell in self.cells for output in cell.get("outputs", ()))
        smallest = min((picture(data) for data in shown if "image/png" in data), key=len, default=None)
        return next((still for _, still in self.stills()), smallest)

    def stills(self) -> Iterator[tuple[str, str]]:
        """The code that made each widget, and its picture as an address."""
        for cell in self.cells:
            for output in cell.get("outputs", ()):
                if {WIDGET, "image/png"} <= output.get("data", {}).keys():
                    yield whole(cell["source"]), picture(output["data"])


@cache
def notebooks(lang: str) -> list[Notebook]:
    found = []
    for path in sorted(shipped("notebooks").glob("*.ipynb")):
        content = json.loads(read_text(path))
        found.append(Notebook(path.stem, content["cells"], content["metadata"].get("translates", "")))
    return sorted((each for each in found if each.lang == lang), key=lambda each: each.key)


def class_editions(lang: str) -> list[Notebook]:
    """The notebooks that can be read without their code."""
    return [notebook for notebook in notebooks(lang) if notebook.steps]


def whole(text: str | list[str]) -> str:
    """A notebook stores a text in one piece or line by line."""
    return "".join(text)


def tags(cell: Cell) -> list[str]:
    return list(cell["metadata"].get("tags", ()))


def picture(data: dict[str, Any]) -> str:
    return f"data:image/png;base64,{whole(data['image/png']).strip()}"


def vote(cell: Cell) -> dict[str, str]:
    """The cell's last line in bold is the question, and its list holds the choices."""
    source = whole(cell["source"])
    question = re.findall(r"(?m)^\*\*([^*]+)\*\*$", source)[-1]
    return {"question": question, "choices": "\n".join(re.findall(r"(?m)^- (.+)$", source))}


def call_in(cell: Cell) -> Call | None:
    """Find the call on a cell's last line, if it makes a widget from plain values. ``lang`` is left out."""
    if not any(WIDGET in output.get("data", {}) for output in cell.get("outputs", ())):
        return None
    match ast.parse(whole(cell["source"])).body[-1]:
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments, keywords)):
            with suppress(ValueError):
                given = {
                    str(each.arg): ast.literal_eval(each.value) for each in keywords if each.arg != "lang"
                }
                return Call(name, tuple(map(ast.literal_eval, arguments)), given)
    return None
