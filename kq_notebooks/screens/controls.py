"""Buttons, sliders, lists, fields and uploads as plain objects. Each host shows them with its own inputs."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count
from pathlib import PurePosixPath
from typing import Any, ClassVar, Generic, TypedDict, TypeVar, Unpack

from ..core.checks import instance, whole_number
from ..core.errors import BadArgument, BadFile
from ..core.house_rules import HouseRule, house_rules
from ..core.text import Text
from .html import Html, tag

T = TypeVar("T")
Words = Text | str
MOST_LETTERS = 100_000
_edits = count()


class Extras(TypedDict, total=False):
    """The optional keywords of every control."""

    act: Callable[[], object]
    """Called when the user, and not the program, has pressed the control or changed its value."""
    tip: Words
    css: str
    hotkey: str


class Refused(Exception):
    """Raised when a field has rejected its text, and keeps the message as its ``error``."""


class Control(Generic[T]):
    """The base class of inputs. Its name is unique on its screen, which is redrawn after each use."""

    kind: ClassVar[str]

    def __init__(self, name: str, label: Words, value: T, **extras: Unpack[Extras]) -> None:
        self.name, self.label, self.extras = name, label, extras
        self.enabled = True
        self.error: Text | None = None
        """Why the text in an ``Entry`` was refused."""
        self._value, self._written, self._edit = value, value, next(_edits)

    @property
    def value(self) -> T:
        return self._value

    @value.setter
    def value(self, value: T) -> None:
        """A browser follows only these numbered edits. An echo of its own input would disturb the typing.

        Refused text is not overwritten, so a screen can write all its values each time that it is drawn.
        """
        self._written = value
        if value != self._value and not self.error:
            self._value, self._edit = value, next(_edits)

    def takes(self, sent: object) -> bool:
        return self.enabled

    def use(self, sent: object) -> None:
        """Take a value from the browser, and act on it."""
        self._value = self._read(sent)
        if act := self.extras.get("act"):
            act()

    def described(self, lang: str) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "label": said(self.label, lang),
            "value": self._value,
            "edit": self._edit,
            "enabled": self.enabled,
            **({"error": self.error.say(lang)} if self.error else {}),
            "tip": said(self.extras.get("tip", ""), lang),
            "css": self.extras.get("css", ""),
            "hotkey": self.extras.get("hotkey", ""),
        } | self._details(lang)

    def _read(self, sent: Any) -> T:
        return instance(sent, type(self._value), self.name)

    def _details(self, lang: str) -> dict[str, Any]:
        return {}


class Entry(Control[T]):
    """A field to type into. Text that is refused stays, with its error, until it is mended or discarded.

    Meanwhile its screen shows the error, and takes no click, stroke or button that would go on without it.
    """

    def use(self, sent: object) -> None:
        with self.checking():
            super().use(sent)

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Blame a bad argument within on this field, unless another has taken the blame."""
        self.error = None
        try:
            yield
        except BadArgument as error:
            self.error = error.reason
            raise Refused from error

    def discard(self) -> None:
        """Put back the value that the program last wrote."""
        if self.error:
            self.error, self._value, self._edit = None, self._written, next(_edits)


class Button(Control[None]):
    kind = "button"

    def __init__(self, name: str, label: Words, **extras: Unpack[Extras]) -> None:
        super().__init__(name, label, None, **extras)


class Checkbox(Control[bool]):
    kind = "checkbox"

    def __init__(self, name: str, label: Words, value: bool = False, **extras: Unpack[Extras]) -> None:
        super().__init__(name, label, value, **extras)


class Toggle(Checkbox):
    """A button that stays down."""

    kind = "toggle"


class Slider(Control[int]):
    kind = "slider"

    def __init__(
        self, name: str, label: Words, value: int, least: int, most: int, **extras: Unpack[Extras]
    ) -> None:
        super().__init__(name, label, value, **extras)
        self.least, self.most = least, most

    def _read(self, sent: Any) -> int:
        return max(self.least, min(self.most, instance(sent, int, self.name)))

    def _details(self, lang: str) -> dict[str, Any]:
        return {"min": self.least, "max": self.most, "readout": str(self._value).replace("-", "−")}


class Number(Entry[int]):
    """A field for a whole number. Its value is the last one that was within its limits."""

    kind = "number"

    def __init__(
        self, name: str, label: Words, value: int, least: int, most: int, **extras: Unpack[Extras]
    ) -> None:
        super().__init__(name, label, value, **extras)
        self.least, self.most = least, most
        self._typed: object = value

    def _read(self, sent: Any) -> int:
        self._typed = sent
        if not (re.fullmatch(r"\s*\d{1,15}\s*", str(sent)) and self.least <= int(sent) <= self.most):
            raise BadArgument(Text("ui.field.not_whole", name=self.label, least=self.least, most=self.most))
        return int(sent)

    def _details(self, lang: str) -> dict[str, Any]:
        return {"min": self.least, "max": self.most, "value": self._typed if self.error else self._value}


