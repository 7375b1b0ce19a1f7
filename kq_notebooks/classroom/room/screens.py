"""What a pupil's device and the projector show."""

from collections.abc import Callable

from ...screens.frame import Frame, Panel, Pointed, group
from ...screens.html import Html, sign_button, tag, together
from .activities.activity import Activity
from .gathering import Viewer
from .lesson import Lesson
from .pieces import css, page, qr_code
from .roll import Pupil


class PupilScreen(Viewer):
    """A pupil can click and point at only what their own frame offers."""

    takes_any_key = False

    def __init__(self, lesson: Lesson, pupil: Pupil) -> None:
        super().__init__(lesson, pupil)
        self._lesson = lesson

    @property
    def _pupil(self) -> Pupil:
        assert self.pupil
        return self.pupil

    @property
    def _reason_to_wait(self) -> str | None:
        lesson = self._lesson
        if lesson.is_on("closed") or self not in lesson.viewers:
            return "over"
        if self._pupil.is_removed:
            return "removed"
        return "paused" if lesson.is_on("paused") else None if lesson.activity else "waiting"

    @property
    def _activity(self) -> Activity | None:
        return None if self._reason_to_wait else self._lesson.activity

    def draw(self) -> Frame:
        self.lang, reason = self._lesson.lang, self._reason_to_wait
        if activity := self._activity:
            frame = activity.for_pupil(self, self._pupil)
        else:
            frame = page(
                self.say(f"pupil.{reason}"), tag("p", self.say(f"pupil.{reason}_more")), about=reason
            )
        return _with_bar(frame, tag("b", self._pupil.name))

    def clicked(self, key: str) -> None:
        if activity := self._activity:
            with self._lesson.event():
                activity.clicked(self, self._pupil, key)

    def ticked(self) -> None:
        if self._activity and (bench := self._activity.bench(self)):
            bench.ticked()

    def double_clicked(self, key: str) -> None:
        """The first tap has counted, and that is to be seen."""

    def pointed(self, key: str) -> Pointed:
        return self._activity.pointed(self, key) if self._activity else Pointed(Html())


class ProjectorScreen(Viewer):
    """It shows nothing that the class may not see, and changes nothing but its own bench."""

    takes_any_key = False

    def __init__(self, lesson: Lesson, link: Callable[[], str]) -> None:
        super().__init__(lesson)
        self._lesson, self._link = lesson, link

    def name_of(self, pupil: Pupil) -> str:
        return self.say("pupil.nameless", n=pupil.number) if self._lesson.is_on("nameless") else pupil.name

    def draw(self) -> Frame:
        lesson, self.lang = self._lesson, self._lesson.lang
        fullscreen = sign_button("fullscreen", "⤢", self.say("fullscreen"), "f")
        if lesson.is_on("closed"):
            return _with_bar(page(self.say("pupil.over")), fullscreen)
        if lesson.activity:
            address, _, code = self._link().removeprefix("http://").partition("/")
            joining = not lesson.is_on("locked") and tag(
                "span", self.say("join.short", address=address, code=code)
            )
            return _with_bar(lesson.activity.for_projector(self), together(joining, fullscreen), "kq-wall")
        pupils = lesson.roll.pupils
        names = () if lesson.is_on("nameless") else (tag("span", pupil.name) for pupil in pupils)
        present = tag("p", self.say("join.present", n=len(pupils))), tag("div.kq-names", *names)
        return _with_bar(page("", invitation(self, self._link()), *present), fullscreen, "kq-wall")

    def clicked(self, key: str) -> None:
        if self._lesson.activity and (bench := self._lesson.activity.bench(self)):
            bench.clicked(key)
        elif self._lesson.activity:
            self._lesson.activity.looked_at(self, key)

    def ticked(self) -> None:
        if self._lesson.activity and (bench := self._lesson.activity.bench(self)):
            bench.ticked()

    def pointed(self, key: str) -> Pointed:
        return self._lesson.activity.pointed(self, key) if self._lesson.activity else Pointed(Html())


def invitation(viewer: Viewer, link: str) -> Html:
    address, _, code = link.removeprefix("http://").partition("/")
    steps = tag("p", viewer.say("join.open")), tag("b", address), tag("p", viewer.say("join.code"))
    return tag(
        "div.kq-invitation", qr_code(link), tag("div", *steps, tag("b.kq-code", f"{code[:3]} {code[3:]}"))
    )


def _with_bar(frame: Frame, bar: Html, kind: str = "kq-tablet") -> Frame:
    return frame._replace(layout=group(kind, Panel("room-bar", bar), frame.layout), css=css() + frame.css)
