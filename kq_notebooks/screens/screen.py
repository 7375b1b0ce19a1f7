"""The one event loop: a screen takes events and gives frames, and knows nothing of widgets or sockets."""

import logging
import secrets
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from ..core.checks import language
from ..core.errors import KqError
from ..core.jobs import PLAY, Job, Owner, WorkerPool, active_owner
from ..core.locks import Lock, when_unlocked
from ..core.text import Speaker, Text
from ..files.spaces import is_guest
from .controls import Button, Control, Refused
from .frame import NOTICE, Frame, Pointed, group, leaves, refused
from .html import Html, button, tag, together

T = TypeVar("T")

_ASK_AFTER_TASK_MS = 50
_DRAW_AGAIN_MS = 150
_IDS_REMEMBERED = 200
_DISCARD = "show:discard"


class Event(NamedTuple):
    """Something that the user has done, as the browser reports it."""

    kind: Literal["click", "double", "point", "set", "stroke", "upload", "tick", "resize"]
    key: str = ""
    """Of what was clicked or pointed at, or the name of the control that was set."""
    value: object = None
    stamp: int | None = None
    """That of the frame which the user had before them, if it is known."""
    id: str = ""
    """The same when the browser sends the event again."""


class RenderedFrame(NamedTuple):
    """A frame with all that the event loop adds to it."""

    frame: Frame
    pointed: Pointed
    notice: Html
    stamp: int
    tick: int | None


class _Task(NamedTuple):
    job: Job[Any]
    then: Callable[[Any], object]
    words: Text | None


