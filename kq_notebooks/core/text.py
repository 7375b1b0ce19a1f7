"""Messages as data, put into words only when a language is known."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = {"en": "English", "de": "Deutsch"}


@dataclass(init=False, repr=False)
class Text:
    """A key such as ``kreuz.why.braking``, and the facts that fill its gaps.

    The key's first part names the folder whose ``en.toml`` and ``de.toml`` hold the words; it may be a
    path such as ``kreuz/explorer``.
    An entry with ``one`` and ``other`` is chosen by the fact ``n``.
    """

    key: str
    facts: Mapping[str, object]

    def __init__(self, key: str, /, **facts: object) -> None:
        self.key = key
        self.facts = facts

    def say(self, lang: str) -> str:
        folder, *path = self.key.split(".")
        entry: Any = catalogue(folder, lang)
        for part in path:
            entry = entry[part]
        if isinstance(entry, dict):
            entry = entry["one" if self.facts["n"] == 1 else "other"]
        return str(entry).format_map({name: _word(fact, lang) for name, fact in self.facts.items()})

    def __str__(self) -> str:
        return self.say("en")

    def __repr__(self) -> str:
        return f"<{self.key}: {self}>"


def joined(parts: list[Text], between: str = " ") -> Text:
    """Several messages as one."""
    first, *rest = parts
    return Text("core.joined", first=first, between=between, rest=joined(rest, between)) if rest else first


def decimal(number: float, lang: str, digits: int = 2) -> str:
    """A rounded number as that language writes it."""
    return f"{number:z.{digits}f}".replace(".", Text("core.decimal_mark").say(lang)).replace("-", "−")


@cache
def catalogue(folder: str, lang: str) -> dict[str, Any]:
    path = Path(__file__).parent.parent / folder / f"{lang}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _word(fact: object, lang: str) -> str:
    if isinstance(fact, Text):
        return fact.say(lang)
    if isinstance(fact, float):
        return decimal(fact, lang)
    if isinstance(fact, list):
        return ", ".join(_word(item, lang) for item in fact)
    return str(fact)
