"""Reading on after a fault, so that a user learns of all of them at once."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from ..core.errors import BadFile, KqError
from ..core.text import Text, joined
from .sheets import Row

MAX_FAULTS = 100
_IN_A_MESSAGE = 10


class Faulty(BadFile):
    """The message names the first few ``faults``."""

    faults: Sequence[Text] = ()


class Faults:
    """What has been found so far. Get one from ``gathered``."""

    def __init__(self) -> None:
        self.found: dict[str, Text] = {}

    def note(self, error: KqError) -> None:
        reasons = error.faults if isinstance(error, Faulty) else [error.reason]
        self.found |= {str(reason): reason for reason in reasons}

    @contextmanager
    def noting(self) -> Iterator[None]:
        """An error ends only this block, unless there have been too many."""
        try:
            yield
        except KqError as error:
            self.note(error)
            if len(self.found) >= MAX_FAULTS:
                raise BadFile(Text("core.sheet.gave_up", most=MAX_FAULTS)) from None

    @contextmanager
    def at(self, row: Row) -> Iterator[None]:
        with self.noting(), row.blamed():
            yield


Check = Callable[[Faults], Text]
"""Notes all that is wrong with some tables, and returns a line on what they hold."""


@contextmanager
def gathered() -> Iterator[Faults]:
    """At its end, the block raises one error for all that was noted or raised in it."""
    faults = Faults()
    try:
        yield faults
    except KqError as error:
        faults.note(error)
    if found := list(faults.found.values()):
        named, others = found[:_IN_A_MESSAGE], found[_IN_A_MESSAGE:]
        if others:
            named.append(Text("core.sheet.more_faults", n=len(others)))
        faulty = Faulty(joined(named, "\n"))
        faulty.faults = found
        raise faulty
