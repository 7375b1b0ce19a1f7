"""Every state that a screen's recorded controls and clicks can reach, and the ways between them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from .controls import Control, Dropdown, Slider
from .frame import Group, Part
from .recordable import Recordable
from .screen import Event
from .wire import Parts, parts

MOST_STATES = 1200


class Take(NamedTuple):
    """One state, as a page shows it. States are numbered in the order of their takes."""

    frames: list[Parts]
    """The wide one, and then the narrow one if there are two."""
    clicks: Mapping[str, list[int]] = {}
    """The state that each key leads to, or one for each series if the page is to pick among them."""
    sets: Mapping[str, list[int]] = {}
    """For each control, the state that each of its positions leads to."""
    mark: bool | None = None
    series: int = 0


class _State(NamedTuple):
    values: tuple[Any, ...]
    memory: tuple[object, ...]
    series: int


class Recorder:
    """It puts its screen into one state after another, so give it a screen of its own."""

    def __init__(self, screen: Recordable) -> None:
        screen.is_recorded = True
        screen.showing()
        self._screen, self._start = screen, self._state_of(screen)
        self._states: list[_State] = []
        self.starts = self._in_any_series(self._start)
        """The states on which a page may open."""
        self.positions = {name: self._positions(name) for name in screen.recorded_controls}
        """The values of each control that is shown."""
        self.examples = {
            key: self._in_any_series(self._changed(values, self._start))
            for key, values in screen.settings().items()
        }
        """The states that these keys lead to from anywhere."""

    def takes(self) -> Iterator[Take]:
        for number, state in enumerate(self._states):  # which grows meanwhile
            self._restore(state)
            frames = [self._frame(is_narrow) for is_narrow in (False, True)]
            mark, sets, clicks = self._screen.mark(), self._sets(), self._clicks()
            for frame in frames:
                frame["stamp"] = number
                frame["spots"] = [spot for spot in frame.get("spots", ()) if spot[0] in clicks]
            yield Take(frames, clicks, sets, mark, state.series)

    # States

    @staticmethod
    def _state_of(screen: Recordable) -> _State:
        values = tuple(control.value for control in screen.controls.values())
        return _State(values, tuple(getattr(screen, name) for name in screen.remembered), screen.series)

    def _restore(self, state: _State) -> None:
        self._screen.series = state.series
        for control, value in zip(self._screen.controls.values(), state.values, strict=True):
            control.value = value
        for name, value in zip(self._screen.remembered, state.memory, strict=True):
            setattr(self._screen, name, value)
        self._screen.tell(None)

    def _number(self, state: _State) -> int:
        if state not in self._states:
            if len(self._states) == MOST_STATES:
                raise OverflowError(f"{type(self._screen).__name__} has over {MOST_STATES} states to record.")
            self._states.append(state)
        return self._states.index(state)

    def _in_any_series(self, state: _State) -> list[int]:
        """With a seed that was given, the series come in their order."""
        count = self._screen.recorded_series
        possible = [state.series % count] if self._screen.repeats else range(count)
        return [self._number(state._replace(series=series)) for series in possible]

    def _changed(self, changes: Mapping[str, object], state: _State) -> _State:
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
