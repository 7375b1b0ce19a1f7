"""The lessons as web pages, and ``kq export``, which writes them with the quiz, worksheets and paper game."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from ..core.errors import BadArgument
from ..core.text import Messages, Text
from ..files import cache
from ..files.disk import read_bytes, shipped
from ..files.writing import make_folder, remove, renew, write_new
from ..games import GAMES
from ..screens import client
from ..screens.html import Html, button, tag, together
from ..screens.screen import Screen
from .homework.hand_ins import Task, file_stem
from .homework.markup import as_homework, exercise, marking_data
from .homework.scorm import package
from .homework.tasks import lesson_task, quiz_task
from .lessons import prose
from .lessons.calls import Call
from .lessons.document import Lesson
from .lessons.library import FOLDER
from .lessons.prose import Live, Prose
from .practice import quiz
from .practice.screens import MarkedQuiz
from .practice.syllabus import Syllabus
from .practice.worksheet import Printed, handout_files, worksheet_files

INDEX = "index.html"
_say = Messages("classroom").say


_KEY = re.compile(
    r"(answers|loesungen)-([A-Z]+[1-3]-N?\d+(-\w{5})?-\w\w|-?\d+|experiments|kopiervorlagen)\.pdf"
)
"""The names of answer keys in any language: with a code, with a bare seed, or for the experiments."""


Recorder = Callable[[Callable[[], Screen]], Html | None]
"""The page host's recording of the screen that a function makes, if it can be recorded."""


def css() -> str:
    return prose.css() + Path(__file__).with_name("pages.css").read_text(encoding="utf-8")


def lesson_body(
    lesson: Lesson, home: str | None, links: Mapping[str, str], live: Live, tools: Html | None = None
) -> Html:
    """Each step is a section, which ``slides.js`` can show alone. ``tools`` go into the bar above."""
    lang = lesson.lang
    writer = Prose(lang, links, live, partial(exercise, lang))
    sections, core_is_over = [], False
    for number, step in enumerate(lesson.steps):
        further = lesson.is_lesson and not step.minutes and core_is_over
        core_is_over = core_is_over or bool(step.minutes)
        mark = further and tag("p.kq-further", _say("lesson.further", lang))
        sections.append(tag("section", mark, writer.heading(step, 2 if number else 1), *writer.parts(step)))
    signs = {"previous": "←", "next": "→", "leave": "×"}
    pacing = (
        button("", sign, data_slide=name, aria_label=_say(f"lesson.{name}", lang))
        for name, sign in signs.items()
    )
    return together(
        tag(
            "nav.kq-lesson-bar",
            tag("a", _say("lesson.back", lang), href=home) if home else tag("span"),
            tools,
            button("", _say("lesson.slides", lang), data_slide="begin"),
        ),
        tag("article.kq-prose", *sections),
        tag("nav.kq-pacing", tag("output"), *pacing),
        tag("style", Html(css())),
        marking_data(lesson.questions, lang),
    )


def lesson_files(
    lessons: Sequence[Lesson], recorder: Recorder, is_scorm: bool = False, home: str | None = None
) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each lesson's page or package. Pages link to each other and ``home``."""
    stems = _stems(lessons)
    links = {} if is_scorm else {each.name: f"{stems[each]}.html" for each in reversed(stems)}

    for lesson, stem in stems.items():
        body = lesson_body(lesson, home, links, partial(_recording, recorder, lesson.lang))
        yield _file(stem, lesson_task(lesson), body, is_scorm, "slides")


def _recording(recorder: Recorder, lang: str, call: Call) -> Html | None:
    """A bench takes seconds to record, so it is cached, unless a text among its arguments may name a file."""
    entry = cache.entry(cache.folder("recordings"), str(call), lang, _installed_files())
    if stored := cache.read(entry):
        return Html(stored.decode())
    make = partial(_marked_quiz, call, lang) if call.name == "quiz" else call.bench(lang)
    recording = recorder(make) if make else None
    if recording and not any(quote in str(call) for quote in "'\""):
        cache.write(entry, recording.encode())
    return recording


def _marked_quiz(call: Call, lang: str) -> MarkedQuiz:
    """A lesson's quiz has no end, so a page gets the questions of one sheet. They are not handed in."""
    keywords = call.keywords if call.arguments[1:] else {"seed": 0} | call.keywords  # as for worksheets
    try:
        syllabus = quiz(*call.arguments, **keywords).syllabus
    except TypeError as error:
        raise BadArgument(Text("classroom.lesson.bad.arguments", cause=error)) from error
    return MarkedQuiz(syllabus, len(quiz_task(syllabus, lang).questions), lang)


def _installed_files() -> list[tuple[Path, int]]:
    """When each file was written that a recording can depend on."""
    paths = {*Path(__file__).parent.parent.rglob("*"), *shipped("board_data").rglob("*")}
    sources = (path for path in paths if path.suffix in (".py", ".toml", ".css", ".csv"))
    return sorted((path, path.stat().st_mtime_ns) for path in sources)


def quiz_file(
    syllabus: Syllabus, lang: str, recorder: Recorder, is_scorm: bool = False, home: str | None = None
) -> tuple[str, bytes]:
    """The name and content of the page or package with the questions of sheet A."""
    task = quiz_task(syllabus, lang)
    recording = recorder(partial(MarkedQuiz, syllabus, len(task.questions), lang))
    back = home and tag("a", _say("lesson.back", lang), href=home)
    body = together(
        tag("header.kq-root.kq-bar", back, tag("b", task.title)),
        tag("div", recording, data_quiz=True),
        tag("style", Html(css())),
        marking_data(dict(enumerate(task.questions, 1)), lang),
    )
    return _file(task.key, task, body, is_scorm)


