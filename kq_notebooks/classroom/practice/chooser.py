"""The page on which a set of questions is chosen, printed, and opened in the quiz by its code."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ...core.text import Messages, Text
from ...files.folders import sets_below
from ...files.spaces import home
from ...files.writing import write_new
from ...games import GAMES
from ...screens.controls import Checkbox, Control, Dropdown, Number, Slider
from ...screens.frame import NOTICE, Frame, Panel, group
from ...screens.html import Html, button, download, field, tag, together
from ...screens.view import own_tables
from .screen import Prepared, Quiz, prepared
from .syllabus import LARGEST_NEW_SEED, LEVELS, Exercise, Syllabus, all_topics, new_seed
from .worksheet import Printed, handout_files, worksheet_files

_FOLDER = "worksheets"
_MOST_VARIANTS = 6


_text = Messages("practice.chooser")


class Chooser(Quiz):
    """A form, in place of which the quiz appears. A guest cannot print, because that gives the key away."""

    def __init__(self, lang: str, can_print: bool = True) -> None:
        super().__init__(Syllabus("expected_value", 0, None), lang)
        self._folder, self._can_print, self._is_choosing = home(), can_print, True
        self._downloads = Html()
        self._topics = {
            name: Checkbox(name, Text(f"practice.{name}.name"), name == "expected_value", act=self._forget)
            for name in all_topics()
        }
        levels = [(Text(f"practice.level.{level}"), level) for level in LEVELS]
        boards = own_tables(
            self._folder, Text("kreuz.form.germany"), sets_below(self._folder, GAMES["kreuz"].tables)
        )
        self._level = Dropdown("level", _text("level"), 1, levels, act=self._forget)
        self._seed = Number("seed", _text("seed"), new_seed(), 0, LARGEST_NEW_SEED, act=self._forget)
        self._board = Dropdown("board", Text("kreuz.form.board"), None, boards, act=self._forget)
        self._variants = Slider("variants", _text("variants"), 2, 1, _MOST_VARIANTS, act=self._forget)

    def _forget(self) -> None:
        """Files on offer belong to the choice before."""
        self._downloads = Html()

    def _choice(self) -> Callable[[], Syllabus]:
        """What the form says now. Reading a board is left to whoever calls the result."""
        topics = [name for name, box in self._topics.items() if box.value]
        return partial(Syllabus, topics, self._seed.value, self._board.value or None, self._level.value)

    def clicked(self, key: str) -> None:
        verb, _, typed = key.partition(":")
        if verb == "choose":
            self._is_choosing = True
        elif not self._is_choosing:
            super().clicked(key)
        elif verb == "quiz":
            self._open(self._choice())
        elif verb == "code":
            self._open(partial(Syllabus.of_code, typed, None, self._folder))
        elif verb == "print_code" and self._can_print:
            self._print_set(partial(Syllabus.of_code, typed, None, self._folder))
        elif verb == "print" and self._can_print:
            self._print_set(self._choice())
        elif verb == "handouts" and self._can_print:
            self.later(partial(handout_files, self.lang), self._offer, _text("printing"))

    def _open(self, chosen: Callable[[], Syllabus]) -> None:
        def work() -> tuple[Syllabus, Iterator[Exercise], Prepared]:
            syllabus = chosen()
            exercises = syllabus.exercises()
            return syllabus, exercises, prepared(next(exercises), self.lang)

        def begin(found: tuple[Syllabus, Iterator[Exercise], Prepared]) -> None:
            self.begin(*found)
            self._is_choosing = False

        self.later(work, begin, self.text("preparing"))

    def _print_set(self, chosen: Callable[[], Syllabus]) -> None:
        variants = self._variants.value

        def work() -> dict[str, Printed]:
            files = worksheet_files(syllabus := chosen(), variants, self.lang)
            syllabus.keep_board(self._folder / _FOLDER)
            return files

        self.later(work, self._offer, _text("printing"))

    def _offer(self, files: dict[str, Printed]) -> None:
        links = (
            download(name, data, tag("b", title.say(self.lang)), tag("small", name), kind="application/pdf")
            for name, (title, data) in files.items()
        )
        self._downloads = together(*links)
        write_new(self._folder / _FOLDER, {name: each.data for name, each in files.items()}, reuse_equal=True)
        self.tell(_text("saved", folder=self._folder / _FOLDER))

    def draw(self) -> Frame:
        def say(key: str) -> str:
            return _text(key).say(self.lang)

        if not self._is_choosing:
            quiz = super().draw()
            back = Panel("back", button("choose", say("back")))
            return quiz._replace(layout=quiz.layout._replace(parts=[*quiz.layout.parts, back]))
        topics = all_topics()
        maths = [box for name, box in self._topics.items() if topics[name].harder]
        rules = [box for name, box in self._topics.items() if not topics[name].harder]
        settings: list[Control[Any]] = [self._level, self._seed, self._board]
        actions, codes = (
            [button("quiz", say("quiz"), css=".kq-main")],
            [field("code:", say("code"), say("open"), maxlength=60)],
        )
        if self._can_print:
            settings.append(self._variants)
            actions += [button("print", say("print"), css=".kq-main"), button("handouts", say("handouts"))]
            codes.append(field("print_code:", say("code"), say("print_again"), maxlength=60))
        layout = group(
            "kq-chooser",
            group("kq-part", Panel("maths", tag("h3", say("maths"))), *maths),
            group("kq-part", Panel("rules", tag("h3", say("rules"))), *rules),
            group("kq-part", Panel("settings", tag("h3", say("settings"))), *settings),
            Panel("actions", together(*actions)),
            NOTICE,
            Panel("downloads", self._downloads),
            Panel("codes", together(tag("h3", say("has_code")), *codes)),
        )
        return Frame(layout, css=self.css)

    def summary(self) -> Text:
        return Text("menu.practice.title") if self._is_choosing else super().summary()
