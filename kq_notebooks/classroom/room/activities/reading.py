"""A lesson, step by step, at the teacher's pace or the pupils' own. Each viewer has a bench of their own."""

import re
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from typing import Any

from ....core.errors import BadArgument
from ....core.jobs import Job
from ....core.progress import checkpoint
from ....games import find_game
from ....screens.controls import Control, Dropdown
from ....screens.frame import NOTICE, Frame, Panel, Part, Pointed, group
from ....screens.html import Html, button, tag, together
from ....screens.markdown import plain
from ....screens.screen import Screen
from ....screens.wire import parts
from ...lessons import prose
from ...lessons.calls import PLAY
from ...lessons.document import LessonStep
from ...lessons.library import find_lesson, own_lessons, shipped_lessons
from ..pieces import buttons
from ..roster import Pupil, alphabetical
from ..state import RoomState, Viewer
from .exercises import ASK, Exercises
from .position import PositionVote

LAUNCH = "launch:"
_GO = "go_to_step:"
_SLOT = re.compile(r"<slot>(\w+)</slot>")
"""Stands in a step's markup for its bench, or for the question with this round."""
_FOLDED = re.compile(r"(?s)<details>.*?(</details>|$)")
"""What ``Page.solution`` has folded away."""
_EXHIBIT = re.compile(r"(?s)<figure>.*?</figure>|<div[^>]*><table>.*?</table></div>|<slot>bench</slot>")
"""What a question may refer to: a picture, a table or the bench."""
_OPTIONS_OF_TABLES = {"short", "players", "seed", "tail_lamp", "hints", "guide"}
"""A game with any other option is not the one that the room's tables would play."""


