"""The teacher's screen for homework: a lesson goes out as a file, and the hand-ins come back as a report."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..core.text import Text
from ..files.disk import MAX_MEGABYTES
from ..files.spaces import home
from ..files.writing import remove_folder
from ..screens.controls import Dropdown, Upload
from ..screens.frame import NOTICE, Frame, Panel, group
from ..screens.html import Html, button, download, tag, together
from ..screens.screen import Screen
from .homework.collecting import Collection
from .homework.hand_ins import file_stem
from .homework.keeping import FOLDER, described, keep, task_folders
from .lessons.document import Lesson
from .lessons.library import find_lesson, lessons
from .pages import Recorder, lesson_files
from .report import XLSX, Report


class HomeworkScreen(Screen):
    """It opens on the lesson of this name. ``recorder`` records the benches for a page."""

    message_prefix = "homework.screen"
    takes_any_key = False
    is_confidential = True

    def __init__(
        self, lang: str, lesson: str | os.PathLike[str] | None = None, *, recorder: Recorder
    ) -> None:
        super().__init__(lang)
        self._folder, self._recorder = home(), recorder
        chosen = [find_lesson(lesson, self.lang, self._folder)] if lesson else []
        offered = [each for each in lessons(self.lang, self._folder) if each.is_lesson or each.questions]
        titles = {each.key: self._title(each) for each in (*offered, *chosen)}
        choices = [(title, key) for key, title in titles.items()]
        self._lesson = Dropdown("lesson", self.text("lesson"), chosen[0].key if chosen else None, choices)
        self._downloads: dict[object, dict[str, bytes]] = {}
        """The files that were last made, by the key of their lesson."""
        self._upload = Upload("hand_ins", MAX_MEGABYTES, multiple=True)
        self._report, self._doomed = Html(), ""
        """The latter names the task's folder whose deletion is to be confirmed."""
        self._list_tasks()

    def _list_tasks(self) -> None:
        folders = sorted(task_folders(self._folder / FOLDER), key=lambda path: -path.stat().st_mtime_ns)
        self._kept = {path.name: described(path) for path in folders}

    def _title(self, lesson: Lesson) -> str:
        return f"{lesson.title} ({lesson.path.name})" if lesson.is_own else lesson.title

    def clicked(self, key: str) -> None:
        (verb, _, name), self._doomed = key.partition(":"), ""
        if verb in ("page", "scorm"):
            self._make(is_scorm=verb == "scorm")
        elif verb == "ask":
            self._doomed = name
        elif verb == "report" and name in self._kept:
            self._mark(name)
        elif verb == "delete" and name in self._kept:
            remove_folder(self._folder / FOLDER / name)
            self._report = Html()
        self._list_tasks()

    def _make(self, is_scorm: bool) -> None:
        chosen = self._lesson.value

        def files() -> dict[str, bytes]:
            """The lesson is read again, since it may have been edited in another tab."""
            lesson = find_lesson(chosen, self.lang, self._folder)
            return dict(lesson_files([lesson], self._recorder, is_scorm))

        def offer(made: dict[str, bytes]) -> None:
            self._downloads = {chosen: made}
            self.tell(self.text("written"))

        self.later(files, offer, self.text("writing"))

    def uploaded(self, key: str, sent: Any) -> None:
        if isinstance(files := self._upload.take(sent), Text):
            self.tell(files)
            return
        dropped = Collection()
        for name, data in files.items():
            dropped.add(name, data)
        tasks = Counter(keep(self._folder / FOLDER, each).name for each in dropped.hand_ins)
        self._list_tasks()
        notes = dropped.refusals + [self.text("several", n=len(tasks))] * (len(tasks) > 1)
        self._report = together(*(tag("p.kq-error", note.say(self.lang)) for note in notes))
        if tasks:
            self._mark(tasks.most_common(1)[0][0], notes)

    def _mark(self, name: str, notes: Sequence[Text] = ()) -> None:
        """Show the report on a task's folder. The notes are about the files that were just dropped."""

        def report() -> Report:
            kept = Collection()
            kept.add_folder(self._folder / FOLDER / name)
            kept.refusals += notes
            return kept.report(self.lang, self._folder)

        self.later(report, self._show, self.text("marking"))

    def _show(self, report: Report) -> None:
        name = self.say("report_file", title=file_stem(report.title))
        sheet = bool(report.answers) and download(name, report.spreadsheet(), self.say("sheet"), kind=XLSX)
        self._report = together(tag("div.kq-buttons", sheet), report.html())

    def _tasks(self) -> Iterator[Html]:
        for name, words in self._kept.items():
            tools = (button(f"{verb}:{name}", self.say(verb)) for verb in ("report", "ask"))
            yield tag("div.kq-line", tag("span.kq-wide", words.say(self.lang)), *tools)
            if name == self._doomed:
                choices = (button(f"{verb}:{name}", self.say(verb)) for verb in ("spare", "delete"))
                yield tag("div.kq-error", tag("p", self.say("sure")), tag("div.kq-buttons", *choices))

    def draw(self) -> Frame:
        def introduction(part: str) -> Panel:
            return Panel(part, together(tag("h3", self.say(part)), tag("p", self.say(f"how_{part}"))))

        buttons = button("page", self.say("page"), css=".kq-main"), button("scorm", self.say("scorm"))
        made = self._downloads.get(self._lesson.value, {})
        links = (download(name, data, self.say("save", name=name)) for name, data in made.items())
        layout = group(
            "kq-homework-screen",
            introduction("set"),
            self._lesson,
            Panel("making", together(tag("div.kq-buttons", *buttons), *links)),
            NOTICE,
            introduction("collect"),
            Panel("drop", self._upload.button(self.say("drop"))),
            Panel("kept", together(*self._tasks())),
            Panel("marked", self._report),
        )
        return Frame(layout, css=Path(__file__).with_suffix(".css").read_text(encoding="utf-8"))

    def summary(self) -> Text:
        return Text("menu.homework.title")
