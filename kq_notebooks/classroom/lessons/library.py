"""Finding lessons: those that we ship, and the notebooks and Markdown files in a teacher's folder."""

import os
from functools import cache, lru_cache
from pathlib import Path

from ...core.checks import file_path, one_of
from ...core.errors import KqError
from ...core.text import LANGUAGES, Text
from ...files.disk import entries, shipped
from ...files.writing import is_as_copied
from .document import Lesson
from .source import Source

FOLDER = "lessons"
"""Where the editor puts new lessons. Those that lie directly in the teacher's folder are found too."""
_SUFFIXES = ".md", ".markdown", ".ipynb"


@cache
def shipped_lessons(lang: str) -> list[Lesson]:
    """Our notebooks that can be read without their code."""
    paths = (path for path in shipped("notebooks").glob("*.ipynb") if is_written_in(path, lang))
    found = (Lesson(Source.read(path), lang) for path in paths)
    return sorted((each for each in found if each.steps), key=lambda each: each.key)


def is_written_in(notebook: Path, lang: str) -> bool:
    """Whether one of our notebooks is in this language."""
    return notebook.stem.endswith("_de") == (lang == "de")


def own_lessons(lang: str, folder: Path) -> list[Lesson]:
    """A teacher's lessons, the latest first, also those with mistakes.

    The notebooks that ``kq lab`` has put there count only once their words have been changed.
    """
    paths = (path for path in (*entries(folder), *entries(folder / FOLDER)) if _is_lesson_file(path))
    stamps = sorted(((path.stat().st_mtime_ns, path) for path in paths), reverse=True)
    found = (_own(path, path.relative_to(folder).as_posix(), lang, stamp) for stamp, path in stamps)
    # A missing picture may have arrived since, or the code may have been run.
    return [each if each.is_whole else _read(each.path, each.key, lang) for each in found if each]


def lessons(lang: str, folder: Path | None = None) -> list[Lesson]:
    """The lessons and guides that can be used: the teacher's own, and then ours."""
    own = own_lessons(lang, folder) if folder else []
    return [each for each in own if each.is_whole] + shipped_lessons(lang)


def is_meant_for_a_class(lesson: Lesson) -> bool:
    """Whether it may be handed out unasked. Any other Markdown file could be the teacher's private notes."""
    has_plan = lesson.questions or any(step.minutes for step in lesson.steps)
    return bool(has_plan) or lesson.path.parent.name == FOLDER


def find_lesson(name: str | os.PathLike[str], lang: str, folder: Path, checked: bool = True) -> Lesson:
    """Find a lesson by its file, or by a name such as "12_braking", "braking" or "bremsen".

    Raises:
        KqError: There is none or, if it is to be ``checked``, it has a mistake. The message names the line.
    """
    given = file_path(name, "lesson")
    for path in folder / given, folder / FOLDER / given:
        if path.is_file():
            key = path.relative_to(folder) if path.is_relative_to(folder) else Path(path.name)
            found = _read(path, key.as_posix(), lang)
            break
    else:
        names = _names(lang)
        if str(name) not in names:  # reading the folder takes seconds if it holds Markdown
            names = {each.name: each for each in own_lessons(lang, folder)} | names
        found = names[one_of(str(name), names, Text("classroom.lesson.bad.lesson"))]
    return found.checked() if checked else found


def _names(lang: str) -> dict[str, Lesson]:
    """Our lessons in one language, by their names in any, with and without the number."""
    wanted = {each.key: each for each in shipped_lessons(lang)}
    return {
        name: wanted[each.key]
        for language in LANGUAGES
        for each in shipped_lessons(language)
        for name in (each.name, each.name.partition("_")[2].removesuffix("_de"))
    }


def _is_lesson_file(path: Path) -> bool:
    """Notepad makes dice.md.txt of dice.md, and Windows hides the ending."""
    return path.name.lower().removesuffix(".txt").endswith(_SUFFIXES) and path.is_file()


@lru_cache(maxsize=200)
def _own(path: Path, key: str, lang: str, stamp: int) -> Lesson | None:
    if is_as_copied(path):
        return None
    lesson, ours = _read(path, key, lang), shipped("notebooks") / path.name
    if ours.is_file() and [it.text for it in Source.read(ours).lines] == [
        it.text for it in lesson.source.lines
    ]:
        return None
    return lesson if lesson.steps or lesson.faults or path.suffix != ".ipynb" else None


def _read(path: Path, key: str, lang: str) -> Lesson:
    try:
        return Lesson(Source.read(path), lang, key)
    except KqError as error:
        lesson = Lesson(Source(path), lang, key)
        lesson.faults.append(error.reason)
        return lesson