class Dropdown(Control[Any]):
    """A list of choices. The browser knows only labels and positions, so a value can be any object."""

    kind = "dropdown"

    def __init__(
        self,
        name: str,
        label: Words,
        value: object = None,
        choices: Iterable[tuple[Words, object]] = (),
        **extras: Unpack[Extras],
    ) -> None:
        super().__init__(name, label, value, **extras)
        self.choices: list[tuple[Words, object]] = []
        self.offer(choices)

    @property
    def values(self) -> list[object]:
        return [value for _, value in self.choices]

    def offer(self, choices: Iterable[tuple[Words, object]]) -> None:
        """New choices. The value stays if it is among them, and otherwise becomes the first."""
        self.choices = list(choices)
        if self._value not in self.values:
            self.value = next(iter(self.values), None)

    def _read(self, sent: Any) -> Any:
        return self.values[whole_number(sent, self.name, 0, len(self.choices) - 1)]

    def _details(self, lang: str) -> dict[str, Any]:
        labels = [said(label, lang) for label, _ in self.choices]
        return {"options": labels, "value": self.values.index(self._value) if labels else None}


class ChoiceSlider(Dropdown):
    """A slider over a list of choices."""

    kind = "slider"

    def _details(self, lang: str) -> dict[str, Any]:
        index = self.values.index(self._value)
        readout = said(self.choices[index][0], lang)
        return {"min": 0, "max": len(self.choices) - 1, "value": index, "readout": readout}


class TextField(Entry[str]):
    """A field for one line of text. Its label stands inside it while it is empty."""

    kind = "text"

    def __init__(
        self,
        name: str,
        label: Words,
        value: str = "",
        *,
        live: bool = True,
        suggestions: Sequence[str] = (),
        submits: Button | None = None,
        **extras: Unpack[Extras],
    ) -> None:
        """Unless it is ``live``, it reports only when it is left. Enter presses the button ``submits``."""
        super().__init__(name, label, value, **extras)
        self.live, self.suggestions, self.submits = live, suggestions, submits
        self._calls_for_focus = 0

    def focus(self) -> None:
        """What the user types next goes here. On a touch screen nothing happens."""
        self._calls_for_focus += 1

    def takes(self, sent: object) -> bool:
        """After Enter, the same text can come a second time."""
        return self.enabled and not (self.submits and sent == self._value)

    def _read(self, sent: Any) -> str:
        whole_number(len(instance(sent, str, self.name)), f"len({self.name})", 0, MOST_LETTERS)
        return str(sent).encode(errors="replace").decode()

    def _details(self, lang: str) -> dict[str, Any]:
        submits = self.submits.name if self.submits else ""
        focus = {"focus": self._calls_for_focus} if self._calls_for_focus else {}
        return {"live": self.live, "options": list(self.suggestions), "submits": submits, **focus}


class TextArea(TextField):
    kind = "textarea"


def said(words: Words, lang: str) -> str:
    return words.say(lang) if isinstance(words, Text) else words


class RuleControls:
    """A control for each field of a game's ``Rules`` class. A ticked box departs from the rulebook."""

    def __init__(self, kind: Any, prefix: str = "", **extras: Unpack[Extras]) -> None:
        self._kind = kind
        self.controls: dict[HouseRule, Control[Any]] = {}
        for rule in house_rules(kind):
            if rule.is_flag:
                self.controls[rule] = Checkbox(prefix + rule.name, rule.words(not rule.default), **extras)
            else:
                choices = [(rule.words(value), value) for value in rule.values]
                self.controls[rule] = Dropdown(prefix + rule.name, "", rule.default, choices, **extras)

    @property
    def value(self) -> Any:
        """The ``Rules`` that the controls show."""
        shown = self.controls.items()
        return self._kind(
            **{rule.name: each.value != rule.default if rule.is_flag else each.value for rule, each in shown}
        )

    @value.setter
    def value(self, rules: Any) -> None:
        for rule, control in self.controls.items():
            value = getattr(rules, rule.name)
            control.value = value != rule.default if rule.is_flag else value


class Upload:
    """One button for choosing files, and what has come through it."""

    def __init__(self, key: str, megabytes: int, **attributes: object) -> None:
        self.key, self._megabytes, self._attributes = key, megabytes, attributes
        self._files: dict[tuple[object, str], bytearray] = {}
        """By their position among those chosen, and their name."""
        self._pieces = 0

    def button(self, label: str) -> Html:
        most = self._megabytes * 2**20
        chooser = tag("input", type="file", data_upload=self.key, data_most=most, **self._attributes)
        return tag("label.kq-upload", label, chooser)

    def take(self, piece: Any) -> dict[str, bytes] | Text:
        """The files by their names after the last piece, and until then a word on the progress."""
        name, data = str(piece["name"]), b64decode(piece["data"])
        if piece["number"] == 0:
            self._files, self._pieces = {}, 0
        received = len(data) + sum(map(len, self._files.values()))
        if max(piece["total"], received) > self._megabytes * 2**20:
            raise BadFile(Text("core.file.too_large", path=name, most=self._megabytes))
        if piece["number"] != self._pieces:
            raise BadFile(Text("ui.upload.broken", name=name))
        self._files.setdefault((piece.get("file"), name), bytearray()).extend(data)
        self._pieces += 1
        if not piece["last"]:
            return Text("ui.upload.going", name=name, percent=100 * received // max(piece["total"], 1))
        files, self._files = self._files, {}
        named: dict[str, bytes] = {}
        for (_, name), content in files.items():  # Files from different folders may share a name.
            path = PurePosixPath(name)
            numbered = (f"{path.stem} ({number}){path.suffix}" for number in count(2))
            named[next(each for each in chain([name], numbered) if each not in named)] = bytes(content)
        return named
