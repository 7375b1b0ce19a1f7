"""The Markdown of a lesson: how it is cut into pieces, and how a question is written.

docs/lessons.md describes the format. Its labels may be English or German in any lesson.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ...core.checks import fold
from ...core.errors import BadArgument, BadFile, KqError
from ...core.text import Messages, Text
from ...screens.question import Question, Value, is_percentage, read_number
from .typos import DIRECTIVES, answer_in_words, mistyped_directive, mistyped_label

MOST_CHOICES = 12
END = "---"
"""A line that ends a solution."""

HIDDEN = re.compile(r"[ \t]*\((?:hidden|ausgeblendet)\)[ \t]*$", re.IGNORECASE | re.MULTILINE)
HEADING = re.compile(
    r" {0,3}(#{1,3})(?:\s+|(?=[^\W\d_]))"  # Before a letter, the space may be missing.
    r"(\S.*?)(?:\s*\(\s*(\d{1,3})\s*min\w*\.?\s*\))?\s*$",
    re.IGNORECASE,
)
PICTURE = re.compile(r"""!\[([^]]*)\]\(\s*<?([^)>]+?)>?(?:\s+"[^"]*")?\s*\)""")
DIRECTIVE = re.compile(
    rf"\s*({'|'.join(DIRECTIVES)})\s*:\s*"
    r"(\w+\(.*\)|\S+|.+\.txt)(?<![.!?])\s*$",
    re.IGNORECASE,
)
_BOX = re.compile(r"\s*(?:[-*+–•]\s*)?\[\s*([xX✓]?)\s*\](?!\()\s*(.*)")
_EQUALS = re.compile(r"\s*=(?!=)\s*(.*)")
_LABEL = re.compile(
    r"\s*\**(hint|tipp?|solution|lösung|loesung|(?:slip|fehler)\s+(.+?))\**\s*:(?:\*\*(?=\s))?(.*)", re.I
)
_BOLD = re.compile(r"(?s)\*\*.+\*\*|__.+__")
_LIKE_A_NUMBER = re.compile(r"[-−+]?[£€$]?\s?[.,]?\d")
_RUN_ON = re.compile(
    r"""(?![#|])
    (   (?: [^`$] | `[^`]*` | \$[^$]*\$ )*?                  # up to a place outside code and formulas,
        (?: (?: \S\? | \?\*\* | \?__ ) (?: [^=?]*\. )?       # where a question ends, or a sentence after it,
          | (?: [^.]\. | : | [^\W\d]{2}! ) (?: \*\* | __ ) ) # or an instruction in bold
    ) \s* ( =(?!=).* | (?:[-*]\s*)? \[[ xX]\](?!\().* )""",
    re.VERBOSE,
)
"""A prompt, and its answer on the same line. A statement such as "**E(X)** = 3.5" is none."""

_bad = Messages("classroom.lesson.bad")


class Line(NamedTuple):
    text: str
    place: Text
    """Where it stands, such as "dice.md, line 7"."""

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except KqError as error:
            raise BadFile(_bad("at", place=self.place, fault=error.reason)) from error


@dataclass
class Piece:
    """A heading, a question with all that belongs to it, a line such as "Bench: …", or the words between."""

    kind: Literal["heading", "question", "directive", "words"]
    lines: list[Line] = field(default_factory=list)
    typo: tuple[Line, Text] | None = None
    """A line with a mistyped label, and what is wrong. Its piece is a question, which cannot be read."""

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines).strip("\n")

    @property
    def solution_at(self) -> int | None:
        """The index of the line on which a solution begins."""
        labels = (_LABEL.match(line.text) for line in self.lines)
        return next(
            (n for n, it in enumerate(labels) if it and it[1].lower() in ("solution", "lösung", "loesung")),
            None,
        )

    @property
    def closed(self) -> str:
        """Its text, such that no words after it can be taken for its solution."""
        return self.text + (f"\n\n{END}" if self.kind == "question" and self.solution_at else "")


