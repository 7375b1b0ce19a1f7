"""Positions of Kreuz und Quer as text. They stand before a roll."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from ...core.errors import BadArgument, KqError
from ...core.text import Text
from ...files.positions import Pairs, PositionSection, PositionText, read_rules, rules_line
from ..rules.board import Board
from ..rules.pieces import Duty, Effect, Train
from ..rules.state import Driver, Phase, Pile, State

_MOST_TOS = 100


def describe(state: State) -> tuple[Pairs, list[Pairs]] | None:
    if state.phase is not Phase.ROLL:
        return None
    table: Pairs = [
        ("rules", rules_line(state.rules)),
        ("play on", "yes" if state.setup.play_on else ""),
        ("finished", [seat + 1 for seat in state.finished]),
        ("under the pile", list(state.pile.under)),
    ]
    players: list[Pairs] = [
        [*(("train", str(train)) for train in player.trains), ("gwb cards", list(player.cards))]
        for player in state.players
    ]
    return table, players


def placed(opening: State, position: PositionText) -> State:
    position.allow(["rules", "play on", "finished", "under the pile"], ["train", "gwb", "gwb cards"])
    table, board, seats = position.table, opening.board, len(position.players)
    setup = replace(
        opening.setup,
        rules=read_rules(table, opening.rules),
        play_on=table.flag("play on", opening.setup.play_on),
    )
    under = table.numbers("under the pile", 1, len(board.events))
    named = [section.numbers("gwb cards", 1, len(board.events)) for section in position.players]
    seen = Counter(card for cards in (under, *named) for card in cards)
    table.require(max(seen.values(), default=0) < 2, "kreuz.positions.card_twice")
    unseen = [card for card in opening.pile.unseen if card not in seen]
    players = tuple(_driver(board, *each, unseen) for each in zip(position.players, named, strict=True))
    for place, count in Counter(train.at for player in players for train in player.trains).items():
        table.require(count == 1 or not place.square, "kreuz.positions.same_square", place=place)
    home = [
        seat + 1 for seat, player in enumerate(players) if not any(train.stops for train in player.trains)
    ]
    finished = table.numbers("finished", 1, seats, home)
    table.require(sorted(finished) == home, "kreuz.positions.finished")
    racing = position.seat + 1 not in home and len(home) < (seats - 1 if setup.play_on else 1)
    table.require(racing, "kreuz.positions.over")
    pile, ranking = Pile(tuple(unseen), under), tuple(seat - 1 for seat in finished)
    return State(setup, players, pile, Phase.ROLL, position.seat, position.turn, finished=ranking)


def _driver(board: Board, section: PositionSection, cards: tuple[int, ...], unseen: list[int]) -> Driver:
    """Read one player. GWB cards that are given by their count are taken out of ``unseen``."""
    trains = tuple(section.each("train", partial(_train, board)))
    section.require(trains and len({train.kind for train in trains}) == len(trains), "kreuz.positions.trains")
    section.require(
        all(board.events[card - 1].effect is Effect.GWB for card in cards), "kreuz.positions.no_gwb"
    )
    spare = [card for card in unseen if board.events[card - 1].effect is Effect.GWB]
    counted = spare[: section.number("gwb", 0, len(spare), 0)]
    for card in counted:
        unseen.remove(card)
    return Driver(Duty("", trains), trains, (*cards, *counted))


def _train(board: Board, text: str) -> Train:
    """Read a train.

    A station's name may contain "to", so each "to" is tried as the one that begins the stops.
    """
    found = re.fullmatch(r"(?i)(\S+) at (.+)", " ".join(text.split()))
    if not found:
        raise BadArgument(Text("kreuz.positions.train"))
    errors = []
    for mark in r", to |, arrived$", r"(?<!,) to ":
        trains = []
        for at, stops in islice(_readings(found[2], mark), _MOST_TOS):
            try:
                trains.append(board.train(found[1], at, stops))
            except KqError as error:
                errors.append(error)
        if len(trains) > 1:
            raise BadArgument(Text("kreuz.positions.two_readings", first=trains[0].at, second=trains[1].at))
        if trains and trains[0].at.square and not trains[0].stops:
            raise BadArgument(Text("kreuz.positions.arrived"))
        if trains:
            return trains[0]
    raise errors[0] if errors else BadArgument(Text("kreuz.positions.train"))


def _readings(text: str, mark: str) -> Iterator[tuple[str, list[str]]]:
    """The place before each such mark, and the stops after it."""
    for found in re.finditer(f"(?i)(?=({mark}))", text):
        stops = text[found.end(1) :]
        yield text[: found.start()], [stop.strip() for stop in stops.split(">")] if stops else []
