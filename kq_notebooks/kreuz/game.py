"""Setting up a game of Kreuz und Quer: from options, from a saved game, or for one bot alone."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from ..core.checks import instance, one_of, sequence, whole_number
from ..core.coach import Analysis, Depth
from ..core.errors import BadArgument
from ..core.game import Bot, Played, random_bot
from ..core.house_rules import as_rules, stored_rules
from ..core.match import Match, Setting, checked_seed, derive
from ..core.players import PLAYER_COLOURS, player_colours, seat_player
from ..core.text import Text
from ..files.game import Json, StoredGame, entry
from .files import positions
from .files.components import as_board, from_components, is_germany, to_components
from .rules import log
from .rules.board import Board
from .rules.house_rules import Rules
from .rules.pieces import Duty, Train, labels_of, listed
from .rules.state import Setup, State
from .solver.arrays import Ints
from .solver.bots import PLANNER, greedy, strong
from .solver.duties import MadeUpDeck, full_deck, short_deck


class Kreuz(StoredGame[State]):
    name = "kreuz"
    rules_version = 1
    rules_class = Rules
    seats = range(2, 7)
    describe = staticmethod(positions.describe)
    placed = staticmethod(positions.placed)
    narrate = staticmethod(log.narrate)

    def __init__(self) -> None:
        self.bots = {"greedy": greedy, "planner": PLANNER, "strong": strong, "random": random_bot}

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
        duties: Iterable[int | str | None] | None = None,
    ) -> State:
        rules, colours = as_rules(Rules, rules), player_colours(colours, seats)
        play_on, short = instance(play_on, bool, "play_on"), instance(short, bool, "short")
        if tail_lamp is not None:
            tail_lamp = whole_number(tail_lamp, "tail_lamp", 0, seats - 1)
        board = as_board(board)
        deck = short_deck(board, seats) if short else full_deck(board)
        fixed = _fixed_duties(duties, labels_of(deck), seats)
        if len(deck) < len(set(fixed) - {None}) + fixed.count(None):
            raise BadArgument(Text("kreuz.bad.few_duties", n=len(deck), players=seats))
        return State.opening(
            Setup(replace(board, printed_duties=deck), rules, colours, play_on, tail_lamp, fixed)
        )

    def record(self, start: State) -> Json:
        setup = start.setup
        options = {"colours": setup.colours, "play_on": setup.play_on, "tail_lamp": setup.tail_lamp}
        options |= {"duties": setup.duties} if any(setup.duties) else {}
        return {"options": {"rules": asdict(setup.rules), **options}, "components": _stored(setup.board)}

    def recorded_options(self, record: Json) -> dict[str, Any]:
        options = entry(record, "options", dict)
        return {
            "board": _restored(entry(record, "components", dict)),
            "rules": stored_rules(Rules, entry(options, "rules", dict)),
            "colours": entry(options, "colours", list),
            "play_on": entry(options, "play_on", bool),
            "tail_lamp": options.get("tail_lamp"),
            "duties": options.get("duties"),
        }

    def has_own_components(self, start: State, seats: int) -> bool:
        """A position brings its own duty cards, so those do not count."""
        return not is_germany(start.board)

    def analyse(self, state: State, depth: Depth) -> Analysis:
        from .solver.coach import analyse

        return analyse(state, depth)

    def facts(self, first: State, last: State, seat: int) -> dict[str, object]:
        return {"duty": last.players[seat].duty.card, "order": (seat - first.seat) % len(last.players)}

    def is_fast(self, start: State, bots: Sequence[Bot]) -> bool:
        from .solver.fast_games import can_play

        return can_play(start, bots)

    def play_fast(
        self, start: State, bots: Sequence[Bot], seeds: Sequence[int], seats: Ints, max_turns: int
    ) -> Played:
        from .solver.fast_games import deck_of, play

        games, places = play(start, bots, seeds, seats, max_turns), np.arange(len(bots), dtype=np.int8)
        facts = {
            "duty": np.array([duty.card for duty in deck_of(start)], object)[games.duties],
            "order": (places - games.starters[:, None].astype(np.int8)) % len(bots),
        }
        return Played((games.winners[:, None] == places).astype(float), games.turns, facts)

    def rematch(self, state: State) -> State:
        return State.opening(replace(state.setup, tail_lamp=state.ranking[-1]))


def _fixed_duties(given: object, labels: list[str], seats: int) -> tuple[str | None, ...]:
    cards = (None,) * seats if given is None else sequence(given, "duties")
    if len(cards) != seats:
        raise BadArgument(Text("kreuz.bad.duty_count", n=len(cards), players=seats))
    return tuple(
        card if card is None else one_of(str(card), labels, Text("kreuz.what.duty")) for card in cards
    )


def _stored(board: Board) -> Json:
    """Of made-up duty cards, only those that have been drawn, so that saving need not wait for the others."""
    if not isinstance(deck := board.printed_duties, MadeUpDeck):
        return to_components(board)
    return to_components(replace(board, printed_duties=deck.drawn)) | {"more_duties": True}


def _restored(components: Json) -> Board:
    board = from_components(components)
    if "more_duties" in components and entry(components, "more_duties", bool):
        return replace(board, printed_duties=MadeUpDeck(board, board.printed_duties))
    return board


def simulate(
    board: Board,
    trains: Train | Iterable[Train],
    bot: str | Bot,
    games: int = 1000,
    seed: int = 0,
    events: bool = True,
    rules: Rules | None = None,
    max_turns: int = 10_000,
) -> Ints:
    """Let a bot drive some trains home many times, with a real pile and its own trains in each other's way.

    Args:
        board: From ``kreuz.load_board``.
        trains: One train, or up to three of different kinds.
        bot: Such as ``"bot:greedy"``, ``plan.bot`` or a function of your own.
        games: How many to play.
        seed: The same seed gives different bots the same dice.
        events: False leaves the event cards out.
        rules: The house rules; by default none.
        max_turns: The most that one game may take.

    Returns:
        An array with the turns that each game took.

    Raises:
        KqError: An argument cannot be used, the bot fails, or a game reaches ``max_turns``.

    >>> board = kreuz.load_board()
    >>> ice = board.train("express", "München", ["Berlin"])
    >>> kreuz.simulate(board, ice, "bot:greedy", games=5).shape
    (5,)
    """
    board, game = instance(board, Board, "board"), Kreuz()
    fleet = tuple(board.checked(train, "trains") for train in listed(trains, "trains"))
    player, seed = seat_player(game, bot), checked_seed(seed)
    running_kinds = {train.kind for train in fleet if train.stops}
    if not fleet or len(running_kinds) < len(fleet) or not player.bot:
        raise BadArgument(Text("kreuz.plan.cannot_simulate"))
    cards = board.events if instance(events, bool, "events") else ()
    board = replace(board, events=cards, printed_duties=(Duty("1", fleet),))
    start = State.opening(
        Setup(board, as_rules(Rules, rules), PLAYER_COLOURS[:1], play_on=False, tail_lamp=0, duties=(None,))
    )
    turns = []
    for number in range(whole_number(games, "games", 1, 10**7)):
        match = Match(Setting(game, (player,), derive(seed, "simulation", number), start))
        if match.run(max_turns) == "limit":
            raise BadArgument(Text("kreuz.plan.limit", game=number + 1, turns=max_turns))
        turns.append(match.state.turn)
    return np.array(turns, np.int64)
