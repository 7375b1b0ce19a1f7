"""Vom Kap bis Kairo as the core sees it: its options, its saved form and its log."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from ..core.checks import instance
from ..core.errors import BadArgument
from ..core.game import Step, random_bot
from ..core.players import player_colours
from ..core.text import Text
from ..files.game import Json, StoredGame, entry
from ..files.positions import Pairs, Position
from .analysis.bots import greedy, strong
from .files import positions
from .files.cards import COLUMNS, as_cards, from_sheet
from .rules.cards import CARDS_A_PLAYER, SEATS, Rules
from .rules.state import Setup, State
from .rules.words import narrate


class Kairo(StoredGame[State]):
    name = "kairo"
    rules_version = 1
    seats = SEATS

    def __init__(self) -> None:
        self.bots = {"greedy": greedy, "strong": strong, "random": random_bot}

    def start(
        self,
        seats: int,
        /,
        *,
        cards: str | os.PathLike[str] | Iterable[tuple[str, int, int]] | None = None,
        rules: Rules | None = None,
        colours: Iterable[str] | None = None,
    ) -> State:
        deck, rules = as_cards(cards), Rules() if rules is None else instance(rules, Rules, "rules")
        if len(deck) < (least := CARDS_A_PLAYER * seats):
            raise BadArgument(Text("kairo.bad.few_cards", players=seats, least=least, n=len(deck)))
        return State.opening(Setup(deck, rules, player_colours(colours, seats)))

    def record(self, start: State) -> Json:
        cards, rules, colours = start.setup
        return {
            "options": {"rules": asdict(rules), "colours": colours},
            "components": {"cards": [COLUMNS, *cards]},
        }

    def recorded_options(self, record: Json) -> dict[str, Any]:
        options = entry(record, "options", dict)
        return {
            "cards": from_sheet(entry(entry(record, "components", dict), "cards", list)),
            "rules": Rules(entry(entry(options, "rules", dict), "bonus_on_any_build", bool)),
            "colours": entry(options, "colours", list),
        }

    def describe(self, state: State) -> tuple[Pairs, list[Pairs]] | None:
        return positions.describe(state)

    def placed(self, opening: State, position: Position) -> State:
        return positions.placed(opening, position)

    def rematch(self, state: State) -> State:
        return State.opening(state.setup)

    def narrate(self, step: Step, names: Sequence[str]) -> Text:
        return narrate(step, names)
