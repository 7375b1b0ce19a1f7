"""Messages as data, put into words only when a language is known."""

import locale
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

LANGUAGES = {"en": "English", "de": "Deutsch"}
_folders = [Path(__file__).parent.parent]


@dataclass(init=False, repr=False)
class Text:
    """A key such as ``kreuz.why.braking``, and the facts that fill its gaps.

    The words are in any ``en.toml`` and ``de.toml`` of the package, under the whole key.
    An entry with ``one`` and ``other`` is chosen by the fact ``n``.
    """

    key: str
    facts: Mapping[str, object]

    def __init__(self, key: str, /, **facts: object) -> None:
        self.key = key
        self.facts = facts

    def say(self, lang: str) -> str:
        entry = catalogue(self.key, lang)
        if isinstance(entry, dict):
            entry = entry["one" if self.facts["n"] == 1 else "other"]
        words = {name: _word(fact, lang) for name, fact in self.facts.items()}
        for name, word in words.items():
            if word.endswith("."):  # a name such as "Ben K." brings the sentence's full stop with it
                entry = re.sub(rf"(?<=\{{{name}\}})\.(?!\S)", "", entry)
        return str(entry).format_map(words)

    def __str__(self) -> str:
        return self.say("en")

    def __repr__(self) -> str:
        return f"<{self.key}: {self}>"


@dataclass(frozen=True)
class Messages:
    """The messages under one prefix: ``Messages("ui.form")("start")`` is ``Text("ui.form.start")``."""

    prefix: str

    def __call__(self, key: str, /, **facts: object) -> Text:
        return Text(f"{self.prefix}.{key}", **facts)

    def say(self, key: str, lang: str, /, **facts: object) -> str:
        return self(key, **facts).say(lang)


class Speaker:
    """A mixin for whatever shows messages in one language."""

    message_prefix: ClassVar[str] = ""
    """The table that ``text`` and ``say`` look in. Without one, they take whole keys."""
    lang: str

    @classmethod
    def text(cls, key: str, /, **facts: object) -> Text:
        return Text(f"{cls.message_prefix}.{key}".removeprefix("."), **facts)

    def say(self, key: str, /, **facts: object) -> str:
        return self.text(key, **facts).say(self.lang)


def system_language() -> str:
    """German on a German system, which Windows names "German_Germany", and otherwise English."""
    return "de" if locale.setlocale(locale.LC_CTYPE).lower().startswith(("de", "german")) else "en"


def joined(parts: list[Text], between: str = " ") -> Text:
    """Several messages as one."""
    first, *rest = parts
    return Text("core.joined", first=first, between=between, rest=joined(rest, between)) if rest else first


def rounded(number: Decimal, digits: int) -> str:
    """A number with a decimal point, rounded as at school: 0.125 becomes 0.13."""
    with localcontext(rounding=ROUND_HALF_UP):
        return f"{number:z.{digits}f}".replace("-", "−")


def decimal(number: float, lang: str, digits: int = 2) -> str:
    """A rounded number as that language writes it."""
    meant = Decimal(f"{number:.12f}")  # In binary, 1.005 lies just below itself.
    return rounded(meant, digits).replace(".", Text("core.decimal_mark").say(lang))


def times(a: object, b: object, lang: str) -> str:
    """A product with that language's sign: ``4 × 3`` or ``4 · 3``."""
    return Text("core.product", a=a, b=b).say(lang)


def factor(n: object, lang: str) -> str:
    """A multiplier as a picture's label: ``×3`` or ``· 3``. German sentences say "Faktor 3"."""
    return Text("core.factor", n=n).say(lang)


def with_local_numbers(text: str, lang: str) -> str:
    """Markdown or a chart's words, with Python's numbers as that language writes them."""
    parts = re.split(r"(`[^`]*`|\$\$?[^$]+\$\$?)", text)  # code and mathematics stand at the odd places
    mark, percent = Text("core.decimal_mark").say(lang), Text("core.percent_sign").say(lang)
    for place, part in enumerate(parts):
        if place % 2 == 0:
            part = re.sub(r"(?<![^\s(*])-(?=£?\d)", "−", part)
            parts[place] = re.sub(r"(?<=\d)%", percent, re.sub(r"(?<=\d)\.(?=\d)", mark, part))
        elif part.startswith("$") and mark != ".":
            parts[place] = re.sub(r"(?<=\d)\.(?=\d)", f"{{{mark}}}", part)
    return "".join(parts)


def catalogue(key: str, lang: str) -> Any:
    """The words under a key: one entry, or a table of them."""
    entry = _all_words(lang)
    for part in key.split("."):
        entry = entry[part]
    return entry


def add_words(folder: Path) -> None:
    """Also read the words in this folder and below it."""
    if not any(folder.is_relative_to(known) for known in _folders):
        _folders.append(folder)
        _all_words.cache_clear()


@cache
def _all_words(lang: str) -> dict[str, Any]:
    words: dict[str, Any] = {}
    for folder in _folders:
        for path in sorted(folder.rglob(f"{lang}.toml")):
            _merge(words, tomllib.loads(path.read_text(encoding="utf-8")))
    return words


def _merge(words: dict[str, Any], more: dict[str, Any]) -> None:
    for name, entry in more.items():
        if name not in words:
            words[name] = entry
        elif isinstance(entry, dict) and isinstance(words[name], dict):
            _merge(words[name], entry)
        else:
            raise KeyError(f'Two files have words for "{name}".')


def _word(fact: object, lang: str) -> str:
    if isinstance(fact, Text):
        return fact.say(lang)
    if isinstance(fact, float):
        return decimal(fact, lang)
    if isinstance(fact, list):
        return ", ".join(_word(item, lang) for item in fact)
    return str(fact)
