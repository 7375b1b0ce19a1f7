import re
import tomllib
from string import Formatter

import pytest

from kq_notebooks.core.text import Text

from ..helpers import ROOT

PACKAGE = ROOT / "kq_notebooks"
FOLDERS = sorted(path.parent.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("en.toml"))
SOURCE = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))


def entries(table, prefix=""):
    for name, entry in table.items():
        if isinstance(entry, dict) and "other" not in entry:
            yield from entries(entry, f"{prefix}{name}.")
        else:
            yield prefix + name, entry


def words(folder, lang):
    return dict(entries(tomllib.loads((PACKAGE / folder / f"{lang}.toml").read_text(encoding="utf-8"))))


def gaps(entry):
    return {
        gap for _, gap, _, _ in Formatter().parse(entry["other"] if isinstance(entry, dict) else entry) if gap
    }


KNOWN = {key for folder in FOLDERS for key in words(folder, "en")}


@pytest.mark.parametrize("folder", FOLDERS)
def test_both_languages_have_the_same_entries_and_gaps(folder):
    english, german = words(folder, "en"), words(folder, "de")
    assert english.keys() == german.keys()
    assert [key for key in english if gaps(english[key]) != gaps(german[key])] in ([], ["kreuz.story"])


def test_every_key_in_the_source_has_an_entry():
    tables = {key.rsplit(".", depth)[0] for key in KNOWN for depth in range(key.count("."))}
    first_parts = "|".join({key.partition(".")[0] for key in KNOWN})
    used = set(re.findall(rf"[\"']((?:{first_parts})\.[a-z_.]+)[\"']", SOURCE))
    assert len(used) > 100 and used - tables == set()


def test_plurals_and_nesting():
    assert [str(Text("kreuz.squares", n=n)) for n in (1, 2)] == ["1 square", "2 squares"]
    assert (
        Text("kreuz.illegal.no_such_train", train=Text("kreuz.train.freight")).say("de")
        == "Es ist kein eigener Güterzug auf dem Spielplan."
    )


def test_braces_in_a_name_stay_text():
    assert str(Text("kreuz.log.pass", name="{name.__class__}")) == "{name.__class__} passes."
