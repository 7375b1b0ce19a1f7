"""The base class of everything that a class can do in the room."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from ....core.checks import instance, one_of, whole_number
from ....core.text import Text
from ....screens.controls import Control, Dropdown, Slider
from ....screens.frame import Frame, Pointed
from ....screens.html import Html, button, tag
from ....screens.question import Question, Value
from ....screens.screen import Screen
from ..roster import Pupil, alphabetical
from ..state import RoomState, Viewer
from ..store import Answer


class Column(NamedTuple):
    """A question of a report, with the pupils' answers to it."""

    question: Question
    answers: dict[Pupil, Value]
    note: Text | None = None


class StoredRound(NamedTuple):
    """What a room's file holds about one round of an activity, and the language that it is wanted in."""

    title: str
    settings: dict[str, Any]
    number: int
    answers: dict[Pupil, Answer]
    lang: str

    def column(self, question: Question, field: str = "answer") -> Column:
        """The question, with this field of each answer that has it."""
        return Column(question, {pupil: each[field] for pupil, each in self.answers.items() if field in each})


def _allowed(control: Control[Any], name: str, given: object) -> object:
    """A setting that a lesson states is held to what its control allows."""
    if isinstance(control, Slider):
        return whole_number(given, name, control.least, control.most)
    if isinstance(control, Dropdown):
        # A file of the teacher's goes by its label, which is its path within the folder.
        known = {label if isinstance(label, str) else str(value): value for label, value in control.choices}
        return known[one_of(str(given), known, Text("room.reading.setting", name=name))]
    return str(given) if isinstance(control.value, str) else instance(given, bool, name)


