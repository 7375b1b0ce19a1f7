"""The activities that put questions to the class: the teacher's vote, and the quiz."""

import re
from abc import abstractmethod
from itertools import islice
from pathlib import Path
from typing import Any

from ....core.checks import fold, instance, sequence
from ....core.errors import BadArgument, BadFile
from ....core.text import LANGUAGES, Text
from ....drawing.sketch import Shape, Sketch, line
from ....screens.controls import Checkbox, Control, Dropdown, Slider, TextArea, TextField
from ....screens.frame import Frame, Picture
from ....screens.html import Html, button, tag, together
from ....screens.question import Question, QuestionView, Value, bars
from ....screens.topic import LETTERS, Problem
from ...practice.syllabus import Syllabus, all_topics, board_list, level_list
from ..pieces import page, paper
from ..roster import Pupil
from ..state import RoomState, Viewer
from .activity import Activity, Column, StoredRound

MOST_CHOICES = 12
MOST_LETTERS = 500
_TOPIC = "topic_"


class QuestionActivity(Activity):
    """An activity in which each round is one question."""

    @abstractmethod
    def question(self, number: int) -> Question: ...

    def view(self, number: int) -> QuestionView:
        return QuestionView(self.question(number), self.room.lang)

    def take_answer(self, pupil: Pupil, number: int, key: str) -> None:
        question = self.question(number)
        self.record(pupil, number, **question.row(question.read(key.partition(":")[2], self.room.lang)))

    def given_by(self, pupil: Pupil, number: int) -> Value | None:
        return (self.answer_of(pupil, number) or {}).get("answer")

    def form(self, number: int, prefix: str, given: Value | None) -> Html:
        """The form on a pupil's device. Until the result is shown, the answer can be changed."""
        view, note = self.view(number), given is not None and tag("small", self.common("change"))
        return together(view.form(prefix, given), view.receipt(given), note)

    def results(self, number: int) -> Html:
        return self.view(number).results([each["answer"] for each in self.answers(number).values()])


class Vote(QuestionActivity):
    """The teacher's own question. It has no right answer, and takes a choice, a number or a short text."""

    kind = "vote"

    def __init__(self, room: RoomState, settings: dict[str, Any]) -> None:
        super().__init__(room, settings)
        self._question = self._read(settings)

    @classmethod
    def _read(cls, settings: dict[str, Any]) -> Question:
        prompt = _checked(settings["question"], "question")
        choices = [_checked(line, "choices") for line in settings["choices"].splitlines() if line.strip()]
        if choices and not 2 <= len(choices) <= MOST_CHOICES:
            raise BadArgument(cls.text("bad.count", most=MOST_CHOICES, n=len(choices)))
        if len(set(map(fold, choices))) < len(choices):
            raise BadArgument(cls.text("bad.twice"))
        return Question(
            prompt,
            "choice" if choices else "text" if settings.get("in_words") else "number",
            {choice: choice for choice in choices},
        )

    @classmethod
    def columns(cls, stored: StoredRound) -> list[Column]:
        return [stored.column(cls._read(stored.settings))]

    @staticmethod
    def settings_for(question: object, choices: object) -> dict[str, Any]:
        """Turn the arguments of ``room.ask`` into settings."""
        given = () if choices is None else sequence(choices, "choices")
        lines = [" ".join(_checked(str(choice), "choices").split()) for choice in given]
        return {"question": _checked(question, "question"), "choices": "\n".join(lines)}

    @classmethod
    def fields(cls, folder: Path, lang: str) -> list[Control[Any]]:
        texts = (TextArea(f"vote.{name}", cls.text(name)) for name in ("question", "choices"))
        return [*texts, Checkbox("vote.in_words", cls.text("in_words"))]

    @property
    def title(self) -> str:
        return self._question.prompt

    def question(self, number: int) -> Question:
        return self._question

    def clicked(self, viewer: Viewer, pupil: Pupil, key: str) -> None:
        self.take_answer(pupil, 1, key)

    def for_pupil(self, viewer: Viewer, pupil: Pupil) -> Frame:
        given = self.given_by(pupil, 1)
        if self.is_shown:
            return page(self.title, self.results(1), self.view(1).feedback(given), about=self)
        return page(self.title, self.form(1, "vote:", given), about=self)

    def for_projector(self, viewer: Viewer) -> Frame:
        return page(self.title, self.results(1) if self.is_shown else self.view(1).choices(), self.progress())

    def controls(self) -> Html:
        """The teacher's screen may be on the wall too, so the result is hidden here as well."""
        if self.is_shown:
            return together(self.progress(), self.results(1))
        return together(self.progress(), self.missing(), self.show_button())


