"""Any question, with choices or a number."""

import re
import statistics
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from matplotlib.ticker import MaxNLocator

from ....core.checks import fold, instance, sequence
from ....core.errors import BadArgument, BadFile
from ....core.text import LANGUAGES, Text, decimal
from ....drawing.sketch import Shape, Sketch, line
from ....files.folders import sets_below
from ....games import GAMES
from ....screens.controls import Checkbox, Control, Dropdown, Slider, TextArea, TextField
from ....screens.frame import Frame, Picture
from ....screens.html import Html, button, field, tag, together
from ....screens.topic import LETTERS, Question
from ....screens.view import own_tables
from ...practice.syllabus import LEVELS, Syllabus, all_topics
from ..pieces import bars, grid, page, paper
from ..roster import Pupil, alphabetical
from ..state import RoomState, Viewer
from .activity import Activity

MOST_CHOICES = 12
MOST_LETTERS = 500
_MOST_BARS = 8
_NUMBER = re.compile(r"-?[0-9]{1,12}([.,][0-9]{1,6})?")


class Vote(Activity):
    kind = "vote"

    def __init__(self, room: RoomState, settings: dict[str, Any]) -> None:
        super().__init__(room, settings)
        self._question = _words(settings["question"], "question")
        self._choices = [line.strip() for line in settings["choices"].splitlines() if line.strip()]
        if self._choices and not 2 <= len(self._choices) <= MOST_CHOICES:
            raise BadArgument(self.text("bad.count", most=MOST_CHOICES, n=len(self._choices)))
        if len({fold(_words(choice, "choices")) for choice in self._choices}) < len(self._choices):
            raise BadArgument(self.text("bad.twice"))

    @staticmethod
    def settings_for(question: object, choices: object) -> dict[str, Any]:
        """From the arguments of ``room.ask``."""
        given = () if choices is None else sequence(choices, "choices")
        lines = [" ".join(_words(str(choice), "choices").split()) for choice in given]
        return {"question": _words(question, "question"), "choices": "\n".join(lines)}

    @classmethod
    def fields(cls, folder: Path, lang: str) -> list[Control[Any]]:
        return [TextArea(f"vote.{name}", cls.text(name)) for name in ("question", "choices")]

    @property
    def title(self) -> str:
        return self._question

    def clicked(self, viewer: Viewer, pupil: Pupil, key: str) -> None:
        """Until the result is shown, a pupil can think again."""
        verb, _, what = key.partition(":")
        self.record(pupil, 1, self._choices[int(what)] if verb == "vote" else _read(what, self.room.lang))

    def for_pupil(self, viewer: Viewer, pupil: Pupil) -> Frame:
        own = (self.answer_of(pupil, 1) or {}).get("answer")
        receipt = own is not None and tag("p.kq-counted", self.say("counted", answer=self._written(own)))
        if self.is_shown:
            return page(self._question, self._result(), receipt, about=self)
        choices = (button(f"vote:{n}", each, pressed=each == own) for n, each in enumerate(self._choices))
        asking = (
            tag("div.kq-ballot", *choices)
            if self._choices
            else field("guess:", self.say("number"), self.common("send"))
        )
        return page(
            self._question,
            asking,
            receipt,
            own is not None and tag("small", self.common("change")),
            about=self,
        )

    def for_projector(self, viewer: Viewer) -> Frame:
        choices = tag("ul", *(tag("li", choice) for choice in self._choices))
        return page(self._question, self._result() if self.is_shown else choices, self.progress())

    def controls(self) -> Html:
        """The teacher's screen may be on the wall too, so the result is hidden here as well."""
        if self.is_shown:
            return together(self.progress(), self._result())
        return together(self.progress(), self.missing(), self.show_button())

    def _written(self, answer: object) -> str:
        if isinstance(answer, str):
            return answer
        assert isinstance(answer, int | float)
        digits = len(f"{answer:.6f}".rstrip("0").partition(".")[2])
        return decimal(answer, self.room.lang, digits)

    def _result(self) -> Html:
        given = [each["answer"] for each in self.answers(1).values()]
        if self._choices:
            return bars((choice, given.count(choice)) for choice in self._choices)
        if not given:
            return Html()
        middle, mean = (self._written(round(of(given), 2)) for of in (statistics.median, statistics.fmean))
        return together(bars(self._classes(given)), tag("p", self.say("middle", median=middle, mean=mean)))

    def _classes(self, numbers: Sequence[float]) -> list[tuple[str, int]]:
        """A bar for each number or, if there are many, for each class. The outliers share two at the ends."""
        if len(counts := Counter(numbers)) <= _MOST_BARS:
            return [(self._written(number), counts[number]) for number in sorted(counts)]
        low, *_, high = statistics.quantiles(counts, n=8, method="inclusive")
        edges = MaxNLocator(_MOST_BARS - 2, steps=[1, 2, 5, 10]).tick_values(low, high)
        words = [self._written(round(float(edge), 6)) for edge in edges]
        between = (self.say("between", low=low, high=high) for low, high in pairwise(words))
        labels = [self.say("below", high=words[0]), *between, self.say("above", low=words[-1])]
        places = Counter(sum(number >= round(edge, 6) for edge in edges) for number in numbers)
        return [(label, places[n]) for n, label in enumerate(labels) if places[n] or 0 < n < len(edges)]


