"""The printed code of a set of questions, such as ``EW2-17-YG``.

It has a letter for each topic and the level; the seed; a fingerprint, if the questions come from a board of
one's own; and two check signs. Codes are on paper, so what one means must never change.
"""

import hashlib
import json
import re
from typing import NamedTuple, Self

from ...core.checks import instance
from ...core.errors import BadArgument
from ...core.text import Text
from ...kreuz.rules.board import Board

_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Without I, L, O and U, which are easily misread."""
_AS_MEANT = str.maketrans("OIL–−", "011--")
_FORM = re.compile(r"([A-Z]{1,26})([1-3])-(N?[0-9]{1,20})(?:-([0-9A-Z]{5}))?-[0-9A-Z]{2}")
_PRIME = 1021
"""The remainder by it changes with any one wrong sign, and with any two neighbours swapped."""


class Code(NamedTuple):
    letters: str
    level: int
    seed: int
    board: str = ""

    def __str__(self) -> str:
        seed = str(self.seed).replace("-", "N")
        body = "-".join(filter(None, [f"{self.letters}{self.level}", seed, self.board]))
        return f"{body}-{_spelt(int.from_bytes(body.encode()) % _PRIME, 2)}"

    @classmethod
    def read(cls, given: object) -> Self:
        """Case is free, and spaces may stand for the dashes."""
        typed = instance(given, str, "code").strip()[:80]
        plain = re.sub(r"[\s-]+", "-", typed.upper().translate(_AS_MEANT))
        if not (found := _FORM.fullmatch(plain)):
            raise BadArgument(Text("practice.bad.no_code", code=typed, example=cls("EW", 2, 17)))
        code = cls(found[1], int(found[2]), int(found[3].replace("N", "-")), found[4] or "")
        if str(code) != plain:
            raise BadArgument(Text("practice.bad.mistyped", code=typed))
        return code


def fingerprint(board: Board) -> str:
    """Of the lines and the map, but not of the name or the cards, on which no question depends."""
    content = json.dumps([board.sections, board.positions, board.geographic, board.outline])
    return _spelt(int.from_bytes(hashlib.sha256(content.encode()).digest()), 5)


def _spelt(number: int, length: int) -> str:
    return "".join(_SIGNS[number // len(_SIGNS) ** place % len(_SIGNS)] for place in range(length))