def _file(stem: str, task: Task, body: Html, is_scorm: bool, *scripts: str) -> tuple[str, bytes]:
    """``exercises.js`` comes first, since it tells the recording where a quiz was left."""
    body = as_homework(body, task, stem, is_scorm)
    page = client.single_file(task.title, task.lang, body, "exercises", "recording", *scripts)
    return (f"{stem}-scorm.zip", package(task, page)) if is_scorm else (f"{stem}.html", page.encode())


def _stems(lessons: Sequence[Lesson]) -> dict[Lesson, str]:
    """A file name for each lesson. A teacher's gets a number if another, or the index, has its name.

    In the editor's folder a file keeps the name of the lesson's first title, so the present title is taken.
    """
    stems: dict[Lesson, str] = {}
    for lesson in sorted(lessons, key=lambda each: each.is_own):
        taken = {stem.casefold() for stem in (Path(INDEX).stem, *stems.values())}
        name = lesson.title if lesson.is_own and lesson.path.parent.name == FOLDER else lesson.name
        names = (file_stem(name) + f"-{number}" * (number > 1) for number in count(1))
        stems[lesson] = next(name for name in names if name.casefold() not in taken)
    return stems


def exported_pages(
    lessons: Sequence[Lesson], lang: str, others: Mapping[str, Text], recorder: Recorder
) -> Iterator[tuple[str, bytes]]:
    """Yield each page's file name and content. ``others`` are more files for the index, with their titles."""
    yield from lesson_files(lessons, recorder, home=INDEX)
    yield INDEX, _index(lessons, others, lang).encode()


def _index(lessons: Sequence[Lesson], others: Mapping[str, Text], lang: str) -> str:
    title, stems = _say("title", lang), _stems(lessons)
    links = (tag("li", tag("a", label.say(lang), href=name)) for name, label in others.items())
    parts = [tag("h1", title), tag("p", _say("export.about", lang))]
    for heading, is_lesson in ("lessons", True), ("rules", False):
        entries = (_entry(each, stems[each]) for each in lessons if each.is_lesson == is_lesson)
        parts += [tag("h2", _say(f"export.{heading}", lang)), tag("div.kq-pages", *entries)]
    parts += [tag("h2", _say("export.paper", lang)), tag("ul", *links)]
    body = tag("article.kq-prose", tag("div.kq-words", *parts))
    return client.single_file(title, lang, together(body, tag("style", Html(css()))))


def _entry(lesson: Lesson, stem: str) -> Html:
    thumbnail = tag("i", style=lesson.thumbnail and f"background-image: url({lesson.thumbnail})")
    words = tag("span", tag("b", lesson.title), lesson.question)
    return tag("a", thumbnail, words, href=f"{stem}.html")


def export_only(folder: Path, files: Iterable[tuple[str, bytes]]) -> Iterator[Text]:
    """Write just these files, and keep any that the user has changed. Yields what there is to tell."""
    make_folder(folder)
    with TemporaryDirectory() as draft:
        written = write_new(Path(draft), dict(files))
        kept = renew(folder, written)
    for name in (path.name for path in written):
        yield Text("core.cli.kept", name=name) if name in kept else Text("ui.saved", path=folder / name)


def export(
    folder: Path, lessons: Sequence[Lesson], lang: str, syllabus: Syllabus, recorder: Recorder
) -> Iterator[Text]:
    """Write the folder to hand out, and the answer keys into one beside it. Yields what there is to tell."""
    folder = folder.resolve()
    if not folder.name:
        raise BadArgument(Text("classroom.export.no_room_beside", folder=folder))
    keys = folder.with_name(Text("classroom.export.keys_folder", name=folder.name).say(lang))
    make_folder(folder)
    make_folder(keys)
    with TemporaryDirectory() as name:
        draft = Path(name)
        papers = _papers(draft, syllabus, lang)
        public = {name: title for name, title in papers.items() if not _KEY.fullmatch(name)}
        quiz, content = quiz_file(syllabus, lang, recorder, home=INDEX)
        (draft / quiz).write_bytes(content)
        others = {quiz: Text("classroom.export.quiz", code=syllabus.code)} | public
        for page, content in exported_pages(lessons, lang, others, recorder):
            (draft / page).write_bytes(content)
        secret = _keys_in(draft)
        kept = renew(keys, secret) + renew(folder, sorted({*draft.iterdir()}.difference(secret)))
    syllabus.keep_board(keys)
    yield from (Text("core.cli.kept", name=name) for name in kept)
    for key in _keys_in(folder):  # from an export by an earlier release
        write_new(keys, {key.name: read_bytes(key)}, reuse_equal=True)
        remove(key)
        yield Text("classroom.export.key_moved", name=key.name)
    yield Text("classroom.export.keys", folder=keys)


def _keys_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if _KEY.fullmatch(path.name))


def _papers(draft: Path, syllabus: Syllabus, lang: str) -> dict[str, Text]:
    """Writes the PDFs, and returns their titles by name. Another set or board gives other names."""
    files = worksheet_files(syllabus, 2, lang) | handout_files(lang)
    for plugin in GAMES.values():
        for stem, game in plugin.paper_games(syllabus.board, lang).items():
            files[f"{stem}-{syllabus.own_board}".rstrip("-") + ".pdf"] = Printed(*game)
    for name, file in files.items():
        (draft / name).write_bytes(file.data)
    return {name: file.title for name, file in files.items()}
