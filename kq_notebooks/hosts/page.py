"""Screens recorded into HTML, which needs neither Python nor a network."""

import gzip
import json
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from ..core.progress import progress_bar
from ..core.text import Text
from ..screens import client
from ..screens.html import Html, tag, together
from ..screens.recordable import Recordable
from ..screens.recorder import Recorder, Take
from ..screens.screen import Event, Screen
from ..screens.wire import parts

_Encoded = tuple[str, str]
"""A part of a frame as JSON, and its name."""


def recorded(make: Callable[[], Screen]) -> Html | None:
    """An element with the screen's examples and main controls, or None if the screen declares none.

    A document can hold several. It needs ``client.styles()``, and ``client.script("recording")`` as a module.
    """
    screen = make()
    if not isinstance(screen, Recordable) or not (screen.recorded_controls or screen.remembered):
        return None
    recorder = Recorder(screen)
    without_script = tag("p.kq-opening", Text("ui.needs_script").say(screen.lang))
    packed = _packed(recorder.takes(), recorder.starts, recorder.examples)
    return tag("div.kq-recording", without_script, data_recording=packed)


def page(screen: Screen, keys: Iterable[str], without_script: Html) -> str:
    """A document with the frame that each key leads to from anywhere. It opens on the first."""
    keys, title = list(keys), screen.summary().say(screen.lang)
    packed = _packed(_after_each(screen, keys), [0], {key: [number] for number, key in enumerate(keys)})
    body = together(
        tag("header.kq-root.kq-bar", tag("b", title)),
        tag("main", tag("div.kq-opening", without_script), data_recording=packed),
    )
    return client.single_file(title, screen.lang, body, "recording")


def _after_each(screen: Screen, keys: list[str]) -> Iterator[Take]:
    with progress_bar(len(keys), screen.summary(), shown=False) as report:
        for done, key in enumerate(keys, 1):
            screen.handle(Event("click", key))
            yield Take([parts(screen.showing(), screen.lang)])
            report(done)


def _packed(takes: Iterable[Take], starts: list[int], anywhere: Mapping[str, list[int]]) -> str:
    """Each distinct part is stored once, and a frame names its parts by their numbers."""
    short_names: dict[str, str] = {}
    latest: dict[str, tuple[object, _Encoded]] = {}

    def short(name: str) -> str:
        """A shape is named by a hash, which would not compress."""
        return short_names.setdefault(name, f"~{len(short_names)}") if name.startswith("~") else name

    def encoded(name: str, part: Any) -> _Encoded:
        """Most parts are as they were in the last frame, and comparing is quicker than encoding."""
        if name not in latest or latest[name][0] != part:
            content = list(map(short, part)) if name in ("layer", "overlay") else part
            latest[name] = part, (json.dumps(content), short(name))
        return latest[name][1]

    framed = [
        (take._replace(frames=[]), [[encoded(*part) for part in frame.items()] for frame in take.frames])
        for take in takes
    ]
    # Sorting brings like parts within gzip's reach of each other, which halves the size.
    stored = sorted({part for _, frames in framed for frame in frames for part in frame})
    numbers = {part: number for number, part in enumerate(stored)}
    states = [
        take._asdict() | {"frames": [[numbers[part] for part in frame] for frame in frames]}
        for take, frames in framed
    ]
    distinct = [(name, json.loads(content)) for content, name in stored]
    content = {"parts": distinct, "states": states, "starts": starts, "anywhere": anywhere}
    recording = json.dumps(content, separators=(",", ":"))
    return b64encode(gzip.compress(recording.encode(), 6, mtime=0)).decode()