def _checked(given: object, name: str) -> str:
    words = instance(given, str, name).strip().encode(errors="replace").decode()
    if not 0 < len(words) <= MOST_LETTERS:
        raise BadArgument(Text(f"room.vote.bad.{name}", most=MOST_LETTERS))
    return words


class ClassQuiz(QuestionActivity):
    """The quiz for a class, together or at each pupil's own pace.

    The questions are stored with the settings, in words and pictures, because boards and topics can change.
    """

    kind = "quiz"

    def __init__(self, room: RoomState, settings: dict[str, Any]) -> None:
        super().__init__(room, settings)
        if "questions" not in settings:
            exercises = islice(self._syllabus().exercises(), settings["count"])
            questions = [_as_stored(each.question, room.lang) for each in exercises]
            self.settings = settings | {"questions": questions}
        self._questions: dict[int, dict[str, Any]] = dict(enumerate(self.settings["questions"], 1))
        self._is_together = settings["pace"] == "together"

    def _syllabus(self) -> Syllabus:
        """Without a seed or a code, the questions follow from the secret, so that nobody can look them up."""
        settings = self.settings
        if code := settings.get("code", "").strip():  # format 1 may have neither code nor level
            return Syllabus.of_code(code, None, self.room.store.path.parent.parent)
        if not re.fullmatch(r"[0-9]{0,20}", typed := str(settings["seed"]).strip()):
            raise BadArgument(self.text("bad_seed", given=typed))
        seed = int(typed) if typed else self.chance("questions").getrandbits(60)
        topics = [
            name.removeprefix(_TOPIC) for name, is_on in settings.items() if name.startswith(_TOPIC) and is_on
        ]
        # Only format 1 has a number for a seed, and its topics are those of its release.
        letters = "BEWFM" if isinstance(settings["seed"], int) else ""
        return Syllabus(topics, seed, settings["board"] or None, settings.get("level", 1), letters)

    def begin(self, number: int) -> None:
        """Store the questions, which format 1 lacks. If its answers do not fit them, it cannot be shown."""
        super().begin(number)
        for n in self._questions:
            if any(
                each["right"] != self.question(n).is_right(each["answer"])
                for each in self.answers(n).values()
            ):
                raise BadFile(self.text("other_questions", title=self.room.store.activities[number][1]))
        self.store_settings()

    @classmethod
    def fields(cls, folder: Path, lang: str) -> list[Control[Any]]:
        paces = [(cls.text(f"paces.{name}"), name) for name in ("together", "own")]
        return [
            *(
                Checkbox(
                    f"quiz.{_TOPIC}{name}",
                    Text(f"practice.{name}.name"),
                    topic.in_groups and not topic.harder,
                )
                for name, topic in all_topics().items()
            ),
            level_list("quiz.level"),
            Dropdown("quiz.pace", cls.text("pace"), None, paces),
            Slider("quiz.count", cls.text("count"), 8, 1, 12),
            board_list("quiz.board", folder),
            TextField("quiz.seed", cls.text("seed")),
            TextField("quiz.code", cls.text("code")),
        ]

    def _picture(self, number: int, solved: bool, narrow: bool) -> Picture:
        width, height, markups = self._questions[number]["pictures"][solved][narrow]
        sketch = Sketch(width, height, tuple(Shape(line([]), markup=markup) for markup in markups))
        return Picture(paper(width, height), sketch, self.question(number).prompt)

    def question(self, number: int) -> Question:
        return _from_stored(self._questions[number], self.room.lang)

    @classmethod
    def columns(cls, stored: StoredRound) -> list[Column]:
        """Format 1 has no questions, but it says which of the letters that were given are right."""
        heading = cls.text("column", title=stored.title, n=stored.number).say(stored.lang)
        if questions := stored.settings.get("questions"):
            question = _from_stored(questions[stored.number - 1], stored.lang)
            return [stored.column(question._replace(prompt=f"{heading}: {question.prompt}"))]
        marks = dict(sorted((each["answer"], each["right"]) for each in stored.answers.values()))
        right = [letter for letter, is_right in marks.items() if is_right] or ["?"]
        question = Question(heading, choices={letter: letter for letter in marks}, right=right)
        return [stored.column(question)._replace(note=cls.text("not_stored", title=stored.title))]

    @property
    def _is_at_own_pace(self) -> bool:
        """Showing the first result ends that for everybody, so nobody answers with the key on the wall."""
        return not self._is_together and not self.fact("shown")

    # The pupil

    def _place(self, pupil: Pupil) -> int:
        """The question that this pupil has before them."""
        return int(self.fact(f"place.{pupil.number}", 1)) if self._is_at_own_pace else self.round

    def clicked(self, viewer: Viewer, pupil: Pupil, key: str) -> None:
        number = self._place(pupil)
        if key == "onwards":
            self.note(f"place.{pupil.number}", number + 1)
            self.room.changed(pupil)
        else:
            self.take_answer(pupil, number, key)

    def for_pupil(self, viewer: Viewer, pupil: Pupil) -> Frame:
        number = self._place(pupil)
        given = self.given_by(pupil, number)
        is_solved = self.is_shown if self._is_together else bool(given) or not self._is_at_own_pace
        return page(
            self.question(number).prompt,
            self._solution(pupil, number, given) if is_solved else self.form(number, "answer:", given),
            tag("small", self.say("number", n=number, of=len(self._questions))),
            picture=self._picture(number, is_solved, viewer.is_narrow),
            about=(self, number),
        )

    def _solution(self, pupil: Pupil, number: int, given: Value | None) -> Html:
        view = self.view(number)
        parts = [view.choices(given, is_solved=True), tag("div.kq-verdicts", view.feedback(given))]
        if number == len(self._questions) or not (self._is_together or self._is_at_own_pace):
            parts.append(tag("p.kq-large", self.say("score", n=self._score(pupil), of=len(self._questions))))
        elif self._is_at_own_pace:
            parts.append(button("onwards", self.say("next"), css=".kq-main", data_hotkey="n"))
        return together(*parts)

    def _score(self, pupil: Pupil) -> int:
        return sum((self.answer_of(pupil, number) or {}).get("right", False) for number in self._questions)

    # The projector and the teacher

    def for_projector(self, viewer: Viewer) -> Frame:
        """At their own pace, the teacher can go through the questions afterwards."""
        if self._is_at_own_pace:
            counts = ((self.say("question", n=n), len(self.answers(n))) for n in self._questions)
            return page(self.say("working"), bars(counts, viewer.lang, of=len(self.room.roster.pupils)))
        view, picture = self.view(self.round), self._picture(self.round, self.is_shown, viewer.is_narrow)
        if not self.is_shown:
            return page(view.question.prompt, view.choices(), self.progress(), picture=picture)
        why = tag("p", view.question.reason(view.question.right[0]))
        return page(view.question.prompt, self.results(self.round), why, picture=picture)

    def command(self, key: str) -> None:
        if key != "next_round" or self.round < len(self._questions):
            super().command(key)

    def controls(self) -> Html:
        last = len(self._questions)
        if self._is_at_own_pace:
            done = self.common("finished", n=len(self.answers(last)), of=len(self.room.roster.pupils))
            return together(tag("p", done), button("show_result", self.say("collect"), css=".kq-main"))
        number = tag("b", self.say("number", n=self.round, of=last))
        onwards = (self.round < last and self.next_button()) if self.is_shown else self.show_button()
        return together(tag("p", number, " ", self.question(self.round).prompt), self.progress(), onwards)


def _from_stored(stored: dict[str, Any], lang: str) -> Question:
    return Question(**stored["words"][lang], right=[stored["right"]], is_lettered=True)


def _as_stored(problem: Problem, lang: str) -> dict[str, Any]:
    """Write a problem as JSON, with its words in every language and its four pictures in the class's."""

    def picture(solved: bool, narrow: bool) -> list[Any]:
        sketch = problem.position.picture(lang, solved, narrow)
        sketch.elements()  # which gives each shape its markup
        return [sketch.width, sketch.height, [shape.markup for shape in sketch.shapes if shape.markup]]

    in_words = {each: problem.in_words(each) for each in LANGUAGES}
    return {
        "right": LETTERS[problem.right],
        "words": {
            each: {"prompt": question.prompt, "choices": question.choices, "reasons": question.reasons}
            for each, question in in_words.items()
        },
        "pictures": [[picture(solved, narrow) for narrow in (False, True)] for solved in (False, True)],
    }
