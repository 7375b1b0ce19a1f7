"""The explorer's evaluations as tables, and the ranking of a board's duty cards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...core.errors import BadArgument
from ...core.house_rules import rules_in_words
from ...core.text import Text, joined
from ...files.exports import Cell, Sheet
from ..rules.house_rules import Rules
from ..rules.pieces import Duty, Train
from .card_wins import CardWins
from .duties import duty_cards
from .plan import Option
from .study import Scored, Study, chain, words


class Rated(NamedTuple):
    duty: Duty
    turns: float | None
    fault: Text | None = None
    """Why the card has no figure."""


class Ranking:
    """The cards of a study's board, under its rules."""

    def __init__(self, study: Study) -> None:
        self._study, self.cards = study, duty_cards(study.board)
        self.rated: list[Rated] = []

    @property
    def is_done(self) -> bool:
        return len(self.rated) == len(self.cards)

    def rating(self, duty: Duty) -> Rated:
        """To be added to ``rated``. This changes nothing, so another thread can do it."""
        try:
            return Rated(duty, self._study.solve(duty.trains).expected_turns)
        except BadArgument as error:
            return Rated(duty, None, error.reason)

    def wins(self, progress: bool = False) -> CardWins:
        """Play whole games with the rated cards that have no fault. This changes nothing either."""
        board, cards = self._study.board, tuple(each.duty for each in self.rated if not each.fault)
        board = replace(board, printed_duties=cards, events=board.events if self._study.events else ())
        return CardWins(board, self._study.rules, progress)

    @property
    def ranked(self) -> list[Rated]:
        """The cards rated so far, quickest first."""
        return sorted(self.rated, key=lambda each: (each.turns is None, round(each.turns or 0, 9)))

    @property
    def mean(self) -> float:
        turns = [each.turns for each in self.rated if each.turns is not None]
        return sum(turns) / max(len(turns), 1)

    def percent_from_mean(self, rated: Rated) -> float | None:
        return None if rated.turns is None else 100 * (rated.turns / self.mean - 1)


_CHANGES_NAMED = 8


def columns(*names: str) -> list[Text]:
    return [words(f"column.{name}") for name in names]


def title(study: Study) -> Text:
    return words("title", train=Text(f"kreuz.short.{study.train.kind}"), journey=study.train.itinerary)


def conditions(study: Study) -> Text:
    return joined(_rules(study) + _changes(study), "; ")


def _rules(study: Study) -> list[Text]:
    coarse = [words("coarse")] if study.plan.coarse else []
    return [words("with_events" if study.events else "without_events"), *rules_in_words(study.rules), *coarse]


def _changes(study: Study) -> list[Text]:
    named, others = study.changes[:_CHANGES_NAMED], study.changes[_CHANGES_NAMED:]
    return [*named, words("change.more", n=len(others))] if others else list(named)


def with_conditions(sheet: Sheet, study: Study, of_train: bool = True) -> Sheet:
    """For a file, where every row must say what its figures hold for."""
    house_rules = [] if study.rules != Rules() else [words("no_house_rules")]
    facts: dict[str, Cell] = {"train": title(study)} if of_train else {}
    facts |= {
        "board": study.board.name,
        "rules": joined(_rules(study) + house_rules, "; "),
        "changes": joined(_changes(study), "; ") if study.changes else "",
    }
    return Sheet([*sheet.header, *columns(*facts)], [[*cells, *facts.values()] for cells in sheet.rows])


def routes_sheet(routes: Iterable[Scored]) -> Sheet:
    rows = [(words(f"role.{r.role}"), r.squares, r.turns, r.spread, chain(r.stations)) for r in routes]
    return Sheet(columns("way", "squares", "turns", "spread", "route"), rows)


def heat_sheet(study: Study) -> Sheet:
    rows = [
        (leg + 1, stop, str(place), turns)
        for leg, stop in enumerate(study.train.stops)
        for place, turns in study.turns_to_go[leg].items()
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
    trains = [Text(f"kreuz.short.{train.kind}") for train in ranking.cards[0].trains]
    has_faults = any(rated.fault for rated in ranking.rated)
    rows: list[Sequence[Cell]] = []
    for rank, rated in enumerate(ranking.ranked, 1):
        journeys = [train.itinerary for train in rated.duty.trains]
        row = rank, rated.duty.card, rated.turns, ranking.percent_from_mean(rated), *journeys
        rows.append((*row, rated.fault) if has_faults else row)
    header = [*columns("rank", "card", "turns", "from_mean"), *trains]
    return Sheet(header + columns("fault") if has_faults else header, rows)
