"""Screens recorded into HTML, which needs neither Python nor a network."""

import gzip
import json
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ..core.progress import progress_bar
from ..core.text import Text
from ..screens import client
from ..screens.bench import Recordable
from ..screens.controls import Control, Dropdown, Slider
from ..screens.frame import Group, Part
from ..screens.html import Html, tag, together
from ..screens.screen import Event, Screen
from ..screens.wire import Parts, parts

_Encoded = tuple[str, str]
"""A part of a frame as JSON, and its name."""
MOST_STATES = 1200


class RecordedState(NamedTuple):
    """One state as a page shows it, with the ways out of it. States are numbered in order."""

    frames: list[Parts]
    """The wide one, and then the narrow one if there are two."""
    clicks: Mapping[str, list[int]] = {}
    """The state that each key leads to, or one for each series if the page is to pick among them."""
    sets: Mapping[str, list[int]] = {}
    """For each control, the state that each of its positions leads to."""
    mark: bool | None = None
    series: int = 0


class _Snapshot(NamedTuple):
    values: tuple[Any, ...]
    memory: tuple[object, ...]
    series: int

    def __hash__(self) -> int:
        """What is remembered need not be hashable."""
        return hash((self.values, self.series))


class Recorder:
    """Finds all states of a screen by trying its controls and clicks. It changes the screen."""

    def __init__(self, screen: Recordable) -> None:
        screen.is_recorded = True
        screen.showing()
        self._screen, self._start = screen, self._state_of(screen)
        self._states: list[_Snapshot] = []
        self._numbers: dict[_Snapshot, int] = {}
        self.starts = self._in_any_series(self._start)
        """The states on which a page may open."""
        self.positions = {name: self._positions(name) for name in screen.recorded_controls}
        """The values of each control that is shown."""
        self.examples = {
            key: self._in_any_series(self._changed(values, self._start))
            for key, values in screen.settings().items()
        }
        """The states that these keys lead to from anywhere."""

    def recorded_states(self) -> Iterator[RecordedState]:
        for number, state in enumerate(self._states):  # which grows meanwhile
            self._restore(state)
            frames = [self._frame(is_narrow) for is_narrow in (False, True)]
            mark, sets, clicks = self._screen.mark(), self._sets(), self._clicks()
            for frame in frames:
                frame["stamp"] = number
                frame["spots"] = [spot for spot in frame.get("spots", ()) if spot[0] in clicks]
            yield RecordedState(frames, clicks, sets, mark, state.series)

    # States

    @staticmethod
    def _state_of(screen: Recordable) -> _Snapshot:
        values = tuple(control.value for control in screen.controls.values())
        return _Snapshot(values, tuple(getattr(screen, name) for name in screen.remembered), screen.series)

    def _restore(self, state: _Snapshot) -> None:
        self._screen.series = state.series
        for control, value in zip(self._screen.controls.values(), state.values, strict=True):
            control.value = value
        for name, value in zip(self._screen.remembered, state.memory, strict=True):
            setattr(self._screen, name, value)
        self._screen.tell(None)

    def _number(self, state: _Snapshot) -> int:
        if state not in self._numbers:
            if len(self._states) == MOST_STATES:
                raise OverflowError(f"{type(self._screen).__name__} has over {MOST_STATES} states to record.")
            self._numbers[state] = len(self._states)
            self._states.append(state)
        return self._numbers[state]

    def _in_any_series(self, state: _Snapshot) -> list[int]:
        """With a seed that was given, the series come in their order."""
        count = self._screen.recorded_series
        possible = [state.series % count] if self._screen.repeats else range(count)
        return [self._number(state._replace(series=series)) for series in possible]

    def _changed(self, changes: Mapping[str, object], state: _Snapshot) -> _Snapshot:
        values = (changes.get(name, control.value) for name, control in self._screen.controls.items())
        return state._replace(values=tuple(values))

    # The ways between them

    def _positions(self, name: str) -> list[object]:
        control, chosen = self._screen.controls[name], self._screen.recorded_controls[name]
        needed = [control.value, *(values[name] for values in self._screen.settings().values())]
        return [value for value in _values(control) if not chosen or value in chosen or value in needed]

    def _sets(self) -> dict[str, list[int]]:
        screen = self._screen
        state = self._start if screen.controls_start_afresh else self._state_of(screen)
        return {
            name: [self._number(self._changed({name: value}, state)) for value in values]
            for name, values in self.positions.items()
            if screen.controls[name].enabled
        }

    def _clicks(self) -> dict[str, list[int]]:
        here, found = self._state_of(self._screen), {}
        for key in list(self._screen.recorded_clicks()):
            self._restore(here)
            self._screen.clicked(key)
            there = self._state_of(self._screen)
            found[key] = [self._number(there)] if there.series == here.series else self._in_any_series(there)
        return found

    # Frames

    def _frame(self, is_narrow: bool) -> Parts:
        self._screen.handle(Event("resize", value=is_narrow))
        showing = self._screen.showing()
        frame = showing.frame._replace(layout=self._pruned(showing.frame.layout))
        found = parts(showing._replace(frame=frame, tick=None), self._screen.lang)
        for name in self.positions:
            found[f"control:{name}"] = self._coarse(name, found[f"control:{name}"])
        return found

    def _pruned(self, layout: Group) -> Group:
        """Without the controls that are not recorded, and without groups that this leaves empty."""
        kept: list[Part] = []
        for part in layout.parts:
            if isinstance(part, Group):
                if (inner := self._pruned(part)).parts:
                    kept.append(inner)
            elif not isinstance(part, Control) or part.name in self.positions:
                kept.append(part)
        return Group(layout.css, kept)

    def _coarse(self, name: str, described: dict[str, Any]) -> dict[str, Any]:
        """The control with only its recorded positions. The browser reports which of them is chosen."""
        control, positions = self._screen.controls[name], self.positions[name]
        at = positions.index(control.value)
        changes: dict[str, Any] = {"edit": at}
        if control.kind == "slider":
            changes |= {"min": 0, "max": len(positions) - 1, "value": at}
        elif control.kind == "dropdown":
            labels = zip(described["options"], _values(control), strict=True)
            changes |= {"options": [label for label, value in labels if value in positions], "value": at}
        return described | changes