class Reading(Exercises):
    kind = "reading"

    def __init__(self, room: RoomState, settings: dict[str, Any]) -> None:
        self._lesson = find_lesson(settings["lesson"], room.lang, room.store.path.parent.parent)
        super().__init__(room, settings, self._lesson)
        self._steps = self._lesson.steps
        writer = prose.Prose(
            room.lang,
            {},
            lambda call: call.bench(room.lang) and tag("slot", "bench"),
            lambda number, _: tag("slot", self.rounds[number]),
            saves_charts=False,
        )
        self._markup = [together(writer.heading(step), *writer.parts(step)) for step in self._steps]
        for step in self._steps:
            if bench := self._new_bench(step):
                bench.draw()  # fills the caches here, where nobody has to wait
        self._made_ahead: dict[tuple[int, bool], list[tuple[Screen, Frame]]] = defaultdict(list)
        """Unused benches with their first frames, by step and by whether they are for a narrow screen."""
        self._making: Job[None] | None = None

    @classmethod
    def fields(cls, folder: Path, lang: str) -> list[Control[Any]]:
        """A lesson with a mistake is listed last. Starting it names the line."""
        found = sorted(own_lessons(lang, folder) + shipped_lessons(lang), key=lambda each: not each.is_whole)
        choices = [
            (each.title if each.is_whole else cls.text("faulty", name=each.path.name), each.key)
            for each in found
            if each.is_lesson
        ]
        return [Dropdown("reading.lesson", cls.text("which"), None, choices)]

    @property
    def title(self) -> str:
        return self._lesson.title

    @property
    def _place(self) -> int:
        """The step of the teacher and the projector."""
        return self._place_of(None)

    def _place_of(self, pupil: Pupil | None) -> int:
        place = self.fact("step", 0)
        if pupil and self._is_own_pace:
            place = self.fact(f"place.{pupil.number}", place)
        return min(int(place), len(self._steps) - 1)

    @property
    def _is_own_pace(self) -> bool:
        """Whether the pupils turn the pages just now. A question that is shown alone gathers them."""
        return bool(self.fact("own_pace")) and not self._alone

    @property
    def _alone(self) -> int | None:
        """The round of the question that is on all screens without the rest of its step."""
        rounds = map(self.rounds.__getitem__, self._steps[self._place].questions)
        return self.fact("alone") if self.fact("alone") in rounds else None

    def _shown_markup(self, place: int) -> str:
        """A question that is shown alone keeps the pictures and tables above it, and the bench."""
        markup: str = self._markup[place]
        if not self.fact(f"released.step.{place}"):
            markup = _FOLDED.sub("", markup)
        if not self._alone:
            return markup
        above, question, below = markup.partition(tag("slot", self._alone))
        exhibits = (
            tag("div.kq-words", Html(each)) if each.startswith("<div") else each
            for each in _EXHIBIT.findall(above)
        )
        return "".join([*exhibits, question, *re.findall("<slot>bench</slot>", below)])

    # The benches

    def _has_bench(self, step: LessonStep) -> bool:
        return bool(step.call and step.call.bench(self._lesson.lang))

    def _new_bench(self, step: LessonStep) -> Screen | None:
        make = step.call and step.call.bench(self._lesson.lang)
        return make() if make else None

    def tick(self) -> None:
        """Make everybody's next bench in the background, so that *Next step* is quick."""
        places = range(self._place + 1, len(self._steps))
        place = next((each for each in places if self._has_bench(self._steps[each])), None)
        if place is None or (self._making and not self._making.is_done(patience=0)):
            return
        wanted = Counter(viewer.is_narrow for viewer in self.room.viewers)
        if any(len(self._made_ahead[place, is_narrow]) < count for is_narrow, count in wanted.items()):
            self._making = Job(partial(self._make_ahead, place, wanted))

    def _make_ahead(self, place: int, wanted: Counter[bool]) -> None:
        for is_narrow, count in wanted.items():
            stock = self._made_ahead[place, is_narrow]
            while (
                len(stock) < count and self._place < place and (bench := self._new_bench(self._steps[place]))
            ):
                bench.is_narrow = is_narrow
                showing = bench.showing()
                parts(showing, bench.lang)  # the shapes remember their SVG
                stock.append((bench, showing.frame))
                checkpoint()

    def _own_bench(self, viewer: Viewer) -> tuple[Screen | None, list[Frame]]:
        """The viewer's bench and, if it was made ahead and has not been shown yet, its first frame."""

        place = self._place_of(viewer.pupil)

        def make() -> tuple[Screen | None, list[Frame]]:
            if stock := self._made_ahead[place, viewer.is_narrow]:
                bench, frame = stock.pop()
                return bench, [frame]
            return self._new_bench(self._steps[place]), []

        bench, first_frame = viewer.kept((self, place), make)
        if bench:
            viewer.embed(bench)
        return bench, first_frame

    def bench(self, viewer: Viewer) -> Screen | None:
        bench, first_frame = self._own_bench(viewer)
        first_frame.clear()  # the caller may change the bench
        return bench

    # The pupils and the projector

    def for_projector(self, viewer: Viewer) -> Frame:
        pupil, place = viewer.pupil, self._place_of(viewer.pupil)
        bench, first_frame = self._own_bench(viewer)
        inner = first_frame.pop() if first_frame else bench.draw() if bench else Frame(group("", NOTICE))
        pieces = _SLOT.split(self._shown_markup(place))
        shown: list[Part] = [] if "bench" in pieces[1::2] else [NOTICE]
        if pupil and self._is_own_pace:
            position = tag("small", self.say("position", n=place + 1, of=len(self._steps)))
            shown.append(Panel("paging", together(self._paging(_GO, place), position)))
        # Each question has a panel of its own, because the client keeps what is typed into one field of each.
        for index, piece in enumerate(pieces):
            if index % 2 and piece == "bench":
                shown.append(inner.layout)
            elif index % 2:
                shown.append(_prose_panel(f"ask-{piece}", self.exercise(int(piece), pupil)))
            elif piece:
                shown.append(_prose_panel(f"words-{index}", Html(piece)))
        return inner._replace(
            layout=group("kq-lesson-step", *shown),
            about=(self, place, self._alone, inner.about),
            page=f"{place} {self._alone}",
            css=prose.css() + inner.css,
        )

    def for_pupil(self, viewer: Viewer, pupil: Pupil) -> Frame:
        return self.for_projector(viewer)

    def clicked(self, viewer: Viewer, pupil: Pupil, key: str) -> None:
        if key.startswith(ASK):
            self.take_answer(pupil, key)
        elif key.startswith(_GO):
            self.note(f"place.{pupil.number}", int(key.removeprefix(_GO)))
            self.room.changed(pupil)
        elif bench := self.bench(viewer):
            bench.clicked(key)

    def pointed(self, viewer: Viewer, key: str) -> Pointed:
        bench = self.bench(viewer)
        return bench.pointed(key) if bench else Pointed(Html())

    def _paging(self, prefix: str, place: int) -> Html:
        last = len(self._steps) - 1
        back, on = f"{prefix}{max(place - 1, 0)}", f"{prefix}{min(place + 1, last)}"
        return buttons(
            button(back, self.say("previous"), disabled=place == 0, data_hotkey="pageup"),
            button(on, self.say("next"), disabled=place == last, data_hotkey="pagedown"),
        )

    # The teacher

    def _offers(self) -> list[dict[str, Any]]:
        """What can be started from this step: its experiments, and its game as tables or as a vote."""
        step = self._steps[self._place]
        if not (step.call and step.call.name == PLAY and step.call.arguments):
            return step.activities
        game, options = find_game(step.call.arguments[0]).name, step.call.keywords
        if "position" in options:
            return [*step.activities, {"kind": "position"}]
        tables = {"kind": "tables", "game": game, "brief": bool(options.get("short"))}
        return [*step.activities, tables] if options.keys() <= _OPTIONS_OF_TABLES else step.activities

    def launched(self, key: str) -> dict[str, Any]:
        """The kind and settings of the activity that this button of the teacher's starts."""
        wanted, call = self._offers()[int(key.removeprefix(LAUNCH))], self._steps[self._place].call
        if not call or wanted["kind"] != PositionVote.kind:
            return wanted
        match = call.match()
        if not match.due:
            raise BadArgument(self.text("no_decision"))
        return wanted | PositionVote.settings_for(match, match.due[0])

    def controls(self) -> Html:
        place, is_own_pace = self._place, bool(self.fact("own_pace"))
        launches = (
            button(
                f"{LAUNCH}{n}", self.say("launch", what=self.common(f"{each['kind']}.name")), css=".kq-main"
            )
            for n, each in enumerate(self._offers())
        )
        questions = (
            self.exercise_controls(n, button(f"alone:{n}", self.say("alone"), pressed=n == self._alone))
            for n in map(self.rounds.__getitem__, self._steps[place].questions)
        )
        is_withheld = _FOLDED.search(self._markup[place]) and not self.fact(f"released.step.{place}")
        release = bool(is_withheld) and button(f"release:step.{place}", self.say("release"))
        pace = buttons(button("pace", self.say("own_pace"), pressed=is_own_pace), release)
        crowds = Counter(map(self._place_of, self.room.roster.pupils))
        steps = (
            button(
                f"step:{n}",
                tag("span", plain(step.title)),
                tag(
                    "small",
                    self.say("here", n=crowds[n]) if is_own_pace and crowds[n] else self._length(n),
                ),
                pressed=n == place,
                data_current=n == place,
            )
            for n, step in enumerate(self._steps)
        )
        return together(
            self._paging("step:", place), *launches, *questions, pace, tag("div.kq-list.kq-steps", *steps)
        )

    def _length(self, place: int) -> str:
        if minutes := self._steps[place].minutes:
            return self.say("minutes", n=minutes)
        return self.say("further") if any(each.minutes for each in self._steps[:place]) else ""

    def whereabouts(self) -> Html | None:
        if not self.fact("own_pace"):
            return None
        names = defaultdict(list)
        for pupil in sorted(self.room.roster.pupils, key=alphabetical):
            names[self._place_of(pupil)].append(pupil.name)
        titles = {place: plain(self._steps[place].title) for place in sorted(names)}
        return together(
            *(tag("p", tag("b", f"{title}: "), ", ".join(names[n])) for n, title in titles.items())
        )

    def command(self, key: str) -> None:
        verb, _, what = key.partition(":")
        if verb == "step":
            self.note("step", int(what))
            self.note("alone", None)
        elif verb == "alone":
            self.note("alone", None if self._alone == int(what) else int(what))
        elif verb == "pace":
            self.note("own_pace", not self.fact("own_pace"))
            for pupil in self.room.roster.pupils:
                self.note(f"place.{pupil.number}", self._place)
        else:
            super().command(key)


def _prose_panel(name: str, markup: Html) -> Panel:
    return Panel(name, tag("div.kq-prose", markup))
