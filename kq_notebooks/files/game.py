"""What a game provides so that its matches can be stored, and how a match is set up."""

import inspect
import json
import secrets
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from ..core.checks import fold, instance, one_of
from ..core.errors import BadArgument, BadFile
from ..core.game import Game, S
from ..core.match import Match, Setting, checked_seed
from ..core.players import Player, bot_name, built_in, seat_players
from ..core.text import Text
from .disk import damage_reported, within_limit
from .positions import BOT, NONE, TABLES, Pairs, PositionSection, PositionText, written

Json = dict[str, Any]

_USUAL_PLAYERS = ("Player 1", "bot:greedy")


class StoredGame(Game[S]):
    """A game whose matches and positions can be kept in files."""

    rules_version: int
    """It is raised whenever an old history would replay differently."""

    @abstractmethod
    def record(self, start: S) -> Json:
        """The ``options`` and ``components`` of a saved game."""

    @abstractmethod
    def recorded_options(self, record: Json) -> dict[str, Any]:
        """The keywords with which ``start`` gives the opening state that a record describes."""

    def has_own_components(self, start: S, seats: int) -> bool:
        """Whether the game is played with a user's board or cards, and not with ours."""
        return bool(self.record(start)["components"] != self.record(self.start(seats))["components"])

    @abstractmethod
    def describe(self, state: S) -> tuple[Pairs, list[Pairs]] | None:
        """The lines about the table and about each player; None for a state in the middle of a turn."""

    @abstractmethod
    def placed(self, opening: S, position: PositionText) -> S:
        """The state that those lines describe, with the components and options of this opening."""


def entry(content: object, name: str, kind: type[Any]) -> Any:
    """An entry of a saved game. It raises unless the entry is there and of this type."""
    if not isinstance(content, dict) or name not in content:
        raise BadFile(Text("core.save.lacks", name=name))
    return instance(content[name], kind, name)


def game_of(match: Match) -> StoredGame[Any]:
    assert isinstance(match.setting.game, StoredGame)
    return match.setting.game


def new_setting(
    game: StoredGame[Any],
    players: object,
    seed: object,
    options: Mapping[str, Any],
    position: PositionText | None,
) -> Setting:
    """Check a user's arguments, and set a match up. The position's ``then`` lines are not yet played."""
    if players is None:
        players = [_player(game, section) for section in position.players] if position else _USUAL_PLAYERS
    seated = seat_players(game, players)
    known = [*list(inspect.signature(game.start).parameters)[1:], "position"]
    options = {one_of(name, known, Text("core.what.option")): value for name, value in options.items()}
    seed = secrets.randbelow(10**9) if seed is None else checked_seed(seed)
    if not position:
        return Setting(game, seated, seed, game.start(len(seated), **options))
    position = position.checked(game.name, len(seated))
    stored: dict[str, Any] = position.table.one(TABLES, partial(_own_tables, game, len(seated)), {})
    start = game.placed(game.start(len(seated), **(stored | options)), position)
    return Setting(game, seated, seed, start, position.text)


def _player(game: StoredGame[Any], section: PositionSection) -> Player | str:
    def player(bot: str) -> Player:
        return Player(section.name, None if fold(bot) == NONE else built_in(game, bot))

    return section.one(BOT, player, None) or section.name


def _own_tables(game: StoredGame[Any], seats: int, text: str) -> dict[str, Any]:
    """The game's usual options, with the board or the cards of a position's ``tables`` line."""
    with damage_reported("core.positions.bad_tables"):
        components = json.loads(text)
    usual = json.loads(json.dumps(game.record(game.start(seats))))  # as it would come from a file
    return game.recorded_options(usual | {"components": components})


def position_text(match: Match) -> str:
    """The match's position as text: the last state between turns, and the actions since."""
    for ply in reversed(range(match.ply + 1)):
        if text := described(match, match.tree.state(ply), match.history[ply:]):
            return text
    raise BadArgument(Text("core.positions.too_early"))


def position_file(match: Match) -> bytes:
    """The position with the user's own board or cards, if there are any, so that it opens anywhere."""
    game, text, start = game_of(match), position_text(match), match.setting.start
    if game.has_own_components(start, len(match.names)):
        text += f"{TABLES}: {json.dumps(game.record(start)['components'])}\n"
    return within_limit(text.encode())


def described(match: Match, state: Any, then: Iterable[object] = ()) -> str | None:
    """A state with this match's players, as text; None for one in the middle of a turn."""
    game = game_of(match)
    if not (lines := game.describe(state)):
        return None
    table = [("game", game.name), ("turn", state.turn), ("next", state.seat + 1), *lines[0]]
    players = [
        (player.name, [*_who_plays(game, player), *pairs])
        for player, pairs in zip(match.setting.players, lines[1], strict=True)
    ]
    return written(table, players, then)


def _who_plays(game: StoredGame[Any], player: Player) -> Pairs:
    could_be_taken_for_a_bot = ":" in player.name
    return [(BOT, bot_name(game, player) or (NONE if could_be_taken_for_a_bot else ""))]
