"""The quiz: a question, its picture and the answers to click."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from ...drawing.exercises import HEIGHT, WIDTH, zoomed
from ...drawing.sketch import PAPER, Box, Sketch, rounded
from ...screens.bench import Bench, Shown
from ...screens.frame import NOTICE, Panel, Part
from ...screens.html import Html, button, tag, together
from ...screens.question import LETTERS, Question
from .syllabus import Exercise, Syllabus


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
