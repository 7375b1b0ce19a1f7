"""What the lessons' widgets share: examples and sliders above a picture, and words below it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import ipywidgets as widgets

from ..core.text import Text
from ..drawing.sketch import PAPER, Box, Sketch, rounded
from .controls import Root, row, styled
from .html import Html, button, together
from .surfaces import Panel, Picture, Spot
from .view import Pointed

_EXAMPLE = "show:example:"


class Shown(NamedTuple):
    layer: Sketch
    """Always of the same size."""
    words: Html
    summary: Text
    """The widget's ``repr``."""
    spots: Sequence[Spot] = ()


class _Wide(Picture):
    _css = Picture._css + Path(__file__).with_name("bench.css").read_text(encoding="utf-8")


class Bench(Root):
    """A subclass makes its controls, calls ``_open``, and turns their values into what is ``Shown``."""

    _FOLDER: ClassVar[str]
    """Where its words are: ``picture``, ``control.<name>`` and ``example.<name>``."""
    _EXAMPLES: ClassVar[Mapping[str, Mapping[str, object]]] = {}
    """Settings that one click brings up. Controls that an example leaves out go back to their start."""

    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self.add_class("kq-bench")
        self._controls: dict[str, Any] = {}
        self._picture, self._examples = _Wide(self._hear), Panel(self._hear, "kq-examples")
        self._words, self._asked = Panel(self._hear, "kq-verdicts"), Panel(css_class="kq-asked")

    def _scene(self) -> Shown:
        raise NotImplementedError

    def _probes(self) -> Sequence[Sequence[float]]:
        """The points of the picture that can be pointed at."""
        return ()

    def _pointed(self, key: str) -> Pointed:
        """The answer for a spot or a probe, and for the empty key an invitation."""
        return Pointed(Html())

    def _clicked(self, key: str) -> None:
        """A click on a spot, or on a button among the words. The scene is drawn again afterwards."""

    def _say(self, key: str, /, **facts: object) -> str:
        return self._desk.say(Text(f"{self._FOLDER}.{key}", **facts))

    # Controls

    def _number(self, name: str, value: int, least: int, most: int, **more: str) -> Any:
        return self._control(name, styled(widgets.IntSlider(value, least, most, **more), "kq-number"))

    def _choice(self, name: str, value: object, choices: Sequence[tuple[Text | str, object]]) -> Any:
        options = [(self._desk.say(label), choice) for label, choice in choices]
        return self._control(name, widgets.SelectionSlider(options=options, value=value))

    def _switch(self, name: str) -> Any:
        return self._control(name, widgets.Checkbox(indent=False))

    def _control(self, name: str, control: Any) -> Any:
        control.description = self._say(f"control.{name}")
        self._controls[name] = control
        return self._desk.watch(control, self._draw)

    def _open(self) -> None:
        self._start = {name: control.value for name, control in self._controls.items()}
        examples = (button(_EXAMPLE + name, self._say(f"example.{name}")) for name in self._EXAMPLES)
        self._examples.show(together(*examples))
        self._draw()
        self._paper = Sketch(self._shown.layer.width, self._shown.layer.height)
        self._paper.add(rounded(Box(0, 0, self._paper.width, self._paper.height), 0), PAPER)
        self._picture.set_background(self._paper, self._probes(), self._say("picture"))
        controls = row(*self._controls.values())
        self.children = [self._examples, controls, self._picture, self._asked, self._words, self._desk.notice]

    # Showing

    def _draw(self) -> None:
        self._shown = self._scene()
        self._picture.show(self._shown.layer, self._shown.spots)
        self._words.show(self._shown.words)
        self._point("")

    def _hear(self, kind: str, key: str, _stamp: int) -> None:
        with self._desk.working():
            if kind == "point" or key.startswith("probe:"):
                self._point(key)
            elif kind == "click":
                self._desk.tell(None)
                if key.startswith(_EXAMPLE):
                    example = self._EXAMPLES[key.removeprefix(_EXAMPLE)]
                    for name, value in {**self._start, **example}.items():
                        self._controls[name].value = value
                else:
                    self._clicked(key)
                self._draw()

    def _point(self, key: str) -> None:
        words, overlay = self._pointed(key)
        self._picture.overlay = overlay.elements() if overlay else []
        self._asked.show(words)

    # As a cell's output

    def __repr__(self) -> str:
        return f"<{self._shown.summary}>"

    def _still(self) -> bytes:
        return (self._paper + self._shown.layer).png(scale=1)
