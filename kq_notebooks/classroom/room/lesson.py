"""One class in the room, and the activity that it is doing."""

import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...core.errors import BadFile, KqError
from ...core.match import LOCK, Match
from ...screens.poll import Audience, Poll
from .activities.activity import Activity
from .activities.auction import Auction
from .activities.dice import Dice
from .activities.position import Position
from .activities.quiz import Quiz
from .activities.reading import Reading
from .activities.tables import Tables
from .activities.vote import Vote
from .gathering import Gathering
from .store import Store, last_change, stored_lessons

OFFERED: dict[str, type[Activity]] = {
    each.kind: each for each in (Vote, Reading, Auction, Dice, Quiz, Tables)
}
_KINDS: dict[str, type[Activity]] = {**OFFERED, Position.kind: Position}
_RESUMED_FOR_SECONDS = 3 * 3600


class Lesson(Gathering, Audience):
    def __init__(self, folder: Path, lang: str) -> None:
        """Goes on with the lesson that was broken off in this folder, if there is one."""
        self.folder = folder
        self.activity: Activity | None = None
        self.trouble: KqError | None = None
        """What went wrong while nobody was clicking."""
        super().__init__(_broken_off(folder) or Store.new(folder), lang)
        try:
            if number := self.facts.get("current"):
                self.resume(number, self.made_again(number)())
        except KqError as error:
            self.trouble = error

    def prepare(self, kind: str, settings: dict[str, Any]) -> Activity:
        """Slow, but it changes nothing."""
        return _KINDS[kind](self, {"secret": secrets.token_hex(16)} | settings)

    def made_again(self, number: int) -> Callable[[], Activity]:
        kind, _, settings = self.store.activities()[number]
        return lambda: self.prepare(kind, settings)

    def start(self, activity: Activity) -> None:
        """Two of one title are told apart by a number."""
        with LOCK:
            titles = [title for _, title, _ in self.store.activities().values()]
            equal = sum(each == activity.title or each.startswith(f"{activity.title} (") for each in titles)
            title = f"{activity.title} ({equal + 1})" if equal else activity.title
            self.store.put_activity(len(titles) + 1, activity.kind, title, activity.settings)
            self.resume(len(titles) + 1, activity)

    def resume(self, number: int | None, activity: Activity | None) -> None:
        """With None, the class waits and the projector shows how to join."""
        if activity and number:
            activity.begin(number)
        self.note("current", number)
        self.activity, self.trouble = activity, None
        self.changed_for_all()

    def switch(self, name: str, is_on: bool) -> None:
        self.note(name, is_on)
        self.changed_for_all()

    def tick(self) -> None:
        with LOCK:
            try:
                if self.activity and not (self.is_on("paused") or self.is_on("closed")):
                    self.activity.tick()
            except KqError as error:
                self.trouble = error
                self.changed()
            except Exception:
                logging.getLogger("kq_notebooks").exception("An activity failed")
                self.switch("paused", True)

    def end(self, delete: bool = False) -> None:
        self.switch("closed", True)
        try:
            self.store.delete() if delete else self.store.close()
        except BadFile:
            self.switch("closed", False)
            raise
        self.activity = None

    def next_class(self, delete: bool) -> None:
        """A new file and a new code, at the same address. The last class's screens are shut out."""
        where = {name: self.facts.get(name) for name in ("ip", "port", "projector")}
        self.end(delete)
        self.viewers = [viewer for viewer in self.viewers if not viewer.pupil]
        self.take(Store.new(self.folder))
        for name, value in where.items():
            self.note(name, value)

    # For the tables

    def poll(self, snapshot: Match, seat: int) -> Poll:
        poll = self.prepare(Position.kind, Position.settings_for(snapshot, seat))
        assert isinstance(poll, Position)
        return poll

    def put(self, poll: Poll, match: Match, changed: Callable[[], object]) -> None:
        assert isinstance(poll, Position)
        poll.play_in(match)
        self.tallies["table"] = changed
        self.start(poll)


def _broken_off(folder: Path) -> Store | None:
    """The newest file, if it is recent, was never closed, and is not in use by another process."""
    for path in stored_lessons(folder)[:1]:
        with suppress(BadFile):
            if time.time() - last_change(path) < _RESUMED_FOR_SECONDS:
                if not (store := Store(path)).facts().get("closed"):
                    return store
                store.close()
    return None
