"""The quiz's questions on paper, their answer key, and the sheets for the lessons' experiments."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from reportlab.platypus import Flowable, HRFlowable, KeepTogether, Spacer

from ...core.progress import checkpoint
from ...core.text import Messages, Text
from ...drawing.diagrams import Table, filled_in, tree_picture
from ...drawing.document import BODY, Drawn, InPrint, document, grid, prose, side_by_side, squared
from ...drawing.sketch import FAINT, WIDTH
from ...games import GAMES
from ...screens.topic import LETTERS, TASKS_ON_A_SHEET, Problem, Subtask, Task
from .syllabus import Exercise, Syllabus

VARIANTS = ascii_uppercase
_WIDTH, _INDENT, _LETTER = BODY.right - BODY.left, 24, 17
_ROOM = _WIDTH - _INDENT


class Printed(NamedTuple):
    """A PDF and its title."""

    title: Text
    data: bytes


_text = Messages("practice.sheet")


def on_the_sheet(syllabus: Syllabus, variant: int) -> list[Exercise]:
    """The first questions: enough to fill a sheet, and at least one on every topic."""
    asked, taken, exercises = list[Exercise](), 0, syllabus.exercises(variant)
    while taken < 2 * TASKS_ON_A_SHEET or len(asked) < len(syllabus.topics):
        checkpoint()
        asked.append(next(exercises))
        taken += 2 if asked[-1].question.task else 1
    return asked


def instruction(asked: Sequence[Exercise]) -> Text:
    """How to answer: in writing, by ticking, or both."""
    written = [each.question.task for each in asked]
    return _text("how_written" if all(written) else "how" if any(written) else "how_ticked")


def worksheet_files(syllabus: Syllabus, variants: int, lang: str) -> dict[str, Printed]:
    """The files by name, the answer key last."""
    topics, code = syllabus.topics.values(), syllabus.code
    in_print = {old: new for topic in topics for old, new in topic.in_print.items()}
    sheet, key = _Typesetter(lang, False, in_print), _Typesetter(lang, True, in_print)
    aid = next((topic.aid for topic in topics if topic.aid), ())
    about = [_text("code", code=code)]
    if syllabus.has_levels:
        about.append(Text(f"practice.level.{syllabus.level}"))
    files, chapters = {}, []
    for number, variant in enumerate(VARIANTS[:variants]):
        asked, heading = on_the_sheet(syllabus, number), _text("heading", variant=variant)
        how = _text("quiz") if number == 0 else _text("other_numbers")
        content = [sheet.opening([*about, instruction(asked), how], aid), *sheet.exercises(asked)]
        title = _text("title", variant=variant, code=code).say(lang)
        data = document([(heading.say(lang), _text("name").say(lang), content)], title)
        files[_text("file", variant=variant, code=code).say(lang)] = Printed(heading, data)
        letters = [
            f"{n}{LETTERS[each.question.right]}" for n, each in enumerate(asked, 1) if not each.question.task
        ]
        chapters.append(
            (_text("key_heading", variant=variant).say(lang), "    ".join(letters), [*key.exercises(asked)])
        )
    data = document(chapters, _text("key_title", code=code).say(lang))
    return {**files, _text("key_file", code=code).say(lang): Printed(_text("key"), data)}


def handout_files(lang: str) -> dict[str, Printed]:
    """The files by name, and last the answers to all of them."""
    sheet, key = _Typesetter(lang, False, {}), _Typesetter(lang, True, {})
    files, chapters = {}, []
    for plugin in GAMES.values():
        for name, (tasks, aid) in plugin.handouts().items():
            title = Text(f"practice.handout.{name}.name")
            content = [sheet.opening([plugin.game.title], aid), *sheet.tasks(tasks)]
            data = document([(title.say(lang), _text("short_name").say(lang), content)], title.say(lang))
            files[Text(f"practice.handout.{name}.file").say(lang) + ".pdf"] = Printed(title, data)
            chapters.append((title.say(lang), _text("key").say(lang), [*key.tasks(tasks)]))
    title = _text("handouts_key")
    return {
        **files,
        _text("handouts_key_file").say(lang): Printed(title, document(chapters, title.say(lang))),
    }


class _Typesetter(NamedTuple):
    """Sets questions in type, for the pupils or, ``solved``, for the key."""

    lang: str
    solved: bool
    in_print: InPrint

    @property
    def _size(self) -> float:
        return 8.5 if self.solved else 9.5

    def opening(self, lines: Sequence[Text], aid: Table) -> Flowable:
        first, *rest = (line.say(self.lang) for line in lines)
        if not aid:
            return prose(" · ".join(line.removesuffix(".") for line in [first, *rest]), 8)
        words = [prose(first, 9.5, bold=True), *(prose(line, 8.5) for line in rest)]
        table = grid(filled_in(aid, self.lang, True), 200, 0, 8.5)
        return side_by_side([words, [], [table]], [_WIDTH - 215, 15, 200])

    def exercises(self, asked: Sequence[Exercise]) -> Iterator[Flowable]:
        for number, (game, topic, question) in enumerate(asked, 1):
            if task := question.task:
                name = prose(Text(f"practice.{topic}.name").say(self.lang), self._size, bold=True)
                picture = [self._picture(question, 0.58)] if task.is_pictured else []
                yield from self._task(number, task, [name], picture)
            else:
                prompt = prose(f"{game.say(self.lang)}: {question.prompt.say(self.lang)}", self._size)
                rest = self._reasons(question) if self.solved else self._boxes(question)
                yield KeepTogether(self._numbered(number, [prompt, Spacer(0, 3), *rest]))

    def tasks(self, tasks: Sequence[Task]) -> Iterator[Flowable]:
        for number, task in enumerate(tasks, 1):
            yield from self._task(number, task, [], [])

    def _numbered(self, number: int, content: list[Flowable]) -> list[Flowable]:
        rule = HRFlowable("100%", 0.4, color=FAINT, spaceBefore=7, spaceAfter=5)
        return [rule, side_by_side([[prose(f"{number}", 12, bold=True)], content], [_INDENT, _ROOM])]

    def _picture(self, question: Problem, share: float) -> Flowable:
        return Drawn(question.position.picture(self.lang, self.solved), share * _ROOM / WIDTH, self.in_print)

    def _boxes(self, question: Problem) -> list[Flowable]:
        labels = zip(LETTERS, (choice.label.say(self.lang) for choice in question.choices), strict=False)
        boxes = [[prose(f"☐ {letter}: {label}", self._size)] for letter, label in labels]
        return [
            self._picture(question, 1),
            Spacer(0, 4),
            side_by_side(boxes, [_ROOM / len(LETTERS)] * len(boxes)),
        ]

    def _reasons(self, question: Problem) -> list[Flowable]:
        """The reason for each choice, the right one first, and the solved picture."""
        reasons: list[Flowable] = []
        for n in sorted(range(len(question.choices)), key=lambda n: n != question.right):
            (_, label, why), is_right = question.choices[n], n == question.right
            words = f"{'✓' if is_right else '✗'} {LETTERS[n]}) {label.say(self.lang)}: {why.say(self.lang)}"
            reasons.append(prose(words, self._size, bold=is_right))
        return [*reasons, Spacer(0, 3), self._picture(question, 0.66)]

    def _task(
        self, number: int, task: Task, above: list[Flowable], below: list[Flowable]
    ) -> Iterator[Flowable]:
        """Set a task. It stays on one page, so that nobody has to turn over for what is given."""
        given = self._numbered(number, [*above, prose(task.given.say(self.lang), self._size), *below])
        steps = (self._step(letter, step) for letter, step in zip(ascii_lowercase, task.steps, strict=False))
        yield KeepTogether([*given, *(part for step in steps for part in (Spacer(0, 5), step))])

    def _step(self, letter: str, step: Subtask) -> Flowable:
        width = _ROOM - _LETTER
        parts: list[Flowable] = [prose(step.ask.say(self.lang), self._size, bold=self.solved), Spacer(0, 3)]
        if step.table:
            cells = filled_in(step.table, self.lang, self.solved)
            parts += [grid(cells, width, 0 if self.solved else 23, self._size - 0.5), Spacer(0, 3)]
        if self.solved and step.tree:
            parts.append(Drawn(tree_picture(step.tree, self.lang), width / WIDTH, {}))
        if self.solved and step.working:
            parts += [Spacer(0, 2), prose(step.working.say(self.lang), self._size, sums=True)]
        if not self.solved and step.room:
            parts.append(squared(width, step.room))
        return side_by_side(
            [[], [prose(f"{letter})", self._size, bold=True)], parts], [_INDENT, _LETTER, width]
        )
