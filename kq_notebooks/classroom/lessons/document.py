"""A lesson as steps of words, pictures, questions and benches. Ours and a teacher's are parsed alike."""

import ast
import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from PIL import Image

from ...core.checks import one_of
from ...core.errors import BadArgument, BadFile, KqError
from ...core.text import Messages, Text, joined
from ...files.disk import damage_reported, decoded, read_text
from ...files.positions import SUFFIX, as_position
from ...games import GAMES, find_game
from ...screens.markdown import plain
from ...screens.plugin import GamePlugin
from ...screens.question import Question
from .calls import PLAY, Call, known_benches
from .source import Source, still_name
from .syntax import DIRECTIVE, HEADING, HIDDEN, PICTURE, Piece, pieces, question_in

_KINDS = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "webp": "webp", "svg": "svg+xml"}
_bad = Messages("classroom.lesson.bad")


class Words(NamedTuple):
    markdown: str


class Figure(NamedTuple):
    title: str
    picture: str
    """A ``data:`` address."""
    narrow: str | None = None
    """A chart's second layout, for phones."""


class Exercise(NamedTuple):
    """A question or a vote."""

    number: int
    question: Question


class Widget(NamedTuple):
    """A bench, a table or a tool."""

    call: Call
    still: str | None


class Experiment(NamedTuple):
    """An activity that a room can start."""

    settings: dict[str, Any]
    """With its ``kind``."""


Block = Words | Figure | Exercise | Widget | Experiment


@dataclass
class LessonStep:
    """What stands under one heading. It is one slide, and one step of the lesson in a room."""

    title: str
    minutes: int | None
    """The planned duration. Only the steps of a lesson's core have one."""
    blocks: list[Block] = field(default_factory=list)

    @property
    def questions(self) -> dict[int, Question]:
        return {block.number: block.question for block in self.blocks if isinstance(block, Exercise)}

    @property
    def activities(self) -> list[dict[str, Any]]:
        return [block.settings for block in self.blocks if isinstance(block, Experiment)]

    @property
    def call(self) -> Call | None:
        """That of the step's widget. A step has one at most."""
        return next((block.call for block in self.blocks if isinstance(block, Widget)), None)


