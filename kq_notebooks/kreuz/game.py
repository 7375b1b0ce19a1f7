"""Kreuz und Quer as the core sees it: its options, its saved form and its log."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields, replace
from typing import Any

from ..core.checks import instance, whole_number
from ..core.errors import BadArgument
from ..core.game import Step, random_bot
from ..core.players import player_colours
from ..core.text import Text, joined
from ..files.game import Json, StoredGame, entry
from ..files.positions import Pairs, Position
from .analysis.bots import greedy, strong
from .analysis.duties import duty_cards, short_duty_cards
from .files import positions
from .files.components import as_board, from_components, to_components
from .rules.actions import Deal, Draw, Plain, Roll
from .rules.board import Board
from .rules.movement import Move
from .rules.pieces import GWB_POINTS, Rules, house_rules
from .rules.state import Phase, Setup, State


class Kreuz(StoredGame[State]):
    name = "kreuz"
    rules_version = 1
    seats = range(2, 7)

    def __init__(self) -> None:
        self.bots = {"greedy": greedy, "strong": strong, "random": random_bot}

    def start(
        self,
        seats: int,
        /,
        *,
        board: Board | str | os.PathLike[str] | None = None,
        rules: Rules | None = None,
        colours: Iterable[str] | None = None,
        short: bool = False,
        play_on: bool = False,
        tail_lamp: int | None = None,
    ) -> State:
        rules, colours = house_rules(rules), player_colours(colours, seats)
        play_on, short = instance(play_on, bool, "play_on"), instance(short, bool, "short")
        if tail_lamp is not None:
            tail_lamp = whole_number(tail_lamp, "tail_lamp", 0, seats - 1)
        board = as_board(board)
        deck = short_duty_cards(board) if short else duty_cards(board)
        if len(deck) < seats:
            raise BadArgument(Text("kreuz.bad.few_duties", n=len(deck), players=seats))
        return State.opening(Setup(replace(board, printed_duties=deck), rules, colours, play_on, tail_lamp))

    def record(self, start: State) -> Json:
        setup = start.setup
        options = {"colours": setup.colours, "play_on": setup.play_on, "tail_lamp": setup.tail_lamp}
        return {
            "options": {"rules": asdict(setup.rules), **options},
            "components": to_components(setup.board),
        }

    def recorded_options(self, record: Json) -> dict[str, Any]:
        options = entry(record, "options", dict)
        rules = entry(options, "rules", dict)
        return {
            "board": from_components(entry(record, "components", dict)),
            "rules": Rules(**{rule.name: entry(rules, rule.name, bool) for rule in fields(Rules)}),
            "colours": entry(options, "colours", list),
            "play_on": entry(options, "play_on", bool),
            "tail_lamp": options.get("tail_lamp"),
        }

    def has_own_components(self, start: State, seats: int) -> bool:
        """A position brings its own duty cards, so those do not count."""
        ours = as_board(None)
        return (start.board.sections, start.board.events) != (ours.sections, ours.events)

    def describe(self, state: State) -> tuple[Pairs, list[Pairs]] | None:
        return positions.describe(state)

    def placed(self, opening: State, position: Position) -> State:
        return positions.placed(opening, position)

    def rematch(self, state: State) -> State:
        return State.opening(replace(state.setup, tail_lamp=state.ranking[-1]))

    def narrate(self, step: Step, names: Sequence[str]) -> Text:
        before, action, after = step
        name = names[before.seat]
        parts = [_happened(step, name)]
        if before.turn == 0 and after.turn == 1:
            by_lamp = isinstance(action, Deal)
            parts.append(
                Text("kreuz.log.tail_lamp" if by_lamp else "kreuz.log.starts", name=names[after.seat])
            )
        if after.finished != before.finished:
            parts.append(Text("kreuz.log.finishes", name=name, n=len(after.finished)))
        return joined(parts)


def _happened(step: Step, name: str) -> Text:
    before, action, after = step
    match action:
        case Deal():
            journeys = [train.itinerary for train in after.players[-1].trains]
            return Text("kreuz.log.deal", name=name, card=action.card, journeys="; ".join(journeys))
        case Roll(colour=None):
            return Text("kreuz.log.roll_for_start", name=name, number=action.number)
        case Roll():
            key = "kreuz.log.roll_own" if after.phase is Phase.EVENT else "kreuz.log.roll"
            return Text(key, name=name, number=action.number, colour=Text(f"core.colour.{action.colour}"))
        case Draw():
            return Text(
                "kreuz.log.draw", name=name, story=after.hand.event.story, order=after.hand.event.order
            )
        case Plain.TRADE:
            return Text("kreuz.log.trade", name=name, worth=GWB_POINTS, points=after.points)
        case Plain.PASS:
            return Text("kreuz.log.pass" if before.moves() else "kreuz.log.stuck", name=name)
    return _move_in_words(action, name)


def _move_in_words(move: Move, name: str) -> Text:
    route = move.route
    facts = {
        "points": route.points,
        "multiplier": move.multiplier,
        "squares": Text("kreuz.squares", n=len(move.path)),
    }
    parts = [Text("kreuz.log.move", name=name, train=move.train.kind.word, end=move.end.words, **facts)]
    if route.reverses_at:
        parts.append(Text("kreuz.log.reverses", station=route.reverses_at))
    if move.gwb:
        parts.append(Text("kreuz.why.overtakes", n=move.gwb))
    if passed := list(move.train.stops[:-1][: route.stops_made]):
        parts.append(Text("kreuz.why.passes", stations=passed))
    if not move.stops:
        parts.append(Text("kreuz.log.home"))
    return joined(parts)
