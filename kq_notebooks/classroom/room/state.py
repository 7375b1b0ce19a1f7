"""What a room's activities and screens share: the file, the pupils, the switches, and news of changes."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from ...core.errors import BadFile
from ...core.jobs import Owner
from ...core.locks import Lock, when_unlocked
from ...core.text import Text
from ...screens.screen import Screen
from .roster import Pupil, Roster
from .store import Store

T = TypeVar("T")

_SECONDS_BETWEEN_TALLIES = 0.2


class RoomState:
    """The pupils, the switches and the stored rows of a room, and the screens that show them."""

    def __init__(self, store: Store, lang: str) -> None:
        self.lang, self.lock, self.jobs = lang, Lock(), Owner()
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

        Events within an event are committed together with it, and one that raises is undone alone.
        No screen can show a change before its commit, because drawing needs the room's lock.
        """
        with self.lock:
            is_outermost = self._after_commit is None
            self._after_commit = pending = [] if self._after_commit is None else self._after_commit
            savepoint, acts_before = len(self.store.undo_log), len(pending)
            try:
                yield
                if is_outermost:
                    self._commit()
            except BaseException:
                self.store.rollback(savepoint)
                del pending[acts_before:]
                self.restore()
                raise
            finally:
                if is_outermost:
                    self._after_commit = None
            for act in pending if is_outermost else ():
                when_unlocked(act)

    def _commit(self) -> None:
        try:
            if self.store.commit() and self.write_error:
                self.write_error = None
                self._tell_staff_soon()
        except BadFile as error:
            self.write_error = error
            self.changed_for_all()  # some may have been drawn between two of the events that are undone
            raise

    def restore(self) -> None:
        """After a rollback, make all that follows from the store agree with it again."""
        self.roster.refresh()

    def after_commit(self, act: Callable[[], object]) -> None:
        """For what cannot be taken back, such as a move at a table. Between events it is done at once."""
        with self.lock:
            if self._after_commit is not None:
                self._after_commit.append(act)
                return
        act()

    def note(self, name: str, value: object) -> None:
        with self.event():
            self.store.put("facts", name, value)

    def is_on(self, switch: str) -> bool:
        """One of "locked", "paused", "nameless" and "closed"."""
        return bool(self.facts.get(switch))

    def changed(self, *pupils: Pupil) -> None:
        """Redraw these pupils at once, and teacher and projector shortly, once for a burst of answers."""
        for viewer in self.viewers:
            if viewer.pupil in pupils:
                viewer.changed()
        self._tell_staff_soon()

    def _tell_staff_soon(self) -> None:
        if not self._tally_timer:
            self._tally_timer = threading.Timer(_SECONDS_BETWEEN_TALLIES, self._tell_staff)
            self._tally_timer.start()

    def changed_for_all(self) -> None:
        with self.lock:
            for tell in *(viewer.changed for viewer in self.viewers), *self.tallies.values():
                tell()

    def _tell_staff(self) -> None:
        with self.lock:
            self._tally_timer = None
            staff = [viewer.changed for viewer in self.viewers if not viewer.pupil]
            for tell in *staff, *self.tallies.values():
                tell()


class Viewer(Screen):
    """The screen of a pupil, the projector or the teacher."""

    message_prefix = "room"

    def __init__(self, room: RoomState, pupil: Pupil | None = None) -> None:
        super().__init__(room.lang)
        self.room, self.joined_as, self.lock = room, pupil, room.lock
        self._kept: tuple[Hashable, Any] = None, None
        room.viewers.append(self)

    @property
    def pupil(self) -> Pupil | None:
        """Whose place this screen shows."""
        return self.joined_as and (self.joined_as.same_as or self.joined_as)

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """Cache one object for this viewer, for as long as the key stays the same."""
        if self._kept[0] != (key, self.lang):
            self._kept = (key, self.lang), make()
        thing: T = self._kept[1]
        return thing

    def name_of(self, pupil: Pupil) -> str:
        return pupil.name

    def summary(self) -> Text:
        return self.text("title")

    def close(self) -> None:
        super().close()
        if self in self.room.viewers:
            self.room.viewers.remove(self)