class Lesson:
    """A parsed lesson, without what is hidden. What has a mistake is left out too, and is in ``faults``.

    Args:
        source: Its file's content.
        lang: Its language, unless the file states one.
        key: What identifies a teacher's own lesson. Ours go by their English names, in both languages.
    """

    def __init__(self, source: Source, lang: str, key: str = "") -> None:
        self.source, self.path, self.name = source, source.path, source.path.stem
        self.key, self.is_own = key or source.original or self.name, bool(key)
        self.lang = source.lang or lang
        self.steps: list[LessonStep] = []
        self.faults: list[Text] = []
        self.title, self._has_title = self.name, False
        self._is_hiding = False
        self._early: list[Block] = []
        """What stands before the first heading."""
        for piece in pieces(source.lines):
            try:
                self._add(piece)
            except KqError as error:
                self.faults.append(error.reason)
        if len(self.steps) > 1 and not self.steps[0].blocks:  # a title, with the first step right under it
            del self.steps[0]
        if self._early and self.is_own:
            self.steps.append(LessonStep(self.name, None, self._early))

    def checked(self) -> "Lesson":
        """Return the lesson if it can be used whole. Otherwise the error names every line with a mistake."""
        faults = self.faults + [_bad("not_run", path=self.path.name)] * bool(self.source.code)
        if not self.is_whole:
            raise BadFile(joined(faults[:20] or [_bad("empty", path=self.path.name)], "\n"))
        return self

    @property
    def is_whole(self) -> bool:
        return bool(self.steps) and not (self.faults or self.source.code)

    @property
    def is_lesson(self) -> bool:
        """Otherwise it is one of our guides."""
        return self.is_own or any(step.minutes for step in self.steps)

    @property
    def questions(self) -> dict[int, Question]:
        """All questions and votes, by their numbers from 1."""
        return {number: question for step in self.steps for number, question in step.questions.items()}

    @property
    def blocks(self) -> Iterator[Block]:
        return (block for step in self.steps for block in step.blocks)

    @property
    def question(self) -> str:
        """The words in bold with which a lesson opens."""
        for block in self.steps[0].blocks if self.steps else ():
            text = block.question.prompt if isinstance(block, Exercise) else block[0]
            if isinstance(block, Words | Exercise) and (
                bold := re.search(r"(?m)\*\*([^*]+)\*\*$", str(text))
            ):
                return plain(bold[1])
        return ""

    @property
    def thumbnail(self) -> str | None:
        """The smallest picture of a widget, or else of any kind, as an address."""
        stills = (block.still for block in self.blocks if isinstance(block, Widget) and block.still)
        figures = (block.picture for block in self.blocks if isinstance(block, Figure))
        return min(stills, key=len, default=None) or min(figures, key=len, default=None)

    def _add(self, piece: Piece) -> None:
        if heading := piece.kind == "heading" and HEADING.match(HIDDEN.sub("", piece.text)):
            if self.title == self.name or (heading[1] == "#" and not self._has_title):
                self.title, self._has_title = plain(heading[2]), heading[1] == "#"
            self._is_hiding = bool(HIDDEN.search(piece.text))
            if not self._is_hiding:
                self.steps.append(LessonStep(heading[2], int(heading[3] or 0) or None, self._early))
                self._early = []
        elif not (self._is_hiding or (piece.kind == "question" and HIDDEN.search(piece.text))):
            for block in self._blocks_of(piece):
                if isinstance(block, Widget) and self.steps and self.steps[-1].call:
                    self.steps.append(LessonStep(self.steps[-1].title, None))
                (self.steps[-1].blocks if self.steps else self._early).append(block)

    def _blocks_of(self, piece: Piece) -> Iterator[Block]:
        if piece.kind == "question":
            number = 1 + sum(isinstance(block, Exercise) for block in (*self._early, *self.blocks))
            yield Exercise(number, question_in(piece, self.lang))
        elif directive := piece.kind == "directive" and DIRECTIVE.match(piece.text):
            with piece.lines[0].blamed():
                yield self._brought_up(directive[1].lower(), directive[2])
        else:
            yield from self._words_and_figures(piece)

    def _words_and_figures(self, piece: Piece) -> Iterator[Block]:
        if piece.solution_at is not None:  # which would be there for all to read
            with piece.lines[piece.solution_at].blamed():
                raise BadArgument(_bad("stray_solution"))
        parts = PICTURE.split(re.sub(r"(?s)<!--.*?-->", "", piece.text))
        for number, words in enumerate(parts[::3]):
            if number:
                title, name = parts[3 * number - 2 : 3 * number]
                with next((line for line in piece.lines if name in line.text), piece.lines[0]).blamed():
                    narrow = self._optional(name.removesuffix("svg") + "narrow.svg")
                    yield Figure(title, self._picture(unquote(name)), narrow)
            if words.strip():
                yield Words(words)

    def _picture(self, name: str) -> str:
        data = self.source.beside(name)
        kind = _KINDS[one_of(Path(name).suffix.removeprefix("."), _KINDS, _bad("picture"))]
        if kind != "svg+xml":
            with damage_reported("classroom.lesson.bad.damaged", path=name):
                Image.open(BytesIO(data))
        return _address(data, kind)

    def _optional(self, name: str) -> str | None:
        with suppress(KqError):
            return self._picture(name)
        return None

    def _brought_up(self, label: str, what: str) -> Block:
        if label in ("position", "stellung"):
            return self._widget(self._position(what))
        try:
            call = Call.of(ast.parse(re.sub("[„“”]", '"', what)).body[0])
        except (SyntaxError, ValueError, TypeError, IndexError):
            raise BadArgument(_bad("call", given=what)) from None
        if label in ("game", "spiel"):
            return self._widget(Call(PLAY, (find_game(call.name).name, *call.arguments), call.keywords))
        if label in ("bench", "werkbank"):
            return self._widget(call._replace(name=one_of(call.name, known_benches(), _bad("bench"))))
        return self._experiment(call)

    def _experiment(self, call: Call) -> Experiment:
        """Its settings are those of its form in the room. That is slow to load, so a test checks ours."""
        if not self.is_own:
            return Experiment({"kind": call.name} | call.keywords)
        offered = GamePlugin.library.experiments()
        kind = one_of(call.name, offered, _bad("experiment"))
        if call.arguments:
            raise BadArgument(_bad("call", given=call))
        teachers_folder = self.path.parents[self.key.count("/")]
        offered[kind].settings_from(call.keywords, teachers_folder, self.lang)
        return Experiment({"kind": kind} | call.keywords)

    def _position(self, name: str) -> Call:
        """A file beside the lesson, or one of the gallery, such as kairo/tie."""
        if name.lower().endswith(SUFFIX):
            text = decoded(Path(name), self.source.beside(name))
        else:
            paths = ((game, path) for game, plugin in GAMES.items() for path in plugin.gallery())
            gallery = {f"{game}/{path.stem.partition('_')[2]}": path for game, path in paths}
            text = read_text(gallery[one_of(name, gallery, _bad("position"))])
        position = as_position(text)
        return Call(PLAY, (position and position.game,), {"position": text})

    def _widget(self, call: Call) -> Widget:
        return Widget(call, self._optional(still_name(call)) or _drawn(str(call), self.lang))


@lru_cache(maxsize=64)
def _drawn(written: str, lang: str) -> str | None:
    """The still of a widget that has none stored. The editor asks for it at every key."""
    try:
        still = Call.of(ast.parse(written).body[0]).still(lang)
    except TypeError as error:
        raise BadArgument(_bad("arguments", cause=error)) from error
    return _address(still, "png") if still else None


def _address(data: bytes, kind: str) -> str:
    if kind == "svg+xml":  # a quarter smaller than in Base64
        return f"data:image/svg+xml,{quote(data, safe='/:=;')}"
    return f"data:image/{kind};base64,{b64encode(data).decode()}"
