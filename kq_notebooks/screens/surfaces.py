"""The two things that can be clicked: a picture with hot spots, and a panel of HTML.

Both report ``(kind, key, stamp)``. The stamp numbers the position that was on the screen.
"""

import time
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import traitlets
from anywidget import AnyWidget

from ..drawing.sketch import Box, Sketch

_beats = count(1)
Listener = Callable[[str, str, int], None]


class Spot(NamedTuple):
    key: str
    label: str
    box: Box


class _Surface(AnyWidget):
    _esm = Path(__file__).with_name("surfaces.js").read_text(encoding="utf-8")
    frame = traitlets.Dict({"html": "", "stamp": 0}).tag(sync=True)

    def __init__(self, listener: Listener | None = None, css_class: str = "") -> None:
        super().__init__()
        self._listener = listener
        self.on_msg(self._receive)
        if css_class:
            self.add_class(css_class)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if self._listener:
            self._listener(message["kind"], message.get("key", ""), message.get("stamp", 0))


class Panel(_Surface):
    """HTML: ``data-key`` is clicked, ``data-point`` is pointed at, and ``data-primary`` takes the focus."""

    def show(self, html: str, stamp: int = 0) -> None:
        self.frame = {"html": html, "stamp": stamp}


class Picture(_Surface):
    """A fixed background, a layer for each position, and an overlay for what is pointed at."""

    _css = Path(__file__).with_name("theme.css").read_text(encoding="utf-8")
    backdrop = traitlets.Dict({"svg": "", "size": [4, 5], "probes": [], "label": ""}).tag(sync=True)
    overlay = traitlets.List[str]().tag(sync=True)

    def set_background(self, sketch: Sketch, probes: Sequence[Sequence[float]], label: str) -> None:
        """``probes`` are the points that can be asked about; they report the key ``probe:<index>``."""
        points = [[round(x, 1), round(y, 1)] for x, y in probes]
        self.backdrop = {
            "svg": sketch.svg(),
            "size": [sketch.width, sketch.height],
            "probes": points,
            "label": label,
        }

    def show(
        self,
        layer: Sketch,
        spots: Sequence[Spot] = (),
        stamp: int = 0,
        focus: Box | None = None,
        zoom: bool = False,
        tick: int | None = None,
    ) -> None:
        """``tick`` asks the browser to report back after so many milliseconds; that paces the bots."""
        with self.hold_sync():
            self.overlay = []
            self.frame = {
                "layer": layer.elements(),
                "spots": [{"key": key, "label": label, "box": list(box)} for key, label, box in spots],
                "stamp": stamp,
                "view": list(focus) if focus and zoom else None,
                "home": focus and list(focus.middle),
                "tick": tick,
                "beat": tick is not None and next(_beats),  # an equal frame would not be sent
            }
        time.sleep(0.001)  # lets the kernel's sending thread run now, and not after the panels are written

    def take_stage(self) -> None:
        """Scroll the whole table into view, if the user is at it."""
        self.send({})
