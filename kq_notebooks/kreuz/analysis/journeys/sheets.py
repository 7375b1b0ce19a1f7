"""The explorer's findings as tables, and a table as a CSV file."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import NamedTuple

from ....core.text import Text, decimal, joined
from ...rules.pieces import Train
from ..solver import Option
from .ranking import Ranking
from .study import Scored, Study
from .words import chain, journey, words

Cell = Text | str | float | None
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


class Sheet(NamedTuple):
    header: Sequence[Text]
    rows: Sequence[Sequence[Cell]]

    def csv(self, lang: str) -> bytes:
        """As Excel expects it in that language: with a byte order mark, and in German with semicolons."""

        def written(cell: Cell) -> str:
            if isinstance(cell, float):
                return decimal(cell, lang, 4).replace("−", "-")
            text = shown(cell, lang)
            return f"'{text}" if text.startswith(_FORMULA_SIGNS) else text

        file = io.StringIO()
        writer = csv.writer(file, delimiter=words("csv_separator").say(lang))
        writer.writerows(map(written, row) for row in (self.header, *self.rows))
        return file.getvalue().encode("utf-8-sig")


def shown(cell: Cell, lang: str) -> str:
    if isinstance(cell, Text):
        return cell.say(lang)
    if isinstance(cell, float):
        return decimal(cell, lang)
    return "" if cell is None else str(cell)


def columns(*names: str) -> list[Text]:
    return [words(f"column.{name}") for name in names]


def title(study: Study) -> Text:
    return words("title", train=Text(f"kreuz.short.{study.train.kind}"), journey=journey(study.train))


def conditions(study: Study) -> Text:
    rules = [words(f"rule.{rule.name}") for rule in fields(study.rules) if getattr(study.rules, rule.name)]
    changes = [change.described(study.printed) for change in study.changes]
    return joined([words("with_events" if study.events else "without_events"), *rules, *changes], "; ")


def routes_sheet(routes: Iterable[Scored]) -> Sheet:
    rows = [(words(f"role.{r.role}"), r.squares, r.turns, r.spread, chain(r.stations)) for r in routes]
    return Sheet(columns("way", "squares", "turns", "spread", "route"), rows)


def heat_sheet(study: Study) -> Sheet:
    rows = [
        (leg + 1, stop, str(place), turns)
        for leg, stop in enumerate(study.train.stops)
        for place, turns in study.turns_to_go(leg).items()
    ]
    return Sheet(columns("leg", "next_stop", "place", "to_go"), rows)


def move_words(option: Option) -> Text:
    if not (move := option.move):
        return words("move.none")
    key = "move.reversing" if move.route.reverses_at else "move.plain"
    return words(key, multiplier=move.multiplier, end=move.end.words)


def moves_sheet(study: Study, train: Train) -> Sheet:
    rows = [
        (str(train.at), points, move_words(option), option.turns)
        for points, option in study.best_moves(train).items()
    ]
    return Sheet(columns("place", "points", "move", "then"), rows)


def ranking_sheet(ranking: Ranking) -> Sheet:
    rows: list[Sequence[Cell]] = [
        (rank, r.duty.card, r.turns, ranking.percent_from_mean(r), *map(journey, r.duty.trains), r.fault)
        for rank, r in enumerate(ranking.ranked, 1)
    ]
    trains = [Text(f"kreuz.short.{train.kind}") for train in ranking.cards[0].trains]
    header = [*columns("rank", "card", "turns", "from_mean"), *trains, *columns("fault")]
    width = len(header) - (not any(each.fault for each in ranking.rated))
    return Sheet(header[:width], [row[:width] for row in rows])