def pieces(lines: list[Line]) -> list[Piece]:
    """Cut a lesson up. This never fails, and drops nothing but blank lines and ``END``."""
    found, closer, waiting = [Piece("words")], "", lines[::-1]
    while waiting:
        line = waiting.pop()
        last, text = found[-1], line.text.strip()
        if closer:  # within code, a formula or a comment
            closer = "" if closer in text else closer
        elif HEADING.match(line.text) or DIRECTIVE.match(line.text):
            found += [Piece("heading" if text.startswith("#") else "directive", [line]), Piece("words")]
            continue
        elif text == END:
            found.append(Piece("words"))
            continue
        elif _is_answer(text):
            if last.kind == "words" or last.solution_at:
                found += _question_from(last)
        elif typo := _typo_in(text, last):
            if last.kind == "words":
                found.append(Piece("question"))
            found[-1].typo = found[-1].typo or (line, typo)
        elif not _LABEL.match(text) and (run_on := _RUN_ON.match(text)):
            parts = [""] * (last.kind == "question") + [run_on[1], run_on[2]]
            waiting += [line._replace(text=part) for part in reversed(parts)]
            continue
        else:
            closer = _closer_of(text)
            follows_blank = last.lines and not last.lines[-1].text.strip()
            is_over = text and follows_blank and not (_LABEL.match(text) or line.text.startswith((" ", "\t")))
            if last.kind == "question" and is_over and not last.solution_at:
                found.append(Piece("words"))
        found[-1].lines.append(line)
    return [piece for piece in found if piece.text.strip()]


def _is_answer(text: str) -> bool:
    return bool(_BOX.match(text) or _EQUALS.match(text))


def _typo_in(text: str, piece: Piece) -> Text | None:
    if _LABEL.match(text):
        return None
    if piece.kind == "words" and (typo := answer_in_words(text)):
        before = [line.text for line in piece.lines[_last_paragraph_at(piece) :]]
        if _BOLD.search("\n".join([*before, text.partition(str(typo.facts["given"]))[0]])):
            return typo
    is_under_answer = piece.kind == "question" and not piece.solution_at
    return mistyped_directive(text) or mistyped_label(text, is_under_answer)


def _closer_of(text: str) -> str:
    """What ends the code, formula or comment that this line leaves open."""
    if text.startswith(("```", "~~~")) and text.count(text[:3]) == 1:
        return text[:3]
    return "$$" if text.count("$$") % 2 else "-->" if text.count("<!--") > text.count("-->") else ""


def _last_paragraph_at(piece: Piece) -> int:
    start = len(piece.lines)
    while start and not piece.lines[start - 1].text.strip():
        start -= 1
    while start and piece.lines[start - 1].text.strip():
        start -= 1
    return start


def _question_from(piece: Piece) -> list[Piece]:
    """Take a piece's last paragraph as a prompt. In a solution, "= 12" may just go on with a calculation."""
    start = _last_paragraph_at(piece)
    question = Piece("question", piece.lines[start:])
    if piece.kind == "question" and not (start > (piece.solution_at or 0) and _BOLD.search(question.text)):
        return []
    del piece.lines[start:]
    return [question]


# Questions


def prompt_of(piece: Piece) -> tuple[str, int]:
    """A question's prompt, and the number of its lines."""
    length = next((n for n, line in enumerate(piece.lines) if _is_answer(line.text)), len(piece.lines))
    return "\n".join(line.text.strip() for line in piece.lines[:length]).strip(), length


