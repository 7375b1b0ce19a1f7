"""The question component, on which quizzes, votes and estimates are built.

A ``Question`` is plain data. A ``QuestionView`` turns it into the HTML that a notebook, the app, the room and
an exported page all show. A ``QuestionScreen`` asks one person a series of them.
"""

import math
import re
import statistics
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from string import ascii_uppercase
from typing import Any, Literal, NamedTuple

from matplotlib.ticker import MaxNLocator

from ..core.checks import fold
from ..core.errors import BadArgument
from ..core.text import Speaker, Text, decimal
from .bench import Recordable
from .html import Html, button, field, tag, together
from .markdown import inline, plain, rendered

Value = str | float
"""An answer: a key of ``Question.choices``, a number or a short text."""

LONGEST_TEXT = 100
_MOST_BARS = 8
_NUMBER = re.compile(r"-?[0-9]{1,12}([.,][0-9]{1,20}|/[1-9][0-9]{0,11})?")
_CURRENCY = re.compile(r"^(-?)[£€$][ \u00a0\u202f]?|[ \u00a0\u202f]?[£€$]$")
_PERCENT_IN_WORDS = re.compile(r"(per ?cent|prozent)$", re.IGNORECASE | re.ASCII)
_UNIT = re.compile(
    r"^(square|space|feld) |"
    r" ?((square|space|turn|step|roll|point|pound)s?|times|vp"
    r"|feld(er)?|runden?|schritte?|wurf|w[üÜ]rfe|(sieg)?punkte?|pfund|-?mal|sp)\.?$",
    re.IGNORECASE | re.ASCII,
)
"""What the games count. Any other word may change the number, as "thirds" and "cm" do."""
_LARGEST_DENOMINATOR = 100_000
_ROUNDING_ERROR = 0.05
"""The share by which a rounded answer may be off, so that 0.01 does not pass for 1/72."""


class Question(NamedTuple):
    """A question in one language. Its fields are JSON values, so ``Question(**stored)`` reads it back."""

    prompt: str
    kind: Literal["choice", "number", "text"] = "choice"
    choices: Mapping[str, str] = {}
    """The label of each choice, by the value that an answer records."""
    right: Sequence[Value] = ()
    """The answers that are right, with the model answer first. A vote or an estimate has none."""
    tolerance: float = 0
    """How far a number may lie from a right one."""
    reasons: Mapping[str, str] = {}
    """Why an answer is right or wrong, by that answer. A number is written like ``"3.5"`` or ``"7/2"``."""
    hint: str = ""
    """The feedback for a wrong answer that has no reason of its own."""
    is_lettered: bool = False
    """Whether the choices are shown and typed as A, B, C and so on."""
    solution: str = ""
    """The worked solution."""
    is_markdown: bool = False
    """Whether its words are Markdown, as in a lesson. Otherwise they are plain text."""
    is_percent: bool = False
    """Whether it asks for a percentage. All its numbers, and the answers, are then in per cent."""

    def plain(self) -> "Question":
        """The same question with plain words, for reports and spreadsheets. Answers fit both."""
        if not self.is_markdown:
            return self
        return self._replace(
            prompt=plain(self.prompt),
            choices={value: plain(label) for value, label in self.choices.items()},
            reasons={value: plain(reason) for value, reason in self.reasons.items()},
            hint=plain(self.hint),
            solution=plain(self.solution),
            is_markdown=False,
        )

    @property
    def keys(self) -> dict[str, str]:
        """The value of each choice, by what its button sends: its letter, or else its position."""
        names = ascii_uppercase if self.is_lettered else map(str, range(len(self.choices)))
        return dict(zip(names, self.choices, strict=False))

    def read(self, sent: str, lang: str) -> Value:
        """Turn a button's key or typed text into an answer. Unclear text raises ``BadArgument``."""
        if self.kind == "choice":
            return self.keys[sent]
        if self.kind == "number":
            readings = [
                int(each) if each.denominator == 1 else float(each) for each in self._readings(sent, lang)
            ]
            known = (
                each
                for other in (*self.right, *self.reasons)
                for each in readings
                if self._matches(each, other)
            )
            return next(known, readings[0])
        text = " ".join(sent.encode(errors="replace").decode().split())
        if not 0 < len(text) <= LONGEST_TEXT:
            raise BadArgument(Text("ui.question.bad.text", most=LONGEST_TEXT))
        return text

    def _readings(self, typed: str, lang: str) -> list[Fraction]:
        """What a typed number can mean, the likeliest first. A right answer wins, and else a known slip."""
        number, has_sign = read_number(typed, lang), is_percentage(typed)
        if self.is_percent and not has_sign:
            return [100 * number, number] if abs(number) < 1 else [number, 100 * number]
        if has_sign and not self.is_percent:
            # A right answer above 1 may be a percentage whose sign the teacher has left out.
            return (
                [number, number / 100] if any(Fraction(each) > 1 for each in self.right) else [number / 100]
            )
        return [number]

    def is_right(self, answer: Value) -> bool:
        if any(self._matches(answer, each) for each in self.right):
            return True
        if self.kind != "number" or self.tolerance:
            return False
        is_slip = any(self._matches(answer, each) for each in self.reasons)
        return not is_slip and any(self._rounds_to(float(each), float(answer)) for each in self.right)

    def _rounds_to(self, exact: float, answer: float) -> bool:
        """Whether a number that has no short decimal is rightly rounded, to hundredths or finer."""
        places, error = max(_places(answer), 0 if self.is_percent else 2), abs(answer - exact)
        return round(exact, 6) != exact and error <= min(0.5 / 10**places, _ROUNDING_ERROR * abs(exact))

    def reason(self, answer: Value) -> str:
        """The feedback for this answer, which may be empty."""
        reasons = (reason for each, reason in self.reasons.items() if self._matches(answer, each))
        return next(reasons, "" if self.is_right(answer) else self.hint)

    def row(self, answer: Value) -> dict[str, Any]:
        """The columns that a table of results has for this answer. A vote has no ``"right"``."""
        return {"answer": answer, "right": self.is_right(answer)} if self.right else {"answer": answer}

    def _matches(self, answer: Value, other: Value) -> bool:
        if self.kind == "number":
            # The margin keeps 3.88 within 3.89 ± 0.01, although none of these is exact in binary.
            return math.isclose(float(answer), Fraction(other), rel_tol=0, abs_tol=self.tolerance + 1e-9)
        return fold(str(answer)) == fold(str(other)) if self.kind == "text" else answer == other


