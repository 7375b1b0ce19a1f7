"""Reading and checking a list of cards: from a file, from rows in a program, or from a saved game."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...core.checks import file_path, sequence
from ...core.errors import BadArgument, BadFile
from ...core.text import Text, catalogue
from ...files.disk import sheets_below, shipped, table_in
from ...files.folders import Folder, sets_at
from ...files.headers import Schema
from ...files.rows import Check, Row, read_each
from ...files.tables import read_table
from ...files.warnings import located, warning
from ..rules.cards import MOST_POUNDS, MOST_TRACKS, Card, Terrain

MAX_CARDS = 500
COLUMNS = ("terrain", "tracks", "pounds")
CARDS = Schema("cards", (COLUMNS,), ("count",), mistaken=("Karten", "Landschaftskarten"), required=True)


def load_cards(path: str | os.PathLike[str] | None = None) -> tuple[Card, ...]:
    """Read a list of landscape cards, for ``cards=`` in ``kq.play`` and ``kq.Match``.

    Args:
        path: A ``.csv`` or ``.xlsx`` file with the columns ``terrain``, ``tracks`` and ``pounds``, and a row
            for every card, unless a column ``count`` says how many are alike. Or a folder in which that file
            is called ``cards``. By default, our 50 cards.

    Returns:
        The cards in the file's order, each with its ``terrain``, ``tracks`` and ``pounds``.

    Raises:
        KqError: The file cannot be read, or a row is no card. The message names the row.

    Warns:
        UserWarning: The cards load, but perhaps not as you meant them. A column may be misspelt, for example.

    >>> cards = kairo.load_cards()
    >>> len(cards), cards[0], cards[0].terrain.tracks_needed
    (50, <savanna 0 £3>, 6)
    """
    file = shipped("board_data") / "kairo" if path is None else file_path(path, "path")
    with warning():
        return from_rows(read_rows(file))


def read_rows(path: Path, known: Sequence[Path] = ()) -> list[Row]:
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return read_table(path, CARDS)
    folder = Folder(path, (CARDS,), known)
    if not (rows := folder.read(CARDS)):
        raise folder.lacking(Text("core.file.missing", path=path / "cards.csv"))
    return rows


def as_cards(given: object) -> tuple[Card, ...]:
    """The cards for a ``cards`` argument: a path, rows of (terrain, tracks, pounds), or None for ours."""
    if given is None or isinstance(given, str | os.PathLike):
        return load_cards(given)
    rows = []
    for number, card in enumerate(sequence(given, "cards"), 1):
        if len(cells := sequence(card, "a card")) != len(COLUMNS):
            raise BadFile(located("cards", number, Text("kairo.bad.card", n=len(cells))))
        rows.append(Row("cards", number, dict(zip(COLUMNS, map(str, cells), strict=True))))
    return from_rows(rows)


def from_rows(rows: Sequence[Row]) -> tuple[Card, ...]:
    """The cards of a table. One error names all its faulty rows."""
    counted = read_each(rows[:MAX_CARDS], _counted_card)
    total = len(rows) if len(rows) > MAX_CARDS else sum(count for _, count in counted)
    if total > MAX_CARDS:
        raise BadArgument(
            located(rows[0].source, None, Text("kairo.bad.many_cards", most=MAX_CARDS, n=total))
        )
    return tuple(card for card, count in counted for _ in range(count))


def _counted_card(row: Row) -> tuple[Card, int]:
    terrain = row.word("terrain", catalogue("kairo", "de")["terrain"], Text("kairo.what.terrain"))
    bare = replace(row, cells={"pounds": row.text("pounds").strip("£ ")})
    card = Card(Terrain(terrain), row.whole("tracks", 0, MOST_TRACKS), bare.whole("pounds", 1, MOST_POUNDS))
    return card, row.whole("count", 0, MAX_CARDS) if row.optional("count") else 1


def checks(path: Path, start: Callable[..., object]) -> list[Check]:
    """For ``kq check``. ``start`` sets a game up, and so finds out whether there are cards for two."""
    others = [file for file in sheets_below(path, "cards*", levels=0) if table_in(file) != CARDS.name]
    return [
        partial(_check, found, others, start) for found in dict.fromkeys(sets_at(path, (CARDS,)) + others)
    ]


def _check(path: Path, others: list[Path], start: Callable[..., object]) -> Text:
    """The ``others`` are checked as lists of their own, so they get no note as misnamed files."""
    cards = from_rows(rows := read_rows(path, others))
    with Row(rows[0].source, None, {}).blamed():
        start(2, cards=cards)
    return Text("kairo.check.cards", source=rows[0].source, n=len(cards))