class Screen(Speaker, ABC):
    """The base class of all screens: it keeps state, changes it in events, and shows it in ``draw``.

    It is drawn again after every event but pointing. Whatever an event raises appears at ``NOTICE``. After
    each drawing, the jobs that it has not asked for are cancelled, except the latest from ``later``.
    """

    public: ClassVar[tuple[str, ...]] = ()
    """The attributes that users can read from its widget."""
    takes_any_key: ClassVar[bool] = True
    """Otherwise a click or a pointing finger counts only if the frame offers its key."""
    is_confidential: ClassVar[bool] = False
    """Whether its frames must be kept out of a saved notebook."""
    pool: ClassVar[WorkerPool] = PLAY
    """The threads that do its slow work."""

    def __init__(self, lang: str) -> None:
        self.lang = language(lang)
        self.watchers: list[Callable[[], object]] = []
        """The hosts, which hear when the screen has changed without an event."""
        self.lock, self.jobs = Lock(), Owner(self.pool)
        self._frame, self._is_outdated = Frame(group("", NOTICE)), True
        # It starts anywhere, so that a click from before a restart cannot pass for a current one.
        self._stamp = secrets.randbits(40)
        self._handled: deque[str] = deque(maxlen=_IDS_REMEMBERED)
        self.is_narrow = False
        """Whether it is shown on a phone, or as narrowly."""
        self.is_for_guest = is_guest()
        """The guests of ``kq app`` can neither ask the class nor reach the owner's files."""
        self._pointed, self._pointed_key = Pointed(Html()), ""
        self._notice = Html()
        self._task: _Task | None = None
        self.parent: Screen | None = None
        """The screen that this one is embedded in."""

    # What a subclass provides

    @abstractmethod
    def draw(self) -> Frame: ...

    @abstractmethod
    def summary(self) -> Text:
        """Describe the screen in one line. It must be the same in every run, because nbval compares it."""

    def still(self) -> bytes | None:
        """A PNG, for a notebook that is read without a kernel."""
        return None

    def clicked(self, key: str) -> None:
        return

    def double_clicked(self, key: str) -> None:
        """Called for the second click of two. Keys that begin with ``show:`` come as plain clicks."""
        self.tell(Text("ui.double_click"))

    def pointed(self, key: str) -> Pointed:
        """The answer for what is pointed at. The key is empty when that is nothing."""
        return Pointed(Html())

    def stroked(self, sent: Any) -> None:
        """Called for a tap or drag on a picture that has ``handles``. ``Stroke.read`` parses ``sent``."""
        return

    def uploaded(self, key: str, sent: Any) -> None:
        """Called with a piece of an uploaded file, for ``Upload.take``."""
        return

    def ticked(self) -> None:
        """Called when the frame's ``tick`` has run out."""
        return

    def shown(self) -> None:
        """Called after a frame has been sent, for work that the user need not wait for."""
        return

    def has_unsaved_work(self) -> bool:
        """Whether closing it would lose something, because saving has failed."""
        return False

    def close(self) -> None:
        self.jobs.cancel()

    def locked(self) -> AbstractContextManager[None]:
        """Takes the locks of all that the screen reads and changes."""
        return self.lock

    # What a subclass can use

    def tell(self, news: Text | None, error: bool = False) -> None:
        """Show a message at ``NOTICE`` until the next event."""
        if self.parent:
            self.parent.tell(news, error)
        else:
            kind, role = ("p.kq-error", "alert") if error else ("p.kq-note", "status")
            self._notice = tag(kind, news.say(self.lang), role=role) if news else Html()

    def later(
        self,
        work: Callable[[], T],
        then: Callable[[T], object],
        words: Text | None = None,
        pool: WorkerPool | None = None,
    ) -> None:
        """Do slow work as a job, and ``then`` use its result as an event would. It cancels earlier work.

        The work must not change the screen, and may be run again if its tab is closed and comes back.
        Meanwhile ``words`` are shown, with the progress.
        """
        if self.parent:
            self.parent.later(work, then, words, pool)
        else:
            with self.jobs.active():
                self._task = _Task(Job(work, pool), then, words)

    @property
    def is_busy(self) -> bool:
        """Whether work that was left for ``later`` is under way."""
        return self.parent.is_busy if self.parent else self._task is not None

    def embed(self, inner: "Screen") -> None:
        """Make another screen a part of this one, which takes over its slow work and its messages."""
        inner.parent, inner.is_narrow = self, self.is_narrow

    def changed(self) -> None:
        """Have the screen drawn again. Outside its own events, its hosts are told. Any thread may call it."""
        self._is_outdated = True
        if self.parent:
            self.parent.changed()
        elif active_owner.get() is not self.jobs:
            for watcher in list(self.watchers):
                when_unlocked(watcher)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Show any error on the screen. JupyterLab would hide it in its log, and a server in its terminal."""
        try:
            yield
        except Refused:
            self._is_outdated = True
        except KqError as error:
            self.tell(error.reason, error=True)
        except Exception as error:
            logging.getLogger("kq_notebooks").exception("A screen failed")
            self.tell(Text("ui.crash", cause=f"{type(error).__name__}: {error}"), error=True)

    # For hosts

    def handle(self, event: Event) -> None:
        with self._handling():
            self._redraw()
            self._dispatch(event)
        task = self._task
        if task and event.kind != "point" and task.job.is_done():  # unlocked, as the job may need a lock
            with self._handling():
                if self._task is task:
                    self._task, self._is_outdated = None, True
                    task.then(task.job.future.result())

    def showing(self) -> RenderedFrame:
        with self.locked():
            with self._handling():
                self._redraw()
            frame, task, notice = self._frame, self._task, together(self._refusals(), self._notice)
            tick = _ASK_AFTER_TASK_MS if task else _DRAW_AGAIN_MS if frame.working else frame.tick
            if task and task.words:
                bar = tag("progress", value=task.job.share_done)
                notice = together(notice, tag("p.kq-note", task.words.say(self.lang), bar, role="status"))
            return RenderedFrame(frame, self._pointed, notice, self._stamp, tick)

    def after_showing(self) -> bool:
        """Call ``shown``, and return whether there is something new to show."""
        notice = self._notice
        with self._handling():
            self.shown()
        return self._is_outdated or self._notice != notice

    @contextmanager
    def _handling(self) -> Iterator[None]:
        """The outer guard is for what ``when_unlocked`` has put off."""
        with self.guarded(), self.locked(), self.jobs.active(), self.guarded():
            yield

    def _redraw(self) -> None:
        if self._is_outdated:
            self._is_outdated, self.jobs.asked_for = False, set()
            frame = self.draw()
            if frame.about != self._frame.about:
                self._stamp, self._pointed_key = self._stamp + 1, ""
            self._frame = frame
            self._pointed = self.pointed(self._pointed_key)
            self.jobs.cancel(keep={*self.jobs.asked_for, self._task and self._task.job})

    def _refusals(self) -> Html | None:
        errors = [
            tag("p", field.error.say(self.lang)) for field in refused(self._frame.layout) if field.error
        ]
        how, discard = (Text(f"ui.field.{key}").say(self.lang) for key in ("mend", "discard"))
        ways = tag("div.kq-line", tag("small", how), button(_DISCARD, discard))
        return tag("div.kq-error.kq-refusal", *errors, ways, role="alert") if errors else None

    def _dispatch(self, event: Event) -> None:
        if event.id in self._handled:
            return
        if event.id:
            self._handled.append(event.id)
        slips = refused(self._frame.layout)
        if event[:2] == ("click", _DISCARD):
            self._begin_afresh()
            for field in slips:
                field.discard()
        if event.key == _DISCARD or (slips and event.kind in ("click", "double", "stroke", "upload")):
            return
        is_stale = event.stamp not in (None, self._stamp)
        has_key = event.kind == "click" or (event.kind == "point" and event.key)
        if has_key and not (self.takes_any_key or is_stale or self._frame.offers(event.key)):
            return
        match event.kind:
            case "point" if not is_stale:
                self._pointed, self._pointed_key = self.pointed(event.key), event.key
            case "resize":
                self.is_narrow, self._is_outdated, self._pointed_key = bool(event.value), True, ""
            case "tick" if not is_stale and not self._task:
                self._is_outdated = True
                if self._frame.tick is not None and not self._frame.working:
                    self.ticked()
            case "click" if is_stale:
                self.tell(Text("ui.stale_click"))
            case "click":
                self._begin_afresh()
                self.clicked(event.key)
            case "double":
                self._begin_afresh()
                self.double_clicked(event.key)
            case "stroke" if not is_stale:
                self._begin_afresh()
                self.stroked(event.value)
            case "upload":
                self._begin_afresh()
                self.uploaded(event.key, event.value)
            case "set":
                for part in leaves(self._frame.layout):
                    if isinstance(part, Control) and part.name == event.key and part.takes(event.value):
                        self._begin_afresh()
                        if not (slips and isinstance(part, Button)):
                            part.use(event.value)

    def _begin_afresh(self) -> None:
        self._notice, self._is_outdated, self._pointed_key = Html(), True, ""
