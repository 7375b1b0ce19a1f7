"""The quiz's screens: the endless quiz, the one for an exported page, and the form that sets one up."""

from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from ...core.text import Text
from ...drawing.sketch import HEIGHT, PAPER, WIDTH, Box, Sketch, rounded, zoomed
from ...files.spaces import home
from ...files.writing import write_new
from ...screens.bench import Bench, Shown
from ...screens.controls import Checkbox, Control, Number, Slider
from ...screens.frame import NOTICE, Frame, Panel, Part, group
from ...screens.html import Html, button, download, field, tag, together
from ...screens.question import Question, QuestionScreen, QuestionView
from ...screens.screen import Screen
from .syllabus import LARGEST_NEW_SEED, Exercise, Syllabus, all_topics, board_list, level_list, new_seed
from .worksheet import Printed, handout_files, worksheet_files

_FOLDER = "worksheets"
_MOST_VARIANTS = 6


class Prepared(NamedTuple):
    """An exercise with all the slow work done."""

    exercise: Exercise
    question: Question
    pictures: dict[tuple[bool, bool], Sketch]
    """The pictures, by whether they are solved and whether they are narrow."""


class Quiz(QuestionScreen, Bench):
    """Asks a syllabus's questions without end, each with its picture, and explains every answer."""

    message_prefix = "practice"
    css = Path(__file__).with_name("quiz.css").read_text(encoding="utf-8")

    def __init__(self, syllabus: Syllabus, lang: str) -> None:
        super().__init__(lang)
        self.syllabus, self._number = syllabus, 0
        self._ask(self._prepare(0))

    def _prepare(self, index: int) -> Prepared:
        """Find and draw a question, which can take a second."""
        exercise, kinds = self.syllabus.exercise(index), product((False, True), repeat=2)
        draw = partial(exercise.question.position.picture, self.lang)
        pictures = {(solved, narrow): _rendered(draw(solved, narrow)) for solved, narrow in kinds}
        return Prepared(exercise, exercise.question.in_words(self.lang), pictures)

    def _ask(self, question: Prepared) -> None:
        self._now, self._number, self.given = question, self._number + 1, None

    def current(self) -> tuple[int, Question]:
        return self._number, self._now.question

    def go_on(self) -> None:
        self.later(partial(self._prepare, self._number), self._ask, self.text("preparing"))

    def scene(self) -> Shown:
        is_solved, view = self.given is not None, QuestionView(self._now.question, self.lang)
        summary = self.text("summary", n=self._number, topic=self.text(f"{self._now.exercise.topic}.name"))
        words = view.feedback(self.given) if is_solved else Html()
        return Shown(self._now.pictures[is_solved, self.is_narrow], words, summary)

    def arranged(self, examples: Part, controls: Part, picture: Part, words: Part) -> list[Part]:
        exercise, question, _ = self._now
        heading = self.say("heading", n=self._number, game=exercise.game, code=self.syllabus.code)
        prompt, view = (
            together(tag("small", heading), tag("p", question.prompt)),
            QuestionView(question, self.lang),
        )
        if self.given is None:
            answers = view.form(f"{self._number}:")
        else:
            answers = together(view.choices(self.given, is_solved=True), self.next_button())
        tally = Panel("tally", tag("small", self._score()))
        return [Panel("prompt", prompt), picture, Panel("answers", answers), words, tally, NOTICE]

    def still(self) -> bytes:
        """Without a kernel there is only the picture, so it carries the question too."""
        still = Sketch(WIDTH, HEIGHT + 76) + self._now.pictures[self.given is not None, False]
        choices = "      ".join(f"{letter}: {label}" for letter, label in self._now.question.choices.items())
        still.add(rounded(Box(0, HEIGHT, WIDTH, still.height), 0), PAPER)
        still.text(self._now.question.prompt, (12, HEIGHT + 54), 18, align=0, room=WIDTH - 24)
        still.text(choices, (12, HEIGHT + 22), 18, align=0, bold=True, room=WIDTH - 24)
        return still.png(scale=1)

    def _score(self) -> str:
        """The right answers in all and for each topic. The topics take turns."""
        marks, topics = [row["right"] for row in self.rows], self.syllabus.topics
        by_topic = {self.say(f"{topic}.name"): marks[n :: len(topics)] for n, topic in enumerate(topics)}
        parts = (f"{name} {sum(its)}/{len(its)}" for name, its in by_topic.items() if its)
        return (
            " · ".join([self.say("tally", right=sum(marks), n=len(marks)), *parts])
            if marks
            else self.say("how")
        )


def _rendered(picture: Sketch) -> Sketch:
    """Make the picture's SVG. A wide picture is centred in a layer of the same size for all questions."""
    if picture.width == WIDTH:
        spare = (HEIGHT - picture.height) / 2
        picture = Sketch(WIDTH, HEIGHT, zoomed(picture, Box(0, -spare, WIDTH, HEIGHT - spare), 1).shapes)
    picture.elements()
    return picture