def _values(control: Control[Any]) -> list[object]:
    if isinstance(control, Slider):
        return list(range(control.least, control.most + 1))
    return control.values if isinstance(control, Dropdown) else [False, True]


def recorded(make: Callable[[], Screen]) -> Html | None:
    """An element with the screen's examples and main controls, or None if the screen declares none.

    A document can hold several. It needs ``client.styles()``, and ``client.script("recording")`` as a module.
    """
    screen = make()
    if not isinstance(screen, Recordable) or not (screen.recorded_controls or screen.remembered):
        return None
    recorder = Recorder(screen)
    without_script = tag("p.kq-opening", Text("ui.needs_script").say(screen.lang))
    packed = _packed(recorder.recorded_states(), recorder.starts, recorder.examples)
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


def _after_each(screen: Screen, keys: list[str]) -> Iterator[RecordedState]:
    with progress_bar(len(keys), screen.summary(), shown=False) as report:
        for done, key in enumerate(keys, 1):
            screen.handle(Event("click", key))
            yield RecordedState([parts(screen.showing(), screen.lang)])
            report(done)


def _packed(
    recorded_states: Iterable[RecordedState], starts: list[int], anywhere: Mapping[str, list[int]]
) -> str:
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
        (
            state._replace(frames=[]),
            [[encoded(*part) for part in frame.items()] for frame in state.frames],
        )
        for state in recorded_states
    ]
    # Sorting brings like parts within gzip's reach of each other, which halves the size.
    stored = sorted({part for _, frames in framed for frame in frames for part in frame})
    numbers = {part: number for number, part in enumerate(stored)}
    states = [
        state._asdict() | {"frames": [[numbers[part] for part in frame] for frame in frames]}
        for state, frames in framed
    ]
    distinct = [(name, json.loads(content)) for content, name in stored]
    content = {"parts": distinct, "states": states, "starts": starts, "anywhere": anywhere}
    recording = json.dumps(content, separators=(",", ":"))
    return b64encode(gzip.compress(recording.encode(), 6, mtime=0)).decode()
