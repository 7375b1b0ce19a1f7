"""The quiz: a question, its picture and the answers to click."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from ...core.text import Messages, Text
from ...drawing.sketch import HEIGHT, PAPER, WIDTH, Box, Sketch, rounded, zoomed
from ...files.folders import sets_below
from ...files.spaces import home
from ...files.writing import write_new
from ...games import GAMES
from ...screens.bench import Bench, Shown
from ...screens.controls import Checkbox, Control, Dropdown, Number, Slider
from ...screens.frame import NOTICE, Frame, Panel, Part, group
from ...screens.html import Html, button, download, field, tag, together
from ...screens.topic import LETTERS, Question
from ...screens.view import own_tables
from .syllabus import LARGEST_NEW_SEED, LEVELS, Exercise, Syllabus, all_topics, new_seed
from .worksheet import Printed, handout_files, worksheet_files


class Prepared(NamedTuple):
    exercise: Exercise
    pictures: dict[tuple[bool, bool], Sketch]
    """By whether it is solved, and whether it is narrow."""


def prepared(exercise: Exercise, lang: str) -> Prepared:
    draw, kinds = exercise.question.position.picture, product((False, True), repeat=2)
    return Prepared(
        exercise, {(solved, narrow): _rendered(draw(lang, solved, narrow)) for solved, narrow in kinds}
    )


class Quiz(Bench):
    message_prefix = "practice"
    css = Path(__file__).with_name("quiz.css").read_text(encoding="utf-8")

    def __init__(self, syllabus: Syllabus, lang: str) -> None:
        super().__init__(lang)
        exercises = syllabus.exercises()
        self.begin(syllabus, exercises, prepared(next(exercises), self.lang))

    def begin(self, syllabus: Syllabus, exercises: Iterator[Exercise], first: Prepared) -> None:
        self._code, self._exercises, self._number = syllabus.code, exercises, 0
        self._marks: dict[str, list[bool]] = {topic: [] for topic in syllabus.topics}
        self._ask(first)

    def _prepare_next(self) -> Prepared:
        """Finding a question can take a second, and drawing a map is slow too."""
        return prepared(next(self._exercises), self.lang)

    def _ask(self, question: Prepared) -> None:
        self._now, self._number = question, self._number + 1
        self._chosen: int | None = None

    @property
    def _question(self) -> Question:
        return self._now.exercise.question

    def chosen(self, key: str) -> None:
        """A key begins with its question's number, so a late click cannot answer the next question."""
        number, _, what = key.partition(":")
        if number != str(self._number) or self.is_busy:
            return
        if what != "next" and self._chosen is None:
            self._chosen = LETTERS[: len(self._question.choices)].index(what)
            self._marks[self._now.exercise.topic].append(self._chosen == self._question.right)
        elif what == "next" and self._chosen is not None:
            self.later(self._prepare_next, self._ask, self.text("preparing"))

    def scene(self) -> Shown:
        layer = self._now.pictures[self._chosen is not None, self.is_narrow]
        summary = self.text("summary", n=self._number, topic=self.text(f"{self._now.exercise.topic}.name"))
        return Shown(layer, self._verdicts(), summary)

    def arranged(self, examples: Part, controls: Part, picture: Part, words: Part) -> list[Part]:
        heading = tag(
            "small", self.say("heading", n=self._number, game=self._now.exercise.game, code=self._code)
        )
        prompt = Panel("prompt", together(heading, tag("p", self._question.prompt.say(self.lang))))
        answers = together(*map(self._answer, range(len(self._question.choices))), self._onwards())
        tally = Panel("tally", tag("small", self._score()))
        return [prompt, picture, Panel("answers", answers), words, tally, NOTICE]

    def still(self) -> bytes:
        """Without a kernel there is only the picture, so it carries the question too."""
        still = Sketch(WIDTH, HEIGHT + 76) + self._now.pictures[self._chosen is not None, False]
        labels = (choice.label.say(self.lang) for choice in self._question.choices)
        choices = "      ".join(f"{letter}: {label}" for letter, label in zip(LETTERS, labels, strict=False))
        still.add(rounded(Box(0, HEIGHT, WIDTH, still.height), 0), PAPER)
        still.text(self._question.prompt.say(self.lang), (12, HEIGHT + 54), 18, align=0, room=WIDTH - 24)
        still.text(choices, (12, HEIGHT + 22), 18, align=0, bold=True, room=WIDTH - 24)
        return still.png(scale=1)

    def _answer(self, index: int) -> Html:
        letter = LETTERS[index]
        words = tag("b", letter), " \u00a0", self._question.choices[index].label.say(self.lang)
        if self._chosen is None:
            key = f"{self._number}:{letter}"
            return button(key, *words, css=".kq-answer", data_hotkey=letter.lower(), data_primary=index == 0)
        if index == self._question.right:
            return tag("button.kq-answer.kq-right", *words, " ✓", disabled=True)
        if index == self._chosen:
            return tag("button.kq-answer.kq-wrong", *words, " ✗", disabled=True)
        return tag("button.kq-answer", *words, disabled=True)

    def _onwards(self) -> Html | None:
        if self._chosen is None:
            return None
        key = f"{self._number}:next"
        return button(key, self.say("next"), css=".kq-main", data_primary=True, data_hotkey="n")

    def _verdicts(self) -> Html:
        """Why a wrong answer is wrong, and then why the right one is right."""
        if self._chosen is None:
            return Html()
        right, lines = self._question.right, []
        for index in dict.fromkeys([self._chosen, right]):
            css, key = ("p.kq-allowed", "right") if index == right else ("p.kq-refused", "wrong")
            why = tag("span", self._question.choices[index].why.say(self.lang))
            mark = tag("b", self.say(key, letter=LETTERS[index]))
            lines.append(tag(css, mark, why, role="status"))
        return together(*lines)

    def _score(self) -> str:
        marks = [mark for its in self._marks.values() for mark in its]
        if not marks:
            return self.say("how")
        parts = [self.say("tally", right=sum(marks), n=len(marks))]
        for topic, its in self._marks.items():
            if its:
                name = self.say(f"{topic}.name")
                parts.append(f"{name} {sum(its)}/{len(its)}")
        return " · ".join(parts)


def _rendered(picture: Sketch) -> Sketch:
    """With its SVG made. A wide one lies in the middle of a layer of one size for all questions."""
    if picture.width == WIDTH:
        spare = (HEIGHT - picture.height) / 2
        picture = Sketch(WIDTH, HEIGHT, zoomed(picture, Box(0, -spare, WIDTH, HEIGHT - spare), 1).shapes)
    picture.elements()
    return picture


class MarkedQuiz(Quiz):
    """The first questions of a syllabus, to be given to ``hosts.page.recorded``."""

    remembered = ("_number", "_now", "_chosen")

    def __init__(self, syllabus: Syllabus, questions: int, lang: str) -> None:
        super().__init__(syllabus, lang)
        self._prepared = [self._now, *(Quiz._prepare_next(self) for _ in range(questions - 1))]

    def _prepare_next(self) -> Prepared:
        return self._prepared[self._number] if self._number else super()._prepare_next()

    def recorded_clicks(self) -> list[str]:
        if self._chosen is None:
            return [f"{self._number}:{letter}" for letter in LETTERS[: len(self._question.choices)]]
        return [f"{self._number}:next"] if self._number < len(self._prepared) else []

    def mark(self) -> bool | None:
        return None if self._chosen is None else self._chosen == self._question.right

    def _score(self) -> str:
        return self.say("progress", n=self._number, of=len(self._prepared))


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
