"""The first screen of ``kq app``, by task, and its two lists: the lessons and the guides."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ..core.errors import BadFile
from ..core.text import LANGUAGES, Text
from ..files.disk import read_text
from ..files.saves import SaveFolder
from ..files.spaces import home
from ..files.writing import write_bytes
from ..games import GAMES
from ..screens.frame import NOTICE, Frame, Panel, group
from ..screens.html import Html, tag, together
from ..screens.plugin import Opener
from ..screens.screen import Screen
from .lessons.calls import benches
from .lessons.document import Lesson
from .lessons.library import lessons, own_lessons, shipped_lessons

_LAST_LESSON = ".kq-last-lesson"
_CSS = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


class MenuEntry(NamedTuple):
    name: str
    """Its path in the app."""
    title: Text
    opener: Opener
    task: str = ""
    """Where the first screen has it: under "play", "teach" or "explore", or else not at all."""

    def header(self, lang: str) -> Html:
        back = tag("a", Text("classroom.menu.back").say(lang), href=f"?lang={lang}")
        return tag("header.kq-root.kq-bar", back, tag("h1", self.title.say(lang)))


def entries(table: Callable[..., Screen], quiz: Opener, practice: Opener) -> Iterator[MenuEntry]:
    """Yield the pages that guests have too. ``table`` takes the name of a game."""

    def entry(name: str, opener: Opener, task: str = "") -> MenuEntry:
        return MenuEntry(name, Text(f"menu.{name}.title"), opener, task)

    for name, plugin in GAMES.items():
        yield MenuEntry(name, plugin.game.title, partial(table, name), "play")
        yield from (entry(tool, opener, "explore") for tool, opener in plugin.tools().items())
    yield entry("lessons", partial(LessonList, True), "teach")
    yield entry("practice", practice, "teach")
    yield entry("guides", partial(LessonList, False), "explore")
    yield from (entry(name, opener) for name, opener in {"quiz": quiz, **benches()}.items())


def remember(lesson: Lesson) -> None:
    """Have the first screen offer this lesson next time."""
    if _last_key(home()) != lesson.key:
        with suppress(BadFile):
            write_bytes(home() / _LAST_LESSON, lesson.key.encode())


def _last_key(folder: Path) -> str | None:
    with suppress(BadFile):
        return read_text(folder / _LAST_LESSON)
    return None


class _Cards(Screen):
    """A page of cards. They are plain links, so that the browser's Back and Forward work."""

    message_prefix = "classroom.menu"

    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self._folder = home()

    def summary(self) -> Text:
        return Text("classroom.title")

    def _frame_of(self, *parts: object) -> Frame:
        return Frame(group("", NOTICE, Panel("menu", together(*parts))), css=_CSS)

    def _section(self, name: str, cards: Iterable[Html | None]) -> Html | None:
        shown = together(*cards)
        return tag(f"section.kq-for-{name}", tag("h2", self.say(name)), tag("div", shown)) if shown else None

    def _card(self, path: str, still: str | None, title: str, line: str) -> Html:
        picture = tag("i", style=still and f'background-image: url("{still}")')
        words = tag("span", tag("b", title), tag("small", line))
        return tag("a", picture, words, href=f"{quote(path)}?lang={self.lang}")

    def _lesson_card(self, lesson: Lesson, line: str = "") -> Html:
        """One with a mistake opens in the editor."""
        line = line or lesson.question if lesson.is_whole else self.say("faulty", name=lesson.key)
        path = f"lesson/{lesson.key}" if lesson.is_own else lesson.key
        return self._card(path, lesson.thumbnail or _drawn("lessons"), lesson.title, line)


class Menu(_Cards):
    """The app's first page: what was last used, and then what there is to play, teach and explore."""

    def __init__(self, offered: list[MenuEntry], lang: str) -> None:
        super().__init__(lang)
        self._offered = offered

    def draw(self) -> Frame:
        others = (
            tag("a", name, href=f"?lang={it}", lang=it) for it, name in LANGUAGES.items() if it != self.lang
        )
        bar = tag("header.kq-bar", tag("h1", Text("classroom.title").say(self.lang)), *others)
        tasks = (
            self._section(task, (self._entry(entry) for entry in self._offered if entry.task == task))
            for task in ("play", "teach", "explore")
        )
        return self._frame_of(bar, self._section("recent", [self._last_game(), self._last_lesson()]), *tasks)

    def _entry(self, entry: MenuEntry) -> Html:
        line, still = Text(f"menu.{entry.name}.line").say(self.lang), _drawn(entry.name)
        return self._card(entry.name, still, entry.title.say(self.lang), line)

    def _last_game(self) -> Html | None:
        """The link has the file's time in it, so that a tab does not come back to an earlier state."""
        save = next(iter(SaveFolder(self._folder).saves()), None)
        if not save or save.is_over or save.game not in GAMES:
            return None
        path, title = f"resume/{save.path.stat().st_mtime_ns}/{save.path.name}", GAMES[save.game].game.title
        return self._card(path, _drawn(save.game), title.say(self.lang), save.description.say(self.lang))

    def _last_lesson(self) -> Html | None:
        key = _last_key(self._folder)
        offered = lessons(self.lang, self._folder) if key else []
        return next((self._lesson_card(each) for each in offered if each.key == key), None)


class LessonList(_Cards):
    """The teacher's own lessons and ours, or else our guides."""

    def __init__(self, are_lessons: bool, lang: str) -> None:
        super().__init__(lang)
        self._are_lessons = are_lessons

    def draw(self) -> Frame:
        ours = (each for each in shipped_lessons(self.lang) if each.is_lesson == self._are_lessons)
        cards = self._section("editions" if self._are_lessons else "guides", map(self._lesson_card, ours))
        return self._frame_of(self._are_lessons and not self.is_for_guest and self._own(), cards)

    def _own(self) -> Html | None:
        title, line = (Text(f"menu.new-lesson.{key}").say(self.lang) for key in ("title", "line"))
        own = (self._lesson_card(each, each.key) for each in own_lessons(self.lang, self._folder))
        return self._section("own", [*own, self._card("new-lesson", _drawn("new-lesson"), title, line)])


def _drawn(name: str) -> str | None:
    """An entry's picture, as an address."""
    path = Path(__file__).with_name("pictures") / f"{name}.svg"
    return f"data:image/svg+xml,{quote(path.read_bytes())}" if path.exists() else None
