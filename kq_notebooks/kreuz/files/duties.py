"""The table of duty cards."""

import re

from ...core.checks import fold
from ...core.errors import BadArgument
from ...core.text import Text
from ...files.faults import Faults
from ...files.sheets import Row
from ..rules.board import MAX_STOPS, Board
from ..rules.pieces import Duty, Kind, Train

_BETWEEN = re.compile(r"(?i)(\s*[,;/+&→–]\s*(?:(?:und|and|dann|then) )*| (?:(?:und|and|dann|then|-) )+)")


def read_duties(rows: list[Row], board: Board, faults: Faults) -> tuple[Duty, ...]:
    cards: dict[str, dict[Kind, Train | None]] = {}
    first_row: dict[str, Row] = {}
    unread: set[str | None] = set()
    known = {fold(station) for station in board.stations}
    for row in rows:
        kind = train = None
        with faults.at(row):
            card, kind = row.text("card"), Kind.named(row.text("train"))
        with faults.at(row):
            via = _via(row.optional("via"), known)
            origin = board.network.station(row.text("from"))
            train = board.train(kind or Kind.EXPRESS, origin, [*via, row.text("to")])
        if kind is None:
            unread.add(row.cells.get("card"))
            continue
        with faults.at(row):
            first_row.setdefault(card, row)
            if kind in cards.setdefault(card, {}):
                unread.add(card)
                raise BadArgument(Text("kreuz.bad.train_twice", card=card, train=kind.word))
            cards[card][kind] = train
    kinds = [kind for kind in Kind if any(kind in trains for trains in cards.values())]
    for card, trains in cards.items():
        if card not in unread and (lacking := [kind for kind in kinds if kind not in trains]):
            with faults.at(first_row[card]):
                raise BadArgument(Text("kreuz.bad.train_missing", card=card, train=lacking[0].word))
    return tuple(Duty(card, tuple(filter(None, map(trains.get, kinds)))) for card, trains in cards.items())


def _via(cell: str, known: set[str]) -> list[str]:
    """The stations in "B>C", "B, C" or "B und C". A name may itself contain a comma or "und"."""
    stations = []
    for piece in cell.split(">"):
        parts = _BETWEEN.split(piece.strip(), 4 * MAX_STOPS)  # what is between names stands at the odd places
        while parts:
            longest_first = range(len(parts), 0, -2)
            end = next((end for end in longest_first if fold("".join(parts[:end])) in known), 1)
            stations.append("".join(parts[:end]))
            del parts[: end + 1]
    return [name for name in stations if fold(name) in known or name.strip("-—")]