class Activity(ABC):
    """Something that the whole class does. A game offers its own through ``GamePlugin.activities``.

    Its state is its settings, answers and facts, which are all in the store, so it can always be made again.
    Making one may be slow. Its messages are under ``room.<kind>``.
    """

    kind: ClassVar[str]

    def __init__(self, room: RoomState, settings: dict[str, Any]) -> None:
        self.room, self.settings = room, settings
        self.number = 0

    def begin(self, number: int) -> None:
        """Start or resume the activity, which has this number in the store."""
        self.number = number
        self.restore()
        self.seat_pupils()

    @classmethod
    def settings_from(cls, stated: Mapping[str, object], folder: Path, lang: str) -> dict[str, Any]:
        """The settings that a lesson states, with the defaults of all others.

        Raises:
            BadArgument: The teacher's form has no such setting, or does not allow its value.
        """
        controls = {control.name.partition(".")[2]: control for control in cls.fields(folder, lang)}
        settings = {name: control.value for name, control in controls.items()}
        for written, given in stated.items():
            name = one_of(written, controls, Text("classroom.lesson.bad.setting"))
            settings[name] = _allowed(controls[name], name, given)
        return settings

    # What a subclass provides

    @classmethod
    def fields(cls, folder: Path, lang: str) -> list[Control[Any]]:
        """The controls with which the teacher sets it up. Each control's name is ``<kind>.<setting>``."""
        return []

    @classmethod
    def columns(cls, stored: StoredRound) -> list[Column]:
        """What a report shows of one round. By default that is the title, and the answers as text."""
        answers: dict[Pupil, Value] = {pupil: str(each["answer"]) for pupil, each in stored.answers.items()}
        return [Column(Question(stored.title, "text"), answers)]

    @property
    def title(self) -> str:
        return self.say("name")

    @abstractmethod
    def for_pupil(self, viewer: Viewer, pupil: Pupil) -> Frame: ...

    @abstractmethod
    def clicked(self, viewer: Viewer, pupil: Pupil, key: str) -> None:
        """Take a click on a key that the pupil's frame offers. A field's key ends in what was typed."""

    def looked_at(self, viewer: Viewer, key: str) -> None:
        """Take a click on the projector, which may change only what that shows."""
        return

    def pointed(self, viewer: Viewer, key: str) -> Pointed:
        return Pointed(Html())

    def bench(self, viewer: Viewer) -> Screen | None:
        """The bench that this viewer has to themselves, if any. Its state is not stored."""
        return None

    @abstractmethod
    def for_projector(self, viewer: Viewer) -> Frame: ...

    @abstractmethod
    def controls(self) -> Html:
        """The teacher's buttons, and what only the teacher sees."""

    def whereabouts(self) -> Html | None:
        """Who is where, if the pupils go at their own pace. The teacher sees it above their answers."""
        return None

    def controls_for(self, pupil: Pupil) -> Html | None:
        """The teacher's buttons for the pupil whose name has been clicked."""
        return None

    def restore(self) -> None:
        """Make whatever it keeps outside the store agree with that, at the start and after a rollback."""
        return

    def seat_pupils(self) -> None:
        """Give every pupil a place. It is called at the start, and whenever the roster has changed."""
        return

    def command(self, key: str) -> None:
        """Take a click on one of the teacher's buttons."""
        if key == "show_result":
            self.show_result()
        elif key == "next_round" and self.is_shown:
            self.note("round", self.round + 1)

    def show_result(self) -> None:
        self.note("shown", self.round)

    def tick(self) -> None:
        """Do timed work. It is called several times a second, unless the room is paused."""
        return

    # What a subclass can use

    @classmethod
    def text(cls, key: str, /, **facts: object) -> Text:
        return Text(f"room.{cls.kind}.{key}", **facts)

    def say(self, key: str, /, **facts: object) -> str:
        return self.text(key, **facts).say(self.room.lang)

    def common(self, key: str, /, **facts: object) -> str:
        return Text(f"room.{key}", **facts).say(self.room.lang)

    def fact(self, name: str, default: Any = None) -> Any:
        return self.room.facts.get(f"{self.number}.{name}", default)

    def note(self, name: str, value: object) -> None:
        self.room.note(f"{self.number}.{name}", value)

    def chance(self, *purpose: object) -> random.Random:
        """A random generator that repeats for the same purpose, and that no pupil can predict."""
        return random.Random(f"{self.settings['secret']} {purpose}")

    @property
    def round(self) -> int:
        return int(self.fact("round", 1))

    @property
    def is_shown(self) -> bool:
        """Whether this round's result is shown. Then the round takes no more answers."""
        return bool(self.fact("shown") == self.round)

    def answers(self, round_: int) -> dict[Pupil, Answer]:
        """A round's answers, without those of removed pupils."""
        given = ((pupil, self.answer_of(pupil, round_)) for pupil in self.room.roster.pupils)
        return {pupil: answer for pupil, answer in given if answer}

    def answer_of(self, pupil: Pupil, round_: int) -> Answer | None:
        return self.room.roster.answer_of(pupil, self.number, round_)

    def record(self, pupil: Pupil, round_: int, answer: object, **more: object) -> None:
        """Store a pupil's answer in place of an earlier one. Call it within an event."""
        self.room.store.put("answers", (self.number, round_, pupil.number), {"answer": answer, **more})
        self.room.changed(pupil)

    def store_settings(self) -> None:
        """Store what has been added to the settings since the activity was first started."""
        kind, title, _ = self.room.store.activities[self.number]
        self.room.store.put("activities", self.number, (kind, title, self.settings))

    def progress(self, round_: int | None = None) -> Html:
        """How many have answered in a round, by default the current one."""
        done, everybody = len(self.answers(round_ or self.round)), len(self.room.roster.pupils)
        bar = not self.is_shown and tag("progress", value=str(done), max=everybody)
        return tag("p.kq-progress", self.common("answered", n=done, of=everybody), bar)

    def missing(self, round_: int | None = None) -> Html | None:
        """The names of those who have not answered yet, if they are few."""
        answers = self.answers(round_ or self.round)
        pupils = sorted(self.room.roster.pupils, key=alphabetical)
        names = [pupil.name for pupil in pupils if pupil not in answers]
        return tag("small", self.common("missing", names=names)) if 0 < len(names) <= 12 else None

    def show_button(self, prefix: str = "") -> Html:
        return button(f"{prefix}show_result", self.common("show"), css=".kq-main")

    def next_button(self) -> Html:
        return button("next_round", self.say("next"), css=".kq-main")
