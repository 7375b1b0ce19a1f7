"""House rules as data.

A game's ``Rules`` is a frozen dataclass whose fields are flags or small whole numbers. Saved games,
positions, forms, command-line options and printed rules are all derived from those fields. The words for a
rule stand in the game's message files under ``house_rule.<field>``.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from dataclasses import field, fields
from typing import Any, NamedTuple, TypeVar

from .checks import instance, one_of, whole_number
from .text import Text

R = TypeVar("R")


class HouseRule(NamedTuple):
    """One field of a ``Rules`` class."""

    name: str
    default: int
    """The rulebook's value."""
    values: Sequence[int]

    @property
    def is_flag(self) -> bool:
        return isinstance(self.default, bool)

    def words(self, value: int) -> Text:
        """What the rule says with this value. A flag has words only for the value that is not the default."""
        return Text(f"house_rule.{self.name}", n=value)


def number_rule(default: int, least: int, most: int) -> Any:
    """The field for a rule that is a whole number."""
    return field(default=default, metadata={"values": range(least, most + 1)})


def house_rules(rules: Any) -> list[HouseRule]:
    """The fields of a ``Rules`` class or object."""
    return [
        HouseRule(each.name, each.default, each.metadata.get("values", (False, True)))  # type: ignore[arg-type]
        for each in fields(rules)
    ]


def check_rules(rules: object) -> None:
    """For ``__post_init__``: refuse a value that a rule cannot take, and store numbers as plain ``int``."""
    for rule in house_rules(rules):
        value = getattr(rules, rule.name)
        if rule.is_flag:
            instance(value, bool, rule.name)
        else:
            object.__setattr__(
                rules, rule.name, whole_number(value, rule.name, rule.values[0], rule.values[-1])
            )


def as_rules(kind: type[R], given: object) -> R:
    """What a user has passed as ``rules=``."""
    return kind() if given is None else instance(given, kind, "rules")


def changed_rules(rules: object) -> dict[HouseRule, int]:
    """The rules that differ from the rulebook's, with their values."""
    values = {rule: getattr(rules, rule.name) for rule in house_rules(rules)}
    return {rule: value for rule, value in values.items() if value != rule.default}


def rules_in_words(rules: object) -> list[Text]:
    """A phrase for each rule that differs from the rulebook's."""
    return [rule.words(value) for rule, value in changed_rules(rules).items()]


def rule_named(rules: object, name: str) -> HouseRule:
    by_name = {rule.name: rule for rule in house_rules(rules)}
    return by_name[one_of(name, by_name, Text("core.what.house_rule"))]


def stored_rules(kind: type[R], stored: Mapping[str, object]) -> R:
    """The rules of a saved game. A rule that is newer than the file keeps its default."""
    return kind(**{rule_named(kind, name).name: value for name, value in stored.items()})


def add_rule_options(parser: ArgumentParser, kind: object) -> None:
    """Add an option for each rule: ``--must-move``, ``--no-exact-arrival``, ``--block-distance N``."""
    for rule in house_rules(kind):
        option = f"--{'no-' if rule.default is True else ''}{rule.name.replace('_', '-')}"
        how: dict[str, Any] = {
            "type": int,
            "choices": rule.values,
            "help": f"default: {rule.words(rule.default)}",
        }
        if rule.is_flag:
            how = {
                "action": "store_const",
                "const": not rule.default,
                "help": str(rule.words(not rule.default)),
            }
        parser.add_argument(option, dest=rule.name, default=rule.default, **how)


def rules_from_options(kind: type[R], given: Namespace) -> R:
    return kind(**{rule.name: getattr(given, rule.name) for rule in house_rules(kind)})
