"""One class in the room, and the activity that it is doing."""

import logging
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ...core.errors import BadFile, KqError
from ...core.match import Match
from ...core.text import Text
from ...games import GAMES
from ...screens.poll import Audience, Poll
from .activities.activity import Activity
from .activities.position import PositionVote
from .activities.questions import ClassQuiz, Vote
from .activities.reading import Reading
from .activities.tables import Tables
from .roster import Roster
from .state import RoomState
from .store import Store, blamed_on_damage, last_change, stored_lessons

RESUMED_FOR_SECONDS = 3 * 3600
_CODES = range(100_000, 1_000_000)


def experiments() -> dict[str, type[Activity]]:
    """The activities that a lesson can start, with those of the games, by their kind."""
    of_games = (each for plugin in GAMES.values() for each in plugin.activities())
    found: list[type[Activity]] = [*of_games, ClassQuiz, Tables]
    return {each.kind: each for each in found}


def offered_activities() -> dict[str, type[Activity]]:
    """The activities that the teacher can start."""
    return {Vote.kind: Vote, Reading.kind: Reading, **experiments()}


def all_activities() -> dict[str, type[Activity]]:
    """Those that are offered, and the one that a table starts."""
    return offered_activities() | {PositionVote.kind: PositionVote}


def broken_off(folder: Path, longest_break: float, troubles: list[KqError]) -> Store | None:
    """Open the newest file that is recent and was never closed. Damaged ones are added to the troubles."""
    for path in stored_lessons(folder):
        try:
            if time.time() - last_change(path) < longest_break:
                if not (store := Store.open(path)).facts.get("closed"):
                    return store
                store.close()
        except BadFile as error:
            troubles.append(BadFile(Text("room.bad.not_resumed", cause=error.reason)))
    return None


class RoomSession(RoomState, Audience):
    """A room's state with its activities. It starts, resumes and ends them."""

    def __init__(self, folder: Path, lang: str, longest_break: float = RESUMED_FOR_SECONDS) -> None:
        """Goes on with the lesson that was broken off in this folder, up to ``longest_break`` seconds ago."""
        self.folder = folder
        self._activities: dict[int | None, Activity] = {}
        """The current one by its number and, during an event, the one before it."""
        self.troubles: list[KqError] = []
        """What went wrong while nobody was clicking, such as a file that could not be resumed."""
        store = broken_off(folder, longest_break, self.troubles)
        super().__init__(store or self._new_store({"projector": secrets.token_hex(16)}), lang)
        try:
            if number := self.facts.get("current"):
                self.resume(number, self.made_again(number)())
        except KqError as error:
            self.troubles.append(error)

    def _new_store(self, facts: dict[str, Any]) -> Store:
        return Store.new(self.folder, facts | {"code": str(secrets.choice(_CODES))})

    @property
    def activity(self) -> Activity | None:
        return self._activities.get(self.facts.get("current"))

    def restore(self) -> None:
        super().restore()
        if self.activity:
            self.activity.restore()

    def prepare(self, kind: str, settings: dict[str, Any]) -> Activity:
        """Make an activity without starting it. This is slow, and changes nothing."""
        return all_activities()[kind](self, {"secret": secrets.token_hex(16)} | settings)

    def made_again(self, number: int) -> Callable[[], Activity]:
        store = self.store

        def make() -> Activity:
            with blamed_on_damage(store.path):
                kind, _, settings = store.activities[number]
                return self.prepare(kind, settings)

        return make

    def start(self, activity: Activity) -> None:
        """Store an activity and show it to the class. Equal titles are numbered."""
        with self.event():
            titles = [title for _, title, _ in self.store.activities.values()]
            equal = sum(each == activity.title or each.startswith(f"{activity.title} (") for each in titles)
            title = f"{activity.title} ({equal + 1})" if equal else activity.title
            self.store.put("activities", len(titles) + 1, (activity.kind, title, activity.settings))
            self.resume(len(titles) + 1, activity)

    def resume(self, number: int | None, activity: Activity | None) -> None:
        """Make a stored activity the current one. With None, the class waits."""
        with self.event():
            if activity and number:
                with blamed_on_damage(self.store.path):
                    activity.begin(number)
            # If the commit fails, "current" is rolled back, and names the earlier activity again.
            both = (number, activity), (self.facts.get("current"), self.activity)
            self._activities = {key: each for key, each in both if each}
            self.note("current", number)
            self.note("spotlight", {})
            self.jobs.cancel()
            self.changed_for_all()

    @contextmanager
    def changing_roster(self) -> Iterator[Roster]:
        """The event in which somebody joins, or is renamed, removed or merged."""
        with self.event():
            yield self.roster
            if self.activity:
                self.activity.seat_pupils()
            self.changed()

    def switch(self, name: str, is_on: bool) -> None:
        with self.event():
            self.note(name, is_on)
            self.changed_for_all()

    def tick(self) -> None:
        """Let the activity go on by itself. What cannot be stored is tried again on a later tick."""
        try:
            with suppress(BadFile), self.jobs.active(), self.event():
                if self.activity and not (self.is_on("paused") or self.is_on("closed")):
                    self.activity.tick()
        except Exception:
            logging.getLogger("kq_notebooks").exception("An activity failed")
            self.switch("paused", True)

    def end(self) -> None:
        self.switch("closed", True)
        self.jobs.cancel()
        self.store.close()

    def next_class(self, delete: bool) -> None:
        """A new file and a new code, at the same address. The last class's screens are shut out."""
        store = self._new_store({name: self.facts.get(name) for name in ("ip", "port", "projector")})
        try:
            self.store.delete() if delete else self.end()
        except BadFile:
            store.delete()
            raise
        screens, self.viewers = self.viewers, [viewer for viewer in self.viewers if not viewer.pupil]
        self._activities, self.troubles, self.write_error = {}, [], None
        self.take(store)
        for viewer in screens:
            viewer.changed()

    # For the tables

    def poll(self, snapshot: Match, seat: int) -> Poll:
        poll = self.prepare(PositionVote.kind, PositionVote.settings_for(snapshot, seat))
        assert isinstance(poll, PositionVote)
        return poll

    def put(self, poll: Poll, match: Match, changed: Callable[[], object]) -> Poll:
        assert isinstance(poll, PositionVote)
        with self.lock:
            if isinstance(self.activity, PositionVote) and self.activity.asks_the_same_as(poll):
                poll = self.activity
            else:
                self.start(poll)
            poll.play_in(match)
            self.tallies["table"] = changed
            self.changed_for_all()
        return poll
