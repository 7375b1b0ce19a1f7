"""Hand-in files become a report. Its notes name whatever is not counted, or is counted with a doubt."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from itertools import count, islice
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from ...core.checks import fold
from ...core.errors import BadArgument, BadFile, KqError
from ...core.text import Messages, Text
from ...files.disk import damage_reported, read_bytes
from ...screens.question import Value
from ..lessons.library import lessons
from ..practice.syllabus import Syllabus
from ..report import Report
from .hand_ins import MOST_MEGABYTES, HandIn, Task, read_hand_in
from .tasks import QUIZ, lesson_task, quiz_task

MOST_FILES = 1000
_text = Messages("homework.note")


class Collection:
    """The files that have come in so far."""

    def __init__(self) -> None:
        self.hand_ins: list[HandIn] = []
        self.refusals: list[Text] = []

    def add_folder(self, folder: Path) -> None:
        """Add all files in and below a folder, except hidden ones. A single file will do too."""
        if not folder.exists():
            raise BadFile(Text("core.file.missing", path=folder))
        paths = list(islice(folder.rglob("*"), 2 * MOST_FILES + 1)) if folder.is_dir() else [folder]
        if len(paths) > 2 * MOST_FILES:  # each file may have a folder of its own
            raise BadFile(Text("homework.too_many", most=MOST_FILES))
        for path in sorted(filter(Path.is_file, paths)):
            name = path.name if path == folder else path.relative_to(folder).as_posix()
            if _is_hidden(name):
                continue
            try:
                data = read_bytes(path)
            except BadFile as error:
                self.refusals.append(error.reason)
            else:
                self.add(name, data)

    def add(self, name: str, data: bytes) -> None:
        """Add a hand-in file, or a zip file of them, such as IServ makes."""
        try:
            for each in _unzipped(name, data) if name.lower().endswith(".zip") else [(name, data)]:
                self._add_one(*each)
        except BadFile as error:
            self.refusals.append(error.reason)

    def _add_one(self, name: str, data: bytes) -> None:
        if len(self.hand_ins) + len(self.refusals) >= MOST_FILES:
            raise BadArgument(Text("homework.too_many", most=MOST_FILES))
        try:
            self.hand_ins.append(read_hand_in(name, data))
        except BadFile as error:
            self.refusals.append(error.reason)

    def report(self, lang: str, folder: Path) -> Report:
        """Mark the task that most files answer. ``folder`` holds the teacher's own lessons."""
        notes = list(self.refusals)
        if not self.hand_ins:
            return Report("", [], {}, [*notes, _text("none")], lang)
        task = _task_to_mark(self.hand_ins, folder, notes)
        counted = _without_duplicates([each for each in self.hand_ins if each.task.id == task.id], notes)
        notes += _doubts(counted, task)
        return Report(task.title, task.questions, _by_name(counted, task, notes), notes, lang)


def _is_hidden(name: str) -> bool:
    return any(part.startswith(".") for part in PurePosixPath(name).parts)


def _unzipped(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    """Of a member that is too large, only enough is read to show that."""
    with damage_reported("homework.file.bad_zip", file=name), ZipFile(BytesIO(data)) as archive:
        for member in archive.infolist():
            if not member.is_dir() and not _is_hidden(member.filename):
                with archive.open(member) as file:
                    yield f"{name}/{member.filename}", file.read(MOST_MEGABYTES * 2**20 + 1)


def _task_to_mark(hand_ins: Sequence[HandIn], folder: Path, notes: list[Text]) -> Task:
    """The right answers are the teacher's while the lesson asks these questions, and else the commonest."""
    tasks = [each.task for each in {(each.work, each.task.id): each for each in hand_ins}.values()]
    asked, marked = Counter(task.id for task in tasks), Counter((task.id, task.marking) for task in tasks)
    commonest = max(tasks, key=lambda task: (asked[task.id], marked[task.id, task.marking]))
    own = _teachers_version(commonest, folder)
    task = own if own and asked[own.id] == asked[commonest.id] else commonest
    if task is not own:
        notes.append(_text("unchecked"))
    for each in hand_ins:
        if each.task.id != task.id:
            kind = "other_version" if each.task.key == task.key else "other_task"
            notes.append(_text(kind, file=each.file, name=each.pupil, title=each.task.title))
    return task


def _teachers_version(task: Task, folder: Path) -> Task | None:
    """The key is compared with those that are known, and never opened as a path."""
    named = [lesson_task(each) for each in lessons(task.lang, folder) if each.name == task.key]
    with suppress(KqError):
        syllabus = Syllabus.of_code(task.key.removeprefix(f"{QUIZ}-"), None, folder)
        named.append(quiz_task(syllabus, task.lang))
    return max(named, key=lambda each: each.id == task.id, default=None)


def _without_duplicates(hand_ins: Sequence[HandIn], notes: list[Text]) -> list[HandIn]:
    """First answers never change, so a later file of the same work holds all that an earlier one does."""
    kept: list[HandIn] = []
    for each in sorted(hand_ins, key=lambda each: (-len(each.answers), _is_renamed(each), len(each.file))):
        same = (other for other in kept if (other.work, fold(other.pupil)) == (each.work, fold(each.pupil)))
        if fuller := next((other for other in same if each.answers.items() <= other.answers.items()), None):
            kind = "duplicate" if each.answers == fuller.answers else "earlier"
            notes.append(_text(kind, file=each.file, name=each.pupil, counted=fuller.file))
        else:
            kept.append(each)
    return sorted(kept, key=lambda each: (_natural_order(fold(each.pupil)), _natural_order(each.file)))


def _natural_order(name: str) -> list[str]:
    """Mia.json comes before Mia (2).json, and that before Mia (10).json."""
    parts = re.split(r"(\d+)", name.removesuffix(".json"))
    return [part.zfill(9) if part.isdigit() else part for part in parts]


def _is_renamed(hand_in: HandIn) -> bool:
    """Whether the file's name lacks the pupil's. What a browser or a mail program adds does not matter."""
    pupil, file = (
        "".join(f" {word}" for word in re.findall(r"[^\W_]+", fold(name))) + " "
        for name in (hand_in.pupil, PurePosixPath(hand_in.file).name)
    )
    return pupil not in file


def _doubts(counted: Sequence[HandIn], task: Task) -> Iterator[Text]:
    names = defaultdict(list)
    for each in counted:
        names[each.work].append(each.pupil)
        if _is_renamed(each):
            yield _text("renamed", file=each.file, name=each.pupil)
        pairs = enumerate(zip(each.task.marking, task.marking, strict=True), 1)
        if numbers := [number for number, (its, ours) in pairs if its != ours]:
            yield _text("other_key", file=each.file, n=len(numbers), numbers=numbers)
    yield from (_text("same_work", names=each) for each in names.values() if len(set(each)) > 1)


def _by_name(counted: Sequence[HandIn], task: Task, notes: list[Text]) -> dict[str, dict[int, Value]]:
    """Different work under one name may be that of two pupils, so each file gets a row with a number."""
    answers, uses = dict[str, dict[int, Value]](), Counter(fold(each.pupil) for each in counted)
    for each in counted:
        row = each.pupil
        if uses[fold(row)] > 1:
            numbered = (f"{each.pupil} ({number})" for number in count(1))
            row = next(name for name in numbered if fold(name) not in {*uses, *map(fold, answers)})
            notes.append(_text("same_name", file=each.file, name=each.pupil, row=row))
        answers[row] = each.read_by(task)
    return answers