class MarkedQuiz(Quiz):
    """A quiz with an end, for ``hosts.page.recorded``. The page keeps the score."""

    remembered = ("_number", "_now", "given")

    def __init__(self, syllabus: Syllabus, questions: int, lang: str) -> None:
        super().__init__(syllabus, lang)
        self._prepared = [self._now, *map(self._prepare, range(1, questions))]

    def go_on(self) -> None:
        self._ask(self._prepared[self._number])

    def recorded_clicks(self) -> list[str]:
        is_over = self.given is not None and self._number == len(self._prepared)
        return [] if is_over else super().recorded_clicks()

    def _score(self) -> str:
        return self.say("progress", n=self._number, of=len(self._prepared))


class Chooser(Screen):
    """The form on which a set of questions is chosen and printed, or opened in the quiz.

    A guest cannot print, because that gives the key away.
    """

    message_prefix = "practice.chooser"
    takes_any_key = False

    def __init__(self, lang: str, can_print: bool = True) -> None:
        super().__init__(lang)
        self._folder, self._can_print = home(), can_print
        self._quiz: Quiz | None = None
        """The quiz that is shown in place of the form."""
        self._downloads = Html()
        self._topics = {
            name: Checkbox(name, Text(f"practice.{name}.name"), name == "expected_value", act=self._forget)
            for name in all_topics()
        }
        self._level = level_list("level", act=self._forget)
        self._seed = Number("seed", self.text("seed"), new_seed(), 0, LARGEST_NEW_SEED, act=self._forget)
        self._board = board_list("board", self._folder, act=self._forget)
        self._variants = Slider("variants", self.text("variants"), 2, 1, _MOST_VARIANTS, act=self._forget)

    def _forget(self) -> None:
        """Withdraw the files on offer, which were made with the earlier settings."""
        self._downloads = Html()

    def _choice(self) -> Callable[[], Syllabus]:
        """What the form says now. Reading a board is left to whoever calls the result."""
        topics = [name for name, box in self._topics.items() if box.value]
        return partial(Syllabus, topics, self._seed.value, self._board.value or None, self._level.value)

    def clicked(self, key: str) -> None:
        verb, _, typed = key.partition(":")
        if verb == "choose":
            self._quiz = None
        elif self._quiz:
            self._quiz.clicked(key)
        elif verb == "quiz":
            self._open(self._choice())
        elif verb == "code":
            self._open(partial(Syllabus.of_code, typed, None, self._folder))
        elif verb == "print_code" and self._can_print:
            self._print_set(partial(Syllabus.of_code, typed, None, self._folder))
        elif verb == "print" and self._can_print:
            self._print_set(self._choice())
        elif verb == "handouts" and self._can_print:
            self.later(partial(handout_files, self.lang), self._offer, self.text("printing"))

    def _open(self, chosen: Callable[[], Syllabus]) -> None:
        def show(quiz: Quiz) -> None:
            self._quiz = quiz

        self.later(lambda: Quiz(chosen(), self.lang), show, Quiz.text("preparing"))

    def _print_set(self, chosen: Callable[[], Syllabus]) -> None:
        variants = self._variants.value

        def work() -> dict[str, Printed]:
            files = worksheet_files(syllabus := chosen(), variants, self.lang)
            syllabus.keep_board(self._folder / _FOLDER)
            return files

        self.later(work, self._offer, self.text("printing"))

    def _offer(self, files: dict[str, Printed]) -> None:
        links = (
            download(name, data, tag("b", title.say(self.lang)), tag("small", name), kind="application/pdf")
            for name, (title, data) in files.items()
        )
        self._downloads = together(*links)
        write_new(self._folder / _FOLDER, {name: each.data for name, each in files.items()}, reuse_equal=True)
        self.tell(self.text("saved", folder=self._folder / _FOLDER))

    def draw(self) -> Frame:
        if self._quiz:
            self.embed(self._quiz)
            quiz = self._quiz.draw()
            back = Panel("back", button("choose", self.say("back")))
            return quiz._replace(layout=quiz.layout._replace(parts=[*quiz.layout.parts, back]))
        topics = all_topics()
        maths = [box for name, box in self._topics.items() if topics[name].harder or topics[name].is_graded]
        rules = [box for box in self._topics.values() if box not in maths]
        settings: list[Control[Any]] = [self._level, self._seed, self._board]
        actions, codes = (
            [button("quiz", self.say("quiz"), css="" if self._can_print else ".kq-main")],
            [field("code:", self.say("code"), self.say("open"), maxlength=60)],
        )
        if self._can_print:
            settings.append(self._variants)
            printing = button("print", self.say("print"), css=".kq-main")
            actions = [printing, *actions, button("handouts", self.say("handouts"), css=".kq-quiet")]
            codes.append(field("print_code:", self.say("code"), self.say("print_again"), maxlength=60))
        layout = group(
            "kq-chooser",
            group("kq-part", Panel("maths", tag("h3", self.say("maths"))), *maths),
            group("kq-part", Panel("rules", tag("h3", self.say("rules"))), *rules),
            group("kq-part", Panel("settings", tag("h3", self.say("settings"))), *settings),
            Panel("actions", together(*actions)),
            NOTICE,
            Panel("downloads", self._downloads),
            Panel("codes", together(tag("h3", self.say("has_code")), *codes)),
        )
        return Frame(layout, css=Quiz.css)

    def summary(self) -> Text:
        return self._quiz.summary() if self._quiz else Text("menu.practice.title")

    def still(self) -> bytes:
        """A notebook that is read without a kernel shows a sample question."""
        return (self._quiz or Quiz(Syllabus("expected_value", 0, None), self.lang)).still()
