"""What the three widgets share: sliders above a picture, and the rules' own words below it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import ipywidgets as widgets

from ....core.text import Text
from ....ui.controls import Root, row, styled
from ....ui.html import Html, button, tag, together
from ....ui.sketch import INK, PAPER, Box, Sketch, rounded
from ....ui.surfaces import Panel, Picture
from ...drawing import ALERT
from ...movement import Drive, Route
from ...network import Colour
from ...pieces import Kind
from ...reasons import why_not
from .strip import WIDTH, Strip, product

TRAINS = [(Text(f"kreuz.short.{kind}"), kind) for kind in reversed(Kind)]
COLOURS = [(colour.word, colour) for colour in reversed(Colour)]


class Scene(NamedTuple):
    layer: Sketch
    words: Html
    summary: Text
    lanes: Sequence[tuple[Strip, Drive]]
    """Each strip with its train, for the question why a square cannot be reached."""


class _Wide(Picture):
    _css = Picture._css + Path(__file__).with_name("bench.css").read_text(encoding="utf-8")


class Bench(Root):
    """A subclass makes its controls, calls ``_open``, and turns their values into a ``Scene``."""

    _EXAMPLES: ClassVar[Mapping[str, Mapping[str, object]]] = {}
    """Settings that one click brings up. Controls that an example leaves out go back to their start."""

    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self.add_class("kq-bench")
        self._controls: dict[str, Any] = {}
        self._picture, self._examples = _Wide(self._hear), Panel(self._hear, "kq-examples")
        self._words, self._asked = Panel(css_class="kq-verdicts"), Panel(css_class="kq-asked")

    def _scene(self) -> Scene:
        raise NotImplementedError

    # Controls

    def _number(self, name: str, value: int, least: int, most: int, **more: str) -> Any:
        return self._control(name, styled(widgets.IntSlider(value, least, most, **more), "kq-number"))

    def _choice(self, name: str, value: object, choices: Sequence[tuple[Text, object]]) -> Any:
        options = [(self._desk.say(label), choice) for label, choice in choices]
        return self._control(name, widgets.SelectionSlider(options=options, value=value))

    def _switch(self, name: str) -> Any:
        return self._control(name, widgets.Checkbox(indent=False))

    def _control(self, name: str, control: Any) -> Any:
        self._controls[name] = self._desk.label(
            control, description=Text(f"kreuz/lessons/track.control.{name}")
        )
        return self._desk.watch(control, self._draw)

    def _open(self) -> None:
        self._start = {name: control.value for name, control in self._controls.items()}
        examples = (
            button(f"show:{name}", self._desk.say(Text(f"kreuz/lessons/track.example.{name}")))
            for name in self._EXAMPLES
        )
        self._examples.show(together(*examples))
        self._draw()
        layer, _, _, lanes = self._shown
        self._paper = Sketch(WIDTH, layer.height)
        self._paper.add(rounded(Box(0, 0, WIDTH, layer.height), 0), PAPER)
        probes = [strip.points[place].tolist() for strip, _ in lanes for place in strip.squares]
        self._picture.set_background(self._paper, probes, self._desk.say(Text("kreuz/lessons/track.picture")))
        controls = row(*self._controls.values())
        self.children = [self._examples, controls, self._picture, self._asked, self._words, self._desk.notice]

    # Showing

    def _draw(self) -> None:
        self._shown = self._scene()
        self._picture.show(self._shown.layer)
        self._words.show(self._shown.words)
        self._point("")

    def _hear(self, kind: str, key: str, _stamp: int) -> None:
        with self._desk.working():
            if kind == "click" and key.startswith("show:"):
                self._desk.tell(None)
                for name, value in {**self._start, **self._EXAMPLES[key.removeprefix("show:")]}.items():
                    self._controls[name].value = value
                self._draw()
            else:
                self._point(key)

    def _point(self, key: str) -> None:
        overlay, words = Sketch(0, 0), tag("small", self._desk.say(Text("kreuz/lessons/track.point")))
        if key.startswith("probe:"):
            squares = [(strip, drive, place) for strip, drive in self._shown.lanes for place in strip.squares]
            strip, drive, place = squares[int(key.removeprefix("probe:"))]
            strip.draw_ring(overlay, place, INK)
            words = tag("p", self._desk.say(why_not(drive, place).text), role="status")
        self._picture.overlay = overlay.elements()
        self._asked.show(words)

    def _verdicts(self, layer: Sketch, strip: Strip, drive: Drive, routes: Sequence[Route], y: float) -> Html:
        """An arrow for each route from ``y`` downwards, and a sentence on why it is allowed or refused."""
        sentences, culprits = [], set()
        for lane, route in enumerate(routes):
            allowed = drive.objection(route) is None
            reason = why_not(drive, route.path[-1], route.multiplier)
            strip.draw_arrow(layer, drive.train.at, route, y - 27 * lane, allowed, product(route))
            if reason.culprit and not allowed:
                culprits.add(reason.culprit)
            mark = tag("b", "✓ " if allowed else "✗ ", product(route))
            css = "p.kq-allowed" if allowed else "p.kq-refused"
            sentences.append(tag(css, mark, tag("span", self._desk.say(reason.text))))
        for place in sorted(culprits):
            strip.draw_ring(layer, place, ALERT)
        return together(*sentences)

    # As a cell's output

    def __repr__(self) -> str:
        return f"<{self._shown.summary}>"

    def _still(self) -> bytes:
        return (self._paper + self._shown.layer).png(scale=1)