def _words(given: object, name: str) -> str:
    words = instance(given, str, name).strip().encode(errors="replace").decode()
    if not 0 < len(words) <= MOST_LETTERS:
        raise BadArgument(Text(f"room.vote.bad.{name}", most=MOST_LETTERS))
    return words


def _read(typed: str, lang: str) -> float:
    """Either decimal mark will do, unless the other language's could be grouping thousands."""
    text = typed.strip().replace("−", "-")
    thousands = "," if Text("core.decimal_mark").say(lang) == "." else "."
    if not _NUMBER.fullmatch(text) or re.fullmatch(rf"-?[1-9]\d?\d?[{thousands}]\d\d\d", text):
        raise BadArgument(Text("room.vote.bad.number", given=typed))
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


_TOPIC = "topic_"


class Quiz(Activity):
    """A round is one question.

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
        # Only format 1 has a number for a seed, and there the best move on an own board is topic B.
        letters = "B" if isinstance(settings["seed"], int) else ""
        return Syllabus(topics, seed, settings["board"] or None, settings.get("level", 1), letters)

    def begin(self, number: int) -> None:
        """Format 1 has no questions. Those made again are stored, unless its answers were to other ones."""
        super().begin(number)
        kind, title, _ = self.room.store.activities[number]
        for n in self._questions:
            if any(each["right"] != (each["answer"] == self._right(n)) for each in self.answers(n).values()):
                raise BadFile(self.text("other_questions", title=title))
        self.room.store.put("activities", number, (kind, title, self.settings))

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
            Dropdown("quiz.board", Text("kreuz.form.board"), None, boards),
            TextField("quiz.seed", cls.text("seed")),
            TextField("quiz.code", cls.text("code")),
        ]

    def _picture(self, number: int, solved: bool, narrow: bool) -> Picture:
        width, height, markups = self._questions[number]["pictures"][solved][narrow]
        sketch = Sketch(width, height, tuple(Shape(line([]), markup=markup) for markup in markups))
        return Picture(paper(width, height), sketch, self._prompt(number))

    def _words(self, number: int) -> dict[str, Any]:
        words: dict[str, Any] = self._questions[number]["words"][self.room.lang]
        return words

    def _prompt(self, number: int) -> str:
        return str(self._words(number)["prompt"])

    def _label(self, number: int, letter: str) -> Html:
        return together(tag("b", letter), " \u00a0", self._words(number)["choices"][letter])

    def _why(self, number: int, letter: str) -> str:
        return str(self._words(number)["reasons"][letter])

    def _letters(self, number: int) -> list[str]:
        return list(self._words(number)["choices"])

    def _right(self, number: int) -> str:
        return str(self._questions[number]["right"])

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
            letter = key.removeprefix("answer:")
            self.record(pupil, number, letter, right=letter == self._right(number))

    def for_pupil(self, viewer: Viewer, pupil: Pupil) -> Frame:
        number = self._place(pupil)
        own = (self.answer_of(pupil, number) or {}).get("answer")
        is_solved = self.is_shown if self._is_together else bool(own) or not self._is_at_own_pace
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
        if number == len(self._questions) or not (self._is_together or self._is_at_own_pace):
            parts.append(tag("p.kq-large", self.say("score", n=self._score(pupil), of=len(self._questions))))
        elif self._is_at_own_pace:
            parts.append(button("onwards", self.say("next"), css=".kq-main"))
        return together(*parts)

    def _score(self, pupil: Pupil) -> int:
        return sum((self.answer_of(pupil, number) or {}).get("right", False) for number in self._questions)

    # The projector and the teacher

    def for_projector(self, viewer: Viewer) -> Frame:
        """At their own pace, the teacher can go through the questions afterwards."""
        number, letters = self.round, self._letters(self.round)
        if self._is_at_own_pace:
            counts = ((self.say("question", n=n), len(self.answers(n))) for n in self._questions)
            return page(self.say("working"), bars(counts, of=len(self.room.roster.pupils)))
        picture = self._picture(number, self.is_shown, viewer.is_narrow)
        if not self.is_shown:
            choices = tag("div.kq-ballot", *(tag("p", self._label(number, letter)) for letter in letters))
            return page(self._prompt(number), choices, self.progress(), picture=picture)
        given = Counter(each["answer"] for each in self.answers(number).values())
        result = bars(
            ((self._label(number, each), given[each]) for each in letters), letters.index(self._right(number))
        )
        return page(
            self._prompt(number), result, tag("p", self._why(number, self._right(number))), picture=picture
        )

    def command(self, key: str) -> None:
        if key != "next_round" or self.round < len(self._questions):
            super().command(key)

    def controls(self) -> Html:
        rows = (
            [pupil.name, *(self._mark(pupil, n) for n in self._questions), self._score(pupil)]
            for pupil in sorted(self.room.roster.pupils, key=alphabetical)
        )
        marks = grid([self.common("column.name"), *self._questions, "Σ"], rows)
        return together(self._steering(), self._commonest_slip(), marks)

    def _steering(self) -> Html:
        last = len(self._questions)
        if self._is_at_own_pace:
            done = self.common("finished", n=len(self.answers(last)), of=len(self.room.roster.pupils))
            return together(tag("p", done), button("show_result", self.say("collect"), css=".kq-main"))
        number = tag("b", self.say("number", n=self.round, of=last))
        onwards = (self.round < last and self.next_button()) if self.is_shown else self.show_button()
        return together(tag("p", number, " ", self._prompt(self.round)), self.progress(), onwards)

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


def _as_stored(question: Question, lang: str) -> dict[str, Any]:
    """The words are in every language. The pictures, by solved and narrow, are in that of the class."""

    def picture(solved: bool, narrow: bool) -> list[Any]:
        sketch = question.position.picture(lang, solved, narrow)
        sketch.elements()  # which gives each shape its markup
        return [sketch.width, sketch.height, [shape.markup for shape in sketch.shapes if shape.markup]]

    choices = dict(zip(LETTERS, question.choices, strict=False))
    return {
        "right": LETTERS[question.right],
        "words": {
            each: {
                "prompt": question.prompt.say(each),
                "choices": {letter: choice.label.say(each) for letter, choice in choices.items()},
                "reasons": {letter: choice.why.say(each) for letter, choice in choices.items()},
            }
            for each in LANGUAGES
        },
        "pictures": [[picture(solved, narrow) for narrow in (False, True)] for solved in (False, True)],
    }
