"""Who is in the room."""

import hashlib
import time
import unicodedata
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from ...core.checks import fold
from ...core.errors import BadArgument
from ...core.text import Text
from .store import Store

MOST_PUPILS = 400
MOST_LETTERS = 30

Standing = Literal["in", "removed", "expected"]
"""The place of somebody who is expected goes to whoever next joins under their name."""


@dataclass(eq=False)
class Pupil:
    number: int
    key: str
    """The hash of their browser's secret, so that the file lets nobody in."""
    name: str
    standing: str = "in"
    devices: int = 0
    left_at: float = field(default_factory=time.monotonic)

    @property
    def is_removed(self) -> bool:
        return self.standing == "removed"

    @property
    def seconds_away(self) -> float:
        return 0 if self.devices else time.monotonic() - self.left_at


class Roll:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.everybody = {row[0]: Pupil(*row) for row in store.pupils()}

    @property
    def pupils(self) -> list[Pupil]:
        return [pupil for pupil in self.everybody.values() if not pupil.is_removed]

    def find(self, secret: str) -> Pupil | None:
        key = _hashed(secret)
        return next((pupil for pupil in self.everybody.values() if pupil.key == key), None)

    def join(self, secret: str, typed: str, is_locked: bool) -> Pupil:
        """Joining twice from one browser counts once."""
        if known := self.find(secret):
            return known
        name = _cleaned(typed)
        for pupil in self.pupils:
            if pupil.standing == "expected" and fold(pupil.name) == fold(name):
                return self._put(pupil, _hashed(secret), pupil.name, "in")
        if is_locked:
            raise BadArgument(Text("room.bad.locked"))
        if len(self.everybody) >= MOST_PUPILS:
            raise BadArgument(Text("room.bad.full", most=MOST_PUPILS))
        return self._put(Pupil(len(self.everybody) + 1, "", ""), _hashed(secret), self._free(name), "in")

    def rename(self, pupil: Pupil, typed: str) -> None:
        self._put(pupil, pupil.key, self._free(_cleaned(typed), pupil), pupil.standing)

    def set_standing(self, pupil: Pupil, standing: Standing) -> None:
        self._put(pupil, pupil.key, pupil.name, standing)

    def _put(self, pupil: Pupil, key: str, name: str, standing: str) -> Pupil:
        self._store.put_pupil(pupil.number, key, name, standing)
        pupil.key, pupil.name, pupil.standing = key, name, standing
        self.everybody[pupil.number] = pupil
        return pupil

    def _free(self, name: str, owner: Pupil | None = None) -> str:
        """A second Anna becomes Anna 2."""
        taken = {fold(pupil.name) for pupil in self.everybody.values() if pupil is not owner}
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        return next(each for each in names if fold(each) not in taken)


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _cleaned(typed: str) -> str:
    """Without the invisible characters, by which two names could look alike or turn the text round."""
    letters = unicodedata.normalize("NFC", " ".join(typed.split()))
    name = "".join(each for each in letters if unicodedata.category(each) not in ("Cc", "Cf", "Cs")).strip()
    if not 0 < len(name) <= MOST_LETTERS:
        raise BadArgument(Text("room.bad.name", most=MOST_LETTERS))
    return name
