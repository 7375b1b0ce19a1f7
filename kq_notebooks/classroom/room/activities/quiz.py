"""The quiz for a class, together or at each pupil's own pace."""

from collections import Counter
from itertools import islice, product
from pathlib import Path
from typing import Any

from ....core.text import Text
from ....drawing.sketch import PAPER, Box, Sketch, rounded
from ....files.folders import sets_below
from ....games import GAMES
from ....screens.controls import Checkbox, Control, Dropdown, Number, Slider, TextField
from ....screens.frame import Backdrop, Frame, Picture
from ....screens.html import Html, button, tag, together
from ....screens.question import LETTERS
from ....screens.view import own_tables
from ...practice.syllabus import LEVELS, Syllabus, all_topics
from ..gathering import Gathering, Viewer
from ..pieces import bars, grid, page
from ..roll import Pupil
from .activity import Activity

_TOPIC = "topic_"


class Quiz(Activity):
    """A round is one question."""

    kind = "quiz"

    def __init__(self, gathering: Gathering, settings: dict[str, Any]) -> None:
        super().__init__(gathering, settings)
        topics = [
            name.removeprefix(_TOPIC) for name, is_on in settings.items() if name.startswith(_TOPIC) and is_on
        ]
        if code := settings.get("code", "").strip():  # older rooms have neither code nor level
            syllabus = Syllabus.of_code(code, None, gathering.store.path.parent.parent)
        else:
            syllabus = Syllabus(topics, settings["seed"], settings["board"] or None, settings.get("level", 1))
        exercises = syllabus.exercises()
        self._questions = dict(enumerate((each.question for each in islice(exercises, settings["count"])), 1))
        self._is_together = settings["pace"] == "together"
        self._pictures: dict[tuple[int, bool, bool, str], Picture] = {}
        for number, solved, narrow in product(self._questions, (False, True), (False, True)):
            self._picture(number, solved, narrow)

    @classmethod
    def fields(cls, folder: Path, lang: str) -> list[Control[Any]]:
        levels = [(Text(f"practice.level.{level}"), level) for level in LEVELS]
        paces = [(cls.text(f"paces.{name}"), name) for name in ("together", "own")]
        boards = own_tables(folder, Text("kreuz.form.germany"), sets_below(folder, GAMES["kreuz"].tables))
        return [
            *(
                Checkbox(
                    f"quiz.{_TOPIC}{name}",
                    Text(f"practice.{name}.name"),
                    topic.in_groups and not topic.harder,
                )
                for name, topic in all_topics().items()
            ),
            Dropdown("quiz.level", Text("practice.chooser.level"), 1, levels),
            Dropdown("quiz.pace", cls.text("pace"), None, paces),
            Slider("quiz.count", cls.text("count"), 8, 1, 12),
            Number("quiz.seed", cls.text("seed"), 0, 0, 999_999),
            Dropdown("quiz.board", Text("kreuz.form.board"), None, boards),
            TextField("quiz.code", cls.text("code")),
        ]

    def _picture(self, number: int, solved: bool, narrow: bool) -> Picture:
        key = number, solved, narrow, self.gathering.lang
        if key not in self._pictures:
            sketch = self._questions[number].position.picture(self.gathering.lang, solved, narrow)
            paper = Sketch(sketch.width, sketch.height)
            paper.add(rounded(Box(0, 0, sketch.width, sketch.height), 0), PAPER)
            sketch.elements()
            self._pictures[key] = Picture(Backdrop(paper), sketch, self._prompt(number))
        return self._pictures[key]

    def _prompt(self, number: int) -> str:
        return self._questions[number].prompt.say(self.gathering.lang)

    def _label(self, number: int, letter: str) -> Html:
        label = self._questions[number].choices[LETTERS.index(letter)].label.say(self.gathering.lang)
        return together(tag("b", letter), " \u00a0", label)

    def _why(self, number: int, letter: str) -> str:
        return self._questions[number].choices[LETTERS.index(letter)].why.say(self.gathering.lang)

    def _letters(self, number: int) -> str:
        return LETTERS[: len(self._questions[number].choices)]

    def _right(self, number: int) -> str:
        return LETTERS[self._questions[number].right]

    # The pupil

    def _place(self, pupil: Pupil) -> int:
        """The question that this pupil has before them."""
        return self.round if self._is_together else int(self.fact(f"place.{pupil.number}", 1))

    def clicked(self, viewer: Viewer, pupil: Pupil, key: str) -> None:
        number = self._place(pupil)
        if key == "onwards":
            self.note(f"place.{pupil.number}", number + 1)
        else:
            letter = key.removeprefix("answer:")
            self.record(pupil, number, letter, right=letter == self._right(number))

    def for_pupil(self, viewer: Viewer, pupil: Pupil) -> Frame:
        number = self._place(pupil)
        own = (self.answer_of(pupil, number) or {}).get("answer")
        is_solved = self.is_shown if self._is_together else bool(own)
        content = self._solution(pupil, number, own) if is_solved else self._ballot(number, own)
        count = tag("small", self.say("number", n=number, of=len(self._questions)))
        return page(
            self._prompt(number),
            content,
            count,
            picture=self._picture(number, is_solved, viewer.is_narrow),
            about=(self, number),
        )

    def _ballot(self, number: int, own: str | None) -> Html:
        choices = (
            button(f"answer:{each}", self._label(number, each), pressed=each == own)
            for each in self._letters(number)
        )
        return together(
            tag("div.kq-ballot", *choices), own and tag("p.kq-counted", self.say("counted", letter=own))
        )

    def _solution(self, pupil: Pupil, number: int, own: str | None) -> Html:
        right, parts = self._right(number), list[object]()
        if own and own != right:
            parts.append(tag("p.kq-error", "✗ ", self._label(number, own), ". ", self._why(number, own)))
        parts.append(tag("p.kq-counted", "✓ ", self._label(number, right), ". ", self._why(number, right)))
        if number == len(self._questions):
            parts.append(tag("p.kq-large", self.say("score", n=self._score(pupil), of=number)))
        elif not self._is_together:
            parts.append(button("onwards", self.say("next"), css=".kq-main"))
        return together(*parts)

    def _score(self, pupil: Pupil) -> int:
        return sum((self.answer_of(pupil, number) or {}).get("right", False) for number in self._questions)

    # The projector and the teacher

    def for_projector(self, viewer: Viewer) -> Frame:
        """At their own pace, the teacher can go through the questions afterwards."""
        number, letters = self.round, self._letters(self.round)
        if not self._is_together and not self.fact("shown"):
            counts = ((self.say("question", n=n), len(self.answers(n))) for n in self._questions)
            return page(self.say("working"), bars(counts))
        picture = self._picture(number, self.is_shown, viewer.is_narrow)
        if not self.is_shown:
            choices = tag("div.kq-ballot", *(tag("p", self._label(number, letter)) for letter in letters))
            return page(self._prompt(number), choices, self.progress(), picture=picture)
        given = Counter(each["answer"] for each in self.answers(number).values())
        result = bars(
            ((self._label(number, each), given[each]) for each in letters), self._questions[number].right
        )
        return page(
            self._prompt(number), result, tag("p", self._why(number, self._right(number))), picture=picture
        )

    def command(self, key: str) -> None:
        if key != "next_round" or self.round < len(self._questions):
            super().command(key)

    def controls(self) -> Html:
        onwards = self.round < len(self._questions) and self.next_button()
        pupils = self.gathering.roll.pupils
        rows = (
            [pupil.name, *(self._mark(pupil, n) for n in self._questions), self._score(pupil)]
            for pupil in pupils
        )
        return together(
            tag(
                "p",
                tag("b", self.say("number", n=self.round, of=len(self._questions))),
                " ",
                self._prompt(self.round),
            ),
            self.progress(),
            onwards if self.is_shown else self.show_button(),
            self._commonest_slip(),
            grid([self.common("column.name"), *self._questions, "Σ"], rows),
        )

    def _mark(self, pupil: Pupil, number: int) -> Html:
        answer = self.answer_of(pupil, number)
        if not answer:
            return Html()
        return tag("span.kq-good", "✓") if answer["right"] else tag("span.kq-bad", answer["answer"])

    def _commonest_slip(self) -> Html | None:
        answers = ((n, each) for n in self._questions for each in self.answers(n).values())
        slips = Counter((n, each["answer"]) for n, each in answers if not each["right"])
        if not slips:
            return None
        (((number, letter), count),) = slips.most_common(1)
        heading = tag("b", self.say("slip", n=count, letter=letter, number=number))
        return tag("p.kq-note", heading, " ", self._prompt(number), " ", self._why(number, letter))
