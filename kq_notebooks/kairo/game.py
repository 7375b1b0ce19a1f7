"""Vom Kap bis Kairo as the core sees it: its options, its saved form and its log."""

import os
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from typing import Any

from ..core.coach import Analysis, Depth
from ..core.errors import BadArgument
from ..core.game import random_bot
from ..core.house_rules import as_rules, stored_rules
from ..core.players import player_colours
from ..core.text import Text
from ..files.game import Json, StoredGame, entry
from ..files.rows import stored_sheet
from .analysis.coach import greedy, strong
from .files import positions
from .files.cards import COLUMNS, as_cards, from_rows
from .rules import words
from .rules.cards import CARDS_A_PLAYER, SEATS, Rules
from .rules.state import Setup, State


class Kairo(StoredGame[State]):
    name = "kairo"
    rules_version = 1
    rules_class = Rules
    seats = SEATS
    describe = staticmethod(positions.describe)
    placed = staticmethod(positions.placed)
    narrate = staticmethod(words.narrate)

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
        deck, rules = as_cards(cards), as_rules(Rules, rules)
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
        options, components = entry(record, "options", dict), entry(record, "components", dict)
        return {
            "cards": from_rows(stored_sheet("cards", entry(components, "cards", list))),
            "rules": stored_rules(Rules, entry(options, "rules", dict)),
            "colours": entry(options, "colours", list),
        }

    def analyse(self, state: State, depth: Depth) -> Analysis:
        from .analysis.coach import analyse
        from .analysis.valuation.network import chance_error, gap_error

        of_a_chance = partial(chance_error, seats=len(state.players))
        return analyse(state, depth).but(gap_error=gap_error, chance_error=of_a_chance)

    def facts(self, first: State, last: State, seat: int) -> dict[str, object]:
        return {"cash": last.players[seat].cash, "built": len(last.players[seat].built)}

    def rematch(self, state: State) -> State:
        return State.opening(state.setup)