def _places(number: float) -> int:
    """How many decimal places it has, up to six."""
    return len(f"{number:.6f}".rstrip("0").partition(".")[2])


def is_percentage(typed: str) -> bool:
    return _PERCENT_IN_WORDS.sub("%", typed.strip()).endswith("%")


def read_number(typed: str, lang: str) -> Fraction:
    """Read a number that is typed as 3,5 or 3.5 or 7/2. Per cent, a currency or a game's unit is dropped.

    Raises:
        BadArgument: It is no number, or its mark could be grouping thousands, as in a German 1.200.
    """
    text = re.sub(r" ?/ ?", "/", _PERCENT_IN_WORDS.sub("%", typed.strip()).replace("−", "-"))
    if is_percentage(text):
        text = text[:-1].rstrip(" \u00a0\u202f")
    else:
        text = _CURRENCY.sub(r"\1", _UNIT.sub("", text))
    thousands = "," if Text("core.decimal_mark").say(lang) == "." else "."
    if not _NUMBER.fullmatch(text) or re.fullmatch(rf"-?[1-9]\d?\d?[{thousands}]\d\d\d", text):
        raise BadArgument(Text("ui.question.bad.number", given=typed))
    return Fraction(text.replace(",", "."))


class QuestionView(Speaker):
    """The HTML of a question: the form that takes an answer, the feedback on one, and a class's results."""

    message_prefix = "ui.question"

    def __init__(self, question: Question, lang: str) -> None:
        self.question, self.lang = question, lang
        self._letters = {value: key for key, value in question.keys.items()} if question.is_lettered else {}

    def name(self, answer: Value) -> str:
        """What a sentence calls this answer: its letter, its label, or the number or text itself.

        A fraction that has no short decimal stays a fraction.
        """
        if isinstance(answer, str):
            label = self.question.choices.get(answer, answer)
            is_markdown = self.question.is_markdown and answer in self.question.choices
            return self._letters.get(answer) or (plain(label) if is_markdown else label)
        scale = 100 if self.question.is_percent else 1
        fraction = Fraction(answer / scale).limit_denominator(_LARGEST_DENOMINATOR)
        if round(answer, 6) != answer == float(fraction * scale):
            return str(fraction).replace("-", "−")
        return decimal(answer, self.lang, _places(answer)) + self.unit

    @property
    def unit(self) -> str:
        return Text("core.percent_sign").say(self.lang) if self.question.is_percent else ""

    def quoted(self, answer: Value) -> str:
        """Its name as a verdict's subject. A choice of several words gets quotation marks."""
        name = self.name(answer)
        return self.say("quoted", words=name) if self.question.choices and " " in name else name

    def label(self, value: str, words: Html | None = None) -> Html:
        """A choice with its letter, if it has one. ``words`` take the place of its plain label."""
        letter = value in self._letters and together(tag("b", self._letters[value]), " \u00a0")
        label = self.question.choices.get(value)
        return together(letter, words or (value if label is None else self.words(label)))

    def words(self, phrase: str) -> Html:
        """One of the question's own phrases, such as a choice or a hint."""
        return inline(phrase) if self.question.is_markdown else together(phrase)

    def prompt(self) -> Html:
        return tag("p.kq-prompt", self.words(self.question.prompt))

    def verdict(self, given: Value) -> Html:
        """Right, or wrong with the hint for that slip. It does not give the right answer away."""
        if not self.question.right:
            return together(self.receipt(given))
        css, key = ("p.kq-allowed", "right") if self.question.is_right(given) else ("p.kq-refused", "wrong")
        verdict = tag("b", self.say(key, answer=self.quoted(given)))
        return tag(css, verdict, tag("span", self.words(self.question.reason(given))), role="status")

    def solution(self) -> Html:
        """The right answer, and the worked solution. It is empty for a vote."""
        question = self.question
        answer = question.right and tag(
            "p", tag("b", self.say("answer_is", answer=self.quoted(question.right[0])))
        )
        worked = rendered(question.solution) if question.is_markdown else together(question.solution)
        return tag("div.kq-solution", answer or None, worked) if answer or worked else Html()

    def form(self, prefix: str, given: Value | None = None, details: Mapping[str, Html] = {}) -> Html:
        """A button for each choice, or a field.

        Args:
            prefix: Each key that the form sends is this, followed by what ``Question.read`` takes.
            given: An answer that can still be changed.
            details: Richer labels for choices that a picture shows. These choices can be pointed at.
        """
        if (kind := self.question.kind) != "choice":
            return field(prefix, self.say(kind), self.say("send"), maxlength=LONGEST_TEXT)
        choices = (
            button(
                prefix + key,
                self.label(value, details.get(value)),
                css=".kq-answer",
                pressed=None if given is None else value == given,
                data_hotkey=self._letters.get(value, "").lower(),
                data_primary=True,
                data_point=value in details and prefix + key,
            )
            for key, value in self.question.keys.items()
        )
        return tag("div.kq-ballot", *choices)

    def choices(self, given: Value | None = None, is_solved: bool = False) -> Html:
        """The choices as disabled buttons. Once solved, the right ones and a wrong answer are marked."""

        def choice(value: str) -> Html:
            css, sign = "", ""
            if is_solved and self.question.is_right(value):
                css, sign = ".kq-right", " ✓"
            elif value == given:
                css, sign = ".kq-wrong", " ✗"
            return tag(f"button.kq-answer{css}", self.label(value), sign, disabled=True)

        return tag("div.kq-ballot", *map(choice, self.question.choices))

    def receipt(self, given: Value | None) -> Html | None:
        return (
            None
            if given is None
            else tag("p.kq-counted", self.say("counted", answer=self.name(given)), role="status")
        )

    def feedback(self, given: Value | None) -> Html:
        """Why a wrong answer is wrong, and why the right one is right. A vote gets only its receipt."""
        question, answers = self.question, [] if given is None else [given]
        if question.right and not any(map(question.is_right, answers)):
            answers.append(question.right[0])
        return together(*map(self.verdict, answers))

    def results(self, answers: Sequence[Any], details: Mapping[str, Html] = {}, others: str = "") -> Html:
        """A class's answers as bars. Those beyond the choices or the commonest texts count as ``others``."""
        question = self.question
        if question.kind == "number":
            return self._distribution(answers) if answers else Html()
        if question.kind == "text":
            spellings = {fold(answer): answer for answer in reversed(answers)}
            answers = [spellings[fold(answer)] for answer in answers]
        counts = Counter(answers)
        shown = list(question.choices) or [answer for answer, _ in counts.most_common(_MOST_BARS)]
        rows: list[tuple[object, int]] = [
            (self.label(each, details.get(each)), counts[each]) for each in shown
        ]
        if rest := len(answers) - sum(count for _, count in rows):
            rows.append((others or self.say("others"), rest))
        return bars(rows, self.lang, [n for n, each in enumerate(shown) if question.is_right(each)])

    def _distribution(self, numbers: Sequence[float]) -> Html:
        median, mean = (self.name(round(of(numbers), 2)) for of in (statistics.median, statistics.fmean))
        return together(
            bars(self._bins(numbers), self.lang), tag("p", self.say("middle", median=median, mean=mean))
        )

    def _bins(self, numbers: Sequence[float]) -> list[tuple[str, int]]:
        """Count each number or, if there are many, each interval. Outliers share the two outer bins."""
        if len(counts := Counter(numbers)) <= _MOST_BARS:
            return [(self.name(number), counts[number]) for number in sorted(counts)]
        low, *_, high = statistics.quantiles(counts, n=8, method="inclusive")
        edges = MaxNLocator(_MOST_BARS - 2, steps=[1, 2, 5, 10]).tick_values(low, high)
        words = [self.name(round(float(edge), 6)) for edge in edges]
        between = (self.say("between", low=low, high=high) for low, high in pairwise(words))
        labels = [self.say("below", high=words[0]), *between, self.say("above", low=words[-1])]
        places = Counter(sum(number >= round(edge, 6) for edge in edges) for number in numbers)
        return [(label, places[n]) for n, label in enumerate(labels) if places[n] or 0 < n < len(edges)]


