"""The quiz's questions on paper, and their answer key."""

from collections.abc import Iterator, Sequence
from itertools import islice
from string import ascii_uppercase

from ...core.text import Text
from ...drawing.exercises import FAINT, WIDTH
from ...drawing.paper import BODY, Page, height_of, pdf, width_of
from ...drawing.sketch import INK, WHITE, Box, disc, line, rounded
from ...screens.question import LETTERS, Question
from .syllabus import Exercise, Syllabus

VARIANTS = ascii_uppercase
QUESTIONS = 8
_TEXT = BODY._replace(left=BODY.left + 24)
_ROOM = _TEXT.right - _TEXT.left
_SIZE, _KEY_SIZE = 9.5, 8.5
_SCALE, _KEY_SCALE = _ROOM / WIDTH, 0.66 * _ROOM / WIDTH
_GAP, _KEY_GAP, _CHOICES = 25, 15, 17


def worksheet_files(syllabus: Syllabus, variants: int, lang: str) -> dict[str, bytes]:
    """The files by name, the answer key last."""

    def say(key: str, /, **facts: object) -> str:
        return Text(f"practice.sheet.{key}", seed=syllabus.seed, **facts).say(lang)

    in_print = {old: new for topic in syllabus.topics.values() for old, new in topic.in_print.items()}
    files, key = {}, list[Page]()
    for number, variant in enumerate(VARIANTS[:variants]):
        asked = list(islice(syllabus.exercises(number), QUESTIONS))
        pages = _worksheet(asked, say("heading", variant=variant), lang)
        files[say("file", variant=variant)] = pdf(pages, say("title", variant=variant), in_print)
        key += _key(asked, say("key_heading", variant=variant), lang)
    return {**files, say("key_file"): pdf(key, say("key_title"), in_print)}


def _worksheet(asked: Sequence[Exercise], heading: str, lang: str) -> Iterator[Page]:
    name = Text("practice.sheet.name").say(lang)
    page, top = Page(heading, name), BODY.top
    for number, (game, _, question) in enumerate(asked, 1):
        prompt, picture = _prompt(game, question, lang), question.position.picture(lang, solved=False)
        if top - height_of(prompt, _ROOM, _SIZE) - _SCALE * picture.height - 4 - _CHOICES < BODY.bottom:
            yield page
            page, top = Page(heading, name), BODY.top
        _begin(page, number, top)
        top = page.paragraph(prompt, _TEXT._replace(top=top), _SIZE)
        top = page.place(picture, _TEXT.left, top - 4, _SCALE).bottom - _CHOICES
        for n, choice in enumerate(question.choices):
            left = _TEXT.left + n * _ROOM / len(LETTERS)
            page.ink.add(rounded(Box(left, top, left + 10, top + 10), 1.5), WHITE, INK, 0.8)
            page.write(LETTERS[n], left + 14, top + 1.6, _SIZE, bold=True)
            label = choice.label.say(lang)
            size = min(_SIZE, (_ROOM / len(LETTERS) - 31) / width_of(label, 1))
            page.write(label, left + 26, top + 1.6, size)
        top -= _GAP
    yield page


def _key(asked: Sequence[Exercise], heading: str, lang: str) -> Iterator[Page]:
    """The letters at a glance, and then each solved picture with the reason for every choice."""
    glance = "     ".join(f"{n}{LETTERS[each.question.right]}" for n, each in enumerate(asked, 1))
    page, top = Page(heading, glance), BODY.top
    for number, (game, _, question) in enumerate(asked, 1):
        picture = question.position.picture(lang, solved=True)
        lines = [
            (_prompt(game, question, lang), False),
            (f"✓ {_reason(question, question.right, lang)}", True),
        ]
        wrong = [n for n in range(len(question.choices)) if n != question.right]
        lines += [(f"✗ {_reason(question, n, lang)}", False) for n in wrong]
        words = sum(height_of(text, _ROOM, _KEY_SIZE, bold) + 1 for text, bold in lines)
        if top - words - _KEY_SCALE * picture.height - 3 < BODY.bottom:
            yield page
            page, top = Page(heading, glance), BODY.top
        _begin(page, number, top)
        for text, bold in lines:
            top = page.paragraph(text, _TEXT._replace(top=top), _KEY_SIZE, bold) - 1
        top = page.place(picture, _TEXT.left, top - 3, _KEY_SCALE).bottom - _KEY_GAP
    yield page


def _prompt(game: Text, question: Question, lang: str) -> str:
    return f"{game.say(lang)}: {question.prompt.say(lang)}"


def _reason(question: Question, index: int, lang: str) -> str:
    _, label, why = question.choices[index]
    return f"{LETTERS[index]} · {label.say(lang)}: {why.say(lang)}"


def _begin(page: Page, number: int, top: float) -> None:
    page.ink.add(line([(BODY.left, top + 6), (BODY.right, top + 6)]), None, FAINT, 0.4)
    middle = BODY.left + 8, top - 7
    page.ink.add(disc(middle, 8), INK)
    page.ink.text(str(number), middle, 11, WHITE, bold=True)
