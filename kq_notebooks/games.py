"""The list of games."""

from importlib import import_module
from pathlib import Path
from typing import Any

from .core.checks import one_of
from .core.game import State
from .core.pictured import painter_loaders
from .core.text import Text, add_words
from .files.game import StoredGame
from .screens.plugin import GamePlugin

GAMES: dict[str, GamePlugin] = {}


def register(package: str) -> None:
    """Add the game in this package's folder, with its words."""
    module = import_module(f"{package}.plugin")
    add_words(Path(str(module.__file__)).parent)
    GAMES[module.PLUGIN.game.name] = module.PLUGIN
    painter_loaders.append(module.PLUGIN.load_painters)


def find_game(name: object) -> StoredGame[Any]:
    return GAMES[one_of(name, GAMES, Text("core.what.game"))].game


def game_with(state: State[Any]) -> StoredGame[Any] | None:
    """The game that this state belongs to."""
    return next((plugin.game for plugin in GAMES.values() if isinstance(state, plugin.state_class)), None)


def _load_shared_painters() -> None:
    from .drawing import stills  # noqa: F401


painter_loaders.append(_load_shared_painters)
register("kq_notebooks.kreuz")
register("kq_notebooks.kairo")
register("kq_notebooks.ale")
