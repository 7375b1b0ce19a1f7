"""What a room's activities and screens share: the file, the pupils, the switches, and news of changes."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from ...core.errors import BadFile
from ...core.match import LOCK
from ...core.text import Text
from ...screens.screen import Screen
from .roster import Pupil, Roster
from .store import Store

T = TypeVar("T")

_SECONDS_BETWEEN_TALLIES = 0.2


class RoomState:
    def __init__(self, store: Store, lang: str) -> None:
        self.lang = lang
        self.viewers: list[Viewer] = []
        self.tallies: dict[Hashable, Callable[[], object]] = {}
        """Others who hear when the tally has changed, such as the table that has asked the class."""
        self._tally_timer: threading.Timer | None = None
        self._after_commit: list[Callable[[], object]] | None = None
        """None between events."""
        self.write_error: BadFile | None = None
        """Why the latest commit failed. The teacher has to hear of it, whoever has clicked."""
        self.take(store)

    def take(self, store: Store) -> None:
        self.store, self.roster, self.facts = store, Roster(store), store.facts

    @contextmanager
    def event(self) -> Iterator[None]:
        """One transaction: what happens within is stored, applied and shown or, if anything raises, none.

        An event within another is a part of that.
        """
        with LOCK:
            if self._after_commit is not None:
                yield
                return
            self._after_commit = news = list[Callable[[], object]]()
            try:
                yield
                self._commit()
            except BaseException:
                self.store.rollback()
                self.restore()
                raise
            finally:
                self._after_commit = None
            for tell in news:
                tell()

    def _commit(self) -> None:
        try:
            if self.store.commit() and self.write_error:
                self.write_error = None
                self._tell_staff_soon()
        except BadFile as error:
            self.write_error = error
            self._tell_staff_soon()
            raise

    def restore(self) -> None:
        """After a rollback, make all that follows from the store agree with it again."""
        self.roster.refresh()

    def after_commit(self, act: Callable[[], object]) -> None:
        """For what cannot be taken back, such as showing a frame. Between events it is done at once."""
        if self._after_commit is None:
            act()
        else:
            self._after_commit.append(act)

    def note(self, name: str, value: object) -> None:
        with self.event():
            self.store.put("facts", name, value)

    def is_on(self, switch: str) -> bool:
        """One of "locked", "paused", "nameless" and "closed"."""
        return bool(self.facts.get(switch))

    def changed(self, *pupils: Pupil) -> None:
        """These pupils see it at once. Teacher and projector follow shortly, once for a burst of answers."""
        for viewer in self.viewers:
            if viewer.pupil in pupils:
                self.after_commit(viewer.changed)
        self._tell_staff_soon()

    def _tell_staff_soon(self) -> None:
        if not self._tally_timer:
            self._tally_timer = threading.Timer(_SECONDS_BETWEEN_TALLIES, self._tell_staff)
            self._tally_timer.start()

    def changed_for_all(self) -> None:
        for tell in *(viewer.changed for viewer in self.viewers), *self.tallies.values():
            self.after_commit(tell)

    def _tell_staff(self) -> None:
        with LOCK:
            self._tally_timer = None
            staff = [viewer.changed for viewer in self.viewers if not viewer.pupil]
            for tell in *staff, *self.tallies.values():
                tell()


class Viewer(Screen):
    """The screen of a pupil, the projector or the teacher."""

    message_prefix = "room"

    def __init__(self, room: RoomState, pupil: Pupil | None = None) -> None:
        super().__init__(room.lang)
        self.room, self.joined_as = room, pupil
        self._kept: tuple[Hashable, Any] = None, None
        room.viewers.append(self)

    @property
    def pupil(self) -> Pupil | None:
        """Whose place this screen shows."""
        return self.joined_as and (self.joined_as.same_as or self.joined_as)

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
        if self in self.room.viewers:
            self.room.viewers.remove(self)
