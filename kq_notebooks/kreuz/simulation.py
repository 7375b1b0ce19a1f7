"""``kreuz.simulate``: one player alone on the board, played by the real engine."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..core.checks import instance, whole_number
from ..core.errors import BadArgument
from ..core.game import Bot
from ..core.match import Match, Setting, checked_seed, derive
from ..core.players import PLAYER_COLOURS, seat_player
from ..core.text import Text
from .analysis.arrays import Ints
from .game import Kreuz
from .rules.board import Board
from .rules.pieces import Duty, Rules, Train, house_rules, listed
from .rules.state import Setup, State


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
    start = State.opening(Setup(board, house_rules(rules), PLAYER_COLOURS[:1], play_on=False, tail_lamp=0))
    turns = []
    for number in range(whole_number(games, "games", 1, 10**7)):
        match = Match(Setting(game, (player,), derive(seed, "simulation", number), start))
        if match.run(max_turns) == "limit":
            raise BadArgument(Text("kreuz.plan.limit", game=number + 1, turns=max_turns))
        turns.append(match.state.turn)
    return np.array(turns, np.int64)
