"""A position as a few lines of ``key: value``, which docs/positions.md describes."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from ..core.checks import file_path, fold, instance, one_of, whole_number
from ..core.errors import BadArgument, KqError
from ..core.house_rules import changed_rules, rule_named
from ..core.text import Text
from .disk import read_text

T = TypeVar("T")
Pairs = list[tuple[str, object]]
"""The keys and values of lines to write. Those with an empty value are left out."""

SUFFIX = ".txt"
NONE = "none"
BOT = "bot"
TABLES = "tables"
_MOST_LINES = 2_000
_COMMON = ("game", "title", "title de", "note", "note de", "next", "turn", TABLES)


class PositionLine(NamedTuple):
    number: int
    key: str
    value: str

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except KqError as error:
            raise BadArgument(Text("core.positions.line", n=self.number, fault=error.reason)) from None


@dataclass
class PositionSection:
    """The lines about the whole table, or about one player."""

    name: str = ""
    lines: list[PositionLine] = field(default_factory=list)

    def allow(self, keys: Sequence[str]) -> None:
        """Refuse any line whose key is not among these."""
        for line in self.lines:
            with line.blamed():
                one_of(line.key, keys, Text("core.positions.key"))

    def each(self, key: str, read: Callable[[str], T]) -> list[T]:
        """Read the values of all lines with this key."""
        values = []
        for line in self.lines:
            if line.key == key:
                with line.blamed():
                    values.append(read(line.value))
        return values

    def one(self, key: str, read: Callable[[str], T], default: T) -> T:
        """Read the value of a key that may stand only once."""
        for line in [line for line in self.lines if line.key == key][1:]:
            with line.blamed():
                raise BadArgument(Text("core.positions.twice", key=key))
        return next(iter(self.each(key, read)), default)

    def number(self, key: str, least: int, most: int, default: int) -> int:
        return self.one(key, lambda text: number(text, key, least, most), default)

    def listed(self, key: str, read: Callable[[str], T], default: Iterable[T] = ()) -> tuple[T, ...]:
        """Read a value that is a list of items between commas."""
        return self.one(key, lambda text: tuple(map(read, items(text))), tuple(default))

    def numbers(self, key: str, least: int, most: int, default: Iterable[int] = ()) -> tuple[int, ...]:
        return self.listed(key, lambda text: number(text, key, least, most), default)

    def flag(self, key: str, default: bool) -> bool:
        return self.one(key, _flag, default)

    def require(self, holds: object, key: str, /, **facts: object) -> None:
        """Unless the condition holds, raise the message of this key."""
        if not holds:
            fault = Text(key, **facts)
            raise BadArgument(Text("core.positions.of", name=self.name, fault=fault) if self.name else fault)


class PositionText:
    """A parsed position: the lines about the table, those about each player, and the actions to play."""

    def __init__(self, given: object) -> None:
        """Read text, or a file if a path or a name that ends in ``.txt`` is given."""
        named = isinstance(given, str) and "\n" not in given and given.lower().endswith(SUFFIX)
        is_file = named or isinstance(given, os.PathLike)
        text = read_text(file_path(given, "position")) if is_file else instance(given, str, "position")
        lines = text.encode(errors="replace").decode().splitlines()
        self.text = "".join(f"{line}\n" for line in lines if not line.startswith(f"{TABLES}:"))
        if len(lines) > _MOST_LINES:
            raise BadArgument(Text("core.positions.long", most=_MOST_LINES))
        self.table, self.players, self.then = PositionSection(), list[PositionSection](), list[PositionLine]()
        for count, written in enumerate(map(str.strip, lines), 1):
            if written and not written.startswith("#"):
                self._add(count, written)

    def _add(self, count: int, written: str) -> None:
        key, colon, value = written.partition(":")
        line = PositionLine(count, fold(key), value.strip())
        if not colon:
            with line.blamed():
                raise BadArgument(Text("core.positions.no_colon"))
        if line.key == "player":
            self.players.append(PositionSection(line.value or f"Player {len(self.players) + 1}"))
        elif line.key == "then":
            self.then.append(line)
        else:
            (self.table if line.key in _COMMON or not self.players else self.players[-1]).lines.append(line)

    def checked(self, game: str, seats: int) -> "PositionText":
        """Return the position, or refuse it if it is for another game or number of players."""
        self.table.require(
            fold(self.game) in ("", game), "core.positions.other_game", given=self.game, game=game
        )
        self.table.require(
            len(self.players) == seats, "core.positions.player_count", n=len(self.players), given=seats
        )
        return self

    def allow(self, table: Sequence[str], player: Sequence[str]) -> None:
        self.table.allow([*_COMMON, *table])
        for section in self.players:
            section.allow([*player, BOT])

    @property
    def game(self) -> str:
        return self.table.one("game", str, "")

    @property
    def seat(self) -> int:
        return self.table.number("next", 1, len(self.players), 1) - 1

    @property
    def turn(self) -> int:
        return self.table.number("turn", 1, 10**6, 1)

    def words(self, key: str, lang: str) -> str:
        """The ``title`` or the ``note``, in that language if it is given so."""
        return self.table.one(f"{key} {lang}", str, "") or self.table.one(key, str, "")


def as_position(given: object) -> PositionText | None:
    return given if given is None or isinstance(given, PositionText) else PositionText(given)


def items(text: str) -> list[str]:
    return [] if fold(text) in ("", NONE) else [fold(item) for item in text.split(",")]


def number(text: str, name: str, least: int, most: int) -> int:
    digits = text.replace("−", "-").strip("£ ")
    return whole_number(int(digits) if re.fullmatch(r"-?\d{1,9}", digits) else text, name, least, most)


def written(table: Pairs, players: Iterable[tuple[str, Pairs]], then: Iterable[object]) -> str:
    lines = _lines(table, "")
    for name, pairs in players:
        lines += [f"player: {name}", *_lines(pairs, "  ")]
    return "\n".join([*lines, *(f"then: {action}" for action in then)]) + "\n"


def _lines(pairs: Pairs, indent: str) -> list[str]:
    texts = (
        (key, ", ".join(map(str, value)) if isinstance(value, list) else str(value)) for key, value in pairs
    )
    return [f"{indent}{key}: {text}" for key, text in texts if text]


def rules_line(rules: object) -> list[str]:
    """The value of a ``rules`` line: a flag that is on by its name, and any other rule with its value."""
    return [
        rule.name if value is True else f"{rule.name} {'no' if value is False else value}"
        for rule, value in changed_rules(rules).items()
    ]


def read_rules(table: PositionSection, rules: T) -> T:
    """These rules, with the changes that the table's ``rules`` line makes."""

    def read(item: str) -> tuple[str, int]:
        name, _, value = " ".join(item.replace("=", " ").split()).partition(" ")
        rule = rule_named(rules, name)
        if rule.is_flag:
            return rule.name, _flag(value or "yes")
        return rule.name, number(value, rule.name, rule.values[0], rule.values[-1])

    return replace(rules, **dict(table.listed("rules", read)))  # type: ignore[type-var]


def _flag(text: str) -> bool:
    spelt_in_python = {"true": "yes", "false": "no"}.get(fold(text), text)
    return one_of(spelt_in_python, ("yes", "no"), Text("core.positions.answer")) == "yes"
