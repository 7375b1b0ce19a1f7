"""A room's screens, driven without a browser or a socket."""

import time

import kq_notebooks as kq
from kq_notebooks.classroom.practice.syllabus import Code

from ..driving import Driver

QUICK_QUIZ = str(Code("W", 1, 5))
"""The code of questions that need no solver."""


class School:
    def __init__(self, *names, lang="en"):
        self.room = kq.room(lang=lang)
        self.lesson, self._app = self.room._session, self.room._server._app
        self.teacher, self.projector = Driver(self.room.teacher_screen()), Driver(self._app.projector)
        self.pupils = [self.join(name) for name in names]

    def join(self, name, secret=None):
        """The same secret is the same browser."""
        with self.lesson.lock:
            with self.lesson.changing_roster() as roster:
                pupil = roster.join(secret or name, name, self.lesson.is_on("locked"))
            pupil.devices = 1
            return Driver(self._app.screen_of(pupil))

    def set_up(self, kind, **settings):
        self.teacher.click(f"kind:{kind}")
        for name, value in settings.items():
            self.teacher.set(f"{kind}.{name}", value)

    def start(self, kind, **settings):
        self.set_up(kind, **settings)
        self.teacher.press("start")
        assert not self.teacher.has_error, self.teacher.notice

    def tallied(self):
        """Teacher and projector hear of answers a moment later."""
        with self.lesson.lock:
            self.lesson.changed_for_all()

    def command(self, *keys):
        self.tallied()
        self.teacher.click(*keys)

    def answers(self, *columns):
        return [tuple(answer.get(column) for column in columns) for answer in self.room.answers()]

    def broken_off(self, *names):
        """The lesson as a new process finds it."""
        self.room.break_off()
        return School(*names)


def until(condition, seconds=30):
    give_up = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.02)
