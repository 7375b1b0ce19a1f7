"""What a room's activities and screens share: the file, the pupils, the switches, and news of changes."""

import secrets
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from ...core.match import LOCK
from ...core.text import Text
from ...screens.screen import Screen
from .roll import Pupil, Roll
from .store import Store

T = TypeVar("T")

CODE_DIGITS = 6
_SECONDS_BETWEEN_TALLIES = 0.2


class Gathering:
    def __init__(self, store: Store, lang: str) -> None:
        self.lang = lang
        self.viewers: list[Viewer] = []
        self.tallies: dict[Hashable, Callable[[], object]] = {}
        """Others who hear when the tally has changed, such as the table that has asked the class."""
        self._tally_timer: threading.Timer | None = None
        self.take(store)

    def take(self, store: Store) -> None:
        self.store, self.roll, self.facts = store, Roll(store), store.facts()
        if "code" not in self.facts:
            self.note("projector", secrets.token_hex(16))
            self.note("code", str(10 ** (CODE_DIGITS - 1) + secrets.randbelow(9 * 10 ** (CODE_DIGITS - 1))))

    def note(self, name: str, value: object) -> None:
        self.store.note(name, value)
        self.facts[name] = value

    def is_on(self, switch: str) -> bool:
        """One of "locked", "paused", "nameless" and "closed"."""
        return bool(self.facts.get(switch))

    def changed(self, *pupils: Pupil) -> None:
        """These pupils see it at once. Teacher and projector follow shortly, once for a burst of answers."""
        for viewer in self.viewers:
            if viewer.pupil in pupils:
                viewer.changed()
        if not self._tally_timer:
            self._tally_timer = threading.Timer(_SECONDS_BETWEEN_TALLIES, self._tell_staff)
            self._tally_timer.start()

    def changed_for_all(self) -> None:
        for tell in *(viewer.changed for viewer in self.viewers), *self.tallies.values():
            tell()

    def _tell_staff(self) -> None:
        with LOCK:
            self._tally_timer = None
            staff = [viewer.changed for viewer in self.viewers if not viewer.pupil]
            for tell in *staff, *self.tallies.values():
                tell()


class Viewer(Screen):
    """The screen of a pupil, the projector or the teacher."""

    words = "room"

    def __init__(self, gathering: Gathering, pupil: Pupil | None = None) -> None:
        super().__init__(gathering.lang)
        self.gathering, self.pupil = gathering, pupil
        self._kept: tuple[Hashable, Any] = None, None
        gathering.viewers.append(self)

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """What an activity needs for this viewer alone, for as long as the key stays the same."""
        if self._kept[0] != (key, self.lang):
            self._kept = (key, self.lang), make()
        thing: T = self._kept[1]
        return thing

    def name_of(self, pupil: Pupil) -> str:
        return pupil.name

    def summary(self) -> Text:
        return self.text("title")

    def close(self) -> None:
        if self in self.gathering.viewers:
            self.gathering.viewers.remove(self)