def question_in(piece: Piece, lang: str) -> Question:
    """Read a piece of the kind "question". A mistake raises ``BadFile``, and names its line."""
    if piece.typo:
        line, typo = piece.typo
        with line.blamed():
            raise BadArgument(typo)
    (prompt, start), end = prompt_of(piece), piece.solution_at or len(piece.lines)
    with piece.lines[start].blamed():
        if not _BOLD.search(prompt):
            raise BadArgument(_bad("no_prompt"))
    solution = "\n".join(line.text for line in piece.lines[end:])
    question = Question(
        prompt,
        solution=_LABEL.sub(r"\3", solution, count=1).strip(),
        is_markdown=True,
    )
    for number, line in enumerate(_unwrapped(piece.lines[start:end])):
        with line.blamed():
            question = _with(question, line.text, lang, is_first=number == 0)
    with piece.lines[start].blamed():
        if question.kind == "choice" and not 2 <= len(question.choices) <= MOST_CHOICES:
            raise BadArgument(_bad("choices", most=MOST_CHOICES))
    return question


def _unwrapped(lines: list[Line]) -> list[Line]:
    """Join each answer, slip and hint with the lines that continue it. The first break is kept."""
    joined: list[Line] = []
    for line in lines:
        if _is_answer(line.text) or _LABEL.match(line.text):
            joined.append(line)
        elif line.text.strip():
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text}\n{line.text.strip()}")
    return joined


def _with(question: Question, text: str, lang: str, is_first: bool) -> Question:
    """The question with what one line adds: a choice, a right answer, a slip or a hint."""
    first, _, more = text.partition("\n")
    if box := _BOX.match(first):
        return _with_choice(question, box[2].strip(), bool(box[1]), more)
    if equals := _EQUALS.match(first):
        if more:
            raise BadArgument(_bad("after_answer", given=more.splitlines()[0]))
        return _with_answer(question, equals[1].strip(), lang, is_first)
    label = _LABEL.match(first)
    assert label
    words = f"{label[3]} {more}".strip()
    if not label[2]:
        return question._replace(hint=f"{question.hint} {words}".strip())
    slip: Value = question.read(label[2], lang) if question.kind == "number" else label[2].strip('"„“”')
    if question.kind == "choice" and slip not in question.choices:
        raise BadArgument(_bad("unknown_slip", given=slip))
    question = question._replace(reasons={**question.reasons, str(slip): words})
    if question.is_right(slip):
        raise BadArgument(_bad("slip_is_right", given=label[2]))
    return question


def _with_choice(question: Question, label: str, is_ticked: bool, reason: str) -> Question:
    if question.kind != "choice":
        raise BadArgument(_bad("mixed"))
    if not label or fold(label) in map(fold, question.choices):
        raise BadArgument(_bad("choice_twice" if label else "empty_choice", given=label))
    return question._replace(
        choices={**question.choices, label: label},
        right=[*question.right, *[label] * is_ticked],
        reasons={**question.reasons, **({label: reason} if reason else {})},
    )


def _with_answer(question: Question, typed: str, lang: str, is_first: bool) -> Question:
    """A bare ``=`` takes a text, and ``= ?`` a number. Quotation marks make a text of "3 turns"."""
    value, *tolerance = re.split(r"\s*(?:±|\+/?-)\s*", typed, maxsplit=1)
    is_estimate, has_sign = value.rstrip("%").strip() == "?", is_percentage(value)
    kind: Literal["number", "text"] = "number" if is_estimate or _LIKE_A_NUMBER.match(typed) else "text"
    if not is_first and (kind != question.kind or not question.right or is_estimate or not typed):
        raise BadArgument(_bad("mixed"))
    if is_first:
        question = question._replace(kind=kind, is_percent=kind == "number" and has_sign)
    if is_estimate or not typed:
        return question
    if kind == "text":
        return question._replace(right=[*question.right, question.read(typed.strip('"„“”'), lang)])
    try:
        number = question._replace(right=[]).read(value, lang)
        margin = float(read_number(tolerance[0], lang)) if tolerance else None
    except BadArgument:
        raise BadArgument(_bad("number", given=typed)) from None
    if tolerance and not has_sign == question.is_percent == (has_sign or is_percentage(typed)):
        raise BadArgument(_bad("percent_margin", given=typed))
    return question._replace(
        right=[*question.right, number], tolerance=question.tolerance if margin is None else abs(margin)
    )
