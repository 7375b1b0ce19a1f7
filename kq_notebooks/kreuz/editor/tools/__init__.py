"""The editor's tabs. Each decides what taps and drags on the map mean, and brings its own controls."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import ClassVar

import numpy as np

from ....core.checks import fold
from ....core.text import Text
from ....drawing.sketch import Points, Sketch
from ....screens.controls import Button, Upload
from ....screens.frame import Part, Stroke
from ..draft import Draft
from ..state import DraftPreview, EditorState


class Tool:
    name: ClassVar[str]
    is_for_guests: ClassVar[bool] = True
    upload: Upload | None = None

    def __init__(self, desk: EditorState) -> None:
        self.desk, self.lang = desk, desk.screen.lang

    def parts(self) -> Sequence[Part | bool | None]:
        """What stands beside the map."""
        return ()

    def handles(self) -> Points:
        """Where a drag means something to this tool."""
        return np.empty((0, 2))

    def mark(self, under: Sketch, over: Sketch, proof: DraftPreview) -> Sequence[str]:
        """Draw under and over the railway. Returns the stations whose names must be readable."""
        return ()

    def tapped(self, point: Points, reach: float) -> None:
        return

    def dragged(self, stroke: Stroke) -> Draft:
        """The draft that the stroke makes. Until the stroke is done, it is only shown."""
        return self.desk.draft

    def clicked(self, what: str, number: int) -> None:
        """A button in a panel, whose key is ``show:<what>:<number>``."""
        return

    def uploaded(self, files: dict[str, bytes]) -> None:
        return

    # For subclasses

    def text(self, key: str, /, **facts: object) -> Text:
        return Text(f"kreuz.editor.{self.name}.{key}", **facts)

    def say(self, key: str, /, **facts: object) -> str:
        return self.text(key, **facts).say(self.lang)

    def named(self, key: str) -> tuple[str, Text]:
        """A control's name and label."""
        return f"{self.name}.{key}", self.text(key)

    def button(self, key: str, act: Callable[[], object], hotkey: str = "") -> Button:
        return Button(*self.named(key), act=act, hotkey=hotkey)

    def new_station_name(self) -> str:
        taken = set(map(fold, self.desk.draft.stations))
        names = (Text("kreuz.editor.unnamed", n=n).say(self.lang) for n in count(len(taken) + 1))
        return next(name for name in names if fold(name) not in taken)
