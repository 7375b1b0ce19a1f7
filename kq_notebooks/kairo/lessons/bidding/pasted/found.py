"""What a paste holds before its bids are counted, and what an amount looks like."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .....core.text import Text

_CURRENCY = r"(?:[£€$]|(?:gbp|pounds?|pfund|quid)\b)"
AMOUNT = rf"(?:{_CURRENCY} ?)?[-−]?£?\d+(?:[.,]\d+)?(?: ?{_CURRENCY})?[.!]?"
ROUND = r"(?:round|runde|durchgang)"
TOTAL = re.compile(r"(total|sum|average|mean|median|summe|gesamt|mittelwert|durchschnitt|schnitt|ø):?", re.I)


class Found(NamedTuple):
    """One person's answer, which may turn out to be no bid."""

    line: int
    given: str
    """As it is quoted in a note."""
    name: str = ""
    amount: str = ""
    round: str = ""
    fault: str = ""
    """Why it cannot count, whatever its amount: a key of ``kairo.bidding.skipped``."""


@dataclass(frozen=True)
class Paste:
    found: Sequence[Found]
    how: Text
    """The sentence that says how it was read."""
    columns: Mapping[int, Text | str] = field(default_factory=dict)
    """The headings of those that might hold the bids, by position."""
    column: int | None = None
    """The one that was read."""

    @property
    def is_open(self) -> bool:
        """Nothing counts until a column is chosen."""
        return bool(self.columns) and self.column is None


def is_amount(text: str) -> bool:
    return bool(re.fullmatch(AMOUNT, text, re.I))