def bars(
    counts: Iterable[tuple[object, int]], lang: str, marked: Sequence[int] = (), of: int | None = None
) -> Html:
    """A bar chart of labels and their counts. The rows at the ``marked`` positions get a tick.

    The percentages are shares of the counts' sum or, where a pupil can be in several rows, ``of`` a number.
    """
    rows, lines = list(counts), []
    most = of or max((count for _, count in rows), default=0)
    total = of or sum(count for _, count in rows) or 1
    for number, (label, count) in enumerate(rows):
        bar = tag("i", style=f"width: {100 * count / (most or 1):.1f}%")
        share = decimal(100 * count / total, lang, 0) + Text("core.percent_sign").say(lang)
        figure = tag("b", count, " ", tag("small", f"({share})"))
        lines.append(tag("div.kq-marked" if number in marked else "div", tag("span", label), figure, bar))
    return tag("div.kq-bars", *lines)


class QuestionScreen(Recordable):
    """A screen that asks one person question after question. The first answer to each counts.

    Its keys begin with the question's number, so a late click cannot answer the next question.
    """

    takes_any_key = False

    def __init__(self, lang: str, seed: int | None = None) -> None:
        super().__init__(lang, seed)
        self.given: Value | None = None
        """The answer to the current question, once there is one."""
        self.rows: list[dict[str, Any]] = []
        """A row for each answer so far. Its ``"round"`` is the question's number."""

    @abstractmethod
    def current(self) -> tuple[int, Question]:
        """The question that is shown, after its number. Numbers count from 1."""

    @abstractmethod
    def go_on(self) -> None:
        """Bring up the next question, and set ``given`` to None when it is there."""

    def clicked(self, key: str) -> None:
        (number, question), (asked, _, sent) = self.current(), key.partition(":")
        if asked != str(number) or self.is_busy:
            return
        if self.given is None:
            self.given = question.read(sent, self.lang)
            self.rows.append({"round": number, **question.row(self.given)})
        elif sent == "next":
            self.go_on()

    def next_button(self) -> Html:
        key, words = f"{self.current()[0]}:next", Text("ui.question.next").say(self.lang)
        return button(key, words, css=".kq-main", data_primary=True, data_hotkey="n")

    def recorded_clicks(self) -> list[str]:
        number, question = self.current()
        return [f"{number}:{key}" for key in (question.keys if self.given is None else ["next"])]

    def mark(self) -> bool | None:
        return None if self.given is None else self.current()[1].row(self.given).get("right")
