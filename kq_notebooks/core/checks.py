"""Checks on what users pass in, each with an error that says what was wanted."""

import difflib
import os
import reprlib
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Set
from numbers import Integral, Real
from pathlib import Path
from typing import Any, TypeGuard, TypeVar

from .errors import BadArgument
from .text import LANGUAGES, Text, joined

T = TypeVar("T")

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_FEW_ENOUGH_TO_LIST = 12


def fold(name: str) -> str:
    """Normalise a name, so that München, Muenchen and münchen are equal."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().translate(_UMLAUTS).split())


def one_of(given: object, known: Collection[str], what: Text) -> str:
    """Return the known name that is meant, whatever its case, spacing and umlauts."""
    if isinstance(given, str) and given in known:
        return given
    folded = {fold(name): name for name in known}
    if isinstance(given, str) and fold(given) in folded:
        return folded[fold(given)]
    parts = [Text("core.unknown", what=what, given=given)]
    begun = [name for name in folded if name.startswith(f"{fold(str(given))} ")]
    if near := begun or difflib.get_close_matches(fold(str(given)), folded, n=1):
        parts.append(Text("core.did_you_mean", name=" / ".join(folded[name] for name in near[:3])))
    elif 0 < len(names := [name for name in known if name]) <= _FEW_ENOUGH_TO_LIST:
        parts.append(Text("core.choose_from", names=names))
    raise BadArgument(joined(parts))


def language(given: object) -> str:
    return one_of(given, LANGUAGES, Text("core.what.language"))


def whole_number(given: object, name: str, least: int, most: int) -> int:
    if isinstance(given, bool) or not isinstance(given, Integral) or not least <= int(given) <= most:
        raise BadArgument(Text("core.not_whole", name=name, least=least, most=most, given=shown(given)))
    return int(given)


def is_number(given: object) -> TypeGuard[float]:
    """Whether it is a real number. True and False are not."""
    return isinstance(given, Real) and not isinstance(given, bool)


def real_number(given: object, name: str, least: float, most: float) -> float:
    if not is_number(given) or not least <= given <= most:
        limits = {"least": f"{least:g}", "most": f"{most:g}"}
        raise BadArgument(Text("core.not_number", name=name, given=shown(given), **limits))
    return float(given)


def instance(given: object, kind: type[T], name: str) -> T:
    if not isinstance(given, kind):
        raise BadArgument(Text("core.wrong_type", name=name, kind=kind.__name__, given=shown(given)))
    return given


def sequence(given: object, name: str) -> tuple[Any, ...]:
    """The items of a list or the like. A string is not taken for a list of its letters."""
    if isinstance(given, str | bytes | Mapping | Set) or not isinstance(given, Iterable):
        raise BadArgument(Text("core.wrong_type", name=name, kind="list", given=shown(given)))
    return tuple(given)


def file_path(given: object, name: str) -> Path:
    if not isinstance(given, str | os.PathLike) or "\0" in str(given):
        raise BadArgument(Text("core.wrong_type", name=name, kind="Path", given=shown(given)))
    return Path(os.path.expanduser(given))  # noqa: PTH111 (Path.expanduser raises on "~notes.json")


def shown(given: object) -> str:
    """Return a bad value's ``repr``, short enough for a message."""
    return reprlib.repr(given)
