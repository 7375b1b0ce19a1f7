"""The explorer's messages, and journeys as people type and read them."""

import re
from collections.abc import Collection, Iterable

from ....core.checks import fold, one_of
from ....core.text import Text


def words(key: str, /, **facts: object) -> Text:
    return Text(f"kreuz.explorer.{key}", **facts)


def chain(stations: Iterable[str]) -> str:
    return " – ".join(stations)


def read_stations(stations: Collection[str], text: str) -> list[str]:
    """Stations with ``>``, commas, dashes or only spaces between them. A name may contain the last three."""
    known = {fold(name) for name in stations}

    def names(piece: str) -> list[str]:
        if not piece.strip():
            return []
        if fold(piece) not in known:
            for separator in r">", r"[;→]", r",", r"–|\s-\s":
                if len(parts := re.split(separator, piece)) > 1:
                    return [name for part in parts for name in names(part)]
            if known.issuperset(map(fold, piece.split())):
                return piece.split()
        return [piece.strip()]

    return [one_of(name, stations, Text("kreuz.what.station")) for name in names(text)]
