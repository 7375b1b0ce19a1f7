"""The list of games, and the ways in that take a game's name."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .ale.game import Ale
from .core import match, saves
from .core.checks import file_path, instance, one_of, whole_number
from .core.errors import BadArgument
from .core.files import read_text, shipped
from .core.game import Bot, Game
from .core.players import seat_players
from .core.positions import SUFFIX, Position, as_position
from .core.text import Text
from .core.tournament import Result
from .core.tournament import tournament as run_tournament
from .kairo.game import Kairo
from .kreuz.game import Kreuz

if TYPE_CHECKING:
    from .ui.table import Table

GAMES: dict[str, Game[Any]] = {"kreuz": Kreuz(), "kairo": Kairo(), "ale": Ale()}


def find_game(name: object) -> Game[Any]:
    return GAMES[one_of(name, GAMES, Text("core.what.game"))]


class Match(match.Match):
    """A game without widgets.

    ``players`` are names, bots such as ``"bot:greedy"``, or functions ``(state, rng) -> action``.
    Without them, a person plays ``greedy``, or the players of a ``position`` sit down.
    The same ``seed`` gives the same dice. Further keywords are the game's options.
    """

    def __init__(
        self,
        game: str,
        players: Iterable[str | Bot] | None = None,
        seed: int | None = None,
        **options: Any,
    ) -> None:
        options["position"] = position = as_position(options.get("position"))
        if players is None:
            players = position.names if position else ("Player 1", "bot:greedy")
        super().__init__(find_game(game), players, seed, **options)


def load(path: str | os.PathLike[str], players: Iterable[str | Bot] | None = None) -> Match:
    """Open a saved game, or a position in a ``.txt`` file.

    A seat that a function played goes to a person, unless ``players`` is given.
    """
    if (file := file_path(path, "path")).suffix.lower() == SUFFIX:
        position = Position(file)
        return Match(_game_of(position), players, position=position)
    with saves.opened(file, find_game) as saved:
        if players is not None:
            seated = seat_players(saved.game, players)
            if len(seated) != len(saved.players):
                raise BadArgument(Text("core.save.other_players", n=len(saved.players), given=len(seated)))
            saved = replace(saved, players=seated)
        return Match._replayed(saved)


def _game_of(position: Position) -> str:
    position.table.require(position.game, "core/positions.no_game")
    return position.game


def gallery(game: str) -> dict[str, str]:
    """Positions for the rules that people get wrong, by name. Each is a text for ``position=``."""
    return {path.stem.partition("_")[2]: read_text(path) for path in _gallery(find_game(game).name)}


def _gallery(game: str) -> list[Path]:
    return sorted((shipped("board_data") / "gallery" / game).glob(f"*{SUFFIX}"))


def tournament(
    game: str,
    entrants: Iterable[str | Bot],
    games: int = 100,
    seed: int = 0,
    jobs: int | None = None,
    *,
    max_turns: int = 20_000,
    progress: bool = True,
    **options: Any,
) -> Result:
    """Let bots play each other, all in every game, with seats and cards rotated.

    The result is the same for any number of ``jobs``. Without ``jobs``, joblib's configuration decides.
    """
    return run_tournament(find_game(game), entrants, games, seed, jobs, max_turns, progress, options)


def play(
    game: str | Match | None = None,
    players: Iterable[str | Bot] | None = None,
    seed: int | None = None,
    lang: str = "en",
    *,
    hints: bool = True,
    **options: Any,
) -> "Table":
    """The table, to be shown as a cell's last line.

    Without ``players`` or options it opens on the set-up form. ``game`` may also be a match to go on with.
    """
    from .ale.table.view import AleView
    from .kairo.table.view import KairoView
    from .kreuz.table import KreuzView
    from .ui.table import Table
    from .ui.view import Shelf

    shelf = Shelf(GAMES, {"kreuz": KreuzView, "kairo": KairoView, "ale": AleView}, Match, load, _gallery)
    table = Table(shelf, lang, instance(hints, bool, "hints"))
    if isinstance(game, Match):
        if players is not None or seed is not None or options:
            raise BadArgument(Text("ui.match_is_set"))
        table._open(game)
    elif players is None and not options:
        if seed is not None:
            whole_number(seed, "seed", -match.MAX_SEED, match.MAX_SEED)
        table._ask(find_game(game or next(iter(GAMES))).name, seed)
    else:
        options["position"] = position = as_position(options.get("position"))
        table._open(
            Match(game or (position and position.game) or next(iter(GAMES)), players, seed, **options)
        )
    return table
